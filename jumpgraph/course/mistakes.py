"""Known mistakes: solvers that are wrong on purpose, each in one way."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from jumpgraph.course.games import Game, Rules, play
from jumpgraph.verdicts import Verdict

Solver = Callable[[Game], Verdict]


class Undefined(Exception):
    """The mistake leads off the board, so a program that makes it may do anything."""


@dataclass(frozen=True)
class Mistake:
    """`solvers` are the different ways in which programs make this mistake."""

    name: str
    explanation: str
    solvers: tuple[Solver, ...]


def _playing_by(**changes: Any) -> Solver:
    """A solver that follows the rules, but for these changes."""
    return partial(play, rules=Rules(**changes))


right: Solver = _playing_by()


def _starts_swapped(game: Game) -> Verdict:
    if any(column > game.goal[0] or row > game.goal[1] for row, column in game.starts):
        raise Undefined
    return right(Game(game.jumps, [(column, row) for row, column in game.starts]))


def _sizes_swapped(game: Game, *, starts_too: bool) -> Verdict:
    cells, width = list(itertools.chain(*game.jumps)), len(game.jumps)
    jumps = [cells[first : first + width] for first in range(0, len(cells), width)]
    if starts_too:
        return _starts_swapped(Game(jumps, game.starts))
    if any(row >= len(jumps) or column >= width for row, column in game.starts):
        raise Undefined
    return right(Game(jumps, game.starts))


def _round_shifted(game: Game, *, by: int) -> Verdict:
    verdict = right(game)
    return (verdict[0], verdict[1] + by) if verdict else None


MISTAKES = (
    Mistake(
        "tie-to-first-player",
        "Among players who need equally many moves it picks the first. The one whose "
        "next-to-last jump is shorter moves first in the final round, and wins.",
        (_playing_by(turn_order=lambda r: (r.player,)),),
    ),
    Mistake(
        "last-jump-decides",
        "It breaks ties by the jump that lands on the goal. The order of the final round is "
        "set by the jump before that one.",
        (
            _playing_by(turn_order=lambda r: (r.jump, r.player)),
            _playing_by(turn_order=lambda r: (r.jump if r.previous_jump else 0, r.player)),
        ),
    ),
    Mistake(
        "longer-jump-first",
        "It lets the longer previous jump move first. The shorter one does.",
        (_playing_by(turn_order=lambda r: (-r.previous_jump, r.player)),),
    ),
    Mistake(
        "ties-keep-previous-order",
        "Players with equal previous jumps keep their order from the round before. "
        "Such ties go by the order of round 1.",
        (_playing_by(turn_order=lambda r: (r.previous_jump, r.previous_turn)),),
    ),
    Mistake(
        "first-shortest-path",
        "It takes the first shortest path that it finds for a player. A player takes the best "
        "of all their shortest paths: the one with the smallest next-to-last jump.",
        tuple(
            _playing_by(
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
            _playing_by(visits_are_shared=True),
            _playing_by(visits_are_shared=True, explore_in_turn_order=False),
        ),
    ),
    Mistake(
        "rows-and-columns-swapped",
        "It mixes up rows and columns. Both the sizes and each start give the row first.",
        (
            _starts_swapped,
            partial(_sizes_swapped, starts_too=False),
            partial(_sizes_swapped, starts_too=True),
        ),
    ),
    Mistake(
        "only-right-and-down",
        "It only moves right and down. A player may also jump up and left.",
        (_playing_by(directions="DR"),),
    ),
    Mistake(
        "jump-of-up-to-j",
        "It allows any jump up to the number in the cell. The jump is exactly that long.",
        (_playing_by(lengths=lambda jump: range(1, jump + 1)),),
    ),
    Mistake(
        "round-off-by-one",
        "Its round is off by one. The round is the number of moves that the winner makes.",
        (partial(_round_shifted, by=1), partial(_round_shifted, by=-1)),
    ),
)


def is_caught(solver: Solver, game: Game, answer: Verdict) -> bool:
    """Whether a solver surely gives another answer than this one."""
    try:
        return solver(game) != answer
    except Undefined:
        return False
