"""A file as it was handed in, and the line that is marked when it fails."""

import shlex

import pytest

import jumpgraph as jg
from tests.helpers import ROOT, run
from tests.teaching.running.students import BFS, saved

pytestmark = pytest.mark.slow

MAZE = jg.read_board(ROOT / "examples/maze.txt")
CALL = "bfs(grid(), start, goal)"
HELPERS = """\
def is_valid(grid, r, c):
    while False:
        pass
    return grid[r][c] == 0

def walk_back(parent, cell):
    while cell in parent:
        len(parent)
"""
USERS = """\
def forgets(grid, start):
    queue = [start]
    while queue:
        r, c = queue.pop(0)
        for cell in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if is_valid(grid, *cell):
                queue.append(cell)

def stands(grid, start):
    while True:
        walk_back({start: None}, start)

def recurs(grid, r, c):
    for cell in (r + 1, c), (r - 1, c):
        if is_valid(grid, *cell):
            recurs(grid, *cell)
"""


@pytest.mark.parametrize(
    ("demo", "says"),
    [
        ("n = int(input())\nprint(n)\nm = n + 1", "input()"),
        ("open('no such file')", "FileNotFoundError"),
        ("quit()", "sys.exit()"),
        ("import no_such_library", "no_such_library"),
    ],
)
def test_the_definitions_outlive_a_demo_that_fails(tmp_path, demo, says):
    call = saved(tmp_path, f"{demo}\n{BFS}", CALL)
    with pytest.warns(jg.BoardWarning, match="was skipped") as warned:
        assert jg.search(MAZE, call).status == "found"
    assert says in str(warned[0].message) and "line 1" in str(warned[0].message)


def test_a_check_says_what_was_skipped_and_the_rest_of_a_demo_is_not_run(tmp_path):
    source = f"{BFS}input()\nopen({str(tmp_path / 'out')!r}, 'w')"
    check = jg.check_function(saved(tmp_path, source, CALL))
    assert check.passed and "was skipped" in check.summary and not (tmp_path / "out").exists()


def test_annotations_are_not_evaluated(tmp_path):
    source = BFS.replace("grid, start, goal)", "grid: List[List[int]], start, goal) -> Route")
    assert jg.search(MAZE, saved(tmp_path, source, CALL)).status == "found"


def test_to_quit_after_printing_ends_the_call(tmp_path):
    assert jg.search(MAZE, saved(tmp_path, BFS, f"print({CALL}); quit()")).status == "found"


def test_a_bare_file_lists_calls_that_work(tmp_path):
    method = "class Solution:\n  def go(self, maze, src, dst, log=0): return bfs(maze, src, dst)"
    (file := tmp_path / "my file.py").write_text(BFS + method)
    _, *lines = run("check", "function", file, status=1).stderr.splitlines()
    calls = [call for line in lines for call in shlex.split(line)]
    assert [jg.search(MAZE, call).status for call in calls] == ["found", "found"]


@pytest.mark.parametrize("is_apart", [False, True], ids=["one file", "two files"])
@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        ("forgets(grid(), start)", "while queue:", "endless loop"),
        ("stands(grid(), start)", "while cell in parent:", "endless loop"),
        ("recurs(grid(), *start)", "recurs(grid, *cell)", "RecursionError"),
    ],
)
def test_the_loop_or_the_call_that_never_ends_is_marked(tmp_path, is_apart, call, code, words):
    (tmp_path / "helpers.py").write_text(HELPERS)
    source = ("from helpers import *\n" if is_apart else HELPERS) + USERS
    trace = jg.search(MAZE, saved(tmp_path, source, call), max_steps=5000)
    *_, last = jg.animate(trace).playbacks[0].changes()
    lines = (tmp_path / (last.file or "mine.py")).read_text().splitlines()
    assert [lines[line - 1].strip() for line in last.lines] == [code]
    assert words in trace.summary and trace.place in trace.summary


@pytest.mark.parametrize("demo", ["walk((0, 0))", "def main(): return walk((0, 0))\nx = main()"])
def test_a_demo_does_not_fill_the_globals_of_the_search(tmp_path, demo):
    source = f"seen = []\ndef walk(cell):\n  seen.append(cell)\n  return 14 + len(seen)\n{demo}\n"
    with pytest.warns(jg.BoardWarning, match="demo from line"):
        assert jg.search(MAZE, saved(tmp_path, source, "walk(start)")).claim == 15
