"""Known mistakes in a search for a best path: searches that are wrong on purpose."""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from jumpgraph.analysis.costs import is_less
from jumpgraph.board import Cell
from jumpgraph.classroom.checks.drafts import BoardKind, Draft
from jumpgraph.moves import RULES, Direction, have_one_length


@dataclass(frozen=True)
class Searcher:
    """Dijkstra's search, unless a field says otherwise."""

    is_reversed: bool = False  # its directions are, and ties go by the cell. That is no mistake
    estimate: float = 0  # times the distance on an empty board
    takes_newest: bool = False
    weighs: bool = True
    lowers: bool = True  # the cost of a cell that is waiting
    stops_on_sight: bool = False
    lacks: int | None = None  # a direction
    adds: tuple[Direction, ...] = ()
    wraps: bool = False

    def cost_on(self, draft: Draft) -> float:
        """What the path that it finds truly costs."""
        directions = [way for n, way in enumerate(draft.kind.directions) if n != self.lacks]
        directions += self.adds
        directions = directions[::-1] if self.is_reversed else directions
        arrivals = itertools.count(step=-1 if self.takes_newest else int(not self.is_reversed))
        believed: dict[Cell, float] = {draft.start: 0}
        paid: dict[Cell, float] = {draft.start: 0}
        frontier = [(0.0, 0, draft.start)]
        expanded = set()
        while frontier and (cell := heapq.heappop(frontier)[2]) != draft.goal:
            if cell in expanded:
                continue
            expanded.add(cell)
            for other, cost in draft.moves_from(cell, directions, least=-self.wraps):
                g = believed[cell] + (cost if self.weighs else 1)
                is_better = self.lowers and other not in expanded and g < believed.get(other, 0)
                if other not in believed or is_better:
                    believed[other], paid[other] = g, paid[cell] + cost
                    heapq.heappush(frontier, (self._rank(g, other, draft), next(arrivals), other))
            if self.stops_on_sight and draft.goal in paid:
                break
        return paid.get(draft.goal, math.inf)

    def _rank(self, g: float, cell: Cell, draft: Draft) -> float:
        if self.takes_newest:
            return 0
        return g + self.estimate * (abs(cell[0] - draft.goal[0]) + abs(cell[1] - draft.goal[1]))


@lru_cache(maxsize=1)
def least_cost(draft: Draft) -> float:
    return Searcher().cost_on(draft)


def fails(searcher: Searcher, draft: Draft) -> bool:
    least, found = least_cost(draft), searcher.cost_on(draft)
    return is_less(least, found) or is_less(found, least)


def mistakes_for(kind: BoardKind) -> dict[str, list[Searcher]]:
    """Those that can show on such boards. Ties matter, so each comes in two orders."""
    orders = (False, True)
    return {
        name: [replace(searcher, is_reversed=is_reversed) for is_reversed in orders]
        for name, searcher in _mistakes(kind)
    }


def _mistakes(kind: BoardKind) -> Iterator[tuple[str, Searcher]]:
    has_even_steps = have_one_length(kind.directions)
    has_weights = kind.is_by_length and (kind.has_jumps or kind.has_prices or not has_even_steps)
    # Where all moves into a cell cost the same, the first way to it is a best one.
    if has_weights and (kind.has_jumps or not has_even_steps):
        yield "stops on first seeing the goal", Searcher(stops_on_sight=True)
        yield "never lowers a cost", Searcher(lowers=False)
    yield "closes a cell when it is pushed", Searcher(estimate=1, lowers=False)
    yield "an estimate that is too high", Searcher(estimate=2)
    if has_weights:
        yield "ignores the weights", Searcher(weighs=False)
    yield "a heap or a queue taken as a stack", Searcher(takes_newest=True, lowers=False)
    if kind.is_a_table:
        yield "an index that wraps round", Searcher(wraps=True)
        for number, way in enumerate(kind.directions):
            yield f"never moves {way.name}", Searcher(lacks=number)
        allowed = {way.step for way in kind.directions}
        for way in RULES["queen"].directions(2):
            if way.step not in allowed:
                yield f"also moves {way.name}", Searcher(adds=(way,))
