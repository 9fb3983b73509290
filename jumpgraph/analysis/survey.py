"""Many boards at once, with a row for each.

One by one, small boards spend their time in calling numpy and scipy. So boards of one kind are
stacked into one board, with no edges between them, and that is analysed as any other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis.analysis import Analysis
from jumpgraph.analysis.cell_table import Columns
from jumpgraph.analysis.components import CLASSES
from jumpgraph.arguments import MAX_PLAYERS
from jumpgraph.board import Board, Ints, board_of
from jumpgraph.graph import compile_board
from jumpgraph.support.words import player_name

COLUMNS = (
    *("shape", "players", "nodes", "edges", *CLASSES, "components"),
    *("winner", "round", "largest", "farthest", "cost"),
)

_CELLS_AT_ONCE = 2**17


def survey(boards: Iterable[Board | Analysis]) -> Columns:
    """The columns of `analyze --csv` as arrays, with a row for each board. pandas takes it as is.

    If nobody wins, `winner` is "" and `round` is NaN. `cost` is the first player's least cost, or
    NaN; and so is `farthest` without a goal. A generator's boards are not all held.

    >>> table = survey(Board([[jump, 1, 0]], starts=[(0, 0)]) for jump in (0, 1, 2))
    >>> table["winner"].tolist(), table["round"].tolist()
    (['', 'A', 'A'], [nan, 2.0, 1.0])
    """
    parts = list(survey_in_parts(boards if isinstance(boards, Iterable) else [boards]))
    return _joined(parts) if parts else {name: np.empty(0) for name in COLUMNS}


def survey_in_parts(boards: Iterable[Board | Analysis]) -> Iterator[Columns]:
    """`survey` of the first boards, then of the next, and so on."""
    batch: list[Board] = []
    cells = players = 0
    for board in map(board_of, boards):
        cells += board.size
        players += len(board.start_indices)
        if batch and (cells > _CELLS_AT_ONCE or players > MAX_PLAYERS):
            yield _of_any_kinds(batch)
            batch = []
            cells = board.size
            players = len(board.start_indices)
        batch.append(board)
    if batch:
        yield _of_any_kinds(batch)


def _of_any_kinds(boards: list[Board]) -> Columns:
    kinds: defaultdict[object, list[int]] = defaultdict(list)
    for place, board in enumerate(boards):
        kinds[board.shape, board.moves, *board.layers].append(place)
    parts = [_of_one_kind([boards[place] for place in places]) for places in kinds.values()]
    as_given = np.argsort(np.concatenate(list(kinds.values())))
    return {name: column[as_given] for name, column in _joined(parts).items()}


def _joined(parts: list[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in COLUMNS}


def _of_one_kind(boards: list[Board]) -> Columns:
    count = len(boards)
    shape = boards[0].shape
    size = boards[0].size
    analysis = Analysis(_stacked(boards))
    analysis.graph = compile_board(analysis.board, shape)

    def on_each_board(cells: Ints) -> NDArray[Any]:
        return np.bincount(cells // size, minlength=count)

    parts = analysis.components
    largest = np.zeros(count, dtype=np.int64)
    np.maximum.at(largest, parts.first_cells // size, parts.sizes)
    codes = analysis.class_codes.reshape(count, size)
    classes = {name: np.count_nonzero(codes == code, axis=1) for code, name in enumerate(CLASSES)}
    farthest = analysis.goal_paths.distance.reshape(count, size).max(axis=1).astype(np.int64)
    return {
        "shape": np.full(count, "x".join(map(str, shape)), dtype=object),
        "players": on_each_board(analysis.board.start_indices),
        "nodes": np.sum(list(classes.values()), axis=0),
        "edges": np.diff(analysis.graph.indptr[::size]).astype(np.int64),
        **classes,
        "components": on_each_board(parts.first_cells),
        **_outcomes(analysis, count, size),
        "largest": largest,
        "farthest": np.where(farthest < 0, np.nan, farthest) if farthest.min() < 0 else farthest,
        "cost": _first_costs(analysis, count, size),
    }


def _stacked(boards: list[Board]) -> Board:
    """One board below the other, along the first axis."""
    if len(boards) == 1:
        return boards[0]
    first = boards[0]
    layers = {name: np.concatenate([b.layers[name] for b in boards]) for name in first.layers}

    def cells(indices: list[Ints]) -> Ints:
        firsts = np.repeat(np.arange(len(boards)) * first.size, list(map(len, indices)))
        stacked = firsts + np.concatenate(indices)
        return np.transpose(np.unravel_index(stacked, layers["jumps"].shape))

    starts = cells([board.start_indices for board in boards])
    return first.replace(**layers, starts=starts, goals=cells([b.goal_indices for b in boards]))


def _outcomes(analysis: Analysis, count: int, size: int) -> Columns:
    """On each board, the first player of the lowest rank wins, if that rank can win at all."""
    starts = analysis.board.start_indices
    firsts = np.searchsorted(starts // size, np.arange(count + 1))
    by_rank = np.lexsort((analysis.race_rank.ravel()[starts], starts // size))
    winners = np.full(count, "", dtype=object)
    rounds = np.full(count, np.nan)

    played = np.flatnonzero(np.diff(firsts))
    best = by_rank[firsts[played]]
    distances = analysis.goal_paths.distance[starts[best]]
    is_won = distances >= 0
    winners[played[is_won]] = list(map(player_name, (best - firsts[played])[is_won].tolist()))
    rounds[played[is_won]] = distances[is_won]
    return {"winner": winners, "round": rounds}


def _first_costs(analysis: Analysis, count: int, size: int) -> NDArray[Any]:
    starts = analysis.board.start_indices
    played, firsts = np.unique(starts // size, return_index=True)
    costs = np.full(count, np.nan)
    if len(starts):
        costs[played] = analysis.cost_to_goal.flat[starts[firsts]]
    return np.where(costs == np.inf, np.nan, costs)
