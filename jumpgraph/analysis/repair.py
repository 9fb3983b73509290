"""The smallest change to a board that lets a losing cell win.

It is a shortest path in a larger graph. That graph also has the moves that an edit would allow,
and each of these costs more than any number of ordinary moves.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from jumpgraph.analysis.paths import follow
from jumpgraph.board import Board, Cell, Cells, Ints
from jumpgraph.graph import BoardGraph, Direction, compile_board, directions
from jumpgraph.support import progress

Edges = tuple[Ints, Ints, Any]  # sources, targets, and the cost of each or of all


@dataclass(frozen=True)
class Repair:
    """`edits` gives the new jump of each changed cell; a wall that is opened gets 1.

    `path` is a shortest path to a goal on the repaired `board`.
    """

    edits: dict[Cell, int]
    path: Cells
    _original: Board = field(repr=False)

    @cached_property
    def board(self) -> Board:
        jumps = self._original.jumps.copy()
        walls = self._original.walls.copy()
        for cell, jump in self.edits.items():
            jumps[cell] = jump
            walls[cell] = False
        return self._original.replace(jumps=jumps, walls=walls)


class Repairs:
    """The best repair for every cell at once, from one search backwards from the goals."""

    def __init__(self, graph: BoardGraph) -> None:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        progress.report("Looking for repairs")
        self._board = board = graph.board
        opens_walls = board.is_maze and board.walls.any()
        edges = [_through_walls(board)] if opens_walls else list(_with_any_jump(graph))
        sources, targets = (np.concatenate([part[end] for part in edges]) for end in (0, 1))
        costs = np.concatenate([np.broadcast_to(cost, len(ends)) for ends, _, cost in edges])
        size = max(board.size, int(sources.max(initial=0)) + 1, int(targets.max(initial=0)) + 1)
        del edges
        if size < 2**31:  # older versions of scipy take nothing wider
            sources, targets = sources.astype(np.int32), targets.astype(np.int32)
        backwards = csr_array((costs, (targets, sources)), shape=(size, size))
        del sources, targets, costs
        self._cost, self._next, _ = dijkstra(
            backwards, indices=board.goal_indices, min_only=True, return_predecessors=True
        )

    def of(self, start: int) -> Repair | None:
        board = self._board
        if self._cost[start] == math.inf:
            return None
        path = board.cells_at([node for node in follow(self._next, start) if node < board.size])
        jumps = {
            at: max(abs(a - b) for a, b in zip(at, to, strict=True)) for at, to in pairwise(path)
        }
        return Repair({at: j for at, j in jumps.items() if j != board.jumps[at]}, path, board)


def _moves(graph: BoardGraph) -> tuple[Ints, Ints]:
    return np.repeat(np.arange(graph.size, dtype=np.int32), graph.out_degrees), graph.indices


def _through_walls(maze: Board) -> Edges:
    """The moves of a maze without its walls. To step into one is an edit."""
    open_field = Board(np.ones(maze.shape, np.int32), goals=maze.goals, moves=maze.moves)
    sources, targets = _moves(compile_board(open_field))
    return sources, targets, 1 + float(maze.size) * maze.walls.ravel()[targets]


def _with_any_jump(graph: BoardGraph) -> Iterator[Edges]:
    """The board's moves, and an edit from each cell to every other in line with it.

    An edge for each such pair would be too many, so these moves go through a hub for each line.
    With forward moves, each cell of a line has a hub, which leads on to the next cell's.
    """
    board = graph.board
    yield *_moves(graph), 1.0
    cells = np.flatnonzero(~board.walls).astype(np.int32)
    ahead = [step for step in directions(len(board.shape), board.moves) if step > (0,) * len(step)]
    for number, step in enumerate(ahead, start=1):
        offset, behind = _along(board, step)
        hubs = np.arange(board.size) + number * board.size
        if board.moves == "forward":
            yield hubs[behind > 0] - offset, hubs[behind > 0], 0.0
        else:
            hubs -= behind * offset
        yield cells, hubs[cells], float(board.size)
        yield hubs[cells], cells, 1.0


def _along(board: Board, step: Direction) -> tuple[int, Ints]:
    """How much a step adds to a cell's index, and how many cells of its line lie behind each."""
    offset = 0
    behind = np.full(board.shape, board.size)
    for sign, side, at in zip(step, board.shape, np.indices(board.shape, sparse=True), strict=True):
        offset = offset * side + sign
        if sign:
            behind = np.minimum(behind, at if sign > 0 else side - 1 - at)
    return offset, behind.ravel()
