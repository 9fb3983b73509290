"""Lines split into marks, and held in arrays."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from jumpgraph import progress
from jumpgraph.board import Ints, Mask
from jumpgraph.formats.marks import BLANK, is_cell, jump_of
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import Splitter
from jumpgraph.formats.text import Lines

_CHUNK = 2**17  # characters at a time: few enough to stay in the processor's cache
_PIECE = re.compile(rb"(?s).{1,%d}\d*" % (2 * _CHUNK))  # of a long line, up to a number's end
_LINE_FEED = (ord("\n") - ord("0")) % 256
_SAFE_DIGITS = 9  # any number this short fits 32 bits


class Marks(dict[str, int]):
    """The code of each mark: its jump if it is one, and otherwise a negative number of its own."""

    def __init__(self) -> None:
        self.signs: list[str] = []  # the sign with the code c is signs[~c]

    def __missing__(self, mark: str) -> int:
        if (code := jump_of(mark)) is None:
            code = ~len(self.signs)
            self.signs.append(mark)
        self[mark] = code
        return code

    def text_of(self, code: int) -> str:
        return str(code) if code >= 0 else self.signs[~code]


@dataclass(frozen=True)
class Rows:
    """A row for each line. Row r has the codes `codes[offsets[r]:offsets[r + 1]]`."""

    codes: Ints
    offsets: Ints
    marks: Marks
    lines: Lines
    split: Splitter

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def widths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def columns(self) -> Ints:
        """The place of each code in its row."""
        return np.arange(len(self.codes)) - np.repeat(self.offsets[:-1], self.widths)

    def line(self, row: int) -> int:
        return int(self.lines.numbers[row])

    def row_of(self, place: int) -> int:
        return int(np.searchsorted(self.offsets, place, side="right")) - 1

    def numbers_in(self, row: int) -> list[int]:
        return self.split.numbers_in(self.lines[row])

    def between(self, first: int, stop: int) -> "Rows":
        if (first, stop) == (0, len(self)):
            return self
        offsets = self.offsets[first : stop + 1]
        codes, lines = self.codes[offsets[0] : offsets[-1]], self.lines.between(first, stop)
        return Rows(codes, offsets - offsets[0], self.marks, lines, self.split)

    def only(self, kept: Mask) -> "Rows":
        offsets = np.concatenate([[0], np.cumsum(kept)])[self.offsets]
        return replace(self, codes=self.codes[kept], offsets=offsets)

    def running_count(self, chosen: Mask) -> Ints:
        """At each place, how many chosen places its row has up to there."""
        total = np.concatenate([[0], np.cumsum(chosen)])
        return np.asarray(total[1:] - np.repeat(total[self.offsets[:-1]], self.widths))


def split_lines(lines: Lines, split: Splitter) -> Rows:
    marks, codes, widths = Marks(), [], [np.zeros(1, dtype=np.int32)]
    cuts = np.searchsorted(
        lines.offsets, range(lines.offsets[0], lines.offsets[-1], _CHUNK)
    ).tolist()
    for first, stop in pairwise(dict.fromkeys([*cuts, len(lines)])):
        progress.report("Reading", first / len(lines))
        text = lines.text[lines.offsets[first] : lines.offsets[stop]]
        if split.separator == "":
            codes += [
                _characters(text[at : at + _CHUNK], marks) for at in range(0, len(text), _CHUNK)
            ]
            widths.append(np.diff(lines.offsets[first : stop + 1]) - 1)
        else:
            chunk = _plain_numbers(text, split.separator) or _any_marks(text, split, marks)
            codes.append(chunk[0])
            widths.append(chunk[1])
    return Rows(
        np.concatenate(codes),
        np.concatenate(widths, dtype=np.int32).cumsum(dtype=np.int32),
        marks,
        lines,
        split,
    )


def _any_marks(text: str, split: Splitter, marks: Marks) -> tuple[Ints, Ints]:
    """The codes in a text, and how many each line has."""
    rows = [split(line) for line in text.split("\n")[:-1]]
    codes = map(marks.__getitem__, chain.from_iterable(rows))
    return np.fromiter(codes, dtype=np.int32), np.array([len(row) for row in rows])


def _characters(text: str, marks: Marks) -> Ints:
    cells = text.replace("\n", "")
    points = np.frombuffer(cells.encode("utf-32-le", "replace"), dtype=np.uint32)
    code_of = np.zeros(points.max(initial=0) + 1, dtype=np.int32)
    code_of[points] = 1
    for point in np.flatnonzero(code_of).tolist():
        code_of[point] = marks[chr(point)]
    return code_of.take(points)


def _plain_numbers(text: str, separator: str) -> tuple[Ints, Ints] | None:
    """The fast path: `_any_marks` of a text with only short whole numbers; None for any other.

    numpy's own parsers do not count the numbers of each line. With that added, a large board
    takes half as long again to read.
    """
    data = text.encode("ascii", "replace")
    if data.translate(None, b"0123456789 \n" + separator.encode()) or separator == "|":
        return None
    pieces, line_ends, count = [], [], 0
    for piece in _PIECE.finditer(data):
        digits = np.frombuffer(b" %b " % piece.group(), dtype=np.uint8) - np.uint8(ord("0"))
        edges = np.flatnonzero(np.diff(digits < 10))
        units, lengths = edges[1::2], edges[1::2] - edges[0::2]
        if (longest := int(lengths.max(initial=0))) > _SAFE_DIGITS:
            return None
        numbers = digits.take(units).astype(np.int32)
        for place in range(1, longest):
            digit = digits.take(units - place, mode="clip") * (lengths > place)
            numbers += digit.astype(np.int32) * np.int32(10**place)
        pieces.append(numbers)
        line_ends.append(count + units.searchsorted(np.flatnonzero(digits == _LINE_FEED)))
        count += len(numbers)
    widths = np.diff(np.concatenate([[0], *line_ends]))
    has_empty_cell = separator != " " and data.count(separator.encode()) + len(widths) > count
    return None if has_empty_cell else (np.concatenate(pieces), widths)


def without_margins(rows: Rows) -> Rows:
    """Drop the empty cells that a spreadsheet adds: whole columns, and the ends of rows."""
    if BLANK not in rows.marks:
        return rows
    is_filled = rows.codes != rows.marks[BLANK]
    if rows.split.separator == "\t" and len(set(rows.widths.tolist())) > 1:
        return rows.only(is_filled)  # these tabs only line the numbers up
    is_used = np.isin(columns := rows.columns, columns[is_filled])
    filled_so_far = rows.running_count(is_filled)
    has_more = filled_so_far < np.repeat(filled_so_far[rows.offsets[1:] - 1], rows.widths)
    return rows.only(is_used & (is_filled | has_more))


def without_notes(rows: Rows, source: Source) -> Rows:
    """Drop words after the cells of a row, with all that follows them."""
    words = [
        rows.marks[sign]
        for sign in rows.marks.signs
        if not (is_cell(sign) or sign[0].isdecimal() or sign in source.symbols.of_cells)
    ]
    if not words:
        return rows
    is_word = np.isin(rows.codes, words)
    begins = is_word & (rows.columns > 1) & ~np.roll(is_word, 1)  # after a cell, not in a title
    cut, row = rows.only(rows.running_count(begins) == 0), rows.row_of(int(begins.argmax()))
    if not begins.any() or cut.widths[row] < np.median(cut.widths):
        return rows  # the word is no note, but a faulty cell
    source.warn(rows.line(row), "text after the cells of a row is ignored")
    return cut
