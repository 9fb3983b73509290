import warnings

import pytest
from hypothesis import given

import jumpgraph as jg
from jumpgraph.formats.reading import load
from tests.helpers import SQUARE, boards


@given(board=boards())
def test_every_format_gives_the_board_back_or_refuses(board, tmp_path):
    for name in (
        "b.in",
        "b.csv",
        "b.TSV",
        "b.grid",
        "b.maze",
        "b.rooms",
        "b.npy",
        "b.json",
        "b.txt",
    ):
        try:
            jg.write_board(board, tmp_path / name)
        except jg.BoardError as error:
            assert "would lose" in str(error)
            assert name not in ("b.json", "b.txt")
        else:
            assert load(tmp_path / name)[0].board == board


@given(board=boards(dimensions=(2, 3), moves=("rook",)))
def test_plain_boards_are_never_refused(board, tmp_path):
    first = [(0,) * len(board.shape)]
    plain = {"b.in": jg.Board(board.jumps, starts=board.starts)}
    plain |= dict.fromkeys(
        ["b.npy", "b.csv", "b.grid"][: 7 - 2 * len(board.shape)],
        jg.Board(board.jumps, starts=first),
    )
    for name, simple in plain.items():
        jg.write_board(simple, tmp_path / name)
        format = "npy" if name == "b.npy" else None  # an array has no way to say "these are jumps"
        assert jg.read_board(tmp_path / name, format=format) == simple


def test_marks_and_mazes_are_written(tmp_path):
    marked = jg.Board([[1, 0, 2], [0, 3, 1]], starts=[(1, 1)], goals=[(1, 0)], walls=[(0, 1)])
    jg.write_board(marked, tmp_path / "b.grid")
    assert (tmp_path / "b.grid").read_text(encoding="utf-8") == "1 # 2\nG ③ 1\n"
    jg.write_board(maze := jg.random_maze(seed=1), tmp_path / "b.maze")
    assert jg.read_board(tmp_path / "b.maze") == maze


@pytest.mark.parametrize("style", ["wall=@,start=I", {"wall": "@", "start": "I"}])
def test_a_maze_is_written_in_your_own_symbols(tmp_path, style):
    jg.write_board(jg.parse_board("S#\n.G"), tmp_path / "b.txt", style=style)
    assert (tmp_path / "b.txt").read_text() == "I@\n.G\n"


def test_a_refusal_names_the_loss_and_keeps_the_old_file(tmp_path):
    (file := tmp_path / "b.npy").write_text("old")
    with pytest.raises(jg.BoardError, match="lose this board's starts and moves"):
        jg.write_board(jg.Board([[1, 0]], moves="queen"), file)
    assert file.read_text() == "old"


def test_a_csv_is_read_back_without_a_warning(tmp_path):
    for seed in range(300):
        board = jg.random_board((1 + seed % 7, 1 + seed % 4), seed=seed)
        jg.write_board(board, tmp_path / "b.csv")
        with warnings.catch_warnings(action="error"):
            assert jg.read_board(tmp_path / "b.csv") == board


def test_an_analysis_is_written_as_its_board_but_a_list_is_not(tmp_path):
    jg.write_board(jg.analyze(SQUARE), tmp_path / "b.json")
    assert jg.read_board(tmp_path / "b.json") == SQUARE
    with pytest.raises(jg.BoardError, match="expected a Board, not list"):
        jg.write_board([[1, 0]], tmp_path / "b.json")
