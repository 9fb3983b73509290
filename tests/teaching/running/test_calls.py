"""A student's file, called as the user writes it, and watched truthfully."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import jumpgraph as jg
from jumpgraph.teaching.animation.playback import final_scene
from jumpgraph.teaching.running.suggestions import call_to_copy
from jumpgraph.teaching.searches import search as running
from tests.helpers import ROOT, run, run_json
from tests.teaching.running.students import BFS, OTHERS, saved

MAZE = jg.read_board(ROOT / "examples/maze.txt")
TIE = jg.read_board(ROOT / "examples/tie.txt")
PATH = jg.search(MAZE).path
OPEN = jg.Board(np.ones((20, 20)), starts=[(0, 0)])


def defined(source, name):
    exec(source, names := {})
    return names[name]


def plain_bfs(graph, start, goal):
    paths = [[start]]
    seen = {start}
    for path in paths:
        if path[-1] == goal:
            return path
        paths += [[*path, cell] for cell in graph[path[-1]] if cell not in seen]
        seen.update(graph[path[-1]])
    return None


@pytest.fixture
def impatient(monkeypatch):
    usual = running.limits_for
    monkeypatch.setattr(
        running, "limits_for", lambda *x: replace(usual(*x), lines=10**5, seconds=1)
    )
    monkeypatch.setattr("jumpgraph.teaching.running.child._SECONDS_TO_START", 3)


def test_the_plain_data_is_the_board():
    problem = jg.Problem(TIE, cost="length", order="RDLU")
    network = jg.to_networkx(TIE, cells=True)
    assert problem.graph == {cell: problem.neighbours(cell) for cell in network}
    assert problem.weights == {cell: dict(moves) for cell, moves in problem.weighted.items()}
    assert (
        problem.weighted[0, 0] == jg.Problem(TIE).weighted[0, 0][::-1] == [((0, 3), 3), ((3, 0), 3)]
    )
    assert set(problem.network.edges(data="weight")) == set(network.edges(data="length"))
    assert (problem.jumps, problem.goal) == (TIE.jumps.tolist(), (4, 4))


def test_a_goal_has_its_moves_in_the_plain_data():
    problem = jg.Problem(jg.parse_board("S.G"))
    assert problem.graph[0, 2] == [*problem.weights[0, 2]] == [*problem.network[0, 2]] == [(0, 1)]
    assert problem.neighbours((0, 2)) == []


def test_each_grid_is_new_and_has_the_values_asked_for():
    problem = jg.Problem(jg.parse_board("S#\n.G"))
    problem.grid()[0][0] = 7
    assert problem.grid() == [[0, 1], [0, 0]]
    assert problem.grid(wall=0, open=True, start="S", goal=9) == [["S", 0], [True, 9]]


def test_a_grid_needs_a_maze_and_goal_needs_one_goal():
    with pytest.raises(jg.JumpgraphError, match="use jumps"):
        jg.search(TIE, lambda problem: problem.grid())
    with pytest.raises(jg.JumpgraphError, match="goals="):
        jg.search(jg.parse_board("G.S.G"), lambda problem: problem.goal)


@pytest.mark.parametrize("data", ["graph", "network"])
def test_a_graph_records_the_true_order_of_expansion(data):
    trace = jg.search(MAZE, lambda p: plain_bfs(getattr(p, data), p.start, p.goal))
    assert (trace.algorithm, trace.order) == ("plain_bfs", jg.search(MAZE).order)
    assert trace.listing.text_of(trace.last_line) == "return path"


def test_a_grid_records_only_the_cells_that_were_looked_at(tmp_path):
    bfs = defined(BFS, "bfs")
    trace = jg.search(MAZE, lambda p: bfs(p.grid(), p.start, p.goal))
    assert trace.path == PATH and {step.kind for step in trace.steps} == {"look"}
    assert (trace.to_dict()["expanded"], trace.to_dict()["largest_frontier"]) == (None, None)
    (playback,) = (animation := jg.animate(trace)).playbacks
    assert playback.legend == {"expanded": "looked at", "path": "path"}
    animation.save(tmp_path / "key.md")
    assert "| step | looked at |\n" in (tmp_path / "key.md").read_text(encoding="utf-8")


def test_nothing_is_guessed_of_a_plain_loop_or_recursion():
    def recursion(problem):
        def go(cell):
            seen.add(cell)
            return problem.is_goal(cell) or any(
                go(other) for other in problem.neighbours(cell) if other not in seen
            )

        seen = set()
        return go(problem.start)

    for function in (recursion, lambda p: plain_bfs(p.graph, p.start, p.goal)):
        trace = jg.search(MAZE, function)
        (playback,) = jg.animate(trace).playbacks
        looks = final_scene(playback).looks.values()
        assert {(look.parent, look.note) for look in looks} == {(-1, "")}
        assert (playback.lists, playback.notes, trace.largest_frontier) == ((), "", None)
        assert set(trace.table()["frontier"]) == {None} and "jg.Queue" in playback.hint


def test_a_later_and_worse_way_to_a_cell_does_not_move_it_in_the_tree():
    def lazy(problem):
        queue = jg.Queue(problem.start)
        done = set()
        while queue:
            if (cell := queue.pop()) not in done:
                done.add(cell)
                for other in problem.neighbours(cell):
                    queue.push(other)

    looks = final_scene(jg.animate(jg.search(MAZE, lazy)).playbacks[0]).looks
    depths = jg.analyze(MAZE).distance_from(MAZE.starts[0]).ravel()
    assert all(look.note == f"{depths[cell]:.0f}" for cell, look in looks.items())


@pytest.mark.parametrize(
    ("returned", "status", "says"),
    [
        (np.array(PATH), "found", "which is the shortest"),
        ([list(cell) for cell in PATH], "found", "which is the shortest"),
        (True, "found", "there is a path"),
        (15, "found", "returned 15, and the shortest path has 15 moves"),
        (np.float64(16), "found", "returned 16, but the shortest path has 15 moves"),
        (14, "error", "returned 14, but"),
        *(
            (nothing, "no_path", "but there is one of 15 moves")
            for nothing in (None, False, [], (), "", "No path", ["-1"], -1, float("inf"))
        ),
        (PATH[1:], "error", "lacks the start"),
        (PATH[:-1], "error", "lacks the goal"),
        (PATH[:0:-1], "error", "runs backwards, from the goal to the start and lacks the start"),
        ([cell[::-1] for cell in PATH], "error", "x and y swapped"),
        ((15, list(PATH)), "error", "end the call with [1]"),
        ({"seen": [(0, 0)] * 40, "path": list(PATH)}, "error", "end the call with ['path']"),
        (jg.analyze(MAZE).graph.spelled(PATH), "found", "which is the shortest"),
        (["DD", jg.analyze(MAZE).graph.spelled(PATH)], "error", "stops short"),
        ([jg.analyze(MAZE).graph.spelled(PATH)] * 2, "found", "which is the shortest"),
        ("well", "error", "returned 'well', which is not a path"),
        (float("nan"), "error", "returned nan"),
        (set(PATH), "error", "not a path"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_a_search_may_return(returned, status, says):
    trace = jg.search(MAZE, lambda problem: returned)
    assert trace.status == status and says in trace.summary


def test_a_claim_that_there_is_a_path_is_checked():
    trace = jg.search(jg.parse_board("S#G"), lambda problem: True)
    assert trace.error == "it returned True, but there is no path"


def test_a_search_that_yields_is_told_what_to_return():
    def visual(problem):
        yield from problem.graph

    assert "yields its cells one by one. Return the path" in jg.search(MAZE, visual).error


@pytest.mark.parametrize(
    ("function", "call"),
    [
        (lambda end, begin, maze: 0, "(goal, start, grid())"),
        (lambda adj, s, t, debug=False: 0, "(graph, start, goal)"),
        (lambda m, x, y, *, visited: 0, "(grid(), start[0], start[1], visited=set())"),
        (lambda matrix: 0, "(grid())"),
    ],
)
def test_a_call_to_copy_is_built_from_the_signature(function, call):
    assert call_to_copy(function) == f"<lambda>{call}"


def test_a_function_with_other_arguments_is_shown_its_call(tmp_path):
    message = run("search", "examples/maze.txt", "-a", saved(tmp_path, BFS, "bfs"), status=1).stderr
    assert 'mine.py:bfs(grid(), start, goal)"' in message and "positional" not in message


@pytest.mark.slow
@pytest.mark.parametrize(
    "call",
    [
        "Graph(network).route(start, goal)",
        'dijkstra(weighted, goal=goal, start=start)["cost"]',
        "[c for c in Graph(problem.network).route(start, goal)[0:] if goal]",
    ],
)
def test_any_expression_is_a_call_and_a_demo_stays_out_of_the_output(tmp_path, call):
    result = run("search", "examples/tie.txt", "-a", saved(tmp_path, OTHERS, call), "--json")
    least = 11 if "weighted" in call else 4  # the cheapest path has the fewest moves too
    assert f'"cost": {least}, "least_cost": {least}' in result.stdout
    assert "demo" not in result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "call", "says"),
    [
        ("def f(g):\n  input()", "f(graph)", "calls input() at mine.py, line 2"),
        ("import sys\nsys.stdin.read()", "f(graph)", "calls input() at mine.py, line 2"),
        ("import sys\ndef f(g):\n  sys.exit(0)", "f(graph)", "sys.exit() at mine.py, line 3"),
        ("x = 1\nexit()", "f(graph)", "sys.exit() at mine.py, line 2"),
        ("import os\ndef f(g):\n  os._exit(0)", "f(graph)", "Python itself ended"),
        ("import os\ndef f(g):\n  os.abort()", "f(graph)", "ended at mine.py, line 3"),
        ("def f(g): pass", "f(maze)", "has no 'maze'; jumpgraph gives problem, start"),
        ("def f(g): pass", "f(graph", "is not Python"),
        ("def f(grid):\n  grid[0]", "f", 'write the call: "'),
    ],
)
def test_what_cannot_be_run_gets_one_message(tmp_path, source, call, says):
    result = run("search", "examples/maze.txt", "-a", saved(tmp_path, source, call), status=1)
    assert says in result.stderr


def test_a_drawing_of_one_move_needs_no_mark(tmp_path):
    call = "grid(); print('#####\\n#.SG#\\n#####')"
    assert jg.search(jg.parse_board("#####\n#.SG#\n#####"), saved(tmp_path, "", call)).path


def test_compare_reads_what_a_file_prints(tmp_path):
    pairs = [(*MAZE.starts, *MAZE.goals)]
    printing = saved(tmp_path, BFS, "print(bfs(grid(), start, goal))")
    assert jg.compare(MAZE, printing, pairs)["cost"].tolist() == [len(PATH) - 1]
    with pytest.raises(jg.JumpgraphError, match="SystemExit"):
        jg.compare(MAZE, lambda _: sys.exit(), pairs)


def test_a_count_that_is_printed_beside_none_is_no_length(tmp_path):
    board, call = jg.parse_board("S#G"), saved(tmp_path, BFS, "print('Tried', 1); None")
    assert jg.search(board, call).summary.endswith("returned None, and there is no path.")
    assert np.isnan(jg.compare(board, call, [((0, 0), (0, 2))])["cost"]).all()


def test_a_word_for_no_path_is_no_failure_where_there_is_none():
    shut_in, is_open = (jg.search(jg.parse_board(m), lambda _: (-1, -1)) for m in ("S#G", "S.G"))
    assert shut_in.summary == "<lambda> returned (-1, -1), and there is no path."
    assert (shut_in.status, is_open.status) == ("no_path", "error")


def test_an_answer_is_read_after_more_prints_than_are_kept(tmp_path, capsys):
    call = "[print('Still looking', n) for n in range(200_000)]; print(bfs(grid(), start, goal))"
    trace = jg.search(jg.read_board(ROOT / "examples/maze.txt"), saved(tmp_path, BFS, call))
    assert trace.status == "found" and len(trace.returned) < 1000
    assert capsys.readouterr().err.endswith("… and more, which is not shown\n")


def test_what_a_search_prints_goes_to_standard_error_as_text(tmp_path):
    source = "import os\ndef f():\n  print('\\x1b[2Jhello')\n  os.write(1, b'raw')"
    result = run("search", "examples/maze.txt", "-a", saved(tmp_path, source, "f()"), "--json")
    assert result.stdout.startswith("{") and result.stderr == "\\x1b[2Jhello\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("while True:\n    x = 1\n    y = 2", {3}),
        ("while True: pass", {3}),
        ("while True:\n    try:\n      while True: pass\n    except:\n      pass", {3, 4, 5, 6, 7}),
        ("import threading; threading.Event().wait()", {3}),
        ("import itertools; sum(itertools.count())", {3}),
        ("x = [0]\n  while True:\n    x = x + x", {4, 5}),
    ],
)
def test_an_endless_loop_is_stopped_and_gets_its_page(tmp_path, impatient, body, lines):
    call = saved(tmp_path, f"def f(graph, start):\n  graph[start]\n  {body}\n", "f(graph, start)")
    trace = jg.search(MAZE, call)
    assert (trace.status, trace.fault) == ("error", "endless") and trace.last_line in lines
    assert f"mine.py, line {trace.last_line}" in trace.error
    assert '"hasFailed":true' in jg.animate(trace).to_html()


def test_an_endless_loop_in_this_process_is_stopped_too(impatient):
    def spin(problem):
        while problem:
            len("again")

    trace = jg.search(MAZE, spin)
    assert trace.listing.text_of(trace.last_line) == "while problem:"


def test_the_step_limit_and_a_missed_path_mark_their_lines():
    def forgetful(problem):
        while True:
            problem.neighbours(problem.start)

    def hasty(problem):
        return None

    for function, text in (
        (forgetful, "while True:"),
        (hasty, "return None"),
    ):
        trace = jg.search(MAZE, function, max_steps=50)
        last = final_scene(jg.animate(trace).playbacks[0]).last
        assert last.has_failed and trace.listing.text_of(*last.lines) == text


@pytest.mark.slow
def test_a_recursion_through_sorted_does_not_crash(tmp_path):
    source = "def f(graph, start):\n  def go(c):\n    return sorted(graph[c], key=go)\n  go(start)"
    jg.write_board(OPEN, tmp_path / "b.json")
    call = saved(tmp_path, source, "f(graph, start)")
    (found,) = run_json("search", tmp_path / "b.json", "-a", call, status=1)["searches"]
    assert found["error"].startswith("RecursionError at mine.py, line 3")
    function = defined(source, "f")
    assert "RecursionError" in jg.search(OPEN, lambda p: function(p.graph, p.start)).error


@pytest.mark.slow
def test_a_breakpoint_in_a_file_opens_the_debugger(tmp_path):
    call = saved(tmp_path, "def f(start):\n  breakpoint()\n  return None\n", "f(start)")
    command = [sys.executable, "-m", "jumpgraph", "search", "examples/maze.txt", "-a", call]
    result = subprocess.run(command, input="p start * 2\nc\n", capture_output=True, text=True)
    assert "(1, 1, 1, 1)" in result.stderr and "found no path" in result.stdout


@pytest.mark.slow
def test_a_method_called_set_trace_leaves_the_limits_on(tmp_path):
    source = "class Log:\n  def set_trace(self): pass\n"
    source += "def f():\n  Log().set_trace()\n  while True: pass\n"
    assert jg.search(OPEN, saved(tmp_path, source, "f()")).fault == "endless"


@pytest.mark.slow
def test_a_call_into_c_that_takes_all_memory_is_stopped(tmp_path):
    source = "import itertools\ndef hoard(problem):\n    return list(itertools.count())\n"
    (tmp_path / "s.py").write_text(source)
    trace = jg.search(jg.Board([1, 0], starts=[0]), f"{tmp_path}/s.py:hoard")
    assert trace.fault == "endless" and "line 3" in trace.error
