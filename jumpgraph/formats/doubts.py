"""Warnings about rows that are read as one board of cells, but may be meant otherwise."""

import numpy as np

from jumpgraph.formats.labels import counts_up
from jumpgraph.formats.marks import BLANK, OPEN
from jumpgraph.formats.rows import Rows


def question_first_row(rows: Rows, fits_as_header: bool) -> None:
    """Speak up when the first row or column of an even table looks like sizes or labels."""
    width = int(rows.widths[0])
    below = len(rows) - 1
    separator = rows.dialect.separator
    first = rows.codes[: min(width, 9)].tolist()
    column = rows.codes[::width]
    settle = "it is read as cells; add --header if it is not, or --no-header if it is"
    # 0 1 2 is suspect, as is 0,1 from a spreadsheet; 1 2 3 is an ordinary first row.
    fewest_labels = 4 if first[0] == 1 and separator != "|" else 3 if separator == " " else 2
    is_bare = not below and min(first) > 0 and separator == " " and not rows.source.format
    if is_bare and width < 3:
        raise rows.error(0, "a size line with no board below it; for one row, add --no-header")
    if is_bare and width == 3:
        rows.warn(0, "this may be a size line with no board; if it is cells, add --no-header")
    elif not below:
        return
    elif fits_as_header or first[:2] == [below, width] or (first[1:] == [2] and first[0] > below):
        rows.warn(0, f"the first row looks like a line of sizes; {settle}")
    elif width >= fewest_labels and counts_up(rows.codes[:width]):
        rows.warn(0, f"the first row counts {first[0]}, {first[1]}, … like labels; {settle}")
    elif width > 1 and below > (3 if first[0] else 1) and counts_up(column):
        settle = "it is read as cells; delete it if it is not, or add --no-header if it is"
        rows.warn(0, f"the first column counts up like labels; {settle}")


def warn_of_gaps(rows: Rows) -> None:
    """Speak up about blank lines that may part two boards, or be a row of floor."""
    below = np.flatnonzero(np.diff(rows.lines) > 1) + 1
    if not 0 < len(below) < len(rows) - 1 or rows.dialect.separator == "|":
        return
    row = int(below[0])
    advice = "if so, put a size line above each"
    line = int(rows.lines[row - 1]) + 1
    if not rows.dialect.is_drawing:
        if not np.ptp(np.diff([0, *below, len(rows)])):
            advice += "; three dimensions need nested lists or the contest format"
            rows.warn(row, f"{len(below) + 1:,} blocks of rows may be boards; {advice}")
    elif not set(rows.marks_in(row - 1) + rows.marks_in(row)) & set(OPEN):
        rows.source.warn(line, f"a second maze seems to begin here; {advice}")
    elif not rows.has(".") and BLANK in "".join(rows.marks_in(0)).ljust(rows.dialect.width):
        rows.source.warn(line, "this blank line is skipped; if it is a row, fill it with '.'")
