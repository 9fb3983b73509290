"""Arrays go in as numpy's and pandas's users hold them."""

import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import jumpgraph as jg
from jumpgraph.cli import main
from tests.helpers import run, run_json

LAKE = np.array([[1, 0, 1], [1, 0, 1], [1, 1, 1]])
MASKED = np.ma.masked_equal(LAKE, 0)


@pytest.mark.parametrize(
    "costs",
    [
        MASKED,
        list(MASKED),
        np.where(LAKE, 1, math.nan),
        np.where(LAKE, 1, math.inf).tolist(),
        pd.DataFrame(np.where(LAKE, 1, math.nan)),
        pd.DataFrame(np.where(LAKE, 1, None)).astype("Int64"),
    ],
)
def test_a_cell_without_a_price_is_a_wall(costs):
    for jumps in (None, np.ones((3, 3))):
        assert jg.analyze(jg.Board(jumps, costs=costs, goals=[(0, 2)])).cost_to_goal[0, 0] == 6


def test_a_masked_jump_is_a_wall():
    board = jg.Board(np.ma.masked_less(2 * LAKE - 1, 0))
    assert (board.walls == (LAKE == 0)).all() and board.is_maze


def test_a_file_of_costs_has_walls_too(tmp_path):
    np.save(tmp_path / "a.npy", np.where(LAKE, 1, math.nan))
    (tmp_path / "a.csv").write_text("1,nan,1\n1,inf,1\n1,1,1\n")
    pd.DataFrame(np.where(LAKE, 1, math.nan)).to_csv(tmp_path / "b.csv", header=False, index=False)
    with pytest.raises(jg.BoardError, match="entry 2 is empty; write nan for a wall"):
        jg.read_board(tmp_path / "b.csv", format="costs")
    for name in ("a.npy", "a.csv"):
        found = run_json("analyze", tmp_path / name, "--input-format", "costs", "--goal", "0,2")
        assert found["players"][0]["cost"] == 6


def test_starts_and_goals_may_be_masks():
    mask = np.array([[False, True, False], [False] * 3, [True, False, False]])
    for given in (mask, mask.tolist(), pd.DataFrame(mask), np.argwhere(mask)):
        board = jg.Board(np.ones((3, 3)), starts=given, goals=given)
        assert board.starts == board.goals == ((0, 1), (2, 0))
    with pytest.raises(jg.BoardError, match=r"np\.where"):
        jg.Board(np.ones((3, 3)), goals=np.where(mask))
    with pytest.raises(jg.BoardError, match="shaped like"):
        jg.Board(np.ones((3, 4)), goals=mask)


@pytest.mark.parametrize(
    "call",
    [
        lambda: jg.parse_board(LAKE),
        lambda: jg.read_board(LAKE),
        lambda: jg.parse_board("1 0", symbols=3),
        lambda: jg.parse_board("1 0", goal=(0, 0)),
        lambda: jg.Board("1 0"),
        lambda: jg.Board(),
        lambda: jg.Board(costs="a.csv"),
        lambda: jg.Board(LAKE, starts=3),
        lambda: jg.analyze(LAKE),
    ],
)
def test_a_wrong_type_gets_our_own_error(call):
    with pytest.raises(jg.BoardError):
        call()


def test_an_error_names_keywords_in_python_and_options_in_a_command():
    with pytest.raises(jg.BoardError, match=r"with goals=, or add goals=\[\]"):
        jg.parse_board("S.#")
    assert "with --goal, or add --goal none" in run("solve", "-", input="S.#", status=1).stderr


def test_without_a_goal_a_perfect_maze_is_one_tree():
    maze = jg.read_board("examples/rooms.png", goals=[])
    assert jg.analyze(maze).components.count == 1
    assert nx.is_tree(jg.to_networkx(maze).to_undirected())


@pytest.mark.slow
@pytest.mark.parametrize("board", ["examples/tie.txt", "examples/terrain.txt --input-format costs"])
@pytest.mark.parametrize(
    "command",
    [
        *("analyze", "analyze --json --cells", "analyze --csv", "solve", "path", "replay"),
        *("export -o {}.dot", "plot -o {}.png --kind distance --kind rivals --dpi 30"),
        *("search -a astar -a bidirectional -a tarjan -o {}.html", "replay -o {}.html"),
        *("explain", "check path G", "check order 0,0", "puzzle rate", "puzzle print -o {}.pdf"),
    ],
)
def test_without_a_goal_a_command_works_or_refuses(tmp_path, board, command):
    words = command.format(tmp_path / "out").split()
    place = 2 if words[0] in ("check", "puzzle") else 1
    words[place:place] = [*board.split(), "--goal", "none"]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    if words[0] in ("explain", "puzzle") or "G" in words:
        assert result.exit_code == 1 and "add one with --goal" in result.stderr
    else:
        assert not result.stderr


def test_a_board_without_a_goal_is_stored_and_a_map_has_none(tmp_path):
    board = jg.parse_board("type octile\nheight 2\nwidth 2\nmap\n@.\n..\n")
    assert board.goals == board.starts == ()
    jg.write_board(board, tmp_path / "b.txt")
    assert jg.read_board(tmp_path / "b.txt") == board
    assert '"version": 3' in (tmp_path / "b.txt").read_text()
