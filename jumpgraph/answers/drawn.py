"""An answer that is the maze drawn again with the route marked, or a matrix of 0 and 1."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from jumpgraph.board import Board, Cell

Marks = frozenset[Cell]
Rows = list[list[str]]


def marks_in(answer: Any, board: Board, floor: str | None = None) -> list[Marks]:
    """Each set of cells that may be meant as the route; the empty set if nothing is marked.

    Of several drawings in a text, the last counts. `floor` is the mark of an open cell, if known.

    >>> board = Board([[1, 1], [1, 1]], starts=[(0, 0)], walls=[(0, 1)])
    >>> marks_in(["S#", "*G"], board)
    [frozenset({(1, 0)})]
    """
    if len(board.shape) != 2 or not board.is_maze:
        return []
    drawings = _last_drawings_in(answer, board) if isinstance(answer, str) else _table(answer)
    fitting = (np.array(rows) for rows in drawings if _has_shape(rows, board))
    return [route for drawing in fitting for route in _routes_on(drawing, board, floor)]


def _has_shape(rows: Rows, board: Board) -> bool:
    return list(map(len, rows)) == [board.shape[1]] * board.shape[0]


def _table(answer: list[Any]) -> list[Rows]:
    if not all(isinstance(row, list | str | np.ndarray) for row in answer):
        return []
    rows = [[_as_mark(cell) for cell in row] for row in answer]
    return [rows] if _is_a_drawing(rows) else []


def _as_mark(cell: Any) -> str:
    is_a_bit = isinstance(cell, bool | float | np.number | np.bool_) and cell in (0, 1)
    return str(int(cell) if is_a_bit else cell)


def _last_drawings_in(text: str, board: Board) -> list[Rows]:
    """The last run of lines that has the board's shape, in each way in which it has."""
    height, width = board.shape
    lines = re.sub(r"\] *, *\[", "]\n[", text).splitlines()
    lines = [line for line in lines if line and "(" not in line]
    for last in range(len(lines), height - 1, -1):
        ways = _ways_to_split(lines[last - height : last], width)
        if found := [rows for rows in ways if _has_shape(rows, board) and _is_a_drawing(rows)]:
            return found
    return []


def _ways_to_split(lines: list[str], width: int) -> Iterator[Rows]:
    """Cells are quoted, or set apart, or a character each, with or without a blank after it."""
    yield [re.findall("'(.?)'", line) or re.findall(r"[^\s,;|\[\]]+", line) for line in lines]
    if not any("[" in line for line in lines):
        yield [list(line.rstrip().ljust(width)) for line in lines]
    if not any(line[1::2].strip() for line in lines):
        yield [list(line[::2].rstrip().ljust(width)) for line in lines]


def _is_a_drawing(rows: Rows) -> bool:
    """Words, and a list of moves, are none even if they have its shape."""
    marks = {mark for row in rows for mark in row}
    letters = {mark for mark in marks if any(map(str.isalpha, mark))}
    has_words = any(len(mark) > 1 for mark in letters) or len(letters - {*"SGEAB"}) > 3
    return not has_words and not {mark.upper() for mark in marks} <= {*"UDLRNSWE ,"}


def _routes_on(drawing: Any, board: Board, floor: str | None) -> list[Marks]:
    """All marks together, as arrows or the numbers of steps are; and each, as dead ends differ."""

    def cells(is_marked: Any) -> Marks:
        return frozenset(map(tuple, np.argwhere(is_marked).tolist()))

    if np.isin(drawing, ["0", "1"]).all() and ((drawing == "1") != board.walls).any():
        return [cells(drawing == "1")]
    walls = [mark for mark, _ in Counter(drawing[board.walls].tolist()).most_common(1)]
    floor = floor or (" " if (drawing == " ").any() else ".")
    is_marked = ~np.isin(drawing, [" ", "0", floor, *walls])
    is_marked.flat[[*board.start_indices, *board.goal_indices]] = False
    kinds = np.unique(drawing[is_marked]).tolist()
    routes = [is_marked, *(is_marked & (drawing == mark) for mark in kinds[:4])]
    return list(dict.fromkeys(map(cells, routes)))
