"""From a Table and its legend to a Board, with the user's own starts, goals and moves."""

from typing import Any

import numpy as np

from jumpgraph.board import MAX_PLAYERS, Board, Mask
from jumpgraph.errors import BoardError
from jumpgraph.formats.marks import BORDER, circled_jump
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Legend, Table
from jumpgraph.words import listed, quoted


def board_of(table: Table, legend: Legend, source: Source) -> Board:
    codes = table.codes
    circled = {mark: jump for mark in table.marks.signs if (jump := circled_jump(mark)) is not None}
    if not (legend or circled):
        _check_coordinates(table, False, source)
        return with_options(source, codes, starts=table.starts, goals=table.goals)

    def cells(role: str) -> Mask:
        mask = np.zeros(codes.shape, dtype=bool)
        for mark in (mark for mark, its_role in legend.items() if its_role == role):
            mask |= codes == table.marks[mark]
        return mask

    starts = cells("start")
    if (players := np.count_nonzero(starts)) > MAX_PLAYERS:
        cause = f"{players:,} cells are marked as starts; the limit is {MAX_PLAYERS:,} players"
        raise source.error(table.line_of(int(starts.argmax())), cause)
    walls, goals = cells("wall"), cells("goal")
    if not table.has_numbers or source.format == "maze" or legend.keys() & set(BORDER):
        jumps = np.ones(codes.shape, dtype=np.int32)
        if not (players or walls.any() or goals.any()):
            raise source.error(None, "no board found: there is no wall, start or goal")
    else:
        jumps = np.where(starts | cells("open"), 1, np.where(walls | goals, 0, codes))
    if players and jumps.max() > 1:
        raise source.error(
            table.line_of(int(starts.argmax())),
            f"the start's mark hides its jump; write a circled number such as {quoted('③')}, "
            "or the number and --start",
        )
    if source.goals is not None and "open" in legend.values():
        jumps[goals] = 1  # the file's own goal is now floor
    for mark in circled.keys() - legend.keys():
        here = codes == table.marks[mark]
        jumps[here], starts[here] = circled[mark], True
    _check_coordinates(table, bool(starts.any() and goals.any()), source)
    return with_options(
        source,
        jumps,
        walls=walls,
        starts=np.argwhere(starts) if starts.any() else table.starts,
        goals=np.argwhere(goals) if goals.any() else table.goals,
    )


def _check_coordinates(table: Table, are_marked: bool, source: Source) -> None:
    """Lines of coordinates may give x or y first, and count from 0 or 1, so they are never used."""
    if not table.coordinates or (source.starts is not None and source.goals is not None):
        return
    first, *more = table.coordinates
    lines = f"lines {listed(list(map(str, table.coordinates)))} hold" if more else "this line holds"
    if not are_marked:
        raise source.error(
            first,
            f"{lines} numbers that are no row of the board. If they are coordinates, their order "
            "is not known: give them with --start and --goal (from 0, row first)"
            + ", and the walls with --symbols"
            * bool(0 <= table.codes.max() <= 1),
        )
    source.warn(first, f"{lines} numbers that are ignored; to use them, add --start and --goal")


def with_options(source: Source, jumps: Any, **parts: Any) -> Board:
    """The Board of a file's `parts`, in which the user's options win."""
    options = {"starts": source.starts, "goals": source.goals, "moves": source.moves}
    parts |= {name: value for name, value in options.items() if value is not None}
    if parts.get("starts") is None:
        parts["starts"] = np.zeros((1, jumps.ndim), dtype=int)
        if parts.get("walls") is not None and parts["walls"].flat[0]:
            cause = "no start is marked and the first cell is a wall; name one with --start"
            source.warn(None, cause)
            parts["starts"] = ()
    try:
        return Board(jumps, **parts)
    except BoardError as error:
        raise source.error(None, str(error)) from None
