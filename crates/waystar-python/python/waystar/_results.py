"""What searches give back. `GridResult` is compiled, because a grid query may take under 1 µs."""

import operator
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    NamedTuple,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    overload,
)

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _pickles
from ._types import Floats, Status
from ._waystar import GridResult, NativeBatch

if TYPE_CHECKING:
    from ._array_results import ArrayResult

State = TypeVar("State")
Board: TypeAlias = tuple[tuple[int, ...], ...]


class Successor(NamedTuple, Generic[State]):
    """A state that an expansion opened, or reached more cheaply."""

    state: State
    g: float
    h: float
    f: float


class Expansion(NamedTuple, Generic[State]):
    """One step of a traced search. The start has no parent."""

    state: State
    g: float
    h: float
    f: float
    parent: State | None
    generated: list[Successor[State]]


@dataclass(frozen=True, repr=False)
class Result(Generic[State]):
    """What a search found. It is true if there is a path.

    Attributes:
        status: "found", "unreachable" (proved) or "stopped" (by a limit).
        reason: Why the goal was not reached, or None.
        cost: The cost of the path, or None if there is no path.
        optimal: Whether the path is sure to be a cheapest one.
        algorithm: The engine that answered.
        expanded: How many states the engine expanded.
        path: Every state on the way, both ends included; empty with no path.
        trace: With `trace=True`, every expansion in order.
    """

    status: Status
    reason: str | None
    cost: float | None
    optimal: bool
    algorithm: str
    expanded: int
    path: list[State]
    trace: list[Expansion[State]] | None

    def __bool__(self) -> bool:
        return self.status == "found"

    def __repr__(self) -> str:
        return text(self, self._way())

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.sealed(type(self), *(getattr(self, each.name) for each in fields(self)))

    def _way(self) -> str:
        return f"path {_ends(self.path)}"


@dataclass(frozen=True, repr=False)
class GraphResult(Result[Any]):
    """A `Result` whose `arcs` tell parallel arcs apart: each is a place in the graph's input.

    Attributes:
        keys: The key of each arc, if the graph came from a multigraph or from GraphML.
        coordinates: The `(x, y)` of each node of the path, if the graph has any.
    """

    arcs: list[int]
    keys: list[Any] | None = field(default=None, compare=False)
    coordinates: list[tuple[float, float]] | None = field(default=None, compare=False)

    @property
    def edges(self) -> list[tuple[Any, ...]]:
        """Each step as NetworkX names an edge: its two nodes, and its key if there are keys."""
        ends = self.path[:-1], self.path[1:]
        return list(zip(*ends, *(() if self.keys is None else (self.keys,)), strict=True))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The path as a GeoJSON line, for Shapely and GeoPandas."""
        return line_string(self.coordinates)


class GraphResults(list[GraphResult]):
    """A list of results that also has their `costs`, and which of them were `found`.

    Attributes:
        reason: In a list of the best paths or of alternatives, why there are no more.
    """

    reason: str | None = None

    @property
    def costs(self) -> Floats:
        """The cost of each path, and inf where there is none."""
        return np.array([np.inf if it.cost is None else it.cost for it in self], np.float64)

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each query has a path."""
        return np.array(list(map(bool, self)), np.bool_)


@dataclass(frozen=True, repr=False)
class PuzzleResult(Result[Board]):
    """A `Result` whose `moves` are the tiles slid, and whose path holds boards as rows of tiles."""

    moves: list[int]

    def _way(self) -> str:
        return f"moves {reprlib.repr(self.moves)}"


class GridResults(Sequence[GridResult]):
    """The answers of `Grid.find_paths`, in the order of the queries.

    >>> results = Grid([[1, 1, np.inf, 1]]).find_paths((0, 0), [(0, 1), (0, 3)])
    >>> results
    <GridResults 1 of 2 found>
    >>> results.costs, results[1].reason
    (array([ 1., inf]), 'disconnected')
    """

    def __init__(self, batch: NativeBatch) -> None:
        self._batch = batch

    @property
    def costs(self) -> Floats:
        """The cost of each path, and inf where there is none."""
        return self._batch.costs()

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each query has a complete path."""
        return self._batch.found()

    def __len__(self) -> int:
        return len(self._batch)

    def __iter__(self) -> Iterator[GridResult]:
        return map(self._batch.result, range(len(self)))

    @overload
    def __getitem__(self, index: SupportsIndex) -> GridResult: ...
    @overload
    def __getitem__(self, index: slice) -> "GridResults": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "GridResult | GridResults":
        places = range(len(self))
        if isinstance(index, slice):
            return GridResults(self._batch.select(places[index]))
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no result {index} among {len(self)}")
        return self._batch.result(places[index])

    def __eq__(self, other: object) -> bool:
        return self._batch == other._batch if isinstance(other, GridResults) else NotImplemented

    def __repr__(self) -> str:
        return f"<GridResults {self.found.sum()} of {len(self)} found>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.sealed(self._restore, self._batch.to_bytes())

    @classmethod
    def _restore(cls, packed: bytes) -> "GridResults":
        return cls(NativeBatch(packed))

    def __setstate__(self, packed: bytes) -> None:
        """Reads a pickle of version 1."""
        self._batch = NativeBatch(packed)


def grid_text(result: GridResult) -> str:
    """The `repr` of a grid's result."""
    if result.cost is None:
        return text(result, "")
    first, last = map(tuple, result.path[[0, -1]].tolist())
    return text(result, f"{counted(len(result.path), 'cell')} from {first} to {last}")


def line_string(places: ArrayLike | None) -> dict[str, Any]:
    if places is None:
        raise AttributeError("this path lies nowhere: its map has no frame or coordinates")
    line = [tuple(place) for place in np.asarray(places).tolist()]
    # A line has at least two places.
    return {"type": "LineString", "coordinates": line * 2 if len(line) == 1 else line}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _ends(path: list[Any]) -> str:
    shown = [reprlib.repr(state) for state in (path if len(path) <= 6 else path[:3] + path[-2:])]
    if len(shown) < len(path):
        shown.insert(3, f"... {len(path) - len(shown)} more ...")
    return f"[{', '.join(shown)}]"


def text(result: "Result[Any] | GridResult | ArrayResult", way: str) -> str:
    words = f"{type(result).__name__} {result.status}"
    if result.reason:
        words += f" ({result.reason})"
    if result.cost is not None:
        words += f", cost {result.cost:.10g}{'' if result.optimal else ' (may not be cheapest)'}"
        words += f", {way}"
    return f"<{words}>"
