"""Find the boards among the rows. A line of numbers is a header if the rows below confirm it."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jumpgraph.board import Cell, Shape
from jumpgraph.errors import BoardError
from jumpgraph.formats import doubts
from jumpgraph.formats.labels import without_heading
from jumpgraph.formats.prose import is_prose
from jumpgraph.formats.rows import Rows, usual_width
from jumpgraph.formats.table import Table, table_of
from jumpgraph.words import cell_name, counted, shape_name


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
    """Boards under headers; or else one among other numbers; or else one that is all the rows."""
    if rows.source.header is False:
        return [table_of(rows)]
    if _has_header(rows):
        try:
            return _boards_under_headers(rows)
        except BoardError:
            if table := _board_among_numbers(rows):
                return [table]
            raise
    if table := _board_among_numbers(rows):
        return [table]
    rows = without_heading(rows) if rows.source.header and len(rows) > 1 else rows
    doubts.warn_of_gaps(rows)
    return [table_of(rows)]


def _header_at(rows: Rows, row: int) -> Header | None:
    numbers = rows.numbers_in(row)
    is_header = len(numbers) in LAYOUTS and min(numbers[:2]) > 0
    return LAYOUTS[len(numbers)](*numbers) if is_header else None


def _has_header(rows: Rows) -> bool:
    header, (width, second) = _header_at(rows, 0), np.append(rows.widths[:2], 0)[:2]
    is_even = not np.ptp(rows.widths)
    if rows.look.is_drawing or (
        header and not (rows.look.separator or rows.text_of(0).isdecimal())
    ):
        return header is not None
    if (
        header
        and not rows.look.separator
        and (is_even or (width > 2 and header.shape[1] != second))
    ):
        header = None  # a row of digits
    if not is_even:
        return header is not None and (not header.starts or second != 6 or header.shape[1] == 6)

    # A header would be as wide as the rows, so both readings may fit. The usual one is kept.
    (height, columns), below = header.shape if header else (0, 0), len(rows) - 1
    fits, following = (height, columns) == (below, width), _header_at(rows, height + 1)
    is_column = width == 1 < columns and abs(below - height * columns) <= height // 4
    is_first = columns == width > 1 and following is not None and following.shape[1] == width
    if rows.source.header or (is_column and height > 9):  # too long a jump for single digits
        return bool(fits or is_column or is_first)
    if fits and width <= 2:
        rows.warn(0, "read as a size line; if it is a row of cells, add --no-header")
        return True
    doubts.question_first_row(rows, is_column or (is_first and below > 2 * height))
    return False


def _boards_under_headers(rows: Rows) -> list[Table]:
    """With or without a count. If neither fits, the fault is that of the likelier reading."""
    try:
        return _chain(rows, 0)
    except BoardError as error:
        (count, *more), header, fault = rows.numbers_in(0), _header_at(rows, 1), error
        if more or not header or not (rows.look.is_drawing or header.shape[1] in rows.widths[2:3]):
            raise
    try:
        tables = _chain(rows, 1)
    except BoardError as error:
        raise (fault if set(rows.widths[1:4].tolist()) in ({count}, {1}) else error) from None
    if len(tables) != count:
        announced = f"this line announces {counted(count, 'board')}"
        raise rows.error(0, f"{announced}, but the file holds {len(tables):,}")
    return tables


def _chain(rows: Rows, at: int) -> list[Table]:
    """Board after board, each under a header like the first, up to a closing 0 or -1."""
    tables, kind, promise, source = [], len(rows.numbers_in(at)), "", rows.source
    while at < len(rows):
        numbers, header, is_last = rows.numbers_in(at), _header_at(rows, at), at + 1 == len(rows)
        if set(numbers) in ({0}, {-1}) and (
            len(numbers) == 1 or (is_last and len(numbers) == kind)
        ):
            if not is_last:
                rows.warn(at + 1, f"text after the closing {numbers[0]} is ignored")
            break
        if is_prose(rows, at):
            at += 1
            continue
        if header is None or (len(numbers) > 2) != (kind > 2) or (promise and is_last):
            raise rows.error(at, f"{promise}, but more follows")
        promise = f"the {header.name} (line {rows.lines[at]}) says {shape_name(header.shape)}"
        source.check_shape(int(rows.lines[at]), header.shape)
        if rows.look.is_drawing:
            ends = (row for row in range(at + 1, len(rows)) if rows.numbers_in(row))
            body, shape = rows[at + 1 : next(ends, len(rows))], header.shape
        else:
            body, shape = rows_under(rows, at + 1, header.shape, promise)
        if not len(body):
            raise rows.error(at, f"{promise}, but no row follows")
        tables.append(table := table_of(body, shape[:1], starts=header.starts, goals=header.goals))
        if sorted(found := table.codes.shape) != sorted(shape):
            raise rows.error(at, f"the maze is {shape_name(found)}, but {promise}")
        for cells, given in ((header.starts, source.starts), (header.goals, source.goals)):
            if cells and given is None and (fault := off_board(cells[0], found)):
                raise rows.error(at, fault)
        at, name = at + 1 + len(body), header.name
    source.found.append(f"with a {name}")
    return tables


def off_board(cell: Cell, shape: Shape) -> str | None:
    if all(0 <= x < side for x, side in zip(cell, shape, strict=True)):
        return None
    return f"{cell_name(cell)} is off the {shape_name(shape)} board (cells count from 0, row first)"


def rows_under(rows: Rows, first: int, shape: Shape, promise: str) -> tuple[Rows, Shape]:
    """The rows that hold the cells of a header: a line for each row, each cell, or all of them."""
    cells = math.prod(shape)
    body = rows[first : int(np.searchsorted(rows.offsets, rows.offsets[first] + cells))]
    is_last = first + len(body) == len(rows)
    if is_last and len(body) == shape[1] != shape[0] and (body.widths == shape[0]).all():
        rows.warn(
            first - 1, f"{promise}, but the rows show {shape_name(shape[::-1])}; read as that"
        )
        return body, shape[::-1]
    width = 1 if len(body) > 1 and (body.widths[:3] == 1).all() else shape[-1]
    if (is_odd := body.widths != width).any() and body.widths.tolist() != [cells]:
        found = counted(int(body.widths[is_odd.argmax()]), "cell")
        raise body.error(int(is_odd.argmax()), f"{found} in this row, but {promise}")
    if len(body.codes) < cells:
        found = counted(len(body), "row" if width > 1 else "cell")
        raise rows.error(-1, f"the file ends after {found}, but {promise}")
    return body, shape


def _board_among_numbers(rows: Rows) -> Table | None:
    """One board with coordinates beside it, or with its two sizes on a line each."""
    width, is_drawing = usual_width(rows.widths), rows.look.is_drawing

    def numbers_at(places: range) -> list[list[int]]:
        found = []
        for row in places[:6]:
            is_cells = rows.look.separator or rows.text_of(row).isdecimal()
            if is_cells and rows.widths[row] == width and not is_drawing:
                break
            if not 0 < len(numbers := rows.numbers_in(row)) <= 4:
                break
            found.append(numbers)
        return found

    above = numbers_at(range(len(rows) - 1))
    below = numbers_at(range(len(rows) - 1, len(above), -1))[::-1]
    if len(above) < 2 and not below:
        return None
    body, extra = rows[len(above) : len(rows) - len(below)], above + below
    if any(map(body.numbers_in, range(len(body)))) if is_drawing else np.ptp(body.widths):
        return None
    table = table_of(body)
    sizes = [[number for line in above[:n] for number in line] for n in range(3)]
    sized = next(
        (n for n in (2, 1) if len(sizes[n]) < 3 and {*sizes[n]} == {*table.codes.shape}), 0
    )
    sized = min(sized, len(above))
    lengths = [len(numbers) for numbers in extra[sized:]]
    is_footer = is_drawing and len(above) == sized
    if not (is_footer or lengths == [2, 2] or (sized and sum(lengths) in (0, 2, 4))):
        return None
    lines = np.setdiff1d(rows.lines, body.lines, assume_unique=True)[sized:].tolist()
    if sum(lengths) % 2:
        rows.source.warn(lines[0], "text below the board is ignored")
    rows.source.found += ["with a size line"] if sized else []
    return replace(table, coordinates=() if sum(lengths) % 2 else tuple(lines))
