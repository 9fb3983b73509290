"""Run a search, a student's as well as ours, under the recorder, and check what it returns."""

import inspect
import itertools
import sys
import textwrap
import traceback
import types
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cell, Cells
from jumpgraph.choices import check_choice, whole_number
from jumpgraph.errors import BoardError, JumpgraphError
from jumpgraph.searches import steps
from jumpgraph.searches.algorithms import ALGORITHMS, OTHER_NAMES, Search
from jumpgraph.searches.problem import Problem
from jumpgraph.searches.recorder import Recorder, StepLimit
from jumpgraph.searches.recursion import run_with_deep_stack, with_place
from jumpgraph.searches.trace import Listing, Trace
from jumpgraph.words import cell_name, quoted

_DEEPEST = 3_000_000
_TOO_DEEP = (
    "the recursion went too deep. Does it mark the cells that it has visited? If so, use a for "
    "loop: Python allows far fewer calls through any, map, a generator or a cache"
)


def search(
    board: Board | Analysis,
    algorithm: str | Search = "bfs",
    *,
    player: str | None = None,
    order: str | Sequence[str] | None = None,
    max_steps: int | None = None,
    cost: str = "moves",
) -> Trace:
    """Run a search from a player's start, by default A's, and record what it does.

    `algorithm` is the name of one of ours, "FILE.py:FUNCTION", or any function that takes a
    Problem and returns a path or None. If it raises, returns an illegal path or passes
    `max_steps`, the trace says so and keeps the steps made. By default that is 1,000 a cell up
    to a million, or 10 a cell and 1 an edge if that is more. `order` and `cost` are
    those of Problem.

    >>> search(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "backtrack").summary
    'backtrack found a path of 2 moves, which is the shortest.'
    """
    analysis = analyze(board)
    function = find_search(algorithm) if isinstance(algorithm, str) else algorithm
    if not callable(function):
        raise JumpgraphError(f"a search is a name or a function, not {type(function).__name__}")
    problem = Problem(analysis, player=player, order=order, cost=cost)
    size, start = analysis.board.size, problem.start
    if max_steps is None:
        max_steps = max(min(1000 * size, 10**6), 10 * size + analysis.graph.edges)
    max_steps = whole_number(max_steps, "max_steps")
    code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
    file = code.co_filename if code else None
    recorder = Recorder(analysis.board, start, file, max_steps)

    status, path, error = "no_path", None, None
    error_line, rejected = None, Cells()
    interrupts: list[KeyboardInterrupt] = []

    def run() -> None:
        nonlocal status, path, error, error_line, rejected
        steps.listener.set(recorder)
        try:
            returned = function(problem)
            if returned is not None and not (isinstance(returned, list | tuple) and not returned):
                path, error = _checked_path(returned, start, analysis)
                rejected = _cells_on_board(returned, analysis.board) if error else ()
            elif labels := steps.labels_in(recorder.steps, "component"):
                status, error = "found", _fault_of_components(labels, analysis)
            elif any(step.kind == "edge" or step.holder == "finish" for step in recorder.steps):
                status = "found"
            status = "error" if error else "found" if path else status
        except StepLimit:
            status = "step_limit"
        except KeyboardInterrupt as raised:  # on a small board, where no thread stands between
            interrupts.append(raised)
        except BaseException as raised:
            status, error = "error", _described(raised, file)
            error_line = _last_line(raised, file)

    with _beside(algorithm.rpartition(":")[0] if isinstance(algorithm, str) else ""):
        run_with_deep_stack(run, min(3 * size + 1000, _DEEPEST), file)
    for interrupt in interrupts:
        raise with_place(interrupt, file, _last_line(interrupt, file))
    made = recorder.finish(path, ended=status in ("found", "no_path"))
    if len(made) > max_steps:
        made, path, status = made[:max_steps], None, "error" if error else "step_limit"
    name = getattr(function, "__name__", code.co_name if code else "search")
    last_line = error_line or (recorder.goal_line if path else None)
    listing = _listing(function, {last_line, *(step.line for step in made)})
    return Trace(
        name,
        status,
        path,
        error,
        start,
        tuple(made),
        recorder.frontiers,
        listing,
        analysis,
        cost,
        last_line,
        rejected,
    )


