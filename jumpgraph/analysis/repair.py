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
from jumpgraph.graph import BoardGraph, compile_board
from jumpgraph.moves import Direction
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError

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

        if not graph.board.rule.has_jumps:
            cause = f"repairs are not computed for {graph.board.moves} moves"
            raise JumpgraphError(f"{cause}; try --moves rook")
        if graph.board.ways_out:
            raise JumpgraphError("repairs are not computed for a board with thin walls")
        progress.report("Looking for repairs")
        self._board = board = graph.board
        opens_walls = board.is_maze and (board.walls.any() or board.costs is not None)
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
        jumps = {cell: _jump_for(board, cell, landing) for cell, landing in pairwise(path)}
        return Repair({at: j for at, j in jumps.items() if j != board.jumps[at]}, path, board)


def _jump_for(board: Board, cell: Cell, landing: Cell) -> int:
    """The jump that a cell must hold for this move."""
    span = max(abs(to - at) for at, to in zip(cell, landing, strict=True))
    jumps = ((way, span // max(map(abs, way.step))) for way in board.directions)
    fitting = [jump for way, jump in jumps if way.landing(cell, jump) == landing]
    return min(fitting, key=lambda jump: (jump != max(board.jumps[cell], board.walls[cell]), jump))


def _through_walls(maze: Board) -> Edges:
    """The moves of a maze without its walls. To step into one is an edit."""
    field = compile_board(maze.emptied())
    return field.sources, field.indices, 1 + float(maze.size) * maze.walls.ravel()[field.indices]


def _with_any_jump(graph: BoardGraph) -> Iterator[Edges]:
    """The board's moves, and an edit from each cell to every other in line with it.

    An edge for each such pair would be too many, so these moves go through a hub for each line.
    On a line that goes only one way, each cell has a hub, which leads on to the next cell's.
    """
    board = graph.board
    yield graph.sources, graph.indices, 1.0
    cells = np.flatnonzero(~board.walls).astype(np.int32)
    steps = {direction.step for direction in board.directions}
    lines = [way for way in board.directions if way.back not in steps or way.step > way.back]
    for number, direction in enumerate(lines, start=1):
        offset, behind = _along(board, direction)
        hubs = np.arange(board.size) + number * board.size
        if direction.back not in steps:
            yield hubs[behind > 0] - offset, hubs[behind > 0], 0.0
        else:
            hubs -= behind * offset
        yield cells, hubs[cells], float(board.size)
        yield hubs[cells], cells, 1.0


def _along(board: Board, direction: Direction) -> tuple[int, Ints]:
    """How much a step adds to a cell's index, and how many cells of its line lie behind each."""
    offset = 0
    behind = np.full(board.shape, board.size)
    places = np.indices(board.shape, sparse=True)
    for far, side, at in zip(direction.step, board.shape, places, strict=True):
        offset = offset * side + far
        if far:
            behind = np.minimum(behind, (at if far > 0 else side - 1 - at) // abs(far))
    return offset, behind.ravel()
