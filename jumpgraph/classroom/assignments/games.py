"""The assignment's game in plain Python, with rules that can be changed one at a time."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jumpgraph.analysis.verdicts import Verdict
from jumpgraph.board import Board
from jumpgraph.moves import along_axes
from jumpgraph.support.words import player_name

Spot = tuple[int, int]

STEPS = {direction.name: direction.step for direction in along_axes(2)}


class Game(NamedTuple):
    """A flat board of rook moves without walls, whose goal is its last cell. Cheap to make."""

    jumps: list[list[int]]
    starts: list[Spot]

    @property
    def goal(self) -> Spot:
        return len(self.jumps) - 1, len(self.jumps[0]) - 1

    @property
    def size(self) -> int:
        return len(self.jumps) * len(self.jumps[0])

    def to_board(self) -> Board:
        return Board(self.jumps, starts=self.starts)


def game_of(board: Board) -> Game | None:
    """The board as a Game, if it is one."""
    if len(board.shape) != 2 or board != Board(board.jumps, starts=board.starts):
        return None
    return Game(np.asarray(board.jumps).tolist(), [(row, column) for row, column in board.starts])


class Contestant(NamedTuple):
    """A player on one of the cells that they may have reached."""

    player: int
    place: Spot
    jump: int  # from here
    previous_jump: int
    previous_turn: int


@dataclass(frozen=True)
class Rules:
    """The right rules, unless a field says otherwise."""

    deciding_jump: Callable[[Contestant], int] = lambda runner: runner.previous_jump
    longer_goes_first: bool = False
    tie_break: Callable[[Contestant], int] = lambda runner: runner.player
    explore_in_turn_order: bool = True  # or in the order of discovery, keeping the first way found
    stops_at_first_path: bool = False
    directions: str = "UDLR"  # in the order in which they are tried
    forbidden: str = ""
    lengths: Callable[[int], range] = lambda jump: range(max(jump, 1), jump + 1)
    visits_are_shared: bool = False
    reading: Callable[[Game], Game] = lambda game: game
    first_round: int = 1

    def turn_order(self, runner: Contestant) -> tuple[int, int]:
        jump = self.deciding_jump(runner)
        return -jump if self.longer_goes_first else jump, self.tie_break(runner)


def verdict_under(game: Game, rules: Rules) -> Verdict:
    """Follow every player down every path at once, round by round."""
    game = rules.reading(game)
    jumps = game.jumps
    goal = game.goal
    steps = [STEPS[name] for name in rules.directions if name not in rules.forbidden]
    if goal in game.starts:
        return player_name(game.starts.index(goal)), rules.first_round - 1
    runners = [Contestant(n, (r, c), jumps[r][c], 0, n) for n, (r, c) in enumerate(game.starts)]
    seen = {(-1 if rules.visits_are_shared else r.player, r.place) for r in runners}

    def landings(runner: Contestant) -> Iterator[tuple[Spot, int]]:
        for (down, right), length in itertools.product(steps, rules.lengths(runner.jump)[:1000]):
            row, column = runner.place[0] + down * length, runner.place[1] + right * length
            if 0 <= row <= goal[0] and 0 <= column <= goal[1]:
                yield (row, column), length

    for number in itertools.count(rules.first_round):
        if not runners:
            break
        if rules.explore_in_turn_order:
            runners.sort(key=rules.turn_order)
        ahead: dict[tuple[int, Spot], Contestant] = {}
        home: list[Contestant] = []
        for turn, runner in enumerate(runners):
            for place, length in landings(runner):
                visit = (-1 if rules.visits_are_shared else runner.player, place)
                if place == goal:
                    if not (
                        rules.stops_at_first_path and runner.player in (r.player for r in home)
                    ):
                        home.append(runner)
                elif visit not in seen:
                    arrival = Contestant(
                        runner.player, place, jumps[place[0]][place[1]], length, turn
                    )
                    first = ahead.setdefault(visit, arrival)
                    if rules.explore_in_turn_order and first.player == arrival.player:
                        ahead[visit] = min(first, arrival, key=rules.turn_order)
        if home:
            return player_name(min(home, key=rules.turn_order).player), number
        seen.update(ahead)
        runners = list(ahead.values())
    return None
