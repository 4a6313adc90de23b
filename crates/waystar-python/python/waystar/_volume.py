"""Volumes, in NumPy's conventions."""

import math
from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _indexing, _notes, _pickles
from ._array_results import AgentPlan, VolumeResult, VolumeResults
from ._types import (
    FilePath,
    Floats,
    Point,
    Points,
    VolumeBatch,
    VolumeFieldQuery,
    VolumePlanning,
    VolumeQuery,
    VolumeRules,
    VolumeSettings,
)
from ._volume_live import VolumeField, VolumeSearch, point, points, result
from ._waystar import NativeVolume, NativeVolumeField, NativeVolumeSearch
from ._world import Link


class Volume:
    """A 3-D array of costs, on which a point is an index: `(floor, row, column)`.

    Args:
        costs: What it costs to enter each voxel. One that is inf or masked is a wall.
        moves: 26 (the default), 18 or 6 steps; 8 or 4 keep to a floor, which only links leave.
        diagonal: "no-corners" needs the whole box of a step open, and "always" only its ends.
        cell_size: The (width, height, depth) of a voxel, which are along the last axis first.
        charge, wall, cost, open, agent_radius, without_links: As for a `Grid`.

    Its methods mean what those of `Grid` do.

    >>> volume = Volume(np.ones((3, 4, 5)), moves=6)
    >>> volume[1, :, 1:] = np.inf
    >>> volume.find_path((0, 0, 4), (2, 0, 4))
    <VolumeResult found, cost 10, 11 voxels from (0, 0, 4) to (2, 0, 4)>
    """

    _native: NativeVolume
    _dtype: np.dtype[Any] = np.dtype(np.float64)

    __iter__ = None

    def __init__(self, costs: ArrayLike, **settings: Unpack[VolumeSettings]) -> None:
        if isinstance(costs, str):
            raise TypeError(f"costs must be an array; for a file, use Volume.load({costs!r})")
        array = _arrays.as_array(costs)
        if array.dtype == bool:
            raise TypeError("True may be a wall or floor: use Volume.from_walls(mask), or ~mask")
        array = _arrays.real_array(array, "costs")
        shape, self._dtype = _arrays.checked_shape(array.shape, 3), array.dtype
        keywords = _arrays.with_terrains(settings, self._dtype)
        if array.itemsize == 1 and not np.ma.is_masked(array):
            values = np.arange(256, dtype=np.uint8).view(array.dtype).tolist()
            indices = np.ascontiguousarray(array).view(np.uint8).reshape(-1)
            self._native = NativeVolume.from_palette(shape, values, indices, keywords)
        else:
            blocks = (block for floor in array for block in _arrays.blocks(floor))
            self._native = NativeVolume.from_blocks(shape, blocks, keywords)

    @classmethod
    def from_walls(cls, mask: ArrayLike, **settings: Unpack[VolumeSettings]) -> Self:
        """A volume from a boolean array in which True, or masked, is a wall. Floor costs 1."""
        shape, indices = _arrays.checked_shape(np.shape(mask), 3), _arrays.wall_indices(mask)
        keywords = _arrays.with_terrains(settings, cls._dtype)
        native = NativeVolume.from_palette(shape, [1, math.inf], indices.reshape(-1), keywords)
        return cls._of(native, np.dtype(bool))

    @classmethod
    def load(cls, path: FilePath, **settings: Unpack[VolumeSettings]) -> Self:
        """Reads any volume that the command reads, or a file that `save` wrote.

        >>> Volume.load("examples/maps/tower.txt").goals
        ((2, 1, 11),)
        """
        native = NativeVolume.load(path, _arrays.with_terrains(settings, cls._dtype))
        _notes.warn(path, native.marks()[2])
        return cls._of(native, cls._dtype)

    @classmethod
    def _of(cls, native: NativeVolume, dtype: np.dtype[Any]) -> Self:
        volume = cls.__new__(cls)
        volume._native, volume._dtype = native, dtype
        return volume

    def _keywords(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        given = _arrays.with_terrains(keywords, self._dtype)
        if given.get("avoid") is not None:
            given["avoid"] = points(given["avoid"], "voxel to avoid", self.shape)
        return given

    def _ends(self, starts: Points, goals: Points) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        return points(starts, "start", self.shape), points(goals, "goal", self.shape)

    def copy(self, **settings: Unpack[VolumeSettings]) -> Self:
        """An independent volume, with any of its rules changed."""
        return self._of(self._native.copy(self._keywords(settings)), self._dtype)

    def save(self, path: FilePath) -> None:
        """Writes the voxels, rules, links and landmarks, whole or not at all."""
        self._native.save(path)

    def prepare(self, *, budget: int | None = None) -> Self:
        """Measures landmarks in at most `budget` bytes, and returns this volume."""
        self._native.prepare(budget)
        return self

    def warm_up(
        self,
        queries: int | None = None,
        *,
        max_memory: int | None = None,
        **rules: Unpack[VolumeRules],
    ) -> Self:
        """Does the set-up that pays over so many queries, and returns this volume."""
        given = {"queries": queries, "max_memory": max_memory, **rules}
        self._native.warm_up(self._keywords(given))
        return self

    def release_rules(self, **rules: Unpack[VolumeRules]) -> None:
        """Frees what `warm_up` holds for these rules."""
        self._native.release_rules(self._keywords(rules))

    def find_path(self, start: Point, goal: Points, **query: Unpack[VolumeQuery]) -> VolumeResult:
        """Finds a cheapest path to one point, or to the cheapest of several or of a mask."""
        ends = point(start, "start", self.shape), points(goal, "goal", self.shape)
        return result(self._native.find_path(*ends, self._keywords(query)))

    def find_paths(
        self,
        starts: Points,
        goals: Points,
        *,
        threads: int | None = None,
        **query: Unpack[VolumeBatch],
    ) -> VolumeResults:
        """Finds a path from each start to the goal beside it, on one thread a core unless told."""
        found = self._native.find_paths(*self._ends(starts, goals), threads, self._keywords(query))
        return VolumeResults(map(result, found))

    def sliced_search(
        self, start: Point, goal: Points, **query: Unpack[VolumeBatch]
    ) -> VolumeSearch:
        """Begins a `find_path` that runs a little at a time, and follows the edits in between."""
        ends = point(start, "start", self.shape), points(goal, "goal", self.shape)
        return VolumeSearch(NativeVolumeSearch(self._native, *ends, self._keywords(query)))

    def cost_matrix(
        self,
        starts: Points,
        goals: Points,
        *,
        threads: int | None = None,
        **rules: Unpack[VolumeRules],
    ) -> Floats:
        """The cost from each start (a row) to each goal (a column); inf where there is no way."""
        return self._native.cost_matrix(*self._ends(starts, goals), threads, self._keywords(rules))

    def plan_agents(
        self, starts: Points, goals: Points, **query: Unpack[VolumePlanning]
    ) -> AgentPlan:
        """Plans for many agents with no collision; see `Grid.plan_agents`."""
        ends = self._ends(starts, goals)
        return AgentPlan(*self._native.plan_agents(*ends, self._keywords(query)))

    def field_from(self, starts: Points, **query: Unpack[VolumeFieldQuery]) -> Floats:
        """The cost to every voxel from the nearest start; inf where there is no way.

        >>> Volume(np.ones((3, 1, 1))).field_from((0, 0, 0)).ravel()
        array([0., 1., 2.])
        """
        return self.live_field_from(starts, **query).costs()

    def field_to(self, goals: Points, **query: Unpack[VolumeFieldQuery]) -> Floats:
        """The cost from every voxel to the nearest goal; inf where there is no way."""
        return self.live_field_to(goals, **query).costs()

    def live_field_from(
        self,
        starts: Points,
        *,
        until: Points | None = None,
        sliced: bool = False,
        **query: Unpack[VolumeFieldQuery],
    ) -> VolumeField:
        """Like `field_from`, as a field that can be built in slices and repaired after edits."""
        return self._field(points(starts, "start", self.shape), False, until, sliced, query)

    def live_field_to(
        self,
        goals: Points,
        *,
        until: Points | None = None,
        sliced: bool = False,
        **query: Unpack[VolumeFieldQuery],
    ) -> VolumeField:
        """Like `live_field_from`, for the costs to the nearest of `goals`."""
        return self._field(points(goals, "goal", self.shape), True, until, sliced, query)

    def _field(
        self,
        table: NDArray[np.int64],
        leads_to_points: bool,
        until: Points | None,
        sliced: bool,
        query: Mapping[str, Any],
    ) -> VolumeField:
        keywords = self._keywords(query)
        values = keywords.pop("values", None) or [0] * len(table)
        if len(values) != len(table):
            raise ValueError(f"there are {len(table)} points but {len(values)} values")
        units = None if until is None else points(until, "voxel", self.shape)
        native = NativeVolumeField(self._native, table, values, leads_to_points, units, keywords)
        field = VolumeField(native, self.shape)
        if not sliced:
            field.repair()
        return field

    def costs(self, **rules: Unpack[VolumeRules]) -> Floats:
        """A new array of what each voxel's terrain costs the agent, with inf for walls."""
        return self._native.costs(self._keywords(rules))

    def can_stand(self, voxel: Point, **rules: Unpack[VolumeRules]) -> bool:
        """Whether the agent fits at a voxel."""
        return self._native.can_stand(point(voxel, "voxel", self.shape), self._keywords(rules))

    def first_blocked(self, path: Points, **rules: Unpack[VolumeRules]) -> int | None:
        """The index of the first voxel of a path that the agent cannot stand on or step to."""
        return self._native.first_blocked(points(path, "voxel", self.shape), self._keywords(rules))

    def add_link(
        self, start: Point, end: Point, cost: float, one_way: bool = False, kind: str | None = None
    ) -> None:
        """Adds stairs, a lift or a portal, whose whole price is `cost`.

        >>> house = Volume(np.ones((2, 9, 9)), moves=8)
        >>> house.add_link((0, 0, 4), (1, 0, 4), 3)
        >>> house.find_path((0, 0, 0), (1, 0, 0)).cost
        11.0
        """
        ends = point(start, "start", self.shape), point(end, "end", self.shape)
        self._native.add_link((*ends, cost, one_way, kind))

    def remove_links(self, one: Point, other: Point) -> list[Link]:
        """Removes every link between two voxels, whichever way it leads, and returns them."""
        ends = point(one, "end", self.shape), point(other, "end", self.shape)
        return [Link(*fields) for fields in self._native.remove_links(*ends)]

    def links(self) -> list[Link]:
        """Every link, by the voxel that it leads from."""
        return [Link(*fields) for fields in self._native.links()]

    @property
    def shape(self) -> tuple[int, int, int]:
        """The numbers of floors, rows and columns."""
        return self._native.shape()

    @property
    def cell_size(self) -> tuple[float, float, float]:
        """The width, the height and the depth of a voxel."""
        return self._native.cell_size()

    @property
    def start(self) -> tuple[int, int, int] | None:
        """The start that its file marks."""
        return self._native.marks()[0]

    @property
    def goals(self) -> tuple[tuple[int, int, int], ...]:
        """The goals that its file marks."""
        return tuple(self._native.marks()[1])

    @property
    def rules(self) -> VolumeRules:
        """The volume's own rules, as keywords. `copy` changes them."""
        return self._native.rules()

    @property
    def is_prepared(self) -> bool:
        """Whether the volume has landmarks for its own rules."""
        return self._native.is_prepared()

    def __getitem__(self, key: Any) -> Any:
        """A copy of the numbers that the voxels hold. A name reads as its usual cost, or NaN."""
        table, shape = _indexing.cells(key, self.shape)
        return self._native.values(table).reshape(shape)[()]

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Changes voxels as NumPy would, or none if a value has no cost."""
        values = _arrays.cell_values(value, self._dtype)
        if not isinstance(values, np.ndarray) and (box := _indexing.rectangle(key, self.shape)):
            return self._native.fill(*box, values)
        table, shape = _indexing.cells(key, self.shape)
        name, numbers = (values, 0) if isinstance(values, str) else (None, values)
        return self._native.assign(table, _arrays.spread(numbers, shape, np.float64), name)

    def __repr__(self) -> str:
        return f"<Volume shape={self.shape}{', prepared' * self.is_prepared}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return _pickles.stamp(volume=self._native.to_bytes(), dtype=self._dtype.str)

    def __setstate__(self, state: dict[str, Any]) -> None:
        _pickles.check(state["version"])
        self._native = NativeVolume.from_bytes(state["volume"])
        self._dtype = np.dtype(state["dtype"])
