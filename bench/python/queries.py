"""Single queries beside the peers, with the call and the path's array included.

Times are CPU time, and each query runs once. Waystar's set-up is shown apart: making the grid,
and `warm_up`.
"""

import statistics
import sys
import time

import numpy as np
from maps import FINDERS, Scenario, length, scenarios

EVERY = {"movingai": 20, "terrain": 4}
# The slow peers get only some of those queries. A scenario is sorted by length, so that is fair.
STRIDES = {"tcod": 4, "scikit-image": 12}
TARGETS = {"movingai": 30, "terrain": 2}


def measure(scenario: Scenario, name: str) -> tuple[float, float]:
    """The microseconds for a query, and the milliseconds of set-up."""
    stride = min(STRIDES.get(name, 1), len(scenario.ends))
    part = slice(stride // 2, None, stride)
    ends, lengths = scenario.ends[part], scenario.lengths[part]
    began = time.process_time()
    find = FINDERS[name](scenario.costs)
    ready = time.process_time()
    paths = [find(start, goal) for start, goal in ends]
    seconds = time.process_time() - ready
    for path, (start, goal), known in zip(paths, ends, lengths, strict=True):
        # The peers cut corners, so only Waystar can be held to the scenario's lengths.
        if abs(length(scenario.costs, path, start, goal) - known) > 0.01 and name == "waystar":
            sys.exit(f"{scenario.name}: the path from {start} to {goal} is not the cheapest")
    return seconds * 1e6 / len(ends), (ready - began) * 1e3


def main() -> None:
    for find in FINDERS.values():
        # So that no import is timed.
        find(np.ones((2, 2)))((0, 0), (1, 1))
    print(f"| µs a query | {' | '.join(FINDERS)} | times pyastar2d | set-up, ms |")
    print("|---|" + "--:|" * (len(FINDERS) + 2))
    for folder, target in TARGETS.items():
        ratios = []
        for scenario in scenarios(folder, EVERY[folder]):
            figures = {name: measure(scenario, name) for name in FINDERS}
            ratios.append(figures["pyastar2d"][0] / figures["waystar"][0])
            times = " | ".join(f"{query:,.{query < 100:d}f}" for query, _ in figures.values())
            print(f"| {scenario.name} | {times} | {ratios[-1]:.1f} | {figures['waystar'][1]:.1f} |")
        if ratios:
            mean, gap = statistics.geometric_mean(ratios), " |" * len(FINDERS)
            print(f"| **{folder}** (target {target}) |{gap} **{mean:.1f}** | |", flush=True)


if __name__ == "__main__":
    main()
