"""A* over many pairs of cells, against networkx on a graph that is already built.

python -m benchmarks.queries
"""

import math
import statistics
import time
from typing import Any

import networkx as nx
import numpy as np

import jumpgraph as jg

ROUNDS = 3


def octile(cell: Any, goal: Any) -> float:
    down, across = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return float(max(down, across) + (math.sqrt(2) - 1) * min(down, across))


def compare(side: int, count: int) -> None:
    """A fifth of the cells are walls, and the pairs lie in the largest component."""
    rng = np.random.default_rng(1)
    walls = rng.random((side, side)) < 0.2
    analysis = jg.analyze(jg.Board(~walls, walls=walls, goals=[], moves="octile"))
    cells = np.argwhere(analysis.component_labels == analysis.components.sizes.argmax())
    pairs = [tuple(map(tuple, pair)) for pair in rng.choice(cells, (count, 2)).tolist()]
    graph = jg.to_networkx(analysis, cells=True)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        costs = jg.compare(analysis.board, ["astar"], pairs)["cost"]
        between = time.perf_counter()
        paths = [nx.astar_path(graph, *pair, heuristic=octile) for pair in pairs]
        ours.append(between - began)
        theirs.append(time.perf_counter() - between)
    if not np.allclose(costs, [nx.path_weight(graph, path, "weight") for path in paths]):
        raise SystemExit("the costs disagree")
    one, other = statistics.median(ours), statistics.median(theirs)
    print(f"| {side}×{side} | {count} | {one:.2f} | {other:.2f} | {one / other:.1f}× |")


if __name__ == "__main__":
    print("| map | pairs | `compare` | networkx | ratio |\n|---|--:|--:|--:|--:|")
    compare(50, 300)
    compare(512, 150)
