"""The graph as networkx holds it."""

from collections.abc import Iterator
from typing import Any

import networkx as nx

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.analysis.cell_table import Columns
from jumpgraph.board import Board
from jumpgraph.exports.columns import CELLS, LOOKS, tables_of


def to_networkx(board: Board | Analysis, *, condensation: bool = False, cells: bool = False) -> Any:
    """A `networkx.DiGraph` with the same nodes, edges and attributes as the GraphML.

    With `cells`, a node is its cell, and has no attributes for drawing. A component of the
    condensation is then its first cell.

    >>> graph = to_networkx(Board([[2, 1, 1, 0]]))
    >>> graph.nodes["r0c0"]["class"], graph.edges["r0c0", "r0c2"]["length"]
    ('winning', 2)
    >>> nx.shortest_path(to_networkx(Board([[2, 1, 1, 0]]), cells=True), (0, 0), (0, 3))
    [(0, 0), (0, 2), (0, 3)]
    """
    analysis = analyze(board)
    tables = tables_of(analysis, condensation)
    left_out = (*CELLS, *LOOKS) if cells else CELLS

    def rows(block: Columns, keys: dict[str, str]) -> Iterator[tuple[Any, ...]]:
        """Each row's node or nodes, and then its attributes."""
        nodes = [analysis.board.cells_at(block[keys[key]]) if cells else block[key] for key in keys]
        names = [name for name in block if name not in (*keys, *left_out)]
        values = [block[name].tolist() for name in names]
        for row in zip(*nodes, *values, strict=True):
            facts = zip(names, row[len(keys) :], strict=True)
            yield *row[: len(keys)], {name: fact for name, fact in facts if fact is not None}

    graph = nx.DiGraph()
    for block in tables.nodes():
        graph.add_nodes_from(rows(block, {"id": "cell"}))
    for block in tables.edges():
        graph.add_edges_from(rows(block, {"source": "source_cell", "target": "target_cell"}))
    return graph
