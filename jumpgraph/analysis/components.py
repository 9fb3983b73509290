"""Strongly connected components, sinks, and the three classes that follow from them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from jumpgraph.analysis.paths import UNREACHABLE, breadth_first, follow
from jumpgraph.board import Ints, Mask, distinct
from jumpgraph.graph import BoardGraph
from jumpgraph.support import progress

CLASSES = ("winning", "trapped", "cycling")
WINNING, TRAPPED, CYCLING, WALL = range(4)


class Components:
    """The strongly connected components of a board's graph. Linear in the graph."""

    def __init__(self, graph: BoardGraph) -> None:
        from scipy.sparse.csgraph import connected_components

        progress.report("Finding components")
        self.graph = graph
        found, self._labels = connected_components(graph.for_csgraph(), connection="strong")
        self._sizes = np.zeros(found, dtype=np.int32)
        np.add.at(self._sizes, self._labels, np.int32(1))

        self.count = int(found) - (graph.size - graph.nodes)  # scipy counts each wall as one
        self.cyclic = int(np.count_nonzero(self._sizes > 1))  # no cell jumps to itself
        self.largest = int(self._sizes.max())

    @property
    def on_cycle(self) -> Mask:
        has_cycle: Mask = self._sizes > 1
        return np.asarray(has_cycle[self._labels])

    @cached_property
    def first_cells(self) -> Ints:
        """The first cell of each component, in row-major order: this order numbers them."""
        first = np.full(len(self._sizes), self.graph.size, dtype=np.int32)
        np.minimum.at(first, self._labels, np.arange(self.graph.size, dtype=np.int32))
        return np.sort(first[~self.graph.board.walls.ravel()[first]])

    @cached_property
    def labels(self) -> Ints:
        """The number of each cell's component; -1 on walls."""
        numbers = np.full(len(self._sizes), -1, dtype=np.int32)
        numbers[self._labels[self.first_cells]] = np.arange(self.count)
        return np.asarray(numbers[self._labels])

    @cached_property
    def sizes(self) -> Ints:
        """How many cells each component holds, by its number."""
        return np.asarray(self._sizes[self._labels[self.first_cells]])

    def condensation(self) -> tuple[Ints, Ints]:
        """The sources and targets of the edges between components, each edge once, in order."""
        sources = np.repeat(self.labels, self.graph.out_degrees)
        targets = self.labels[self.graph.indices]
        across = sources != targets
        pairs = distinct(sources[across].astype(np.int64) * self.count + targets[across])
        return pairs // self.count, pairs % self.count

    def loop_from(self, cell: int) -> Iterator[int]:
        """A walk inside the component of a cell on a cycle, up to the first cell that repeats."""
        labels = self._labels.data
        seen = set()
        while cell not in seen:
            yield cell
            seen.add(cell)
            inside = [to for to in self.graph.successors(cell) if labels[to] == labels[cell]]
            cell = next((to for to in inside if to in seen), inside[0])
        yield cell


def find_sinks(graph: BoardGraph) -> Mask:
    """The cells that are no goal and have no move."""
    sinks: Mask = (graph.indptr[1:] == graph.indptr[:-1]) & ~graph.board.walls.ravel()
    sinks[graph.board.goal_indices] = False
    return sinks


def classify(components: Components, distance_to_goal: Ints) -> Ints:
    """WINNING, TRAPPED, CYCLING or WALL for each cell.

    A losing cell leads only to losing cells, so the search for those that reach a cycle needs
    no edge of a winning one.
    """
    progress.report("Classifying cells")
    graph = components.graph
    losing = distance_to_goal == UNREACHABLE
    classes = np.where(losing, np.int8(TRAPPED), np.int8(WINNING))
    on_losing_cycle = losing & components.on_cycle
    if on_losing_cycle.any():
        classes[_ways_to(on_losing_cycle, graph, losing)[0] != UNREACHABLE] = CYCLING
    classes[graph.board.walls.ravel()] = WALL
    return classes


class Evidence:
    """Why losing cells lose: the way into a sink, or the way into a cycle and once round it."""

    def __init__(self, components: Components, classes: Ints) -> None:
        self._components = components
        self._classes = classes

    @cached_property
    def _towards_sink(self) -> Ints:
        graph = self._components.graph
        trapped = self._classes == TRAPPED
        return _ways_to(find_sinks(graph), graph, trapped)[1]

    @cached_property
    def _towards_cycle(self) -> Ints:
        cycling = self._classes == CYCLING
        return _ways_to(cycling & self._components.on_cycle, self._components.graph, cycling)[1]

    def walk(self, cell: int) -> Iterator[int]:
        if self._classes[cell] == TRAPPED:
            yield from follow(self._towards_sink, cell)
        else:
            *way_in, entrance = follow(self._towards_cycle, cell)
            yield from way_in
            yield from self._components.loop_from(entrance)


def _ways_to(targets: Mask, graph: BoardGraph, through: Mask) -> tuple[Ints, Ints]:
    """Each cell's distance to the nearest target and the next cell on its way, via `through`."""
    return breadth_first(graph.only_from(through & ~targets).reversed(), np.flatnonzero(targets))
