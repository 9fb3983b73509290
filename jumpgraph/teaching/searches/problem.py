"""A board as a search sees it."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.analysis.costs import Costs, plain
from jumpgraph.analysis.estimates import Estimate
from jumpgraph.board import Board, Cell, Cells
from jumpgraph.moves import Direction
from jumpgraph.support.errors import CallError, JumpgraphError
from jumpgraph.support.words import cell_name, quoted, shown
from jumpgraph.teaching.searches.steps import tell
from jumpgraph.teaching.searches.watched import Neighbours, fenced, network_of, rows_of

OwnEstimate = Callable[[Cell, Cell], float]


class Problem:
    """The one argument of every search. Cells are tuples.

    `player` says whose start to use. `order` lists the directions to try first, as in "RDLU",
    or with commas where they have longer names, as in "DR,R,D". With `cost="length"` a move
    costs its length times the price of its landing; with "moves" it costs 1. The default is
    "length" on a board with its own costs. h is `weight` times our estimate, or times your own
    `estimate(cell, goal)` for the nearest goal.

    `grid()`, `jumps`, `costs`, `graph`, `weighted`, `weights` and `network` give the board as plain
    data, for a function that was not written for a Problem. In them a goal has its moves too.
    Their weights are by length, unless `cost` is given.

    >>> problem = Problem(Board([[1, 1], [1, 0]], starts=[(0, 0)]))
    >>> problem.start, problem.goals, problem.neighbours((0, 0))
    ((0, 0), ((1, 1),), [(1, 0), (0, 1)])
    """

    is_fenced = False  # so that a negative index reads a wall, and does not wrap round

    def __init__(
        self,
        board: Board | Analysis,
        *,
        player: str | None = None,
        order: str | Sequence[str] | None = None,
        cost: str | None = None,
        estimate: OwnEstimate | None = None,
        weight: float = 1,
    ) -> None:
        if not (isinstance(weight, int | float | np.number) and 0 <= weight < math.inf):
            raise JumpgraphError(f"--weight must be a finite number from 0 up, not {shown(weight)}")
        if not (estimate is None or callable(estimate)):
            raise JumpgraphError("estimate must be a function of a cell and a goal")
        self.own_estimate = estimate
        self.weight = plain(weight)
        self.analysis = analyze(board)
        self.asked_cost = cost and self.analysis.costs(cost).name
        self.board = board = self.analysis.board
        self.start, self._all_goals = self._ends(player)
        self._goals = frozenset(self._all_goals)
        ways = directions_in_order(board, order)
        self.directions = tuple(way.name for way in ways)
        self._rank = {way.step: rank for rank, way in enumerate(ways)}
        self._is_reordered = bool(order)

    def _ends(self, player: str | None) -> tuple[Cell, Cells]:
        return self.board.starts[self.board.place_of(player or "A")], self.board.goals

    @property
    def measure(self) -> Costs:
        return self.analysis.costs(self.asked_cost)

    @cached_property
    def goals(self) -> Cells:
        tell("goals")
        return self._all_goals

    @property
    def goal(self) -> Cell:
        if len(self.goals) != 1:
            advice = "pick one with --goal, or use problem.goals"
            raise CallError(f"goal is one cell, but this board has {len(self.goals):,}; {advice}")
        return self.goals[0]

    def is_goal(self, cell: Cell) -> bool:
        tell("test", cell, None, is_goal := cell in self._goals)
        return is_goal

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that one move leads to, in the order of directions."""
        found = self._landings(cell)
        tell("expand", cell)
        return found

    neighbors = neighbours

    def predecessors(self, cell: Cell) -> list[Cell]:
        """The cells from which one move leads here, in the order of directions."""

        def rank(other: Cell) -> int:
            """Of the direction in which it lies; if the rule lacks that, of its move."""
            move = self.analysis.graph.direction_of(other, self.board.cell_at(index))
            return self._rank.get(move.back, self._rank[move.step])

        index = self.board.index_of(cell)
        found = sorted(
            map(self.board.cell_at, self.analysis.graph.backwards.successors(index)), key=rank
        )
        tell("expand", cell, "backward")
        return found

    def cost(self, cell: Cell, neighbour: Cell) -> float:
        """What the move from a cell to one of its neighbours costs."""
        return self._asked_measure.of_move(cell, neighbour)

    @cached_property
    def _asked_measure(self) -> Costs:
        tell("weighs")
        return self.measure

    def estimate(self, cell: Cell) -> float:
        """A cost to the nearest goal that is never too high, and drops by at most a move's cost.

        By length, it is the distance on an empty board, times the least price. By moves, that
        distance is divided by the longest jump; for a rook, on each axis apart.
        """
        return plain(self._h((cell,) if isinstance(cell, int) else tuple(cell)))

    @cached_property
    def _h(self) -> Estimate:
        goals, own, weight = self._all_goals, self.own_estimate, self.weight
        if own is None:
            ours = self.analysis.estimates(self.asked_cost).towards(goals)
            return ours if weight == 1 else lambda cell: weight * ours(cell)

        def theirs(cell: Cell) -> float:
            try:
                h = min([own(cell, goal) for goal in goals], default=0)
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise CallError(
                    f"estimate(cell, goal) fails at {cell_name(cell)}: {cause}"
                ) from error
            if not isinstance(h, SupportsFloat) or math.isnan(h):
                raise CallError(f"the estimate of {cell_name(cell)} is {shown(h)}, not a number")
            return weight and weight * float(h)

        return theirs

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
        if self.board.ways_out:
            raise CallError("grid() cannot show the thin walls of this maze; use graph")
        roles = self.board.walls.astype(np.int8)
        if start is not None:
            roles[self.start] = 2
        if goal is not None:
            roles.flat[list(map(self.board.index_of, self._goals))] = 3
        values = np.fromiter([open, wall, start, goal], dtype=object)
        marks = {"wall": wall, "open": open, "start": start, "goal": goal}
        given = ", ".join(f"{role}={mark!r}" for role, mark in marks.items() if mark is not None)
        name = "grid" if given == "wall=1, open=0" else f"grid({given})"
        tell("floor", None, None, open)
        return self._table(name, values[roles], wall)

    @cached_property
    def jumps(self) -> list[Any]:
        """The board's numbers, as a list of lists. A wall holds 0."""
        return self._table("jumps", self.board.jumps, 0)

    @cached_property
    def costs(self) -> list[Any]:
        """The price of landing on each cell, as a list of lists. A wall's is infinite."""
        prices = np.where(self.board.walls, np.inf, self.board.layers.get("costs", 1))
        numbers = np.vectorize(plain, otypes=[object])(prices)
        return self._table("costs", numbers, np.inf)

    @cached_property
    def graph(self) -> dict[Cell, list[Cell]]:
        """The neighbours of every open cell."""
        return Neighbours(_given("graph", {cell: [*to] for cell, to in self._all_moves().items()}))

    @cached_property
    def weighted(self) -> dict[Cell, list[tuple[Cell, float]]]:
        """The neighbours of every open cell, each with the cost of the move."""
        pairs = {cell: [*moves.items()] for cell, moves in self._all_moves().items()}
        return Neighbours(_given("weighted", pairs))

    @cached_property
    def weights(self) -> dict[Cell, dict[Cell, float]]:
        """The same as a dictionary of dictionaries."""
        return Neighbours(_given("weights", self._all_moves()))

    @cached_property
    def network(self) -> Any:
        """A `networkx.DiGraph` of the open cells, whose edges have a `weight`."""
        return network_of(_given("network", self._all_moves()))

    def _table(self, name: str, cells: NDArray[Any], wall: Any) -> list[Any]:
        rows = _given(name, cells.tolist())
        return fenced(rows, wall) if self.is_fenced else rows_of(rows, cells.ndim)

    def _all_moves(self) -> dict[Cell, dict[Cell, float]]:
        """Those of a goal too, since a search may begin there."""
        free = analyze(self.board.replace(goals=[])) if self.board.goals else self.analysis
        weight = free.costs(self.asked_cost or "length").of_move
        return {
            cell: {other: weight(cell, other) for other in self._landings_in(free, cell)}
            for cell in self._open_cells()
        }

    def _open_cells(self) -> Cells:
        return self.board.cells_at(np.flatnonzero(~self.board.walls))

    def _landings(self, cell: Cell) -> list[Cell]:
        return self._landings_in(self.analysis, cell)

    def _landings_in(self, analysis: Analysis, cell: Cell) -> list[Cell]:
        graph = analysis.graph
        index = self.board.index_of(cell)
        landings = list(map(self.board.cell_at, graph.successors(index)))
        if self._is_reordered:
            cell = self.board.cell_at(index)
            landings.sort(key=lambda landing: self._rank[graph.direction_of(cell, landing).step])
        return landings


def _given(name: str, data: Any) -> Any:
    tell("data", None, name, data)
    return data


def directions_in_order(board: Board, order: str | Sequence[str] | None) -> list[Direction]:
    steps = {direction.name: direction for direction in board.directions}
    listed = ",".join(map(str, order)) + "," if isinstance(order, list | tuple) else order
    order = str(listed or "").strip().upper()
    is_list = bool(re.search(r"[, ]", order)) or len(board.shape) > 2
    first = re.findall(r"[^, ]+", order) if is_list else list(order)
    if len(set(first)) < len(first) or not steps.keys() >= set(first):
        names = ",".join(list(steps)[:26])
        raise JumpgraphError(f"the order {quoted(order)} must name some of {names}, each once")
    return [steps[name] for name in dict.fromkeys([*first, *steps])]
