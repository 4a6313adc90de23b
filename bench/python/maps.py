"""The public maps with their queries, and the peers on them."""

import math
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import waystar

Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], Any]
"""Gives the cells of a path."""


@dataclass
class Scenario:
    name: str
    costs: NDArray[np.float64]
    ends: list[tuple[Cell, Cell]]
    lengths: list[float]


def scenarios(folder: str, every: int) -> list[Scenario]:
    """The maps whose names hold a word of the command line, or all, with some of their queries."""
    if "WAYSTAR_DATA" not in os.environ:
        sys.exit("set WAYSTAR_DATA to the folder of test files; see docs/benchmarks.md")
    found = []
    for file in sorted(Path(os.environ["WAYSTAR_DATA"], folder).rglob("*.scen")):
        if sys.argv[1:] and not any(word in str(file) for word in sys.argv[1:]):
            continue
        rows = [line.split()[4:] for line in file.read_text().splitlines()[1:] if line.strip()]
        rows = rows[::every]
        ends = [((int(row[1]), int(row[0])), (int(row[3]), int(row[2]))) for row in rows]
        costs = waystar.Grid.load(file.with_suffix("")).costs()
        found.append(Scenario(Path(file.stem).stem, costs, ends, [float(row[4]) for row in rows]))
    return found


def length(costs: NDArray[Any], path: Any, start: Cell, goal: Cell) -> float:
    """What a path costs with diagonals of √2. It fails unless the path joins the two cells."""
    cells = np.asarray(path)
    steps = np.diff(cells, axis=0)
    total = float((np.hypot(*steps.T) * costs[tuple(cells[1:].T)]).sum())
    is_joined = cells[[0, -1]].tolist() == [list(start), list(goal)] and (abs(steps) <= 1).all()
    if not is_joined or total == math.inf:
        sys.exit(f"a wrong path from {start} to {goal}")
    return total


def with_waystar(costs: NDArray[Any]) -> Finder:
    grid = waystar.Grid(costs).warm_up()
    return lambda start, goal: grid.find_path(start, goal).path


def with_pyastar2d(costs: NDArray[Any]) -> Finder:
    import pyastar2d

    weights = costs.astype(np.float32, copy=False)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=True)


def with_tcod(costs: NDArray[Any]) -> Finder:
    import tcod.path

    # The older of its two interfaces is the faster, and takes costs as floats.
    finder = tcod.path.AStar(np.where(np.isinf(costs), 0, costs).astype(np.float32), math.sqrt(2))
    return lambda start, goal: [start, *finder.get_path(*start, *goal)]


def with_scikit_image(costs: NDArray[Any]) -> Finder:
    from skimage.graph import route_through_array

    return lambda start, goal: route_through_array(costs, start, goal)[0]


FINDERS = {
    "waystar": with_waystar,
    "pyastar2d": with_pyastar2d,
    "tcod": with_tcod,
    "scikit-image": with_scikit_image,
}
