"""Sliding puzzles."""

import functools
import warnings
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._results import PuzzleResult
from ._types import SpaceOptions
from ._waystar import NativePuzzle

# A puzzle holds its pattern databases, which take longer to read than most boards do to solve.
_puzzle = functools.lru_cache(maxsize=4)(NativePuzzle)


def solve_puzzle(
    board: str | ArrayLike,
    goal: str | ArrayLike | None = None,
    *,
    fast: bool = False,
    threads: int | None = None,
    **options: Unpack[SpaceOptions],
) -> PuzzleResult:
    """Solves a sliding puzzle in the fewest moves.

    Args:
        board: Rows of tiles with 0 as the blank, or text such as "283/164/7_5".
        goal: A board of the same shape. Unless given, it is 1, 2, … with the blank last.
        fast: Gives a legal solution of any board at once, in place of a shortest one. A shuffled
            5×5 board can take hours without it.
        threads: One a core unless given.
        **options: `algorithm`, `heuristic`, `heuristic_weight`, `tie_break`, `max_expansions`,
            `max_cost`, `max_memory` and `trace`.

    >>> solve_puzzle([[1, 2, 3], [4, 0, 6], [7, 5, 8]])
    <PuzzleResult found, cost 2, moves [5, 8]>
    >>> solve_puzzle("213/456/78_")
    <PuzzleResult unreachable (disconnected)>
    """
    start = _text(board)
    puzzle = _puzzle(NativePuzzle.ordered(start) if goal is None else _text(goal))
    keywords = {"threads": None if fast else threads, **options}
    fields, path, moves, trace = puzzle.solve(start, fast, keywords)
    for file in puzzle.take_damaged():
        message = f"the pattern database {file} was damaged; the search did not use it"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return PuzzleResult(*fields, path, trace, list(moves))


def _text(board: str | ArrayLike) -> str:
    if isinstance(board, str):
        return board
    tiles = np.asarray(board)
    if tiles.ndim not in (1, 2) or not 4 <= tiles.size <= 256 or min(tiles.shape) < 2:
        raise ValueError(f"a board has 2 to 16 rows and columns, not the shape {tiles.shape}")
    if tiles.dtype.kind not in "iu":
        raise TypeError(f"a board's tiles must be integers, not of dtype {tiles.dtype}")
    if tiles.min() < 0:
        raise ValueError(f"a board has no tile {tiles.min()}; the blank is 0")
    return " / ".join(" ".join(map(str, row)) for row in np.atleast_2d(tiles).tolist())
