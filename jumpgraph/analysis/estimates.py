"""The estimate h: a cost to a goal that is never too high, and drops by at most a move's cost.

It is the least cost on an empty board, on which every move may also be taken back.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis.costs import Costs, plain
from jumpgraph.board import Board, Cell, Cells, Floats, Ints
from jumpgraph.graph import compile_board

Estimate = Callable[[Cell], float]


class Estimates:
    """For any goals of one board, by one measure."""

    def __init__(self, measure: Costs) -> None:
        self._measure = measure
        self._board = measure.board

    def stride(self, goals: Cells) -> int:
        """The most steps that one unit of cost can cover. Nobody jumps from a goal."""
        jumps = (jump for cell, jump in self._longest_jumps if cell not in goals)
        return next(jumps, 1) if self._measure.are_moves else 1

    @cached_property
    def _longest_jumps(self) -> list[tuple[Cell, int]]:
        """Two, since one of them may be made the goal."""
        jumps = np.where(self._measure.graph.out_degrees > 0, self._board.jumps.ravel(), 1)
        longest = []
        for _ in range(2):
            longest.append((self._board.cell_at(index := int(jumps.argmax())), int(jumps[index])))
            jumps[index] = 1
        return longest

    def towards(self, goals: Cells) -> Estimate:
        """For one goal, most rules have a formula. Otherwise all cells are worked out at once."""
        price, stride = self._measure.least_price, self.stride(goals)
        span, slant = self._board.rule.span, self._board.rule.slant * (not self._measure.are_moves)
        if len(goals) != 1 or not span:
            table = self._on_an_empty_board(goals, stride)
            return lambda cell: plain(table[cell].item() * price)
        (goal,) = goals

        def by_formula(cell: Cell) -> float:
            return (
                span(-(-abs(at - to) // stride) for at, to in zip(cell, goal, strict=True)) * price
            )

        def on_a_map(cell: Cell) -> float:
            """The usual case, written out for speed. Only such a board has slanting steps."""
            down, across = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
            return (down + share * across if down > across else across + share * down) * price

        share = 1 if span is sum else slant
        return on_a_map if len(goal) == 2 and stride == 1 else by_formula

    def _on_an_empty_board(self, goals: Cells, stride: int) -> NDArray[Any]:
        board = self._board.emptied().replace(goals=goals)
        if not goals:
            return np.zeros(board.shape)
        if board.rule.span is sum:
            return _along_axes(board, stride)
        if self._measure.are_moves:
            return -(-_steps_to_goal(board, by_length=False) // stride)
        return _steps_to_goal(board, by_length=True)


def _steps_to_goal(board: Board, *, by_length: bool) -> Floats:
    """By a search of the empty board. Where even that has no path, 0 will do."""
    from scipy.sparse.csgraph import dijkstra

    empty = compile_board(board)
    weights = empty.costs_of(empty.sources, empty.indices) if by_length else 1.0
    least = dijkstra(empty.for_csgraph(weights), False, board.goal_indices, min_only=True)
    return np.where(least == np.inf, 0, least).reshape(board.shape)


def _along_axes(board: Board, stride: int) -> Ints:
    """Each axis needs ⌈|Δ| / stride⌉ moves of its own. This takes all cells and goals at once."""
    moves = np.full(board.shape, sum(board.shape), dtype=np.int64)
    moves.flat[board.goal_indices] = 0
    for axis in range(len(board.shape)):
        lines = np.moveaxis(moves, axis, -1)
        for line in (lines, lines[..., ::-1]):
            line[...] = _from_behind(line, stride)
    return moves


def _from_behind(moves: Ints, stride: int) -> Ints:
    """For each place x of a line, the least `moves[y] + ⌈(x − y) / stride⌉` of any y up to x."""
    places = np.arange(moves.shape[-1])
    least = np.minimum.accumulate(moves * stride - places, axis=-1)
    return np.asarray(-(-(places + least) // stride))
