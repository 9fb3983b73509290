"""Places for the nodes of an acyclic graph, in layers and with few crossings (after Sugiyama)."""

import random
from collections.abc import Hashable
from itertools import combinations, pairwise
from statistics import fmean
from typing import Any

import networkx as nx
import numpy as np
from scipy.optimize import isotonic_regression

Places = dict[Hashable, tuple[float, int]]  # across the layer, and the number of the layer
Layers = list[list[Hashable]]

_TRIES = 12
_SWEEPS = 8
_BEND_WIDTH = 0.25  # a node is 1 wide


def layered(dag: Any) -> Places:
    """Every edge leads to a later layer, and nodes without edges out lie in the last one.

    An edge (a, b) that skips the layer n bends there, at the place of the key (a, b, n).
    """
    layers: Layers = [sorted(nodes) for nodes in nx.topological_generations(dag.reverse())][::-1]
    layer_of = {node: number for number, nodes in enumerate(layers) for node in nodes}
    steps = nx.DiGraph()
    steps.add_nodes_from(dag)
    for a, b in dag.edges:
        bends = [(a, b, number) for number in range(layer_of[a] + 1, layer_of[b])]
        nx.add_path(steps, [a, *bends, b])
        for bend in bends:
            layers[bend[2]].append(bend)
    rng = random.Random(0)
    tries = [
        _untangled(steps, [rng.sample(nodes, len(nodes)) for nodes in layers])
        for _ in range(_TRIES)
    ]
    layers = min(tries, key=lambda layers: _crossings(steps, layers))
    across = _straightened(steps, layers)
    return {node: (across[node], number) for number, nodes in enumerate(layers) for node in nodes}


def _untangled(steps: Any, layers: Layers) -> Layers:
    """Sort each layer by where its neighbours are, going down and up by turns."""
    place = {node: n / len(nodes) for nodes in layers for n, node in enumerate(nodes)}
    for _ in range(_SWEEPS):
        for neighbours, order in ((steps.pred, layers), (steps.succ, layers[::-1])):
            for nodes in order:
                nodes.sort(key=lambda node: fmean([place[n] for n in neighbours[node] or [node]]))
                place |= {node: n / len(nodes) for n, node in enumerate(nodes)}
    return layers


def _crossings(steps: Any, layers: Layers) -> int:
    place = {node: n for nodes in layers for n, node in enumerate(nodes)}
    gaps = ([(place[a], place[b]) for a, b in steps.edges(nodes)] for nodes in layers)
    return sum((a - c) * (b - d) < 0 for edges in gaps for (a, b), (c, d) in combinations(edges, 2))


def _straightened(steps: Any, layers: Layers) -> dict[Hashable, float]:
    """Move each node as near to its neighbours as the order of its layer allows."""
    across: dict[Hashable, float] = {}
    tight = []
    for nodes in layers:
        widths = [_BEND_WIDTH if isinstance(node, tuple) else 1 for node in nodes]
        tight.append(np.cumsum([0, *((a + b) / 2 for a, b in pairwise(widths))]))
        across |= zip(nodes, tight[-1] - tight[-1].mean(), strict=True)

    def wanted(node: Hashable) -> float:
        if isinstance(node, tuple):  # a long edge runs straight to its end
            return across[node[1]]
        return fmean([across[other] for other in [node, *nx.all_neighbors(steps, node)]])

    for _ in range(_SWEEPS):
        for nodes, packed in zip(layers[::-1], tight[::-1], strict=True):
            shifts = isotonic_regression(np.array(list(map(wanted, nodes))) - packed).x
            across |= zip(nodes, shifts + packed, strict=True)
    return across
