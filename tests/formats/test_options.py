"""What the user says about a file overrides what the reader would make of it."""

import numpy as np
import pytest

import jumpgraph as jg
from jumpgraph.formats.reading import load_text
from tests.formats.samples import JUMPS, PICTURE, is_the_maze, lines, saved

SIGNS = [*"#*-+|_.=~@%xEW?/\\:<[]{}()'\",;█", "-1", "0", "9"]


def separators_for(*signs):
    packed = [""] * all(len(sign) == 1 for sign in signs)
    return [each for each in (*packed, " ", ",", ";", "\t") if each not in signs]


@pytest.mark.parametrize("role", ["wall", "goal"])
@pytest.mark.parametrize("sign", SIGNS)
def test_any_sign_can_stand_among_jumps_and_leaves_them_as_they_are(sign, role):
    jumps = np.array([[2, 4, 3, 1], [0, 0, 2, 0], [3, 0, 0, 0], [0, 0, 0, 2]])
    marked = {f"{role}s": [tuple(cell) for cell in np.argwhere(jumps == 0)]}
    for separator in separators_for(sign):
        rows = [separator.join(str(jump or sign) for jump in row) for row in jumps]
        for header in ("", "4 4\n"):
            found = jg.parse_board(header + "\n".join(rows), symbols={role: sign})
            assert found == jg.Board(jumps, starts=[(0, 0)], **marked), (separator, header)


@pytest.mark.parametrize("role", range(4))
@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.filterwarnings("ignore:.*every other column")
def test_any_sign_can_have_any_role_in_a_maze(sign, role):
    marks = [sign if place == role else usual for place, usual in enumerate("HoAB")]
    mark_of = dict(zip("#.SG", marks, strict=True))
    symbols = dict(zip(["wall", "open", "start", "goal"], marks, strict=True))
    for separator in separators_for(sign):
        text = "\n".join(separator.join(mark_of[char] for char in row) for row in PICTURE)
        assert is_the_maze(jg.parse_board(text, symbols=symbols)), separator


