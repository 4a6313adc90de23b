"""What a grid holds besides terrain: links, barriers, heights and hexagons."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _any_angle, _arrays
from ._types import FilePath, Floats, Point, Points
from ._waystar import NativeGrid


class Link(NamedTuple):
    """A portal, ladder or jump. `grid.add_link(*link)` puts it on a grid."""

    start: tuple[int, ...]
    end: tuple[int, ...]
    cost: float
    one_way: bool
    kind: str | None


class World:
    """The methods of `Grid` about its world. Each edit is followed as that of a cell is."""

    _native: NativeGrid

    @property
    def hex(self) -> str | None:
        """How the cells are laid out, if they are hexagons."""
        return self._native.world().hex()

    @property
    def wrap(self) -> str | None:
        """The edges that meet, if any do: "x" for left and right, "y", or "xy"."""
        return self._native.world().wrap()

    def add_link(
        self, start: Point, end: Point, cost: float, one_way: bool = False, kind: str | None = None
    ) -> None:
        """Adds a step between any two cells, whose whole price is `cost`.

        The rule `without_links` closes the links of a `kind` to some agents.

        >>> grid = Grid(np.ones((1, 50)))
        >>> grid.add_link((0, 1), (0, 48), 2, kind="ladder")
        >>> grid.find_path((0, 0), (0, 49)).links
        [2]
        >>> grid.find_path((0, 0), (0, 49), without_links="ladder").cost
        49.0
        """
        self._native.world().add_link(start, end, cost, one_way, kind)

    def remove_links(self, one: Point, other: Point) -> list[Link]:
        """Removes every link between two cells, whichever way it leads, and returns them."""
        return [Link(*fields) for fields in self._native.world().remove_links(one, other)]

    def links(self) -> list[Link]:
        """Every link, by the cell that it leads from."""
        return [Link(*fields) for fields in self._native.world().links()]

    def add_barrier(self, one: Point, other: Point) -> None:
        """Puts a thin wall between two cells that share a side.

        >>> grid = Grid(np.ones((2, 2)))
        >>> grid.add_barrier((0, 0), (0, 1))
        >>> grid.find_path((0, 0), (0, 1)).cost
        3.0
        """
        self._native.world().bar(one, other, False)

    def add_one_way(self, start: Point, end: Point) -> None:
        """Like `add_barrier`, but it bars only the step from `end` back to `start`."""
        self._native.world().bar(start, end, True)

    def remove_barrier(self, one: Point, other: Point) -> None:
        """Frees both steps between two cells that share a side."""
        self._native.world().bar(one, other, None)

    def set_exits(self, exits: ArrayLike) -> None:
        """Replaces all barriers. Each cell has a bit for each side by which it can be left.

        North (up) is 1, east 2, south 4 and west 8. The other sides of hexagons are 16, 32, 64
        and 128, from north-east clockwise.

        >>> belt = Grid(np.ones((1, 3)))
        >>> belt.set_exits([[2, 2, 2]])
        >>> belt.find_path((0, 2), (0, 0)).reason
        'disconnected'
        """
        self._native.world().set_exits(_arrays.exits(exits))

    def exits(self) -> NDArray[np.uint8]:
        """A new array of what `set_exits` takes. Only the bits of barred steps are clear."""
        return self._native.world().exits().reshape(self._native.shape)

    def set_elevation(self, heights: ArrayLike) -> None:
        """Gives each cell a height. One that is masked or inf becomes a wall.

        >>> hill = Grid(np.ones((1, 3)))
        >>> hill.set_elevation([[0, 2, 0]])
        >>> hill.find_path((0, 0), (0, 2), climb_cost=(5, 1)).cost
        14.0
        """
        self._native.world().set_elevation(_arrays.heights(heights))

    def set_elevation_at(self, cell: Point, height: float) -> None:
        """Changes the height of one cell."""
        self._native.world().set_elevation_at(cell, height)

    def elevation(self) -> Floats | None:
        """A new array of the heights, if the grid has any."""
        heights = self._native.world().elevation()
        return None if heights is None else heights.reshape(self._native.shape)

    def to_axial(self, cells: Points) -> NDArray[np.int32]:
        """The axial `(q, r)` of one hexagon, or of each of several.

        >>> grid = Grid(np.ones((5, 5)), hex="odd-r")
        >>> grid.to_axial((4, 3)).tolist(), grid.from_axial((1, 4)).tolist()
        ([1, 4], [4, 3])
        """
        return _like(cells, np.array(self._native.world().to_axial(cells), np.int32))

    def from_axial(self, axial: ArrayLike) -> NDArray[np.int32]:
        """The `(row, column)` at one axial `(q, r)`, or at each of several, on the grid or off."""
        table = _any_angle.pairs(axial, "axial coordinates")
        if not (np.abs(table) < 2**31).all() or (table % 1).any():
            raise ValueError("axial coordinates must be integers of 32 bits")
        return _like(axial, self._native.world().at_axial(table.astype(int).tolist()))

    def to_pixel(self, cells: Points, spacing: float | None = None) -> Floats:
        """The `(x, y)` of each cell's centre in the pixels of its Tiled or LDtk level, with y down.

        Other hexagons need the `spacing` of their centres, and that of cell (0, 0) is the origin.

        >>> grid = Grid(np.ones((5, 5)), hex="odd-r")
        >>> grid.to_pixel((1, 1), 32).round().tolist(), grid.from_pixel((48, 27), 32).tolist()
        ([48.0, 28.0], [1, 1])
        """
        return _like(cells, np.array(self._native.world().to_pixels(cells, spacing), np.float64))

    def from_pixel(self, pixels: ArrayLike, spacing: float | None = None) -> NDArray[np.int32]:
        """The `(row, column)` that holds each point of `to_pixel`'s plane, on the grid or off."""
        table = _any_angle.pairs(pixels, "pixels")
        if not np.isfinite(table).all():
            raise ValueError("pixels must be finite")
        return _like(pixels, self._native.world().at_pixels(table.tolist(), spacing))

    @property
    def epsg(self) -> int | None:
        """The code of the coordinate system, if the grid was read from a GeoTIFF that has one."""
        return self._native.world().epsg()

    def save_raster(self, path: FilePath, values: ArrayLike) -> None:
        """Writes an array of the grid's shape, such as a field, as .npy, .asc or .tif.

        The last two hold the grid's frame, and NODATA where a value is inf, NaN or masked.

        >>> grid = Grid(np.ones((2, 2)), cell_size=30, origin=(500, 900))
        >>> grid.save_raster("reach.tif", grid.field_from((0, 0)) + 1)
        >>> Grid.load("reach.tif").origin
        (500.0, 900.0)
        """
        self._native.world().save_raster(path, _arrays.heights(values))


def _like(given: Any, pairs: NDArray[Any]) -> NDArray[Any]:
    """One pair for one pair, and an (n, 2) array for several."""
    return pairs.reshape(2 if np.shape(given) == (2,) else (-1, 2))
