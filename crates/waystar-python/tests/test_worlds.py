"""Worlds, goals and streets in Python's own terms. The library's tests hold their rules."""

import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from waystar import Graph, Grid, Volume


def samples():
    """What worlds.pickle holds. It was written once, and must never be written again."""
    grid = Grid(np.ones((4, 300)), hex="odd-r", wrap="y", turn_cost=0.5)
    grid.add_link((0, 1), (2, 290), 2, kind="ladder")
    grid.add_one_way((0, 0), (0, 1))
    volume, plain = Volume(np.ones((2, 2, 2)), moves=6), Grid(np.ones((2, 3)))
    return {
        "grid": grid,
        "result": grid.find_path((0, 0), (2, 291)),
        "volume": volume,
        "volume result": volume.find_path((0, 0, 0), (1, 1, 1)),
        "line": plain.find_path((0, 0), (1, 2), any_angle=True),
        "plan": plain.plan_agents((0, 0), (1, 2)),
    }


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_pickle_keeps_its_world(is_stored):
    stored = Path(__file__).with_name("worlds.pickle")
    old = pickle.loads(stored.read_bytes() if is_stored else pickle.dumps(samples()))
    grid, result = old["grid"], old["result"]
    assert (grid.hex, grid.wrap) == ("odd-r", "y")
    assert (grid.links()[0].kind, grid.exits()[0, 1]) == ("ladder", 255 - 8)
    assert grid.find_path((0, 0), (2, 291)).cost == result.cost == 4
    assert (result.path.tolist(), result.links) == ([[0, 0], [0, 1], [2, 290], [2, 291]], [2])
    assert old["volume"].find_path((0, 0, 0), (1, 1, 1)).cost == old["volume result"].cost == 3
    assert (old["line"].path.tolist(), old["plan"].makespan) == ([[0, 0], [1, 2]], 3)


def test_a_flow_crosses_a_link():
    grid = Grid(np.ones((2, 400)))
    grid.add_link((0, 0), (1, 399), 1)
    assert grid.flow_to((1, 399))[0, 0].tolist() == [1, 399]


def test_goals_masks_and_costs_for_one_query():
    grid, mask = Grid(np.ones((3, 9)), diagonal="never"), np.zeros((3, 9), bool)
    mask[:, 6] = True
    assert grid.find_path((1, 0), mask).cost == 6
    assert grid.find_path((1, 0), (1, 8), extra_costs=mask * 10.0).cost == 18
    assert grid.find_path((1, 0), (1, 8), zones=mask).status == "unreachable"
    assert grid.field_to([(1, 0), (1, 8)], values=[0, -4], within=1)[1, 3] == 0
    assert grid.cost_matrix((0, 0), (2, 2), diagonal="always", step_costs=(1, 1)) == 2
    grid[1, 0] = np.inf
    assert grid.find_path((1, 0), (1, 8), snap=1).snapped


def test_a_transform_places_the_path():
    grid = Grid(np.ones((2, 3)), transform=(30, 0, 500, 0, -20, 900))
    result = grid.find_path((0, 0), (1, 0))
    assert (result.cost, result.world_path.tolist()) == (20, [[515, 890], [515, 870]])
    assert result.__geo_interface__["coordinates"] == [(515, 890), (515, 870)]


@pytest.mark.parametrize("seed", range(10))
def test_routes_agree_with_networkx(seed):
    streets, random = nx.gnm_random_graph(14, 45, seed, directed=True), np.random.default_rng(seed)
    nx.add_path(streets, range(14))
    for edge in streets.edges:
        streets.edges[edge]["weight"] = float(random.integers(1, 9))
    graph = Graph.from_networkx(streets)
    simple = nx.shortest_simple_paths(streets, 0, 13, "weight")
    costs = [
        nx.path_weight(streets, path, "weight") for _, path in zip(range(6), simple, strict=False)
    ]
    assert graph.best_paths(0, 13, 6).costs.tolist() == costs
    near = nx.multi_source_dijkstra_path_length(streets, {0, 5}, cutoff=7)
    assert graph.field_from([0, 5], max_cost=7) == near
    assert 13 in graph and 14 not in graph
