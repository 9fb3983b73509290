"""What the user docs promise to programs, as facts of one line each.

`documented/` is the record. A recorded fact that is no longer true is a break, which needs its
upgrade step in CHANGELOG.md. To write the record anew, run:

    python -m tests.releases.promises
"""

import contextlib
import csv
import dataclasses
import functools
import hashlib
import inspect
import io
import json
import re
import sys
import tempfile
import typing
import xml.etree.ElementTree as ET
from pathlib import Path

import click
from click.testing import CliRunner

import jumpgraph as jg
from jumpgraph.cli import main
from tests.helpers import ROOT

RECORD = Path(__file__).with_name("documented")
RACE = "5 5\n3\n3 0 1 1 1\n3 3 3 2 3\n3 2 0 3 2\n3 2 2 4 2\n1 0 0 3 0\n4 3\n2 3\n0 0\n"
CUBE = "2 2 2\n1\n1 1\n1 1\n1 1\n1 0\n0 0 0\n"
SEARCHES = ["bfs", "dfs", "backtrack", "iddfs", "greedy", "astar", "bidirectional", "tarjan"]
SEARCHES += ["dijkstra", "ucs", "dfs_forest", "kosaraju"]
WRONG_PROGRAM = [sys.executable, "-S", "-c", "print('A', 2)"]  # it gives a tie to the first player

_JUMPS = [[2, 1, 3, 1], [1, 12, 2, 3], [3, 1, 1, 0]]
_WALLS = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 1]]
_PLAIN = jg.Board(_JUMPS, starts=[(0, 0)])
_MARKED = jg.Board([[1, 0, 2], [0, 3, 1]], starts=[(1, 1)], goals=[(1, 0)], walls=[(0, 1)])
_MAZE = jg.Board([[1] * 5] * 4, starts=[(1, 1), (2, 1)], goals=[(2, 4)], walls=_WALLS)
_QUEEN = _MARKED.replace(starts=[(1, 1), (0, 0)], goals=[(0, 2), (1, 2)], moves="queen")
_LIKE_A_MAZE = [[1] * 5, [1, 2, 0, 0, 1], [1, 1, 1, 0, 1], [1, 3, 0, 0, 1], [1] * 5]
_ROOMS = jg.Board([[1] * 3] * 2, starts=[(0, 0)], exits=[["DR", "L", "D"], ["UR", "LR", "UL"]])
STORED = {
    "contest.in": _PLAIN.replace(starts=[(0, 1), (2, 0)]),
    "cube.in": jg.Board([[[1, 1], [1, 2]], [[1, 0], [1, 0]]], starts=[(0, 0, 1)]),
    "line.in": jg.Board([2, 1, 1, 0], starts=[(1,)]),
    "plain.grid": _PLAIN,
    "plain.tsv": _PLAIN,
    "column.csv": jg.Board([[2], [1], [2], [3], [0]], starts=[(0, 0)]),
    "sized.grid": jg.Board([[2, 2], [1, 1], [1, 0]], starts=[(0, 0)]),
    "marked.csv": _MARKED,
    "maze.csv": _MAZE,
    "maze.maze": _MAZE,
    "board.json": _QUEEN,
    "board.npy": _PLAIN,
    "circled.csv": jg.Board(_LIKE_A_MAZE, starts=[(0, 0)]),
    "labelled.csv": jg.Board([[0, 1], [1, 1], [1, 0]], starts=[(1, 0)]),
    "counting.tsv": jg.Board([[0, 1, 2], [1, 1, 2], [2, 1, 0]], starts=[(0, 0)]),
    "bits.grid": jg.Board([[0, 1, 0], [0, 0, 0], [1, 1, 0]], starts=[(0, 0)]),
    "ends.csv": jg.Board([[0], [0], [0]], starts=[(0, 0)], goals=[(0, 0), (2, 0)], walls=[(1, 0)]),
    "six.in": jg.Board([[[[[[1, 1]], [[1, 0]]]]]], starts=[(0,) * 6]),
    "maze.txt": _MAZE,
    "maze.png": _MAZE,
    "maze.bmp": _MAZE,
    "terrain.json": _MARKED.replace(costs=[[1, 1, 2.5], [0, 7, 1e6]]),
    "octile.json": _MAZE.replace(moves="octile"),
    "knight.txt": _PLAIN.replace(moves="knight"),
    "doors.json": _ROOMS.replace(exits=[["R", "L", "D"], ["UR", "ULR", ""]]),
    "thin.rooms": _ROOMS,
}


