"""Any right route is accepted, however it is printed, and no wrong one is."""

import json
import shutil
import subprocess
import textwrap
from itertools import pairwise

import numpy as np
import pytest

import jumpgraph as jg
from jumpgraph.classroom.assignments.mazes import Mazes
from jumpgraph.classroom.assignments.report import page_lines
from jumpgraph.classroom.assignments.suite import read_suite
from tests.classroom.assignments.programs import PYTHON
from tests.helpers import ROOT, contents, run

SOLVERS = ROOT / "tests/classroom/assignments/solvers"
WORDS = {(-1, 0): "north", (1, 0): "south", (0, -1): "west", (0, 1): "east"}
TERMS = {
    "plain": {},
    "any path": {"any_path": True},
    "length": {"length": True, "no_path": "Sem saída"},
    "lesson": {"symbols": "wall=@,start=I,goal=D", "header": True},
    "blanks": {"symbols": "wall=*,open= ,start=A,goal=B,border=-|"},
    "digits": {"symbols": "wall=1,open=0,start=2,goal=3", "header": True},
    "letters": {"symbols": "wall=W,open=e,start=s,goal=x"},
}


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    folders = {name: tmp_path_factory.mktemp("mazes") for name in TERMS}
    for name, folder in folders.items():
        jg.write_suite(folder, maze=True, seed=1, **TERMS[name])
    return folders


def drawing(case, route, mark="o", glue=""):
    rows = [list(row) for row in case.input.decode().splitlines()[case.assignment.header :]]
    for step, (row, column) in enumerate(route[1:-1], start=1):
        rows[row][column] = mark if isinstance(mark, str) else mark(step)
    return "".join(glue.join(row) + "\n" for row in rows)


def words(route):
    return [WORDS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(route)]


def each(form, route):
    return "".join(form.format(*cell, n=n) + "\n" for n, cell in enumerate(route))


STYLES = {
    "drawn": drawing,
    "drawn wide": lambda case, route: drawing(case, route, glue=" "),
    "drawn in colour": lambda case, route: drawing(case, route, "\x1b[31mo\x1b[0m"),
    "drawn in arrows": lambda c, r: drawing(c, r, lambda n: "^v<>"["nswe".index(words(r)[n][0])]),
    "drawn in letters": lambda c, r: drawing(c, r, lambda n: "UHLR"["nswe".index(words(r)[n][0])]),
    "drawn, with its cells counted": lambda c, r: f"{drawing(c, r)}Length: {len(r)}\n",
    "drawn after a prompt": lambda case, route: f"Name of the file: {drawing(case, route)}",
    "ending in G": lambda _, route: " -> ".join(map(str, route[:-1])) + " -> G",
    "wrapped cells": lambda _, route: textwrap.fill(f"Path: {list(route)}", 30),
    "wrapped letters": lambda _, r: textwrap.fill("".join(w[0].upper() for w in words(r)), 5),
    "a list": lambda _, route: f"Path: {list(route)}",
    "lists": lambda _, route: f"{[list(cell) for cell in route]}",
    "arrows": lambda _, route: " -> ".join(f"{row},{column}" for row, column in route),
    "pairs": lambda _, route: f"{len(route)}\n" + each("{} {}", route),
    "numbered": lambda _, route: each("Step {n}: ({}, {})", route),
    "after a trace": lambda _, r: each("Visiting ({}, {})", r[::-1]) + each("({}, {})", r),
    "after a bare trace": lambda _, r: each("({}, {})", r[::-1][:-1]) + each("({}, {})", r),
    "after the visited cells": lambda _, route: f"{sorted(route)}\n{list(route)}",
    "before the visited cells": lambda _, r: f"Path: {list(r)}\nVisited: {sorted(r)}",
    "a label for each cell": lambda _, route: each("Path: ({}, {})", route),
    "after the sizes": lambda _, route: f"1 1\n{list(route)}",
    "words": lambda _, route: "Solution\n" + "\n".join(words(route)) + "\nDone",
    "a label for each move": lambda _, route: "\n".join(f"Move: {w}" for w in words(route)),
    "letters": lambda _, route: "Moves: " + "".join(word[0].upper() for word in words(route)),
}
SURROUNDINGS = [
    "{answer}",
    "=== Maze solver v1.0 ===\nMoves: up, down, left, right\n{input}\n{answer}\nTime: 12 ms\nOK\n",
    "{input}Start: {start}\nGoal: {goal}\nPrints 'no path' if there is none\n{answer}\n-----\n",
]


