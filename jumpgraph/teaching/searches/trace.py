"""A Trace: what a search did, step by step, and how well it did."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.costs import Costs
from jumpgraph.board import Cell, Cells
from jumpgraph.support.words import as_sentence
from jumpgraph.teaching.routes.judge import Judge
from jumpgraph.teaching.routes.results import Ending
from jumpgraph.teaching.running.sources import Listing
from jumpgraph.teaching.searches.key import answer_table, rows_of
from jumpgraph.teaching.searches.replay import Replay
from jumpgraph.teaching.searches.steps import (
    COMPONENT,
    Step,
    expands,
    is_row,
    labels_in,
    shows_frontier,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Trace(Ending):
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
    start: Cell
    steps: tuple[Step, ...]
    frontiers: dict[str, str]
    listing: Listing
    helpers: tuple[Listing, ...]  # of other files that ran
    analysis: Analysis
    cost_by: str
    is_printed: bool  # the answer was, and nothing was returned
    is_tour: bool
    returned: str | None  # the value, as Python shows it
    procedure: str  # the search's name, if it is one of ours
    directions: tuple[str, ...]  # in the order of trying
    given: dict[str, str]  # plain data, such as `grid`
    weight: float  # of the estimate
    has_own_estimate: bool
    result: str = ""  # the words of `summary` after the name

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in ("status", "path", "error"))
        return f"Trace(algorithm={self.algorithm!r}, {', '.join(shown)})"

    @cached_property
    def order(self) -> Cells:
        """The cells in the order in which the search looked at their moves."""
        return tuple(s.cell or () for s in self.steps if expands(s) or s.kind == "read")

    @cached_property
    def deed(self) -> str:
        """What it was seen to do with a cell: "expanded", "read" or "looked at"."""
        if not self.given or any(map(expands, self.steps)):
            return "expanded"
        return "read" if self.order else "looked at"

    @property
    def expanded(self) -> int | None:
        """How many times the search expanded a cell."""
        return len(self.order) if self.deed == "expanded" else None

    @cached_property
    def is_unseen(self) -> bool:
        """Whether it read no cell of what it was given, or only all in turn, as a copy does."""
        if self.expanded is not None or any(not is_row(step) for step in self.steps):
            return False
        cells = [step.cell or () for step in self.steps]
        sweep = sorted(set(cells))
        is_whole = len(sweep) >= (~self.analysis.board.walls).sum()
        return not cells or (is_whole and cells == sweep * (len(cells) // len(sweep)))

    @property
    def place(self) -> str:
        """Where it ended, if that is known."""
        file, line = self.raised_at or (self.listing.file, self.last_line)
        return f"{file}, line {line}" if file and line else ""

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

    @property
    def has_no_estimate(self) -> bool:
        """Whether it goes by our estimate, and a price of 0 makes that 0 everywhere."""
        is_ours = self.procedure in ("astar", "greedy") and not self.has_own_estimate
        return is_ours and self.measure.least_price == 0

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
        rows = rows_of(self.steps, self.frontiers)
        return answer_table(rows, self.steps, self.frontiers, self.analysis.board)

    @property
    def measure(self) -> Costs:
        return self.analysis.costs(self.cost_by)

    @property
    def cost(self) -> float | None:
        """Of the path, by the measure that the search was given."""
        if self.claim is not None:
            least = self.least_cost or 0
            is_rounded = any(self.claim == round(least, digits) for digits in range(2, 12))
            return None if self.claim is True else least if is_rounded else self.claim
        if self.path is None:
            return None
        return self.measure.of_path(self.path) + len(self.spare_marks)

    @property
    def least_cost(self) -> float | None:
        """Of any path from the start, by the analysis."""
        return self.measure.least_from(self.start)

    @property
    def excess(self) -> float:
        """How much more its path costs than the best."""
        return Judge(self.analysis, self.start, self.measure).excess(self.cost or 0)

    @cached_property
    def components(self) -> dict[Cell, int]:
        """The labels that the search gave under the name "component", as `tarjan` does."""
        return labels_in(self.steps, COMPONENT)

    @property
    def shortest(self) -> int | None:
        """The length of a shortest path from the start, by the analysis."""
        least = self.analysis.costs("moves").least_from(self.start)
        return None if least is None else int(least)

    @property
    def has_missed_a_path(self) -> bool:
        return self.status == "no_path" and self.shortest is not None

    @property
    def summary(self) -> str:
        """The result in a sentence, measured against the best path."""
        return as_sentence(f"{self.algorithm} {self.result}")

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
