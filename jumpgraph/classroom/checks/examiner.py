"""Run a function on one board after another, and say where it fails."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import islice, takewhile

from jumpgraph.board import Board, Cells
from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.failures import Failure
from jumpgraph.classroom.checks.shrinking import shrink
from jumpgraph.classroom.checks.terms import Terms
from jumpgraph.classroom.checks.trials import Trials
from jumpgraph.support import progress
from jumpgraph.teaching.routes.reading import Reader
from jumpgraph.teaching.routes.results import Ending
from jumpgraph.teaching.running.guard import Limits
from jumpgraph.teaching.searches.algorithms import Search
from jumpgraph.teaching.searches.problem import Problem
from jumpgraph.teaching.searches.records import Record
from jumpgraph.teaching.searches.search import Runner, as_no_path, printed_ending, trace_of
from jumpgraph.teaching.searches.summaries import repeats_in
from jumpgraph.teaching.searches.trace import Trace

QUICK = Limits(steps=2000, depth=1200, lines=20_000, seconds=3, bytes=2**27)  # for a plain search

_STEPS_A_PATH = 200  # more than any search needs that tries every path
_MOST_STEPS = 60_000
_FEW_PATHS = 50  # on a board that shows an endless loop
_MANY_PATHS = 3000  # for a search that has been too slow on one board already
_OPEN = Board([[1, 1, 1]] * 3, starts=[(0, 0)])  # a maze, and a jump board too
_SHUT_IN = _OPEN.replace(walls=[(1, 2), (2, 1)])
_RUNAWAYS = ("endless", "crash")
_WRAPS = (
    "The cause is a negative index: Python does not refuse -1, but wraps round to the other side "
    "of the board. Test that the row and the column are at least 0"
)
_trials = lru_cache(maxsize=64)(Trials)  # a class's functions are all tried on the same boards


@dataclass
class Tally:
    """`unfinished` boards have so many paths that a slow search cannot be judged on them."""

    judged: int = 0
    unfinished: int = 0
    failures: list[Failure] = field(default_factory=list)
    is_out_of_time: bool = False
    runs_away: bool = False  # in a loop or a recursion, so that each further run would be slow


class Examiner:
    """It remembers each run, so that other terms cost little."""

    def __init__(self, run: Runner, kind: BoardKind, seed: int) -> None:
        self._run = run
        self._kind = kind
        self.may_print = cache(self._may_print)
        self._seed = seed
        self._trace = cache(self._traced)
        self._means_no_path = cache(self._is_its_word_for_no_path)

    def trials(self, terms: Terms) -> Trials:
        has_walls = self._kind.has_walls or terms.maze
        kind = replace(self._kind, moves=terms.moves, is_square=terms.square, has_walls=has_walls)
        is_by_length = terms.cost == "length" if terms.cost else kind.has_costs
        return _trials(replace(kind, is_by_length=is_by_length), self._seed)

    def tally(self, terms: Terms, boards: Iterable[Board], deadline: float, most: float) -> Tally:
        """Stop after the `most` failures, or at a run that never ends."""
        tally = Tally()
        for board in boards:
            if time.monotonic() > deadline:
                return replace(tally, is_out_of_time=True)
            progress.report("Checking", detail=f"{tally.judged:,} boards")
            if tally.unfinished and not has_at_most_paths(board, _MANY_PATHS):
                tally.unfinished += 1
                continue
            with progress.quietly():
                hasty = self.failure(terms, board, QUICK, is_hasty=True)
                # In haste, a failure may be due to our limits, or to what an earlier run left.
                found = hasty and self.failure(terms, board, _patient(board))
            if found and found.fault == "endless" and not _has_few_paths(board):
                tally.unfinished += 1
                continue
            tally.judged += 1
            tally.failures += [found] if found else []
            if hasty and found and hasty.fault in _RUNAWAYS:
                tally.runs_away = found.fault in (*_RUNAWAYS, "exception")
            if len(tally.failures) >= most or tally.runs_away:
                break
        return tally

    def boards(self, terms: Terms) -> Iterator[Board]:
        """Wrong terms fail on one of the first, so the dear ones are made last."""
        trials = self.trials(terms)
        yield from trials.least_moves
        yield from trials.closed
        yield from trials.catching

    def solves_any(self, terms: Terms, deadline: float) -> bool:
        """Of the boards that need two moves or more. That shows that the call fits."""
        trials = self.trials(terms)
        boards = [
            *(board for board, least in trials.least_moves.items() if least > 1),
            *trials.catching,
        ]
        in_time = takewhile(lambda _: time.monotonic() < deadline, boards)
        traces = (self._hasty(terms, board) for board in in_time)
        return any((one.shortest or 0) > 1 and not _fault_of(one, terms) for one in traces)

    def _says_no_path(self, terms: Terms, trace: Trace) -> bool:
        return trace.returned is not None and self._means_no_path(terms, trace.returned)

    def _is_its_word_for_no_path(self, terms: Terms, returned: str) -> bool:
        """It is if it comes on every board without a path, and all right answers are others."""
        trials = self.trials(terms)
        if any(self._hasty(terms, board).returned != returned for board in trials.closed):
            return False
        others = (self._hasty(terms, board) for board in trials.least_moves)
        right = {trace.returned for trace in others if not _fault_of(trace, terms)}
        return bool(right) and returned not in right

    def _hasty(self, terms: Terms, board: Board) -> Trace:
        return self._trace(terms.function, terms.cost, board, QUICK, True)

    def failure(
        self, terms: Terms, board: Board, limits: Limits, is_hasty: bool = False
    ) -> Failure | None:
        trace = self._trace(terms.function, terms.cost, board, limits, is_hasty)
        fault = _fault_of(trace, terms)
        if not fault or (trace.shortest is None and self._says_no_path(terms, trace)):
            return None
        return Failure(board, fault, trace.last_line, _reason_of(trace), trace)

    def shrunk(self, terms: Terms, found: Failure) -> Failure:
        """On a smaller board, and in few enough steps to watch."""

        def fails(board: Board) -> bool:
            if terms.square and board.shape[0] != board.shape[1]:
                return False
            again = self.failure(terms, board, QUICK)
            is_alike = again is not None and again.fault == found.fault
            return is_alike and (found.fault != "endless" or has_at_most_paths(board, _FEW_PATHS))

        board = shrink(found.board, fails, is_maze=not self.trials(terms).kind.has_jumps)
        example = found
        if fails(board) and self.failure(terms, board, _patient(board)):
            example = self.failure(terms, board, QUICK) or found
        if example.fault != "missed_path" and self._says_no_path(terms, example.trace):
            trace = as_no_path(example.trace)
            example = replace(example, fault="missed_path", reason=_reason_of(trace), trace=trace)
        # A function that means to read grid[-1][-1] sees a wall there, and so finds no path at all.
        boards = [example.board, *islice(self.trials(terms).least_moves, 3)]
        if self._kind.is_a_table and all(self._passes_with_a_fence(terms, one) for one in boards):
            return replace(example, reason=f"{example.reason.rstrip('.')}. {_WRAPS}")
        return example

    def sample(self, terms: Terms) -> Trace:
        """A run to look at, of a function that has not failed: if it can be, one with a detour."""
        trials = self.trials(terms)
        for board in [*trials.catching[:5], *trials.others[:1]]:
            trace = self._hasty(terms, board)
            if trace.status == "found" and not _fault_of(trace, terms):
                break
        return trace

    def _may_print(self, function: str | Search) -> bool:
        """Beside True, what it also prints where there is no path is no answer, but a log."""
        record, printed = probe(self._run, function)
        if record.returned != "True":
            return record.returned in ("None", None)
        record, _ = probe(self._run, function, board=_SHUT_IN)
        above_its_last_line = record.printed.rstrip().rpartition("\n")[0]
        routes = Reader(_SHUT_IN, _SHUT_IN.starts[0]).read(above_its_last_line).routes
        if not printed or any(isinstance(route, tuple) for route in routes):
            return False
        log = printed_ending(replace(record, returned="None"), Problem(_SHUT_IN))
        return not log or log.status == "no_path" or log.claim == 0

    def _passes_with_a_fence(self, terms: Terms, board: Board) -> bool:
        problem = Problem(board, cost=terms.cost)
        problem.is_fenced = True
        record = self._run(terms.function, problem, QUICK, False)
        return not _fault_of(
            trace_of(record, problem, terms.cost, self.may_print(terms.function)), terms
        )

    def _traced(
        self, function: str | Search, cost: str | None, board: Board, limits: Limits, is_hasty: bool
    ) -> Trace:
        problem = Problem(board, cost=cost)
        record = self._run(function, problem, limits, is_hasty)
        return trace_of(record, problem, cost, self.may_print(function))


def probe(
    run: Runner, function: str | Search, cost: str | None = None, board: Board = _OPEN
) -> tuple[Record, Ending | None]:
    """A first run, and the answer that it printed."""
    problem = Problem(board, cost=cost)
    record = run(function, problem, replace(QUICK, steps=10 * QUICK.steps), False)
    return record, printed_ending(record, problem)


def _fault_of(trace: Trace, terms: Terms) -> str | None:
    if trace.fault:
        return trace.fault
    if trace.has_missed_a_path:
        return "missed_path"
    may_be_worse = terms.any_path if trace.claim is None else terms.any_cost
    return "not_best" if trace.excess and not may_be_worse else None


def _reason_of(trace: Trace) -> str:
    """A run counts as endless only on a board where nothing else could take so long."""
    if trace.fault != "endless":
        return trace.error or f"it {trace.result}"
    loop = f"it never ends: there is an endless loop{trace.place and f' at {trace.place}'}"
    repeats = repeats_in(trace)
    return f"{loop}. When it was stopped, {repeats}" if repeats else loop


def _patient(board: Board) -> Limits:
    return replace(QUICK, steps=min(2500 * board.size, _MOST_STEPS), lines=10**6)


def _has_few_paths(board: Board) -> bool:
    """So few that a search which tries them all would end within the patient limits."""
    return has_at_most_paths(board, _patient(board).steps // _STEPS_A_PATH)


def has_at_most_paths(board: Board, count: int) -> bool:
    """Those from the start that visit no cell twice."""
    moves = Problem(board).graph | dict.fromkeys(board.goals, ())
    paths: list[Cells] = [board.starts]
    for path in paths:
        paths += [(*path, cell) for cell in moves[path[-1]] if cell not in path]
        if len(paths) > count:
            return False
    return True