def verdicts(case, answer):
    board = case.assignment.board_of(case)
    parts = {"input": case.input.decode(), "start": board.starts[0], "goal": board.goals[0]}
    texts = (form.format(answer=answer, **parts) for form in SURROUNDINGS)
    return {case.assignment.judge(case, text).verdict for text in texts}


def routes(folder, algorithm):
    for case in read_suite(folder)[:-1]:
        if path := jg.search(case.assignment.board_of(case), algorithm).path:
            yield case, path


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("terms", [name for name in TERMS if name not in ("any path", "length")])
def test_a_shortest_route_is_accepted_and_a_longer_one_is_not(suites, terms, style):
    for case, route in list(routes(suites[terms], "bfs"))[::2]:
        assert verdicts(case, STYLES[style](case, route)) == {"accepted"}, case.name
    longer = [(c, r) for c, r in routes(suites[terms], "dfs") if len(r) > int(c.expected[:2]) + 1]
    assert longer
    for case, route in (pair for pair in longer if pair[0].expected != "1 move"):
        assert verdicts(case, STYLES[style](case, route)) == {"wrong_answer"}, case.name


@pytest.mark.parametrize("style", ["drawn", "a list", "words"])
def test_any_path_accepts_a_longer_route_but_none_through_a_wall(suites, style):
    for case, route in routes(suites["any path"], "dfs"):
        assert verdicts(case, STYLES[style](case, route)) == {"accepted"}, case.name
    for case in read_suite(suites["any path"])[:-1]:
        board = case.assignment.board_of(case)
        straight = jg.search(board.replace(jumps=np.ones(board.shape, int), walls=None)).path
        if any(board.walls[cell] for cell in straight):
            assert verdicts(case, STYLES[style](case, straight)) == {"wrong_answer"}, case.name


def test_a_label_may_stand_before_each_cell(suites):
    for case, route in list(routes(suites["plain"], "bfs"))[3:]:
        assert verdicts(case, each("At: ({}, {})", route)) == {"accepted"}, case.name
        assert "accepted" not in verdicts(case, each("At: ({}, {})", route[:-2])), case.name


def test_a_right_log_does_not_mend_a_wrong_path_below_it(suites):
    for case, route in list(routes(suites["plain"], "bfs"))[3:]:
        for wrong in (route[::-1], route[-1:]):
            text = f"Current path: {list(route)}\n" + each("Path: ({}, {})", wrong)
            assert "accepted" not in verdicts(case, text), case.name


def test_a_walk_that_comes_back_to_its_start_is_one_route(suites):
    for case, route in list(routes(suites["plain"], "bfs"))[3:]:
        walk = each("({}, {})", [*route[:2], *route])
        assert case.assignment.judge(case, walk).verdict == "wrong_answer", case.name


@pytest.mark.parametrize("terms", TERMS)
def test_without_a_path_the_words_must_be_said(suites, terms):
    closed = [case for case in read_suite(suites[terms]) if "no-path" in case.name]
    assert len(closed) >= 6
    for case in closed:
        for said in ("no path", "NO PATH!", "Result: No path found.", case.expected.upper()):
            assert verdicts(case, said) == {"accepted"}, (case.name, said)
        for said in ("", "Kein Weg!", "Path found!", "Shortest distance: 7"):
            assert "accepted" not in verdicts(case, said), (case.name, said)


@pytest.mark.parametrize(
    ("form", "is_enough"),
    [
        ("{}", True),
        ("Shortest path - Assignment 1\nLength: {} moves", True),
        ("Length: {}\nNumber of shortest paths: 100", False),
        ("Length: {}\nPath: []", False),
        ("{} moves, and 99 cells", False),
    ],
)
def test_a_length_is_enough_only_if_the_suite_says_so(suites, form, is_enough):
    for terms in ("plain", "length"):
        for case, route in routes(suites[terms], "bfs"):
            finding = case.assignment.judge(case, form.format(len(route) - 1))
            assert (finding.verdict == "accepted") == (is_enough and terms == "length")
            assert terms == "length" or finding.verdict == "wrong_format"


def test_a_route_is_right_where_a_length_would_do(suites):
    for case, route in routes(suites["length"], "bfs"):
        assert case.assignment.judge(case, f"{route}\nTime: 99 ms").verdict == "accepted"
        assert case.assignment.judge(case, f"{len(route)}").verdict == "wrong_answer"


