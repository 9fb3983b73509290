"""Several searches of one board, as a table."""

from collections.abc import Iterator, Sequence

from jumpgraph.searches.trace import Trace, result_of
from jumpgraph.words import printable


def comparison_lines(traces: Sequence[Trace]) -> Iterator[str]:
    wide = max(len("algorithm"), *(len(trace.algorithm) for trace in traces))
    row = f"{{:<{wide}}}  {{:>11}}  {{:>8}}  {{:>16}}  {{}}".format
    yield row("algorithm", "path length", "expanded", "largest frontier", "result")
    for trace in traces:
        length, result = "-", result_of(trace)
        if trace.path is not None:
            moves = len(trace.path) - 1
            extra = moves - (trace.shortest or 0)
            length, result = f"{moves:,}", f"{extra:,} too long" if extra else "shortest"
        counts = f"{trace.expanded:,}", f"{trace.largest_frontier:,}"
        yield printable(row(trace.algorithm, length, *counts, result))
