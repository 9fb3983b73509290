"""What takes part in a trace. That decides the lists, the legend and the words for it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

from jumpgraph.board import Cell
from jumpgraph.teaching.searches.key import priority_names
from jumpgraph.teaching.searches.replay import Replay
from jumpgraph.teaching.searches.steps import COMPONENT, label_names
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views import palette

_TITLES = {
    "queue": "{}, front first",
    "stack": "{}, top first",
    "heap": "{}, least first",
}
_HUES = range(len(palette.GROUPS_BESIDE_STATES))


class Cast:
    """The lists beside the board are the frontiers, then the trail, then the classed edges.

    A search may be wrong though it found a path, if a check wants a best one.
    """

    def __init__(self, trace: Trace, is_wrong: bool = False) -> None:
        self.trace = trace
        self.has_failed = (
            is_wrong or trace.status in ("error", "step_limit") or trace.has_missed_a_path
        )
        self.kinds = {step.kind for step in trace.steps}
        self.priorities = priority_names(trace.steps, trace.frontiers)
        self.has_tree = any(step.parent for step in trace.steps)
        self.has_looks = not self.kinds.isdisjoint({"look", "read"})
        # Why a student's search turns back is not known.
        self.has_depth_limit = trace.procedure == "iddfs"
        self.has_dead_ends = trace.procedure == "backtrack"
        self.stacks_trail = trace.procedure == "tarjan"
        self._goals = set(trace.analysis.board.goals)
        is_unknown = not (trace.procedure or trace.is_tour)
        self.turns_back = self.has_dead_ends or (is_unknown and "leave" in self.kinds)

        # Components are shown as colours, and other labels as notes.
        self.has_groups = trace.is_tour and bool(trace.components)
        self.notes = label_names(trace.steps)
        if self.has_groups:
            self.notes.remove(COMPONENT)

        self.titles = [_TITLES[kind].format(name) for name, kind in trace.frontiers.items()]
        self.list_of_frontier = {name: number for number, name in enumerate(trace.frontiers)}
        self.list_of_trail = len(self.titles)
        if "enter" in self.kinds:
            self.titles.append("trail, newest first")
        self.list_of_edges = len(self.titles)
        if "edge" in self.kinds:
            self.titles.append("edges, newest first")

    def state_of(self, cell: Cell | None, replay: Replay) -> str:
        """Of a cell that the search has come to, as a key of `palette.STATE`."""
        if replay.is_on_trail(cell):
            if self.stacks_trail and not replay.is_waiting(cell):
                return "expanded" if replay.changed[0].is_gone else "unseen"  # or not yet pushed
            return "trail"
        if replay.is_waiting(cell):
            return "frontier"
        if cell in self._goals and not (cell in replay.expanded or cell in replay.looked_at):
            return "path" if "path" in self.legend else "unseen"  # it is taken, but not expanded
        return "dead_end" if self.turns_back and replay.was_on_trail(cell) else "expanded"

    def counts(self, replay: Replay) -> dict[str, int]:
        """Those that are known, by their names."""
        counts = {}
        if self.has_looks:
            counts[f"cells {self.trace.deed}"] = len(replay.looked_at)
        elif self.trace.expanded is not None:
            counts["expanded"] = replay.expansions
        if not self.trace.hides_frontier:
            counts[f"on the {self._holder}"] = replay.size
        return counts

    @property
    def _holder(self) -> str:
        """What the cells wait on. A tour seeks nothing, so it has no frontier."""
        if not self.trace.frontiers:
            return "trail"
        return " or ".join(self.trace.frontiers) if self.trace.is_tour else "frontier"

    @cached_property
    def hues(self) -> dict[int, int]:
        return hues_of(self.trace.components)

    @property
    def legend(self) -> dict[str, str]:
        """What each state that occurs means here."""
        legend = {}
        if "discover" in self.kinds:
            legend["frontier"] = f"on the {self._holder}" if self.trace.is_tour else "frontier"
        if "expand" in self.kinds:
            legend["expanded"] = "expanded"
        elif self.has_looks:
            legend["expanded"] = self.trace.deed
        elif "leave" in self.kinds and not self.turns_back:
            legend["expanded"] = "searched to the limit" if self.has_depth_limit else "finished"
        if "enter" in self.kinds:
            legend["trail"] = "on the stack and the trail" if self.stacks_trail else "trail"
        if "leave" in self.kinds and self.turns_back:
            legend["dead_end"] = "dead end" if self.has_dead_ends else "left"
        if self.has_failed and (self.trace.path or self.trace.rejected_path):
            legend["wrong"] = "its wrong path"
        elif self.trace.path is not None:
            legend["path"] = "path"
        return legend

    @property
    def meaning_of_notes(self) -> str:
        if self.notes:
            return " / ".join(self.notes)
        if self.priorities:
            return self.priorities[-1]
        return "depth" if self.has_tree else ""

    @property
    def numbers(self) -> tuple[str, ...]:
        """For each list, what the numbers after a cell are."""
        kinds = self.trace.frontiers.values()
        names = ["/".join(self.priorities * (kind == "heap") + self.notes) for kind in kinds]
        return (*names, *[""] * (len(self.titles) - len(names)))

    @property
    def label_width(self) -> int:
        """The most characters that the labels of a cell need, with a separator for each."""
        widths = dict.fromkeys(self.notes, 0)
        for step in self.trace.steps:
            if step.kind == "label" and step.holder in widths:
                widths[step.holder] = max(widths[step.holder], len(str(step.value)) + 1)
        return sum(widths.values())


def hues_of(components: Mapping[Cell, int]) -> dict[int, int]:
    """For each component, a place in the palette, as on a map. The largest choose first.

    Each takes the hue that it touches least, and of those the one that covers the fewest cells.
    """
    touched = _touched_by(components)
    hues: dict[int, int] = {}
    covered = Counter[int]()
    for component, size in Counter(components.values()).most_common():
        beside = Counter(hues[other] for other in touched[component] if other in hues)
        *_, hue = min((beside[hue], covered[hue], hue) for hue in _HUES)
        hues[component] = hue
        covered[hue] += size
    return hues


def _touched_by(components: Mapping[Cell, int]) -> defaultdict[int, set[int]]:
    """The components with which each shares the side of a cell."""
    touched = defaultdict[int, set[int]](set)
    for cell, component in components.items():
        for axis, coordinate in enumerate(cell):
            other = components.get((*cell[:axis], coordinate + 1, *cell[axis + 1 :]), component)
            touched[component].add(other)
            touched[other].add(component)
    return touched
