"""Run the top level of a student's file, and keep its definitions even if its demo fails."""

import __future__

import ast
import sys
import types
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from jumpgraph.support.errors import CallError
from jumpgraph.support.words import as_sentence
from jumpgraph.teaching.running.guard import Guard, Limits
from jumpgraph.teaching.running.sources import described, failure_under
from jumpgraph.teaching.running.streams import NoKeyboard

_SECONDS_TO_LOAD = 20  # a file may import large libraries
_LINES_TO_LOAD = 10**7
_IMPORTS = ast.Import | ast.ImportFrom
_FUNCTIONS = ast.FunctionDef | ast.ClassDef | ast.Lambda
_DEFINITIONS = _IMPORTS | _FUNCTIONS | ast.Assign | ast.AnnAssign
_USE_MAIN = '; if that is a demo, put it under `if __name__ == "__main__":`'


class Loaded(NamedTuple):
    names: dict[str, Any]
    skipped: str  # in words, if anything was


def load(source: bytes, file: str, called: tuple[str, ...], limits: Limits) -> Loaded:
    """The names of a file, made afresh. `called` are the names in the call that is to follow."""
    location = str(Path(file).absolute())
    guard = Guard(location, replace(limits, lines=_LINES_TO_LOAD, seconds=_SECONDS_TO_LOAD))
    guard.run(partial(_run, source, location, called))
    if ending := failure_under(guard, location):
        raise CallError(f"cannot load {file}: {ending.error}{_USE_MAIN * bool(guard.stopped_for)}")
    loaded: Loaded = guard.value
    return loaded


def _run(source: bytes, file: str, called: tuple[str, ...]) -> Loaded:
    """A demo ends at its first failure, or where it would run the search and fill its globals.

    After that, only definitions are run.
    """
    module = types.ModuleType(f"_searches_in_{Path(file).stem}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    causes: list[str] = []
    has_demo_ended = False
    for statement, code, searches in _compiled(source, file, called):
        if searches and not has_demo_ended:
            causes.append(f"The file's demo from line {statement.lineno} on was skipped")
            has_demo_ended = True
        try:
            if not has_demo_ended or (isinstance(statement, _DEFINITIONS) and not searches):
                exec(code, vars(module))
        except (Exception, SystemExit, NoKeyboard) as error:
            if not has_demo_ended:
                has_demo_ended = not isinstance(statement, _IMPORTS)
                what = "demo" if has_demo_ended else "import"
                since = f"from line {statement.lineno} on " * has_demo_ended
                causes.append(f"The file's {what} {since}was skipped: {described(error, file)}")
    return Loaded(vars(module), " ".join(map(as_sentence, causes)))


@lru_cache(maxsize=1)  # a check runs one call hundreds of times
def _compiled(
    source: bytes, file: str, called: tuple[str, ...]
) -> list[tuple[ast.stmt, types.CodeType, bool]]:
    """Each statement, and whether it runs the search.

    Annotations are not evaluated, since an online judge imports their names unasked.
    """
    tree = ast.parse(source, file)
    callers = _callers_of_the_search(tree, called)
    flags = __future__.annotations.compiler_flag
    return [
        (
            statement,
            compile(ast.Module([statement], []), file, "exec", flags),
            not _is_inert(statement) and not callers.isdisjoint(_called_in(statement)),
        )
        for statement in tree.body
    ]


def _callers_of_the_search(tree: ast.Module, called: tuple[str, ...]) -> set[str]:
    """The search is the first function of the file that the call names. It is one of them."""
    calls = {f.name: _called_in(f) for f in ast.walk(tree) if isinstance(f, ast.FunctionDef)}
    callers = [name for name in called if name in calls][:1]
    for callee in callers:
        callers += [name for name in calls if callee in calls[name] and name not in callers]
    return set(callers)


def _called_in(node: ast.AST) -> set[str]:
    functions = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
    return {getattr(one, "id", None) or getattr(one, "attr", "") for one in functions}


def _is_inert(statement: ast.stmt) -> bool:
    """Its calls are not made now: it defines a function, or asks whether this file is the main."""
    if isinstance(statement, ast.If):
        return "__name__" in ast.unparse(statement.test)
    return isinstance(getattr(statement, "value", statement), _FUNCTIONS)
