import base64
import pickle
import zlib
from xml.etree import ElementTree

import numpy as np

from waystar import Graph, Grid

COSTS = [[1, np.inf, 1], [1, 1, 1]]


def parts(shown):
    """The picture's pixels, as places in its palette, and the corners of its line."""
    svg = ElementTree.fromstring(shown._repr_svg_())
    png = base64.b64decode(svg.find("{*}image").get("href").partition(",")[2])
    rows = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
    line = svg.find("{*}polyline")
    return list(rows), None if line is None else line.get("points")


def test_a_result_shows_its_map_even_after_the_grid_is_gone():
    grid = Grid(COSTS)
    result = grid.find_path((0, 0), (0, 2))
    pixels, line = [0, 0, 255, 0, 0, 0, 0, 0], "16.0,16.0 16.0,48.0 80.0,48.0 80.0,16.0"
    assert parts(grid) == (pixels, None)
    assert parts(result) == (pixels, line)
    del grid
    assert parts(result) == (pixels, line)
    assert parts(pickle.loads(pickle.dumps(result))) == ([0, 0], line)


def test_a_failure_shows_the_map_and_a_large_map_stays_small():
    assert parts(Grid(COSTS).find_path((0, 0), (0, 1)))[1] is None
    grid = Grid(np.ones((3, 60_000)))
    assert len(grid.find_path((0, 0), (2, 59_999))._repr_svg_()) < 3000


def test_reprs():
    grid = Grid(COSTS, agent_size=1, cost={1: 2}, cell_size=0.5)
    assert repr(grid) == "<Grid shape=(2, 3), cost={1.0: 2.0}, cell_size=0.5, origin=(0.0, 0.0)>"
    assert repr(grid.find_path((0, 0), (0, 1))) == "<GridResult unreachable (goal-blocked)>"
    assert repr(Graph(range(9), range(1, 10)).find_path(0, 9, algorithm="bfs")) == (
        "<GraphResult found, cost 9 (may not be cheapest), path [0, 1, 2, ... 5 more ..., 8, 9]>"
    )
