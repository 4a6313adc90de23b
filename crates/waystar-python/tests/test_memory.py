import subprocess
import sys

import pytest

PROGRAM = """
import resource
import numpy as np
from waystar import Graph, Grid

resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
try:
    {job}
except MemoryError:
    print("refused", Grid([[1, 2]]).find_path((0, 0), (0, 1)).cost)
"""

JOBS = {
    "graph": "Graph([0], [1], [1], nodes=2**28).find_path(0, 1)",
    "graph matrix": "Graph([0], [1]).cost_matrix([0] * 30_000, [1] * 30_000)",
    "grid matrix": "Grid([[1, 2]]).cost_matrix(*np.zeros((2, 30_000, 2), int))",
    "batch": "Grid([[1, 2]]).find_paths(np.zeros((50_000_000, 2), int), (0, 1))",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("name", JOBS)
def test_a_job_too_large_for_memory_raises(name):
    command = [sys.executable, "-c", PROGRAM.format(job=JOBS[name])]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.stdout == "refused 2.0\n", ended.stderr
