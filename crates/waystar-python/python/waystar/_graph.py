"""Graphs whose nodes are the caller's own objects."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _any_angle, _arrays, _edges, _notes, _pickles
from ._results import GraphResult, GraphResults, counted
from ._types import Avoiding, FilePath, Floats, GraphBatch, GraphQuery
from ._waystar import NativeGraph

ByNode: TypeAlias = Mapping[Any, Any] | ArrayLike
"""A value for every node: a mapping or pandas object by node, or an array as `nodes` are."""
Goals: TypeAlias = Hashable | list[Any] | set[Any]
"""One node, or a list, set or array of them."""


class Graph:
    """Nodes joined by arcs with weights of 0 or more.

    Args:
        sources, targets: The ends of each arc: integers, strings or any hashable objects.
        weights: The weight of each arc, or None for 1. An arc that is inf or masked is closed.
        undirected: Whether every arc also leads back.
        nodes: Every node, or a count n for 0 to n - 1. Unless given, they are those that the
            arcs name, with integers in rising order.
        coordinates: Each node's `(x, y)`, for the "euclidean" and "manhattan" heuristics.

    A node that the graph does not have raises `KeyError`.

    >>> graph = Graph(["gate", "yard", "gate"], ["yard", "keep", "keep"], [4, 3, 9])
    >>> graph.find_path("gate", "keep")
    <GraphResult found, cost 7, path ['gate', 'yard', 'keep']>
    """

    _native: NativeGraph
    # The caller's nodes, unless they are 0 to n - 1 or came from a file.
    _objects: list[Any] | None = None
    # Where the engine cannot name the nodes itself, it knows them by these numbers.
    _places: dict[Any, int] | None = None
    _nodes: Sequence[Any] | None = None
    # What tells each arc from those parallel to it, in a multigraph or GraphML.
    _keys: list[Any] | None = None

    def __init__(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        weights: ArrayLike | None = None,
        *,
        undirected: bool = False,
        nodes: int | Iterable[Hashable] | None = None,
        coordinates: ByNode | None = None,
    ) -> None:
        self._build(_edges.from_arrays(sources, targets, weights, nodes), undirected, coordinates)

    def _build(self, edges: _edges.Edges, undirected: bool, coordinates: ByNode | None) -> Self:
        ids, self._keys = None, edges.keys
        if isinstance(edges.nodes, range):
            self._nodes = edges.nodes
        else:
            self._adopt(edges.nodes)
            ids = edges.nodes if self._places is None else None
        self._native = NativeGraph(
            len(edges.nodes), ids, edges.sources, edges.targets, edges.weights, undirected
        )
        if coordinates is not None:
            self._native.set_coordinates(self._table(coordinates, "coordinates", (2,)))
        return self

    def _adopt(self, objects: list[Any]) -> None:
        self._objects = objects
        if not all(map(_edges.is_storable, objects)):
            self._places = {node: place for place, node in enumerate(objects)}

    @classmethod
    def from_scipy(
        cls, matrix: Any, *, undirected: bool = False, coordinates: ByNode | None = None
    ) -> Self:
        """A graph from a sparse matrix. As in `scipy.sparse.csgraph`, a stored 0 is a free arc.

        The arcs are numbered row by row. Duplicate entries count as they do there: those of a
        CSR or CSC matrix are parallel arcs, and those of a COO matrix are summed.

        >>> from scipy.sparse import csr_array
        >>> Graph.from_scipy(csr_array([[0, 2, 0], [0, 0, 3], [0, 0, 0]])).costs_from(0)
        array([0., 2., 5.])
        """
        return cls.__new__(cls)._build(_edges.from_scipy(matrix), undirected, coordinates)

    @classmethod
    def from_networkx(
        cls,
        graph: Any,
        weight: Hashable | Callable[..., float | None] | None = "weight",
        *,
        coordinates: ByNode | str | tuple[str, str] | None = None,
        parallel_edges: Literal["each", "together"] = "each",
    ) -> Self:
        """A copy of any of NetworkX's four kinds of graph, whose paths hold its node objects.

        `weight` is an attribute that every edge must have, None to count each edge as 1, or a
        function of an edge's two ends and attributes. A weight of None closes the edge.

        A function weighs an undirected edge in both directions. If any two differ, the copy is
        directed, and the arcs back are numbered after all the edges.

        `coordinates` may name the nodes' attributes, as in "pos" or `("x", "y")`. They lie on the
        sphere if they are named for longitude and latitude, or the graph's `crs` is OSMnx's own.

        On a multigraph, a function gets the attributes of "each" parallel edge in turn. With
        `parallel_edges="together"` it gets them all in one mapping by key, as from NetworkX's own
        searches, and they become one arc.

        >>> import networkx as nx
        >>> Graph.from_networkx(nx.grid_2d_graph(1, 3), weight=None).find_path((0, 2), (0, 0)).path
        [(0, 2), (0, 1), (0, 0)]
        """
        edges, undirected = _edges.from_networkx(graph, weight, parallel_edges)
        names = coordinates if isinstance(coordinates, tuple) else [coordinates]
        if not all(isinstance(name, str) for name in names):
            return cls.__new__(cls)._build(edges, undirected, coordinates)
        places, is_in_degrees = _edges.places_of(graph, coordinates)  # type: ignore[arg-type]
        copy = cls.__new__(cls)._build(edges, undirected, places)
        copy.surface = "sphere" if is_in_degrees else "plane"
        return copy

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        undirected: bool = False,
        cost_column: str | None = None,
        unweighted: bool = False,
        coordinates: FilePath | None = None,
        format: str | None = None,
        header: bool = False,
    ) -> Self:
        """Reads any graph that the command reads, or a file that `save` wrote.

        Ids like 7 become integers. The format is told from the content unless given, and `header`
        says that a table's first line is no data. The reader's notes come as warnings.

        >>> Graph.load("examples/graphs/roads.csv", undirected=True, cost_column="minutes")
        <Graph 13 nodes, 20 arcs, undirected>
        """
        if unweighted and cost_column is not None:
            raise ValueError(f"unweighted=True leaves no use for cost_column={cost_column!r}")
        graph = cls.__new__(cls)
        graph._native, notes, keys = NativeGraph.load(
            path, (format, header), cost_column, unweighted, undirected, coordinates
        )
        graph._keys = keys and [int(it) if _edges.NUMERAL.fullmatch(it) else it for it in keys]
        _notes.warn(path, notes)
        return graph

    def save(self, path: FilePath) -> None:
        """Writes the graph and its index, whole or not at all, for `load` and for the command.

        >>> Graph([1], [2]).save("small.graph")
        >>> Graph.load("small.graph").nodes
        (1, 2)
        """
        if self._places is not None:
            misfit = next(node for node in self._places if not _edges.is_storable(node))
            raise TypeError(
                f"a file's ids are integers, or strings that are no integer, unlike {misfit!r}; "
                "pickle this graph instead"
            )
        self._native.save(path)

    def prepare(self, *, threads: int | None = None) -> Self:
        """Builds an index that makes queries far faster, and returns this graph.

        >>> Graph([0, 1], [1, 2]).prepare().find_path(0, 2).algorithm
        'prepared'
        """
        self._native.prepare(threads)
        return self

    def warm_up(self, queries: int) -> Self:
        """Does the set-up that pays off over about this many queries, and returns this graph.

        >>> Graph([0, 1], [1, 2]).warm_up(1000).find_path(0, 2).cost
        2.0
        """
        if queries < 0:
            raise ValueError(f"queries is {queries}; it cannot be negative")
        self._native.warm_up(queries)
        return self

    def find_path(
        self,
        start: Hashable,
        goal: Goals,
        *,
        estimates: ByNode | None = None,
        **options: Unpack[GraphQuery],
    ) -> GraphResult:
        """Finds a cheapest path to a node, or to any in a list, set or array of them.

        `estimates` gives A* an h for every node; `optimal` is false unless they are consistent.
        The options are `algorithm`, `heuristic`, `heuristic_weight`, `tie_break`,
        `max_expansions`, `max_cost` and `trace`. `avoid` lists nodes to keep out of, and
        `avoid_arcs` the numbers of arcs.

        >>> Graph([0, 0], [1, 2], [5, 3]).find_path(0, [1, 2]).path
        [0, 2]
        """
        table = None if estimates is None else self._table(estimates, "estimates", ())
        report = self._native.find_path(
            self._id(start), self._some(goal), table, self._objects, self._keywords(options)
        )
        return self._result(report)

    def find_paths(
        self,
        starts: Iterable[Hashable],
        goals: Iterable[Hashable],
        *,
        threads: int | None = None,
        **options: Unpack[GraphBatch],
    ) -> GraphResults:
        """Finds a path from each start to the goal beside it, on one thread a core unless told.

        >>> [result.cost for result in Graph([0, 1], [1, 2]).find_paths([0, 2], [2, 0])]
        [2.0, None]
        """
        starts, goals = self._ids(starts, "starts"), self._ids(goals, "goals")
        if len(starts) != len(goals):
            raise ValueError(f"there are {len(starts)} starts but {len(goals)} goals")
        pairs = list(zip(starts, goals, strict=True))
        reports = self._native.find_paths(pairs, threads, self._objects, self._keywords(options))
        return GraphResults(map(self._result, reports))

    def best_paths(
        self, start: Hashable, goal: Goals, count: int, **options: Unpack[GraphBatch]
    ) -> GraphResults:
        """The `count` cheapest paths that repeat no node, cheapest first; fewer if that is all.

        >>> Graph([1, 2, 1], [2, 3, 3], [4, 4, 9]).best_paths(1, 3, 5).costs
        array([8., 9.])
        """
        return self._several(start, goal, (count, False), options)

    def alternatives(
        self,
        start: Hashable,
        goal: Goals,
        count: int,
        *,
        stretch: float | None = None,
        overlap: float | None = None,
        **options: Unpack[GraphBatch],
    ) -> GraphResults:
        """The cheapest path, and up to `count` in all that truly differ from each other.

        None costs more than `stretch` times the cheapest, or shares more than `overlap`, from 0
        to 1, with an earlier one.

        >>> roads = Graph([1, 2, 2, 3, 1, 4], [2, 9, 3, 9, 4, 9], [90, 10, 5, 6, 60, 50])
        >>> [route.path for route in roads.alternatives(1, 9, 2)]
        [[1, 2, 9], [1, 4, 9]]
        """
        return self._several(
            start, goal, (count, True), {"stretch": stretch, "overlap": overlap, **options}
        )

    def field_from(
        self, starts: Goals, *, max_cost: float | None = None, **avoiding: Unpack[Avoiding]
    ) -> dict[Any, float]:
        """The nodes within `max_cost` of the nearest start, with their costs, cheapest first.

        It takes time for the nodes that it reaches, and not for the graph.

        >>> Graph([0, 1], [1, 2], [2, 3]).field_from(0, max_cost=4)
        {0: 0.0, 1: 2.0}
        """
        keywords = self._keywords({"max_cost": max_cost, **avoiding})
        return self._native.field(self._some(starts), False, self._objects, keywords)

    def field_to(
        self, goals: Goals, *, max_cost: float | None = None, **avoiding: Unpack[Avoiding]
    ) -> dict[Any, float]:
        """Like `field_from`, for the cost from each node to the nearest goal.

        >>> Graph([0, 1], [1, 2], [2, 3]).field_to([2], max_cost=4)
        {2: 0.0, 1: 3.0}
        """
        keywords = self._keywords({"max_cost": max_cost, **avoiding})
        return self._native.field(self._some(goals), True, self._objects, keywords)

    def nearest_node(self, places: ArrayLike) -> Any:
        """The node that is nearest to an `(x, y)` on the graph's `surface`, or a list for several.

        >>> Graph(["a"], ["b"], coordinates={"a": (0, 0), "b": (3, 4)}).nearest_node((2, 5))
        'b'
        """
        nodes = self._native.nearest_nodes(_any_angle.pairs(places, "places"), self._objects)
        return nodes[0] if np.shape(places) == (2,) else nodes

    @property
    def surface(self) -> str | None:
        """What the coordinates lie on, if there are any: "plane", or "sphere" for degrees."""
        return self._native.surface()

    @surface.setter
    def surface(self, surface: str) -> None:
        self._native.set_surface(surface)

    def costs_from(self, start: Hashable) -> Floats:
        """The cost to every node, in the order of `nodes`; inf where there is no way.

        >>> Graph([0, 1], [1, 2], [2, 3]).costs_from(1)
        array([inf,  0.,  3.])
        """
        return self._native.costs(self._id(start), False)

    def costs_to(self, goal: Hashable) -> Floats:
        """The cost from every node, in the order of `nodes`; inf where there is no way.

        >>> Graph([0, 1], [1, 2], [2, 3]).costs_to(1)
        array([ 2.,  0., inf])
        """
        return self._native.costs(self._id(goal), True)

    def cost_matrix(
        self, starts: Iterable[Hashable], goals: Iterable[Hashable], *, threads: int | None = None
    ) -> Floats:
        """The cost from each start (a row) to each goal (a column); inf where there is no way.

        >>> Graph([0, 1], [1, 2], [2, 3]).cost_matrix([0, 2], [1, 2])
        array([[ 2.,  5.],
               [inf,  0.]])
        """
        starts, goals = self._ids(starts, "starts"), self._ids(goals, "goals")
        return self._native.cost_matrix(starts, goals, threads)

    def set_weight(self, source: Hashable, target: Hashable, weight: float) -> None:
        """Changes every arc from `source` to `target`; inf closes them. See `set_weights`.

        >>> graph = Graph(["a"], ["b"])
        >>> graph.set_weight("a", "b", np.inf)
        >>> graph.find_path("a", "b")
        <GraphResult unreachable (disconnected)>
        """
        if not (arcs := self.arcs_between(source, target)):
            raise KeyError(f"there is no arc from {source!r} to {target!r}")
        if not hasattr(weight, "__float__"):
            raise TypeError(f"a weight must be a number, not {weight!r}")
        self._native.set_weights(np.array(arcs, np.int64), np.full(len(arcs), float(weight)))

    def set_weights(self, arcs: ArrayLike, weights: ArrayLike) -> None:
        """Changes the arcs with these numbers: all of them or, on an error, none.

        `weights` has one for each, or one for all. Queries stay fast on a graph that was prepared
        or warmed up, though `is_prepared` becomes false.

        >>> graph = Graph(["a", "a"], ["b", "b"], [4, 6])
        >>> graph.set_weights([0], np.inf)
        >>> graph.find_path("a", "b").arcs
        [1]
        """
        numbers, costs = _edges.arc_numbers(arcs), _arrays.real_array(weights, "weights")
        if costs.shape not in ((), numbers.shape):
            raise ValueError(f"there are {len(numbers)} arcs but weights of shape {costs.shape}")
        self._native.set_weights(numbers, np.broadcast_to(_arrays.as_floats(costs), numbers.shape))

    def arcs_between(self, source: Hashable, target: Hashable) -> list[int]:
        """The numbers of the arcs from `source` to `target`: their places in the graph's input.

        >>> Graph([1, 2, 1], [2, 1, 2]).arcs_between(1, 2)
        [0, 2]
        """
        return self._native.arcs_between(self._id(source), self._id(target))

    @property
    def nodes(self) -> Sequence[Any]:
        """The nodes, in the order of arrays such as that of `costs_from`."""
        if self._nodes is None:
            self._nodes = tuple(self._objects or self._native.nodes())
        return self._nodes

    @property
    def is_prepared(self) -> bool:
        """Whether the graph has an index."""
        return self._native.facts()[3]

    def __contains__(self, node: object) -> bool:
        if self._places is None:
            return self._native.contains(node)
        return isinstance(node, Hashable) and node in self._places

    def _keywords(self, options: Mapping[str, Any]) -> dict[str, Any]:
        keywords = dict(options)
        if keywords.get("avoid") is not None:
            keywords["avoid"] = self._ids(keywords["avoid"], "avoid")
        if keywords.get("avoid_arcs") is not None:
            keywords["avoid_arcs"] = _edges.arc_numbers(keywords["avoid_arcs"]).tolist()
        return keywords

    def _result(self, report: Any) -> GraphResult:
        fields, path, arcs, trace = report
        keys = None if self._keys is None else [self._keys[arc] for arc in arcs]
        line = self.surface and self._native.line(list(map(self._id, path)))
        return GraphResult(*fields, path, trace, arcs, keys, line)  # type: ignore[call-arg]

    def _several(
        self, start: Hashable, goal: Goals, wanted: tuple[int, bool], options: Mapping[str, Any]
    ) -> GraphResults:
        if wanted[0] < 0:
            raise ValueError(f"count is {wanted[0]}; it must be 1 or more")
        reports, reason = self._native.find_several(
            self._id(start), self._some(goal), wanted, self._objects, self._keywords(options)
        )
        results = GraphResults(map(self._result, reports))
        results.reason = reason
        return results

    def _some(self, nodes: Any) -> list[Any]:
        is_many = isinstance(nodes, list | set | np.ndarray)
        return self._ids(nodes, "goals") if is_many else [self._id(nodes)]

    def _id(self, node: Any) -> Any:
        return node if self._places is None else self._places[node]

    def _ids(self, nodes: Iterable[Hashable], what: str) -> list[Any]:
        return list(map(self._id, _edges.node_list(nodes, what)))

    def _table(self, values: ByNode, what: str, each: tuple[int, ...]) -> Floats:
        if hasattr(values, "loc"):
            values = _edges.by_label(values, self.nodes, what)
        if isinstance(values, Mapping):
            if lacking := [node for node in self.nodes if node not in values]:
                raise ValueError(f"the node {lacking[0]!r} has no {what}; every node needs them")
            values = [values[node] for node in self.nodes]
        table, shape = _arrays.real_array(values, what), (len(self.nodes), *each)
        if table.shape != shape:
            raise ValueError(f"{what} must have the shape {shape}, not {table.shape}")
        return _arrays.as_floats(table, math.nan)

    def __repr__(self) -> str:
        nodes, arcs, is_undirected, is_prepared = self._native.facts()
        marks = ", undirected" * is_undirected + ", prepared" * is_prepared
        return f"<Graph {counted(nodes, 'node')}, {counted(arcs, 'arc')}{marks}>"

    def __getstate__(self) -> dict[str, Any]:
        own = None if self._places is None else self._objects
        state = _pickles.stamp(graph=self._native.to_bytes(), objects=own)
        return state if self._keys is None else state | {"version": 2, "keys": self._keys}

    def __setstate__(self, state: dict[str, Any]) -> None:
        _pickles.check(state["version"], 2)
        self._native, self._keys = NativeGraph.from_bytes(state["graph"]), state.get("keys")
        if state["objects"] is not None:
            self._adopt(state["objects"])
