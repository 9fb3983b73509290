"""The table of a class's answers to an exam, as a form or a spreadsheet saves it."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jumpgraph.formats.decoding import decode
from jumpgraph.formats.source import Source
from jumpgraph.support.errors import BoardError, JumpgraphError
from jumpgraph.support.words import listed, quoted

# What the heading of each column may be, in small letters. The first that some heading fits counts.
_HEADINGS = {
    "student": (
        "student",
        r"(?!.*\b(id|number|e-?mail)\b).*\bstudent\b.*",
        "(full |your )?name",
        r".*\bstudent\b.*",
    ),
    "variant": ("variant", r".*\bvariant\b.*"),
    "order": ("order", r"(?!.*\bpath\b).*\border\b.*"),
    "path": ("path", r"(?!.*\border\b).*\bpath\b.*"),
    "id": ("(student )?id|student number", "e-?mail( address)?"),
}
_NEEDED = ("student", "variant", "order", "path")
_ADDED_BY_A_FORM = re.compile("(points|feedback) - ")
_MOST_TITLES = 20  # rows above the heading


class Script(NamedTuple):
    """One student's row."""

    student: str
    variant: str
    order: str
    path: str
    id: str
    line: int


def scripts_in(file: Path) -> list[Script]:
    """The heading is the first row that names the columns, and it shows the separator."""
    source = Source(str(file))
    try:
        text = decode(file.read_bytes(), source).removeprefix("\N{BYTE ORDER MARK}")
    except OSError as error:
        raise JumpgraphError(f"cannot read {file}: {error.strerror}") from None
    tops = []
    for separator in ",;\t":
        with suppress(BoardError):  # with another separator, its quotation marks may be in order
            for line, row in itertools.islice(_rows_of(text, separator, source), _MOST_TITLES):
                missing = [name for name in _NEEDED if not _places_of(name, row)]
                tops.append((len(missing), -len(row), line, separator, row, missing))
    if not tops:
        raise source.error(None, f"cannot read a heading here; it needs {listed(_NEEDED)}")
    *_, line, separator, heading, missing = min(
        tops, key=lambda top: top[:3] if top[0] else (0, 0, top[2])
    )
    if missing:
        found = listed([quoted(cell.strip()) for cell in heading[:30]], len(heading))
        raise source.error(line, f"no column is called {listed(missing)}; the columns are {found}")

    columns = {name: _places_of(name, heading) for name in _HEADINGS}
    if twice := [name for name in _NEEDED if columns[name][1:]]:
        raise source.error(line, f"two columns may be the {twice[0]}; call just one of them that")
    places = {name: found[0] for name, found in columns.items() if found}
    scripts = []
    for number, row in _rows_of(text, separator, source):
        if number > line:
            if fault := _fault_of(row, len(heading), places, separator):
                raise source.error(number, fault)
            student, variant, order, path, id = (
                "".join(row[places.get(name, len(row)) :][:1]).strip() for name in _HEADINGS
            )
            scripts.append(Script(student, variant, order, path, id, number))
    if not scripts:
        raise source.error(line, "there is no student below this heading")
    return scripts


def _places_of(name: str, heading: list[str]) -> list[int]:
    cells = [" ".join(cell.lower().split()).strip(" :*?") for cell in heading]
    if "completion time" in cells:  # Microsoft Forms, whose ID only counts the replies
        cells = [cell * (cell != "id") for cell in cells]
    own = {place: cell for place, cell in enumerate(cells) if not _ADDED_BY_A_FORM.match(cell)}
    fitting = ([n for n in own if re.fullmatch(pattern, own[n])] for pattern in _HEADINGS[name])
    return next(filter(None, fitting), [])


def _rows_of(text: str, separator: str, source: Source) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty, each with its first line."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=True)
    line = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            line, f"a quotation mark in this row is not closed as it must be ({error})"
        ) from None


def _fault_of(row: list[str], width: int, places: dict[str, int], separator: str) -> str | None:
    advice = "put each answer in quotation marks"
    if "".join(row[width:]).strip():
        return f"this row has {len(row)} cells, but the heading has {width}; {advice}"
    if len(row) <= max(places["student"], places["variant"]):
        return f"this row has no student and variant; if it goes on from the line above, {advice}"
    if len(row[places["student"]].strip().splitlines()) > 1:
        return "a quotation mark in this student's name takes in the next row"
    for line in (line for cell in row for line in cell.splitlines()[1:]):
        cells = dict(enumerate(map(str.strip, line.split(separator))))
        is_named = re.fullmatch(
            r"[^()\[\]]*(\w{3}|[^\W\d]{2})[^()\[\]]*", cells.get(places["student"], "")
        )
        if is_named and cells.get(places["variant"], "").isdecimal():
            return f"a quotation mark in this row takes in the row {quoted(line)}"
    return None
