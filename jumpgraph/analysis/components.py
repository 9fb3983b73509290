"""Strongly connected components, sinks, and the three classes that follow from them."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from jumpgraph.analysis.paths import UNREACHABLE, breadth_first, follow, reached_from
from jumpgraph.board import Ints, Mask, distinct
from jumpgraph.graph import BoardGraph, Digraph
from jumpgraph.support import progress

CLASSES = ("winning", "trapped", "cycling")
WINNING, TRAPPED, CYCLING, WALL = range(4)


class Components:
    """The strongly connected components of a graph, but for its `walls`. Linear in the graph."""

    def __init__(self, graph: Digraph, backwards: Digraph, walls: Mask) -> None:
        progress.report("Finding components")
        self.graph = graph
        self.walls = walls
        self._labels, self._sizes = _labels_and_sizes(graph, backwards)
        self.count = len(self._sizes) - int(np.count_nonzero(walls))  # each wall counts as one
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
        return np.sort(first[~self.walls[first]])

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
        sources = self.labels[self.graph.sources]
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


def _labels_and_sizes(graph: Digraph, backwards: Digraph) -> tuple[Ints, Ints]:
    """Most large boards have one giant component, which two searches find faster than scipy."""
    in_giant = _component_of(_busy_node(graph, backwards), graph, backwards)
    giant_size = np.int32(np.count_nonzero(in_giant))
    if giant_size < graph.size / 2:
        return _by_scipy(graph)
    rest = np.flatnonzero(~in_giant)
    labels_of_rest, sizes = _by_scipy(graph.among(rest))
    labels = np.full(graph.size, len(sizes), dtype=np.int32)
    labels[rest] = labels_of_rest
    return labels, np.append(sizes, giant_size)


def _by_scipy(graph: Digraph) -> tuple[Ints, Ints]:
    from scipy.sparse.csgraph import connected_components

    count, labels = connected_components(graph.for_csgraph(), connection="strong")
    sizes = np.zeros(count, dtype=np.int32)
    np.add.at(sizes, labels, np.int32(1))
    return labels, sizes


def _busy_node(graph: Digraph, backwards: Digraph) -> int:
    """Of a sample, the one with the most ways through it. It is likely to be in the giant."""
    sample = np.linspace(0, graph.size - 1, 1000, dtype=np.int32)
    ways_out, ways_in = (g.indptr[sample + 1] - g.indptr[sample] for g in (graph, backwards))
    return int(sample[np.argmax(ways_in * ways_out)])


def _component_of(node: int, graph: Digraph, backwards: Digraph) -> Mask:
    """The nodes that it leads to and that lead to it."""
    is_ahead, is_behind = np.zeros((2, graph.size), dtype=bool)
    is_ahead[reached_from(graph, node)] = True
    is_behind[reached_from(backwards, node)] = True
    return np.asarray(is_ahead & is_behind)


def find_sinks(graph: BoardGraph) -> Mask:
    """The cells that are no goal and have no move."""
    sinks: Mask = (graph.indptr[1:] == graph.indptr[:-1]) & ~graph.board.walls.ravel()
    sinks[graph.board.goal_indices] = False
    return sinks


def classes_of(components: Components, on_cycle: Mask, distance_to_goal: Ints) -> Ints:
    """WINNING, TRAPPED, CYCLING or WALL for each cell.

    A losing cell leads only to losing cells, so the search for those that reach a cycle needs
    no edge of a winning one.
    """
    progress.report("Classifying cells")
    graph = components.graph
    losing = distance_to_goal == UNREACHABLE
    classes = np.where(losing, np.int8(TRAPPED), np.int8(WINNING))
    on_losing_cycle = losing & on_cycle
    if on_losing_cycle.any():
        cells, distances, _ = _ways_to(on_losing_cycle, graph, losing & (graph.out_degrees > 0))
        classes[cells[distances != UNREACHABLE]] = CYCLING
    classes[components.walls] = WALL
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
        return _next_cells(graph.out_degrees == 0, graph, trapped)

    @cached_property
    def _towards_cycle(self) -> Ints:
        cycling = self._classes == CYCLING
        return _next_cells(cycling & self._components.on_cycle, self._components.graph, cycling)

    def walk(self, cell: int) -> Iterator[int]:
        if self._classes[cell] == TRAPPED:
            yield from follow(self._towards_sink, cell)
        else:
            *way_in, entrance = follow(self._towards_cycle, cell)
            yield from way_in
            yield from self._components.loop_from(entrance)


def _ways_to(targets: Mask, graph: Digraph, through: Mask) -> tuple[Ints, Ints, Ints]:
    """Search backwards from the targets, in a graph of only the cells `through`, which are few.

    It gives those cells and, for each, its distance and the place among them of its next cell.
    """
    cells = np.flatnonzero(through)
    return cells, *breadth_first(graph.among(cells).reversed(), np.flatnonzero(targets[cells]))


def _next_cells(targets: Mask, graph: Digraph, through: Mask) -> Ints:
    """For each cell of the board, the next on its way to the nearest target, or -1."""
    cells, _, places = _ways_to(targets, graph, through)
    next_cells = np.full(graph.size, -1, dtype=np.int32)
    next_cells[cells] = np.where(places < 0, -1, cells[places])
    return next_cells
