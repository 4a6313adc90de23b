"""The names that signatures share, and the keywords that calls take."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Status: TypeAlias = Literal["found", "partial", "unreachable", "stopped"]
Floats: TypeAlias = NDArray[np.float64]
FilePath: TypeAlias = str | os.PathLike[str]
Point: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Points: TypeAlias = Point | Iterable[Point] | NDArray[np.bool_]
"""One point, several, or a mask of the grid's shape."""
Terrain: TypeAlias = float | np.integer[Any] | np.floating[Any] | str


class TerrainRules(TypedDict, total=False):
    """The rules that grids and volumes share."""

    diagonal: Literal["no-corners", "cut-corners", "always", "never"]
    charge: Literal["enter", "mean"]
    cost: Mapping[Any, float] | None
    wall: Terrain | Iterable[Terrain] | None
    open: Terrain | Iterable[Terrain] | None
    agent_radius: float
    without_links: str | Iterable[str]


class Rules(TerrainRules, total=False):
    """How an agent moves on a grid, and what terrain costs it."""

    step_costs: tuple[float, float]
    agent_size: int
    clearance: tuple[float, float]
    turn_cost: float
    max_slope: float
    climb_cost: tuple[float, float]
    slope_cost: Literal["tobler", "none"] | Mapping[float, float] | Sequence[tuple[float, float]]


class GridSettings(Rules, total=False):
    """A grid's own rules, its world, and where it lies."""

    hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None
    wrap: Literal["x", "y", "xy"] | None
    exits: ArrayLike | None
    elevation: ArrayLike | None
    transform: Iterable[float] | None
    cell_size: float | tuple[float, float] | None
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


class Avoiding(TypedDict, total=False):
    """What a search on a graph keeps out of."""

    avoid: Iterable[Hashable] | None
    avoid_arcs: ArrayLike | None


class GraphBatch(Options, Avoiding, total=False):
    """What every query of a batch on a graph may ask."""


class GraphQuery(GraphBatch, total=False):
    """What a single query on a graph may ask."""

    trace: bool


class SpaceOptions(TracedOptions, total=False):
    """The options of a search over hashed states."""

    max_memory: int | None


class Surroundings(Rules, total=False):
    """What paths and fields on a grid may both ask."""

    avoid: Points | None
    ignore_own_cells: bool
    extra_costs: Mapping[tuple[int, int], float] | ArrayLike | None
    zones: Points | None
    within: float | None
    in_sight: bool
    from_footprint: bool


class FieldQuery(Surroundings, total=False):
    """What a field may ask."""

    max_cost: float | None
    values: ArrayLike | None


class GridBatch(Surroundings, Options, total=False):
    """What every query of a batch on a grid may ask."""

    snap: float | None
    facing: str | None
    best_effort: bool
    nearest: bool
    smooth: bool


class GridQuery(GridBatch, total=False):
    """What a single query on a grid may ask."""

    trace: bool


class Planning(TypedDict, total=False):
    """How long to plan for many agents, and with what."""

    effort: int | None
    time_limit: float | None
    max_memory: int | None
    threads: int | None


class GridPlanning(Rules, Planning, total=False):
    """What a plan for many agents on a grid may ask."""


class VolumeRules(TerrainRules, total=False):
    """How an agent moves in a volume, and what terrain costs it."""

    moves: Literal[4, 6, 8, 18, 26]


class VolumeSettings(VolumeRules, total=False):
    """A volume's own rules, and the size of its voxels."""

    cell_size: tuple[float, float, float] | None


class VolumePlanning(VolumeRules, Planning, total=False):
    """What a plan for many agents in a volume may ask."""


class VolumeSurroundings(VolumeRules, total=False):
    """What paths and fields in a volume may both ask."""

    avoid: Points | None
    within: float | None


class VolumeFieldQuery(VolumeSurroundings, total=False):
    """What a field in a volume may ask."""

    max_cost: float | None
    values: ArrayLike | None


class VolumeBatch(VolumeSurroundings, Options, total=False):
    """What every query of a batch in a volume may ask."""

    nearest: bool


class VolumeQuery(VolumeBatch, total=False):
    """What a single query in a volume may ask."""

    trace: bool
