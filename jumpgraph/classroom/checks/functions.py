"""Try a student's search on many boards. If it fails, find where, and on what terms it is right."""

import itertools
import math
import shlex
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from jumpgraph.board import Board
from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.examiner import QUICK, Examiner, Tally
from jumpgraph.classroom.checks.failures import Failure
from jumpgraph.classroom.checks.terms import Terms, corrected
from jumpgraph.formats import board_json
from jumpgraph.moves import DEFAULT_RULE, RULES
from jumpgraph.support.choices import check_choice
from jumpgraph.support.errors import CallError
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import counted
from jumpgraph.teaching.running.calls import GIVEN, Call, is_a_call
from jumpgraph.teaching.searches.algorithms import Search
from jumpgraph.teaching.searches.problem import Problem
from jumpgraph.teaching.searches.records import Record
from jumpgraph.teaching.searches.search import measures_for, printed_ending, runner
from jumpgraph.teaching.searches.trace import Trace

if TYPE_CHECKING:
    from jumpgraph.teaching.animation.animate import Animation

_BOARD_NAMES = {"problem", *GIVEN} - {"start", "goal"}
_SECONDS = 20  # for the boards; and half of that for other terms
_FIRST_BOARD = Board([[1, 1, 1]] * 3, starts=[(0, 0)])  # a maze, and a jump board too