def output_of(command, board=None):
    result = CliRunner().invoke(main, command, board, catch_exceptions=False)
    assert result.stdout, result.stderr
    return result.stdout


@contextlib.contextmanager
def suite_of_one_tie():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tie.in").write_text("1 4\n2\n2 1 1 0\n0 0\n0 1\n")
        Path(folder, "tie.out").write_text("B\n2\n")
        yield folder


@functools.cache
def grade_of_a_wrong_program():
    with suite_of_one_tie() as folder:
        printed = output_of(["course", "grade", folder, "--json", "--", *WRONG_PROGRAM])
        return jg.grade(folder, WRONG_PROGRAM), json.loads(printed)


def python():
    """The public names, and those attributes of their results that the user docs show."""
    for name in jg.__all__:
        yield from _facts_of(f"jg.{name}", getattr(jg, name))
    a, grade = jg.analyze(jg.parse_board(RACE)), grade_of_a_wrong_program()[0]
    played = next(a.rounds())
    results = [a.board, a, a.graph, a.outcome, played, played.turns[0]]
    results += [jg.Problem(a), jg.search(a), jg.search(a).steps[0], jg.rate_puzzle(_PLAIN)]
    results += [grade, grade.cases[0], grade.counterexample, grade.mistake]
    results += [a.repair((2, 3)), jg.animate(a)]
    for result in results:
        kind = type(result)
        for name in _public({*dir(kind), *getattr(result, "__dict__", ())}, kind):
            yield from _facts_of(f"{kind.__name__}.{name}", getattr(kind, name, None))


def _public(names, kind):
    inherited = {
        name for base in kind.__mro__ if base.__module__ == "builtins" for name in dir(base)
    }
    return [name for name in names if name in _shown_in_the_docs() and name not in inherited]


@functools.cache
def _shown_in_the_docs():
    """The words in code, but for file names and the pages that are for contributors."""
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "".join(page.read_text("utf-8") for page in pages if page.name != "architecture.md")
    code = re.findall(r"(?m)^>>> .*|(?<!`)`[^`\n]+`", text)
    return set(re.findall(r"(?<![\w/-])[a-z]\w*(?![\w/-])", " ".join(code)))


def _facts_of(name, thing):
    yield f"{name} exists"
    if inspect.isclass(thing):
        for base in thing.__mro__[1:-1]:
            if base.__module__ == "builtins" or base.__name__ in jg.__all__:
                yield f"{name} is a {base.__name__}"
        for member in _public(dir(thing), thing):
            yield from _facts_of(f"{thing.__name__}.{member}", getattr(thing, member))
        is_made_by_users = not dataclasses.is_dataclass(thing)
        thing = thing.__init__ if is_made_by_users else None
    if inspect.isfunction(thing):
        yield from _parameters(name, thing)


def _parameters(name, function):
    required = []
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        if given.kind is given.VAR_KEYWORD:
            for options in typing.get_args(given.annotation):
                yield from (f"{name} takes {key}=" for key in options.__annotations__)
        elif given.kind is given.VAR_POSITIONAL:
            yield f"{name} takes any number of arguments"
        elif given.name != "self":
            yield f"{name} takes {given.name}="
            if given.kind is not given.KEYWORD_ONLY:
                yield f"{name} takes {given.name} in place {place}"
            if given.default is given.empty:
                required.append(given.name)
            else:
                yield f"{name} has the default {given.name}={given.default!r}"
    yield f"{name} requires only ({', '.join(required)})"


def commands(command=main, name="jumpgraph"):
    """Each command's options, their choices and defaults, and what it cannot do without."""
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {word}")
    required = [p.opts[0] if isinstance(p, click.Option) else "ARGUMENT" for p in command.params]
    required = [word for word, p in zip(required, command.params, strict=True) if p.required]
    yield f"{name} requires only ({', '.join(sorted(required))})"
    for place, given in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"{name} takes argument {place}"
        if given.nargs == -1:
            yield f"{name} takes argument {place} many times"
    for option in (p for p in command.params if isinstance(p, click.Option)):
        for flag in option.opts + option.secondary_opts:
            yield f"{name} {flag} " + ("is a flag" if option.is_flag else "takes a value")
        flag = option.opts[-1]
        yield from (f"{name} {flag} may be {x}" for x in getattr(option.type, "choices", ()))
        if option.multiple:
            yield f"{name} {flag} may be repeated"
        if isinstance(option.default, str | int | float | list) and not option.is_flag:
            yield f"{name} {flag} is by default {option.default}"
    if name == "jumpgraph search":
        for search in SEARCHES:
            (found,) = json.loads(output_of(f"search - -a {search} --json", RACE))["searches"]
            yield f"{name} -a {found['algorithm']} gives the path {found['path']}"


