"""Drawings: every mark is one character, a blank is a cell, and rows may be ragged."""

import re
import unicodedata
from dataclasses import replace
from functools import cached_property

import numpy as np

from jumpgraph.board import Ints, Mask, Shape
from jumpgraph.formats.marks import BLANK, BORDER, GOALS, OPEN, STARTS, WALLS, Marks, numbers_in
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import Table, Tables
from jumpgraph.formats.text import headers, prose, refused_mazes, scanning
from jumpgraph.formats.text.headers import board_among_numbers
from jumpgraph.formats.text.rows import Rows, Text, usual_width
from jumpgraph.formats.text.splitter import Dialect
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import shape_name

_MOST_PADDING = 2**21  # cells, beyond as many again as the file holds
_TRAILING_TABS = re.compile(r"(?m)(?<![ \t]) *+\t[ \t]*+$")
_TAB_INDENT = re.compile(r"([ \t]*\t)?")
_ENDS = {"start": STARTS, "goal": GOALS}
_STORED_GRID = re.compile(r"\d+,\d+\n[G#,\n]+")  # `write_board` gives a maze no size line


class Drawing(Rows):
    KNOWN_MARKS = WALLS + BORDER + OPEN
    SILENT_MARKS = STARTS + GOALS

    @staticmethod
    def scan(lines: str, separator: str, marks: Marks) -> scanning.Scanned:
        if separator:
            return scanning.every_field(lines, separator, marks)
        return scanning.every_character(lines, marks)

    @property
    def has_short_marks(self) -> bool:
        return True

    def is_like_a_cell(self, mark: str) -> bool:
        return mark.upper() in self.usual_marks

    def are_cells(self, marks: list[str]) -> bool:
        return len(marks) >= self.dialect.width and self.usual_marks.issuperset(marks)

    def is_row_of_numbers(self, row: int) -> bool:
        return False

    def may_have_width(self, row: int, width: int) -> bool:
        return True

    def is_one_block(self) -> bool:
        return self._next_numbers(0) == len(self)

    def board_under(self, at: int, shape: Shape, promise: str) -> Table | BoardError:
        try:
            table = self[at + 1 : self._next_numbers(at + 2)].as_table()
        except BoardError as error:
            return error
        if sorted(table.codes.shape) != sorted(shape):
            return self.error(at, f"the maze is {shape_name(table.codes.shape)}, but {promise}")
        return table

    def as_table(self) -> Table:
        if (doubled := _as_on_a_screen(self)) is not self:
            return doubled.as_table()
        codes = _padded(self)
        is_filled = codes != self.marks[BLANK]
        width = _width(self, is_filled)
        margin = is_filled.any(axis=0).argmax() if self.dialect.separator and self.has(".") else 0
        codes, spaced = _unspaced(codes[:, margin:width], is_filled[:, margin:], self)
        blocks = _narrowed(codes, self)
        rows = self if blocks is codes else self.described("in wide blocks")
        return rows.table_of(blocks).doubting(spaced)

    def _next_numbers(self, row: int) -> int:
        """The first line of numbers from this row on, or else the end."""
        later = self._with_digits[np.searchsorted(self._with_digits, row) :]
        return int(next(filter(self.numbers_in, later), len(self)))

    @cached_property
    def _with_digits(self) -> Ints:
        return np.flatnonzero(np.maximum.reduceat(self.codes, self.offsets[:-1]) >= 0)


def read(text: Text, dialect: Dialect, source: Source) -> Tables:
    if not dialect.separator:
        refused_mazes.refuse_bars(text.content, source)
        text, dialect = _without_tabs(text, dialect)
    if text.is_long:
        headers.refuse_huge(Drawing.split(text.head(), dialect, source))
    whole = Drawing.split(text, dialect, source)
    rows = _without_blank_lines(whole)
    title, rows = prose.split_title(prose.without_notes(rows))
    rows = _as_header_option_says(prose.without_footer(rows), title)
    found = _boards(rows, whole.lines)
    if _STORED_GRID.fullmatch(text.content):
        return replace(found, sound=[replace(x, is_stored_grid=True) for x in found.sound])
    return found


def _boards(rows: Drawing, lines_with_marks: Ints) -> Tables:
    sized = headers.boards_under_headers(rows) if headers.header_at(rows, 0) else None
    if sized and not sized.fault:
        return sized
    if table := board_among_numbers(rows, takes_any_footer=True):
        return Tables([table])
    if sized:
        return sized
    prose.refuse_words_among(rows)
    return Tables([rows.doubting(_about_gaps(rows, lines_with_marks)).as_table()])


