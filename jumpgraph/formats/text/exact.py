"""Readers for files of plain numbers. Each takes a file that fits to the letter, or declines it.

They look at both ends before they scan the rest, so a large file is not scanned twice.
"""

import math
import re

from jumpgraph.arguments import MAX_PLAYERS
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Table
from jumpgraph.formats.text import contest
from jumpgraph.formats.text.grids import Grid
from jumpgraph.formats.text.labels import counts_up
from jumpgraph.formats.text.rows import Text
from jumpgraph.formats.text.scanning import is_digits
from jumpgraph.formats.text.splitter import Dialect

_CONTEST_HEAD = re.compile(r"((?:[1-9]\d{0,8} +){0,7}[1-9]\d{0,8}) *\n(0|[1-9]\d{0,6}) *\n")
_LONE_NUMBER = re.compile(r"\d+ *\n")
_TABLE_HEAD = re.compile(
    r"""(?x)
    (?: (?P<rows> [1-9]\d{0,8} ) (?: [ ,;\t] (?P<columns> [1-9]\d{0,8} ) )? \ * \n )?
    (?P<first> \d{1,9} (?P<separator> [ ,;\t] ) \d{1,9} (?: (?P=separator) \d{1,9} )++ ) \ * \n"""
)


def read(content: str, source: Source) -> Table | None:
    if not is_digits(content[-100:], " ,;\t"):  # a footer, or a goal's mark
        return None
    return _contest_file(content, source) or _plain_table(content, source)


def _contest_file(content: str, source: Source) -> Table | None:
    """Sizes, the number of players, the cells, and a line for each start."""
    head = _CONTEST_HEAD.match(content)
    if not head or source.format not in (None, "contest") or source.header is False:
        return None
    shape = tuple(map(int, head[1].split()))
    players = int(head[2])
    numbers = len(shape) + 1 + math.prod(shape) + players * len(shape)
    is_past_limits = players > MAX_PLAYERS or source.shape_fault(None, shape)
    is_one_column = len(shape) == 2 and _LONE_NUMBER.match(content, head.end())  # or may be
    if len(shape) == 1 or is_one_column or is_past_limits or len(content) < 2 * numbers - 1:
        return None
    rows = _plain_rows(content, " ", source)
    if rows and len(rows.codes) == numbers and contest.is_contest(rows):
        return contest.read(rows)
    return None


def _plain_table(content: str, source: Source) -> Table | None:
    """Equal rows of three numbers or more, below their size line or nothing."""
    head = _TABLE_HEAD.match(content)
    if not head or source.format not in (None, "grid") or source.header is not None:
        return None
    first = head["first"].split(head["separator"])
    height = content.count("\n") + (not content.endswith("\n")) - bool(head["rows"])
    shape = height, len(first)
    if head["rows"]:
        is_sure = (int(head["rows"]), int(head["columns"] or head["rows"])) == shape
    else:
        is_sure = height > 1 and not _may_be_a_header(first, height)
    if not is_sure or source.shape_fault(None, shape):
        return None

    rows = _plain_rows(content, head["separator"], source)
    if rows and head["rows"]:
        rows = rows[1:].described("with a size line")
    if not rows or len(rows) != height or (rows.widths != len(first)).any():
        return None
    return None if counts_up(rows.codes[:: len(first)]) else rows.as_table()


def _may_be_a_header(first: list[str], height: int) -> bool:
    """Whether a first row could be a six-number header, begin with the sizes, or be labels."""
    sizes = [str(height - 1), str(len(first))]
    return len(first) == 6 or first[:2] == sizes or counts_up(first)


def _plain_rows(content: str, separator: str, source: Source) -> Grid | None:
    """The rows of a text that holds nothing but whole numbers and one separator."""
    if separator in "".join(source.symbols.of_cells) or not is_digits(content, separator):
        return None
    rows = Grid.split(Text(content), Dialect(separator), source)
    return None if rows.marks.signs else rows
