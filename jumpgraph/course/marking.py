"""Mark a class, by its programs or by its answers to an exam: a row and a page for each student."""

import itertools
import re
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from jumpgraph.course import exam_feedback
from jumpgraph.course.cases import FAILURES
from jumpgraph.course.deliveries import submissions_in
from jumpgraph.course.feedback import Feedback, Reach, feedback_on
from jumpgraph.course.suite import read_suite
from jumpgraph.exams.answers import scripts_in
from jumpgraph.exams.tasks import variants_in
from jumpgraph.students.programs import program_of
from jumpgraph.support import progress
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import FilePath, write_text
from jumpgraph.support.folders import check_force, files_like, replacing_files
from jumpgraph.support.spreadsheets import sheet_text
from jumpgraph.support.words import printable

MARKS = "marks.csv"
MARKS_SO_FAR = "marks.partial.csv"

_COLUMNS = (*FAILURES, "mistake", "explained")
_OURS = (
    r"student,accepted,total,([a-z_,]*time_limit,(skipped,)?mistake,explained|{}),note\n".format(
        ",".join(exam_feedback.COLUMNS)
    )
)
_NOT_IN_A_NAME = re.compile(r'(?i)[<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)$)')

Row = dict[str, Any]
Work = list[tuple[str, Callable[[], Feedback]]]  # each student, and how to mark them


def mark_class(
    suite: FilePath,
    submissions: FilePath,
    output: FilePath,
    command: Sequence[str] = (),
    *,
    build: str | None = None,
    timeout: float = 10.0,
    memory: float = MEMORY_OF_A_PROGRAM,
    overwrite: bool = False,
) -> list[Row]:
    r"""Grade each student's work in `submissions`, and return the rows of `marks.csv`.

    `submissions` is a folder, or one zip of the whole class. If `suite` is the folder of an exam,
    it is the table of the students' answers, and there is no `command`.

    The marks, and a page of feedback for each student, go into the folder `output` when all is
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
    suite, submissions, output = Path(suite), Path(submissions), Path(output)
    if output.resolve().is_relative_to(submissions.resolve()):
        raise JumpgraphError(f"{output} is inside the submissions; put the marks somewhere else")
    if variants_in(suite):
        if command or build:
            raise JumpgraphError(f"{suite} is an exam, so no command or build is run; leave it out")
        exam = exam_feedback.Exam(suite)
        work: Work = [(s.student, partial(exam.feedback_on, s)) for s in scripts_in(submissions)]
        blank: Row = {"total": exam_feedback.TOTAL} | dict.fromkeys(exam_feedback.COLUMNS, "")
        return _mark(work, blank, output, overwrite, "no row could be marked")

    cases = read_suite(suite)
    if not command:
        raise JumpgraphError("say how to run a student's program, as in: -- ./tp1 {}")
    program = program_of(command, timeout, memory)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        students = submissions_in(submissions, suite, Path(scratch))
        work = [
            (name, partial(feedback_on, one, cases, program, build))
            for name, one in students.items()
        ]
        blank = {"total": len(cases)} | dict.fromkeys(_COLUMNS, 0) | {"mistake": ""}
        return _mark(work, blank, output, overwrite, "no submission could be started")


def _mark(work: Work, blank: Row, output: Path, overwrite: bool, if_in_vain: str) -> list[Row]:
    old = _old_marks(output)
    check_force(output, old, "marks", overwrite)
    pages = _page_names([student for student, _ in work])
    times = Counter(student.casefold() for student, _ in work)
    rows: list[Row] = []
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


def _write_rows(rows: list[Row], file: Path) -> None:
    write_text(file, [sheet_text([rows[0], *(row.values() for row in rows)])])
