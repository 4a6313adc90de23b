"""Lines at any angle: their real points, and their results."""

import dataclasses
import math
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _picture
from ._array_results import ArrayResult, ArrayResults
from ._types import Floats

if TYPE_CHECKING:
    from ._grid import Grid


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class AnyAngleResult(ArrayResult):
    """What a search with `any_angle=True` found. It is true if there is a path.

    `path` is an (n, 2) array of real rows and columns: the two ends, and the bends between them.
    The other fields are those of a `GridResult`.
    """

    @classmethod
    def _restore(cls, *fields: Any) -> Self:
        values: list[Any] = [*fields[:-1], np.array(fields[-1], float).reshape(-1, 2)]
        return cls(*values)

    def __repr__(self) -> str:
        return self._text(len(self.path) - 1, "line")

    def _repr_svg_(self) -> str:
        find: Callable[[], Grid | None] = vars(self).get("_grid", lambda: None)
        grid = find()
        shades, shape = (None, None) if grid is None else (grid._native.shades(), grid.shape)
        return _picture.draw(shades, shape, self)


class AnyAngleResults(ArrayResults[AnyAngleResult]):
    """The answers of `Grid.find_paths` with `any_angle=True`, in the order of the queries."""

    __slots__ = ()


def result(grid: "Grid", line: tuple[Any, Floats]) -> AnyAngleResult:
    values: list[Any] = [*line[0], line[1]]
    found = AnyAngleResult(*values)
    # For its picture. A list of paths must not keep each of their grids alive.
    vars(found)["_grid"] = weakref.ref(grid)
    return found


def pairs(given: ArrayLike, what: str) -> Floats:
    """One pair of real numbers or an array of them, as an (n, 2) array."""
    array = _arrays.real_array(given, what)
    if array.shape[-1:] != (2,) and array.shape != (0,):
        raise ValueError(f"{what} must be pairs of numbers, not of shape {array.shape}")
    return _arrays.as_floats(array, math.nan).reshape(-1, 2)


def points(given: Any, role: str, shape: tuple[int, int]) -> Floats:
    """One point, several or a mask, all on a grid of this shape."""
    if getattr(given, "dtype", None) == np.bool_:
        given = _arrays.point_table(given, role, shape)
    elif np.iterable(given) and not hasattr(given, "__array__"):
        given = list(given)
    table = pairs(given, f"the {role}'s (row, column)")
    is_inside = (table >= -0.5) & (table <= np.subtract(shape, 0.5))
    if not is_inside.all():
        row, column = table[~is_inside.all(axis=1)][0]
        raise IndexError(f"the {role} ({row:g}, {column:g}) is outside the grid of shape {shape}")
    return table