def json_keys():
    lines = [
        "analyze - --cells",
        "path -",
        "replay -",
        "puzzle rate - --start 4,3",
        "search - -a astar -a iddfs",
        "search - -a dijkstra -a dfs_forest -a kosaraju --cost length",
        "explain -",
    ]
    for line in lines:
        yield from _keys(line + ": ", json.loads(output_of(line + " --json", RACE)))
    terrain = output_of("analyze - --cells --json --input-format costs", "1 2.5 1\n1 1 1")
    yield from _keys("terrain: ", json.loads(terrain))
    yield from _keys("course grade: ", grade_of_a_wrong_program()[1])


def _keys(place, value):
    yield f"{place} holds {type(value).__name__}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{place}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{place}[]", inner)


def exports():
    """The attributes of GraphML with their types, and the columns of CSV with their values."""
    for name, board in {"flat": RACE, "cube": CUBE}.items():
        for graph in ("", " --condensation"):
            for format in ("graphml", "yed"):
                text = output_of(f"export - -o - --format {format}{graph}", board)
                for key in ET.fromstring(text).findall("{*}key"):
                    about = " ".join(value for _, value in sorted(key.attrib.items()))
                    yield f"{name} {format}{graph}: {about}"
            table = csv.reader(io.StringIO(output_of(f"export - -o - --format csv{graph}", board)))
            for place, (heading, *values) in enumerate(zip(*table, strict=True)):
                yield f"{name} csv{graph}: column {place} is {heading}: {','.join(values)}"


def tables():
    """The columns of the tables that programs read, with their values."""
    a = jg.analyze(jg.parse_board(RACE))
    found = {"a.table()": {name: column.tolist() for name, column in a.table().items()}}
    found["analyze --csv"] = _columns(output_of("analyze - --csv", RACE))
    with suite_of_one_tie() as folder:
        Path(folder, "class", "ana").mkdir(parents=True)
        (row,) = jg.mark_class(folder, Path(folder, "class"), Path(folder, "marks"), WRONG_PROGRAM)
        found["mark_class"] = row
        found["marks.csv"] = _columns(Path(folder, "marks/marks.csv").read_text("utf-8-sig"))
    for name, columns in found.items():
        for heading, values in columns.items():
            yield f"{name}: {heading} is {values}"
    for search in SEARCHES:
        key = jg.search(a, search, player="C").table()
        yield from (f"the key of {search} has the column {heading}" for heading in key)
        yield f"the key of {search} expands {key['cell']}"


def _columns(text):
    rows = csv.reader(io.StringIO(text))
    return {heading: values for heading, *values in zip(*rows, strict=True)}


def seeds():
    recipes = [
        "board 5",
        "board 4x7 --players 3 --max-jump 2",
        "board 3x3x3 --players 2",
        "board 9 --max-jump 20 --solvable",
        "board 8 --min-jump 1 --max-jump 3 --solvable",
        "board 12 --min-jump 5 --max-jump 6 --solvable",
        "maze",
        "maze 8x14 --placement flipped --wall-density 0.4 --solvable",
        "maze 12 --placement halves --symbols wall=#,start=S,goal=G",
    ]
    for command in (
        f"generate {recipe} --seed {seed}" for recipe in recipes for seed in (0, 1, 99)
    ):
        yield f"{command} has the SHA-256 {hashlib.sha256(output_of(command).encode()).hexdigest()}"


KINDS = (python, commands, json_keys, exports, tables, seeds)


def record():
    for kind in KINDS:
        facts = "".join(f"{fact}\n" for fact in sorted(set(kind())))
        (RECORD / f"{kind.__name__}.txt").write_text(facts, encoding="utf-8")


if __name__ == "__main__":
    record()
