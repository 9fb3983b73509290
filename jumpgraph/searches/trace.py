"""A Trace: what a search did, step by step, and how well it did."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.paths import least_lengths
from jumpgraph.board import Cell, Cells
from jumpgraph.searches.key import answer_table
from jumpgraph.searches.replay import Replay
from jumpgraph.searches.steps import COMPONENT, Step, expands, is_row, labels_in, shows_frontier
from jumpgraph.support.words import as_sentence, cell_name, counted, listed

_SUSPICIOUS = 20  # expansions of one cell: the search may have forgotten to mark it


@dataclass(frozen=True)
class Listing:
    """A function's source, and the number of its first line in its file."""

    lines: tuple[str, ...] = ()
    first_line: int = 1
    file: str = ""  # its name, without the folders

    def text_of(self, line: int | None) -> str:
        place = (line or 0) - self.first_line
        return self.lines[place].strip() if 0 <= place < len(self.lines) else ""


@dataclass(frozen=True, eq=False)
class Trace:
    """The record of one search. `status` is "found", "no_path", "step_limit" or "error".

    `frontiers` gives the kind of each container that the steps name: "queue", "stack" or "heap".
    A search that returns a cost or True in place of a path has that as its `claim`. A tour, such
    as `tarjan`, labels the whole board and seeks no goal. What is not known is None.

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
    last_line: int | None = field(default=None, repr=False)  # where it returned, or failed
    rejected_path: Cells = field(default=(), repr=False)
    is_tour: bool = field(default=False, repr=False)
    claim: bool | float | None = field(default=None, repr=False)
    fault: str | None = field(default=None, repr=False)  # the kind of an error, in a word
    returned: str | None = field(default=None, repr=False)  # the value, as Python shows it
    procedure: str = field(default="", repr=False)  # the search's name, if it is one of ours
    directions: tuple[str, ...] = field(default=(), repr=False)  # in the order of trying
    given: dict[str, str] = field(default_factory=dict, repr=False)  # plain data, such as `grid`

    @cached_property
    def order(self) -> Cells:
        """The cells in the order in which the search looked at their moves."""
        return tuple(step.cell or () for step in self.steps if expands(step))

    @property
    def expanded(self) -> int | None:
        """How many times the search looked at a cell's moves."""
        return None if self.given and not self.order else len(self.order)

    @cached_property
    def hides_frontier(self) -> bool:
        """Whether the search kept its cells in containers of its own, which we cannot see."""
        return bool(self.order or self.given) and not shows_frontier(self.steps)

    @cached_property
    def largest_frontier(self) -> int | None:
        """The most cells that waited at once; without a frontier, the longest trail."""
        if self.hides_frontier:
            return None
        replay = Replay(self.frontiers)
        return max((replay.size for _ in replay.play(self.steps)), default=0)

    @cached_property
    def times(self) -> dict[Cell, tuple[int, int]]:
        """When `dfs_forest` discovered and finished each cell."""
        discovery = labels_in(self.steps, "discovery")
        finish = labels_in(self.steps, "finish")
        return {cell: (time, finish[cell]) for cell, time in discovery.items() if cell in finish}

    @cached_property
    def edge_classes(self) -> dict[tuple[Cell, Cell], str]:
        """Whether `dfs_forest` found each edge to be "tree", "back", "forward" or "cross"."""
        return {(s.parent or (), s.cell or ()): s.value for s in self.steps if s.kind == "edge"}

    def table(self) -> dict[str, list[Any]]:
        """The columns of the answer key, with a row for each expansion, or else for each look.

        >>> import jumpgraph as jg
        >>> jg.search(jg.Board([[2, 1, 1, 0]], starts=[(0, 0)])).table()["frontier"]
        [((0, 2),), ((0, 1), (0, 3)), ((0, 3),)]
        """
        return answer_table(self.steps, self.frontiers)

    @property
    def cost(self) -> float | None:
        """Of the path: its number of moves, or the sum of its jumps if the cost is "length"."""
        if self.claim is not None:
            return None if self.claim is True else self.claim
        if self.path is None or self.cost_by == "moves":
            return len(self.path) - 1 if self.path else None
        return sum(int(self.analysis.board.jumps[cell]) for cell in self.path[:-1])

    @cached_property
    def least_cost(self) -> int | None:
        """Of any path from the start, by the analysis."""
        if self.cost_by == "moves":
            return self.shortest
        return (
            None if self.shortest is None else int(least_lengths(self.analysis.graph)[self.start])
        )

    @cached_property
    def components(self) -> dict[Cell, int]:
        """The labels that the search gave under the name "component", as `tarjan` does."""
        return labels_in(self.steps, COMPONENT)

    @property
    def shortest(self) -> int | None:
        """The length of a shortest path from the start, by the analysis."""
        distance = int(self.analysis.goal_paths.distance[self.analysis.board.index_of(self.start)])
        return distance if distance >= 0 else None

    @property
    def has_missed_a_path(self) -> bool:
        return self.status == "no_path" and self.shortest is not None

    @property
    def summary(self) -> str:
        """The result in a sentence, measured against the best path."""
        return as_sentence(f"{self.algorithm} {result_of(self)}")

    def to_dict(self) -> dict[str, Any]:
        """One entry of `jumpgraph search --json`."""
        return {
            "algorithm": self.algorithm,
            "status": self.status,
            "path": self.path,
            "shortest": self.shortest,
            "expanded": self.expanded,
            "largest_frontier": self.largest_frontier,
            "error": self.error,
            "cost": self.cost,
            "least_cost": self.least_cost,
            "steps": [
                {name: value for name, value in step._asdict().items() if value is not None}
                for step in self.steps
            ],
        }


