"""From the steps of a Trace to changes of scene, each with a plain sentence."""

import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from jumpgraph.searches import frontiers
from jumpgraph.searches.frontiers import Key
from jumpgraph.searches.steps import Step, expands
from jumpgraph.searches.trace import Trace
from jumpgraph.views.animation.playback import Change, Look, Playback
from jumpgraph.words import cell_name, counted

_TRAIL, _EDGES = "trail", "edges"
_TITLES = {
    "queue": "{}, front first",
    "stack": "{}, top first",
    "heap": "{}, least first",
    "inferred": "seen, and expanded later in this order",
    _TRAIL: "trail, newest first",
    _EDGES: "edges, newest first",
}


def play_search(trace: Trace, most_steps: int | None = None) -> Playback:
    """With `most_steps`, only the first steps are played."""
    cast = _Cast(trace)
    lists, is_inferred = cast.lists, "inferred" in trace.frontiers.values()
    waiting = "seen" if is_inferred else "on the stack" if cast.is_tour else "frontier"
    legend = {
        "frontier": "discover" in cast.kinds and waiting,
        "expanded": ("expand" in cast.kinds and "expanded") or cast.left_meaning,
        "trail": "enter" in cast.kinds and "trail",
        "dead_end": cast.left_state == "dead_end" and "leave" in cast.kinds and "dead end",
        "path": trace.path is not None and "path",
        "stuck": bool(trace.rejected_path) and "the path that it returned",
    }
    counter = "seen, not expanded" if is_inferred else "on the frontier"
    widths = dict.fromkeys(cast.labels, 0)
    for step in (step for step in trace.steps if step.kind == "label" and step.holder in widths):
        widths[str(step.holder)] = max(widths[str(step.holder)], len(str(step.value)) + 1)
    steps = len(trace.steps[:most_steps])
    is_simple = cast.kinds <= {"discover", "take", "expand"} and not trace.rejected_path
    return Playback(
        title=trace.algorithm,
        analysis=trace.analysis,
        starts={trace.analysis.board.index_of(trace.start): "S"},
        lists=tuple(_TITLES[kind].format(name) for name, kind in lists.items()),
        counters=("expanded", counter if trace.frontiers else "on the trail"),
        legend={state: meaning for state, meaning in legend.items() if meaning},
        notes=" / ".join(cast.labels) or cast.priorities[-1:] or "depth",
        listing=trace.listing,
        length=steps + 2,
        changes=lambda: _Narrator(trace, cast).changes(steps),
        has_groups=bool(trace.components),
        label_width=sum(widths.values()),
        edge_classes=tuple(dict.fromkeys(map(str, trace.edge_classes.values()))),
        trace=trace,
        outline=(lambda: _outline(trace)) if is_simple else None,
    )


def _outline(trace: Trace) -> Change:
    """The states that a search with nothing but a frontier ends in, without telling its story."""
    frontier, expanded, path = Look("frontier"), Look("expanded"), Look("path")
    looks = {step.cell: frontier for step in trace.steps}
    looks |= {step.cell: expanded for step in trace.steps if step.kind != "discover"}
    looks |= dict.fromkeys(trace.path or (), path)
    index_of = trace.analysis.board.index_of
    return Change(trace.summary, (), looks={index_of(c or ()): look for c, look in looks.items()})


class _Cast:
    """What takes part in a trace, which decides the words for it."""

    def __init__(self, trace: Trace) -> None:
        self.kinds = {step.kind for step in trace.steps}
        others = {_TRAIL: "enter", _EDGES: "edge"}
        self.lists = trace.frontiers | {name: name for name in others if others[name] in self.kinds}
        labels = [step.holder or "" for step in trace.steps if step.kind == "label"]
        self.labels = [name for name in dict.fromkeys(labels) if name != "component"]
        self.priorities = frontiers.priority_names(trace.steps, trace.frontiers)
        self.is_tour = bool(trace.components or trace.edge_classes or trace.times)  # seeks no goal
        self.has_limit = "restart" in self.kinds and not self.is_tour
        # What becomes of a cell that the trail has left.
        is_dead_end = not (trace.frontiers or self.is_tour or self.has_limit)
        self.left_state = "dead_end" if is_dead_end and "enter" in self.kinds else "expanded"
        meaning = "searched to the limit" if self.has_limit else "finished"
        self.left_meaning = meaning if "leave" in self.kinds and not is_dead_end else ""


