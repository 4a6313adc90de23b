"""The versions that pickles carry for later releases to go by, and the checksum of a result's."""

import json
import zlib
from collections.abc import Callable
from typing import Any

VERSION = 1
"""That of a grid's or a graph's pickle, whose bytes have a checksum of their own."""
RESULT_VERSION = 2


def stamp(**fields: Any) -> dict[str, Any]:
    return {"version": VERSION, **fields}


def check(version: int, newest: int = VERSION) -> None:
    if version > newest:
        raise ValueError(f"this pickle has version {version}; upgrade waystar to read it")


def sealed(make: Callable[..., Any], *fields: Any) -> tuple[Any, ...]:
    """What `__reduce__` gives for `make(*fields)`, so that a change to the fields is refused."""
    return unseal, (RESULT_VERSION, make, fields, _checksum(fields))


def unseal(version: int, make: Callable[..., Any], fields: Any, checksum: int | None) -> Any:
    check(version, RESULT_VERSION)
    if checksum is not None and checksum != _checksum(fields):
        raise ValueError("this pickle of a result is damaged")
    return make(*fields)


def _checksum(fields: Any) -> int | None:
    """It covers numbers, text, bytes and their tuples and lists, but not the caller's own classes.

    To pickle the fields apart would cover those too, but would bypass the caller's pickler, such
    as Dask's, which alone may be able to write them.
    """
    try:
        text = json.dumps(fields, default=lambda it: zlib.crc32(it) if type(it) is bytes else None)
    except (TypeError, ValueError, RecursionError):
        # A state that is an integer of thousands of digits, or that holds itself.
        return None
    return zlib.crc32(text.encode())
