"""The answer key of a search: a row for each expansion, as a student would write it by hand."""

from collections.abc import Sequence
from typing import Any

from jumpgraph.board import Cell, Cells
from jumpgraph.searches.replay import Kinds, Replay
from jumpgraph.searches.steps import Step, is_row, label_names, labels_in, shows_frontier


def priority_names(steps: Sequence[Step], kinds: Kinds) -> list[str]:
    """Which of g, h and f a search's heap goes by."""
    pairs = [s.value for s in steps if s.kind == "discover" and kinds[str(s.holder)] == "heap"]
    has_g = any(g is not None for g, _ in pairs)
    has_h = any(g is None or h for g, h in pairs)
    is_used = {"g": has_g, "h": has_h, "f": has_g and has_h}
    return [name for name in is_used if is_used[name]]


def priorities(discovery: Step, names: list[str]) -> dict[str, float]:
    """Nothing, unless the cell joined a heap."""
    if discovery.value is None:
        return {}
    g, h = discovery.value
    values = {"g": g or 0, "h": h, "f": (g or 0) + h}
    return {name: values[name] for name in names}


def row_ends(steps: Sequence[Step]) -> list[int]:
    """For each expansion, the number of steps up to the last that follows directly from it."""
    ends: list[int] = []
    for count, step in enumerate(steps, start=1):
        if is_row(step):
            ends.append(count)
        elif ends and ends[-1] == count - 1 and step.kind in ("discover", "label", "edge"):
            ends[-1] = count
    return ends


def answer_table(steps: Sequence[Step], kinds: Kinds) -> dict[str, list[Any]]:
    """Without a frontier, "frontier" is the trail, and a cell discovers those entered from it.

    Without a trail either, both are unknown, and hold None.
    """
    names = priority_names(steps, kinds)
    rows = _rows(steps, kinds, names)
    headings = ("step", "cell", *names, "discovered", "frontier")
    table = {heading: [row.get(heading) for row in rows] for heading in headings}
    for name in label_names(steps):
        labels = labels_in(steps, name)
        heading = f"{name} (label)" if name in table else name
        table[heading] = [labels.get(row["cell"]) for row in rows]
    return table


def _rows(steps: Sequence[Step], kinds: Kinds, names: list[str]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    row_of: dict[Cell | None, dict[str, Any]] = {}
    ends = set(row_ends(steps))
    holder = next(iter(kinds), None)  # the frontier that a cell was last taken from
    is_known = shows_frontier(steps)
    replay = Replay(kinds)
    for count, step in enumerate(replay.play(steps), start=1):
        if step.kind in ("discover", "enter") and step.parent in row_of:
            row_of[step.parent]["discovered"] += (step.cell,)
        if is_row(step):
            row: dict[str, Any] = {"step": len(rows) + 1, "cell": step.cell}
            if is_known:
                row["discovered"] = ()
            if step.holder is not None and replay.changed:
                holder = step.holder
                row |= priorities(replay.changed[0].step, names)
            rows.append(row)
            row_of[step.cell] = row
        if count in ends and is_known:
            rows[-1]["frontier"] = _frontier_or_trail(replay, holder)
    return rows


def _frontier_or_trail(replay: Replay, holder: str | None) -> Cells:
    waiting = [] if holder is None else replay.frontiers[holder].in_order()
    return tuple(entry.cell for entry in waiting or reversed(replay.trail))
