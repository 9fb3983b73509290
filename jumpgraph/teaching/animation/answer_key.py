"""A search as the table that a student fills in by hand: in Markdown, LaTeX or CSV."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from jumpgraph.board import Cell
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import cell_name, figure, printable
from jumpgraph.teaching.searches import key
from jumpgraph.teaching.searches.conventions import conventions_of
from jumpgraph.teaching.searches.steps import is_row, label_names
from jumpgraph.teaching.searches.summaries import hint_for
from jumpgraph.teaching.searches.trace import Trace

MOST_ROWS = 10_000
MOST_WAITING = 100_000  # cells, in all the frontiers of a key together

_CHARACTER = 0.0145  # of the line's width, in LaTeX
_WORDS_A_ROW = 24  # in LaTeX, where a row cannot break across pages
_LATEX = (
    {char: rf"\{char}" for char in "#$%&_"}
    | {char: rf"\texttt{{\symbol{{{ord(char)}}}}}" for char in '\\^~{}<>|"'}
    | {"Δ": r"$\Delta$", "→": r"$\to$", "√": r"$\surd$", "−": "$-$"}
)


def answer_key(traces: Sequence[Trace], format: str) -> str:
    """`format` is "md", "tex" or "csv"."""
    for trace in traces:
        _check_size(trace)
    if format == "csv":
        return _csv(traces)
    write = _markdown if format == "md" else _latex
    return "\n".join(line for trace in traces for line in write(trace))


def _check_size(trace: Trace) -> None:
    advice = "use a smaller board, or --max-steps"
    if (rows := sum(map(is_row, trace.steps))) > MOST_ROWS:
        raise JumpgraphError(f"a key of {rows:,} rows is too long; the limit is {MOST_ROWS:,}")
    if (cells := key.cells_listed(trace.steps, trace.frontiers)) > MOST_WAITING:
        size = f"its frontiers would list {cells:,} cells, and the limit is {MOST_WAITING:,}"
        raise JumpgraphError(f"nobody could read this key: {size}; {advice}")


def written_table(trace: Trace) -> dict[str, list[str]]:
    """`trace.table()` as text. A row shows what a still of that row shows.

    What is not known has no column. A label that changes later has a second one, for its end.
    """
    rows = key.rows_of(trace.steps, trace.frontiers)
    table = key.answer_table(rows, trace.steps, trace.frontiers, trace.analysis.board)
    names = key.priority_names(trace.steps, trace.frontiers)
    labels = dict(zip(reversed(table), reversed(label_names(trace.steps)), strict=False))
    columns: dict[str, list[Any]] = {}
    for heading, values in table.items():
        if heading == "cell" and trace.expanded is None:
            columns[trace.deed] = values
        elif heading in ("discovered", "frontier") and trace.hides_frontier:
            continue
        elif heading == "discovered" and any(step.kind == "enter" for step in trace.steps):
            columns["from"] = [row.parent for row in rows]
        elif heading == "frontier":
            glue = ", " if names else " "
            columns[heading] = [glue.join(key.described(row.waiting, names)) for row in rows]
        else:
            so_far = [row.labels.get(labels.get(heading, "")) for row in rows]
            if None not in so_far and so_far != values:
                columns[heading] = so_far
                heading = f"final {heading}"
            columns[heading] = values
    return {heading: list(map(_text, values)) for heading, values in columns.items()}


def _rows(trace: Trace) -> list[list[str]]:
    """The headings, and then the rows."""
    table = written_table(trace)
    return [list(map(printable, table)), *map(list, zip(*table.values(), strict=True))]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        is_cell = bool(value) and isinstance(value[0], int)
        return cell_name(value) if is_cell else " ".join(map(_text, value))
    if isinstance(value, float):
        return figure(value, grouped=False)
    return "" if value is None else printable(str(value))


def _notes(trace: Trace) -> Iterator[str]:
    """The paragraphs below the table."""
    if trace.path is not None:
        yield f"Path: {' → '.join(map(cell_name, trace.path))}"
        yield f"Cost: {_text(trace.cost)}"
    for name in dict.fromkeys(trace.edge_classes.values()):
        edges = [edge for edge, its_name in trace.edge_classes.items() if its_name == name]
        names = ", ".join("→".join(map(cell_name, edge)) for edge in edges)
        yield f"{_text(name).capitalize()} edges: {names}"
    members: defaultdict[object, list[Cell]] = defaultdict(list)
    for cell, number in trace.components.items() if trace.is_tour else ():
        members[number].append(cell)
    for label, cells in members.items():
        yield f"Component {_text(label)}: {_text(tuple(sorted(cells)))}"
    yield printable(trace.summary)
    yield " ".join(filter(None, [*conventions_of(trace), _about_columns(trace), hint_for(trace)]))


def _about_columns(trace: Trace) -> str:
    if trace.hides_frontier:
        return ""
    holder = "frontier after its row, next cell first"
    if not trace.frontiers:
        holder = "trail after its row, newest cell first"
    elif trace.is_tour:
        holder = "stack after its row, top first"
    about = f"The frontier column is the {holder}."
    if trace.is_tour:
        about += (
            " A label stands in its cell's row as it is when the search first moves on, or else as"
            " it is given later. If it may still change, its last value is in the column 'final'."
        )
    return about


def _markdown(trace: Trace) -> Iterator[str]:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*\[\]|#<>&~]|\b_|_\b", r"\\\g<0>", text)

    headings, *rows = _rows(trace)
    yield f"## {escape(printable(trace.algorithm))} from {cell_name(trace.start)}"
    yield ""
    for row in [headings, ["---"] * len(headings), *rows]:
        yield f"| {' | '.join(map(escape, row))} |"
    for note in _notes(trace):
        yield from ("", escape(note))
    yield ""


def _latex(trace: Trace) -> Iterator[str]:
    """It needs no package, and is ASCII, so `\\input` takes it into any article.

    A plain table cannot break across pages, so each row is a table of its own.
    """

    def escape(text: str) -> str:
        return "".join(_LATEX.get(char, char if char.isascii() else "?") for char in text)

    rows = _rows(trace)
    columns = "|".join(rf"p{{\dimexpr{w:.3f}\linewidth-5pt}}" for w in _widths(rows))
    title = escape(f"{printable(trace.algorithm)} from {cell_name(trace.start)}")
    yield from (r"\begin{flushleft}", rf"\textbf{{{title}}}\par\nopagebreak\medskip")
    yield r"{\footnotesize\setlength{\tabcolsep}{2pt}"
    for number, row in enumerate(rows):
        for part in zip_longest(*map(_parts, row), fillvalue=""):
            texts = " & ".join(rf"\raggedright {escape(text)}" for text in part)
            yield rf"\begin{{tabular}}{{|{columns}|}}\hline {texts}\tabularnewline\hline"
            yield r"\end{tabular}\par\nointerlineskip\vskip-\arrayrulewidth"
        if not number:
            yield r"\nopagebreak"
    yield r"}\medskip"
    for note in _notes(trace):
        yield from ("", escape(note))
    yield from (r"\end{flushleft}", "")


def _widths(rows: list[list[str]]) -> list[float]:
    """Shares of the line: each column's longest word, and what is left for the lists of cells."""
    columns = list(zip(*rows, strict=True))
    needs = [_CHARACTER * (1.5 + max(map(len, " ".join(c).split()), default=0)) for c in columns]
    wishes = [max(text.count(" ") for text in column[1:] or [""]) ** 0.5 for column in columns]
    spare = max(1 - sum(needs), 0) / (sum(wishes) or 1)
    return [
        need / max(sum(needs), 1) + spare * wish for need, wish in zip(needs, wishes, strict=True)
    ]


def _parts(text: str) -> list[str]:
    words = text.split(" ")
    return [" ".join(words[n : n + _WORDS_A_ROW]) for n in range(0, len(words), _WORDS_A_ROW)]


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
    return sheet_text(table)
