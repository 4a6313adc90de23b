import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same cases on every run, however busy the machine is.
settings.register_profile(
    "waystar", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("waystar")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def scratch(root, tmp_path, monkeypatch):
    """A folder to work in, with the examples at their usual place."""
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WAYSTAR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
