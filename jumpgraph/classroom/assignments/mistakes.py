"""Known mistakes: solvers that are wrong on purpose, each in one way."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from jumpgraph.analysis.verdicts import Verdict
from jumpgraph.classroom.assignments.games import Game, Rules, verdict_under


class Undefined(Exception):
    """The mistake leads off the board, so a program that makes it may do anything."""


class Solver:
    """It plays by the rules, but for some changes."""

    def __init__(self, **changes: Any) -> None:
        self.changes = changes
        self._rules = Rules(**changes)

    def __call__(self, game: Game) -> Verdict:
        return verdict_under(game, self._rules)


@dataclass(frozen=True)
class Mistake:
    """`solvers` are the different ways in which programs make this mistake."""

    name: str
    explanation: str
    solvers: tuple[Solver, ...]


right = Solver()


def _starts_swapped(game: Game) -> Game:
    if any(column > game.goal[0] or row > game.goal[1] for row, column in game.starts):
        raise Undefined
    return Game(game.jumps, [(column, row) for row, column in game.starts])


def _sizes_swapped(game: Game, *, starts_too: bool) -> Game:
    cells = list(itertools.chain(*game.jumps))
    width = len(game.jumps)
    jumps = [cells[first : first + width] for first in range(0, len(cells), width)]
    if starts_too:
        return _starts_swapped(Game(jumps, game.starts))
    if any(row >= len(jumps) or column >= width for row, column in game.starts):
        raise Undefined
    return Game(jumps, game.starts)


MISTAKES = (
    Mistake(
        "tie-to-first-player",
        "Among players who need equally many moves it picks the first. The one whose "
        "next-to-last jump is shorter moves first in the final round, and wins.",
        (Solver(deciding_jump=lambda runner: 0),),
    ),
    Mistake(
        "last-jump-decides",
        "It breaks ties by the jump that lands on the goal. The order of the final round is "
        "set by the jump before that one.",
        (
            Solver(deciding_jump=lambda runner: runner.jump),
            Solver(deciding_jump=lambda runner: runner.jump if runner.previous_jump else 0),
        ),
    ),
    Mistake(
        "longer-jump-first",
        "It lets the longer previous jump move first. The shorter one does.",
        (Solver(longer_goes_first=True),),
    ),
    Mistake(
        "ties-keep-previous-order",
        "Players with equal previous jumps keep their order from the round before. "
        "Such ties go by the order of round 1.",
        (Solver(tie_break=lambda runner: runner.previous_turn),),
    ),
    Mistake(
        "first-shortest-path",
        "It takes the first shortest path that it finds for a player. A player takes the best "
        "of all their shortest paths: the one with the smallest next-to-last jump.",
        tuple(
            Solver(
                explore_in_turn_order=False, stops_at_first_path=stops, directions="".join(order)
            )
            for stops in (False, True)
            for order in itertools.permutations("UDLR")
        ),
    ),
    Mistake(
        "shared-visited-cells",
        "A cell that one player has visited is closed to the others, even in the same round. "
        "Players share cells freely, so each needs a search of their own.",
        (
            Solver(visits_are_shared=True),
            Solver(visits_are_shared=True, explore_in_turn_order=False),
        ),
    ),
    Mistake(
        "rows-and-columns-swapped",
        "It mixes up rows and columns. Both the sizes and each start give the row first.",
        (
            Solver(reading=_starts_swapped),
            Solver(reading=partial(_sizes_swapped, starts_too=False)),
            Solver(reading=partial(_sizes_swapped, starts_too=True)),
        ),
    ),
    Mistake(
        "only-right-and-down",
        "It only moves right and down. A player may also jump up and left.",
        (Solver(forbidden="UL"),),
    ),
    Mistake(
        "jump-of-up-to-j",
        "It allows any jump up to the number in the cell. The jump is exactly that long.",
        (Solver(lengths=lambda jump: range(1, jump + 1)),),
    ),
    Mistake(
        "round-off-by-one",
        "Its round is off by one. The round is the number of moves that the winner makes.",
        (Solver(first_round=2), Solver(first_round=0)),
    ),
)


def pairs_of_mistakes() -> Iterator[Mistake]:
    """Each two mistakes that one program can make at once."""
    for first, second in itertools.combinations(MISTAKES, 2):
        solvers = tuple(
            Solver(**a.changes | b.changes)
            for a, b in itertools.product(first.solvers, second.solvers)
            if a.changes | b.changes == b.changes | a.changes
        )
        explanation = f"{first.explanation}\n{second.explanation}"
        yield Mistake(f"{first.name} + {second.name}", explanation, solvers)


def is_caught(solver: Solver, game: Game, answer: Verdict) -> bool:
    """Whether a solver surely gives another answer than this one."""
    try:
        return solver(game) != answer
    except Undefined:
        return False
