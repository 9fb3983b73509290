"""What if? Cells and starts that the user changes on a board as it is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jumpgraph.board import Board, Cell, Ints
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, player_name


@dataclass(frozen=True)
class Changes:
    """A number is a jump or, on a terrain, a price; None is a wall.

    Of two changes to one cell or player, the later holds.
    """

    numbers: Sequence[tuple[Cell, float | None]] = ()
    starts: Sequence[tuple[str, Cell]] = ()


def changed_board(jumps: Ints, parts: dict[str, Any], changes: Changes) -> tuple[Board, list[str]]:
    """`Board(jumps, **parts)` with the changes, and each change in words.

    They are all made at once, so a player may leave a new wall, or start where one was opened.
    """
    if not (changes.numbers or changes.starts):
        return Board(jumps, **parts), []
    if "costs" in parts and "walls" in parts:  # what stands on a wall need be no price
        parts = parts | {"costs": np.where(parts["walls"], 1, parts["costs"])}
    unwalled = Board(jumps, **{name: part for name, part in parts.items() if name != "walls"})
    walls = np.array(parts.get("walls", unwalled.walls))
    is_terrain = unwalled.costs is not None and unwalled.replace(walls=walls, starts=()).is_maze
    layer = "costs" if is_terrain else "jumps"
    numbers = unwalled.layers[layer].astype(np.float64)
    starts = unwalled.start_indices.copy()
    said = []

    for name, cell in changes.starts:
        starts[unwalled.place_of(name)] = unwalled.index_of(cell)
    for cell, number in dict(changes.numbers).items():
        index = unwalled.index_of(cell)
        if number is None and index in unwalled.goal_indices:
            raise BoardError(f"{cell_name(cell)} cannot be a wall: it is a goal")
        if number is None and index in starts:
            player = player_name(starts.tolist().index(index))
            raise BoardError(f"{cell_name(cell)} cannot be a wall: {player} starts there")
        old = None if walls[cell] else numbers[cell]
        said.append(f"{cell_name(cell)} from {_named(old)} to {_named(number)}")
        numbers[cell] = number or 0
        walls[cell] = number is None
    for place in np.flatnonzero(starts != unwalled.start_indices).tolist():
        ends = unwalled.cells_at([unwalled.start_indices[place], starts[place]])
        said.append(f"{player_name(place)}'s start from {' to '.join(map(cell_name, ends))}")
    layers = {"jumps": ~walls, layer: numbers, "walls": walls}
    return unwalled.replace(**layers, starts=unwalled.cells_at(starts)), said


def _named(number: float | None) -> str:
    return "a wall" if number is None else f"{number:.12g}"
