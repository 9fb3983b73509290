import re
import subprocess
import sys

import numpy as np
import psutil
import pytest

import jumpgraph as jg
from jumpgraph.teaching.searches.search import search_each
from tests.helpers import ROOT, run, run_json

MAZE = jg.read_board(ROOT / "examples/maze.txt")


def test_a_plain_queue_search_gets_the_expansions_of_ours():
    own, ours = jg.search(MAZE, "examples/my_search.py:mine"), jg.search(MAZE, "bfs")
    assert (own.order, own.path) == (ours.order, ours.path)


def test_recursion_through_a_builtin_does_not_overflow_the_stack():
    def mine(problem):
        seen = set()

        def go(cell):
            seen.add(cell)
            return any(go(other) for other in problem.neighbours(cell) if other not in seen)

        go(problem.start)

    trace = jg.search(jg.Board(np.ones((1, 700)), starts=[(0, 0)]), mine)
    assert (trace.status, trace.expanded) == ("no_path", 700)
    assert trace.summary == "mine found no path, but there is one of 699 moves."


@pytest.mark.parametrize(
    ("returned", "fault"),
    [
        ([(1, 1), (8, 7)], "move 1, from (1,1) to (8,7), is illegal"),
        ([(3, 3)], "does not begin at the start"),
        ([(1, 1), (1, 2)], "ends at (1,2), which is no goal"),
        ([(1, 1), (0, 1)], "to (0,1), is illegal: that is a wall"),
        (jg.search(MAZE).path[::-1], "runs backwards"),
        ((list(jg.search(MAZE).path), 15), "return just the path"),
    ],
)
def test_a_wrong_path_is_named(returned, fault):
    trace = jg.search(MAZE, lambda problem: returned)
    assert (trace.status, trace.path) == ("error", None)
    assert fault in trace.error


def test_an_empty_list_means_no_path():
    assert jg.search(MAZE, lambda problem: []).status == "no_path"


def test_an_endless_search_is_stopped_even_if_it_catches_exceptions():
    def stubborn(problem):
        while True:
            try:
                problem.neighbours(problem.start)
            except Exception:
                continue

    trace = jg.search(MAZE, stubborn, max_steps=50)
    assert (trace.status, len(trace.steps)) == ("step_limit", 50)


def test_a_search_that_marks_nothing_is_stopped_soon_and_told_so():
    def forgetful(problem):
        stack = [problem.start]
        while stack:
            stack += problem.neighbours(stack.pop())

    trace = jg.search(
        jg.Board([[1, 1, 1, 0, 0]], starts=[(0, 0)]).replace(walls=[(0, 3)]), forgetful
    )
    assert trace.summary.startswith("forgetful was stopped after 5,000 steps; it had expanded (0,")


def test_a_crash_keeps_the_trace_and_names_the_line(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "def f(problem):\n    print('hi')\n    problem.neighbours(problem.start)\n    1 / 0\n"
    )
    (found,) = run_json("search", "examples/maze.txt", "-a", f"{file}:f", status=1)["searches"]
    assert (found["status"], found["expanded"]) == ("error", 1)
    assert found["error"].startswith("ZeroDivisionError at mine.py, line 4")


def test_a_file_that_does_not_load_gets_one_message(tmp_path):
    (file := tmp_path / "mine.py").write_text("def f(:\n")
    for name, cause in (
        (f"{file}:f", "SyntaxError"),
        ("no.py:f", "cannot read"),
        ("prim", "bfs, dfs"),
    ):
        assert cause in run("search", "examples/maze.txt", "-a", name, status=1).stderr


