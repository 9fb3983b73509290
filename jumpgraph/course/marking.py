"""Build and grade every submission of a class."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from jumpgraph.course.cases import FAILURES, read_suite
from jumpgraph.course.feedback import Reach, feedback_on
from jumpgraph.course.submissions import submissions_in
from jumpgraph.students.programs import program_of
from jumpgraph.support import progress
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.folders import check_force, files_like, replacing_files
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import printable

COLUMNS = ("student", "accepted", "total", *FAILURES, "mistake", "explained", "note")
MARKS = "marks.csv"
MARKS_SO_FAR = "marks.partial.csv"

_OURS = r"student,accepted,total,[a-z_,]*time_limit,(skipped,)?mistake,explained,note\n"

Row = dict[str, Any]


def mark_class(
    suite: FilePath,
    submissions: FilePath,
    output: FilePath,
    command: Sequence[str],
    *,
    build: str | None = None,
    timeout: float = 10.0,
    memory: float = MEMORY_OF_A_PROGRAM,
    overwrite: bool = False,
) -> list[Row]:
    r"""Grade each folder or zip in `submissions`, and return the rows of `marks.csv`.

    That file, and a page of feedback for each student, go into the folder `output` when all is
    done. Until then, the rows so far are in `marks.partial.csv`. A folder that holds marks is
    refused unless `overwrite` is given. `build` is a shell command, and may take six times the
    `timeout` of a case, or 10 seconds if that is more. It and `command` run in the student's
    folder. This is no sandbox.

    >>> import sys
    >>> (folder / "class" / "ana").mkdir(parents=True)
    >>> _ = (folder / "class" / "ana" / "main.py").write_text("print('A', 1)")
    >>> _ = (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n"), (folder / "1.out").write_text("A 1")
    >>> (row,) = mark_class(folder, folder / "class", folder / "marks", [sys.executable, "main.py"])
    >>> row["student"], row["accepted"], row["total"]
    ('ana', 1, 1)
    """
    cases = read_suite(suite)
    program = program_of(command, timeout, memory)
    output = Path(output)
    if output.resolve().is_relative_to(Path(submissions).resolve()):
        raise JumpgraphError(f"{output} is inside the submissions; put the marks somewhere else")
    old = _old_marks(output)
    check_force(output, old, "marks", overwrite)
    students = submissions_in(Path(submissions), Path(suite))
    names = [MARKS, MARKS_SO_FAR, *(f"{student}.txt" for student in students)]
    rows: list[Row] = []
    furthest = Reach.NOT_STARTED
    with replacing_files(output, old, names) as draft:
        for student, submission in students.items():
            progress.report("Marking", len(rows) / len(students), printable(student))
            with progress.quietly():
                feedback = feedback_on(submission, cases, program, build)
            furthest = max(furthest, feedback.reach)
            page = [_heading(student), *(f"{line}\n" for line in feedback.lines)]
            write_text(draft / f"{student}.txt", page)
            row = dict.fromkeys(COLUMNS, 0) | {"student": student, "total": len(cases)}
            rows.append(row | {"mistake": "", "note": feedback.note} | feedback.counts)
            if furthest == Reach.RAN:
                with suppress(JumpgraphError):  # Excel locks it, if somebody watches it there
                    _write_rows(rows, output / MARKS_SO_FAR)
        if old and furthest < Reach.RAN:
            raise JumpgraphError(
                f"no submission could be started without a crash, so the marks in {output} stay as "
                f"they are. For {rows[0]['student']}: {rows[0]['note']}"
            )
        _write_rows(rows, draft / MARKS)
    with suppress(OSError):
        (output / MARKS_SO_FAR).unlink()
    if len(rows) > 1 and furthest == Reach.NOT_STARTED:
        doubt = "no submission could be started; check the command, and the notes in marks.csv"
        warnings.warn(doubt, BoardWarning, stacklevel=2)
    return rows


def _old_marks(folder: Path) -> list[Path]:
    """The tables and the pages that we wrote. Other files in that folder are the user's own."""
    tables = [file for name in (MARKS, MARKS_SO_FAR) for file in files_like(folder, name, _OURS)]
    pages = files_like(folder, "*.txt", "Feedback for ")
    return tables + [file for file, text in pages.items() if text.startswith(_heading(file.stem))]


def _heading(student: str) -> str:
    return f"Feedback for {printable(student)}\n\n"


def _write_rows(rows: list[Row], file: Path) -> None:
    write_text(file, [sheet_text([COLUMNS, *([row[name] for name in COLUMNS] for row in rows)])])
