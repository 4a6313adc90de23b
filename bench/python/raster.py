"""One path across a 4000×4000 raster of floats: CPU time from array to path, and peak memory.

Each library runs in a process of its own. The memory is what it adds to the caller's array.
"""

import multiprocessing
import resource
import sys
import time

import numpy as np
from maps import FINDERS, length

SIDE = 4000
ENDS = (0, 0), (SIDE - 1, SIDE - 1)
LIBRARIES = ("waystar", "pyastar2d", "scikit-image")


def peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def measure(name: str) -> tuple[float, float, float]:
    """The seconds, the bytes for each cell, and the cost of the path."""
    FINDERS[name](np.ones((2, 2)))((0, 0), (1, 1))
    costs = np.random.default_rng(0).random((SIDE, SIDE), np.float32)
    costs *= 9
    costs += 1
    before, began = peak_bytes(), time.process_time()
    path = FINDERS[name](costs)(*ENDS)
    seconds, memory = time.process_time() - began, peak_bytes() - before
    return seconds, memory / costs.size, length(costs, path, *ENDS)


def main() -> None:
    print("| | seconds | bytes a cell (target: 20) | cost of the path |\n|---|--:|--:|--:|")
    costs = []
    for name in LIBRARIES:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            seconds, memory, cost = pool.apply(measure, (name,))
        costs.append(cost)
        print(f"| {name} | {seconds:.2f} | {memory:.1f} | {cost:,.1f} |", flush=True)
    if costs[0] > min(costs) * (1 + 1e-6):
        sys.exit("a peer found a cheaper path")


if __name__ == "__main__":
    main()
