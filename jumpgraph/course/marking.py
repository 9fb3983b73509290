"""Build and grade every submission of a class."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from jumpgraph.course.cases import FAILURES, read_suite
from jumpgraph.course.feedback import feedback_on
from jumpgraph.course.programs import program_of
from jumpgraph.course.submissions import submissions_in
from jumpgraph.support import progress
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.folders import entries_of, replacing_entries
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import printable

COLUMNS = ("student", "accepted", "total", *FAILURES, "mistake", "explained", "note")
MARKS = "marks.csv"
MARKS_SO_FAR = "marks.partial.csv"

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
) -> list[Row]:
    r"""Grade each folder or zip in `submissions`, and return the rows of `marks.csv`.

    That file, and a page of feedback for each student, replace those in the folder `output` when
    all is done. Until then, the rows so far are in `marks.partial.csv`. `build` is a shell command,
    and may take six times the `timeout` of a case, or 10 seconds if that is more. It and `command`
    run in the student's folder. This is no sandbox.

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
    old = [entry for entry in entries_of(output) if entry.name == MARKS or _is_feedback(entry)]
    ours = [output, output / MARKS_SO_FAR, *old, Path(suite)]
    students = submissions_in(Path(submissions), ours)

    rows: list[Row] = []
    with replacing_entries(output, old) as draft:
        for student, submission in students.items():
            progress.report("Marking", len(rows) / len(students), printable(student))
            with progress.quietly():
                feedback = feedback_on(submission, cases, program, build)
            page = [f"{line}\n" for line in (_heading(student), "", *feedback.lines)]
            write_text(draft / f"{student}.txt", page)
            row = dict.fromkeys(COLUMNS, 0) | {"student": student, "total": len(cases)}
            rows.append(row | {"mistake": "", "note": feedback.note} | feedback.counts)
            with suppress(JumpgraphError):  # somebody may be watching it in Excel, which locks it
                _write_rows(rows, output / MARKS_SO_FAR)
        _write_rows(rows, draft / MARKS)
    with suppress(OSError):
        (output / MARKS_SO_FAR).unlink()
    if len(rows) > 1 and not any(row[name] for row in rows for name in ("accepted", *FAILURES)):
        doubt = "no submission could be started; check the command, and the notes in marks.csv"
        warnings.warn(doubt, BoardWarning, stacklevel=2)
    return rows


def _heading(student: str) -> str:
    return f"Feedback for {printable(student)}"


def _is_feedback(entry: Path) -> bool:
    """Other files in that folder are the user's own."""
    with suppress(OSError):
        return entry.suffix == ".txt" and entry.read_bytes().startswith(
            _heading(entry.stem).encode()
        )
    return False


def _write_rows(rows: list[Row], file: Path) -> None:
    write_text(file, [sheet_text([COLUMNS, *([row[name] for name in COLUMNS] for row in rows)])])
