"""A student's file runs in a child process, so that nothing in it can harm or hold up ours.

The parent sends a job, and the child answers with its result. Both are pickles.
"""

import faulthandler
import math
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

from jumpgraph.support.errors import CallError
from jumpgraph.teaching.routes.results import Ending, failure
from jumpgraph.teaching.running import sources, streams
from jumpgraph.teaching.running.calls import Call
from jumpgraph.teaching.running.guard import Limits, SourceLine
from jumpgraph.teaching.running.supervisor import Allowance, memory_of, started, watch

_SECONDS_TO_START = 8  # for Python and our imports, on a busy machine
_PULSE = 0.5  # seconds
_ROOM_FOR_IMPORTS = 2**30  # bytes
_SLOW_TO_LOAD = 0.01  # seconds


class Delivery(NamedTuple):
    """What some work gave and printed in the child; or else how the child came to its `death`."""

    value: Any = None
    printed: str = ""
    death: Ending | None = None


class Child:
    """Runs one call after another. A process that dies is replaced."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._ending = ExitStack()

    def run(self, call: Call, work: Callable[..., Any], limits: Limits, is_hasty: bool) -> Delivery:
        """`work` is given the call's file, loaded. In haste, a slow file is not run afresh."""
        seconds = limits.seconds if self._process else max(limits.seconds, _SECONDS_TO_START)
        process = self._process = self._process or self._start()
        job = pickle.dumps((call, work, limits, is_hasty, sys.path))
        # The child guards a search itself. But a long call into C stops its guard, and its pulse.
        room = memory_of(process.pid) + limits.bytes + _ROOM_FOR_IMPORTS
        allowance = Allowance(math.inf, seconds + 4 * _PULSE, room)
        asked = self._messenger.submit(_ask, process, job)

        def has_answered(seconds: float) -> bool:
            return bool(futures.wait([asked], seconds).done)

        cause = watch(process.pid, allowance, has_answered, self._pulses)
        if cause:
            process.terminate()
            has_answered(_PULSE)
        answer = (not cause and asked.result()) or self._post_mortem(call, cause)
        if isinstance(answer, CallError):
            raise answer
        if answer.death:
            self.close()
        return answer

    def close(self) -> None:
        self._process = None
        with suppress(OSError):  # a pipe may be broken
            self._ending.close()

    def _pulses(self) -> int:
        return os.fstat(self._last_words.fileno()).st_size

    def _start(self) -> "subprocess.Popen[bytes]":
        self._last_words = self._ending.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        folders = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, folders)),
            "MPLBACKEND": "Agg",  # so that a demo's `show()` waits for nobody
            "OPENBLAS_NUM_THREADS": "1",
        }
        pipes = self._ending.enter_context(ExitStack())  # they close last, when nobody uses them
        self._messenger = self._ending.enter_context(futures.ThreadPoolExecutor(1))
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        ends = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._last_words}
        process = self._ending.enter_context(started(command, os.environ | settings, **ends))
        return pipes.enter_context(process)

    def _post_mortem(self, call: Call, cause: str | None) -> Delivery:
        """The steps have died with the child, but `faulthandler` has written down its line."""
        self._last_words.seek(0)
        words = self._last_words.read(10**5).decode(errors="replace")
        file = call.location
        name = re.escape(ascii(Path(file).name)[1:-1])
        found = re.search(rf'File ".*{name}", line (\d+)', words)
        line = int(found[1]) if found else None
        place = SourceLine(file, line) if line else None
        if cause:
            ending = sources.stopped(cause, file, [place] if place else [])
        else:
            hint = "A recursion through sorted, map or the like can do that, and so can os._exit"
            ending = failure("crash", f"Python itself ended{sources.at(place)}. {hint}", line)
        return Delivery(death=ending)


def _ask(process: "subprocess.Popen[bytes]", job: bytes) -> Delivery | CallError | None:
    """None if the child dies before it answers."""
    assert process.stdin and process.stdout
    try:
        process.stdin.write(job)
        process.stdin.flush()
        answer: Delivery | CallError = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None
    return answer


def _give_signs_of_life(file: int) -> None:
    """Write a pulse while Python can run, and the running line if the process is ended."""

    def beat(sleep: Callable[[float], None]) -> None:
        while True:
            os.write(file, b"\n")
            sleep(_PULSE)

    faulthandler.enable(file)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, file, chain=True)
    threading.Thread(target=beat, args=[time.sleep], daemon=True).start()


def serve() -> None:
    jobs = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    _give_signs_of_life(os.dup(2))
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin = streams.Keyboard()
    printed = streams.Printed()
    time.sleep = lambda seconds: None  # it only paces the student's own animation

    loads: list[float] = []  # how long each took; the first has the imports too
    while jobs.peek(1):
        call, work, limits, is_hasty, sys.path[:] = pickle.load(jobs)
        sys.argv = [call.file]
        answer: Delivery | CallError
        try:
            with call.beside(), redirect_stdout(printed), redirect_stderr(printed):
                if not (is_hasty and len(loads) > 1 and min(loads) > _SLOW_TO_LOAD):
                    began = time.perf_counter()
                    loaded = call.load(limits)
                    loads.append(time.perf_counter() - began)
                printed.take()  # a demo is no part of this search
                answer = Delivery(work(loaded), printed.take())
        except CallError as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()
    os._exit(0)  # without waiting for threads that the file began
