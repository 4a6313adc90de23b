"""What a grid offers for a map that changes."""

from collections.abc import Mapping
from typing import Any, Self, Unpack

from ._types import FieldQuery, GridBatch, Point, Points, Rules
from ._waystar import Field, NativeGrid, SlicedSearch


class Changing:
    """The methods of `Grid` whose work outlives edits."""

    _native: NativeGrid

    def _keywords(self, keywords: Mapping[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def warm_up(
        self,
        queries: int | None = None,
        *,
        max_memory: int | None = None,
        any_angle: bool = False,
        **rules: Unpack[Rules],
    ) -> Self:
        """Builds now the tables that the first queries would, and returns this grid.

        Given a number of `queries`, it also builds the landmarks that pay over so many, in at most
        `max_memory` bytes. They follow every edit, and these rules are held until `release_rules`.
        `any_angle` also finds the lines between corners.

        >>> Grid.generate("maze", (99, 99)).warm_up(2000)
        <Grid shape=(99, 99)>
        """
        given = {"queries": queries, "max_memory": max_memory, **rules}
        self._native.warm_up(self._keywords(given))
        if any_angle:
            self._native.warm_up_lines(self._keywords(rules))
        return self

    def release_rules(self, **rules: Unpack[Rules]) -> None:
        """Frees what `warm_up` holds for these rules.

        >>> Grid(np.ones((9, 9))).warm_up(500, agent_size=2).release_rules(agent_size=2)
        """
        self._native.release_rules(self._keywords(rules))

    def sliced_search(self, start: Point, goal: Points, **query: Unpack[GridBatch]) -> SlicedSearch:
        """Begins a `find_path` that runs a little at a time, and follows the edits in between.

        >>> grid = Grid(np.ones((3, 9)), diagonal="never")
        >>> search = grid.sliced_search((0, 0), (0, 8))
        >>> grid[:2, 4] = np.inf
        >>> search.resume(500).cost
        12.0
        """
        return self._native.sliced_search(start, goal, self._keywords(query))

    def live_field_to(
        self,
        goals: Points,
        *,
        until: Points | None = None,
        sliced: bool = False,
        **query: Unpack[FieldQuery],
    ) -> Field:
        """Like `field_to`, as a `Field` that can be repaired after edits.

        It stops once the cells in `until` have their costs. If `sliced`, no cell has a cost until
        `Field.resume` has searched that far.

        >>> grid = Grid([[1, 1, 1]])
        >>> field = grid.live_field_to((0, 0))
        >>> grid[0, 1] = 5
        >>> field.repair()
        >>> field.cost((0, 2)), field.next_step((0, 2))
        (6.0, (0, 1))
        """
        given = self._keywords({"until": until, **query})
        return _built(self._native.live_field(goals, True, given), sliced)

    def live_field_from(
        self,
        starts: Points,
        *,
        until: Points | None = None,
        sliced: bool = False,
        **query: Unpack[FieldQuery],
    ) -> Field:
        """Like `live_field_to`, for the costs from the nearest of `starts`.

        >>> Grid([[1, 2, 3]]).live_field_from((0, 0), until=(0, 1)).costs()
        array([[ 0.,  2., inf]])
        """
        given = self._keywords({"until": until, **query})
        return _built(self._native.live_field(starts, False, given), sliced)

    def first_blocked(self, path: Points, **rules: Unpack[Rules]) -> int | None:
        """The index of the first cell of a path that the agent cannot stand on or step to.

        >>> Grid([[1, 1, np.inf, 1]]).first_blocked([(0, 0), (0, 1), (0, 2), (0, 3)])
        2
        """
        return self._native.first_blocked(path, self._keywords(rules))


def _built(field: Field, sliced: bool) -> Field:
    if not sliced:
        field.repair()
    return field
