"""Wrong work never passes, and right work is never called wrong."""

import re
import shlex

import pytest

import jumpgraph as jg
from jumpgraph.classroom.checks import functions
from jumpgraph.classroom.checks.report import check_lines
from jumpgraph.teaching.searches.summaries import hint_for
from tests.classroom.checks import submissions as s
from tests.classroom.checks.submissions import changed
from tests.classroom.checks.test_functions import DIJKSTRA
from tests.helpers import ROOT, run, run_json
from tests.teaching.running.students import BFS, OTHERS, saved

pytestmark = pytest.mark.slow

WEIGHTED = "dijkstra(weighted, start, goal)"
ASTAR = "astar(grid(), start, goal)"
PLAIN = "bfs(grid(), start, goal)"
RAT = "maze = grid(wall=0, open=1); N = len(maze); "
TELL = "tell(grid(), start, goal)"
CHARACTERS = "(grid('#', ' ', 'S', 'E'), start)"
X_FIRST = changed(BFS, "grid[r][c]", "grid[c][r]").replace("rows, columns =", "columns, rows =")
KNIGHT = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]

RIGHT = {
    "dijkstra": (s.WEIGHTED, WEIGHTED, "the least cost"),
    "a huge number for infinity": (
        changed(OTHERS, 'float("inf"), "done"', '2**63 - 1, "done"'),
        WEIGHTED + "['cost']",
        "the least cost",
    ),
    "true or false": (BFS, f"bool({PLAIN})", "Only its True or False was judged"),
    "its own word for no path": (BFS, f"{PLAIN} or (-1, -1)", "mazes"),
    "a small number for no path": (s.WEIGHTED, f"{WEIGHTED} or 0", "the least cost"),
    "a dictionary of dictionaries": (
        changed(s.WEIGHTED, "weighted[cell]", "weighted[cell].items()"),
        "dijkstra(weights, start, goal)",
        "moves go one way only",
    ),
    "true, and a log": (BFS, f"print('Tried', 3); bool({PLAIN})", "nothing that it prints"),
    "true, and a length": (s.COMPASS, f"{TELL}; bool(steer(grid(), start, goal))", "prints was"),
    "a*": (s.ASTAR, ASTAR, "mazes"),
    "networkx by weight": (OTHERS, "Graph(network).route(start, goal)", "the least cost"),
    "bfs of a network": (
        changed(OTHERS, "nx.dijkstra_path", "nx.shortest_path"),
        "Graph(network).route(start, goal)",
        "the fewest moves",
    ),
    "a problem's costs": (s.PROBLEM, "ucs", "the least cost"),
    "a string of letters": (s.UNMARKING, "best(grid())", "tries every path"),
    "several routes": (s.COMPASS, "w = steer(grid(), start, goal); w and [' '.join(w)] * 2", "s"),
    "a printed yes or no": (BFS, f"print('YES' if {PLAIN} else 'NO')", "what it prints"),
    "words of the compass": (s.COMPASS, "steer(grid(), start, goal)", "mazes"),
    "a printed length": (s.COMPASS, "tell(grid(), start, goal)", "what it prints was judged"),
    "an echo first": (s.COMPASS, "print(grid(0, 1)); tell(grid(), start, goal)", "what it prints"),
    "printed cells": (BFS, f"print('Path:', {PLAIN})", "what it prints was judged"),
    "a route below a long log": (
        BFS,
        f"print('Still looking\\n' * 3000); print({PLAIN})",
        "what it prints was judged",
    ),
    "true, a log and a last word": (
        changed(BFS, "if cell == g", "if print(cell) or cell == g"),
        f"found = bool({PLAIN}); print('Found' if found else 'No path'); found",
        "nothing that it prints",
    ),
    "prints for debugging": (
        changed(BFS, "if cell == g", "if print(cell) or cell == g"),
        PLAIN,
        "s",
    ),
}
RIGHT_WITH = {
    "a matrix": (s.RAT, RAT + "solve()", "--moves forward --square"),
    "a printed matrix": (s.RAT, RAT + "show()", "--moves forward --square"),
    "a drawing": (s.DRAWING, "solve" + CHARACTERS, "--any-path"),
    "a printed drawing": (s.DRAWING, "show" + CHARACTERS, "--any-path"),
    "the first route": (s.UNMARKING, "next(routes(grid()), None)", "--any-path"),
    "cells for moves": (OTHERS, "count(grid(wall=0, open=1))", "'count(grid(wall=0, open=1)) - 1'"),
    "walls for floor": (OTHERS, "count(grid())", "'count(grid(wall=0, open=1)) - 1'"),
    "eight ways": (s.EIGHT, "cells_on_path(grid()) - 1", "--moves queen --square"),
    "a knight": (
        changed(BFS, "(-1, 0), (1, 0), (0, -1), (0, 1)", str(KNIGHT)),
        PLAIN,
        "--moves knight",
    ),
    "x before y": (
        X_FIRST,
        PLAIN,
        "'[cell[::-1] for cell in bfs(grid(), start[::-1], goal[::-1]) or []]'",
    ),
    "from the goal": (OTHERS, "reaches(graph, goal, start)", "--maze"),
    "true and a route": (
        BFS,
        f"(True, {PLAIN})",
        f"'(result := (True, {PLAIN})) and result[1]'",
    ),
    "backwards": (changed(BFS, "path[::-1]", "path"), PLAIN, f"'({PLAIN} or [])[::-1]'"),
}
WRONG = {
    "ignores weights": (changed(s.WEIGHTED, "+ weight", "+ 1"), WEIGHTED),
    "never lowers": (changed(s.WEIGHTED, " or cost[cell] + weight < cost[other]", ""), WEIGHTED),
    "stops on sight": (changed(s.WEIGHTED, "if cell == goal", "if goal in cost"), WEIGHTED),
    "a heap as a stack": (changed(s.WEIGHTED, "heapq.heappop(heap)", "heap.pop()"), WEIGHTED),
    "closes when pushed": (changed(s.ASTAR, " or len(path) < g[cell]", ""), ASTAR),
    "too high": (changed(s.ASTAR, "+ h(y, x)", "+ 3 * h(y, x)"), ASTAR),
    "a problem's costs": (
        changed(s.PROBLEM, "cost < best.get(cell, 1e9)", "cell not in best"),
        "ucs",
    ),
    "true, and a wrong length": (
        changed(s.COMPASS, "len(words)}", "len(words) | 1}"),
        f"{TELL}; bool(steer(grid(), start, goal))",
    ),
    "a word that it also gives for a path": (
        BFS,
        f"p = {PLAIN}; p if p and len(p) < 6 else (-1, -1)",
    ),
    "prints a wrong length": (
        changed(s.COMPASS, "len(words)}", "len(words) | 1}"),
        "tell(grid(), start, goal)",
    ),
}


