from pathlib import Path

import pytest

import jumpgraph as jg
from jumpgraph.support.folders import replacing_files
from tests.helpers import contents, names_in


def write(folder, names, data):
    with replacing_files(folder, "suite", names) as draft:
        for name in names:
            (draft / name).write_bytes(data)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path, "ab", b"old")
    (tmp_path / "mine").write_bytes(b"old")
    return tmp_path


def test_old_entries_go_and_others_stay(folder):
    write(folder, "bc", b"new")
    assert names_in(folder) == {"b", "c", "mine"} and (folder / "b").read_bytes() == b"new"


def test_a_changed_file_stays_or_is_in_the_way(folder):
    (folder / "a").write_bytes(b"edited")
    with pytest.raises(jg.JumpgraphError, match="changed by hand"):
        write(folder, "ab", b"new")
    write(folder, "b", b"new")
    assert (folder / "a").read_bytes() == b"edited"


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("moves", range(6))
def test_a_failure_at_any_move_changes_nothing(folder, monkeypatch, failure, moves):
    before = contents(folder)
    rename = Path.rename
    countdown = iter(range(moves, -99, -1))

    def rename_or_fail(source, target):
        if next(countdown) == 0:
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_or_fail)
    with pytest.raises((KeyboardInterrupt, jg.JumpgraphError)):
        write(folder, "bc", b"new")
    assert contents(folder) == before
