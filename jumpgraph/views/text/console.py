"""What the terminal views share: the console, tables, and a board drawn in characters."""

import os
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import groupby

import numpy as np
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from jumpgraph.support.words import printable
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.palette import ink_on

Piece = tuple[str, str]  # a text and its style

_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"  # by its arms: 1 up, 2 down, 4 left and 8 right
_ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}


def make_console() -> Console:
    """A console on which text stays text, and which writes no escape codes under NO_COLOR."""
    return Console(
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )


def make_table(*headings: str, numbers: Container[str] = ()) -> Table:
    """A table without rules. `numbers` are the headings of the columns that align right."""
    table = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for heading in headings:
        table.add_column(heading, justify="right" if heading in numbers else "left")
    return table


def table_lines(columns: Mapping[str, Sequence[str]], numbers: Container[str] = ()) -> list[str]:
    """Columns under their headings, as plain text. `numbers` are those that align right.

    Not a rich Table: for a thousand boards, that would add a quarter to the whole command.
    """
    padded = []
    for heading, column in columns.items():
        texts = list(map(printable, [heading, *column]))
        width = max(map(cell_len, texts))
        align = str.rjust if heading in numbers else str.ljust
        padded.append([align(text, width - cell_len(text) + len(text)) for text in texts])
    return ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]


def trimmed_lines(part: RenderableType, console: Console) -> list[Text]:
    """Something rendered, without the blanks that pad its lines, unless they show a colour."""
    lines = []
    for pieces in console.render_lines(part, pad=False):
        line = Text.assemble(*((piece.text, piece.style or "") for piece in pieces))
        last = pieces[-1].style if pieces else None
        if not (console.color_system and last and last.bgcolor):
            line.rstrip()
        lines.append(line)
    return lines


def on(colour: str) -> str:
    """The style of readable text on a coloured ground."""
    return f"{ink_on(colour)} on {colour}"


def size_in_characters(diagram: Diagram, cell_width: int) -> tuple[int, int]:
    """Columns and lines. Thin walls take one of each between the cells."""
    sheet = diagram.sheet
    if diagram.has_thin_walls:
        return sheet.width * (cell_width + 1) + 1, 2 * sheet.height + 1
    return sheet.width * cell_width, sheet.height


def draw_board(diagram: Diagram, cell_width: int, cell: Callable[[int], Piece]) -> list[Text]:
    """The lines of a board. `cell` gives the text and the style for a row-major index."""
    sheet = diagram.sheet
    lines = [[(" " * cell_width, "")] * sheet.width for _ in range(sheet.height)]
    for first in range(0, sheet.slices * sheet.rows * sheet.columns, sheet.columns):
        row, left = sheet.position(first)
        lines[row][left : left + sheet.columns] = map(cell, range(first, first + sheet.columns))
    if diagram.has_thin_walls:
        lines = _with_thin_walls(lines, diagram, cell_width)
    return [Text.assemble(*_runs(line), no_wrap=True) for line in lines]


def _with_thin_walls(cells: list[list[Piece]], diagram: Diagram, width: int) -> list[list[Piece]]:
    """An opening between two cells of one colour has that colour too."""
    blank = [(" " * (width if x % 2 else 1), "") for x in range(2 * len(cells[0]) + 1)]
    lines = [blank.copy() for _ in range(2 * len(cells) + 1)]
    for y, row in enumerate(cells):
        lines[2 * y + 1][1::2] = row
        for x, (_, style) in enumerate(row):
            if x and style == row[x - 1][1]:
                lines[2 * y + 1][2 * x] = " ", style
            if y and style == cells[y - 1][x][1]:
                lines[2 * y][2 * x + 1] = " " * width, style
    joints: Counter[tuple[int, int]] = Counter()
    for ends in np.unique(np.sort(2 * diagram.thin_walls + 1, axis=1).astype(int), axis=0).tolist():
        (left, top), (right, bottom) = ends
        lines[(top + bottom) // 2][(left + right) // 2] = "│" if left == right else "─" * width, ""
        joints[top, left] += 2 if left == right else 8
        joints[bottom, right] += 1 if left == right else 4
    for (y, x), arms in joints.items():
        lines[y][x] = _JOINTS[arms], ""
    for tail, head in diagram.doors:
        x, y = np.rint(tail + head + 1).astype(int)
        arrow = _ARROWS[tuple(np.sign(head - tail))]
        lines[y][x] = arrow.center(len(lines[y][x][0])), "bold"
    return lines


def _runs(cells: list[Piece]) -> list[Piece]:
    """Neighbours of one style as one piece, since rich is slow on many."""
    runs = groupby(cells, key=lambda cell: cell[1])
    return [("".join(text for text, _ in run), style) for style, run in runs]
