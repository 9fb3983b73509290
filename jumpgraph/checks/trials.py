"""The boards on which a function is tried: a few hundred small ones, the smallest first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jumpgraph.board import Board, Cell, Ints, Mask, Shape
from jumpgraph.generators import seeded

_SQUARES = [(side, side) for side in range(2, 9)]
_WIDE = [(1, 2), (1, 3), (1, 5), (2, 3), (2, 4), (3, 4), (3, 5), (4, 6), (5, 7)]
_BOARDS = 300  # before those that repeat are left out
_MOST_OPEN_CELLS = 16  # larger mazes have walls, or a search that tries every path would not end

# Few random mazes mislead an A* whose estimate is too high, or that closes a cell too early.
_TRAPS = (
    ".G#.../..#.#S/......",
    ".#..../.G#.#S/#.....",
    ".G#.../.#..#S/....../.#....",
    "S...../.#..../....#G",
    "S#.../...#./.###./....G",
    "S..../...../..#../..#.#/.#..G",
)


@dataclass(frozen=True)
class Trials:
    """A start that is not free is the first cell, and such a goal is the last."""

    are_mazes: bool
    are_terrains: bool  # which have walls only if they are mazes too
    are_square: bool
    has_free_start: bool
    has_free_goal: bool

    @property
    def kind(self) -> str:
        return "terrain" if self.are_terrains else "maze" if self.are_mazes else "jump board"

    def boards(self, seed: int) -> list[Board]:
        rng = seeded(seed)
        shapes = _SQUARES if self.are_square else _SQUARES + _WIDE + [s[::-1] for s in _WIDE]
        boards: list[Board] = []
        for shape in shapes:
            boards += self._edges_of_the_problem(shape)
            boards += (self._random(shape, rng) for _ in range(_BOARDS // len(shapes)))
        boards += filter(self._allows, self._traps() if self.are_mazes else ())
        if self.are_terrains:
            boards = [self._priced(board, rng) for board in boards]
        return sorted(dict.fromkeys(boards), key=lambda board: board.size)

    def _allows(self, board: Board) -> bool:
        has_its_start = self.has_free_start or board.start_indices[0] == 0
        has_its_goal = self.has_free_goal or board.goal_indices[0] == board.size - 1
        return has_its_start and has_its_goal and (len({*board.shape}) == 1 or not self.are_square)

    def _priced(self, board: Board, rng: np.random.Generator) -> Board:
        """Where a maze has walls, a terrain without any is dear, so that its best path winds."""
        prices = rng.integers(1, rng.choice([2, 4, 9]), size=board.shape, endpoint=True)
        if self.are_mazes:
            return board.replace(costs=prices)
        return board.replace(jumps=np.ones(board.shape), costs=np.where(board.jumps, prices, 9))

    def _traps(self) -> Iterator[Board]:
        """Each turned and mirrored in every way, since a search may try any direction first."""
        for trap in _TRAPS:
            drawing = np.array([list(row) for row in trap.split("/")])
            for turned in (np.rot90(side, n) for side in (drawing, drawing.T) for n in range(4)):
                start, goal = (tuple(np.argwhere(turned == mark)[0]) for mark in "SG")
                yield self._board(np.ones(turned.shape, dtype=int), turned == "#", start, goal)

    def _edges_of_the_problem(self, shape: Shape) -> Iterator[Board]:
        """An open board, one whose goal is shut in, and ones that wind in every direction."""
        first = (0, 0)
        last = (shape[0] - 1, shape[1] - 1)
        rows, columns = np.indices(shape)
        is_near = (last[0] - rows) + (last[1] - columns) == 1
        layouts = (
            [np.zeros(shape, dtype=bool), is_near] if math.prod(shape) <= _MOST_OPEN_CELLS else []
        )
        for across, along, end in ((rows, columns, last[1]), (columns, rows, last[0])):
            gaps = np.where(across % 4 == 1, end, 0)
            layouts.append((across % 2 == 1) & (along != gaps))
        for walls in layouts:
            yield self._board(np.ones(shape, dtype=int), walls, first, last)

    def _random(self, shape: Shape, rng: np.random.Generator) -> Board:
        size = math.prod(shape)
        ends = self._ends(shape, rng)
        if not self.are_mazes:
            longest = rng.integers(1, max(max(shape), 2))
            jumps = rng.integers(1, longest, size=shape, endpoint=True)
            return self._board(jumps, rng.random(shape) < 0.1, *ends)

        density = rng.uniform(0 if size <= _MOST_OPEN_CELLS else 0.3, 0.45)
        walls = rng.random(shape) < density
        if size > _MOST_OPEN_CELLS and rng.random() < 0.8:  # few would have a path by chance
            detour = divmod(int(rng.integers(size)), shape[1])
            _clear_a_way(walls, ends[0], detour, rng)
            _clear_a_way(walls, detour, ends[1], rng)
        return self._board(np.ones(shape, dtype=int), walls, *ends)

    def _ends(self, shape: Shape, rng: np.random.Generator) -> tuple[Cell, Cell]:
        cells = list(np.ndindex(shape))
        while True:
            start = cells[rng.integers(len(cells)) if self.has_free_start else 0]
            goal = cells[rng.integers(len(cells)) if self.has_free_goal else -1]
            if start != goal:
                return start, goal

    def _board(self, jumps: Ints, walls: Mask, start: Cell, goal: Cell) -> Board:
        """A jump board has zeros in place of the walls, and on its goal."""
        walls = walls.copy()
        walls[start] = walls[goal] = False
        if self.are_mazes:
            return Board(jumps, starts=[start], goals=[goal], walls=walls)
        walls[goal] = True
        return Board(np.where(walls, 0, jumps), starts=[start], goals=[goal])


def _clear_a_way(walls: Mask, source: Cell, target: Cell, rng: np.random.Generator) -> None:
    cell = list(source)
    while axes := [axis for axis in (0, 1) if cell[axis] != target[axis]]:
        axis = axes[rng.integers(len(axes))]
        cell[axis] += 1 if cell[axis] < target[axis] else -1
        walls[tuple(cell)] = False
