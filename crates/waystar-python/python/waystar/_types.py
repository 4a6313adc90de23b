"""The names that signatures share, and the keywords that calls take."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Status: TypeAlias = Literal["found", "partial", "unreachable", "stopped"]
Floats: TypeAlias = NDArray[np.float64]
FilePath: TypeAlias = str | os.PathLike[str]
Point: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Points: TypeAlias = Point | Iterable[Point] | NDArray[np.bool_]
"""One point, several, or a mask of the grid's shape."""
Terrain: TypeAlias = float | np.integer[Any] | np.floating[Any] | str


class Rules(TypedDict, total=False):
    """How an agent moves on a grid, and what terrain costs it."""

    diagonal: Literal["no-corners", "cut-corners", "always", "never"]
    step_costs: tuple[float, float]
    charge: Literal["enter", "mean"]
    cost: Mapping[Any, float] | None
    wall: Terrain | Iterable[Terrain] | None
    open: Terrain | Iterable[Terrain] | None
    agent_size: int
    agent_radius: float


class GridSettings(Rules, total=False):
    """A grid's own rules, and where it lies in the world."""

    cell_size: float | None
    origin: tuple[float, float] | None
    yaw: float | None


class Options(TypedDict, total=False):
    """How to search."""

    algorithm: str
    heuristic: str
    heuristic_weight: float | None
    tie_break: Literal["deepest", "oldest"] | None
    max_expansions: int | None
    max_cost: float | None


class TracedOptions(Options, total=False):
    """The options of a single search."""

    trace: bool


class SpaceOptions(TracedOptions, total=False):
    """The options of a search over hashed states."""

    max_memory: int | None


class GridBatch(Rules, Options, total=False):
    """What every query of a batch on a grid may ask."""

    avoid: Points | None
    within: float | None
    nearest: bool
    smooth: bool


class GridQuery(GridBatch, total=False):
    """What a single query on a grid may ask."""

    trace: bool
