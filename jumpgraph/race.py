"""The race: who wins, in which round and why, and the rounds that lead there."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from jumpgraph import progress
from jumpgraph.board import Board, Cell, Ints, Path
from jumpgraph.graph import BoardGraph, compile_board
from jumpgraph.paths import UNREACHABLE, GoalPaths
from jumpgraph.words import counted, listed, player_name

_NOBODY = np.iinfo(np.int32).max
_NARROW = 48  # on fewer cells than this, plain Python is faster than calling numpy
_NAMES_IN_A_SENTENCE = 4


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
    _find_path: Callable[[], Path] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def path(self) -> Path | None:
        """The winner's cells, from start to goal."""
        return self._find_path() if self._find_path else None

    @property
    def headline(self) -> str:
        return f"{self.winner} wins in round {self.round:,}." if self.winner else "Nobody wins."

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
        reason = "No player can reach a goal." if len(distances) else "The board has no players."
        return Outcome(None, None, None, reason)

    least = int(finite.min())
    leaders = np.flatnonzero(distances == least).tolist()
    winner, name = leaders[0], player_name(leaders[0])
    if len(leaders) == 1:
        decided_by, reason = "distance", f"{name} {_needs(least, 's')}"
        if len(finite) > 1:
            runner_up = int(finite[finite > least].min())
            reason += f"; the next best needs {runner_up:,}"
        elif len(distances) > 1:
            reason += "; nobody else can reach a goal"
    elif least < 2:
        decided_by = "first_round_order"
        reason = f"{_all_of(leaders)} {_needs(least)}; {name} comes first in round 1"
    else:
        starts = board.start_indices[leaders].tolist()
        ranking = sorted(zip(map(paths.previous_jump, starts), leaders, strict=True))
        (jump, winner), (rival_jump, rival) = ranking[:2]
        name = player_name(winner)
        reason = f"{_all_of(leaders)} {_needs(least)}; {name} goes first in round {least:,} because"
        if jump < rival_jump:
            decided_by = "previous_jump"
            reason += f" its previous jump was {jump}, against {rival_jump}"
        else:
            decided_by = "first_round_order"
            reason += (
                f" it ties with {player_name(rival)} on a previous jump of {jump}"
                " and came earlier in round 1"
            )

    def find_path() -> Path:
        return board.cells_at(list(paths.best_path(int(board.start_indices[winner]))))

    return Outcome(name, least, decided_by, reason + ".", find_path)


def _needs(distance: int, ending: str = "") -> str:
    return f"need{ending} {counted(distance, 'move')}" if distance else f"start{ending} on a goal"


def _all_of(places: list[int]) -> str:
    names = [player_name(place) for place in places[:_NAMES_IN_A_SENTENCE]]
    return listed(names, len(places)) + (" both" if len(places) == 2 else " all")


def solve(board: Board) -> tuple[str, int] | None:
    """The winner and the final round, or None: the quickest way to the bare verdict.

    One breadth-first search runs from all starts at once and stops at the first goal. Each cell
    keeps the earliest player among those who reach it soonest, so the cost is linear in cells
    however many play. It needs no scipy.

    >>> solve(Board([[2, 1, 1, 1, 0]], starts=[(0, 0), (0, 1)]))
    ('A', 3)
    """
    graph = compile_board(board)
    owner = np.full(board.size, _NOBODY, dtype=np.int32)
    places = np.arange(len(board.start_indices), dtype=np.int32)
    np.minimum.at(owner, board.start_indices, places)
    is_goal = np.zeros(board.size, dtype=bool)
    is_goal[board.goal_indices] = True

    frontier: Frontier = board.start_indices[owner[board.start_indices] == places]
    two_back = one_back = frontier
    goal_at, plain_owner, final_round = is_goal.data.__getitem__, owner.data, 0
    while len(frontier):
        if len(frontier) < _NARROW:
            if any(map(goal_at, frontier)):
                break
            ahead: Frontier = _advance_few(graph, frontier, plain_owner)
        else:
            if is_goal[frontier].any():
                break
            ahead = _advance_many(graph, np.asarray(frontier), owner)
        two_back, one_back, frontier = one_back, frontier, ahead
        final_round += 1
        if final_round % 256 == 0:
            progress.report(f"Playing round {final_round:,}")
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


