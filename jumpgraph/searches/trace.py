"""A Trace: what a search did, step by step, and how well it did."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis
from jumpgraph.board import Cell, Cells
from jumpgraph.paths import least_length
from jumpgraph.searches.frontiers import answer_table, frontier_sizes
from jumpgraph.searches.steps import Step, expands, labels_in
from jumpgraph.words import cell_name, counted, listed

_SUSPICIOUS = 20  # expansions of one cell: the search may have forgotten to mark it


@dataclass(frozen=True)
class Listing:
    """A function's source, and the number of its first line in its file."""

    lines: tuple[str, ...] = ()
    first_line: int = 1


@dataclass(frozen=True, eq=False)
class Trace:
    """The record of one search. `status` is "found", "no_path", "step_limit" or "error".

    `frontiers` gives the kind of each container that the steps name: "queue", "stack", "heap",
    or "inferred" for a function that keeps its frontier in containers of its own.

    >>> import jumpgraph as jg
    >>> trace = jg.search(jg.Board([[2, 1, 1, 0]], starts=[(0, 0)]), "bfs")
    >>> trace.status, trace.path, trace.expanded
    ('found', ((0, 0), (0, 2), (0, 3)), 3)
    >>> [step.kind for step in trace.steps[:3]]
    ['discover', 'expand', 'discover']
    """

    algorithm: str
    status: str
    path: Cells | None
    error: str | None
    start: Cell = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    frontiers: dict[str, str] = field(repr=False)
    listing: Listing = field(repr=False)
    analysis: Analysis = field(repr=False)
    cost_by: str = field(default="moves", repr=False)
    last_line: int | None = field(default=None, repr=False)  # where it saw the goal, or failed
    rejected_path: Cells = field(default=(), repr=False)

    @cached_property
    def order(self) -> Cells:
        """The cells in the order in which the search looked at their moves."""
        return tuple(step.cell or () for step in self.steps if expands(step))

    @property
    def expanded(self) -> int:
        """How many times the search looked at a cell's moves."""
        return len(self.order)

    @cached_property
    def largest_frontier(self) -> int:
        """The most cells that waited at once; without a frontier, the longest trail."""
        return max(frontier_sizes(self.steps, bool(self.frontiers)), default=0)

    @cached_property
    def times(self) -> dict[Cell, tuple[int, int]]:
        """When `dfs_forest` discovered and finished each cell."""
        discovery, finish = (labels_in(self.steps, name) for name in ("discovery", "finish"))
        return {cell: (time, finish[cell]) for cell, time in discovery.items() if cell in finish}

    @cached_property
    def edge_classes(self) -> dict[tuple[Cell, Cell], str]:
        """Whether `dfs_forest` found each edge to be "tree", "back", "forward" or "cross"."""
        return {(s.parent or (), s.cell or ()): s.value for s in self.steps if s.kind == "edge"}

    def table(self) -> dict[str, list[Any]]:
        """The columns of the answer key, with a row for each expansion.

        >>> import jumpgraph as jg
        >>> jg.search(jg.Board([[2, 1, 1, 0]], starts=[(0, 0)])).table()["frontier"]
        [((0, 2),), ((0, 1), (0, 3)), ((0, 3),)]
        """
        return answer_table(self.steps, self.frontiers)

    @property
    def cost(self) -> int | None:
        """Of the path: its number of moves, or the sum of its jumps if the cost is "length"."""
        if self.path is None or self.cost_by == "moves":
            return len(self.path) - 1 if self.path else None
        return sum(int(self.analysis.board.jumps[cell]) for cell in self.path[:-1])

    @cached_property
    def least_cost(self) -> int | None:
        """Of any path from the start, by the analysis."""
        if self.cost_by == "moves":
            return self.shortest
        return least_length(self.analysis.graph, self.analysis.board.index_of(self.start))

    @cached_property
    def components(self) -> dict[Cell, int]:
        """The labels that the search gave under the name "component", as `tarjan` does."""
        return labels_in(self.steps, "component")

    @property
    def shortest(self) -> int | None:
        """The length of a shortest path from the start, by the analysis."""
        distance = int(self.analysis.goal_paths.distance[self.analysis.board.index_of(self.start)])
        return distance if distance >= 0 else None

    @property
    def summary(self) -> str:
        """The result in a sentence, measured against the best path."""
        return f"{self.algorithm} {result_of(self)}."

    def to_dict(self) -> dict[str, Any]:
        """One entry of `jumpgraph search --json`."""
        facts: tuple[str, ...] = (
            "algorithm",
            "status",
            "path",
            "shortest",
            "expanded",
            "largest_frontier",
            "error",
        )
        facts += ("cost", "least_cost")
        return {name: getattr(self, name) for name in facts} | {
            "steps": [
                {name: value for name, value in step._asdict().items() if value is not None}
                for step in self.steps
            ]
        }


def result_of(trace: Trace) -> str:
    """What the search did, as the words that follow its name."""
    if trace.status == "error":
        return f"failed: {trace.error}"
    if trace.status == "step_limit":
        stopped = f"was stopped after {counted(len(trace.steps), 'step')}"
        for cell, times in Counter(s.cell for s in trace.steps if expands(s)).most_common(1):
            if times > _SUSPICIOUS:
                stopped += f"; it had expanded {cell_name(cell or ())} {times:,} times"
        return stopped
    if trace.path is not None:
        path, extra = (
            counted(len(trace.path) - 1, "move"),
            (trace.cost or 0) - (trace.least_cost or 0),
        )
        best = "shortest" if trace.cost_by == "moves" else "cheapest"
        path += "" if trace.cost_by == "moves" else f" and length {trace.cost:,}"
        return f"found a path of {path}, " + (
            f"{extra:,} more than the {best}" if extra else f"which is the {best}"
        )
    if trace.components:
        count = counted(len(set(trace.components.values())), "strongly connected component")
        is_alike = all(trace.analysis.component_labels[c] == n for c, n in trace.components.items())
        unlike = ", numbered in the order found (analyze numbers them by their first cells)"
        return f"found {count}" + ("" if is_alike else unlike)
    if trace.status == "found":
        classes = Counter(map(str, trace.edge_classes.values())).most_common()
        counts = ": " + listed([f"{n:,} {name}" for name, n in classes]) if classes else ""
        edges = counted(len(trace.edge_classes), "edge")
        return f"visited {counted(trace.expanded, 'cell')}, and classed {edges}{counts}"
    if trace.shortest is None:
        return "found no path, and there is none"
    reachable = np.count_nonzero(np.isfinite(trace.analysis.distance_from(trace.start)))
    if len(set(trace.order)) >= reachable > 1:  # it went past the goal, so it sought none
        return f"visited {counted(len(set(trace.order)), 'cell')}, all that it can reach"
    return f"found no path, but there is one of {counted(trace.shortest, 'move')}"
