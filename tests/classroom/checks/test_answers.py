"""Paths and orders worked by hand."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jumpgraph as jg
from tests import oracles
from tests.helpers import boards, run, run_json

TIE = "examples/tie.txt"
COSTS = st.sampled_from(["moves", "length"])
ORDERS = st.permutations("UDLR").map("".join)
FLAT = boards(dimensions=(2,), players=(1, 1), moves=("rook",))


def first_wrong_move(board, path, cost):
    graph = oracles.graph_of(board)

    def price(cell, *_):
        return int(board.jumps[cell]) if cost == "length" else 1

    def to_go(cell):
        costs = nx.single_source_dijkstra_path_length(graph, cell, weight=price)
        return min(costs.get(goal, math.inf) for goal in board.goals)

    for number, (here, there) in enumerate(itertools.pairwise(path), start=1):
        if there not in graph[here] or not to_go(here) == price(here) + to_go(there) < math.inf:
            return number
    return None if path[-1] in board.goals else len(path)


@given(boards(players=(1, 1)), COSTS, st.randoms(use_true_random=False))
def test_the_first_wrong_move_is_the_oracles(board, cost, rng):
    path = list(jg.search(board, "dijkstra", cost=cost).path or board.starts)
    if rng.random() < 0.7:
        del path[rng.randint(1, len(path)) :]
    for _ in range(rng.randint(0, 3)):
        legal = list(oracles.moves_from(board, path[-1]))
        anywhere = list(np.ndindex(board.shape))
        path.append(rng.choice(legal if legal and rng.random() < 0.8 else anywhere))
    result = jg.check_path(board, path, cost=cost)
    assert result.first_wrong == first_wrong_move(board, path, cost)
    assert result.correct == (result.first_wrong is None)


@pytest.mark.parametrize(
    "answer",
    [
        "ULRD",
        "U L R D  # no shorter path exists",
        "u, l, r, d",
        "up left right down",
        "U → L → R → D",
        "↑←→↓",
        "NWES",
        "north, west, east, south",
        "S → U → L → R → D → G",
        "S -> (1,3) -> (1,1) -> (1,4) -> G",
        "(1,3) (1,1) (1,4) goal",
        "['U', 'L', 'R', 'D']",
        "(4,3) (1,3) (1,1) (1,4) (4,4)",
        "1,3 -> 1,1 -> 1,4 -> 4,4",
        "(1, 3)-(1, 1)-(1, 4)-(4, 4).",
        "(1;3) (1;1) (1;4) (4;4)",
        "path = [(4, 3), (1, 3), [1, 1], (1, 4), (4, 4)]",
        "My answer\r\n\r\n1. (1,3)\r\n2. (1,1)\r\n3. (1,4)  # nearly\r\n4. (4,4)\r\n",
        "Path: (4,3) (1,3) (1,1) (1,4) (4,4)\nMoves: 4",
        "1 (1,3)\n2\t(1,1)\n3 (1,4)\n4 (4,4)",
        "1 3\n1 1\n1 4\n4 4",
        list("ULRD"),
        np.array([(1, 3), (1, 1), (1, 4), (4, 4)]),
    ],
)
def test_an_answer_is_read_as_people_type_it(answer):
    assert jg.check_path(jg.read_board(TIE), answer).correct


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("U R", "illegal: that is off the board. The legal moves are D to (3,3) and L to (1,1)."),
        ("1,3 2,3", "Move 2, from (1,3) to (2,3), is illegal: (1,3) holds 2."),
        ("U D", "Move 2, from (1,3) to (3,3), is legal, but it leads where no goal can be reached"),
        ("L", "Move 1, from (4,3) to (4,0), is legal, but it loses 3 moves."),
        ("U L", "The path stops short: it ends at (1,1), which is no goal."),
        ("ULRDU", "(4,4) is the goal, so the path ends there"),
        ("none", "There is a path to a goal."),
    ],
)
def test_a_wrong_move_is_told_with_its_reason(answer, reason):
    said = " ".join(run("check", "path", TIE, answer, status=1).stdout.split())
    assert reason in said
    assert "(1,4)" not in said  # which would give the rest away


def test_an_answer_may_be_a_file_or_standard_input(tmp_path):
    (tmp_path / "a.txt").write_text("R R D D", encoding="utf-16")
    assert run_json("check", "path", TIE, tmp_path / "a.txt", "--player", "C")["correct"]
    assert run_json("check", "path", TIE, "-", "--player", "B", input="No path.")["correct"]
    assert "cannot read b.txt" in run("check", "path", TIE, "b.txt", status=1).stderr


@pytest.mark.parametrize(
    ("command", "answer", "message"),
    [
        ("path", "U L X", "at column 5: 'X'"),
        ("path", "(1,3) (1,", "at column 7: '(1,'"),
        ("order", "4,3\n1,3\n4,O", "at line 3, column 1: '4,O'"),
        ("order", "(4,3,1)", "at column 1"),
        ("order", "43 13 40 33", "cannot read '43 13' in the answer as a cell"),
        ("path", "U L → D", "cannot tell whether →"),
        ("path", "U3 L2", "or the directions U D L R"),
        ("order", " ", "the answer is empty"),
    ],
)
def test_an_answer_that_cannot_be_read_is_not_called_wrong(command, answer, message):
    result = run("check", command, TIE, answer, "--json", status=1)
    assert message in result.stderr and not result.stdout


@given(
    FLAT,
    st.sampled_from(["bfs", "dfs", "dijkstra", "greedy", "astar"]),
    ORDERS,
    COSTS,
    st.randoms(use_true_random=False),
)
def test_the_first_wrong_step_is_the_oracles(board, algorithm, order, cost, rng):
    right = oracles.order_of(board, algorithm, order, cost)
    assert jg.check_order(board, right, algorithm, order=order, cost=cost).correct
    if len(right) > 2:
        early, late = sorted(rng.sample(range(len(right)), 2))
        swapped = list(right)
        swapped[early], swapped[late] = right[late], right[early]
        for answer, step in ((swapped, early + 1), (right[:late], late + 1)):
            result = jg.check_order(board, answer, algorithm, order=order, cost=cost)
            assert (result.correct, result.first_wrong) == (False, step)


def test_the_goal_may_end_an_order_but_nothing_may_follow_it():
    board = jg.read_board(TIE)
    right = oracles.order_of(board, "bfs")
    assert jg.check_order(board, [*right, (4, 4)]).correct
    assert jg.check_order(board, [*right, (4, 4), (0, 3)]).first_wrong == len(right) + 2


def test_a_wrong_step_is_told_with_the_frontier_and_the_rule():
    options = ["-a", "dijkstra", "--cost", "length"]
    result = run_json("check", "order", TIE, "4,3 1,3 3,3", *options, status=1)
    assert (result["first_wrong"], result["mistake"]) == (3, None)
    assert "is (4,0) g=3, (3,3) g=5, (1,1) g=5. Take the cell with the least g." in result["reason"]


def test_a_mistake_is_named_only_if_it_gives_the_whole_answer():
    board = jg.random_board(6, min_jump=1, max_jump=3, solvable=True, seed=2)
    answers = {
        "RLDU": oracles.order_of(board, "bfs", "RLDU"),
        "a stack for the queue": oracles.order_of(board, "dfs"),
        "another algorithm (astar)": oracles.order_of(board, "astar"),
        "rows and columns swapped": [cell[::-1] for cell in oracles.order_of(board, "bfs")],
    }
    for mistake, answer in answers.items():
        assert mistake in jg.check_order(board, answer).mistake
        assert jg.check_order(board, answer[:-1]).mistake is None


ROOM = jg.parse_board("S...\n.#..\n...G")


@pytest.mark.parametrize(
    ("drawing", "is_a_path", "reason"),
    [
        ("S***/.#.*/...G", True, "Correct"),
        ("S/*#/***G", True, "Correct"),
        ("My route/S > > v/. # . v/. . . G", True, "Correct"),
        ("Sxxx/o#../oooG", True, "Correct"),
        ("1 1 1 0/0 0 1 0/0 0 1 1", True, "Correct"),
        ("[[1, 0, 0, 0], [1, 0, 0, 0], [1, 1, 1, 1]]", True, "Correct"),
        ("S***/.#**/..*G", True, "has 2 cells that a shortest path does not need"),
        ("S*../.#../..*G", False, "breaks off at (0,1)"),
        ("1100/0100/0111", False, "to (1,1), is illegal: that is a wall"),
    ],
)
def test_a_route_may_be_drawn(drawing, is_a_path, reason):
    answer = drawing.replace("/", "\n")
    assert reason in jg.check_path(ROOM, answer).reason
    assert jg.check_path(ROOM, answer, any_path=True).correct == is_a_path


def test_a_maze_without_marks_is_no_route():
    assert not jg.check_path(ROOM, "S...\n.#..\n...G", any_path=True).correct


def test_any_path_accepts_a_detour_but_no_illegal_move():
    assert run_json("check", "path", TIE, "ULRD", "--any-path")["correct"]
    assert jg.check_path(ROOM, "RLDDRRR", any_path=True).correct
    assert jg.check_path(ROOM, "RDDRR", any_path=True).first_wrong == 2


def test_a_path_whose_cells_count_from_1_is_told_so():
    answer = "(1,1) (2,1) (3,1) (3,2) (3,3) (3,4)"
    assert jg.check_path(ROOM, answer).mistake == "cells counted from 1"


def test_a_drawing_of_an_open_room_is_not_read_as_a_wide_one():
    room = jg.parse_board("S...\n....\nG...")
    assert jg.search(room, lambda _: "****\n   *\n****").cost == 8


def test_a_typed_and_a_returned_path_get_the_same_diagnosis():
    path = [cell[::-1] for cell in reversed(jg.search(ROOM).path)]
    assert (
        jg.check_path(ROOM, path).mistake
        == "rows and columns swapped and the path written backwards"
    )
    assert (
        "swapped (a cell is row, column) and runs backwards"
        in jg.search(ROOM, lambda _: path).error
    )
