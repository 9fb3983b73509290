"""Searches over many pairs of cells. They are counted, and not recorded."""

import copy
import math
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from functools import cache, cached_property, partial
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.analysis.cell_table import Columns
from jumpgraph.analysis.estimates import Estimate
from jumpgraph.arguments import open_index
from jumpgraph.board import Board, Cell, Cells, board_of
from jumpgraph.formats.scenarios import Scenario
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError, JumpgraphError
from jumpgraph.support.words import cell_name, shape_name, shown
from jumpgraph.teaching.routes.results import ending_in
from jumpgraph.teaching.running.calls import Call, is_a_call
from jumpgraph.teaching.running.guard import Guard, Limits
from jumpgraph.teaching.running.streams import Printed
from jumpgraph.teaching.searches.algorithms import ALGORITHMS, Search, astar
from jumpgraph.teaching.searches.containers import cell_in
from jumpgraph.teaching.searches.problem import OwnEstimate, Problem
from jumpgraph.teaching.searches.search import function_of, limits_for
from jumpgraph.teaching.searches.steps import listener

COLUMNS = {
    **{"pair": int, "algorithm": object, "start": object, "goal": object},
    **{"cost": float, "least_cost": float, "moves": float},
    **{"expanded": float, "largest_frontier": float},
}


def compare(
    board: Board | Analysis,
    algorithms: Iterable[str | Search],
    pairs: Iterable[Sequence[Any]],
    *,
    estimate: OwnEstimate | None = None,
    weight: float = 1,
    order: str | Sequence[str] | None = None,
    cost: str | None = None,
) -> Columns:
    """Run each search on each pair, and return columns for pandas, with a row for each run.

    A pair is (start, goal), or a scenario with its least cost. It replaces the board's own ends.
    The counts are those of a trace. What a search does not find, or does not show, is NaN.

    >>> table = compare(Board(np.ones((9, 9))), ["bfs", "astar"], [((0, 0), (4, 4))])
    >>> table["cost"].tolist(), table["expanded"].tolist()
    ([8.0, 8.0], [40.0, 8.0])
    """
    analysis = analyze(board_of(board).replace(starts=(), goals=()))
    if not isinstance(pairs, Iterable):
        raise JumpgraphError(f"pairs must be a list of (start, goal), not {shown(pairs)}")
    queries = [_checked(pair, number, analysis.board) for number, pair in enumerate(pairs)]
    limits = limits_for(analysis, None)
    is_one = isinstance(algorithms, str) or not isinstance(algorithms, Iterable)
    searches = [_named(one, limits) for one in ([algorithms] if is_one else algorithms)]
    blank = Query(analysis, order=order, cost=cost, estimate=estimate, weight=weight)
    rows = []
    for number, (start, goal, *published) in enumerate(queries):
        progress.report("Searching", number / len(queries))
        runs = [_counted(*search, blank.between(start, goal), limits) for search in searches]
        if published and blank.measure is analysis.costs():
            least = math.nan if published[0] is None else published[0]
        else:
            least = _least_cost(blank.between(start, goal), searches, runs)
        for (name, _), (found, *counts) in zip(searches, runs, strict=True):
            rows.append((number, name, start, goal, found, least, *counts))
    return {
        name: np.fromiter((row[place] for row in rows), dtype=kind)
        for place, (name, kind) in enumerate(COLUMNS.items())
    }


class Query(Problem):
    """A Problem on a board without ends. Its copies share the moves of the cells that they meet."""

    def _ends(self, player: str | None) -> tuple[Cell, Cells]:
        self._moves: dict[Cell, dict[Cell, float]] = {}
        self._cell_at = cache(self.board.cell_at)  # one tuple for each is quicker to look up
        return (), ()

    def between(self, start: Cell, goal: Cell) -> "Query":
        query = copy.copy(self)
        query.start, query._all_goals, query._goals = start, (goal,), frozenset([goal])
        return query

    def is_goal(self, cell: Cell) -> bool:
        return cell in self._goals

    def cost(self, cell: Cell, neighbour: Cell) -> float:
        try:
            return self._moves[cell][neighbour]
        except KeyError:
            return super().cost(cell, neighbour)

    @cached_property
    def estimate(self) -> Estimate:
        return self._h

    def predecessors(self, cell: Cell) -> list[Cell]:
        return [other for other in super().predecessors(cell) if other not in self._goals]

    def _landings(self, cell: Cell) -> list[Cell]:
        if (moves := self._moves.get(cell)) is None:
            moves = self._moves[cell] = self._moves_of(cell)
        return [] if cell in self._goals else list(moves)

    def _moves_of(self, cell: Cell) -> dict[Cell, float]:
        """Straight from the matrix, unless the directions are to be tried in another order."""
        weights = self.measure.of_edges
        index = self.board.index_of(cell)
        first, last = self.analysis.graph.plain_arrays[0][index : index + 2]
        landings = map(self._cell_at, self.analysis.graph.successors(index))
        moves = dict(zip(landings, weights[first:last].tolist(), strict=True))
        return {to: moves[to] for to in super()._landings(cell)} if self._is_reordered else moves


