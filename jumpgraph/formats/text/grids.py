"""Grids: equal rows of numbers, with a few marks such as `#` and `G` among them."""

import math
from dataclasses import replace

import numpy as np

from jumpgraph.board import Shape
from jumpgraph.formats.marks import BLANK, Marks, is_cell, is_number
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Table, Tables
from jumpgraph.formats.text import contest, first_row, headers, labels, prose, scanning
from jumpgraph.formats.text.headers import board_among_numbers
from jumpgraph.formats.text.refused_mazes import refuse_micromouse
from jumpgraph.formats.text.rows import Rows, Text
from jumpgraph.formats.text.splitter import Dialect
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import counted, shape_name


class Grid(Rows):
    KNOWN_MARKS = "#*SG★☆ "
    SILENT_MARKS = ""

    @staticmethod
    def scan(lines: str, separator: str, marks: Marks) -> scanning.Scanned:
        return scanning.every_field(lines, separator, marks)

    @property
    def has_short_marks(self) -> bool:
        return not self.dialect.separator

    def is_like_a_cell(self, mark: str) -> bool:
        is_jump = is_number(mark) or (len(mark) > 1 and is_cell(mark))
        return is_jump or mark.upper() in self.usual_marks

    def are_cells(self, marks: list[str]) -> bool:
        return False

    def is_row_of_numbers(self, row: int) -> bool:
        is_numbers = self.dialect.separator or self.text_of(row).isdecimal()
        return bool(is_numbers and self.widths[row] == self.dialect.width)

    def may_have_width(self, row: int, width: int) -> bool:
        return width in self.widths[row : row + 1]

    def is_one_block(self) -> bool:
        return not np.ptp(self.widths)

    def board_under(self, at: int, shape: Shape, promise: str) -> Table | BoardError:
        """The cells may have a line for each row, a line each, or one line for all."""
        cells = math.prod(shape)
        body = self[at + 1 : int(np.searchsorted(self.offsets, int(self.offsets[at + 1]) + cells))]
        is_all = len(self) - at - 1 == len(body)
        if is_all and len(body) == shape[1] != shape[0] and (body.widths == shape[0]).all():
            cause = f"{promise}, but the rows show {shape_name(shape[::-1])}; read as that"
            return body.doubting(self.doubt(at, cause)).as_table()
        width = 1 if len(body) > 1 and (body.widths[:3] == 1).all() else shape[-1]
        if (is_odd := body.widths != width).any() and body.widths.tolist() != [cells]:
            found = counted(int(body.widths[is_odd.argmax()]), "cell")
            return body.error(int(is_odd.argmax()), f"{found} in this row, but {promise}")
        if len(body.codes) < cells:
            found = counted(len(body), "row" if width > 1 else "cell")
            return self.error(-1, f"the file ends after {found}, but {promise}")
        return body.table_of(body.codes.reshape(shape))

    def as_table(self, nesting: Shape = ()) -> Table:
        if self.is_one_block():
            return self.table_of(self.codes.reshape(*nesting or [len(self)], -1))
        row, cause = self.odd_row(self.widths)
        empty = np.flatnonzero(self[: row + 1].codes == self.marks[BLANK])
        if len(empty) and self.dialect.separator:  # that is the likelier slip
            raise self.error(self.row_of(empty[0]), f"entry {self.columns[empty[0]] + 1} is empty")
        raise self.error(row, cause)


def read_nested(text: Text, source: Source) -> Tables:
    """The brackets of a literal have said where every row is."""
    return Tables([Grid.split(text, Dialect(" "), source).as_table(text.nesting)])


def read(text: Text, dialect: Dialect, source: Source) -> Tables:
    if text.is_long and source.header is not False:
        head = Grid.split(text.head(), dialect, source)
        (contest.read_header if contest.is_contest(head) else headers.refuse_huge)(head)
    rows = _without_empty_rows(Grid.split(text, dialect, source))
    title, rows = prose.split_title(prose.without_notes(rows))
    rows = _without_margins(rows)
    is_open = source.format is None and source.header is not False
    if source.format == "contest" or (is_open and contest.is_contest(rows)):
        return Tables([contest.read(rows)])

    rows, had_labels = labels.without_labels(prose.without_footer(rows), title)
    found = _one_board(rows) if had_labels or source.header is False else _boards(rows, title)
    if found.sound:
        refuse_micromouse(found.sound[0], source)
    return found


def _boards(rows: Grid, title: Grid) -> Tables:
    if first_row.has_two_sizes(rows) and (rows.source.header or rows.codes[:2].max() > 9):
        rows = replace(rows, offsets=np.delete(rows.offsets, 1), lines=np.delete(rows.lines, 1))
    has_header, doubts = first_row.is_header(rows)
    rows = rows.doubting(doubts)
    sized = headers.boards_under_headers(rows) if has_header else None
    if sized and not sized.fault:
        return sized
    if table := board_among_numbers(rows):
        return Tables([table])
    return sized or _one_board(labels.without_heading(rows, title) if rows.source.header else rows)


def _one_board(rows: Grid) -> Tables:
    prose.refuse_words_among(rows)
    table = rows.as_table()
    _refuse_blocks(rows)
    return Tables([table])


def _refuse_blocks(rows: Grid) -> None:
    """Stop at blank lines that cut the rows into equal blocks."""
    below = prose.rows_below_gaps(rows)
    if (
        rows.source.format
        or rows.source.has_prices
        or not len(below)
        or np.ptp(np.diff([0, *below, len(rows)]))
    ):
        return
    cause = (
        f"{len(below) + 1:,} blocks of rows may be boards; if so, put a size line above each; "
        "if they are one, add --input-format grid; three dimensions need nested lists"
    )
    raise rows.error(int(below[0]), cause)


def _without_empty_rows(rows: Grid) -> Grid:
    if BLANK not in rows.marks or (is_row := rows.filled()).all():
        return rows
    if rows.dialect.separator and BLANK in rows.dialect.own:
        rows = rows.doubting(prose.about_empty_rows(rows, is_row))
    return rows.only(is_row.repeat(rows.widths))


def _without_margins(rows: Grid) -> Grid:
    """Drop the empty cells that a spreadsheet adds: whole columns, and the ends of rows."""
    dialect = rows.dialect
    if BLANK not in rows.marks or BLANK in dialect.own or not dialect.separator:
        return rows
    is_filled = rows.codes != rows.marks[BLANK]
    columns = rows.columns
    if dialect.separator == "\t" and np.ptp(rows.widths):
        return rows.only(is_filled)  # these tabs only line the numbers up
    last = np.maximum.reduceat(columns * is_filled, rows.offsets[:-1])
    return rows.only(np.isin(columns, columns[is_filled]) & (columns <= last.repeat(rows.widths)))