@pytest.mark.parametrize(("source", "call", "says"), RIGHT.values(), ids=RIGHT)
def test_right_work_passes(tmp_path, source, call, says):
    check = jg.check_function(saved(tmp_path, source, call))
    assert (check.passed, check.right_with) == (True, []), check.counterexample
    assert says in check.summary and check.boards > 40


@pytest.mark.parametrize(("source", "call", "words"), RIGHT_WITH.values(), ids=RIGHT_WITH)
def test_work_that_is_right_on_other_terms_is_told_so_first(tmp_path, source, call, words):
    check = jg.check_function(saved(tmp_path, source, call))
    assert check.verdict == "right_with" and re.match(r"\w+ is right if ", check.summary), (
        check.counterexample
    )
    assert [word.rpartition(".py:")[2] for word in check.right_with] == shlex.split(words)


def test_the_words_that_are_named_make_it_pass(tmp_path):
    call = saved(tmp_path, s.RAT, RAT + "solve()")
    words = run_json("check", "function", call, status=1)["right_with"]
    assert run_json("check", "function", call, *words)["passed"]


@pytest.mark.parametrize(("source", "call"), WRONG.values(), ids=WRONG)
def test_wrong_work_fails_on_ten_boards(tmp_path, source, call):
    check = jg.check_function(saved(tmp_path, source, call))
    assert check.verdict in ("wrong", "right_with") and check.failed >= 10
    assert check.right_with in ([None, ["--any-path"]] if "grid" in call else [None])


@pytest.mark.parametrize(
    ("source", "call"),
    [
        (s.WEIGHTED, "dijkstra(graph, start, goal)"),
        (BFS, "bfs(start, goal, grid())"),
        (s.DRAWING, "[''.join(row) for row in grid('#', '.')]"),
    ],
    ids=["another form", "another order", "no route"],
)
def test_a_function_that_solves_nothing_is_not_called_wrong(tmp_path, source, call):
    call = saved(tmp_path, source, call)
    check = jg.check_function(call)
    assert check.to_dict()["verdict"] == "not_judged"
    report = " ".join(check_lines(check, call))
    assert "fails on" not in report
    assert all(words in report for words in ("may not fit", "`weights`", "It was given"))


def test_values_that_differ_are_no_word_for_no_path(tmp_path):
    check = jg.check_function(saved(tmp_path, BFS, f"{PLAIN} or [start, goal]"))
    assert not check.passed and check.counterexample.fault == "illegal_path"


def test_dead_ends_that_are_not_rubbed_out_never_pass(tmp_path):
    source = changed(s.RAT, "    sol[r][c] = 0\n", "")
    call = saved(tmp_path, source, RAT + "show(); bool(solve())")
    check = jg.check_function(call, moves="forward", square=True, any_path=True)
    assert check.verdict == "wrong" and "dead end" in check.counterexample.reason


