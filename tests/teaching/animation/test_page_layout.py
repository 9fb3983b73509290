"""At every step, on a projector and on a phone, what must be seen together is in the window."""

from functools import cache
from pathlib import Path

import pytest

import jumpgraph as jg
from tests.helpers import IS_THOROUGH, ROOT

pytestmark = pytest.mark.slow

SWEEP = Path(__file__).with_name("sweep.js")
WIDE = [(1280, 720), (1366, 657), (844, 390), (667, 375)]
PHONES = [(390, 664), (360, 640), (390, 844)]
MOST_STEPS = 150 if IS_THOROUGH else 12  # a longer run is only sampled

TIE = jg.read_board(ROOT / "examples/tie.txt")
EIGHT = jg.random_board(8, min_jump=1, max_jump=3, solvable=True, seed=2)
DEEP = jg.random_board(8, min_jump=1, max_jump=4, solvable=True, seed=3)


def crashes(problem):
    problem.neighbours(problem.start)
    return problem.start[9]


LESSONS = {
    "tarjan": (TIE, ["tarjan"]),
    "long stack": (jg.random_board(8, seed=3), ["tarjan"]),
    "two tours": (EIGHT, ["tarjan", "kosaraju"]),
    "three tours": (DEEP, ["tarjan", "kosaraju", "dfs_forest"]),
    "queens": (DEEP.replace(moves="queen"), ["bfs", "astar", "dfs"]),
    "large forest": (EIGHT, ["dfs_forest"]),
    "three in a maze": (jg.read_board(ROOT / "examples/maze.txt"), ["bfs", "astar", "backtrack"]),
    "terrain": (jg.read_board(ROOT / "examples/terrain.txt", format="costs"), ["astar"]),
    "thin walls": (jg.read_board(ROOT / "examples/rooms.png"), ["dijkstra"]),
    "octile": (jg.Board([[1] * 6] * 6, starts=[(0, 1)], moves="octile"), ["dijkstra"]),
    "knight": (jg.Board([[1] * 6] * 6, starts=[(0, 1)], moves="knight"), ["dfs"]),
    "long jumps": (jg.random_board((1, 40), solvable=True, seed=1), ["bfs"]),
    "strip": (jg.random_board((3, 40), max_jump=5, solvable=True, seed=1), ["bfs"]),
    "two heaps": (EIGHT, ["dijkstra", "astar"]),
    "forest": (TIE, ["dfs_forest"]),
    "three searches": (TIE, ["bfs", "dfs", "astar"]),
    "race": (jg.random_board(9, max_jump=3, players=12, seed=1), []),
    "cube": (jg.read_board(ROOT / "examples/cube.txt"), ["bfs", "astar"]),
    "row": (jg.random_board((1, 40), max_jump=5, solvable=True, seed=1), ["bfs", "astar"]),
    "large": (jg.random_board(100, solvable=True, seed=1), ["bfs"]),
    "failure": (TIE, [crashes]),
}


@cache
def animation_of(lesson):
    board, searches = LESSONS[lesson]
    return jg.animate([jg.search(board, search, cost="length") for search in searches] or board)


def stride_of(animation):
    steps = max(playback.length for playback in animation.playbacks)
    return 1 if steps <= MOST_STEPS else steps // (MOST_STEPS if steps < 1000 else 8)


def in_pairs():
    """Each lesson on a wide window and on a phone. Each window gets its turn with some lessons."""
    for number, lesson in enumerate(LESSONS):
        for windows in (WIDE, PHONES):
            for window in windows if IS_THOROUGH else [windows[number % len(windows)]]:
                yield lesson, window


@pytest.mark.parametrize(("lesson", "window"), list(in_pairs()), ids=str)
def test_nothing_is_out_of_reach(show, lesson, window):
    animation = animation_of(lesson)
    page = show(animation.to_html(), window)
    page.add_script_tag(path=SWEEP)
    assert page.evaluate(f"sweep({stride_of(animation)})") == []


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # which Selenium does itself
@pytest.mark.parametrize(
    ("lesson", "phone"), [p for p in in_pairs() if p[1] in PHONES[:2]], ids=str
)
def test_nothing_is_out_of_reach_in_webkit(in_webkit, lesson, phone):
    animation = animation_of(lesson)
    script = f"{SWEEP.read_text()}; return sweep({3 * stride_of(animation)})"
    assert in_webkit(animation.to_html(), phone, script) == []


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".lists ol { overflow: clip; max-height: 1.5em }", "the end of a list is out of reach"),
        (".lists ol { flex-basis: 1.5em }", "a list scrolls"),
        (".run:has(.lists li) .stage { margin-top: 9px }", "a board has moved"),
    ],
)
def test_the_sweep_sees_what_is_wrong(show, style, fault):
    page = show(animation_of("tarjan").to_html())
    page.add_script_tag(path=SWEEP)
    page.add_style_tag(content=style)
    assert fault in str(page.evaluate("sweep(10)"))
