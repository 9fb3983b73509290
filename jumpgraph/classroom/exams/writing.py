"""An exam as a folder: a sheet and a key for each variant, the answers, and the boards."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from jumpgraph.board import Board
from jumpgraph.classroom.exams.pages import keys, sheets
from jumpgraph.classroom.exams.sketches import Exercise
from jumpgraph.classroom.exams.tasks import COLUMNS, KEYS
from jumpgraph.classroom.exams.variants import find_variants
from jumpgraph.formats.task import Task
from jumpgraph.formats.writing import usual_text
from jumpgraph.generators import as_shape, seeded
from jumpgraph.support.choices import COSTS, check_choice, search_named, whole_number
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.folders import check_force, replacing_files
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import cell_name, shape_name
from jumpgraph.teaching.searches.conventions import NAMES
from jumpgraph.teaching.searches.problem import directions_in_order
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.paper import write_pdf
from jumpgraph.views.plots.figures import fonts_for

MOST_VARIANTS = 1000
MOST_EXPANSIONS = 30
MOST_SIDE = 15

_PARTS = ("sheets.pdf", "keys.pdf", KEYS)


def write_sheets(
    folder: FilePath,
    algorithm: str = "bfs",
    *,
    variants: int = 30,
    shape: int | Sequence[int] | None = None,
    maze: bool = False,
    expansions: int | None = None,
    order: str | None = None,
    cost: str | None = None,
    title: str | None = None,
    seed: int = 0,
    overwrite: bool = False,
) -> list[Board]:
    """Write sheets.pdf, keys.pdf, answers.csv and boards/ for an exam; return its boards.

    By default the boards are 5×5 with 10 expansions, or 8 for astar; mazes are 6×6, with 2 more.
    The `cost` is then "length" for dijkstra and astar on jump boards, and otherwise "moves". A
    folder that holds an exam is refused unless `overwrite` is given, which replaces its files.

    >>> len(write_sheets(folder / "exam", variants=2, seed=1))
    2
    """
    exercise = _exercise(algorithm, shape, maze, expansions, order, cost)
    task = Task(exercise.algorithm, "".join(exercise.order), exercise.cost)
    count = whole_number(variants, "variants")
    if not 1 <= count <= MOST_VARIANTS:
        raise JumpgraphError(f"--variants is from 1 to {MOST_VARIANTS:,}, not {count:,}")
    folder = Path(folder)
    check_force(folder, "exam", overwrite)
    title = title or "Graph search"
    fonts_for(title)
    files = [f"boards/{number:0{max(len(str(count)), 2)}}.txt" for number in range(1, count + 1)]

    with replacing_files(folder, "exam", [*_PARTS, *files]) as draft:
        traces = find_variants(exercise, count, seeded(seed))
        (draft / "boards").mkdir()
        for file, trace in zip(files, traces, strict=True):
            text = usual_text(trace.analysis.board, "maze" if maze else "grid")
            write_text(draft / file, [task.line, text])
        write_text(draft / KEYS, [sheet_text(_answers(traces, files))])
        write_pdf(sheets(traces, title), draft / "sheets.pdf", title)
        write_pdf(keys(traces, title), draft / "keys.pdf", title)
    return [trace.analysis.board for trace in traces]


def _exercise(
    algorithm: str,
    shape: int | Sequence[int] | None,
    maze: bool,
    expansions: int | None,
    order: str | None,
    cost: str | None,
) -> Exercise:
    name = search_named(algorithm)
    check_choice(name, NAMES, "searches for an exam:")
    cost = cost or ("length" if name in ("dijkstra", "astar") and not maze else "moves")
    check_choice(cost, COSTS, "costs")
    if name == "dijkstra" and (maze or cost == "moves"):
        cause = "where every move costs 1, dijkstra is just bfs"
        raise JumpgraphError(f"{cause}; use --cost length, and no --maze")

    sides = as_shape((6 if maze else 5) if shape is None else shape)
    cells = math.prod(sides)
    if len(sides) != 2 or max(sides) > MOST_SIDE or cells < 4:
        rule = f"flat, with 4 cells or more and at most {MOST_SIDE} a side"
        raise JumpgraphError(f"--shape must be {rule}, not {shape_name(sides)}")
    if expansions is None:
        expansions = min((8 if name == "astar" else 10) + 2 * maze, cells // 2 + 1)
    most = min(MOST_EXPANSIONS, cells - 1)
    if not 2 <= (expansions := whole_number(expansions, "expansions")) <= most:
        advice = (
            "a page has no room for more" if most == MOST_EXPANSIONS else "or use a larger --shape"
        )
        raise JumpgraphError(f"--expansions must be from 2 to {most} here; {advice}")
    ways = tuple(way.name for way in directions_in_order(Board([[0]]), order))
    return Exercise(name, sides, maze, expansions, ways, cost)


def _answers(traces: list[Trace], files: list[str]) -> Iterator[Sequence[object]]:
    yield COLUMNS
    for number, (trace, file) in enumerate(zip(traces, files, strict=True), start=1):
        path = trace.path or ()
        cells = (" ".join(map(cell_name, each)) for each in (trace.order, path))
        options = f"{trace.procedure} --order {''.join(trace.directions)} --cost {trace.cost_by}"
        yield number, file, *cells, len(trace.order), len(path) - 1, trace.cost, options