class _Counter:
    """It listens in the place of a Recorder, and counts as Replay does."""

    def __init__(self) -> None:
        self.expanded = 0
        self.has_data = False
        self.frontier = self.trail = 0  # the largest so far
        self._waiting: set[tuple[object, Cell]] = set()
        self._last: object = None

    def hear(self, kind: str, cell: Any, holder: Any, value: Any) -> None:
        if kind == "discover":
            self._waiting.add((holder, cell))
            if len(self._waiting) > self.frontier:
                self.frontier += 1
        elif kind == "take":
            self._waiting.discard((holder, cell))
            self._last = None
        elif kind == "expand":
            self.expanded += self._last != (cell, holder)
            self._last = cell, holder
        elif kind in ("enter", "leave"):
            self.trail = max(self.trail, len(holder))
            self._last = None
        elif kind == "restart":
            self._waiting.clear()
            self._last = None
        elif kind == "data":
            self.has_data = True

    @property
    def counts(self) -> tuple[float, float]:
        largest = self.frontier or self.trail
        is_hidden = not largest and (self.expanded or self.has_data)
        expanded = math.nan if self.has_data and not self.expanded else self.expanded
        return expanded, math.nan if is_hidden else largest


class _CounterOfAStudent(_Counter):
    """Such a search may push more than a cell, and read `graph`. Ours need no such care."""

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self._dimensions = dimensions
        self._taken: Cell | None = None

    def hear(self, kind: str, cell: Any, holder: Any, value: Any) -> None:
        if kind in ("discover", "take"):
            cell = cell_in(cell, self._dimensions)
        if kind == "read" and cell == self._taken:
            kind = "expand"
        if kind in ("take", "enter", "leave", "expand"):
            self._taken = cell if kind in ("take", "enter") else None
        super().hear(kind, cell, holder, value)


def _counted(name: str, search: Search, query: Query, limits: Limits) -> tuple[float, ...]:
    """The cost, the moves, the expansions and the largest frontier."""
    counter = _Counter() if search in ALGORITHMS.values() else _CounterOfAStudent(len(query.start))
    guard = Guard(None, limits)
    token = listener.set(counter.hear)
    try:
        guard.run_openly(partial(search, query))
    finally:
        listener.reset(token)
    try:
        if guard.error:
            raise guard.error
        return *_cost_and_moves(guard.value, query), *counter.counts
    except (Exception, SystemExit) as error:
        ends = f"from {cell_name(query.start)} to {cell_name(query.goal)}"
        kind = "" if isinstance(error, JumpgraphError) else f"{type(error).__name__}: "
        raise JumpgraphError(f"{name} failed {ends}: {kind}{error}") from error


def _cost_and_moves(returned: Any, query: Query) -> tuple[float, float]:
    if isinstance(returned, Real) and not isinstance(returned, bool):
        return cost if 0 <= (cost := float(returned)) < math.inf else math.nan, math.nan
    path = list(map(tuple, returned)) if isinstance(returned, Iterable) else []
    if not (path if isinstance(returned, Iterable) else returned):
        return math.nan, math.nan
    if path[:1] + path[-1:] != [query.start, query.goal]:
        raise JumpgraphError(f"it returned {shown(returned)}, which is no such path, and no cost")
    for cell, landing in pairwise(path):
        if landing not in query._landings(cell):
            raise JumpgraphError(f"no move leads from {cell_name(cell)} to {cell_name(landing)}")
    return math.fsum(query.cost(*move) for move in pairwise(path)), len(path) - 1


def _least_cost(query: Query, searches: list[tuple[str, Search]], runs: list[Any]) -> float:
    """By A* with our own estimate, unless just that has been run."""
    if query.weight == 1 and not query.own_estimate:
        for (_, search), (cost, *_) in zip(searches, runs, strict=True):
            if search is astar:
                return float(cost)
    query.weight, query.own_estimate = 1, None
    return _cost_and_moves(astar(query), query)[0]


def _named(algorithm: Any, limits: Limits) -> tuple[str, Search]:
    if isinstance(algorithm, str) and is_a_call(algorithm):
        call = Call.parse(algorithm)
        call.check()
        with call.beside():
            return algorithm, partial(_answer_of, call.as_search(call.load(limits)))
    search = function_of(algorithm)
    return getattr(search, "__name__", "search"), search


def _answer_of(search: Search, query: Problem) -> Any:
    """What a file's function returns or, if that is nothing, what it prints."""
    with redirect_stdout(Printed()) as printed:
        returned = search(query)
    if returned is not None or not (text := printed.take()):
        return returned
    analysis = analyze(query.board.replace(starts=[query.start], goals=query.goals))
    is_right = analysis.costs("moves").least_from(query.start) is None  # so its prints are a log
    ending = None if is_right else ending_in(text, query.start, analysis, None)
    return ending and (ending.path or ending.claim)


def _checked(pair: Any, number: int, board: Board) -> tuple[Any, ...]:
    """Its cells as tuples, and its cost if it has one. That of a file is for certain moves."""
    try:
        if not isinstance(pair, Sequence | np.ndarray) or len(pair) not in (2, 3):
            raise BoardError(f"it must be (start, goal) or a scenario, not {shown(pair)}")
        if isinstance(pair, Scenario) and (shape := pair.map_shape) and shape != board.shape:
            sizes = f"{shape_name(shape)}, but this one has {shape_name(board.shape)}"
            raise BoardError(f"it is for a map whose rows and columns are {sizes}")
        ends = map(open_index, pair[:2], [board.walls] * 2, ("start", "goal"))
        has_other_moves = isinstance(pair, Scenario) and board.moves != pair.moves
        return *map(board.cell_at, ends), *(() if has_other_moves else pair[2:])
    except BoardError as error:
        raise BoardError(f"{getattr(pair, 'place', f'pair {number}')}: {error}") from None
