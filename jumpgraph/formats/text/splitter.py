"""How a line is split into marks, and what the rows of a file look like."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, takewhile

from jumpgraph.formats.marks import BLANK, is_cell, is_number, numbers_in

LONGEST_TITLE = 300  # lines
SAMPLE = 1000  # characters or marks that are enough to judge a line
SEPARATORS = {"|": "a ruled table", ";": "semicolons", "\t": "tabs", ",": "commas"}
WORD = re.compile(r"[^\W\d_]{2}")
NUMBERED = re.compile(r"(\d+) ?[xX×] ?(\d+)|#\d+|\(\d+\)|\d+([-/.]\d+){2}")  # 3x5, #1, a date
HASH_NOTE = re.compile(
    r"""(?x) \# (?<! [^\s]\# ) \#*
    (?! N/?[A-Z]\b | [A-ZÀ-Ý/0_]{2,12}[!?] )  # a spreadsheet's #N/A or #REF! is no note
    \ ? (?! [gGsS]+ (?![^\W\d]) )  # nor is a wall beside a mark
    \d* [^\W\d_]{2} .*"""
)
_RULE = re.compile(r"(?=[-=+:| \t\u2500-\u257f]++$).*(?:--|\|:?-|==|[─━═]).*")
BARS = str.maketrans("│┃║", "|||")


@dataclass(frozen=True)
class Dialect:
    """What the rows of a file look like. `own` are the user's symbols."""

    separator: str  # "" where each character is a cell
    sample: Sequence[str] = ()
    own: Collection[str] = ()

    @cached_property
    def _rows(self) -> list[list[str]]:
        rows = (split(x, self.separator) if self.separator else [*x.rstrip()] for x in self.sample)
        return [trimmed([*row[:2], *takewhile(is_cell, row[2:])]) for row in rows]

    @cached_property
    def width(self) -> int:
        """That of the rows with the most cells; 0 if they are too long to be sampled."""
        widths = [len(row) for row in self._rows if max(map(len, self.sample)) < SAMPLE]
        return max(widths, key=lambda width: width * widths.count(width), default=0)

    @cached_property
    def shared(self) -> set[str]:
        """The user's symbols, and the marks that several rows have, in upper case."""
        rows = [set(row) for row in self._rows if self.width in (0, len(row))]
        shared = [m for m, count in Counter(chain(*rows)).items() if count > 1 and len(m) == 1]
        return set(map(str.upper, [*self.own, *shared]))


def split(line: str, separator: str) -> list[str]:
    """The marks in a line of a table. A rule and a note have none."""
    if _RULE.fullmatch(line := HASH_NOTE.sub("", line)):
        return []
    if separator == "":
        line = line.strip(" \t,;")
        return list(line if has_word(line) or numbers_in(line) else re.sub(r"[\s,;]", "", line))
    if separator == "|":
        line = re.sub(r"^\s*\||\|\s*$|\*\*|`", "", line.translate(BARS))
    elif separator != ";":
        line = line.rstrip(",; " if separator == " " else "; ")
    if separator == " " or separator not in line:
        fields = line.replace('"', " ").split()
    elif '"' in line and len(line) < csv.field_size_limit() and "\0" not in line:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        fields = line.split(separator)
    if all(fields) and not any(sign in line for sign in " \t,;" if sign != separator):
        return fields
    return [mark for field in fields for mark in _marks_in(field)]


@lru_cache(maxsize=4096)
def _marks_in(field: str) -> list[str]:
    """A field is one mark, such as `row 1`, unless another separator has slipped into it."""
    if is_cell(mark := field.strip() or BLANK):
        return [] if mark == ";" else [mark]
    for parts in mark.replace(";", " ").split(), re.sub(r";|(?<=.),(?!\d{3})", " ", mark).split():
        if any(map(is_number, parts)) and all(map(is_cell, parts)):
            return parts
    return [mark]


def has_word(text: str) -> bool:
    """Whether a text has letters side by side that are too varied to be walls and floor."""
    return any(len(set(run)) >= min(0.7 * len(run), 4) for run in re.findall(r"[^\W\d_]{3,}", text))


def trimmed(row: list[str]) -> list[str]:
    """Marks without the blanks at their end."""
    while row and row[-1] == BLANK:
        row.pop()
    return row