def test_a_corrected_call_is_judged_by_what_it_prints_too(tmp_path):
    source = changed(s.RAT, "    sol[r][c] = 0\n", "")
    call = saved(tmp_path, source, "maze = grid(); N = len(maze); show(); bool(solve())")
    assert jg.check_function(call, moves="forward", square=True).right_with is None


def test_a_negative_index_that_is_meant_is_no_cause(tmp_path):
    call = saved(tmp_path, "def f(grid):\n    return not grid[-1][-1]\n", "f(grid())")
    assert "negative" not in jg.check_function(call).counterexample.reason


def test_the_boards_of_a_rule_catch_moves_outside_it(tmp_path):
    call = saved(tmp_path, DIJKSTRA, "cheapest(costs, (0, 0), (len(costs) - 1, len(costs[0]) - 1))")
    assert jg.check_function(call, moves="forward").right_with == ["--moves", "rook"]
    saved(tmp_path, changed(DIJKSTRA, "(r - 1, c), ", ""), "")
    assert jg.check_function(call).verdict == "wrong"


def test_no_terms_are_named_if_time_runs_out_and_that_is_said(monkeypatch):
    usual = functions._try_other_terms

    def late(*arguments):
        monkeypatch.setattr(functions, "_SECONDS", -1)
        usual(*arguments)

    monkeypatch.setattr(functions, "_try_other_terms", late)
    check = jg.check_function("dfs")
    assert check.right_with is None and "Time ran out" in check.summary


def test_a_missing_diagonal_is_caught_between_the_corners(tmp_path):
    source = changed(s.EIGHT, "if not grid[y][x]:", "if not grid[y][x] and (y >= r or x >= c):")
    call = saved(tmp_path, source, "cells_on_path(grid()) - 1")
    assert jg.check_function(call, moves="queen", square=True).failed >= 10


def test_there_is_no_pass_if_time_runs_out(monkeypatch):
    monkeypatch.setattr(functions, "_SECONDS", 0)
    check = jg.check_function("bfs")
    assert (check.verdict, check.failed, check.right_with) == ("not_judged", 0, None)
    assert "too slow to be judged" in check.summary


def test_an_endless_loop_is_named_by_its_first_line(tmp_path):
    call = saved(tmp_path, changed(BFS, " and (r, c) not in parent", ""), PLAIN)
    example = jg.check_function(call, seed=1).counterexample
    code = example.trace.listing.text_of(example.line)
    assert example.fault == "endless" and code.startswith("while ")
    assert "there is an endless loop at mine.py" in example.reason


def test_a_negative_index_is_named_only_if_it_is_the_cause(tmp_path):
    wraps = changed(s.COMPASS, "0 <= x <", "x <")
    harmless = changed(
        s.COMPASS,
        "0 <= x < len(maze[0]) and not maze[y][x]",
        "x < len(maze[0]) and not maze[y][x] and x > 0",
    )
    for source, is_the_cause in ((wraps, True), (harmless, False)):
        example = jg.check_function(
            saved(tmp_path, source, "tell(grid(), start, goal)")
        ).counterexample
        assert ("negative index" in example.reason) == is_the_cause


def test_an_error_in_another_file_names_it(tmp_path):
    (tmp_path / "tools.py").write_text("def peek(grid):\n    return grid[99]\n")
    call = saved(tmp_path, "from tools import peek\ndef f(grid):\n    peek(grid)\n", "f(grid())")
    reason = jg.check_function(call).counterexample.reason
    assert reason.startswith("IndexError at tools.py, line 2, in peek")


def test_the_report_shows_each_grid_that_the_call_took(tmp_path):
    call = saved(tmp_path, "def f(maze, rows):\n    return 99\n", "f(grid('#', '.'), len(grid()))")
    report = " ".join(run("check", "function", call, status=1).stdout.split())
    assert "grid(wall='#', open='.') = [['.'" in report and "; grid = [[0" in report


@pytest.mark.parametrize("call", ["Maze.java", "maze.c:main()"])
def test_another_language_is_sent_to_the_grader(call):
    message = run("check", "function", call, status=1).stderr
    assert "takes Python" in message and "course grade" in message


def test_statements_set_the_globals_of_the_file_and_a_given_name_hides_one(tmp_path):
    source = "start = grid = None\ndef f(cell):\n    return rows + len(grid) + (start or 0)\n"
    call = saved(tmp_path, source, "grid = grid(); rows = len(grid); f(start)")
    assert jg.search(jg.parse_board("S.\n..\n.G"), call).claim == 6


def test_the_lines_of_the_advice_work_as_printed():
    maze = jg.read_board(ROOT / "examples/maze.txt")
    hint = hint_for(jg.search(maze, lambda problem: problem.graph[problem.start] and None))
    lines = "\n".join(re.findall("`(.*?)`", hint))
    trace = jg.search(maze, lambda problem: exec(lines, {"start": problem.start}))
    assert [step.kind for step in trace.steps] == ["discover", "take", "discover"]
