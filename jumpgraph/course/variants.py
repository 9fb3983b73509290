"""Boards for an exam: equally hard, all different, and each one tells right from nearly right.

Few random boards are all that, so each variant is found by local search.
"""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from jumpgraph.board import Board, Ints, Mask, Shape
from jumpgraph.checks.orders import bfs_with_a_stack
from jumpgraph.searches.algorithms import Search
from jumpgraph.searches.running import search
from jumpgraph.searches.trace import Trace
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import counted, shape_name

_PILOTS = 5  # boards whose paths show what length is usual
_CHANGES = 80  # to one board, before another is drawn
_BOARDS = 80  # that may be drawn in vain, one after another
_LONGEST_JUMP = 3
_WALLS = 0.25


@dataclass(frozen=True)
class Exercise:
    algorithm: str
    shape: Shape
    is_maze: bool
    expansions: int
    order: str | None
    cost: str

    def run(self, board: Board, algorithm: str | Search = "", order: tuple[str, ...] = ()) -> Trace:
        """A search that goes far past the expansions wanted is cut short."""
        return search(
            board,
            algorithm or self.algorithm,
            order=order or self.order,
            cost=self.cost,
            max_steps=20 * self.expansions + 50,
        )

    def tells_apart(self, trace: Trace) -> Iterator[bool]:
        """For each usual slip, whether it gives another answer."""
        board = trace.analysis.board
        yield self.run(board, order=trace.directions[::-1]).order != trace.order
        if self.algorithm == "bfs":
            yield self.run(board, bfs_with_a_stack).order != trace.order
            yield self.run(board, "dfs").order != trace.order
            return
        blind = search(board, "bfs", order=self.order, cost=self.cost)
        yield blind.order != trace.order
        if self.algorithm in ("dijkstra", "astar") and self.cost == "length" and not self.is_maze:
            yield blind.cost != trace.cost


def find_variants(exercise: Exercise, count: int, rng: np.random.Generator) -> list[Trace]:
    """Searches with the same number of expansions, and paths of the same number of moves."""
    with progress.quietly():
        pilots = [_variant(exercise, None, [], rng) for _ in range(_PILOTS)]
    moves = statistics.median_low(len(pilot.path or ()) - 1 for pilot in pilots)
    found: list[Trace] = []
    for number in range(count):
        progress.report("Looking for fair boards", number / count)
        with progress.quietly():
            found.append(_variant(exercise, moves, found, rng))
    return found


def _variant(
    exercise: Exercise, moves: int | None, others: list[Trace], rng: np.random.Generator
) -> Trace:
    def flaws(trace: Trace) -> float:
        if trace.path is None:
            return math.inf
        length = len(trace.path) - 1
        wanted = moves or max(length, min(3, exercise.expansions // 2))
        if off := abs(len(trace.order) - exercise.expansions) + abs(length - wanted):
            return off + 1  # worse than failing any of the tests below
        is_new = all(trace.order != other.order for other in others)
        tests = [is_new, *exercise.tells_apart(trace)]
        return tests.count(False) / len(tests)

    for _ in range(_BOARDS):
        best = exercise.run(_random_board(exercise, rng))
        fewest = flaws(best)
        for _ in range(_CHANGES):
            if not fewest:
                return best
            trace = exercise.run(_changed(best, exercise, rng))
            if (count := flaws(trace)) <= fewest:
                best = trace
                fewest = count
    raise JumpgraphError(_what_to_loosen(exercise, len(others)))


def _random_board(exercise: Exercise, rng: np.random.Generator) -> Board:
    shape = exercise.shape
    start, goal = rng.choice(math.prod(shape), size=2, replace=False)
    if exercise.is_maze:
        return _board(rng.random(shape) > _WALLS, start, goal, exercise)
    return _board(
        rng.integers(1, _longest(shape), size=shape, endpoint=True), start, goal, exercise
    )


def _changed(trace: Trace, exercise: Exercise, rng: np.random.Generator) -> Board:
    """Move the goal to a cell that the search came to, or change such a cell or one beside it."""
    board = trace.analysis.board
    numbers = board.jumps.copy()
    (start,) = board.start_indices
    (goal,) = board.goal_indices
    cell = trace.steps[rng.integers(len(trace.steps))].cell or trace.start
    if cell != trace.start and (trace.path is None or rng.random() < 0.25):
        numbers.flat[goal] = numbers[cell]
        goal = board.index_of(cell)
    elif exercise.is_maze:
        near = np.clip(cell + rng.integers(-1, 2, size=2), 0, np.subtract(board.shape, 1))
        numbers[tuple(near)] ^= 1
    else:
        numbers[cell] = rng.integers(1, _longest(board.shape), endpoint=True)
    return _board(numbers, start, goal, exercise)


def _board(numbers: Ints | Mask, start: int, goal: int, exercise: Exercise) -> Board:
    """In a maze, a 0 is a wall."""
    jumps = numbers.astype(int)
    jumps.flat[start] = jumps.flat[start] or 1
    jumps.flat[goal] = int(exercise.is_maze)
    columns = exercise.shape[1]
    walls = jumps == 0 if exercise.is_maze else None
    return Board(jumps, starts=[divmod(start, columns)], goals=[divmod(goal, columns)], walls=walls)


def _longest(shape: Shape) -> int:
    return min(max(shape) - 1, _LONGEST_JUMP)


def _what_to_loosen(exercise: Exercise, found: int) -> str:
    boards = f"{shape_name(exercise.shape)} with {counted(exercise.expansions, 'expansion')}"
    is_crowded = 2 * exercise.expansions > math.prod(exercise.shape)
    advice = f"a larger --shape, or {'fewer' if is_crowded else 'more'} --expansions"
    if found:
        some = counted(found, "fair board")
        return f"only {some} of {boards} turned up; try fewer --variants, {advice}"
    return f"no fair board of {boards} turned up; try {advice}"
