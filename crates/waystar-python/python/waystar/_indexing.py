"""Which cells `grid[key]` means. It is NumPy's answer, except that nothing wraps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Corners = tuple[tuple[int, int], tuple[int, int]]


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


def cells(key: Any, shape: tuple[int, int]) -> tuple[NDArray[np.int64], tuple[int, ...]]:
    """The cells as an (n, 2) array, and the shape that NumPy would give them."""
    parts = _parts(key)
    axes = np.indices(shape, np.int64, sparse=True)
    rows, columns = (np.broadcast_to(axis, shape)[parts] for axis in axes)
    return np.stack([rows, columns], axis=-1).reshape(-1, 2), rows.shape


def rectangle(key: Any, shape: tuple[int, int]) -> Corners | None:
    """The first and last cell, if the key is plain slices and integers that pick some cells."""
    parts = (*_parts(key), slice(None))
    if len(parts) not in (2, 3):
        return None
    spans = []
    for part, length in zip(parts, shape, strict=False):
        if isinstance(part, slice):
            spans.append(range(length)[part])
        elif type(part) is int:
            spans.append(range(length)[part : part + 1])
    if len(spans) != 2 or not all(span and span.step == 1 for span in spans):
        return None
    rows, columns = spans
    return (rows[0], columns[0]), (rows[-1], columns[-1])


def is_pair(key: Any) -> bool:
    return type(key) is tuple and len(key) == 2 and type(key[0]) is int and type(key[1]) is int
