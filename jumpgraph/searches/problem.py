"""A board as a search sees it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cell, Cells, Ints
from jumpgraph.graph import Digraph, Direction, direction_between, direction_name, directions
from jumpgraph.searches.estimates import estimates, longest_step
from jumpgraph.searches.steps import tell
from jumpgraph.searches.watched import Neighbours, network_of, rows_of
from jumpgraph.support.choices import COSTS, check_choice
from jumpgraph.support.errors import CallError, JumpgraphError
from jumpgraph.support.words import quoted


class Problem:
    """The one argument of every search. Cells are tuples.

    `player` says whose start to use. `order` lists the directions to try first, as in "RDLU",
    or with commas where they have longer names, as in "DR,R,D". With `cost="length"` a move
    costs its jump; with "moves" it costs 1.

    `grid()`, `jumps`, `graph`, `weighted` and `network` give the board as plain data, for a
    function that was not written for a Problem.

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
        self.cost_by = cost
        self.analysis = analyze(board)
        self.board = board = self.analysis.board
        self.start: Cell = board.starts[board.place_of(player or "A")]
        self._goals = frozenset(board.goals)
        steps = directions_in_order(board, order)
        self.directions = tuple(map(direction_name, steps))
        self._rank = _ranks(steps)
        self._is_reordered = bool(order)

    @cached_property
    def goals(self) -> Cells:
        tell("goals")
        return self.board.goals

    @property
    def goal(self) -> Cell:
        if len(self.goals) > 1:
            advice = "pick one with --goal, or use problem.goals"
            raise CallError(f"goal is one cell, but this board has {len(self.goals):,}; {advice}")
        return self.goals[0]

    def is_goal(self, cell: Cell) -> bool:
        tell("test", cell, None, is_goal := cell in self._goals)
        return is_goal

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that one move leads to, in the order of directions."""
        found = self._adjacent(self.analysis.graph, cell)
        tell("expand", cell)
        return found

    neighbors = neighbours

    def predecessors(self, cell: Cell) -> list[Cell]:
        """The cells from which one move leads here, in the order of directions."""
        found = self._adjacent(self._backwards, cell)
        tell("expand", cell, "backward")
        return found

    def cost(self, cell: Cell, neighbour: Cell) -> int:
        """What the move from a cell to one of its neighbours costs."""
        return int(self.board.jumps[cell]) if self.cost_by == "length" else 1

    def estimate(self, cell: Cell) -> int:
        """A cost to the nearest goal that is never too high, and drops by at most a move's cost.

        By length, it is the Manhattan distance. By moves, each axis needs ⌈|Δ| / longest jump⌉ of
        them. A queen works on all axes at once, so there only the furthest axis counts.
        """
        return int(self._estimates[cell if isinstance(cell, int) else tuple(cell)])

    def cells(self) -> Iterator[Cell]:
        """Every open cell, in row-major order."""
        tell("cells")
        return iter(self._open_cells())

    def grid(self, wall: Any = 1, open: Any = 0, start: Any = None, goal: Any = None) -> list[Any]:
        """A maze as a new list of lists of these values. By default, start and goal are open.

        >>> import jumpgraph as jg
        >>> Problem(jg.parse_board("S#\\n.G")).grid(wall="#", open=".", goal="G")
        [['.', '#'], ['.', 'G']]
        """
        if not self.board.is_maze:
            raise CallError("grid() is for mazes, and this is a jump board; use jumps or graph")
        roles = self.board.walls.astype(np.int8)
        if start is not None:
            roles[self.start] = 2
        if goal is not None:
            roles.flat[self.board.goal_indices] = 3
        values = np.fromiter([open, wall, start, goal], dtype=object)
        return rows_of(_given("grid", values[roles].tolist()), roles.ndim)

    @cached_property
    def jumps(self) -> list[Any]:
        """The board's numbers, as a list of lists. A wall holds 0."""
        return rows_of(_given("jumps", self.board.jumps.tolist()), len(self.board.shape))

    @cached_property
    def graph(self) -> dict[Cell, list[Cell]]:
        """The neighbours of every open cell."""
        return Neighbours(_given("graph", dict(self._neighbours_of_all())))

    @cached_property
    def weighted(self) -> dict[Cell, list[tuple[Cell, int]]]:
        """The neighbours of every open cell, each with the cost of the move."""
        moves = {
            cell: [(other, self.cost(cell, other)) for other in neighbours]
            for cell, neighbours in self._neighbours_of_all()
        }
        return Neighbours(_given("weighted", moves))

    @cached_property
    def network(self) -> Any:
        """A `networkx.DiGraph` of the open cells, whose edges have a `weight`."""
        return network_of(self.weighted)

    def _open_cells(self) -> Cells:
        return self.board.cells_at(np.flatnonzero(~self.board.walls))

    def _neighbours_of_all(self) -> Iterator[tuple[Cell, list[Cell]]]:
        return ((cell, self._adjacent(self.analysis.graph, cell)) for cell in self._open_cells())

    @cached_property
    def _backwards(self) -> Digraph:
        return self.analysis.graph.reversed()

    @cached_property
    def _estimates(self) -> Ints:
        return estimates(self.board, longest_step(self.analysis.graph, self.cost_by))

    def _adjacent(self, graph: Digraph, cell: Cell) -> list[Cell]:
        others = list(map(self.board.cell_at, graph.successors(self.board.index_of(cell))))
        if self._is_reordered or graph is not self.analysis.graph:
            others.sort(key=lambda other: self._rank[direction_between(cell, other)])
        return others


def _given(name: str, data: Any) -> Any:
    tell("data", None, name, data)
    return data


def directions_in_order(board: Board, order: str | Sequence[str] | None) -> list[Direction]:
    steps = {direction_name(step): step for step in directions(len(board.shape), board.moves)}
    listed = ",".join(map(str, order)) + "," if isinstance(order, list | tuple) else order
    order = str(listed or "").strip().upper()
    is_list = bool(re.search(r"[, ]", order)) or len(board.shape) > 2
    first = re.findall(r"[^, ]+", order) if is_list else list(order)
    if len(set(first)) < len(first) or not steps.keys() >= set(first):
        names = ",".join(list(steps)[:26])
        raise JumpgraphError(f"the order {quoted(order)} must name some of {names}, each once")
    return [steps[name] for name in dict.fromkeys([*first, *steps])]


def _ranks(steps: list[Direction]) -> dict[Direction, int]:
    ranks = {step: rank for rank, step in enumerate(steps)}
    backwards = {tuple(-sign for sign in step): rank for step, rank in ranks.items()}
    return backwards | ranks  # forward moves lack the directions in which predecessors lie
