import itertools
import math
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import jumpgraph as jg
from tests import oracles
from tests.helpers import boards


@given(boards())
def test_the_graph_has_exactly_the_legal_moves(board):
    graph, truth = jg.analyze(board).graph, oracles.graph_of(board)
    edges = zip(*map(board.cells_at, graph.adjacency.nonzero()), strict=True)
    assert sorted(edges) == sorted(truth.edges)
    assert (graph.nodes, graph.edges) == (len(truth), truth.size())


@given(boards())
def test_classes_and_sinks_agree_with_networkx(board):
    a, truth = jg.analyze(board), oracles.graph_of(board)
    for cell in truth:
        kind = oracles.class_of(truth, board, cell)
        assert a.class_of(cell) == kind
        assert getattr(a, kind)[cell]
        assert a.sinks[cell] == (truth.out_degree(cell) == 0 and cell not in board.goals)
    assert (a.winning * 1 + a.trapped + a.cycling + board.walls == 1).all()
    assert not a.sinks[board.walls].any()


@given(boards())
def test_components_agree_with_networkx_and_are_numbered_by_first_cell(board):
    a = jg.analyze(board)
    truth = sorted(nx.strongly_connected_components(oracles.graph_of(board)), key=min)
    expected = np.full(board.shape, -1)
    for number, cells in enumerate(truth):
        for cell in cells:
            expected[cell] = number
    assert (a.component_labels == expected).all()
    sizes = list(map(len, truth))
    counts = {"count": len(sizes), "cyclic": len(sizes) - sizes.count(1), "largest": max(sizes)}
    assert a.totals["components"] == counts


@pytest.mark.parametrize("zero_share", [0, 0.15, 0.6])
def test_a_giant_component_and_the_small_ones_round_it_agree_with_networkx(zero_share):
    board = jg.random_board((45, 50), max_jump=6, zero_share=zero_share, seed=3)
    a, truth = jg.analyze(board), oracles.graph_of(board)
    components = sorted(nx.strongly_connected_components(truth), key=min)
    assert (max(map(len, components)) > len(truth) / 2) == (zero_share < 0.5)
    assert a.totals["components"]["count"] == len(components)
    for number, cells in enumerate(components):
        assert {a.component_labels[cell] for cell in cells} == {number}


@given(boards(players=(1, 1)))
def test_distances_agree_with_networkx(board):
    a, truth = jg.analyze(board), oracles.graph_of(board)
    to_goal = nx.multi_source_dijkstra_path_length(truth.reverse(), board.goals)
    from_start = nx.shortest_path_length(truth, board.starts[0])
    found = a.distance_from(board.starts[0])
    for cell in np.ndindex(board.shape):
        assert a.distance_to_goal[cell] == to_goal.get(cell, math.inf)
        assert found[cell] == from_start.get(cell, math.inf)


@given(boards(players=(1, 4)))
def test_all_shortest_paths_are_listed_once_and_the_best_comes_first(board):
    a, graph = jg.analyze(board), oracles.graph_of(board)
    for start, player in zip(board.starts, a.describe_paths(), strict=True):
        truth, found = oracles.shortest_paths(graph, board, start), list(a.shortest_paths(start))
        assert sorted(found) == sorted(truth)
        assert a.count_shortest_paths(start) == len(truth)
        assert board.has_costs or int(player["count"]) == len(truth)
        assert a.shortest_path(start) == (found[0] if truth else None)
        if truth and len(truth[0]) > 2:
            assert board.jumps[found[0][-3]] == min(board.jumps[path[-3]] for path in truth)


@given(boards())
def test_evidence_is_a_legal_play_that_shows_the_class(board):
    a, graph = jg.analyze(board), oracles.graph_of(board)
    for cell in graph:
        *before, last = play = a.evidence(cell)
        assert play[0] == cell
        assert all(graph.has_edge(*move) for move in itertools.pairwise(play))
        assert len(set(before)) == len(before)
        ends = {"winning": last in board.goals, "trapped": a.sinks[last], "cycling": last in before}
        assert ends[a.class_of(cell)]


def test_a_cell_that_can_reach_both_a_cycle_and_a_sink_is_cycling():
    a = jg.analyze(jg.Board([4, 2, 1, 0, 4, 0]))
    classes = "cycling trapped trapped trapped cycling winning"
    assert " ".join(map(a.class_of, range(6))) == classes


def test_a_deep_board_spanning_many_blocks_is_exact():
    board = jg.Board(np.ones((1, 200_000)), starts=[(0, 0), (0, 0)])
    a = jg.analyze(board)
    assert (a.distance_to_goal[0] == np.arange(200_000)[::-1]).all()
    assert (a.outcome.winner, a.outcome.round) == jg.solve(board) == ("A", 199_999)
    assert a.count_shortest_paths((0, 0)) == 1


def test_counts_outgrow_every_machine_number():
    a = jg.analyze(jg.Board(np.ones((120, 90))))
    assert a.count_shortest_paths((0, 0)) == math.comb(119 + 89, 89)


def test_the_longest_jump_does_not_wrap_round():
    board = jg.Board(np.full((3, 3), 2**31 - 1), moves="queen", walls=[(0, 1)])
    assert jg.analyze(board).graph.edges == 0


def test_only_what_is_asked_for_is_computed_and_it_is_read_only():
    a = jg.analyze(jg.Board([[1, 1, 0]], starts=[(0, 0)]))
    assert a.outcome.winner == "A"
    assert "components" not in vars(a)
    for array in (a.winning, a.trapped, a.sinks, a.component_labels, a.distance_to_goal):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 0


def test_an_analysis_and_its_outcome_can_be_sent_to_another_process():
    a = jg.analyze(jg.read_board("examples/tie.txt"))
    outcome, again = pickle.loads(pickle.dumps((a.outcome, a)))
    assert outcome == again.outcome == a.outcome
    assert outcome.path == a.outcome.path


@given(boards(players=(1, 5)))
def test_the_distance_from_several_cells_is_the_least_even_if_they_repeat(board):
    graph = oracles.graph_of(board)
    expected = np.full(board.shape, np.inf)
    for cell, moves in nx.multi_source_dijkstra_path_length(graph, set(board.starts)).items():
        expected[cell] = moves
    assert (jg.analyze(board).distance_from(*board.starts * 2) == expected).all()