def _without_tabs(text: Text, dialect: Dialect) -> tuple[Text, Dialect]:
    """Drop tabs after the rows, and an indent of tabs that all the rows have."""
    if "\t" not in text.content:
        return text, dialect
    content = _TRAILING_TABS.sub("", text.content)
    indents = {_TAB_INDENT.findall(line)[0] for line in dialect.sample if not numbers_in(line)}
    indent = indents.pop() if len(indents) == 1 else ""
    content = ("\n" + content).replace("\n" + indent, "\n")[1:]
    sample = [line.removeprefix(indent) for line in dialect.sample]
    return replace(text, content=content), replace(dialect, sample=sample)


def _without_blank_lines(rows: Drawing) -> Drawing:
    """Where each character is a cell, a line of blanks is a row if it is as long as most."""
    if BLANK not in rows.marks:
        return rows
    dialect = rows.dialect
    is_row = rows.filled()
    if not dialect.separator and is_row.any():
        is_row |= np.isin(rows.widths, [dialect.width, usual_width(rows.widths[is_row])])
    if is_row.all():
        return rows
    if dialect.separator and (BLANK in dialect.own or not rows.has(".")):
        rows = rows.doubting(prose.about_empty_rows(rows, is_row))
    return rows.only(is_row.repeat(rows.widths))


def _as_header_option_says(rows: Drawing, title: Drawing) -> Drawing:
    """`--header` drops a first line that is no size and no plain row. Say so if it cannot."""
    is_ruler = rows.widths[0] == rows.dialect.width > 2 and rows.text_of(0).isdecimal()
    has_size = bool(rows.numbers_in(0))
    if rows.source.header is False and has_size:
        cause = "--no-header is ignored: a line of numbers cannot be a row of this drawing"
        return rows.doubting(rows.doubt(0, cause))
    if not rows.source.header or len(rows) < 2 or (has_size and not is_ruler):
        return rows
    below = {*rows.marks.text_of(np.unique(rows[1:].codes)), *rows.dialect.own}
    usual = {*map(str.upper, below), *rows.KNOWN_MARKS, *rows.SILENT_MARKS}
    strange = {mark.upper() for mark in rows.marks_in(0)} - usual
    if len(strange) > bool(title):  # below a title, one strange mark is more likely a start
        return rows[1:].described("with a header")
    cause = "--header is ignored: this line has the marks of a row, and is read as one"
    return rows if title else rows.doubting(rows.doubt(0, cause))


def _about_gaps(rows: Drawing, lines_with_marks: Ints) -> Doubts:
    """Speak up about a blank line that may part two mazes, or be a row of floor."""
    if not len(below := prose.rows_below_gaps(rows)):
        return ()
    row = int(below[0])
    line = int(rows.lines[row - 1]) + 1
    borders = {*rows.marks_in(0)} - {*OPEN}

    def is_solid(row: int) -> bool:
        return {*rows.marks_in(row)} <= borders

    for one in below[:1000].tolist() if not rows.source.format else ():
        if 2 < one < len(rows) - 2 and is_solid(one - 1) and is_solid(one):
            cause = "a second maze seems to begin here; pick one with --lines"
            settle = "if it is all one, add --input-format maze"
            raise rows.source.error(int(rows.lines[one - 1]) + 1, f"{cause}; {settle}")
    has_floor = {*rows.marks_in(row - 1), *rows.marks_in(row)} & {*OPEN}
    if not has_floor:
        is_empty_row = rows.dialect.separator and line in lines_with_marks
        return rows.source.doubt(line, prose.EMPTY_ROW) if is_empty_row else ()
    if not rows.has(".") and BLANK in "".join(rows.marks_in(0)).ljust(rows.dialect.width):
        return rows.source.doubt(
            line, "this blank line is skipped; if it is a row, fill it with '.'"
        )
    return ()


def _as_on_a_screen(rows: Drawing) -> Drawing:
    """Each emoji twice, if only that makes the rows equally long."""
    if rows.dialect.separator or not np.ptp(rows.widths):
        return rows
    wide = [rows.marks[m] for m in rows.marks.signs if unicodedata.east_asian_width(m[0]) == "W"]
    widths = 1 + np.isin(rows.codes, wide)
    offsets = np.r_[0, widths.cumsum()][rows.offsets]
    is_even = not np.ptp(np.diff(offsets))
    return replace(rows, codes=rows.codes.repeat(widths), offsets=offsets) if is_even else rows


