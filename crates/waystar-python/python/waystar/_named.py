"""What `grid[key]` gives for named terrain: numbers that remember the names behind them.

A name reads as its usual cost, which other terrains may share or which it may lack, so the number
alone could not be written back. Whatever is computed from these values is plain numbers again.
"""

from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._types import Floats

Names = list[tuple[str, float]]
NO_LABELS: NDArray[np.uint32] = np.empty(0, np.uint32)


class Value(float):
    """One cell."""

    name: str

    def __reduce__(self) -> tuple[Any, ...]:
        return float, (float(self),)


class Values(np.ndarray[Any, np.dtype[np.float64]]):
    """Several cells. A label is a place in `names`, counted from 1, or 0 for a number."""

    labels = NO_LABELS
    names: Names

    def copy(self, order: Any = "C") -> Self:
        copy = super().copy(order)
        vars(copy).update(vars(self))
        return copy

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array if array.ndim else array[()]

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def one(number: float, name: str | None) -> float:
    if name is None:
        return number
    value = Value(number)
    value.name = name
    return value


def many(numbers: Floats, labels: NDArray[np.uint32], names: Names) -> Any:
    if not names:
        return numbers[()]
    if numbers.ndim == 0:
        return one(float(numbers), names[0][0])
    values = numbers.view(Values)
    values.labels, values.names = labels, names
    return values


def labels_of(value: Any) -> tuple[NDArray[np.uint32], Names]:
    """The names that a value remembers, if it came from a grid."""
    if isinstance(value, Value):
        return np.ones((), np.uint32), [(value.name, float(value))]
    if isinstance(value, Values) and value.labels.size and value.labels.shape == value.shape:
        return value.labels, value.names
    return NO_LABELS, []
