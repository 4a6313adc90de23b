"""The command as a whole process: a tiny job, a batch on two threads, and a very large map.

Needs `cargo build --release`, or the command's path in `WAYSTAR`.
"""

import csv
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = os.environ.get("WAYSTAR", Path(__file__).parents[2] / "target/release/waystar")
BATCH_MAPS = ("8room_000", "random512-35-0", "TheFrozenSea")
LARGE_SIDE = 4096


def run(*arguments: object) -> tuple[str, float, int]:
    """What the command prints, its seconds, and its peak memory in bytes as Linux counts it."""
    began = time.perf_counter()
    with subprocess.Popen([COMMAND, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        sys.exit(f"the command failed on {arguments}")
    return output.decode(), seconds, usage.ru_maxrss * 1024


def eight_puzzle() -> None:
    runs = [run("puzzle", "solve", "8 6 7 2 5 4 3 0 1", "--json") for _ in range(21)]
    if any(json.loads(output)["cost"] != 31 for output, _, _ in runs):
        sys.exit("a wrong length")
    seconds = statistics.median(seconds for _, seconds, _ in runs)
    print(f"an eight-puzzle of 31 moves: {seconds * 1e3:.1f} ms (target: 10)\n")


def time_batch(file: Path, threads: int) -> float:
    scenario = Path(f"{file}.scen")
    lengths = [float(row.split()[-1]) for row in scenario.read_text().splitlines()[1:] if row]
    output, seconds, _ = run("grid", "batch", file, scenario, "--threads", threads)
    costs = [float(row["cost"]) for row in csv.DictReader(io.StringIO(output))]
    if any(abs(cost - length) > 0.01 for cost, length in zip(costs, lengths, strict=True)):
        sys.exit(f"{file.stem}: a wrong cost")
    return seconds


def batches() -> None:
    print("| `grid batch`, seconds | one thread | two | ratio (target: 1.8) |\n|---|--:|--:|--:|")
    for name in BATCH_MAPS:
        file = next(Path(os.environ["WAYSTAR_DATA"]).rglob(f"{name}.map"))
        runs = [(time_batch(file, 1), time_batch(file, 2)) for _ in range(5)]
        one, two = map(statistics.median, zip(*runs, strict=True))
        print(f"| {name} | {one:.2f} | {two:.2f} | {one / two:.2f} |", flush=True)


def large_map(folder: Path) -> None:
    art, prepared = folder / "rooms.txt", folder / "rooms.waystar"
    size = f"--width={LARGE_SIDE}", f"--height={LARGE_SIDE}"
    with art.open("w") as file:
        # Straight to the file, since a child's peak memory starts at this process's.
        subprocess.check_call(
            [COMMAND, "grid", "generate", "rooms", *size, "--seed=1"], stdout=file
        )
    jobs = {
        "`grid path`": run("grid", "path", art, "--json"),
        "`grid path --algorithm astar`": run("grid", "path", art, "--json", "--algorithm=astar"),
        "`grid prepare`": run("grid", "prepare", art, "-o", prepared, "--json"),
        "`grid path`, prepared": run("grid", "path", prepared, "--json"),
    }
    costs = [json.loads(output)["cost"] for name, (output, _, _) in jobs.items() if "path" in name]
    if max(costs) - min(costs) > 1e-6:
        sys.exit(f"the engines disagree: {costs}")
    print(f"\n| rooms, {LARGE_SIDE}×{LARGE_SIDE} | seconds | peak bytes a cell |\n|---|--:|--:|")
    for name, (_, seconds, peak) in jobs.items():
        print(f"| {name} | {seconds:.2f} | {peak / LARGE_SIDE**2:.1f} |")
    print(f"\nthe prepared file: {prepared.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    if "WAYSTAR_DATA" not in os.environ:
        sys.exit("set WAYSTAR_DATA to the folder of test files; see docs/benchmarks.md")
    eight_puzzle()
    batches()
    with tempfile.TemporaryDirectory() as name:
        large_map(Path(name))
