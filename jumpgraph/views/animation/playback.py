"""What the terminal, the page and the GIF all play: a run of small changes to one scene."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from jumpgraph.analysis import Analysis
from jumpgraph.searches.trace import Listing, Trace
from jumpgraph.support import palette
from jumpgraph.views.animation.lists import Edit


class Look(NamedTuple):
    """How a cell is shown. Cells are row-major indices here, and -1 is none."""

    state: str = "unseen"  # a key of palette.STATE
    parent: int = -1  # in the search tree
    note: str = ""  # a depth, a priority or labels
    group: int = -1  # its component
    token: str = ""  # the players who stand here

    @property
    def colour(self) -> str:
        groups = palette.GROUPS_BESIDE_STATES
        return groups[self.group % len(groups)] if self.group >= 0 else palette.STATE[self.state]


@dataclass
class Change:
    """One step. `rows` edits the lists beside the board: a text is inserted, None removes."""

    sentence: str
    counts: tuple[int, ...]
    line: int | None = None
    focus: int = -1
    fan: str = ""  # "out" or "in" to show the jumps from or to the focus
    move: tuple[int, int] | None = None
    looks: dict[int, Look] = field(default_factory=dict)
    rows: list[Edit] = field(default_factory=list)
    path: tuple[int, ...] = ()
    edge: tuple[int, int, str] | None = None  # one more classed edge, and its class
    has_failed: bool = False  # at `line`, or at `move`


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
    listing: Listing
    length: int
    changes: Callable[[], Iterator[Change]]
    has_groups: bool = False
    label_width: int = 0  # of the notes, if they are the search's own labels
    edge_classes: tuple[str, ...] = ()
    trace: Trace | None = None
    hint: str = ""  # how to see more
    outline: Callable[[], Change] | None = None  # the last states in one change, if that is quick


class Scene:
    """What is on show after some changes."""

    def __init__(self, playback: Playback) -> None:
        self.looks: dict[int, Look] = {}
        self.lists: list[deque[str]] = [deque() for _ in playback.lists]
        self.edges: list[tuple[int, int, str]] = []
        self.last = Change("", ())

    def look(self, cell: int) -> Look:
        return self.looks.get(cell, _UNSEEN)

    def apply(self, change: Change) -> None:
        self.last = change
        self.looks.update(change.looks)
        if change.edge:
            self.edges.append(change.edge)
        for number, position, text in change.rows:
            if text is None:
                del self.lists[number][position]
            else:
                self.lists[number].insert(position, text)


_UNSEEN = Look()


def final_scene(playback: Playback, changes: int | None = None) -> Scene:
    """The scene at the end, or after so many changes."""
    scene = Scene(playback)
    for change in islice(playback.changes(), changes):
        scene.apply(change)
    return scene
