"""How many paths lead to a goal, shortest or not. Cells are row-major indices."""

import math
from collections import deque

import numpy as np

from jumpgraph.analysis.components import Components
from jumpgraph.analysis.paths import UNREACHABLE, GoalPaths, breadth_first
from jumpgraph.board import Mask
from jumpgraph.support import progress


def count_plays(paths: GoalPaths, components: Components, start: int) -> int | float:
    """The exact number, or `math.inf` if a cycle lies on the way. Linear, but for the digits."""
    if paths.distance[start] == UNREACHABLE:
        return 0
    on_cycle = components.on_cycle
    if on_cycle[list(paths.best_path(start))].any():  # the usual case, which needs no search
        return math.inf
    is_reached = breadth_first(paths.graph, np.array([start]))[0] != UNREACHABLE
    on_the_way = is_reached & (paths.distance != UNREACHABLE)
    return math.inf if on_cycle[on_the_way].any() else _count(paths, start, on_the_way)


def _count(paths: GoalPaths, start: int, on_the_way: Mask) -> int:
    """In topological order: a cell passes its count on once all its ways in have been counted."""
    graph = paths.graph
    distance = paths.distance.data
    is_useful = on_the_way.data
    ways_in = np.bincount(graph.only_from(on_the_way).indices, minlength=graph.size).data
    ways = {start: 1}
    ready = deque([start])
    plays = 0
    cells = int(on_the_way.sum())
    for done in range(cells):
        if done % 4096 == 0:
            progress.report("Counting plays", done / cells)
        cell = ready.popleft()
        count = ways.pop(cell)  # counts can be huge, so none is kept longer than it is needed
        if distance[cell] == 0:
            plays += count
        for landing in graph.successors(cell):
            if is_useful[landing]:
                ways[landing] = ways.get(landing, 0) + count
                ways_in[landing] -= 1
                if ways_in[landing] == 0:
                    ready.append(landing)
    return plays
