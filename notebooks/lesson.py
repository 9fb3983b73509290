"""What the lessons share."""

import random
from collections.abc import Callable
from itertools import combinations

import networkx as nx

Position = dict[str, tuple[float, float]]


def check(holds: Callable[[], object], hint: str) -> None:
    """Call `holds`, and say whether the exercise is done. A fault in it stops nothing."""
    try:
        print("Correct." if holds() else f"Not yet. {hint}")
    except Exception as error:
        print(f"Not yet ({type(error).__name__}: {error}). {hint}")


def layers(dag: nx.DiGraph) -> Position:
    """Places for a small acyclic graph, so that its edges point down and seldom cross."""
    levels = list(nx.topological_generations(dag.reverse()))
    width, rng = max(map(len, levels)), random.Random(0)
    position = {
        node: (float(x), float(y)) for y, level in enumerate(levels) for x, node in enumerate(level)
    }
    least = _clutter(dag, position)
    for _ in range(2000):
        node = rng.choice(list(dag))
        old, new = position[node], (float(rng.randrange(width + 1)), position[node][1])
        swapped = {n: old if place == new else place for n, place in position.items()} | {node: new}
        if (clutter := _clutter(dag, swapped)) <= least + rng.expovariate(2):
            position, least = swapped, clutter
    return position


def _clutter(dag: nx.DiGraph, position: Position) -> float:
    """A penalty for edges that are long, that cross, or that pass through a node."""

    def x_at(edge: tuple[str, str], y: float) -> float:
        (x0, y0), (x1, y1) = position[edge[0]], position[edge[1]]
        return x0 + (x1 - x0) * (y - y0) / (y1 - y0)

    total = 0.0
    for edge in dag.edges:
        (x0, top), (x1, bottom) = position[edge[0]], position[edge[1]]
        hits = sum(bottom < y < top and abs(x_at(edge, y) - x) < 0.45 for x, y in position.values())
        total += abs(x1 - x0) / 2 + 5 * hits
    for a, b in combinations(dag.edges, 2):
        top = min(position[a[0]][1], position[b[0]][1])
        bottom = max(position[a[1]][1], position[b[1]][1])
        gaps = [x_at(a, y) - x_at(b, y) for y in (top, bottom)]
        total += 2 * (bottom < top and gaps[0] * gaps[1] < 0)
    return total
