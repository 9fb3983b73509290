"""At every step, on a projector and on a phone, what must be seen together is in the window."""

from pathlib import Path

import pytest

import jumpgraph as jg
from tests.helpers import ROOT

pytestmark = pytest.mark.slow

SWEEP = Path(__file__).with_name("sweep.js")
WINDOWS = [(1280, 720), (390, 844), (844, 390), (667, 375)]
MOST_STEPS = 400  # a longer run is only sampled

TIE = jg.read_board(ROOT / "examples/tie.txt")
EIGHT = jg.random_board(8, min_jump=1, max_jump=3, solvable=True, seed=2)


def crashes(problem):
    problem.neighbours(problem.start)
    return problem.start[9]


LESSONS = {
    "tarjan": (TIE, ["tarjan"]),
    "long stack": (jg.random_board(6, seed=2), ["tarjan"]),
    "two heaps": (EIGHT, ["dijkstra", "astar"]),
    "forest": (TIE, ["dfs_forest"]),
    "three searches": (TIE, ["bfs", "dfs", "astar"]),
    "race": (jg.random_board(9, max_jump=3, players=12, seed=1), []),
    "cube": (jg.read_board(ROOT / "examples/cube.txt"), ["bfs", "astar"]),
    "row": (jg.random_board((1, 40), max_jump=5, solvable=True, seed=1), ["bfs", "astar"]),
    "large": (jg.random_board(100, solvable=True, seed=1), ["bfs"]),
    "failure": (TIE, [crashes]),
}


def animation_of(lesson):
    board, searches = LESSONS[lesson]
    return jg.animate([jg.search(board, search, cost="length") for search in searches] or board)


def stride_of(animation):
    steps = max(playback.length for playback in animation.playbacks)
    return 1 if steps <= MOST_STEPS else steps // 20


@pytest.mark.parametrize("window", WINDOWS, ids=str)
@pytest.mark.parametrize("lesson", LESSONS)
def test_nothing_is_out_of_reach(show, lesson, window):
    animation = animation_of(lesson)
    page = show(animation.to_html(), window)
    page.add_script_tag(path=SWEEP)
    assert page.evaluate(f"sweep({stride_of(animation)})") == []


def test_the_sweep_sees_what_is_cut(show):
    page = show(animation_of("tarjan").to_html())
    page.add_script_tag(path=SWEEP)
    page.add_style_tag(content=".lists ol { overflow: clip; height: 2em }")
    assert "the end of a list is out of reach" in str(page.evaluate("sweep(10)"))
