import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jumpgraph as jg
from jumpgraph.formats.as_text import format_numbers
from jumpgraph.formats.reading import load_text
from tests.formats.samples import AS_SAVED, JUMPS, saved

GRID = jg.Board(JUMPS, starts=[(0, 0)])
RACE = GRID.replace(starts=[(0, 1), (2, 0)])
CONTEST = "3 4\n2\n2 1 3 1\n1 2 2 3\n3 1 1 0\n0 1\n2 0\n"
MAZE_TEXT = "#####\n#S  #\n# #G#\n#####\n"
WALLS = np.array([[char == "#" for char in row] for row in MAZE_TEXT.split("\n")[:4]])
MAZE = jg.Board(~WALLS, walls=WALLS, starts=[(1, 1)], goals=[(2, 3)])


GRIDS = [
    "2 1 3 1\n1 2 2 3\n3 1 1 0",
    "3 4\n2 1 3 1\n1 2 2 3\n3 1 1 G\n",
    "3 4\n2131\n1223\n3110\n",
    "2131\n1223\n311★\n",
    "②\t1\t3\t1\n1\t2\t2\t3\n3\t1\t1\t*\n",
    "2\t\t1\t3\t1\n1\t2\t2\t3\n3\t1\t1\t0\n",
    "2,1,3,1,\n,,,,\n1,2,2,3,\n3,1,1,g,\n",
    ",,,,\n,2,1,3,1\n,1,2,2,3\n,3,1,1,0\n",
    'sep=;\n"2";"1";"3";"1"\n1,0;2,0;2,0;3,0\n3;1;1;0\n',
    "2, 1, 3, 1;\n1, 2, 2, 3;\n3, 1, 1, 0;\n",
    ",0,1,2,3\n0,2,1,3,1\n1,1,2,2,3\n2,3,1,1,0\n",
    ",A,B,C,D\n1,2,1,3,1\n2,1,2,2,3\n3,3,1,1,0\n",
    ",A,B,C,D\n-,-,,,\n1.0,2,1,3,1\n2.0,1,2,2,3\n3.0,3,1,1,0\n",
    ",A,B,C,D\n3,2,1,3,1\n2,1,2,2,3\n1,3,1,1,0\n",
    "#,1,2,3,4\n1,2,1,3,1\n2,1,2,2,3\n3,3,1,1,0\n",
    "3 x 4\n2 1 3 1\n1 2 2 3\n3 1 1 0\n",
    "fila,1,2,3,4\n1,2,1,3,1\n2,1,2,2,3\n3,3,1,1,0\n",
    "int[,] m = new int[3,4] { /* rows */ {2, 1, 3, 1},\n {1, 2, 2, 3}, {3, 1, 1, 0}};\n",
    "row,1,2,3,4\n1,2,1,3,1\n2,1,2,2,3\n3,3,1,1,0\n",
    '"","V1","V2","V3","V4"\n"1",2,1,3,1\n"2",1,2,2,3\n"3",3,1,1,0\n',
    ",1,2,3,4\nA,2,1,3,1\nB,1,2,2,3\nC,3,1,1,0\n",
    "x,c0,c1,c2,c3\nr0,2,1,3,1\nr1,1,2,2,3\nr2,3,1,1,0\n",
    "2,0 1,0 3,0 1,0\n1,0 2,0 2,0 3,0\n3,0 1,0 1,0 0,0\n",
    "a,b,c,d\n2,1,3,1\n1,2,2,3\n3,1,1,0\n",
    "   0  1  2  3\n0  2  1  3  1\n1  1  2  2  3\n2  3  1  1  0\n",
    "| 2 | 1 | 3 | 1 |\n|:-:|---|---|--:|\n| 1 | 2 | 2 | 3 |\n| 3 | 1 | 1 | **G** |\n",
    "| |A|B|C|D|\n|-|-|-|-|-|\n|1|2|1|3|1|\n|2|1|2|2|3|\n|3|3|1|1|0|\n",
    "+---+---+\n| 2 | 1 | 3 | 1 |\n+---+\n| 1 | 2 | 2 | 3 |\n| 3 | 1 | 1 | 0 |\n+---+\n",
    "┌─┬─┬─┬─┐\n│2│1│3│1│\n├─┼─┼─┼─┤\n│1│2│2│3│\n│3│1│1│0│\n└─┴─┴─┴─┘\n",
    str(JUMPS),
    repr(JUMPS.astype(np.int8)),
    repr(JUMPS.astype(float)),
    f"board = {JUMPS.tolist()}  # from the slides\n",
    "int m[3][4] = {\n  {2, 1, 3, 1}, /* top */\n  {1, 2, 2, 3},\n  {3, 1, 1, 0},\n};\n",
    "[2, 1, 3, 1]\n[1, 2, 2, 3]\n[3, 1, 1, 'G']\n",
    saved(JUMPS, delimiter=",", header="made with numpy").decode(),
    f'{{"format": "jumpgraph-board", "version": 1, "jumps": {JUMPS.tolist()}}}',
    "```text\n2 1 3 1\n1 2 2 3\n3 1 1 0\n```\n",
]
MAZES = [
    MAZE_TEXT,
    "#####\n#a..#\n#.#b#\n#####",
    "4 5\n#####\n#S..#\n#.#E#\n#####",
    "XXXXX\nXS  X\nX XGX\nXXXXX",
    "%%%%%\n%P o%\n%G%.%\n%%%%%",
    "█████\n█S  █\n█ █G█\n█████",
    "-----\n|I  |\n| @D|\n-----",
    "-----\n|©  |\n| \x01×|\n-----",
    "#,#,#,#,#\n#,S,,,#\n#,,#,G,#\n#,#,#,#,#",
    "#\t#\t#\t#\t#\n#\tS\t\t\t#\n#\t\t#\tG\t#\n#\t#\t#\t#\t#",
    "|#|#|#|#|#|\n|-|-|-|-|-|\n| # | S | . | . | # |\n|#| |#|G|#|\n|#|#|#|#|#|",
    f"maze = {[list(row) for row in MAZE_TEXT.splitlines()]}",
    'char maze[4][6] = {\n  "#####",\n  "#S  #",  // the start\n  "# #G#",\n  "#####"\n};',
    "#,#,#,#,#\n#,S,.,.,#\n#,.,#,G,#\n#,#,#,#,#",
]
CONTESTS = [
    CONTEST,
    "3 4 // rows, columns\n2 // players\n2 1 3\n1 1 2 2 3 3\n1 1 0\n0 1 // A\n2 0",
    "3 4\n2\n" + "".join(f"{jump}\n" for jump in JUMPS.flat) + "0 1\n2 0\n",
    "3,4,,\n2,,,\n2,1,3,1\n1,2,2,3\n3,1,1,0\n0,1,,\n2,0,,\n",
]
SAMPLES = [(t, GRID) for t in GRIDS] + [(t, MAZE) for t in MAZES] + [(t, RACE) for t in CONTESTS]


