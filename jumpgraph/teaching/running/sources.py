"""The Python behind a search: its listing, and the place of an error in it."""

import ast
import inspect
import linecache
import textwrap
import traceback
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

from jumpgraph.teaching.routes.results import Ending, failure
from jumpgraph.teaching.running.guard import NOT_THEIRS, Guard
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


def last_line_in(error: BaseException, file: str | None) -> int | None:
    frames = traceback.walk_tb(error.__traceback__)
    return [None, *(line for frame, line in frames if frame.f_code.co_filename == file)][-1]


def raised_in_a_helper(error: BaseException, file: str | None) -> tuple[str, int] | None:
    """The file and the line, if the last of the student's that it passed is not in `file`."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    theirs = [place for place in places if not place[0].startswith((*NOT_THEIRS, "<"))]
    return theirs[-1] if theirs and theirs[-1][0] != file else None


def at(file: str | None, line: int | None) -> str:
    return f" at {Path(str(file)).name}, line {line}" if line else ""


def described(error: BaseException, file: str | None) -> str:
    """An exception in one line, with the last place in the student's files that it passed."""
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename == file or not code.co_filename.startswith((*NOT_THEIRS, "<")):
            function = f", in {code.co_name}" if code.co_name.isidentifier() else ""
            place = at(code.co_filename, line) + function
    if isinstance(error, NoKeyboard):
        return f"it calls input(){place}, but nobody can type here"
    if isinstance(error, SystemExit):
        return f"it calls sys.exit(){place}, which would end jumpgraph too"
    if isinstance(error, RecursionError):
        return f"RecursionError{place}: {_TOO_DEEP}"
    cause = ""
    with suppress(Exception):  # the exception's own `__str__` may fail
        cause = str(error)[:300]
    return f"{type(error).__name__}{place}" + (f": {cause}" if cause else "")


def loop_round(lines: Collection[int | None], file: str | None) -> int | None:
    """The innermost `while` round some lines, or else the first. It is the same at every run."""
    if not (known := set(filter(None, lines))):
        return None
    loops = []
    with suppress(SyntaxError, ValueError):
        tree = ast.parse("".join(linecache.getlines(file or "")))
        loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
    spans = (range(loop.lineno, (loop.end_lineno or 0) + 1) for loop in loops)
    return max((span.start for span in spans if known <= set(span)), default=min(known))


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
        return stopped(guard.stopped_for, file, guard.stop_line)
    if error := guard.error:
        return failure("exception", described(error, file), last_line_in(error, file))
    return None


def stopped(cause: str, file: str | None, line: int | None) -> Ending:
    line = loop_round([line], file)
    how = "kept taking more memory" if cause == "memory" else "ran on and on"
    error = f"it {how}, and was stopped{at(file, line)}. Is that an endless loop?"
    return failure("endless", error, line)
