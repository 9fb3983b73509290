"""Bottlenecks, plays and repairs, against brute force."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import jumpgraph as jg
from tests import oracles
from tests.helpers import WITHOUT_COSTS, boards, run, run_json

TIE = "examples/tie.txt"


@settings(max_examples=300)
@given(boards())
def test_a_bottleneck_is_a_cell_without_which_no_goal_is_reached(board):
    a, graph = jg.analyze(board), oracles.graph_of(board)
    for start in list(graph)[::3]:
        path = a.shortest_path(start)
        others = set(graph) - {start, *board.goals}
        cuts = {c for c in others if path and oracles.distance(graph, board, start, c) is None}
        assert a.bottlenecks(start) == (path and tuple(c for c in path if c in cuts))
        assert cuts <= set(path or ())


@settings(max_examples=300)
@given(boards())
def test_plays_are_all_the_paths_to_a_goal(board):
    a, graph = jg.analyze(board), oracles.graph_of(board)
    for start in graph:
        assert a.count_paths(start) == oracles.plays(graph, board, start)


def test_plays_outgrow_every_machine_number():
    a = jg.analyze(jg.Board(np.ones((120, 90)), moves="forward"))
    assert a.count_paths((0, 0)) == math.comb(119 + 89, 89)


def check_repair(board, start, every_edit):
    """`every_edit` are the edits to try, one, two and three at a time."""
    repair = jg.analyze(board).repair(start)
    for count in range(min(len(repair.edits) if repair else 2, 2) + 1):
        edited = (oracles.edited(board, dict(e)) for e in itertools.combinations(every_edit, count))
        distances = {oracles.distance(oracles.graph_of(b), b, start) for b in edited} - {None}
        is_enough = repair and count == len(repair.edits)
        assert min(distances, default=None) == (len(repair.path) - 1 if is_enough else None)
    if repair:
        assert repair.board == oracles.edited(board, repair.edits)
        assert set(repair.edits.items()) <= set(every_edit)
        assert nx.is_path(oracles.graph_of(repair.board), repair.path)
        assert repair.path[0] == start and repair.path[-1] in board.goals


@settings(max_examples=250)
@given(boards(players=(1, 1), moves=WITHOUT_COSTS, closed=[0], longest_side={1: 7, 2: 4, 3: 2}))
def test_a_repair_has_the_fewest_edits_and_then_the_fewest_moves(board):
    board = board.replace(jumps=np.where(board.jumps == 1, 0, board.jumps))  # more losers
    if not (board.is_maze and board.walls.any()):
        cells = [c for c in np.ndindex(board.shape) if not board.walls[c] and c not in board.goals]
        check_repair(
            board, board.starts[0], list(itertools.product(cells, range(1, max(board.shape))))
        )


@given(boards(players=(1, 1), moves=WITHOUT_COSTS, closed=[0], longest_side={1: 9, 2: 5, 3: 3}))
def test_on_a_maze_a_repair_opens_walls(board):
    walls = board.jumps != 1
    walls.flat[[*board.start_indices, *board.goal_indices]] = False
    maze = board.replace(jumps=~walls, walls=walls)
    check_repair(maze, maze.starts[0], [(tuple(cell), 1) for cell in np.argwhere(walls).tolist()])


@given(boards(players=(2, 2)))
def test_a_shortest_path_between_any_two_cells(board):
    graph, (source, target) = oracles.graph_of(board), board.starts
    path = jg.analyze(board).shortest_path(source, target)
    if nx.has_path(graph, source, target):
        assert list(path) in list(nx.all_shortest_paths(graph, source, target))
    else:
        assert path is None


def test_a_deep_corridor_is_all_bottlenecks():
    a = jg.analyze(jg.Board(np.ones(100_000)))
    assert a.bottlenecks(0) == tuple((n,) for n in range(1, 99_999))


def test_json_has_the_players_of_analyze_and_nulls_where_nothing_applies():
    first, second, _ = players = run_json("explain", TIE)["players"]
    for ours, theirs in zip(players, run_json("analyze", TIE)["players"], strict=True):
        assert ours.items() > theirs.items()
    assert (first["plays"], first["repair"]) == ("infinite", None)
    assert (second["plays"], second["bottlenecks"]) == ("0", None)
    assert second["repair"]["edits"] == [{"cell": [2, 3], "from": 3, "to": 1}]


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("S.#.#G", "", "Open the walls at (0,2) and (0,4), and A reaches the goal in 5 moves."),
        ("S" + "." * 20 + "G", "", "(0,5), (0,6) and 14 more."),
        ("G 1 1 1", "--start 0,2 --moves forward", "no change lets it reach the goal"),
        ("1 1 1\n1 1 0", "--moves forward", "has 3 plays. It has no bottleneck."),
        ("1 1 1 0", "--start 0,3", "A starts on the goal."),
    ],
)
def test_the_report(board, options, words):
    assert words in " ".join(run("explain", "-", *options.split(), input=board).stdout.split())


def test_the_repaired_board_is_saved_unless_nothing_helps(tmp_path):
    run("explain", TIE, "--player", "b", "-o", file := tmp_path / "mended.txt")
    assert run("solve", file).stdout.split() == ["B", "2"]
    hopeless = ("-", "--start", "0,2", "--moves", "forward", "-o", tmp_path / "none.json")
    assert "no change helps A" in run("explain", *hopeless, input="G 1 1 1", status=1).stderr
    assert list(tmp_path.iterdir()) == [file]


def test_of_a_crowd_the_nearest_are_explained(tmp_path):
    jg.write_board(board := jg.random_board(20, players=3000, seed=1), tmp_path / "b.in")
    result = run("explain", tmp_path / "b.in")
    assert result.stdout.split()[0] == jg.solve(board)[0] and "--player" in result.stderr
    assert run_json("explain", tmp_path / "b.in")["omitted"] == 3000 - 9
