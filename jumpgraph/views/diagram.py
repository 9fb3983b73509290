"""What a board shows, said once. The terminal, the plots, the paper and the page all draw this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Mask
from jumpgraph.moves import along_axes
from jumpgraph.support.words import figure, players_by_start
from jumpgraph.views import palette
from jumpgraph.views.sheet import Points, Sheet

GOAL = "★"
_DOOR = 0.22  # cells that its arrow reaches into each room


@dataclass(frozen=True)
class Diagram:
    """Cells are row-major indices.

    >>> diagram = Diagram(Board([[2, 0, 1, 0]], walls=[(0, 1)]))
    >>> [diagram.label(cell) for cell in range(4)], diagram.has_arcs
    (['2', '', '1', '★'], True)
    """

    board: Board

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.board.shape)

    @cached_property
    def walls(self) -> Mask:
        return self.board.walls.ravel()

    @cached_property
    def goals(self) -> set[int]:
        return set(self.board.goal_indices.tolist())

    @cached_property
    def starts(self) -> dict[int, list[str]]:
        """The names of the players on each cell that has any."""
        return players_by_start(self.board.start_indices.tolist())

    @cached_property
    def _layers(self) -> dict[str, NDArray[Any]]:
        """The numbers in the cells, by what they are. A maze's jumps would all be 1."""
        board = self.board
        layers = {"jump": None if board.is_maze else board.jumps, "price": board.costs}
        return {name: layer.ravel() for name, layer in layers.items() if layer is not None}

    @property
    def meaning(self) -> str:
        return "/".join(self._layers)

    @property
    def has_numbers(self) -> bool:
        return bool(self.meaning)

    @property
    def coloured(self) -> tuple[str, NDArray[Any]]:
        """The numbers that a picture without room for them shows as colours, with their name."""
        return list(self._layers.items())[-1]

    @cached_property
    def shades(self) -> NDArray[np.intp]:
        """For each cell, its place in `palette.TERRAIN`: dearer ground is darker."""
        if self.board.costs is None:
            return np.zeros(self.board.size, dtype=np.intp)
        prices = self._layers["price"]
        low, high = prices[~self.walls].min(), prices[~self.walls].max()
        shares = ((prices - low) / (high - low or 1)).clip(0, 1)
        return np.asarray(np.ceil(shares * (len(palette.TERRAIN) - 1)), dtype=np.intp)

    @cached_property
    def digits(self) -> int:
        """How long the longest number is."""
        widths = []
        for layer in self._layers.values():
            fractions = layer[layer % 1 != 0] if layer.dtype.kind == "f" else layer[:0]
            longest = layer.max(), fractions.max(initial=0), fractions.min(initial=1)
            widths.append(max(len(_written(number)) for number in longest))
        return sum(widths) + len(widths[1:])

    @property
    def has_arcs(self) -> bool:
        """Whether a move is drawn as an arc over other cells, and not as a straight line."""
        return not self.board.is_maze

    @property
    def has_thin_walls(self) -> bool:
        return self.board.ways_out is not None

    @cached_property
    def thin_walls(self) -> Points:
        """The two ends (x, y) of each, on the sheet."""
        middles, ways = self._sides(open_ways=0)
        return np.stack([middles - ways[:, ::-1] / 2, middles + ways[:, ::-1] / 2], axis=1)

    @cached_property
    def doors(self) -> Points:
        """The tail and the head of an arrow through each one-way door."""
        middles, ways = self._sides(open_ways=1)
        return np.stack([middles - _DOOR * ways, middles + _DOOR * ways], axis=1)

    def _sides(self, open_ways: int) -> tuple[Points, Points]:
        """The middles of the cells' sides that can be crossed in so many ways, and the way across.

        Only the last two axes have sides. A wall between two cells is found from both.
        """
        exits = self.board.ways_out
        middles, ways = [np.empty((0, 2))], [np.empty((0, 2))]
        for direction in along_axes(len(self.board.shape))[-4:]:
            if exits is None or (leaves := exits.towards(direction.step)) is None:
                continue
            axis, far = next((n, far) for n, far in enumerate(direction.step) if far)
            back = exits.towards(direction.back)
            returns = leaves.copy() if back is None else np.roll(back, -far, axis)
            rim = (slice(None),) * axis + (-1 if far > 0 else 0,)
            returns[rim] = leaves[rim]
            is_found = leaves & ~returns if open_ways else ~leaves & ~returns
            way = np.array((0, *direction.step)[:-3:-1], dtype=float)
            cells = np.transpose(self.sheet.position(np.flatnonzero(is_found))[::-1])
            middles.append(cells + way / 2)
            ways.append(np.broadcast_to(way, cells.shape))
        return np.concatenate(middles), np.concatenate(ways)

    def number(self, cell: int) -> str:
        """Nobody jumps from a goal, but its price is paid."""
        if not self._layers:
            return ""
        unused = ("jump", "price") if self.walls[cell] else ("jump",) if cell in self.goals else ()
        shown = (layer[cell] for name, layer in self._layers.items() if name not in unused)
        return "/".join(map(_written, shown))

    def label(self, cell: int, goal: str = GOAL) -> str:
        """The number of a cell, after the mark of a goal."""
        return goal * (cell in self.goals) + self.number(cell)

    def open_cells(self) -> Iterator[int]:
        return iter(np.flatnonzero(~self.walls).tolist())


def _written(number: float) -> str:
    """As a user would have typed it: 2.5, and not 2.50."""
    text = figure(float(number), grouped=False)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
