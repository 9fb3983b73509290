"""Row and column labels, as spreadsheets, pandas and R put them round a table."""

import math
import re
import string
from collections.abc import Iterable

import numpy as np

from jumpgraph.formats.marks import BLANK, jump_of, number_of
from jumpgraph.formats.source import Doubts
from jumpgraph.formats.text.rows import AnyRows, Rows
from jumpgraph.formats.text.splitter import trimmed
from jumpgraph.support.words import quoted

_CORNER = re.compile(r" |rows?|r|x|y|i|id|index|label|unnamed: 0|.*[\\/].*", re.IGNORECASE)


def counts_up(marks: Iterable[object]) -> bool:
    """Whether marks run 0, 1, 2, … or 1, 2, 3, …, as labels do."""
    numbers = (jump_of(str(mark)) for mark in marks)
    first = next(numbers, None)
    return first in (0, 1) and all(n == due for due, n in enumerate(numbers, (first or 0) + 1))


def without_labels(rows: AnyRows, title: Rows) -> tuple[AnyRows, bool]:
    """The rows without labels, and whether they had any. The corner where they meet shows it.

    The column labels are the first of the rows, or a line of the title above them.
    """
    is_table = rows.dialect.separator and len(rows) > 1
    if not is_table or rows.source.header is False or (width := int(rows.widths[1])) < 2:
        return rows, False
    first = rows.marks.text_of(rows[:1].codes[: 10**5])
    has_corner = _is_corner(first[0], rows) and (
        counts_up(first[1:]) or (first[0] != "#" and _is_a_scale(first[1:]))
    )
    is_numbered = has_corner or (len(first) == width - 1 > 1 and counts_up(first))
    headings = [trimmed(title.marks.text_of(title[r : r + 1].codes)) for r in range(len(title))]
    headings = [first] if is_numbered else [h for h in headings if len(h) >= max(width - 1, 2)]
    if not headings:
        return rows, False
    body = rows[is_numbered:]
    has_labels, doubts = _has_row_labels(body, headings, width)
    if not has_labels:
        return rows.doubting(doubts), False
    cells = body.only(body.columns > 0).described("with row and column labels")
    return cells.doubting(doubts), True


def _has_row_labels(body: Rows, headings: list[list[str]], width: int) -> tuple[bool, Doubts]:
    labels = body.marks.text_of(body.codes[body.offsets[:-1]])
    is_named = not any(number_of(label) is not None or label in " #*" for label in labels)
    are_names = is_named and len(set(labels)) == len(labels) > 1
    if are_names or (body.source.header and counts_up(labels)):
        return True, ()
    series = [marks for marks in headings if _is_series(marks[1 - width :])]
    heading = (series or headings)[-1]
    are_counted = counts_up(labels) or counts_up(labels[::-1])
    corner = heading[-width] if len(heading) >= width else BLANK
    if are_counted and (heading[0] == BLANK or (series and _is_corner(corner, body))):
        return True, ()
    if _is_a_scale(labels) and corner != BLANK and _is_corner(corner, body):
        if series:
            return True, ()
        if body.source.has_prices and _CORNER.fullmatch(corner):
            settle = "if it holds labels, delete it; if it holds prices, add --no-header"
            raise body.error(0, f"the first column runs in order, under {quoted(corner)}; {settle}")
    if series and corner == BLANK and width > 2 and BLANK not in labels:
        return True, body.doubt(0, "the first column has no heading, and is read as labels")
    is_heading = width > 3 and len(labels) > 2 and not any(" " in h.strip() for h in heading)
    if is_heading or (series and width > 2 and len(labels) > 1):
        if are_counted:
            cause = "the first column counts up; if it holds labels, add --header"
            return False, body.doubt(0, cause)
        if counts_up(body.codes[body.offsets[1:] - 1]) and corner == BLANK:
            return False, body.doubt(0, "the last column counts up; if it holds labels, delete it")
    return False, ()


def _is_corner(mark: str, rows: Rows) -> bool:
    """Between blanks or above two columns, `#` is more likely a wall, and a word a title."""
    is_sheet = rows.dialect.separator != " " and rows.widths[-1] > 2
    is_name = _CORNER.fullmatch(mark) or (is_sheet and re.fullmatch(r"#|[^\W\d]{2,}\.?", mark))
    return bool(is_name) and (mark == "#" or mark not in rows.dialect.own)


def _is_a_scale(names: list[str]) -> bool:
    steps = np.diff([math.nan if (x := number_of(name)) is None else float(x) for name in names])
    return len(steps) > 1 and bool((steps > 0).all() or (steps < 0).all())


def _is_series(names: list[str]) -> bool:
    """Whether names run 10, 20, 30 or c0, c1, c2 or A, B, C."""
    if _is_a_scale(names):
        return True
    stems = {name.rstrip(string.digits) for name in names}
    numbers = [name.removeprefix(*stems) for name in names] if len(stems) == 1 else names
    return counts_up(numbers) or "".join(names[:26]).lower() == string.ascii_lowercase[: len(names)]


def without_heading(rows: AnyRows, title: Rows) -> AnyRows:
    """Drop the first row, which the user has said is no cells, and row numbers that go with it.

    A heading in words has gone with the title already. Then the first row stays.
    """
    is_gone = title and len(title.marks_in(len(title) - 1)) == len(rows.marks_in(0))
    if len(rows) == 1 or (is_gone and not counts_up(rows.marks_in(0))):
        return rows
    body = rows[1:].described("with a header")
    if len(body) > 1 and body.widths.min() > 1 and counts_up(body.codes[body.offsets[:-1]]):
        doubts = body.doubt(0, "the first column counts up, and is read as labels too")
        return body.only(body.columns > 0).doubting(doubts)
    return body
