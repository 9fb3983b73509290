"""The contest format: sizes, the number of players, the cells, and a line for each start."""

import math

import numpy as np

from jumpgraph.board import MAX_PLAYERS, Shape
from jumpgraph.formats.headers import off_board
from jumpgraph.formats.marks import fault_of
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.table import Table
from jumpgraph.words import counted, player_name, shape_name


def is_contest(rows: Rows) -> bool:
    """Whether a lone number stands below a line of sizes, and is no cell and no size itself."""
    sizes, second, widths = rows.numbers_in(0), rows.numbers_in(1), rows.widths
    if not rows.look.separator or rows.look.is_drawing or not sizes or len(second) != 1:
        return False
    if len(sizes) == 1:  # one dimension looks like much else, so it must fit to the letter
        is_whole = len(rows.codes) == 2 + sizes[0] + second[0] and widths.max() > 1
        return bool(is_whole and (widths[-1] == 1 or not second[0]))
    if len(sizes) not in (2, 6):
        return True
    cells = sizes[0] * sizes[1]
    is_column = (widths[1 : cells + 1] == 1).all() and len(rows.numbers_in(cells + 1)) != 1
    return not (is_column and len(rows) > min(cells, 2)) and (len(sizes) == 2 or min(sizes) > 0)


def refuse_huge(head: Rows) -> None:
    """Refuse a header that is past the limits, before the rest of a long file is split."""
    if is_contest(head):
        _header(head)
    elif 0 < len(sizes := head.numbers_in(0)) < 3 and head.widths[1:2].sum() > 6:
        head.source.check_shape(int(head.lines[0]), (sizes[0], sizes[-1]))


def _header(rows: Rows) -> tuple[Shape, int]:
    """The sizes and the number of players, if they are within the limits."""
    shape, players = tuple(rows.numbers_in(0)), rows.numbers_in(1)
    if not shape:
        raise rows.error(0, "the first line must hold the sizes")
    rows.source.check_shape(int(rows.lines[0]), shape)
    if len(players) != 1 or players[0] < 0:
        raise rows[:2].error(-1, "the sizes must be followed by a line with the number of players")
    if players[0] > MAX_PLAYERS:
        raise rows.error(1, f"{players[0]:,} players; the limit is {MAX_PLAYERS:,}")
    return shape, players[0]


def read(rows: Rows) -> Table:
    (shape, players), rest = _header(rows), rows[2:]
    cells, board = math.prod(shape), f"a {shape_name(shape)} board"
    needed = cells + players * len(shape)
    if rest.codes[:needed].min(initial=0) < 0:
        place = int((rest.codes < 0).argmax())
        raise rest.error(rest.row_of(place), fault_of(*rest.marks.text_of(rest.codes[place])))

    height = int(np.searchsorted(rest.offsets, cells))
    widths = rest.widths[height : height + players].copy()
    if len(rest.codes) > needed and rest.codes[needed] < 0:
        widths[-1:] = widths[-1:].clip(max=len(shape))  # words may follow the last start
    is_whole = cells in rest.offsets[height : height + 1]
    if not is_whole or len(widths) < players or (widths != len(shape)).any():
        as_rows = rest.widths[: cells // shape[-1]]
        if 0 < len(odd := np.flatnonzero(as_rows != shape[-1])) <= len(as_rows) / 2:
            found = counted(int(as_rows[odd[0]]), "number")
            raise rest.error(odd[0], f"{found}, but a row of {board} has {shape[-1]:,}")
        if len(rest.codes) < cells:
            found = counted(len(rest.codes), "number")
            raise rows.error(-1, f"the file ends after {found}; {board} has {cells:,}")
        if not is_whole:
            raise rest.error(height - 1, f"the {cells:,} cells of {board} end within this line")
        for place in np.flatnonzero(widths != len(shape)).tolist():
            needs = f"player {player_name(place)} needs {counted(len(shape), 'coordinate')}"
            raise rest.error(height + place, f"{needs}, not {widths[place]:,}")
        raise rows.error(-1, f"the file ends after {len(widths):,} of {counted(players, 'player')}")

    starts = rest.codes[cells:needed].reshape(players, len(shape))
    is_turned = len(shape) == len(set(shape)) == 2 and (rest.widths[:height] == shape[0]).all()
    if is_turned and ((starts < shape[::-1]).all() or not (starts < shape).all()):
        says, shape = f"the sizes say {shape_name(shape)}", shape[::-1]
        rows.warn(0, f"{says}, but the rows show {shape_name(shape)}; read as that")
    for place in np.flatnonzero((starts >= shape).any(axis=1)).tolist():
        fault = off_board(starts[place].tolist(), shape)
        raise rest.error(height + place, f"the start of player {player_name(place)} at {fault}")
    if len(rest.codes) > needed:
        rest.warn(rest.row_of(needed), "text after the last player is ignored")
    return Table("contest format", rest.codes[:cells].reshape(shape), {"starts": starts})
