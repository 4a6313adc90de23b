"""What Python adds: the time of a trivial query, and `find_paths` beside the command's batch.

Needs `cargo build --release`, or the command's path in `WAYSTAR`.
Both sides build every path, on one thread and from the same prepared file.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from maps import scenarios

import waystar

COMMAND = os.environ.get("WAYSTAR", Path(__file__).parents[2] / "target/release/waystar")
MAPS = ("arena", "ost003d", "brc202d", "AR0011SR", "Paris_1_512")
RUNS = 5


def trivial() -> None:
    names = {"grid": waystar.Grid(np.ones((64, 64)))}
    print("| call | µs (target: under 2) |\n|---|--:|")
    for call in "grid.find_path((3, 3), (3, 4))", "grid.find_path((3, 3), (3, 4)).path":
        if np.shape(names["grid"].find_path((3, 3), (3, 4)).path) != (2, 2):
            sys.exit("a wrong path")
        times = timeit.repeat(call, timer=time.process_time, number=100_000, globals=names)
        print(f"| `{call}` | {min(times) * 10:.2f} |")


def batches(prepared: Path) -> None:
    print("\n| µs a query | `find_paths` | `waystar grid bench` | ratio (target: 1.2) |")
    print("|---|--:|--:|--:|")
    for scenario in scenarios("movingai", 1):
        if scenario.name not in MAPS:
            continue
        file = next(Path(os.environ["WAYSTAR_DATA"]).rglob(f"{scenario.name}.map"))
        subprocess.check_output([COMMAND, "grid", "prepare", file, "--output", prepared])
        command = [str(COMMAND), "grid", "bench", str(prepared), f"{file}.scen", "--json"]
        starts, goals = np.array(scenario.ends).swapaxes(0, 1)
        ours, theirs = [], []
        for _ in range(RUNS):
            grid = waystar.Grid.load(prepared).warm_up()
            began = time.perf_counter()
            results = grid.find_paths(starts, goals, threads=1)
            ours.append((time.perf_counter() - began) * 1e6 / len(starts))
            np.testing.assert_allclose(results.costs, scenario.lengths, atol=0.01)
            theirs.append(json.loads(subprocess.check_output(command))["mean_us"])
            del results
        python, rust = min(ours), min(theirs)
        print(f"| {scenario.name} | {python:.2f} | {rust:.2f} | {python / rust:.2f} |", flush=True)


if __name__ == "__main__":
    trivial()
    with tempfile.TemporaryDirectory() as folder:
        batches(Path(folder) / "map.waystar")
