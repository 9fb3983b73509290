import math
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import jumpgraph as jg
from tests import oracles
from tests.helpers import boards

NODES = st.integers(0, 8)


@given(st.lists(st.tuples(NODES, NODES), max_size=16), st.sets(NODES, max_size=2))
def test_classes_distances_and_components_agree_with_networkx(edges, goals):
    graph = nx.empty_graph(9, nx.MultiDiGraph)
    graph.add_edges_from(edges)
    game = nx.empty_graph(9, nx.DiGraph)
    game.add_edges_from(edge for edge in edges if edge[0] not in goals)
    rules = SimpleNamespace(goals=goals)
    distances = [oracles.distance(game, rules, node) for node in game]
    components = sorted(nx.strongly_connected_components(game), key=min)
    for subject in (graph, nx.to_scipy_sparse_array(graph, format="coo")):
        table = jg.classify(subject, goals)
        assert table["node"].tolist() == list(game)
        assert table["class"].tolist() == [oracles.class_of(game, rules, node) for node in game]
        assert [None if math.isnan(x) else x for x in table["distance_to_goal"]] == distances
        assert all(node in components[n] for node, n in enumerate(table["component"]))


@given(boards())
def test_a_boards_graph_gets_the_boards_answers(board):
    table, own = (
        jg.classify(jg.to_networkx(board, cells=True), board.goals),
        jg.analyze(board).table(),
    )
    for name in ("class", "distance_to_goal", "component"):
        np.testing.assert_array_equal(table[name], own[name])


@pytest.mark.parametrize(
    ("graph", "goals", "cause"),
    [
        (np.ones((2, 2)), [0], "not ndarray"),
        (sparse.csr_array((2, 3)), [0], "square"),
        (sparse.csr_array((2, 2)), [-1], "no node"),
        (sparse.csr_array((2, 2)), [True], "no node"),
        (nx.DiGraph(["ab"]), "b", "a list of nodes"),
        (nx.DiGraph(["ab"]), ["c"], "no node"),
    ],
)
def test_what_is_no_graph_or_no_goal_is_refused(graph, goals, cause):
    with pytest.raises(jg.BoardError, match=cause):
        jg.classify(graph, goals)


def test_a_list_of_truths_is_a_mask():
    table = jg.classify(nx.DiGraph([(0, 1), (1, 2)]), [False, False, True])
    assert table["distance_to_goal"].tolist() == [2, 1, 0]
