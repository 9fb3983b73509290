"""How a file sets its cells apart. Its first lines vote, and one splitter then serves them all."""

import csv
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice, takewhile
from typing import NamedTuple

from jumpgraph.formats import marks
from jumpgraph.formats.marks import BLANK, is_cell, is_number, numbers_in
from jumpgraph.formats.source import Source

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
_NUMERAL = re.compile("[0-9⓪①-⑳㉑-㊿]")
_DIGIT_WALL = re.compile(r"(?m)^(\d)\1{3,} *\n\1.* .*\1 *\n\1.* ")
_PLAIN_MAZE_ROW = re.compile(r"(?i)(?=.*[#.])(?=.*[.SG])(?!\.+$)[#.SG ]+")
_RULED = re.compile(r" *\|( . \|){2,} *$")  # a row of a table, even if most cells are empty
_BARS = str.maketrans("│┃║", "|||")
_DECIMAL_COMMAS = re.compile(r" *\d+,\d+(\s+\d+,\d+)+ *")  # `2,0 1,0 3,0`


@dataclass(frozen=True)
class Dialect:
    """What the rows of a file look like. `own` are the user's symbols."""

    separator: str  # "" where each character is a cell
    is_drawing: bool = False  # then a blank is a cell too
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
    def usual(self) -> set[str]:
        """The marks that such rows are known to have, or that several have, in upper case."""
        rows = [set(row) for row in self._rows if self.width in (0, len(row))]
        shared = [m for m, count in Counter(chain(*rows)).items() if count > 1 and len(m) == 1]
        known = marks.WALLS + marks.BORDER + marks.OPEN if self.is_drawing else "#*SG★☆ "
        return set(map(str.upper, [*known, *self.own, *shared]))


class Vote(NamedTuple):
    line: str
    kind: str


def split(line: str, separator: str) -> list[str]:
    """The marks in a line of a table. A rule and a note have none."""
    if _RULE.fullmatch(line := HASH_NOTE.sub("", line)):
        return []
    if separator == "":
        line = line.strip(" \t,;")
        return list(line if has_word(line) or numbers_in(line) else re.sub(r"[\s,;]", "", line))
    if separator == "|":
        line = re.sub(r"^\s*\||\|\s*$|\*\*|`", "", line.translate(_BARS))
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


def dialect_of(head: list[str], line_count: int, source: Source) -> Dialect:
    """`head` has the beginnings of the first lines."""
    own = source.symbols.of_cells

    def first_votes(lines: Iterable[str], count: int) -> list[Vote]:
        votes = (Vote(HASH_NOTE.sub("", line), _kind_of(line, own)) for line in lines)
        return list(islice((vote for vote in votes if vote.kind), count))

    votes = first_votes(lines := iter(head), 16)
    votes += first_votes(filter(_NUMERAL.search, lines), 4)  # a grid may begin with many walls
    if wall := _DIGIT_WALL.search("\n".join(head[:5])):  # then blanks are floor, not separators
        return Dialect("", True, [line for line in head if line.startswith(wall[1])], own)
    separator, is_drawing = _elected(votes, line_count, source)
    if source.format == "maze" and BLANK in own and separator not in SEPARATORS:
        separator = ""
        is_drawing = True
    sample = [line for line, _ in votes if not (is_drawing and re.fullmatch(r"\d+ \d+", line))]
    return Dialect(separator, is_drawing, sample, own)


