"""Runs the examples in the docstrings and the manual."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys

import numpy as np
import pytest

import waystar

MODULES = [f"waystar.{module.name}" for module in pkgutil.iter_modules(waystar.__path__)]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages(root):
    return [*root.glob("README.md"), *sorted(root.glob("docs/*.md"))]


@pytest.mark.usefixtures("scratch")
def test_docstrings():
    names = {"np": np, **{name: getattr(waystar, name) for name in waystar.__all__}}
    modules = [waystar, *map(importlib.import_module, MODULES)]
    outcomes = [doctest.testmod(module, extraglobs=names) for module in modules]
    assert sum(outcome.attempted for outcome in outcomes) > 50
    assert not any(outcome.failed for outcome in outcomes)


@pytest.mark.usefixtures("scratch")
def test_sessions_in_the_manual(root):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for page in pages(root):
        text = "\n".join(blocks(page, "pycon"))
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert runner.tries > 20
    assert runner.failures == 0


def test_scripts_in_the_manual(root, scratch):
    scripts = [block for page in pages(root) for block in blocks(page, "python")]
    assert scripts
    for script in scripts:
        (scratch / "script.py").write_text(script, "utf-8")
        subprocess.run([sys.executable, "script.py"], check=True, timeout=600)


def test_the_dask_recipe_gives_one_processs_answers(root):
    from distributed import Client

    recipe = {"__name__": "recipe"}
    [source] = [block for block in blocks(root / "docs/python.md", "python") if "Client" in block]
    exec(source, recipe)

    grid = waystar.Grid.generate("rooms", (32, 32), seed=3).prepare()
    queries = np.random.default_rng(0).integers(0, 32, (1_000_000, 2, 2))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        client.register_plugin(recipe["Level"](grid))
        parts = recipe["spread"](client, queries)
        kept = client.run(lambda dask_worker: dask_worker.plugins["level"].grid.is_prepared)
    assert list(kept.values()) == [True, True]

    expected, done = grid.find_paths(queries[:, 0], queries[:, 1]), 0
    for part in parts:
        assert part == expected[done : done + len(part)]
        done += len(part)
    assert done == len(queries)
    assert expected[int(expected.found.argmax())].algorithm == "prepared"