@pytest.mark.parametrize(
    ("slip", "words"), [(lambda r, c: (r + 1, c + 1), "from 1"), (lambda r, c: (c, r), "x and y")]
)
def test_a_right_route_in_other_coordinates_is_the_wrong_format(suites, slip, words):
    for case, route in list(routes(suites["plain"], "bfs"))[3:7]:
        finding = case.assignment.judge(case, str([slip(*cell) for cell in route]))
        assert finding.verdict == "wrong_format" and words in finding.detail


@pytest.mark.parametrize("algorithm", ["bfs", "dijkstra"])
def test_a_flood_is_no_route(suites, algorithm):
    for case in read_suite(suites["any path"]):
        flood = jg.search(case.assignment.board_of(case), algorithm).order
        floods = drawing(case, [*flood, None]), case.input.decode().replace(".", "*")
        verdicts = [case.assignment.judge(case, text).verdict for text in floods]
        assert "accepted" not in verdicts[case.expected == "1 move" :], case.name


@pytest.mark.slow
@pytest.mark.parametrize("terms", ["any path", "length"])
@pytest.mark.parametrize("script", [":", "cat", "tr . '*'", "echo no path", "echo R", "echo 1"])
def test_a_program_that_never_searches_gets_at_most_a_tenth(suites, terms, script):
    grade = jg.grade(suites[terms], ["sh", "-c", script])
    assert grade.accepted <= len(grade.cases) / 10
    if script == ":":
        assert "as cells such as (1,1) (1,2)" in " ".join(page_lines(grade))


@pytest.mark.parametrize("said", ["No path", "Yes", "It can be solved!", ""])
def test_words_alone_are_no_route(suites, said):
    for case, route in routes(suites["any path"], "bfs"):
        if route[2:] or said == "No path":
            assert "accepted" not in verdicts(case, said), case.name


ROOM = "#####\n#S..#\n#.#.#\n#..G#\n#####\n"


@pytest.mark.parametrize(
    ("maze", "printed", "is_right"),
    [
        (ROOM, "No path found\nSteps: 4", False),
        (ROOM, "Shortest path length: 6\nSteps: 4", False),
        (ROOM, "Length: 4\nPath: []", False),
        (ROOM, "D D R R\nno path", False),
        (ROOM, "no path\nD D R R", True),
        (ROOM, "D D R R  # no shorter path exists", True),
        (ROOM, "(1,1) (2,2) (2,3) (3,3)\nLength: 4", False),
        ("####\n#..#\n#SG#\n####", "####\n#x.#\n#SG#\n####", True),
        ("####\n#..#\n#SG#\n####", "####\n#**#\n#SG#\n####", False),
        ("#####\n#G#.#\n##..#\n##.S#\n#####", "#####\n#G#.#\n##*.#\n##.S#\n#####", False),
        (
            f"{'#' * 14}\n#S{'.' * 10}G#\n{'#' * 14}",
            f"{'#' * 14}\n#S1234567890G#\n{'#' * 14}",
            True,
        ),
    ],
)
def test_outputs_that_look_alike(maze, printed, is_right):
    case = Mazes().case_of("1", maze.encode(), "")
    assert (Mazes().judge(case, printed).verdict == "accepted") == is_right


def test_the_maze_in_other_characters_is_no_route(suites):
    for case in (case for case in read_suite(suites["any path"]) if "loops" in case.name):
        assert verdicts(case, case.input.decode().replace(".", "_")) == {"wrong_answer"}


@pytest.mark.parametrize("terms", TERMS)
def test_the_suite_has_its_kinds_and_its_own_answers_are_right(suites, terms):
    cases = read_suite(suites[terms])
    kinds = {case.name.partition("-")[2] for case in cases}
    assert kinds >= {"no-path", "wide", "tall", "goal-behind-start", "loops", "open-room"}
    for case in cases:
        walls = case.assignment.board_of(case).walls
        assert walls[[0, -1]].all() and walls[:, [0, -1]].all()
        assert verdicts(case, (suites[terms] / f"{case.name}.out").read_text()) == {"accepted"}
    statement = (suites[terms] / "index.md").read_text("utf-8")
    assert ("any route" in statement) == (terms == "any path")
    assert ("first line has the number of rows" in statement) == ("header" in TERMS[terms])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
