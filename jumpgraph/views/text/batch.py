"""Many boards, with a row for each: as a table to read, or as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat, tee

from jumpgraph.analysis import analyze, survey
from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.verdicts import NO_WINNER, Verdict
from jumpgraph.board import Board
from jumpgraph.support.json_documents import Document
from jumpgraph.support.spreadsheets import csv_text, path_cell
from jumpgraph.support.words import figure, printable

COLUMNS = ("file", "board", *survey.COLUMNS)
_BRIEF = ("file", "board", "shape", "players", *CLASSES, "winner", "round")


def survey_rows(boards: Iterable[Board]) -> Iterator[Document]:
    """If nobody wins, the winner and the round are None."""
    for part in survey.survey_in_parts(boards):
        for values in zip(*(column.tolist() for column in part.values()), strict=True):
            row = dict(zip(part, values, strict=True))
            winner = row["winner"] or None
            yield row | {"winner": winner, "round": winner and int(row["round"])}


def brief_rows(boards: Iterable[Board]) -> Iterator[Document]:
    """`survey_rows`, and the least cost of any player on a board that has its own costs."""
    ahead, behind = tee(boards)
    for row, board in zip(survey_rows(ahead), behind, strict=True):
        is_asked = board.has_costs and row["winner"]
        cost = min(analyze(board).cost_to_goal.flat[board.start_indices]) if is_asked else None
        yield row | {"cost": cost if cost is None else figure(cost)}


def brief_table(rows: Sequence[Document]) -> Iterator[str]:
    return board_table(rows, (*_BRIEF, "cost") if any(row["cost"] for row in rows) else _BRIEF)


def verdict_row(verdict: Verdict) -> Document:
    return dict(zip(("winner", "round"), verdict or (NO_WINNER, None), strict=True))


def board_table(rows: Sequence[Document], names: Sequence[str]) -> Iterator[str]:
    """Not `table_lines`: for a thousand boards, rich would add a quarter to the whole command."""
    columns = []
    for name in names:
        texts = [name, *("-" if row[name] is None else printable(str(row[name])) for row in rows)]
        align = str.ljust if name in ("file", "shape", "winner") else str.rjust
        columns.append(map(align, texts, repeat(max(map(len, texts)))))
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def csv_lines(rows: Iterable[Document]) -> Iterator[str]:
    yield ",".join(COLUMNS)
    for row in rows:
        safe = row | {"file": path_cell(row["file"])}
        yield csv_text([[safe[name] for name in COLUMNS]]).removesuffix("\n")
