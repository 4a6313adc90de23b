"""The points of a volume, and the searches and fields that follow its edits."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._array_results import VolumeResult
from ._types import Floats, Point
from ._waystar import NativeVolumeField, NativeVolumeSearch

Triple = tuple[int, int, int]


def points(given: Any, role: str, shape: Triple) -> NDArray[np.int64]:
    """One point, several or a mask, as an (n, 3) array of points in the volume."""
    is_lazy = np.iterable(given) and not hasattr(given, "__array__")
    table = np.asarray(list(given) if is_lazy else given)
    if table.dtype == bool:
        if table.shape != shape:
            raise ValueError(f"a mask must have the volume's shape {shape}, not {table.shape}")
        table = np.argwhere(table)
    if table.size and (table.dtype.kind not in "iu" or table.shape[-1:] != (3,)):
        raise TypeError(f"a {role} must be three integer indices, not {reprlib.repr(given)}")
    table = table.reshape(-1, 3)
    if len(outside := table[((table < 0) | (table >= shape)).any(axis=1)]):
        place = tuple(outside[0].tolist())
        raise IndexError(f"the {role} {place} is outside the volume of shape {shape}")
    return table.astype(np.int64)


def point(given: Any, role: str, shape: Triple) -> Triple:
    table = points(given, role, shape)
    if len(table) != 1:
        raise ValueError(f"expected one {role}, not {len(table)}")
    return tuple(table[0].tolist())


def result(report: tuple[Any, ...]) -> VolumeResult:
    return VolumeResult(*report[0], *report[1:])


class VolumeSearch:
    """A `SlicedSearch` in a volume; see `Volume.sliced_search`."""

    def __init__(self, native: NativeVolumeSearch) -> None:
        self._native = native

    def resume(self, expansions: int) -> VolumeResult | None:
        """Follows the edits, expands at most so many voxels, and gives the result if it ends."""
        return result(report) if (report := self._native.resume(expansions)) else None

    @property
    def best_path(self) -> NDArray[np.int32]:
        """The path to the searched voxel that is nearest to the goal."""
        return self._native.best_path()

    @property
    def expanded(self) -> int:
        """The expansions of all slices so far."""
        return self._native.expanded()


class VolumeField:
    """A `Field` in a volume; see `Volume.live_field_to`."""

    def __init__(self, native: NativeVolumeField, shape: Triple) -> None:
        self._native, self._shape = native, shape

    def resume(self, expansions: int) -> bool:
        """Follows the edits, expands at most so many voxels, and says whether it is complete."""
        return self._native.resume(expansions)

    def repair(self) -> None:
        """Makes the field current at once, by searching only where costs changed."""
        self._native.resume(2**64)

    @property
    def expanded(self) -> int:
        """The expansions of all slices and repairs so far."""
        return self._native.expanded()

    def cost(self, voxel: Point) -> float | None:
        """The cost between a voxel and the nearest point, or None."""
        return self._native.at(point(voxel, "voxel", self._shape))[0]

    def next_step(self, voxel: Point) -> Triple | None:
        """The voxel that is one step nearer to the point, or None."""
        return self._native.at(point(voxel, "voxel", self._shape))[1]

    def source(self, voxel: Point) -> int | None:
        """Which of the field's points a voxel's way leads to or from, or None."""
        return self._native.at(point(voxel, "voxel", self._shape))[2]

    def path(self, voxel: Point) -> NDArray[np.int32] | None:
        """The cheapest path between a voxel and the nearest point, or None."""
        return self._native.path(point(voxel, "voxel", self._shape))

    def costs(self) -> Floats:
        """A new array of every voxel's cost, with inf where there is none."""
        return self._native.costs()

    @property
    def is_current(self) -> bool:
        """Whether the field is complete, and for the volume as it is now."""
        return self._native.is_current()
