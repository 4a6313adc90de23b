import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_array_equal
from reference import COSTS, RULES, Reference, cells_of

from waystar import Grid

INF = np.inf
VALUES = st.sampled_from([1, 2.5, 7, INF])


def keys_of(costs):
    bound = st.none() | st.integers(0, 11)
    slices = st.builds(slice, bound, bound, st.sampled_from([None, 1, 2, -1]))
    rows, columns = (st.integers(0, side - 1) | slices for side in costs.shape)
    return rows | st.tuples(rows, columns) | arrays.arrays(bool, costs.shape) | st.just(...)


@given(COSTS, RULES, st.data())
def test_edits_are_numpys_and_searches_follow_them(costs, rules, data):
    grid, costs = Grid(costs, **rules).prepare(), costs.copy()
    for _ in range(3):
        key = data.draw(keys_of(costs))
        value = data.draw(VALUES | arrays.arrays(float, np.shape(costs[key]), elements=VALUES))
        grid[key] = costs[key] = value
        assert_array_equal(grid[key], costs[key], strict=True)
        assert_array_equal(grid.costs(), costs)
        start, goal = data.draw(cells_of(costs)), data.draw(cells_of(costs))
        Reference(costs, **rules).check(grid.find_path(start, goal), start, [goal])


def test_a_large_edit_keeps_the_rules():
    grid = Grid(np.ones((40, 40)), diagonal="never")
    grid.find_path((0, 0), (39, 39))
    grid[...] = np.full((40, 40), 2)
    assert grid.find_path((0, 0), (39, 39)).cost == 156


@pytest.mark.parametrize(
    ("key", "value", "kind", "words"),
    [
        ((0, 1), 0, ValueError, r"cell \(0, 1\).* 0"),
        (np.s_[1, :], [2, 3, np.nan], ValueError, r"cell \(1, 2\).* nan"),
        (np.s_[:, :], -1, ValueError, "-1"),
        (np.s_[0, :], [1, 2], ValueError, "broadcast"),
        ((0, 0), "lava", ValueError, "lava"),
        ((0, 0), True, TypeError, "bool"),
        ((0, 0), None, TypeError, "object"),
        ((2, 0), 1, IndexError, r"\(2, 0\)"),
        (np.s_[5, :], 1, IndexError, "5"),
        ((-1, 0), 1, IndexError, "wrap"),
        (np.s_[-1:2, 0], 1, IndexError, "wrap"),
        (([0, -1], [0, 0]), 1, IndexError, "wrap"),
        ((0.5, 0), 1, TypeError, "0.5"),
        ((0, 0, 0), 1, IndexError, "too many"),
    ],
)
def test_a_bad_edit_changes_nothing(key, value, kind, words):
    grid = Grid(np.ones((2, 3))).prepare()
    with pytest.raises(kind, match=words):
        grid[key] = value
    assert grid.is_prepared
    assert_array_equal(grid.costs(), np.ones((2, 3)))


def test_zero_stays_floor_through_edits():
    grid = Grid([[0, 1, 0, 0]], wall=1)
    grid[0, 1], grid[0, 2] = 0, 5
    assert grid.find_path((0, 0), (0, 3)).cost == 7


def test_a_grid_of_walls_takes_booleans():
    grid = Grid.from_walls(np.zeros((1, 3), bool))
    grid[0, :2] = [True, False]
    grid[0, 2] = True
    assert grid.costs().tolist() == [[INF, 1, INF]]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, Grid.copy])
def test_copies_are_independent(duplicate):
    grid = Grid([[1, 1]]).prepare()
    other = duplicate(grid)
    grid[0, 1] += 2
    assert (grid.is_prepared, other.is_prepared) == (False, True)
    assert (grid[0, 1], other[0, 1]) == (3, 1)


@pytest.fixture(params=["ros", "names", "zeros"])
def named(request, scratch):
    if request.param == "zeros":
        return Grid([[0, 1], [0, 0]], wall=1)
    if request.param == "names":
        (scratch / "named.txt").write_text("w.\n#f\n")
        return Grid.load("named.txt", cost={"w": 3, ".": 2}, wall="f")
    (scratch / "grey.pgm").write_text("P2 2 2 255 128 254 0 128\n")
    (scratch / "grey.yaml").write_text(
        "image: grey.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    return Grid.load("grey.yaml")


def terrains(grid):
    return [grid.terrain(cell) for cell in np.ndindex(grid.shape)]


@pytest.mark.parametrize(
    "key", [np.s_[:2, :2], (0, 0), (np.int64(0), 0), 0, ..., np.eye(2, dtype=bool), ([1], [1])]
)
def test_a_round_trip_changes_nothing(named, key):
    before = terrains(named.prepare()), named.rules
    named[key] = named[key]
    assert (terrains(named), named.rules, named.is_prepared) == (*before, True)
    kept = named[key] if np.ndim(named[key]) == 0 else named[key].copy()
    named[key] = INF
    assert np.all(named.costs()[key] == INF)
    named[key] = kept
    assert terrains(named) == before[0]


def test_only_changed_values_lose_their_names(named):
    before, patch = terrains(named), named[:, :]
    assert (repr(patch), type(patch.sum())) == (repr(np.array(patch)), np.float64)
    patch[1, 1] = 7
    named[:, :] = patch
    assert terrains(named) == [*before[:3], 7]
    named[0] = [INF, INF]
    assert terrains(named)[:2] == ["#", "#"]


def test_a_zero_that_is_written_later_stays_floor():
    grid = Grid([[1, 5, 1]], wall=1)
    for column, value in (1, 1), (0, 0), (1, 5):
        grid[0, column] = value
    assert grid.costs().tolist() == [[1, 5, INF]]


def test_waypoints_are_followed_and_not_walked():
    grid = Grid(np.ones((5, 9)))
    result = grid.find_path((0, 0), (4, 8), smooth=True)
    assert grid.can_follow(result.waypoints)
    assert grid.can_follow(result.path)
    with pytest.warns(UserWarning, match="can_follow"):
        assert not grid.can_walk(result.waypoints)
    grid[2, 4] = INF
    assert not grid.can_follow(result.waypoints)
