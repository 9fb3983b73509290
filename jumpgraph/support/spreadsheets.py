"""CSV files in which a user's text stays text, though a spreadsheet would like to compute it."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from jumpgraph.support.words import printable

_FORMULA = re.compile(r"\s*([=+@]|-(?![\d.]+$))")


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def text_cell(text: str) -> str:
    """A formula gets `'` before it.

    >>> text_cell("=A1"), text_cell("-1")
    ("'=A1", '-1')
    """
    return "'" + printable(text) if _FORMULA.match(text) else printable(text)


def path_cell(path: str) -> str:
    """A formula, number or date gets `./` before it, and so is still the name of that file.

    >>> path_cell("=A1"), path_cell("007"), path_cell("a.txt")
    ('./=A1', './007', 'a.txt')
    """
    name = printable(path)
    is_text = re.search("[a-zA-Z]", name) and not _FORMULA.match(name)
    return name if is_text or name.startswith("/") else f"./{name}"
