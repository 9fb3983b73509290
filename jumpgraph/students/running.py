"""Run a search, a student's as well as ours, and make a Trace of it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.searches.algorithms import ALGORITHMS, OTHER_NAMES, Search
from jumpgraph.searches.problem import Problem
from jumpgraph.searches.summaries import fault_of_claim, result_of
from jumpgraph.searches.trace import Trace
from jumpgraph.students import records
from jumpgraph.students.calls import Call
from jumpgraph.students.guard import Limits, is_debugged
from jumpgraph.students.records import Record
from jumpgraph.support.choices import check_choice, whole_number
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import printable

Runner = Callable[[Problem, Limits, bool], Record]  # the arguments of `Child.record`


def search(
    board: Board | Analysis,
    algorithm: str | Search = "bfs",
    *,
    player: str | None = None,
    order: str | Sequence[str] | None = None,
    max_steps: int | None = None,
    cost: str | None = None,
) -> Trace:
    """Run a search from a player's start, by default A's, and record what it does.

    `algorithm` is the name of one of ours, "FILE.py:CALL", or any function that takes a Problem.
    It returns a path, its cost, True, or None if there is no path. If it raises, returns an
    illegal path or passes `max_steps`, the trace says so and keeps the steps made. By default that
    is 1,000 a cell up to a million, or 10 a cell and 1 an edge if that is more. `order` and `cost`
    are those of Problem.

    >>> search(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "backtrack").summary
    'backtrack found a path of 2 moves, which is the shortest.'
    """
    problem = Problem(board, player=player, order=order, cost=cost)
    limits = _limits(problem.analysis, max_steps)
    with runner_of(algorithm, shows_prints=True) as run:
        return trace_of(run(problem, limits, False), problem)


def search_each(board: Board | Analysis, algorithms: Sequence[str], **options: Any) -> list[Trace]:
    """A trace for each. If names clash, as a student's dfs with ours, all are named as given."""
    analysis = analyze(board)
    traces = [search(analysis, algorithm, **options) for algorithm in algorithms]
    if len({trace.algorithm for trace in traces}) == len(traces):
        return traces
    return [replace(trace, algorithm=name) for trace, name in zip(traces, algorithms, strict=True)]


@contextmanager
def runner_of(algorithm: str | Search, *, shows_prints: bool = False) -> Iterator[Runner]:
    """A function runs in this process. A file runs in a child, unless a debugger needs it here."""
    if not (isinstance(algorithm, str) and ":" in algorithm):
        function = _function_of(algorithm)
        yield lambda problem, limits, _: records.record_function(function, problem, limits)
        return

    call = Call.parse(algorithm)
    call.check()
    if is_debugged(call.location):
        with call.beside():
            yield lambda p, limits, _: records.record_call(
                call, records.load(call, limits), p, limits
            )
        return

    from jumpgraph.students.child import Child

    def run(problem: Problem, limits: Limits, is_hasty: bool) -> Record:
        record, printed = child.record(problem, limits, is_hasty)
        for line in printed.splitlines() if shows_prints else ():
            print(printable(line.expandtabs()), file=sys.stderr)
        return record

    with closing(Child(call)) as child:
        yield run


def trace_of(record: Record, problem: Problem) -> Trace:
    trace = Trace(
        algorithm=record.name,
        start=problem.start,
        steps=record.steps,
        frontiers=record.frontiers,
        listing=record.listing,
        analysis=problem.analysis,
        cost_by=problem.measure.name,
        is_tour=record.is_tour,
        returned=record.returned,
        procedure=record.name if record.is_ours else "",
        directions=problem.directions,
        given=record.taken,
        **vars(record.ending),
    )
    if error := fault_of_claim(trace):
        trace = replace(trace, status="error", error=error, fault="wrong_answer")
    return replace(trace, result=result_of(trace))


def _function_of(algorithm: str | Search) -> Search:
    if isinstance(algorithm, str):
        name = OTHER_NAMES.get(algorithm.lower(), algorithm.lower())
        check_choice(name, [*ALGORITHMS, "or FILE.py:CALL"], "searches")
        return ALGORITHMS[name]
    if not callable(algorithm):
        raise JumpgraphError(f"a search is a name or a function, not {type(algorithm).__name__}")
    return algorithm


def _limits(analysis: Analysis, max_steps: int | None) -> Limits:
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
