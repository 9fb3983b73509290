"""A student's file runs in a child process, so that nothing in it can harm or hold up ours.

The parent sends a job, and the child answers with a Record. Both are pickles.
"""

import faulthandler
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NoReturn

from jumpgraph.searches import records, sources
from jumpgraph.searches.calls import Call
from jumpgraph.searches.guard import Limits
from jumpgraph.searches.problem import Problem
from jumpgraph.searches.records import Record
from jumpgraph.searches.results import failure
from jumpgraph.support.errors import CallError

_MOST_PRINTED = 20_000  # characters
_SLOW_TO_LOAD = 0.01  # seconds


class Child:
    """Runs a call on one problem after another. A process that dies is replaced."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._process: subprocess.Popen[bytes] | None = None

    def record(self, problem: Problem, limits: Limits, is_hasty: bool) -> tuple[Record, str]:
        """Also return what the search printed. In haste, a slow file is not run afresh."""
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((self._call, problem, limits, is_hasty, sys.path), process.stdin)
            process.stdin.flush()
            answer: tuple[Record, str] | CallError = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            answer = self._post_mortem(), ""
        if isinstance(answer, CallError):
            raise answer
        if answer[0].is_untidy:
            self.close()
        return answer

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            self._last_words.close()
            self._process = None

    def _start(self) -> "subprocess.Popen[bytes]":
        self._last_words = tempfile.TemporaryFile()  # noqa: SIM115
        folders = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, folders)),
            "MPLBACKEND": "Agg",  # so that a demo's `show()` waits for nobody
            "OPENBLAS_NUM_THREADS": "1",
        }
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._last_words,
            env=os.environ | settings,
        )

    def _post_mortem(self) -> Record:
        """The steps have died with the child, but `faulthandler` has written down its line."""
        self._last_words.seek(0)
        words = self._last_words.read(10**5).decode(errors="replace")
        file = self._call.location
        name = re.escape(ascii(Path(file).name)[1:-1])
        found = re.search(rf'File ".*{name}", line (\d+)', words)
        line = int(found[1]) if found else None
        if words.startswith("Timeout"):
            ending = records.stopped("time", file, line)
        else:
            cause = "A recursion through sorted, map or the like can do that, and so can os._exit"
            ending = failure("crash", f"Python itself ended{sources.at(file, line)}. {cause}", line)
        listing = sources.listing_of(None, file, {line})
        return Record(next(iter(self._call.names()), "search"), ending, listing, is_untidy=True)


class _Printed(io.TextIOWrapper):
    """Keeps the beginning of what is printed."""

    def __init__(self) -> None:
        super().__init__(Path(os.devnull).open("wb"), encoding="utf-8")  # noqa: SIM115
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < _MOST_PRINTED:
            self.text += text[:_MOST_PRINTED]
            if len(self.text) >= _MOST_PRINTED:
                self.text += "\n… and more, which is not shown\n"
        return len(text)


class _Keyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise sources.NoKeyboard

    readline = readlines = __next__ = read


class _Watchdog:
    """A long call into C never lets the guard run. Then this ends the process, and says where."""

    def __init__(self) -> None:
        self._seconds: float = records.SECONDS_TO_LOAD
        self._file = os.dup(2)
        self._sleep = time.sleep
        faulthandler.enable(self._file)
        threading.Thread(target=self._keep_putting_off, daemon=True).start()

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        faulthandler.dump_traceback_later(seconds + 2, exit=True, file=self._file)

    def _keep_putting_off(self) -> None:
        while True:
            self.allow(self._seconds)
            self._sleep(0.5)


def _serve() -> None:
    jobs = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    watchdog = _Watchdog()
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and ends us
    sys.stdin = _Keyboard()
    printed = _Printed()
    time.sleep = lambda seconds: None  # it only paces the student's own animation

    loads: list[float] = []  # how long each took; the first has the imports too
    while jobs.peek(1):
        call, problem, limits, is_hasty, sys.path[:] = pickle.load(jobs)
        watchdog.allow(limits.seconds)
        sys.argv = [call.file]
        answer: tuple[Record, str] | CallError
        try:
            with call.beside(), redirect_stdout(printed), redirect_stderr(printed):
                if not (is_hasty and len(loads) > 1 and min(loads) > _SLOW_TO_LOAD):
                    began = time.perf_counter()
                    names = records.load(call, limits)
                    loads.append(time.perf_counter() - began)
                printed.text = ""  # a demo is no part of this search
                answer = records.record_call(call, names, problem, limits), printed.text
        except CallError as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()
    os._exit(0)  # without waiting for threads that the file began


if __name__ == "__main__":
    _serve()
