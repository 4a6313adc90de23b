import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from reference import COSTS, RULES, Reference, cells_of

from waystar import Grid

INF = np.inf


@given(COSTS, RULES, st.sampled_from(["own", "per query", "prepared"]), st.data())
def test_paths_are_cheapest(costs, rules, mode, data):
    own, query = ({}, rules) if mode == "per query" else (rules, {})
    grid, reference = Grid(costs, **own), Reference(costs, **rules)
    if mode == "prepared":
        grid.prepare()
    start, *goals = data.draw(st.lists(cells_of(costs), min_size=2, max_size=5))
    reference.check(grid.find_path(start, goals, **query), start, goals)
    batch = grid.find_paths(start, goals, threads=2, **query)
    for goal, result in zip(goals, batch, strict=True):
        reference.check(result, start, [goal])
        assert result == grid.find_path(start, goal, **query)


@given(COSTS, RULES, st.booleans(), st.data())
def test_fields_and_matrices_are_cheapest(costs, rules, is_prepared, data):
    grid, between = Grid(costs, **rules), Reference(costs, **rules).between
    if is_prepared:
        grid.prepare()
    starts, goals = (data.draw(st.lists(cells_of(costs), min_size=1, max_size=12)) for _ in "ab")
    assert_allclose(grid.field_from(starts), np.min([between[s] for s in starts], axis=0), 1e-6)
    assert_allclose(grid.field_to(goals), np.min([between[..., *g] for g in goals], axis=0), 1e-6)
    matrix = [[between[start + goal] for goal in goals] for start in starts]
    assert_allclose(grid.cost_matrix(starts, goals, threads=1), matrix, 1e-6)


@given(COSTS, RULES, st.data())
def test_a_flow_leads_down_the_field(costs, rules, data):
    grid, reference = Grid(costs, **rules), Reference(costs, **rules)
    goal = data.draw(cells_of(costs))
    flow, left = grid.flow_to(goal), reference.between[..., *goal]
    for cell in np.ndindex(costs.shape):
        following = tuple((cell + flow[cell]).tolist())
        if 0 < left[cell] < INF:
            assert left[cell] == pytest.approx(reference.steps[cell, following] + left[following])
        else:
            assert following == cell


@given(COSTS, st.data())
def test_avoided_cells_are_walls_for_one_query(costs, data):
    start, goal, *avoided = data.draw(st.lists(cells_of(costs), min_size=2, max_size=6))
    grid, walled = Grid(costs), costs.copy()
    for cell in set(avoided) - {start, goal}:
        walled[cell] = INF
    Reference(walled).check(grid.find_path(start, goal, avoid=avoided), start, [goal])
    Reference(costs).check(grid.find_path(start, goal), start, [goal])


def test_points_come_in_any_usual_form():
    grid, mask = Grid(np.ones((3, 4))), np.zeros((3, 4), bool)
    mask[2, 3] = True
    expected = grid.find_path((0, 0), (2, 3))
    for goal in (
        [2, 3],
        np.array([2, 3], np.uint8),
        np.unravel_index(11, (3, 4)),
        np.array([[2, 3]], ">u8"),
        np.argwhere(mask),
        {(2, 3)},
        iter([(2, 3)]),
        mask,
    ):
        assert grid.find_path(np.zeros(2, int), goal) == expected


def test_nearest_within_and_limits():
    grid = Grid([[1, 1, 1, INF, 1]])
    partial = grid.find_path((0, 0), (0, 4), nearest=True)
    assert (partial.status, partial.reason, partial.cost) == ("partial", "disconnected", 2)
    assert partial.path[-1].tolist() == [0, 2]
    assert not partial
    assert grid.find_path((0, 0), (0, 4), within=2).cost == 2
    assert grid.find_path((0, 3), (0, 0)).reason == "start-blocked"
    stopped = grid.find_path((0, 0), (0, 2), algorithm="astar", max_expansions=1)
    assert (stopped.status, stopped.reason, stopped.cost) == ("stopped", "budget", None)
    assert grid.find_path((0, 0), (0, 2), max_cost=1.5).reason == "max-cost"
    assert not grid.find_path((0, 0), (0, 2), heuristic_weight=2).optimal
    assert_array_equal(grid.field_from((0, 0), max_cost=1), [[0, 1, INF, INF, INF]])


def test_smoothing():
    result = Grid(np.ones((4, 5))).find_path((0, 0), (3, 4), smooth=True)
    assert result.waypoints.tolist() == [[0, 0], [3, 4]]
    assert result.smoothed_cost == pytest.approx(5)
    assert Grid([[1, INF]]).find_path((0, 0), (0, 1), smooth=True).waypoints is None


def test_a_trace_is_in_rows_and_columns():
    result = Grid([[1, 2, 1]]).find_path((0, 0), (0, 2), trace=True, tie_break="oldest")
    assert result.trace == [
        ((0, 0), 0, 2, 2, None, [((0, 1), 2, 1, 3)]),
        ((0, 1), 2, 1, 3, (0, 0), [((0, 2), 3, 0, 3)]),
        ((0, 2), 3, 0, 3, (0, 1), []),
    ]
    assert result.trace[1].generated[0].state == (0, 2)


def test_a_frame_scales_costs_and_the_radius():
    grid = Grid(np.ones((5, 7)), cell_size=0.5, origin=(-1, 2))
    path = grid.find_path((4, 0), (4, 2))
    assert path.cost == 1
    assert grid.to_world(path.path).tolist() == [[-0.75, 2.25], [-0.25, 2.25], [0.25, 2.25]]
    assert_array_equal(grid.to_cell(grid.to_world(path.path)), path.path)
    assert [grid.can_stand((row, 3), agent_radius=0.5) for row in (0, 1)] == [False, True]
    with pytest.raises(IndexError, match="outside"):
        grid.to_cell((9, 9))


def test_a_batch_is_a_sequence():
    grid = Grid([[1, 1, INF, 1]])
    results = grid.find_paths((0, 0), [(0, 0), (0, 1), (0, 3)])
    assert results.found.tolist() == [True, True, False]
    assert results[-1].reason == "disconnected"
    assert results[1::-1].costs.tolist() == [1, 0]
    assert len(grid.find_paths([], np.empty((0, 2)))) == 0
    assert grid.cost_matrix([], [(0, 0)]).shape == (0, 1)
    with pytest.raises(IndexError, match="3"):
        results[3]
