"""Run a search, a student's as well as ours, and make a Trace of it."""

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.support.choices import check_choice, search_named, whole_number
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.words import printable, shown
from jumpgraph.teaching.routes.results import Ending, ending_in
from jumpgraph.teaching.running.calls import Call, is_a_call
from jumpgraph.teaching.running.guard import Limits, is_debugged
from jumpgraph.teaching.running.sources import listing_of
from jumpgraph.teaching.running.streams import Printed, beginning_of
from jumpgraph.teaching.searches import records
from jumpgraph.teaching.searches.algorithms import ALGORITHMS, Search
from jumpgraph.teaching.searches.problem import OwnEstimate, Problem
from jumpgraph.teaching.searches.records import Record
from jumpgraph.teaching.searches.summaries import fault_of_claim, result_of
from jumpgraph.teaching.searches.trace import Trace

if TYPE_CHECKING:
    from jumpgraph.teaching.running.child import Child

Runner = Callable[[str | Search, Problem, Limits, bool], Record]  # the last is `is_hasty`
_LINES_SHOWN = 12  # of what was printed
_LINE_SHOWN = 300  # characters


def search(
    board: Board | Analysis,
    algorithm: str | Search = "bfs",
    *,
    player: str | None = None,
    order: str | Sequence[str] | None = None,
    max_steps: int | None = None,
    cost: str | None = None,
    estimate: OwnEstimate | None = None,
    weight: float = 1,
) -> Trace:
    """Run a search from a player's start, by default A's, and record what it does.

    `algorithm` is the name of one of ours, "FILE.py:CALL", or any function that takes a Problem.
    It returns a path, its cost, True, or None if there is no path. If it raises, returns an
    illegal path or passes `max_steps`, the trace says so and keeps the steps made. By default that
    is 1,000 a cell up to a million, or 10 a cell and 1 an edge if that is more. `order`, `cost`,
    `estimate` and `weight` are those of Problem.

    >>> search(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "backtrack").summary
    'backtrack found a path of 2 moves, which is the shortest.'
    """
    problem = Problem(
        board, player=player, order=order, cost=cost, estimate=estimate, weight=weight
    )
    limits = limits_for(problem.analysis, max_steps)
    with runner(shows_prints=True) as run:
        record = run(algorithm, problem, limits, False)
    if record.skipped:
        warnings.warn(record.skipped, BoardWarning, stacklevel=2)
    printed = printed_ending(record, problem)
    is_printed = bool(printed and printed.status == "found") and record.returned == "None"
    traces = [trace_of(record, problem, name, is_printed) for name in measures_for(record, cost)]
    trace = min(traces, key=lambda trace: bool(trace.error or trace.excess))
    # One board cannot show whether that is its word for no path, or whether its prints are a log.
    if (trace.fault == "not_a_result" or is_printed) and trace.shortest is None:
        result = f"returned {record.returned}, and there is no path"
        return replace(as_no_path(trace), result=result)
    return trace


def search_each(board: Board | Analysis, algorithms: Sequence[str], **options: Any) -> list[Trace]:
    """A trace for each. If names clash, as a student's dfs with ours, all are named as given."""
    analysis = analyze(board)
    traces = [search(analysis, algorithm, **options) for algorithm in algorithms]
    if len({trace.algorithm for trace in traces}) == len(traces):
        return traces
    return [replace(trace, algorithm=name) for trace, name in zip(traces, algorithms, strict=True)]


@contextmanager
def runner(*, shows_prints: bool = False) -> Iterator[Runner]:
    """A function runs in this process. A file runs in a child, unless a debugger needs it here."""
    children = ExitStack()

    @cache
    def child() -> "Child":
        from jumpgraph.teaching.running.child import Child

        return children.enter_context(closing(Child()))

    @cache
    def checked(text: str) -> tuple[Call, bool]:
        call = Call.parse(text)
        call.check()
        return call, is_debugged() or call.has_a_breakpoint

    def run(algorithm: str | Search, problem: Problem, limits: Limits, is_hasty: bool) -> Record:
        if not (isinstance(algorithm, str) and is_a_call(algorithm)):
            return _here(function_of(algorithm), problem, limits, shows_prints)
        call, has_debugger = checked(algorithm)
        if has_debugger or problem.own_estimate:  # which may be a lambda, and so cannot be sent
            with call.beside():
                return records.record_call(call, problem, limits, call.load(limits))
        record = _in_child(child(), call, problem, limits, is_hasty)
        for line in beginning_of(record.printed).splitlines() if shows_prints else ():
            print(printable(line.expandtabs()), file=sys.stderr)
        return record

    with children:
        yield run