def test_java(suites, tmp_path):
    subprocess.run(["javac", "-d", tmp_path, SOLVERS / "Maze.java"], check=True)
    java = ["java", "-cp", str(tmp_path), "Maze"]
    assert jg.grade(suites["any path"], java).passed
    example = jg.grade(suites["any path"], [*java, "diagonal"]).counterexample
    assert "drawn route" in example.reason
    assert len(example.input) < 45 and "is its route" in example.drawing


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_a_class_in_c(suites, tmp_path):
    source = (SOLVERS / "maze.c").read_text()
    starts = {"ana": "", "bo": "#define WAYS 3\n", "cy": "#define MOST 20\n", "di": "int int;\n"}
    for name, start in starts.items():
        (tmp_path / "class").mkdir(exist_ok=True)
        (tmp_path / f"class/{name}.c").write_text(start + source)
    folders = suites["lesson"], tmp_path / "class", tmp_path / "marks"
    ana, bo, cy, di = jg.mark_class(*folders, ["./maze", "{}"], build="gcc -o maze maze.c")
    assert ana["accepted"] == ana["total"] == cy["accepted"] + cy["crash"] == cy["accepted"] + 1
    assert 0 < bo["accepted"] < bo["total"] and di["accepted"] == 0
    pages = {name: (tmp_path / f"marks/{name}.txt").read_text("utf-8") for name in starts}
    assert "    4 3\n    @@@\n    @D@\n    @I@\n    @@@\n" in pages["bo"]
    assert "Assertion" in pages["cy"] and "deep" not in pages["cy"].replace("deep rec", "")
    assert "maze.c:1:5: error" in pages["di"].splitlines()[4]


@pytest.mark.slow
def test_python(suites):
    def grade(terms, how):
        return jg.grade(suites[terms], [*PYTHON, str(SOLVERS / "maze.py"), how])

    assert grade("plain", "queue").passed and grade("any path", "stack").passed
    page = "\n".join(page_lines(grade("plain", "stack")))
    assert page.startswith("The program fails on this board") and "but it loses 2 moves" in page


def test_a_crash_is_reported_apart_from_the_answer(suites, tmp_path):
    for name in ("terms.json", "16-no-path.in"):
        shutil.copy(suites["plain"] / name, tmp_path)
    said, silent = (jg.grade(tmp_path, ["sh", "-c", f"{x}; exit 3"]) for x in ("echo no path", ":"))
    assert said.cases[0].detail.endswith("; it had printed the right answer")
    assert silent.cases[0].detail == "exit status 3 on a board of 3×9"


def test_a_suite_is_seeded_and_replaced_with_its_terms(suites, tmp_path):
    run("course", "tests", tmp_path, "--maze", "--any-path", "--seed", 2)
    run("course", "tests", tmp_path, "--maze", "--seed", 1, "--force")
    assert contents(tmp_path) == contents(suites["plain"])
    index = tmp_path / "index.md"
    index.write_text(index.read_text("utf-8").replace("Write a", "By Friday, write a"), "utf-8")
    assert "in the way" in run("course", "tests", tmp_path, "--maze", "--force", status=1).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--any-path", "go with --maze"),
        ("--length", "go with --maze"),
        ("--maze --length --any-path", "does not go with --any-path"),
        ("--maze --no-path=", "takes some words"),
        ("--maze --edge-cases", "does not go with --maze"),
        ("--maze --symbols wall=.", "cannot be wall and open"),
        ("--maze --symbols wall=[]", "must be one character"),
    ],
)
def test_terms_that_make_no_sense_are_refused(tmp_path, options, cause):
    assert cause in run("course", "tests", tmp_path / "s", *options.split(), status=1).stderr


def test_a_suite_that_was_changed_says_what_is_wrong(suites, tmp_path):
    folder = shutil.copytree(suites["plain"], tmp_path / "suite")
    (folder / "mine.in").write_text("####\n#S?#\n")
    with pytest.raises(jg.JumpgraphError, match=r"mine\.in, line 2: '\?' is no mark"):
        read_suite(folder)
    terms = json.loads((folder / "terms.json").read_text())
    (folder / "terms.json").write_text(json.dumps(terms | {"version": 3}))
    with pytest.raises(jg.JumpgraphError, match="a later jumpgraph"):
        read_suite(folder)
    (folder / "terms.json").unlink()
    with pytest.raises(jg.JumpgraphError, match=r"terms\.json is not beside it"):
        read_suite(folder)


def test_marking_all_but_the_tips_of_dead_ends_is_no_route(suites):
    for case in read_suite(suites["any path"]):
        board = case.assignment.board_of(case)
        is_open = ~board.walls
        sides = sum(np.roll(is_open, by, axis) * 1 for by in (1, -1) for axis in (0, 1))
        marked = {*map(tuple, np.argwhere(is_open & (sides > 1)))} - {*board.starts, *board.goals}
        assert "accepted" not in verdicts(case, drawing(case, [0, *marked, 0])), case.name
