"""Turning the graphs that callers have into arrays."""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays
from ._types import Floats

MOST_NODES = 2**28
LARGEST_WEIGHT = 1e150
# The engine reads such a name as the integer.
NUMERAL = re.compile("0|-?[1-9][0-9]*")


@dataclass
class Edges:
    """Arcs between places in `nodes`. A range stands for nodes that are their own places."""

    nodes: list[Any] | range
    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    weights: Floats
    keys: list[Any] | None = None

    def __post_init__(self) -> None:
        if len(self.nodes) > MOST_NODES:
            raise ValueError(f"{len(self.nodes)} nodes are past the limit of {MOST_NODES}")
        weights = self.weights
        is_fine = (weights >= 0) & ((weights <= LARGEST_WEIGHT) | (weights == math.inf))
        if not is_fine.all():
            arc = is_fine.argmin()
            source, target = self.nodes[self.sources[arc]], self.nodes[self.targets[arc]]
            raise ValueError(
                f"arc {arc}, from {source!r} to {target!r}, has the weight {weights[arc]}; "
                f"it must be from 0 to {LARGEST_WEIGHT}, or inf"
            )


def is_storable(node: Any) -> bool:
    """Whether the node would come back from a file as it is."""
    if type(node) is int:
        return -(2**63) <= node < 2**63
    return type(node) is str and node.isprintable() and not NUMERAL.fullmatch(node)


def from_arrays(
    sources: Iterable[Hashable],
    targets: Iterable[Hashable],
    weights: ArrayLike | None,
    nodes: int | Iterable[Hashable] | None,
) -> Edges:
    tails, heads = column(sources, "sources"), column(targets, "targets")
    costs = np.ones(len(tails)) if weights is None else _arrays.real_array(weights, "weights")
    if len(tails) != len(heads) or costs.shape != (len(tails),):
        raise ValueError(
            f"there are {len(tails)} sources, {len(heads)} targets "
            f"and weights of shape {costs.shape}; each arc needs one of each"
        )
    are_integers = not isinstance(tails, list) and not isinstance(heads, list)
    if are_integers and (nodes is None or isinstance(nodes, int | np.integer)):
        listed, places = _number_integers(np.concatenate([tails, heads]), nodes)
    else:
        listed, places = _number_objects([*_objects(tails), *_objects(heads)], nodes)
    return Edges(listed, places[: len(tails)], places[len(tails) :], _arrays.as_floats(costs))


def column(nodes: Iterable[Hashable], what: str) -> NDArray[np.int64] | list[Any]:
    """An array if the nodes are all integers, and otherwise a list."""
    if isinstance(nodes, str):
        raise TypeError(f"{what} must be a collection of nodes, not the string {nodes!r}")
    if not hasattr(nodes, "__array__"):
        listed = list(nodes)
        are_integers = all(type(node) is int and is_storable(node) for node in listed)
        return np.array(listed, np.int64) if are_integers else listed
    array = np.asarray(nodes)
    if array.ndim != 1:
        raise ValueError(f"{what} must have 1 dimension, not the shape {array.shape}")
    if array.size and array.dtype.kind in "fcb":
        raise TypeError(f"{what} must be integers or other ids, not of dtype {array.dtype}")
    if array.dtype.kind in "iu" and array.max(initial=0) < 2**63:
        return array.astype(np.int64)
    return list(array.tolist())


def arc_numbers(arcs: ArrayLike) -> NDArray[np.int64]:
    numbers = np.atleast_1d(arcs)
    if numbers.size and numbers.dtype.kind not in "iu":
        raise TypeError(f"arcs must be integers, as in a result's arcs, not {numbers.dtype}")
    if numbers.ndim != 1:
        raise ValueError(f"arcs must have 1 dimension, not the shape {numbers.shape}")
    if (least := numbers.min(initial=0)) < 0:
        raise IndexError(f"there is no arc {least}; they are counted from 0")
    return numbers.astype(np.int64)


def node_list(nodes: Iterable[Hashable], what: str) -> list[Any]:
    return _objects(column(nodes, what))


def _objects(nodes: NDArray[np.int64] | list[Any]) -> list[Any]:
    return nodes if isinstance(nodes, list) else list(nodes.tolist())


def _number_integers(
    ends: NDArray[np.int64], count: int | np.integer[Any] | None
) -> tuple[list[Any] | range, NDArray[np.int64]]:
    if count is None:
        ids, places = np.unique(ends, return_inverse=True)
        is_counted = len(ids) == 0 or (ids[0], ids[-1]) == (0, len(ids) - 1)
        return range(len(ids)) if is_counted else ids.tolist(), places.astype(np.int64, copy=False)
    if count < 0:
        raise ValueError(f"nodes is {count}; it cannot be negative")
    if len(strays := ends[(ends < 0) | (ends >= count)]):
        raise ValueError(f"an arc names the node {strays[0]}, outside range({count})")
    return range(count), ends


