"""Run a search, a student's as well as ours, under the recorder, and check what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cells
from jumpgraph.searches import results, sources
from jumpgraph.searches.algorithms import Search
from jumpgraph.searches.problem import Problem
from jumpgraph.searches.recorder import Recorder, StepLimit
from jumpgraph.searches.recursion import run_with_deep_stack, with_place
from jumpgraph.searches.steps import COMPONENT, labels_in, listener
from jumpgraph.searches.trace import Trace
from jumpgraph.support.choices import whole_number
from jumpgraph.support.errors import JumpgraphError

_DEEPEST = 3_000_000


@dataclass(frozen=True)
class _Ending:
    """How a search ended. The fields are those of Trace."""

    status: str
    path: Cells | None = None
    error: str | None = None
    last_line: int | None = None
    rejected_path: Cells = ()


def search(
    board: Board | Analysis,
    algorithm: str | Search = "bfs",
    *,
    player: str | None = None,
    order: str | Sequence[str] | None = None,
    max_steps: int | None = None,
    cost: str = "moves",
) -> Trace:
    """Run a search from a player's start, by default A's, and record what it does.

    `algorithm` is the name of one of ours, "FILE.py:FUNCTION", or any function that takes a
    Problem and returns a path or None. If it raises, returns an illegal path or passes
    `max_steps`, the trace says so and keeps the steps made. By default that is 1,000 a cell up
    to a million, or 10 a cell and 1 an edge if that is more. `order` and `cost` are
    those of Problem.

    >>> search(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "backtrack").summary
    'backtrack found a path of 2 moves, which is the shortest.'
    """
    analysis = analyze(board)
    function = sources.find_search(algorithm) if isinstance(algorithm, str) else algorithm
    if not callable(function):
        raise JumpgraphError(f"a search is a name or a function, not {type(function).__name__}")
    problem = Problem(analysis, player=player, order=order, cost=cost)
    limit = _step_limit(analysis, max_steps)
    code = sources.code_of(function)
    file = code.co_filename if code else None
    recorder = Recorder(analysis.board, problem.start, file, limit)

    with sources.beside(algorithm.rpartition(":")[0] if isinstance(algorithm, str) else ""):
        ending = _run(function, problem, analysis, recorder, file)
    has_ended = ending.status in ("found", "no_path")
    steps = recorder.finish((ending.path or ()) if has_ended else None)
    if len(steps) > limit:  # with those that were inferred
        del steps[limit:]
        ending = _Ending("step_limit") if has_ended else ending

    return Trace(
        algorithm=getattr(function, "__name__", code.co_name if code else "search"),
        status=ending.status,
        path=ending.path,
        error=ending.error,
        start=problem.start,
        steps=tuple(steps),
        frontiers=recorder.frontiers,
        listing=sources.listing_of(function, {ending.last_line, *(step.line for step in steps)}),
        analysis=analysis,
        cost_by=cost,
        last_line=ending.last_line,
        rejected_path=ending.rejected_path,
        is_tour=recorder.is_tour and not (ending.path or ending.rejected_path),
    )


def search_each(board: Board | Analysis, algorithms: Sequence[str], **options: Any) -> list[Trace]:
    """A trace for each. If names clash, as a student's dfs with ours, all are named as given."""
    analysis = analyze(board)
    traces = [search(analysis, algorithm, **options) for algorithm in algorithms]
    if len({trace.algorithm for trace in traces}) == len(traces):
        return traces
    return [replace(trace, algorithm=name) for trace, name in zip(traces, algorithms, strict=True)]


def _step_limit(analysis: Analysis, max_steps: int | None) -> int:
    if max_steps is not None:
        return whole_number(max_steps, "max_steps")
    cells = analysis.board.size
    return max(min(1000 * cells, 10**6), 10 * cells + analysis.graph.edges)


def _run(
    function: Search, problem: Problem, analysis: Analysis, recorder: Recorder, file: str | None
) -> _Ending:
    endings: list[_Ending | KeyboardInterrupt] = []  # the way out of another thread

    def run() -> None:
        listener.set(recorder)
        try:
            endings.append(_judged(function(problem), problem, analysis, recorder))
        except StepLimit:
            endings.append(_Ending("step_limit"))
        except KeyboardInterrupt as interrupt:  # on a small board, where no thread stands between
            endings.append(interrupt)
        except BaseException as error:
            line = sources.last_line_in(error, file)
            endings.append(_Ending("error", error=sources.described(error, file), last_line=line))

    run_with_deep_stack(run, min(3 * analysis.board.size + 1000, _DEEPEST), file)
    ending = endings[0]
    if isinstance(ending, KeyboardInterrupt):
        raise with_place(ending, file, sources.last_line_in(ending, file))
    return ending


def _judged(returned: Any, problem: Problem, analysis: Analysis, recorder: Recorder) -> _Ending:
    is_nothing = returned is None or (isinstance(returned, list | tuple) and not returned)
    if is_nothing and not recorder.is_tour:
        return _Ending("no_path")
    if is_nothing:
        error = results.fault_of_components(labels_in(recorder.steps, COMPONENT), analysis)
        return _Ending("error" if error else "found", error=error)
    path, error = results.checked_path(returned, problem.start, analysis)
    if error:
        rejected = results.cells_on_board(returned, analysis.board)
        return _Ending("error", error=error, rejected_path=rejected)
    return _Ending("found", path=path, last_line=recorder.goal_line)
