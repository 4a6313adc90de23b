import itertools
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from waystar import Graph

NODES = 8
NODE = st.integers(0, NODES - 1)
ARCS = st.dictionaries(st.tuples(NODE, NODE), st.integers(0, 9) | st.floats(0.01, 50), min_size=1)
LABELS = [int, lambda n: n * 10**12 - 5, "node {}".format, str, lambda n: (n, "x")]


@given(ARCS, st.booleans(), st.booleans(), st.sampled_from([None, *LABELS]))
def test_costs_are_scipys(arcs, undirected, is_prepared, label):
    arcs = dict(sorted(arcs.items()))
    (sources, targets), weights = np.array(list(arcs)).T, np.array(list(arcs.values()), float)
    matrix = sparse.csr_matrix((weights, (sources, targets)), shape=(NODES, NODES))
    expected = dijkstra(matrix, directed=not undirected)
    nodes = list(map(label or int, range(NODES)))
    if label is None:
        graph = Graph.from_scipy(matrix, undirected=undirected)
    else:
        ends = ([nodes[end] for end in side] for side in (sources, targets))
        graph = Graph(*ends, weights, undirected=undirected, nodes=nodes)
    if is_prepared:
        graph.prepare()

    assert list(graph.nodes) == nodes
    assert_allclose(graph.cost_matrix(nodes, nodes, threads=1), expected)
    assert_allclose(graph.cost_matrix(nodes, nodes[:5], threads=1), expected[:, :5])
    assert_allclose(graph.costs_from(nodes[1]), expected[1])
    assert_allclose(graph.costs_to(nodes[1]), expected[:, 1])
    pairs = list(itertools.product(nodes, nodes))
    results = graph.find_paths(*zip(*pairs, strict=True), threads=2)
    for ends, result, cost in zip(pairs, results, expected.flat, strict=True):
        assert bool(result) == (cost < np.inf)
        if result:
            assert (result.path[0], result.path[-1]) == ends
            assert_allclose([result.cost, weights[result.arcs].sum()], cost)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_paths_hold_its_own_objects(kind):
    a, b, c, alone = (object() for _ in range(4))
    source = kind([(a, b, {"km": 1}), (b, c, {"km": 2}), (a, c, {"km": 9})])
    source.add_node(alone)
    graph = Graph.from_networkx(source, "km")
    assert graph.find_path(a, c).path == [a, b, c]
    assert bool(graph.find_path(c, a)) != source.is_directed()
    assert graph.find_path(a, alone).status == "unreachable"
    assert graph.find_path(a, c, trace=True).trace[0].state is a
    closed = Graph.from_networkx(source, lambda u, v, data: None if v is b else data["km"])
    assert closed.find_path(a, c).cost == 9
    with pytest.raises(ValueError, match=r"no attribute 'weight', only \['km'\]"):
        Graph.from_networkx(source)


@given(ARCS, st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))
def test_a_weight_function_counts_as_in_networkx(arcs, kind):
    source = kind([(*ends, {"km": km}) for ends, km in arcs.items()])

    def weight(u, v, data):
        km = sum(edge["km"] for edge in data.values()) if source.is_multigraph() else data["km"]
        return None if v == 3 else km + v

    graph = Graph.from_networkx(source, weight, parallel_edges="together")
    for start in source:
        expected = nx.single_source_dijkstra_path_length(source, start, weight=weight)
        assert_allclose(graph.costs_from(start), [expected.get(node, np.inf) for node in source])


def test_a_function_weighs_both_directions_and_each_parallel_edge():
    assert Graph.from_networkx(nx.path_graph(3), lambda u, v, d: v + 1).find_path(2, 0).cost == 3
    twins = nx.MultiGraph([(0, 1, {"km": 5}), (0, 1, {"km": 2}), (1, 2, {"km": None})])
    for weight in "km", lambda u, v, data: data["km"]:
        graph = Graph.from_networkx(twins, weight)
        assert (graph.costs_from(1).tolist(), graph.find_path(1, 0).arcs) == ([2, 0, np.inf], [1])


@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_array, sparse.coo_array])
def test_duplicate_entries_count_as_in_scipy(layout):
    places = [([0, 0], [1, 1])] if layout is sparse.coo_array else [[1, 1], [0, 2, 2]]
    matrix = layout(([5.0, 2.0], *places), shape=(2, 2))
    assert_allclose(Graph.from_scipy(matrix).cost_matrix([0, 1], [0, 1]), dijkstra(matrix))


def test_pandas_objects_are_read_by_label():
    def first_estimate(graph, **options):
        return graph.find_path(graph.nodes[0], graph.nodes[1], trace=True, **options).trace[0].h

    places = pd.DataFrame({"x": [3, 0], "y": [4, 0]}, index=["b", "a"])
    named = Graph(["a"], ["b"], [9], coordinates=places.iloc[::-1])
    assert first_estimate(named, heuristic="euclidean") == 5
    assert first_estimate(named, estimates=pd.Series({"b": 0, "a": 7})) == 7
    assert first_estimate(named, estimates=pd.Series([7, 0])) == 7
    assert first_estimate(Graph([1], [0], [9], nodes=[1, 0]), estimates=pd.Series([0, 7])) == 7
    for index, words in (["a", "c"], "'b' has no"), (["a", "a"], "a twice"):
        with pytest.raises(ValueError, match=words):
            first_estimate(named, estimates=pd.Series([7, 0], index))


