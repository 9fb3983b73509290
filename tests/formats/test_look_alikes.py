"""Files that are close to another layout: each guess of the reader stops where it should."""

from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import jumpgraph as jg
from jumpgraph.formats.reading import load_text
from jumpgraph.formats.text import scanning
from tests.formats.samples import is_the_maze, lines, maze

# Each is read with this shape, without a warning.
PLAIN = {
    "two sizes, not a contest in one dimension": ("2/2/1 1/1 0", (2, 2)),
    "a start that only fits the sizes as given": ("2 3/1/1 1/1 1/1 0/0 2", (2, 3)),
    "a six-number header above one column": ("2 1 0 0 1 0/1/0/0", (2, 1)),
    "a column of long numbers under six numbers": ("2 1 0 0 1 0/12/10/0", (2, 1)),
    "a long number under its size": ("1 1/44", (1, 1)),
    "a row that begins with 0 is no size": ("0\t2", (1, 2)),
    "two columns that are not two boards": ("1 2/3 1/3 3/0 3/2 3", (5, 2)),
    "two columns without a closing line": ("2 2/0 2/0 0/1 2", (4, 2)),
    "a row of four digits is not two cells": ("1010/1110/0110", (3, 4)),
    "ones without a zero": ("1 1 1/1 G 1/1 1 1", (3, 3)),
    "ones and zeros that have walls already": ("1 1 1/1 0 1/# 1 1", (3, 3)),
    "ones with two ends, but no floor": (
        "1 1 1 1 1/1 2 1 1 1/1 1 1 1 1/1 1 1 3 1/1 1 1 1 1",
        (5, 5),
    ),
    "a blank line where the floor is dots": ("S# /  .//# G", (3, 3)),
    "a blank line in a closed maze": ("#####/#S  #//# #G#/#####", (4, 5)),
    "an empty row in a closed table": ("#,#,#,#/#,S,,#/,,,/#,,G,#/#,#,#,#", (4, 4)),
    "an empty row where the floor is dots": ("S,.,/,,/,#,G", (2, 3)),
    "a rule between every two rows but one": ("|2|1|1|/|1|1|3|/|-|-|-|/|3|1|1|/|1|1|0|", (4, 3)),
    "rows that end in empty cells": ("S,,,,/#,,,,/#,,,,/#,#,,,G", (4, 5)),
    "a sparse maze in Markdown": (
        "| S |   |   |/|---|---|---|/|   | # |   |/|   |   | G |",
        (3, 3),
    ),
    "an empty heading": ("|   |   |/|:-:|:-:|/| S |   |/|   | G |", (2, 2)),
    "a ruled maze": ("+---+---+/| S |   |/+---+---+/|   | G |/+---+---+", (2, 2)),
    "a sheet's margin round a maze of dots": (",,,,/,S,.,#,/,#,.,G,/,,,,", (2, 3)),
    "tabs after the rows of a drawing": ("#####\t/#S G#\t\t/#####", (3, 5)),
    "trailing blanks where the floor is dots": ("S..  /#.#  /G.   ", (3, 3)),
    "ragged rows of an open maze": ("S  #/ #/  #  G", (3, 6)),
    "one row with blanks between its marks": ("  S # G", (1, 7)),
    "one float that looks like a list's number": ("2 1 3/1. 2 2/3 1 0", (3, 3)),
    "floats that do not count up": ("2. 1 3/1. 2 2/3. 1 0", (3, 3)),
    "floats all along rows that count up": ("1. 1. 3./2. 2. 2./3. 1. 0.", (3, 3)),
    "a heading of several words": ("my own first board/1 2 1/2 1 1/3 1 0", (3, 3)),
    "a title above a maze in a table": ("a,b,c/S,#,./.,.,./G,#,.", (3, 3)),
    "a size as wide as the rows": ("2 x 3/2 1 1/1 1 0", (2, 3)),
    "a number in brackets above a column": ("(1)/2 2/1/1/1/0", (2, 2)),
    "a title in a frame of walls": ("#####/# My maze #/#####/XXXXXX/XS  GX/XXXXXX", (3, 6)),
    "a title in a frame of the maze's own walls": ("###/Easy one/###/#####/#S G#/#####", (3, 5)),
    "a title underlined with stars": ("Easy one/********/#####/#S G#/#####", (3, 5)),
    "one list on one line": ("[2, 1, 1, 0]", (1, 4)),
    "a size line above a list": ("2 3/[[2, 1, 1], [1, 1, 0]]", (2, 3)),
    "constants above a list": ("R = 2/C = 3/b = [[2, 1, 1], [1, 1, 0]]", (2, 3)),
    "digits in quotes": ("[['2', '1', '10'], ['1', '1', '0']]", (2, 3)),
    "a frame without thin walls": ("+---+/|S G|/+---+", (3, 5)),
    "six columns with an open border": ("1,0,1,0,0,1/0,0,0,0,0,0/1,1,0,0,1,0/0,1,0,0,0,0", (4, 6)),
    "six columns with a cell twice": ("0 0 1 1 1 1/1 1 1 1 1 1/1 0 1 1 1 1/0 1 1 1 1 2", (4, 6)),
}

# Each gets this warning.
DOUBTFUL = [
    ("XXXXX/XSXGX/XXXXX/1 1/1 3", "line 4: .* their order is not known"),
    ("| S | # |/|---|---|/|   |   |/| # | G |", "line 3: this empty row"),
    ("S...G/0 0/0 4", "line 2: .* their order is not known"),
    ("#####/#S G#/#####/15", "line 4: text below the board"),
    ("S~/.##G/....", "line 1: .* taken for a title"),
    ("1 3/2 1 0/0/1 3/1 1 0", "line 4: text after the closing 0"),
    ("3 2/2 1 1/1 1 0", "line 1: .* says 3×2, but the rows show 2×3"),
    ("21 2/1 1/1 0", "line 1: .* like a line of sizes"),
    ("2-2/1 1/1 0", "line 1: .* taken for a title"),
    ("?,A,B,C/1,2,1,3/2,1,2,G", "line 2: the first column counts up"),
    ("#+###/#SG+#/#-###", "'.' is read as a wall"),
    (",1,2/A,2,1/A,1,0", "line 2: the first column has no heading"),
]

