"""A board as a search sees it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cell, Cells, Ints
from jumpgraph.graph import Digraph, direction_between, direction_name, directions
from jumpgraph.searches.estimates import estimates
from jumpgraph.searches.steps import tell
from jumpgraph.support.choices import COSTS, check_choice
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import quoted


class Problem:
    """The one argument of every search. Cells are tuples.

    `player` says whose start to use. `order` lists the directions to try first, as in "RDLU",
    or with commas where they have longer names, as in "DR,R,D". With `cost="length"` a move
    costs its jump; with "moves" it costs 1.

    >>> problem = Problem(Board([[1, 1], [1, 0]], starts=[(0, 0)]))
    >>> problem.start, problem.goals, problem.neighbours((0, 0))
    ((0, 0), ((1, 1),), [(1, 0), (0, 1)])
    """

    def __init__(
        self,
        board: Board | Analysis,
        *,
        player: str | None = None,
        order: str | Sequence[str] | None = None,
        cost: str = "moves",
    ) -> None:
        check_choice(cost, COSTS, "costs")
        self._is_by_length = cost == "length"
        self._analysis = analyze(board)
        self.board = board = self._analysis.board
        self.start: Cell = board.starts[board.place_of(player or "A")]
        self._goals = frozenset(board.goals)
        self._rank = _ranked_directions(board, order)
        self._is_reordered = bool(order)

    @cached_property
    def goals(self) -> Cells:
        tell("goals")
        return self.board.goals

    def is_goal(self, cell: Cell) -> bool:
        tell("test", cell, None, is_goal := cell in self._goals)
        return is_goal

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

    def cost(self, cell: Cell, neighbour: Cell) -> int:
        """What the move from a cell to one of its neighbours costs."""
        return int(self.board.jumps[cell]) if self._is_by_length else 1

    def estimate(self, cell: Cell) -> int:
        """A cost to the nearest goal that is never too high, and drops by at most a move's cost.

        By length, it is the Manhattan distance. By moves, each axis needs ⌈|Δ| / longest jump⌉ of
        them. A queen works on all axes at once, so there only the furthest axis counts.
        """
        return int(self._estimates[cell if isinstance(cell, int) else tuple(cell)])

    def cells(self) -> Iterator[Cell]:
        """Every open cell, in row-major order."""
        tell("cells")
        return iter(self.board.cells_at(np.flatnonzero(~self.board.walls)))

    @cached_property
    def _backwards(self) -> Digraph:
        return self._analysis.graph.reversed()

    @cached_property
    def _estimates(self) -> Ints:
        usable_jumps = self.board.jumps.ravel()[self._analysis.graph.out_degrees > 0]
        return estimates(self.board, 1 if self._is_by_length else int(usable_jumps.max(initial=1)))

    def _adjacent(self, graph: Digraph, cell: Cell) -> list[Cell]:
        others = list(map(self.board.cell_at, graph.successors(self.board.index_of(cell))))
        if self._is_reordered or graph is not self._analysis.graph:
            others.sort(key=lambda other: self._rank[direction_between(cell, other)])
        return others


def _ranked_directions(
    board: Board, order: str | Sequence[str] | None
) -> dict[tuple[int, ...], int]:
    steps = {direction_name(step): step for step in directions(len(board.shape), board.moves)}
    listed = ",".join(map(str, order)) + "," if isinstance(order, list | tuple) else order
    order = str(listed or "").strip().upper()
    is_list = bool(re.search(r"[, ]", order)) or len(board.shape) > 2
    first = re.findall(r"[^, ]+", order) if is_list else list(order)
    if len(set(first)) < len(first) or not steps.keys() >= set(first):
        names = ",".join(list(steps)[:26])
        raise JumpgraphError(f"the order {quoted(order)} must name some of {names}, each once")
    ranks = {steps[name]: rank for rank, name in enumerate(dict.fromkeys([*first, *steps]))}
    backwards = {tuple(-sign for sign in step): rank for step, rank in ranks.items()}
    return backwards | ranks  # forward moves lack the directions in which predecessors lie
