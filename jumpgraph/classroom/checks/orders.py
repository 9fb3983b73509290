"""Is an order of expansion worked by hand ours? If not, where do the two part, and why?"""

import itertools
import operator
import types
from collections.abc import Iterator, Sequence

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Cells
from jumpgraph.classroom.checks.answers import AnswerCheck
from jumpgraph.support.choices import COSTS, SEARCHES, check_choice, search_named
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import cell_name, counted
from jumpgraph.teaching.routes.judge import SWAPPED
from jumpgraph.teaching.routes.typed import Answer, order_in
from jumpgraph.teaching.searches import algorithms
from jumpgraph.teaching.searches.algorithms import Search
from jumpgraph.teaching.searches.containers import Stack
from jumpgraph.teaching.searches.conventions import rule_of
from jumpgraph.teaching.searches.key import waiting_after
from jumpgraph.teaching.searches.search import search
from jumpgraph.teaching.searches.trace import Trace

# Our own bfs, word for word, but where it says Queue it gets a Stack.
bfs_with_a_stack: Search = types.FunctionType(
    algorithms.bfs.__code__, vars(algorithms) | {"Queue": Stack}
)

_MOST_WAITING = 20  # cells that a message lists


def check_order(
    board: Board | Analysis,
    answer: Answer,
    algorithm: str = "bfs",
    *,
    player: str | None = None,
    order: str | Sequence[str] | None = None,
    cost: str | None = None,
) -> AnswerCheck:
    """Check the cells in the order of expansion. The goal may follow them.

    An answer that cannot be read is a JumpgraphError.

    >>> check_order(Board([[1, 1], [1, 0]], starts=[(0, 0)]), "0,0 0,1 1,0").first_wrong
    2
    """
    name = search_named(algorithm)
    check_choice(name, SEARCHES, "searches")
    trace = search(board, name, player=player, order=order, cost=cost)
    if trace.status == "step_limit":
        raise JumpgraphError(f"{name} takes too many steps on this board to be checked")
    cells = order_in(answer, trace.analysis.board, trace.start)
    if not cells and trace.order:
        raise JumpgraphError("the answer is empty")
    if _is_answer_of(trace, cells):
        return AnswerCheck(True, None, f"Correct: {name} expands {_these(len(trace.order))}.")

    whole = (*trace.order, *(trace.path or ())[-1:])
    agreed = sum(itertools.takewhile(bool, map(operator.eq, cells, whole)))
    reason = _reason(trace, cells, agreed)
    return AnswerCheck(False, agreed + 1, reason, _mistake(trace, cells, player))


def _these(count: int) -> str:
    return "this cell" if count == 1 else f"these {count:,} cells, in this order"


def _is_answer_of(trace: Trace, cells: Cells) -> bool:
    has_ended = trace.status in ("found", "no_path")
    return has_ended and cells in (trace.order, (*trace.order, *(trace.path or ())[-1:]))


def _reason(trace: Trace, cells: Cells, agreed: int) -> str:
    step = f"Step {agreed + 1:,}"
    if agreed == len(cells):
        fault = f"{step} is missing: the search does not end after {counted(agreed, 'step')}."
    elif agreed > len(trace.order):
        return f"{step} is one too many: the search ends at the goal."
    elif agreed == len(trace.order):
        fault = f"{step}, {cell_name(cells[agreed])}, is wrong: no more cells are expanded."
    elif cells[agreed] in cells[:agreed] and cells[agreed] not in trace.order[agreed:]:
        earlier = cells.index(cells[agreed]) + 1
        fault = (
            f"{step}, {cell_name(cells[agreed])}, is wrong: it was expanded in step {earlier:,}."
        )
    else:
        fault = f"{step}, {cell_name(cells[agreed])}, is wrong."
    if agreed == 0:
        return f"{fault} The search begins with the start, {cell_name(trace.start)}."

    waiting = waiting_after(trace.steps, trace.frontiers, agreed)
    shown = ", ".join(waiting[:_MOST_WAITING]) + (", …" if waiting[_MOST_WAITING:] else "")
    if trace.frontiers and not trace.is_tour:
        state = f"the frontier is {shown or 'empty'}"
    else:
        state = (
            f"the {'stack' if trace.frontiers else 'trail'}, newest first, is {shown or 'empty'}"
        )
    return f"{fault} After step {agreed:,}, {state}. {rule_of(trace)}"


def _mistake(trace: Trace, cells: Cells, player: str | None) -> str | None:
    """Every other procedure that gives just these cells."""
    steps_a_cell = 4 * len(trace.directions) + 8

    def fits(algorithm: str | Search, order: Sequence[str], cost: str = trace.cost_by) -> bool:
        most = steps_a_cell * (len(cells) + 1) + len(trace.analysis.board.goals)
        other = search(
            trace.analysis, algorithm, player=player, order=order, cost=cost, max_steps=most
        )
        return _is_answer_of(other, cells)

    def found() -> Iterator[str]:
        own = trace.procedure
        if _is_answer_of(trace, SWAPPED.mend(cells)):
            yield SWAPPED.name
        if orders := [order for order in _other_orders(trace.directions) if fits(own, order)]:
            glue = "" if max(map(len, trace.directions)) == 1 else ","
            yield f"another order of directions ({' or '.join(map(glue.join, orders))})"
        if own == "bfs" and (
            fits(bfs_with_a_stack, trace.directions) or fits("dfs", trace.directions)
        ):
            yield "a stack for the queue"
        if own == "dfs" and fits("bfs", trace.directions):
            yield "a queue for the stack"
        for cost in COSTS:
            if cost != trace.cost_by and fits(own, trace.directions, cost):
                yield f"another cost (--cost {cost})"
        if others := [name for name in SEARCHES if name != own and fits(name, trace.directions)]:
            yield f"another algorithm ({' or '.join(others)})"

    return ", or ".join(found()) or None


def _other_orders(order: tuple[str, ...]) -> list[tuple[str, ...]]:
    """All of them, if there are few directions. Otherwise only the reverse."""
    others = itertools.permutations(order) if len(order) <= 4 else [order[::-1]]
    return [other for other in others if other != order]
