import _thread
import itertools
import multiprocessing
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from waystar import Graph, Grid, solve_puzzle

SIDE = 1000
CORNERS = (0, 0), (SIDE - 1, SIDE - 1)
DIAGONAL = [(place, place) for place in range(SIDE)]


@pytest.fixture(autouse=True)
def _hear_ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored, and Python leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="module")
def raster():
    return Grid(np.random.default_rng(0).uniform(1, 10, (SIDE, SIDE)))


def tangle():
    """A graph with no hierarchy, in which no search is short."""
    sources, targets, weights = np.random.default_rng(0).integers(0, 50_000, (3, 400_000))
    return Graph(sources, targets, weights, nodes=50_000)


JOBS = {
    "batch": lambda grid: grid.find_paths([CORNERS[0]] * 9999, CORNERS[1]),
    "lone batch": lambda grid: grid.find_paths([CORNERS[0]] * 9999, CORNERS[1], threads=1),
    "matrix": lambda grid: grid.cost_matrix(DIAGONAL, DIAGONAL, threads=1),
    "prepare": lambda grid: grid.copy().prepare(budget=2**32),
    "graph batch": lambda _: tangle().find_paths([0] * 50_000, range(50_000), algorithm="dijkstra"),
    "graph matrix": lambda _: tangle().cost_matrix(range(5000), range(5000)),
    "puzzle": lambda _: solve_puzzle(np.arange(25)[::-1], heuristic="manhattan"),
}


@pytest.mark.parametrize("name", JOBS)
def test_ctrl_c_stops_a_job_and_leaves_the_grid_usable(raster, name):
    job, began = JOBS[name], time.monotonic()
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        job(raster)
    assert time.monotonic() - began < 30, "left alone, each job takes minutes"
    assert raster.find_path((0, 0), (0, 1))


SEARCHES = {
    "path": Grid.find_path,
    "field": lambda grid, start, _: grid.field_from(start),
    "narrow matrix": Grid.cost_matrix,
    "wide matrix": lambda grid, start, goal: grid.cost_matrix(start, [goal] * 99),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_ctrl_c_ends_a_single_search_early(name):
    search = SEARCHES[name]
    grid = Grid(np.random.default_rng(0).uniform(1, 10, (2500, 2500)))
    began = time.process_time()
    search(grid, (0, 0), (2499, 2499))
    whole, began = time.process_time() - began, time.process_time()
    threading.Timer(0.01, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(grid, (0, 0), (2499, 2499))
    assert time.process_time() - began < whole / 2


def test_a_search_lets_other_threads_run(raster):
    order, go = [], threading.Event()
    other = threading.Thread(target=lambda: (go.wait(), order.append("other")))
    interval = sys.getswitchinterval()
    # So that the GIL changes hands only when it is given up.
    sys.setswitchinterval(100)
    try:
        other.start()
        go.set()
        raster.find_path(*CORNERS)
        order.append("search")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other", "search"]


def test_a_search_sees_the_grid_before_or_after_an_edit():
    costs = np.random.default_rng(0).uniform(1, 2, (120, 120))
    grid, ends = Grid(costs), ((0, 0), (119, 119))
    possible = set()
    for value in 3, 50:
        grid[50:70] = value
        possible.add(grid.find_path(*ends).cost)
    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(grid.find_path, *ends) for _ in range(200)]
        for value in itertools.cycle([3, 50]):
            grid[50:70] = value
            if searches[-1].done():
                break
    assert {search.result().cost for search in searches} <= possible


def prepare_and_search():
    assert Grid(np.ones((30, 30))).prepare().find_paths((0, 0), [(0, 9)] * 99).found.all()


@pytest.mark.skipif(sys.platform != "linux", reason="forking is usual only on Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_use_threads():
    prepare_and_search()
    child = multiprocessing.get_context("fork").Process(target=prepare_and_search, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
