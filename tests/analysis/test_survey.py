import gc
import math
import weakref

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jumpgraph as jg
from jumpgraph.analysis import survey
from tests import oracles
from tests.helpers import boards


def row_of(board):
    graph = oracles.graph_of(board)
    classes = [oracles.class_of(graph, board, cell) for cell in graph]
    place, final_round, _ = oracles.play(board) or (None, None, None)
    return {
        "shape": "x".join(map(str, board.shape)),
        "players": len(board.starts),
        "nodes": len(graph),
        "edges": graph.number_of_edges(),
        **{name: classes.count(name) for name in ("winning", "trapped", "cycling")},
        "components": nx.number_strongly_connected_components(graph),
        "winner": "" if place is None else board.players[place],
        "round": math.nan if place is None else final_round,
        "largest": max(map(len, nx.strongly_connected_components(graph))),
        "farthest": max(oracles.distance(graph, board, cell) or 0 for cell in graph),
        "cost": oracles.least_costs(board).get(next(iter(board.starts), None), math.nan),
    }


def assert_rows_are_right(some):
    table = jg.survey(iter(some))
    assert list(table) == list(survey.COLUMNS)
    for name, column in table.items():
        assert column.tolist() == pytest.approx([row_of(b)[name] for b in some], nan_ok=True)


@given(st.lists(boards(longest_side={1: 3, 2: 3, 3: 2}), max_size=8))
def test_boards_of_any_kinds_get_the_rows_of_the_oracle(some):
    assert_rows_are_right(some)


@pytest.mark.parametrize("moves", ["rook", "queen", "forward"])
@pytest.mark.parametrize("shape", [(9,), (4, 5), (2, 3, 3)])
def test_no_move_leads_from_one_board_to_the_next(shape, moves, monkeypatch):
    monkeypatch.setattr(survey, "_CELLS_AT_ONCE", 200)
    some = [jg.random_board(shape, players=n % 4, max_jump=3, seed=n) for n in range(25)]
    assert_rows_are_right([board.replace(moves=moves) for board in some])


def test_the_boards_of_a_generator_are_let_go(monkeypatch):
    monkeypatch.setattr(survey, "_CELLS_AT_ONCE", 100)
    made = []

    def many():
        for seed in range(40):
            made.append(weakref.ref(board := jg.random_board(5, seed=seed)))
            yield board
        gc.collect()
        assert sum(alive() is not None for alive in made) <= 5

    assert len(jg.survey(many())["nodes"]) == 40
