"""The state of a search after each of its steps: the frontiers, the trail and the expanded cells.

A trace holds only the steps. Every count, key and picture of a search reads its state from here.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from jumpgraph.board import Cell
from jumpgraph.teaching.searches.containers import rank_on_heap
from jumpgraph.teaching.searches.steps import Step, expands

Kinds = Mapping[str, str]  # "queue", "stack" or "heap", by the name of the frontier
Rank = tuple[float, ...]  # of two entries, the one with the smaller rank leaves first


@dataclass(order=True, slots=True)
class Entry:
    """A place on a frontier or on the trail, and the step that took it.

    A frontier may hold a cell twice. The entry that leaves later is stale, and is not counted.
    """

    rank: Rank
    step: Step = field(compare=False)
    is_stale: bool = field(default=False, compare=False)
    is_gone: bool = field(default=False, compare=False)

    @property
    def cell(self) -> Cell:
        return self.step.cell or ()


class Waiting:
    """The entries of one frontier. Sorted, they are in the order in which they leave."""

    def __init__(self) -> None:
        self.entries: dict[Cell | None, Entry] = {}  # of each cell, the one that is not stale
        self._stale: defaultdict[Cell | None, list[Entry]] = defaultdict(list)  # heaps

    def add(self, entry: Entry) -> list[Entry]:
        """Return the entries that this changes."""
        cell = entry.step.cell
        rival = self.entries.setdefault(cell, entry)
        if rival is entry:
            return [entry]
        self.entries[cell] = min(rival, entry)
        self._make_stale(max(rival, entry))
        return [entry, rival]

    def take(self, cell: Cell | None) -> list[Entry]:
        """Remove a cell's first entry. Return the entries that this changes, that one first."""
        entry = self.entries.pop(cell, None)
        changed = [entry] if entry else []
        stale = self._stale.get(cell)
        if stale and (entry is None or stale[0] < entry):
            changed.insert(0, heapq.heappop(stale))
            if entry:
                self._make_stale(entry)
        if changed:
            changed[0].is_gone = True
        return changed

    def _make_stale(self, entry: Entry) -> None:
        entry.is_stale = True
        heapq.heappush(self._stale[entry.step.cell], entry)


class Replay:
    """Each step takes constant time, or logarithmic time if its cell has stale entries.

    >>> import jumpgraph as jg
    >>> trace = jg.search(jg.Board([[2, 1, 1, 0]], starts=[(0, 0)]))
    >>> replay = Replay(trace.frontiers)
    >>> [replay.size for step in replay.play(trace.steps)]
    [1, 0, 1, 0, 1, 2, 1, 0]
    """

    def __init__(self, kinds: Kinds) -> None:
        self.expansions = 0
        self.changed: list[Entry] = []  # by the last step, its own entry first
        self._kinds = kinds
        self._time = 0
        self._start_over()

    def _start_over(self) -> None:
        self.frontiers = {name: Waiting() for name in self._kinds}
        self.trail: list[Entry] = []
        self.expanded: set[Cell | None] = set()
        self.looked_at: set[Cell | None] = set()
        self._times_on_trail = Counter[Cell | None]()

    @property
    def size(self) -> int:
        """How many cells wait; without a frontier, how long the trail is."""
        if not self.frontiers:
            return len(self.trail)
        return sum([len(waiting.entries) for waiting in self.frontiers.values()])

    def is_waiting(self, cell: Cell | None) -> bool:
        return any(cell in waiting.entries for waiting in self.frontiers.values())

    def is_on_trail(self, cell: Cell | None) -> bool:
        return self._times_on_trail.get(cell, 0) > 0

    def was_on_trail(self, cell: Cell | None) -> bool:
        return cell in self._times_on_trail

    def play(self, steps: Sequence[Step]) -> Iterator[Step]:
        """Apply the steps of a whole trace, and yield each one when it has been applied."""
        for step in steps:
            self.apply(step)
            yield step

    def apply(self, step: Step) -> None:
        self.changed = []
        if step.kind == "discover":
            self.changed = self.frontiers[str(step.holder)].add(Entry(self._rank_of(step), step))
        elif step.kind in ("take", "expand") and step.holder is not None:
            self.changed = self.frontiers[step.holder].take(step.cell)
        elif step.kind == "enter":
            self.trail.append(Entry((-self._time,), step))
            self._times_on_trail[step.cell] += 1
            self.changed = self.trail[-1:]
        elif step.kind == "leave" and self.trail:
            entry = self.trail.pop()
            entry.is_gone = True
            self._times_on_trail[entry.cell] -= 1
            self.changed = [entry]
        elif step.kind in ("read", "look"):
            self.looked_at.add(step.cell)
        elif step.kind == "restart":
            self._start_over()
        if expands(step):
            self.expanded.add(step.cell)
            self.expansions += 1
        self._time += 1

    def _rank_of(self, discovery: Step) -> Rank:
        kind = self._kinds[str(discovery.holder)]
        if kind == "queue":
            return (self._time,)
        if kind == "stack":
            return (-self._time,)
        return *rank_on_heap(*discovery.value), self._time
