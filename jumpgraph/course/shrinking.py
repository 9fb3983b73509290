"""Make a board on which a program fails as small and as plain as time allows."""

import time
from collections.abc import Callable, Iterator

from jumpgraph.course.games import Game


def shrink(game: Game, fails: Callable[[Game], bool], seconds: float) -> Game:
    """Take the first simpler game that still fails, again and again.

    No player is moved onto the goal, since the assignment does not say what happens then.
    """
    deadline = time.monotonic() + seconds
    may_start_on_goal = game.goal in game.starts
    shrunk = True
    while shrunk:
        shrunk = False
        for simplify in (_fewer_players, _fewer_rows, _fewer_columns, _gathered, _more_zeros):
            candidates = simplify(game)
            while candidate := next(candidates, None):
                if time.monotonic() > deadline:
                    return game
                is_fair = may_start_on_goal or candidate.goal not in candidate.starts
                if is_fair and candidate.starts and fails(candidate):
                    game = candidate
                    candidates = simplify(candidate)
                    shrunk = True
    return game


def _spans(count: int) -> Iterator[range]:
    """Halves of a range, then quarters, down to single items."""
    length = count // 2
    while length:
        yield from (range(first, min(first + length, count)) for first in range(0, count, length))
        length //= 2


def _closed_up(place: int, gone: range) -> int:
    """Where a row or a column is when some others have gone."""
    return place - len(gone) if place >= gone.stop else place


def _fewer_players(game: Game) -> Iterator[Game]:
    for gone in _spans(len(game.starts)):
        yield Game(game.jumps, game.starts[: gone.start] + game.starts[gone.stop :])


def _fewer_rows(game: Game) -> Iterator[Game]:
    for gone in _spans(len(game.jumps)):
        starts = [(_closed_up(r, gone), c) for r, c in game.starts if r not in gone]
        yield Game(game.jumps[: gone.start] + game.jumps[gone.stop :], starts)


def _fewer_columns(game: Game) -> Iterator[Game]:
    for gone in _spans(len(game.jumps[0])):
        starts = [(r, _closed_up(c, gone)) for r, c in game.starts if c not in gone]
        yield Game([row[: gone.start] + row[gone.stop :] for row in game.jumps], starts)


def _gathered(game: Game) -> Iterator[Game]:
    """Players who matter only by their number need no rows of their own."""
    for cell in ((0, 0), *game.starts[-1:]):
        for moved in _spans(len(game.starts)):
            starts = [cell if place in moved else start for place, start in enumerate(game.starts)]
            if len(set(starts)) < len(set(game.starts)):
                yield Game(game.jumps, starts)


def _more_zeros(game: Game) -> Iterator[Game]:
    """Zeros make the cells that matter stand out."""
    filled = [(r, c) for r, row in enumerate(game.jumps) for c, jump in enumerate(row) if jump]
    for gone in _spans(len(filled)):
        jumps = [list(row) for row in game.jumps]
        for row, column in filled[gone.start : gone.stop]:
            jumps[row][column] = 0
        yield Game(jumps, game.starts)
