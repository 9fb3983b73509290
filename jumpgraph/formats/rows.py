"""A text split into rows of marks, which are held in arrays."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from jumpgraph.board import Ints, Mask
from jumpgraph.formats.marks import BLANK, Marks, numbers_in
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import SAMPLE, Dialect, split, trimmed
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError

_CHUNK = 2**17  # characters at a time: few enough to stay in the processor's cache
_PIECE = re.compile(rb"(?s).{1,%d}\d*" % (2 * _CHUNK))  # of a long line, up to a number's end
_LINE_FEED = (ord("\n") - ord("0")) % 256
_SAFE_DIGITS = 9  # any number this short fits 32 bits


@dataclass(frozen=True)
class Rows:
    """Row r stands on line `lines[r]`, and has the codes `codes[offsets[r]:offsets[r + 1]]`."""

    codes: Ints
    offsets: Ints
    lines: Ints
    marks: Marks
    dialect: Dialect
    source: Source

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: slice) -> "Rows":
        first, stop, _ = part.indices(len(self))
        offsets = self.offsets[first : max(first, stop) + 1]
        codes = self.codes[offsets[0] : offsets[-1]]
        lines = self.lines[part]
        return Rows(codes, offsets - offsets[0], lines, self.marks, self.dialect, self.source)

    @cached_property
    def widths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def columns(self) -> Ints:
        """The place of each code in its row."""
        return np.arange(len(self.codes)) - np.repeat(self.offsets[:-1], self.widths)

    def only(self, kept: Mask) -> "Rows":
        offsets = np.concatenate([[0], np.cumsum(kept)])[self.offsets]
        filled = np.flatnonzero(np.diff(offsets))
        offsets = offsets[np.append(0, filled + 1)]
        lines = self.lines[filled]
        return replace(self, codes=self.codes[kept], offsets=offsets, lines=lines)

    def marks_in(self, row: int, skip: int = 0) -> list[str]:
        codes = self.codes[self.offsets[row] + skip : self.offsets[row + 1]]
        return trimmed(self.marks.text_of(codes[:SAMPLE]))

    def text_of(self, row: int) -> str:
        return (" " if self.dialect.separator else "").join(self.marks_in(row))

    def numbers_in(self, row: int) -> list[int]:
        """The numbers in a row that may be a header."""
        if not 0 <= row < len(self):
            return []
        codes: list[int] = self.codes[self.offsets[row] : self.offsets[row + 1]][:SAMPLE].tolist()
        if self.dialect.separator and min(codes) >= 0:
            return codes
        marks = self.marks_in(row)
        dialect = self.dialect
        is_drawn = (
            dialect.is_drawing and len(marks) >= dialect.width and dialect.usual.issuperset(marks)
        )
        has_symbol = self.source.symbols.stand_ins.keys() & set(marks)
        is_row = is_drawn or has_symbol or (dialect.separator and BLANK in marks)
        return [] if is_row else numbers_in(self.text_of(row))

    def next_numbers(self, row: int) -> int:
        """The first row of numbers in a drawing from this one on, or else the end."""
        later = self._with_digits[np.searchsorted(self._with_digits, row) :]
        return int(next(filter(self.numbers_in, later), len(self)))

    @cached_property
    def _with_digits(self) -> Ints:
        return np.flatnonzero(np.maximum.reduceat(self.codes, self.offsets[:-1]) >= 0)

    def has(self, mark: str) -> bool:
        return mark in self.marks and self.marks[mark] in self.codes

    def row_of(self, place: int) -> int:
        return int(np.searchsorted(self.offsets, place, side="right")) - 1

    def error(self, row: int, cause: str) -> BoardError:
        return self.source.error(int(self.lines[row]), cause)

    def warn(self, row: int, cause: str) -> None:
        self.source.warn(int(self.lines[row]), cause)


def rows_in(text: str, dialect: Dialect, source: Source, lines: Ints | None = None) -> Rows:
    """`lines` has the number of each line in the file, if they do not count up from 1."""
    marks = Marks(source.symbols.stand_ins)
    chunks: list[tuple[Ints, Ints]] = []
    start = 0
    while start < len(text) or not chunks:
        progress.report("Reading", start / (len(text) + 1))
        stop = text.find("\n", start + _CHUNK) + 1 or len(text)
        chunks.append(_codes(text[start:stop].removesuffix("\n") + "\n", dialect, marks))
        start = stop
    codes, widths = (np.concatenate(part, dtype=np.int32) for part in zip(*chunks, strict=True))
    lines = np.arange(1, len(widths) + 1, dtype=np.int32) if lines is None else lines[: len(widths)]
    if not widths.all():
        lines = lines[widths > 0]
        widths = widths[widths > 0]
    offsets = np.concatenate([[0], widths], dtype=np.int32).cumsum(dtype=np.int32)
    return Rows(codes, offsets, lines, marks, dialect, source)


def _codes(text: str, dialect: Dialect, marks: Marks) -> tuple[Ints, Ints]:
    """The codes in whole lines, and how many each line has."""
    if dialect.separator == "" and (dialect.is_drawing or _is_digits(text, "")):
        cells = text.replace("\n", "")
        chars = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        parts = [_characters(cells[at : at + _CHUNK], marks) for at in range(0, len(text), _CHUNK)]
        return np.concatenate(parts), np.diff(np.flatnonzero(chars == ord("\n")), prepend=-1) - 1
    if plain := _plain_numbers(text, dialect.separator):
        return plain
    rows = [split(line, dialect.separator) for line in text.split("\n")[:-1]]
    codes = map(marks.__getitem__, chain.from_iterable(rows))
    return np.fromiter(codes, dtype=np.int32), np.array([len(row) for row in rows])


def _characters(text: str, marks: Marks) -> Ints:
    points = np.frombuffer(text.encode("utf-32-le", "replace"), dtype=np.uint32)
    code_of = np.zeros(points.max(initial=0) + 1, dtype=np.int32)
    code_of[points] = 1
    for point in np.flatnonzero(code_of).tolist():
        code_of[point] = marks[chr(point)]
    return code_of.take(points)


def _is_digits(text: str, separators: str) -> bool:
    return not text.encode("ascii", "replace").translate(None, f"0123456789\n{separators}".encode())


def _plain_numbers(text: str, separator: str) -> tuple[Ints, Ints] | None:
    """The fast path, for lines of short whole numbers: twice as fast as numpy's own parsers."""
    if separator in ("", "|") or not _is_digits(text, " " + separator):
        return None
    pieces = []
    line_ends = []
    count = 0
    for piece in _PIECE.finditer(text.encode()):
        digits = np.frombuffer(b" %b " % piece.group(), dtype=np.uint8) - np.uint8(ord("0"))
        is_digit = digits < 10
        edges = np.flatnonzero(is_digit[1:] != is_digit[:-1])
        units = edges[1::2]
        lengths = edges[1::2] - edges[0::2]
        if (longest := int(lengths.max(initial=0))) > _SAFE_DIGITS:
            return None
        numbers = digits.take(units).astype(np.int32)
        for place in range(1, longest):
            digit = digits.take(units - place, mode="clip") * (lengths > place)
            numbers += digit.astype(np.int32) * np.int32(10**place)
        pieces.append(numbers)
        line_ends.append(count + units.searchsorted(np.flatnonzero(digits == _LINE_FEED)))
        count += len(numbers)
    ends: Ints = np.concatenate([[0], *line_ends], dtype=np.int32)
    widths = ends[1:] - ends[:-1]
    gaps = count - int(np.count_nonzero(widths))
    if separator != " " and _has_empty_cell(text, separator, gaps):
        return None
    return np.concatenate(pieces), widths


