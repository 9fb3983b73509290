"""`FILE.py:CALL`: a student's file, and the Python that calls a search in it."""

import ast
import builtins
import inspect
import re
import sys
import textwrap
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from jumpgraph.support.errors import CallError
from jumpgraph.support.words import listed, quoted
from jumpgraph.teaching.running.guard import Guard, Limits
from jumpgraph.teaching.running.sources import failure_under

_OfAProblem = Callable[[Any], Any]
_Part = ast.expr | ast.keyword | ast.arg | ast.alias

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
_NOT_PYTHON = re.compile(r"(?i)([^:]+\.(java|jar|class|c|cc|cpp|cxx|cs|go|rs|js|ts|kt|rb|hs))(:|$)")
_SECONDS_TO_LOAD = 20  # a file may import large libraries
_LINES_TO_LOAD = 10**7
_USE_MAIN = '; if that is a demo, put it under `if __name__ == "__main__":`'


def is_a_call(text: str) -> bool:
    """Rather than the name of one of our searches."""
    return ":" in text or bool(_NOT_PYTHON.match(text))


@dataclass(frozen=True)
class Call:
    """Statements may come before the last expression. What they set are globals of the file."""

    file: str
    expression: str

    @classmethod
    def parse(cls, text: str) -> "Call":
        """Both a file's name and an expression may hold a colon."""
        if other := _NOT_PYTHON.match(text):
            advice = "to try a program in another language, see `jumpgraph course grade`"
            raise CallError(f"this command takes Python, and {other[1]} is not; {advice}")
        found = re.fullmatch(r"(?is)(.+?\.pyw?):(.*)", text) or re.fullmatch(r"(?s)(.*):(.*)", text)
        if not found:
            raise CallError(f'write {quoted(text, 80)} as "FILE.py:CALL"')
        return cls(found[1], found[2].strip())

    @property
    def location(self) -> str:
        return str(Path(self.file).absolute())

    def names(self) -> list[str]:
        """Of the variables, attributes and keywords, the last statement's first."""
        parts = (
            getattr(n, key, None) for n in _nodes(self.expression) for key in ("id", "attr", "arg")
        )
        return list(filter(None, parts))

    def check(self) -> None:
        """Refuse a file that cannot be read, or an expression that is none."""
        self.source()
        _nodes(self.expression)

    @property
    def has_a_breakpoint(self) -> bool:
        pattern = (
            rb"(?m)^[^#'\"\n]*((?<![\w.])(?<!def )breakpoint\(|(import|from) .*\b(i?pdb|pudb)\b)"
        )
        return bool(re.search(pattern, self.source()))

    def source(self) -> bytes:
        try:
            return Path(self.file).read_bytes()
        except OSError as error:
            raise CallError(f"cannot read {self.file}: {error.strerror}") from None

    def load(self, limits: Limits) -> dict[str, Any]:
        """The names of the file, made afresh. Its top level may have any fault of a search."""
        limits = replace(limits, lines=_LINES_TO_LOAD, seconds=_SECONDS_TO_LOAD)
        guard = Guard(self.location, limits)
        guard.run(self._run_file)
        if ending := failure_under(guard, self.location):
            is_broken = isinstance(guard.error, SyntaxError | ImportError | NameError)
            raise CallError(
                f"cannot load {self.file}: {ending.error}{'' if is_broken else _USE_MAIN}"
            )
        names: dict[str, Any] = guard.value
        return names

    def _run_file(self) -> dict[str, Any]:
        module = types.ModuleType(f"_searches_in_{Path(self.file).stem}")
        module.__file__ = self.location
        sys.modules[module.__name__] = module
        exec(_compiled(self.source(), self.location), vars(module))
        return vars(module)

    def as_search(self, own: dict[str, Any]) -> _OfAProblem:
        """A function of one problem. `own` are the names of the file."""
        if self.expression.isidentifier():
            function: _OfAProblem | None = own.get(self.expression)
            if not callable(function):
                raise CallError(f"{self.file} has no function {quoted(self.expression)}")
            return function

        variables = [node for node in _nodes(self.expression) if isinstance(node, ast.Name)]
        known = {*own, *vars(builtins), "problem", *GIVEN, *self._own_variables()}
        if unknown := next((node.id for node in variables if node.id not in known), None):
            given = listed(["problem", *GIVEN[:-1], "grid()"])
            raise CallError(f"{self.file} has no {quoted(unknown)}; jumpgraph gives {given}")
        used = [name for name in GIVEN if any(node.id == name for node in variables)]
        made: dict[str, Any] = {}
        exec(_as_function(self.expression, ("problem", *used)), own, made)
        call = made["call"]

        def search(problem: Any) -> Any:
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
        """Those that its statements, lambdas and comprehensions set."""
        for node in _nodes(self.expression):
            if isinstance(node, ast.arg):
                yield node.arg
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id
            elif isinstance(node, ast.alias):
                yield node.asname or node.name.partition(".")[0]


@lru_cache(maxsize=1)  # a check runs one call hundreds of times
def _compiled(source: bytes, file: str) -> types.CodeType:
    return compile(source, file, "exec")


def statements_of(text: str) -> list[ast.stmt]:
    try:
        statements = ast.parse(text).body
        compile(text, "<call>", "exec")
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise CallError(f"the call {quoted(text, 80)} is not Python: {cause}") from None
    if not statements or not isinstance(statements[-1], ast.Expr):
        raise CallError(f"the call {quoted(text, 80)} must end with the search and its result")
    return statements


@lru_cache(maxsize=1)
def _nodes(text: str) -> list[_Part]:
    """The parts of each statement in the order in which they end, the last statement first."""
    nodes: list[_Part] = []
    for statement in reversed(statements_of(text)):
        parts = [node for node in ast.walk(statement) if isinstance(node, _Part)]
        nodes += sorted(parts, key=lambda node: (node.end_lineno, node.end_col_offset))
    return nodes


@lru_cache(maxsize=1)
def _as_function(text: str, given: tuple[str, ...]) -> types.CodeType:
    """What is given hides a global of the same name, but does not change it unless it is set."""
    *statements, result = statements_of(text)
    lines: list[str] = []
    for statement in statements:
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        lines = [*(f"global {name}" for name in stored - {*given}), *lines, ast.unparse(statement)]
        lines += (f"globals().update({name}={name})" for name in stored & {*given})
    body = textwrap.indent("\n".join([*lines, f"return {ast.unparse(result)}"]), " ")
    return compile(f"def call({', '.join(given)}):\n{body}", "<call>", "exec")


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
