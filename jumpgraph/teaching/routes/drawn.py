"""An answer that is the maze drawn again with the route marked, or a matrix of 0 and 1."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Cell
from jumpgraph.teaching.routes.typed import says_no_path, says_yes

MarkedCells = frozenset[Cell]
Characters = NDArray[np.str_]

_TELLING_WALLS = 8  # so many tell a drawing from words, whatever its marks
_MOST_AMISS = 0.25  # share of its walls that a drawing may get wrong, as a wrong route does
_MOST_LINES = 15_000  # from the end of a text. More are a log, and slow to read
_COLOUR = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")


class MazeMarks(NamedTuple):
    """The characters in which the maze was given, as far as they are known."""

    floor: str | None = None
    walls: Sequence[str] = ()


def marks_in(answer: Any, board: Board, look: MazeMarks | None = None) -> list[MarkedCells]:
    """Each set of cells that may be meant as the route; the empty set if nothing is marked.

    Of several drawings in a text, the last with a mark counts.

    >>> board = Board([[1, 1], [1, 1]], starts=[(0, 0)], walls=[(0, 1)])
    >>> marks_in(["S#", "*G"], board)
    [frozenset({(1, 0)})]
    """
    look = look or MazeMarks()
    if isinstance(answer, str):
        return marks_and_rest(answer, board, look)[0]
    if not (_can_be_drawn(board) and all(isinstance(r, list | str | np.ndarray) for r in answer)):
        return []
    rows = [[_as_mark(cell) for cell in row] for row in answer]
    is_fit = list(map(len, rows)) == [board.shape[1]] * board.shape[0]
    is_drawn = is_fit and _misfit(np.array(rows), board, look) < math.inf
    return _routes_on(np.array(rows), board, look) if is_drawn else []


def marks_and_rest(text: str, board: Board, look: MazeMarks) -> tuple[list[MarkedCells], list[str]]:
    """What `marks_in` gives, and the lines. Those of a drawing are empty, and no others."""
    text = _COLOUR.sub("", text)
    if not _can_be_drawn(board):
        return [], list(filter(None, text.splitlines()))
    text = re.sub(r"(?<=[^()]\]) *, *(?=\[)", "\n", text)  # the rows of a list of lists
    text = re.sub(
        rf"(?m)(?<=[:?] )(?=(\S)\1{{{max(board.shape[1] - 1, 2)}}}$)", "\n", text
    )  # a prompt
    lines = list(filter(None, text.splitlines()))[-_MOST_LINES:]
    routes: list[MarkedCells] = []
    for place, drawings in _drawings_in(lines, board, look):
        if not any(routes):
            routes = [route for one in drawings for route in _routes_on(one, board, look)]
        lines[place] = [""] * board.shape[0]
    return routes, lines


def _can_be_drawn(board: Board) -> bool:
    return len(board.shape) == 2 and board.is_maze


def _as_mark(cell: Any) -> str:
    is_a_bit = isinstance(cell, bool | float | np.number | np.bool_) and cell in (0, 1)
    return str(int(cell) if is_a_bit else cell)


def _drawings_in(
    lines: list[str], board: Board, look: MazeMarks
) -> Iterator[tuple[slice, list[Characters]]]:
    """From the last to the first, each in the ways of splitting it that fit best.

    With a short line above or below it, a drawing seems to begin in two places. Its walls decide.
    """
    height, width = board.shape
    # A short line is no row of a maze that ends in a wall, so a log is passed over quickly.
    shortest = width if board.walls[:, -1].all() else 0
    splits = [_splits(line, width) if len(line) >= shortest else ([], [], []) for line in lines]
    ways = [_as_table(way, width) for way in zip(*splits, strict=True)]

    def best_fit(end: int) -> tuple[float, list[Characters]]:
        parts = [part for way in ways if ((part := way[end - height : end])[:, 0] != "").all()]
        misfits = [_misfit(part, board, look) for part in parts]
        least = min(misfits, default=math.inf)
        return least, [part for part, n in zip(parts, misfits, strict=True) if n == least]

    end = len(lines)
    while end >= height:
        least, drawings = best_fit(end)
        if least == math.inf:
            end -= 1
            continue
        for other in range(end - 1, max(end - height, height - 1), -1):
            if least and (fit := best_fit(other))[0] < least:
                (least, drawings), end = fit, other
        yield slice(end - height, end), drawings
        end -= height


def _splits(line: str, width: int) -> tuple[list[str], ...]:
    """Cells are quoted or set apart; a character each; or that with a blank or itself after it."""
    if "(" in line or says_no_path(line) or says_yes(line):
        return [], [], []
    apart = re.findall("'(.?)'", line) or re.findall(r"[^\s,;\[\]]+", line)
    if len(apart) != width:
        apart = re.findall(r"[^\s,;|\[\]]+", line)
    packed = [] if "[" in line else list(line.rstrip().ljust(width))
    is_doubled = len(line) == 2 * width and line[::2] == line[1::2]
    wide = list(line[::2].rstrip().ljust(width)) if is_doubled or not line[1::2].strip() else []
    return [mark or " " for mark in apart], packed, wide


def _as_table(rows: Sequence[list[str]], width: int) -> Characters:
    """A row of another width is left empty, and a long word is cut."""
    return np.array([row if len(row) == width else [""] * width for row in rows], dtype="U6")


def _misfit(drawing: Characters, board: Board, look: MazeMarks) -> float:
    """How many walls it has too many or too few; infinite for words or moves of its shape."""
    walls = int(board.walls.sum())
    amiss = int((np.isin(drawing, _wall_marks(drawing, board, look)) != board.walls).sum())
    if walls >= _TELLING_WALLS and amiss <= _MOST_AMISS * walls:
        return amiss
    marks = set(np.unique(drawing).tolist())
    if marks == {"0", "1"}:
        return amiss
    is_framed = board.walls[[0, -1]].all() and board.walls[:, [0, -1]].all()
    letters = {mark for mark in marks if any(map(str.isalpha, mark))}
    has_words = any(len(mark) > 1 for mark in letters) or len(letters - {*"SGEAB"}) > 3
    is_moves = {mark.upper() for mark in marks} <= {*"UDLRNSWE ,"}
    return math.inf if is_framed or has_words or is_moves else amiss


def _wall_marks(drawing: Characters, board: Board, look: MazeMarks) -> list[str]:
    """Those that were given, or else the commonest."""
    commonest = [mark for mark, _ in Counter(drawing[board.walls].tolist()).most_common(1)]
    return [*look.walls] if {*commonest} & {*look.walls} else commonest


def _routes_on(drawing: Characters, board: Board, look: MazeMarks) -> list[MarkedCells]:
    """All marks together, as arrows or the numbers of steps are; and each, as dead ends differ."""

    def cells(is_marked: Any) -> MarkedCells:
        return frozenset(map(tuple, np.argwhere(is_marked).tolist()))

    if np.isin(drawing, ["0", "1"]).all() and ((drawing == "1") != board.walls).any():
        return [cells(drawing == "1")]
    has_blanks = (drawing == " ").any()
    floor = look.floor or (" " if has_blanks else ".")
    zero = [] if floor != "0" and (drawing == "9").any() else ["0"]  # it may number the tenth step
    is_marked = ~np.isin(drawing, [" ", *zero, *_wall_marks(drawing, board, look)])
    is_marked.flat[[*board.start_indices, *board.goal_indices]] = False
    in_other_floor = [is_marked & (drawing == floor)] if has_blanks and floor == "." else []
    is_marked &= drawing != floor
    kinds = np.unique(drawing[is_marked]).tolist()
    routes = [is_marked, *(is_marked & (drawing == mark) for mark in kinds[:4]), *in_other_floor]
    return list(dict.fromkeys(map(cells, routes)))