def _here(function: Search, problem: Problem, limits: Limits, shows_prints: bool) -> Record:
    if shows_prints or sys.gettrace():  # a debugger talks through standard output
        return records.record_function(function, problem, limits)
    with redirect_stdout(Printed()) as printed:
        return records.record_function(function, problem, limits).having_printed(printed.take())


def _in_child(
    child: "Child", call: Call, problem: Problem, limits: Limits, is_hasty: bool
) -> Record:
    work = partial(records.record_call, call, problem, limits)
    record, printed, death = child.run(call, work, limits, is_hasty)
    if death:
        listing = listing_of(None, call.location, {death.last_line})
        return Record(next(iter(call.names()), "search"), death, listing)
    if record.is_untidy:
        child.close()
    return cast(Record, record).having_printed(printed)


def measures_for(record: Record, cost: str | None) -> tuple[str | None, ...]:
    """Those by which a function may be right. None is the board's own."""
    if not cost and record.taken.keys() & {"weighted", "weights"}:
        return ("length",)
    return (None, "length") if not cost and "network" in record.taken else (cost,)


def printed_ending(record: Record, problem: Problem) -> Ending | None:
    """Of a function that returned nothing, or only True."""
    if record.returned not in ("None", "True") or record.is_tour or not record.printed:
        return None
    ending = ending_in(record.printed, problem.start, problem.analysis, record.floor)
    return ending and replace(ending, last_line=record.ending.last_line)


def trace_of(record: Record, problem: Problem, cost: str | None, is_printed: bool) -> Trace:
    printed = printed_ending(record, problem) if is_printed else None
    returned = _last_lines(record.printed) if printed else record.returned
    if is_printed and returned == "None" and record.printed and not printed:
        returned = f"None, and no answer can be read in what it printed: {shown(record.printed)}"
    trace = Trace(
        algorithm=record.name,
        start=problem.start,
        steps=record.steps,
        frontiers=record.frontiers,
        listing=record.listing,
        helpers=record.helpers,
        analysis=problem.analysis,
        cost_by=problem.analysis.costs(cost).name,
        is_printed=bool(printed),
        is_tour=record.is_tour,
        returned=returned,
        procedure=record.name if record.is_ours else "",
        directions=problem.directions,
        given=record.taken,
        weight=problem.weight,
        has_own_estimate=bool(problem.own_estimate),
        **vars(printed or record.ending),
    )
    if error := fault_of_claim(trace):
        trace = replace(trace, status="error", error=error, fault="wrong_answer")
    return replace(trace, result=result_of(trace))


def as_no_path(trace: Trace) -> Trace:
    trace = replace(trace, **vars(Ending("no_path", last_line=trace.last_line)))
    return replace(trace, result=result_of(trace))


def _last_lines(printed: str) -> str:
    lines = printed.strip("\n").split("\n")[-_LINES_SHOWN:]
    return "\n".join(line[:_LINE_SHOWN] + "…" * (len(line) > _LINE_SHOWN) for line in lines)


def function_of(algorithm: str | Search) -> Search:
    if isinstance(algorithm, str):
        name = search_named(algorithm)
        check_choice(name, [*ALGORITHMS, "or FILE.py:CALL"], "searches")
        return ALGORITHMS[name]
    if not callable(algorithm):
        raise JumpgraphError(f"a search is a name or a function, not {type(algorithm).__name__}")
    return algorithm


def limits_for(analysis: Analysis, max_steps: int | None) -> Limits:
    """They grow with the board, so that a right search never meets one."""
    cells = analysis.board.size
    usual_steps = max(min(1000 * cells, 10**6), 10 * cells + analysis.graph.edges)
    steps = usual_steps if max_steps is None else whole_number(max_steps, "max_steps")
    return Limits(
        steps=steps,
        depth=min(3 * cells + 1000, 3 * 10**6),
        lines=10**7 + 1000 * cells,
        seconds=5 + cells / 10_000,
        bytes=2**29 + 4000 * cells + 300 * steps,
    )
