"""The contest format: sizes, the number of players, the cells, and a line for each start."""

import math

import numpy as np

from jumpgraph.board import MAX_PLAYERS, Board, Ints, Shape
from jumpgraph.errors import BoardError
from jumpgraph.formats.entries import fault_of
from jumpgraph.formats.rows import Rows, spell
from jumpgraph.formats.source import Draft, Source
from jumpgraph.words import cell_name, counted, player_name, shape_name


def read(rows: Rows, source: Source) -> Draft:
    _refuse_non_numbers(rows, int(rows.counts[:2].sum()), source)
    shape = tuple(rows.entries[: rows.counts[0]].tolist())
    source.check_shape(int(rows.lines[0]), shape)
    if len(rows) < 2 or rows.counts[1] != 1:
        line = int(rows.lines[:2][-1])
        raise source.error(line, "the sizes must be followed by a line with the number of players")
    players = int(rows.entries[len(shape)])
    check_players(int(rows.lines[1]), players, source)

    body, cells = rows.after(2), math.prod(shape)
    needed = cells + players * len(shape)
    _refuse_non_numbers(body, needed, source)
    cell_lines = int(np.searchsorted(np.cumsum(body.counts), cells)) + 1
    on_each_line = body.counts[cell_lines : cell_lines + players].copy()
    if len(body.entries) == needed + 1 and body.unknown is not None and players:
        on_each_line[players - 1 :] = np.minimum(on_each_line[players - 1 :], len(shape))
    if (
        body.counts[:cell_lines].sum() != cells
        or len(on_each_line) < players
        or (on_each_line != len(shape)).any()
    ):
        raise _misfit(rows, shape, players, cell_lines, source)

    starts = body.entries[cells:needed].reshape(players, len(shape))
    if _is_swapped(shape, body.counts[:cell_lines], starts):
        source.warn(
            int(rows.lines[0]),
            f"the sizes say {shape_name(shape)}, but the cells are laid out in "
            f"{counted(shape[1], 'row')} of {shape[0]}; read as {shape_name(shape[::-1])}",
        )
        shape = shape[::-1]
    if (off_board := (starts >= shape).any(axis=1)).any():
        place = int(off_board.argmax())
        raise source.error(
            int(body.lines[cell_lines + place]),
            f"player {player_name(place)} starts at {cell_name(starts[place].tolist())}, off the "
            f"{shape_name(shape)} board (cells count from 0, row first)",
        )
    if len(body.entries) > needed:
        source.warn(body.line_of(needed), "text after the last player is ignored")
    return Draft("contest", "contest format", body.entries[:cells].reshape(shape), starts=starts)


def check_players(line: int, players: int, source: Source) -> None:
    if players > MAX_PLAYERS:
        raise source.error(line, f"{players:,} players; the limit is {MAX_PLAYERS:,}")


def write(board: Board) -> str:
    starts = np.array(np.unravel_index(board.start_indices, board.shape)).T
    header = f"{' '.join(map(str, board.shape))}\n{len(starts)}\n"
    return header + spell(board.jumps) + spell(starts)


def _refuse_non_numbers(rows: Rows, count: int, source: Source) -> None:
    marks = rows.entries[:count] < 0
    if marks.any():
        place = int(marks.argmax())
        if rows.unknown is not None and place == len(rows.entries) - 1:
            raise source.error(rows.line_of(place), fault_of(rows.unknown))
        raise source.error(rows.line_of(place), "a mark is not a number, as this format requires")


def _is_swapped(shape: Shape, counts: Ints, starts: Ints) -> bool:
    """Whether the lines are plainly the rows of the turned shape, and no start says otherwise."""
    if len(shape) != 2 or shape[0] == shape[1] or (counts != shape[0]).any():
        return False
    return bool((starts < shape[::-1]).all() or not (starts < shape).all())


def _misfit(rows: Rows, shape: Shape, players: int, cell_lines: int, source: Source) -> BoardError:
    """The likeliest place and cause, when the numbers do not add up to the header's promise."""
    body, cells, board = rows.after(2), math.prod(shape), f"a {shape_name(shape)} board"
    as_rows = body.counts[: cells // shape[-1]]
    if 0 < np.count_nonzero(as_rows != shape[-1]) <= len(as_rows) / 2:
        row = int((as_rows != shape[-1]).argmax())
        found = counted(int(as_rows[row]), "number")
        return source.error(
            int(body.lines[row]), f"{found}, but a row of {board} has {shape[-1]:,}"
        )
    if len(body.entries) < cells:
        found = counted(len(body.entries), "number")
        return source.error(
            int(rows.lines[-1]), f"the file ends after {found}; {board} has {cells:,}"
        )
    if body.counts[:cell_lines].sum() != cells:
        return source.error(
            int(body.lines[cell_lines - 1]),
            f"the {cells:,} cells of {board} end in the middle of this line; "
            "a row is too long or too short",
        )
    starts = body.after(cell_lines)
    for place, count in enumerate(starts.counts[:players].tolist()):
        if count != len(shape):
            needs = f"player {player_name(place)} needs {counted(len(shape), 'coordinate')}"
            return source.error(int(starts.lines[place]), f"{needs}, not {count:,}")
    found = f"the file ends after {len(starts):,} of {counted(players, 'player')}"
    return source.error(int(rows.lines[-1]), found)
