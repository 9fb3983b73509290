"""What the terminal, the page and the GIF all play: a run of small changes to one scene."""

import bisect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.costs import Costs
from jumpgraph.teaching.searches.replay import Rank
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views import palette

MEANING_OF_STALE = "a spare entry, not counted: its cell leaves sooner by another"


class ListRow(NamedTuple):
    text: str
    is_stale: bool = False
    brief: str = ""  # for a list whose title names its numbers


Edit = tuple[int, int, ListRow | None]  # a list, a place in it, and a row to insert; None cuts one


class ShownList:
    """Finds the position of an entry's row. The next to leave is at the top."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._ranks: list[Rank] = []  # negated, so the next to leave is last and quick to remove

    def show(self, rank: Rank, row: ListRow | None) -> Iterator[Edit]:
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


class CellLook(NamedTuple):
    """How a cell is shown. Cells are row-major indices here, and -1 is none."""

    state: str = "unseen"  # a key of palette.STATE
    parent: int = -1  # in the search tree
    note: str = ""  # a depth, a priority or labels, as short as can be
    facts: str = ""  # all of those, with their names
    group: int = -1  # its component
    hue: int = -1  # of that component
    tokens: tuple[str, ...] = ()  # the players who stand here, at most one for each corner

    def colour(self, shade: int) -> str:
        """A cell that the search has not come to shows its ground."""
        if self.hue >= 0:
            return palette.GROUPS_BESIDE_STATES[self.hue]
        return palette.TERRAIN[shade] if self.state == "unseen" else palette.STATE[self.state]


@dataclass
class Change:
    """One step. `rows` edits the lists beside the board: a row is inserted, None removes."""

    sentence: str
    counts: tuple[int, ...]
    lines: tuple[int, ...] = ()  # of the source, that it ran
    file: str | None = None  # of those lines, if it is a helper's
    focus: int = -1
    fan: str = ""  # "out" or "in" to show the jumps from or to the focus
    move: tuple[int, int] | None = None
    looks: dict[int, CellLook] = field(default_factory=dict)
    rows: list[Edit] = field(default_factory=list)
    turn: int = 0  # the position, in the first list, of the row that is at work; or -1
    path: tuple[int, ...] = ()
    edge: tuple[int, int, str] | None = None  # one more classed edge, and its class
    is_end: bool = False  # of a search
    has_failed: bool = False
    faults: tuple[tuple[int, int], ...] = ()  # the steps of `path` that are no moves


@dataclass(frozen=True)
class Playback:
    """A search or a race, ready to show. `changes()` begins with the opening scene."""

    title: str
    analysis: Analysis
    starts: dict[int, str]
    lists: tuple[str, ...]
    counters: tuple[str, ...]
    legend: dict[str, str]  # what each state that occurs means here
    notes: str  # what the notes on the cells mean
    length: int
    changes: Callable[[], Iterator[Change]]
    has_groups: bool = False
    label_width: int = 0  # of the notes, if they are the search's own labels
    edge_classes: tuple[str, ...] = ()
    trace: Trace | None = None
    hint: str = ""  # how to see more
    numbers: tuple[str, ...] = ()  # for each list, what the numbers of its brief rows are
    facts: dict[str, str] = field(default_factory=dict)  # that stand beside it throughout
    outline: Callable[[], Change] | None = None  # the last states in one change, if that is quick

    @property
    def measure(self) -> Costs:
        return self.trace.measure if self.trace else self.analysis.costs()


class Scene:
    """What is on show after some changes."""

    def __init__(self, playback: Playback) -> None:
        self.looks: dict[int, CellLook] = {}
        self.lists: list[deque[ListRow]] = [deque() for _ in playback.lists]
        self.edges: list[tuple[int, int, str]] = []
        self.last = Change("", ())

    def look(self, cell: int) -> CellLook:
        return self.looks.get(cell, _UNSEEN)

    @property
    def states(self) -> set[str]:
        """Those that can be seen. A component's colour hides a cell's state."""
        return {look.state for look in self.looks.values() if look.group < 0}

    def apply(self, change: Change) -> None:
        self.last = change
        self.looks.update(change.looks)
        if change.edge:
            self.edges.append(change.edge)
        for number, position, row in change.rows:
            if row is None:
                del self.lists[number][position]
            else:
                self.lists[number].insert(position, row)

    def texts(self, number: int, room: int) -> list[str]:
        """What fits of a list in so many rows. Those that have had their turn give way."""
        rows = self.lists[number]
        is_cut = len(rows) > room
        first = max(self.last.turn + 2 - max(room, 2), 0) if is_cut and number == 0 else 0
        texts = [row.text for row in islice(rows, first, first + room)]
        if is_cut and room > 1:
            texts[room - 1 :] = [f"… {len(rows):,} in all"]
        return texts


_UNSEEN = CellLook()


def final_scene(playback: Playback, changes: int | None = None) -> Scene:
    """The scene at the end, or after so many changes."""
    scene = Scene(playback)
    for change in islice(playback.changes(), changes):
        scene.apply(change)
    return scene
