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
    """A jump of None is a wall. Of two changes to one cell or player, the later holds."""

    jumps: Sequence[tuple[Cell, int | None]] = ()
    starts: Sequence[tuple[str, Cell]] = ()


def changed_board(jumps: Ints, parts: dict[str, Any], changes: Changes) -> tuple[Board, list[str]]:
    """`Board(jumps, **parts)` with the changes, and each change in words.

    They are all made at once, so a player may leave a new wall, or start where one was opened.
    """
    if not (changes.jumps or changes.starts):
        return Board(jumps, **parts), []
    unwalled = Board(jumps, **{name: part for name, part in parts.items() if name != "walls"})
    numbers = unwalled.jumps.astype(np.int64)
    walls = np.array(parts.get("walls", unwalled.walls))
    starts = unwalled.start_indices.copy()
    said = []

    for name, cell in changes.starts:
        starts[unwalled.place_of(name)] = unwalled.index_of(cell)
    for cell, jump in dict(changes.jumps).items():
        index = unwalled.index_of(cell)
        if jump is None and index in unwalled.goal_indices:
            raise BoardError(f"{cell_name(cell)} cannot be a wall: it is a goal")
        if jump is None and index in starts:
            player = player_name(starts.tolist().index(index))
            raise BoardError(f"{cell_name(cell)} cannot be a wall: {player} starts there")
        old = "a wall" if walls[cell] else numbers[cell]
        said.append(f"{cell_name(cell)} from {old} to {'a wall' if jump is None else jump}")
        numbers[cell] = jump or 0
        walls[cell] = jump is None
    for place in np.flatnonzero(starts != unwalled.start_indices).tolist():
        ends = unwalled.cells_at([unwalled.start_indices[place], starts[place]])
        said.append(f"{player_name(place)}'s start from {' to '.join(map(cell_name, ends))}")
    return unwalled.replace(jumps=numbers, walls=walls, starts=unwalled.cells_at(starts)), said
