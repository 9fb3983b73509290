"""Titles, notes and footers. They are told from rows by comparing them with the board."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jumpgraph.formats import marks
from jumpgraph.formats.marks import BLANK, is_cell
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import LONGEST_TITLE, SAMPLE, Splitter, has_word, is_plain
from jumpgraph.formats.text import Lines, lines_of
from jumpgraph.words import quoted

_HASH_NOTE = re.compile(
    r"""(?x) \# (?<! [^\s]\# ) \#*
    (?! N/?[A-Z]\b | [A-ZÀ-Ý/0_]{2,12}[!?] )  # a spreadsheet's #N/A or #REF! is no note
    \ ? (?! [gGsS]+ (?![^\W\d]) )  # nor is a wall beside a mark
    \d* [^\W\d_]{2} .*"""
)
_IN_DRAWINGS = marks.WALLS.replace("X", "") + marks.BORDER + marks.OPEN
_AMONG_NUMBERS = "#*SG★☆"
_UNDERLINE = re.compile(r"[-=~_ ]+")
_WORD = re.compile(r"[^\W\d_]{2}")
_BANNER = re.compile(r"\s*([-=~_*#])\1{2,}[\s,;]*")
_NAMED_CELL = re.compile(r"[^\W\d]\D{0,12}\b\d{1,3}(, ?| +)\d{1,3}\b")
_SHAPE = re.compile(r"\s*(\d+) *[xX×] *(\d+)\s*")
_NUMBERED = re.compile(rf"{_SHAPE.pattern}|#\d+|\d+([-/.]\d+){{2}}")  # 3x5, #1 or a date


def without_hash_notes(text: str) -> str:
    """Drop `# notes`. They begin with a word, which no wall among numbers is followed by."""
    return _HASH_NOTE.sub("", text) if "#" in text else text


@dataclass
class Likeness:
    """What the rows of a board look like: how many marks they have, and which."""

    sample: list[str]
    split: Splitter
    source: Source

    @cached_property
    def width(self) -> int:
        cells = Counter[int]()
        for row in map(self.split.trimmed, self.sample):
            cells[len(row)] += sum(map(is_cell, row))
        return max(cells, key=cells.__getitem__, default=0)

    @cached_property
    def usual(self) -> set[str]:
        rows = [row for row in map(self.split.trimmed, self.sample) if len(row) == self.width]
        seen = Counter(mark.upper() for row in rows for mark in row if len(mark) == 1)
        known = _IN_DRAWINGS if self.split.is_drawing else _AMONG_NUMBERS
        said = map(str.upper, self.source.symbols.of_cells)
        return {BLANK, *known, *said, *(mark for mark in seen if seen[mark] > 2)}

    def fits(self, mark: str) -> bool:
        is_number = is_cell(mark) if len(mark) > 1 else mark.isnumeric()
        return mark.upper() in self.usual or (is_number and not self.split.is_drawing)

    def is_prose(self, line: str) -> bool:
        """Whether a line is plainly no row, not even one with a slip or a note. Nor is a header."""
        if is_plain(line) or self.split.numbers_in(line):
            return False
        row, cells = self.split.trimmed(line[:SAMPLE]), self.split.cells_in(line)
        ends = set(marks.STARTS + marks.GOALS if self.split.is_drawing else "")  # tell nothing
        usual = sum(map(self.fits, cells))
        strange = [not self.fits(mark) and mark.upper() not in ends for mark in row]
        is_as_wide, is_drawn = len(row) == self.width, self.split.separator == ""
        if not is_as_wide and _NUMBERED.fullmatch(line[:SAMPLE]):
            return True
        if not any(strange):
            return not usual and has_word(line)  # `Page`, but not `S  G`
        if strange.index(True) >= self.width > 1 and usual > 1 and not self.fits(row[-1]):
            return False  # a row, and a note
        if is_as_wide and usual and not _WORD.search(line[:SAMPLE]):
            return False
        if sum(strange) > usual:
            return True
        if is_drawn or self.split.is_drawing:
            has_words = has_word("".join(" " if self.fits(mark) else mark for mark in row))
            return (has_words and 2 * usual < len(cells)) or (
                not is_as_wide and (has_words or sum(strange) == usual)
            )
        has_words = bool(_WORD.search(line[:SAMPLE])) or row[0] in "#%"
        return has_words and (usual < min(self.width - 1, 20) or sum(strange) == usual)

    def could_be_row(self, line: str, below: list[str]) -> bool:
        """Whether prose has marks of the rows, and has either their width or no word."""
        widths = {len(self.split.trimmed(text[:SAMPLE])) for text in (line, *below)}
        cells = self.split.cells_in(line)
        usual = sum(map(self.fits, cells if self.split.separator == "" else cells[1:]))
        is_wordless = not (_WORD.search(line) or _BANNER.fullmatch(line))
        is_like = 3 * usual >= len(cells) and (len(widths) == 1 or is_wordless)
        return is_like and not (_NUMBERED.fullmatch(line) or _UNDERLINE.fullmatch(line))


def without_drawn_notes(lines: Lines, width: int, source: Source) -> Lines:
    """Drop words after a row that has one character a cell."""
    long = np.flatnonzero(np.diff(lines.offsets) > width + 3).tolist()
    tails = {place: lines[place][width:] for place in long}
    noted = {place for place, tail in tails.items() if tail[0].isspace() and has_word(tail)}
    if not noted:
        return lines
    source.warn(int(lines.numbers[min(noted)]), "text after the cells of a row is ignored")
    rows = [line[:width] if place in noted else line for place, line in enumerate(lines)]
    return lines_of("\n".join(rows), lines.numbers)


def title_length(lines: Lines, likeness: Likeness, source: Source) -> int:
    """How many lines stand above the first header or row."""
    length = _prose_length(lines, range(len(lines)), likeness)
    if length + 1 < len(lines) and (shape := _SHAPE.fullmatch(lines[length][:SAMPLE])):
        length += shape.groups() == (str(len(lines) - length - 1), str(likeness.width))
    below = [lines[place] for place in range(length, len(lines))[: 2 if length else 0]]
    for place in range(length):
        line, number = lines[place][:SAMPLE], int(lines.numbers[place])
        if _NAMED_CELL.search(line) and source.starts is source.goals is None and has_word(line):
            source.warn(
                number, f"{quoted(line)} is skipped; if it names cells, use --start and --goal"
            )
        elif likeness.could_be_row(line, below):
            source.warn(number, f"{quoted(line)} was taken for a title; if it is a row, mend it")
    return length


def without_footer(lines: Lines, likeness: Likeness, source: Source) -> Lines:
    stop = len(lines) - _prose_length(lines, range(len(lines) - 1, 0, -1), likeness)
    if stop == len(lines):
        return lines
    source.warn(int(lines.numbers[stop]), "text below the board is ignored")
    return lines.between(0, stop)


def _prose_length(lines: Lines, inwards: range, likeness: Likeness) -> int:
    """How many lines at one end of a file are prose, with the banners that frame it."""
    length, banners = 0, set[str]()
    for count, place in enumerate(inwards[:LONGEST_TITLE], start=1):
        line = lines[place][:SAMPLE]
        inner = lines[inwards[count]] if count < len(inwards) else ""
        if banner := _BANNER.fullmatch(line):
            is_row = banner[1] in inner or inner.lstrip()[:1] in ("|", "+")
            if length == count - 1 > 0 and (line in banners or not is_row):
                length, banners = count, set()
            else:
                banners.add(line)
        elif likeness.is_prose(line) or _is_name_on_a_wall(line.strip(), inner.strip(), likeness):
            length = count
        else:
            break
    return length


def _is_name_on_a_wall(line: str, inner: str, likeness: Likeness) -> bool:
    """A letter or two beside a solid wall, as in `A` for maze A, are no start and no goal."""
    is_wall = len(inner) > 3 and len(set(inner)) == 1 and inner[0] not in marks.OPEN
    return is_wall and line.isalpha() and not any(map(likeness.fits, line))
