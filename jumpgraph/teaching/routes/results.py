"""What a search returned: a route, a cost, True or nothing. If none, why not."""

import inspect
import itertools
import math
import numbers
import operator
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis
from jumpgraph.arguments import off_board
from jumpgraph.board import Board, Cell, Cells
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import listed, shown
from jumpgraph.teaching.routes.drawn import MazeMarks, drawing_in
from jumpgraph.teaching.routes.judge import Judge, Route, Ruling
from jumpgraph.teaching.routes.reading import Reader
from jumpgraph.teaching.routes.typed import path_in

_LONGEST_PATH = 10**6  # beyond the size of the board; an iterator may never end
_HUGE = 9999  # where there is no path, such a cost stands for infinity, as sys.maxsize does
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_YIELDS = (
    "it yields its cells one by one. Return the path instead: a list of cells from the start to "
    "the goal, or None if there is none"
)
_YIELDS_OTHERS = (
    "it yields values one by one. Return the path instead. If the first value is the path, "
    "write next(CALL, None)"
)


@dataclass(frozen=True, eq=False)
class Ending:
    """How a search ended."""

    status: str
    path: Cells | None = None
    claim: bool | float | None = None
    error: str | None = None
    fault: str | None = None  # the kind of an error, in a word
    last_line: int | None = None  # where it returned, or failed
    rejected_path: Cells = ()
    strays_to: Cell | None = None  # off the board, after that path
    picks: tuple[str, ...] = ()  # the parts of its result to judge
    spare_marks: frozenset[Cell] = frozenset()  # beside a drawn path
    raised_at: tuple[str, int] | None = None  # in a helper's file


def failure(fault: str, error: str, line: int | None = None) -> Ending:
    return Ending("error", error=error, fault=fault, last_line=line)


def ending_of(returned: Any, start: Cell, analysis: Analysis, floor: str | None = None) -> Ending:
    """`floor` is the character that stood for an open cell in the maze that the search got."""
    if returned is None:
        return Ending("no_path")
    if isinstance(returned, bool | np.bool_):
        return Ending("found", claim=True) if returned else Ending("no_path")
    if isinstance(returned, numbers.Real) and returned == returned:  # NaN is no answer
        cost: Any = returned
        is_huge = cost >= _HUGE and analysis.costs("moves").least_from(start) is None
        if cost < 0 or cost == math.inf or is_huge:
            return Ending("no_path")
        return Ending("found", claim=int(cost) if cost == int(cost) else float(cost))

    board = analysis.board
    judge = Judge(analysis, start, may_omit_start=False)
    answer = returned if isinstance(returned, str) else _items(returned, board)
    cells = _as_cells(answer, board)
    if cells and not (ruling := judge.rule(cells)).fault:
        return ending_by(ruling, [cells], judge)
    if inspect.isgenerator(returned) and returned.gi_code.co_name.isidentifier() and answer:
        return failure("not_a_result", _YIELDS if cells else _YIELDS_OTHERS)
    reader = Reader(board, start, MazeMarks(floor))
    if answer is not None and (not answer or reader.read(_as_text(answer)).says_no_path):
        return Ending("no_path")
    with suppress(JumpgraphError):
        if answer and (cells or _is_text(answer) or _is_a_table(answer, board)):
            return _of_routes(answer, cells, judge, reader)
    picks = _picks_from(returned, board)
    return Ending("error", error=_not_a_result(returned, picks), fault="not_a_result", picks=picks)


def ending_in(printed: str, start: Cell, analysis: Analysis, floor: str | None) -> Ending | None:
    """What a function printed: a route, a length, or a yes. None if it holds no answer."""
    judge = Judge(analysis, start)
    said = Reader(analysis.board, start, MazeMarks(floor)).read(printed)
    if said.says_no_path:
        return Ending("no_path")
    routes = judge.routes_of(said.routes, said.maybe)
    ruling = judge.kindest(routes) if routes else None
    is_a_route = ruling and not (ruling.fault or ruling.spare) and any(routes)
    if said.length is not None and not is_a_route:
        return ending_of(said.length, start, analysis)
    if ruling:
        return ending_by(ruling, routes, judge)
    if (word := printed.strip().rpartition("\n")[2].lower()) in _TRUTHS:
        return ending_of(_TRUTHS[word], start, analysis)
    drawn: list[Route] = [route for route in said.maybe if route and isinstance(route, frozenset)]
    return ending_by(judge.kindest(drawn), drawn, judge) if drawn else None


def routes_in(answer: str | list[Any], judge: Judge, reader: Reader) -> list[Route]:
    """The readings of an answer that stands alone. If none is right, all of it must be readable."""
    routes: list[Route]
    if isinstance(answer, str):
        said = reader.read(answer)
        routes = judge.routes_of(said.routes, said.maybe)
        drawn = [route for route in (*said.routes, *said.maybe) if isinstance(route, frozenset)]
    else:
        drawing = drawing_in(answer, reader.board, reader.given)
        routes = [*(drawn := drawing.routes if drawing else [])]
    if routes and not judge.kindest(routes).fault:
        return routes
    try:
        typed = path_in(answer, reader.board, reader.start)
    except JumpgraphError:
        if not drawn:
            raise
        return [*drawn]
    is_a_matrix = drawn and not re.search(r"[^01\W]", str(answer)) and reader.board.shape[1] > 2
    return [*drawn, typed] if is_a_matrix else [typed, *drawn]