def find_search(name: str) -> Search:
    """One of our algorithms by name, or a function from a file, as in `mine.py:search`."""
    file, colon, function = name.rpartition(":")
    if not colon:
        name = OTHER_NAMES.get(name.lower(), name.lower())
        check_choice(name, [*ALGORITHMS, "or FILE.py:FUNCTION"], "searches")
        return ALGORITHMS[name]
    try:
        source = Path(file).read_bytes()
    except OSError as error:
        raise JumpgraphError(f"cannot read {file}: {error.strerror}") from None
    location = Path(file).absolute()
    module = types.ModuleType(f"_searches_in_{location.stem}")
    module.__file__ = str(location)
    sys.modules[module.__name__] = module
    try:
        with _beside(file):
            exec(compile(source, str(location), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise JumpgraphError(f"cannot load {file}: {_described(error, str(location))}") from None
    found: Search | None = getattr(module, function, None)
    if not callable(found):
        raise JumpgraphError(f"{file} has no function {quoted(function)}")
    return found


@contextmanager
def _beside(file: str) -> Iterator[None]:
    """As for a script, the modules beside a file can be imported."""
    folders = [str(Path(file).absolute().parent)] if file else []
    sys.path[:0] = folders
    try:
        yield
    finally:
        for folder in set(folders) & set(sys.path):
            sys.path.remove(folder)


def _checked_path(
    returned: Any, start: Cell, analysis: Analysis
) -> tuple[Cells | None, str | None]:
    """The path, if it is a legal one from the start to a goal; otherwise what is wrong with it."""
    board = analysis.board
    try:
        indices = [board.index_of(cell) for cell in returned]
    except TypeError:
        return None, f"it returned {quoted(repr(returned))}, which is neither a path nor None"
    except BoardError as error:
        if isinstance(returned, tuple) and isinstance(returned[0], list):
            return None, "it returned the path together with something else; return just the path"
        return None, f"in the path that it returned, {error}"
    path = board.cells_at(indices)
    if len(path) > 1 and path[-1] == start and path[0] in board.goals:
        return None, "its path runs backwards, from the goal to the start"
    if not path or path[0] != start:
        return None, f"its path does not begin at the start, {cell_name(start)}"
    for number, (source, target) in enumerate(itertools.pairwise(indices), start=1):
        if target not in analysis.graph.successors(source):
            move = " to ".join(map(cell_name, path[number - 1 : number + 1]))
            return None, f"move {number:,} of its path, from {move}, is not legal"
    if path[-1] not in board.goals:
        return None, f"its path ends at {cell_name(path[-1])}, which is no goal"
    return path, None


def _cells_on_board(returned: Any, board: Board) -> Cells:
    """As much of a wrong path as can be drawn, walls included."""
    cells = []
    with suppress(TypeError, ValueError):
        for cell in returned if isinstance(returned, Collection) else ():
            cells.append(board.cell_at(int(np.ravel_multi_index(cell, board.shape))))
    return tuple(cells)


def _fault_of_components(labels: dict[Cell, int], analysis: Analysis) -> str | None:
    pairs = {(label, int(analysis.component_labels[cell])) for cell, label in labels.items()}
    agree = len(pairs) == len({ours for ours, _ in pairs}) == len({true for _, true in pairs})
    return None if agree else "its components are not the strongly connected ones"


def _last_line(error: BaseException, file: str | None) -> int | None:
    frames = traceback.walk_tb(error.__traceback__)
    return [None, *(line for frame, line in frames if frame.f_code.co_filename == file)][-1]


def _described(error: BaseException, file: str | None) -> str:
    """An exception in one line, with the last place in the student's file that it passed."""
    line = _last_line(error, file)
    place = f" at {Path(str(file)).name}, line {line}" if line else ""
    if isinstance(error, RecursionError):
        return f"RecursionError{place}: {_TOO_DEEP}"
    return f"{type(error).__name__}{place}" + (f": {str(error)[:300]}" if str(error) else "")


def _listing(function: Search, used: set[int | None]) -> Listing:
    """The function's source, widened to take in the helpers in which steps were made."""
    function = inspect.unwrap(getattr(function, "func", function))
    try:
        own, first = inspect.getsourcelines(function)
        file = inspect.findsource(function)[0]
    except (OSError, TypeError):
        return Listing()
    lines = {line for line in used if line} | {first, first + len(own) - 1}
    top, bottom = min(lines), min(max(lines), len(file))
    if top < first:
        while top > 1 and file[top - 1][:1].isspace():
            top -= 1
    if bottom >= first + len(own):
        while bottom < len(file) and file[bottom][:1].isspace():
            bottom += 1
    text = textwrap.dedent("".join(file[top - 1 : bottom]))
    return Listing(tuple(text.rstrip().split("\n")), top)
