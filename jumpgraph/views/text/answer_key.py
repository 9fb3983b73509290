"""A search as the table that a student fills in by hand: in Markdown, LaTeX or CSV."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from jumpgraph.searches.steps import is_row
from jumpgraph.searches.trace import Trace, hint_for
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.spreadsheets import csv_text, text_cell
from jumpgraph.support.words import cell_name, printable

MOST_ROWS = 10_000

_COLUMNS = ("step", "cell", "discovered", "frontier")
_LINES_A_PAGE = 36  # in LaTeX, whose plain tables do not break across pages
_CELLS_A_LINE = 4
_LATEX = {char: rf"\{char}" for char in "#$%&_"} | {
    char: rf"\texttt{{\symbol{{{ord(char)}}}}}" for char in '\\^~{}<>|"'
}


def answer_key(traces: Sequence[Trace], format: str) -> str:
    """`format` is "md", "tex" or "csv"."""
    if (rows := max(sum(map(is_row, trace.steps)) for trace in traces)) > MOST_ROWS:
        raise JumpgraphError(f"a key of {rows:,} rows is too long; the limit is {MOST_ROWS:,}")
    if format == "csv":
        return _csv(traces)
    write = _markdown if format == "md" else _latex
    return "\n".join(line for trace in traces for line in write(trace))


def _rows(trace: Trace) -> list[list[str]]:
    """The headings, and then the rows. What is not known has no column."""
    table = trace.table()
    if trace.hides_frontier:
        del table["discovered"], table["frontier"]
    if trace.expanded is None:
        table = {"looked at" if name == "cell" else name: table[name] for name in table}
    return [list(map(_text, row)) for row in [table, *zip(*table.values(), strict=True)]]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        is_cell = bool(value) and isinstance(value[0], int)
        return cell_name(value) if is_cell else " ".join(map(_text, value))
    return "" if value is None else printable(str(value))


def _ending(trace: Trace, arrow: str, escape: Callable[[str], str]) -> Iterator[str]:
    if trace.path is not None:
        yield from (f"Path: {f' {arrow} '.join(map(cell_name, trace.path))}", "")
        yield from (f"Cost: {trace.cost}", "")
    for name in dict.fromkeys(trace.edge_classes.values()):
        edges = [edge for edge, its_name in trace.edge_classes.items() if its_name == name]
        names = ", ".join(arrow.join(map(cell_name, edge)) for edge in edges)
        yield from (f"{escape(_text(name).capitalize())} edges: {names}", "")
    yield from (escape(printable(trace.summary)), "")
    if hint := hint_for(trace):
        yield from (escape(hint), "")


def _markdown(trace: Trace) -> Iterator[str]:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*\[\]|#<>&~]|\b_|_\b", r"\\\g<0>", text)

    headings, *rows = _rows(trace)
    yield from (f"## {escape(printable(trace.algorithm))} from {cell_name(trace.start)}", "")
    for row in [headings, ["---"] * len(headings), *rows]:
        yield f"| {' | '.join(map(escape, row))} |"
    yield from ("", *_ending(trace, "→", escape))


def _latex(trace: Trace) -> Iterator[str]:
    """It needs no package, and is ASCII, so `\\input` takes it into any article."""

    def escape(text: str) -> str:
        return "".join(_LATEX.get(char, char) for char in text.encode("ascii", "replace").decode())

    def line(row: list[str]) -> str:
        texts = (rf"\raggedright {escape(t)}" if " " in t else escape(t) for t in row)
        return " & ".join(texts) + r" \tabularnewline \hline"

    headings, *rows = _rows(trace)
    extra = sum(0.055 + 0.014 * len(name) for name in headings if name not in _COLUMNS)
    widths = {"discovered": 0.2, "frontier": max(0.53 - extra, 0.15)}
    columns = [rf"p{{{widths[n]:.2f}\linewidth}}" if n in widths else "r" for n in headings]
    pages: list[list[list[str]]] = [[]]
    lines = 0
    for row in rows:
        height = 1 + max(text.count(" ") for text in row) // _CELLS_A_LINE
        if lines and lines + height > _LINES_A_PAGE:
            pages = [*pages, []]
            lines = 0
        pages[-1].append(row)
        lines += height
    title = f"{escape(printable(trace.algorithm))} from {cell_name(trace.start)}"
    yield from (r"\begin{flushleft}", rf"\textbf{{{title}}}\par\nopagebreak\medskip")
    for page in pages:
        yield rf"{{\small\begin{{tabular}}{{|{'|'.join(columns)}|}}\hline"
        yield from (*map(line, [headings, *page]), r"\end{tabular}}\par\medskip", "")
    yield from (*_ending(trace, r"$\to$", escape), r"\end{flushleft}", "")


def _csv(traces: Sequence[Trace]) -> str:
    """Several searches follow one another, with a column that names them."""
    headings = dict.fromkeys(["algorithm"] if len(traces) > 1 else [])
    records = []
    for trace in traces:
        own_headings, *rows = _rows(trace)
        headings |= dict.fromkeys(own_headings)
        for row in rows:
            records.append(
                {"algorithm": trace.algorithm} | dict(zip(own_headings, row, strict=True))
            )
    table = [list(headings), *([record.get(name, "") for name in headings] for record in records)]
    return csv_text(map(text_cell, row) for row in table)
