"""Long work says how far it has come. Nobody hears it unless a listener is installed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None, str], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, share_done: float | None = None, detail: str = "") -> None:
    """`task` stays the same while it lasts; `detail` may change with every report."""
    if listener := _listener.get():
        listener(task, share_done, detail)


def blocks(task: str, total: int, size: int) -> Iterator[slice]:
    """Cut `range(total)` into slices, and report each one as it is handed out."""
    for start in range(0, total, size):
        report(task, start / total)
        yield slice(start, min(start + size, total))


def quietly() -> AbstractContextManager[None]:
    """Silence the reports of many small jobs, so that the one that repeats them is heard."""
    return listening(None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
