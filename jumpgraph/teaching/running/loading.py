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
_DEFINITIONS = _IMPORTS | ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign
_USE_MAIN = '; if that is a demo, put it under `if __name__ == "__main__":`'


class Loaded(NamedTuple):
    names: dict[str, Any]
    skipped: str  # in words, if anything was


def load(source: bytes, file: str, limits: Limits) -> Loaded:
    """The names of a file, made afresh."""
    location = str(Path(file).absolute())
    guard = Guard(location, replace(limits, lines=_LINES_TO_LOAD, seconds=_SECONDS_TO_LOAD))
    guard.run(partial(_run, source, location))
    if ending := failure_under(guard, location):
        raise CallError(f"cannot load {file}: {ending.error}{_USE_MAIN * bool(guard.stopped_for)}")
    loaded: Loaded = guard.value
    return loaded


def _run(source: bytes, file: str) -> Loaded:
    """A demo ends at its first failure. After that, only definitions are run."""
    module = types.ModuleType(f"_searches_in_{Path(file).stem}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    causes: list[str] = []
    has_demo_ended = False
    for statement, code in _compiled(source, file):
        try:
            if not has_demo_ended or isinstance(statement, _DEFINITIONS):
                exec(code, vars(module))
        except (Exception, SystemExit, NoKeyboard) as error:
            if not has_demo_ended:
                has_demo_ended = not isinstance(statement, _IMPORTS)
                what = "demo" if has_demo_ended else "import"
                since = f"from line {statement.lineno} on " * has_demo_ended
                causes.append(f"The file's {what} {since}was skipped: {described(error, file)}")
    return Loaded(vars(module), " ".join(map(as_sentence, causes)))


@lru_cache(maxsize=1)  # a check runs one call hundreds of times
def _compiled(source: bytes, file: str) -> list[tuple[ast.stmt, types.CodeType]]:
    """Annotations are not evaluated, since an online judge imports their names unasked."""
    flags = __future__.annotations.compiler_flag
    return [
        (statement, compile(ast.Module([statement], []), file, "exec", flags))
        for statement in ast.parse(source, file).body
    ]
