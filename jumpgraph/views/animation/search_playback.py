"""From the steps of a Trace to changes of scene, each with a plain sentence."""

import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import Any

from jumpgraph.searches.steps import Step
from jumpgraph.searches.trace import Trace, expands
from jumpgraph.views.animation.playback import Change, Look, Playback
from jumpgraph.words import cell_name, counted

_TRAIL = "trail"
_ORDERS = {
    "queue": "front first",
    "stack": "top first",
    "heap": "least first",
    "inferred": "in the order taken",
    _TRAIL: "newest first",
}

Key = tuple[float, ...]


def play_search(trace: Trace) -> Playback:
    kinds = {step.kind for step in trace.steps}
    lists = trace.frontiers | ({_TRAIL: _TRAIL} if "enter" in kinds else {})
    labels = [step.holder or "" for step in trace.steps if step.kind == "label"]
    labels = [name for name in dict.fromkeys(labels) if name != "component"]
    has_groups = bool(trace.components)
    legend = {
        "frontier": "discover" in kinds and ("on the stack" if has_groups else "frontier"),
        "expanded": "expand" in kinds and "expanded",
        "trail": "enter" in kinds and "trail",
        "dead_end": "leave" in kinds and not has_groups and "dead end",
        "path": trace.path is not None and "path",
    }
    return Playback(
        title=trace.algorithm,
        analysis=trace.analysis,
        starts={trace.analysis.board.index_of(trace.start): "S"},
        lists=tuple(f"{name}, {_ORDERS[kind]}" for name, kind in lists.items()),
        counters=("expanded", "on the frontier" if trace.frontiers else "on the trail"),
        legend={state: meaning for state, meaning in legend.items() if meaning},
        notes=" / ".join(labels) or ("priority" if "heap" in lists.values() else "depth"),
        listing=trace.listing,
        length=len(trace.steps) + 2,
        changes=lambda: _Narrator(trace, lists, labels).changes(),
        has_groups=has_groups,
    )


