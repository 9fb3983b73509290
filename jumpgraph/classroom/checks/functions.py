"""Try a student's search on many boards. If it fails, find where, and on what terms it is right."""

import math
import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.examiner import Examiner, Tally, probe
from jumpgraph.classroom.checks.failures import Failure
from jumpgraph.classroom.checks.findings import Findings
from jumpgraph.classroom.checks.terms import Terms, others_than
from jumpgraph.formats import board_json
from jumpgraph.moves import DEFAULT_RULE, RULES
from jumpgraph.support.choices import check_choice
from jumpgraph.support.errors import CallError
from jumpgraph.support.json_documents import versioned
from jumpgraph.teaching.running.calls import Call, is_a_call
from jumpgraph.teaching.running.suggestions import GIVEN
from jumpgraph.teaching.searches.algorithms import Search
from jumpgraph.teaching.searches.records import Record
from jumpgraph.teaching.searches.search import measures_for, runner
from jumpgraph.teaching.searches.trace import Trace

if TYPE_CHECKING:
    from jumpgraph.teaching.animation.animate import Animation

_BOARD_NAMES = {"problem", *GIVEN} - {"start", "goal"}
_SECONDS = 20  # for the boards, and as many again for other terms
_OF_ONE_WAY_MOVES = {"missed_path", "illegal_path", "exception"}  # faults that those can cause


