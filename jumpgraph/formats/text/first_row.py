"""Is the first row of a grid a header, or cells? Where both fit, the usual one gets a doubt."""

import math

import numpy as np

from jumpgraph.formats.source import Doubts
from jumpgraph.formats.text.headers import Header, header_at
from jumpgraph.formats.text.labels import counts_up
from jumpgraph.formats.text.rows import Rows


def has_two_sizes(rows: Rows) -> bool:
    """Whether the first two numbers of a column may be the sizes of the rest."""
    sizes = rows.codes[:2].tolist()
    return len(rows.codes) == len(rows) == 2 + math.prod(sizes) and min(sizes) > 1


def is_header(rows: Rows) -> tuple[bool, Doubts]:
    header = header_at(rows, 0)
    width, second = np.pad(rows.widths[:2], (0, 2))[:2]
    is_even = not np.ptp(rows.widths)
    if header and not rows.dialect.separator:
        if not rows.text_of(0).isdecimal():
            return True, ()
        if is_even or (width > 2 and header.shape[1] != second):
            header = None  # it is a row of digits
    if is_even:
        return _is_header_of_even_table(rows, header)
    return header is not None and (not header.starts or second != 6 or header.shape[1] == 6), ()


def _is_header_of_even_table(rows: Rows, header: Header | None) -> tuple[bool, Doubts]:
    """Here a header would be as wide as the rows."""
    height, columns = header.shape if header else (0, 0)
    width = int(rows.widths[0])
    below = len(rows) - 1
    following = header_at(rows, height + 1)
    fits = (height, columns) == (below, width)
    is_column = (
        width == 1 < columns and -(height // 4) <= below - height * columns <= height / 4 + 1
    )
    is_closed = columns == width > 1 and below == height + 1 and not rows.codes[-width:].any()
    is_first = columns == width > 1 and following is not None and following.shape[1] == width
    if rows.source.header or (is_column and height > 9):  # too long a jump for single digits
        return fits or is_column or is_closed or is_first, ()
    if fits and width <= 2:
        return True, rows.doubt(0, "read as a size line; if it is a row of cells, add --no-header")
    if not below:
        return False, _about_a_lone_row(rows)
    may_fit = is_column or is_closed or (is_first and below > 2 * height) or has_two_sizes(rows)
    return False, _about_cells(rows, may_fit)


def _about_a_lone_row(rows: Rows) -> Doubts:
    width = int(rows.widths[0])
    if width > 8 and not rows.source.format:
        height, columns, players = rows.codes[:3].tolist()
        if min(height, columns) > 1 and players > 0 and width == 3 + height * columns + 2 * players:
            cause = "this may be a contest file; give its sizes, players and starts a line each"
            raise rows.error(0, f"{cause}. If it is one row, add --input-format grid")
    if width > 3 or rows.codes.min() < 1 or rows.dialect.separator != " " or rows.source.format:
        return ()
    if width < 3:
        raise rows.error(0, "a size line with no board below it; for one row, add --no-header")
    return rows.doubt(0, "this may be a size line with no board; if it is cells, add --no-header")


def _about_cells(rows: Rows, fits_as_header: bool) -> Doubts:
    """Speak up when the first row or column is read as cells, but looks like sizes or labels."""
    width = int(rows.widths[0])
    below = len(rows) - 1
    separator = rows.dialect.separator
    first = rows.codes[: min(width, 9)].tolist()
    settle = "add --header if it is no row of cells, or --no-header if it is one"
    if fits_as_header or first[:2] == [below, width] or (first[1:] == [2] and first[0] > below):
        return rows.doubt(0, f"the first row looks like a line of sizes; {settle}")
    starts_on_0 = first[0] == 0 and rows.source.starts is None  # which is seldom meant
    # 0 1 2 is suspect, as is 0,1 from a spreadsheet; 1 2 3 is an ordinary first row.
    fewest_labels = 4 if first[0] == 1 and separator != "|" else 3 if separator == " " else 2
    if width >= fewest_labels and counts_up(rows.codes[:width]):
        cause = f"the first row counts {first[0]}, {first[1]}, … like labels; {settle}"
        is_long = width > 2
    elif width > 1 and below > (3 if first[0] else 1) and counts_up(rows.codes[::width]):
        settle = "delete it if it holds no cells, or add --no-header if it does"
        cause, is_long = f"the first column counts up like labels; {settle}", below > 2
    else:
        return ()
    if starts_on_0 and is_long and rows.source.format != "grid":
        raise rows.error(0, f"{cause}. If jumpgraph wrote it, add --input-format grid")
    return rows.doubt(0, cause)
