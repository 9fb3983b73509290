"""Build and grade one submission: its row of marks, and the page for its student."""

import re
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jumpgraph.classroom.assignments.assignment import Case
from jumpgraph.classroom.assignments.cases import FAILURES
from jumpgraph.classroom.assignments.grading import grade_program
from jumpgraph.classroom.assignments.report import page_lines
from jumpgraph.classroom.assignments.submissions import (
    Submission,
    copy_of,
    files_built,
    files_needed,
    remove_built,
)
from jumpgraph.classroom.gradebook import Feedback, Reach, Student, Work, undecided
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import printable
from jumpgraph.teaching.running.programs import Program, Run, run_program, without_folders
from jumpgraph.teaching.running.starting import CannotStart, Hint, contents_of

_ERROR = re.compile(r"(?i)\berro?r?(\[\w+\]| \w+\d)?:|undefined reference|multiple definition")
_QUOTED = 15  # lines of a build's messages


def work_of(
    students: dict[str, Submission], cases: list[Case], program: Program, build: str | None
) -> Work:
    marks = [
        Student(name, one.id, partial(feedback_on, one, cases, program, build))
        for name, one in students.items()
    ]
    blank = {"total": len(cases)} | dict.fromkeys(FAILURES, 0) | {"mistake": "", "explained": 0}
    return Work(marks, blank, "no submission could be started")


def feedback_on(
    submission: Submission, cases: list[Case], program: Program, build: str | None
) -> Feedback:
    if submission.fault:
        return undecided(submission.fault)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            folder, way = copy_of(submission, files_needed(program.command, build), Path(scratch))
        except JumpgraphError as error:
            return undecided(str(error))
        except OSError as error:
            cause = error.strerror or "some of its files are no ordinary ones"
            return undecided(f"cannot read {Path(error.filename or 'it').name}: {cause}.")
        feedback = _feedback_in(replace(program, folder=folder), cases, build)
    where = ["", f"This was graded inside {printable(way)}"] * bool(way)
    return replace(feedback, lines=feedback.lines + where)


def _feedback_in(program: Program, cases: list[Case], build: str | None) -> Feedback:
    try:
        if build and (lines := _fault_of_build(build, program)):
            return Feedback(Reach.NOT_STARTED, lines[0], lines)
        grade = grade_program(cases, program)
    except CannotStart as error:
        return _not_started(*error.args)
    if not grade.has_started:
        return _not_started(*grade.hints)
    counts: dict[str, Any] = grade.failures | {"accepted": grade.accepted}
    if grade.mistake:
        counts |= {"mistake": grade.mistake.name, "explained": len(grade.explained)}
    lines = list(page_lines(grade))
    if grade.always_crashes:
        note = grade.hint or f"Every case crashed; the first with {grade.cases[0].detail}"
        return Feedback(Reach.CRASHED, note, lines, counts)
    return Feedback(Reach.RAN, grade.hint or "", lines, counts)


def _not_started(hint: Hint) -> Feedback:
    return Feedback(Reach.NOT_STARTED, str(hint), [printable(without_folders(hint.fact))])


def _fault_of_build(build: str, program: Program) -> list[str]:
    limit = max(6 * program.timeout, 10)
    builder = Program((build,), limit, folder=program.folder, is_for_shell=True)
    folder, built = Path(program.folder or ""), files_built(program.command, build)
    remove_built(folder, built)
    run = run_program(builder)
    if not (run.status or run.stopped):
        missing = [
            name
            for name in built
            if not any(folder.glob(name)) and not any(folder.glob(f"{name}.exe"))
        ]
        if not missing:
            return []
        return [
            f"The build succeeded, but it made no {missing[0]}, which the command runs.",
            "",
            contents_of(folder),
        ]
    fault = {
        "time": f"The build was stopped after {limit:g} s.",
        "clock": f"The build was stopped after {run.seconds:.0f} s, mostly of waiting.",
        "memory": f"The build was stopped at the memory limit of {builder.memory:g} MiB.",
        "flood": "The build was stopped for printing far too much.",
        None: "The build failed.",
    }[run.stopped]
    quotation = [f"    {printable(line.expandtabs()[:200])}" for line in _first_error(run)]
    return [fault, "", *quotation, "", contents_of(program.folder)]


def _first_error(run: Run) -> list[str]:
    """The others often follow from it, and warnings may come before it."""
    for text in (run.first_errors, run.errors, run.output):
        lines = text.strip().splitlines()
        if places := [place for place, line in enumerate(lines) if _ERROR.search(line)]:
            return lines[places[0] :][:_QUOTED]
    return (run.errors or run.output).strip().splitlines()[-_QUOTED:]
