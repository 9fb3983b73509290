from functools import cache

import pytest

from jumpgraph.classroom.checks import examiner
from jumpgraph.classroom.checks.trials import Trials
from tests.helpers import IS_THOROUGH


@cache
def sampled(kind, seed):
    trials = Trials(kind, seed)
    trials.others = trials.others[::5]
    return trials


@pytest.fixture(autouse=True)
def _fewer_boards(monkeypatch):
    """All that catch a mistake, and a sample of the others, with less patience for slow code."""
    if not IS_THOROUGH:
        monkeypatch.setattr(examiner, "_trials", sampled)
        monkeypatch.setattr(examiner, "_MOST_STEPS", 15_000)