def _kind_of(line: str, own: Collection[str]) -> str:
    """A separator, "digits" in one run, marks "spaced" without numbers, "drawn", or nothing."""
    if not line.strip("0123456789 "):
        return "digits" if line.strip()[1:].isdecimal() else " " if line.strip() else ""
    inside = line.translate(_BARS).lstrip("| \t")
    inside = inside.rstrip("|;,\t " if _NUMERAL.search(line) else "| ")  # `S,,,` is a row of a maze
    separators = ["|"] if _RULED.match(line) else [sign for sign in SEPARATORS if sign in inside]
    for separator in [*separators, " "]:
        if set(row := split(line, separator)) <= {BLANK}:
            return ""
        cells = [mark for mark in row if is_cell(mark) or mark in own]
        numbers = sum(map(is_number, cells))
        if len(cells) == len(row) and separator == " ":
            is_run = len(row) == 1 and row[0][1:].isdecimal()
            return "digits" if is_run else " " if numbers or max(map(len, row)) > 1 else "spaced"
        # There may be a label before the cells, a note after them, or a slip among them.
        is_row = numbers > 1 + (separator == " " and not is_cell(row[0]))
        if len(cells) == len(row) or (is_row and (len(cells) > 2 or all(map(is_cell, row[1:3])))):
            return separator
    is_named = re.search(r"\d", line) and " " in line.strip()  # as in `Ex 1`
    return "" if has_word(line) or is_named or NUMBERED.fullmatch(line) else "drawn"


def _elected(votes: list[Vote], line_count: int, source: Source) -> tuple[str, bool]:
    """The separator, and whether the rows are a drawing. A vote weighs as its line is long."""
    decimals = [line for line, _ in votes if _DECIMAL_COMMAS.fullmatch(line)]
    if 2 * len(decimals) >= len(votes) > 0 or {kind for _, kind in votes} == {" "}:
        return " ", False
    first = numbers_in(votes[0].line) if len(votes) > 1 else []
    is_sized = 0 < len(first) < 3 and votes[0].kind != "digits"  # that says nothing of the rows
    rows = votes[is_sized:]
    weight = Counter[str]()
    for line, kind in rows:
        weight[kind] += 1 if kind == " " and WORD.search(line) else len(line.strip())
        if kind == "drawn" and _PLAIN_MAZE_ROW.fullmatch(line):
            weight[kind] += 10  # more than the lines of coordinates beside a tiny maze
    signs = [kind for _, kind in votes if kind in SEPARATORS]
    separator = max(signs, key=weight.__getitem__, default=" ")

    apart = sum(weight[sign] for sign in (" ", *SEPARATORS))
    against = weight["spaced"] if separator != " " and weight[separator] else 0
    if apart > against and apart >= weight["drawn"] + weight["digits"]:
        table = [split(line, separator) for line, kind in rows if kind == separator != " "]
        is_drawing = all(len(mark) == 1 and not mark.isnumeric() for row in table for mark in row)
        if not (is_drawing and separator == "|" and len(set(map(len, table))) > 1):  # bars as walls
            return separator, is_drawing and weight[" "] < weight[separator]
    runs = [len(line.strip(" \t,;")) for line, kind in votes if kind == "digits"]
    if weight["digits"] > weight["drawn"] and _are_numbers(max(runs), votes, line_count, source):
        return separator, False
    drawn = "\n".join(line.strip() for line, kind in rows if kind.isalpha())
    digits = "".join(filter(str.isnumeric, drawn))
    roles = source.symbols.of_cells
    has_floor = any(sign in drawn and roles.get(sign, "open") == "open" for sign in " .|")
    are_marks = 2 * len(digits) < len(drawn) and (has_floor or set(digits) <= roles.keys())
    return "", are_marks or not digits


def _are_numbers(longest: int, votes: list[Vote], line_count: int, source: Source) -> bool:
    """Whether runs of digits are a number each, rather than rows of one digit a cell."""
    if len(votes) == 1:
        return longest < 4 or (longest == SAMPLE and source.format is None)
    if all(len(line.strip()) == 1 for line, _ in votes[:8]):
        return True  # `write_board` gives such a column no size line
    if len(sizes := numbers_in(votes[0].line)) not in (1, 2):  # a contest, or a six-number header
        is_column = len(sizes) == 6 and sizes[1] == 1
        return is_column or (len(sizes) > 2 and 0 < math.prod(sizes) < line_count and longest < 11)
    is_announced = sizes[0] * sizes[-1] < line_count and longest <= len(str(max(sizes)))
    return is_announced or (sizes[1:] == [1] and len(votes[1].line.split()) == 1)
