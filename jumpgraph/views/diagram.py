"""What a board shows, said once. The terminal, the plots, the paper and the page all draw this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Mask
from jumpgraph.support.words import players_by_start
from jumpgraph.views.sheet import Sheet

GOAL = "★"


@dataclass(frozen=True)
class Diagram:
    """Cells are row-major indices.

    >>> diagram = Diagram(Board([[2, 0, 1, 0]], walls=[(0, 1)]))
    >>> [diagram.label(cell) for cell in range(4)], diagram.has_arcs
    (['2', '', '1', '★'], True)
    """

    board: Board

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.board.shape)

    @cached_property
    def walls(self) -> Mask:
        return self.board.walls.ravel()

    @cached_property
    def goals(self) -> set[int]:
        return set(self.board.goal_indices.tolist())

    @cached_property
    def starts(self) -> dict[int, list[str]]:
        """The names of the players on each cell that has any."""
        return players_by_start(self.board.start_indices.tolist())

    @property
    def meaning(self) -> str:
        """Of the numbers in the cells. Nothing for a maze, where they would all be 1."""
        return "" if self.board.is_maze else "jump"

    @property
    def has_numbers(self) -> bool:
        return bool(self.meaning)

    @cached_property
    def values(self) -> NDArray[np.number]:
        """What those numbers say, for a picture that shows them as colours."""
        return self.board.jumps.ravel()

    @cached_property
    def digits(self) -> int:
        """How long the longest number is."""
        return len(str(self.values.max())) if self.has_numbers else 0

    @property
    def has_arcs(self) -> bool:
        """Whether a move is drawn as an arc over other cells, and not as a straight line."""
        return not self.board.is_maze

    def number(self, cell: int) -> str:
        is_shown = self.has_numbers and not (self.walls[cell] or cell in self.goals)
        return str(self.values[cell]) if is_shown else ""

    def label(self, cell: int, goal: str = GOAL) -> str:
        """The number of a cell, or the mark of a goal."""
        return goal if cell in self.goals else self.number(cell)

    def open_cells(self) -> Iterator[int]:
        return iter(np.flatnonzero(~self.walls).tolist())
