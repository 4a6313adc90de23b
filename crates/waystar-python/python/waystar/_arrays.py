"""Checking and converting the arrays that callers pass."""

import math
import operator
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._types import Floats

LONGEST_SIDE = 65_535
MOST_CELLS = 2**28
CELLS_PER_BLOCK = 2**16


def checked_shape(shape: Iterable[int], axes: int = 2) -> Any:
    """The shape of a grid, or with three axes of a volume, if one can have it."""
    sides, name = tuple(map(operator.index, shape)), "grid" if axes == 2 else "volume"
    if len(sides) != axes:
        hint = "; for 3, use waystar.Volume" if len(sides) == 3 else ""
        raise ValueError(f"a {name} has {axes} dimensions, not the shape {sides}{hint}")
    if min(sides) < 1:
        raise ValueError(f"a {name} of shape {sides} has no cells")
    if max(sides) > LONGEST_SIDE or math.prod(sides) > MOST_CELLS:
        raise ValueError(
            f"a {name} of shape {sides} is past the limit of {LONGEST_SIDE} cells a side "
            f"and {MOST_CELLS} in all"
        )
    return sides


def as_array(values: ArrayLike) -> NDArray[Any]:
    """A plain array, or a masked one if something is masked."""
    return np.asanyarray(values) if np.ma.is_masked(values) else np.asarray(values)


def wall_indices(mask: ArrayLike) -> NDArray[np.uint8]:
    """1 where a boolean array is True or masked, and 0 elsewhere."""
    walls = as_array(mask)
    if walls.dtype != bool:
        raise TypeError(
            f"a mask of walls must be boolean, not of dtype {walls.dtype}: "
            "say which values are walls, as in from_walls(cells == 1)"
        )
    return np.minimum(np.asarray(np.ma.filled(walls, True)).view(np.uint8), 1, order="C")


def real_array(values: ArrayLike, what: str) -> NDArray[Any]:
    array = as_array(values)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{what} must be real numbers, not of dtype {array.dtype}")
    return array


def as_floats(array: NDArray[Any], masked: float = math.inf) -> Floats:
    """Contiguous and aligned float64, with `masked` in place of what is masked."""
    floats: Floats = np.require(np.ma.getdata(array), np.float64, ["C", "A", "E"])
    return np.where(np.ma.getmask(array), masked, floats) if np.ma.is_masked(array) else floats


