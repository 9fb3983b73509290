"""Results go to standard output; warnings and progress go to standard error."""

import json
import shutil
import sys
import time
from typing import Any

import click

from jumpgraph.words import printable


class StatusLine:
    """One line of progress, once work has gone on for a while. `solve` cannot afford rich's."""

    _PATIENCE, _REFRESH, _BAR = 0.5, 0.1, 24

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._due, self._task = time.monotonic() + self._PATIENCE, ""

    def show(self, task: str, share_done: float | None) -> None:
        is_next_stage = bool(self._task) and task[:8] != self._task[:8]
        if time.monotonic() < self._due and not is_next_stage:
            return
        self._due, self._task = time.monotonic() + self._REFRESH, task
        text = task + "…"
        if share_done is not None:
            bar = "█" * round(share_done * self._BAR)
            text = f"{bar:░<{self._BAR}} {share_done:4.0%}  {task}"
        sys.stderr.write(f"\r{text[: shutil.get_terminal_size().columns - 1]}\x1b[K")
        sys.stderr.flush()

    def clear(self) -> None:
        if self._task:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self.restart()


status_line = StatusLine()


def say(text: str) -> None:
    status_line.clear()
    sys.stdout.write(text + "\n")


def say_json(document: dict[str, Any]) -> None:
    say(json.dumps(document))


def remark(text: str) -> None:
    status_line.clear()
    click.echo(printable(text), err=True)


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a new one, which is printed so that the run can be repeated."""
    if seed is None:
        import secrets

        seed = secrets.randbelow(1_000_000)
        remark(f"Seed: {seed} (repeat this run with --seed {seed})")
    return seed
