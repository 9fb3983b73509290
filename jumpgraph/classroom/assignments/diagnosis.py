"""Which known mistake gives the answers that a program gave."""

from collections.abc import Iterable
from typing import NamedTuple

from jumpgraph.analysis.verdicts import Verdict
from jumpgraph.classroom.assignments.games import Game
from jumpgraph.classroom.assignments.mistakes import (
    MISTAKES,
    Mistake,
    Solver,
    is_caught,
    pairs_of_mistakes,
)

MOST_CELLS = 2500  # of a board that is used for this, since the wrong solvers are plain Python


class Reply(NamedTuple):
    case: str
    game: Game
    given: Verdict
    expected: Verdict


def diagnose(answers: list[Reply]) -> tuple[Mistake | None, tuple[str, ...]]:
    """A mistake, and the cases whose wrong answers it explains.

    It must agree with every right answer. Best is one mistake that gives all the wrong answers,
    then two that do so together, and then one that gives at least two thirds of them.
    """
    answers = sorted(answers, key=lambda answer: answer.game.size)
    wrong = [answer for answer in answers if answer.given != answer.expected]
    right = [answer for answer in answers if answer.given == answer.expected]
    if not wrong:
        return None, ()

    def first_fit(
        mistakes: Iterable[Mistake], spare: int
    ) -> tuple[Mistake, tuple[str, ...]] | None:
        for mistake in mistakes:
            for solver in mistake.solvers:
                if _misses_at_most(spare, solver, wrong) and _misses_at_most(0, solver, right):
                    cases = tuple(answer.case for answer in wrong if _explains(solver, answer))
                    if len(cases) > 2 * spare:
                        return mistake, cases
        return None

    found = first_fit(MISTAKES, 0) or first_fit(pairs_of_mistakes(), 0)
    return found or first_fit(MISTAKES, (len(wrong) - 1) // 3) or (None, ())


def _misses_at_most(spare: int, solver: Solver, answers: list[Reply]) -> bool:
    for answer in answers:
        spare -= is_caught(solver, answer.game, answer.given)
        if spare < 0:
            return False
    return True


def _explains(solver: Solver, answer: Reply) -> bool:
    is_wrong = is_caught(solver, answer.game, answer.expected)
    return is_wrong and not is_caught(solver, answer.game, answer.given)
