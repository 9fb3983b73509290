from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings

import jumpgraph as jg
from jumpgraph.analysis import race
from tests import oracles
from tests.helpers import SQUARE, boards


def check_against_literal_play(board):
    truth, outcome = oracles.play(board), jg.analyze(board).outcome
    if truth is None:
        assert (outcome.winner, outcome.round, outcome.path, jg.solve(board)) == (None,) * 4
        return
    place, final_round, previous_jump = truth
    assert (outcome.winner, outcome.round) == (board.players[place], final_round) == jg.solve(board)
    assert (outcome.path[0], len(outcome.path)) == (board.starts[place], final_round + 1)
    assert final_round < 2 or board.jumps[outcome.path[-3]] == previous_jump


@settings(max_examples=600)
@given(boards())
@pytest.mark.filterwarnings("ignore:nobody plays")
def test_the_outcome_is_that_of_literal_play(board):
    check_against_literal_play(board)


@pytest.mark.parametrize("seed", range(40))
def test_crowds_of_tied_players_on_wide_frontiers(seed):
    rng = np.random.default_rng(seed)
    board = jg.Board(rng.integers(1, 7, (24, 24)), goals=[(12, 12), (23, 23), (20, 5)])
    a = jg.analyze(board)
    far = np.argwhere(a.winning & (a.distance_to_goal >= 2 + seed % 4))
    check_against_literal_play(board.replace(starts=rng.choice(far, 70)))


@pytest.mark.parametrize(
    ("rows", "starts", "winner", "final_round", "decided_by"),
    [
        ("2 1 1 1 0", [(0, 0), (0, 1)], "A", 3, "first_round_order"),
        ("3 1 1 2 2 0", [(0, 1), (0, 4)], "A", 3, "first_round_order"),
        ("1 2 1 / 1 3 2 / 2 1 0", [(0, 0), (1, 2)], "A", 3, "first_round_order"),
        ("1 2 1 0", [(0, 1), (0, 0), (0, 2)], "A", 1, "first_round_order"),
        ("1 1 1 0", [(0, 0), (0, 3)], "B", 0, "distance"),
        ("2 1 1 0", [(0, 0), (0, 1)], "B", 2, "previous_jump"),
    ],
)
def test_ties(rows, starts, winner, final_round, decided_by):
    board = jg.parse_board(rows.replace("/", "\n"), starts=starts)
    outcome = jg.analyze(board).outcome
    assert (outcome.winner, outcome.round, outcome.decided_by) == (winner, final_round, decided_by)
    assert jg.solve(board) == (winner, final_round)


@given(boards())
def test_the_rounds_follow_the_order_of_play_and_end_in_the_outcome(board):
    a = jg.analyze(board)
    where, jumped = dict(zip(board.players, board.starts, strict=True)), {}
    rounds = list(a.rounds())
    for played in rounds:
        order = [(jumped.get(t.player, 0), board.place_of(t.player)) for t in played.turns]
        assert order == sorted(order)
        for turn in played.turns:
            assert turn.target in oracles.moves_from(board, where[turn.player])
            where[turn.player], jumped[turn.player] = turn.target, board.jumps[turn.source]
    winners = [(t.player, r.number) for r in rounds for t in r.turns if t.target in board.goals]
    assert winners == ([(a.outcome.winner, a.outcome.round)] if a.outcome.round else [])


@given(boards())
def test_a_long_race_is_handed_to_the_analysis_with_the_same_verdict(board):
    usual = race.verdict_of(board)
    with mock.patch.object(race, "_PATIENCE", 1):
        assert race.verdict_of(board) == usual


def test_solving_without_players_warns():
    with pytest.warns(jg.BoardWarning, match="starts="):
        assert jg.solve(jg.Board([1, 0])) is None


def test_solve_takes_an_analysis_but_no_array():
    assert jg.solve(jg.analyze(SQUARE)) == ("A", 2)
    with pytest.raises(jg.BoardError, match="expected a Board, not ndarray"):
        jg.solve(SQUARE.jumps)
