"""A command that is told to stop cleans up first, and then dies by the signal."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from jumpgraph.support.errors import Terminated

_NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT")
_ENDINGS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def raising_at_signals() -> Iterator[None]:
    """They end the work as Ctrl-C does, so drafts are removed and child programs are stopped."""
    heard: list[int] = []

    def terminate(number: int, frame: object) -> None:
        for each in heard:  # a closing terminal sends two, and the second must not cut the cleaning
            signal.signal(each, signal.SIG_IGN)
        raise Terminated(number)

    for number in _ENDINGS:
        if signal.getsignal(number) == signal.SIG_DFL:  # what nohup ignores stays ignored
            with suppress(ValueError):  # only the main thread has signals
                signal.signal(number, terminate)
                heard.append(number)
    try:
        yield
    finally:
        for number in heard:
            signal.signal(number, signal.SIG_DFL)


def status_after(interrupt: KeyboardInterrupt) -> int:
    return 128 + int(interrupt.args[0] if isinstance(interrupt, Terminated) else signal.SIGINT)


def die_if_signalled(status: object) -> None:
    """A shell stops its loop only if the command died by the signal, not if it exited with 130."""
    for number in (signal.SIGINT, *_ENDINGS):
        if status == 128 + number and os.name == "posix":
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
