"""Find the boards among the rows. A line of numbers is a header if the rows below confirm it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from jumpgraph.board import Cell, Shape
from jumpgraph.errors import BoardError
from jumpgraph.formats.labels import warn_of_labels, without_heading
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Table, table_of, usual_width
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

_SETTLE = "it is read as cells; add --header if it is not, or --no-header if it is"


def header_in(numbers: list[int]) -> Header | None:
    is_header = len(numbers) in LAYOUTS and min(numbers[:2]) > 0
    return LAYOUTS[len(numbers)](*numbers) if is_header else None


def find_boards(rows: Rows, is_prose: Callable[[str], bool], source: Source) -> list[Table]:
    if source.header is False:
        return [table_of(rows, source)]
    is_size_line = rows.split.separator == "" and (" " in rows.lines[0] or rows.split.is_drawing)
    is_even = (rows.widths == rows.offsets[1]).all() and not (is_size_line and _header_at(rows, 0))
    if _even_table_has_header(rows, source) if is_even else _begins_with_header(rows):
        try:
            return _boards_under_headers(rows, is_prose, source)
        except BoardError:
            if is_even or not (table := _board_among_numbers(rows, source)):
                raise
            return [table]
    if not is_even and (table := _board_among_numbers(rows, source)):
        return [table]
    rows = without_heading(rows, source) if source.header and len(rows) > 1 else rows
    _warn_of_blocks(rows, source)
    return [table_of(rows, source)]


def _header_at(rows: Rows, row: int) -> Header | None:
    return header_in(rows.numbers_in(row)) if row < len(rows) else None


def _begins_with_header(rows: Rows) -> bool:
    """Whether the first line of an uneven table is a header, rather than one of its rows."""
    header, (first, second) = _header_at(rows, 0), np.append(rows.widths[:2], 0)[:2]
    if header is None or rows.split.is_drawing:
        return header is not None
    if header.starts:
        return bool(second == header.shape[1] or second != 6)
    is_one_run = rows.split.separator == "" and " " not in rows.lines[0]
    return not is_one_run or header.shape[1] == second or first < min(second, 3) or _has_count(rows)


def _even_table_has_header(rows: Rows, source: Source) -> bool:
    """Where a header would be as wide as the rows, both readings fit. The usual one is kept."""
    header, line, width, below = _header_at(rows, 0), rows.line(0), rows.offsets[1], len(rows) - 1
    if rows.split.is_drawing or rows.split.separator == "":
        header = None
    height, columns = header.shape if header else (0, 0)
    is_column = width == 1 < columns and abs(below - height * columns) <= height // 4
    is_first_of_several = columns == width > 1 and _header_at(rows, height + 1) is not None
    is_first_of_several &= is_first_of_several and rows.numbers_in(height + 1)[1] == width
    fits = (height, columns) == (below, width)
    if source.header:
        return fits or is_column or is_first_of_several
    if is_column and height > 9:  # too long a first jump for a column of single digits
        return True
    if fits and width <= 2:
        source.warn(line, "read as a size line; if it is a row of cells, add --no-header")
        return True

    first = rows.codes[: min(width, 9)].tolist()
    is_bare = not below and min(first) > 0 and rows.split.separator == " " and not source.format
    if is_bare and width < 3:
        cause = "a size line with no board below it; for a one-row board, add --no-header"
        raise source.error(line, cause)
    if is_bare and width == 3:
        source.warn(line, "this may be a size line with no board; if it is cells, add --no-header")
    elif is_column or (is_first_of_several and below > 2 * height):
        source.warn(line, f"the first row may be a {header and header.name}; {_SETTLE}")
    elif (
        width == 1
        and below > 4
        and min(sizes := rows.codes[:2]) > 1
        and math.prod(sizes.tolist()) == below - 1
    ):
        source.warn(
            line, "this is read as one column; if it begins with two sizes, put them on one line"
        )
    elif below and (first[:2] == [below, width] or (first[1:] == [2] and first[0] > below)):
        source.warn(line, f"the first row begins like a line of sizes; {_SETTLE}")
    else:
        warn_of_labels(rows, source)
    return False


def _has_count(rows: Rows) -> bool:
    """Whether a lone number stands above the first header, and so counts the boards."""
    if len(rows) < 3 or len(rows.numbers_in(0)) != 1 or not (header := _header_at(rows, 1)):
        return False
    return bool(rows.split.is_drawing or rows.widths[2] == header.shape[1])


def _boards_under_headers(
    rows: Rows, is_prose: Callable[[str], bool], source: Source
) -> list[Table]:
    """With or without a count. If neither fits, the fault is that of the likelier reading."""
    try:
        return _chain(rows, 0, is_prose, source)
    except BoardError as error:
        if not _has_count(rows):
            raise
        count, fault = rows.numbers_in(0)[0], error
    is_size_likelier = set(rows.widths[1:4].tolist()) in ({count}, {1})
    try:
        tables = _chain(rows, 1, is_prose, source)
    except BoardError as error:
        raise (fault if is_size_likelier else error) from None
    if len(tables) != count:
        found = f"the file holds {len(tables):,}"
        raise source.error(
            rows.line(0), f"this line announces {counted(count, 'board')}, but {found}"
        )
    return tables


def _chain(rows: Rows, at: int, is_prose: Callable[[str], bool], source: Source) -> list[Table]:
    """Board after board, each under a header like the first, up to a closing 0 or -1."""
    tables, kind, promise = [], len(rows.numbers_in(at)), ""
    while at < len(rows):
        numbers = rows.numbers_in(at)
        may_close = len(numbers) == 1 or (len(numbers) == kind and at + 1 == len(rows))
        if promise and may_close and set(numbers) in ({0}, {-1}):
            if at + 1 < len(rows):
                source.warn(rows.line(at + 1), f"text after the closing {numbers[0]} is ignored")
            break
        if promise and not numbers and is_prose(rows.lines[at]):
            at += 1
            continue
        header = header_in(numbers) if (len(numbers) > 2) == (kind > 2) else None
        if header is None or (promise and at + 1 == len(rows)):
            raise source.error(rows.line(at), f"{promise}, but more follows")
        source.check_shape(rows.line(at), header.shape)
        promise = f"the {header.name} (line {rows.line(at)}) says {shape_name(header.shape)}"
        body, shape = _rows_under(rows, at, header.shape, promise, source)
        for cell in (header.starts or []) * (source.starts is None) + (header.goals or []) * (
            source.goals is None
        ):
            if not all(0 <= x < side for x, side in zip(cell, shape, strict=True)):
                off = f"is off the {shape_name(shape)} board (cells count from 0, row first)"
                raise source.error(rows.line(at), f"{cell_name(cell)} {off}")
        tables.append(table_of(body, source, shape, starts=header.starts, goals=header.goals))
        at += 1 + len(body)
    source.found.append(f"with a {header and header.name}")
    return tables


def _rows_under(
    rows: Rows, at: int, shape: Shape, promise: str, source: Source
) -> tuple[Rows, Shape]:
    """The rows that a header promises: a line for each row, or for each cell."""
    (height, width), cells = shape, math.prod(shape)
    ahead = np.diff(rows.offsets[at + 1 : at + 2 + max(shape)])
    if rows.split.is_drawing:
        ends = (row for row in range(at + 1, len(rows)) if rows.numbers_in(row))
        body = rows.between(at + 1, next(ends, len(rows)))
        found = len(body), int(body.widths.max(initial=0))
        if sorted(found) != sorted(shape):
            raise source.error(rows.line(at), f"the maze is {shape_name(found)}, but {promise}")
        return body, found
    if len(rows) - at - 1 == width != height and (ahead[:width] == height).all():
        source.warn(rows.line(at), f"{promise}, but the rows show {width}×{height}; read as that")
        return rows.between(at + 1, len(rows)), (width, height)
    is_column = len(ahead) > 1 and (ahead[:3] == 1).all()
    height, width = (cells, 1) if is_column else shape
    body = rows.between(at + 1, min(at + 1 + height, len(rows)))
    if (is_odd := body.widths != width).any():
        odd = int(is_odd.argmax())
        found_cells = counted(int(body.widths[odd]), "cell")
        raise source.error(body.line(odd), f"{found_cells} in this row, but {promise}")
    if len(body) < height:
        ends_after = f"the file ends after {counted(len(body), 'cell' if is_column else 'row')}"
        raise source.error(rows.line(-1), f"{ends_after}, but {promise}")
    return body, shape


def _board_among_numbers(rows: Rows, source: Source) -> Table | None:
    """One board with coordinates beside it, or with its two sizes on a line each."""
    width, is_drawing = usual_width(rows), rows.split.is_drawing

    def numbers_at(places: range) -> list[list[int]]:
        found = []
        for row in places[:6]:
            numbers, is_run = rows.numbers_in(row), " " not in rows.lines[row]
            is_as_wide = rows.widths[row] == width and (is_run or rows.split.separator)
            if not 0 < len(numbers) <= 4 or (is_as_wide and not is_drawing):
                break
            found.append(numbers)
        return found

    above = numbers_at(range(len(rows) - 1))
    below = numbers_at(range(len(rows) - 1, len(above), -1))[::-1]
    if len(above) < 2 and not below:
        return None
    body = rows.between(len(above), len(rows) - len(below))
    if any(map(body.numbers_in, range(len(body)))) if is_drawing else (body.widths != width).any():
        return None
    shape, extra = sorted([len(body), int(body.widths.max())]), above + below
    sized = [n for n in (1, 2) if sorted([x for line in above[:n] for x in line] * 2)[::2] == shape]
    sized += [1] if above[:1] == [shape[:1]] and shape[0] == shape[1] else []
    extra = extra[min(sized, default=0) :]
    count = sum(map(len, extra))
    if not sized and not (is_drawing and not above) and list(map(len, extra)) != [2, 2]:
        return None
    if count not in (0, 2, 4) and not (is_drawing and len(extra) == len(below)):
        return None
    lines = [*rows.lines.numbers[: len(above)], *rows.lines.numbers[len(rows) - len(below) :]]
    beside = tuple(map(int, lines[len(lines) - len(extra) :]))
    if count % 2:
        source.warn(beside[0], "text below the board is ignored")
    source.found += ["with a size line"] if sized else []
    return table_of(body, source, coordinates=() if count % 2 else beside)


def _warn_of_blocks(rows: Rows, source: Source) -> None:
    """Speak up when blank lines cut the rows of numbers into blocks of one height."""
    numbers = rows.lines.numbers
    if numbers[-1] - numbers[0] < len(rows) or rows.split.is_drawing or rows.split.separator == "|":
        return
    firsts = np.flatnonzero(np.diff(numbers) > 1) + 1
    heights = np.diff([0, *firsts, len(rows)])
    if heights.min() == heights.max() > 1:
        source.warn(
            rows.line(firsts[0]),
            f"{len(heights):,} blocks of rows are read as one flat board; several boards need a "
            "size line each, and three dimensions need nested lists or the contest format",
        )
