import contextlib
import itertools
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import COSTS, RULES, cells_of

from waystar import Graph, Grid, astar, solve_puzzle


def again(value):
    return pickle.loads(pickle.dumps(value))


def samples():
    """What each version-N.pickle holds. Each was written once, and must never be written again."""
    costs = np.float32([[1, 0.1, 1], [1, 2, 1]])
    grid = Grid(costs, wall=0.1, diagonal="never", cell_size=2, origin=(3, 4)).prepare()
    graph = Graph([(0, 0), (0, 1)], [(0, 1), "end"], [2, 3]).prepare()
    return {
        "grid": grid,
        "grid result": grid.find_path((0, 0), (0, 2), smooth=True, trace=True),
        "grid results": grid.find_paths((0, 0), [(0, 1), (1, 1)]),
        "graph": graph,
        "graph result": graph.find_path((0, 0), "end"),
        "puzzle result": solve_puzzle("12/_3"),
        "result": astar(0, lambda n: [(n + 1, 1)], None, bool, trace=True),
    }


@pytest.mark.parametrize("source", ["now", "version-1.pickle", "version-2.pickle"])
def test_everything_comes_back(source):
    stored = Path(__file__).with_name(source)
    old = again(samples()) if source == "now" else pickle.loads(stored.read_bytes())
    grid, graph, result = old["grid"], old["graph"], old["grid result"]
    assert (grid.is_prepared, grid.cell_size, grid.origin) == (True, 2, (3, 4))
    assert grid.find_path((0, 0), (0, 2)).cost == result.cost == 10
    grid[1, 1] = 0.1
    assert not grid.find_path((0, 0), (0, 2))
    assert result.path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert (result.waypoints[-1].tolist(), result.trace[-1].state) == ([0, 2], (0, 2))
    assert old["grid results"].costs.tolist() == [np.inf, 6]
    assert graph.is_prepared
    assert (
        graph.find_path((0, 0), "end").path == old["graph result"].path == [(0, 0), (0, 1), "end"]
    )
    assert old["puzzle result"].moves == [3]
    assert old["result"].trace[0].generated[0].state == 1


@given(COSTS, RULES, st.data())
def test_results_and_grids_are_equal_afterwards(costs, rules, data):
    grid = Grid(costs, **rules)
    start, *goals = data.draw(st.lists(cells_of(costs), min_size=2, max_size=5))
    results = grid.find_paths(start, goals, nearest=True, smooth=True)
    assert (
        again(results) == results == again(grid).find_paths(start, goals, nearest=True, smooth=True)
    )
    assert again(results[0]) == results[0]


@pytest.mark.parametrize("nodes", [[0, 1], [7, -3], ["a", "b"], ["7", 7]])
def test_a_graph_keeps_its_nodes(nodes):
    assert again(Graph(nodes[:1], nodes[1:])).find_path(*nodes).path == nodes


def test_a_newer_or_damaged_pickle_is_refused():
    grid = Grid([[1, 1]])
    with pytest.raises(ValueError, match="version 2"):
        grid.__setstate__({**grid.__getstate__(), "version": 2})
    results = grid.find_paths((0, 0), (0, 1))
    unseal, (version, make, [packed], checksum) = results.__reduce__()
    with pytest.raises(ValueError, match="version 3"):
        unseal(version + 1, make, (packed,), checksum)
    for length in range(2, len(packed)):
        with pytest.raises(ValueError, match="damaged"):
            results.__setstate__(packed[:length])


def values_in(pickled):
    """The places of the bytes that hold numbers, text and bytes, as opposed to pickle's codes."""
    codes = list(pickletools.genops(pickled))
    for (code, _, start), (_, _, end) in itertools.pairwise(codes):
        if code.name.startswith(("BININT", "BINFLOAT", "LONG1", "SHORT_BIN")):
            yield from range(start + 1 + code.name.startswith(("LONG1", "SHORT")), end)


@pytest.mark.parametrize("name", [name for name in samples() if "result" in name])
def test_a_flipped_bit_never_gives_another_result(name):
    result = samples()[name]
    pickled, opened = pickle.dumps(result), []
    for place in values_in(pickled):
        for bit in range(8):
            damaged = bytearray(pickled)
            damaged[place] ^= 1 << bit
            with contextlib.suppress(ValueError, ImportError, AttributeError, TypeError):
                opened.append(pickle.loads(damaged))
    # Only the version can be lowered unnoticed.
    assert len(opened) <= 1
    assert all(other == result for other in opened)


def test_states_of_any_kind_pickle():
    for start in 10**5000, frozenset("ab"), b"x":
        assert again(astar(start, list, None, bool)).path == [start]
