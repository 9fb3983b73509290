"""What moves cost, the least cost to a goal, and an estimate of it. One class for each measure.

Whatever depends on `--cost` asks one of these, also for its words.
"""

import itertools
import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis.paths import UNREACHABLE, GoalPaths, breadth_first
from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import Verdict
from jumpgraph.board import Board, Cell, Cells, Floats, Ints
from jumpgraph.graph import BoardGraph, Digraph, compile_board
from jumpgraph.moves import have_one_length
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, counted, figure

TOLERANCE = 1e-11  # sums of the same costs in another order differ by less than this share


def is_less(cost: float, other: float) -> bool:
    """By more than rounding can explain.

    >>> is_less(0.3, 0.1 + 0.2), is_less(0.3, 0.31)
    (False, True)
    """
    return cost < other and not math.isclose(cost, other, rel_tol=TOLERANCE)


def plain(cost: float) -> float:
    """A Python number, and an int if it is whole."""
    return int(cost) if float(cost).is_integer() else float(cost)


class Costs:
    """Every move costs 1."""

    name = "moves"
    are_moves = True
    best = "shortest"
    too_much = "too long"

    def __init__(self, graph: BoardGraph) -> None:
        self.graph = graph
        self.board = graph.board
        self._fewest_moves: dict[Cell, Verdict] = {}

    def of_move(self, cell: Cell, landing: Cell) -> float:
        return 1

    def of_path(self, path: Cells) -> float:
        return plain(math.fsum(itertools.starmap(self.of_move, itertools.pairwise(path))))

    @property
    def rule(self) -> str:
        """What a move costs."""
        return "1"

    @property
    def least_price(self) -> float:
        """By which the estimate is multiplied."""
        return 1

    @cached_property
    def to_goal(self) -> Floats:
        """The least cost from each cell, by its index; inf where there is no path."""
        distances = breadth_first(self.graph.reversed(), self.board.goal_indices)[0]
        return np.where(distances == UNREACHABLE, np.inf, distances)

    def least_from(self, cell: Cell) -> float | None:
        """By a race of one, which need not load scipy."""
        if cell not in self._fewest_moves:
            self._fewest_moves[cell] = verdict_of(self.board.replace(starts=[cell]))
        return verdict[1] if (verdict := self._fewest_moves[cell]) else None

    @cached_property
    def stride(self) -> int:
        """The most steps that one unit of cost can cover."""
        return int(self.board.jumps.ravel()[self.graph.out_degrees > 0].max(initial=1))

    @cached_property
    def estimates(self) -> NDArray[Any]:
        """For each cell, a cost to a goal that is never too high, and drops by at most a move's.

        It is the least cost on an empty board, on which every move may also be taken back.
        """
        if all(sum(map(abs, way.step)) == way.length == 1 for way in self.board.directions):
            return _along_axes(self.board, self.stride) * self.least_price
        return np.asarray(self._on_an_empty_board() * self.least_price)

    def _on_an_empty_board(self) -> NDArray[Any]:
        return -(-_steps_to_goal(self.board, by_length=False) // self.stride)

    def amount(self, cost: float) -> str:
        """As in "a path of 4 moves"."""
        return counted(int(cost), "move")

    def loss(self, cost: float) -> str:
        return self.amount(cost)

    def size_of(self, path: Cells) -> str:
        return counted(len(path) - 1, "move")


class CostsByLength(Costs):
    """A move costs what the graph says."""

    name = "length"
    are_moves = False
    best = "cheapest"
    too_much = "too dear"
    stride = 1

    @property
    def noun(self) -> str:
        return "cost" if self.board.has_costs else "length"

    @property
    def rule(self) -> str:
        board = self.board
        factors = [] if board.is_maze and board.has_costs else ["the length of its jump"]
        if not have_one_length(board.directions):
            lengths = sorted({direction.length for direction in board.directions})
            factors.append(f"the length of its step ({' or '.join(map(figure, lengths))})")
        if board.costs is not None:
            factors.append("the price of the cell that it lands on")
        return " times ".join(factors)

    @cached_property
    def least_price(self) -> float:
        prices = self.board.costs
        return 1 if prices is None else plain(prices[~self.board.walls].min())

    def of_move(self, cell: Cell, landing: Cell) -> float:
        source = self.board.index_of(cell)
        try:
            place = self.graph.successors(source).index(self.board.index_of(landing))
        except ValueError:
            raise BoardError(
                f"no move leads from {cell_name(cell)} to {cell_name(landing)}"
            ) from None
        return plain(self._of_edges[self.graph.indptr[source] + place])

    @cached_property
    def _of_edges(self) -> Floats:
        return self.graph.costs_of(self.graph.sources, self.graph.indices)

    @cached_property
    def to_goal(self) -> Floats:
        return self._search(self.graph.reversed(), self.board.goal_indices, is_backward=True)

    def from_cells(self, sources: Ints) -> Floats:
        """The least cost to each cell from the nearest of these."""
        return self._search(self.graph, sources, is_backward=False)

    def _search(self, graph: Digraph, sources: Ints, *, is_backward: bool) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        weights = np.empty(len(graph.indices))
        for edges, *ends in graph.edges_in_blocks("Weighing the moves"):
            weights[edges] = self.graph.costs_of(*(reversed(ends) if is_backward else ends))
        progress.report("Measuring costs")
        return np.asarray(dijkstra(graph.for_csgraph(weights), indices=sources, min_only=True))

    @cached_property
    def paths(self) -> GoalPaths:
        """The cheapest paths that have the fewest moves: the shortest, if only such moves count.

        So no tie depends on scipy's heap, and no path idles among cells that cost nothing.
        """
        to_goal = self.to_goal
        loses_nothing = np.empty(self.graph.edges, dtype=bool)
        for edges, sources, targets in self.graph.edges_in_blocks("Finding cheapest paths"):
            this_way = self.graph.costs_of(sources, targets) + to_goal[targets]
            loses_nothing[edges] = this_way <= to_goal[sources] * (1 + TOLERANCE)
        return GoalPaths(self.graph.with_only(loses_nothing))

    def least_from(self, cell: Cell) -> float | None:
        least = self.to_goal[self.board.index_of(cell)]
        return None if least == math.inf else plain(least)

    def _on_an_empty_board(self) -> NDArray[Any]:
        return _steps_to_goal(self.board, by_length=True)

    def amount(self, cost: float) -> str:
        return f"{self.noun} {figure(cost)}"

    def loss(self, cost: float) -> str:
        return f"{figure(cost)} in {self.noun}"

    def size_of(self, path: Cells) -> str:
        return f"{super().size_of(path)} and {self.amount(self.of_path(path))}"


MEASURES = {costs.name: costs for costs in (Costs, CostsByLength)}


def _steps_to_goal(board: Board, *, by_length: bool) -> Floats:
    """By a search of the empty board. Where even that has no path, 0 will do."""
    from scipy.sparse.csgraph import dijkstra

    empty = compile_board(board.emptied())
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
