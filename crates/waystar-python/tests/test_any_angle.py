import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from waystar import Grid

AROUND = [[0, 0], [1.5, 1.5], [1.5, 2.5], [0, 4]]


def walled(**settings):
    walls = np.zeros((3, 5), bool)
    walls[:2, 2] = True
    return Grid.from_walls(walls, **settings)


def test_a_line_bends_at_corners_in_rows_and_columns():
    result = walled().find_path((0, 0), (0, 4), any_angle=True)
    assert result and result.optimal and result.path.tolist() == AROUND
    assert result.cost == pytest.approx(1 + 3 * math.sqrt(2))
    assert pickle.loads(pickle.dumps(result)) == result
    assert "<polyline" in result._repr_svg_() and "3 lines" in repr(result)


def test_real_ends_several_goals_and_masks():
    grid, doors = walled(), np.zeros((3, 5), bool)
    doors[0, 3] = doors[2, 0] = True
    for goals in (doors, [(0, 3), (2, 0)], {(0, 3), (2.0, 0)}):
        assert grid.find_path((0.25, 0), goals, any_angle=True).path.tolist() == [[0.25, 0], [2, 0]]
    assert grid.find_path((0, 0), [], any_angle=True).reason == "goal-blocked"


@pytest.mark.parametrize("threads", [1, 2])
def test_batches(threads):
    results = walled().find_paths((0, 0), [(0, 4), (0, 2)], threads=threads, any_angle=True)
    assert results[0].path.tolist() == AROUND and results.found.tolist() == [True, False]
    assert results.costs[1] == math.inf and results[1].path.shape == (0, 2)


def test_the_index_is_kept_in_a_pickle_and_dropped_by_an_edit():
    grid = pickle.loads(pickle.dumps(walled().prepare(any_angle=True))).warm_up(any_angle=True)
    assert grid.find_path((0, 0), (0, 4), any_angle=True).algorithm == "prepared"
    grid[0, 2] = False
    assert grid.find_path((0, 0), (0, 4), any_angle=True).cost == 4


def test_points_convert_to_and_from_the_world():
    grid = walled(cell_size=0.5, origin=(10, 20))
    start, goal = grid.to_point([(10.1, 21.4), (12.25, 21.25)])
    world = grid.to_world(grid.find_path(start, goal, any_angle=True).path)
    assert_allclose(world, [(10.1, 21.4), (11, 20.5), (11.5, 20.5), (12.25, 21.25)])


def test_refusals_name_their_cause():
    for outside in [(0, 4.5), (-0.6, 0), (math.nan, 0)]:
        with pytest.raises(IndexError, match="outside"):
            walled().find_path((0, 0), outside, any_angle=True)
    with pytest.raises(ValueError, match="one start"):
        walled().find_path([(0, 0), (1, 1)], (0, 4), any_angle=True)
    with pytest.raises(ValueError, match="nearest"):
        walled().find_path((0, 0), (0, 4), any_angle=True, nearest=True)
    with pytest.raises(ValueError, match="smooth=True"):
        Grid([[1, 9, 1]]).find_path((0, 0), (0, 2), any_angle=True)
