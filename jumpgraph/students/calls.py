"""`FILE.py:CALL`: a student's file, and an expression that calls a search in it."""

import ast
import builtins
import inspect
import re
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from jumpgraph.searches.algorithms import Search
from jumpgraph.searches.problem import Problem
from jumpgraph.support.errors import CallError
from jumpgraph.support.words import listed, quoted

GIVEN = ("start", "goal", "graph", "weighted", "network", "jumps", "costs", "grid")  # as in Problem

# What to suggest for a parameter, by its name. The first that fits counts.
_ARGUMENTS = {
    r"(start|src|source|s)?_?(r|row|x|i)": "start[0]",
    r"(start|src|source|s)?_?(c|col|column|y|j)": "start[1]",
    r"(goal|end|dest|target|[egt])_?(r|row|x|i)": "goal[0]",
    r"(goal|end|dest|target|[egt])_?(c|col|column|y|j)": "goal[1]",
    r".*(start|source|src|begin|origin|root|init).*": "start",
    r".*(goal|end|target|dest|dst|finish|exit).*": "goal",
    r".*(graph|adj).*|g": "graph",
    r".*(grid|maze|matrix|board|map|laby).*|mat": "grid()",
    r"jumps": "jumps",
    r".*(costs|terrain|prices|risks?|weights).*": "costs",
    r"visited|seen": "set()",
    r"path": "[]",
}


@dataclass(frozen=True)
class Call:
    file: str
    expression: str

    @classmethod
    def parse(cls, text: str) -> "Call":
        """Both a file's name and an expression may hold a colon."""
        found = re.fullmatch(r"(?is)(.+?\.pyw?):(.*)", text) or re.fullmatch(r"(?s)(.*):(.*)", text)
        if not found:
            raise CallError(f'write {quoted(text, 80)} as "FILE.py:CALL"')
        return cls(found[1], found[2].strip())

    @property
    def location(self) -> str:
        return str(Path(self.file).absolute())

    def names(self) -> list[str]:
        """Of the variables, attributes and keywords in the expression, from left to right."""
        parts = (
            getattr(n, key, None) for n in _nodes(self.expression) for key in ("id", "attr", "arg")
        )
        return list(filter(None, parts))

    def check(self) -> None:
        """Refuse a file that cannot be read, or an expression that is none."""
        self.source()
        _nodes(self.expression)

    def source(self) -> bytes:
        try:
            return Path(self.file).read_bytes()
        except OSError as error:
            raise CallError(f"cannot read {self.file}: {error.strerror}") from None

    def run_file(self) -> dict[str, Any]:
        """The names of the file, made afresh."""
        module = types.ModuleType(f"_searches_in_{Path(self.file).stem}")
        module.__file__ = self.location
        sys.modules[module.__name__] = module
        exec(_compiled(self.source(), self.location), vars(module))
        return vars(module)

    def as_search(self, own: dict[str, Any]) -> Search:
        """A function of one problem. `own` are the names of the file."""
        if self.expression.isidentifier():
            function: Search | None = own.get(self.expression)
            if not callable(function):
                raise CallError(f"{self.file} has no function {quoted(self.expression)}")
            return function

        variables = [node for node in _nodes(self.expression) if isinstance(node, ast.Name)]
        known = {*own, *vars(builtins), "problem", *GIVEN, *self._own_variables()}
        if unknown := next((node.id for node in variables if node.id not in known), None):
            given = listed(["problem", *GIVEN[:-1], "grid()"])
            raise CallError(f"{self.file} has no {quoted(unknown)}; jumpgraph gives {given}")
        used = [name for name in GIVEN if any(node.id == name for node in variables)]
        call = eval(f"lambda problem, {', '.join(used)}: ({self.expression}\n)", own)

        def search(problem: Problem) -> Any:
            return call(problem, *(getattr(problem, name) for name in used))

        return search

    def subject(self, own: dict[str, Any]) -> Any:
        """The function or class of the file that the expression names first, or its method."""
        names = self.names()
        for place, name in enumerate(names):
            found = own.get(name) if name not in GIVEN or name == self.expression else None
            for later in names[place + 1 :] if inspect.isclass(found) else ():
                if inspect.isfunction(method := getattr(found, later, None)):
                    return method
            if callable(found):
                return found
        return None

    @contextmanager
    def beside(self) -> Iterator[None]:
        """As for a script, the modules beside the file can be imported."""
        folder = str(Path(self.location).parent)
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            if folder in sys.path:
                sys.path.remove(folder)

    def _own_variables(self) -> Iterator[str]:
        """Those of the lambdas and comprehensions in the expression."""
        for node in _nodes(self.expression):
            if isinstance(node, ast.arg):
                yield node.arg
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id


@lru_cache(maxsize=1)  # a check runs one call hundreds of times
def _compiled(source: bytes, file: str) -> types.CodeType:
    return compile(source, file, "exec")


@lru_cache(maxsize=1)
def _nodes(expression: str) -> list[ast.expr | ast.keyword | ast.arg]:
    """The parts of an expression, in the order in which they end."""
    try:
        tree = ast.parse(expression, mode="eval")
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise CallError(f"the call {quoted(expression, 80)} is not Python: {cause}") from None
    nodes = [n for n in ast.walk(tree) if isinstance(n, ast.expr | ast.keyword | ast.arg)]
    return sorted(nodes, key=lambda node: (node.end_lineno, node.end_col_offset))


def call_to_copy(function: Callable[..., Any], prefix: str = "") -> str | None:
    """A call that fits a function's parameters, unless it seems to take one problem.

    >>> call_to_copy(lambda maze, src, dst, verbose=False: None)
    '<lambda>(grid(), start, goal)'
    """
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    needed = [p for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    arguments = [_argument_for(parameter.name) for parameter in needed]
    if takes_a_problem(function) and not any(arguments):
        return None
    spare = [name for name in ("grid()", "start", "goal") if name not in arguments]
    if {"graph", "jumps", "costs"} & set(arguments) and "grid()" in spare:
        spare.remove("grid()")
    words = []
    for parameter, argument in zip(needed, arguments, strict=True):
        word = argument or (spare.pop(0) if spare else "...")
        word = prefix + word if word.startswith(GIVEN) else word
        words.append(
            f"{parameter.name}={word}" if parameter.kind is parameter.KEYWORD_ONLY else word
        )
    return f"{getattr(function, '__name__', 'search')}({', '.join(words)})"


def takes_a_problem(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind("problem")
    except TypeError:
        return False
    except ValueError:  # it has no signature
        pass
    return True


def _argument_for(parameter: str) -> str | None:
    fitting = (word for name, word in _ARGUMENTS.items() if re.fullmatch(name, parameter.lower()))
    return next(fitting, None)
