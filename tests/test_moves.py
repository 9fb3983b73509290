"""A move has one owner: steps of the user's own get every answer right."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings

import jumpgraph as jg
from tests import oracles
from tests.analysis import test_analysis, test_costs, test_explaining, test_race
from tests.exports import test_exports
from tests.helpers import boards
from tests.teaching.searches import test_algorithms

# It has long steps, steps that cannot be taken back, and steps of several lengths.
CRAB = {(0, 1): 1, (0, -1): 1, (1, 2): 3, (-2, 1): 2, (1, -1): 1.5, (0, 2): 0.5}
BOARDS = boards(dimensions=(2,), players=(1, 1), moves=(CRAB,), longest_side={2: 5})
SMALL = boards(dimensions=(2,), players=(1, 1), moves=(CRAB,), longest_side={2: 4}, closed=[0])


def check_of(test):
    return test.hypothesis.inner_test


@pytest.mark.parametrize(
    "test",
    [
        test_analysis.test_the_graph_has_exactly_the_legal_moves,
        test_analysis.test_classes_and_sinks_agree_with_networkx,
        test_analysis.test_distances_agree_with_networkx,
        test_costs.test_least_costs_and_cheapest_paths,
        test_costs.test_costs_from_a_cell_and_between_two,
        test_analysis.test_all_shortest_paths_are_listed_once_and_the_best_comes_first,
        test_explaining.test_a_bottleneck_is_a_cell_without_which_no_goal_is_reached,
        test_explaining.test_plays_are_all_the_paths_to_a_goal,
        test_explaining.test_a_repair_has_the_fewest_edits_and_then_the_fewest_moves,
        test_explaining.test_on_a_maze_a_repair_opens_walls,
        test_exports.test_networkx_gets_the_true_graph_and_the_analysis,
        test_algorithms.test_the_estimate_is_admissible_and_consistent,
        test_algorithms.test_kosaraju_finds_the_components_in_topological_order,
    ],
    ids=lambda test: test.__name__,
)
@settings(max_examples=60)
@given(board=SMALL)
def test_the_oracles_agree(test, board):
    check_of(test)(board)


@given(BOARDS)
def test_the_searches_and_the_checks_follow_the_rule(board):
    check_of(test_algorithms.test_by_length_the_cheapest_path_is_found)("astar", board)
    for name in ("astar", "bidirectional"):
        check_of(test_algorithms.test_an_optimal_search_finds_a_shortest_path)(name, board)
    path = jg.search(board, "dijkstra", cost="length").path
    assert jg.check_path(board, path, cost="length").correct
    if path and len(path) > 1:
        spelled = jg.analyze(board).graph.spelled(path)
        assert jg.check_path(board, spelled, cost="length").correct


@given(boards(dimensions=(2,), players=(1, 4), moves=(CRAB,)))
def test_the_race_the_survey_and_the_files_follow_the_rule(tmp_path, board):
    test_race.check_against_literal_play(board)
    assert jg.survey([board] * 2)["edges"].tolist() == [len(oracles.graph_of(board).edges)] * 2
    jg.write_board(board, tmp_path / "b.txt")
    assert jg.read_board(tmp_path / "b.txt") == board


def test_exports_and_keys_name_its_directions(tmp_path):
    board = jg.Board([[1, 0, 0], [0, 0, 0]], starts=[(0, 0)], moves=CRAB)
    assert jg.to_networkx(board).edges["r0c0", "r1c2"]["direction"] == "DRR"
    jg.animate(jg.search(board, "astar")).save(tmp_path / "key.md")
    key = (tmp_path / "key.md").read_text("utf-8")
    assert "down-right-right" in key and "on an empty board" in key


def test_diagonals_may_cut_corners():
    steps = {(r, c): math.hypot(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c}
    trace = jg.search(jg.parse_board("S#.\n#.#\n..G", moves=steps), "astar")
    assert trace.cost == pytest.approx(2 * math.sqrt(2)) and trace.expanded == 2


def test_steps_are_stored_in_their_order_as_version_3(tmp_path):
    board = jg.Board(np.ones((3, 3, 3)), moves=[(2, 1, 0), (1, 2, 0), (0, 0, 1)])
    jg.write_board(board, tmp_path / "b.json")
    assert json.loads((tmp_path / "b.json").read_text())["version"] == 3
    names = [way.name for way in jg.read_board(tmp_path / "b.json").directions]
    assert names == ["+2/+1/0", "+1/+2/0", "00+"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([], "or steps such as"),
        (3, "or steps such as"),
        ([(0, 0)], "from 1 to 100 cells"),
        ([(0, 1.5)], "whole numbers"),
        ([(0, 1), (0, 1)], "twice"),
        ([(0, 1), (0, 0, 1)], "another number of coordinates"),
        ([(0, 0, 1)], "3 dimensions"),
        ({(0, 1): 0}, "length above 0"),
        ({(0, 1): math.nan}, "length above 0"),
        ({(0, 1): "1"}, "length above 0"),
    ],
)
def test_bad_steps_are_refused(moves, cause):
    with pytest.raises(jg.BoardError, match=cause):
        jg.Board(np.ones((3, 3)), moves=moves)
