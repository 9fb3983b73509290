"""Lists and dictionaries that tell the recorder what a search reads from them."""

from collections.abc import Mapping
from typing import Any

from jumpgraph.board import Cell
from jumpgraph.teaching.searches.steps import tell


class Neighbours(dict[Cell, Any]):
    is_watched = True
    way: str | None = None  # "backward" if these are the cells from which a move leads here

    def __getitem__(self, cell: Cell) -> Any:
        neighbours = super().__getitem__(cell)
        if self.is_watched:
            tell("read", cell, self.way)
        return neighbours

    def get(self, cell: Cell, default: Any = None) -> Any:
        return self[cell] if cell in self else default  # noqa: SIM401


class WatchedRow(list[Any]):
    """The cells that share all coordinates but the last. `row[column]` looks at one of them."""

    place: Cell = ()

    def __getitem__(self, column: Any) -> Any:
        value = super().__getitem__(column)
        if not isinstance(column, slice):
            tell("look", (*self.place, int(column) % len(self)))
        return value


def rows_of(nested: list[Any], dimensions: int, place: Cell = ()) -> list[Any]:
    if dimensions > 1:
        return [rows_of(part, dimensions - 1, (*place, n)) for n, part in enumerate(nested)]
    row = WatchedRow(nested)
    row.place = place
    return row


class _Fenced(list[Any]):
    beyond: Any = None

    def __getitem__(self, place: Any) -> Any:
        return self.beyond if isinstance(place, int) and place < 0 else super().__getitem__(place)


def fenced(rows: list[Any], wall: Any) -> list[Any]:
    """A flat table in which a negative index reads a wall.

    >>> table = fenced([[0, 0]], 1)
    >>> table[0][1], table[0][-1], table[-1][1]
    (0, 1, 1)
    """
    *inner, above = (_Fenced(row) for row in [*rows, [wall] * len(rows[0])])
    for row in (*inner, above):
        row.beyond = wall
    table = _Fenced(inner)
    table.beyond = above
    return table


def network_of(weights: Mapping[Cell, Mapping[Cell, float]]) -> Any:
    """All of networkx finds neighbours in two dictionaries, whose class a graph may choose."""
    import networkx as nx

    class Unwatched(Neighbours):
        is_watched = False

    class Network(nx.DiGraph):  # type: ignore[misc]
        adjlist_outer_dict_factory = Unwatched

    network = Network()
    network.add_nodes_from(weights)
    for cell, moves in weights.items():
        network.add_weighted_edges_from((cell, *move) for move in moves.items())
    network._succ.is_watched = True
    network._pred.is_watched = True
    network._pred.way = "backward"
    return network