def test_a_matrix_of_many_parts():
    nodes = np.arange(700)
    chain = Graph(nodes[:-1], nodes[1:], undirected=True).prepare()
    assert_allclose(chain.cost_matrix(nodes, nodes[:600]), abs(nodes[:, None] - nodes[:600]))
    assert chain.cost_matrix([], nodes).shape == (0, 700)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
def test_every_sparse_layout(layout):
    matrix = sparse.csr_array([[0, 2, 0], [0, 0, 3], [4, 0, 0]]).asformat(layout)
    assert Graph.from_scipy(matrix).costs_from(1).tolist() == [7, 0, 3]


def test_estimates_and_coordinates():
    places = {"a": (0, 0), "b": (3, 4), "c": (6, 8)}
    graph = Graph(["a", "b"], ["b", "c"], [5, 5], coordinates=places)
    assert graph.find_path("a", "c", heuristic="euclidean", trace=True).trace[0].h == 10
    assert graph.find_path("a", "c", estimates={"a": 9, "b": 5, "c": 0}).optimal
    assert not graph.find_path("a", "c", estimates=[99, 5, 0]).optimal


def test_files(scratch):
    roads = Graph.load("examples/graphs/roads.csv", undirected=True)
    roads.prepare().save("roads.graph")
    again = Graph.load("roads.graph")
    assert again.is_prepared
    assert again.find_path("Ashby", "Kirkwell").cost == 87
    (scratch / "small.gr").write_text("p sp 3 1\na 1 2 5\n")
    assert Graph.load("small.gr").find_path(1, 2).path == [1, 2]


@pytest.mark.parametrize("ready", [lambda it: it, Graph.prepare, lambda it: it.warm_up(100)])
def test_many_weights_change_at_once_or_not_at_all(ready):
    random = np.random.default_rng(1)
    sources, targets, weights = random.integers(0, 40, (3, 150))
    graph = ready(Graph(sources, targets, weights, nodes=40))
    weights = weights.astype(float)
    for arcs in random.permutation(150)[:30].reshape(10, 3):
        weights[arcs] = random.choice([0, 9, 70, np.inf], 3)
        graph.set_weights(arcs, weights[arcs])
        with pytest.raises(IndexError, match="no arc 150"):
            graph.set_weights([0, 150], 1000)
        fresh = Graph(sources, targets, weights, nodes=40)
        expected = [fresh.costs_from(start) for start in range(20)]
        assert np.array_equal(graph.cost_matrix(range(20), range(40)), expected)
    assert not graph.is_prepared


LINE = Graph([0, 1], [1, 2])


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: Graph(["a"], ["b"], [-1]), ValueError, "from 'a' to 'b', has the weight -1"),
        (lambda: Graph([0], [1], [np.nan]), ValueError, "nan"),
        (lambda: Graph([0], [1], ["x"]), TypeError, "<U1"),
        (lambda: Graph([0, 1], [1]), ValueError, "2 sources, 1 targets"),
        (lambda: Graph(np.array([0.0]), [1]), TypeError, "float64"),
        (lambda: Graph([0], [5], nodes=3), ValueError, "node 5"),
        (lambda: Graph([0], [1], nodes=2**40), ValueError, "limit"),
        (lambda: Graph(["a"], ["b"], nodes=["a"]), ValueError, "'b'"),
        (lambda: Graph([0], [1], coordinates=[(0, 0)]), ValueError, "(2, 2)"),
        (lambda: Graph.from_scipy(np.eye(2)), TypeError, "ndarray"),
        (lambda: Graph.from_scipy(sparse.csr_array((2, 3))), ValueError, "(2, 3)"),
        (lambda: Graph.load("no such.gr"), FileNotFoundError, "no such.gr"),
        (lambda: Graph([(0, 0)], [(0, 1)]).save("never"), TypeError, "pickle"),
        (lambda: Graph([(0, 0)], [(0, 1)]).find_path((0, 0), (9, 9)), KeyError, "(9, 9)"),
        (lambda: LINE.find_path(0, 7), KeyError, "7"),
        (lambda: LINE.find_path(-1, 0), KeyError, "-1"),
        (lambda: LINE.find_path(0.5, 0), KeyError, "0.5"),
        (lambda: LINE.find_paths([0], [7]), KeyError, "7"),
        (lambda: LINE.find_path(0, 1, estimates={0: 1}), ValueError, "node 1"),
        (lambda: LINE.set_weight(0, 2, 1), KeyError, "no arc"),
        (lambda: LINE.set_weights([-1], 1), IndexError, "-1"),
        (lambda: LINE.set_weights([True], 1), TypeError, "bool"),
        (lambda: LINE.set_weights([0, 1], [1, 2, 3]), ValueError, "2 arcs"),
        (lambda: LINE.set_weight(0, 1, -3), ValueError, "-3"),
    ],
)
def test_bad_input_is_named(make, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        make()
