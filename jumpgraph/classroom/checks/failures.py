"""A board on which a function fails, and the facts that show it."""

from dataclasses import dataclass, field
from functools import cached_property

from jumpgraph.board import Board, Cells
from jumpgraph.support.words import as_sentence, capitalized
from jumpgraph.teaching.searches.search import search
from jumpgraph.teaching.searches.trace import Trace


@dataclass(frozen=True)
class Failure:
    """`fault` is the kind of failure, in a word. `line` is in the function's file."""

    board: Board
    fault: str
    line: int | None
    reason: str
    trace: Trace = field(repr=False)

    @cached_property
    def right_path(self) -> Cells:
        return search(self.trace.analysis, "dijkstra", cost=self.trace.cost_by).path or ()

    @property
    def facts(self) -> dict[str, str]:
        trace, best = self.trace, self.right_path
        facts = {}
        if trace.given:
            facts["It was given"] = "; ".join(
                f"{name} = {data}" for name, data in trace.given.items()
            )
        facts["It printed" if trace.is_printed else "It returned"] = trace.returned or "nothing"
        facts["Right is"] = (
            f"{list(best)}, {trace.measure.size_of(best)}" if best else "None: there is no path"
        )
        facts["Why"] = as_sentence(capitalized(self.reason))
        if code := trace.listing.text_of(self.line):
            facts[f"Line {self.line}"] = code
        return facts
