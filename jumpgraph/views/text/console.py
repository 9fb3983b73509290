"""What the terminal views share: the console, tables, and a board drawn in characters."""

import os
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import groupby

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from jumpgraph.support.words import printable
from jumpgraph.views.palette import ink_on
from jumpgraph.views.sheet import Sheet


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
    """Columns under their headings, as plain text. No line is wrapped, however long it is."""
    table = make_table(*columns, numbers=numbers)
    for row in zip(*columns.values(), strict=True):
        table.add_row(*(Text(printable(text)) for text in row))
    return plain_lines(table, width=10**6)


def plain_lines(table: Table, width: int) -> list[str]:
    console = Console(width=width, legacy_windows=False)
    lines = console.render_lines(table, pad=False)
    return ["".join(piece.text for piece in line).rstrip() for line in lines]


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


def draw_sheet(sheet: Sheet, cell_width: int, cell: Callable[[int], tuple[str, str]]) -> list[Text]:
    """The lines of a board. `cell` gives the text and the style for a row-major index."""
    lines = [[(" " * cell_width, "")] * sheet.width for _ in range(sheet.height)]
    for first in range(0, sheet.slices * sheet.rows * sheet.columns, sheet.columns):
        row, left = sheet.position(first)
        lines[row][left : left + sheet.columns] = map(cell, range(first, first + sheet.columns))
    return [Text.assemble(*_runs(line), no_wrap=True) for line in lines]


def _runs(cells: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Neighbours of one style as one piece, since rich is slow on many."""
    runs = groupby(cells, key=lambda cell: cell[1])
    return [("".join(text for text, _ in run), style) for style, run in runs]