class _Narrator:
    """Follows a trace, keeping just enough to say what each step changes."""

    def __init__(self, trace: Trace, cast: _Cast) -> None:
        self.trace, self.cast, self.board = trace, cast, trace.analysis.board
        self.numbers, self.time = {name: n for n, name in enumerate(cast.lists)}, 0
        self.order = frontiers.leaving_order(trace.steps, trace.frontiers)
        self.keys: dict[str, list[Key]] = {
            name: [] for name in cast.lists
        }  # the next to go is last
        self.looks: dict[int, Look] = {}
        self.goals = set(self.board.goals)
        self._forget()

    def _forget(self) -> None:
        self.waiting: set[int] = set()
        self.expanded: set[int] = set()
        self.trail: dict[int, bool] = {}  # and whether each cell was expanded
        self.depth: dict[int, int] = {}
        self.labels: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self.entries: dict[tuple[str, int], Key] = {}
        self.focus, self.fan = -1, ""

    def changes(self, count: int) -> Iterator[Change]:
        trace, counts = self.trace, (0, 0)
        yield Change(f"{trace.algorithm} starts from {cell_name(trace.start)}.", counts)
        sizes = frontiers.frontier_sizes(trace.steps, bool(trace.frontiers))
        for self.time, step, size in zip(range(count), trace.steps, sizes, strict=False):
            counts = counts[0] + expands(step), size
            self.change = change = Change("", counts, step.line)
            cell = self.board.index_of(step.cell) if step.cell is not None else -1
            change.sentence = getattr(self, "_" + step.kind)(step, cell, cell_name(step.cell or ()))
            change.focus, change.fan = self.focus, self.fan
            yield change
        is_cut = f" Only its first {count:,} steps are shown." * (count < len(trace.steps))
        self.change = Change(trace.summary + is_cut, counts, trace.last_line)
        self._end()
        yield self.change

    def _end(self) -> None:
        """Show the path, or the wrong one and its first bad move."""
        trace, change = self.trace, self.change
        cells = trace.path or trace.rejected_path
        change.path = tuple(int(np.ravel_multi_index(cell, self.board.shape)) for cell in cells)
        change.has_failed = trace.status == "error"
        for cell in change.path:
            self._show(cell, state="path" if trace.path else "stuck")
        moves, successors = pairwise(change.path), trace.analysis.graph.successors
        change.move = next(((a, b) for a, b in moves if b not in successors(a)), None)

    def _discover(self, step: Step, cell: int, name: str) -> str:
        holder, detail = str(step.holder), ""
        self._link(step, cell)
        if self.cast.lists[holder] == "heap":
            values = frontiers.priorities(step, self.cast.priorities)
            detail = " ".join(f"{letter}={value:.10g}" for letter, value in values.items())
            if not self.cast.labels:
                self._show(cell, note=f"{[*values.values()][-1]:.10g}")
        self.waiting.add(cell)
        if self.time in self.order:
            key = tuple(-part for part in self.order[self.time])
            self._insert(holder, key, cell, detail or self._labels_of(cell))
        self._settle(cell)
        with_detail = f" with {detail}" if detail else ""
        if self.cast.lists[holder] == "inferred":
            return (
                f"From {cell_name(step.parent)}, see {name}."
                if step.parent
                else f"Begin at {name}."
            )
        if step.parent is None:
            return f"Put {name} on the {holder}{with_detail}."
        joins = f"it joins the {holder}{with_detail}"
        return f"From {cell_name(step.parent)}, discover {name}: {joins}."

    def _take(self, step: Step, cell: int, name: str) -> str:
        was_expanded = cell in self.expanded
        self._pop(str(step.holder))
        self.waiting.discard(cell)
        self.expanded.add(cell)
        self._settle(cell)
        taken = f"Take {name} from the {step.holder}"
        if self.cast.is_tour:
            return f"{taken}."
        self.focus, self.fan = cell, ""
        if step.cell in self.goals:
            return f"{taken}: it is a goal."
        return f"{taken}: it was expanded before, so pass it by." if was_expanded else f"{taken}."

    def _expand(self, step: Step, cell: int, name: str) -> str:
        if step.holder:
            self._take(step, cell, name)
        self.expanded.add(cell)
        self._settle(cell)
        self.focus, self.fan = cell, "in" if step.value == "backward" else "out"
        is_taken = self.cast.lists.get(step.holder or "", "inferred") != "inferred"
        action = (
            f"Take {name} from the {step.holder} and expand it" if is_taken else f"Expand {name}"
        )
        return f"{action} backwards." if self.fan == "in" else f"{action}{self._prospects(cell)}."

    def _enter(self, step: Step, cell: int, name: str) -> str:
        self.fan = "in" if step.value == "backward" else "out" if step.value else ""
        self._link(step, cell)
        self.trail[cell], self.focus = bool(step.value), cell
        self._insert(_TRAIL, (self.time,), cell, "")
        self._settle(cell)
        action = (
            f"Go from {cell_name(step.parent)} to {name}" if step.parent else f"Begin at {name}"
        )
        if self.fan == "in":
            return f"{action}, against the edges."
        if step.cell in self.goals and not self.cast.is_tour:
            return f"{action}: it is a goal."
        return f"{action}{self._prospects(cell)}." if step.value else f"{action}, and no deeper."

    def _leave(self, step: Step, cell: int, name: str) -> str:
        was_expanded = self.trail.pop(cell, True)
        self._pop(_TRAIL)
        self._settle(cell)
        self.focus, self.fan = next(reversed(self.trail), -1), self.fan or "out"
        back = f"; go back to {cell_name(self.board.cell_at(self.focus))}" if self.trail else ""
        if self.cast.has_limit:
            fate = (
                "has been searched to the depth limit" if was_expanded else "is at the depth limit"
            )
            return f"{name} {fate}{back}."
        return (
            f"{name} is {'a dead end' if self.cast.left_state == 'dead_end' else 'finished'}{back}."
        )

    def _label(self, step: Step, cell: int, name: str) -> str:
        if step.holder == "component" and isinstance(step.value, int):
            self._show(cell, group=abs(step.value))
            ours = self.trace.analysis.component_labels.flat[cell]
            also = f", which analyze calls {ours}" if ours != step.value else ""
            return f"{name} belongs to component {step.value}{also}."
        labels = self.labels[cell]
        verb = "becomes" if step.holder in labels else "is"
        labels[str(step.holder)] = step.value
        self._show(cell, note="/".join(str(labels[n]) for n in self.cast.labels if n in labels))
        for holder in self.trace.frontiers:  # its row, if it is waiting, shows its labels too
            keys, key = self.keys[holder], self.entries.get((holder, cell), ())
            if key and keys[(place := bisect.bisect_left(keys, key)) : place + 1] == [key]:
                self._pop(holder, place)
                self._insert(holder, key, cell, self._labels_of(cell))
        return f"The {step.holder} of {name} {verb} {step.value}."

    def _edge(self, step: Step, cell: int, name: str) -> str:
        source, edge = (
            self.board.index_of(step.parent or ()),
            f"{cell_name(step.parent or ())}→{name}",
        )
        self.change.edge = source, cell, str(step.value)
        self.change.rows.append((self.numbers[_EDGES], 0, f"{edge} {step.value}"))
        self.focus, self.fan = source, ""
        return f"{edge} is a {step.value} edge."

    def _restart(self, step: Step, cell: int, name: str) -> str:
        for holder, keys in self.keys.items():
            while keys:
                self._pop(holder)
        kept = {cell: Look(note=look.note * self.cast.is_tour) for cell, look in self.looks.items()}
        self.change.looks, self.looks = (
            kept,
            {cell: look for cell, look in kept.items() if look.note},
        )
        self._forget()
        return f"Start afresh: {step.value}."

    def _prospects(self, cell: int) -> str:
        moves = len(self.trace.analysis.graph.successors(cell))
        if self.board.is_maze or not moves:
            return "" if moves else ": it has no move"
        return f": it holds {self.board.jumps.flat[cell]}, which allows {counted(moves, 'move')}"

    def _link(self, step: Step, cell: int) -> None:
        """Hang a cell in the search tree."""
        if step.parent is None and cell in self.depth:
            return
        parent = -1 if step.parent is None else self.board.index_of(step.parent)
        self.depth[cell] = self.depth.get(parent, -1) + 1
        self._show(cell, parent=parent)
        if not self.cast.labels:
            self._show(cell, note=str(self.depth[cell]))
        if parent >= 0:
            self.change.move = (cell, parent) if self.fan == "in" else (parent, cell)

    def _settle(self, cell: int) -> None:
        if cell in self.trail:
            self._show(cell, state="trail")
        elif cell in self.waiting and cell not in self.expanded:
            self._show(cell, state="frontier")
        else:
            self._show(cell, state=self.cast.left_state)

    def _show(self, cell: int, **changes: Any) -> None:
        self.looks[cell] = self.change.looks[cell] = self.looks.get(cell, Look())._replace(
            **changes
        )

    def _labels_of(self, cell: int) -> str:
        return " ".join(f"{name}={value}" for name, value in self.labels.get(cell, {}).items())

    def _insert(self, holder: str, key: Key, cell: int, detail: str) -> None:
        keys = self.keys[holder]
        place = bisect.bisect(keys, key)
        text = f"{cell_name(self.board.cell_at(cell))} {detail}".rstrip()
        self.change.rows.append((self.numbers[holder], len(keys) - place, text))
        keys.insert(place, key)
        self.entries[holder, cell] = key

    def _pop(self, holder: str, place: int | None = None) -> None:
        if keys := self.keys[holder]:
            place = len(keys) - 1 if place is None else place
            del keys[place]
            self.change.rows.append((self.numbers[holder], len(keys) - place, None))
