"""Several searches of one board, as a table."""

from collections.abc import Iterator, Sequence

from jumpgraph.searches.trace import Trace, hint_for, result_of
from jumpgraph.support.words import printable


def comparison_lines(traces: Sequence[Trace]) -> Iterator[str]:
    wide = max(len("algorithm"), *(len(trace.algorithm) for trace in traces))
    has_cost = any(trace.cost_by == "length" for trace in traces)

    def row(name: str, moves: str, cost: str, expanded: str, frontier: str, result: str) -> str:
        cost = f"  {cost:>6}" if has_cost else ""
        return f"{name:<{wide}}  {moves:>11}{cost}  {expanded:>8}  {frontier:>16}  {result}"

    yield row("algorithm", "path length", "cost", "expanded", "largest frontier", "result")
    for trace in traces:
        moves = "-"
        cost = "-"
        result = result_of(trace)
        if trace.path is not None and trace.cost is not None:
            extra = trace.cost - (trace.least_cost or 0)
            worse, best = ("too dear", "cheapest") if has_cost else ("too long", "shortest")
            moves = f"{len(trace.path) - 1:,}"
            cost = f"{trace.cost:,}"
            result = f"{extra:,} {worse}" if extra else best
        counts = _known(trace.expanded), _known(trace.largest_frontier)
        yield printable(row(trace.algorithm, moves, cost, *counts, result))
    yield from filter(None, {hint_for(trace) for trace in traces})


def _known(count: int | None) -> str:
    return "-" if count is None else f"{count:,}"
