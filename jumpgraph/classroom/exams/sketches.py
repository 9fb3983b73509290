"""A sketch of an exam's board, on which our searches run without being recorded.

Finding one fair board takes hundreds of tries, and a graph for each would take ten times as long.
So a sketch is a patchwork: each cell has the moves that it has on a board which is all its jump.
"""

import itertools
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import cast

import numpy as np

from jumpgraph.analysis.costs import MEASURES
from jumpgraph.board import Board, Cell, Shape
from jumpgraph.teaching.searches.algorithms import Search
from jumpgraph.teaching.searches.problem import Problem


@dataclass(frozen=True)
class Exercise:
    algorithm: str
    shape: Shape
    is_maze: bool
    expansions: int
    order: tuple[str, ...]
    cost: str

    @property
    def has_costs(self) -> bool:
        return not MEASURES[self.cost].are_moves


@dataclass(frozen=True)
class Solution:
    order: list[Cell]
    path: list[Cell]  # empty if there is none
    cost: float
    waiting: int  # cells that were seen, and are left unexpanded


class _Patch:
    """What a board says whose cells all hold one jump."""

    def __init__(self, problem: Problem) -> None:
        self.moves = {cell: dict(moves) for cell, moves in problem.weighted.items()}
        self.estimates = {cell: problem.estimate(cell) for cell in self.moves}


@lru_cache(maxsize=2000)
def _patch(shape: Shape, order: tuple[str, ...], cost: str, goal: Cell, jump: int) -> _Patch:
    board = Board(np.full(shape, jump), starts=[goal], goals=[goal])
    return _Patch(Problem(board, order=order, cost=cost))


@dataclass(frozen=True)
class Sketch:
    """It has the methods of Problem. Each jump must fit on the board in some direction."""

    exercise: Exercise
    jumps: dict[Cell, int]  # of the open cells
    start: Cell
    goal: Cell
    _expanded: dict[Cell, list[Cell]] = field(default_factory=dict, init=False)  # and neighbours

    def answer(self, search: Search) -> Solution:
        self._expanded.clear()
        path = list(search(cast(Problem, self)) or ())
        cost = sum(itertools.starmap(self.cost, itertools.pairwise(path)))
        seen = set(itertools.chain(*self._expanded.values()))
        return Solution(list(self._expanded), path, cost, len(seen - self._expanded.keys()))

    def board(self) -> Board:
        jumps = np.zeros(self.exercise.shape, dtype=int)
        for cell, jump in self.jumps.items():
            jumps[cell] = jump
        if self.exercise.is_maze:
            return Board(jumps, starts=[self.start], goals=[self.goal], walls=jumps == 0)
        jumps[self.goal] = 0
        return Board(jumps, starts=[self.start], goals=[self.goal])

    def is_goal(self, cell: Cell) -> bool:
        return cell == self.goal

    def neighbours(self, cell: Cell) -> list[Cell]:
        landings = self._patches[self.jumps[cell]].moves[cell]
        self._expanded[cell] = [landing for landing in landings if landing in self.jumps]
        return self._expanded[cell]

    def cost(self, cell: Cell, neighbour: Cell) -> float:
        return self._patches[self.jumps[cell]].moves[cell][neighbour]

    def estimate(self, cell: Cell) -> float:
        return self._patches[self._longest_jump].estimates[cell]

    @cached_property
    def _longest_jump(self) -> int:
        return max(jump for cell, jump in self.jumps.items() if cell != self.goal)

    @cached_property
    def _patches(self) -> dict[int, _Patch]:
        terms = self.exercise.shape, self.exercise.order, self.exercise.cost, self.goal
        return {jump: _patch(*terms, jump) for jump in set(self.jumps.values())}
