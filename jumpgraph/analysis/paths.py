"""Distances, shortest paths and their count. Cells are row-major indices throughout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Ints, distinct
from jumpgraph.graph import BoardGraph, Digraph
from jumpgraph.support import progress

UNREACHABLE = -1


def breadth_first(graph: Digraph, sources: Ints) -> tuple[Ints, Ints]:
    """Search from all `sources` at once: each node's depth and its parent, both -1 for none.

    Of equally near sources, a node descends from the one listed first. Linear in the graph.
    """
    graph = _with_root(graph, sources)
    order, parents = _search_from_root(graph)
    del graph  # edges are the largest things in memory, so they go as soon as they can
    return _search_tree(order, parents, sources)


def _with_root(graph: Digraph, sources: Ints) -> Digraph:
    """The graph with one more node, which leads to the sources: scipy starts from one node."""
    indices = np.concatenate([graph.indices, sources], dtype=np.int32)
    return Digraph(np.append(graph.indptr, np.int32(len(indices))), indices)


def _search_from_root(graph: Digraph) -> tuple[Ints, Ints]:
    """The nodes in the order in which they are reached, and each node's parent."""
    from scipy.sparse.csgraph import breadth_first_order

    progress.report("Measuring distances")
    order, parents = breadth_first_order(graph.for_csgraph(), graph.size - 1)
    return order, parents


def _search_tree(order: Ints, parents: Ints, sources: Ints) -> tuple[Ints, Ints]:
    """Each node's depth and parent, as if the root had never been there."""
    depths = _generations(order, parents, np.array([len(sources)]))
    parents[sources] = -1
    return depths, np.maximum(parents, -1, out=parents)[:-1]


def _generations(order: Ints, parents: Ints, groups: Ints) -> Ints:
    """Number the groups of sources, then the children of each group, then theirs, and so on.

    `groups` are the numbers of sources up to the end of each group. With a single group, a node's
    number is its depth. A generation ends where the children of its parents' generation end, so
    the ends form chains, which scipy can follow. An array operation for each generation would
    take seconds on a million-move corridor.
    """
    children = np.zeros(len(parents), dtype=np.int32)
    np.add.at(children, parents[order[1:]], np.int32(1))
    last_child = np.cumsum(children[order], dtype=np.int32)
    del children
    chains = _with_root(Digraph(np.arange(len(order) + 1, dtype=np.int32), last_child), groups)
    del last_child
    sizes = np.diff(_search_from_root(chains)[0][1:], prepend=np.int32(0))
    del chains
    numbers = np.full(len(parents) - 1, UNREACHABLE, dtype=np.int32)
    numbers[order[1:]] = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return numbers


def follow(next_cell: Ints, cell: int) -> Iterator[int]:
    """The cells from `cell` on, until one has no next."""
    after = next_cell.data
    while cell >= 0:
        yield cell
        cell = after[cell]


def path_between(graph: Digraph, source: int, target: int) -> list[int]:
    """A shortest path, or no cells if there is none."""
    depths, parents = breadth_first(graph, np.array([source]))
    return [] if depths[target] == UNREACHABLE else list(follow(parents, target))[::-1]


def least_lengths(graph: BoardGraph) -> NDArray[np.float64]:
    """For each cell, the least sum of jumps on a path to a goal, or inf."""
    from scipy.sparse.csgraph import dijkstra

    board = graph.board
    lengths = graph.for_csgraph()
    lengths.data = np.repeat(board.jumps.ravel(), graph.out_degrees).astype(np.float64)
    least = dijkstra(lengths.T, indices=board.goal_indices, min_only=True)
    return np.reshape(least, board.shape)


