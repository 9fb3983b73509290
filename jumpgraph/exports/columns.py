"""A graph as two tables, of nodes and of edges. Every export writes these out.

They come in blocks of rows, so that a writer needs little memory however large the board.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.cell_table import CLASS_NAMES, Columns, as_text, cell_ids, names_at
from jumpgraph.analysis.components import CLASSES
from jumpgraph.board import Ints
from jumpgraph.support import progress
from jumpgraph.support.words import first_of, players_by_start
from jumpgraph.views import palette
from jumpgraph.views.diagram import GOAL, Diagram
from jumpgraph.views.sheet import Sheet

SPACING = 100.0
NODE_SIZE = 40.0  # Gephi takes the size for a radius
LOOKS = ("label", "x", "y", "size", "r", "g", "b")  # the columns that only serve to draw a node
CELLS = ("cell", "source_cell", "target_cell")  # row-major indices, which are never written

_ROWS = 2**12
_CLASS_COLOURS = np.array([palette.rgb(palette.CLASS[name]) for name in CLASSES])


@dataclass(frozen=True)
class GraphTables:
    """Blocks of nodes, with an "id" column, and of edges, with "source" and "target".

    Each gives at least one block, if only an empty one, so the columns are always known.
    """

    nodes: Callable[[], Iterator[Columns]]
    edges: Callable[[], Iterator[Columns]]
    sheet: Sheet


def tables_of(analysis: Analysis, condensation: bool) -> GraphTables:
    return _component_tables(analysis) if condensation else _cell_tables(analysis)


def _cell_tables(analysis: Analysis) -> GraphTables:
    board = analysis.board
    graph = analysis.graph
    diagram = Diagram(board)
    distance = analysis.goal_paths.distance
    players = analysis.cell_table.players

    def open_cells(task: str) -> Iterator[Ints]:
        for block in progress.blocks(task, board.size, _ROWS):
            yield block.start + np.flatnonzero(~board.walls.ravel()[block])

    def nodes() -> Iterator[Columns]:
        for cells in open_cells("Writing nodes"):
            table = analysis.cell_table.rows(cells)
            labels = np.where(table["goal"], GOAL, as_text(table["jump"]))
            if board.costs is not None:
                labels[:] = list(map(diagram.label, cells.tolist()))
            for place, cell in enumerate(cells.tolist()):
                if cell in players:
                    labels[place] = f"{first_of(players[cell])}:{labels[place]}"
            yield table | _looks(analysis, cells, labels, np.full(len(cells), NODE_SIZE), SPACING)

    def edges() -> Iterator[Columns]:
        names = np.array([direction.name for direction in board.directions], dtype=object)
        for cells in open_cells("Writing edges"):
            sources, targets = graph.edges_from(cells)
            weights = {"weight": graph.costs_of(sources, targets)} if board.has_costs else {}
            yield {
                "source": np.repeat(
                    cell_ids(board, cells), graph.indptr[cells + 1] - graph.indptr[cells]
                ),
                "target": cell_ids(board, targets),
                "source_cell": sources,
                "target_cell": targets,
                "direction": names[graph.directions_of(sources, targets)],
                "length": graph.lengths_of(sources, targets),
                "on_shortest_path": (distance[sources] > 0)
                & (distance[targets] == distance[sources] - 1),
                **weights,
            }

    return GraphTables(nodes, edges, Sheet(analysis.board.shape))


def _component_tables(analysis: Analysis) -> GraphTables:
    """Each component is drawn where its first cell is. `size` and `cells` count its cells."""
    parts = analysis.components
    spacing = SPACING * max(1, parts.largest / NODE_SIZE)
    players = players_by_start(parts.labels[analysis.board.start_indices].tolist())

    def ids(numbers: Ints) -> NDArray[Any]:
        return as_text(numbers, "k")

    def nodes() -> Iterator[Columns]:
        for block in progress.blocks("Writing nodes", parts.count, _ROWS):
            numbers = np.arange(block.start, block.stop)
            sizes = parts.sizes[block]
            first = parts.first_cells[block]
            yield {
                "id": ids(numbers),
                "component": numbers,
                "class": CLASS_NAMES[analysis.class_codes.ravel()[first]],
                "cyclic": sizes > 1,
                "sink": analysis.sinks.ravel()[first],
                "goal": analysis.goal_paths.distance[first] == 0,
                "players": names_at(numbers, players),
                **_looks(analysis, first, as_text(sizes), sizes, spacing),
                "cells": sizes,
            }

    def edges() -> Iterator[Columns]:
        sources, targets = parts.condensation()
        for block in progress.blocks("Writing edges", max(len(sources), 1), _ROWS):
            yield {
                "source": ids(sources[block]),
                "target": ids(targets[block]),
                "source_cell": parts.first_cells[sources[block]],
                "target_cell": parts.first_cells[targets[block]],
            }

    return GraphTables(nodes, edges, Sheet(analysis.board.shape))


def _looks(
    analysis: Analysis, cells: Ints, labels: NDArray[Any], sizes: NDArray[Any], spacing: float
) -> Columns:
    """What Gephi and igraph draw by. Their y points up."""
    rows, columns = Sheet(analysis.board.shape).position(cells)
    colours = _CLASS_COLOURS[analysis.class_codes.ravel()[cells]].T
    values = (labels, columns * spacing, -rows * spacing, sizes, *colours)
    return dict(zip(LOOKS, values, strict=True), cell=cells)
