"""Whether what a search returned is right, and if not, what is wrong with it."""

import itertools
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Cell, Cells
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, quoted


def checked_path(returned: Any, start: Cell, analysis: Analysis) -> tuple[Cells | None, str | None]:
    """The path, if it is a legal one from the start to a goal; otherwise what is wrong with it."""
    board = analysis.board
    try:
        indices = [board.index_of(cell) for cell in returned]
    except TypeError:
        return None, f"it returned {quoted(repr(returned))}, which is neither a path nor None"
    except BoardError as error:
        if isinstance(returned, tuple) and isinstance(returned[0], list):
            return None, "it returned the path together with something else; return just the path"
        return None, f"in the path that it returned, {error}"
    path = board.cells_at(indices)
    if len(path) > 1 and path[-1] == start and path[0] in board.goals:
        return None, "its path runs backwards, from the goal to the start"
    if not path or path[0] != start:
        return None, f"its path does not begin at the start, {cell_name(start)}"
    for number, (source, target) in enumerate(itertools.pairwise(indices), start=1):
        if target not in analysis.graph.successors(source):
            move = " to ".join(map(cell_name, path[number - 1 : number + 1]))
            return None, f"move {number:,} of its path, from {move}, is not legal"
    if path[-1] not in board.goals:
        return None, f"its path ends at {cell_name(path[-1])}, which is no goal"
    return path, None


def cells_on_board(returned: Any, board: Board) -> Cells:
    """As much of a wrong path as can be drawn, walls included."""
    cells = []
    with suppress(TypeError, ValueError):
        for cell in returned if isinstance(returned, Collection) else ():
            cells.append(board.cell_at(int(np.ravel_multi_index(cell, board.shape))))
    return tuple(cells)


def fault_of_components(labels: dict[Cell, int], analysis: Analysis) -> str | None:
    pairs = {(label, int(analysis.component_labels[cell])) for cell, label in labels.items()}
    agree = len(pairs) == len({ours for ours, _ in pairs}) == len({true for _, true in pairs})
    return None if agree else "its components are not the strongly connected ones"
