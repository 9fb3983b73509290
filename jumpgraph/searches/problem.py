"""A board as a search sees it."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cell, Ints
from jumpgraph.errors import JumpgraphError
from jumpgraph.graph import Digraph, direction_between, direction_name, directions
from jumpgraph.searches.steps import tell
from jumpgraph.words import quoted


class Problem:
    """The one argument of every search. Cells are tuples.

    `player` says whose start to use. `order` lists the directions to try first, as in "RDLU",
    or with commas where they have longer names, as in "DR,R,D".

    >>> problem = Problem(Board([[1, 1], [1, 0]], starts=[(0, 0)]))
    >>> problem.start, problem.goals, problem.neighbours((0, 0))
    ((0, 0), ((1, 1),), [(1, 0), (0, 1)])
    """

    def __init__(
        self, board: Board | Analysis, *, player: str | None = None, order: str | None = None
    ) -> None:
        self._analysis = analyze(board)
        self.board = board = self._analysis.board
        self.start: Cell = board.starts[board.place_of(player or "A")]
        self.goals = board.goals
        self._goals = frozenset(board.goals)
        self._rank = _ranked_directions(board, order)

    def is_goal(self, cell: Cell) -> bool:
        tell("test", cell)
        return cell in self._goals

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that one move leads to, in the order of directions."""
        found = self._adjacent(self._analysis.graph, cell)
        tell("expand", cell, None, found)
        return found

    neighbors = neighbours

    def predecessors(self, cell: Cell) -> list[Cell]:
        """The cells from which one move leads here, in the order of directions."""
        found = self._adjacent(self._backwards, cell)
        tell("expand", cell, "backward", found)
        return found

    def estimate(self, cell: Cell) -> int:
        """Moves to the nearest goal if every jump could be as long as the longest, or shorter.

        Each axis then needs ⌈|Δ| / longest jump⌉ moves. A rook works on one axis at a time, so
        these add up; a queen works on all at once. The estimate is never too high, drops by at
        most 1 a move, and is the Manhattan distance on a maze.
        """
        moves = -(-np.abs(self._goal_array - cell) // self._longest_jump)
        return int((moves.max(axis=1) if self.board.moves == "queen" else moves.sum(axis=1)).min())

    def cells(self) -> Iterator[Cell]:
        """Every open cell, in row-major order."""
        return iter(self.board.cells_at(np.flatnonzero(~self.board.walls)))

    @cached_property
    def _backwards(self) -> Digraph:
        return self._analysis.graph.reversed()

    @cached_property
    def _goal_array(self) -> Ints:
        return np.array(self.goals, dtype=np.int64)

    @cached_property
    def _longest_jump(self) -> int:
        """Of the jumps that can be made."""
        return int(self.board.jumps.ravel()[self._analysis.graph.out_degrees > 0].max(initial=1))

    def _adjacent(self, graph: Digraph, cell: Cell) -> list[Cell]:
        others = map(self.board.cell_at, graph.successors(self.board.index_of(cell)))
        return sorted(others, key=lambda other: self._rank[direction_between(cell, other)])


def _ranked_directions(board: Board, order: str | None) -> dict[tuple[int, ...], int]:
    steps = {direction_name(step): step for step in directions(len(board.shape), board.moves)}
    order = (order or "").strip().upper()
    is_list = bool(re.search(r"[, ]", order)) or len(board.shape) > 2
    first = re.findall(r"[^, ]+", order) if is_list else list(order)
    if len(set(first)) < len(first) or not steps.keys() >= set(first):
        names = ",".join(list(steps)[:26])
        raise JumpgraphError(f"the order {quoted(order)} must name some of {names}, each once")
    ranks = {steps[name]: rank for rank, name in enumerate(dict.fromkeys([*first, *steps]))}
    backwards = {tuple(-sign for sign in step): rank for step, rank in ranks.items()}
    return backwards | ranks  # forward moves lack the directions in which predecessors lie
