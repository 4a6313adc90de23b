"""The options and notes of the file readers."""

import pickle

import pytest

from waystar import Graph, Grid


def test_a_header_is_pointed_out_and_can_be_dropped(tmp_path):
    path = tmp_path / "frame.csv"
    path.write_text("1,2,3\n1,9,1\n")
    with pytest.warns(UserWarning, match="header=True"):
        assert Grid.load(path).shape == (2, 3)
    assert Grid.load(path, header=True).costs().tolist() == [[1, 9, 1]]


def test_a_threshold_decides_which_greys_are_walls(tmp_path):
    path = tmp_path / "plan.pgm"
    path.write_text("P2 2 1 255 140 255\n")
    assert Grid.load(path).can_stand((0, 0))
    assert not Grid.load(path, threshold=0.7).can_stand((0, 0))
    with pytest.raises(ValueError, match="from 0 to 1"):
        Grid.load(path, threshold=140)


def test_open_and_ranges_survive_a_pickle():
    grid = pickle.loads(pickle.dumps(Grid([[-1, 5, 17]], open=-1, cost={"16-19": 3})))
    assert grid.costs().tolist() == [[1, float("inf"), 3]]
    grid[0, 0] = 7
    assert not grid.can_stand((0, 0))


def test_a_matrix_is_pointed_out_and_can_be_named(tmp_path):
    path = tmp_path / "square.csv"
    path.write_text("0,1,5\n1,0,2\n5,2,0\n")
    with pytest.warns(UserWarning, match='format="matrix"'):
        assert Graph.load(path).find_path(0, 2).cost is None
    assert Graph.load(path, format="matrix").find_path(0, 2).cost == 3


def test_a_graph_with_unknown_column_names_needs_header(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("src,dst,w\n1,2,5\n")
    with pytest.raises(ValueError, match="header=True"):
        Graph.load(path)
    assert Graph.load(path, header=True).find_path(1, 2).cost == 5
