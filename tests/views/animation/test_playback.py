import pytest
from hypothesis import given, settings

import jumpgraph as jg
from examples.my_search import mine
from jumpgraph.searches.algorithms import ALGORITHMS
from jumpgraph.support.words import cell_name
from jumpgraph.views.animation.playback import Scene, final_scene
from jumpgraph.views.animation.race_playback import play_race
from jumpgraph.views.animation.search_playback import play_search
from tests.helpers import boards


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
            assert scene.lists[list(trace.frontiers).index(step.holder)][0].startswith(
                cell_name(step.cell)
            )
        elif step.kind == "leave":
            assert scene.lists[len(trace.frontiers)][0] == cell_name(step.cell)
    end = final_scene(playback)
    on_path = {board.cell_at(cell) for cell, look in end.looks.items() if look.state == "path"}
    assert on_path == set(trace.path or ())
    assert end.last.counts[0] == trace.expanded
    assert max(change.counts[1] for change in changes) == trace.largest_frontier


def test_rows_show_priorities_and_labels():
    board = jg.read_board("examples/tie.txt")
    for name, row in (("astar", "(4,3) g=0 h=1 f=1"), ("tarjan", "(4,3) index=0 low-link=0")):
        changes = play_search(jg.search(board, name)).changes()
        assert row in [text for change in changes for *_, text in change.rows]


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
