import itertools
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


@given(boards(longest_side={1: 12, 2: 4}, dimensions=(1, 2, 2)))
def test_ranks_agree_with_a_played_game_for_every_pair_of_starts(board):
    ranks = jg.analyze(board).race_rank
    assert np.isinf(ranks[board.walls]).all()
    for first, second in itertools.product(oracles.graph_of(board), repeat=2):
        game = oracles.play(board.replace(starts=[first, second]))
        is_won = min(ranks[first], ranks[second]) < np.inf
        assert (game and game[0]) == (int(ranks[second] < ranks[first]) if is_won else None)


def test_ranks_follow_distances_and_previous_jumps_on_a_large_board():
    a = jg.analyze(jg.random_board(60, min_jump=1, max_jump=9, seed=3))
    cells = [tuple(cell) for cell in np.argwhere(a.winning & (a.distance_to_goal > 1))]
    keys = {c: (a.distance_to_goal[c], a.board.jumps[a.shortest_path(c)[-3]]) for c in cells}
    in_order = sorted(set(keys.values()))
    assert len(in_order) > a.distance_to_goal[a.winning].max()
    assert [a.race_rank[cell] for cell in cells] == [2 + in_order.index(keys[c]) for c in cells]


def test_the_table_ends_with_the_rank_and_may_mark_losing_cells_otherwise():
    a = jg.analyze(jg.Board([[2, 0, 1, 0]]))
    assert list(a.table())[-2:] == ["players", "race_rank"]
    assert a.table(unreachable=-1)["race_rank"].tolist() == [2, -1, 1, 0]
    assert np.nanmean(a.table()["distance_to_goal"]) == 1


@pytest.mark.parametrize(
    ("starts", "why"),
    [
        ([(1, 2), (2, 1), (2, 3), (3, 1)], "it ties with B, C and D on a previous jump of 1"),
        ([(0, 2), (2, 1), (2, 3), (3, 1)], "it ties with C and D on a previous jump of 1"),
    ],
)
def test_a_tie_names_all_who_tie(starts, why):
    jumps = np.ones((5, 5), dtype=int)
    jumps[0, 2] = jumps[2, 2] = 2
    assert why in jg.analyze(jg.Board(jumps, starts=starts, goals=[(4, 2)])).outcome.reason
