"""Distances, shortest paths and their count. Cells are row-major indices throughout."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from jumpgraph.board import Ints, distinct
from jumpgraph.graph import BoardGraph, Digraph
from jumpgraph.support import progress

UNREACHABLE = -1
_BLOCK = 2**17  # nodes at a time: fresh large arrays are slow, and take much memory


def breadth_first(graph: Digraph, sources: Ints) -> tuple[Ints, Ints]:
    """Search from all `sources` at once: each node's depth and its parent, both -1 for none.

    Of equally near sources, a node descends from the one listed first. Linear in the graph.
    """
    sources = sources[np.sort(np.unique(sources, return_index=True)[1])]  # players may share one
    return _search_tree(_with_root(graph, sources), sources)


def reached_from(graph: Digraph, source: int) -> Ints:
    """The nodes that a search from one node meets, in that order."""
    from scipy.sparse.csgraph import breadth_first_order

    order: Ints = breadth_first_order(graph.for_csgraph(), source, return_predecessors=False)
    return order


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


def _search_tree(rooted: Digraph, sources: Ints, depth: int = 0) -> tuple[Ints, Ints]:
    """Each node's depth and parent, as if the root had never been there. Sources have `depth`."""
    order, parents = _search_from_root(rooted)
    depths = _generations(order, parents, np.array([len(sources)]), depth)
    parents[sources] = -1
    return depths, np.maximum(parents, -1, out=parents)[:-1]


def _generations(order: Ints, parents: Ints, groups: Ints, first: int = 0) -> Ints:
    """Number the groups of sources, then the children of each group, then theirs, and so on.

    `groups` are the numbers of sources up to the end of each group. With a single group, a node's
    number is its depth. A generation ends at the last child of its parents' generation.
    """
    last_child = _last_children(order, parents)
    is_end = np.zeros(len(order), dtype=bool)
    is_end[groups] = True
    numbers = np.full(len(parents), UNREACHABLE, dtype=np.int32)
    for block in progress.blocks("Measuring distances", len(order), _BLOCK):
        ends = _followed(last_child[block] - block.start, np.flatnonzero(is_end[block]))
        is_end[last_child[block][ends]] = True
        ends_so_far = first + np.cumsum(is_end[block], dtype=np.int32)
        numbers[order[block]] = ends_so_far - is_end[block]
        first = int(ends_so_far[-1])
    return numbers[:-1]


def _last_children(order: Ints, parents: Ints) -> Ints:
    """For each place in `order`, the place of the last child of any node up to there."""
    children = np.zeros(len(parents), dtype=np.int32)
    for start in range(1, len(order), _BLOCK):
        np.add.at(children, parents.take(order[start : start + _BLOCK]), np.int32(1))
    last_child = np.empty_like(order)
    for start in range(0, len(order), _BLOCK):
        children.take(order[start : start + _BLOCK], out=last_child[start : start + _BLOCK])
    return np.cumsum(last_child, out=last_child)


def _followed(links: Ints, sources: Ints) -> Ints:
    """The places that are met by following `links` from `sources`, until they lead out.

    scipy does it, since an array operation for each link would take seconds on a long corridor.
    """
    root = len(links)
    chains = Digraph(np.arange(root + 1, dtype=np.int32), np.minimum(links, root))
    return reached_from(_with_root(chains, sources), root)[1:]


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

        self.backwards = _with_root(backwards, sources)  # no edge leads to the root
        del backwards  # edges are the largest things in memory
        self.distance, self.next_cell = _search_tree(self.backwards, sources, depth=2)

        # The search gave every source the same depth, and no next cell. Put that right.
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
        return _generations(*_search_from_root(self.backwards), groups)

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
