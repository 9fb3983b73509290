"""The graph as networkx holds it."""

from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.exports.columns import Block, tables_of


def to_networkx(board: Board | Analysis, *, condensation: bool = False) -> Any:
    """A `networkx.DiGraph` with the same nodes, edges and attributes as the GraphML.

    >>> graph = to_networkx(Board([[2, 1, 1, 0]]))
    >>> nx.shortest_path(graph, "r0c0", "r0c3")
    ['r0c0', 'r0c2', 'r0c3']
    >>> graph.nodes["r0c0"]["class"], graph.edges["r0c0", "r0c2"]["length"]
    ('winning', 2)
    """
    tables = tables_of(analyze(board), condensation)
    graph = nx.DiGraph()
    graph.add_nodes_from((row.pop("id"), row) for row in _rows(tables.nodes()))
    graph.add_edges_from(
        (row.pop("source"), row.pop("target"), row) for row in _rows(tables.edges())
    )
    return graph


def _rows(blocks: Iterable[Block]) -> Iterator[dict[str, Any]]:
    for block in blocks:
        for values in zip(*(column.tolist() for column in block.values()), strict=True):
            yield dict(zip(block, values, strict=True))
