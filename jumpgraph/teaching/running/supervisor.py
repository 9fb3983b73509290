"""The one supervisor of other people's code. It measures time and memory, and ends processes."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

_MARK = "JUMPGRAPH_RUN"
_SECONDS_TO_DIE = 2
_GLANCE = 0.005  # seconds
_GLANCES_TO_A_WEIGHING = 4  # which may go through all the machine's processes


@dataclass(frozen=True)
class Allowance:
    """`work` is seconds of the processor's time, and `clock` a limit on waiting too."""

    work: float
    clock: float
    bytes: float


def watch(
    pid: int,
    allowance: Allowance,
    has_ended: Callable[[float], bool],
    steps: Callable[[], int] = int,
) -> str | None:
    """Wait for the end of some work. If it passes a limit first, say "time", "clock" or "memory".

    `has_ended` may wait for so many seconds. The clock starts anew whenever `steps` changes.
    """
    began = time.monotonic()
    seen = steps()
    glances = 0
    while not has_ended(_GLANCE):
        if (now := steps()) != seen:
            seen = now
            began = time.monotonic()
        seconds = time.monotonic() - began
        if seconds > allowance.clock:
            return "clock"
        glances += 1
        if glances % _GLANCES_TO_A_WEIGHING == 0:
            with suppress(psutil.Error, OSError):  # one has just ended
                family = _family_of(pid)
                if seconds > allowance.work and _work_of(family) > allowance.work:
                    return "time"
                if _holds_more(family, allowance.bytes):
                    return "memory"
    return None


def memory_of(pid: int) -> int:
    """The bytes that a process holds now."""
    return int(psutil.Process(pid).memory_info().rss)


def _family_of(pid: int) -> list[psutil.Process]:
    """A process with its children. Those of our own process are none of a student's doing."""
    parent = psutil.Process(pid)
    return [parent] if pid == os.getpid() else [parent, *parent.children(recursive=True)]


def _work_of(family: list[psutil.Process]) -> float:
    """Seconds of the processor's time, with that of the children that have ended."""
    return sum(_each(family, lambda process: sum(process.cpu_times()[:4])))


def _holds_more(family: list[psutil.Process], limit: float) -> bool:
    """By what they really use. `setrlimit` would count what they only reserve, and so break Java.

    Pages that processes share count once. That is slower to find out, so it comes second.
    """
    used = sum(_each(family, lambda process: process.memory_info().rss))
    return used > limit and (len(family) == 1 or sum(_each(family, _share_of)) > limit)


def _share_of(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:  # as on macOS
        return int(process.memory_info().rss)
    return int(getattr(memory, "pss", memory.uss))


def _each(
    family: list[psutil.Process], measure: Callable[[psutil.Process], float]
) -> Iterator[float]:
    """One that has just ended, or may not be read, does not hide the others."""
    for process in family:
        with suppress(psutil.Error, OSError):
            yield measure(process)


@contextmanager
def started(
    command: str | list[str], env: dict[str, str], **options: Any
) -> "Iterator[subprocess.Popen[bytes]]":
    """A process that is ended afterwards, with all that it has started.

    On Linux, a mark in the environment also finds a child that left its group, and a process that
    was only starting when a signal came.
    """
    mark = os.urandom(8).hex()
    try:
        process = subprocess.Popen(
            command, env=env | {_MARK: mark}, start_new_session=True, **options
        )
        try:
            yield process
        finally:
            _end(process)
    finally:
        for pid in psutil.pids():
            with suppress(OSError):  # it may end at any moment
                if f"{_MARK}={mark}".encode() in Path(f"/proc/{pid}/environ").read_bytes():
                    os.kill(pid, signal.SIGKILL)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError, psutil.Error):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:  # Windows has no such groups
            for member in _family_of(process.pid):
                member.kill()
    process.kill()
    # A signal in the middle of an earlier wait can leave Popen's lock held. Hence the limit.
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_DIE)
