"""The move rules, as data. A move from a cell with the jump j goes j times the step of a direction.

Nothing else knows a rule by its name. To add one, add it to `RULES`.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

Offset = tuple[int, ...]  # cells along each axis

_WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


class Direction(NamedTuple):
    step: Offset
    length: float = 1
    beside: tuple[Offset, ...] = ()  # cells that must be open too

    @property
    def name(self) -> str:
        """U, D, L and R on a flat board, a letter for each cell; beyond, a sign for each axis.

        >>> [Direction(step).name for step in [(0, 1), (-1, -1), (2, -1), (0, 1, 0)]]
        ['R', 'UL', 'DDL', '0+0']
        """
        if len(self.step) > 2 and max(map(abs, self.step)) > 1:
            return "/".join(f"{far:+}" if far else "0" for far in self.step)
        if len(self.step) > 2:
            return "".join("-0+"[far + 1] for far in self.step)
        down, right = (0, *self.step)[-2:]
        return "U" * -down + "D" * down + "L" * -right + "R" * right

    @property
    def words(self) -> str:
        """
        >>> [Direction(step).words for step in [(0, 1), (-1, -1), (2, -1), (0, 1, 0)]]
        ['right', 'up-left', 'down-down-left', '0+0']
        """
        return self.name if self.step[2:] else "-".join(map(_WORDS.__getitem__, self.name))

    @property
    def back(self) -> Offset:
        return tuple(-far for far in self.step)

    def landing(self, cell: Offset, jump: int) -> Offset:
        return tuple(at + far * jump for at, far in zip(cell, self.step, strict=True))


def have_one_letter(directions: Iterable[Direction]) -> bool:
    return all(len(direction.name) == 1 for direction in directions)


def have_one_length(directions: Iterable[Direction]) -> bool:
    return all(direction.length == 1 for direction in directions)


def spelled(moves: Iterable[Direction], directions: Sequence[Direction]) -> str:
    """Moves by their names, with blanks between them if a name of the rule has several letters."""
    return ("" if have_one_letter(directions) else " ").join(move.name for move in moves)


@dataclass(frozen=True)
class Rule:
    """`directions` gives them for a number of dimensions, in the order in which they are tried."""

    directions: Callable[[int], list[Direction]]
    ways: str  # that a move goes, as a sentence would go on
    span: Callable[[Iterable[int]], int] | None = None  # steps across an empty board, by its axes
    slant: float = 0  # how much longer a diagonal step is
    has_jumps: bool = True  # or each cell holds 0 or 1


@cache
def along_axes(dimensions: int) -> list[Direction]:
    """Axis by axis, minus before plus."""
    axes = range(dimensions)
    steps = (tuple(sign * (a == axis) for a in axes) for axis in axes for sign in (-1, 1))
    return list(map(Direction, steps))


@cache
def _with_diagonals(dimensions: int) -> list[Direction]:
    steps = itertools.product((-1, 0, 1), repeat=dimensions)
    return along_axes(dimensions) + [Direction(step) for step in steps if sum(map(abs, step)) > 1]


def _forward(dimensions: int) -> list[Direction]:
    return along_axes(dimensions)[1::2]


def _octile(_: int) -> list[Direction]:
    diagonals = itertools.product((-1, 1), repeat=2)
    corners = [Direction((r, c), math.sqrt(2), beside=((r, 0), (0, c))) for r, c in diagonals]
    return along_axes(2) + corners


def _knight(_: int) -> list[Direction]:
    steps = itertools.product((-2, -1, 1, 2), repeat=2)
    return [Direction((r, c)) for r, c in steps if abs(r) != abs(c)]


DEFAULT_RULE = "rook"
RULES = {
    "rook": Rule(along_axes, "up, down, left or right", sum),
    "queen": Rule(_with_diagonals, "in a straight line, diagonals included", max),
    "forward": Rule(_forward, "down or right", sum),
    "octile": Rule(
        _octile,
        "to one of the eight neighbours, but not past the corner of a wall",
        max,
        slant=math.sqrt(2) - 1,
        has_jumps=False,
    ),
    "knight": Rule(_knight, "as a knight moves in chess"),
}


class Steps(dict[Offset, float]):
    """A rule of the user's own: the length of each step."""

    @property
    def rule(self) -> Rule:
        """If a named rule has the same steps, it has the same distances on an empty board."""
        directions = [Direction(*pair) for pair in self.items()]
        rule = Rule(lambda _: directions, f"by one of {' '.join(way.name for way in directions)}")
        for named in RULES.values():
            if self == {way.step: way.length for way in named.directions(len(next(iter(self))))}:
                return replace(rule, span=named.span, slant=named.slant)
        return rule

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __str__(self) -> str:
        return "custom"


Moves = str | Steps


def rule_for(moves: Moves) -> Rule:
    return RULES[moves] if isinstance(moves, str) else moves.rule
