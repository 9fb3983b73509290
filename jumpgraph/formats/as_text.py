"""A board as the text of a contest file, a grid or a maze."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Ints
from jumpgraph.formats.symbols import MazeStyle
from jumpgraph.support import progress

_BLOCK = 2**17
_CIRCLED = "⓪" + "".join(
    chr(first + offset)
    for first, count in ((ord("①"), 20), (ord("㉑"), 15), (ord("㊱"), 15))
    for offset in range(count)
)


def contest_text(board: Board) -> str:
    starts = np.array(np.unravel_index(board.start_indices, board.shape)).T
    header = f"{' '.join(map(str, board.shape))}\n{len(starts)}\n"
    return header + format_numbers(board.jumps) + format_numbers(starts)


def grid_text(
    board: Board, separator: str = " ", *, size_line: bool = False, circled: bool = False
) -> str:
    """Rows of numbers, with marks only where the defaults would not give the same board."""
    header = separator.join(map(str, board.shape)) + "\n" if size_line else ""
    text = format_numbers(board.jumps, separator)
    marks = dict.fromkeys(np.flatnonzero(board.walls).tolist(), "#")
    if board.goal_indices.tolist() != [board.size - 1]:
        marks |= dict.fromkeys(board.goal_indices.tolist(), "G")
    if board.start_indices.tolist() != [0] or circled:
        for start in board.start_indices.tolist():
            if board.jumps.flat[start] < len(_CIRCLED):
                marks[start] = _CIRCLED[board.jumps.flat[start]]
    if marks:
        table = [line.split(separator) for line in text.splitlines()]
        for index, mark in marks.items():
            table[index // board.shape[-1]][index % board.shape[-1]] = mark
        text = "".join(separator.join(row) + "\n" for row in table)
    return header + text


def several_text(boards: Sequence[Board]) -> str:
    """Flat boards of one start, one goal and no walls, each under a six-number header."""
    parts = []
    for board in boards:
        header = np.array([[*board.shape, *board.starts[0], *board.goals[0]]])
        parts += [format_numbers(header), format_numbers(board.jumps)]
    return "".join(parts) + "0\n"


def draw(board: Board, style: MazeStyle) -> NDArray[np.str_]:
    """The character of each cell of a flat board."""
    chars = np.where(board.walls, style.wall, style.open)
    if style.border:
        across, down = style.border_marks[0], style.border_marks[1]
        chars[:, [0, -1]] = np.where(board.walls[:, [0, -1]], down, chars[:, [0, -1]])
        chars[[0, -1]] = np.where(board.walls[[0, -1]], across, chars[[0, -1]])
    chars.flat[board.start_indices] = style.start
    chars.flat[board.goal_indices] = style.goal
    return chars


def maze_text(board: Board, style: MazeStyle) -> str:
    rows = np.ascontiguousarray(draw(board, style)).view(f"U{board.shape[1]}")
    return "\n".join(rows.ravel().tolist()) + "\n"


def format_numbers(table: Ints, separator: str = " ") -> str:
    """A table of numbers from 0 up as lines of text, without a Python step for each number."""
    numbers = table.ravel()
    width = len(str(table.max(initial=0)))
    pieces = []
    for block in progress.blocks("Writing", len(numbers), _BLOCK):
        rest = numbers[block]
        chars = np.zeros((len(rest), width + 1), dtype=np.uint8)
        for column in reversed(range(width)):
            shown = (rest > 0) | (column == width - 1)
            chars[:, column] = (rest % 10 + ord("0")) * shown
            rest = rest // 10
        chars[:, width] = ord(separator)
        chars[(-block.start - 1) % table.shape[-1] :: table.shape[-1], width] = ord("\n")
        pieces.append(chars[chars != 0].tobytes().decode())
    return "".join(pieces)
