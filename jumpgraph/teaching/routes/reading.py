"""The routes that an answer may mean, if it stands alone."""

import re
from typing import Any

from jumpgraph.board import Board, Cell
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.teaching.routes.drawn import MazeMarks, marks_in
from jumpgraph.teaching.routes.judge import Route
from jumpgraph.teaching.routes.typed import path_in


def routes_in(
    answer: str | list[Any], board: Board, start: Cell, floor: str | None = None
) -> list[Route]:
    """The likeliest first. An answer that cannot be read is a JumpgraphError."""
    drawn = marks_in(answer, board, MazeMarks(floor))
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
