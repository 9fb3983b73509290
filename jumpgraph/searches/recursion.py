"""Run work that may recurse once for every cell: in a thread, whose stack can be made large."""

import contextvars
import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from jumpgraph.searches.recorder import StepLimit

_STACK_BYTES = 255 * 2**20  # the most that every platform grants a thread


def run_with_deep_stack(work: Callable[[], None], depth: int, file: str | None) -> None:
    """Ctrl-C ends the work with StepLimit, and is raised with a note of its place in `file`."""
    done = threading.Event()

    def work_and_tell() -> None:
        try:
            work()
        finally:
            done.set()

    thread = threading.Thread(target=contextvars.copy_context().run, args=[work_and_tell])
    thread.daemon = True
    usual_depth, usual_bytes = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(max(usual_depth, depth))
    try:
        thread.start()
        done.wait()
    except RuntimeError:
        raise MemoryError from None
    except KeyboardInterrupt as interrupt:
        if thread.ident and (frame := sys._current_frames().get(thread.ident)):
            lines = (n for at, n in traceback.walk_stack(frame) if at.f_code.co_filename == file)
            if line := next(lines, None):
                interrupt.add_note(f"The search was at {Path(str(file)).name}, line {line}.")
            _end(thread.ident)
            done.wait(1)
        raise
    finally:
        threading.stack_size(usual_bytes)
        if done.is_set():  # lowering the limit under a deep call is fatal
            sys.setrecursionlimit(usual_depth)


def _end(thread: int) -> None:
    """Raise StepLimit in a thread. Nothing else stops a loop that never calls the problem."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(StepLimit))