def _number_objects(ends: list[Any], nodes: Any) -> tuple[list[Any], NDArray[np.int64]]:
    if isinstance(nodes, int | np.integer):
        nodes = range(nodes)
    listed = list(dict.fromkeys(ends if nodes is None else node_list(nodes, "nodes")))
    places = {node: place for place, node in enumerate(listed)}
    try:
        return listed, np.fromiter(map(places.__getitem__, ends), np.int64, len(ends))
    except KeyError as error:
        raise ValueError(f"an arc names the node {error}, which is not in nodes") from None


def by_label(table: Any, nodes: Iterable[Hashable], what: str) -> Any:
    """A pandas Series or DataFrame as a mapping, unless its index only counts the rows."""
    labels, rows = table.index.tolist(), np.asarray(table)
    labelled = dict(zip(labels, rows, strict=True))
    if len(labelled) < len(labels):
        raise ValueError(f"{what} name the node {table.index[table.index.duplicated()][0]} twice")
    is_counting = labels == list(range(len(labels)))
    return rows if is_counting and not all(node in labelled for node in nodes) else labelled


def from_scipy(matrix: Any) -> Edges:
    if not hasattr(matrix, "tocsr"):
        raise TypeError(
            f"expected a SciPy sparse matrix, not {type(matrix).__name__}; "
            "scipy.sparse.csr_array(dense) makes one, in which 0 is no arc"
        )
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a graph's matrix must be square, not of shape {matrix.shape}")
    if matrix.shape[0] > MOST_NODES:
        raise ValueError(f"{matrix.shape[0]} nodes are past the limit of {MOST_NODES}")
    rows = matrix.tocsr(copy=True)
    rows.sort_indices()
    if matrix.format in ("bsr", "dia"):
        # These store zeros that nobody put there.
        rows.eliminate_zeros()
    arcs = rows.tocoo()
    weights = arcs.data.astype(float) if arcs.dtype == bool else arcs.data
    return from_arrays(arcs.row, arcs.col, weights, matrix.shape[0])


def from_networkx(
    graph: Any, weight: Hashable | Callable[..., float | None] | None, parallel_edges: str
) -> tuple[Edges, bool]:
    """The edges, and whether each also leads back at the same weight."""
    if not hasattr(graph, "is_directed"):
        raise TypeError(f"expected a NetworkX graph, not {type(graph).__name__}")
    if parallel_edges not in ("each", "together"):
        raise ValueError(f'parallel_edges must be "each" or "together", not {parallel_edges!r}')

    def weigh(source: Any, target: Any, data: Mapping[Any, Any]) -> float:
        if weight is None:
            return 1.0
        if callable(weight):
            value = weight(source, target, data)
        elif weight in data:
            value = data[weight]
        else:
            raise ValueError(
                f"the edge {(source, target)!r} has no attribute {weight!r}, only {list(data)}; "
                "name another with weight=, or count every edge as 1 with weight=None"
            )
        if value is None:
            return math.inf
        if not hasattr(value, "__float__"):
            raise TypeError(f"the edge {(source, target)!r} has the weight {value!r}, not a number")
        return float(value)

    edges = list(graph.edges(data=True))
    keys = [key for *_, key in graph.edges(keys=True)] if graph.is_multigraph() else None
    if callable(weight) and parallel_edges == "together":
        pairs = dict.fromkeys((source, target) for source, target, _ in edges)
        edges = [(source, target, graph.adj[source][target]) for source, target in pairs]
        keys = None
    weights, undirected = [weigh(*edge) for edge in edges], not graph.is_directed()
    if callable(weight) and undirected:
        back = [(target, source, data) for source, target, data in edges]
        if (weights_back := [weigh(*edge) for edge in back]) != weights:
            edges, weights, undirected = edges + back, weights + weights_back, False
            keys = keys and keys * 2
    nodes, places = _number_objects([edge[side] for side in (0, 1) for edge in edges], list(graph))
    sources, targets = np.split(places, 2)
    return Edges(nodes, sources, targets, np.array(weights, np.float64), keys), undirected


def places_of(graph: Any, names: str | tuple[str, str]) -> tuple[dict[Any, Any], bool]:
    """A NetworkX graph's coordinates, and whether they are longitudes and latitudes."""
    places = {}
    for node, data in graph.nodes(data=True):
        try:
            places[node] = data[names] if isinstance(names, str) else [data[it] for it in names]
        except KeyError as error:
            raise ValueError(f"the node {node!r} has no attribute {error}") from None
    is_named = not isinstance(names, str) and names[1].lower().startswith("lat")
    return places, is_named or str(graph.graph.get("crs")).lower() == "epsg:4326"
