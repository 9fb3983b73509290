"""Boards for an exam: equally hard, all different, and each one tells right from nearly right.

Few random boards are all that, so each variant is found by local search.
"""

import math
import random
import statistics
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from jumpgraph.board import Cell
from jumpgraph.classroom.checks.orders import bfs_with_a_stack
from jumpgraph.classroom.exams.sketches import Exercise, Sketch, Solution
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import counted, shape_name
from jumpgraph.teaching.searches.algorithms import ALGORITHMS, bfs, dfs
from jumpgraph.teaching.searches.search import search
from jumpgraph.teaching.searches.trace import Trace

_PILOTS = 7  # boards whose paths show what length is usual
_CHANGES = 200  # to one board, before another is drawn
_BOARDS = 200  # that may be drawn in vain, one after another
_LONGEST_JUMP = 3
_WALLS = 0.25
_DETOURS = 2  # expanded cells that are not on the path, so that dead ends are tested
_WAITING = 9  # cells that the last frontier may always hold; more would be slow to write down


def find_variants(exercise: Exercise, count: int, rng: np.random.Generator) -> list[Trace]:
    """Searches with the same number of expansions, and paths of the same number of moves."""
    finder = _Finder(exercise, random.Random(int(rng.integers(2**63))))
    pilots = [finder.answer_of(finder.fair_sketch()) for _ in range(_PILOTS)]
    finder.moves = statistics.median_low(len(pilot.path) - 1 for pilot in pilots)
    traces = []
    for number in range(count):
        progress.report("Looking for fair boards", number / count)
        sketch = finder.fair_sketch()
        finder.taken.add(tuple(finder.answer_of(sketch).order))
        board = sketch.board()
        with progress.quietly():
            trace = search(board, exercise.algorithm, order=exercise.order, cost=exercise.cost)
        traces.append(trace)
    return traces


class _Finder:
    def __init__(self, exercise: Exercise, rng: random.Random) -> None:
        self.exercise = exercise
        self.moves: int | None = None  # in each path, once the pilots have set it
        self.taken: set[tuple[Cell, ...]] = set()  # the orders of the variants so far
        self._rng = rng
        self._cells = list(np.ndindex(exercise.shape))
        self._backwards = replace(exercise, order=exercise.order[::-1])

    def answer_of(self, sketch: Sketch) -> Solution:
        return sketch.answer(ALGORITHMS[self.exercise.algorithm])

    def fair_sketch(self) -> Sketch:
        for _ in range(_BOARDS):
            best = self._random_sketch()
            answer = self.answer_of(best)
            fewest = math.inf
            for _ in range(_CHANGES):
                sketch = self._changed(best, answer)
                new_answer = self.answer_of(sketch)
                flaws = self._flaws(sketch, new_answer, fewest)
                if flaws == 0:
                    return sketch
                if flaws <= fewest:
                    best = sketch
                    answer = new_answer
                    fewest = flaws
        raise JumpgraphError(_what_to_loosen(self.exercise, len(self.taken)))

    def _flaws(self, sketch: Sketch, answer: Solution, most: float) -> float:
        """Counting ends once there are more than `most`."""
        if not answer.path:
            return math.inf
        expansions = self.exercise.expansions
        moves = len(answer.path) - 1
        least = min(3, expansions // 2)
        wanted = self.moves or max(min(moves, expansions - _DETOURS), least)
        flaws = abs(len(answer.order) - expansions) + abs(moves - wanted)
        flaws += max(answer.waiting - max(expansions, _WAITING), 0)
        penalties = self._penalties(sketch, answer)
        while flaws <= most and (penalty := next(penalties, None)) is not None:
            flaws += penalty
        return flaws

    def _penalties(self, sketch: Sketch, answer: Solution) -> Iterator[int]:
        """For each usual slip that gives the right answer too, and for another variant's answer."""
        exercise = self.exercise
        if exercise.algorithm not in ("dfs", "backtrack"):
            yield sketch.answer(dfs).order == answer.order
        if exercise.algorithm == "bfs":
            yield sketch.answer(bfs_with_a_stack).order == answer.order
        else:
            blind = sketch.answer(bfs)
            yield blind.order == answer.order
            if exercise.algorithm in ("dijkstra", "astar") and not exercise.is_maze:
                # Few boards have a dearer path for BFS, so one that has is worth holding on to.
                yield 5 * (exercise.has_costs and blind.cost == answer.cost)
        backwards = replace(sketch, exercise=self._backwards)
        yield self.answer_of(backwards).order == answer.order
        yield tuple(answer.order) in self.taken

    def _random_sketch(self) -> Sketch:
        ends = self._rng.sample(self._cells, 2)
        walls = _WALLS if self.exercise.is_maze else 0
        cells = (cell for cell in self._cells if cell in ends or self._rng.random() >= walls)
        jumps = {cell: self._random_jump(cell) for cell in cells}
        return Sketch(self.exercise, jumps, ends[0], ends[1])

    def _changed(self, sketch: Sketch, answer: Solution) -> Sketch:
        """Move the goal, or change a cell that the search came to, or a wall beside one."""
        rng = self._rng
        if not answer.path or rng.random() < 0.25:
            goals = answer.order[1:] if rng.random() < 0.5 else list(sketch.jumps)
            goal = rng.choice(goals or [sketch.goal])
            return sketch if goal == sketch.start else replace(sketch, goal=goal)
        cell = rng.choice(answer.order)
        jumps = dict(sketch.jumps)
        if not self.exercise.is_maze:
            jumps[cell] = self._random_jump(cell)
            return replace(sketch, jumps=jumps)
        near = tuple(at + rng.randint(-1, 1) for at in cell)
        if near in jumps and near not in (sketch.start, sketch.goal):
            del jumps[near]
        elif near in self._cells:
            jumps[near] = 1
        return replace(sketch, jumps=jumps)

    def _random_jump(self, cell: Cell) -> int:
        sides = zip(cell, self.exercise.shape, strict=True)
        room = max(max(at, side - 1 - at) for at, side in sides)
        return 1 if self.exercise.is_maze else self._rng.randint(1, min(room, _LONGEST_JUMP))


def _what_to_loosen(exercise: Exercise, found: int) -> str:
    boards = f"{shape_name(exercise.shape)} with {counted(exercise.expansions, 'expansion')}"
    is_crowded = 2 * exercise.expansions > math.prod(exercise.shape)
    advice = f"a larger --shape, or {'fewer' if is_crowded else 'more'} --expansions"
    if found:
        some = counted(found, "fair board")
        return f"only {some} of {boards} turned up; try fewer --variants, {advice}"
    return f"no fair board of {boards} turned up; try {advice}"