def blocks(array: NDArray[Any]) -> Iterator[Floats]:
    """A few rows at a time, so that no second copy of a large raster exists."""
    rows = max(1, CELLS_PER_BLOCK // array.shape[1])
    return (as_floats(array[top : top + rows]) for top in range(0, len(array), rows))


def in_dtype(terrain: Any, dtype: np.dtype[Any]) -> Any:
    """The number as an array of `dtype` holds it: 0.1 in float32 is not Python's 0.1."""
    if dtype.kind != "f" or not isinstance(terrain, int | float | np.integer | np.floating):
        return terrain
    with np.errstate(over="ignore"):
        rounded = float(dtype.type(terrain))
    return rounded if math.isfinite(rounded) else terrain


def cell_values(value: ArrayLike, dtype: np.dtype[Any]) -> Floats | float | str:
    """What an edit stores, in a grid that was made from an array of `dtype`."""
    if isinstance(value, str) or (type(value) is float and dtype == np.float64):
        return value
    array = as_array(value)
    if array.dtype.kind == dtype.kind == "b":
        array = np.where(np.ma.filled(array, True), math.inf, 1.0)
    array = real_array(array, "a cell's values")
    if dtype.kind == "f":
        with np.errstate(over="ignore"):
            rounded = as_floats(array.astype(dtype))
        array = np.where(np.isfinite(rounded), rounded, as_floats(array))
    floats = as_floats(array)
    return floats if floats.ndim else float(floats)


def spread(values: ArrayLike, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """The values that NumPy would assign to an array of this shape, in one row."""
    array = np.empty(shape, dtype)
    array[...] = values
    return array.reshape(-1)


def listed(terrains: Any) -> list[Any]:
    if terrains is None:
        return []
    return [terrains] if isinstance(terrains, str) or not np.iterable(terrains) else list(terrains)


def _table(values: ArrayLike, what: str) -> NDArray[Any]:
    array = real_array(values, what)
    if array.ndim != 2:
        raise ValueError(f"{what} must have the grid's shape, not {array.shape}")
    return array


def _whole(array: NDArray[Any], what: str, least: int, most: int) -> NDArray[Any]:
    is_wrong = ~((array >= least) & (array <= most) & (array == np.floor(array)))
    if is_wrong.any():
        place = tuple(np.argwhere(np.atleast_1d(is_wrong))[0].tolist())
        raise ValueError(
            f"{what} must be whole numbers from {least} to {most}, unlike the "
            f"{np.atleast_1d(array)[place]} at {place}"
        )
    return array


def heights(values: ArrayLike) -> Floats:
    return as_floats(_table(values, "heights"))


def exits(values: ArrayLike) -> NDArray[np.uint8]:
    return np.ascontiguousarray(_whole(_table(values, "exits"), "exits", 0, 255), np.uint8)


def occupancy(values: ArrayLike) -> NDArray[np.int8]:
    """What is masked is unknown."""
    floats = as_floats(real_array(values, "occupancies"), -1)
    return _whole(floats, "occupancies", -1, 100).astype(np.int8, order="C")


def extra_costs(costs: Any) -> tuple[Any, Floats]:
    """The cells that cost more, and by how much, from a mapping or an array of the grid's shape."""
    if isinstance(costs, Mapping):
        return list(costs), np.array(list(costs.values()), np.float64)
    amounts = as_floats(_table(costs, "extra_costs"), 0)
    return amounts != 0, amounts[amounts != 0]


CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "elevation": heights,
    "exits": exits,
    "extra_costs": extra_costs,
    "without_links": listed,
    "transform": lambda affine: tuple(affine)[:6],
    "values": lambda values: np.ravel(values).tolist(),
    "slope_cost": lambda how: sorted(how.items()) if isinstance(how, Mapping) else how,
}


def with_terrains(keywords: Mapping[str, Any], dtype: np.dtype[Any]) -> dict[str, Any]:
    """The keywords in the forms that the engine takes, in which `cost` and `wall` are one list."""
    keywords = dict(keywords)
    for name in keywords.keys() & CONVERSIONS:
        keywords[name] = None if keywords[name] is None else CONVERSIONS[name](keywords[name])
    if "open" in keywords:
        keywords["open"] = [in_dtype(terrain, dtype) for terrain in listed(keywords["open"])]
    costs, walls = keywords.pop("cost", None), keywords.pop("wall", None)
    if costs is None and walls is None:
        return keywords
    if not isinstance(costs, Mapping | None):
        raise TypeError(
            f"cost must map terrains to costs, like {{0: 1}}, not {reprlib.repr(costs)}"
        )
    pairs = [*(costs or {}).items(), *((wall, math.inf) for wall in listed(walls))]
    for terrain, cost in pairs:
        if not isinstance(cost, int | float | np.integer | np.floating):
            raise TypeError(f"the cost of {terrain!r} must be a number, not {cost!r}")
    keywords["terrains"] = [(in_dtype(terrain, dtype), cost) for terrain, cost in pairs]
    return keywords


def point_table(points: Any, role: str, shape: tuple[int, int]) -> NDArray[np.int64] | list[Any]:
    """Several points as an (n, 2) array, or as a list for the engine to check one by one."""
    if isinstance(points, str | bytes):
        raise TypeError(f"a {role} must be a (row, column) pair of integers, not {points!r}")
    if not hasattr(points, "__array__"):
        return list(points)
    table = np.asarray(points)
    if table.dtype == bool:
        if table.shape != shape:
            raise ValueError(f"a mask must have the grid's shape {shape}, not {table.shape}")
        table = np.argwhere(table)
    if len(table) == 0:
        return []
    if table.ndim != 2 or table.shape[1] != 2:
        raise ValueError(f"an array of points must have the shape (n, 2), not {table.shape}")
    if table.dtype.kind in "iu" and np.can_cast(table.dtype, np.int64):
        return np.require(table, np.int64, ["C", "A", "E"])
    return [tuple(point) for point in table.tolist()]