@pytest.mark.parametrize(("text", "board"), SAMPLES)
def test_a_board_is_read_the_same_however_it_is_saved(text, board):
    for way, save in AS_SAVED.items():
        assert jg.parse_board(save(text)) == board, way


@pytest.mark.parametrize("comment", ["# encoding: cp1252", "# -*- coding: utf-16 -*-"])
def test_a_comment_does_not_choose_the_encoding(comment):
    assert jg.parse_board(f"{comment}\n2 1 1\n1 ★ 1\n".encode()).goals == ((1, 1),)


def test_latin_1():
    assert jg.parse_board(("Labirinto nº 1\n" + MAZES[7]).encode("latin-1")) == MAZE


@pytest.mark.parametrize(
    ("text", "options", "warning", "shape"),
    [
        (CONTEST.replace("3 4", "4 3", 1), {}, "line 1: the sizes say 4×3", (3, 4)),
        (CONTEST + "\nA\n3\n", {}, "line 9: text after the last player", (3, 4)),
        (CONTEST.rstrip() + " the end", {}, "line 7: text after the last player", (3, 4)),
        ("2 2\n1 1\n1 0", {}, "--no-header", (2, 2)),
        ("Board 1\n1 1\n2 0", {}, "taken for a title", (2, 2)),
        (",A,B\n5,1,2\n6,2,0", {}, "line 2: the first column has no heading", (2, 2)),
        ("w,x,y,z\n1,1,1,1\n2,1,1,1\n3,1,1,0", {}, "first column counts up", (3, 4)),
        ("C,B,A,\n1,1,1,1\n1,1,1,2\n1,1,1,3", {}, "last column counts up", (3, 4)),
        ("3 2\n1 1\n1 0", {}, "like a line of sizes", (3, 2)),
        ("2 4 0 0\n1 1 1 1\n1 1 1 0", {}, "like a line of sizes", (3, 4)),
        ("1 1\n1 0\nAnswer: two moves", {}, "line 3: text below", (2, 2)),
        ("0,2,1\n1,1,2\n2,1,0", {}, "first column counts up", (3, 3)),
        ("|1|2|3|\n|-|-|-|\n|2|1|G|", {}, "--header", (2, 3)),
        (MAZE_TEXT + "S = start, G = goal", {}, "line 5: text below", (4, 5)),
        ("    S..\n    ###\n    G..", {}, "an indent", (3, 7)),
        ("S . #\n# . G", {}, "--input-format maze", (2, 3)),
        ("S# \n  #\n\n# G", {}, "line 3: this blank line", (3, 3)),
        ("# 1\n1 0", {}, "--start", (2, 2)),
    ],
)
def test_doubts_are_voiced(text, options, warning, shape):
    with pytest.warns(jg.BoardWarning, match=warning):
        assert jg.parse_board(text, **options).shape == shape


