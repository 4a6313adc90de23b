import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import COSTS, Reference, cells_of

from waystar import astar, solve_puzzle


def onward(n):
    return [(n + 1, 1)]


@given(COSTS, st.sampled_from(["astar", "dijkstra"]), st.data())
def test_astar_is_cheapest(costs, algorithm, data):
    reference = Reference(costs)
    start, goal = data.draw(cells_of(costs)), data.draw(cells_of(costs))

    def successors(cell):
        return ((there, cost) for (here, there), cost in reference.steps.items() if here == cell)

    def estimate(cell):
        return math.dist(cell, goal) * min(costs.min(), 1)

    result = astar(start, successors, estimate, goal.__eq__, algorithm=algorithm)
    cheapest = 0 if start == goal else reference.between[start + goal]
    assert result.cost == (None if cheapest == math.inf else pytest.approx(cheapest))


@pytest.mark.parametrize("culprit", ["successors", "estimate", "is_goal", "hash", "eq"])
def test_an_exception_reaches_the_caller_unchanged(culprit):
    error = StopIteration("mine") if culprit == "estimate" else TypeError("mine")

    def unless(name, value):
        if name == culprit:
            raise error
        return value

    class State:
        def __hash__(self):
            return unless("hash", 1)

        def __eq__(self, other):
            return unless("eq", False)

    with pytest.raises(type(error)) as caught:
        astar(
            State(),
            lambda _: unless("successors", [(State(), 1)]),
            lambda _: unless("estimate", 0),
            lambda _: unless("is_goal", False),
            max_expansions=5,
        )
    assert caught.value is error


def test_limits_stop_an_endless_space():
    def never(_):
        return False

    assert astar(0, onward, None, never, max_expansions=9).reason == "budget"
    assert astar(0, onward, None, never, max_cost=9).reason == "max-cost"
    assert astar(0, onward, None, never, max_memory=100_000).reason == "memory"


def test_idastar_and_traces():
    assert astar(0, onward, lambda n: 3 - n, (3).__eq__, algorithm="idastar").path == [0, 1, 2, 3]
    trace = astar(0, onward, None, (1).__eq__, trace=True).trace
    assert trace == [(0, 0, 0, 0, None, [(1, 1, 0, 1)]), (1, 1, 0, 1, 0, [])]


@pytest.mark.parametrize(
    ("steps", "kind", "words"),
    [
        ([(1, -2)], ValueError, "-2"),
        ([(1, math.nan)], ValueError, "NaN"),
        ([(1, "far")], TypeError, "'far'"),
        ([7], TypeError, "pairs, not 7"),
        ([([1], 1)], TypeError, "unhashable"),
        (None, TypeError, "NoneType"),
    ],
)
def test_bad_successors_are_named(steps, kind, words):
    with pytest.raises(kind, match=words):
        astar(0, lambda _: steps, None, lambda _: False)


@pytest.mark.parametrize(
    "board",
    ["867/254/3_1", [[8, 6, 7], [2, 5, 4], [3, 0, 1]], np.uint8([8, 6, 7, 2, 5, 4, 3, 0, 1])],
)
def test_the_hardest_eight_puzzle(board):
    result = solve_puzzle(board)
    assert (result.cost, len(result.moves), result.optimal) == (31, 31, True)
    assert result.path[-1] == ((1, 2, 3), (4, 5, 6), (7, 8, 0))


def test_a_damaged_pattern_database_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WAYSTAR_CACHE_DIR", str(tmp_path))
    board = "4 1 2 3 / 8 5 6 7 / 0 9 10 11"
    program = f"import waystar; waystar.solve_puzzle({board!r}, heuristic='pdb')"
    subprocess.run([sys.executable, "-c", program], check=True)
    table = min(file for file in tmp_path.rglob("*") if file.is_file())
    table.write_bytes(table.read_bytes()[:-1])
    with pytest.warns(RuntimeWarning, match=table.name):
        first = solve_puzzle(board, heuristic="pdb")
    assert solve_puzzle(board, heuristic="pdb").cost == first.cost


def test_puzzle_goals_and_options():
    assert solve_puzzle("283/164/7_5", "123/8_4/765").moves == [6, 8, 2, 1, 8]
    assert solve_puzzle("12/_3", trace=True).trace[-1].state == ((1, 2), (3, 0))
    assert solve_puzzle("867/254/3_1", max_expansions=3).status == "stopped"
    rough = solve_puzzle("867/254/3_1", fast=True)
    assert (rough.status, rough.optimal) == ("found", False)


@pytest.mark.parametrize(
    ("board", "kind", "words"),
    [
        ([[1, 1], [2, 0]], ValueError, "1"),
        ([[1, 300], [2, 0]], ValueError, "300"),
        ([[1, -1], [2, 3]], ValueError, "-1"),
        ([[1.0, 0], [2, 3]], TypeError, "float64"),
        ([], ValueError, r"\(0,\)"),
    ],
)
def test_bad_boards_are_named(board, kind, words):
    with pytest.raises(kind, match=words):
        solve_puzzle(board)
