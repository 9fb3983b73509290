"""The first lines of a text vote on its separator, and on whether it is a drawing or a grid."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from jumpgraph.formats.marks import BLANK, is_cell, is_number, numbers_in
from jumpgraph.formats.source import Source
from jumpgraph.formats.text.splitter import (
    BARS,
    HASH_NOTE,
    LONGEST_TITLE,
    NUMBERED,
    SAMPLE,
    SEPARATORS,
    WORD,
    Dialect,
    has_word,
    split,
)

_BEGINNING = re.compile(rf"(.{{1,{SAMPLE}}}).*")  # of a line
_NUMERAL = re.compile("[0-9⓪①-⑳㉑-㊿]")
_DIGIT_WALL = re.compile(r"(?m)^(\d)\1{3,} *\n\1.* .*\1 *\n\1.* ")
_PLAIN_MAZE_ROW = re.compile(r"(?i)(?=.*[#.])(?=.*[.SG])(?!\.+$)[#.SG ]+")
_RULED = re.compile(r" *\|( . \|){2,} *$")  # a row of a table, even if most cells are empty
_DECIMAL_COMMAS = re.compile(r" *\d+,\d+(\s+\d+,\d+)+ *")  # `2,0 1,0 3,0`


class Vote(NamedTuple):
    line: str
    kind: str


def decide(content: str, source: Source) -> tuple[bool, Dialect]:
    """Whether the rows are a drawing, in which a blank is a cell too; and what they look like."""
    own = source.symbols.of_cells
    head = [line[1] for line in islice(_BEGINNING.finditer(content), LONGEST_TITLE)]

    def first_votes(lines: Iterable[str], count: int) -> list[Vote]:
        votes = (Vote(HASH_NOTE.sub("", line), _kind_of(line, own)) for line in lines)
        return list(islice((vote for vote in votes if vote.kind), count))

    votes = first_votes(lines := iter(head), 16)
    votes += first_votes(filter(_NUMERAL.search, lines), 4)  # a grid may begin with many walls
    separator, is_drawing = _elected(votes, content.count("\n") + 1, source)
    if source.format == "contest":
        return False, Dialect(separator or " ")
    if wall := _DIGIT_WALL.search("\n".join(head[:5])):  # then blanks are floor, not separators
        return True, Dialect("", [line for line in head if line.startswith(wall[1])], own)
    if source.format == "maze" and BLANK in own and separator not in SEPARATORS:
        separator = ""
        is_drawing = True
    sample = [line for line, _ in votes if not (is_drawing and re.fullmatch(r"\d+ \d+", line))]
    return is_drawing, Dialect(separator, sample, own)


def _kind_of(line: str, own: Collection[str]) -> str:
    """A separator, "digits" in one run, marks "spaced" without numbers, "drawn", or nothing."""
    if not line.strip("0123456789 "):
        return "digits" if line.strip()[1:].isdecimal() else " " if line.strip() else ""
    inside = line.translate(BARS).lstrip("| \t")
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
