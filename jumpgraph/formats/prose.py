"""Titles, notes and footers. They are told from rows by comparing them with the board."""

import re
from collections import Counter

from jumpgraph.formats import marks
from jumpgraph.formats.marks import BLANK, is_cell
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import LONGEST_TITLE, SAMPLE, Splitter, has_word
from jumpgraph.formats.text import Lines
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
_NAMED_CELL = re.compile(r"(?i)\b(start|goal|end|exit)\b\D{0,12}\d+[, ]+\d")
_SHAPE = re.compile(r"\s*(\d+) *[xX×] *(\d+)\s*")


def without_hash_notes(text: str) -> str:
    """Drop `# notes`. They begin with a word, which no wall among numbers is followed by."""
    return _HASH_NOTE.sub("", text) if "#" in text else text


class Likeness:
    """What the rows of a board look like: how many marks they have, and which."""

    def __init__(self, sample: list[str], split: Splitter, source: Source) -> None:
        rows = [split.trimmed(line) for line in sample]
        cells = Counter[int]()
        for row in rows:
            cells[len(row)] += sum(map(is_cell, row))
        self.split, self.width = split, max(cells, key=cells.__getitem__, default=0)
        seen = Counter(mark.upper() for row in rows if len(row) == self.width for mark in row)
        self.usual = {mark for mark, times in seen.items() if len(mark) == 1 and times > 2}
        self.usual |= {BLANK, *map(str.upper, source.symbols.of_cells)}
        self.usual |= set(_IN_DRAWINGS if split.is_drawing else _AMONG_NUMBERS)

    def fits(self, mark: str) -> bool:
        is_number = is_cell(mark) if len(mark) > 1 else mark.isnumeric()
        return mark.upper() in self.usual or (is_number and not self.split.is_drawing)

    def is_prose(self, line: str) -> bool:
        """Whether a line is plainly no row, not even one with a slip or a note. Nor is a header."""
        row, cells = self.split.trimmed(line[:SAMPLE]), self.split.cells_in(line)
        strange = [mark for mark in cells if not self.fits(mark)]
        if not strange or self.split.numbers_in(line):
            return False
        usual = len(cells) - len(strange)
        if (
            usual >= self.width > 1
            and all(map(self.fits, row[: self.width]))
            and not self.fits(row[-1])
        ):
            return False  # a row, and a note
        if self.split.separator == "" or self.split.is_drawing:
            unknown = [
                mark for mark in strange if mark.upper() not in set(marks.STARTS + marks.GOALS)
            ]
            has_words = has_word("".join(" " if self.fits(mark) else mark for mark in row))
            is_unlike = len(row) != self.width or len(strange) > usual
            return len(unknown) > usual or (has_words and is_unlike and bool(unknown or not usual))
        has_words = bool(_WORD.search(line[:SAMPLE])) or row[0] in "#%"
        is_short = usual < min(self.width - 1, 20) or len(strange) >= usual
        return len(strange) > usual or (has_words and is_short)

    def could_be_row(self, line: str, below: list[str]) -> bool:
        """Whether prose has some marks of the rows, and has either their width or no word."""
        widths = {len(self.split.trimmed(text[:SAMPLE])) for text in (line, *below)}
        cells = self.split.cells_in(line)[0 if self.split.separator == "" else 1 :]
        is_wordless = not (_WORD.search(line) or _BANNER.fullmatch(line))
        is_like = any(map(self.fits, cells)) and (len(widths) == 1 or is_wordless)
        return is_like and not (_SHAPE.fullmatch(line) or _UNDERLINE.fullmatch(line))


def title_length(lines: Lines, likeness: Likeness, source: Source) -> int:
    """How many lines stand above the first header or row."""
    length = _prose_length(lines, range(len(lines)), likeness)
    if length + 1 < len(lines) and (shape := _SHAPE.fullmatch(lines[length][:SAMPLE])):
        is_true = shape.groups() == (str(len(lines) - length - 1), str(likeness.width))
        length += is_true or len(likeness.split(lines[length])) != likeness.width
    below = [lines[place] for place in range(length, len(lines))[: 2 if length else 0]]
    for place in range(length):
        line, number = lines[place][:SAMPLE], int(lines.numbers[place])
        if _NAMED_CELL.search(line):
            source.warn(number, f"{quoted(line)} is skipped; name cells with --start and --goal")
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
