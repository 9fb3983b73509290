"""Many boards, with a row for each: as a table to read, or as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.verdicts import NO_WINNER, Verdict
from jumpgraph.support.spreadsheets import csv_text, path_cell
from jumpgraph.support.words import printable

Row = dict[str, Any]

COLUMNS = (
    *("file", "board", "shape", "players", "nodes", "edges"),
    *("winning", "trapped", "cycling", "components", "winner", "round"),
)
BRIEF_COLUMNS = tuple(name for name in COLUMNS if name not in ("nodes", "edges", "components"))


def analysis_row(analysis: Analysis) -> Row:
    return {
        "shape": "x".join(map(str, analysis.board.shape)),
        "players": len(analysis.board.start_indices),
        "nodes": analysis.graph.nodes,
        "edges": analysis.graph.edges,
        **analysis.totals["classes"],
        "components": analysis.components.count,
        "winner": analysis.outcome.winner,
        "round": analysis.outcome.round,
    }


def verdict_row(verdict: Verdict) -> Row:
    return dict(zip(("winner", "round"), verdict or (NO_WINNER, None), strict=True))


def table_lines(rows: Sequence[Row], columns: Sequence[str]) -> Iterator[str]:
    """Text on the left of its column, and numbers on the right."""
    laid_out = []
    for name in columns:
        values = [row[name] for row in rows]
        texts = [name, *("-" if value is None else printable(str(value)) for value in values)]
        align = str.ljust if name in ("file", "shape", "winner") else str.rjust
        width = max(map(len, texts))
        laid_out.append([align(text, width) for text in texts])
    return ("  ".join(line).rstrip() for line in zip(*laid_out, strict=True))


def csv_lines(rows: Iterable[Row]) -> Iterator[str]:
    yield ",".join(COLUMNS)
    for row in rows:
        safe = row | {"file": path_cell(row["file"])}
        yield csv_text([[safe[name] for name in COLUMNS]]).removesuffix("\n")
