"""The table of a class's answers to an exam, as a form or a spreadsheet saves it."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.source import Source
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import listed

_COLUMNS = ("student", "variant", "order", "path")
_END = "\x03"  # a last row, which an open quotation swallows


class Script(NamedTuple):
    """One student's row. It has a `fault` if its cells cannot be told apart."""

    student: str
    variant: str
    order: str
    path: str
    fault: str = ""


def scripts_in(file: Path) -> list[Script]:
    """The heading is the first row that names the columns, and it shows the separator."""
    source = Source(str(file))
    try:
        text = tidy(decode(file.read_bytes(), source))
    except OSError as error:
        raise JumpgraphError(f"cannot read {file}: {error.strerror}") from None
    nearest: list[str] = []
    for separator in ",;\t":
        rows = _rows_of(text, separator, source)
        for line, row in itertools.islice(rows, 20):
            heading = _heading_of(row)
            nearest = max(nearest, [name for name in _COLUMNS if name in heading], key=len)
            if len(nearest) == len(_COLUMNS):
                return _scripts_below(heading, line, rows, source)
    missing = listed([name for name in _COLUMNS if name not in nearest])
    raise source.error(None, f"no column is called {missing}; it needs {listed(_COLUMNS)}")


def _heading_of(row: list[str]) -> list[str]:
    """A form's "Student name" is the column `student`, unless another is called just that."""
    cells = [cell.strip(" :*?").lower() for cell in row]
    missing = {*_COLUMNS} - {*cells}
    named = (missing.intersection(re.findall(r"\w+", cell)) for cell in cells)
    return [
        min(names) if len(names) == 1 else cell for cell, names in zip(cells, named, strict=True)
    ]


def _rows_of(text: str, separator: str, source: Source) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty, each with its line."""
    reader = csv.reader(
        io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=separator != "\t"
    )
    line = 1
    try:
        for row in reader:
            if row != [_END] and _END in "".join(row):
                raise source.error(line, "a quotation mark here is never closed")
            if "".join(row).strip(f" {_END}"):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.error(line, f"cannot read this row: {error}") from None


def _scripts_below(
    heading: list[str], line: int, rows: Iterator[tuple[int, list[str]]], source: Source
) -> list[Script]:
    if twice := [name for name in _COLUMNS if heading.count(name) > 1]:
        raise source.error(line, f"two columns may be the {twice[0]}; call just one of them that")
    scripts = []
    for line, row in rows:
        cells = _with_whole_brackets(row) if len(row) > len(heading) else row
        named = dict(zip(heading, map(str.strip, cells), strict=False))
        student, variant, order, path = (named.get(name, "") for name in _COLUMNS)
        is_long = "".join(cells[len(heading) :]).strip()
        fault = f"Line {line} has more cells than the heading; put each answer in quotes."
        scripts.append(
            Script(student or f"line {line}", variant, order, path, fault * bool(is_long))
        )
    if not scripts:
        raise source.error(line, "there is no student below this heading")
    return scripts


def _with_whole_brackets(row: list[str]) -> list[str]:
    """Whoever types such a table by hand leaves the comma of (2,3) without quotes."""
    cells = row[:1]
    for cell in row[1:]:
        if sum(map(cells[-1].count, "([")) > sum(map(cells[-1].count, ")]")):
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return cells
