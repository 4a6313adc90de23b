"""The results whose paths are arrays, other than a grid's own."""

import dataclasses
import math
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _pickles
from ._results import Expansion, counted, text
from ._types import Floats, Status


class Plain:
    """Compares and pickles a dataclass by its fields, with arrays as lists."""

    status: Status

    def __bool__(self) -> bool:
        return self.status == "found"

    def _fields(self) -> tuple[Any, ...]:
        return tuple(_listed(getattr(self, name)) for name in getattr(self, "__match_args__", ()))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plain) or type(other) is not type(self):
            return NotImplemented
        return self._fields() == other._fields()

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.sealed(self._restore, *self._fields())

    @classmethod
    def _restore(cls, *fields: Any) -> Self:
        raise NotImplementedError


def _listed(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_listed, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class ArrayResult(Plain):
    """The fields that every search has; see `GridResult`."""

    status: Status
    reason: str | None
    cost: float | None
    optimal: bool
    algorithm: str
    expanded: int
    path: NDArray[Any]

    def _text(self, count: int, noun: str) -> str:
        if self.cost is None:
            return text(self, "")
        first, last = map(tuple, self.path[[0, -1]].tolist())
        return text(self, f"{counted(count, noun)} from {first} to {last}")


Each = TypeVar("Each", bound=ArrayResult)


class ArrayResults(tuple[Each, ...], Generic[Each]):
    __slots__ = ()

    @property
    def costs(self) -> Floats:
        """The cost of each path, and inf where there is none."""
        return np.array([math.inf if each.cost is None else each.cost for each in self], float)

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each query has a complete path."""
        return np.array([bool(each) for each in self], bool)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.found.sum()} of {len(self)} found>"


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class VolumeResult(ArrayResult):
    """What a search in a volume found. It is true if the path is complete.

    `path` is an (n, 3) array of indices. The other fields are those of a `GridResult`.
    """

    links: list[int]
    trace: list[Expansion[tuple[int, int, int]]] | None

    def __repr__(self) -> str:
        return self._text(len(self.path), "voxel")

    @classmethod
    def _restore(cls, *fields: Any) -> Self:
        values = list(fields)
        values[6] = np.array(fields[6], np.int32).reshape(-1, 3)
        return cls(*values)


class VolumeResults(ArrayResults[VolumeResult]):
    """The answers of `Volume.find_paths`, in the order of the queries."""

    __slots__ = ()


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class AgentPlan(Plain):
    """What `plan_agents` found. It is true if there is a plan.

    Attributes:
        status: "found", "unreachable" (proved) or "stopped" (by a limit).
        reason: Why there is no plan, or None.
        paths: For each agent an array of its cell at each tick, up to its last arrival.
        sum_of_costs: The ticks until each agent's last arrival, added up.
        makespan: The tick at which the last agent arrives.
        lower_bound: No plan has a lower sum of costs.
        optimal: Whether that is proved of this plan's sum.
    """

    status: Status
    reason: str | None
    paths: list[NDArray[np.int32]]
    sum_of_costs: int | None
    makespan: int | None
    lower_bound: int | None
    optimal: bool

    def __repr__(self) -> str:
        if not self:
            return f"<AgentPlan {self.status} ({self.reason})>"
        return f"<AgentPlan {counted(len(self.paths), 'agent')}, sum of costs {self.sum_of_costs}>"

    @classmethod
    def _restore(cls, *fields: Any) -> Self:
        values = list(fields)
        values[2] = [np.array(path, np.int32) for path in fields[2]]
        return cls(*values)
