import copy
import itertools
import pickle

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from waystar import Grid, Volume


def reference(costs, start):
    """Six moves, by SciPy."""
    numbers, arcs = np.arange(costs.size).reshape(costs.shape), []
    for axis, (near, far) in itertools.product(range(3), [(0, 1), (1, 0)]):
        ends = [
            np.moveaxis(numbers, axis, 0)[:-1].ravel(),
            np.moveaxis(numbers, axis, 0)[1:].ravel(),
        ]
        arcs.append((costs.ravel()[ends[far]], ends[near], ends[far]))
    weights, *ends = map(np.concatenate, zip(*arcs, strict=True))
    graph = coo_array((weights, ends), (costs.size, costs.size)).tocsr()
    return dijkstra(graph, indices=numbers[start]).reshape(costs.shape)


@pytest.mark.parametrize("seed", range(8))
def test_points_are_in_the_arrays_own_order(seed):
    random = np.random.default_rng(seed)
    costs = random.choice([1, 2.5, 7, np.inf], (3, 4, 6))
    costs[1, 2, 5] = 1
    volume = Volume(np.asfortranarray(costs) if seed % 2 else costs, moves=6)
    volume.warm_up(100, moves=26).release_rules(moves=26)
    field = volume.live_field_from((1, 2, 5))
    assert field.expanded >= np.isfinite(field.costs()).sum() > 0
    costs[0, 1:3], costs[2, [0, 3], [1, 2]] = 3, [np.inf, 4]
    volume[0, 1:3], volume[2, [0, 3], [1, 2]] = 3, [np.inf, 4]
    field.repair()
    expected, goals = reference(costs, (1, 2, 5)), np.argwhere(costs > 0)
    np.testing.assert_array_equal(volume[...], costs)
    for found in field.costs(), volume.field_from((1, 2, 5)):
        np.testing.assert_allclose(found, expected)
    results = volume.prepare().find_paths((1, 2, 5), goals)
    np.testing.assert_allclose(results.costs, expected.ravel())
    np.testing.assert_allclose(volume.cost_matrix((1, 2, 5), goals)[0], expected.ravel())
    assert all(costs[tuple(it.path[1:].T)].sum() == it.cost for it in results if it)


def test_floors_links_slices_and_pickles(tmp_path):
    house = Volume.from_walls(np.zeros((2, 3, 9), bool), moves=4, cell_size=(1, 1, 3))
    house.add_link((0, 0, 4), (1, 0, 4), 3, kind="stairs")
    search = house.sliced_search((0, 0, 0), (1, 0, 0))
    assert search.resume(2) is None
    house[1, 0, 2] = True
    result = search.resume(1000)
    assert (result.cost, result.links) == (13, [5])
    assert house.find_path((0, 0, 0), (1, 0, 0), without_links="stairs").reason == "disconnected"
    house.prepare().save(tmp_path / "house")
    for other in (
        pickle.loads(pickle.dumps(house)),
        Volume.load(tmp_path / "house"),
        copy.copy(house),
    ):
        assert (other.links(), other.rules, other.is_prepared) == (house.links(), house.rules, True)
    assert pickle.loads(pickle.dumps(result)) == result
    assert house.remove_links((1, 0, 4), (0, 0, 4))[0].kind == "stairs"


def test_bad_input_says_what_is_wrong():
    volume = Volume(np.ones((2, 3, 4), np.uint8))
    with pytest.raises(IndexError, match=r"\(0, 3, 0\)"):
        volume.find_path((0, 0, 0), (0, 3, 0))
    with pytest.raises(TypeError, match="three integer"):
        volume.find_path((0, 0), (1, 1, 1))
    with pytest.raises(ValueError, match="turn cost"):
        volume.find_path((0, 0, 0), (1, 1, 1), turn_cost=1)
    with pytest.raises(ValueError, match="no cost"):
        volume[0, 0] = [2, 2, 2, -1]
    assert volume[0, 0, 0] == 1
    with pytest.raises(ValueError, match=r"cell \(1, 0, 0\)"):
        Volume([[[1]], [[0]]])
    with pytest.raises(ValueError, match="Volume"):
        Grid(np.ones((2, 2, 2)))


def test_many_agents_pass_each_other():
    for world, left, right in [
        (Grid(np.ones((2, 2))), (0, 0), (0, 1)),
        (Volume(np.ones((2, 1, 2))), (0, 0, 0), (0, 0, 1)),
    ]:
        plan = world.plan_agents([left, right], [right, left])
        assert (plan.sum_of_costs, plan.makespan, plan.optimal) == (4, 3, True)
        assert tuple(plan.paths[0][-1]) == right and pickle.loads(pickle.dumps(plan)) == plan
        assert world.plan_agents([left, right], [right, left], max_memory=0).status == "stopped"
        with pytest.raises(ValueError, match="same goal"):
            world.plan_agents([left, right], [left, left])
