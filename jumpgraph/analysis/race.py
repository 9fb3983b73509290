"""The outcome of the race: who wins, in which round and why."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from jumpgraph.analysis import verdicts
from jumpgraph.analysis.paths import UNREACHABLE, GoalPaths
from jumpgraph.board import Board, Cells, HasBoard, Ints, board_of
from jumpgraph.graph import BoardGraph, compile_board
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardWarning
from jumpgraph.support.words import player_name

_NOBODY = np.iinfo(np.int32).max
_NARROW = 48  # on fewer cells than this, plain Python is faster than calling numpy
_PATIENCE = 40_000  # cells in narrow rounds, which take less time than loading scipy


@dataclass(frozen=True)
class Outcome:
    """How the race ends. Without a winner, all but `reason` is None.

    `decided_by` is "distance", "previous_jump" or "first_round_order"; `reason` says it in words.

    >>> import jumpgraph as jg
    >>> outcome = jg.analyze(jg.Board([[1, 2, 1, 0]], starts=[(0, 0), (0, 2)])).outcome
    >>> outcome.winner, outcome.round, outcome.decided_by, outcome.path
    ('B', 1, 'distance', ((0, 2), (0, 3)))
    """

    winner: str | None
    round: int | None
    decided_by: str | None
    reason: str
    _find_path: Callable[[], Cells] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def path(self) -> Cells | None:
        """The winner's cells, from start to goal."""
        return self._find_path() if self._find_path else None

    @property
    def headline(self) -> str:
        return verdicts.headline(self.winner, self.round)

    def to_dict(self) -> dict[str, str | int | None]:
        return {"winner": self.winner, "round": self.round, "decided_by": self.decided_by}

    def __getstate__(self) -> dict[str, object]:
        """A pickle holds the path, and not the graph that it is found in."""
        return vars(self) | {"path": self.path, "_find_path": None}


def decide(paths: GoalPaths) -> Outcome:
    """The outcome and its reason, from every player's distance to a goal."""
    board = paths.graph.board
    distances = paths.distance[board.start_indices]
    finite = distances[distances != UNREACHABLE]
    if len(finite) == 0:
        return Outcome(None, None, None, verdicts.no_winner(len(distances)))

    least = int(finite.min())
    leaders = np.flatnonzero(distances == least).tolist()
    if len(leaders) == 1:
        winner = leaders[0]
        decided_by = "distance"
        next_best = int(finite[finite > least].min()) if len(finite) > 1 else None
        reason = verdicts.nearest_wins(winner, least, next_best, len(distances))
    elif least < 2:  # there is no previous jump yet
        winner = leaders[0]
        decided_by = "first_round_order"
        reason = verdicts.first_wins(leaders, least)
    else:
        jumps = list(map(paths.previous_jump, board.start_indices[leaders].tolist()))
        winner = leaders[jumps.index(min(jumps))]
        decided_by = "previous_jump" if jumps.count(min(jumps)) == 1 else "first_round_order"
        reason = verdicts.tie_is_broken(dict(zip(leaders, jumps, strict=True)), least)

    def find_path() -> Cells:
        return board.cells_at(list(paths.best_path(int(board.start_indices[winner]))))

    return Outcome(player_name(winner), least, decided_by, reason, find_path)


def solve(board: Board | HasBoard) -> verdicts.Verdict:
    """The winner and the final round, or None: the quickest way to the bare verdict.

    One breadth-first search runs from all starts at once and stops at the first goal. Each cell
    keeps the earliest player among those who reach it soonest, so the cost is linear in cells
    however many play. It needs no scipy, unless the race is very long.

    >>> solve(Board([[2, 1, 1, 1, 0]], starts=[(0, 0), (0, 1)]))
    ('A', 3)
    """
    board = board_of(board)
    if len(board.start_indices) == 0:
        warnings.warn("nobody plays; give the board starts=", BoardWarning, stacklevel=2)
    return verdict_of(board)


def verdict_of(board: Board) -> verdicts.Verdict:
    graph = compile_board(board)
    patience = _PATIENCE + board.size // 1000
    owner = np.full(board.size, _NOBODY, dtype=np.int32)
    places = np.arange(len(board.start_indices), dtype=np.int32)
    np.minimum.at(owner, board.start_indices, places)
    is_goal = np.zeros(board.size, dtype=bool)
    is_goal[board.goal_indices] = True

    wave: Wave = board.start_indices[owner[board.start_indices] == places]
    two_back = one_back = wave
    goal_at = is_goal.data.__getitem__
    plain_owner = owner.data
    final_round = 0
    while len(wave):
        patience -= len(wave) if len(wave) < _NARROW else 4
        if patience < 0:
            del owner, plain_owner
            outcome = decide(GoalPaths(graph))  # whose cost does not grow with the rounds
            return None if outcome.winner is None else (outcome.winner, outcome.round or 0)
        if len(wave) < _NARROW:
            if any(map(goal_at, wave)):
                break
            ahead: Wave = _advance_few(graph, wave, plain_owner)
        else:
            if is_goal[wave].any():
                break
            ahead = _advance_many(graph, np.asarray(wave), owner)
        two_back = one_back
        one_back = wave
        wave = ahead
        final_round += 1
        if final_round % 256 == 0:
            progress.report("Playing", detail=f"round {final_round:,}")
    else:
        return None

    if final_round < 2:
        return player_name(int(owner[board.goal_indices].min())), final_round
    cells, landings = graph.edges_from(np.asarray(one_back))
    one_away = cells[is_goal[landings]]
    cells, landings = graph.edges_from(np.asarray(two_back))
    two_away = cells[np.isin(landings, one_away, kind="table")]
    jumps = board.jumps.ravel()[two_away]
    return player_name(int(owner[two_away[jumps == jumps.min()]].min())), final_round


Wave = list[int] | Ints  # the cells first reached in one round, earliest owner first


def _advance_few(graph: BoardGraph, wave: Wave, owner: memoryview) -> list[int]:
    indptr, indices = graph.plain_arrays
    ahead = []
    for cell in wave:
        for landing in indices[indptr[cell] : indptr[cell + 1]]:
            if owner[landing] == _NOBODY:
                owner[landing] = owner[cell]
                ahead.append(landing)
    return ahead


def _advance_many(graph: BoardGraph, wave: Ints, owner: Ints) -> Ints:
    cells, landings = graph.edges_from(wave)
    fresh = owner[landings] == _NOBODY
    cells, landings = cells[fresh], landings[fresh]
    # Several moves may land on one cell. For a moment its owner is the number of the first.
    numbers = np.arange(len(landings), dtype=np.int32)
    np.minimum.at(owner, landings, numbers)
    first = owner[landings] == numbers
    ahead: Ints = landings[first]
    owner[ahead] = owner[cells[first]]
    return ahead
