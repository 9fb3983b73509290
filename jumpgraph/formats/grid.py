"""Grids: rows of numbers and marks, with or without a line of sizes above them."""

import numpy as np

from jumpgraph.board import Board, Ints, Shape
from jumpgraph.formats import entries
from jumpgraph.formats.entries import CIRCLED, GOAL, OPEN, PLAIN_START, STAR, START, WALL
from jumpgraph.formats.labels import counts_up
from jumpgraph.formats.rows import Rows, spell
from jumpgraph.formats.source import Draft, Source
from jumpgraph.words import counted, quoted, shape_name


def read(rows: Rows, found: list[str], source: Source, *, sized: bool = False) -> Draft:
    """Read rows of which the first may be a header, or with `sized` surely is a size line.

    `found` tells of the separators and the like, for the description.
    """
    refuse_unknown(rows, source)
    line, first, body = int(rows.lines[0]), rows.entries[: rows.counts[0]].tolist(), rows.after(1)
    sizes = (first[0], first[-1]) if len(first) <= 2 and min(first) > 0 and len(body) else None
    is_even = not sized and bool((rows.counts == len(first)).all())

    if sizes and source.header is not False:
        fits = len(body) == sizes[0] and bool((body.counts == sizes[1]).all())
        if fits and is_even and source.header is None:
            source.warn(line, "read as a size line; if it is a row of cells, add --no-header")
        if fits or not is_even:
            shape = _checked_sizes(sizes, line, body, source)
            return from_codes(body, shape, [*found, "with a size line"], source)
    if source.header and len(body):
        return _without_header(body, found, source)
    if source.header is None and is_even:
        _warn_of_header(first, rows, found, source)
    _warn_of_blocks(rows, found, source)
    return from_codes(rows, (len(rows), even_width(rows, source)), found, source)


def refuse_unknown(rows: Rows, source: Source) -> None:
    if rows.unknown is not None:
        fault = entries.fault_of(rows.unknown)
        if not entries.is_number(rows.unknown):
            fault += "; if it is a mark, give its meaning with --symbols"
        raise source.error(int(rows.lines[-1]), fault)


