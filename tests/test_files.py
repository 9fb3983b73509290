import pytest

import jumpgraph as jg
from jumpgraph.files import write_text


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
