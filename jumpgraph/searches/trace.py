"""A Trace: what a search did, step by step, and how well it did."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jumpgraph.analysis import Analysis
from jumpgraph.board import Cell, Cells
from jumpgraph.searches.steps import Step
from jumpgraph.words import cell_name, counted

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

    @cached_property
    def expanded(self) -> int:
        """How many times the search looked at a cell's moves."""
        return sum(map(expands, self.steps))

    @cached_property
    def largest_frontier(self) -> int:
        """The most cells that waited at once; without a frontier, the longest trail."""
        size = largest = 0
        for step in self.steps:
            if step.kind == "restart":
                size = 0
            elif self.frontiers:
                taken = step.kind in ("take", "expand") and step.holder is not None
                size += (step.kind == "discover") - taken
            else:
                size += (step.kind == "enter") - (step.kind == "leave")
            largest = max(largest, size)
        return largest

    @cached_property
    def components(self) -> dict[Cell, int]:
        """The labels that the search gave under the name "component", as `tarjan` does."""
        return components_in(self.steps)

    @property
    def shortest(self) -> int | None:
        """The length of a shortest path from the start, by the analysis."""
        distance = int(self.analysis.goal_paths.distance[self.analysis.board.index_of(self.start)])
        return distance if distance >= 0 else None

    @property
    def summary(self) -> str:
        """The result in a sentence, measured against the shortest path."""
        return f"{self.algorithm} {result_of(self)}."

    def to_dict(self) -> dict[str, Any]:
        """One entry of `jumpgraph search --json`."""
        facts = ("algorithm", "status", "path", "shortest", "expanded", "largest_frontier", "error")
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
        moves = len(trace.path) - 1
        extra = moves - (trace.shortest or 0)
        verdict = f"{extra:,} more than the shortest" if extra else "which is the shortest"
        return f"found a path of {counted(moves, 'move')}, {verdict}"
    if trace.components:
        count = len(set(trace.components.values()))
        return f"found {counted(count, 'strongly connected component')}"
    if trace.shortest is None:
        return "found no path, and there is none"
    return f"found no path, but there is one of {counted(trace.shortest, 'move')}"


def expands(step: Step) -> bool:
    return step.kind == "expand" or (step.kind == "enter" and bool(step.value))


def components_in(steps: "tuple[Step, ...] | list[Step]") -> dict[Cell, int]:
    labels = (step for step in steps if step.kind == "label" and step.holder == "component")
    return {step.cell: step.value for step in labels if step.cell is not None}
