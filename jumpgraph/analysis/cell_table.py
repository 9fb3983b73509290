"""The analysis as a table with a row for each open cell. The CSV and the GraphML write it out."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.paths import UNREACHABLE
from jumpgraph.board import Board, Floats, Ints, Mask

Columns = dict[str, NDArray[Any]]  # text is held as objects
Players = dict[int, list[str]]  # the names of those who start in each place

CLASS_NAMES = np.array(CLASSES, dtype=object)


@dataclass(frozen=True, eq=False)
class CellTable:
    """The arrays have an entry for every cell, by its row-major index."""

    board: Board
    class_codes: Ints
    sinks: Mask
    components: Ints
    distances: Ints
    ranks: Ints
    players: Players
    costs: Floats | None  # to a goal, if the board has its own

    def rows(self, cells: Ints) -> Columns:
        """A figure that a cell does not have is masked."""
        board = self.board
        axes = ["row", "col", *(f"axis{n}" for n in range(2, len(board.shape)))]
        loses = self.distances[cells] == UNREACHABLE
        columns = {
            "id": cell_ids(board, cells),
            **dict(zip(axes, _coordinates(board, cells), strict=True)),
            "jump": board.jumps.ravel()[cells],
            "class": CLASS_NAMES[self.class_codes[cells]],
            "sink": self.sinks[cells],
            "component": self.components[cells],
            "distance_to_goal": np.ma.array(self.distances[cells], mask=loses),
            "goal": self.distances[cells] == 0,
            "players": names_at(cells, self.players),
            "race_rank": np.ma.array(self.ranks[cells], mask=loses),
        }
        if self.costs is not None:
            prices = board.costs
            columns["price"] = np.ones(len(cells)) if prices is None else prices.ravel()[cells]
            columns["cost_to_goal"] = np.ma.array(self.costs[cells], mask=loses)
        return columns


def cell_ids(board: Board, cells: Ints) -> NDArray[Any]:
    """Names such as `r2c3`, or `r2c3_1` with a third axis."""
    coordinates = _coordinates(board, cells)
    return reduce(np.add, map(as_text, coordinates, "rc".ljust(len(coordinates), "_")))


def _coordinates(board: Board, cells: Ints) -> tuple[Ints, ...]:
    return np.unravel_index(cells, (1, *board.shape) if len(board.shape) == 1 else board.shape)


def as_text(column: NDArray[Any], before: str = "", after: str = "") -> NDArray[Any]:
    """Numbers or truth values between two texts; where they are masked, nothing at all.

    Each different one is converted only once.
    """

    def texts(values: NDArray[Any], which: NDArray[np.intp]) -> NDArray[Any]:
        return _texts([before + str(value).lower() + after for value in values.tolist()])[which]

    if isinstance(column, np.ma.MaskedArray):
        return np.where(column.mask, "", as_text(column.data, before, after))
    if column.dtype.kind != "f" and len(column):
        low, high = int(column.min()), int(column.max())
        if high - low < len(column):  # a table of the whole range saves sorting
            return texts(np.arange(low, high + 1).astype(column.dtype), column - np.intp(low))
    return texts(*np.unique(column, return_inverse=True))


def names_at(places: Ints, players: Players) -> NDArray[Any]:
    """The players who start in each place, with blanks between them."""
    return _texts([" ".join(players[at]) if at in players else "" for at in places.tolist()])


def _texts(texts: list[str]) -> NDArray[Any]:
    return np.array(texts, dtype=object)
