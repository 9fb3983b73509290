"""The recorder: it listens to a running search and writes down its steps."""

import numbers
import sys
from contextlib import suppress
from decimal import Decimal
from types import FrameType
from typing import Any, NoReturn

from jumpgraph.board import Board, Cell, off_board
from jumpgraph.searches.containers import Frontier, Heap, Queue
from jumpgraph.searches.steps import Step, expands
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import shown

_CALLS_A_STEP = 100  # a loop that only tests for the goal makes no steps, but must end too
_QUESTIONS = {"test", "goals", "cells", "data", "floor", "weighs"}  # reports that are no steps
_KINDS = {Queue: "queue", Heap: "heap", Frontier: "stack"}


class Stop(BaseException):
    """Ends a search from inside. It is no Exception, so that a student's `except` lets it by."""


class Recorder:
    """Turns what the containers and the problem report into steps."""

    def __init__(self, board: Board, file: str | None, max_steps: int) -> None:
        self.steps: list[Step] = []
        self.frontiers: dict[str, str] = {}
        self.max_steps = max_steps
        self.goal_line: int | None = None
        self.is_full = False
        self.taken: dict[str, str] = {}  # the plain data that the function got, by its name
        self.floor: str | None = None  # the character for an open cell in its `grid()`
        self._board = board
        self._file = file
        self._calls = 0
        self._heard: set[str] = set()  # the kinds of report
        self._checked: dict[Cell, Cell] = {}
        self._names: dict[int, tuple[str, Any]] = {}  # a container is kept, so its id stays its own
        self._expanding: Cell | None = None

    @property
    def is_tour(self) -> bool:
        """Whether the function labels the whole board: it asks for all cells, and for no goal."""
        heard = self._heard
        return {"cells", "label"} <= heard and heard.isdisjoint({"test", "goals"})

    @property
    def weighs(self) -> bool:
        """Whether the function asked what a move costs."""
        return "weighs" in self._heard

    def __call__(self, kind: str, cell: Any, holder: Any, value: Any) -> None:
        self._calls += 1
        if self._calls % 1024 == 0:
            progress.report("Searching", detail=f"{len(self.steps):,} steps")
            if self._calls > _CALLS_A_STEP * self.max_steps:
                self._stop()
        self._heard.add(kind)
        if kind in _QUESTIONS:
            if kind == "data":
                self.taken[holder] = shown(value)
            elif kind == "floor" and isinstance(value, str):
                self.floor = value
            elif kind == "test" and value:
                self._note_goal_test(cell)
            return
        line = self._line()
        if kind == "expand":
            self._expand(self._cell(cell), holder, line)
        elif kind == "ask":
            with suppress(BoardError):  # the function may have put keys of its own into `graph`
                self._expand(self._cell(cell), holder, line)
        elif kind == "look":
            is_new = not self.steps or self.steps[-1][:2] != (kind, cell)
            if is_new and not off_board(cell, self._board.shape):  # it may have added columns
                self._add(Step(kind, cell, line=line))
        elif kind == "discover":
            cell = self._cell(cell)
            parent = None if self._expanding == cell else self._expanding
            self._add(Step(kind, cell, parent, self._name(holder), _plain(value), line))
        elif kind == "take":
            self._add(Step(kind, self._cell(cell), None, self._name(holder), None, line))
        elif kind == "enter":
            parent = None if value is None else self._cell(value)
            self._add(Step(kind, self._cell(cell), parent, line=line))
        elif kind == "leave":
            self._add(Step(kind, self._cell(cell), line=line))
        elif kind == "label":
            self._label(cell, str(holder.name), _plain(value), line)
        else:
            self._expanding = None
            self._names = {}
            self._add(Step(kind, value=str(value), line=line))

    def finish(self) -> tuple[Step, ...]:
        """Where the expansions are known, the cells that were only looked at tell nothing more."""
        if "look" in self._heard and any(map(expands, self.steps)):
            return tuple(step for step in self.steps if step.kind != "look")
        return tuple(self.steps)

    def _expand(self, cell: Cell, way: str | None, line: int | None) -> None:
        """It is one step with the taking or the entering of the same cell just before."""
        self._expanding = cell
        last = self.steps[-1] if self.steps else Step("restart")
        if last.cell == cell and last.kind == "take":
            self.steps[-1] = Step("expand", cell, None, last.holder, way, line)
        elif last.cell == cell and last.kind == "enter" and not last.value:
            self.steps[-1] = last._replace(value=way or True)
        else:
            self._add(Step("expand", cell, value=way, line=line))

    def _label(self, key: Any, name: str, value: Any, line: int | None) -> None:
        if isinstance(key, tuple) and key and isinstance(key[0], tuple):
            self._add(Step("edge", self._cell(key[1]), self._cell(key[0]), name, value, line))
        else:
            self._add(Step("label", self._cell(key), None, name, value, line))

    def _note_goal_test(self, goal: Cell) -> None:
        """A test is no step. But the step that came to a goal is shown at the test that sees it."""
        self.goal_line = self._line()
        if self.steps and self.steps[-1].cell == goal and self.steps[-1].kind in ("take", "enter"):
            self.steps[-1] = self.steps[-1]._replace(line=self.goal_line)

    def _cell(self, cell: Any) -> Cell:
        """The cell as a tuple of plain ints, if it is an open one."""
        if type(cell) is tuple and (checked := self._checked.get(cell)):
            return checked
        checked = self._board.cell_at(self._board.index_of(cell))
        self._checked[checked] = checked
        return checked

    def _add(self, step: Step) -> None:
        if len(self.steps) >= self.max_steps:
            self._stop()
        self.steps.append(step)

    def _stop(self) -> NoReturn:
        self.is_full = True
        raise Stop

    def _name(self, frontier: Any) -> str:
        """Its own name, with a number if another frontier has that name already."""
        if id(frontier) not in self._names:
            kind = next(_KINDS[base] for base in type(frontier).__mro__ if base in _KINDS)
            taken = {name for name, _ in self._names.values()}
            taken |= {name for name, other in self.frontiers.items() if other != kind}
            name = str(frontier.name)
            while name in taken:
                name = f"{name} {len(taken) + 1}"
            self._names[id(frontier)] = name, frontier
            self.frontiers[name] = kind
        return self._names[id(frontier)][0]

    def _line(self) -> int | None:
        """The one that is running in the search's file, below three calls of ours or more."""
        frame: FrameType | None = sys._getframe(3)
        for _ in range(10):
            if frame is None:
                break
            if frame.f_code.co_filename == self._file:
                return frame.f_lineno
            frame = frame.f_back
        return None


def _plain(value: Any) -> Any:
    """A value that JSON can hold."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return max(-sys.float_info.max, min(sys.float_info.max, float(value)))
    return str(value)
