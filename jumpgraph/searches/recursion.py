"""Run work that may recurse once for every cell: in a thread, whose stack can be made large."""

import contextvars
import ctypes
import os
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from jumpgraph.searches.recorder import StepLimit

_SHALLOW = 2200  # calls that fit any stack; enough for a board of 400 cells
_STACK_BYTES = (255 if os.name == "nt" else 512) * 2**20  # Windows grants no more
_GLANCE = 0.01  # seconds; on Windows, Ctrl-C does not end a wait without a limit


def run_with_deep_stack(work: Callable[[], None], depth: int, file: str | None) -> None:
    """Shallow work stays on the caller's thread, where a debugger's breakpoints hold.

    On another, Ctrl-C ends it with StepLimit, and is raised with a note of its place in `file`.
    """
    done = threading.Event()
    context = contextvars.copy_context()
    gauges: list[Callable[[], int]] = []

    def work_and_tell() -> None:
        try:
            gauges.append(_stack_gauge())
            context.run(work)
        finally:
            done.set()

    usual_depth = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_depth, depth))
    try:
        if sys.getrecursionlimit() <= _SHALLOW or (depth <= _SHALLOW and sys.gettrace()):
            work_and_tell()
        else:
            _watch(threading.Thread(target=work_and_tell, daemon=True), done, gauges, file)
    finally:
        if done.is_set():  # lowering the limit under a deep call is fatal
            sys.setrecursionlimit(usual_depth)


def _watch(
    thread: threading.Thread,
    done: threading.Event,
    gauges: list[Callable[[], int]],
    file: str | None,
) -> None:
    usual_bytes = threading.stack_size(_STACK_BYTES)
    try:
        thread.start()
        while not done.wait(_GLANCE):
            if gauges and gauges[0]() > _STACK_BYTES // 2:
                _raise_in(thread, RecursionError)
                gauges.clear()  # once: a second one could arrive while the first is being reported
    except RuntimeError:
        raise MemoryError from None
    except KeyboardInterrupt as interrupt:
        frame = sys._current_frames().get(thread.ident or 0)
        frames = traceback.walk_stack(frame) if frame else ()
        line = next((line for at, line in frames if at.f_code.co_filename == file), None)
        _raise_in(thread, StepLimit)
        done.wait(1)
        raise with_place(interrupt, file, line) from None
    finally:
        threading.stack_size(usual_bytes)


def with_place(
    interrupt: KeyboardInterrupt, file: str | None, line: int | None
) -> KeyboardInterrupt:
    if line:
        interrupt.add_note(f"The search was at {Path(str(file)).name}, line {line}.")
    return interrupt


def _raise_in(thread: threading.Thread, error: type[BaseException]) -> None:
    """Nothing else stops a loop that never calls the problem."""
    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(error))


class _ThreadState(ctypes.Structure):
    """How Python 3.11's PyThreadState begins. `cframe` points at the top of the C stack."""

    _fields_ = (
        ("links", ctypes.c_void_p * 3),
        ("counters", ctypes.c_int * 7),
        ("cframe", ctypes.c_size_t),
    )


def _stack_gauge() -> Callable[[], int]:
    """A function that tells how many bytes of C stack this thread has used since now.

    A call through C, as in `any(go(n) for n in …)`, takes some, and a plain call takes none. Only
    Python 3.11 lets that stack overflow; later ones raise RecursionError by themselves.
    """
    if sys.version_info[:2] != (3, 11):
        return lambda: 0
    address = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))()
    state = _ThreadState.from_address(address)
    bottom = state.cframe
    return lambda: int(bottom - state.cframe)
