"""What a search returned: a path, a cost, True or nothing. If it is none of these, why not."""

import inspect
import itertools
import math
import numbers
import operator
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Cell, Cells, off_board
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, listed, shown

_LONGEST_PATH = 10**6  # beyond the size of the board; an iterator may never end
_YIELDS = (
    "it yields its cells one by one. Return the path instead: a list of cells from the start to "
    "the goal, or None if there is none"
)
_YIELDS_OTHERS = (
    "it yields values one by one. Return the path instead. If the first value is the path, "
    "write next(CALL, None)"
)
_TABLE = "If that is a table which marks the path, return a list of the path's cells instead"


@dataclass(frozen=True)
class Ending:
    """How a search ended. The fields are those of Trace."""

    status: str
    path: Cells | None = None
    claim: bool | float | None = None
    error: str | None = None
    fault: str | None = None
    last_line: int | None = None
    rejected_path: Cells = ()


def failure(fault: str, error: str, line: int | None = None) -> Ending:
    return Ending("error", error=error, fault=fault, last_line=line)


def ending_of(returned: Any, start: Cell, analysis: Analysis) -> Ending:
    if returned is None:
        return Ending("no_path")
    if isinstance(returned, bool | np.bool_):
        return Ending("found", claim=True) if returned else Ending("no_path")
    if isinstance(returned, numbers.Real) and returned == returned:  # NaN is no answer
        if returned < 0 or returned == math.inf:
            return Ending("no_path")
        whole: Any = math.floor(returned)
        return Ending("found", claim=whole if whole == returned else float(returned))

    board = analysis.board
    items = _items(returned, board)
    cells = _as_cells(items, board)
    if cells and not fault_of_path(cells, start, analysis):
        return Ending("found", path=cells)
    is_a_list = isinstance(returned, list | tuple | deque | np.ndarray | Iterator)
    if is_a_list and items == []:
        return Ending("no_path")
    if inspect.isgenerator(returned) and returned.gi_code.co_name.isidentifier():
        return failure("not_a_result", _YIELDS if cells else _YIELDS_OTHERS)
    if not (is_a_list and cells):
        return failure("not_a_result", _not_a_result(returned, board))
    error = _near_miss(cells, start, analysis) or fault_of_path(cells, start, analysis)
    if _is_a_table(returned, board):
        error = f"{error}. {_TABLE}"
    on_board = itertools.takewhile(lambda cell: _is_on(board, cell), cells)
    return Ending("error", error=error, fault="illegal_path", rejected_path=tuple(on_board))


def fault_of_path(path: Cells, start: Cell, analysis: Analysis) -> str | None:
    """Why cells are no legal path from the start to a goal."""
    board = analysis.board
    try:
        indices = [board.index_of(cell) for cell in path]
    except BoardError as error:
        return f"in the path that it returned, {error}"
    if path[0] != start:
        return f"its path does not begin at the start, {cell_name(start)}"
    for number, (source, target) in enumerate(itertools.pairwise(indices), start=1):
        if target not in analysis.graph.successors(source):
            move = " to ".join(map(cell_name, path[number - 1 : number + 1]))
            return f"move {number:,} of its path, from {move}, is not legal"
    if path[-1] not in board.goals:
        return f"its path ends at {cell_name(path[-1])}, which is no goal"
    return None


def _near_miss(path: Cells, start: Cell, analysis: Analysis) -> str | None:
    """The fewest slips of form without which a path would be right."""
    goals = analysis.board.goals
    swapped = "has x and y swapped (a cell is row, column; cell[::-1] turns it round)"
    mends: dict[str, Callable[[Cells], Cells]] = {
        swapped: lambda p: tuple(c[::-1] for c in p),
        "runs backwards, from the goal to the start": lambda p: p[::-1],
        f"lacks the start, {cell_name(start)}": lambda p: (start, *p),
        f"lacks the goal, {cell_name(goals[0])}": lambda p: (*p, goals[0]),
    }
    for count in (1, 2, 3):
        for slips in itertools.combinations(mends, count):
            mended = path
            for slip in slips:
                mended = mends[slip](mended)
            if not fault_of_path(mended, start, analysis):
                return f"its path would be legal, but it {listed(slips)}"
    return None


def _items(value: Any, board: Board) -> list[Any] | None:
    if not isinstance(value, Iterable) or isinstance(value, str) or getattr(value, "ndim", 1) == 0:
        return None
    return list(itertools.islice(value, board.size + _LONGEST_PATH))


def _as_cells(items: list[Any] | None, board: Board) -> Cells | None:
    """Tuples of ints, if each item is as many whole numbers as the board has dimensions."""
    with suppress(TypeError):
        places = (item if isinstance(item, Iterable) else [item] for item in items or ())
        cells = tuple(tuple(map(operator.index, place)) for place in places)
        if all(len(cell) == len(board.shape) for cell in cells):
            return cells
    return None


def _is_a_table(returned: Any, board: Board) -> bool:
    """Whether a value has a list for each row of the board, with an item for each column."""
    rows = returned if isinstance(returned, list) else []
    widths = [len(row) for row in rows if isinstance(row, list)]
    return widths == [board.shape[-1]] * board.shape[0]


def _is_on(board: Board, cell: Cell) -> bool:
    return off_board(cell, board.shape) is None


def _not_a_result(returned: Any, board: Board) -> str:
    """Show the value, and how to pick the path out of it."""
    parts: dict[str, Any] = {}
    if isinstance(returned, Mapping):
        parts = {f"[{key!r}]": part for key, part in returned.items() if isinstance(key, str)}
    elif isinstance(returned, tuple | list) and len(returned) < 6:
        parts = {f"[{place}]": part for place, part in enumerate(returned)}
    elif not callable(returned):
        parts = {f".{name}": part for name, part in getattr(returned, "__dict__", {}).items()}
    lists = {pick: part for pick, part in parts.items() if isinstance(part, list | deque)}
    paths = [pick for pick, part in lists.items() if _as_cells(list(part), board) is not None]
    paths.sort(key=lambda pick: len(lists[pick]))  # a list of visited cells is the longer one
    picks = paths or [pick for pick, part in parts.items() if part is None]
    said = f"it returned {shown(returned)}, which is not a path, a cost, True or None"
    if _is_a_table(returned, board):
        return f"{said}. {_TABLE}"
    if picks:
        return f"{said}; return just the path, or pick it out: end the call with {picks[0]}"
    advice = "A path is a list of (row, column)"
    if parts:
        advice += f"; to pick it out of this, end the call with something like {next(iter(parts))}"
    return f"{said}. {advice}"


def fault_of_components(labels: dict[Cell, int], analysis: Analysis) -> str | None:
    pairs = {(label, int(analysis.component_labels[cell])) for cell, label in labels.items()}
    agree = len(pairs) == len({ours for ours, _ in pairs}) == len({true for _, true in pairs})
    return None if agree else "its components are not the strongly connected ones"
