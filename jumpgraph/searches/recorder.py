"""The recorder: it listens to a running search and writes down its steps."""

import numbers
import sys
from types import FrameType
from typing import Any

from jumpgraph import progress
from jumpgraph.board import Board, Cell
from jumpgraph.searches.containers import Heap, Queue
from jumpgraph.searches.steps import Step

_CALLS_A_STEP = 100  # a loop that only tests for the goal makes no steps, but must end too
_FRAMES_APART = 50  # how many calls of helpers may lie between two that expand a cell


class StepLimit(BaseException):
    """Ends a search from inside. It is no Exception, so that a student's `except` lets it by."""


class Recorder:
    """Turns what the containers and the problem report into steps.

    A function that uses none of jumpgraph's containers reports only its expansions. The rest is
    then inferred: a recursive one gets a trail that follows its calls, and any other a frontier
    of the cells that it has seen and not yet expanded.
    """

    def __init__(self, board: Board, start: Cell, file: str | None, max_steps: int) -> None:
        self.steps: list[Step] = []
        self.frontiers: dict[str, str] = {}
        self.max_steps = max_steps
        self.goal_line: int | None = None
        self._board, self._start, self._file = board, start, file
        self._calls = 0
        self._checked: dict[Cell, Cell] = {}
        self._names: dict[int, tuple[str, Any]] = {}  # a container is kept, so its id stays its own
        self._expanding: Cell | None = None
        self._trail: list[Cell] = []
        self._uses_containers = False
        self._frames: dict[FrameType, None] = {}  # calls that expanded a cell and are still running
        self._expansions: list[tuple[int, list[Cell]]] = []  # the depth in calls, and the moves

    def __call__(self, kind: str, cell: Any, holder: Any, value: Any) -> None:
        self._calls += 1
        if self._calls % 4096 == 0:
            progress.report("Searching", detail=f"{len(self.steps):,} steps")
        if self._calls > _CALLS_A_STEP * self.max_steps:
            raise StepLimit
        if kind == "test":
            if value:
                self._note_goal_test(cell)
            return
        source = None
        if kind == "label" and isinstance(cell, tuple) and cell and isinstance(cell[0], tuple):
            kind, source, cell = "edge", self._board.cell_at(self._board.index_of(cell[0])), cell[1]
        if kind != "restart":
            cell = (type(cell) is tuple and self._checked.get(cell)) or self._check(cell)
        frame = self._searching_frame()
        line = frame.f_lineno if frame else None
        self._uses_containers |= kind in ("discover", "enter")

        if kind == "expand":
            last = self.steps[-1] if self.steps else Step("restart")
            self._expanding = cell
            if not self._uses_containers:
                self._expansions.append((self._depth(frame), list(value)))
            if last.cell == cell and last.kind == "take":
                self.steps[-1] = Step(kind, cell, None, last.holder, holder, line)
            elif last.cell == cell and last.kind == "enter" and not last.value:
                self.steps[-1] = last._replace(value=holder or True)
            else:
                self._add(Step(kind, cell, value=holder, line=line))
        elif kind == "discover":
            parent = None if self._expanding == cell else self._expanding
            self._add(Step(kind, cell, parent, self._name(holder), _plain(value), line))
        elif kind == "take":
            self._add(Step(kind, cell, None, self._name(holder), None, line))
        elif kind == "enter":
            self._add(Step(kind, cell, self._trail[-1] if self._trail else None, line=line))
            self._trail.append(cell)
        elif kind == "leave":
            self._add(Step(kind, cell, line=line))
            del self._trail[-1:]
        elif kind in ("label", "edge"):
            self._add(Step(kind, cell, source, str(holder.name), _plain(value), line))
        else:
            self._trail, self._expanding, self._names = [], None, {}
            self._add(Step(kind, value=str(value), line=line))

    def finish(self, path: tuple[Cell, ...] | None, ended: bool) -> list[Step]:
        """The steps, with those that can be inferred filled in."""
        self._frames.clear()
        if self._uses_containers or not self._expansions:
            return self.steps
        if any(depth for depth, _ in self._expansions):
            return self._with_trail(path, ended)
        self.frontiers["frontier"] = "inferred"
        return self._with_frontier()

    def _note_goal_test(self, goal: Cell) -> None:
        """A test is no step. But the step that came to a goal is shown at the test that sees it."""
        frame = self._searching_frame()
        self.goal_line = frame.f_lineno if frame else None
        if self.steps and self.steps[-1].cell == goal and self.steps[-1].kind in ("take", "enter"):
            self.steps[-1] = self.steps[-1]._replace(line=self.goal_line)

    def _check(self, cell: Any) -> Cell:
        """The cell as a tuple of plain ints, if it is an open one."""
        checked = self._board.cell_at(self._board.index_of(cell))
        self._checked[checked] = checked
        return checked

    def _add(self, step: Step) -> None:
        if len(self.steps) >= self.max_steps:
            raise StepLimit
        self.steps.append(step)

    def _name(self, frontier: Any) -> str:
        if id(frontier) not in self._names:
            taken = {name for name, _ in self._names.values()}
            name = str(frontier.name)
            name = f"{name} {len(taken) + 1}" if name in taken else name
            self._names[id(frontier)] = name, frontier
            is_heap, is_queue = isinstance(frontier, Heap), isinstance(frontier, Queue)
            self.frontiers[name] = "heap" if is_heap else "queue" if is_queue else "stack"
        return self._names[id(frontier)][0]

    def _searching_frame(self) -> FrameType | None:
        frame: FrameType | None = sys._getframe(2)
        for _ in range(8):
            if frame is None or frame.f_code.co_filename == self._file:
                return frame
            frame = frame.f_back
        return None

    def _depth(self, frame: FrameType | None) -> int:
        """How many calls that expanded a cell are still running around this one."""
        if frame is None:
            return 0
        outer = frame if frame in self._frames else frame.f_back
        for _ in range(_FRAMES_APART):
            if outer is None or outer in self._frames:
                break
            outer = outer.f_back
        while self._frames and next(reversed(self._frames)) is not outer:
            self._frames.popitem()
        self._frames[frame] = None
        return len(self._frames) - 1

    def _with_trail(self, path: tuple[Cell, ...] | None, ended: bool) -> list[Step]:
        steps: list[Step] = []
        trail: list[Cell | None] = []

        def retreat(depth: int) -> None:
            while len(trail) > depth:
                steps.append(Step("leave", trail.pop()))

        expansions = iter(self._expansions)
        for step in self.steps:
            if step.kind == "expand":
                retreat(next(expansions)[0])
                step = step._replace(kind="enter", parent=trail[-1] if trail else None, value=True)
                trail.append(step.cell)
            elif step.kind == "restart":
                trail.clear()
            steps.append(step)
        if ended:
            pairs = zip(trail, path or (), strict=False)
            retreat(next((n for n, (a, b) in enumerate(pairs) if a != b), len(path or ())))
        return steps

    def _with_frontier(self) -> list[Step]:
        steps = [Step("discover", self._start, None, "frontier")]
        seen, waiting = {self._start}, {self._start}
        expansions = iter(self._expansions)
        for step in self.steps:
            if step.kind == "restart":
                seen, waiting = set(), set()
            if step.kind != "expand" or step.cell is None:
                steps.append(step)
                continue
            steps.append(step._replace(holder="frontier" if step.cell in waiting else None))
            waiting.discard(step.cell)
            seen.add(step.cell)
            fresh = [cell for cell in next(expansions)[1] if cell not in seen]
            steps += [
                Step("discover", cell, step.cell, "frontier", None, step.line) for cell in fresh
            ]
            seen.update(fresh)
            waiting.update(fresh)
        return steps


def _plain(value: Any) -> Any:
    """A value that JSON can hold."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return max(-sys.float_info.max, min(sys.float_info.max, float(value)))
    return str(value)
