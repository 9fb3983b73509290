"""A board on which a function fails, and the facts that show it."""

from dataclasses import dataclass, field
from functools import cached_property

from jumpgraph.board import Board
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
    def right(self) -> Trace:
        return search(self.trace.analysis, "dijkstra", cost=self.trace.cost_by)

    def facts(self, subject: str = "It") -> dict[str, str]:
        """Beside a right answer, the `subject` must be the function's name."""
        trace, best = self.trace, self.right.path
        facts = {}
        if trace.given:
            given = (f"{name} = {data}" for name, data in trace.given.items())
            facts[f"{subject} was given"] = "; ".join(given)
        verb = "printed" if trace.is_printed else "returned"
        facts[f"{subject} {verb}"] = trace.returned or "nothing"
        facts["Right is"] = (
            f"{list(best)}, {trace.measure.size_of(best)}" if best else "None: there is no path"
        )
        why = "Why" if subject == "It" else f"About {subject}"
        facts[why] = as_sentence(capitalized(self.reason))
        file, line = trace.raised_at or (trace.listing.file, self.line)
        listing = next(one for one in (trace.listing, *trace.helpers) if one.file == file)
        if code := listing.text_of(line):
            facts[trace.place if trace.helpers or subject != "It" else f"Line {line}"] = code
        return facts
