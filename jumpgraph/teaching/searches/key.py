"""The answer key of a search: a row for each expansion, as a student would write it by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from jumpgraph.analysis.costs import plain
from jumpgraph.board import Board, Cell
from jumpgraph.support.words import cell_name, figure
from jumpgraph.teaching.searches.replay import Entry, Kinds, Replay
from jumpgraph.teaching.searches.steps import Step, is_row, label_names, labels_in, shows_frontier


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


@dataclass
class KeyRow:
    """An expansion or a look, and the state after all that follows directly from it."""

    cell: Cell
    parent: Cell | None  # on the trail
    priorities: dict[str, float] = field(default_factory=dict)
    discovered: list[Cell] = field(default_factory=list)  # or entered from it, at any later time
    waiting: list[Step] = field(default_factory=list)  # those that made the frontier, or the trail
    labels: dict[str, Any] = field(default_factory=dict)  # that the cell has so far


def rows_of(steps: Sequence[Step], kinds: Kinds) -> list[KeyRow]:
    rows: list[KeyRow] = []
    row_of: dict[Cell | None, KeyRow] = {}
    labels: defaultdict[Cell | None, dict[str, Any]] = defaultdict(dict)
    names = priority_names(steps, kinds)
    for step, replay, waiting in _moments(steps, kinds):
        if step.kind in ("discover", "enter") and step.parent in row_of:
            row_of[step.parent].discovered.append(step.cell or ())
        if step.kind == "label":
            labels[step.cell][str(step.holder)] = step.value
        if is_row(step):
            rows.append(KeyRow(step.cell or (), step.parent))
            row_of[step.cell] = rows[-1]
            if step.holder is not None and replay.changed:
                rows[-1].priorities = priorities(replay.changed[0].step, names)
        if waiting is not None:
            rows[-1].waiting = [entry.step for entry in sorted(waiting)]
            rows[-1].labels = dict(labels[rows[-1].cell])
    return rows


def cells_listed(steps: Sequence[Step], kinds: Kinds) -> int:
    """The cells in all the rows' frontiers. They are quicker to count than to list."""
    return sum(len(waiting) for _, _, waiting in _moments(steps, kinds) if waiting)


def waiting_after(steps: Sequence[Step], kinds: Kinds, row: int) -> list[str]:
    """The frontier or the trail of one row, counted from 1."""
    ends = (waiting for _, _, waiting in _moments(steps, kinds) if waiting is not None)
    entries = sorted(next(islice(ends, row - 1, None)))
    return described([entry.step for entry in entries], priority_names(steps, kinds))


def described(waiting: list[Step], names: list[str]) -> list[str]:
    """Each cell, with the number by which it waits if it is on a heap."""
    cells = []
    for step in waiting:
        values = priorities(step, names[-1:]) if step.kind == "discover" else {}
        ranks = (f" {name}={figure(value, grouped=False)}" for name, value in values.items())
        cells.append(cell_name(step.cell or ()) + "".join(ranks))
    return cells


def _moments(
    steps: Sequence[Step], kinds: Kinds
) -> Iterator[tuple[Step, Replay, Collection[Entry] | None]]:
    """Each step, once applied. At the end of a row, also the frontier last used, or the trail."""
    ends = set(row_ends(steps))
    holder = next(iter(kinds), None)
    replay = Replay(kinds)
    for count, step in enumerate(replay.play(steps), start=1):
        if is_row(step) and step.holder is not None:
            holder = step.holder
        if count in ends:
            frontier = replay.frontiers[holder].entries.values() if holder is not None else ()
            yield step, replay, frontier or replay.trail
        else:
            yield step, replay, None


def answer_table(
    rows: list[KeyRow], steps: Sequence[Step], kinds: Kinds, board: Board
) -> dict[str, list[Any]]:
    """Without a frontier, "frontier" is the trail, and a cell discovers those entered from it.

    Without a trail either, both are unknown, and hold None. Labels are the final ones.
    """
    is_known = shows_frontier(steps)
    table: dict[str, list[Any]] = {"step": list(range(1, len(rows) + 1))}
    table["cell"] = [row.cell for row in rows]
    if board.costs is not None:
        table["price"] = [plain(board.costs[row.cell]) for row in rows]
    for name in priority_names(steps, kinds):
        table[name] = [row.priorities.get(name) for row in rows]
    table["discovered"] = [tuple(row.discovered) if is_known else None for row in rows]
    table["frontier"] = [tuple(s.cell for s in row.waiting) if is_known else None for row in rows]
    for name in label_names(steps):
        labels = labels_in(steps, name)
        heading = f"{name} (label)" if name in (*table, "from", "looked at", "read") else name
        table[heading] = [labels.get(row.cell) for row in rows]
    return table
