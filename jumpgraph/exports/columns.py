"""A graph as two tables, of nodes and of edges. Every export writes these out.

Tables come in blocks of rows, so that a writer needs little memory however large the board.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph import palette, progress
from jumpgraph.analysis import Analysis
from jumpgraph.board import Ints
from jumpgraph.components import CLASSES
from jumpgraph.graph import direction_name
from jumpgraph.layout import Sheet
from jumpgraph.words import first_of, players_by_start

Block = dict[str, NDArray[Any]]  # a column for each attribute; text is held as objects

SPACING, NODE_SIZE = 60.0, 40.0
LOOKS = ("label", "x", "y", "size", "r", "g", "b")  # the columns that only serve to draw a node

_ROWS = 2**12
_CLASS_NAMES = np.array(CLASSES, dtype=object)
_CLASS_COLOURS = np.array([palette.rgb(palette.CLASS[name]) for name in CLASSES])


@dataclass(frozen=True)
class Tables:
    """Blocks of nodes, with an "id" column, and of edges, with "source" and "target".

    Each gives at least one block, if only an empty one, so the columns are always known.
    """

    nodes: Callable[[], Iterator[Block]]
    edges: Callable[[], Iterator[Block]]


def tables_of(analysis: Analysis, condensation: bool) -> Tables:
    return _component_tables(analysis) if condensation else _cell_tables(analysis)


def as_text(column: NDArray[Any], before: str = "") -> NDArray[Any]:
    """Numbers or truth values as text after a prefix. Each different one is converted only once."""

    def texts(values: NDArray[Any], which: NDArray[np.intp]) -> NDArray[Any]:
        return _texts([before + str(value).lower() for value in values.tolist()])[which]

    if column.dtype.kind != "f" and len(column):
        low, high = int(column.min()), int(column.max())
        if high - low < len(column):  # a table of the whole range saves sorting
            return texts(np.arange(low, high + 1).astype(column.dtype), column - np.intp(low))
    return texts(*np.unique(column, return_inverse=True))


def _cell_tables(analysis: Analysis) -> Tables:
    board, graph = analysis.board, analysis.graph
    jumps, distance = board.jumps.ravel(), analysis.goal_paths.distance
    axes = ["row", "col", *(f"axis{n}" for n in range(2, len(board.shape)))]
    shape = (1, *board.shape) if len(board.shape) == 1 else board.shape
    id_marks = "rc".ljust(len(shape), "_")
    players = players_by_start(board.start_indices.tolist())

    def open_cells(task: str) -> Iterator[Ints]:
        for block in progress.blocks(task, board.size, _ROWS):
            yield block.start + np.flatnonzero(~board.walls.ravel()[block])

    def ids(cells: Ints) -> NDArray[Any]:
        return reduce(np.add, map(as_text, np.unravel_index(cells, shape), id_marks))

    def nodes() -> Iterator[Block]:
        for cells in open_cells("Writing nodes"):
            is_goal, starters = distance[cells] == 0, _names_at(cells, players)
            labels = as_text(jumps[cells])
            labels[is_goal] = "★"
            for place in np.flatnonzero(starters != "").tolist():
                labels[place] = f"{first_of(players[cells[place]])}:{labels[place]}"
            yield {
                "id": ids(cells),
                **dict(zip(axes, np.unravel_index(cells, shape), strict=True)),
                "jump": jumps[cells],
                "class": _CLASS_NAMES[analysis.class_codes.ravel()[cells]],
                "sink": analysis.sinks.ravel()[cells],
                "component": analysis.components.labels[cells],
                "distance_to_goal": distance[cells],
                "goal": is_goal,
                "players": starters,
                **_looks(analysis, cells, labels, np.full(len(cells), NODE_SIZE)),
            }

    def edges() -> Iterator[Block]:
        names = np.full(3 ** len(board.shape), "", dtype=object)
        for code, signs in enumerate(np.ndindex((3,) * len(board.shape))):
            names[code] = direction_name(tuple(sign - 1 for sign in signs))
        for cells in open_cells("Writing edges"):
            sources, targets = graph.edges_from(cells)
            ends = (np.array(np.unravel_index(end, board.shape)) for end in (targets, sources))
            signs = tuple(np.sign(np.subtract(*ends)) + 1)
            yield {
                "source": np.repeat(ids(cells), graph.indptr[cells + 1] - graph.indptr[cells]),
                "target": ids(targets),
                "direction": names[np.ravel_multi_index(signs, (3,) * len(board.shape))],
                "length": jumps[sources],
                "on_shortest_path": (distance[sources] > 0)
                & (distance[targets] == distance[sources] - 1),
            }

    return Tables(nodes, edges)


def _component_tables(analysis: Analysis) -> Tables:
    """Each component is drawn where its first cell is. `size` counts its cells."""
    parts = analysis.components
    players = players_by_start(parts.labels[analysis.board.start_indices].tolist())

    def ids(numbers: Ints) -> NDArray[Any]:
        return as_text(numbers, "k")

    def nodes() -> Iterator[Block]:
        for block in progress.blocks("Writing nodes", parts.count, _ROWS):
            numbers, sizes = np.arange(block.start, block.stop), parts.sizes[block]
            first = parts.first_cells[block]
            yield {
                "id": ids(numbers),
                "component": numbers,
                "class": _CLASS_NAMES[analysis.class_codes.ravel()[first]],
                "cyclic": sizes > 1,
                "sink": analysis.sinks.ravel()[first],
                "goal": analysis.goal_paths.distance[first] == 0,
                "players": _names_at(numbers, players),
                **_looks(analysis, first, as_text(sizes), sizes),
            }

    def edges() -> Iterator[Block]:
        sources, targets = parts.condensation()
        for block in progress.blocks("Writing edges", max(len(sources), 1), _ROWS):
            yield {"source": ids(sources[block]), "target": ids(targets[block])}

    return Tables(nodes, edges)


def _looks(analysis: Analysis, cells: Ints, labels: NDArray[Any], sizes: NDArray[Any]) -> Block:
    """What Gephi and igraph draw by. Their y points up."""
    rows, columns = Sheet(analysis.board.shape).position(cells)
    colours = _CLASS_COLOURS[analysis.class_codes.ravel()[cells]].T
    values = (labels, columns * SPACING, -rows * SPACING, sizes, *colours)
    return dict(zip(LOOKS, values, strict=True))


def _names_at(places: Ints, players: dict[int, list[str]]) -> NDArray[Any]:
    """The players who start in each place, with blanks between them."""
    return _texts([" ".join(players[at]) if at in players else "" for at in places.tolist()])


def _texts(texts: list[str]) -> NDArray[Any]:
    return np.array(texts, dtype=object)
