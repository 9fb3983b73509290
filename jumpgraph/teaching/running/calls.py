"""`FILE.py:CALL`: a student's file, and the Python that calls a search in it."""

import ast
import builtins
import inspect
import re
import shlex
import sys
import textwrap
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from jumpgraph.support.errors import CallError
from jumpgraph.support.words import listed, quoted
from jumpgraph.teaching.running.guard import Limits
from jumpgraph.teaching.running.loading import Loaded, load
from jumpgraph.teaching.running.suggestions import GIVEN, calls_in

_OfAProblem = Callable[[Any], Any]
_Part = ast.expr | ast.keyword | ast.arg | ast.alias

_NOT_PYTHON = re.compile(r"(?i)([^:]+\.(java|jar|class|c|cc|cpp|cxx|cs|go|rs|js|ts|kt|rb|hs))(:|$)")


def is_a_call(text: str) -> bool:
    """Rather than the name of one of our searches."""
    return ":" in text or text.lower().endswith(".py") or bool(_NOT_PYTHON.match(text))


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
        call = cls(found[1], found[2].strip()) if found else cls(text, "")
        if not call.expression:
            raise call._lack_of_a_call()
        return call

    def _lack_of_a_call(self) -> CallError:
        try:
            calls = list(calls_in(self.source()))
        except (SyntaxError, ValueError) as error:
            return CallError(f"cannot load {self.file}: {type(error).__name__}: {error}")
        advice = "Here is one to try for each function:" if calls else "But it has no function"
        lack = CallError(f"write a call after the file, as {self.file}:CALL. {advice}")
        for call in calls:
            lack.add_note(f"  {shlex.quote(f'{self.file}:{call}')}")
        return lack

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

    def load(self, limits: Limits) -> Loaded:
        return load(self.source(), self.file, tuple(self.names()), limits)

    def as_search(self, loaded: Loaded) -> _OfAProblem:
        """A function of one problem."""
        own, skipped = loaded.names, loaded.skipped and f". {loaded.skipped}"
        if self.expression.isidentifier():
            function: _OfAProblem | None = own.get(self.expression)
            if not callable(function):
                raise CallError(f"{self.file} has no function {quoted(self.expression)}{skipped}")
            return function

        variables = [node for node in _nodes(self.expression) if isinstance(node, ast.Name)]
        known = {*own, *vars(builtins), "problem", *GIVEN, *self._own_variables()}
        if unknown := next((node.id for node in variables if node.id not in known), None):
            given = listed(["problem", *GIVEN[:-1], "grid()"])
            raise CallError(
                f"{self.file} has no {quoted(unknown)}; jumpgraph gives {given}{skipped}"
            )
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
