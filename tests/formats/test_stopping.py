"""A board that was probably misread gets no verdict, and the message names the way out."""

import re

import numpy as np
import pytest

import jumpgraph as jg
from tests.formats.samples import lines
from tests.helpers import run


def solved(text, *options):
    result = run("solve", "-", *options, input=text)
    assert not result.stderr
    return " ".join(result.stdout.split())


def refusal(text):
    result = run("solve", "-", input=text, status=1)
    assert not result.stdout
    return result.stderr


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([".SwwG", ".###.", "....."], 1),
        (["SwtrG", ".###.", "....."], 1),
        ([".wtvk", "S###.", "....G"], 1),
        (["My maze", "S^^G", ".##.", "...."], 2),
        ([".....", ".###.", ".SwwG"], 3),
        (["S,~,G", ".,#,.", ".,.,."], 1),
        (["x x x", "1 1 1", "1 1 0"], 1),
        (["S...", "////", "...G"], 2),
        (["////", "S..G", "...."], 1),
        (["S..G", "....", "////"], 3),
        (["#####", "#S..#", "#//##", "#..G#", "#####"], 3),
        (["######", "#// S#", "#   G#", "######"], 2),
        (["2111", "----", "1121", "1110"], 2),
    ],
)
def test_a_line_that_could_be_a_row_stops_the_reading(rows, line):
    with pytest.raises(jg.BoardError, match=f"line {line}: .*--symbols"):
        jg.parse_board("\n".join(rows))


def test_each_option_that_is_named_settles_such_a_line():
    text = lines(".SwwG/.###./.....")
    assert "--header" in refusal(text)
    assert solved(text, "--symbols", "wall=w") == "A 9"
    assert solved(text, "--header") == "A 5"
    assert solved("#####\n#S..#\n#//##\n#..G#\n#####", "--symbols", "wall=/") == "SEM VENCEDORES"


@pytest.mark.parametrize(("start", "goal"), ["23", "34", "95", "SG"])
@pytest.mark.parametrize("separator", [" ", ",", ""])
def test_a_maze_in_digits_gets_no_verdict_as_jumps(start, goal, separator):
    rows = f"001000/0{start}1010/000010/111010/00001{goal}".split("/")
    text = lines(*map(separator.join, rows))
    assert "--symbols wall=1" in refusal(text) and "--input-format grid" in refusal(text)
    assert solved(text, "--symbols", f"wall=1,start={start},goal={goal}") == "A 11"
    with pytest.raises(jg.BoardError, match="looks like a maze"):
        jg.parse_board(text)


@pytest.mark.parametrize(("wall", "floor"), [(1, 0), (0, 1), (2, 1), (8, 0)])
def test_a_maze_in_digits_with_a_border_gets_no_verdict_as_jumps(wall, floor):
    for seed in range(20):
        digits = np.where(jg.random_maze((9, 12), seed=seed).walls, wall, floor)
        digits[0, 1] = digits[-1, -2] = floor
        text = lines(*(" ".join(map(str, row)) for row in digits))
        assert f"--symbols wall={wall}" in refusal(text)
        assert solved(text, "--input-format", "grid")


def test_a_jump_board_of_zeros_and_ones_is_written_so_that_it_needs_no_option(tmp_path):
    jg.write_board(jg.Board([[0, 1, 0], [0, 0, 0], [1, 1, 0]], starts=[(0, 0)]), tmp_path / "b.csv")
    assert solved((tmp_path / "b.csv").read_text("utf-8")) == "SEM VENCEDORES"


@pytest.mark.parametrize(
    ("text", "words", "options", "verdict"),
    [
        ("0,1,2/2,1,1/1,1,0", "line 1: .*--header", "--header", "A 2"),
        ("S.X/...", "goal=X", "--symbols goal=X", "A 2"),
        ("# start 1,1/2 1 1/1 1 0", "line 1: .*--start", "--start 1,1", "A 1"),
        ("2 1 1/1 1 0/# Goal: (0, 2)", "line 3: .*--goal", "--goal 0,2", "A 1"),
        ("..../.##./..../Start: (0,3)", "line 4: .*--start", "--start 0,3", "A 2"),
        ("2 1 1/1 1 0//1 1 1/1 1 0", "line 4: 2 blocks", "--input-format grid", "A 4"),
        ("###/#S#/###//###/#G#/###", "second maze", "--input-format maze", "SEM VENCEDORES"),
    ],
)
def test_a_grave_doubt_stops_a_command_until_it_is_settled(text, words, options, verdict):
    assert re.search(words, refusal(lines(text)))
    settled = run("solve", "-", *options.split(), input=lines(text))
    assert settled.stdout.split() == verdict.split()


def test_a_note_that_names_the_usual_start_changes_nothing():
    assert solved(lines("# start 0,0/2 1 1/1 1 0")) == "A 2"


@pytest.mark.parametrize("text", ["S,#,#/,,/#,#,G", "#,#,#/#,S,#/,,/#,G,#/#,#,#"])
def test_an_empty_row_is_called_that(text):
    (warning,) = run("solve", "-", input=lines(text)).stderr.splitlines()
    assert "this empty row is skipped" in warning


def test_a_refusal_names_an_indent_that_may_be_its_cause():
    assert "an indent" in refusal("  ### ###\n  #     #\n  ##### #\n")


def test_a_contest_file_on_one_line_is_not_taken_for_a_row(tmp_path):
    text = "2 2 1 1 1 1 0 0 0"
    assert "may be a contest file" in refusal(text)
    row = jg.parse_board(text, format="grid")
    jg.write_board(row, tmp_path / "row.grid")
    assert row.shape == (1, 9) and jg.read_board(tmp_path / "row.grid") == row
