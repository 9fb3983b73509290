"""`compare` only counts, and counts what a trace does. Estimates may be the user's own."""

import csv
import math

import numpy as np
import pytest
from hypothesis import given, settings

import jumpgraph as jg
from jumpgraph.support.choices import SEARCHES
from jumpgraph.teaching.searches.conventions import conventions_of
from tests.helpers import ANY_PRICES, boards, run, run_json

TERRAIN = jg.read_board("examples/terrain.txt", format="costs")
MAP = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"


def by_graph(problem):
    """It shows no frontier, and reads each cell's moves twice."""
    cells = [problem.start]
    for cell in cells:
        if problem.graph[cell]:
            cells += [other for other in problem.graph[cell] if other not in cells]


@pytest.mark.parametrize("algorithm", [*SEARCHES, by_graph])
@settings(max_examples=40)
@given(board=boards(players=(2, 2), prices=ANY_PRICES))
def test_the_counts_are_those_of_a_trace(algorithm, board):
    pairs = [board.starts, (board.starts[1], board.goals[0])]
    terms = {"weight": 1 + board.size % 3, "cost": [None, "moves"][board.size % 2]}
    table = jg.compare(board, [algorithm], pairs, **terms)
    for row, (start, goal) in enumerate(pairs):
        trace = jg.search(board.replace(starts=[start], goals=[goal]), algorithm, **terms)
        moves = trace.path and len(trace.path) - 1
        true = trace.cost, trace.least_cost, moves, trace.expanded, trace.largest_frontier
        counted = [column[row] for column in list(table.values())[4:]]
        assert counted == pytest.approx([math.nan if x is None else x for x in true], nan_ok=True)


def test_an_illegal_path_is_an_error_that_names_its_pair():
    with pytest.raises(jg.JumpgraphError, match=r"from \(0,0\) to \(2,2\): no move leads"):
        jg.compare(TERRAIN, [lambda p: [p.start, p.goal]], [((0, 0), (2, 2))])


def test_a_weight_trades_cost_for_expansions(tmp_path):
    plain, heavy = (jg.search(TERRAIN, "astar", weight=weight) for weight in (1, 9))
    assert heavy.expanded < plain.expanded and "more than the cheapest" in heavy.summary
    assert "multiplied by the weight, 9." in " ".join(conventions_of(heavy))
    board = "examples/terrain.txt", "--input-format", "costs"
    (found,) = run_json("search", *board, "-a", "astar", "--weight", 9)["searches"]
    assert found["expanded"] == heavy.expanded
    assert "--weight must be" in run("search", *board, "--weight", "nan", status=1).stderr


def test_an_estimate_of_your_own():
    blind = jg.search(TERRAIN, "astar", estimate=lambda cell, goal: 0)
    assert blind.order == jg.search(TERRAIN, "dijkstra").order
    assert "h is your own estimate to the goal." in conventions_of(blind)
    table = jg.compare(TERRAIN, "astar", [(*TERRAIN.starts, *TERRAIN.goals)], estimate=math.dist)
    assert table["expanded"][0] == jg.search(TERRAIN, "astar", estimate=math.dist).expanded
    with pytest.raises(jg.JumpgraphError, match="is None, not a number"):
        jg.search(TERRAIN, "astar", estimate=lambda cell, goal: None)


def test_a_price_of_0_is_said_to_spoil_the_estimate():
    said = run("search", "-", "--input-format", "costs", "-a", "astar", input="1 0 1\n1 1 1").stdout
    assert "Every h is 0" in said


@pytest.mark.parametrize(
    "text",
    [
        "version 1\n0\tmaps/a 2.map\t4\t2\t0\t1\t1\t0\t1.41421356\n0\ta.map\t4\t2\t0\t0\t3\t0\t0\n",
        "Version 1.0\r\n\r\n0 a.map 4 2 0 1 1 0 1.41\r\n0 a.map 4 2 0 0 3 0 0.00",
        "0 a.map 0 1 1 0 1.414\n0 a.map 0 0 3 0 0\n",
    ],
)
def test_scenarios_in_each_version(tmp_path, text):
    (file := tmp_path / "a.scen").write_text(text, newline="")
    (start, goal, cost), last = jg.read_scenarios(file)
    assert (start, goal, round(cost, 2), last) == ((1, 0), (0, 1), 1.41, ((0, 0), (0, 3), None))
    command = "search", "-", "--scenarios", file, "-a", "astar", "-a", "dfs"
    lines = run(*command, input=MAP).stdout.splitlines()
    assert lines[1].split() == ["astar", "2", "of", "2", "0.00", "2.50"] and "1 of 2" in lines[2]
    rows = list(csv.DictReader(run(*command, "--csv", input=MAP).stdout.splitlines()))
    assert list(rows[0]) == list(jg.compare(jg.Board(np.ones((1, 1))), [], []))
    assert (len(rows), rows[0]["start"], rows[3]["cost"]) == (4, "(1,0)", "")
    by_rook = csv.DictReader(
        run(*command, "--csv", "--moves", "rook", input=MAP).stdout.split("\n")
    )
    assert next(by_rook)["least_cost"] == "2"


def test_a_function_may_answer_in_numpy():
    board, pair = jg.Board(np.ones((1, 3))), [((0, 0), (0, 2))]
    searches = [lambda _: np.int64(2), lambda _: np.array([(0, 0), (0, 1), (0, 2)]), lambda _: []]
    np.testing.assert_equal(jg.compare(board, searches, pair)["cost"], [2, 2, np.nan])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 a.map 4 2 9 0 0 0 1", "is off the 2×4 board"),
        ("0 a.map 4 2 0 0 2 0 1", "is a wall"),
        ("0 a.map 2 4 0 0 1 0 1", "are 4×2, but this one has 2×4"),
        ("0 a.map 4 2 0 0 1", "a scenario has"),
        ("0 a.map 4 2 0 0 1 0", "a scenario has"),
    ],
)
def test_a_bad_scenario_is_named_by_its_line(tmp_path, line, cause):
    (file := tmp_path / "a.scen").write_text(f"version 1\n\n{line}\n")
    said = run("search", "-", "--scenarios", file, input=MAP, status=1).stderr
    assert "a.scen, line 3: " in said and cause in said