# Each is refused with this message.
FAULTY = [
    ("XXXXX/XxS  X/X XGX/XXXXX", "line 2: 6 cells in this row"),
    ("S.#./.#/...G", "line 2: 2 cells in this row"),
    ("S.X/...", "the one 'X' is not read as the goal"),
    ("10111/10001/11101/10001/11101", "wall=1"),
    ("2,,3,1/1,2,3/1 1,0", "line 1: entry 2 is empty"),
    ("2 2/1/1,1/,0/0 0", "line 4: an entry is empty"),
    (",1,2/A,2,1/,1,0", "line 2: 'A' is not a number"),
    (",A,B,C/1,2,1,3/,1,2,G", "line 3: entry 1 is empty"),
    ("1 3/4/1 1 0 0/0 0", "line 3: the 3 cells of a 1×3 board end in the middle"),
    ("2 1/0", "line 2: the file ends after 0 numbers"),
    ("2 2/1/1 1/1 0/0 0 0", "line 5: player A needs 2 coordinates"),
    ("1 3/00", "line 2: 2 cells in this row, but the size line"),
    ("211/0/1", "line 1: 3 cells in this row, but 1"),
    ("3 3 1 3 3 1/2 2 2 2 4 2/1 1 2 3 1/4 1 1 1 3 1", "line 3: 5 cells in this row, but 6"),
    ("1 2/1 0/1 2 0 0 0 1/1 0", "line 3: .* but more follows"),
    ("1 3/2 1 0/2 2", "line 3: .* but more follows"),
    ("1 3/2 1 0/20000 20000/1 1 0", "line 3: .* the limit is 250,000,000"),
    ("..#/.../0 0/1 2", "line 3: .* --start and --goal"),
    ("2 4 0 0/1 2 1 3 1/2 1 1 0 1", "line 1: 4 cells in this row"),
    ("2 1 G */1 1 1 0", r"line 1: '\*' is not a number"),
    ("2 1 −3/1 1 0", "line 1: '−3' is negative"),
    ("#####/#.①1G#/#####", "line 2: "),
    ("#?~&!/#S G#/#####", "line 1: .* no meaning"),
    ("#,#x#,#,#/#,S,,#/#,,G,#/#,#,#,#", "line 1: '#x#' is not a number"),
    ("#,#,#,#/#,S,G##,#/#,#,#,#", "line 2: 'G##' is not a number"),
    ("#####/#S\x10G#/#####", "line 2: .* in column 3 has no meaning"),
    ("  S/0/G", "line 2: '0' in column 1 has no meaning"),
    ("[[[1, 1]G, [[1, 0]]]", "line 1: .* stands between the lists"),
    ("[[2, 1], [1, 0]] 3", "line 1: '3' follows the array"),
    ("[[1, 2],/[...],/[1, 0]]", "line 2: '...' hides"),
    ("int m[2][2] = {2, 1, 1};", "line 1: one list may hold several rows"),
    ("[2, 1, 1,/1, 1, 0]", "line 1: one list may hold several rows"),
    ("int b[3][2] = {{2, 1}, {1, 0}};", "declared as 3×2, but holds 2×2"),
    ("[2 1 3; 1 2 0]", "line 1: ; seems to end a row"),
    ("[2,1,3;1,2,0]", "line 1: ; seems to end a row"),
    ("My board/2 1; 1 0", "line 2: ; seems to end a row"),
    ("1. 2 1 3/2. 1 2 2/3. 3 1 0", "line 1: the lines are numbered"),
    ("1) S.#/2) ..G", "line 1: the lines are numbered"),
]


@pytest.mark.parametrize(("text", "shape"), PLAIN.values(), ids=PLAIN)
def test_what_only_resembles_another_layout_is_read_without_doubt(text, shape):
    assert jg.parse_board(lines(text)).shape == shape


@pytest.mark.parametrize(("text", "warning"), DOUBTFUL)
def test_what_may_be_another_layout_gets_a_warning(text, warning):
    with pytest.warns(jg.BoardWarning, match=warning):
        jg.parse_board(lines(text))


@pytest.mark.parametrize(("text", "message"), FAULTY)
def test_damage_does_not_pass_for_another_layout(text, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(lines(text))


def test_a_single_x_is_no_wall_beside_a_frequent_mark():
    assert is_the_maze(jg.parse_board(maze("*.SX")))


def test_a_row_longer_than_a_piece_of_the_fast_path():
    assert jg.parse_board("12 " * 100_000 + "\n" + "3 " * 100_000).jumps[:, -1].tolist() == [12, 3]


@given(st.data(), st.sampled_from(",;\t"))
def test_the_fast_path_reads_what_the_splitter_reads(data, separator):
    gaps = st.sampled_from([separator] * 9 + [" ", separator * 2, f" {separator} "])
    row = st.lists(st.tuples(st.integers(0, 120).map(str), gaps), min_size=2, max_size=4)
    table = data.draw(st.lists(row, min_size=2, max_size=4))
    text = "\n".join("".join(sum(row, ())[:-1]) for row in table)

    def outcome():
        try:
            return load_text(text, header=False).board
        except jg.BoardError as error:
            return str(error)

    with mock.patch.object(scanning, "_plain_numbers", return_value=None):
        slow = outcome()
    assert outcome() == slow
