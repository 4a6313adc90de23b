"""The version that pickles of grids and graphs carry, for later releases to go by."""

from typing import Any

VERSION = 1


def stamp(**fields: Any) -> dict[str, Any]:
    return {"version": VERSION, **fields}


def check(state: dict[str, Any]) -> None:
    if state["version"] > VERSION:
        raise ValueError(f"this pickle has version {state['version']}; upgrade waystar to read it")