def result_of(trace: Trace) -> str:
    """What the search did, as the words that follow its name."""
    if trace.status == "error":
        return f"failed: {trace.error}"
    if trace.status == "step_limit":
        return _of_a_stopped_search(trace)
    if trace.path is not None:
        return _of_a_path(trace, len(trace.path) - 1)
    if trace.claim is not None:
        return _of_a_claim(trace)
    if trace.is_tour:
        return _of_a_tour(trace)
    if trace.shortest is None:
        return "found no path, and there is none"
    return f"found no path, but there is one of {counted(trace.shortest, 'move')}"


def hint_for(trace: Trace) -> str:
    """How to see what a view of this trace leaves out."""
    if trace.is_tour or not trace.hides_frontier:
        return ""
    if not trace.steps:
        return "No step was seen. A copy of the board, such as np.array(grid), hides what is read."
    more = "the frontier and the search tree" if trace.order else "the frontier"
    return f"To see {more} too, use jg.Queue, jg.Stack, jg.Heap or jg.Trail."


def fault_of_claim(trace: Trace) -> str | None:
    """Why no path can bear out the cost, or the True, that a search returned."""
    if trace.claim is None:
        return None
    if trace.least_cost is None:
        return f"it returned {trace.claim}, but there is no path"
    if trace.claim is not True and trace.claim < trace.least_cost:
        return f"it returned {trace.claim}, but {_best(trace)}"
    return None


def _best(trace: Trace) -> str:
    if trace.cost_by == "length":
        return f"the cheapest path has length {trace.least_cost:,}"
    return f"the shortest path has {counted(trace.least_cost or 0, 'move')}"


def _of_a_claim(trace: Trace) -> str:
    if trace.claim is True:
        return "returned True, and there is a path"
    link = "and" if trace.claim == trace.least_cost else "but"
    return f"returned {trace.claim}, {link} {_best(trace)}"


def _of_a_stopped_search(trace: Trace) -> str:
    stopped = f"was stopped after {counted(len(trace.steps), 'step')}"
    cells = Counter(step.cell or () for step in trace.steps if is_row(step))
    for cell, times in cells.most_common(1):
        if times > _SUSPICIOUS:
            verb = "expanded" if trace.order else "looked at"
            stopped += f"; it had {verb} {cell_name(cell)} {times:,} times"
    if trace.last_line and trace.listing.file:
        stopped += f" ({trace.listing.file}, line {trace.last_line})"
    return stopped


def _of_a_path(trace: Trace, moves: int) -> str:
    found = f"found a path of {counted(moves, 'move')}"
    best = "shortest"
    if trace.cost_by == "length":
        found += f" and length {trace.cost:,}"
        best = "cheapest"
    extra = (trace.cost or 0) - (trace.least_cost or 0)
    return f"{found}, {extra:,} more than the {best}" if extra else f"{found}, which is the {best}"


def _of_a_tour(trace: Trace) -> str:
    if trace.components:
        count = counted(len(set(trace.components.values())), "strongly connected component")
        return f"found {count}"
    visited = f"visited {counted(len(trace.order), 'cell')}"
    if not trace.edge_classes:
        return visited
    classes = Counter(map(str, trace.edge_classes.values())).most_common()
    counts = listed([f"{count:,} {name}" for name, count in classes])
    return f"{visited}, and classed {counted(len(trace.edge_classes), 'edge')}: {counts}"
