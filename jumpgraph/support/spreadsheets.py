"""CSV files in which a user's text stays text, though a spreadsheet would like to compute it."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from jumpgraph.support.words import printable

_FORMULA = re.compile(r"\s*([=+@]|-(?![\d.]+$))")
_NUMERIC = re.compile(r" *\(?[-.,$€]?\d[-\d.,:/ ]*([eE][-+]?\d+)?[%€]?\)? *")
_MONTH = (  # and its short forms, in English, Portuguese, Spanish, French and German
    "jan(uary?|eiro|v(ier)?)?|ene(ro)?|f[eé][bv](r(uary?|ero|ier)?|ereiro)?|m[aä]r(ch|[çz]o|s|z)?"
    "|a[pbv]r(il)?|ma(yo?|io?)|jun(e|[hi]o|i)?|juin|jul(y|[hi]o|i)?|juil(let)?|aug(ust)?|ago(sto)?"
    "|août|se(p|p?t)(i?emb(er|re|ro))?|o[cku]t([ou]b(er|re|ro))?|nov(i?emb(er|re|ro))?"
    "|d[eéi][cz](i?emb(er|re|ro))?"
)
_IN_WORDS = re.compile(  # a date, a time, a truth value or an error
    rf"""(?xi) \ * ( (?=.*\d) [-\d.,/ ]* ({_MONTH}) [-\d.,/ ]* | [\d: ]+ (\ [ap]|[ap]m)
    | true | false | verdadei?ro | falso | vrai | faux | wahr | falsch
    | [#] (n/a|\w+(/0)?[!?]) ) \ *"""
)
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d*[1-9])?")  # a longer one is shown as 1E+11


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(rows)
    return file.getvalue()


def sheet_text(rows: Iterable[Iterable[Any]]) -> str:
    """A file for people to open. Without a byte-order mark, Excel does not take it for UTF-8."""
    return "\N{BYTE ORDER MARK}" + csv_text(
        [text_cell("" if cell is None else str(cell)) for cell in row] for row in rows
    )


def text_cell(text: str) -> str:
    """What a spreadsheet would compute, or would turn into something else, gets a `'`.

    >>> print(*map(text_cell, ["=A1", "0012345", "(1,2)", "1-2", "-1", "2.5", "(1,2) (3,4)"]))
    '=A1 '0012345 '(1,2) '1-2 -1 2.5 (1,2) (3,4)
    """
    is_renumbered = _NUMERIC.fullmatch(text) and not _PLAIN_NUMBER.fullmatch(text)
    is_changed = is_renumbered or _IN_WORDS.fullmatch(text) or _FORMULA.match(text)
    return "'" + printable(text) if is_changed else printable(text)


def path_cell(path: str) -> str:
    """A formula, number or date gets `./` before it, and so is still the name of that file.

    >>> path_cell("=A1"), path_cell("007"), path_cell("a.txt")
    ('./=A1', './007', 'a.txt')
    """
    name = printable(path)
    is_text = re.search("[a-zA-Z]", name) and text_cell(name) == name
    return name if is_text or name.startswith("/") else f"./{name}"
