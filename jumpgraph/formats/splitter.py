"""How a file sets its cells apart. Its lines vote, and one splitter then serves them all."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from jumpgraph.formats.marks import BLANK, is_cell, jump_of, number_of
from jumpgraph.formats.source import Source
from jumpgraph.formats.text import Lines

SAMPLE = 1000  # characters of a line that are enough to judge it
LONGEST_TITLE = 300  # lines
SEPARATORS = {"|": "a ruled table", ";": "semicolons", "\t": "tabs", ",": "commas"}
RULE = re.compile(r"(?=.*(?:--|\|:?-|==|[─━═]))[-=+:| \t\u2500-\u257f]+")

_BARS = str.maketrans("│┃║", "|||")
_DECIMAL_COMMAS = re.compile(r" *\d+,\d+( +\d+,\d+)+ *")  # `2,0 1,0 3,0`
_STRAY_SEPARATOR = re.compile(r";|,(?!\d{3})")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_NUMBERS = re.compile(r"[\s(\[]*+-?\d++((\s*+[,;]\s*+|\s++)-?\d++)*+[\s)\],;]*+")


@dataclass(frozen=True)
class Splitter:
    """`separator` is "" where each character is a cell. A drawing has no numbers in its cells."""

    separator: str
    is_drawing: bool = False

    def __call__(self, line: str) -> list[str]:
        if self.separator == "":
            return list(line if self.is_drawing else line.strip())
        if self.separator == "|":
            line = re.sub(r"^\s*\||\|\s*$|\*\*|`", "", line.translate(_BARS))
        elif self.separator != ";":
            line = line.rstrip(",; " if self.separator == " " else "; ")
        if self.separator == " " or self.separator not in line:
            fields = line.replace('"', " ").split() or [""]
        elif '"' in line and len(line) < csv.field_size_limit() and "\0" not in line:
            fields = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        else:
            fields = line.split(self.separator)
        if all(fields) and not any(sign in line for sign in " \t,;" if sign != self.separator):
            return fields
        return [mark for field in fields for mark in _marks_in(field)]

    def trimmed(self, line: str) -> list[str]:
        """The marks of a line, without the empty ones at its end."""
        marks = self(line)
        while marks and marks[-1] == BLANK:
            marks.pop()
        return marks

    def cells_in(self, line: str) -> list[str]:
        """The first marks of a line, without the empty ones."""
        return [mark for mark in self(line[:SAMPLE]) if mark != BLANK]

    def numbers_in(self, line: str) -> list[int]:
        """The numbers of a line that holds nothing else, as a header does."""
        line = line[:SAMPLE].strip(",;\t ")
        numbers = list(map(jump_of, self.trimmed(line) if self.separator else line.split()))
        if None not in numbers:
            return [number or 0 for number in numbers]
        return list(map(int, re.findall(r"-?\d+", line))) if _NUMBERS.fullmatch(line) else []


@lru_cache(maxsize=4096)
def _marks_in(field: str) -> tuple[str, ...]:
    """A field is one mark, such as `row 1`, unless another separator has slipped into it."""
    mark = field.strip() or BLANK
    parts = _STRAY_SEPARATOR.sub(" ", mark).split()
    are_cells = any(map(str.isnumeric, parts)) and all(map(is_cell, parts)) and not is_cell(mark)
    return tuple(parts) if are_cells else (mark,)


class Vote(NamedTuple):
    """`kind` is a separator, "digits" in one run, "spaced" marks without numbers, or "drawn"."""

    place: int
    line: str
    kind: str
    cells: int


def is_plain(line: str) -> bool:
    """Whether a line has only digits and blanks. Most have, and need no closer look."""
    return not line.strip("0123456789 ")


def has_word(line: str) -> bool:
    """Whether a line has letters side by side that are too varied to be walls and floor."""
    return any(len(set(run)) >= min(0.7 * len(run), 4) for run in _LETTERS.findall(line))


def choose_splitter(lines: Lines, source: Source) -> tuple[Splitter, list[str]]:
    """The splitter that finds the most cells, and a sample of the lines that may be rows."""

    def first_votes(places: range, count: int) -> list[Vote]:
        cast = (_vote(place, lines[place][:SAMPLE], source) for place in places[:LONGEST_TITLE])
        return list(islice(filter(None, cast), count))

    votes = first_votes(range(len(lines)), 16)
    votes += first_votes(range(len(lines) - 1, votes[-1].place, -1), 8) if votes else []
    return _elected(votes, len(lines), source), [vote.line for vote in votes]


def _vote(place: int, line: str, source: Source) -> Vote | None:
    if is_plain(line) and (count := len(line.split())) > 1:
        return Vote(place, line, " ", count)
    if RULE.fullmatch(line):
        return None
    own, inside = source.symbols.of_cells, line.translate(_BARS).strip("|").rstrip("|;,\t ")
    separators = [sign for sign in SEPARATORS if sign in inside.lstrip(" |\t") and sign not in own]
    for separator in " " if _DECIMAL_COMMAS.fullmatch(line) else [*separators, " "]:
        marks = Splitter(separator)(line)
        cells = [mark for mark in marks if is_cell(mark) or mark in own]
        numbers = sum(mark.isnumeric() or number_of(mark) is not None for mark in cells)
        if separator == " " and len(marks) == 1 and numbers:
            is_run = len(marks[0]) > 1 and marks[0].isdecimal()
            return (
                Vote(place, line, "digits", len(marks[0])) if is_run else Vote(place, line, " ", 1)
            )
        # There may be a label before the cells, a note after them, or a slip among them.
        is_row = numbers > 1 + (separator == " " and not is_cell(marks[0])) and (
            len(cells) > 2 or len(list(takewhile(is_cell, marks[1:]))) > 1
        )
        if is_row or (len(cells) == len(marks) and set(marks) != {BLANK}):
            is_spaced = separator == " " and not numbers and max(map(len, marks)) == 1
            return Vote(place, line, "spaced" if is_spaced else separator, len(cells))
    return None if has_word(line) else Vote(place, line, "drawn", len(line.strip()))


def _elected(votes: list[Vote], line_count: int, source: Source) -> Splitter:
    """A vote weighs as much as its line is long. A size line looks the same above any board."""
    is_sized = len(votes) > 1 and votes[0].cells < 3 and Splitter(",").numbers_in(votes[0].line)
    rows = votes[1:] if is_sized and votes[0].kind != "digits" else votes
    weight = Counter[str]()
    for vote in rows:
        weight[vote.kind] += len(vote.line.strip())
    separator = max(
        (v.kind for v in votes if v.kind in SEPARATORS), key=weight.__getitem__, default=" "
    )

    apart = sum(weight[sign] for sign in (" ", *SEPARATORS))
    if apart and apart + weight["spaced"] >= weight["drawn"] + weight["digits"]:
        table = [Splitter(separator)(vote.line) for vote in rows if vote.kind == separator != " "]
        is_drawing = all(len(mark) == 1 and not mark.isnumeric() for row in table for mark in row)
        are_bars_walls = is_drawing and separator == "|" and len(set(map(len, table))) > 1
        if not are_bars_walls:
            return Splitter(separator, is_drawing and weight[" "] < weight[separator])
    if weight["digits"] > weight["drawn"] and _is_one_number_a_line(votes, line_count, source):
        return Splitter(separator)
    drawn = [vote.line for vote in rows if vote.kind in ("digits", "drawn", "spaced")]
    marks = "".join("".join(drawn).split())
    return Splitter("", is_drawing=2 * sum(map(str.isdecimal, marks)) <= len(marks))


def _is_one_number_a_line(votes: list[Vote], line_count: int, source: Source) -> bool:
    """Whether runs of digits are whole numbers, rather than rows of one digit a cell."""
    longest = max(vote.cells for vote in votes if vote.kind == "digits")
    if len(votes) == 1:
        return longest < 4 or (longest == SAMPLE and source.format is None)
    sizes = Splitter(",").numbers_in(votes[0].line)
    if len(sizes) not in (1, 2):
        return len(sizes) > 2 and (len(sizes), sizes[1]) != (6, longest)
    is_announced = sizes[0] * sizes[-1] < line_count and longest <= len(str(max(sizes)))
    return is_announced or (sizes[1:] == [1] and len(votes[1].line.split()) == 1)
