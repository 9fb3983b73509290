import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.sparse.csgraph import connected_components

import jumpgraph as jg
from tests import oracles
from tests.helpers import SQUARE, boards

ONE_PLAYER = boards(players=(1, 1))


@pytest.mark.parametrize("name", ["bfs", "iddfs", "dijkstra", "astar", "bidirectional"])
@given(board=ONE_PLAYER)
def test_an_optimal_search_finds_a_shortest_path(name, board):
    trace = jg.search(board, name, cost="moves")
    shortest = set(jg.analyze(board).shortest_paths(board.starts[0]))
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
    problem, distance = jg.Problem(board, cost="moves"), jg.analyze(board).distance_to_goal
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


@pytest.mark.slow
def test_backtracking_survives_an_open_300_by_300_maze():
    trace = jg.search(jg.Board(np.ones((300, 300)), starts=[(0, 0)]), "backtrack")
    assert trace.status == "found"
    assert len(trace.path) > 80_000
    assert "more than the shortest" in trace.summary


@pytest.mark.parametrize("name", ["dijkstra", "UCS", "astar"])
@given(board=ONE_PLAYER)
def test_by_length_the_cheapest_path_is_found(name, board):
    trace, graph = jg.search(board, name, cost="length"), oracles.graph_of(board)
    costs = nx.shortest_path_length(graph, board.starts[0], weight="cost")
    least = min((costs[goal] for goal in board.goals if goal in costs), default=None)
    assert [trace.cost, trace.least_cost] == pytest.approx([least, least])
    assert trace.status == ("no_path" if least is None else "found")


def test_the_cheapest_path_and_the_shortest_differ():
    board = jg.parse_board("1 4 1 9 9 9\n1 1 1 G 9 9\n9 9 9 9 9 9", goals=[(1, 3), (0, 5)])
    by_moves, by_length = (jg.search(board, name, cost="length") for name in ("bfs", "dijkstra"))
    assert by_moves.summary == "bfs found a path of 2 moves and length 5, 1 more than the cheapest."
    assert (by_length.cost, len(by_length.path) - 1) == (4, 4)


@pytest.mark.parametrize("cost", ["moves", "length"])
@given(board=boards(players=(1, 1), moves=("rook", "queen", "forward")))
def test_the_estimate_is_that_of_the_nearest_goal(cost, board):
    problem, graph = jg.Problem(board, cost=cost), oracles.graph_of(board)
    longest = max([1, *(board.jumps[cell] for cell, _ in graph.edges if cost == "moves")])
    combine = max if board.moves == "queen" else sum
    for cell in graph:
        by_axis = np.ceil(np.abs(np.subtract(board.goals, cell)) / longest)
        assert problem.estimate(cell) == min(map(combine, by_axis))


@given(ONE_PLAYER)
def test_the_depth_first_forest_is_that_of_networkx(board):
    trace, problem = jg.search(board, "dfs_forest"), jg.Problem(board)
    graph = nx.DiGraph({c: problem.neighbours(c) for c in [problem.start, *problem.cells()]})
    events = [event for event in nx.dfs_labeled_edges(graph) if event[2] != "nontree"]
    times = dict.fromkeys(graph, ())
    for time, (_, cell, _) in enumerate(events, start=1):
        times[cell] += (time,)
    assert (trace.times, trace.status) == (times, "found")
    forest = nx.DiGraph((a, b) for a, b, kind in events if kind == "forward" and a != b)
    forest.add_nodes_from(graph)
    assert trace.edge_classes.keys() == set(graph.edges)
    for (a, b), name in trace.edge_classes.items():
        kind = (
            "forward"
            if nx.has_path(forest, a, b)
            else "back"
            if nx.has_path(forest, b, a)
            else "cross"
        )
        assert name == ("tree" if forest.has_edge(a, b) else kind)


@given(ONE_PLAYER)
def test_kosaraju_finds_the_components_in_topological_order(board):
    trace, graph = jg.search(board, "kosaraju"), oracles.graph_of(board)
    found = nx.utils.groups(trace.components).values()
    assert sorted(map(sorted, found)) == sorted(
        map(sorted, nx.strongly_connected_components(graph))
    )
    assert all(trace.components[a] <= trace.components[b] for a, b in graph.edges)
    assert sorted(trace.order) == sorted([*graph, *graph])  # once in each pass


@pytest.mark.parametrize("name", ["bfs", "dfs", "dijkstra", "greedy", "astar"])
@given(board=ONE_PLAYER)
def test_the_table_has_the_frontier_in_its_true_order(name, board):
    trace = jg.search(board, name, cost="length")
    table = trace.table()
    assert (tuple(table["cell"]), table["step"]) == (trace.order, [*range(1, trace.expanded + 1)])
    fronts = [
        next((c for c in row if c not in trace.order[: n + 1]), None)
        for n, row in enumerate(table["frontier"])
    ]
    assert fronts[:-1] == table["cell"][1:]
    assert all(len(set(row)) == len(row) <= trace.largest_frontier for row in table["frontier"])
    assert max([1, *map(len, table["frontier"])]) == trace.largest_frontier
    if name == "astar" and trace.order and trace.path:
        assert np.add(table["g"], table["h"]).tolist() == table["f"] == sorted(table["f"])


def test_the_order_may_be_a_list():
    assert jg.search(SQUARE, order=["R", "D"]).path == ((0, 0), (0, 1), (1, 1))


def test_an_argument_of_the_wrong_type_is_refused():
    with pytest.raises(jg.JumpgraphError, match="a name or a function"):
        jg.search(SQUARE, 3)
    with pytest.raises(jg.JumpgraphError, match="max_steps must be"):
        jg.search(SQUARE, max_steps="9")
