from pathlib import Path

import pytest

import jumpgraph as jg
from jumpgraph.support.folders import replacing_files
from tests.helpers import contents

OLD = {"a": b"old", "b": b"old", "mine": b"old"}


def replace_a_and_b(folder):
    with replacing_files(folder, [folder / "a", folder / "b"], "bc") as draft:
        for name in ("b", "c"):
            (draft / name).write_bytes(b"new")


@pytest.fixture
def folder(tmp_path):
    for name, data in OLD.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def test_old_entries_go_and_others_stay(folder):
    replace_a_and_b(folder)
    assert contents(folder) == {"b": b"new", "c": b"new", "mine": b"old"}


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("moves", range(4))
def test_a_failure_at_any_move_changes_nothing(folder, monkeypatch, failure, moves):
    rename = Path.rename
    countdown = iter(range(moves, -99, -1))

    def rename_or_fail(source, target):
        if next(countdown) == 0:
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_or_fail)
    with pytest.raises((KeyboardInterrupt, jg.JumpgraphError)):
        replace_a_and_b(folder)
    assert contents(folder) == OLD
