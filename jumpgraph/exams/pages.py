"""One variant of an exam on a page: empty for the student, or filled in as its key."""

import math

from jumpgraph.searches.conventions import NAMES, conventions_of
from jumpgraph.searches.key import priority_names
from jumpgraph.searches.trace import Trace
from jumpgraph.support.words import cell_name
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.paper import MARGIN, SIZES, Box, Page
from jumpgraph.views.text.answer_key import written_table

_BOTTOM = SIZES["letter"][1] - MARGIN / 2  # of an A4 page, so that it prints on Letter too
_BOARD = 205  # points
_TYPE = 9
_WIDTHS = {"step": 1, "cell": 1.4, "discovered": 3.8, "from": 1.4, "frontier": 10}


def exam_page(trace: Trace, number: int, title: str, *, is_key: bool) -> Page:
    page = Page()
    left, top, width, _ = page.area
    page.text(left, top, title, 16, width - 140, weight="bold")
    variant = f"Key to variant {number}" if is_key else f"Variant {number}"
    page.text(left + width, top, variant, 13, ha="right", weight="bold")
    _blank(page, top + 32, "Name:", "", width)

    board = trace.analysis.board
    board_ends = page.board(board, Box(left, top + 52, _BOARD, _BOARD), numbered=True)
    y = top + 52
    for paragraph in _task(trace, is_key):
        y = page.paragraph(left + _BOARD + 18, y, paragraph, _TYPE, width - _BOARD - 18) + 4

    table = written_table(trace)
    widths = [_WIDTHS.get(heading, 0.85) for heading in table]
    headings = ["trail" if name == "frontier" and not trace.frontiers else name for name in table]
    rows = [[str(step + 1)] for step in range(_rows_for(len(trace.order)))]
    if is_key:  # it leaves out the spare rows, which gives long frontiers more room
        rows = [list(row) for row in zip(*table.values(), strict=True)]
    y = max(y, board_ends) + 10
    page.table([headings, *rows], widths, Box(left, y, width, _BOTTOM - 50 - y))

    path = " ".join(map(cell_name, trace.path or ()))
    _blank(page, _BOTTOM - 28, "Path:", path if is_key else "", width)
    measure = "Moves:" if trace.measure.are_moves else "Cost:"
    _blank(page, _BOTTOM - 4, measure, str(trace.cost) if is_key else "", 120)
    return page


def _rows_for(expansions: int) -> int:
    """Always some too many, and the same for many numbers of expansions."""
    return max(20, 6 * math.ceil((expansions + 4) / 6))


def _blank(page: Page, y: float, label: str, answer: str, width: float) -> None:
    left = page.area.left
    page.text(left, y, label, 10, weight="bold")
    page.lines([[(left + 46, y + 6), (left + width, y + 6)]], 0.5)
    if answer:
        page.text(left + 50, y - 1, answer, 10, width - 50)


def _task(trace: Trace, is_key: bool) -> list[str]:
    board = trace.analysis.board
    ends = f"from the circle, {cell_name(trace.start)}, to G, {cell_name(board.goals[0])}"
    if not Diagram(board).has_arcs:
        move = f"A move goes one cell {board.rule.ways}, but not onto a black cell."
    else:
        move = f"A move goes {board.rule.ways}, exactly as many cells as the number it leaves."
    if trace.frontiers:
        columns = "the cells that it adds to the frontier, and the frontier then, next cell first"
        for name in priority_names(trace.steps, trace.frontiers)[-1:]:
            columns += f", each with its {name}"
    else:
        columns = "the cell that you came from, and the trail from this cell back to the start"
    spare = "" if is_key else " There are more rows than you need."
    cells, *conventions = conventions_of(trace)
    return [
        f"Work through {NAMES[trace.procedure]} {ends}. {cells} {move} It cannot leave the board.",
        " ".join(conventions),
        f"Fill in a row for each cell that is expanded, with {columns}.{spare} "
        "Then give the path that the search finds.",
    ]
