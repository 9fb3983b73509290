"""Distances, shortest paths and their count. Cells are row-major indices throughout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from jumpgraph import progress
from jumpgraph.board import Ints, distinct
from jumpgraph.graph import BoardGraph, Digraph

UNREACHABLE = -1


def breadth_first(graph: Digraph, sources: Ints) -> tuple[Ints, Ints]:
    """Search from all `sources` at once: each node's depth and its parent, both -1 for none.

    scipy starts from one node, so an extra node that leads to the sources is the root. Of
    equally near sources, a node descends from the one listed first. Linear in the graph.
    """
    from scipy.sparse.csgraph import breadth_first_order

    root, indptr, indices = graph.size, graph.indptr, graph.indices
    del graph  # edges are the largest things in memory, so each copy is let go at once
    indices = np.concatenate([indices, sources], dtype=np.int32)
    indptr = np.append(indptr, np.int32(len(indices)))
    progress.report("Measuring distances")
    order, parents = breadth_first_order(Digraph(indptr, indices).for_csgraph(), root)
    del indptr, indices

    sizes = _level_sizes(order, parents)
    depths = np.full(root + 1, UNREACHABLE, dtype=np.int32)
    depths[order] = np.repeat(np.arange(-1, len(sizes) - 1, dtype=np.int32), sizes)
    parents[sources] = -1
    return depths[:root], np.maximum(parents, -1, out=parents)[:root]


def _level_sizes(order: Ints, parents: Ints) -> Ints:
    """How many nodes each level of a breadth-first search holds, the root's level first.

    A level ends where the children of the level before it end, so the ends form a chain, which
    scipy can follow. An array operation a level would take seconds on a million-move corridor.
    """
    from scipy.sparse.csgraph import breadth_first_order

    children = np.zeros(len(parents), dtype=np.int32)
    np.add.at(children, parents[order[1:]], np.int32(1))
    last_child = np.cumsum(children[order], dtype=np.int32)
    del children
    chain = Digraph(np.arange(len(order) + 1, dtype=np.int32), last_child)
    ends: Ints = breadth_first_order(chain.for_csgraph(), 0, return_predecessors=False)
    return np.diff(ends, prepend=np.int32(-1))


def follow(next_cell: Ints, cell: int) -> Iterator[int]:
    """The cells from `cell` on, until one has no next."""
    after = next_cell.data
    while cell >= 0:
        yield cell
        cell = after[cell]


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

        backwards = [graph.reversed()]
        goals = graph.board.goal_indices
        one_away = distinct(backwards[0].edges_from(goals)[1])
        before = distinct(backwards[0].edges_from(one_away)[1])
        two_away = np.setdiff1d(before, one_away, assume_unique=True)
        two_away = two_away[np.argsort(self._jumps[two_away], kind="stable")]
        sources = np.concatenate([goals, one_away, two_away])
        # Popping hands over the only reference, so that the search can free the edges early.
        self.distance, self.next_cell = breadth_first(backwards.pop(), sources)

        self.distance[self.distance >= 0] += 2
        self.distance[goals], self.distance[one_away] = 0, 1
        cells, landings = graph.edges_from(sources)
        closer = (self.distance[landings] == self.distance[cells] - 1).nonzero()[0]
        first_closer = closer[np.flatnonzero(np.diff(cells[closer], prepend=-1))]
        self.next_cell[cells[first_closer]] = landings[first_closer]

    def best_path(self, cell: int) -> Iterator[int]:
        """The best shortest path from a winning cell."""
        return follow(self.next_cell, cell)

    def previous_jump(self, cell: int) -> int:
        """The next-to-last jump of the best path from a cell two or more moves from a goal.

        Paths merge, so answers are kept: all calls together visit each cell at most once.
        """
        known, distance, walked = self._previous_jumps, self.distance.data, []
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
