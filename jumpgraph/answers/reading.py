"""The routes that an answer may mean, whether it stands alone or among other things printed."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from jumpgraph.answers.drawn import marks_in
from jumpgraph.answers.judge import Route
from jumpgraph.answers.typed import path_in
from jumpgraph.board import Board, Cell
from jumpgraph.support.errors import JumpgraphError

_CELL = re.compile(r"[(\[] *-?\d+(?: *, *-?\d+)+ *[)\]]")


def routes_in(
    answer: str | list[Any], board: Board, start: Cell, floor: str | None = None
) -> list[Route]:
    """The likeliest first. An answer that cannot be read is a JumpgraphError."""
    drawn = marks_in(answer, board, floor)
    try:
        typed = path_in(answer, board, start)
    except JumpgraphError:
        if not drawn:
            raise
        return [*drawn]
    is_narrow = board.shape[-1] == 2 or board.size == board.shape[-1]  # as a list of cells is
    if isinstance(answer, str) and re.search("[2-9]", answer) and (is_narrow or "," in answer):
        return [typed]
    return [typed, *drawn] if is_narrow else [*drawn, typed]


def routes_printed(text: str, board: Board, start: Cell, floor: str | None = None) -> list[Route]:
    """Banners, and an echo of the maze, may stand round them."""
    drawn = marks_in(text, board, floor)
    typed = []
    for part in _parts_of(text):
        with suppress(JumpgraphError):
            typed.append(path_in(part, board, start))
    typed = sorted(filter(None, typed), key=len, reverse=True)
    return [*drawn, *typed] if any(drawn) else [*typed, *drawn]


def _parts_of(text: str) -> Iterator[str]:
    """Each line and each run of short lines, without the words that come before the answer."""
    lines = [" ".join(_CELL.findall(line)) or line.rpartition(":")[2] for line in text.splitlines()]
    lines = [line for line in lines if not re.fullmatch(r"\W*\d[\d\s.]*\W*", line)]
    yield from lines
    for is_short, run in itertools.groupby(lines, key=_has_one_step):
        if is_short:
            yield " ".join(run)


def _has_one_step(line: str) -> bool:
    return bool(_CELL.fullmatch(line)) or len(line.split()) == 1
