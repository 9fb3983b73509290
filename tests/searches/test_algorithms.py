import numpy as np
import pytest
from hypothesis import given
from scipy.sparse.csgraph import connected_components

import jumpgraph as jg
from tests.support import boards

ONE_PLAYER = boards(players=(1, 1))


@pytest.mark.parametrize("name", ["bfs", "iddfs", "astar", "bidirectional"])
@given(board=ONE_PLAYER)
def test_an_optimal_search_finds_a_shortest_path(name, board):
    trace, shortest = jg.search(board, name), set(jg.analyze(board).shortest_paths(board.starts[0]))
    assert trace.status == ("found" if shortest else "no_path")
    assert trace.path in (shortest or {None})


@pytest.mark.parametrize("name", ["dfs", "backtrack", "greedy"])
@given(board=ONE_PLAYER)
def test_the_others_find_a_path_whenever_there_is_one(name, board):
    can_win = jg.analyze(board).winning[board.starts[0]]
    assert jg.search(board, name).status == ("found" if can_win else "no_path")


@given(ONE_PLAYER)
def test_tarjan_agrees_with_scipy(board):
    trace = jg.search(board, "tarjan")
    labels = connected_components(jg.analyze(board).graph.adjacency, connection="strong")[1]
    pairs = {(ours, labels[board.index_of(cell)]) for cell, ours in trace.components.items()}
    assert len(trace.components) == np.count_nonzero(~board.walls)
    assert len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    assert trace.status == "found"


@given(ONE_PLAYER)
def test_the_estimate_is_admissible_and_consistent(board):
    problem, distance = jg.Problem(board), jg.analyze(board).distance_to_goal
    for cell in problem.cells():
        assert problem.estimate(cell) <= distance[cell]
        assert all(
            problem.estimate(cell) <= 1 + problem.estimate(n) for n in problem.neighbours(cell)
        )


def test_the_estimate_is_manhattan_on_a_maze():
    assert jg.Problem(jg.Board(np.ones((4, 6)), starts=[(0, 0)])).estimate((1, 2)) == 2 + 3


def test_backtracking_tries_up_down_left_right_unless_told_otherwise():
    board = jg.Board(np.ones((2, 3)), starts=[(1, 0)])
    assert jg.search(board, "backtrack").path == ((1, 0), (0, 0), (0, 1), (1, 1), (1, 2))
    assert jg.search(board, "backtrack", order="rdlu").path == ((1, 0), (1, 1), (1, 2))
    assert jg.search(board, "dfs").path == jg.search(board, "backtrack").path
    with pytest.raises(jg.JumpgraphError, match="U,D,L,R"):
        jg.search(board, order="UUX")


def test_backtracking_survives_an_open_300_by_300_maze():
    trace = jg.search(jg.Board(np.ones((300, 300)), starts=[(0, 0)]), "backtrack")
    assert trace.status == "found"
    assert len(trace.path) > 80_000
    assert "more than the shortest" in trace.summary
