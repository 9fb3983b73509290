import os
import stat

import pytest

import jumpgraph as jg
from jumpgraph.support.files import write_text


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError, OSError])
def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    def pieces():
        yield "new"
        raise failure

    (file := tmp_path / "out").write_text("old")
    with pytest.raises((failure, jg.JumpgraphError)):
        write_text(file, pieces())
    assert [f.read_text() for f in tmp_path.iterdir()] == ["old"]


def test_a_link_and_the_permissions_survive(tmp_path):
    (file := tmp_path / "out").write_text("old")
    file.chmod(0o640)
    (link := tmp_path / "link").symlink_to(file)
    write_text(link, ["new"])
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_new_file_gets_the_usual_permissions(tmp_path):
    (usual := tmp_path / "usual").touch()
    write_text(tmp_path / "ours", ["new"])
    assert (tmp_path / "ours").stat().st_mode == usual.stat().st_mode


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(pipe, ["new"])
        assert reader.read() == b"new"
    assert stat.S_ISFIFO(pipe.stat().st_mode)