def _padded(rows: Drawing) -> Ints:
    """Editors strip the blanks at the ends of lines, so short rows are filled up with floor."""
    height = len(rows)
    width = int(rows.widths.max())
    if height * width > 2 * len(rows.codes) + _MOST_PADDING:
        raise rows.error(*rows.odd_row(rows.widths))
    if height * width == len(rows.codes):
        return rows.codes.reshape(height, width)
    codes = np.full((height, width), rows.marks[BLANK], dtype=np.int32)
    codes[np.arange(width) < rows.widths[:, None]] = rows.codes
    return codes


def _width(rows: Drawing, is_filled: Mask) -> int:
    """Blanks beyond the last mark are cells only if the maze is open there, and rows end alike."""
    width = is_filled.shape[1] - int(np.flip(is_filled.any(axis=0)).argmax())
    is_even = is_filled.size == len(rows.codes)
    if is_even and not is_filled[:, width - 1].all() and not rows.has("."):
        width = is_filled.shape[1]
    widths = np.minimum(rows.widths, width)
    usual = usual_width(widths)
    is_closed = len(rows) > 2 and usual > 2 and 2 * np.count_nonzero(widths == usual) > len(rows)
    is_dotted = rows.has(".") and not rows.has(BLANK)
    may_be_stripped = not is_dotted and (not is_closed or _ends_in_a_gap(rows, widths))
    if np.ptp(widths) and not (may_be_stripped or rows.source.format == "maze"):
        row, cause = rows.odd_row(widths)
        raise rows.error(row, f"{cause}; if short rows end in floor, add --input-format maze")
    return int(width)


def _ends_in_a_gap(rows: Drawing, widths: Ints) -> bool:
    """Whether the one short row is the way in or out, whose blanks an editor has stripped."""
    row, *more = np.flatnonzero(widths < widths.max()).tolist() or [0]
    own = rows.source.symbols
    ends = [{*usual, *usual.lower(), *own.of(role)} for role, usual in _ENDS.items()]
    is_needed = not all(any(map(rows.has, marks)) for marks in ends)
    is_at_an_end = any(marks & {*rows.marks_in(row)[-1:]} for marks in ends)
    return not more and 0 < row < len(rows) - 1 and (is_needed or is_at_an_end)


def _narrowed(given: Ints, rows: Drawing) -> Ints:
    """A cell for each block, if every block of a closed maze is two to four characters wide."""
    codes = given[:, (given != rows.marks[BLANK]).any(axis=0).argmax() :]  # without an indent
    is_wall = codes == codes[0, 0]
    is_closed = is_wall[0].mean() > 0.6 and is_wall[:, [0, -1]].mean() > 0.6
    if rows.source.format or not is_closed or len(codes) < 3 or is_wall[1].all():
        return given
    for width in (
        width for width in (4, 3, 2) if codes.shape[1] % width == 0 < codes.shape[1] - 2 * width
    ):
        blocks = is_wall.reshape(len(codes), -1, width)
        if (blocks == blocks[..., :1]).all() and rows.marks.text_of(codes[0, 0])[0] not in OPEN:
            if not rows.has(BLANK):  # as `write_board` stores a maze
                settle = "draw them one wide; if each character is a cell, add --input-format maze"
                raise rows.error(0, f"the blocks seem to be {width} characters wide; {settle}")
            marks = codes.reshape(blocks.shape)
            first = (marks != rows.marks[BLANK]).argmax(axis=2, keepdims=True)
            return np.take_along_axis(marks, first, axis=2)[..., 0]
    return given


def _unspaced(codes: Ints, is_filled: Mask, rows: Drawing) -> tuple[Ints, Doubts]:
    """Drop the blanks of a maze that has one between every two cells. Speak up about an indent."""
    doubts: Doubts = ()
    if len(rows) > 1 and codes.shape[1] > 2 and not is_filled[:, :2].any():
        cause = "every row begins with blanks, which are cells; if they are an indent, cut it"
        doubts = rows.doubt(0, cause)
    is_spaced = len(rows) > 1 and not is_filled[:, 1::2].any() and is_filled.sum(axis=1).max() > 2
    if rows.source.format or not is_spaced:
        return codes, doubts
    cause = "every other column is blank, and is skipped; to keep it, add --input-format maze"
    return codes[:, ::2], doubts + rows.doubt(0, cause)
