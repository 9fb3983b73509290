"""Calls to try, made from the names of a function's parameters."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from typing import Any

GIVEN = ("start", "goal", "graph", "weighted", "weights", "network", "jumps", "costs", "grid")

# What to suggest for a parameter, by its name. The first that fits counts.
_ARGUMENTS = {
    r"(start|src|source|s)?_?(r|row|x|i)": "start[0]",
    r"(start|src|source|s)?_?(c|col|column|y|j)": "start[1]",
    r"(goal|end|dest|target|[egt])_?(r|row|x|i)": "goal[0]",
    r"(goal|end|dest|target|[egt])_?(c|col|column|y|j)": "goal[1]",
    r".*(start|source|src|begin|origin|root|init).*": "start",
    r".*(goal|end|target|dest|dst|finish|exit).*": "goal",
    r"problem": "problem",
    r".*(graph|adj).*|g": "graph",
    r".*(grid|maze|matrix|board|map|laby).*|mat": "grid()",
    r"jumps": "jumps",
    r".*(costs|terrain|prices|risks?).*": "costs",
    r"weighted": "weighted",
    r".*weights.*": "weights",
    r"visited|seen": "set()",
    r"path": "[]",
}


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
    if takes_a_problem(function) and {_argument_for(p.name) for p in needed} <= {None, "problem"}:
        return None
    keywords = [p.name for p in needed if p.kind is p.KEYWORD_ONLY]
    name = getattr(function, "__name__", "search")
    return _call(name, [p.name for p in needed], keywords, prefix)


def calls_in(source: bytes) -> Iterator[str]:
    """One for each function and method of a file, which is not run.

    >>> list(calls_in(b"class Solution:\\n  def go(self, maze, limit=9): ..."))
    ['Solution().go(grid())']
    """
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            yield _call_of(node.name, node)
        elif isinstance(node, ast.ClassDef):
            methods = {one.name: one for one in node.body if isinstance(one, ast.FunctionDef)}
            made = _call_of(node.name, methods.get("__init__"))
            public = (name for name in methods if not name.startswith("_"))
            yield from (_call_of(f"{made}.{name}", methods[name]) for name in public)


def _call_of(name: str, definition: ast.FunctionDef | None) -> str:
    if definition is None:
        return f"{name}()"
    given = definition.args
    names = [one.arg for one in (*given.posonlyargs, *given.args) if one.arg not in ("self", "cls")]
    keywords = [
        p.arg for p, usual in zip(given.kwonlyargs, given.kw_defaults, strict=True) if not usual
    ]
    return _call(name, names[: len(names) - len(given.defaults)] + keywords, keywords)


def _call(name: str, parameters: list[str], keywords: list[str], prefix: str = "") -> str:
    arguments = list(map(_argument_for, parameters))
    spare = [name for name in ("grid()", "start", "goal") if name not in arguments]
    if {*GIVEN[2:]} & set(arguments) and "grid()" in spare:
        spare.remove("grid()")
    words = []
    for parameter, argument in zip(parameters, arguments, strict=True):
        word = argument or (spare.pop(0) if spare else "...")
        word = prefix + word if word.startswith(GIVEN) else word
        words.append(f"{parameter}={word}" if parameter in keywords else word)
    return f"{name}({', '.join(words)})"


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