def _of_routes(answer: Any, cells: Cells | None, judge: Judge, reader: Reader) -> Ending:
    """A list of texts is one route, or else several, which must all be legal."""
    routes: list[Route] = [cells] if cells else []
    if not cells or _is_a_table(answer, reader.board):
        routes = routes_in(answer, judge, reader)
    ruling = judge.kindest(routes)
    if ruling.fault and isinstance(answer, list) and _is_text(answer):
        with suppress(JumpgraphError):
            each = [path_in(text, reader.board, judge.start) for text in answer]
            rulings = list(map(judge.rule, each))
            if any(not one.fault for one in rulings):
                ruling = next((one for one in rulings if one.fault), None) or judge.kindest(each)
    return ending_by(ruling, routes, judge)


def ending_by(ruling: Ruling, routes: list[Route], judge: Judge) -> Ending:
    if not ruling.fault:
        return Ending("found", path=ruling.path, spare_marks=ruling.spare)
    if not any(routes):  # a drawing without a mark
        return Ending("no_path")
    error = ruling.fault
    if not isinstance(routes[0], frozenset) and (slips := judge.slips_in(routes[0])):
        error = f"its path would be legal, but it {listed([slip.deed for slip in slips])}"
    board = judge.analysis.board
    stray = next((cell for cell in ruling.path if off_board(cell, board.shape)), None)
    path = ruling.path[: ruling.path.index(stray)] if stray else ruling.path
    return Ending("error", error=error, fault="illegal_path", rejected_path=path, strays_to=stray)


def _items(value: Any, board: Board) -> list[Any] | None:
    if not isinstance(value, Sequence | np.ndarray | Iterator) or getattr(value, "ndim", 1) == 0:
        return None
    return list(itertools.islice(value, board.size + _LONGEST_PATH))


def _is_text(answer: str | list[Any]) -> bool:
    return all(isinstance(item, str) for item in answer)


def _as_text(answer: str | list[Any]) -> str:
    """Of a list, only its one item can say that there is no path."""
    return answer if isinstance(answer, str) else str(answer[0]) * (len(answer) == 1)


def _as_cells(items: Iterable[Any] | None, board: Board) -> Cells | None:
    """Tuples of ints, if each item is as many whole numbers as the board has dimensions."""
    with suppress(TypeError):
        places = (item if isinstance(item, Iterable) else [item] for item in items or ())
        cells = tuple(tuple(map(operator.index, place)) for place in places)
        if all(len(cell) == len(board.shape) for cell in cells):
            return cells
    return None


def _is_a_table(rows: str | list[Any], board: Board) -> bool:
    """Whether there is a list for each row of the board, with an item for each column."""
    widths = [isinstance(row, list | np.ndarray) and len(row) for row in rows]
    return widths == [board.shape[-1]] * board.shape[0]


def _picks_from(returned: Any, board: Board) -> tuple[str, ...]:
    """How to get at those parts of a result that tell most: routes, or else costs."""
    parts: dict[str, Any] = {}
    if isinstance(returned, Mapping):
        parts = {f"[{key!r}]": part for key, part in returned.items() if isinstance(key, str)}
    elif isinstance(returned, tuple | list) and len(returned) < 6:
        parts = {f"[{place}]": part for place, part in enumerate(returned)}
    elif not callable(returned):
        parts = {f".{name}": part for name, part in getattr(returned, "__dict__", {}).items()}

    def may_be_a_route(part: Any) -> bool:
        is_cells = isinstance(part, list | tuple | deque) and _as_cells(part, board) is not None
        return is_cells or part is None or (isinstance(part, list | str) and _is_text(part))

    routes = [pick for pick, part in parts.items() if may_be_a_route(part)]
    routes.sort(key=lambda pick: len(parts[pick] or ()))  # a list of visited cells is longer
    costs = [pick for pick, part in parts.items() if isinstance(part, numbers.Real)]
    others = [pick for pick, part in parts.items() if isinstance(part, list | np.ndarray)]
    costs = [pick for pick in costs if not isinstance(parts[pick], bool)]
    return tuple(routes or others + costs or parts)


def _not_a_result(returned: Any, picks: tuple[str, ...]) -> str:
    said = f"it returned {shown(returned)}, which is not a path, a cost, True or None"
    if picks:
        return f"{said}; return just the path or its cost, or end the call with {picks[0]}"
    return f"{said}. A path is a list of (row, column), or directions such as DDRR"


def fault_of_components(labels: dict[Cell, int], analysis: Analysis) -> str | None:
    pairs = {(label, int(analysis.component_labels[cell])) for cell, label in labels.items()}
    agree = len(pairs) == len({ours for ours, _ in pairs}) == len({true for _, true in pairs})
    return None if agree else "its components are not the strongly connected ones"
