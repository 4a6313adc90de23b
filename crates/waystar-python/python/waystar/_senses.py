"""What robots and units ask of a grid: occupancy, room, sight, poses, and ways past each other."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _any_angle, _arrays, _indexing
from ._array_results import AgentPlan
from ._types import FieldQuery, Floats, GridPlanning, Point, Points, Rules
from ._waystar import NativeGrid


class Senses:
    """The methods of `Grid` that robots and units ask about their surroundings."""

    _native: NativeGrid

    def _keywords(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def set_occupancy(self, key: Any, occupancy: ArrayLike) -> None:
        """Like `grid[key] = values`, for occupancy as `from_occupancy` reads it.

        >>> hall = Grid.from_occupancy([[0, -1, 0]])
        >>> hall.set_occupancy(np.s_[:, 1:], [[50, 100]])
        >>> hall.costs()
        array([[ 1.,  3., inf]])
        """
        cells, shape = _indexing.cells(key, self._native.shape)
        values = _arrays.spread(_arrays.occupancy(occupancy), shape, np.int8)
        self._native.world().set_occupancy(cells, values.tolist())

    def standing_room(self, **rules: Unpack[Rules]) -> NDArray[np.bool_]:
        """A mask of the cells where the agent fits.

        >>> Grid(np.ones((2, 3))).standing_room(agent_size=2)[0]
        array([ True,  True, False])
        """
        return self._native.standing_room(self._keywords(rules)).reshape(self._native.shape)

    def wall_distances(self, **rules: Unpack[Rules]) -> Floats:
        """How far each cell is from the nearest centre of a wall, or of a cell off the grid.

        >>> Grid(np.ones((3, 3))).wall_distances()[1]
        array([1., 2., 1.])
        """
        return self._native.wall_distances(self._keywords(rules)).reshape(self._native.shape)

    def visible_from(self, cell: Point, radius: float, **rules: Unpack[Rules]) -> NDArray[np.int32]:
        """The cells within `radius` that `can_see` says yes to, and the walls beside them.

        >>> Grid([[1, 1, np.inf, 1]]).visible_from((0, 0), 9).tolist()
        [[0, 0], [0, 1], [0, 2]]
        """
        return self._native.visible_from(cell, radius, self._keywords(rules))

    def places_near(
        self, goals: Points, count: int, **query: Unpack[FieldQuery]
    ) -> NDArray[np.int32]:
        """Places for a group: the `count` cells with the cheapest way to a goal, cheapest first.

        Agents on them do not cover each other. There are fewer where there is no more room.

        >>> Grid(np.ones((2, 9))).places_near((0, 0), 3, agent_size=2).tolist()
        [[0, 0], [0, 2], [0, 4]]
        """
        if count < 0:
            raise ValueError(f"count is {count}; it cannot be negative")
        return self._native.places(goals, min(count, 2**31), self._keywords(query))

    def plan_agents(
        self, starts: Points, goals: Points, **query: Unpack[GridPlanning]
    ) -> AgentPlan:
        """Plans for an agent from each start to the goal beside it, so that no two collide.

        In a tick each takes one step or waits. Costs play no part, and `diagonal` is "never" unless
        given. The first plan is improved for `effort` rounds, or for `time_limit` seconds.

        >>> corridor = Grid([[1, 1, 1, 1], [0, 1, 0, 0]], wall=0)
        >>> corridor.plan_agents([(0, 0), (0, 3)], [(0, 3), (0, 0)])
        <AgentPlan 2 agents, sum of costs 8>
        """
        return AgentPlan(*self._native.plan_agents(starts, goals, self._keywords(query)))

    def poses(self, points: ArrayLike, spacing: float) -> Floats:
        """The `(x, y, heading)` in the world at each `spacing` along a path or its waypoints.

        The last is at its end. A heading is in radians, from the x axis towards the y axis.

        >>> Grid(np.ones((1, 4)), cell_size=0.5).poses([(0, 0), (0, 3)], 1)
        array([[0.25, 0.25, 0.  ],
               [1.25, 0.25, 0.  ],
               [1.75, 0.25, 0.  ]])
        """
        table = _any_angle.points(points, "point", self._native.shape)
        return self._native.poses(table, spacing).reshape(-1, 3)
