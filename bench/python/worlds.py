"""Volumes beside dijkstra3d, hexagons beside w9-pathfinding, and a reach beside NetworkX."""

import gzip
import math
import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import dijkstra3d
import networkx as nx
import numpy as np
from maps import scenarios
from w9_pathfinding import envs, pf

import waystar

WALL_MAPS = ("Aftershock", "Paris_1_512", "brc202d")
Row = tuple[str, float, float]


def timed(ask: Callable[..., Any], queries: Sequence[Any]) -> tuple[float, list[Any]]:
    """The mean milliseconds of a query, and the answers."""
    began = time.process_time()
    answers = [ask(*query) for query in queries]
    return (time.process_time() - began) * 1e3 / len(queries), answers


def check(found: Any, expected: Any) -> None:
    if not np.allclose(found, expected, 1e-5):
        sys.exit(f"wrong costs: {found} for {expected}")


def volume(file: Path) -> Row:
    array, rows = np.load(file), np.loadtxt(f"{file}.3dscen", skiprows=2)
    ends = [(tuple(row[2::-1]), tuple(row[:2:-1])) for row in rows[:, :6].astype(int).tolist()]
    costs = np.where(array, np.inf, 1) if array.dtype == bool else array
    theirs, ours = np.asfortranarray(costs, np.float32), waystar.Volume(costs).warm_up()
    peer, _ = timed(lambda *pair: dijkstra3d.dijkstra(theirs, *pair, compass=True), ends)
    own, results = timed(ours.find_path, ends)
    check([result.cost for result in results], rows[:, 6])
    return file.stem, peer, own


def hexagons(name: str, costs: Any, ends: Sequence[Any]) -> Row:
    finder = pf.AStar(envs.HexGrid(np.where(np.isinf(costs), -1, costs).tolist()))
    grid = waystar.Grid(costs, hex="odd-r").warm_up()
    peer, theirs = timed(lambda start, goal: finder.find_path(start[::-1], goal[::-1]), ends)
    own, ours = timed(lambda start, goal: grid.find_path(start, goal).path, ends)
    expected = [sum(costs[y, x] for x, y in path[1:]) for path in theirs]
    check([costs[tuple(path[1:].T)].sum() for path in ours], expected)
    return name, peer, own


def reach(file: Path, limit: int) -> Row:
    streets, graph = nx.DiGraph(), waystar.Graph.load(file)
    with gzip.open(file, "rt") as lines:
        arcs = [[*map(int, line.split()[1:])] for line in lines if line.startswith("a")]
    streets.add_weighted_edges_from(sorted(arcs, key=lambda arc: -arc[2]))
    starts = [(node,) for node in list(streets)[::1000]]
    graph.field_from([starts[0][0]], max_cost=0)
    peer, theirs = timed(
        lambda at: nx.single_source_dijkstra_path_length(streets, at, limit), starts
    )
    own, ours = timed(lambda at: graph.field_from([at], max_cost=limit), starts)
    if ours != theirs:
        sys.exit("a reach differs")
    return f"{file.name}, {statistics.mean(map(len, ours)):.0f} nodes", peer, own


def table(peer: str, rows: Sequence[Row]) -> None:
    print(f"\n| ms a query | {peer} | Waystar | ratio |\n|---|--:|--:|--:|")
    for name, theirs, ours in rows:
        print(f"| {name} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.1f} |")
    mean = math.exp(statistics.mean(math.log(theirs / ours) for _, theirs, ours in rows))
    print(f"| **geometric mean** | | | **{mean:.1f}** |", flush=True)


def main() -> None:
    maps = [it for it in scenarios("movingai", 60) if it.name in WALL_MAPS] + scenarios(
        "terrain", 8
    )
    data = Path(os.environ["WAYSTAR_DATA"])
    table("dijkstra3d", [volume(file) for file in sorted(data.glob("voxel/*.npy"))])
    table("w9-pathfinding", [hexagons(it.name, it.costs, it.ends) for it in maps])
    table("NetworkX", [reach(data / "graphs/porto-t.gr.gz", 120_000)])


if __name__ == "__main__":
    main()
