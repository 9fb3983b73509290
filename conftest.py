"""Set-up for the tests and for the examples in docstrings, which run as tests too."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=5000)
settings.load_profile("seeded")

# Hundreds of tests start Python. It should not compile the package anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Scripts, not tests.
collect_ignore = ["benchmarks", "examples", "notebooks", "tests/classroom/assignments/student.py"]


@pytest.fixture(autouse=True)
def _no_deadlines(monkeypatch):
    """On a busy machine, limits by the clock would change results. Their own tests set them."""
    monkeypatch.setattr("jumpgraph.classroom.checks.functions._SECONDS", 3600)
    monkeypatch.setattr("jumpgraph.classroom.checks.shrinking.SECONDS_TO_SHRINK", 3600)
    monkeypatch.setattr("jumpgraph.teaching.running.programs.CLOCK_FACTOR", 1000)


@pytest.fixture(autouse=True)
def _surroundings(doctest_namespace, tmp_path, monkeypatch):
    """Work from the project's root, and give examples an empty `folder` to write in."""
    monkeypatch.chdir(Path(__file__).parent)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    doctest_namespace["folder"] = tmp_path
