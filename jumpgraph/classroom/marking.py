"""Mark a class, by its programs or by its answers to an exam."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from jumpgraph.classroom.assignments.deliveries import submissions_in
from jumpgraph.classroom.assignments.marking import work_of
from jumpgraph.classroom.assignments.submissions import files_needed
from jumpgraph.classroom.assignments.suite import read_suite
from jumpgraph.classroom.exams.marking import Exam
from jumpgraph.classroom.exams.tasks import variants_in
from jumpgraph.classroom.gradebook import write_marks
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath
from jumpgraph.support.json_documents import Document
from jumpgraph.teaching.running.programs import program_of


def mark_class(
    suite: FilePath,
    submissions: FilePath,
    output: FilePath,
    command: Sequence[str] = (),
    *,
    build: str | None = None,
    timeout: float = 10.0,
    memory: float = MEMORY_OF_A_PROGRAM,
    canvas: bool | None = None,
    overwrite: bool = False,
) -> list[Document]:
    r"""Grade each student's work in `submissions`, and return the rows of `marks.csv`.

    `submissions` is a folder, or one zip of the whole class. If `suite` is the folder of an exam,
    it is the table of the students' answers, and there is no `command`.

    The marks, and a page of feedback for each student, go into the folder `output` when all is
    done. Until then, the rows so far are in `marks.partial.csv`. A folder that holds marks is
    refused unless `overwrite` is given. `build` is a shell command, and may take six times the
    `timeout` of a case, or 10 seconds if that is more. It and `command` run in a copy of the
    student's folder. This is no sandbox. `canvas` says whether names such as `ana_12_345_a.c` are
    those of Canvas. Where a person must decide, `accepted` is None.

    >>> import sys
    >>> (folder / "class" / "ana").mkdir(parents=True)
    >>> _ = (folder / "class" / "ana" / "main.py").write_text("print('A', 1)")
    >>> _ = (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n"), (folder / "1.out").write_text("A 1")
    >>> (row,) = mark_class(folder, folder / "class", folder / "marks", [sys.executable, "main.py"])
    >>> row["student"], row["accepted"], row["total"]
    ('ana', 1, 1)
    """
    suite, submissions, output = Path(suite), Path(submissions), Path(output)
    if output.resolve().is_relative_to(submissions.resolve()):
        raise JumpgraphError(f"{output} is inside the submissions; put the marks somewhere else")
    if variants_in(suite):
        if command or build:
            raise JumpgraphError(f"{suite} is an exam, so no command or build is run; leave it out")
        return write_marks(Exam(suite).work_in(submissions), output, overwrite)

    cases = read_suite(suite)
    if not command:
        raise JumpgraphError("say how to run a student's program, as in: -- ./tp1 {}")
    program = program_of(command, timeout, memory)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        students = submissions_in(
            submissions, suite, files_needed(program.command, build), canvas, Path(scratch)
        )
        return write_marks(work_of(students, cases, program, build), output, overwrite)
