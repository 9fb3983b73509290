"""Run a student's code so that it may recurse deeply, but cannot run or grow for ever.

It runs in a thread, whose stack can be made large, and its lines are counted as they run.
"""

import contextvars
import gc
import math
import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

_SHALLOW = 2200  # calls that fit any stack; enough for a board of 400 cells
_STACK_A_CALL = 8192  # bytes. A plain call takes none, but one through `sorted` takes over half
_MOST_STACK = (255 if os.name == "nt" else 2047) * 2**20  # Windows grants no more
_GRACE = 0.3  # seconds in which code that was told to stop must do so
_LINES_A_GLANCE = 1000
_FOLLOWED = 3000  # lines or steps, which are enough for a turn of any loop
NOT_THEIRS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[2]) + os.sep,
    "<frozen",
)


class Stop(BaseException):
    """Ends a search from inside. It is no Exception, so that a student's `except` lets it by."""


class SourceLine(NamedTuple):
    file: str
    line: int
    function: str = ""


def their_places(calls: Iterable[tuple[FrameType, int]], file: str | None) -> list[SourceLine]:
    """The lines that are a student's: in `file`, or in any that is no library's."""
    places = (SourceLine(f.f_code.co_filename, line, f.f_code.co_name) for f, line in calls)
    return [p for p in places if p.file == file or not p.file.startswith((*NOT_THEIRS, "<"))]


@dataclass(frozen=True)
class Limits:
    """`lines` and `seconds` count from the last step. `depth` is that of a recursion."""

    steps: int
    depth: int
    lines: int
    seconds: float
    bytes: int


class Guard:
    """After `run`, either `value` or `error` is set, or else `stopped_for` says why not."""

    def __init__(self, file: str | None, limits: Limits, steps: Callable[[], int] = int) -> None:
        self.value: Any = None
        self.error: BaseException | None = None
        self.stopped_for: str | None = None
        self.stopped_in: list[SourceLine] = []  # the calls down to the loop, the outermost first
        self.return_line: int | None = None  # the last in `file` that returned
        self._file = file
        self._limits = limits
        self._steps = steps
        self._done = threading.Event()
        self._has_a_debugger = False
        self._lines = 0
        self._next_glance = 0
        self._last_step = (0, 0)  # how many steps there were, and the count of lines then
        self._loop: dict[FrameType, int | None] = {}  # the running calls, and their top lines

    @property
    def is_running(self) -> bool:
        """Code that sleeps, or catches everything, cannot be stopped. It is left behind."""
        return not self._done.is_set()

    def run_openly(self, work: Callable[[], Any]) -> None:
        """On this thread, and with no limit but that of the depth: for our own searches."""
        with self._deep_recursion():
            self._attempt(work)
        if isinstance(self.error, KeyboardInterrupt):
            raise self.error

    def run(self, work: Callable[[], Any]) -> None:
        if self._limits.depth <= _SHALLOW and is_debugged():
            self.run_openly(work)
            return

        def traced() -> None:
            sys.settrace(self._on_call)
            self._attempt(work)

        thread = threading.Thread(target=contextvars.copy_context().run, args=[traced], daemon=True)
        with self._deep_recursion():
            _start(thread, max(sys.getrecursionlimit(), 4 * _SHALLOW) * _STACK_A_CALL)
            try:
                self._watch()
            finally:  # also on Ctrl-C
                self._stop(thread)

    @contextmanager
    def _deep_recursion(self) -> Iterator[None]:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual, self._limits.depth))
        try:
            yield
        finally:
            if not self.is_running:  # lowering the limit under a deep call is fatal
                sys.setrecursionlimit(usual)

    def _attempt(self, work: Callable[[], Any]) -> None:
        try:
            self.value = work()
        except BaseException as error:
            self.error = error
        finally:
            self._done.set()

    def _watch(self) -> None:
        """Wait until the work is done, or past a limit."""
        from jumpgraph.teaching.running import supervisor  # our own searches do without psutil

        most_memory = supervisor.memory_of(os.getpid()) + self._limits.bytes
        allowance = supervisor.Allowance(math.inf, self._limits.seconds, most_memory)

        def is_over(seconds: float) -> bool:
            return self._done.wait(seconds) or self._has_a_debugger

        if cause := supervisor.watch(os.getpid(), allowance, is_over, self._steps):
            self.stopped_for = cause
        elif self._has_a_debugger:  # from the first breakpoint on, its user is in charge
            self._done.wait()

    def _stop(self, thread: threading.Thread) -> None:
        if self.is_running:
            calls = _calls_to(sys._current_frames().get(thread.ident or 0))
            self.stopped_in = their_places(calls, self._file)
            self.stopped_for = self.stopped_for or "time"
            self._next_glance = 0
            self._done.wait(_GRACE)
        self.stopped_in = self._calls_to_the_loop() or self.stopped_in
        self._loop.clear()
        if self.stopped_for == "memory":  # its frames hold that, and the next search needs it
            self.error = None
            gc.collect()

    def _calls_to_the_loop(self) -> list[SourceLine]:
        """It is in the outermost call that still ran lines. All calls below that one came back."""
        calls = []
        for frame, top_line in self._loop.items():
            calls.append((frame, top_line or frame.f_lineno))
            if top_line:
                return their_places(calls, self._file)
        return []

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        file = frame.f_code.co_filename
        if file == self._file or not file.startswith(NOT_THEIRS):
            return self._on_line
        self._has_a_debugger |= frame.f_code.co_qualname == "Bdb.set_trace"
        return None

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines += 1
        if event == "return":
            code = frame.f_code
            if code.co_filename == self._file and code.co_name.isidentifier():
                self.return_line = frame.f_lineno
        elif self._lines >= self._next_glance:
            self._glance(frame)
        return self._on_line

    def _glance(self, frame: FrameType) -> None:
        """Near a limit, follow every line: they show where the loop begins."""
        if self.stopped_for:
            raise Stop
        steps, most = self._steps(), self._limits.steps
        if steps != self._last_step[0]:
            self._last_step = steps, self._lines
        excess = self._lines - self._last_step[1] - self._limits.lines
        if excess < 0 and steps <= max(most // 2, most - _FOLLOWED):
            self._next_glance = self._lines + min(_LINES_A_GLANCE, most // 4)
            return
        self._loop = self._loop or {frame: None for frame, _ in _calls_to(frame)}
        if frame in self._loop:
            self._loop[frame] = min(frame.f_lineno, self._loop[frame] or frame.f_lineno)
        if excess > _FOLLOWED:
            self.stopped_for = "time"
            raise Stop


def _calls_to(frame: FrameType | None) -> list[tuple[FrameType, int]]:
    """The outermost comes first."""
    return list(traceback.walk_stack(frame))[::-1] if frame else []


def is_debugged() -> bool:
    """Whether a debugger is at work. It needs the user's own thread."""
    tracer = sys.gettrace()
    monitoring = getattr(sys, "monitoring", None)  # debuggers use this from Python 3.12 on
    if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
        return True
    return bool(tracer) and not type(tracer).__module__.startswith("coverage")


def _start(thread: threading.Thread, stack_bytes: int) -> None:
    usual = threading.stack_size(min(stack_bytes // 2**20 * 2**20, _MOST_STACK))
    try:
        thread.start()
    except RuntimeError:
        raise MemoryError from None
    finally:
        threading.stack_size(usual)
