"""The boards on which a function is tried: those that catch known mistakes, and some others."""

import itertools
import random
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from jumpgraph.analysis import analyze
from jumpgraph.board import Board, Cell, Shape
from jumpgraph.classroom.checks.catching import catching
from jumpgraph.classroom.checks.drafts import BoardKind, Draft
from jumpgraph.classroom.checks.mistakes import fails, mistakes_for

CATCHES = 10  # boards on which each mistake fails


_SQUARES = [(side, side) for side in range(2, 9)]
_WIDE = [(1, 2), (1, 3), (1, 5), (2, 3), (2, 4), (3, 4), (3, 5), (4, 6), (5, 7)]
_CATCHING_SHAPES = [(3, 4), (4, 3), (4, 4), (4, 5), (5, 4), (4, 6), (6, 4), (5, 5), (6, 6)]
_RANDOM_BOARDS = 80
_PATIENCE = 1500  # drafts for each mistake. Under some rules, a mistake cannot show
_MOST_OPEN_CELLS = 25

# Hardly any random maze misleads an A*, or leads away from the goal. So the search begins at these.
_TRAPS = (
    ".G#.../..#.#S/......",
    ".#..../.G#.#S/#.....",
    ".G#.../.#..#S/....../.#....",
    "S...../.#..../....#G",
    "S#.../...#./.###./....G",
    "S..../...../..#../..#.#/.#..G",
    "S...../.####./....#./..#.../.#...#/...#.G",
    "S.#.#../..#.#../.#...#./...#.#./...#.../.#.#.#./.....#G",
    "S....../######./#.####./.#.###./.##...#/.######/......G",  # for diagonals
)
_WINDING = "S..##/##.##/...##/.####/....G"  # a way back that pays even where a wall is only dear


class Trials:
    def __init__(self, kind: BoardKind, seed: int, catches: int = CATCHES) -> None:
        self.kind = kind
        self._seed = seed
        self._catches = catches

    @cached_property
    def catching(self) -> list[Board]:
        """The smallest first. A board that was found for one mistake is offered to the next."""
        rng = random.Random(self._seed)
        found: dict[Draft, None] = {}
        traps = dict.fromkeys(self._traps())
        for searchers in mistakes_for(self.kind).values():
            caught: list[Draft] = []
            fresh = (self._near(caught, rng) for _ in range(_PATIENCE))
            drafts = itertools.chain({**found, **traps}, (d for d in fresh if d not in found))
            for draft in catching(searchers, drafts, fails, self._catches):
                caught.append(draft)
                found[draft] = None
        return _boards_of(iter(found))

    @cached_property
    def others(self) -> list[Board]:
        """Of every shape, the smallest first."""
        rng = random.Random(self._seed)
        shapes = self._allowed([*_SQUARES, *_WIDE, *(shape[::-1] for shape in _WIDE)])
        at_random = (self._random(s, rng) for s in shapes * (_RANDOM_BOARDS // len(shapes)))
        return _boards_of(itertools.chain(*map(self._edges_of_the_problem, shapes), at_random))

    @cached_property
    def least_moves(self) -> dict[Board, float]:
        """Of the others that have a path."""
        moves = {b: analyze(b).costs("moves").least_from(b.starts[0]) for b in self.others}
        return {board: least for board, least in moves.items() if least is not None}

    @cached_property
    def closed(self) -> list[Board]:
        """The others that have none."""
        return [board for board in self.others if board not in self.least_moves]

    def _allowed(self, shapes: Sequence[Shape]) -> list[Shape]:
        return [shape for shape in shapes if shape[0] == shape[1] or not self.kind.is_square]

    def _traps(self) -> Iterator[Draft]:
        """Each turned and mirrored in every way that the kind allows."""
        kind = self.kind
        for trap in (*_TRAPS, _WINDING):
            drawing = np.array([list(row) for row in trap.split("/")])
            for turned in (np.rot90(side, n) for side in (drawing, drawing.T) for n in range(4)):
                start, goal = (tuple(np.argwhere(turned == mark)[0].tolist()) for mark in "SG")
                has_its_start = kind.has_free_start or turned[0, 0] == "S"
                has_its_goal = kind.has_free_goal or turned[-1, -1] == "G"
                if has_its_start and has_its_goal and self._allowed([turned.shape]):
                    yield self._draft((turned != "#").astype(int).tolist(), start, goal)

    def _near(self, caught: list[Draft], rng: random.Random) -> Draft:
        """Such boards are rare, but one that differs from another in a few cells often is one."""
        if not caught or rng.random() < 0.3:
            return self._random(rng.choice(self._allowed(_CATCHING_SHAPES)), rng)
        draft = rng.choice(caught)
        numbers = [list(row) for row in draft.numbers]
        for _ in range(2):
            rng.choice(numbers)[rng.randrange(draft.shape[1])] = self._number(rng, 0.3, 4)
        if rng.random() < 0.5:
            return self._draft(numbers, draft.start, draft.goal)
        return self._draft(list(zip(*numbers, strict=True)), draft.start[::-1], draft.goal[::-1])

    def _random(self, shape: Shape, rng: random.Random) -> Draft:
        rows, columns = shape
        cells = list(itertools.product(range(rows), range(columns)))
        start = rng.choice(cells[:-1]) if self.kind.has_free_start else cells[0]
        cells.remove(start)
        goal = rng.choice(cells) if self.kind.has_free_goal else cells[-1]
        zeros = 0.1 if self.kind.has_jumps else rng.uniform(0.15, 0.35)
        most = rng.choice([2, 4, 9]) if self.kind.has_prices else rng.randint(2, max(*shape, 3) - 1)
        numbers = [[self._number(rng, zeros, most) for _ in range(columns)] for _ in range(rows)]
        return self._draft(numbers, start, goal)

    def _number(self, rng: random.Random, zeros: float, most: int) -> int:
        if rng.random() < zeros:
            return 0
        return int(rng.random() * most) + 1 if self.kind.has_jumps or self.kind.has_prices else 1

    def _draft(self, rows: Sequence[Sequence[int]], start: Cell, goal: Cell) -> Draft:
        """A terrain that may have no walls is dear in their place, so that its best path winds."""
        wall = 9 if self.kind.has_prices and not self.kind.has_walls else 0
        numbers = [[number or wall for number in row] for row in rows]
        for row, column in (start, goal):
            numbers[row][column] = numbers[row][column] or 1
        if self.kind.has_jumps:
            numbers[goal[0]][goal[1]] = 0
        return Draft(self.kind, tuple(map(tuple, numbers)), start, goal)

    def _edges_of_the_problem(self, shape: Shape) -> Iterator[Draft]:
        """An open board, one whose goal is shut in, and ones that wind in every direction."""
        last = (shape[0] - 1, shape[1] - 1)
        rows, columns = np.indices(shape)
        is_near = np.maximum(last[0] - rows, last[1] - columns) == 1
        layouts = [np.zeros(shape, dtype=bool), is_near] if rows.size <= _MOST_OPEN_CELLS else []
        for across, along, end in ((rows, columns, last[1]), (columns, rows, last[0])):
            gaps = np.where(across % 4 == 1, end, 0)
            layouts.append((across % 2 == 1) & (along != gaps))
        for walls in layouts:
            yield self._draft((~walls).astype(int).tolist(), (0, 0), last)


def _boards_of(drafts: Iterator[Draft]) -> list[Board]:
    return sorted(map(Draft.to_board, dict.fromkeys(drafts)), key=lambda board: board.size)
