import re

import pytest
from hypothesis import given, settings

import jumpgraph as jg
from examples.my_search import mine
from jumpgraph.support.words import cell_name
from jumpgraph.teaching.animation.playback import ListRow, Scene, final_scene
from jumpgraph.teaching.animation.race_playback import play_race
from jumpgraph.teaching.animation.search_playback import play_search
from jumpgraph.teaching.searches.algorithms import ALGORITHMS
from tests.helpers import ROOT, boards

TIE = jg.read_board(ROOT / "examples/tie.txt")


@settings(max_examples=30)
@pytest.mark.parametrize("name", ALGORITHMS)
@given(board=boards(players=(1, 1)))
def test_the_first_row_of_a_list_is_always_the_next_to_leave_it(name, board):
    trace = jg.search(board, name)
    playback = play_search(trace)
    scene, changes = Scene(playback), list(playback.changes())
    assert len(changes) == playback.length
    for change, step in zip(changes, trace.steps, strict=False):
        scene.apply(change)
        if step.kind in ("take", "expand") and step.holder:
            first = scene.lists[list(trace.frontiers).index(step.holder)][0]
            assert first.text.startswith(cell_name(step.cell))
        elif step.kind == "leave":
            assert scene.lists[len(trace.frontiers)][0].text == cell_name(step.cell)
    end = final_scene(playback)
    on_path = {board.cell_at(cell) for cell, look in end.looks.items() if look.state == "path"}
    assert on_path == set(trace.path or ())
    assert end.last.counts[0] == trace.expanded
    assert max(change.counts[1] for change in changes) == trace.largest_frontier


def test_rows_show_priorities_and_labels():
    rows = {
        "astar": ListRow("(4,3) g=0 h=1 f=1", brief="(4,3) 0/1/1"),
        "tarjan": ListRow("(4,3) index=0 low-link=0", brief="(4,3) 0/0"),
    }
    for name, row in rows.items():
        changes = play_search(jg.search(TIE, name)).changes()
        assert row in [shown for change in changes for *_, shown in change.rows]


@given(boards(players=(1, 5)))
def test_a_replay_ends_with_the_outcome(board):
    a = jg.analyze(board)
    playback = play_race(a)
    assert len(list(playback.changes())) == playback.length
    end = final_scene(playback).last
    assert end.sentence.startswith(a.outcome.headline)
    assert board.cells_at(end.path) == (a.outcome.path or ())


def sentences(trace):
    return " ".join(change.sentence for change in play_search(trace).changes())


def test_a_depth_limit_is_no_dead_end():
    trace = jg.search(jg.read_board("examples/maze.txt"), "iddfs")
    assert "is at the depth limit" in sentences(trace)
    assert "dead end" not in sentences(trace) + str(play_search(trace).legend)


@settings(max_examples=20)
@pytest.mark.parametrize("name", ALGORITHMS)
@given(board=boards(players=(1, 1)))
def test_every_state_that_is_shown_is_in_the_legend(name, board):
    playback = play_search(jg.search(board, name))
    looks = [look for change in playback.changes() for look in change.looks.values()]
    assert {look.state for look in looks if look.group < 0} - {"unseen", "expanded"} <= set(
        playback.legend
    )


@settings(max_examples=30)
@pytest.mark.parametrize("name", ["bfs", "dfs", mine])
@given(board=boards(players=(1, 1)))
def test_the_outline_is_the_last_scene(name, board):
    playback = play_search(jg.search(board, name))
    quick, told = playback.outline().looks, final_scene(playback).looks
    assert {cell: look.state for cell, look in quick.items()} == {
        cell: look.state for cell, look in told.items()
    }


def scenes(playback):
    scene = Scene(playback)
    for change in playback.changes():
        scene.apply(change)
        yield scene


@settings(max_examples=40)
@given(board=boards(players=(1, 1)))
def test_tarjans_reasons_are_true(board):
    graph = jg.analyze(board).graph
    for scene in scenes(play_search(jg.search(board, "tarjan"))):
        sentence = scene.last.sentence
        if lowered := re.search(r"drops to (\d+): (\S+)→(\S+) .* whose (\S+) is", sentence):
            low, source, target, label = lowered.groups()
            edge = scene.last.move
            assert tuple(map(cell_name, board.cells_at(edge))) == (source, target)
            assert edge[1] in graph.successors(edge[0])
            assert f"{label} = {low}" in scene.look(edge[1]).facts.split(", ")
            assert any(row.text.startswith(target) for row in scene.lists[0])
        if closed := re.search(r"equals its index, (\d+)", sentence):
            assert scene.look(scene.last.focus).note == f"{closed[1]}/{closed[1]}"


def test_tarjan_gives_each_kind_of_reason():
    told = sentences(jg.search(jg.random_board(6, seed=2), "tarjan"))
    for reason in ("child whose low-link", "on the stack whose index", "so its component closes"):
        assert reason in told
    assert "analyze" not in told and "frontier" not in told


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["tarjan", "kosaraju"])
def test_components_that_touch_differ_in_colour(name, seed):
    board = jg.random_board(7, max_jump=4, seed=seed)
    looks = final_scene(play_search(jg.search(board, name))).looks
    for cell, look in looks.items():
        for other in (looks.get(cell + 7), looks.get(cell + 1) if cell % 7 < 6 else None):
            assert other is None or (other.group == look.group) == (other.hue == look.hue)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("bfs", "depth = 0"),
        ("astar", "g = 0, h = 1, f = 1"),
        ("tarjan", "index = 0, low-link = 0, component"),
        ("dfs_forest", "discovery = 1, finish ="),
    ],
)
def test_a_cell_keeps_all_that_is_known_of_it(name, facts):
    trace = jg.search(TIE, name)
    assert final_scene(play_search(trace)).look(TIE.index_of(trace.start)).facts.startswith(facts)


def test_players_who_share_a_cell_are_all_named():
    shared = {
        look.tokens for scene in scenes(play_race(jg.analyze(TIE))) for look in scene.looks.values()
    }
    assert ("A", "C") in shared


def test_a_cut_list_shows_the_player_who_moves():
    board = jg.random_board(9, max_jump=3, players=12, seed=1)
    turns = set()
    for scene in scenes(play_race(jg.analyze(board))):
        if scene.last.move:
            assert scene.lists[0][scene.last.turn].text in scene.texts(0, room=4)
            turns.add(scene.last.turn)
    assert max(turns) > 4


def test_the_end_of_a_race_points_at_the_winner_and_at_nobody_else():
    board = jg.Board([[0, 1, 1, 1, 1, 1, 0]], starts=[(0, 1), (0, 2), (0, 4)])
    scene = final_scene(*jg.animate(board).playbacks)
    assert scene.lists[0][scene.last.turn].text.startswith("✓ C")
    nobody = jg.Board([[1, 0, 0]], starts=[(0, 0)])
    assert final_scene(*jg.animate(nobody).playbacks).last.turn == -1
