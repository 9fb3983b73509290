"""The variants of an exam on paper: empty for the students, or filled in as their keys."""

from collections.abc import Iterator

import numpy as np

from jumpgraph.support import progress
from jumpgraph.support.words import cell_name
from jumpgraph.teaching.animation.answer_key import written_table
from jumpgraph.teaching.searches.conventions import NAMES, conventions_of
from jumpgraph.teaching.searches.key import priority_names
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.paper import LEADING, MARGIN, SIZES, Box, Page, wrapped

# Lengths are in points.
_WIDTH = SIZES["a4"][0] - 2 * MARGIN
_BOTTOM = SIZES["letter"][1] - MARGIN / 2  # of an A4 page, so that it prints on Letter too
_BELOW_THE_NAME = MARGIN + 52
_ABOVE_THE_PATH = _BOTTOM - 50
_BOARD = 205
_TYPE = 9
_HAND = 11  # the size of type that takes as much room as handwriting
_LINE = 15  # of handwriting
_HEADING = 16
_TIGHTEST = 0.75  # share of their height that rows keep, to save a second page
_SPARE = 3  # rows, if there is room
_WIDTHS = {"step": 0.9, "cell": 1.4, "discovered": 3.8, "from": 1.4, "frontier": 10}


def sheets(traces: list[Trace], title: str) -> Iterator[Page]:
    """Each variant has the same number of pages, so that they can be printed on both sides."""
    tables = [_Table(trace) for trace in traces]
    count = max(len(table.parts()) for table in tables)
    for number, table in enumerate(tables, start=1):
        progress.report("Printing", number / len(tables))
        for side, rows in enumerate(table.parts(count)):
            page = _page(title, f"Variant {number}" + f", page {side + 1}" * (side > 0))
            if side == 0:
                _set_the_task(page, table.trace, is_key=False)
            table.draw(page, side, rows, is_key=False)
            if side == count - 1:
                _ask_for_the_path(page, table.trace, is_key=False)
            yield page


def keys(traces: list[Trace], title: str) -> Iterator[Page]:
    for number, trace in enumerate(traces, start=1):
        progress.report("Printing the keys", number / len(traces))
        page = _page(title, f"Key to variant {number}")
        _set_the_task(page, trace, is_key=True)
        _Table(trace).draw(page, 0, range(len(trace.order)), is_key=True)
        _ask_for_the_path(page, trace, is_key=True)
        yield page


class _Table:
    """A row is as high as its key is when it is written by hand, and no lower than one before."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        columns = written_table(trace)
        names = {} if trace.frontiers else {"frontier": "trail"}
        self._headings = [names.get(name, name) for name in columns]
        self._key = list(zip(*columns.values(), strict=True))
        shares = np.array([_WIDTHS.get(name, 0.85) for name in columns])
        self._widths = (_WIDTH * shares / shares.sum()).tolist()
        self._heights = np.maximum.accumulate(list(map(self._height_of, self._key))).tolist()
        words = (wrapped(words, _TYPE, _WIDTH - _BOARD - 18) for words in _task(trace, False))
        task = sum(len(lines) * _TYPE * LEADING + 4 for lines in words)
        self._first_top = _BELOW_THE_NAME + max(task, _BOARD) + 10

    def parts(self, pages: int = 1) -> list[range]:
        """The rows of each page. At least one is spare."""
        room = _ABOVE_THE_PATH - self._first_top - _HEADING
        for count in range(len(self._key) + _SPARE, len(self._key), -1) if pages == 1 else ():
            is_last_try = count == len(self._key) + 1
            if sum(map(self._height, range(count))) <= room / (_TIGHTEST if is_last_try else 1):
                return [range(count)]
        return self._spread_over(pages)

    def _spread_over(self, pages: int) -> list[range]:
        parts: list[range] = []
        first = 0
        while first <= len(self._key) or len(parts) < pages:
            room = _ABOVE_THE_PATH - self._top(len(parts)) - _HEADING
            end = first + 1
            while sum(map(self._height, range(first, end + 1))) <= room:
                end += 1
            parts.append(range(first, end))
            first = end
        return parts

    def draw(self, page: Page, side: int, rows: range, *, is_key: bool) -> None:
        texts = [self._key[row] if is_key else [str(row + 1)] for row in rows]
        heights = [_HEADING, *map(self._height, rows)]
        box = Box(MARGIN, self._top(side), _WIDTH, _ABOVE_THE_PATH - self._top(side))
        page.table([self._headings, *texts], self._widths, heights, box)

    def _top(self, side: int) -> float:
        return _BELOW_THE_NAME if side else self._first_top

    def _height(self, row: int) -> float:
        return float(self._heights[min(row, len(self._key) - 1)])

    def _height_of(self, row: tuple[str, ...]) -> int:
        entries = zip(row, self._widths, strict=True)
        return 3 + _LINE * max(len(wrapped(text, _HAND, width - 6)) for text, width in entries)


def _page(title: str, variant: str) -> Page:
    page = Page()
    page.text(MARGIN, MARGIN, title, 16, _WIDTH - 150, weight="bold")
    page.text(MARGIN + _WIDTH, MARGIN, variant, 13, ha="right", weight="bold")
    _blank(page, MARGIN + 32, "Name:", "", _WIDTH)
    return page


def _set_the_task(page: Page, trace: Trace, *, is_key: bool) -> None:
    y: float = _BELOW_THE_NAME
    page.board(trace.analysis.board, Box(MARGIN, y, _BOARD, _BOARD), numbered=True)
    for paragraph in _task(trace, is_key):
        y = page.paragraph(MARGIN + _BOARD + 18, y, paragraph, _TYPE, _WIDTH - _BOARD - 18) + 4


def _ask_for_the_path(page: Page, trace: Trace, *, is_key: bool) -> None:
    path = " ".join(map(cell_name, trace.path or ()))
    _blank(page, _BOTTOM - 28, "Path:", path if is_key else "", _WIDTH)
    measure = "Moves:" if trace.measure.are_moves else "Cost:"
    _blank(page, _BOTTOM - 4, measure, str(trace.cost) if is_key else "", 120)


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
