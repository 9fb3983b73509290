"""Find the boards among the rows. A line of numbers is a header if the rows below confirm it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jumpgraph.board import Cell, Shape, off_board
from jumpgraph.formats import doubts
from jumpgraph.formats.coordinates import board_among_numbers
from jumpgraph.formats.labels import without_heading
from jumpgraph.formats.prose import is_prose
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.splitter import has_word
from jumpgraph.formats.table import Table, table_of
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import counted, shape_name


class Header(NamedTuple):
    name: str
    shape: Shape
    starts: list[Cell] | None = None
    goals: list[Cell] | None = None


# What a header means, by how many numbers it has.
LAYOUTS: dict[int, Callable[..., Header]] = {
    1: lambda side: Header("size line", (side, side)),
    2: lambda rows, columns: Header("size line", (rows, columns)),
    6: lambda *n: Header("six-number header", n[0:2], [n[2:4]], [n[4:6]]),
}


def find_boards(rows: Rows) -> list[Table]:
    """The first reading that fits the rows. If none does, the fault is that of the likeliest."""
    source = rows.source
    faults = []
    if rows.dialect.is_drawing:
        source.header = None  # in a drawing, a line of numbers cannot be a row
    if source.header is False:
        return _bare_board(rows)
    if _has_two_sizes(rows) and (source.header or rows.codes[:2].max() > 9):
        rows = replace(rows, offsets=np.delete(rows.offsets, 1), lines=np.delete(rows.lines, 1))
    readings = [board_among_numbers, _bare_board]
    if _has_header(rows):
        readings = [_counted_boards, _boards, board_among_numbers]
        if set(rows.widths[1:4].tolist()) in (set(rows.numbers_in(0)), {1}):
            readings[:2] = _boards, _counted_boards  # a lone number is more likely the size
    for reading in readings:
        warnings = list(source.warnings)
        found = list(source.found)
        try:
            if tables := reading(rows):
                return tables
        except BoardError as error:
            faults.append(error)
        source.warnings = warnings
        source.found = found
    raise faults[0]


def _bare_board(rows: Rows) -> list[Table]:
    rows = without_heading(rows) if rows.source.header and len(rows) > 1 else rows
    for row in np.flatnonzero(rows.widths != rows.widths[0])[:20].tolist():
        if is_prose(rows, row) and has_word(rows.text_of(row)):
            raise rows.error(row, "words among the rows; several boards need a size line each")
    doubts.warn_of_gaps(rows)
    return [table_of(rows)]


def _header_at(rows: Rows, row: int) -> Header | None:
    numbers = rows.numbers_in(row)
    is_header = len(numbers) in LAYOUTS and min(numbers[:2]) > 0
    return LAYOUTS[len(numbers)](*numbers) if is_header else None


def _has_two_sizes(rows: Rows) -> bool:
    """Whether the first two numbers of a column may be the sizes of the rest."""
    sizes = rows.codes[:2].tolist()
    return len(rows.codes) == len(rows) == 2 + math.prod(sizes) and min(sizes) > 1


def _has_header(rows: Rows) -> bool:
    header = _header_at(rows, 0)
    (width, second) = np.append(rows.widths[:2], 0)[:2]
    is_even = not np.ptp(rows.widths)
    is_packed = rows.dialect.separator == ""
    if rows.dialect.is_drawing or (header and is_packed and not rows.text_of(0).isdecimal()):
        return header is not None
    if header and is_packed and (is_even or (width > 2 and header.shape[1] != second)):
        header = None  # it is a row of digits
    if is_even:
        return _even_table_has_header(rows, header)
    return header is not None and (not header.starts or second != 6 or header.shape[1] == 6)


def _even_table_has_header(rows: Rows, header: Header | None) -> bool:
    """Where a header would be as wide as the rows, both readings may fit. The usual one is kept."""
    height, columns = header.shape if header else (0, 0)
    width = int(rows.widths[0])
    below = len(rows) - 1
    following = _header_at(rows, height + 1)
    fits = (height, columns) == (below, width)
    is_column = (
        width == 1 < columns and -(height // 4) <= below - height * columns <= height / 4 + 1
    )
    is_closed = columns == width > 1 and below == height + 1 and not rows.codes[-width:].any()
    is_first = columns == width > 1 and following is not None and following.shape[1] == width
    if rows.source.header or (is_column and height > 9):  # too long a jump for single digits
        return fits or is_column or is_closed or is_first
    if fits and width <= 2:
        rows.warn(0, "read as a size line; if it is a row of cells, add --no-header")
        return True
    may_fit = is_column or is_closed or (is_first and below > 2 * height) or _has_two_sizes(rows)
    doubts.question_first_row(rows, may_fit)
    return False


def _counted_boards(rows: Rows) -> list[Table]:
    """The boards below a lone number that counts them."""
    (count, *more) = rows.numbers_in(0)
    header = _header_at(rows, 1)
    if more or not header or not (rows.dialect.is_drawing or header.shape[1] in rows.widths[2:3]):
        return []
    if len(tables := _boards(rows, 1)) != count:
        announced = f"this line announces {counted(count, 'board')}"
        raise rows.error(0, f"{announced}, but the file holds {len(tables):,}")
    return tables


def _boards(rows: Rows, at: int = 0) -> list[Table]:
    """Board after board, each under a header like the first, up to a closing 0 or -1."""
    tables: list[Table] = []
    kind = len(rows.numbers_in(at))
    promise = ""
    name = ""
    while at < len(rows):
        numbers = rows.numbers_in(at)
        header = _header_at(rows, at)
        is_last = at + 1 == len(rows)
        if set(numbers) in ({0}, {-1}) and len(numbers) in ((1, 2, kind) if is_last else (1,)):
            if not is_last:
                rows.warn(at + 1, f"text after the closing {numbers[0]} is ignored")
            break
        are_coordinates = numbers == [1, 2] and len(tables) == 1 and at + 2 == len(rows)
        if header and (len(numbers) > 2) == (kind > 2) and not (is_last or are_coordinates):
            name = header.name
            promise = f"the {name} (line {rows.lines[at]}) says {shape_name(header.shape)}"
            tables.append(_board_under(rows, at, header, promise))
            at += len(tables[-1].lines)
        elif not is_prose(rows, at):
            raise rows.error(at, f"{promise}, but more follows" if promise else "no board follows")
        at += 1
    rows.source.found.append(f"with a {name}")
    return tables


def _board_under(rows: Rows, at: int, header: Header, promise: str) -> Table:
    rows.source.check_shape(int(rows.lines[at]), header.shape)
    if rows.dialect.is_drawing:  # its rows may be ragged, so it ends at the next line of numbers
        body = rows[at + 1 : rows.next_numbers(at + 2)]
        shape = header.shape
    else:
        body, shape = _rows_under(rows, at, header.shape, promise)
    table = table_of(body, shape[:1], starts=header.starts, goals=header.goals)
    if sorted(found := table.codes.shape) != sorted(shape):
        raise rows.error(at, f"the maze is {shape_name(found)}, but {promise}")
    for cells, given in ((header.starts, rows.source.starts), (header.goals, rows.source.goals)):
        if cells and given is None and (fault := off_board(cells[0], found)):
            raise rows.error(at, fault)
    return table


def _rows_under(rows: Rows, at: int, shape: Shape, promise: str) -> tuple[Rows, Shape]:
    """The rows that hold the cells of a header: a line for each row, each cell, or all of them."""
    cells = math.prod(shape)
    turned = shape[::-1]
    body = rows[at + 1 : int(np.searchsorted(rows.offsets, int(rows.offsets[at + 1]) + cells))]
    if len(rows) - at - 1 == len(body) == shape[1] != shape[0] and (body.widths == shape[0]).all():
        rows.warn(at, f"{promise}, but the rows show {shape_name(turned)}; read as that")
        return body, turned
    width = 1 if len(body) > 1 and (body.widths[:3] == 1).all() else shape[-1]
    if (is_odd := body.widths != width).any() and body.widths.tolist() != [cells]:
        found = counted(int(body.widths[is_odd.argmax()]), "cell")
        raise body.error(int(is_odd.argmax()), f"{found} in this row, but {promise}")
    if len(body.codes) < cells:
        found = counted(len(body), "row" if width > 1 else "cell")
        raise rows.error(-1, f"the file ends after {found}, but {promise}")
    return body, shape
