"""A route that is drawn: the maze again with its cells marked, or a matrix of 0 and 1."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Cell, Mask

MarkedCells = frozenset[Cell]
DEAD_END = "x"

_PLAIN_WALLS = 8  # so many, each in its place, cannot be chance
_MOST_CROSSED = 0.25  # share of the walls that a wrong route may hide


class MazeMarks(NamedTuple):
    """The characters in which the maze was given, as far as they are known."""

    floor: str | None = None
    walls: str = ""


class DrawnRoute(NamedTuple):
    """Each set of cells that may be its route. Other text can pass for one that is not certain."""

    routes: list[MarkedCells]
    is_certain: bool


def drawing_above(
    lines: Sequence[str], end: int, board: Board, given: MazeMarks
) -> DrawnRoute | None:
    """The drawing whose last row is the line before `end`, if there is one."""
    if not _can_be_drawn(board) or end < board.shape[0]:
        return None
    height, width = board.shape
    found: list[DrawnRoute] = []
    for way in range(3):
        rows: list[list[str]] = []
        while len(rows) < height:
            row = _splits(lines[end - 1 - len(rows)], width)[way]
            if not 0 < len(row) <= width or board.walls[-1 - len(rows), len(row) :].any():
                break
            rows.append(row + [" "] * (width - len(row)))
        else:
            found += filter(None, [drawing_in(rows[::-1], board, given)])
    if not found:
        return None
    routes = [route for drawing in found for route in drawing.routes]
    return DrawnRoute(routes, any(drawing.is_certain for drawing in found))


@lru_cache(maxsize=1000)
def _splits(line: str, width: int) -> tuple[list[str], ...]:
    """Cells are a character each; or that with a blank or itself after it; or are set apart."""
    line = line.rstrip() or " "
    is_wide = not line[1::2].strip() or line[::2] == line[1::2]
    apart = re.findall("'(.)'", line) or re.findall(r"[^\s,\[\]]+", line)
    is_apart = len(apart) == width and all(len(x) == 1 or x.isdecimal() for x in apart)
    return [] if "[" in line else list(line), list(line[::2]) * is_wide, apart * is_apart


def drawing_in(table: Sequence[Any], board: Board, given: MazeMarks) -> DrawnRoute | None:
    """The drawing that a list of rows is, if it has the board's shape and shows its walls.

    >>> board = Board([[1, 1], [1, 1]], starts=[(0, 0)], walls=[(0, 1)])
    >>> drawing_in(["S#", "*G"], board, MazeMarks())
    DrawnRoute(routes=[frozenset({(1, 0)})], is_certain=False)
    """
    widths = [isinstance(row, list | str | np.ndarray) and len(row) for row in table]
    if not _can_be_drawn(board) or widths != [board.shape[1]] * board.shape[0]:
        return None
    marks = np.array([[_as_mark(cell) for cell in row] for row in table])
    if np.isin(marks, ["0", "1"]).all():
        is_route = (marks == "1") & ((marks == "1") != board.walls).any()  # else it is the maze
        return DrawnRoute([_cells(is_route)], min(board.shape) > 2)

    commonest = [mark for mark, _ in Counter(marks[board.walls].tolist()).most_common(1)]
    is_wall = np.isin(marks, [*given.walls] if {*commonest} & {*given.walls} else commonest)
    walls, amiss = int(board.walls.sum()), int((is_wall != board.walls).sum())
    if board.walls[-1].sum() > 2 and not is_wall[-1].any():  # it is a line below the drawing
        return None
    if walls >= _PLAIN_WALLS and amiss <= _MOST_CROSSED * walls:
        return DrawnRoute(list(_routes_on(marks, is_wall, board, given.floor)), True)
    has_words = len({mark for mark in marks.flat if mark.islower()}) > 2
    if walls >= _PLAIN_WALLS or (is_wall & ~board.walls).any() or has_words:
        return None
    return DrawnRoute(list(_routes_on(marks, is_wall, board, given.floor)), False)


def _routes_on(
    marks: NDArray[np.str_], is_wall: Mask, board: Board, floor: str | None
) -> Iterator[MarkedCells]:
    """All marks but that of a dead end, since arrows differ; then, of two marks, each alone."""
    floor = floor or next((mark for mark in " .0" if mark in marks), " ")
    is_inner = ~is_wall
    is_inner.flat[[*board.start_indices, *board.goal_indices]] = False
    kinds = sorted({*marks[is_inner].tolist()} - {" ", floor})
    if " " in marks[is_inner] and floor in marks[is_inner] and floor != " ":
        kinds.append(floor)  # the floor is drawn blank, so its character is free to be a mark
    together = _cells(is_inner & np.isin(marks, [kind for kind in kinds if kind != DEAD_END]))
    alone = [_cells(is_inner & (marks == kind)) for kind in kinds if len(kinds) <= 2]
    yield from dict.fromkeys([together, *alone] if together else [*alone, together])
    if kinds == ["."] and floor.isdecimal():  # it was given digits, and may draw its floor so
        yield frozenset()


def _can_be_drawn(board: Board) -> bool:
    return len(board.shape) == 2 and board.is_maze


def _as_mark(cell: Any) -> str:
    is_a_bit = isinstance(cell, bool | float | np.number | np.bool_) and cell in (0, 1)
    return str(int(cell) if is_a_bit else cell)


def _cells(is_marked: Mask) -> MarkedCells:
    return frozenset(map(tuple, np.argwhere(is_marked).tolist()))
