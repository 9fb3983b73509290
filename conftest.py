"""Set-up for the tests and for the examples in docstrings, which run as tests too."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=5000)
settings.load_profile("seeded")

# Scripts, not tests.
collect_ignore = ["benchmarks", "examples", "notebooks", "tests/classroom/assignments/student.py"]


def pytest_collection_modifyitems(items):
    """An example in a docstring cannot carry a mark of its own."""
    for item in items:
        if item.name == "jumpgraph.classroom.assignments.suite.write_suite":
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _surroundings(doctest_namespace, tmp_path, monkeypatch):
    """Work from the project's root, and give examples an empty `folder` to write in."""
    monkeypatch.chdir(Path(__file__).parent)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    doctest_namespace["folder"] = tmp_path
