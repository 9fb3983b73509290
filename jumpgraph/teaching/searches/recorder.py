"""The recorder: it listens to a running search and writes down its steps."""

import numbers
import sys
import traceback
from collections.abc import Iterator
from decimal import Decimal
from pathlib import PurePath
from types import FrameType
from typing import Any, NoReturn

from jumpgraph.arguments import off_board
from jumpgraph.board import Board, Cell
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import shown
from jumpgraph.teaching.running.guard import Stop
from jumpgraph.teaching.searches.containers import Frontier, Heap, Queue, cell_in
from jumpgraph.teaching.searches.steps import Step, expands

_CALLS_A_STEP = 100  # a loop that only tests for the goal makes no steps, but must end too
_QUESTIONS = {"test", "goals", "cells", "data", "floor", "weighs"}  # reports that are no steps
_KINDS = {Queue: "queue", Heap: "heap", Frontier: "stack"}


_Place = tuple[int | None, str | None]  # a line, and its file unless that is the search's own


class Recorder:
    """Turns what the containers and the problem report into steps.

    The search is in `file`. Its helpers may be in any other that does not begin as `libraries` do.
    """

    def __init__(
        self, board: Board, file: str | None, max_steps: int, libraries: tuple[str, ...]
    ) -> None:
        self.steps: list[Step] = []
        self.frontiers: dict[str, str] = {}
        self.max_steps = max_steps
        self.helpers: dict[str, str] = {}  # the path of each other file, by its name
        self.is_full = False
        self.last_line: int | None = None  # where the search returned, once it is finished
        self.taken: dict[str, str] = {}  # the plain data that the function got, by its name
        self.floor: str | None = None  # the character for an open cell in its `grid()`
        self._board = board
        self._file = file
        self._libraries = (*libraries, "<")
        self._outermost: FrameType | None = None
        self._calls = 0
        self._heard: set[str] = set()  # the kinds of report
        self._checked: dict[Cell, Cell] = {}
        self._names: dict[int, tuple[str, Any]] = {}  # a container is kept, so its id stays its own
        self._expanding: Cell | None = None
        self._taken: Cell | None = None  # or entered, and not yet expanded
        self._last_read: tuple[Cell, str | None] | None = None
        self._has_repeats = False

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
        if kind not in self._heard:
            self._heard.add(kind)
            frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
            own = [frame for frame in frames if frame.f_code.co_filename == self._file]
            self._outermost = own[-1] if own else self._outermost
        if kind in _QUESTIONS:
            if kind == "data":
                self.taken[holder] = shown(value)
            elif kind == "floor":
                self.floor = str(int(value) if isinstance(value, bool) else value)
            elif kind == "test" and value:
                self._note_goal_test(cell)
            return
        if step := self._step(kind, cell, holder, value):
            self._add(step)

    def finish(self) -> tuple[Step, ...]:
        """Where the expansions are known, reads tell nothing more; nor do looks beside either.

        A search that had to be stopped keeps its repeats, since they show its loop.
        """
        if self._outermost:  # a frame remembers its last line, but also holds all its variables
            self.last_line, self._outermost = self._outermost.f_lineno, None
        steps = self.steps
        if self._heard & {"read", "look"} and any(map(expands, steps)):
            steps = [step for step in steps if step.kind not in ("read", "look")]
        elif self._last_read:
            steps = [step for step in steps if step.kind != "look"]
        return tuple(_without_repeats(steps) if self._has_repeats and not self.is_full else steps)

    def _step(self, kind: str, cell: Any, holder: Any, value: Any) -> Step | None:
        place = self._place()
        if kind == "expand":
            return self._expand(self._cell(cell), holder, place)
        if kind in ("read", "discover", "take"):
            try:
                if kind == "read":
                    return self._read(self._cell(cell), holder, place)
                return self._of_a_frontier(kind, cell, holder, value, place)
            except BoardError:  # it may add keys to `graph`, or push a wall and test it later
                return None
        if kind == "look":
            is_new = not self.steps or self.steps[-1][:2] != (kind, cell)
            is_on_board = not off_board(cell, self._board.shape)  # it may have added columns
            return Step(kind, cell, None, None, None, *place) if is_new and is_on_board else None
        if kind in ("enter", "leave"):
            parent = None if value is None else self._cell(value)
            self._taken = self._cell(cell) if kind == "enter" else None
            return Step(kind, self._cell(cell), parent, None, None, *place)
        if kind == "label":
            return self._label(cell, str(holder.name), _plain(value), place)
        self._expanding = None
        self._names = {}
        return Step(kind, None, None, None, str(value), *place)

    def _of_a_frontier(
        self, kind: str, entry: Any, frontier: Any, value: Any, place: _Place
    ) -> Step:
        cell = self._cell(cell_in(entry, len(self._board.shape)))
        if kind == "take":
            self._taken = cell
            return Step(kind, cell, None, self._name(frontier), None, *place)
        parent = None if self._expanding == cell else self._expanding
        return Step(kind, cell, parent, self._name(frontier), _plain(value), *place)

    def _read(self, cell: Cell, way: str | None, place: _Place) -> Step | None:
        """To read the same again at once is nothing new."""
        is_new, self._last_read = self._last_read != (cell, way), (cell, way)
        if cell == self._taken:
            return self._expand(cell, way, place)
        return Step("read", cell, None, None, way, *place) if is_new else None

    def _expand(self, cell: Cell, way: str | None, place: _Place) -> Step | None:
        """It is one step with the taking or the entering of the same cell just before."""
        self._has_repeats |= self._expanding == cell
        self._expanding, self._taken = cell, None
        last = self.steps[-1] if self.steps else Step("restart")
        if last.cell == cell and last.kind == "take":
            taken_at = last.line if last.file == place[1] else None
            self.steps[-1] = Step("expand", cell, None, last.holder, way, *place, taken_at)
        elif last.cell == cell and last.kind == "enter" and not last.value:
            self.steps[-1] = last._replace(value=way or True)
        else:
            return Step("expand", cell, None, None, way, *place)
        return None

    def _label(self, key: Any, name: str, value: Any, place: _Place) -> Step:
        if isinstance(key, tuple) and key and isinstance(key[0], tuple):
            return Step("edge", self._cell(key[1]), self._cell(key[0]), name, value, *place)
        return Step("label", self._cell(key), None, name, value, *place)

    def _note_goal_test(self, goal: Cell) -> None:
        """A test is no step. But the step that came to a goal is shown at the test that sees it."""
        last = self.steps[-1] if self.steps else Step("restart")
        if last.cell == goal and last.kind in ("take", "enter"):
            line, file = self._place()
            taken_at = last.line if last.kind == "take" and last.file == file else None
            self.steps[-1] = last._replace(line=line, file=file, taken_at=taken_at)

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

    def _place(self) -> _Place:
        """The line that is running in the search or a helper, below four calls of ours or more."""
        frame: FrameType | None = sys._getframe(4)
        for _ in range(10):
            if frame is None:
                break
            file = frame.f_code.co_filename
            if file == self._file:
                return frame.f_lineno, None
            if not file.startswith(self._libraries):
                return frame.f_lineno, self.name_of_helper(file)
            frame = frame.f_back
        return None, None

    def name_of_helper(self, file: str) -> str:
        """Its folder is named only if another file has its name."""
        path = PurePath(file)
        is_free = self.helpers.setdefault(path.name, file) == file
        name = path.name if is_free else f"{path.parent.name}/{path.name}"
        self.helpers[name] = file
        return name


def _without_repeats(steps: list[Step]) -> Iterator[Step]:
    """To read the moves of a cell again, before any other cell has its turn, is no expansion."""
    current = None
    for step in steps:
        expansion = (step.cell, step.value == "backward") if expands(step) else None
        if not (step.kind == "expand" and step.holder is None and expansion == current):
            yield step
        if expansion or step.kind in ("take", "enter", "leave", "restart"):
            current = expansion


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