class GoalPaths:
    """Every cell's distance to a goal, and the next cell of its best shortest path.

    The best path is the one whose next-to-last jump is smallest. That jump leaves a cell two
    moves from a goal, so the backward search starts from those cells, smallest jump first, and
    every further cell inherits the best of them that it can reach.
    """

    def __init__(self, graph: BoardGraph) -> None:
        self.graph = graph
        self._jumps = graph.board.jumps.ravel()
        self._previous_jumps: dict[int, int] = {}

        backwards = graph.reversed()
        goals = graph.board.goal_indices
        one_away = distinct(backwards.edges_from(goals)[1])
        before = distinct(backwards.edges_from(one_away)[1])
        two_away = np.setdiff1d(before, one_away, assume_unique=True)
        two_away = two_away[np.argsort(self._jumps[two_away], kind="stable")]
        self._sources = sources = np.concatenate([goals, one_away, two_away])

        # The steps of `breadth_first`. Calling it would keep two copies of the edges in memory.
        backwards = _with_root(backwards, sources)
        order, parents = _search_from_root(backwards)
        del backwards
        self.distance, self.next_cell = _search_tree(order, parents, sources)

        # The search gave every source the depth 0 and no next cell. Put that right.
        self.distance[self.distance >= 0] += 2
        self.distance[goals] = 0
        self.distance[one_away] = 1
        cells, landings = graph.edges_from(sources)
        closer = (self.distance[landings] == self.distance[cells] - 1).nonzero()[0]
        first_closer = closer[np.flatnonzero(np.diff(cells[closer], prepend=-1))]
        self.next_cell[cells[first_closer]] = landings[first_closer]

    def ranks(self) -> Ints:
        """Each cell's place by distance, and then by the best next-to-last jump; or UNREACHABLE.

        The same search again. It meets the cells in just that order.
        """
        sources = self._sources
        distance = self.distance[sources]
        kinds = np.where(distance < 2, distance - 2, self._jumps[sources])
        groups = np.append(np.flatnonzero(np.diff(kinds)) + 1, len(sources))
        order, parents = _search_from_root(_with_root(self.graph.reversed(), sources))
        return _generations(order, parents, groups)

    def best_path(self, cell: int) -> Iterator[int]:
        """The best shortest path from a winning cell."""
        return follow(self.next_cell, cell)

    def previous_jump(self, cell: int) -> int:
        """The next-to-last jump of the best path from a cell two or more moves from a goal.

        Paths merge, so answers are kept: all calls together visit each cell at most once.
        """
        known = self._previous_jumps
        distance = self.distance.data
        walked = []
        for step in self.best_path(cell):
            if step in known or distance[step] == 2:
                break
            walked.append(step)
        jump = known.get(step) or int(self._jumps[step])
        known.update(dict.fromkeys(walked, jump))
        return jump

    def closer(self, cell: int) -> list[int]:
        """Where one move leads that brings a winning cell nearer to a goal."""
        distance = self.distance.data
        wanted = distance[cell] - 1
        return [landing for landing in self.graph.successors(cell) if distance[landing] == wanted]

    def every_path(self, start: int) -> Iterator[list[int]]:
        """All shortest paths, one at a time: the best first, the rest in order of direction."""
        if self.distance[start] == UNREACHABLE:
            return
        best = list(self.best_path(start))
        yield list(best)
        path: list[int] = []
        pending = [(0, start)]
        while pending:
            depth, cell = pending.pop()
            path[depth:] = [cell]
            if len(path) == len(best) and path != best:
                yield list(path)
            pending += [(depth + 1, landing) for landing in reversed(self.closer(cell))]

    def counts(self, starts: Iterable[int]) -> dict[int, int]:
        """How many shortest paths lead from each start, exactly.

        Only cells on those paths are visited, once for all starts. Counts can have thousands of
        digits, so no more than two levels of them are kept.
        """
        found = dict.fromkeys(starts, 0)
        levels: defaultdict[int, list[int]] = defaultdict(list)
        for start in found:
            levels[int(self.distance[start])].append(start)
        deepest = max(levels, default=0)
        for distance in range(deepest, 0, -1):
            progress.report("Counting paths", (deepest - distance) / deepest / 2)
            nearer = {landing for cell in levels[distance] for landing in self.closer(cell)}
            levels[distance - 1] = list(nearer.union(levels[distance - 1]))

        ways = dict.fromkeys(levels[0], 1)
        for distance in range(deepest + 1):
            if distance > 0:
                progress.report("Counting paths", (deepest + distance) / deepest / 2)
                ways = {
                    cell: sum([ways.get(landing, 0) for landing in self.graph.successors(cell)])
                    for cell in levels.pop(distance)
                }
            for start in ways.keys() & found.keys():
                found[start] = ways[start]
        return found
