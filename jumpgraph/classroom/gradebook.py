"""The marks of a class as a folder: a row of marks.csv and a page for each student."""

import itertools
import re
import sys
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from jumpgraph.support import progress
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import write_text
from jumpgraph.support.folders import add_to_list, check_force, replacing_files, written_files
from jumpgraph.support.json_documents import Document
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import counted, printable

MARKS = "marks.csv"
MARKS_SO_FAR = "marks.partial.csv"

_NOT_IN_A_NAME = re.compile(r'(?i)[<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)$)')


class Reach(IntEnum):
    """How far a submission got."""

    NOT_STARTED = 0
    CRASHED = 1  # on every case
    RAN = 2


@dataclass(frozen=True)
class Feedback:
    reach: Reach
    note: str  # for the assistant
    lines: list[str]  # for the student
    counts: Document = field(default_factory=dict)  # columns of marks.csv


def undecided(note: str) -> Feedback:
    """No mark, which is not a 0: a person must decide."""
    return Feedback(
        Reach.NOT_STARTED, note, [f"This has no mark yet: {printable(note)}"], {"accepted": None}
    )


class Student(NamedTuple):
    name: str
    id: str
    mark: Callable[[], Feedback]


class Work(NamedTuple):
    """A class, the `blank` row of its marks, and the words for a run in which nobody is marked."""

    students: list[Student]
    blank: Document
    if_in_vain: str


def write_marks(work: Work, output: Path, overwrite: bool) -> list[Document]:
    check_force(output, "marks", overwrite)
    has_old = output / MARKS in written_files(output, "marks")
    pages = _page_names([student.name for student in work.students])
    times = Counter(student.name.casefold() for student in work.students)
    rows: list[Document] = []
    furthest = Reach.NOT_STARTED
    with (
        replacing_files(output, "marks", [MARKS, MARKS_SO_FAR, *pages]) as draft,
        _rows_so_far(output / MARKS_SO_FAR) as keep,
    ):
        for (name, id, mark), page in zip(work.students, pages, strict=True):
            progress.report("Marking", len(rows) / len(pages), printable(name))
            with progress.quietly():
                feedback = mark()
            furthest = max(furthest, feedback.reach)
            lines = [f"Feedback for {printable(name)}", "", *feedback.lines]
            write_text(draft / page, (f"{line}\n" for line in lines))
            note = feedback.note
            if times[name.casefold()] > 1:
                note = f"This name has several rows; the page of this one is {page}. {note}".strip()
            row = {"student": name, "accepted": 0} | work.blank | feedback.counts
            rows.append(row | {"note": note, "id": id})
            if furthest == Reach.RAN:
                keep(rows)
        if has_old and furthest < Reach.RAN:
            crashes = " without a crash" * (furthest == Reach.CRASHED)
            raise JumpgraphError(
                f"{work.if_in_vain}{crashes}, so the marks in {output} stay as they are. "
                f"For {rows[0]['student']}: {rows[0]['note']}"
            )
        write_text(draft / MARKS, [sheet_text([rows[0], *map(dict.values, rows)])])
    if len(rows) > 1 and furthest == Reach.NOT_STARTED:
        warnings.warn(f"{work.if_in_vain}; see the notes in {MARKS}", BoardWarning, stacklevel=3)
    return rows


@contextmanager
def _rows_so_far(file: Path) -> Iterator[Callable[[list[Document]], None]]:
    """Only new rows are written. The file stays if the run is stopped."""
    kept = 0

    def keep(rows: list[Document]) -> None:
        nonlocal kept
        text = sheet_text([*rows[:1][kept:], *map(dict.values, rows[kept:])])
        # Excel locks the file, if somebody watches it there.
        with suppress(OSError), file.open("ab" if kept else "wb") as table:
            table.write((text[1:] if kept else text).encode(errors="replace"))
            kept = len(rows)

    try:
        yield keep
    except BaseException:
        if kept:
            add_to_list(file, "marks")
        raise
    with suppress(OSError):
        file.unlink()


def summary_of(rows: list[Document]) -> str:
    """A row needs a person if it has no mark, or if its student has another row too."""
    times = Counter((row["student"].casefold(), row["id"]) for row in rows)
    count = sum(
        row["accepted"] is None or times[row["student"].casefold(), row["id"]] > 1 for row in rows
    )
    if count == 1:
        return "1 row needs a person to look at it; its note says why."
    return f"{counted(count, 'row')} need a person to look at them" + (
        "; their notes say why." if count else "."
    )


def _page_names(students: list[str]) -> list[str]:
    """All different, even where letter case does not count."""
    names: dict[str, str] = {}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: itertools.count(2))
    for stem in map(_page_stem, students):
        name = f"{stem}.txt"
        while name.casefold() in names:
            name = f"{stem} ({next(numbers[stem.casefold()])}).txt"
        names[name.casefold()] = name
    return list(names.values())


def _page_stem(student: str) -> str:
    """A name from a form may hold anything."""
    encoding = sys.getfilesystemencoding()
    name = _NOT_IN_A_NAME.sub("_", printable(student)).encode(encoding, "ignore")
    return name[:200].decode(encoding, "ignore") or "_"
