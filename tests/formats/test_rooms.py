"""Mazes with thin walls, in text."""

from functools import partial

import networkx as nx
import pytest

import jumpgraph as jg
from tests.formats import drawn
from tests.helpers import run

STYLES = {
    "+-+": partial(drawn.in_posts, width=1),
    "+--+": drawn.in_posts,
    "o---o": partial(drawn.in_posts, post="o", width=3),
    "narrow boxes": partial(drawn.in_boxes, width=1),
    "boxes": partial(drawn.in_boxes, width=2),
    "wide boxes": drawn.in_boxes,
    "underscores": drawn.in_underscores,
    "under a whole roof": partial(drawn.in_underscores, joint="_"),
}
SAVED = {
    "as it is": str,
    "without blanks at the ends": lambda text: "\n".join(map(str.rstrip, text.split("\n"))),
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "with a heading": lambda text: f"Maze 7 - find the way\n5 6\n\n{text}\n",
    "with a footer": lambda text: f"{text}\n\nSolved in 12 steps.\n",
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "with empty lines": lambda text: text.replace("\n", "\n\n"),
}


def lines(text):
    return text.replace("/", "\n")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("saved", SAVED)
def test_a_drawing_is_read_as_the_maze_that_was_drawn(style, saved):
    for seed in range(25):
        maze = drawn.maze_of(2 + seed % 7, 3 + seed % 5, seed, loops=seed % 3 / 10)
        text = SAVED[saved](STYLES[style](maze))
        board = jg.parse_board(text.encode())
        assert drawn.is_the_same(board, maze), text
    assert jg.solve(board)[1] == nx.shortest_path_length(maze.passages, maze.start, maze.goal)


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("+--+--+/|G    |/+--+  +/| S   |/+--+--+", (1, 0), (0, 0)),
        ("+--+--+/|e    |/+--+  +/| s   |/+--+--+", (1, 0), (0, 0)),
        ("+--+--+/|F    |/+--+  +/| S   |/+--+--+", (1, 0), (0, 0)),
        ("+--+--+/|B    |/+--+  +/| A   |/+--+--+", (1, 0), (0, 0)),
        ("+--+--+/|X    |/+--+  +/| E   |/+--+--+", (1, 0), (0, 0)),
        ("+-+G+/|   |/+-+ +/S   |/+-+-+", (1, 0), (0, 1)),
        ("+ +-+/|  S|/+-+ +/|G   /+-+-+", (0, 1), (1, 0)),
        ("+-+-+/|S  |/+-+ +/    |/+-+-+", (0, 0), (1, 0)),
        ("+-+-+/|   |/+-+ +/|   |/+-+-+", (0, 0), (1, 1)),
        ("+  +--+/|* ** |/+--+* +/|x  *  /+--+--+", (0, 0), (1, 1)),
        ("┌───┬───┐/│ G │ S │/│   ╵   │/│       │/└───────┘", (0, 1), (0, 0)),
        (" _ _ _/|_  |G|/|S _  |/|_|_ _|", (1, 0), (0, 2)),
    ],
)
def test_marks_win_over_gaps_and_gaps_over_the_corners(text, start, goal):
    board = jg.parse_board(lines(text))
    assert (board.starts, board.goals) == ((start,), (goal,))


def test_options_name_the_marks_and_the_cells():
    text = lines("+--+--+/|Z    |/+--+  +/| Y   |/+--+--+")
    assert jg.solve(jg.parse_board(text, symbols="start=Y,goal=Z")) == ("A", 3)
    assert jg.solve(jg.parse_board(text, starts=[(0, 1)], goals=[(1, 0)])) == ("A", 2)
    assert jg.solve(jg.parse_board(text, moves="forward")) == ("A", 2)
    with pytest.raises(jg.BoardError, match="thin walls say nothing about those moves"):
        jg.parse_board(text, moves="queen")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+--+--+/|S  | |/+--+  +/|G    |/+--+--+", "line 2: '.' in column 5"),
        ("+--+--+/|S    |/+--+   +/|G    |/+--+--+", "line 3: a blank in column 7"),
        ("+--+--+/|S    |/+- +  +/|G    |/+--+--+", "line 3: '-' in column 2"),
        ("+--+--+/|S    |/+--+  +/|G     |/+--+--+", "line 4: '.' in column 8"),
        ("+--+--+/|S    |/|G    |/+--+  +/|     |/+--+--+", "line 3: '.' in column 1"),
        ("+--+--+/|S    |/+--+  +/|G    |", "line 4: .* cut short"),
        ("+-+-+/|S G|/+-+-+//Solved:/+-+-+/|S*G|/+-+-+", "line 5: a second drawing"),
        (" _ _/|  _|/|_ _|// _ _/|_  |/|_ _|", "line 5: a second drawing"),
        ("|S    |/+--+  +/|G    |/+--+--+", "line 1: .* no whole border"),
        (" _ _ _/|_ |  |/|  _  |/|_|_ _|", "line 2: '.' in column 4"),
    ],
)
def test_a_line_that_does_not_fit_is_named(text, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(lines(text))


@pytest.mark.parametrize("style", ["+--+", "o---o", "wide boxes"])
def test_a_drawing_that_lost_a_line_is_refused(style):
    rows = STYLES[style](drawn.maze_of(6, 7, seed=1)).split("\n")
    for lost in range(len(rows)):
        with pytest.raises(jg.BoardError, match="line"):
            jg.parse_board("\n".join(rows[:lost] + rows[lost + 1 :]))


@pytest.mark.parametrize(
    "board",
    [
        jg.parse_board(drawn.in_posts(drawn.maze_of(5, 8, seed=2, loops=0.2))),
        jg.Board([[1, 1]], starts=[(0, 0)], exits=[["", ""]]),
        jg.Board([[1], [1]], starts=[(1, 0)], exits=[["D"], ["U"]]),
        jg.Board([[1, 1]] * 2, starts=[(0, 0), (0, 1)], exits=[["DR", "DL"], ["UR", "UL"]]),
    ],
)
def test_rooms_are_written_and_read_back_equal(board, tmp_path):
    for name in ("m.rooms", "m.txt"):
        jg.write_board(board, tmp_path / name)
        assert (tmp_path / name).read_text().startswith("+--+")
        assert jg.read_board(tmp_path / name) == board


def test_a_one_way_door_needs_json(tmp_path):
    board = jg.Board([[1, 1]], starts=[(0, 0)], exits=[["R", ""]])
    for name in ("m.rooms", "m.maze", "m.png"):
        with pytest.raises(jg.BoardError, match="would lose this board's exits"):
            jg.write_board(board, tmp_path / name)
    jg.write_board(board, tmp_path / "m.txt")
    assert jg.read_board(tmp_path / "m.txt").exits.tolist() == [["R", ""]]


def test_a_command_says_what_it_read():
    report = run("analyze", "-", input=drawn.in_posts(drawn.maze_of(3, 4, seed=1))).stdout
    assert "thin walls" in report and "3×4" in report
