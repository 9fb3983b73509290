"""The Python behind a search: loading it from a file, listing it, and finding an error in it."""

import inspect
import sys
import textwrap
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jumpgraph.searches.algorithms import ALGORITHMS, OTHER_NAMES, Search
from jumpgraph.searches.trace import Listing
from jumpgraph.support.choices import check_choice
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import quoted

_TOO_DEEP = (
    "the recursion went too deep. Does it mark the cells that it has visited? If so, use a for "
    "loop: Python allows far fewer calls through any, map, a generator or a cache"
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
        with beside(file):
            exec(compile(source, str(location), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise JumpgraphError(f"cannot load {file}: {described(error, str(location))}") from None
    found: Search | None = getattr(module, function, None)
    if not callable(found):
        raise JumpgraphError(f"{file} has no function {quoted(function)}")
    return found


@contextmanager
def beside(file: str) -> Iterator[None]:
    """As for a script, the modules beside a file can be imported."""
    folders = [str(Path(file).absolute().parent)] if file else []
    sys.path[:0] = folders
    try:
        yield
    finally:
        for folder in set(folders) & set(sys.path):
            sys.path.remove(folder)


def code_of(function: Search) -> types.CodeType | None:
    """Of the function itself, without its decorators and `partial`."""
    return getattr(_unwrapped(function), "__code__", None)


def _unwrapped(function: Search) -> Search:
    inner: Search = inspect.unwrap(getattr(function, "func", function))
    return inner


def last_line_in(error: BaseException, file: str | None) -> int | None:
    frames = traceback.walk_tb(error.__traceback__)
    return [None, *(line for frame, line in frames if frame.f_code.co_filename == file)][-1]


def described(error: BaseException, file: str | None) -> str:
    """An exception in one line, with the last place in the student's file that it passed."""
    line = last_line_in(error, file)
    place = f" at {Path(str(file)).name}, line {line}" if line else ""
    if isinstance(error, RecursionError):
        return f"RecursionError{place}: {_TOO_DEEP}"
    return f"{type(error).__name__}{place}" + (f": {str(error)[:300]}" if str(error) else "")


def listing_of(function: Search, used: set[int | None]) -> Listing:
    """The function's source, widened to take in the helpers in which steps were made."""
    function = _unwrapped(function)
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
