"""Programs and files that worked with a release still work. A folder here holds each release."""

import pickle
import pkgutil
import tomllib
from pathlib import Path

import pytest

import jumpgraph as jg
from tests.releases import promises

HERE = Path(__file__).parent
RELEASES = [stored.parent for stored in HERE.glob("*/stored")]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("kind", promises.KINDS)
def test_what_was_released_still_holds(kind, release):
    recorded = (release / f"{kind.__name__}.txt").read_text(encoding="utf-8").splitlines()
    assert recorded
    assert sorted(set(recorded) - set(kind())) == []


@pytest.mark.filterwarnings("ignore::jumpgraph.errors.BoardWarning")
@pytest.mark.parametrize("file", sorted(HERE.glob("*/stored/*")), ids=lambda file: file.name)
def test_a_stored_file_opens_whole(file):
    board = pickle.loads(file.read_bytes()) if file.suffix == ".pickle" else jg.read_board(file)
    expected = promises.STORED[file.name]
    assert board == expected
    assert jg.analyze(board).to_dict(cells=True) == jg.analyze(expected).to_dict(cells=True)


def test_installed_commands_still_find_the_program():
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["project"]["scripts"]["jumpgraph"] == "jumpgraph.cli:main"
    assert "analyze" in pkgutil.resolve_name("jumpgraph.cli:main").commands
