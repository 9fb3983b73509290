"""The same analysis with other libraries: python peers.py LIBRARY BOARD prints its counts.

Each is written as a capable user of that library would: numpy reads the file and builds the
edges. A library finds the distances to the goal, the components, and who can reach a cycle.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
# Each cell's distance to the goal (inf for none), its component, and a search for the cells
# that can reach any of some others.
Findings = tuple[Array, Array, Callable[[Array], Array]]


def read(file: str) -> tuple[Array, Array]:
    with Path(file).open() as lines:
        (rows, columns), players = map(int, next(lines).split()), int(next(lines))
        jumps = np.loadtxt(lines, dtype=np.int32, max_rows=rows, ndmin=2)
        starts = np.loadtxt(lines, dtype=np.int32, max_rows=players, ndmin=2)
    return jumps, starts[:, 0] * columns + starts[:, 1]


def edges_of(jumps: Array) -> tuple[Array, Array]:
    (rows, columns), jump = jumps.shape, jumps.ravel().copy()
    jump[-1] = 0
    cell = np.arange(jumps.size, dtype=np.int32)
    row, column = np.divmod(cell, columns)
    sources, targets = [], []
    for room, stride in (
        (row, -columns),
        (rows - 1 - row, columns),
        (column, -1),
        (columns - 1 - column, 1),
    ):
        legal = (jump > 0) & (jump <= room)
        sources.append(cell[legal])
        targets.append(cell[legal] + stride * jump[legal])
    return np.concatenate(sources), np.concatenate(targets)


def with_scipy(size: int, sources: Array, targets: Array) -> Findings:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components, dijkstra, shortest_path

    backwards = coo_array((np.ones(len(sources)), (targets, sources)), (size, size)).tocsr()
    distance = shortest_path(backwards, indices=size - 1, unweighted=True)
    labels = connected_components(backwards, connection="strong")[1]

    def reaching(cells: Array) -> Array:
        return np.flatnonzero(np.isfinite(dijkstra(backwards, indices=cells, min_only=True)))

    return distance, labels, reaching


def with_igraph(size: int, sources: Array, targets: Array) -> Findings:
    import igraph

    graph = igraph.Graph(size, zip(sources.tolist(), targets.tolist(), strict=True), directed=True)
    distance = np.array(graph.distances(size - 1, mode="in")[0], dtype=float)
    labels = np.array(graph.connected_components("strong").membership)

    def reaching(cells: Array) -> Array:
        graph.add_vertex()
        graph.add_edges((cell, size) for cell in cells.tolist())
        return np.array(graph.subcomponent(size, mode="in")[1:])

    return distance, labels, reaching


def with_rustworkx(size: int, sources: Array, targets: Array) -> Findings:
    import rustworkx as rx

    backwards = rx.PyDiGraph()
    backwards.add_nodes_from([None] * (size + 1))
    backwards.add_edges_from_no_data(zip(targets.tolist(), sources.tolist(), strict=True))
    distance = np.full(size, np.inf)
    for depth, layer in enumerate(rx.bfs_layers(backwards, [size - 1])):
        distance[layer] = depth
    labels = _labels(size + 1, rx.strongly_connected_components(backwards))[:size]

    def reaching(cells: Array) -> Array:
        backwards.add_edges_from_no_data([(size, cell) for cell in cells.tolist()])
        return np.fromiter(rx.descendants(backwards, size), int)

    return distance, labels, reaching


def with_networkx(size: int, sources: Array, targets: Array) -> Findings:
    import networkx as nx

    backwards = nx.empty_graph(size, nx.DiGraph)
    backwards.add_edges_from(zip(targets.tolist(), sources.tolist(), strict=True))
    lengths = nx.single_source_shortest_path_length(backwards, size - 1)
    distance = np.full(size, np.inf)
    distance[list(lengths)] = list(lengths.values())
    labels = _labels(size, nx.strongly_connected_components(backwards))

    def reaching(cells: Array) -> Array:
        return [cell for layer in nx.bfs_layers(backwards, cells.tolist()) for cell in layer]

    return distance, labels, reaching


def _labels(size: int, components: Any) -> Array:
    labels = [0] * size
    for number, cells in enumerate(components):
        for cell in cells:
            labels[cell] = number
    return np.array(labels)


def main(library: str, file: str) -> None:
    jumps, starts = read(file)
    sources, targets = edges_of(jumps)
    distance, labels, reaching = globals()[f"with_{library}"](jumps.size, sources, targets)
    sizes, losing = np.bincount(labels), np.isinf(distance)
    on_losing_cycle = np.flatnonzero(losing & (sizes[labels] > 1))
    cycling = int(losing[reaching(on_losing_cycle)].sum()) if len(on_losing_cycle) else 0
    counts = {
        "edges": len(sources),
        "classes": {
            "winning": int((~losing).sum()),
            "trapped": int(losing.sum()) - cycling,
            "cycling": cycling,
        },
        "components": {
            "count": int(np.count_nonzero(sizes)),
            "cyclic": int((sizes > 1).sum()),
            "largest": int(sizes.max()),
        },
        "distances": [None if losing[start] else int(distance[start]) for start in starts],
    }
    print(json.dumps(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
