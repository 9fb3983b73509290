"""The contest format: sizes, the number of players, the cells, and a line for each start."""

import math

import numpy as np

from jumpgraph.arguments import MAX_PLAYERS, off_board
from jumpgraph.board import Shape
from jumpgraph.formats.marks import fault_of
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.formats.text.rows import Rows
from jumpgraph.support.words import counted, player_name, shape_name


def is_contest(rows: Rows) -> bool:
    """Whether a lone number stands below a line of sizes, and is no cell and no size itself."""
    sizes = rows.numbers_in(0)
    second = rows.numbers_in(1)
    widths = rows.widths
    if not rows.dialect.separator or not sizes or len(second) != 1:
        return False
    if len(sizes) == 1:  # one dimension looks like much else, so it must fit to the letter
        is_whole = len(rows.codes) == 2 + sizes[0] + second[0] and widths.max() > 1
        return bool(is_whole and (widths[-1] == 1 or not second[0]))
    if len(sizes) > 2:
        return min(sizes) > 0  # a six-number header above one column holds a 0
    cells = math.prod(sizes)
    is_column = (widths[1 : cells + 1] == 1).all() and len(rows.numbers_in(cells + 1)) != 1
    return not (is_column and len(rows) > min(cells, 2))


def read_header(rows: Rows) -> tuple[Shape, int]:
    """The sizes and the number of players, if they are within the limits."""
    shape = tuple(rows.numbers_in(0))
    players = rows.numbers_in(1)
    if not shape:
        raise rows.error(0, "the first line must hold the sizes")
    rows.source.check_shape(int(rows.lines[0]), shape)
    if len(players) != 1 or players[0] < 0:
        raise rows[:2].error(-1, "the sizes must be followed by a line with the number of players")
    if players[0] > MAX_PLAYERS:
        raise rows.error(1, f"{players[0]:,} players; the limit is {MAX_PLAYERS:,}")
    return shape, players[0]


def read(rows: Rows) -> Table:
    (shape, players) = read_header(rows)
    body = rows[2:]
    cells = math.prod(shape)
    needed = cells + players * len(shape)
    if body.codes[:needed].min(initial=0) < 0:
        place = int((body.codes < 0).argmax())
        raise body.error(body.row_of(place), fault_of(*body.marks.text_of(body.codes[place])))

    height = int(np.searchsorted(body.offsets, cells))
    widths = body.widths[height : height + players].copy()
    if len(body.codes) > needed and body.codes[needed] < 0:
        widths[-1:] = widths[-1:].clip(max=len(shape))  # words may follow the last start
    is_whole = cells in body.offsets[height : height + 1]
    if not is_whole or len(widths) < players or (widths != len(shape)).any():
        row, cause = _misfit(body, shape, height, players)
        raise rows.error(2 + row, cause)

    starts = body.codes[cells:needed].reshape(players, len(shape))
    is_turned = len(shape) == len(set(shape)) == 2 and (body.widths[:height] == shape[0]).all()
    if is_turned and ((starts < shape[::-1]).all() or not (starts < shape).all()):
        says = f"the sizes say {shape_name(shape)}"
        shape = shape[::-1]
        cause = f"{says}, but the rows show {shape_name(shape)}; read as that"
        body = body.doubting(rows.doubt(0, cause))
    for place in np.flatnonzero((starts >= shape).any(axis=1))[:1].tolist():
        fault = off_board(starts[place].tolist(), shape)
        raise body.error(height + place, f"the start of player {player_name(place)} at {fault}")
    if len(body.codes) > needed:
        cause = "text after the last player is ignored"
        body = body.doubting(body.doubt(body.row_of(needed), cause))
    jumps = body.codes[:cells].reshape(shape)
    return Table(
        FileKind.CONTEST, jumps, {"starts": starts}, layout=body.layout, doubts=body.doubts
    )


def _misfit(body: Rows, shape: Shape, height: int, players: int) -> tuple[int, str]:
    """The likeliest row and cause, when the numbers do not add up to the header's promise."""
    cells = math.prod(shape)
    board = f"a {shape_name(shape)} board"
    last = len(body) - 1
    widths = body.widths[: cells // shape[-1]]
    if 0 < len(odd := np.flatnonzero(widths != shape[-1])) <= len(widths) / 2:
        numbers = counted(widths[odd[0]], "number")
        return odd[0], f"{numbers}, but a row of {board} has {shape[-1]:,}"
    if (found := len(body.codes)) < cells:
        return last, f"the file ends after {counted(found, 'number')}; {board} has {cells:,}"
    if body.offsets[height] != cells:
        return height - 1, f"the {cells:,} cells of {board} end in the middle of this line"
    for place, width in enumerate(body.widths[height:][:players].tolist()):
        if width != len(shape):
            needs = f"player {player_name(place)} needs {counted(len(shape), 'coordinate')}"
            return height + place, f"{needs}, not {width:,}"
    return last, f"the file ends after {len(body) - height:,} of {counted(players, 'player')}"
