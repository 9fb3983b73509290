"""Boards under headers. A line of numbers is a header if the rows below it confirm it."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from jumpgraph.arguments import off_board
from jumpgraph.board import Cell, Shape
from jumpgraph.formats.table import Table, Tables
from jumpgraph.formats.text.prose import is_prose
from jumpgraph.formats.text.rows import Rows
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import counted, shape_name


class Header(NamedTuple):
    name: str
    shape: Shape
    starts: list[Cell] | None = None
    goals: list[Cell] | None = None


def header_at(rows: Rows, row: int) -> Header | None:
    match rows.numbers_in(row):
        case [side] if side > 0:
            return Header("size line", (side, side))
        case [height, width] if min(height, width) > 0:
            return Header("size line", (height, width))
        case [height, width, *ends] if min(height, width) > 0 and len(ends) == 4:
            return Header(
                "six-number header", (height, width), [tuple(ends[:2])], [tuple(ends[2:])]
            )
    return None


def refuse_huge(head: Rows) -> None:
    """Refuse a size line that is past the limits, before the rest of a long file is split."""
    if 0 < len(sizes := head.numbers_in(0)) < 3 and head.widths[1:2].sum() > 6:
        head.source.check_shape(int(head.lines[0]), (sizes[0], sizes[-1]))


def boards_under_headers(rows: Rows) -> Tables:
    """A lone first number is a size or counts the boards. If neither fits, blame the likelier."""
    numbers = rows.numbers_in(0)
    second = header_at(rows, 1)
    if len(numbers) > 1 or not second or not rows.may_have_width(2, second.shape[1]):
        return _series(rows, 0)
    readings = [lambda: _counted(rows), lambda: _series(rows, 0)]
    if set(rows.widths[1:4].tolist()) in (set(numbers), {1}):
        readings.reverse()
    if not (likelier := readings[0]()).fault:
        return likelier
    return likelier if (other := readings[1]()).fault else other


def _counted(rows: Rows) -> Tables:
    (count,) = rows.numbers_in(0)
    found = _series(rows, 1)
    if found.fault or len(found.sound) == count:
        return found
    announced = f"this line announces {counted(count, 'board')}"
    return replace(
        found, fault=rows.error(0, f"{announced}, but the file holds {len(found.sound):,}")
    )


def _series(rows: Rows, at: int) -> Tables:
    """Board after board, each under a header like the first, up to a closing 0 or -1."""
    tables: list[Table] = []
    kind = len(rows.numbers_in(at))
    if first := header_at(rows, at):
        rows = rows.described(f"with a {first.name}")
    promise = ""
    while at < len(rows):
        numbers = rows.numbers_in(at)
        header = header_at(rows, at)
        is_last = at + 1 == len(rows)
        if set(numbers) in ({0}, {-1}) and len(numbers) in ((1, 2, kind) if is_last else (1,)):
            cause = f"text after the closing {numbers[0]} is ignored"
            return Tables(tables).doubting(() if is_last else rows.doubt(at + 1, cause))
        are_coordinates = numbers == [1, 2] and len(tables) == 1 and at + 2 == len(rows)
        if header and (len(numbers) > 2) == (kind > 2) and not (is_last or are_coordinates):
            promise = f"the {header.name} (line {rows.lines[at]}) says {shape_name(header.shape)}"
            if isinstance(board := _board_under(rows, at, header, promise), BoardError):
                return Tables(tables, board)
            tables.append(board)
            at += len(board.lines)
        elif not is_prose(rows, at):  # it may be a row of the last board, which is then not sound
            cause = f"{promise}, but more follows" if promise else "no board follows"
            return Tables(tables[:-1], rows.error(at, cause))
        at += 1
    return Tables(tables)


def _board_under(rows: Rows, at: int, header: Header, promise: str) -> Table | BoardError:
    source = rows.source
    too_large = source.shape_fault(int(rows.lines[at]), header.shape)
    table = too_large or rows.board_under(at, header.shape, promise)
    if isinstance(table, BoardError) or not header.starts:
        return table
    for cells, given in ((header.starts, source.starts), (header.goals, source.goals)):
        if cells and given is None and (fault := off_board(cells[0], table.codes.shape)):
            return rows.error(at, fault)
    return replace(table, parts={"starts": header.starts, "goals": header.goals})


def board_among_numbers(rows: Rows, takes_any_footer: bool = False) -> Table | None:
    """One board with coordinates beside it, or under two sizes on a line each."""

    def is_beside(row: int) -> bool:
        return not rows.is_row_of_numbers(row) and 0 < len(rows.numbers_in(row)) <= 4

    above = list(takewhile(is_beside, range(len(rows) - 1)[:6]))
    below = list(takewhile(is_beside, range(len(rows) - 1, len(above), -1)[:6]))[::-1]
    is_pair = above and len(numbers := rows.numbers_in(0)) == 4 and max(numbers) > 1
    if len(above) < 2 and not (below or is_pair):
        return None
    body = rows[len(above) : len(rows) - len(below)]
    if not body.is_one_block():
        return None

    table = body.as_table()
    size_lines = _size_lines(rows, above, table)
    beside = (above + below)[size_lines:]
    lengths = [len(rows.numbers_in(row)) for row in beside]
    is_footer = takes_any_footer and beside == below
    are_ends = lengths == [2, 2] or (is_pair and lengths == [4] and table.codes.max() <= 1)
    if not (is_footer or are_ends or (size_lines and sum(lengths) in (0, 2, 4))):
        return None
    if size_lines:
        table = replace(table, layout=(*table.layout, "with a size line"))
    if sum(lengths) % 2:
        return table.doubting(rows.doubt(beside[0], "text below the board is ignored"))
    return replace(table, coordinates=tuple(rows.lines[beside].tolist()))


def _size_lines(rows: Rows, above: list[int], table: Table) -> int:
    """How many of the first lines give the sizes of the table."""
    for lines in (above[:2], above[:1]):
        sizes = [number for row in lines for number in rows.numbers_in(row)]
        if len(sizes) < 3 and set(sizes) == set(table.codes.shape):
            return len(lines)
    return 0
