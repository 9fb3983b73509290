"""Several searches of one board, as a table."""

from collections.abc import Iterator, Sequence

from jumpgraph.support.words import figure
from jumpgraph.teaching.searches.summaries import hint_for
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.text.console import table_lines


def comparison_lines(traces: Sequence[Trace]) -> Iterator[str]:
    columns = {
        "algorithm": [trace.algorithm for trace in traces],
        "path length": [_known(len(t.path) - 1 if t.path else None) for t in traces],
        "cost": [_known(trace.cost if trace.path else None) for trace in traces],
        "expanded": [_known(trace.expanded) for trace in traces],
        "largest frontier": [_known(trace.largest_frontier) for trace in traces],
        "result": list(map(_in_short, traces)),
    }
    if all(trace.measure.are_moves for trace in traces):
        del columns["cost"]
    yield from table_lines(columns, numbers=columns.keys() - {"algorithm", "result"})
    yield from filter(None, {hint_for(trace) for trace in traces})


def _in_short(trace: Trace) -> str:
    if trace.path is None:
        return trace.result
    measure = trace.measure
    return f"{figure(trace.excess)} {measure.too_much}" if trace.excess else measure.best


def _known(number: float | None) -> str:
    return "-" if number is None else figure(number)