@dataclass(frozen=True)
class FunctionCheck:
    """On how many `boards` a function was judged, and on how many it `failed`.

    `right_with` are the further words on the command line with which it passes, or None.
    """

    passed: bool
    boards: int
    failed: int
    counterexample: Failure | None
    right_with: list[str] | None
    summary: str = field(repr=False)
    shown: Trace = field(repr=False)  # the run of the counterexample, or else one that is right

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph check function --json` prints."""
        example = self.counterexample and {
            "board": board_json.document_of(self.counterexample.board),
            "fault": self.counterexample.fault,
            "line": self.counterexample.line,
            "reason": self.counterexample.reason,
        }
        counts = {"passed": self.passed, "boards": self.boards, "failed": self.failed}
        return versioned(**counts, counterexample=example, right_with=self.right_with)

    def animation(self, title: str | None) -> "Animation":
        """What `animate` shows of it: the verdict, a run, and beside a wrong one a right path."""
        from jumpgraph.teaching.animation.animate import Animation, play
        from jumpgraph.teaching.animation.page import Banner
        from jumpgraph.teaching.animation.search_playback import show_path

        playbacks = [play(self.shown, is_wrong=bool(self.counterexample))]
        sentence = f"{self.summary} Here is one of its runs."
        if failure := self.counterexample:
            sentence = f"{self.summary} Here is a small one."
            playbacks.append(show_path(self.shown, failure.right_path, failure.facts))
        title = title or f"The check of {self.shown.algorithm}"
        return Animation(title, tuple(playbacks), Banner(self.passed, sentence))


def check_function(
    function: str | Search,
    *,
    cost: str | None = None,
    moves: str | None = None,
    any_path: bool = False,
    square: bool = False,
    seed: int | None = None,
) -> FunctionCheck:
    """Compare a search with ours on some two hundred small boards, and shrink a failure.

    `function` is "FILE.py:CALL", or takes a Problem. The boards are terrains if it uses `costs`,
    mazes if it uses `grid()`, and jump boards otherwise. With `any_path`, its path need not be a
    best one. With `square`, all boards are square. Another `seed` gives other boards.

    >>> check_function("dfs").right_with
    ['--any-path']
    """
    check_choice(moves := moves or DEFAULT_RULE, RULES, "move rules")
    with runner() as run:
        problem = Problem(_FIRST_BOARD, cost=cost)
        first = run(function, problem, replace(QUICK, steps=10 * QUICK.steps), False)
        if first.ending.fault == "call":
            raise CallError(f"{first.name} cannot be run: {first.ending.error}")
        kind = _kind_for(function, first, moves)
        examiner = Examiner(run, kind, seed or 0, may_print=first.returned in ("None", None))
        deadline = time.monotonic() + _SECONDS
        measures = _measures(first, kind, cost)
        choices = [
            Terms(function, measure, moves, any_path, square, any_path) for measure in measures
        ]
        terms, tally, has_met_mistakes = _best_of(choices, examiner, deadline)
        example = other = None
        if tally.failures:
            example = _example(terms, tally, examiner, kind)
        if example and example.fault not in ("crash", "endless"):
            other = _terms_that_fit(terms, examiner, kind)
        shown = example.trace if example else examiner.sample(terms)

    passed = has_met_mistakes and not tally.failures
    words = other.words_beyond(terms) if other else [] if passed else None
    boards = counted(tally.judged, kind.noun)
    sentences = [_verdict(first.name, boards, tally, terms, other, has_met_mistakes)]
    if passed and kind.has_jumps and not (any_path or cost or kind.is_a_table):
        sentences.append(f"It finds the {'least cost' if terms.cost else 'fewest moves'}.")
    if printed_ending(first, problem) or (example and example.trace.is_printed):
        sentences.append("It returns nothing, so what it prints was judged.")
    elif first.ending.claim is True:
        sentences.append("Only its True or False was judged, and no route.")
    sentences += _of_its_speed(tally) if passed else ()
    return FunctionCheck(
        passed, tally.judged, len(tally.failures), example, words, " ".join(sentences), shown
    )


def _kind_for(function: str | Search, first: Record, moves: str) -> BoardKind:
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
        has_walls="grid" in taken,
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


def _best_of(
    choices: list[Terms], examiner: Examiner, deadline: float
) -> tuple[Terms, Tally, bool]:
    """The terms on which it fails least, and whether it met all the boards that catch mistakes."""
    catching = dict.fromkeys(
        board for terms in choices for board in examiner.trials(terms).catching
    )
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


def _terms_that_fit(given: Terms, examiner: Examiner, kind: BoardKind) -> Terms | None:
    """The fewest further terms under which the function passes, as far as there is time."""
    deadline = time.monotonic() + _SECONDS / 2
    fitting: list[Terms] = []
    for terms in _other_calls_and_moves(given, kind):
        if fitting and _count(terms, given) >= min(_count(one, given) for one in fitting):
            break
        milder = _milder(terms, may_be_square=kind.is_a_table)
        if examiner.passes(milder[-1], deadline):
            passing = (one for one in milder if examiner.passes(one, deadline))
            fitting.append(next(passing, milder[-1]))
    return min(fitting, key=lambda terms: _count(terms, given), default=None)


def _milder(terms: Terms, *, may_be_square: bool) -> list[Terms]:
    """From the terms themselves to the mildest."""
    squares = sorted({terms.square, terms.square or may_be_square})
    any_paths = sorted({terms.any_path, True})
    return [replace(terms, square=one, any_path=other) for one in squares for other in any_paths]


def _other_calls_and_moves(given: Terms, kind: BoardKind) -> list[Terms]:
    """Only a function that works out the moves itself can have others in mind."""
    rules = [name for name, rule in RULES.items() if rule.has_jumps or not kind.has_jumps]
    rules.sort(key=lambda name: len(RULES[name].directions(2)))
    rules = list(dict.fromkeys([given.moves, *(rules if kind.is_a_table else ())]))
    pairs = itertools.product([given, *corrected(given)], rules)
    others = (replace(terms, moves=moves) for terms, moves in pairs)
    return sorted(others, key=lambda terms: _count(terms, given))


def _count(terms: Terms, given: Terms) -> int:
    options = (word for word in terms.words_beyond(given) if word.startswith("--"))
    return len(terms.corrections) + len(list(options))


def _verdict(
    name: str, boards: str, tally: Tally, terms: Terms, other: Terms | None, has_met_mistakes: bool
) -> str:
    failed = f"fails on {len(tally.failures):,} of {boards}."
    if other:
        conditions, words = other.conditions_beyond(terms), shlex.join(other.words_beyond(terms))
        return f"{name} is right if {conditions} (`{words}`). Otherwise it {failed}"
    if tally.failures:
        return f"{name} {failed}"
    if has_met_mistakes:
        return f"{name} is right on all {boards}."
    return (
        f"{name} is too slow to be judged. In {_SECONDS} seconds it finished {boards}, and "
        "not all those that catch known mistakes."
    )


def _of_its_speed(tally: Tally) -> Iterator[str]:
    if tally.unfinished:
        yield "It is slow, like a search that tries every path."
        yield f"So it was not judged on {tally.unfinished:,} more, with very many paths."
    if tally.is_out_of_time:
        yield "There was no time for larger ones."
