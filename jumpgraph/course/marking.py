"""Build and grade every submission of a class."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jumpgraph.course.cases import FAILURES, Case, read_suite
from jumpgraph.course.grading import grade_program
from jumpgraph.course.programs import Program, program_of, run_program
from jumpgraph.course.report import grade_lines
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.spreadsheets import csv_text, text_cell
from jumpgraph.support.words import printable

COLUMNS = ("student", "accepted", "total", *FAILURES, "mistake", "explained", "note")

Row = dict[str, Any]


def mark_class(
    suite: FilePath,
    submissions: FilePath,
    output: FilePath,
    command: Sequence[str],
    *,
    build: str | None = None,
    timeout: float = 10.0,
) -> list[Row]:
    r"""Grade each folder of `submissions`, and return the rows of `marks.csv`.

    That file, and a page of feedback for each student, are written to the folder `output` as the
    work goes on. `build` is a shell command, and may take six times the `timeout` of a case, or 10
    seconds if that is more. It and `command` run in the student's folder. This is no sandbox.

    >>> import sys
    >>> (folder / "class" / "ana").mkdir(parents=True)
    >>> _ = (folder / "class" / "ana" / "main.py").write_text("print('A', 1)")
    >>> _ = (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n"), (folder / "1.out").write_text("A 1")
    >>> (row,) = mark_class(folder, folder / "class", folder / "marks", [sys.executable, "main.py"])
    >>> row["student"], row["accepted"], row["total"]
    ('ana', 1, 1)
    """
    cases = read_suite(suite)
    program = program_of(command, timeout)
    output = Path(output)
    try:
        ours = output.resolve(), Path(suite).resolve()
        folders = [
            f for f in sorted(Path(submissions).iterdir()) if f.is_dir() and f.resolve() not in ours
        ]
        students = [folder for folder in folders if not folder.name.startswith((".", "__"))]
        if not students:
            raise JumpgraphError(f"{submissions} holds no folders; each student needs one")
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JumpgraphError(f"cannot use {error.filename}: {error.strerror}") from None

    rows: list[Row] = []
    for student in students:
        progress.report("Marking", len(rows) / len(students), printable(student.name))
        with progress.quietly():
            row, feedback = _mark(cases, replace(program, folder=student), build)
        heading = f"Feedback for {printable(student.name)}\n"
        write_text(output / f"{student.name}.txt", [f"{line}\n" for line in (heading, *feedback)])
        rows.append(
            dict.fromkeys(COLUMNS, "") | {"student": student.name, "total": len(cases)} | row
        )
        write_text(output / "marks.csv", [_csv(rows)])
    return rows


def _mark(cases: list[Case], program: Program, build: str | None) -> tuple[Row, list[str]]:
    nothing: Row = dict.fromkeys(("accepted", *FAILURES, "explained"), 0)
    try:
        if build and (lines := _fault_of_build(build, program)):
            return nothing | {"note": lines[0]}, lines
        grade = grade_program(cases, program)
    except JumpgraphError as error:
        return nothing | {"note": str(error)}, [printable(str(error))]
    row = nothing | grade.failures | {"accepted": grade.accepted, "note": grade.hint or ""}
    if grade.mistake:
        row |= {"mistake": grade.mistake.name, "explained": len(grade.explained)}
    return row, list(grade_lines(grade))


def _fault_of_build(build: str, program: Program) -> list[str]:
    shell = (os.environ.get("COMSPEC", "cmd"), "/c") if os.name == "nt" else ("sh", "-c")
    limit = max(6 * program.timeout, 10)
    run = run_program(Program((*shell, build), limit, program.folder), None)
    if not (run.status or run.stopped):
        return []
    fault = (
        f"The build was stopped after {run.seconds:.0f} s." if run.stopped else "The build failed."
    )
    last_lines = (run.errors or run.output).strip().splitlines()[-15:]
    return [fault, "", *(f"    {printable(line[:200])}" for line in last_lines)]


def _csv(rows: list[Row]) -> str:
    table = [[text_cell(str(row[name])) for name in COLUMNS] for row in rows]
    return csv_text([COLUMNS, *table])
