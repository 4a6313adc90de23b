"""Holds the package's public names, parameters and keywords to api/python.txt."""

import dataclasses
import inspect
import os
import typing

import waystar


def parameters(function):
    """The signature without its types, which print differently under each NumPy."""
    plain = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            [keywords] = typing.get_args(parameter.annotation)
            names = sorted(keywords.__annotations__)
            plain += [inspect.Parameter(name, parameter.KEYWORD_ONLY) for name in names]
        elif parameter.name != "self":
            plain.append(parameter.replace(annotation=parameter.empty))
    return str(inspect.Signature(plain))


def listing():
    for name in waystar.__all__:
        value = getattr(waystar, name)
        is_called = inspect.isfunction(value) or name in ("Grid", "Graph", "Volume")
        yield name + (parameters(value) if is_called else "")
        if not inspect.isclass(value):
            continue
        if dataclasses.is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
        private = [base for base in value.__bases__ if base.__name__ not in waystar.__all__]
        owners = [value, *(base for base in private if base.__module__.startswith("waystar"))]
        members = {member for owner in owners for member in vars(owner)}
        for member in (member for member in members if not member.startswith("_")):
            is_method = inspect.isroutine(method := getattr(value, member))
            yield f"{name}.{member}{parameters(method) if is_method else ''}"


def test_the_api_is_that_of_the_snapshot(root):
    snapshot, found = root / "api/python.txt", sorted(set(listing()))
    if "WAYSTAR_UPDATE" in os.environ:
        snapshot.write_text("\n".join(found) + "\n", "utf-8")
    assert found == snapshot.read_text("utf-8").splitlines(), "see docs/stability.md"
