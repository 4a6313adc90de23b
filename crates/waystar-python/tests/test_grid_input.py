import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from waystar import Grid

INF = np.inf
COSTS = np.arange(1, 13).reshape(3, 4)


@pytest.mark.parametrize("dtype", [*"bBhHiIqQefdg", ">f4", ">i2", ">f8"])
def test_any_real_dtype_and_layout(dtype):
    costs = COSTS.astype(dtype)
    unaligned = np.frombuffer(b"x" + costs.tobytes(), dtype, offset=1).reshape(3, 4)
    for view in costs, costs.T, costs[::-1, ::2], np.broadcast_to(costs[0], (2, 4)), unaligned:
        assert_array_equal(Grid(view).costs(), view)


def test_a_raster_of_many_blocks_keeps_its_values():
    costs = np.random.default_rng(1).uniform(1, 2, (400, 300)).astype(np.float32).T
    assert_array_equal(Grid(costs), costs)


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, float])
def test_masked_cells_are_walls_whatever_they_hide(dtype):
    costs = np.ma.masked_equal(np.array([[1, 0, 3]], dtype), 0)
    assert Grid(costs).costs().tolist() == [[1, INF, 3]]
    assert Grid.from_walls(costs > 2).costs().tolist() == [[1, INF, INF]]


def test_the_grid_keeps_a_copy():
    costs, walls = np.ones((1, 3)), np.zeros((1, 3), bool)
    grids = [Grid(costs), Grid.from_walls(walls)]
    costs[0, 1], walls[0, 1] = INF, True
    grids[0].costs()[0, 1] = INF
    assert [grid.find_path((0, 0), (0, 2)).cost for grid in grids] == [2, 2]


