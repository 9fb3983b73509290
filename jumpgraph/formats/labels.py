"""Row and column labels, as spreadsheets, pandas and R put them round a table."""

import re
import string
from collections.abc import Iterable

from jumpgraph.formats.marks import BLANK, jump_of, number_of
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.source import Source

_CORNER = re.compile(r" |#|rows?|r|x|y|i|id|index|label|unnamed: 0|.*[\\/].*", re.IGNORECASE)
_NUMBERING = re.compile(r"(?m)^ *(\d{1,9})[.):][ \t]")


def counts_up(marks: Iterable[object]) -> bool:
    """Whether marks run 0, 1, 2, … or 1, 2, 3, …, as labels do."""
    numbers = (jump_of(str(mark)) for mark in marks)
    first = next(numbers, None)
    return first in (0, 1) and all(n == due for due, n in enumerate(numbers, (first or 0) + 1))


def without_numbering(text: str) -> str:
    """Rows without the `1.`, `2.`, … of a numbered list. A title may stand above them."""
    if not (first := _NUMBERING.search(text, endpos=2000)):
        return text
    numbers = [found[1] for found in re.finditer(_NUMBERING.pattern + r"(?=[\d#★])", text)]
    rest = _NUMBERING.sub("", text[first.start() :])
    is_list = len(numbers) > 1 and counts_up(numbers) and not re.search(r"\d\.", rest)
    return text[: first.start()] + rest if is_list else text


def _is_numbered(marks: list[str]) -> bool:
    return bool(_CORNER.fullmatch(marks[0])) and counts_up(
        mark for mark in marks[1:] if mark != BLANK
    )


def without_labels(rows: Rows, title: list[list[str]], source: Source) -> Rows:
    """Drop the labels, if the corner where they meet shows that they are labels.

    The column labels are the first of the rows, or a line of the title above them.
    """
    if source.header is False or len(rows) < 2 or (width := rows.offsets[2] - rows.offsets[1]) < 2:
        return rows
    first = list(map(rows.marks.text_of, rows.codes[: min(rows.offsets[1], 10**5)].tolist()))
    is_numbered = (len(first) == width - 1 > 1 and counts_up(first)) or _is_numbered(first)
    is_numbered &= first[0] != "#" or (rows.split.separator != " " and width > 2)  # or a wall
    body = rows.between(int(is_numbered), len(rows))
    headings = [first] if is_numbered else [marks for marks in title if len(marks) >= width - 1 > 0]
    if not (headings and _has_row_labels(body, headings, int(width), source)):
        return rows
    source.header = False  # settled: what is left is all cells
    source.found.append("with row and column labels")
    return body.only(body.columns > 0)


def _has_row_labels(body: Rows, headings: list[list[str]], width: int, source: Source) -> bool:
    def column(places: Iterable[int]) -> list[str]:
        return [body.marks.text_of(body.codes[place]) for place in places]

    line, labels, headings = body.line(0), column(body.offsets[:-1]), [h for h in headings if h[1:]]
    is_named = all(number_of(label) is None and label not in " #*" for label in labels)
    is_named = is_named and len(set(labels)) == len(labels) > 1
    if not headings or is_named or (source.header and counts_up(labels)):
        return bool(headings)

    series = [marks for marks in headings if _is_series(marks[1 - width :])]
    heading = (series or headings)[-1]
    corner = heading[-width] if len(heading) >= width else BLANK
    if series and (counts_up(labels) or counts_up(labels[::-1])) and _CORNER.fullmatch(corner):
        return True
    if series and corner == BLANK and width > 2 and BLANK not in labels:
        source.warn(line, "the first column has no heading, and is read as labels")
        return True
    is_likely = heading[0] == BLANK or (len(labels) > 2 and (series or width > 3))
    if is_likely and not any(" " in name.strip() for name in heading):
        if counts_up(labels) or counts_up(labels[::-1]):
            source.warn(line, "the first column counts up; if it holds labels, add --header")
        elif counts_up(column(body.offsets[1:] - 1)) and corner == BLANK:
            source.warn(line, "the last column counts up; if it holds labels, delete it")
    return False


def _is_series(names: list[str]) -> bool:
    """Whether names run 1, 2, 3 or c0, c1, c2 or A, B, C."""
    stems = {name.rstrip(string.digits) for name in names}
    numbers = [name.removeprefix(*stems) for name in names] if len(stems) == 1 else names
    return counts_up(numbers) or "".join(names[:26]).lower() == string.ascii_lowercase[: len(names)]


def without_heading(rows: Rows, source: Source) -> Rows:
    """Drop a first row that the user has said is no cells, and row numbers that go with it."""
    body = rows.between(1, len(rows))
    source.found.append("with a header")
    if len(body) > 1 and body.widths.min() > 1 and counts_up(body.codes[body.offsets[:-1]]):
        source.warn(body.line(0), "the first column counts up, and is read as labels too")
        return body.only(body.columns > 0)
    return body


def warn_of_labels(rows: Rows, source: Source) -> None:
    """Speak up when the first row or column of an even table, read as cells, looks like labels."""
    first, separator = rows.codes[: rows.offsets[1]], rows.split.separator
    # 0 1 2 is suspect, as is 0,1 from a spreadsheet; 1 2 3 is an ordinary first row.
    fewest = 4 if first[0] == 1 and separator != "|" else 3 if separator == " " else 2
    if len(rows) > 1 and len(first) >= fewest and counts_up(first):
        settle = "it is read as cells; add --header if it is not, or --no-header if it is"
        cause = f"the first row counts {first[0]}, {first[1]}, … like labels; {settle}"
        source.warn(rows.line(0), cause)
    elif (
        len(first) > 1
        and len(rows) > (4 if first[0] else 2)
        and counts_up(rows.codes[:: len(first)])
    ):
        settle = "it is read as cells; delete it if it is not, or add --no-header if it is"
        source.warn(rows.line(0), f"the first column counts up like labels; {settle}")
