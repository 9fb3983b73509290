"""What the analysis says of one player. The reports word it, and `documents` makes it JSON."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import SupportsInt

import numpy as np

from jumpgraph.analysis.paths import GoalPaths
from jumpgraph.analysis.repair import Repair
from jumpgraph.board import Cell, Cells

MOST_LISTED = 11  # as many players as the course's games have

_FEW = 9  # of a larger crowd


@dataclass(frozen=True)
class Player:
    """`kind` is the class of the start. The figures are None if no goal can be reached."""

    name: str
    start: Cell
    kind: str
    cost: float | None = None  # the least, by the board's own measure
    moves_at_that_cost: int | None = None
    _find_distance: Callable[[], SupportsInt] | None = None

    @property
    def distance(self) -> int | None:
        """On a terrain it takes a search of its own, which is made only if it is asked for."""
        return int(self._find_distance()) if self._find_distance else None


@dataclass(frozen=True)
class PlayerPaths:
    """Some of a player's `count` best paths or, if there is none, a play that shows why."""

    player: Player
    count: int
    paths: Iterator[Cells]
    evidence: Cells | None


@dataclass(frozen=True)
class Explanation:
    """A winning player has `bottlenecks`, and a losing one may have a `repair`."""

    player: Player
    plays: int | float
    bottlenecks: Cells | None
    repair: Repair | None


def nearest_players(paths: GoalPaths, winner: str | None, most: int) -> list[int]:
    """The places of all players or, if they are more than `most`, of a few nearest to a goal."""
    board = paths.graph.board
    if len(board.start_indices) <= most:
        return list(range(len(board.start_indices)))
    distances = paths.distance[board.start_indices].astype(np.uint32)  # so that -1 sorts last
    nearest = np.argsort(distances, kind="stable")[:_FEW].tolist()
    if winner:
        nearest.insert(0, board.place_of(winner))
    return list(dict.fromkeys(nearest))[:_FEW]