def _has_empty_cell(text: str, separator: str, gaps: int) -> bool:
    """Counting is quicker than searching, but a gap of blanks alone would upset the count."""
    if " " not in text:
        return text.count(separator) > gaps
    packed = "\n" + text.replace(" ", "")
    return separator * 2 in packed or "\n" + separator in packed


def usual_width(widths: Ints) -> int:
    return int(widths[0] if len(widths) < 3 else np.sort(widths)[(len(widths) - 1) // 2])


def without_blank_lines(rows: Rows) -> Rows:
    """Drop empty rows. In a drawing, a line of blanks is a row if it is as long as most."""
    if BLANK not in rows.marks:
        return rows
    dialect = rows.dialect
    is_filled = rows.codes != rows.marks[BLANK]
    is_row = np.logical_or.reduceat(is_filled, rows.offsets[:-1])
    if dialect.is_drawing and not dialect.separator and is_row.any():
        is_row |= np.isin(rows.widths, [dialect.width, usual_width(rows.widths[is_row])])
    if is_row.all():
        return rows
    if dialect.separator and (BLANK in dialect.own or (dialect.is_drawing and not rows.has("."))):
        _warn_of_empty_row(rows, is_filled, is_row)
    return rows.only(is_row.repeat(rows.widths))


def _warn_of_empty_row(rows: Rows, is_filled: Mask, is_row: Mask) -> None:
    """Where empty cells are floor, an empty row may be floor too, unless the maze is closed."""
    has_sides = (is_filled[rows.offsets[:-1]] & is_filled[rows.offsets[1:] - 1])[is_row]
    has_top = BLANK not in rows.marks_in(int(is_row.argmax()))
    is_closed = has_top and len(has_sides) > 2 and has_sides.all()
    first = int(rows.dialect.separator == "|")  # a Markdown table may have an empty heading
    if not (is_closed or is_row[first:].all()):
        cause = "this empty row is skipped; if it is floor, fill it with '.'"
        rows.warn(first + int(is_row[first:].argmin()), cause)


def without_margins(rows: Rows) -> Rows:
    """Drop the empty cells that a spreadsheet adds: whole columns, and the ends of rows."""
    dialect = rows.dialect
    if (
        BLANK not in rows.marks
        or BLANK in dialect.own
        or dialect.is_drawing
        or not dialect.separator
    ):
        return rows
    is_filled = rows.codes != rows.marks[BLANK]
    columns = rows.columns
    if dialect.separator == "\t" and np.ptp(rows.widths):
        return rows.only(is_filled)  # these tabs only line the numbers up
    last = np.maximum.reduceat(columns * is_filled, rows.offsets[:-1])
    return rows.only(np.isin(columns, columns[is_filled]) & (columns <= last.repeat(rows.widths)))