def spell_verdict(verdict: tuple[str, int] | None) -> str:
    """What the course's judge expects: the winner and the round on two lines, or no winner."""
    return f"{verdict[0]}\n{verdict[1]}" if verdict else "SEM VENCEDORES"


Frontier = list[int] | Ints  # the cells first reached in one round, earliest owner first


def _advance_few(graph: BoardGraph, frontier: Frontier, owner: memoryview) -> list[int]:
    indptr, indices = graph.plain_arrays
    ahead = []
    for cell in frontier:
        for landing in indices[indptr[cell] : indptr[cell + 1]]:
            if owner[landing] == _NOBODY:
                owner[landing] = owner[cell]
                ahead.append(landing)
    return ahead


def _advance_many(graph: BoardGraph, frontier: Ints, owner: Ints) -> Ints:
    cells, landings = graph.edges_from(frontier)
    fresh = owner[landings] == _NOBODY
    cells, landings = cells[fresh], landings[fresh]
    # Several moves may land on one cell. For a moment its owner is the number of the first.
    numbers = np.arange(len(landings), dtype=np.int32)
    np.minimum.at(owner, landings, numbers)
    first = owner[landings] == numbers
    ahead: Ints = landings[first]
    owner[ahead] = owner[cells[first]]
    return ahead


@dataclass(frozen=True)
class Turn:
    """One player's jump in one round. `previous_jump` earned its place; round 1 has none.

    `fate` is "wins", "stuck" or "circling" on the last jump of a player's route, else None.
    """

    player: str
    source: Cell
    target: Cell
    jump: int
    previous_jump: int | None
    fate: str | None


@dataclass(frozen=True)
class Round:
    """The turns of a round in their order of play. Those after a winning turn are `unplayed`."""

    number: int
    turns: tuple[Turn, ...]
    unplayed: tuple[Turn, ...]

    @property
    def reason(self) -> str:
        """Why the round is played in this order."""
        if self.number == 1:
            return "the given order"
        jumps = [turn.previous_jump for turn in self.turns + self.unplayed]
        if len(jumps) == 1:
            return "nobody else is moving"
        ties = ", ties as in round 1" if len(set(jumps)) < len(jumps) else ""
        return "shorter previous jump first" + ties


def play(graph: BoardGraph, routes: Sequence[Iterable[int]]) -> Iterator[Round]:
    """Play each player's route, round by round, until one lands on a goal or all have ended."""
    board, goals = graph.board, set(graph.board.goal_indices.tolist())
    if not goals.isdisjoint(board.start_indices.tolist()):
        return

    def turns_of(place: int, route: Iterable[int]) -> Iterator[Turn]:
        previous_jump, moves = None, itertools.pairwise(route)
        move = next(moves, None)
        while move:
            (source, target), move = move, next(moves, None)
            ending = "circling" if graph.successors(target) else "stuck"
            fate = None if move else "wins" if target in goals else ending
            jump = int(board.jumps.flat[source])
            cells = board.cell_at(source), board.cell_at(target)
            yield Turn(player_name(place), *cells, jump, previous_jump, fate)
            previous_jump = jump

    moving = [turns_of(place, route) for place, route in enumerate(routes)]
    for number in itertools.count(1):
        due = [(player, turn) for player in moving if (turn := next(player, None))]
        if not due:
            return
        moving = [player for player, _ in due]
        order = sorted((turn for _, turn in due), key=lambda turn: turn.previous_jump or 0)
        fates = [turn.fate for turn in order]
        stop = fates.index("wins") + 1 if "wins" in fates else len(order)
        yield Round(number, tuple(order[:stop]), tuple(order[stop:]))
        if "wins" in fates:
            return
