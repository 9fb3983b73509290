"""Many boards, with a row for each: as a table to read, or as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee

from jumpgraph.analysis import survey
from jumpgraph.analysis.cell_table import Columns
from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.costs import plain
from jumpgraph.analysis.verdicts import NO_WINNER, Verdict
from jumpgraph.board import Board
from jumpgraph.support.json_documents import Document
from jumpgraph.support.spreadsheets import csv_text, path_cell
from jumpgraph.support.words import figure
from jumpgraph.views.text.console import table_lines

COLUMNS = ("file", "board", *survey.COLUMNS)
_BRIEF = ("file", "board", "shape", "players", *CLASSES, "winner", "round")


def survey_rows(boards: Iterable[Board]) -> Iterator[Document]:
    for part in survey.survey_in_parts(boards):
        yield from ({**row, "winner": row["winner"] or None} for row in rows_of(part))


def rows_of(columns: Columns) -> Iterator[Document]:
    """NaN becomes None, and a whole number an int."""
    for values in zip(*(column.tolist() for column in columns.values()), strict=True):
        numbers = (x if type(x) is not float else plain(x) if x == x else None for x in values)
        yield dict(zip(columns, numbers, strict=True))


def brief_rows(boards: Iterable[Board]) -> Iterator[Document]:
    """`survey_rows`, with the cost only on a board that has its own."""
    ahead, behind = tee(boards)
    for row, board in zip(survey_rows(ahead), behind, strict=True):
        is_shown = board.has_costs and row["cost"] is not None
        yield row | {"cost": figure(row["cost"]) if is_shown else None}


def brief_table(rows: Sequence[Document]) -> list[str]:
    return board_table(rows, (*_BRIEF, "cost") if any(row["cost"] for row in rows) else _BRIEF)


def verdict_row(verdict: Verdict) -> Document:
    return dict(zip(("winner", "round"), verdict or (NO_WINNER, None), strict=True))


def board_table(rows: Sequence[Document], names: Sequence[str]) -> list[str]:
    columns = {name: ["-" if r[name] is None else str(r[name]) for r in rows] for name in names}
    return table_lines(columns, numbers={*names} - {"file", "shape", "winner"})


def csv_lines(rows: Iterable[Document]) -> Iterator[str]:
    yield ",".join(COLUMNS)
    for row in rows:
        safe = row | {"file": path_cell(row["file"])}
        yield csv_text([[safe[name] for name in COLUMNS]]).removesuffix("\n")
