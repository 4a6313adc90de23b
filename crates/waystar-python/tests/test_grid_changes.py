"""Warmed grids, paused searches and live fields give what a fresh grid does."""

import numpy as np
import pytest

from waystar import Grid


def test_all_of_them_follow_random_edits():
    random = np.random.default_rng(1)
    costs = random.choice([1.0, 1.0, 3.0, np.inf], (40, 50))
    costs[0, :] = costs[:, 49] = 1
    grid = Grid(costs).warm_up(5000)
    field, search = grid.live_field_to((0, 0)), grid.sliced_search((39, 49), (0, 0))
    for _ in range(30):
        search.resume(40)
        row, column = random.integers(1, 36, 2)
        patch = np.s_[row : row + 3, column : column + 3]
        grid[patch] = costs[patch] = random.choice([0.5, 1, np.inf], (3, 3))
        expected = Grid(costs).field_to((0, 0))
        field.repair()
        assert field.is_current
        assert field.costs() == pytest.approx(expected)
        assert grid.find_paths([(39, 49)], (0, 0)).costs == pytest.approx([expected[39, 49]])
    result = search.resume(10**30)
    assert result.cost == pytest.approx(field.cost((39, 49)))
    assert np.array_equal(search.best_path, result.path)
    assert grid.first_blocked(field.path((39, 49))) is None


def test_warming_shortens_searches_within_its_memory():
    maze = Grid.generate("maze", (99, 99), seed=1)

    def expanded():
        return maze.find_path(maze.start, maze.goals).expanded

    cold = expanded()
    maze.warm_up().warm_up(5000, max_memory=1000)
    assert expanded() == cold
    maze.warm_up(5000)
    assert expanded() < cold
    maze.release_rules()
    assert expanded() == cold


def test_an_edit_that_settles_what_zero_costs_outdates_nothing():
    grid = Grid(np.array([[0, 0, 0], [0, 1, 0]]), wall=1, diagonal="never")
    search, field = grid.sliced_search((1, 0), (1, 2)), grid.live_field_from((1, 0), sliced=True)
    assert field.cost((1, 2)) is None
    grid[1, 1] = 0
    assert field.resume(100)
    assert search.resume(100).cost == field.cost((1, 2)) == 2


def test_bad_arguments_are_named():
    grid = Grid(np.ones((3, 3)))
    with pytest.raises(ValueError, match="expansions is -1"):
        grid.sliced_search((0, 0), (2, 2)).resume(-1)
    with pytest.raises(TypeError, match="trace"):
        grid.sliced_search((0, 0), (2, 2), trace=True)
    with pytest.raises(IndexError):
        grid.live_field_to((0, 0), until=(3, 0))
