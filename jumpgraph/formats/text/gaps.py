"""Empty rows and blank lines. They are skipped, with a doubt if they may mean something."""

import numpy as np

from jumpgraph.board import Ints, Mask
from jumpgraph.formats.marks import BLANK
from jumpgraph.formats.source import Doubts
from jumpgraph.formats.text.rows import Rows

EMPTY_ROW = "this empty row is skipped; if it is floor, fill it with '.'"


def about_empty_rows(rows: Rows, is_row: Mask) -> Doubts:
    """Where empty cells are floor, an empty row may be floor too, unless the maze is closed."""
    is_filled = rows.codes != rows.marks[BLANK]
    has_sides = (is_filled[rows.offsets[:-1]] & is_filled[rows.offsets[1:] - 1])[is_row]
    has_top = BLANK not in rows.marks_in(int(is_row.argmax()))
    is_closed = has_top and len(has_sides) > 2 and has_sides.all()
    first = int(rows.dialect.separator == "|")  # a Markdown table may have an empty heading
    if is_closed or is_row[first:].all():
        return ()
    return rows.doubt(first + int(is_row[first:].argmin()), EMPTY_ROW)


def rows_below_gaps(rows: Rows) -> Ints:
    """The rows that follow a skipped line. None, if all do or the table is ruled."""
    below = np.flatnonzero(np.diff(rows.lines) > 1) + 1
    return below[:0] if len(below) == len(rows) - 1 or rows.dialect.separator == "|" else below
