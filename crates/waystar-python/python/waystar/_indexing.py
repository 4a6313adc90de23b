"""Which cells `grid[key]` means. It is NumPy's answer, except that nothing wraps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def _parts(key: Any) -> tuple[Any, ...]:
    parts = key if isinstance(key, tuple) else (key,)
    for part in parts:
        for index in (part.start, part.stop) if isinstance(part, slice) else (part,):
            values = np.asarray(index)
            if values.dtype.kind == "f" and values.size:
                raise TypeError(f"a grid's indices are integers, not {values.flat[0]}")
            if values.dtype.kind == "i" and values.size and values.min() < 0:
                raise IndexError(f"the index {values.min()} is negative; indices do not wrap")
    return parts


def cells(key: Any, shape: tuple[int, ...]) -> tuple[NDArray[np.int64], tuple[int, ...]]:
    """The cells as an array with a row for each, and the shape that NumPy would give them."""
    parts = _parts(key)
    axes = np.indices(shape, np.int64, sparse=True)
    indices = [np.broadcast_to(axis, shape)[parts] for axis in axes]
    return np.stack(indices, axis=-1).reshape(-1, len(shape)), indices[0].shape


def rectangle(key: Any, shape: tuple[int, ...]) -> tuple[Any, Any] | None:
    """The first and last cell, if the key is plain slices and integers that pick some cells."""
    parts = _parts(key)
    if len(parts) > len(shape):
        return None
    parts += (slice(None),) * len(shape)
    spans = []
    for part, length in zip(parts, shape, strict=False):
        if isinstance(part, slice):
            spans.append(range(length)[part])
        elif type(part) is int:
            spans.append(range(length)[part : part + 1])
    if len(spans) != len(shape) or not all(span and span.step == 1 for span in spans):
        return None
    return tuple(span[0] for span in spans), tuple(span[-1] for span in spans)


def is_pair(key: Any) -> bool:
    return type(key) is tuple and len(key) == 2 and type(key[0]) is int and type(key[1]) is int
