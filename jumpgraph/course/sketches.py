"""A sketch of an exam's board: plain Python on which our searches run without being recorded.

Finding one fair board takes hundreds of tries. A Board, its graph and a Trace for each of them
would take ten times as long.
"""

import itertools
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

import numpy as np

from jumpgraph.board import Board, Cell, Shape
from jumpgraph.graph import Direction
from jumpgraph.searches.algorithms import Search
from jumpgraph.searches.problem import Problem


@dataclass(frozen=True)
class Answer:
    order: list[Cell]
    path: list[Cell]  # empty if there is none
    cost: int
    waiting: int  # cells that were seen, and are left unexpanded


@dataclass(frozen=True)
class Sketch:
    """It has the methods of Problem. Each jump must fit on the board in some direction."""

    jumps: dict[Cell, int]  # of the open cells
    start: Cell
    goal: Cell
    directions: tuple[Direction, ...]
    is_by_length: bool
    _expanded: dict[Cell, list[Cell]] = field(default_factory=dict, init=False)  # and neighbours

    def answer(self, search: Search) -> Answer:
        self._expanded.clear()
        path = list(search(cast(Problem, self)) or ())
        cost = sum(itertools.starmap(self.cost, itertools.pairwise(path)))
        seen = set(itertools.chain(*self._expanded.values()))
        return Answer(list(self._expanded), path, cost, len(seen - self._expanded.keys()))

    def board(self, shape: Shape, is_maze: bool) -> Board:
        jumps = np.zeros(shape, dtype=int)
        for cell, jump in self.jumps.items():
            jumps[cell] = jump
        if is_maze:
            return Board(jumps, starts=[self.start], goals=[self.goal], walls=jumps == 0)
        jumps[self.goal] = 0
        return Board(jumps, starts=[self.start], goals=[self.goal])

    def is_goal(self, cell: Cell) -> bool:
        return cell == self.goal

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, column = cell
        jump = self.jumps[cell]
        landings = ((row + down * jump, column + right * jump) for down, right in self.directions)
        self._expanded[cell] = [landing for landing in landings if landing in self.jumps]
        return self._expanded[cell]

    def cost(self, cell: Cell, neighbour: Cell) -> int:
        return self.jumps[cell] if self.is_by_length else 1

    def estimate(self, cell: Cell) -> int:
        rows = abs(cell[0] - self.goal[0])
        columns = abs(cell[1] - self.goal[1])
        return -(-rows // self._stride) - (-columns // self._stride)

    @cached_property
    def _stride(self) -> int:
        others = (jump for cell, jump in self.jumps.items() if cell != self.goal)
        return 1 if self.is_by_length else max(others)
