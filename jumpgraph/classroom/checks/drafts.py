"""A small board in plain Python. Thousands are tried, to find those that catch a mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jumpgraph.board import Board, Cell
from jumpgraph.moves import DEFAULT_RULE, RULES, Direction, have_one_length

Move = tuple[Cell, float]  # where it lands, and what it costs


@dataclass(frozen=True)
class BoardKind:
    """What a function is tried on. A start that is not free is the first cell; a goal, the last."""

    has_walls: bool = False
    has_prices: bool = False
    is_by_length: bool = False
    is_a_table: bool = False  # to the function, which so works out the moves itself
    has_free_start: bool = True
    has_free_goal: bool = True
    is_square: bool = False
    moves: str = DEFAULT_RULE

    @cached_property
    def directions(self) -> list[Direction]:
        return RULES[self.moves].directions(2)

    @property
    def has_jumps(self) -> bool:
        return RULES[self.moves].has_jumps and not (self.has_walls or self.has_prices)

    @property
    def has_costs(self) -> bool:
        """As for a Board."""
        return self.has_prices or not have_one_length(self.directions)

    @property
    def noun(self) -> str:
        return "jump board" if self.has_jumps else "terrain" if self.has_prices else "maze"


@dataclass(frozen=True)
class Draft:
    """`numbers` are jumps, or else prices; 0 is then a wall."""

    kind: BoardKind
    numbers: tuple[tuple[int, ...], ...]
    start: Cell
    goal: Cell

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.numbers), len(self.numbers[0])

    def moves_from(self, cell: Cell, directions: list[Direction], least: int = 0) -> Iterator[Move]:
        """With a `least` of -1, a move may wrap round, as an index in Python does."""
        numbers, kind = self.numbers, self.kind
        row, column = cell
        jump = numbers[row][column] if kind.has_jumps else 1
        for (down, right), length, beside in directions if jump else ():
            r, c = row + down * jump, column + right * jump
            if not (least <= r < len(numbers) and least <= c < len(numbers[0])):
                continue
            price = 1 if kind.has_jumps else numbers[r][c]
            if price and all(numbers[row + y][column + x] for y, x in beside):
                yield (r, c), jump * length * price if kind.is_by_length else 1

    def to_board(self) -> Board:
        numbers, kind = np.array(self.numbers), self.kind
        ends = {"starts": [self.start], "goals": [self.goal]}
        if kind.has_jumps:
            numbers[self.goal] = 0
            return Board(numbers, moves=kind.moves, **ends)
        costs = numbers if kind.has_prices else None
        return Board(numbers > 0, walls=numbers == 0, moves=kind.moves, costs=costs, **ends)
