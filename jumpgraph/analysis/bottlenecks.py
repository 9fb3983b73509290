"""The cells that every path to a goal must pass. Cells are row-major indices."""

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.graph import BoardGraph, Digraph
from jumpgraph.support import progress


def find_bottlenecks(graph: BoardGraph, path: Ints) -> Ints:
    """Of the cells inside a shortest path to a goal, those that no detour skips. Linear.

    A bottleneck lies on every path, so it lies on this one. And a cell of this path can be avoided
    exactly if a detour leaves the path before it, and rejoins the path or reaches a goal after it.
    """
    if len(path) < 3:
        return path[:0]
    left_at = _earliest_departures(graph, path)
    rejoined = np.append(left_at[path[:-1]], left_at[graph.board.goal_indices].min())
    earliest_past = np.minimum.accumulate(rejoined[::-1])[::-1][2:]  # for places 1, 2, …
    return np.asarray(path[1:-1][earliest_past >= np.arange(1, len(path) - 1)])


def _earliest_departures(graph: BoardGraph, path: Ints) -> Ints:
    """For each cell, the first place on the path from which a detour leads to it.

    That is a search from each cell of the path in turn, which never goes on from the path and
    skips what earlier ones have seen. One depth-first search does it all: the path's cells hand
    their edges to new nodes, and each new node leads last of all to the next one.
    """
    from scipy.sparse.csgraph import depth_first_order

    progress.report("Looking for detours")
    is_off_path = np.ones(graph.size, dtype=bool)
    is_off_path[path] = False
    detours = graph.only_from(is_off_path)

    departures = graph.size + np.arange(len(path), dtype=np.int32)
    degrees = graph.out_degrees[path]
    landings = graph.edges_from(path)[1]
    edges = np.insert(landings, np.cumsum(degrees)[:-1], departures[1:])
    ends = detours.indptr[-1] + np.cumsum(degrees + (departures < departures[-1]))
    whole = Digraph(
        np.concatenate([detours.indptr, ends], dtype=np.int32),
        np.concatenate([detours.indices, edges], dtype=np.int32),
    )
    order = depth_first_order(whole.for_csgraph(), graph.size, return_predecessors=False)
    left_at = np.full(whole.size, len(path), dtype=np.int32)
    left_at[order] = np.cumsum(order >= graph.size, dtype=np.int32) - 1
    return left_at
