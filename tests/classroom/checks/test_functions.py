import json
import shlex
import subprocess

import networkx as nx
import pytest

import jumpgraph as jg
from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.trials import Trials
from tests.helpers import PROGRAM, run, run_json
from tests.teaching.running.students import BFS, OTHERS, saved

CALL = "bfs(grid(), start, goal)"

# A change to the right search, and the faults that it may show as.
PLANTED = {
    "a stack for the queue": ("popleft()", "pop()", {"not_best"}),
    "rows for columns": ("rows, columns =", "columns, rows =", {"exception", "missed_path"}),
    "an index that wraps round": ("0 <= r < rows", "r < rows", {"exception", "illegal_path"}),
    "a missing direction": ("(-1, 0), ", "", {"missed_path", "not_best"}),
    "an unmarked start": ("{start: None}", "{}", {"exception", "endless"}),
    "an endless walk back": ("{start: None}", "{start: start}", {"endless"}),
    "a backward path": ("path[::-1]", "path", {"illegal_path"}),
}

FORGETFUL = """\
def bfs(grid, start, goal):
    paths = [[start]]
    while paths:
        path = paths.pop(WHERE)
        r, c = path[-1]
        if (r, c) == goal:
            return path
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and not grid[y][x]:
                paths.append(path + [(y, x)])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "square"),
    [(fault, number % 2 == 1) for number, fault in enumerate(PLANTED)]
    + [("rows for columns", False)],
)
def test_a_planted_fault_shrinks_to_a_small_board(tmp_path, fault, square):
    right, wrong, faults = PLANTED[fault]
    assert right in BFS
    call = saved(tmp_path, BFS.replace(right, wrong), CALL)
    check = jg.check_function(call, square=square, seed=int(square))
    if square and wrong == "columns, rows =":  # which does no harm there
        assert check.passed
        return
    example = check.counterexample
    assert not check.passed and example.fault in faults and example.board.size <= 12
    assert example.line and (not square or len(set(example.board.shape)) == 1)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["0", "-1"])
def test_a_search_without_a_visited_set_is_stopped(tmp_path, where):
    call = saved(tmp_path, FORGETFUL.replace("WHERE", where), CALL)
    example = jg.check_function(call).counterexample
    assert example.fault == "endless" and example.board.size <= 12 and example.line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "call", "options"),
    [
        (BFS, CALL, {"seed": 5}),
        (OTHERS, "reaches(graph, start, goal)", {}),
        (OTHERS, "dijkstra(weighted, start, goal)['cost']", {}),
        (OTHERS, "count(grid(wall=0, open=1)) - 1", {}),
        (OTHERS, "every_path(grid(), *start, goal)", {}),
        (OTHERS, "Graph(network).route(start, goal)", {}),
        (BFS.replace("popleft", "pop"), CALL, {"any_path": True}),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_right_function_passes(tmp_path, source, call, options):
    check = jg.check_function(saved(tmp_path, source, call), **options)
    assert (check.passed, check.counterexample) == (True, None) and check.boards > 40


@pytest.mark.slow
def test_a_function_of_a_problem_is_checked_in_this_process():
    exec(BFS, names := {})
    check = jg.check_function(lambda p: names["bfs"](p.grid(wall=0, open=1), p.start, p.goal))
    assert "mazes" in check.summary and check.counterexample.board.size == 2
    assert jg.check_function("greedy").counterexample.fault == "not_best"


@pytest.mark.parametrize("are_mazes", [True, False])
def test_the_boards_include_the_edges_of_the_problem(are_mazes):
    boards = Trials(BoardKind(has_walls=are_mazes), seed=0).others
    assert len(boards) > 120 and boards == Trials(BoardKind(has_walls=are_mazes), seed=0).others
    assert {(1, 3), (3, 1), (2, 3)} <= {board.shape for board in boards}
    lengths = []
    for board in boards[:80]:
        graph = jg.to_networkx(board, cells=True)
        lengths.append({len(p) for p in nx.all_simple_paths(graph, *board.starts, *board.goals)})
    assert set() in lengths and {2} in lengths and any(len(each) > 1 for each in lengths)


def test_a_start_or_goal_that_the_call_is_not_told_is_in_its_corner():
    kind = BoardKind(has_walls=True, has_free_start=False, has_free_goal=False, is_square=True)
    trials = Trials(kind, seed=1)
    for board in trials.catching + trials.others:
        side = board.shape[0]
        assert (board.starts, board.goals) == (((0, 0),), ((side - 1, side - 1),))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "call"),
    [(BFS.replace("(-1, 0), ", ""), CALL), (OTHERS, 'dijkstra(weighted, start, goal)["done"]')],
    ids=["maze", "jumps"],
)
def test_the_report_has_a_command_that_shows_the_failure_again(tmp_path, source, call):
    call = saved(tmp_path, source, call)
    report = run("check", "function", call, "-o", tmp_path / "page.html", status=1).stdout
    assert "It returned" in report and "Right is" in report and (tmp_path / "page.html").exists()

    example = run_json("check", "function", call, status=1)["counterexample"]
    printf, _, search = report.splitlines()[-1].partition(" | ")
    board = subprocess.run(printf, shell=True, capture_output=True, check=True).stdout
    assert jg.parse_board(board) == jg.parse_board(json.dumps(example["board"]))
    assert search.startswith("jumpgraph search - -a ")


def test_a_function_that_needs_a_call_is_not_called_wrong(tmp_path):
    result = run("check", "function", saved(tmp_path, BFS, "bfs"), status=1)
    assert CALL in result.stderr and not result.stdout


DIJKSTRA = """
import heapq

def cheapest(costs, start, goal, first=0, weigh=lambda price: price):
    heap, done = [(first, start)], set()
    while heap:
        cost, (r, c) = heapq.heappop(heap)
        if (r, c) == goal:
            return cost
        if (r, c) not in done:
            done.add((r, c))
            for y, x in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if 0 <= y < len(costs) and 0 <= x < len(costs[0]):
                    heapq.heappush(heap, (cost + weigh(costs[y][x]), (y, x)))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "status", "words"),
    [
        ("", 0, "is right on all"),
        (", weigh=lambda price: 1", 1, "the cheapest path has cost"),
        (", costs[start[0]][start[1]]", 1, "is right if it pays for the start too"),
    ],
)
def test_a_call_that_uses_costs_is_tried_on_terrains(more, status, words, tmp_path):
    (tmp_path / "d.py").write_text(DIJKSTRA)
    call = f"{tmp_path}/d.py:cheapest(costs, start, goal{more})"
    report = run("check", "function", call, status=status).stdout
    assert "terrains" in report and words in " ".join(report.split())
    if status:
        again = report.splitlines()[-1].replace("jumpgraph", shlex.join(PROGRAM), 1)
        watched = subprocess.run(again, shell=True, capture_output=True, text=True)
        assert "the cheapest path has cost" in watched.stdout
