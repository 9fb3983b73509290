"""What moves cost, and the least costs. One class for each measure.

Whatever depends on `--cost` asks one of these, also for its words.
"""

import itertools
import math
from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis.paths import UNREACHABLE, GoalPaths, breadth_first
from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import Verdict
from jumpgraph.board import Cell, Cells, Floats, Ints, Mask
from jumpgraph.graph import BoardGraph, Digraph
from jumpgraph.moves import have_one_length
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, counted, figure

TOLERANCE = 1e-11  # sums of the same costs in another order differ by less than this share
_CELLS_A_WAVE = 300  # so many are weighed in the time that a few calls of numpy take


def is_less(cost: float, other: float) -> bool:
    """By more than rounding can explain.

    >>> is_less(0.3, 0.1 + 0.2), is_less(0.3, 0.31)
    (False, True)
    """
    return cost < other and not math.isclose(cost, other, rel_tol=TOLERANCE)


def plain(cost: float) -> float:
    """A Python number, and an int if it is whole."""
    return int(cost) if float(cost).is_integer() and abs(cost) < 2**53 else float(cost)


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

    @cached_property
    def of_edges(self) -> NDArray[Any]:
        return np.broadcast_to(1, self.graph.edges)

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
        return self._search(self.graph.reversed(), self.board.goal_indices, is_backward=True)

    def from_cells(self, sources: Ints) -> Floats:
        """The least cost to each cell from the nearest of these."""
        return self._search(self.graph, sources, is_backward=False)

    def _search(self, graph: Digraph, sources: Ints, *, is_backward: bool) -> Floats:
        distances = breadth_first(graph, sources)[0]
        return np.where(distances == UNREACHABLE, np.inf, distances)

    def least_from(self, cell: Cell) -> float | None:
        """By a race of one, which need not load scipy."""
        if cell not in self._fewest_moves:
            self._fewest_moves[cell] = verdict_of(self.board.replace(starts=[cell]))
        return verdict[1] if (verdict := self._fewest_moves[cell]) else None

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

    _paths: GoalPaths | None = None
    _covered: Collection[int] = ()  # the cells from which `_paths` holds the paths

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
            move = f"from {cell_name(cell)} to {cell_name(landing)}"
            raise BoardError(f"no move leads {move}") from None
        return plain(self.of_edges[self.graph.indptr[source] + place])

    @cached_property
    def of_edges(self) -> NDArray[Any]:
        return self._weights_of(self.graph, is_backward=False)

    def _weights_of(self, graph: Digraph, *, is_backward: bool) -> Floats:
        weights = np.empty(len(graph.indices))
        for edges, *ends in graph.edges_in_blocks("Weighing the moves"):
            weights[edges] = self.graph.costs_of(*(reversed(ends) if is_backward else ends))
        return weights

    def _search(self, graph: Digraph, sources: Ints, *, is_backward: bool) -> Floats:
        from scipy.sparse.csgraph import dijkstra

        weights = self._weights_of(graph, is_backward=is_backward)
        progress.report("Measuring costs")
        return np.asarray(dijkstra(graph.for_csgraph(weights), indices=sources, min_only=True))

    def paths_from(self, cell: int) -> GoalPaths:
        """The cheapest paths that have the fewest moves: the shortest, if only such moves count.

        So no tie depends on scipy's heap, and no path idles among cells that cost nothing. They
        are found from this cell and the starts at first, and from all cells if more is asked.
        """
        if self._paths is None or cell not in self._covered:
            near = None if self._paths else self._on_the_way(cell, *self.board.start_indices)
            self._covered = near or range(self.graph.size)
            self._paths = GoalPaths(self._thrifty_graph(near))
        return self._paths

    def _on_the_way(self, *starts: int) -> set[int] | None:
        """The cells of the cheapest paths from some starts; None if it is quicker to take all."""
        cells = wave = set(map(int, starts))
        for _ in range(self.graph.size // _CELLS_A_WAVE):
            sources, targets = self.graph.edges_from(np.fromiter(wave, dtype=np.intp))
            wave = set(targets[self._loses_nothing(sources, targets)].tolist()) - cells
            if not wave or len(cells) > self.graph.size / 20:
                return None if wave else cells
            cells |= wave
        return None

    def _thrifty_graph(self, cells: set[int] | None) -> BoardGraph:
        """The moves that lose nothing, from these cells or from all."""
        if cells:
            sources, targets = self.graph.edges_from(np.array(sorted(cells)))
            is_kept = self._loses_nothing(sources, targets)
            return self.graph.with_edges(sources[is_kept], targets[is_kept])
        is_kept = np.empty(self.graph.edges, dtype=bool)
        for edges, sources, targets in self.graph.edges_in_blocks("Finding cheapest paths"):
            is_kept[edges] = self._loses_nothing(sources, targets)
        return self.graph.with_only(is_kept)

    def _loses_nothing(self, sources: Ints, targets: Ints) -> Mask:
        this_way = self.graph.costs_of(sources, targets) + self.to_goal[targets]
        return np.asarray(this_way <= self.to_goal[sources] * (1 + TOLERANCE)) & (this_way < np.inf)

    def least_from(self, cell: Cell) -> float | None:
        least = self.to_goal[self.board.index_of(cell)]
        return None if least == math.inf else plain(least)

    def amount(self, cost: float) -> str:
        return f"{self.noun} {figure(cost)}"

    def loss(self, cost: float) -> str:
        return f"{figure(cost)} in {self.noun}"

    def size_of(self, path: Cells) -> str:
        return f"{super().size_of(path)} and {self.amount(self.of_path(path))}"


MEASURES = {costs.name: costs for costs in (Costs, CostsByLength)}
