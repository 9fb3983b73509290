"""Programs and files that worked with a release still work. A folder here holds each release."""

import functools
import pickle
import pkgutil
import tomllib
from pathlib import Path

import pytest

import jumpgraph as jg
from tests.releases import promises

HERE = Path(__file__).parent
KINDS = {kind.__name__: kind for kind in promises.KINDS}


def files(pattern):
    found = sorted(HERE.glob(pattern))
    return pytest.mark.parametrize("file", found, ids=lambda file: str(file.relative_to(HERE)))


@functools.cache
def facts_of_today(kind):
    return set(KINDS[kind]())


@files("*/*.txt")
def test_what_was_released_still_holds(file):
    recorded = file.read_text(encoding="utf-8").splitlines()
    assert recorded
    assert sorted(set(recorded) - facts_of_today(file.stem)) == []


@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
@files("*/stored/*")
def test_a_stored_file_opens_whole(file):
    board = pickle.loads(file.read_bytes()) if file.suffix == ".pickle" else jg.read_board(file)
    expected = promises.STORED[file.name]
    assert board == expected
    assert jg.analyze(board).to_dict(cells=True) == jg.analyze(expected).to_dict(cells=True)


def all_of_a_trace(trace):
    (playback,) = jg.animate(trace).playbacks
    steps = [step._replace(line=None) for step in trace.steps]  # our searches' lines may move
    scenes = [(change.counts, change.looks, change.rows) for change in playback.changes()]
    return trace.summary, trace.table(), trace.largest_frontier, steps, scenes


CONTENT = {
    "analysis": lambda a: a.to_dict(cells=True),
    "outcome": lambda outcome: (outcome, outcome.path, outcome.headline),
    "graph": lambda graph: (graph.board, graph.adjacency.toarray().tolist()),
    "components": lambda parts: (parts.count, parts.labels.tolist()),
    "round": lambda played: (played, played.reason),
    "repair": lambda repair: (repair, repair.board),
    "path_trace": all_of_a_trace,
    "tarjan_trace": all_of_a_trace,
    "forest_trace": all_of_a_trace,
    "rating": lambda rating: rating.to_dict(),
    "grade": lambda grade: (grade.failures, grade.counterexample, grade.to_dict().keys()),
    "error": repr,
    "warning": repr,
}
results_of_today = functools.cache(promises.results)


@files("*/pickled/*")
def test_a_pickled_result_opens_whole(file):
    old = pickle.loads(file.read_bytes())
    new = results_of_today()[file.stem]
    assert type(old) is type(new)
    assert CONTENT[file.stem](old) == CONTENT[file.stem](new)


def test_installed_commands_still_find_the_program():
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["project"]["scripts"]["jumpgraph"] == "jumpgraph.cli:main"
    assert "analyze" in pkgutil.resolve_name("jumpgraph.cli:main").commands
