"""What waits on the frontier during a trace, in which order; and the answer key that shows it.

A stack or a heap may hold a cell twice. The entry that leaves later is stale, and is not counted.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jumpgraph.board import Cell
from jumpgraph.searches.steps import Step, expands, labels_in

Key = tuple[float, ...]  # of two entries, the one with the smaller key leaves first
Kinds = Mapping[str, str]  # of each frontier, by its name


def frontier_sizes(steps: Sequence[Step], has_frontier: bool) -> Iterator[int]:
    """After each step, how many cells wait; without a frontier, how long the trail is."""
    waiting, depth = set(), 0
    for kind, cell, _, holder, _, _ in steps:
        if kind == "discover":
            waiting.add((holder, cell))
        elif kind in ("take", "expand"):
            waiting.discard((holder, cell))
        elif kind == "restart":
            waiting, depth = set(), 0
        depth += (kind == "enter") - (kind == "leave")
        yield len(waiting) if has_frontier else depth


def leaving_order(steps: Sequence[Step], kinds: Kinds) -> dict[int, Key]:
    """A key for each entry, by the number of the step that discovers it.

    Of an inferred frontier, only the cells that are expanded later are known to have waited.
    """
    keys, next_expansion = dict[int, Key](), dict[Cell | None, int]()
    for time, step in reversed(list(enumerate(steps))):
        kind = kinds.get(step.holder or "")
        if step.kind == "expand":
            next_expansion[step.cell] = time
        elif step.kind == "discover" and kind == "heap":
            g, h = step.value
            keys[time] = (g or 0) + h, h, time
        elif step.kind == "discover" and kind != "inferred":
            keys[time] = (-time if kind == "stack" else time,)
        elif step.kind == "discover" and step.cell in next_expansion:
            keys[time] = (next_expansion[step.cell],)
    return keys


def priority_names(steps: Sequence[Step], kinds: Kinds) -> str:
    """Which of g, h and f a search's heap goes by."""
    pairs = [s.value for s in steps if s.kind == "discover" and kinds[s.holder or ""] == "heap"]
    has_g, has_h = any(g is not None for g, _ in pairs), any(g is None or h for g, h in pairs)
    return "g" * has_g + "h" * has_h + "f" * (has_g and has_h)


def priorities(step: Step, names: str) -> dict[str, float]:
    g, h = step.value
    return {name: {"g": g or 0, "h": h, "f": (g or 0) + h}[name] for name in names}


def row_ends(steps: Sequence[Step]) -> list[int]:
    """For each expansion, the number of steps up to the last that follows directly from it."""
    ends: list[int] = []
    for count, step in enumerate(steps, start=1):
        if expands(step):
            ends.append(count)
        elif ends and ends[-1] == count - 1 and step.kind in ("discover", "label", "edge"):
            ends[-1] = count
    return ends


def answer_table(steps: Sequence[Step], kinds: Kinds) -> dict[str, list[Any]]:
    """Without a frontier, "frontier" is the trail, and a cell discovers those entered from it."""
    keys, names, ends = (
        leaving_order(steps, kinds),
        priority_names(steps, kinds),
        set(row_ends(steps)),
    )
    table: dict[str, list[Any]] = {
        name: [] for name in ("step", "cell", *names, "discovered", "frontier")
    }
    waiting = defaultdict[str | None, dict[Cell | None, int]](dict)  # each cell's first to leave
    trail, row_of, holder = list[Cell | None](), dict[Cell | None, int](), next(iter(kinds), None)
    for time, step in enumerate(steps):
        entries, found_by = waiting[step.holder], row_of.get(step.parent)
        if step.kind == "restart":
            waiting.clear()
            trail.clear()
        elif step.kind == "discover" and time in keys:
            entries[step.cell] = min(entries.get(step.cell, time), time, key=keys.__getitem__)
        elif step.kind == "enter":
            trail.append(step.cell)
        elif step.kind == "leave":
            del trail[-1:]
        if found_by is not None and step.kind in ("discover", "enter"):
            table["discovered"][found_by] += (step.cell,)
        taken = entries.pop(step.cell, None) if step.kind in ("take", "expand") else None
        if expands(step):
            row_of[step.cell], holder = len(table["cell"]), step.holder or holder
            values = priorities(steps[taken], names) if names and taken is not None else {}
            row = {"step": len(table["cell"]) + 1, "cell": step.cell, "discovered": (), **values}
            for name in table.keys() - {"frontier"}:
                table[name].append(row.get(name))
        if time + 1 in ends:
            in_order = [
                steps[at].cell for at in sorted(waiting[holder].values(), key=keys.__getitem__)
            ]
            table["frontier"].append(tuple(in_order or trail[::-1]))
    for name in dict.fromkeys(str(step.holder) for step in steps if step.kind == "label"):
        labels = labels_in(steps, name)
        table.setdefault(name, [labels.get(cell) for cell in table["cell"]])
    return table
