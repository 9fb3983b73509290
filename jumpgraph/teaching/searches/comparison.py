"""Searches beside each other, as a table: on one problem, or on many."""

from collections.abc import Iterator, Sequence

import numpy as np

from jumpgraph.analysis.cell_table import Columns
from jumpgraph.board import Floats
from jumpgraph.support.spreadsheets import csv_text
from jumpgraph.support.words import cell_name, figure, printable
from jumpgraph.teaching.searches.summaries import hint_for
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.text.batch import rows_of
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


def scenario_lines(table: Columns) -> Iterator[str]:
    """A line for each search of `compare`. Published costs may have only two decimals."""
    cost, least = table["cost"], table["least_cost"]
    agrees = np.isclose(cost, least, rtol=1e-5, atol=0.006, equal_nan=True)
    excess = np.where(agrees & ~np.isnan(cost), 0, cost - least)
    runs = {name: table["algorithm"] == name for name in table["algorithm"]}

    def means(numbers: Floats) -> list[str]:
        known = (numbers[rows & ~np.isnan(numbers)] for rows in runs.values())
        return [f"{some.mean():,.2f}" if len(some) else "-" for some in known]

    columns = {
        "algorithm": list(map(printable, runs)),
        "costs that agree": [f"{agrees[r].sum():,} of {r.sum():,}" for r in runs.values()],
        "mean excess": means(excess),
        "mean expanded": means(table["expanded"]),
    }
    yield from table_lines(columns, numbers=columns.keys() - {"algorithm"})


def scenario_csv(table: Columns) -> str:
    rows = (row | {end: cell_name(row[end]) for end in ("start", "goal")} for row in rows_of(table))
    return csv_text([table, *map(dict.values, rows)]).removesuffix("\n")


def _in_short(trace: Trace) -> str:
    if trace.path is None:
        return trace.result
    measure = trace.measure
    return f"{figure(trace.excess)} {measure.too_much}" if trace.excess else measure.best


def _known(number: float | None) -> str:
    return "-" if number is None else figure(number)