def test_wall_and_cost_match_in_the_arrays_dtype():
    costs = np.array([[0.1, -3.4e38, np.nan, 0]], np.float32)
    grid = Grid(costs, wall=[-3.4e38, np.nan], cost={0.1: 7, 0: 2})
    assert grid.costs().tolist() == [[7, INF, INF, 2]]
    assert grid.costs(wall=0.1).tolist() == [[INF, INF, INF, 2]]
    grid[0, 3] = 0.1
    assert grid.costs()[0, 3] == 7
    assert Grid(np.array([[255, 1]], np.uint8), wall=-1).costs().tolist() == [[255, 1]]
    assert Grid(np.array([[-1, 0]], np.int8), wall=-1).costs().tolist() == [[INF, 1]]


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: Grid([1, 2]), ValueError, "(2,)"),
        (lambda: Grid(np.ones((2, 2, 3))), ValueError, "(2, 2, 3)"),
        (lambda: Grid(np.ones((0, 3))), ValueError, "(0, 3)"),
        (lambda: Grid(np.broadcast_to(1.0, (60_000, 60_000))), ValueError, "past the limit"),
        (lambda: Grid([[1j]]), TypeError, "complex128"),
        (lambda: Grid([["a"]]), TypeError, "<U1"),
        (lambda: Grid("level.map"), TypeError, "Grid.load"),
        (lambda: Grid([[True]]), TypeError, "from_walls"),
        (lambda: Grid.from_walls([[0, 1]]), TypeError, "int64"),
        (lambda: Grid([[1, 1, np.nan]]), ValueError, "cell (0, 2) holds nan"),
        (lambda: Grid([[1], [-2]]), ValueError, "cell (1, 0) holds -2"),
        (lambda: Grid([[1], [-INF]]), ValueError, "wall=-np.inf"),
        (lambda: Grid([[0, 1]]), ValueError, "wall=0 or cost={0: 1}"),
        (lambda: Grid([[0, 1, 2]], wall=1), ValueError, "cell (0, 0)"),
        (lambda: Grid(COSTS, cost={1: -1}), ValueError, "-1"),
        (lambda: Grid(COSTS, cost={1: "x"}), TypeError, "'x'"),
        (lambda: Grid(COSTS, cost=3), TypeError, "3"),
        (lambda: Grid(COSTS, wall=[None]), TypeError, "None"),
        (lambda: Grid(COSTS, diagonal="yes"), ValueError, "no-corners"),
        (lambda: Grid(COSTS, diagonal=True), TypeError, "True"),
        (lambda: Grid(COSTS, diagonals="never"), TypeError, "'diagonals'"),
        (lambda: Grid(COSTS, step_costs=(1, 0)), ValueError, "0.0"),
        (lambda: Grid(COSTS, agent_size=-1), ValueError, "-1"),
        (lambda: Grid(COSTS, agent_size=1.5), TypeError, "1.5"),
        (lambda: Grid(COSTS, agent_size=2, agent_radius=1), ValueError, "not both"),
        (lambda: Grid(COSTS, cell_size=0), ValueError, "cell size"),
        (lambda: Grid(COSTS, cell_size=2).find_path((0.5, 0.5), (0, 0)), TypeError, "to_cell"),
        (lambda: Grid.load("no such.map"), FileNotFoundError, "no such.map"),
        (lambda: Grid.generate("cave", (9, 9)), ValueError, "maze"),
        (lambda: Grid(COSTS).prepare(budget=1), ValueError, "budget"),
        (lambda: Grid(COSTS).find_paths([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "3 goals"),
        (lambda: Grid(COSTS).find_paths((0, 0), (0, 0), threads=0), ValueError, "threads is 0"),
        (lambda: Grid(COSTS).find_paths((0, 0), (0, 0), trace=True), TypeError, "'trace'"),
        (lambda: Grid(COSTS).find_path((0, 0), (0, 1), algorithm="jps"), ValueError, "jps"),
        (lambda: Grid(COSTS).find_path((0, 0), (0, 1), max_cost=np.nan), ValueError, "NaN"),
    ],
)
def test_bad_input_is_named(make, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        make()


@pytest.mark.parametrize(
    ("point", "kind", "words"),
    [
        ((3, 0), IndexError, "(3, 0) is outside the grid of shape (3, 4)"),
        ((0, -1), IndexError, "do not wrap"),
        ((2**32, 0), IndexError, "4294967296"),
        ((2**70, 0), IndexError, "outside"),
        (np.array([0, 4]), IndexError, "(0, 4)"),
        ((1.0, 2), TypeError, "(1.0, 2)"),
        (np.array([1.5, 2]), TypeError, "1.5"),
        ((True, False), TypeError, "True"),
        ((1, 2, 3), ValueError, "3)"),
        (None, TypeError, "None"),
        (5, TypeError, "5"),
        ("ab", TypeError, "'ab'"),
    ],
)
def test_bad_points_are_named(point, kind, words):
    grid = Grid(COSTS)
    table = point[np.newaxis] if isinstance(point, np.ndarray) else [(0, 0), point]
    for call in (
        lambda: grid.find_path(point, (0, 0)),
        lambda: grid.find_path((0, 0), point),
        lambda: grid.find_path((0, 0), (0, 0), avoid=table),
        lambda: grid.find_paths(table, table),
        lambda: grid.field_to(table),
        lambda: grid.cost_matrix(table, table),
    ):
        with pytest.raises(kind, match=re.escape(words)):
            call()


def test_files_keep_marks_rules_and_the_index(scratch):
    (scratch / "pond.txt").write_text("S~.\n.#G\n")
    with pytest.raises(ValueError, match=r'cell \(0, 1\).*wall="~"'):
        Grid.load("pond.txt")
    Grid.load("pond.txt", cost={"~": 4}, diagonal="never").prepare().save("pond.grid")
    grid = Grid.load(scratch / "pond.grid")
    assert (grid.start, grid.goals, grid.terrain((0, 1))) == ((0, 0), ((1, 2),), "~")
    result = grid.find_path(grid.start, grid.goals)
    assert (result.cost, result.algorithm) == (6, "prepared")

    (scratch / "cut.grid").write_bytes((scratch / "pond.grid").read_bytes()[:-9])
    with pytest.raises(ValueError, match=r"cut\.grid"):
        Grid.load("cut.grid")
    with pytest.raises(FileNotFoundError):
        grid.save("no folder/pond.grid")


def test_open_closes_every_other_terrain(scratch):
    grid = Grid([[0, 5, 9, 11]], open=[0], cost={"9-12": 2})
    assert grid.costs().tolist() == [[1, np.inf, 2, 2]]
    assert Grid([[0, 5]], **grid.rules).costs().tolist() == [[1, np.inf]]
    (scratch / "road.txt").write_text("S==G\n....\n")
    road = Grid.load("road.txt", open="=")
    assert road.find_path(road.start, road.goals).cost == 3
