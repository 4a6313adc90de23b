"""Draws the README's chart from the tables of docs/benchmarks.md."""

import math
import statistics
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
# A column of the tables, and what the chart calls it.
BARS = {
    "pathfinding": "pathfinding crate, A*",
    "mkpath": "mkpath, A*",
    "`astar`": "Waystar, A*",
    "JPS2": "Warthog JPS2",
    "`auto`": "Waystar, auto",
    "SGCH-JPD": "SGCH-JPD, prepared",
    "path": "Waystar, prepared",
}
WIDTH, LEFT, TOP, ROW, DECADE = 720, 180, 52, 28, 115
OURS, THEIRS, FAINT = "#0b6bcb", "#a9b1ba", "#59636e"


def read_columns(page: str) -> dict[str, dict[str, float]]:
    """The first column under each heading of `BARS`, by map."""
    columns: dict[str, dict[str, float]] = {}
    for table in (block for block in page.split("\n\n") if block.startswith("| map |")):
        head, _, *rows = [[cell.strip() for cell in row.split("|")] for row in table.splitlines()]
        for name in BARS.keys() & set(head) - columns.keys():
            cells = {row[1]: row[head.index(name)].replace(",", "") for row in rows}
            columns[name] = {key: float(cell) for key, cell in cells.items() if cell}
    return columns


def draw(times: dict[str, float], maps: int) -> str:
    bottom = TOP + ROW * len(times)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 32}" '
        f'width="{WIDTH}" font-family="system-ui, sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="12" y="20" font-weight="bold">Microseconds for a cheapest path</text>',
        f'<text x="12" y="38" font-size="12" fill="{FAINT}">Geometric mean over {maps} '
        "Moving AI maps, on a logarithmic scale. Shorter is faster.</text>",
    ]
    for power in range(5):
        x = LEFT + power * DECADE
        parts += [
            f'<path d="M{x} {TOP}V{bottom}" stroke="#e1e4e8"/>',
            f'<text x="{x}" y="{bottom + 18}" text-anchor="middle" font-size="12" '
            f'fill="{FAINT}">{10**power:,}</text>',
        ]
    for row, (name, time) in enumerate(times.items()):
        y, length = TOP + row * ROW, round(math.log10(time) * DECADE)
        colour, weight = (OURS, "bold") if name.startswith("Waystar") else (THEIRS, "normal")
        text = f'y="{y + 19}" font-weight="{weight}"'
        parts += [
            f'<text x="{LEFT - 8}" {text} text-anchor="end">{name}</text>',
            f'<rect x="{LEFT}" y="{y + 4}" width="{length}" height="20" fill="{colour}"/>',
            f'<text x="{LEFT + length + 6}" {text}>{time:,.{time < 100:d}f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    columns = read_columns((DOCS / "benchmarks.md").read_text("utf-8"))
    maps = [name for name in columns["path"] if all(name in known for known in columns.values())]
    times = {
        label: statistics.geometric_mean(columns[heading][name] for name in maps)
        for heading, label in BARS.items()
    }
    (DOCS / "images/speed.svg").write_text(draw(times, len(maps)), "utf-8")


if __name__ == "__main__":
    main()
