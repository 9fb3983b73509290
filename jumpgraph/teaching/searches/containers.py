"""The containers of the textbook. They work anywhere; in a recorded search they are also seen."""

import heapq
import itertools
import operator
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from numbers import Integral
from typing import Any

from jumpgraph.board import Cell
from jumpgraph.support.errors import CallError
from jumpgraph.support.words import shown
from jumpgraph.teaching.searches.steps import tell


class Frontier:
    """Cells that wait their turn. `name` is what the views call the container.

    An entry may also be a tuple that begins with its cell, such as (cell, path).
    """

    name: str
    _cells: deque[Cell]

    def __init__(self, *cells: Cell, name: str | None = None) -> None:
        self.name = name or type(self).__name__.lower()
        self._cells = deque()
        for cell in cells:
            self.push(cell)

    def push(self, cell: Cell) -> None:
        self._cells.append(cell)
        tell("discover", cell, self)

    def __len__(self) -> int:
        return len(self._cells)


def cell_in(entry: Any, dimensions: int) -> Any:
    """
    >>> [cell_in(entry, 2) for entry in [(0, 1), ((0, 1), "path"), (0, 1, "path")]]
    [(0, 1), (0, 1), (0, 1)]
    """
    is_plain = type(entry) is tuple and len(entry) == dimensions and type(entry[0]) is int
    if is_plain or isinstance(entry, Integral):
        return entry
    is_a_pair = isinstance(entry, tuple) and entry and isinstance(entry[0], tuple | list)
    with suppress(TypeError):
        cell = tuple(map(operator.index, (entry[0] if is_a_pair else entry)[:dimensions]))
        if len(cell) == dimensions:
            return cell
    raise CallError(
        f"cannot tell which cell {shown(entry)} is about, so it cannot be shown. Push a cell, or "
        "a tuple that begins with one, such as (cell, path)"
    )


class Queue(Frontier):
    """First in, first out.

    >>> Queue((0, 0), (0, 1)).pop()
    (0, 0)
    """

    def pop(self) -> Cell:
        cell = self._cells.popleft()
        tell("take", cell, self)
        return cell


class Stack(Frontier):
    """Last in, first out.

    >>> Stack((0, 0), (0, 1)).pop()
    (0, 1)
    """

    def pop(self) -> Cell:
        cell = self._cells.pop()
        tell("take", cell, self)
        return cell


def rank_on_heap(g: float | None, h: float) -> tuple[float, float]:
    """f and h, cut to 11 digits: the order in which costs were added must not break a tie."""
    return _cut((g or 0) + h), _cut(h)


@lru_cache(maxsize=2**14)  # only for speed: the same costs come again and again
def _cut(cost: float) -> float:
    return float(f"{cost:.11g}") if isinstance(cost, float) else cost


class Heap:
    """Least f = g + h first; then least h; then first in.

    >>> heap = Heap()
    >>> heap.push((0, 0), g=1, h=4)
    >>> heap.push((0, 1), g=2, h=1)
    >>> heap.pop()
    (0, 1)
    """

    def __init__(self, *, name: str = "heap") -> None:
        self.name = name
        self._arrivals = itertools.count()
        self._entries: list[tuple[float, float, int, Cell]] = []

    def push(self, cell: Cell, *, g: float | None = None, h: float = 0) -> None:
        """`g` is the cost so far, if it counts, and `h` the estimate of the cost to come."""
        f, rest = rank_on_heap(g, h)
        heapq.heappush(self._entries, (f, rest, next(self._arrivals), cell))
        tell("discover", cell, self, (g, h))

    def pop(self) -> Cell:
        cell = heapq.heappop(self._entries)[-1]
        tell("take", cell, self)
        return cell

    def __len__(self) -> int:
        return len(self._entries)


class Trail:
    """The path that a recursive search stands on: it grows on the way in and shrinks on retreat.

    >>> trail = Trail()
    >>> trail.enter((0, 0)); trail.enter((0, 1)); trail.leave()
    >>> list(trail)
    [(0, 0)]
    """

    name = "trail"

    def __init__(self) -> None:
        self._cells: list[Cell] = []

    def enter(self, cell: Cell) -> None:
        parent = self._cells[-1] if self._cells else None
        self._cells.append(cell)
        tell("enter", cell, self, parent)

    def leave(self) -> None:
        tell("leave", self._cells.pop(), self)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)


class Labels(dict[Any, Any]):
    """A dictionary whose values the views show. A key is a cell, or a pair of cells for an edge.

    >>> index = Labels("index")
    >>> index[0, 0] = 7
    >>> index
    {(0, 0): 7}
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def __setitem__(self, cell: Any, value: Any) -> None:
        if self.get(cell) != value:
            super().__setitem__(cell, value)
            tell("label", cell, self, value)


def start_over(reason: str) -> None:
    """Clear the board in the views, for a search that begins again.

    >>> import jumpgraph as jg
    >>> trace = jg.search(jg.Board([1, 0], starts=[0]), lambda problem: start_over("second try"))
    >>> [(step.kind, step.value) for step in trace.steps]
    [('restart', 'second try')]
    """
    tell("restart", value=reason)