@pytest.mark.parametrize(
    ("text", "options", "jumps"),
    [
        ("4 0 2/3 1 +", {"symbols": "wall=0,goal=+"}, [[4, 0, 2], [3, 1, 0]]),
        ("3 2 4/1 1 0", {"symbols": "wall=1"}, [[3, 2, 4], [0, 0, 0]]),
        ("0 1 1/0 0 0", {"symbols": "open=0"}, [[1, 0, 0], [1, 1, 1]]),
        ("2 w 1/1 W 0", {"symbols": "wall=w"}, [[2, 0, 1], [1, 0, 0]]),
        ("2 * 1/1 G 0", {"symbols": "wall=*"}, [[2, 0, 1], [1, 0, 0]]),
        ("S 1 0/0 0 G", {"symbols": "wall=1", "goals": [(1, 0)]}, [[1, 0, 1], [1, 1, 1]]),
        ("x,0,1/0,B,1", {"symbols": "wall=0,start=x,goal=B"}, [[1, 0, 1], [0, 0, 1]]),
        ("A,2,,2/B,,,2", {"symbols": "wall=2,open= ,start=A,goal=B"}, [[1, 0, 1, 0], [0, 1, 1, 0]]),
        (
            "S 0 0/G   0",
            {"symbols": "wall=0,open= ", "format": "maze"},
            [[1, 1, 0, 1, 0], [1, 1, 1, 1, 0]],
        ),
        ("2 3 ③/2 1 G", {"format": "maze"}, [[2, 3, 3], [2, 1, 0]]),
        ("0 1 0/0 0 0/1 1 0", {"format": "grid"}, [[0, 1, 0], [0, 0, 0], [1, 1, 0]]),
        ("3 4/2 [/1 [/1 4", {"symbols": "wall=["}, [[3, 4], [2, 0], [1, 0], [1, 4]]),
        ("---/S1G/---", {"symbols": "wall=-,open=1"}, [[0, 0, 0], [1, 1, 0], [0, 0, 0]]),
        ("0 0 1/0 0 0", {"symbols": "wall=1,open= "}, [[1, 1, 0], [1, 1, 1]]),
        ("3 4", {"format": "grid"}, [[3, 4]]),
        ("3 4", {"header": True}, [[3, 4]]),
        ("2 2/1 1/1 0", {"header": True}, [[1, 1], [1, 0]]),
        ("Rows,3/1,2,1/2,1,1/3,1,0", {"header": True}, [[2, 1], [1, 1], [1, 0]]),
        ("1 3 0 0 9 9/2 1 0", {"goals": [(0, 2)]}, [[2, 1, 0]]),
        ("Start: (1,1)/2 1 1/1 1 0", {"starts": [(1, 1)]}, [[2, 1, 1], [1, 1, 0]]),
        ("# start 1,1/2 1 1/1 1 0", {"starts": [(1, 1)]}, [[2, 1, 1], [1, 1, 0]]),
    ],
)
def test_an_option_settles_the_reading(text, options, jumps):
    assert jg.parse_board(lines(text), **options).jumps.tolist() == jumps


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("3 4 3 2 4/2 3 3 3 2/" * 3 + "4 4 3 2 *", {"format": "maze"}, "line 1: '3' .* no meaning"),
        ("000/000", {"format": "maze", "symbols": "open=0"}, "no wall, start or goal"),
        ("2 1 3/1 1 0", {"format": "contest"}, "line 2: .* the number of players"),
        ("# 1/1 0", {"format": "contest"}, "line 1: the first line must hold the sizes"),
        ("2 2/11/10", {"format": "contest"}, "line 3: the file ends after 1 number"),
        ("2 2/1/1 1/1 0/0 0", {"header": False}, "line 2: 1 cell in this row"),
        ("2 2/1/1 1/1 0/0 0", {"format": "grid"}, "line 2: 1 cell in this row"),
        (",1,2/1,1,2/2,1,0", {"header": False}, "line 1: entry 1 is empty"),
        ("#S.o/#..G", {"symbols": "start=o"}, "'S' .* no meaning"),
        ("..#./..../0 0/1 2", {"starts": [(0, 0)]}, "lines 3 and 4 .* --start and --goal"),
        ("..#./..../0 0/1 2", {"goals": [(1, 2)]}, "lines 3 and 4 .* --start and --goal"),
    ],
)
def test_a_file_that_does_not_fit_the_option_is_refused(text, options, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(lines(text), **options)


def test_the_header_option_drops_row_numbers_too():
    with pytest.warns(jg.BoardWarning, match="line 2: the first column counts up"):
        board = jg.parse_board("0,1,2\n1,1,2\n2,1,0", header=True)
    assert board.jumps.tolist() == [[1, 2], [1, 0]]


def test_an_empty_row_is_named_if_the_user_calls_blanks_floor():
    with pytest.warns(jg.BoardWarning, match="line 2: this empty row"):
        jg.parse_board("S,1,\n,,\n,1,G", symbols="wall=1,open= ")


@pytest.mark.parametrize(
    "content",
    [
        saved(JUMPS.astype(float)),
        f'{{"format": "jumpgraph-board", "version": 1, "jumps": {JUMPS.tolist()}}}',
    ],
    ids=["floats", "json"],
)
def test_symbols_that_cannot_apply_are_not_ignored_in_silence(content):
    with pytest.warns(jg.BoardWarning, match="--symbols is ignored"):
        assert not jg.parse_board(content, symbols="wall=1").walls.any()


def test_a_lattice_is_read_as_a_picture_if_the_user_calls_its_lines_walls():
    board = jg.parse_board(lines("+--+--+/|S    |/+--+  +/|G    |/+--+--+"), symbols="wall=+-|")
    assert jg.solve(board) == ("A", 8)


@pytest.mark.parametrize(
    ("text", "options", "description"),
    [
        ("Mine/2 3/2 1 1/1 1 0", {}, "jump board, below 1 line of heading, with a size line"),
        ("2/3/2 1 1/1 1 0", {}, "jump board, with a size line"),
        (",0,1/0,2,1/1,1,0", {}, "jump board, commas, with row and column labels"),
        ("5;6;7/2;1;1", {"header": True}, "jump board, semicolons, with a header"),
        ("[[2, 1], [1, 0]]", {}, "jump board, an array literal"),
    ],
)
def test_the_layout_that_was_found_is_described(text, options, description):
    assert load_text(lines(text), **options).description == description