@pytest.mark.slow
def test_recursion_through_c_ends_in_a_message(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def search(problem):\n"
        "    def go(cell, depth):\n"
        "        return any(go(n, depth + 1) for n in [cell])\n"
        "    return go(problem.start, 0)\n"
    )
    jg.write_board(jg.Board(np.ones((320, 320)), starts=[(0, 0)]), tmp_path / "b.npy")
    command = [sys.executable, "-m", "jumpgraph", "search", "b.npy", "-a", "mine.py:search"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert (
        re.search("RecursionError at mine.py, line [23]", result.stderr)
        and "a for loop" in result.stderr
    )


def test_a_module_beside_the_file_is_imported_inside_the_function(tmp_path):
    (tmp_path / "helper_beside.py").write_text("PATH = [(0,), (1,)]")
    (tmp_path / "mine.py").write_text(
        "def search(problem):\n    import helper_beside\n    return helper_beside.PATH"
    )
    assert jg.search(jg.Board([1, 0], starts=[0]), f"{tmp_path}/mine.py:search").status == "found"
    assert str(tmp_path) not in sys.path


def test_a_debugger_sees_the_search_on_a_small_board():
    def mine(problem):
        return None

    called, usual = [], sys.gettrace()
    sys.settrace(lambda frame, *_: called.append(frame.f_code))
    try:
        jg.search(jg.random_maze(20, seed=1), mine)
    finally:
        sys.settrace(usual)
    assert mine.__code__ in called


NAMES = ["finish", "discovery", "component", "trail", "edges", "cell", "frontier", "queue"]


def nameless(change):
    return {cell: look._replace(facts="") for cell, look in change.looks.items()}


def told(trace):
    (playback,) = jg.animate(trace).playbacks
    changes = [(change.counts, change.rows, nameless(change)) for change in playback.changes()]
    return trace.status, trace.summary, list(trace.table().values()), playback.legend, changes


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("asks", ["is_goal", "goals", "nothing"])
def test_the_name_of_a_label_does_not_change_the_result(name, asks):
    def run_with(name):
        def lost(problem):
            labels = jg.Labels(name)
            problem.neighbours(problem.start)
            labels[problem.start] = 1
            labels[problem.start, (1, 2)] = "tried"
            if asks != "nothing":
                list(problem.cells())
                assert problem.goals if asks == "goals" else not problem.is_goal(problem.start)

        return jg.search(MAZE, lost)

    assert run_with(name).status == "no_path"
    assert told(run_with(name)) == told(run_with("other"))


@pytest.mark.parametrize("name", NAMES)
def test_the_name_of_a_frontier_does_not_change_its_list(name):
    def run_with(name):
        def both(problem):
            jg.Trail().enter(problem.start)
            jg.Labels("edge")[problem.start, (1, 2)] = "tree"
            jg.Queue(*problem.neighbours(problem.start), name=name).pop()

        return jg.search(MAZE, both)

    assert jg.animate(run_with(name)).playbacks[0].lists[0] == f"{name}, front first"
    assert told(run_with(name)) == told(run_with("other"))


def test_a_students_tour_is_checked_like_ours():
    def alone(problem):
        component = jg.Labels("component")
        for number, cell in enumerate(problem.cells()):
            component[cell] = number

    assert jg.search(jg.Board([1, 0], starts=[0]), alone).status == "found"
    assert "not the strongly connected" in jg.search(MAZE, alone).error


def test_searches_of_one_name_are_named_as_they_were_given(tmp_path):
    (file := tmp_path / "mine.py").write_text("def bfs(problem):\n    return None\n")
    traces = search_each(MAZE, ["bfs", f"{file}:bfs"])
    assert [trace.algorithm for trace in traces] == ["bfs", f"{file}:bfs"]


@pytest.mark.slow
def test_each_runaway_search_gets_the_same_room_and_gives_it_back():
    held = []

    def runaway(problem):
        hoard = []
        while True:
            hoard.append(b"x" * 2**22)
            held[-1] = psutil.Process().memory_info().rss

    before = psutil.Process().memory_info().rss
    for _ in range(3):
        held.append(0)
        assert "more memory" in jg.search(jg.Board([1, 0], starts=[0]), runaway).error
    assert max(held) - before < 2**29 + 2**28
