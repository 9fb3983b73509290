"""The board in the terminal, coloured by class. Marks repeat what the colours say."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from jumpgraph.analysis import Analysis
from jumpgraph.board import Cell
from jumpgraph.support.words import first_of
from jumpgraph.views import palette
from jumpgraph.views.diagram import GOAL, Diagram
from jumpgraph.views.sheet import Sheet
from jumpgraph.views.text.console import draw_board, on, size_in_characters

_CLASS_MARKS = {"winning": " ", "trapped": "x", "cycling": "~"}
_WALL = f"{palette.WALL} on {palette.WALL}"
_HIGHLIGHT = f"{on(palette.PATH)} bold"


class Highlight(NamedTuple):
    """Cells that stand out. They are asked for only if the board fits."""

    mark: str
    meaning: str
    cells: Callable[[], Iterable[Cell]]


def board_lines(analysis: Analysis, console: Console, *highlights: Highlight) -> list[Text]:
    """The board with its legend, or nothing if it does not fit."""
    board = analysis.board
    diagram = Diagram(board)
    sheet = diagram.sheet
    columns, height = size_in_characters(diagram, 2)
    if height > console.height - 3 or columns > console.width:
        return []
    starts = {cell: first_of(names) for cell, names in diagram.starts.items()}
    crowded = len(starts) > 26 or any(len(mark) > 2 for mark in starts.values())
    badges = dict.fromkeys(starts, "@") if crowded else starts
    labels = [badges.get(index, "") + diagram.label(index) for index in range(board.size)]
    width = max(map(len, labels)) + 1 + diagram.has_numbers
    if size_in_characters(diagram, width)[0] + _margin(sheet) > console.width:
        return []
    marks = {tuple(cell): shown.mark for shown in highlights for cell in shown.cells()}

    def cell(index: int) -> tuple[str, str]:
        label = labels[index]
        mark = marks.get(board.cell_at(index))
        if mark:
            return (label + mark if label else mark + " ").rjust(width), _HIGHLIGHT
        if diagram.walls[index]:
            return "#" * width, _WALL
        kind = analysis.class_at(index)
        bold = " bold" if index in starts or index in diagram.goals else ""
        return (label + _CLASS_MARKS[kind]).rjust(width), on(palette.CLASS[kind]) + bold

    sample = "3" if diagram.has_numbers else " "
    legend = Text()
    for kind, mark in _CLASS_MARKS.items():
        legend.append(f" {sample}{mark}", on(palette.CLASS[kind])).append(f" {kind}  ")
    legend.append(f" {GOAL} goal" * bool(diagram.goals))
    legend.append("   @ start" if crowded else "   A start" if starts else "")
    if not crowded and len(starts) < len(board.start_indices):
        legend.append(" (+ if shared)")
    if diagram.walls.any():
        legend.append("   ").append("##", _WALL).append(" wall")
    extra = Text()
    for shown in (shown for shown in highlights if shown.mark in marks.values()):
        extra.append(f" {sample}{shown.mark}", _HIGHLIGHT).append(f" {shown.meaning}  ")
    if board.costs is not None:
        extra.append(f" numbers: {diagram.meaning}")
    lines = _numbered(draw_board(diagram, width, cell), diagram, width)
    lines += [Text(), legend]
    if extra:
        lines.append(extra)
    return lines


def _numbered(lines: list[Text], diagram: Diagram, cell_width: int) -> list[Text]:
    """The lines of a board, under its column numbers and beside its row numbers."""
    sheet = diagram.sheet
    cell_width += diagram.has_thin_walls
    every = next(n for n in (1, 2, 5, 10) if n * cell_width > len(str(sheet.columns - 1)))
    margin = _margin(sheet)
    heading = ""
    for place in range(sheet.width):
        column = place % (sheet.columns + 1)
        if column < sheet.columns and column % every == 0:
            end = margin + (place + 1) * cell_width - 1  # under the jump's last digit
            heading += str(column).rjust(end - len(heading))
    rows = [place % (sheet.rows + 1) for place in range(sheet.height)]
    if diagram.has_thin_walls:  # whose lines have no number
        rows = [sheet.rows, *(number for row in rows for number in (row, sheet.rows))]
    labels = [f"{row if row < sheet.rows else '':>{margin - 1}} " for row in rows]
    beside = zip(labels, lines, strict=True)
    return [Text(heading, "dim"), *(Text.assemble((label, "dim"), line) for label, line in beside)]


def _margin(sheet: Sheet) -> int:
    return len(str(sheet.rows - 1)) + 1
