"""A drawing gives the maze that was drawn, or an error that names the line."""

import numpy as np
import pytest

import jumpgraph as jg
from tests.formats.samples import lines
from tests.helpers import run


@pytest.mark.parametrize(
    ("rows", "moves"),
    [
        ("████████████/██S       ██/████████  ██/██ G      ██/████████████", 8),
        ("############/### S    ###/######   ###/### G    ###/############", 4),
        ("⬜⬜⬜⬜⬜/⬜S⬛⬛⬜/⬜⬜⬜⬛⬜/⬜G⬛⬛⬜/⬜⬜⬜⬜⬜", 6),
        ("⬜⬜⬜⬜⬜/⬜S⬛G⬜/⬜⬜⬜⬜⬜/⬜⬜⬜⬜⬜/⬜⬜⬜⬜⬜/⬜⬜⬜⬜⬜", 4),
        ("🧱🧱🧱🧱🧱/🧱S     🧱/🧱🧱🧱  🧱/🧱G     🧱/🧱🧱🧱🧱🧱", 6),
        (" ##########/ ##S     ##/ ######  ##/ ##G     ##/ ##########", 6),
        ("##.##/#..##/#.###/#...#/###.#", 7),
        ("######/#S   #/#### #/#/######", 6),
        ("#####//#S###/#O###//#OOG#/#####", 4),
        ("+--+--+/|S* * |/+--+* +/|G* * |/+--+--+", 3),
    ],
)
def test_a_drawing_is_read_as_it_is_meant(rows, moves):
    assert jg.solve(jg.parse_board(lines(rows))) == ("A", moves)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("+--+--+/|S : G|/+  +  +/|     |/+--+--+", "line 2: ':' in column 4"),
        ("+--+--+/|S    |/+==+  +/|G    |/+--+--+", "line 3: '=' in column 2"),
        (" _ _ _/|S!  G|/|_ _|_|", "line 2: '!' in column 3"),
        ("######/#S # #/#/#  #G#/######", "line 3: 1 cell in this row"),
        ("+--+--+--+/|S |  |G |/+  +  +  +/|/+--+--+--+", "line 4: this row is short"),
        ("########/##S...##/####..##/##G...##/########", "2 characters wide"),
        ("4/#########/#S  #   #/#      G#/#########/1 2 3 4/teleports", "--lines 2-5"),
    ],
)
def test_a_drawing_that_may_be_misread_is_refused(rows, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(lines(rows))


def test_lines_picks_a_part_of_a_file_and_keeps_their_numbers():
    text = lines("budget/9/S.#/..G/S?G")
    assert run("solve", "-", "--lines", "3-4", input=text).stdout == "A\n3\n"
    assert "line 5" in run("solve", "-", "--lines", "4-5", input=text, status=1).stderr
    assert "no line 9" in run("solve", "-", "--lines", "4-9", input=text, status=1).stderr
    assert "a first and a last" in run("solve", "-", "--lines", "4-3", input=text, status=1).stderr


def test_labels_on_a_scale_are_no_prices():
    board = jg.parse_board("y,a,b\n5,1,2\n10,3,4\n15,5,6", format="costs")
    assert board.costs.tolist() == [[1, 2], [3, 4], [5, 6]]
    assert jg.parse_board("x,10,20,30\n5,1,2,NA\n10,3,4,5\n15,5,6,7", format="costs").walls[0, 2]
    with pytest.raises(jg.BoardError, match="'<3' is no mark and no number"):
        jg.parse_board("1 2 3\n3 4 5", format="costs", symbols="wall=<3")


@pytest.mark.parametrize("floor", [0, 255])
def test_an_array_of_0_and_255_is_not_taken_for_jumps(tmp_path, floor):
    pixels = np.where(jg.random_maze(12, seed=1).walls, 255 - floor, floor).astype(np.uint8)
    np.save(tmp_path / "a.npy", pixels)
    with pytest.raises(jg.BoardError, match=r"--symbols wall=.*--input-format npy"):
        jg.read_board(tmp_path / "a.npy")
    assert (jg.read_board(tmp_path / "a.npy", format="npy").jumps == pixels).all()
    said = jg.read_board(tmp_path / "a.npy", symbols=f"wall={255 - floor}", starts=[], goals=[])
    assert said.is_maze and (said.walls == (pixels != floor)).all()
