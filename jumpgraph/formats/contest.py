"""The contest format: sizes, the number of players, the cells, and a line for each start."""

import math

import numpy as np

from jumpgraph.board import MAX_PLAYERS, Ints, Shape
from jumpgraph.errors import BoardError
from jumpgraph.formats.marks import fault_of
from jumpgraph.formats.rows import Rows, split_lines, without_margins
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import Splitter
from jumpgraph.formats.table import Table
from jumpgraph.formats.text import Lines
from jumpgraph.words import cell_name, counted, player_name, shape_name


def is_contest(lines: Lines, split: Splitter) -> bool:
    """Whether a lone number stands below a line of sizes, and is no cell and no size itself."""

    def is_lone(place: int) -> bool:
        return -len(lines) <= place < len(lines) and len(split.cells_in(lines[place])) == 1

    if (
        split.separator == ""
        or split.is_drawing
        or len(lines) < 2
        or len(split.numbers_in(lines[1])) != 1
    ):
        return False
    sizes = split.numbers_in(lines[0])
    if len(sizes) == 1:  # one dimension: the cells side by side, and then a lone number a player
        players = split.numbers_in(lines[1])[0]
        has_starts = all(is_lone(-place) for place in range(1, min(players, 2) + 1))
        return (
            has_starts
            and len(lines) > 2
            and not is_lone(2)
            and len(lines) <= 2 + sizes[0] + players
        )
    if len(sizes) not in (2, 6):
        return len(sizes) > 2
    cells = sizes[0] * sizes[1]
    is_column = is_lone(cells) and not is_lone(cells + 1)  # below a size line
    return not is_column and (len(sizes) == 2 or min(sizes) > 0)


def read(lines: Lines, split: Splitter, source: Source) -> Table:
    shape, players = _header(lines, split, source)
    rows = without_margins(split_lines(lines, split))
    body, cells = rows.between(2, len(rows)), math.prod(shape)
    needed = cells + players * len(shape)
    if len(body.codes) and body.codes[:needed].min() < 0:
        place = int((body.codes < 0).argmax())
        fault = fault_of(body.marks.text_of(body.codes[place]))
        raise source.error(body.line(body.row_of(place)), fault)

    first_start = int(np.searchsorted(body.offsets, cells))
    widths = body.widths[first_start : first_start + players]
    if len(body.codes) > needed and body.codes[needed] < 0 and len(widths):
        widths[-1] = min(widths[-1], len(shape))  # words may follow the last start
    is_whole = first_start <= len(body) and body.offsets[first_start] == cells
    if not is_whole or len(widths) < players or (widths != len(shape)).any():
        raise _misfit(rows, shape, players, first_start, source)

    starts = body.codes[cells:needed].reshape(players, len(shape))
    if _is_swapped(shape, body.widths[:first_start], starts):
        source.warn(
            rows.line(0),
            f"the sizes say {shape_name(shape)}, but the cells are laid out in "
            f"{counted(shape[1], 'row')} of {shape[0]}; read as {shape_name(shape[::-1])}",
        )
        shape = shape[::-1]
    if (off_board := (starts >= shape).any(axis=1)).any():
        place = int(off_board.argmax())
        raise source.error(
            body.line(first_start + place),
            f"player {player_name(place)} starts at {cell_name(starts[place].tolist())}, off the "
            f"{shape_name(shape)} board (cells count from 0, row first)",
        )
    if len(body.codes) > needed:
        source.warn(body.line(body.row_of(needed)), "text after the last player is ignored")
    return Table("contest format", body.codes[:cells].reshape(shape), starts=starts)


def _header(lines: Lines, split: Splitter, source: Source) -> tuple[Shape, int]:
    """The sizes and the number of players, checked against the limits before any cell is read."""
    shape, line = tuple(split.numbers_in(lines[0])), int(lines.numbers[:2][-1])
    if not shape:
        raise source.error(int(lines.numbers[0]), "the first line must hold the sizes")
    source.check_shape(int(lines.numbers[0]), shape)
    players = split.numbers_in(lines[1]) if len(lines) > 1 else []
    if len(players) != 1 or players[0] < 0:
        raise source.error(line, "the sizes must be followed by a line with the number of players")
    if players[0] > MAX_PLAYERS:
        raise source.error(line, f"{players[0]:,} players; the limit is {MAX_PLAYERS:,}")
    return shape, players[0]


def _is_swapped(shape: Shape, widths: Ints, starts: Ints) -> bool:
    """Whether the lines are plainly the rows of the turned shape, and no start says otherwise."""
    if len(shape) != 2 or shape[0] == shape[1] or (widths != shape[0]).any():
        return False
    return bool((starts < shape[::-1]).all() or not (starts < shape).all())


def _misfit(rows: Rows, shape: Shape, players: int, first_start: int, source: Source) -> BoardError:
    """The likeliest place and cause, when the numbers do not add up to the header's promise."""
    body, cells, board = (
        rows.between(2, len(rows)),
        math.prod(shape),
        f"a {shape_name(shape)} board",
    )
    as_rows = body.widths[: cells // shape[-1]]
    if 0 < np.count_nonzero(as_rows != shape[-1]) <= len(as_rows) / 2:
        row = int((as_rows != shape[-1]).argmax())
        found = counted(int(as_rows[row]), "number")
        return source.error(body.line(row), f"{found}, but a row of {board} has {shape[-1]:,}")
    if len(body.codes) < cells:
        found = counted(len(body.codes), "number")
        return source.error(rows.line(-1), f"the file ends after {found}; {board} has {cells:,}")
    if body.offsets[first_start] != cells:
        ends = f"the {cells:,} cells of {board} end in the middle of this line"
        return source.error(body.line(first_start - 1), f"{ends}; a row is too long or too short")
    for place, count in enumerate(body.widths[first_start:][:players].tolist()):
        if count != len(shape):
            needs = f"player {player_name(place)} needs {counted(len(shape), 'coordinate')}"
            return source.error(body.line(first_start + place), f"{needs}, not {count:,}")
    found = f"the file ends after {len(body) - first_start:,} of {counted(players, 'player')}"
    return source.error(rows.line(-1), found)
