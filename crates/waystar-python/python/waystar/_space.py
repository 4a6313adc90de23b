"""Searching states of the caller's own."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, Unpack

from . import _waystar
from ._results import Result
from ._types import SpaceOptions

State = TypeVar("State", bound=Hashable)


def astar(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    estimate: Callable[[State], float] | None,
    is_goal: Callable[[State], object],
    **options: Unpack[SpaceOptions],
) -> Result[State]:
    """Finds a cheapest path from `start` to a state that passes `is_goal`.

    Args:
        start: Any hashable object.
        successors: Gives the `(state, cost)` pairs one step away. Costs are 0 or more.
        estimate: Gives at most the cost that is left from a state. None makes this Dijkstra's
            algorithm. If it overestimates, the path may not be cheapest.
        is_goal: Whether a path may end at a state.
        **options: `algorithm` ("astar", "idastar", "dijkstra", "bfs" or "greedy"),
            `heuristic_weight`, `tie_break`, `max_expansions`, `max_cost`, `trace`, and
            `max_memory` in bytes (2 GiB unless given).

    An exception from a callback, or from a state's `__hash__` or `__eq__`, reaches the caller
    unchanged.

    >>> astar(1, lambda n: [(n + 1, 1), (n * 2, 1)], None, lambda n: n == 12)
    <Result found, cost 4, path [1, 2, 3, 6, 12]>
    """
    for name, callback in ("successors", successors), ("estimate", estimate), ("is_goal", is_goal):
        if not callable(callback) and not (callback is None and name == "estimate"):
            raise TypeError(f"{name} must be a function of a state, not {callback!r}")
    fields, path, _, trace = _waystar.astar(start, successors, estimate, is_goal, dict(options))
    return Result(*fields, path, trace)


def reachable(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    max_cost: float,
    *,
    max_memory: int | None = None,
) -> dict[State, float]:
    """Every state within `max_cost` of `start`, with its cost, cheapest first.

    Raises:
        MemoryError: The states take more than `max_memory` bytes, which is 2 GiB unless given.

    >>> reachable(2, lambda n: [(n + 1, 2), (n * 3, 3)], 4)
    {2: 0.0, 3: 2.0, 6: 3.0, 4: 4.0}
    """
    limits = {"max_cost": max_cost, "max_memory": max_memory}
    costs, limit = _waystar.reachable(start, successors, limits)
    if limit:
        raise MemoryError(f"the states within {max_cost} do not fit in max_memory")
    return dict(costs)
