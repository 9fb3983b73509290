"""The Python behind a search: its listing, and the place of an error in it."""

import ast
import inspect
import linecache
import statistics
import textwrap
import traceback
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from jumpgraph.teaching.routes.results import Ending, failure
from jumpgraph.teaching.running.guard import Guard, SourceLine, their_places
from jumpgraph.teaching.running.streams import NoKeyboard

_TOO_DEEP = (
    "the recursion went too deep. Does it mark the cells that it has visited? (If it calls itself "
    "through any, map or sorted, a for loop may go deeper)"
)


@dataclass(frozen=True)
class Listing:
    """A function's source, and the number of its first line in its file."""

    lines: tuple[str, ...] = ()
    first_line: int = 1
    file: str = ""  # its name, without the folders

    def text_of(self, line: int | None) -> str:
        place = (line or 0) - self.first_line
        return self.lines[place].strip() if 0 <= place < len(self.lines) else ""


def subject_of(function: Any) -> Any:
    """The function without its decorators and `partial`; for a lambda, the one that it calls."""
    function = inspect.unwrap(getattr(function, "func", function))
    if not inspect.isfunction(function) or function.__name__ != "<lambda>":
        return function
    with suppress(ValueError):  # a variable that has no value yet
        named = inspect.getclosurevars(function)
        for other in (
            *named.nonlocals.values(),
            *map(named.globals.get, function.__code__.co_names),
        ):
            if inspect.isfunction(other) and other.__module__ == function.__module__:
                return inspect.unwrap(other)
    return function


def file_of(subject: Any) -> str | None:
    code = getattr(subject, "__code__", None)
    return code.co_filename if code else None


def at(place: SourceLine | None) -> str:
    return f" at {Path(place.file).name}, line {place.line}" if place else ""


def places_of(error: BaseException | None, file: str | None) -> list[SourceLine]:
    """The student's calls, down to the one that raised; in a recursion, to the one that recurs."""
    places = their_places(traceback.walk_tb(error.__traceback__ if error else None), file)
    if isinstance(error, RecursionError) and places:
        return places[: places.index(statistics.mode(places)) + 1]
    return places


def described(error: BaseException, file: str | None) -> str:
    """An exception in one line, with its place."""
    place = ""
    for last in places_of(error, file)[-1:]:
        place = at(last) + f", in {last.function}" * last.function.isidentifier()
    if isinstance(error, NoKeyboard):
        return f"it calls input(){place}, but nobody can type here"
    if isinstance(error, SystemExit):
        return f"it calls sys.exit(){place}"
    if isinstance(error, RecursionError):
        return f"RecursionError{place}: {_TOO_DEEP}"
    cause = ""
    with suppress(Exception):  # the exception's own `__str__` may fail
        cause = str(error)[:300]
    return f"{type(error).__name__}{place}" + (f": {cause}" if cause else "")


def down_to_a_loop(places: list[SourceLine]) -> list[SourceLine]:
    """Up to the innermost call that is in a loop, at that loop's first line."""
    for depth, place in reversed(list(enumerate(places))):
        if line := _loop_round(place.file, place.line):
            return [*places[:depth], place._replace(line=line)]
    return places


def _loop_round(file: str, line: int) -> int | None:
    """The innermost `while`. A `for` is seldom endless, so only its own line counts."""
    nodes: list[ast.AST] = []
    with suppress(SyntaxError, ValueError):
        nodes += ast.walk(_parsed("".join(linecache.getlines(file))))
    fors = [node for node in nodes if isinstance(node, ast.For) and node.lineno == line]
    whiles = [node for node in nodes if isinstance(node, ast.While)]
    round_it = [loop for loop in whiles if loop.lineno <= line <= (loop.end_lineno or 0)]
    return max((loop.lineno for loop in round_it or fors), default=None)


_parsed = lru_cache(maxsize=4)(ast.parse)


def _lines_of(code: CodeType) -> range:
    last = max(line or 0 for _, line, *_ in code.co_positions())
    return range(code.co_firstlineno, max(last, code.co_firstlineno) + 1)


def listing_of(subject: Any, file: str | None, used: set[int | None]) -> Listing:
    """The subject's source, widened to take in the helpers in which these lines ran."""
    linecache.checkcache(file or "")
    source = linecache.getlines(file or "")
    lines = {line for line in used if line}
    own = _lines_of(subject.__code__) if file and file_of(subject) == file else range(0)
    lines |= {*own[:1], *own[-1:]}
    if not source or not lines:
        return Listing()

    top = min(lines)
    bottom = min(max(lines), len(source))
    while top not in own and top > 1 and source[top - 1][:1].isspace():
        top -= 1
    while bottom not in own and bottom < len(source) and source[bottom][:1].isspace():
        bottom += 1
    shown = textwrap.dedent("".join(source[top - 1 : bottom]).expandtabs(4))
    return Listing(tuple(shown.rstrip().split("\n")), top, Path(str(file)).name)


def failure_under(guard: Guard, file: str | None) -> Ending | None:
    if guard.stopped_for:
        return stopped(guard.stopped_for, file, guard.stopped_in)
    if error := guard.error:
        return placed(failure("exception", described(error, file)), file, places_of(error, file))
    return None


def stopped(cause: str, file: str | None, places: list[SourceLine]) -> Ending:
    places = down_to_a_loop(places)
    how = "kept taking more memory" if cause == "memory" else "ran on and on"
    error = f"it {how}, and was stopped{at([None, *places][-1])}. Is that an endless loop?"
    return placed(failure("endless", error), file, places)


def placed(ending: Ending, file: str | None, places: list[SourceLine]) -> Ending:
    """With the last line in the search's own file, and the very last if that is in another."""
    own = [None, *(place.line for place in places if place.file == file)][-1]
    is_in_a_helper = places and places[-1].file != file
    return replace(ending, last_line=own, raised_at=places[-1][:2] if is_in_a_helper else None)
