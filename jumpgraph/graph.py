"""Compile a Board into its directed graph: a node for each open cell, an edge for each move."""

import itertools
import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jumpgraph.board import Board, Cell, Cells, Ints, Mask, Shape, read_only
from jumpgraph.moves import Direction, have_one_length, spelled
from jumpgraph.support import progress

_MOVES_PER_BLOCK = 2**17  # few enough for a block's arrays to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Digraph:
    """Edges in compressed sparse rows: node i leads to `indices[indptr[i]:indptr[i + 1]]`."""

    indptr: Ints
    indices: Ints

    @property
    def size(self) -> int:
        return len(self.indptr) - 1

    @property
    def out_degrees(self) -> Ints:
        return np.diff(self.indptr)

    @property
    def sources(self) -> Ints:
        """The node that each edge leaves."""
        return np.repeat(np.arange(self.size, dtype=np.int32), self.out_degrees)

    def successors(self, node: int) -> list[int]:
        indptr, indices = self.plain_arrays
        return indices[indptr[node] : indptr[node + 1]].tolist()

    @cached_property
    def plain_arrays(self) -> tuple[memoryview, memoryview]:
        """`indptr` and `indices` for Python loops, which read a memoryview faster than an array."""
        return self.indptr.data, self.indices.data

    def edges_from(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The sources and the targets of all edges out of `nodes`, in order."""
        first = self.indptr[nodes]
        degrees = self.indptr[nodes + 1] - first
        shift = first - (np.cumsum(degrees) - degrees)
        positions = np.arange(degrees.sum()) + np.repeat(shift, degrees)
        return np.repeat(nodes, degrees), self.indices[positions]

    def edges_in_blocks(self, task: str) -> Iterator[tuple[slice, Ints, Ints]]:
        """A run of places in `indices`, with its sources and targets; then the next, and so on."""
        for nodes in progress.blocks(task, self.size, _MOVES_PER_BLOCK // 4):
            ends = self.indptr[nodes.start : nodes.stop + 1]
            sources = np.repeat(np.arange(nodes.start, nodes.stop), np.diff(ends))
            yield slice(ends[0], ends[-1]), sources, self.indices[ends[0] : ends[-1]]

    def with_only(self, edges: Mask) -> Self:
        """The same nodes, with only these edges."""
        kept_before = np.zeros(len(edges) + 1, dtype=np.int32)
        kept_before[1:] = edges
        np.cumsum(kept_before, out=kept_before)
        return replace(self, indptr=kept_before[self.indptr], indices=self.indices[edges])

    def with_edges(self, sources: Ints, targets: Ints) -> Self:
        """The same nodes, with a few edges that are in the order of their sources."""
        counts = np.arange(len(sources) + 1, dtype=np.int32)
        indptr = np.repeat(counts, np.diff(sources, prepend=-1, append=self.size))
        return replace(self, indptr=indptr, indices=targets)

    def only_from(self, sources: Mask) -> "Digraph":
        """The same nodes, with only the edges that leave `sources`."""
        degrees = self.out_degrees
        indptr = np.zeros_like(self.indptr)
        np.cumsum(degrees * sources, out=indptr[1:])
        return Digraph(indptr, self.indices[np.repeat(sources, degrees)])

    def among(self, nodes: Ints) -> "Digraph":
        """Only these nodes and the edges between them. Each is numbered by its place in `nodes`."""
        part = self._matrix(np.broadcast_to(True, len(self.indices)))[nodes][:, nodes]
        return Digraph(part.indptr, part.indices)

    def reversed(self) -> "Digraph":
        """Every edge turned round. Boolean data gives scipy the least to carry along."""
        progress.report("Reversing the edges")
        columns = self._matrix(np.ones(len(self.indices), dtype=bool)).tocsc()
        return Digraph(columns.indptr, columns.indices)

    @cached_property
    def backwards(self) -> "Digraph":
        """`reversed`, and kept."""
        return self.reversed()

    def for_csgraph(self, weights: ArrayLike = 1.0) -> Any:
        """A matrix for scipy.sparse.csgraph, which would copy any data that is not float64.

        A single weight is seen through a stride of zero, so it takes no memory.
        """
        return self._matrix(np.broadcast_to(weights, len(self.indices)))

    def _matrix(self, data: Any) -> Any:
        from scipy.sparse import csr_array  # slow to load, and the race does without it

        return csr_array((data, self.indices, self.indptr), shape=(self.size, self.size))


@dataclass(frozen=True, eq=False)
class BoardGraph(Digraph):
    """A board's graph. A node is a cell's row-major index; a wall keeps its index, without edges.

    >>> graph = compile_board(Board([[2, 1, 1, 1, 0]]))
    >>> graph.nodes, graph.edges, graph.successors(2)
    (5, 7, [1, 3])
    """

    board: Board

    @property
    def nodes(self) -> int:
        return self.size - int(np.count_nonzero(self.board.walls))

    @property
    def edges(self) -> int:
        return len(self.indices)

    @cached_property
    def adjacency(self) -> Any:
        """The adjacency matrix as a `scipy.sparse.csr_array` of ones, which shares no memory."""
        return self._matrix(np.ones(self.edges, dtype=np.int64)).sorted_indices()

    @cached_property
    def weights(self) -> Any:
        """Like `adjacency`, with what each move costs by the board's own measure. A 0 is stored."""
        has_costs = self.board.has_costs
        costs = self.costs_of(self.sources, self.indices) if has_costs else np.ones(self.edges)
        return self._matrix(costs).sorted_indices()

    def directions_of(self, sources: Ints, targets: Ints) -> Ints:
        """For each of these edges, the place of its direction in `board.directions`."""
        board = self.board
        steps = np.array([direction.step for direction in board.directions])
        reach = np.abs(steps).max()
        table = np.zeros((2 * reach + 1,) * len(board.shape), dtype=np.int16)
        table[tuple(steps.T)] = np.arange(len(steps))  # a negative step counts from the end
        at, to = (np.array(np.unravel_index(end, board.shape)) for end in (sources, targets))
        return np.asarray(table[tuple((to - at) // board.jumps.ravel()[sources])])

    def direction_of(self, cell: Cell, landing: Cell) -> Direction:
        """`directions_of` one move, without the cost of calling numpy."""
        jump = self.board.jumps.item(cell)
        step = tuple(map(operator.sub, landing, cell))
        return self._by_step[step if jump == 1 else tuple(far // jump for far in step)]

    def costs_of(self, sources: Ints, targets: Ints) -> NDArray[np.float64]:
        """What each of these edges costs by length: jump × length of step × landing's price."""
        costs = self.lengths_of(sources, targets).astype(np.float64, copy=False)
        if self.board.costs is not None:
            costs *= self.board.costs.take(targets)
        return costs

    def lengths_of(self, sources: Ints, targets: Ints) -> NDArray[Any]:
        jumps = self.board.jumps.take(sources)
        if have_one_length(self.board.directions):
            return jumps
        steps = np.array([direction.length for direction in self.board.directions], dtype=float)
        return np.asarray(jumps * steps[self.directions_of(sources, targets)])

    def spelled(self, path: Cells) -> str:
        """A path as its directions.

        >>> compile_board(Board([[1, 1], [1, 0]])).spelled(((0, 0), (0, 1), (1, 1)))
        'RD'
        """
        moves = itertools.starmap(self.direction_of, itertools.pairwise(path))
        return spelled(moves, self.board.directions)

    @cached_property
    def _by_step(self) -> dict[Cell, Direction]:
        return {direction.step: direction for direction in self.board.directions}


def compile_board(board: Board, part: Shape | None = None) -> BoardGraph:
    """Build the graph, with each cell's edges in the order of its directions. Linear in cells.

    If the board is a stack of boards of the shape `part`, no edge leads from one to another.
    """
    shape = part or board.shape
    steps = np.array([direction.step for direction in board.directions], dtype=np.int32)
    strides = [math.prod(board.shape[axis + 1 :]) for axis in range(len(board.shape))]
    offsets = steps @ np.array(strides, dtype=np.int32)
    walls = board.walls.ravel() if board.walls.any() else None
    is_goal = np.zeros(board.size, dtype=bool)
    is_goal[board.goal_indices] = True

    indptr = np.zeros(board.size + 1, dtype=np.int32)
    indices = np.empty(board.size * len(steps), dtype=np.int32)  # only the part used costs memory
    for block in progress.blocks("Building the graph", board.size, _MOVES_PER_BLOCK // len(steps)):
        cells = np.arange(block.start, block.stop, dtype=np.int32)
        jumps = board.jumps.ravel()[block]
        landings = cells + offsets[:, None] * jumps
        legal = _stays_on_board(cells, jumps, steps, shape) & (jumps > 0) & ~is_goal[block]
        if exits := board.ways_out:
            legal &= exits.is_open.T[:, exits.kinds.ravel()[block]]
        if walls is not None:
            legal &= ~walls.take(landings, mode="clip")
            for place, direction in enumerate(board.directions):
                for side in direction.beside:
                    legal[place] &= ~walls.take(cells + np.dot(side, strides), mode="clip")
        ends = indptr[block.start] + np.cumsum(legal.sum(axis=0, dtype=np.int32), dtype=np.int32)
        indptr[block.start + 1 : block.stop + 1] = ends
        indices[indptr[block.start] : ends[-1]] = landings.T.ravel().compress(legal.T.ravel())
    indices.resize(indptr[-1], refcheck=False)
    return BoardGraph(read_only(indptr), read_only(indices), board)


def _stays_on_board(cells: Ints, jumps: Ints, steps: Ints, shape: Shape) -> Mask:
    """For each direction (a row) and each cell (a column), whether the jump lands on the board."""
    stays = np.ones((len(steps), len(cells)), dtype=bool)
    for axis in reversed(range(len(shape))):
        outer = cells // shape[axis]
        position = cells - outer * shape[axis]
        cells = outer
        for far in set(steps[:, axis].tolist()) - {0}:
            room = position if far < 0 else shape[axis] - 1 - position
            stays[steps[:, axis] == far] &= jumps <= (room if abs(far) == 1 else room // abs(far))
    return stays
