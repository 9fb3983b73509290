import numpy as np
import pytest
from hypothesis import example, given, settings

import jumpgraph as jg
from jumpgraph.support.words import cell_name
from jumpgraph.teaching.animation.playback import Scene
from jumpgraph.teaching.animation.search_playback import play_search
from jumpgraph.teaching.searches.algorithms import ALGORITHMS
from jumpgraph.teaching.searches.key import row_ends
from jumpgraph.teaching.searches.replay import Replay
from tests.helpers import boards


def slow_states(trace):
    """After each step: every frontier's entries in their order, the trail, the expanded cells."""
    lists = {name: [] for name in trace.frontiers}
    trail = []
    expanded = set()
    for step in trace.steps:
        if step.kind == "restart":
            lists = {name: [] for name in lists}
            trail = []
            expanded = set()
        elif step.kind == "discover":
            entries = lists[step.holder]
            kind = trace.frontiers[step.holder]
            entries.insert(0 if kind == "stack" else len(entries), step)
            if kind == "heap":
                entries.sort(
                    key=lambda s: (round((s.value[0] or 0) + s.value[1], 9), round(s.value[1], 9))
                )
        elif step.kind in ("take", "expand") and step.holder:
            assert lists[step.holder].pop(0).cell == step.cell
        elif step.kind == "enter":
            trail.append(step.cell)
        elif step.kind == "leave":
            trail.pop()
        if step.kind == "expand" or (step.kind == "enter" and step.value):
            expanded.add(step.cell)
        yield {name: [s.cell for s in lists[name]] for name in lists}, trail, expanded


@settings(max_examples=40)
@pytest.mark.parametrize("name", ALGORITHMS)
@given(board=boards(players=(1, 1)))
@example(board=jg.Board(np.ones((7, 5)), starts=[(0, 0)], moves="octile"))
def test_the_replay_is_what_plain_lists_would_hold(name, board):
    trace = jg.search(board, name, cost="length")
    replay = Replay(trace.frontiers)
    states = zip(replay.play(trace.steps), slow_states(trace), strict=True)
    taken = set()  # none of our searches puts a cell back on the frontier that it has left
    for step, (lists, trail, expanded) in states:
        if step.kind in ("take", "expand"):
            taken.add((step.holder, step.cell))
        assert [entry.cell for entry in replay.trail] == trail
        assert replay.expanded == expanded
        for holder, cells in lists.items():
            waiting = [cell for cell in dict.fromkeys(cells) if (holder, cell) not in taken]
            assert [
                entry.cell for entry in sorted(replay.frontiers[holder].entries.values())
            ] == waiting


def pushes_again(problem):
    """A queue that holds cells many times, since they are marked only when they are taken."""
    queue = jg.Queue(problem.start)
    done = set()
    while queue:
        if (cell := queue.pop()) not in done:
            done.add(cell)
            for neighbour in problem.neighbours(cell):
                queue.push(neighbour)


@settings(max_examples=30)
@pytest.mark.parametrize("search", ["bfs", "dfs", "dijkstra", "astar", "tarjan", pushes_again])
@given(board=boards(players=(1, 1)))
@example(board=jg.Board(np.ones((4, 4)), starts=[(0, 0)]))
def test_the_count_the_list_and_the_key_agree(search, board):
    trace = jg.search(board, search, cost="length")
    playback = play_search(trace)
    scene = Scene(playback)
    key = dict(zip(row_ends(trace.steps), trace.table()["frontier"], strict=True))
    for time, change in enumerate(playback.changes()):
        scene.apply(change)
        listed = [row.text.split()[0] for row in scene.lists[0] if not row.is_stale]
        assert change.counts[1] == len(listed)
        if time in key:
            assert listed == list(map(cell_name, key[time]))
