"""One board among lines of numbers: coordinates beside it, or two sizes on a line each."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from jumpgraph.formats.rows import Rows
from jumpgraph.formats.table import Table, table_of


def board_among_numbers(rows: Rows) -> list[Table]:
    width = rows.dialect.width
    dialect = rows.dialect

    def is_beside(row: int) -> bool:
        is_row = rows.widths[row] == width and (dialect.separator or rows.text_of(row).isdecimal())
        return (dialect.is_drawing or not is_row) and 0 < len(rows.numbers_in(row)) <= 4

    above = list(takewhile(is_beside, range(len(rows) - 1)[:6]))
    below = list(takewhile(is_beside, range(len(rows) - 1, len(above), -1)[:6]))[::-1]
    is_pair = above and len(numbers := rows.numbers_in(0)) == 4 and max(numbers) > 1
    if len(above) < 2 and not (below or is_pair):
        return []
    body = rows[len(above) : len(rows) - len(below)]
    if body.next_numbers(0) < len(body) if dialect.is_drawing else np.ptp(body.widths):
        return []

    table = table_of(body)
    beside = above + below
    is_sized = False
    for lines in (above[:2], above[:1]):
        sizes = [number for row in lines for number in rows.numbers_in(row)]
        if not is_sized and len(sizes) < 3 and set(sizes) == set(table.codes.shape):
            beside = beside[len(lines) :]
            is_sized = True
    lengths = [len(rows.numbers_in(row)) for row in beside]
    is_footer = dialect.is_drawing and beside == below
    are_ends = lengths == [2, 2] or (is_pair and lengths == [4] and table.codes.max() <= 1)
    if not (is_footer or are_ends or (is_sized and sum(lengths) in (0, 2, 4))):
        return []
    rows.source.found += ["with a size line"] if is_sized else []
    if sum(lengths) % 2:
        rows.warn(beside[0], "text below the board is ignored")
        return [table]
    return [replace(table, coordinates=tuple(rows.lines[beside].tolist()))]
