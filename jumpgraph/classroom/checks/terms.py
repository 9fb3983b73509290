"""The terms under which a function is judged, and the other terms that assignments often have."""

import ast
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.moves import RULES
from jumpgraph.support.words import listed
from jumpgraph.teaching.running.calls import Call, is_a_call, statements_of
from jumpgraph.teaching.searches.algorithms import Search

_X_FIRST = "it takes x before y"
_X_FIRST_IN_CELLS = "[cell[::-1] for cell in {} or []]"
_RESULTS = {  # what the call makes of the result, and when that is right
    "{} - 1": "it counts cells and not moves",
    "({} or 0) - 1": "it counts cells and not moves",
    "({} or [])[::-1]": "its path may run from the goal to the start",
    "(path := {}) and [start, *path]": "its path may leave out the start",
}


@dataclass(frozen=True)
class Terms:
    """`corrections` say how the call differs from the one that was given.

    A cost cannot be borne out without its path, so only the user can allow `any_cost`.
    """

    function: str | Search
    cost: str | None
    moves: str
    any_path: bool = False
    square: bool = False
    maze: bool = False
    any_cost: bool = False
    corrections: tuple[str, ...] = ()

    def words_beyond(self, given: "Terms") -> list[str]:
        """On the command line. A corrected call comes first."""
        words = [str(self.function)] if self.corrections else []
        words += ["--moves", self.moves] if self.moves != given.moves else []
        words += ["--maze"] if self.maze != given.maze else []
        words += ["--square"] if self.square != given.square else []
        return words + (["--any-path"] if self.any_path != given.any_path else [])

    def conditions_beyond(self, given: "Terms") -> str:
        """As they follow "is right if"."""
        conditions = list(self.corrections)
        if self.moves != given.moves:
            rule, before = RULES[self.moves], RULES[given.moves]
            only = "only " * (len(rule.directions(2)) < len(before.directions(2)))
            conditions.append(f"it may move {only}{rule.ways}")
        if self.maze != given.maze:
            conditions.append("the board is a maze, whose moves go both ways and cost 1")
        if self.square != given.square:
            conditions.append("the board is square")
        if self.any_path != given.any_path:
            conditions.append("any path will do")
        return listed(conditions)


def others_than(
    given: Terms, kind: BoardKind, picks: Iterable[str], *, any_path: bool, maze: bool
) -> list[Terms]:
    """The fewest changes first. `any_path` and `maze` say whether those options may be added.

    Only a function that works out the moves itself can have others in mind, or square boards.
    """
    rules = [name for name, rule in RULES.items() if rule.has_jumps or not kind.has_jumps]
    rules.sort(key=lambda name: len(RULES[name].directions(2)))
    choices = itertools.product(
        [given, *_corrected(given, picks)],
        dict.fromkeys([given.moves, *rules * kind.is_a_table]),
        sorted({given.any_path, given.any_path or any_path}),
        sorted({given.maze, given.maze or maze}),
        sorted({given.square, given.square or kind.is_a_table}),
    )
    others = [replace(t, moves=m, any_path=a, maze=z, square=s) for t, m, a, z, s in choices]

    def changes(terms: Terms) -> int:
        options = [word for word in terms.words_beyond(given) if word.startswith("--")]
        return len(terms.corrections) + len(options)

    return sorted(others[1:], key=changes)


def _corrected(terms: Terms, picks: Iterable[str]) -> Iterator[Terms]:
    """The terms with each usual correction of the call, and with each pair."""
    if not (isinstance(terms.function, str) and is_a_call(terms.function)):
        return
    call = Call.parse(terms.function)
    if call.expression.isidentifier():
        return
    results = _results_for(call.names())
    for pick in (pick.replace("{", "{{").replace("}", "}}") for pick in picks):
        results[f"(result := {{}}) and result{pick}"] = f"only {pick} of its result counts"
    plain = _rewritten(call.expression)
    swapped = _rewritten(plain, _WallsSwapped()), "walls and floor are swapped"
    x_first = _rewritten(plain, _XFirst()), _X_FIRST
    inputs = [(text, words) for text, words in (swapped, x_first) if text != plain]
    changes: list[tuple[str, str, tuple[str, ...]]]  # the call, its result's form, and why
    changes = [(call.expression, _X_FIRST_IN_CELLS, ("it gives x before y",))]
    changes += [(text, "{}", (words,)) for text, words in inputs]
    changes += [(x_first[0], _X_FIRST_IN_CELLS, (_X_FIRST,))] * (x_first in inputs)
    changes += [(call.expression, form, (words,)) for form, words in results.items()]
    pairs = itertools.product(inputs, results.items())
    changes += [(text, form, (one, other)) for (text, one), (form, other) in pairs]
    for text, form, corrections in changes:
        function = f"{call.file}:{_with_result(text, form)}"
        yield replace(terms, function=function, corrections=corrections)


def _results_for(names: list[str]) -> dict[str, str]:
    price = "costs[start[0]][start[1]]" if "start" in names else "costs[0][0]"
    return _RESULTS | ({"{} - " + price: "it pays for the start too"} if "costs" in names else {})


class _WallsSwapped(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Name) and node.func.id == "grid":
            marks: dict[Any, ast.expr] = {"wall": ast.Constant(1), "open": ast.Constant(0)}
            marks |= dict(zip(("wall", "open", "start", "goal"), node.args, strict=False))
            marks |= {keyword.arg: keyword.value for keyword in node.keywords}
            marks["wall"], marks["open"] = marks["open"], marks["wall"]
            return ast.Call(node.func, [], [ast.keyword(*pair) for pair in marks.items()])
        return self.generic_visit(node)


class _XFirst(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in ("start", "goal") and isinstance(node.ctx, ast.Load):
            return ast.parse(f"{node.id}[::-1]", mode="eval").body
        return node


def _rewritten(text: str, change: ast.NodeTransformer | None = None) -> str:
    statements = map((change or ast.NodeTransformer()).visit, statements_of(text))
    return "; ".join(map(ast.unparse, statements))


def _with_result(text: str, form: str) -> str:
    """Parsing it again drops the brackets that are not needed."""
    *before, result = map(ast.unparse, statements_of(text))
    return _rewritten("\n".join([*before, form.format(f"({result})")]))
