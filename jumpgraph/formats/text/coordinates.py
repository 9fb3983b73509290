"""One board among lines of numbers: coordinates beside it, or two sizes on a line each."""

from dataclasses import replace
from itertools import takewhile

from jumpgraph.formats.table import Table
from jumpgraph.formats.text.rows import Rows


def board_among_numbers(rows: Rows, takes_any_footer: bool = False) -> Table | None:
    def is_beside(row: int) -> bool:
        return not rows.is_row_of_numbers(row) and 0 < len(rows.numbers_in(row)) <= 4

    above = list(takewhile(is_beside, range(len(rows) - 1)[:6]))
    below = list(takewhile(is_beside, range(len(rows) - 1, len(above), -1)[:6]))[::-1]
    is_pair = above and len(numbers := rows.numbers_in(0)) == 4 and max(numbers) > 1
    if len(above) < 2 and not (below or is_pair):
        return None
    body = rows[len(above) : len(rows) - len(below)]
    if not body.is_one_block():
        return None

    table = body.as_table()
    size_lines = _size_lines(rows, above, table)
    beside = (above + below)[size_lines:]
    lengths = [len(rows.numbers_in(row)) for row in beside]
    is_footer = takes_any_footer and beside == below
    are_ends = lengths == [2, 2] or (is_pair and lengths == [4] and table.codes.max() <= 1)
    if not (is_footer or are_ends or (size_lines and sum(lengths) in (0, 2, 4))):
        return None
    if size_lines:
        table = replace(table, layout=(*table.layout, "with a size line"))
    if sum(lengths) % 2:
        return table.doubting(rows.doubt(beside[0], "text below the board is ignored"))
    return replace(table, coordinates=tuple(rows.lines[beside].tolist()))


def _size_lines(rows: Rows, above: list[int], table: Table) -> int:
    """How many of the first lines give the sizes of the table."""
    for lines in (above[:2], above[:1]):
        sizes = [number for row in lines for number in rows.numbers_in(row)]
        if len(sizes) < 3 and set(sizes) == set(table.codes.shape):
            return len(lines)
    return 0
