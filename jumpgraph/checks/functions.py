"""Try a student's search on many boards, and find a small one on which it fails."""

import time
from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any

from jumpgraph.board import Board
from jumpgraph.checks.shrinking import shrink
from jumpgraph.checks.trials import Trials
from jumpgraph.formats import board_json
from jumpgraph.searches.algorithms import Search
from jumpgraph.searches.problem import Problem
from jumpgraph.searches.trace import Trace
from jumpgraph.students.calls import GIVEN, Call
from jumpgraph.students.guard import Limits
from jumpgraph.students.running import Runner, runner_of, trace_of
from jumpgraph.support import progress
from jumpgraph.support.errors import CallError
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import counted

_QUICK = Limits(steps=2000, depth=1200, lines=20_000, seconds=3, bytes=2**27)  # for a plain search
_BOARD_NAMES = {"problem", *GIVEN} - {"start", "goal"}
_SECONDS = 20  # for all the boards; once a failure has been found, half of that
_FIRST_BOARD = Board([[1, 1], [1, 1]], starts=[(0, 0)])  # a maze, and a jump board too


@dataclass(frozen=True)
class Counterexample:
    """`fault` is the kind of failure, in a word. `line` is in the function's file."""

    board: Board
    fault: str
    line: int | None
    reason: str
    trace: Trace = field(repr=False)


@dataclass(frozen=True)
class FunctionCheck:
    """On how many `boards` a function was tried, and on how many it `failed`.

    >>> FunctionCheck("bfs", boards=300, failed=0, counterexample=None, kind="maze").summary
    'bfs is right on all 300 mazes.'
    """

    name: str
    boards: int
    failed: int
    counterexample: Counterexample | None
    kind: str  # of the boards
    is_complete: bool = True  # or the function was too slow for the larger boards

    @property
    def passed(self) -> bool:
        return not self.failed

    @property
    def summary(self) -> str:
        boards = counted(self.boards, self.kind)
        if not self.passed:
            return f"{self.name} fails on {self.failed:,} of {boards}."
        rest = "" if self.is_complete else " It is too slow to be tried on larger ones."
        return f"{self.name} is right on all {boards}.{rest}"

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph check function --json` prints."""
        example = self.counterexample and {
            "board": board_json.document_of(self.counterexample.board),
            "fault": self.counterexample.fault,
            "line": self.counterexample.line,
            "reason": self.counterexample.reason,
        }
        return versioned(
            passed=self.passed, boards=self.boards, failed=self.failed, counterexample=example
        )


def check_function(
    function: str | Search,
    *,
    cost: str | None = None,
    any_path: bool = False,
    square: bool = False,
    seed: int | None = None,
) -> FunctionCheck:
    """Compare a search with ours on a few hundred small boards, and shrink its first failure.

    `function` is "FILE.py:CALL", or takes a Problem. The boards are terrains if it uses `costs`,
    mazes if it uses `grid()`, and jump boards otherwise. With `any_path`, its path need not be a
    best one. With `square`, all boards are square. Another `seed` gives other boards.

    >>> check_function("dfs").counterexample.reason
    'it found a path of ... moves, ... more than the shortest'
    >>> check_function("dfs", any_path=True).passed
    True
    """
    with runner_of(function) as run:
        first = run(Problem(_FIRST_BOARD, cost=cost), _QUICK, False)
        if first.ending.fault == "call":
            raise CallError(f"{first.name} cannot be run: {first.ending.error}")
        trials = _trials_for(function, first.taken, square)
        boards = trials.boards(seed or 0)
        failures, tried = _Judge(run, trials, cost, any_path).try_all(boards)
    example = failures[0] if failures else None
    is_complete = tried == len(boards)
    return FunctionCheck(first.name, tried, len(failures), example, trials.kind, is_complete)


def _trials_for(function: str | Search, taken: Container[str], square: bool) -> Trials:
    """A call that is not told where the start or the goal is gets the first or the last cell."""
    names = ["problem"]
    if isinstance(function, str) and ":" in function:
        call = Call.parse(function)
        names = names if call.expression.isidentifier() else call.names()
    if _BOARD_NAMES.isdisjoint(names):
        raise CallError(
            "this call is never given the board; pass it grid(), jumps or graph. If the function "
            "reads a global, set that first, as in: globals().update(maze=grid()) or solve(start)"
        )
    return Trials(
        are_mazes="grid" in taken,
        are_terrains="costs" in taken,
        are_square=square,
        has_free_start="start" in names or "problem" in names,
        has_free_goal="goal" in names or "problem" in names,
    )


def _patient(board: Board) -> Limits:
    """Enough for a right search that tries every path on a small board."""
    return replace(_QUICK, steps=min(2500 * board.size, 60_000), lines=3 * 10**6)


@dataclass(frozen=True)
class _Judge:
    run: Runner
    trials: Trials
    cost: str | None
    any_path: bool

    def try_all(self, boards: list[Board]) -> tuple[list[Counterexample], int]:
        """The failures, of which the first is shrunk; and how many boards there was time for."""
        began = time.monotonic()
        failures: list[Counterexample] = []
        for tried, board in enumerate(boards):
            if time.monotonic() - began > _SECONDS / (2 if failures else 1):
                return failures, tried
            progress.report("Checking", tried / len(boards))
            with progress.quietly():
                if not (found := self.patiently(board)):
                    continue
                if not (example := found if failures else self.shrunk(found)):
                    return failures, tried  # it is only slow, and the boards to come are larger
            failures.append(example)
            if found.fault in ("endless", "crash"):  # each such board takes a second or more
                return failures, tried + 1
        return failures, len(boards)

    def failure(
        self, board: Board, limits: Limits, is_hasty: bool = False
    ) -> Counterexample | None:
        problem = Problem(board, cost=self.cost)
        trace = trace_of(self.run(problem, limits, is_hasty), problem)
        if not (fault := self._fault_of(trace)):
            return None
        reason = trace.error or f"it {trace.result}"
        return Counterexample(board, fault, trace.last_line, reason, trace)

    def patiently(self, board: Board) -> Counterexample | None:
        """A failure in haste may be due to our limits, or to what an earlier run left behind."""
        return self.failure(board, _QUICK, is_hasty=True) and self.failure(board, _patient(board))

    def shrunk(self, found: Counterexample) -> Counterexample | None:
        """None if the function only seemed endless: on the smaller board, it ends and is right."""
        smallest = found

        def fails(board: Board) -> bool:
            nonlocal smallest
            if self.trials.are_square and board.shape[0] != board.shape[1]:
                return False
            again = self.failure(board, _QUICK)
            if again and again.fault == found.fault:
                smallest = again
            return again is smallest

        board = shrink(
            found.board, fails, is_maze=self.trials.are_mazes or self.trials.are_terrains
        )
        if found.fault != "endless":
            return smallest
        confirmed = found if board == found.board else self.failure(board, _patient(board))
        if confirmed and confirmed.fault == "endless":
            return self.failure(board, _QUICK)  # the same fault, in few enough steps to watch
        return confirmed

    def _fault_of(self, trace: Trace) -> str | None:
        if trace.fault:
            return trace.fault
        if trace.has_missed_a_path:
            return "missed_path"
        return "not_best" if trace.excess and not self.any_path else None