def even_width(rows: Rows, source: Source) -> int:
    """The length of every row. The row that differs from most is refused."""
    width = (
        int(np.sort(rows.counts)[(len(rows) - 1) // 2]) if len(rows) > 2 else int(rows.counts[0])
    )
    if (uneven := rows.counts != width).any():
        row, usual = int(uneven.argmax()), int(uneven.argmin())
        raise source.error(
            int(rows.lines[row]),
            f"{counted(int(rows.counts[row]), 'cell')} in this row, but {width:,} on line "
            f"{rows.lines[usual]}; a file holds one board, with rows of one length",
        )
    return width


def _checked_sizes(sizes: tuple[int, int], line: int, body: Rows, source: Source) -> Shape:
    source.check_shape(line, sizes)
    promise = f"the size line (line {line}) says {shape_name(sizes)}"
    if len(body) == sizes[1] != sizes[0] and (body.counts == sizes[0]).all():
        source.warn(line, f"{promise}, but the rows show {shape_name(sizes[::-1])}; read as that")
        return sizes[::-1]
    if (uneven := body.counts[: sizes[0]] != sizes[1]).any():
        row = int(uneven.argmax())
        cells = counted(int(body.counts[row]), "cell")
        raise source.error(int(body.lines[row]), f"{cells} in this row, but {promise}")
    if len(body) < sizes[0]:
        ends = f"the file ends after {counted(len(body), 'row')}"
        raise source.error(int(body.lines[-1]), f"{ends}, but {promise}")
    if len(body) > sizes[0]:
        cause = f"{promise}, but more follows; a file holds one board"
        raise source.error(int(body.lines[sizes[0]]), cause)
    return sizes


def _without_header(body: Rows, found: list[str], source: Source) -> Draft:
    table = body.entries.reshape(len(body), even_width(body, source))
    if min(table.shape) > 1 and counts_up(table[:, 0].tolist()):
        source.warn(int(body.lines[0]), "the first column counts up, and is read as labels too")
        body = Rows(table[:, 1:].ravel(), body.counts - 1, body.lines, None)
    return from_codes(body, (len(body), int(body.counts[0])), [*found, "with a header"], source)


def _warn_of_header(first: list[int], rows: Rows, found: list[str], source: Source) -> None:
    """Speak up when a first row, read as cells, looks like labels or sizes."""
    line, width, below = int(rows.lines[0]), len(first), len(rows) - 1
    settle = "it is read as cells; add --header if it is not, or --no-header if it is"
    # 0 1 2 is suspect, as is 0,1 from a spreadsheet; 1 2 3 is an ordinary first row.
    least_labels = 4 if first[0] == 1 and "a ruled table" not in found else 2 if found else 3
    if not below and width <= 3 and min(first) > 0 and not found and not source.format:
        if width < 3:
            cause = "a size line with no board below it; for a one-row board, add --no-header"
            raise source.error(line, cause)
        source.warn(line, "this may be a size line with no board; if it is cells, add --no-header")
    elif below and width >= least_labels and counts_up(first):
        source.warn(line, f"the first row counts {first[0]}, {first[1]}, … like labels; {settle}")
    elif below and (first[:2] == [below, width] or (first[1:] == [2] and first[0] > below)):
        source.warn(line, f"the first row begins like a line of sizes; {settle}")
    elif width > 1 and below > (3 if first[0] else 1) and counts_up(rows.entries[::width].data):
        settle = "it is read as cells; delete it if it is not, or add --no-header if it is"
        source.warn(line, f"the first column counts up like labels; {settle}")


def _warn_of_blocks(rows: Rows, found: list[str], source: Source) -> None:
    """Speak up when blank lines cut the rows into blocks of one height."""
    firsts = np.flatnonzero(np.diff(rows.lines) > 1) + 1
    heights = np.diff([0, *firsts, len(rows)])
    if len(firsts) and heights.min() == heights.max() > 1 and "a ruled table" not in found:
        source.warn(
            int(rows.lines[firsts[0]]),
            f"{len(heights):,} blocks of rows are read as one flat board; a file holds one board, "
            "and three dimensions need nested lists or the contest format",
        )


def _may_be_maze(table: Ints) -> bool:
    """Whether a board of 0s and 1s makes more sense with one of them as its walls."""
    if min(table.shape) < 3 or table.max() != 1 or (table == WALL).any():
        return False
    inner = table[(slice(1, -1),) * table.ndim]
    zeros = np.count_nonzero(table == 0)
    has_border = zeros == np.count_nonzero(inner == 0)
    return bool(zeros and (table.flat[0] == 0 or has_border or (table == PLAIN_START).any()))


def from_codes(rows: Rows, shape: Shape, found: list[str], source: Source) -> Draft:
    """Turn entries into jumps, walls, starts and goals."""
    source.check_shape(None, shape)
    description = ", ".join(["grid", *found])
    codes = _with_digit_symbols(rows.entries, source)
    if not source.symbols.pairs and _may_be_maze(codes.reshape(shape)):
        source.warn(None, "if this is a maze of 0s and 1s, add --symbols wall=1 or wall=0")
    if codes.min() >= 0:
        return Draft("grid", description, codes.reshape(shape))

    stars = np.flatnonzero(codes == STAR)
    if len(stars) > 1 or (len(stars) and (codes == GOAL).any()):
        raise source.error(
            rows.line_of(int(stars[-1])),
            "'*' marks the goal only where it is the one such mark; "
            "say what it is here with --symbols 'wall=*' or --symbols 'goal=*'",
        )
    plain_starts = codes == PLAIN_START
    if plain_starts.any() and codes.max() > 1:
        raise source.error(
            rows.line_of(int(plain_starts.argmax())),
            f"the start's mark hides its jump; write a circled number such as {quoted('③')}, "
            "or the number and --start",
        )
    goals = (codes == GOAL) | (codes == STAR)
    jumps = np.where(codes <= START, START - codes, np.maximum(codes, 0))
    jumps[plain_starts | (codes == OPEN)] = 1
    starts, goal_cells = (np.argwhere(x.reshape(shape)) for x in (codes <= PLAIN_START, goals))
    return Draft(
        "grid",
        description,
        jumps.reshape(shape),
        (codes == WALL).reshape(shape),
        starts if len(starts) else None,
        goal_cells if len(goal_cells) else None,
    )


def _with_digit_symbols(codes: Ints, source: Source) -> Ints:
    """Apply symbols that are numbers. Where 1 is a wall and no jump is longer, 0 is open."""
    meanings = {
        number: entries.CODES[meaning]
        for symbol, meaning in source.symbols.of_cells.items()
        if (number := entries.code_of(symbol, source.symbols)) >= 0
    }
    if not meanings:
        return codes
    marked = codes.copy()
    for number, code in meanings.items():
        marked[codes == number] = code
    if meanings.get(1) == WALL and marked.max() == 0:
        marked[marked == 0] = OPEN
    elif meanings.get(0) == OPEN and WALL not in meanings.values() and marked.max() == 1:
        marked[marked == 1] = WALL
    return marked


def write(board: Board, separator: str = " ", *, size_line: bool = False) -> str:
    """Rows of numbers, with marks only where the defaults would not give the same board."""
    header = separator.join(map(str, board.shape)) + "\n" if size_line else ""
    text = spell(board.jumps, separator)
    marks = dict.fromkeys(np.flatnonzero(board.walls).tolist(), "#")
    if board.goal_indices.tolist() != [board.size - 1]:
        marks |= dict.fromkeys(board.goal_indices.tolist(), "G")
    if board.start_indices.tolist() != [0]:
        for start in board.start_indices.tolist():
            if board.jumps.flat[start] < len(CIRCLED):
                marks[start] = CIRCLED[board.jumps.flat[start]]
    if marks:
        table = [line.split(separator) for line in text.splitlines()]
        for index, mark in marks.items():
            table[index // board.shape[-1]][index % board.shape[-1]] = mark
        text = "".join(separator.join(row) + "\n" for row in table)
    return header + text
