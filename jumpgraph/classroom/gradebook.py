"""The marks of a class as a folder: a row of marks.csv and a page for each student."""

import itertools
import re
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

from jumpgraph.support import progress
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import write_text
from jumpgraph.support.folders import check_force, files_like, replacing_files
from jumpgraph.support.json_documents import Document
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import printable

MARKS = "marks.csv"
MARKS_SO_FAR = "marks.partial.csv"

_OURS = r"student,accepted,total,([a-z_,]*,explained|variant,order,[a-z_,]*,mistake),note\n"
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
    counts: dict[str, Any] = field(default_factory=dict)  # columns of marks.csv


class Work(NamedTuple):
    """Each student with the way to mark them; the `blank` row; and the words if none can be."""

    students: list[tuple[str, Callable[[], Feedback]]]
    blank: Document
    if_in_vain: str


def write_marks(job: Work, output: Path, overwrite: bool) -> list[Document]:
    work, blank, if_in_vain = job
    old = _old_marks(output)
    check_force(output, old, "marks", overwrite)
    pages = _page_names([student for student, _ in work])
    times = Counter(student.casefold() for student, _ in work)
    rows: list[Document] = []
    furthest = Reach.NOT_STARTED
    with replacing_files(output, old, [MARKS, MARKS_SO_FAR, *pages]) as draft:
        for (student, mark), page in zip(work, pages, strict=True):
            progress.report("Marking", len(rows) / len(work), printable(student))
            with progress.quietly():
                feedback = mark()
            furthest = max(furthest, feedback.reach)
            write_text(draft / page, [_heading(student), *(f"{line}\n" for line in feedback.lines)])
            note = feedback.note
            if times[student.casefold()] > 1:
                note = f"This name has several rows; the page of this one is {page}. {note}".strip()
            rows.append(
                {"student": student, "accepted": 0} | blank | feedback.counts | {"note": note}
            )
            if furthest == Reach.RAN:
                with suppress(JumpgraphError):  # Excel locks it, if somebody watches it there
                    _write_rows(rows, output / MARKS_SO_FAR)
        if old and furthest < Reach.RAN:
            crashes = " without a crash" * (furthest == Reach.CRASHED)
            raise JumpgraphError(
                f"{if_in_vain}{crashes}, so the marks in {output} stay as they are. "
                f"For {rows[0]['student']}: {rows[0]['note']}"
            )
        _write_rows(rows, draft / MARKS)
    with suppress(OSError):
        (output / MARKS_SO_FAR).unlink()
    if len(rows) > 1 and furthest == Reach.NOT_STARTED:
        warnings.warn(f"{if_in_vain}; see the notes in {MARKS}", BoardWarning, stacklevel=3)
    return rows


def _old_marks(folder: Path) -> list[Path]:
    """The tables and the pages that we wrote. Other files in that folder are the user's own."""
    old = [file for name in (MARKS, MARKS_SO_FAR) for file in files_like(folder, name, _OURS)]
    for file, text in files_like(folder, "*.txt", "Feedback for .*\n\n").items():
        student = text.partition("\n")[0].removeprefix("Feedback for ")
        is_ours = re.fullmatch(re.escape(_page_stem(student)) + r"( \(\d+\))?", file.stem)
        old += [file] if is_ours or text.startswith(_heading(file.stem)) else []
    return old


def _page_names(students: list[str]) -> list[str]:
    """All different, even where letter case does not count."""
    names: dict[str, str] = {}
    for stem in map(_page_stem, students):
        others = (f"{stem} ({number}).txt" for number in itertools.count(2))
        free = (n for n in itertools.chain([f"{stem}.txt"], others) if n.casefold() not in names)
        name = next(free)
        names[name.casefold()] = name
    return list(names.values())


def _page_stem(student: str) -> str:
    """A name from a form may hold anything."""
    encoding = sys.getfilesystemencoding()
    name = _NOT_IN_A_NAME.sub("_", printable(student)).encode(encoding, "ignore")
    return name[:200].decode(encoding, "ignore") or "_"


def _heading(student: str) -> str:
    return f"Feedback for {printable(student)}\n\n"


def _write_rows(rows: list[Document], file: Path) -> None:
    write_text(file, [sheet_text([rows[0], *(row.values() for row in rows)])])
