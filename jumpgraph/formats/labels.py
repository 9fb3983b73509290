"""Row and column labels, as spreadsheets, pandas and R put them round a table."""

import re
import string
from collections.abc import Sequence

from jumpgraph.formats.entries import code_of, is_number
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import Symbols

CORNER = re.compile(r"|#|rows?|r|y|i|id|index|label|unnamed: 0|.*[\\/].*", re.IGNORECASE)
_NUMBERING = re.compile(r"(?m)^ *(\d{1,9})[.):][ \t]")

Fields = list[str]


def counts_up(entries: Sequence[str] | Sequence[int]) -> bool:
    """Whether entries run 0, 1, 2, … or 1, 2, 3, …, as labels do."""
    numbers = (code_of(str(entry), Symbols()) for entry in entries)
    first = next(numbers, 0)
    return first in (0, 1) and all(n == due for due, n in enumerate(numbers, start=first + 1))


def without_numbering(text: str) -> str:
    """Rows without the `1.`, `2.`, … of a numbered list."""
    if not _NUMBERING.match(text.lstrip("\n")[:100]):
        return text
    rest = _NUMBERING.sub("", text)
    numbers, rows = _NUMBERING.findall(text), re.findall(r"(?m)^.*\S", text)
    is_list = len(numbers) == len(rows) > 1 and counts_up(numbers) and "." not in rest
    return rest if is_list else text


def drop_labels(rows: dict[int, Fields], title: list[Fields], source: Source) -> bool:
    """Remove the labels from rows, by line, if the corner where they meet shows them to be labels.

    Column labels are either the first of the rows, or a line of the title above them.
    """
    if not rows or source.header is False:
        return False
    (first_line, first), *below = rows.items()
    is_short = bool(below) and len(first) == len(below[0][1]) - 1 > 1
    names = first if is_short else first[1:] if first[0] in ("", "#") else []
    is_numbered = bool(below and names) and counts_up(names)
    body = dict(below) if is_numbered else rows
    if not _has_row_labels(body, [first] if is_numbered else title, source):
        return False
    if is_numbered:
        del rows[first_line]
    for fields in body.values():
        del fields[0]
    source.header = False  # settled: what is left is all cells
    return True


def _has_row_labels(body: dict[int, Fields], above: list[Fields], source: Source) -> bool:
    line, column = min(body), [fields[0] for fields in body.values()]
    width = len(body[line])
    headings = [_trimmed(fields) for fields in above if width > 1]
    headings = [fields for fields in headings if len(fields) >= max(width - 1, 2)]
    if not headings:
        return False
    is_named = not any(is_number(label) or label in ("", "#", "*") for label in column)
    if (is_named and len(set(column)) == len(column) > 1) or (source.header and counts_up(column)):
        return True

    series = [fields for fields in headings if _is_series(fields[1 - width :])]
    heading = (series or headings)[-1]
    corner = heading[-width] if len(heading) >= width else ""
    if series and (counts_up(column) or counts_up(column[::-1])) and CORNER.fullmatch(corner):
        return True
    if series and not corner and width > 2 and all(column):
        source.warn(line, "the first column has no heading, and is read as labels")
        return True
    is_single_words = all(len(name.split()) < 2 for name in heading)
    if len(column) > 2 and (series or width > 3) and is_single_words:
        ends = (column, [fields[-1] for fields in body.values()])
        if counts_up(ends[0]):
            source.warn(line, "the first column counts up; if it holds labels, add --header")
        elif counts_up(ends[1]) and not corner:
            source.warn(line, "the last column counts up; if it holds labels, delete it")
    return False


def _trimmed(fields: Fields) -> Fields:
    return fields[: max((place + 1 for place, text in enumerate(fields) if text), default=0)]


def _is_series(names: Fields) -> bool:
    """Whether names run 1, 2, 3 or c0, c1, c2 or A, B, C."""
    stems = {name.rstrip(string.digits) for name in names}
    numbers = [name.removeprefix(*stems) for name in names] if len(stems) == 1 else names
    return counts_up(numbers) or "".join(names[:26]).lower() == string.ascii_lowercase[: len(names)]