@dataclass(frozen=True)
class FunctionCheck:
    """On how many `boards` a function was judged, and on how many it `failed`.

    `verdict` is "right", "right_with", "wrong" or "not_judged". `right_with` are the further
    words on the command line with which it passes, or None.
    """

    verdict: str
    boards: int
    failed: int
    counterexample: Failure | None
    right_with: list[str] | None
    summary: str = field(repr=False)
    shown: Trace = field(repr=False)  # the run of the counterexample, or else one that is right

    @property
    def passed(self) -> bool:
        return self.verdict == "right"

    @property
    def lead_in(self) -> str:
        """To the run that is shown."""
        if not self.counterexample:
            return "Here is one of its runs"
        if self.verdict == "not_judged":
            return "Here is what it did on the smallest board"
        return "Here is a small board on which it fails"

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph check function --json` prints."""
        example = self.counterexample and {
            "board": board_json.document_of(self.counterexample.board),
            "fault": self.counterexample.fault,
            "line": self.counterexample.line,
            "reason": self.counterexample.reason,
        }
        counts = {"passed": self.passed, "boards": self.boards, "failed": self.failed}
        rest = {"counterexample": example, "right_with": self.right_with, "verdict": self.verdict}
        return versioned(**counts, **rest)

    def animation(self, title: str | None) -> "Animation":
        """What `animate` shows of it: the verdict, a run, and beside a wrong one a right path."""
        from jumpgraph.teaching.animation.animate import Animation, play
        from jumpgraph.teaching.animation.page import Banner
        from jumpgraph.teaching.animation.search_playback import show_path

        playbacks = [play(self.shown, is_wrong=bool(self.counterexample))]
        if failure := self.counterexample:
            playbacks.append(show_path(failure.right, failure.facts(self.shown.algorithm)))
        banner = Banner(self.verdict, f"{self.summary} {self.lead_in}.")
        title = title or f"The check of {self.shown.algorithm}"
        return Animation(title, tuple(playbacks), banner)


def check_function(
    function: str | Search,
    *,
    cost: str | None = None,
    moves: str | None = None,
    any_path: bool = False,
    square: bool = False,
    maze: bool = False,
    seed: int | None = None,
) -> FunctionCheck:
    """Compare a search with ours on some two hundred small boards, and shrink a failure.

    `function` is "FILE.py:CALL", or takes a Problem. The boards are terrains if it uses `costs`,
    mazes if it uses `grid()` or with `maze`, and jump boards otherwise. With `any_path`, its path
    need not be a best one. With `square`, all boards are square. Another `seed` gives other boards.

    >>> check_function("dfs").right_with
    ['--any-path']
    """
    check_choice(moves := moves or DEFAULT_RULE, RULES, "move rules")
    with runner() as run:
        first, printed = probe(run, function, cost)
        if first.ending.fault == "call":
            raise CallError(f"{first.name} cannot be run: {first.ending.error}")
        kind = _kind_for(function, first, moves, maze)
        examiner = Examiner(run, kind, seed or 0)
        is_printed = bool(printed) and examiner.may_print(function)
        given = Terms(function, None, moves, any_path, square, maze, any_cost=any_path)
        measures = _measures(first, kind, cost)
        terms, tally, has_met = _best_of([replace(given, cost=m) for m in measures], examiner)
        found = Findings(first, kind, terms, tally, has_met, is_printed)
        example = None
        if tally.failures:
            found.fits = examiner.solves_any(terms, time.monotonic() + _SECONDS / 2)
            example = _example(terms, tally, examiner, kind)
            found.is_printed |= example.trace.is_printed
        if example and not tally.runs_away:
            is_by_cost = all(m == "length" if m else kind.has_costs for m in measures)
            _try_other_terms(found, examiner, is_by_cost)
        shown = example.trace if example else examiner.sample(terms)

    words = found.other.words_beyond(terms) if found.other else None
    may_choose = kind.has_jumps and not (any_path or cost or kind.is_a_table)
    return FunctionCheck(
        verdict=found.verdict,
        boards=tally.judged,
        failed=len(tally.failures),
        counterexample=example,
        right_with=[] if found.verdict == "right" else words,
        summary=" ".join(found.sentences(may_choose)),
        shown=shown,
    )


def _kind_for(function: str | Search, first: Record, moves: str, maze: bool) -> BoardKind:
    """A call that is not told where the start or the goal is gets the first or the last cell."""
    names = ["problem"]
    if isinstance(function, str) and is_a_call(function):
        call = Call.parse(function)
        names = names if call.expression.isidentifier() else call.names()
    if _BOARD_NAMES.isdisjoint(names):
        raise CallError(
            "this call is never given the board; pass it grid(), jumps or graph. If the function "
            "reads a global, set that first, as in: maze = grid(); solve(start)"
        )
    taken = {name.partition("(")[0] for name in first.taken}
    return BoardKind(
        has_walls=maze or "grid" in taken,
        has_prices="costs" in taken,
        is_a_table=not taken.isdisjoint({"grid", "jumps", "costs"}),
        has_free_start="start" in names or "problem" in names,
        has_free_goal="goal" in names or "problem" in names,
        moves=moves,
    )


def _measures(first: Record, kind: BoardKind, cost: str | None) -> tuple[str | None, ...]:
    """A function that asks what moves cost must heed it. One that could ask may do either."""
    if cost or not kind.has_jumps:
        return (cost,)
    if first.weighs:
        return ("length",)
    return measures_for(first, cost) if first.taken else (None, "length")


def _best_of(choices: list[Terms], examiner: Examiner) -> tuple[Terms, Tally, bool]:
    """The terms on which it fails least, and whether it met all the boards that catch mistakes."""
    catching = dict.fromkeys(
        board for terms in choices for board in examiner.trials(terms).catching
    )
    deadline = time.monotonic() + _SECONDS
    results = []
    for terms in choices:
        boards = catching | dict.fromkeys(examiner.trials(terms).others)
        tally = examiner.tally(terms, boards, deadline, most=math.inf)
        results.append((terms, tally, tally.judged + tally.unfinished >= len(catching)))
        if not tally.failures:
            return results[-1]
    return min(results, key=lambda result: len(result[1].failures) / max(result[1].judged, 1))


def _example(terms: Terms, tally: Tally, examiner: Examiner, kind: BoardKind) -> Failure:
    """A function that is not told the goal often takes only squares, and another would mislead."""
    on_squares = [one for one in tally.failures if len({*one.board.shape}) == 1]
    if on_squares and not kind.has_free_goal:
        terms, tally = replace(terms, square=True), replace(tally, failures=on_squares)
    return examiner.shrunk(terms, min(tally.failures, key=lambda one: one.board.size))


def _try_other_terms(found: Findings, examiner: Examiner, is_by_cost: bool) -> None:
    """Terms that do away with the costs would hide a fault in the use of costs."""
    kind, faults = found.kind, {failure.fault for failure in found.tally.failures}
    may_be_one_way = not is_by_cost or not faults.isdisjoint(_OF_ONE_WAY_MOVES)
    maze = kind.has_jumps and not kind.is_a_table and may_be_one_way
    picks = found.first.ending.picks
    deadline = time.monotonic() + _SECONDS
    for terms in others_than(found.terms, kind, picks, any_path=not is_by_cost, maze=maze):
        tally = examiner.tally(terms, examiner.boards(terms), deadline, most=1)
        if not tally.failures:
            found.has_tried_all_terms = not tally.is_out_of_time
            found.other = None if tally.is_out_of_time else terms
            return
