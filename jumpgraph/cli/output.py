"""Results go to standard output; warnings and progress go to standard error."""

import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from jumpgraph.support.errors import BoardWarning
from jumpgraph.support.json_documents import json_pieces
from jumpgraph.support.words import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress
    from rich.text import Text

    from jumpgraph.board import Board
    from jumpgraph.formats.symbols import MazeStyle


class StatusLine:
    """A progress bar, once work has gone on for a while. Only then is rich loaded."""

    _PATIENCE = 0.5  # seconds

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self.restart()

    def restart(self) -> None:
        self._due = time.monotonic() + self._PATIENCE
        self._task = ""

    def show(self, task: str, share_done: float | None, detail: str) -> None:
        if time.monotonic() < self._due:
            return
        bar = self._bar = self._bar or _start_bar()
        text = f"{task}: {detail}" if detail else task
        if task != self._task:
            for old in bar.task_ids:
                bar.remove_task(old)
            bar.add_task(text, total=None if share_done is None else 100)
            self._task = task
        bar.update(bar.task_ids[0], description=text, completed=100 * (share_done or 0))

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
            self.restart()


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    bar = Progress(
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        TextColumn("{task.description}", markup=False),
        console=Console(file=sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.start()
    return bar


status_line = StatusLine()


def say(text: str) -> None:
    status_line.clear()
    sys.stdout.write(text + "\n")


def say_all(lines: Iterable[str]) -> None:
    """Print lines as they come. If they go to a file, the progress bar stays."""
    for line in lines:
        if sys.stdout.isatty():
            status_line.clear()
        sys.stdout.write(line + "\n")
    status_line.clear()


def say_json(document: dict[str, Any]) -> None:
    """Print a document. An iterator in it becomes a list, of which one item is held at a time."""
    for piece in json_pieces(document):
        if sys.stdout.isatty():
            status_line.clear()
        sys.stdout.write(piece)
    say("")


def say_styled(lines: "list[Text]", console: "Console") -> None:
    status_line.clear()
    console.print(*lines, sep="\n", soft_wrap=True)


def say_or_save(
    board: "Board", output: str | None, usual: str | None = None, style: "MazeStyle | None" = None
) -> None:
    from jumpgraph.formats.writing import save_board, usual_text

    if output is None or output == "-":
        say(usual_text(board, usual, style).removesuffix("\n"))
    else:
        save_board(board, output, usual, style)


def remark(text: str) -> None:
    status_line.clear()
    click.echo(printable(text), err=True)


@contextmanager
def remarking_doubts() -> Iterator[None]:
    """Print the warnings of the work inside, when it is done."""
    with warnings.catch_warnings(record=True, action="always", category=BoardWarning) as doubts:
        yield
    for doubt in doubts:
        remark(f"Warning: {doubt.message}")


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a new one, which is printed so that the run can be repeated."""
    if seed is None:
        import secrets

        seed = secrets.randbelow(1_000_000)
        remark(f"Seed: {seed} (repeat this run with --seed {seed})")
    return seed
