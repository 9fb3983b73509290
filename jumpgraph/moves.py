"""The move rules, as data. A move from a cell with the jump j goes j times the step of a direction.

Nothing else knows a rule by its name. To add one, add it to `RULES`.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

Offset = tuple[int, ...]  # cells along each axis


class Direction(NamedTuple):
    step: Offset
    length: float = 1

    @property
    def name(self) -> str:
        """U, D, L and R on a flat board, a letter for each cell; beyond, a sign for each axis.

        >>> [Direction(step).name for step in [(0, 1), (-1, -1), (2, -1), (0, 1, 0)]]
        ['R', 'UL', 'DDL', '0+0']
        """
        if len(self.step) > 2:
            return "".join("+" * far + "-" * -far or "0" for far in self.step)
        down, right = (0, *self.step)[-2:]
        return "U" * -down + "D" * down + "L" * -right + "R" * right

    @property
    def back(self) -> Offset:
        return tuple(-far for far in self.step)

    def landing(self, cell: Offset, jump: int) -> Offset:
        return tuple(at + far * jump for at, far in zip(cell, self.step, strict=True))


@dataclass(frozen=True)
class Rule:
    """`directions` gives them for a number of dimensions, in the order in which they are tried."""

    directions: Callable[[int], list[Direction]]
    ways: str  # that a move goes, as a sentence would go on
    distance: str = ""  # on an empty board, as a formula of the distances along the axes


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


RULES = {
    "rook": Rule(along_axes, "up, down, left or right", "{sum}"),
    "queen": Rule(_with_diagonals, "in a straight line, diagonals included", "the larger of {all}"),
    "forward": Rule(_forward, "down or right", "{sum}"),
}
