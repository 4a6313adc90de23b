"""Grids, in NumPy's conventions."""

import math
import operator
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _any_angle, _arrays, _indexing, _named, _notes, _pickles, _picture
from ._any_angle import AnyAngleResult, AnyAngleResults
from ._changing import Changing
from ._results import GridResults
from ._senses import Senses
from ._types import (
    FieldQuery,
    FilePath,
    Floats,
    GridBatch,
    GridQuery,
    GridSettings,
    Point,
    Points,
    Rules,
)
from ._waystar import GridResult, NativeGrid
from ._world import World

FLOAT64 = np.dtype(np.float64)


class Grid(Changing, Senses, World):
    """A map of costs, on which a cell is `(row, column)`.

    Args:
        costs: What it costs to enter each cell, in any real dtype. A cell that is inf or masked
            is a wall. The grid keeps a copy.
        diagonal: When a diagonal step is allowed: "no-corners" (both cells beside it are open;
            the default), "cut-corners" (one is), "always" or "never".
        step_costs: The lengths of a straight and a diagonal step; 1 and √2 unless given.
        charge: A step costs its length times the cost of the cell that it enters ("enter", the
            default), or the "mean" of both cells.
        wall: A value, or several, that marks walls.
        cost: A mapping from values to what they cost. Zero, negative and NaN values need `wall`
            or `cost`, except that 0 is floor when `wall` names every other value.
        open: A value, or several, that marks floor. All that `open` and `cost` leave out is wall.
        agent_size: The agent covers this many cells a side, and is placed by its top-left one.
        agent_radius: The agent stays further than this from the centre of every wall.
        clearance: A (range, cost) pair: nearer to a wall than that, terrain costs more.
        turn_cost: Added whenever a step's direction differs from that of the step before it.
        max_slope, climb_cost, slope_cost: With `elevation`, the steepest step, an (up, down) pair
            of costs for each unit of height, and "tobler" or a table of slopes and their factors.
        without_links: A kind of link, or several, that the agent cannot take.
        hex: Cells are hexagons: "odd-r" or "even-r" shifts those rows, "odd-q" or "even-q" columns.
        wrap: "x" joins the left and right edges, "y" the top and bottom, and "xy" both.
        exits, elevation: Arrays of the grid's shape; see `set_exits` and `set_elevation`.
        transform: A raster's affine transform, as rasterio gives it, in place of the next three.
        cell_size, origin, yaw: Where the grid lies in the world; `origin` is the (x, y) of its
            bottom-left corner. Costs and the radius are then in the world's units.
            `cell_size` may be a (width, height) pair.

    Attributes:
        start, goals: The marks of a map that was loaded or generated.

    Queries take the same rules as keywords, for an agent that differs from the grid's own.

    >>> grid = Grid([[1, 1, 1], [1, 0, 1]], wall=0)
    >>> grid.find_path((1, 0), (1, 2))
    <GridResult found, cost 4, 5 cells from (1, 0) to (1, 2)>
    >>> grid[1, 1] = 2.5
    >>> grid.find_path((1, 0), (1, 2), diagonal="never").cost
    3.5
    """

    start: tuple[int, int] | None = None
    goals: tuple[tuple[int, int], ...] = ()
    _native: NativeGrid
    _dtype: np.dtype[Any] = FLOAT64

    # Indices are pairs, so Python must not try grid[0], grid[1], … as a way to iterate.
    __iter__ = None

    def __init__(self, costs: ArrayLike, **settings: Unpack[GridSettings]) -> None:
        if isinstance(costs, str):
            raise TypeError(f"costs must be an array; for a file, use Grid.load({costs!r})")
        array = _arrays.as_array(costs)
        if array.dtype == bool:
            raise TypeError(
                "True is a wall to some tools and floor to others: use Grid.from_walls(mask), "
                "or Grid.from_walls(~mask) if True is floor"
            )
        array = _arrays.real_array(array, "costs")
        shape, self._dtype = _arrays.checked_shape(array.shape), array.dtype
        keywords = self._keywords(settings)
        if array.itemsize == 1 and not np.ma.is_masked(array):
            values = np.arange(256, dtype=np.uint8).view(array.dtype).tolist()
            indices = np.ascontiguousarray(array).view(np.uint8)
            self._native = NativeGrid.from_palette(values, indices, keywords)
        else:
            self._native = NativeGrid.from_blocks(shape, _arrays.blocks(array), keywords)

    @classmethod
    def from_walls(cls, mask: ArrayLike, **settings: Unpack[GridSettings]) -> Self:
        """A grid from a boolean array in which True, or masked, is a wall. Floor costs 1.

        >>> Grid.from_walls([[False, True]]).costs()
        array([[ 1., inf]])
        """
        _arrays.checked_shape(np.shape(mask))
        indices = _arrays.wall_indices(mask)
        keywords = _arrays.with_terrains(settings, FLOAT64)
        grid = cls._of(NativeGrid.from_palette([1.0, math.inf], indices, keywords))
        grid._dtype = np.dtype(bool)
        return grid

    @classmethod
    def from_occupancy(cls, occupancy: ArrayLike, **settings: Unpack[GridSettings]) -> Self:
        """A grid from a sensor's array, read as a ROS map's file is.

        100 is a wall, v below it costs 1 + v/25, and -1 or masked is the terrain "unknown", a wall
        unless `cost` prices it. A ROS message lists the bottom row first, so pass `array[::-1]`.

        >>> Grid.from_occupancy([[0, 50, 100, -1]], cost={"unknown": 9}).costs()
        array([[ 1.,  3., inf,  9.]])
        """
        _arrays.checked_shape(np.shape(occupancy))
        keywords = _arrays.with_terrains(settings, FLOAT64)
        return cls._of(NativeGrid.from_occupancy(_arrays.occupancy(occupancy), keywords))

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        format: str | None = None,
        header: bool = False,
        threshold: float | None = None,
        layers: str | Iterable[str] | None = None,
        wall_layers: str | Iterable[str] | None = None,
        level: str | None = None,
        **settings: Unpack[GridSettings],
    ) -> Self:
        """Reads any map that the command reads, or a file that `save` wrote.

        The format is told from the content unless given. `wall` and `cost` take characters and
        names as well as numbers. The reader's notes come as warnings.

        `header` says that a table's first line is no data. A picture's pixel is a wall if it is
        darker than `threshold`, from 0 to 1, which is otherwise 0.5.

        A Tiled or LDtk level takes its terrain from `layers`, or else from all, and `wall_layers`
        close the cells that they cover. `level` picks one of an LDtk project.

        >>> Grid.load("examples/maps/office.yaml").cell_size
        0.05
        """
        parts = _arrays.listed(layers), _arrays.listed(wall_layers), level
        native, start, goals, notes = NativeGrid.load(
            path, (format, header, threshold), parts, _arrays.with_terrains(settings, FLOAT64)
        )
        _notes.warn(path, notes)
        return cls._of(native, start, goals)

    @classmethod
    def generate(
        cls,
        kind: Literal["maze", "rooms", "random", "terrain"],
        shape: tuple[int, int],
        *,
        seed: int = 0,
        **settings: Unpack[GridSettings],
    ) -> Self:
        """A random map whose `start` and `goals` are connected. The seed alone decides it.

        >>> maze = Grid.generate("maze", (21, 41), seed=7)
        >>> maze.find_path(maze.start, maze.goals).status
        'found'
        """
        if not 0 <= operator.index(seed) < 2**64:
            raise ValueError(f"the seed is {seed}; it must be from 0 to 2**64 - 1")
        keywords = _arrays.with_terrains(settings, FLOAT64)
        return cls._of(*NativeGrid.generate(kind, _arrays.checked_shape(shape), seed, keywords)[:3])

    @classmethod
    def _of(cls, native: NativeGrid, start: Any = None, goals: Any = ()) -> Self:
        grid = cls.__new__(cls)
        grid._native, grid.start, grid.goals = native, start, tuple(goals)
        return grid

    def _keywords(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        return _arrays.with_terrains(keywords, self._dtype)

    def copy(self, **settings: Unpack[GridSettings]) -> Self:
        """An independent grid, with any of its rules or its frame changed.

        >>> Grid(np.ones((2, 2))).copy(diagonal="never").find_path((0, 0), (1, 1)).cost
        2.0
        """
        grid = self._of(self._native.copy(self._keywords(settings)), self.start, self.goals)
        grid._dtype = self._dtype
        return grid

    def save(self, path: FilePath) -> None:
        """Writes the cells, rules, frame, marks and index, for `load` and for the command.

        It replaces the file whole or not at all.

        >>> Grid([[1, 2]], diagonal="never").save("small.grid")
        >>> Grid.load("small.grid")
        <Grid shape=(1, 2), diagonal='never'>
        """
        self._native.save(path, self.start, self.goals)

    def prepare(
        self, *, budget: int | None = None, threads: int | None = None, any_angle: bool = False
    ) -> Self:
        """Builds an index for the grid's own rules, and returns this grid.

        `budget` is the most bytes that the index may take. `any_angle` adds one for lines at any
        angle, within the same budget. An edit drops the index, and the grid is then as fast as
        after `warm_up`.

        >>> Grid.generate("rooms", (40, 40)).prepare()
        <Grid shape=(40, 40), prepared>
        """
        self._native.prepare({"budget": budget, "threads": threads, "any_angle": any_angle})
        return self

    @overload
    def find_path(
        self,
        start: Point,
        goal: Points,
        *,
        any_angle: Literal[False] = False,
        **query: Unpack[GridQuery],
    ) -> GridResult: ...
    @overload
    def find_path(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        any_angle: Literal[True],
        **query: Unpack[GridQuery],
    ) -> AnyAngleResult: ...
    def find_path(
        self, start: Any, goal: Any, *, any_angle: bool = False, **query: Unpack[GridQuery]
    ) -> GridResult | AnyAngleResult:
        """Finds a cheapest path.

        Args:
            start: A `(row, column)` pair of integers.
            goal: One point, several, or a boolean mask; the path ends at the cheapest to reach.
            avoid: Points or a mask: walls for this query only, unless they are its start or goal.
            nearest: If the goal cannot be reached, go as near as possible; the status is "partial".
            ignore_own_cells: Leave out of `avoid` all that the agent covers at its start.
            extra_costs: An array of the grid's shape, or a mapping from cells: what each step into
                a cell costs on top, for this query only.
            zones: Points or a mask: cells that end a move, so that no path passes through them.
            within: End at any cell this near a goal, in a straight line. With `in_sight` it must
                see that goal, and `from_footprint` measures from the whole agent.
            snap: Move a blocked start or goal to the nearest cell this near where the agent fits.
            best_effort: If a limit stops the search, give the path that came nearest.
            facing: With a `turn_cost`, the heading at the start, such as "north" or "south-east".
            smooth: Also give `waypoints` and `smoothed_cost`.
            any_angle: Find the shortest line through the plane, between any real points.
            trace: Also give every expansion of plain A*.
            **query: Any of the grid's rules, and `algorithm`, `heuristic`, `heuristic_weight`,
                `tie_break`, `max_expansions` and `max_cost`.

        Raises:
            IndexError: A point is outside the grid. Negative indices do not wrap.

        >>> costs = np.array([[1, 9, 1], [1, 2, 1]])
        >>> result = Grid(costs, diagonal="never").find_path((0, 0), (0, 2))
        >>> costs[tuple(result.path.T)]
        array([1, 1, 2, 1, 1])
        """
        if any_angle:
            starts = _any_angle.points(start, "start", self.shape)
            if len(starts) != 1:
                raise ValueError(f"a path has one start, not {len(starts)}")
            goals = _any_angle.points(goal, "goal", self.shape)
            line = self._native.find_line(tuple(starts[0]), goals, self._keywords(query))
            return _any_angle.result(self, line)
        return self._native.find_path(start, goal, self._keywords(query) if query else None)

    @overload
    def find_paths(
        self,
        starts: Points,
        goals: Points,
        *,
        threads: int | None = None,
        any_angle: Literal[False] = False,
        **query: Unpack[GridBatch],
    ) -> GridResults: ...
    @overload
    def find_paths(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int | None = None,
        any_angle: Literal[True],
        **query: Unpack[GridBatch],
    ) -> AnyAngleResults: ...
    def find_paths(
        self,
        starts: Any,
        goals: Any,
        *,
        threads: int | None = None,
        any_angle: bool = False,
        **query: Unpack[GridBatch],
    ) -> GridResults | AnyAngleResults:
        """Finds a path from each start to the goal beside it, on one thread a core unless told.

        A single start or goal serves every query. The answers are those of `find_path`.

        >>> Grid(np.ones((3, 3))).find_paths([(0, 0), (2, 1)], (0, 1), threads=2).costs
        array([1., 2.])
        """
        if any_angle:
            starts = _any_angle.points(starts, "start", self.shape)
            goals = _any_angle.points(goals, "goal", self.shape)
            lines = self._native.find_lines(starts, goals, threads, self._keywords(query))
            return AnyAngleResults(_any_angle.result(self, line) for line in lines)
        return GridResults(self._native.find_paths(starts, goals, threads, self._keywords(query)))

    def cost_matrix(
        self, starts: Points, goals: Points, *, threads: int | None = None, **rules: Unpack[Rules]
    ) -> Floats:
        """The cost from each start (a row) to each goal (a column); inf where there is no way.

        >>> Grid([[1, 2, 3]]).cost_matrix([(0, 0), (0, 2)], [(0, 0), (0, 1)])
        array([[0., 2.],
               [3., 2.]])
        """
        return self._native.cost_matrix(starts, goals, threads, self._keywords(rules))

    def field_from(self, starts: Points, **query: Unpack[FieldQuery]) -> Floats:
        """The cost to every cell from the nearest start: inf where there is no way or it is dearer.

        Every kind of field takes `max_cost`, a starting value for each point as `values`, and
        `avoid`, `extra_costs`, `zones` and `within` as `find_path` does.

        >>> Grid([[1, 2, 3]]).field_from((0, 0))
        array([[0., 2., 5.]])
        """
        return self._native.field(starts, False, self._keywords(query))

    def field_to(self, goals: Points, **query: Unpack[FieldQuery]) -> Floats:
        """The cost from every cell to the nearest goal: inf where there is no way or it is dearer.

        >>> Grid([[1, 2, 3]]).field_to((0, 0))
        array([[0., 1., 3.]])
        """
        return self._native.field(goals, True, self._keywords(query))

    def flow_to(self, goals: Points, **query: Unpack[FieldQuery]) -> NDArray[np.signedinteger[Any]]:
        """For every cell, the step toward the nearest goal: (0, 0) at a goal and with no way.

        It is int8, or int32 where a link or an edge that wraps can make a step long.

        >>> units = np.array([(0, 0), (2, 2)])
        >>> units + Grid(np.ones((3, 3))).flow_to((0, 2))[tuple(units.T)]
        array([[0, 1],
               [1, 2]])
        """
        return self._native.flow(goals, self._keywords(query))

    def costs(self, **rules: Unpack[Rules]) -> Floats:
        """A new array of what each cell's terrain costs the agent, with inf for walls.

        The agent's size and radius play no part: `can_stand` tells where it fits.

        >>> Grid([[0, 7]], wall=7).costs()
        array([[ 1., inf]])
        """
        return self._native.costs(self._keywords(rules))

    def terrain(self, cell: Point) -> float | str:
        """The number that a cell holds, or its name: "#" for a wall, or a map file's own.

        >>> Grid([[3, np.inf]]).terrain((0, 1))
        '#'
        """
        return self._native.terrain(cell)

    def can_stand(self, cell: Point, **rules: Unpack[Rules]) -> bool:
        """Whether the agent fits at a cell.

        >>> Grid(np.ones((3, 3))).can_stand((2, 2), agent_size=2)
        False
        """
        return self._native.can_stand(cell, self._keywords(rules))

    def can_see(self, start: Point, goal: Point, **rules: Unpack[Rules]) -> bool:
        """Whether the agent can follow the straight line between the centres of two cells.

        >>> Grid([[1, np.inf, 1]]).can_see((0, 0), (0, 2))
        False
        """
        return self._native.can_see(start, goal, self._keywords(rules))

    def can_walk(self, path: Points, **rules: Unpack[Rules]) -> bool:
        """Whether each cell of a path is one allowed step from the last.

        Waypoints are further apart than that, so they give False and a warning: `can_follow`
        checks paths and waypoints alike.

        >>> Grid(np.ones((2, 2))).can_walk([(0, 0), (1, 1)], diagonal="never")
        False
        """
        is_allowed, has_gap = self._native.can_walk(path, self._keywords(rules))
        if has_gap:
            message = "these cells are not all neighbours; to check waypoints, use can_follow"
            warnings.warn(message, stacklevel=2)
        return is_allowed

    def can_follow(self, points: Points, **rules: Unpack[Rules]) -> bool:
        """Whether the agent can go straight from each point to the next, as an edit may prevent.

        The points may be a result's `path` or its `waypoints`.

        >>> grid = Grid(np.ones((5, 9)))
        >>> grid.can_follow(grid.find_path((0, 0), (4, 8), smooth=True).waypoints)
        True
        """
        return self._native.can_follow(points, self._keywords(rules))

    def to_cell(self, places: ArrayLike) -> NDArray[np.int32]:
        """The `(row, column)` that holds a world's `(x, y)`, for one place or an (n, 2) array.

        >>> Grid(np.ones((4, 4)), cell_size=0.5, origin=(10, 20)).to_cell((10.1, 20.1)).tolist()
        [3, 0]
        """
        array = _arrays.real_array(places, "places")
        if array.shape[-1:] != (2,):
            raise ValueError(f"places must be (x, y) pairs, not of shape {array.shape}")
        table = _arrays.as_floats(array, math.nan).reshape(-1, 2)
        return self._native.to_cells(table).reshape(array.shape)

    def to_point(self, places: ArrayLike) -> Floats:
        """Like `to_cell`, as a real `(row, column)` that keeps the place within the cell.

        >>> Grid(np.ones((4, 4)), cell_size=0.5, origin=(10, 20)).to_point((10.125, 20.25))
        array([ 3.  , -0.25])
        """
        points = self._native.to_points(_any_angle.pairs(places, "places"))
        return points.reshape(np.shape(places))

    def to_world(self, cells: Point | ArrayLike) -> Floats:
        """The `(x, y)` of the centre of one cell, or of each in an (n, 2) array such as a path.

        Real rows and columns, as an any-angle path has, are places within their cells.

        >>> Grid(np.ones((4, 4)), cell_size=0.5, origin=(10, 20)).to_world((3, 0))
        array([10.25, 20.25])
        """
        array = np.asarray(cells)
        if array.dtype.kind == "f" and array.size:
            places = self._native.points_to_world(_any_angle.points(array, "point", self.shape))
        else:
            places = self._native.to_world(array)
        return places if array.shape == (2,) else places.reshape(-1, 2)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._native.shape

    @property
    def is_prepared(self) -> bool:
        """Whether the grid has an index."""
        return self._native.is_prepared()

    @property
    def rules(self) -> Rules:
        """The grid's own rules, as keywords. `copy` changes them."""
        return self._native.rules()

    @property
    def cell_size(self) -> float | tuple[float, float] | None:
        """The side of a cell, or its width and height, if there is a frame."""
        if not (frame := self._native.frame()):
            return None
        width, height = frame[0]
        return width if width == height else (width, height)

    @property
    def origin(self) -> tuple[float, float] | None:
        """The `(x, y)` of the bottom-left corner, if the grid has a frame."""
        return frame[1] if (frame := self._native.frame()) else None

    @property
    def yaw(self) -> float | None:
        """The anticlockwise turn about the origin in radians, if the grid has a frame."""
        return frame[2] if (frame := self._native.frame()) else None

    def __getitem__(self, key: Any) -> Any:
        """A copy of the values that the cells hold, before `wall` and `cost` are applied.

        A name reads as its usual cost, or NaN. Written back, it is that name again.
        """
        if _indexing.is_pair(key):
            return _named.one(*self._native.value(key))
        cells, shape = _indexing.cells(key, self.shape)
        numbers, labels, names = self._native.values(cells)
        return _named.many(numbers.reshape(shape), labels.reshape(shape), names)

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        """Changes cells as NumPy would, or none if a value has no cost. It drops the index."""
        values = _arrays.cell_values(value, self._dtype)
        labels, names = _named.labels_of(value)
        if names or isinstance(values, np.ndarray):
            cells, shape = _indexing.cells(key, self.shape)
            labels = _arrays.spread(labels, shape, np.uint32) if names else labels
            self._native.assign(cells, _arrays.spread(values, shape, np.float64), labels, names)
        elif _indexing.is_pair(key):
            self._native.fill(key, key, values)
        elif corners := _indexing.rectangle(key, self.shape):
            self._native.fill(*corners, values)
        else:
            self._native.paint(_indexing.cells(key, self.shape)[0], values)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a grid does not keep its costs as an array, so they must be copied")
        return np.asarray(self.costs(), dtype)

    def __repr__(self) -> str:
        usual: dict[str, object] = {
            "diagonal": "no-corners",
            "step_costs": (1, math.sqrt(2)),
            "charge": "enter",
        }
        usual |= {"agent_size": 1, "agent_radius": 0, "cost": {}, "yaw": 0}
        frame = {
            "hex": self.hex,
            "wrap": self.wrap,
            "cell_size": self.cell_size,
            "origin": self.origin,
            "yaw": self.yaw,
        }
        changed = [
            f", {name}={value!r}"
            for name, value in {**self.rules, **frame}.items()
            if value not in (None, usual.get(name))
        ]
        return f"<Grid shape={self.shape}{''.join(changed)}{', prepared' * self.is_prepared}>"

    def _repr_svg_(self) -> str:
        return _picture.draw(self._native.shades(), self.shape, None, self.hex)

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        grid, dtype = self._native.to_bytes(), self._dtype.str
        return _pickles.stamp(grid=grid, dtype=dtype, start=self.start, goals=self.goals)

    def __setstate__(self, state: dict[str, Any]) -> None:
        _pickles.check(state["version"])
        self._native, self._dtype = NativeGrid.from_bytes(state["grid"]), np.dtype(state["dtype"])
        self.start, self.goals = state["start"], state["goals"]
