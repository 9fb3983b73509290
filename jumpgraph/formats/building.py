"""From a Table and its legend to a Board, with the user's own starts, goals and moves."""

from typing import Any

import numpy as np

from jumpgraph.board import MAX_PLAYERS, Board, Ints
from jumpgraph.formats.marks import circled_jump
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import CELL_MEANINGS
from jumpgraph.formats.table import Legend, Table
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import listed


def build_board(table: Table, legend: Legend, source: Source) -> Board:
    jumps, marked = _marked(table, legend, source) if legend else (table.codes, {})
    options = {"starts": source.starts, "goals": source.goals, "moves": source.moves}
    parts = table.parts | marked | {key: x for key, x in options.items() if x is not None}
    if table.coordinates and (source.starts is None or source.goals is None):
        # They may give x or y first, and count from 0 or 1, so they are never used.
        first, *more = lines = table.coordinates
        hold = f"lines {listed(list(map(str, lines)))} hold" if more else "this line holds"
        cause = f"{hold} numbers that are no row. If they are coordinates, their order is not known"
        cause += ": give them with --start and --goal (from 0, row first)"
        if not {"starts", "goals"} <= marked.keys():
            is_bits = not legend and jumps.max() == 1
            raise source.error(
                first, f"{cause}, and the walls with --symbols" if is_bits else cause
            )
        source.warn(first, cause)
    if parts.get("starts") is None:
        parts["starts"] = np.zeros((1, jumps.ndim), dtype=int)
        if "walls" in parts and parts["walls"].flat[0]:
            source.warn(None, "no start is marked and the first cell is a wall; add --start")
            parts["starts"] = ()
    try:
        return Board(jumps, **parts)
    except BoardError as error:
        raise source.error(None, str(error)) from None


def _marked(table: Table, legend: Legend, source: Source) -> tuple[Ints, dict[str, Any]]:
    """The jumps; and the walls, starts and goals that the marks show."""
    codes = table.codes
    cells = {role: np.zeros(codes.shape, dtype=bool) for role in CELL_MEANINGS}
    for mark, role in legend.items():
        cells[role] |= codes == table.marks[mark]
    walls, floor, starts, goals = cells.values()
    line = table.line_of(int(starts.argmax()))
    if (players := np.count_nonzero(starts)) > MAX_PLAYERS:
        raise source.error(line, f"{players:,} cells are marked as starts; the limit is a million")
    jumps = np.where(starts | floor, 1, np.where(walls | goals, 0, codes))
    is_drawn = not table.has_numbers and source.format != "grid"
    if is_drawn or source.format == "maze" or {"-", "|"} <= legend.keys():
        jumps[goals] = (walls | floor | starts | goals).all()  # in a maze, a goal is floor too
        if floor.all():
            raise source.error(None, "no board found: there is no wall, start or goal")
    held = {mark: circled_jump(mark) for mark, role in legend.items() if role == "start"}
    if None in held.values() and jumps.max() > 1:
        advice = "write a circled number such as '③', or the number and --start"
        raise source.error(line, f"the start's mark hides its jump; {advice}")
    for mark, jump in held.items():
        if jump is not None:
            jumps[codes == table.marks[mark]] = jump
    if source.goals is not None and floor.any():
        jumps[goals] = 1  # the file's own goal is now floor
    ends = {"starts": np.argwhere(starts), "goals": np.argwhere(goals)}
    return jumps, {"walls": walls} | {key: found for key, found in ends.items() if len(found)}
