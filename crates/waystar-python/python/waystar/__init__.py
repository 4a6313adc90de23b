"""Exact, fast A*: cheapest paths on grids, graphs, sliding puzzles and any state space.

>>> import numpy as np, waystar
>>> grid = waystar.Grid([[1, 1, 1], [1, np.inf, 1], [1, 5, 1]])
>>> result = grid.find_path((2, 0), (2, 2))
>>> result.cost, result.path.tolist()
(6.0, [[2, 0], [2, 1], [2, 2]])
"""

from ._any_angle import AnyAngleResult, AnyAngleResults
from ._array_results import AgentPlan, VolumeResult, VolumeResults
from ._graph import Graph
from ._grid import Grid
from ._puzzle import solve_puzzle
from ._results import (
    Expansion,
    GraphResult,
    GraphResults,
    GridResults,
    PuzzleResult,
    Result,
    Successor,
)
from ._space import astar, reachable
from ._volume import Volume
from ._volume_live import VolumeField, VolumeSearch
from ._waystar import VERSION, Field, GridResult, SlicedSearch
from ._world import Link

__version__ = VERSION

__all__ = [
    "AgentPlan",
    "AnyAngleResult",
    "AnyAngleResults",
    "Expansion",
    "Field",
    "Graph",
    "GraphResult",
    "GraphResults",
    "Grid",
    "GridResult",
    "GridResults",
    "Link",
    "PuzzleResult",
    "Result",
    "SlicedSearch",
    "Successor",
    "Volume",
    "VolumeField",
    "VolumeResult",
    "VolumeResults",
    "VolumeSearch",
    "astar",
    "reachable",
    "solve_puzzle",
]
