"""From a Table and its legend to a Board, with the user's own starts, goals and moves."""

from typing import Any

import numpy as np

from jumpgraph.arguments import MAX_PLAYERS
from jumpgraph.board import Board, Cell, Ints, Mask
from jumpgraph.formats.changes import changed_board
from jumpgraph.formats.legend import Legend
from jumpgraph.formats.marks import circled_jump, price_of
from jumpgraph.formats.rooms import ends_of, gaps_in_border
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.symbols import CELL_MEANINGS
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import listed, quoted


def build_board(table: Table, legend: Legend, source: Source) -> tuple[Board, list[str], Doubts]:
    """The board, what the user changed on it, and the doubts."""
    if source.has_prices and "costs" not in table.parts:
        jumps, marked = _terrain(table, legend, source)
    else:
        jumps, marked = _marked(table, legend, source) if legend.roles else (table.codes, {})
    if legend.is_maze and table.kind is FileKind.ROWS and jumps.ndim == 2 and "walls" in marked:
        marked |= _ends_in_gaps(table.parts | marked)
    options = {"starts": source.starts, "goals": source.goals, "moves": source.moves}
    parts = table.parts | marked | {key: x for key, x in options.items() if x is not None}
    doubts: Doubts = ()
    if table.coordinates and (source.starts is None or source.goals is None):
        cause = _about_coordinates(table.coordinates)
        if not {"starts", "goals"} <= marked.keys():
            if not legend.roles and table.codes.max() == 1:
                cause += ", and the walls with --symbols"
            raise source.error(table.coordinates[0], cause)
        doubts += source.doubt(table.coordinates[0], cause)
    defaults = {"starts": (0, 0), "goals": tuple(side - 1 for side in jumps.shape)}
    for line, text, part, numbers in table.named_cells:
        if options[part] is None and (part in parts or numbers != defaults[part]):
            option = f"--{part.removesuffix('s')}"
            cause = f"{quoted(text)} is skipped; give that cell with {option} (from 0, row first)"
            if part not in parts:
                raise source.error(line, cause)
            doubts += source.doubt(line, cause)
    if parts.get("starts") is None:
        parts["starts"] = np.zeros((1, jumps.ndim), dtype=int)
        if "walls" in parts and parts["walls"].flat[0]:
            cause = "no start is marked and the first cell is a wall; add --start"
            doubts += source.doubt(None, cause)
            parts["starts"] = ()
    try:
        if "exits" not in parts or source.moves is None:
            return *changed_board(jumps, parts, source.changes), doubts
        parts["moves"] = table.parts.get("moves", "rook")  # for which the exits are spelled
        board, changes = changed_board(jumps, parts, source.changes)
        return board.replace(moves=source.moves), changes, doubts
    except BoardError as error:
        fault = source.error(None, str(error))
        for doubt in table.doubts:  # one of which may be the cause, as an indent is
            fault.add_note(doubt)
        raise fault from None


def _ends_in_gaps(parts: dict[str, Any]) -> dict[str, list[Cell]]:
    """Unless the first cell and the last can stand in for the ends that are not marked."""
    walls = parts["walls"]
    starts, goals = ([*map(tuple, parts.get(name, ()))] for name in ("starts", "goals"))
    if (starts or not walls.flat[0]) and (goals or not walls.flat[-1]):
        return {}
    return ends_of(starts, goals, gaps_in_border(walls))


def _about_coordinates(lines: tuple[int, ...]) -> str:
    """They may give x or y first, and count from 0 or 1, so they are never used."""
    hold = f"lines {listed(list(map(str, lines)))} hold" if len(lines) > 1 else "this line holds"
    return (
        f"{hold} numbers that are no row. If they are coordinates, their order is not known: "
        "give them with --start and --goal (from 0, row first)"
    )


def _cells_of_roles(table: Table, legend: Legend, source: Source) -> list[Mask]:
    """The walls, the floor, the starts and the goals."""
    cells = {role: np.zeros(table.codes.shape, dtype=bool) for role in CELL_MEANINGS}
    for mark, role in legend.roles.items():
        cells[role] |= table.codes == table.marks[mark]
    if (players := np.count_nonzero(cells["start"])) > MAX_PLAYERS:
        line = table.line_of(int(cells["start"].argmax()))
        raise source.error(line, f"{players:,} cells are marked as starts; the limit is a million")
    return list(cells.values())


def _parts(walls: Mask, starts: Mask, goals: Mask) -> dict[str, Any]:
    ends = {"starts": np.argwhere(starts), "goals": np.argwhere(goals)}
    return {"walls": walls} | {key: found for key, found in ends.items() if len(found)}


def _terrain(table: Table, legend: Legend, source: Source) -> tuple[Ints, dict[str, Any]]:
    """Every jump is 1, and the numbers are prices. A mark that is none costs 1."""
    prices = table.codes
    if signs := table.marks.signs:
        numbers = map(price_of, signs)
        of_signs = np.array([1 if number is None else number for number in numbers], dtype=float)
        prices = np.where(prices < 0, of_signs.take(~prices, mode="clip"), prices)
    parts: dict[str, Any] = {"costs": prices, "walls": ~(prices < np.inf)}
    if legend.roles:
        walls, _, starts, goals = _cells_of_roles(table, legend, source)
        parts |= _parts(walls | parts["walls"], starts, goals)
    return np.ones(prices.shape, dtype=np.int8), parts


def _marked(table: Table, legend: Legend, source: Source) -> tuple[Ints, dict[str, Any]]:
    """The jumps; and the walls, starts and goals that the marks show."""
    codes = table.codes
    walls, floor, starts, goals = _cells_of_roles(table, legend, source)
    jumps = np.where(starts | floor, 1, np.where(walls | goals, 0, codes))
    if legend.goal_jump and (walls | floor | starts | goals).all():
        jumps[goals] = legend.goal_jump
        if floor.all() and not table.parts and source.starts is source.goals is None:
            advice = "if this is an empty map, add --start and --goal"
            raise source.error(None, f"no board found: there is no wall, start or goal; {advice}")
    held = {mark: circled_jump(mark) for mark, role in legend.roles.items() if role == "start"}
    if None in held.values() and jumps.max() > 1:
        advice = "write a circled number such as '③', or the number and --start"
        advice += "; if the numbers are prices, add --input-format costs"
        line = table.line_of(int(starts.argmax()))
        raise source.error(line, f"the start's mark hides its jump; {advice}")
    for mark, jump in held.items():
        if jump is not None:
            jumps[codes == table.marks[mark]] = jump
    if source.goals is not None and floor.any():
        jumps[goals] = 1  # the file's own goal is now floor
    return jumps, _parts(walls, starts, goals)
