"""The estimate h of every cell at once. Comparing each cell with each goal would be too slow."""

import numpy as np

from jumpgraph.board import Board, Ints
from jumpgraph.graph import BoardGraph


def longest_step(graph: BoardGraph, cost: str) -> int:
    """The most cells that one unit of cost can cover."""
    usable_jumps = graph.board.jumps.ravel()[graph.out_degrees > 0]
    return 1 if cost == "length" else int(usable_jumps.max(initial=1))


def estimates(board: Board, longest: int) -> Ints:
    """Moves from each cell to the nearest goal, if every jump up to `longest` were allowed."""
    is_away = np.ones(board.shape, dtype=bool)
    is_away.flat[board.goal_indices] = False
    if board.moves == "queen":
        from scipy.ndimage import distance_transform_cdt

        return np.asarray(-(-distance_transform_cdt(is_away, "chessboard") // longest))
    moves = np.where(is_away, np.int64(sum(board.shape)), 0)
    for axis in range(len(board.shape)):  # a rook's moves along the axes add up
        lines = np.moveaxis(moves, axis, -1)
        for line in (lines, lines[..., ::-1]):
            line[...] = _from_behind(line, longest)
    return moves


def _from_behind(moves: Ints, longest: int) -> Ints:
    """For each place x of a line, the least `moves[y] + ⌈(x − y) / longest⌉` of any y up to x."""
    places = np.arange(moves.shape[-1])
    return np.asarray(
        -(-(places + np.minimum.accumulate(moves * longest - places, axis=-1)) // longest)
    )
