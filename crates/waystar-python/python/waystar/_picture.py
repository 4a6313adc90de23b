"""Grids and their results as SVG, for notebooks. The colours are the command's."""

import base64
import struct
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._waystar import GridResult

if TYPE_CHECKING:
    from ._any_angle import AnyAngleResult

PAPER, EARTH, INK = (0xFB, 0xFA, 0xF6), (0x9C, 0x8A, 0x62), (0x2B, 0x30, 0x3B)
PATH, START, CLOSED = "#d55e00", "#0072b2", (0x56, 0xB4, 0xE9)
LONGEST_SIDE, LARGEST_CELL, SHORTEST_SIDE = 520, 32, 8
# Room for a mark on the edge of the map.
MARGIN = 9
MOST_HEXAGONS = 4096
WALL, SEARCHED = 255, 254
PALETTE = np.vstack([np.linspace(PAPER, EARTH, SEARCHED), CLOSED, INK]).astype(np.uint8)


def draw(
    shades: NDArray[np.uint8] | None,
    shape: tuple[int, int] | None,
    result: "GridResult | AnyAngleResult | None",
    layout: str | None = None,
) -> str:
    """The map, where it is known, under the result, if there is one."""
    path = np.empty((0, 2), np.int32) if result is None else result.path
    rows, columns = shape or (path.max(axis=0, initial=0) + 1).tolist()
    scale = min(LARGEST_CELL, LONGEST_SIDE / max(rows, columns))
    width, height = (max(SHORTEST_SIDE, round(side * scale)) for side in (columns, rows))
    if shades is None:
        shades = np.zeros((1, 1), np.uint8)
    shades = np.where(shades == WALL, shades, np.minimum(shades, SEARCHED - 1))
    if isinstance(result, GridResult) and result.trace and shape:
        closed = np.array([step.state for step in result.trace]) * shades.shape // shape
        shades[tuple(closed.T)] = SEARCHED

    def place(cells: NDArray[Any]) -> list[list[float]]:
        centres = cells[:, ::-1] + 0.5
        if layout:
            along = int(layout.endswith("q"))
            is_shifted = cells[:, along] % 2 == layout.startswith("odd")
            centres[:, along] += np.where(is_shifted, 0.25, -0.25)
        centres *= (width / columns, height / rows)
        places: list[list[float]] = centres.round(1).tolist()
        return places

    def line(cells: NDArray[Any], style: str) -> str:
        points = " ".join(f"{x},{y}" for x, y in place(cells if layout else _turns(cells)))
        return f'<polyline points="{points}" fill="none" stroke-linejoin="round" {style}/>'

    pen = max(2.0, scale / 6)
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{width + 2 * MARGIN}" height="{height + 2 * MARGIN}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}">',
        _hexagons(shades, place(np.argwhere(shades >= 0)), scale, layout)
        if layout and shades.shape == shape and shades.size <= MOST_HEXAGONS
        else f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
        f'style="image-rendering:{"pixelated" if scale >= 1 else "auto"}" '
        f'href="data:image/png;base64,{base64.b64encode(_png(shades)).decode()}"/>',
    ]
    if len(path):
        parts.append(line(path, f'stroke="{PATH}" stroke-width="{pen:g}"'))
        if isinstance(result, GridResult) and result.waypoints is not None:
            parts.append(line(result.waypoints, f'stroke="{START}" stroke-width="{pen * 0.6:g}"'))
        (x, y), (end_x, end_y), radius = *place(path[[0, -1]]), max(5.0, scale / 3.5)
        parts += [
            f'<circle cx="{x}" cy="{y}" r="{radius:g}" fill="{START}" stroke="#fff"/>',
            f'<rect x="{end_x - radius:g}" y="{end_y - radius:g}" width="{2 * radius:g}" '
            f'height="{2 * radius:g}" fill="{PATH if result else "#fff"}" '
            f'stroke="{"#fff" if result else PATH}"/>',
        ]
    return "".join(parts) + "</svg>"


def _hexagons(
    shades: NDArray[np.uint8], centres: list[list[float]], scale: float, layout: str
) -> str:
    corners = np.array([(0, -4), (3, -2), (3, 2), (0, 4), (-3, 2), (-3, -2)]) * scale / 6
    outline = corners[:, ::-1] if layout.endswith("q") else corners
    return "".join(
        f'<polygon points="{" ".join(map(str, (outline + centre).round(1).flat))}" '
        f'fill="#{PALETTE[shade].tobytes().hex()}" stroke="#ccc"/>'
        for shade, centre in zip(shades.flat, centres, strict=True)
    )


def _turns(cells: NDArray[Any]) -> NDArray[Any]:
    is_kept = np.ones(len(cells), bool)
    is_kept[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
    return cells[is_kept]


def _png(shades: NDArray[np.uint8]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, zlib.crc32(kind + data))

    rows, columns = shades.shape
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", columns, rows, 8, 3, 0, 0, 0))
        + chunk(b"PLTE", PALETTE.tobytes())
        + chunk(b"IDAT", zlib.compress(np.pad(shades, ((0, 0), (1, 0))).tobytes()))
        + chunk(b"IEND", b"")
    )
