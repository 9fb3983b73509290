"""Make a flat board on which some code fails as small and as plain as time allows."""

import time
from collections.abc import Callable, Iterator

import numpy as np

from jumpgraph.board import Board, Cell

SECONDS_TO_SHRINK = 10.0


def shrink(board: Board, fails: Callable[[Board], bool], *, is_maze: bool = False) -> Board:
    """Take the first simpler board that still fails, again and again.

    A start on the first cell stays there, and so does a goal on the last. No player is moved onto
    the goal, since assignments seldom say what happens then.
    """
    deadline = time.monotonic() + SECONDS_TO_SHRINK
    may_start_on_goal = board.goals[0] in board.starts
    plainer = (_fewer_walls, _even_prices) if is_maze else (_more_zeros,)
    smaller = (_fewer_players, _fewer_rows, _fewer_columns, _smaller, _gathered)
    shrunk = True
    while shrunk:
        shrunk = False
        for simplify in (*smaller, *plainer):
            candidates = simplify(board)
            while candidate := next(candidates, None):
                if time.monotonic() > deadline:
                    return board
                is_fair = may_start_on_goal or candidate.goals[0] not in candidate.starts
                if is_fair and fails(candidate):
                    board = candidate
                    candidates = simplify(candidate)
                    shrunk = True
    return board


def _spans(count: int) -> Iterator[range]:
    """Halves of a range, then quarters, down to single items."""
    length = count // 2
    while length:
        yield from (range(first, min(first + length, count)) for first in range(0, count, length))
        length //= 2


def _fewer_players(board: Board) -> Iterator[Board]:
    for gone in _spans(len(board.starts)):
        yield board.replace(starts=board.starts[: gone.start] + board.starts[gone.stop :])


def _fewer_rows(board: Board) -> Iterator[Board]:
    return (_without(board, rows, range(0)) for rows in _spans(board.shape[0]))


def _fewer_columns(board: Board) -> Iterator[Board]:
    return (_without(board, range(0), columns) for columns in _spans(board.shape[1]))


def _smaller(board: Board) -> Iterator[Board]:
    """Without a row and a column at once, for code that takes only square boards."""
    if 1 < board.shape[0] == board.shape[1] < 10:
        for row, column in np.ndindex(board.shape):
            yield _without(board, range(row, row + 1), range(column, column + 1))


def _without(board: Board, rows: range, columns: range) -> Board:
    """A start or a goal whose row or column goes moves to the next, and takes its jump along."""
    layers = {
        name: np.delete(np.delete(layer, rows, axis=0), columns, axis=1)
        for name, layer in board.layers.items()
    }
    height, width = layers["jumps"].shape

    def moved(cell: Cell) -> Cell:
        row = cell[0] - len(range(rows.start, min(rows.stop, cell[0])))
        column = cell[1] - len(range(columns.start, min(columns.stop, cell[1])))
        place = min(row, height - 1), min(column, width - 1)
        for name, layer in layers.items():
            layer[place] = board.layers[name][cell]
        return place

    spared = [start for start in board.starts if start[0] not in rows and start[1] not in columns]
    starts = [moved(start) for start in spared or board.starts[:1]]
    return board.replace(**layers, starts=starts, goals=[moved(board.goals[0])])


def _gathered(board: Board) -> Iterator[Board]:
    """Players who matter only by their number need no rows of their own."""
    for cell in ((0, 0), *board.starts[-1:]):
        for moved in _spans(len(board.starts)):
            starts = [cell if place in moved else start for place, start in enumerate(board.starts)]
            if len(set(starts)) < len(set(board.starts)):
                yield board.replace(starts=starts)


def _more_zeros(board: Board) -> Iterator[Board]:
    """Zeros make the cells that matter stand out."""
    filled = np.flatnonzero(board.jumps)
    for gone in _spans(len(filled)):
        jumps = board.jumps.copy()
        jumps.flat[filled[gone]] = 0
        yield board.replace(jumps=jumps)


def _fewer_walls(board: Board) -> Iterator[Board]:
    for wall in np.flatnonzero(board.walls):
        walls = board.walls.copy()
        walls.flat[wall] = False
        yield board.replace(jumps=~walls, walls=walls)


def _even_prices(board: Board) -> Iterator[Board]:
    prices = board.layers.get("costs", np.ones(0))
    for cell in np.flatnonzero(prices != 1):
        even = prices.copy()
        even.flat[cell] = 1
        yield board.replace(costs=even)
