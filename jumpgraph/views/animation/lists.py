"""The lists beside the board, kept in order by small edits."""

import bisect
from collections.abc import Iterator
from typing import NamedTuple

from jumpgraph.searches.replay import Rank

MEANING_OF_STALE = "a spare entry, not counted: its cell leaves sooner by another"


class Row(NamedTuple):
    text: str
    is_stale: bool = False


Edit = tuple[int, int, Row | None]  # a list, a position in it, and a row to insert or None to cut


class ShownList:
    """Finds the position of an entry's row. The next to leave is at the top."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._ranks: list[Rank] = []  # negated, so the next to leave is last and quick to remove

    def show(self, rank: Rank, row: Row | None) -> Iterator[Edit]:
        """Add or rewrite the row of the entry with this rank; for None, remove it."""
        key = tuple(-part for part in rank)
        place = bisect.bisect_left(self._ranks, key)
        if self._ranks[place : place + 1] == [key]:
            del self._ranks[place]
            yield self._number, len(self._ranks) - place, None
        if row is not None:
            yield self._number, len(self._ranks) - place, row
            self._ranks.insert(place, key)

    def clear(self) -> Iterator[Edit]:
        while self._ranks:
            self._ranks.pop()
            yield self._number, 0, None
