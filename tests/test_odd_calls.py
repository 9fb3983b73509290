"""Python calls that are natural are accepted, and others are refused clearly."""

import copy
import pickle
import warnings

import numpy as np
import pytest

import jumpgraph as jg

BOARD = jg.Board([[1, 1], [1, 0]], starts=[(0, 0)])


def test_an_analysis_stands_for_its_board(tmp_path):
    jg.write_board(jg.analyze(BOARD), tmp_path / "b.json")
    assert jg.read_board(tmp_path / "b.json") == BOARD
    assert jg.solve(jg.analyze(BOARD)) == ("A", 2)


def test_numbers_and_lists_of_any_kind():
    assert jg.random_board(np.array([3, 4]), seed=1.0) == jg.random_board((3, 4), seed=1)
    assert jg.design_puzzle(4, iterations=1e3, seed=1) == jg.design_puzzle(
        4, iterations=1000, seed=1
    )
    assert jg.search(BOARD, order=["R", "D"]).path == ((0, 0), (0, 1), (1, 1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: jg.random_board(3, seed=-1), "the seed must be"),
        (lambda: jg.random_maze(seed="a"), "the seed must be"),
        (lambda: jg.design_puzzle(3, seed=-1), "the seed must be"),
        (lambda: jg.design_puzzle(3, iterations=1.5), "iterations must be"),
        (lambda: jg.random_board("12"), "a side must be"),
        (lambda: jg.random_board(None), "a side must be"),
        (lambda: jg.random_board(3, players=1.5), "players must be"),
        (lambda: jg.solve(BOARD.jumps), "expected a Board, not ndarray"),
        (lambda: jg.write_board([[1, 0]], "unused.txt"), "expected a Board, not list"),
        (lambda: jg.search(BOARD, 3), "a name or a function"),
        (lambda: jg.search(BOARD, max_steps="9"), "max_steps must be"),
        (lambda: jg.Board([[1, -1, 0]]), "walls="),
        (lambda: jg.Board([[1, "#", 0]]), "walls="),
        (lambda: jg.Board([[1, np.nan, 0]]), "walls="),
        (lambda: BOARD.replace(walls=[(0, 1)]).replace(jumps=[[1, 0]]), "new jumps are 1×2"),
    ],
)
def test_an_odd_call_is_refused_with_its_cause(call, cause):
    with pytest.raises(jg.JumpgraphError, match=cause):
        call()


def test_jumps_of_another_shape_keep_the_last_cell_as_the_goal():
    assert BOARD.replace(jumps=[[1, 1, 0]]) == jg.Board([[1, 1, 0]], starts=[(0, 0)])


def test_solving_without_players_warns():
    with pytest.warns(jg.BoardWarning, match="starts="):
        assert jg.solve(jg.Board([1, 0])) is None


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_of_a_board_is_read_only(clone):
    board = clone(BOARD)
    arrays = board.jumps, board.walls, board.start_indices, board.goal_indices
    assert board == BOARD and not any(array.flags.writeable for array in arrays)


def test_a_csv_is_read_back_without_a_warning(tmp_path):
    for seed in range(300):
        board = jg.random_board((1 + seed % 7, 1 + seed % 4), seed=seed)
        jg.write_board(board, tmp_path / "b.csv")
        with warnings.catch_warnings(action="error"):
            assert jg.read_board(tmp_path / "b.csv") == board