@pytest.mark.parametrize(
    ("text", "message", "options", "shape"),
    [
        ("0,1,2\n1,1,2\n2,1,0", "--header", {"header": False}, (3, 3)),
        ("0 1 0\n0 0 0\n1 1 0", "wall=1", {"format": "grid"}, (3, 3)),
        ("S 0 0\n1 1 0\nG 0 0", "wall=1", {"symbols": "wall=1"}, (3, 3)),
        ("1 1 1\n1 0 1\n1 1 1", "wall=1", {"format": "grid"}, (3, 3)),
        ("Start: (1,1)\n2 1\n1 G", "line 1: .* --start", {"starts": [(0, 0)]}, (2, 2)),
        ("2 1 1\n1 1 0\n\n1 1 1\n1 1 0", "line 4: 2 blocks", {"format": "grid"}, (4, 3)),
        (MAZE_TEXT + "\n" + MAZE_TEXT, "line 5: a second maze", {"lines": (6, 9)}, (4, 5)),
    ],
)
def test_a_reading_that_is_probably_wrong_needs_an_option(text, message, options, shape):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(text)
    assert jg.parse_board(text, **options).shape == shape


@pytest.mark.parametrize(
    ("text", "options", "shape"),
    [
        ("0,1,2\n1,1,2\n2,1,0", {"header": False}, (3, 3)),
        ("0,1,2\n2,1,2\n2,1,0", {"header": True}, (2, 3)),
        ("2 2\n1 1\n1 0", {"header": False}, (3, 2)),
        ("2 2\n1 1\n1 0", {"header": True}, (2, 2)),
        ("S . #\n# . G", {"format": "maze"}, (2, 5)),
        ("3 4", {"header": False}, (1, 2)),
        ("My board\n1 2 1\n2 1 1\n3 1 0", {}, (3, 3)),
        ("Maze 3\n" + CONTEST, {}, (3, 4)),
        ("Rows,3\n1,2,1\n2,1,1\n3,1,0", {}, (3, 3)),
        ("#####\n#②1G#\n#####", {}, (3, 5)),
        ("3 1\n1\n1\n2", {}, (3, 1)),
        ("3\n211\n122\n110", {}, (3, 3)),
        ("2 1 2\n1\n1 1\n1 0\n0 0 0", {}, (2, 1, 2)),
        ("4\n1\n1 1 1 0\n0", {}, (4,)),
        ("[[[1, 1]], [[1, 0]]]", {}, (2, 1, 2)),
        ("Maze A\n======\n" + MAZE_TEXT, {}, (4, 5)),
        ("Maze A\n------\n" + MAZE_TEXT, {}, (4, 5)),
        ("S #\n   \n# G", {}, (3, 3)),
        ("----\n|I0|\n|1D|\n----", {"symbols": "wall=1,open=0"}, (4, 4)),
        ("  S\n#\nG", {}, (3, 3)),
        ("S# \n   \nG# ", {}, (3, 3)),
    ],
)
def test_shapes_read_without_doubt(text, options, shape):
    assert jg.parse_board(text, **options).shape == shape


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("Dear all,\nsee you soon", "no board found"),
        ("3 4\n", "a size line with no board"),
        ("3 4\n2\n", "line 2: the file ends after 0 numbers"),
        (CONTEST[:-4], "line 6: the file ends after 1 of 2 players"),
        (CONTEST.replace("1 2 2 3", "1 2 3"), "line 4: 3 numbers, but a row of a 3×4 board has 4"),
        (CONTEST.replace("1 2 2 3", "1 2 x 3"), "line 4: 'x' is not a number"),
        (CONTEST.replace("1 2 2 3", "1 2 -2 3"), "line 4: '-2' is negative"),
        (CONTEST.replace("2 0\n", "3 0\n"), r"line 7: .* player B at \(3,0\) is off the"),
        (CONTEST.replace("0 1\n", "0 1 1\n"), "line 6: player A needs 2 coordinates"),
        (CONTEST.replace("\n2\n", "\n"), "line 5: .* numbers that are no row"),
        (CONTEST.replace("\n2\n", "\n2000000\n"), "line 2: 2,000,000 players"),
        ("20000 20000\n1\n1 2 3", "line 1: .* the limit is 250,000,000"),
        ("15000 15000\n1\n1 2 3", "the file ends after 3 numbers"),
        ("1 " * 9 + "\n1\n1", "1 to 8 dimensions"),
        ("1 2\n1 " + "9" * 6000, "line 2: .* too large"),
        ("9" * 6000, "line 1: .* too large.* --input-format grid"),
        (b"2 2\n2000000\n" + b"0 0\n" * 20_000 + b"x", "line 2: 2,000,000 players"),
        ("1 2 3\n1 2.5 3", "line 2: '2.5' is not a whole number"),
        ("1 x 3\n1 2 3\n1 2 0", "line 1: 'x' is not a number"),
        ("about 2,1,3\n1,2,3\n1,2,0", "line 1: 'about 2' is not a number"),
        ("1\t\t3\n1\t2\t3\n1\t2\t0", "line 1: entry 2 is empty"),
        ("#REF!,1,3\n1,2,3\n1,2,0", "line 1: '#REF!' is not a number"),
        ("1\t1\n#DIV/0!\t2\n1\t0", "line 2: '#DIV/0!' is not a number"),
        ("n/a,1,3\n1,2,3\n1,2,0", "line 1: 'n/a' is not a number"),
        ("12x4\n1234\n1230", "line 1: 'x' is not a number"),
        ("1 2 3\n1 2\n1 2 0", "line 2: 2 cells in this row, but 3"),
        ("1,,3\n1,2,\n,2,0", "line 1: entry 2 is empty"),
        ('1,2\n"1,000",0', "'1,000' is not a number"),
        ("3\n211\n122", "line 3: the file ends after 2 rows"),
        ("1 * 1\n* 1 0", "--symbols"),
        ("S 2 1\n1 1 0", "hides its jump"),
        ("[[1, 2], [1, 0]", "never closed"),
        ("[[1, 2], [#aa]]", "empty list"),
        ("[[1, 2], [1]]", "1 cell in this row"),
        ("[[1, ..., 2], [1, ..., 0]]", "hides part"),
        ("[" * 100_000, "nested more than 8"),
        ('{"jumps":' + "[" * 100_000, "nested more than 8"),
        ('{"format": "jumpgraph-board", "version": 4}', "version '4'"),
        ('{"format": "jumpgraph-board",\n"version": 1', "line 2: the JSON is damaged"),
        ("#####\n#S?G#\n#####", r"line 2: '\?' in column 3"),
        ("##?##\n#S G#\n#####", "line 1"),
        ("#####\n#S1 G\n#####", "line 2"),
        ("#####\n#S  #\n#####", "--goal"),
        (".--.--.\n|S    |\n:--:  :\n|G    |\n:--:--:", "between the cells"),
        (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "damaged or cut short"),
        (b"2 1 1\n1 1 0\x03\x04", "binary file"),
        (saved(JUMPS)[:-8], "header promises 96 bytes"),
        (saved(np.array([[None]])), "holds object values"),
        (saved(JUMPS - 1), r"-1 at \(2,3\) is negative"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_faulty_file_is_refused_with_place_and_cause(text, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(text)


@pytest.mark.parametrize(("wall", "free"), ["01", "10"])
def test_a_matrix_of_zeros_and_ones_either_way_round(wall, free):
    matrix = np.where(WALLS, int(wall), int(free))
    for content in (format_numbers(matrix), format_numbers(matrix).replace(" ", ""), saved(matrix)):
        options = {"symbols": f"wall={wall}", "starts": MAZE.starts, "goals": MAZE.goals}
        assert jg.parse_board(content, **options) == MAZE


def test_symbols_override_the_usual_meanings():
    text = MAZE_TEXT.translate(str.maketrans("#SG ", "SG#o"))
    assert jg.parse_board(text, symbols="wall=S,start=G,goal=#,open=o") == MAZE


def test_npy_in_any_layout():
    for array in (JUMPS, np.asfortranarray(JUMPS), JUMPS.astype(">f4"), JUMPS.astype(np.uint8)):
        assert jg.parse_board(saved(array)) == GRID


def test_a_file_stored_in_version_1_opens_whole():
    options = {"starts": [(1, 0), (0, 0)], "goals": [(0, 2), (1, 2)], "moves": "queen"}
    expected = jg.Board([[2, 0, 5], [1, 1, 0]], walls=[(0, 1)], **options)
    assert jg.read_board("tests/formats/stored/board-v1.json") == expected


def test_scanning_agrees_with_split_across_blocks():
    rng = np.random.default_rng(1)
    numbers = rng.integers(0, 2**31, (700, 90)) >> rng.integers(0, 31, (700, 90))
    text = format_numbers(numbers)
    assert text == "".join(" ".join(map(str, row)) + "\n" for row in numbers)
    assert (jg.parse_board(text).jumps == numbers).all()
    for separator, most in [(" ", 10), (",", 10), (" ", 10**9), ("\t", 10**9)]:  # the fast path
        assert (
            jg.parse_board(format_numbers(numbers % most, separator)).jumps == numbers % most
        ).all()


PIECES = [*"0123129 \n\n\t,;|#G*S-.[]{}()\"'=/x③\0\x0c²", "\r\n", "e9", "1 1\n", "+-+", "abc"]


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([*GRIDS, *MAZES, *CONTESTS, saved(JUMPS).decode("latin-1")]))
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 3, 999]))
        text = text[:at] + draw(st.sampled_from(["", *PIECES])) + text[at + cut :]
    return text.encode("latin-1" if text.startswith("\x93") else "utf-8", "replace")


@settings(max_examples=max(1500, settings.default.max_examples * 6))
@given(
    st.binary() | damaged() | st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from([None, None, None, "contest", "grid", "maze", "json", "npy"]),
    st.sampled_from([None, None, True, False]),
    st.sampled_from([None, None, "wall=1", "wall=*,goal=x"]),
)
def test_any_bytes_give_a_board_or_a_board_error(data, format, header, symbols):
    try:
        board = load_text(data, format=format, header=header, symbols=symbols).board
    except jg.BoardError as error:
        assert str(error).startswith("<text>")
    else:
        assert board.size > 0