class _Narrator:
    """Follows a trace, keeping just enough to say what each step changes."""

    def __init__(self, trace: Trace, lists: dict[str, str], labels: list[str]) -> None:
        self.trace, self.board = trace, trace.analysis.board
        self.kinds, self.numbers = lists, {name: n for n, name in enumerate(lists)}
        self.label_names, self.expansions, self.time = labels, 0, 0
        self.keys: dict[str, list[Key]] = {name: [] for name in lists}  # the next to go is last
        self.looks: dict[int, Look] = {}
        self.takes: defaultdict[object, deque[int]] = defaultdict(deque)
        for time, step in enumerate(trace.steps):
            if step.kind == "expand" and lists.get(step.holder or "") == "inferred":
                self.takes[step.cell].append(time)
        self._forget()

    def _forget(self) -> None:
        self.waiting: Counter[int] = Counter()
        self.expanded: set[int] = set()
        self.trail: dict[int, None] = {}
        self.depth: dict[int, int] = {}
        self.labels: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self.entries: dict[tuple[str, int], Key] = {}
        self.focus, self.fan = -1, ""

    def changes(self) -> Iterator[Change]:
        trace = self.trace
        yield Change(f"{trace.algorithm} starts from {cell_name(trace.start)}.", (0, 0))
        for self.time, step in enumerate(trace.steps):
            self.change = change = Change("", (), step.line)
            self.expansions += expands(step)
            cell = self.board.index_of(step.cell) if step.cell is not None else -1
            change.sentence = getattr(self, "_" + step.kind)(step, cell, cell_name(step.cell or ()))
            change.counts, change.focus, change.fan = self._counts(), self.focus, self.fan
            yield change
        self.change = Change(trace.summary, self._counts())
        self.change.path = tuple(map(self.board.index_of, trace.path or ()))
        for cell in self.change.path:
            self._show(cell, state="path")
        yield self.change

    def _discover(self, step: Step, cell: int, name: str) -> str:
        holder, detail = str(step.holder), ""
        key: Key = (self.time,) if self.kinds[holder] == "stack" else (-self.time,)
        self._link(step, cell)
        if self.kinds[holder] == "inferred":
            later = self.takes[step.cell]
            while later and later[0] < self.time:
                later.popleft()
            key = (-later[0] if later else -len(self.trace.steps), -self.time)
        elif self.kinds[holder] == "heap":
            g, h = step.value
            f = (g or 0) + h
            key, detail = (
                (-f, -h, -self.time),
                f"h={h:g}" if g is None else f"g={g:g} h={h:g} f={f:g}",
            )
            if not self.label_names:
                self._show(cell, note=f"{f:g}")
        self.waiting[cell] += 1
        self._insert(holder, key, cell, detail or self._labels_of(cell))
        self._settle(cell)
        with_detail = f" with {detail}" if detail else ""
        if step.parent is None:
            return f"Put {name} on the {holder}{with_detail}."
        return (
            f"From {cell_name(step.parent)}, discover {name}: it joins the {holder}{with_detail}."
        )

    def _take(self, step: Step, cell: int, name: str) -> str:
        was_expanded = cell in self.expanded
        self._pop(str(step.holder))
        self.waiting[cell] -= 1
        self.expanded.add(cell)
        self._settle(cell)
        taken = f"Take {name} from the {step.holder}"
        if self.trace.components:
            return f"{taken}."
        self.focus, self.fan = cell, ""
        if step.cell in self.board.goals:
            return f"{taken}: it is a goal."
        return f"{taken}: it was expanded before, so pass it by." if was_expanded else f"{taken}."

    def _expand(self, step: Step, cell: int, name: str) -> str:
        if step.holder:
            self._take(step, cell, name)
        self.expanded.add(cell)
        self._settle(cell)
        self.focus, self.fan = cell, "in" if step.value == "backward" else "out"
        action = (
            f"Take {name} from the {step.holder} and expand it" if step.holder else f"Expand {name}"
        )
        return f"{action} backwards." if self.fan == "in" else f"{action}{self._prospects(cell)}."

    def _enter(self, step: Step, cell: int, name: str) -> str:
        self._link(step, cell)
        self.trail[cell] = None
        self._insert(_TRAIL, (self.time,), cell, "")
        self._settle(cell)
        self.focus, self.fan = cell, "out" if step.value else ""
        action = (
            f"Go from {cell_name(step.parent)} to {name}" if step.parent else f"Begin at {name}"
        )
        if step.cell in self.board.goals:
            return f"{action}: it is a goal."
        return f"{action}{self._prospects(cell)}." if step.value else f"{action}, and no deeper."

    def _leave(self, step: Step, cell: int, name: str) -> str:
        self.trail.pop(cell, None)
        self._pop(_TRAIL)
        self._settle(cell)
        self.focus, self.fan = next(reversed(self.trail), -1), "out"
        back = f"; go back to {cell_name(self.board.cell_at(self.focus))}" if self.trail else ""
        return f"{name} is {'finished' if self.trace.components else 'a dead end'}{back}."

    def _label(self, step: Step, cell: int, name: str) -> str:
        if step.holder == "component" and isinstance(step.value, int):
            self._show(cell, group=abs(step.value))
            return f"{name} belongs to component {step.value}."
        labels = self.labels[cell]
        verb = "becomes" if step.holder in labels else "is"
        labels[str(step.holder)] = step.value
        self._show(cell, note="/".join(str(labels[n]) for n in self.label_names if n in labels))
        for holder in self.trace.frontiers:  # its row, if it is waiting, shows its labels too
            keys, key = self.keys[holder], self.entries.get((holder, cell), ())
            if key and keys[(place := bisect.bisect_left(keys, key)) : place + 1] == [key]:
                self._pop(holder, place)
                self._insert(holder, key, cell, self._labels_of(cell))
        return f"The {step.holder} of {name} {verb} {step.value}."

    def _restart(self, step: Step, cell: int, name: str) -> str:
        for holder, keys in self.keys.items():
            while keys:
                self._pop(holder)
        self.change.looks, self.looks = dict.fromkeys(self.looks, Look()), {}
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
        if not self.label_names:
            self._show(cell, note=str(self.depth[cell]))
        if parent >= 0:
            self.change.move = (cell, parent) if self.fan == "in" else (parent, cell)

    def _settle(self, cell: int) -> None:
        if cell in self.trail:
            self._show(cell, state="trail")
        elif self.waiting[cell] > 0 and cell not in self.expanded:
            self._show(cell, state="frontier")
        else:
            self._show(
                cell,
                state="expanded" if self.trace.frontiers or _TRAIL not in self.keys else "dead_end",
            )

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

    def _counts(self) -> tuple[int, int]:
        return self.expansions, sum(
            len(self.keys[name]) for name in self.trace.frontiers or self.keys
        )
