"""The race played out: who jumps where, round by round."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from jumpgraph.analysis import verdicts
from jumpgraph.board import Cell
from jumpgraph.graph import BoardGraph
from jumpgraph.support.words import player_name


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
        return verdicts.order_of_play([turn.previous_jump for turn in self.turns + self.unplayed])


def play_rounds(graph: BoardGraph, routes: Sequence[Iterable[int]]) -> Iterator[Round]:
    """Play each player's route, round by round, until one lands on a goal or all have ended."""
    board = graph.board
    goals = set(graph.board.goal_indices.tolist())
    if not goals.isdisjoint(board.start_indices.tolist()):
        return

    def turns_of(place: int, route: Iterable[int]) -> Iterator[Turn]:
        previous_jump = None
        moves = itertools.pairwise(route)
        move = next(moves, None)
        while move:
            (source, target) = move
            move = next(moves, None)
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
