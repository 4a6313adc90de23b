"""The rules of a grid spelled out as a graph, for SciPy's Dijkstra to search."""

import itertools
import math

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

SHAPES = st.tuples(st.integers(1, 9), st.integers(1, 9))
VALUES = [
    st.sampled_from([1.0, 1.0, 1.0, math.inf]),
    st.sampled_from([1.0, 2.0, 5.0, math.inf]),
    st.floats(0.01, 100) | st.just(math.inf),
]
COSTS = st.one_of(arrays.arrays(float, SHAPES, elements=v, fill=st.nothing()) for v in VALUES)
RULES = st.fixed_dictionaries(
    {},
    optional={
        "diagonal": st.sampled_from(["no-corners", "cut-corners", "always", "never"]),
        "step_costs": st.sampled_from([(10, 14), (1, 1), (1, 3), (2, 1)]),
        "charge": st.sampled_from(["enter", "mean"]),
        "agent_size": st.sampled_from([1, 1, 2]),
    },
)


def cells_of(costs):
    return st.tuples(*(st.integers(0, side - 1) for side in costs.shape))


class Reference:
    def __init__(
        self, costs, diagonal="no-corners", step_costs=(1, 2**0.5), charge="enter", agent_size=1
    ):
        def is_open(row, column):
            body = costs[row : row + agent_size, column : column + agent_size]
            return min(row, column) >= 0 and np.isfinite(body).sum() == agent_size**2

        needed = {"no-corners": 2, "cut-corners": 1, "always": 0, "never": 3}[diagonal]
        self.steps = {}
        places = [cell for cell in np.ndindex(costs.shape) if is_open(*cell)]
        for here, (down, across) in itertools.product(places, np.ndindex(3, 3)):
            there = (here[0] + down - 1, here[1] + across - 1)
            is_diagonal = down != 1 and across != 1
            sides = int(is_open(here[0], there[1])) + int(is_open(there[0], here[1]))
            if there != here and is_open(*there) and (not is_diagonal or sides >= needed):
                toll = costs[there] if charge == "enter" else (costs[here] + costs[there]) / 2
                self.steps[here, there] = step_costs[is_diagonal] * toll

        matrix = np.zeros(costs.shape * 2)
        for (here, there), cost in self.steps.items():
            matrix[here + there] = cost
        self.between = dijkstra(csr_array(matrix.reshape(costs.size, -1))).reshape(matrix.shape)
        for cell in set(np.ndindex(costs.shape)) - set(places):
            self.between[cell + cell] = math.inf

    def check(self, result, start, goals):
        """Asserts that the result is a cheapest path to one of the goals, if there is any."""
        cheapest = min(self.between[start + goal] for goal in goals)
        path = [tuple(cell) for cell in result.path.tolist()]
        if cheapest == math.inf:
            assert (result.status, result.cost, result.path.shape) == ("unreachable", None, (0, 2))
            return
        assert (result.status, result.optimal, path[0]) == ("found", True, start)
        assert path[-1] in goals
        assert math.isclose(result.cost, cheapest, rel_tol=1e-6)
        assert math.isclose(result.cost, sum(map(self.steps.__getitem__, itertools.pairwise(path))))
