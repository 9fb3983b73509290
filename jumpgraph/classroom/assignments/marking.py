"""Build and grade one submission: its row of marks, and the page for its student."""

import re
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jumpgraph.classroom.assignments.assignment import Case
from jumpgraph.classroom.assignments.cases import FAILURES
from jumpgraph.classroom.assignments.deliveries import Submission
from jumpgraph.classroom.assignments.grading import grade_program
from jumpgraph.classroom.assignments.report import page_lines
from jumpgraph.classroom.assignments.submissions import Place, files_needed, places_in
from jumpgraph.classroom.gradebook import Feedback, Reach, Work
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import listed, printable
from jumpgraph.teaching.running.programs import Program, Run, run_program, without_folders
from jumpgraph.teaching.running.starting import CannotStart, Hint, contents_of

_ERROR = re.compile(r"(?i)\berro?r?(\[\w+\]| \w+\d)?:|undefined reference|multiple definition")
_QUOTED = 15  # lines of a build's messages


def work_of(
    students: dict[str, Submission], cases: list[Case], program: Program, build: str | None
) -> Work:
    marks = [
        (name, partial(feedback_on, one, cases, program, build)) for name, one in students.items()
    ]
    blank = {"total": len(cases)} | dict.fromkeys(FAILURES, 0) | {"mistake": "", "explained": 0}
    return Work(list(marks), blank, "no submission could be started")


def feedback_on(
    submission: Submission, cases: list[Case], program: Program, build: str | None
) -> Feedback:
    """From the first of its folders in which the program runs; of equally near ones, the best."""
    if submission.fault:
        return _not_started(Hint(submission.fault))
    tries = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            for place in places_in(submission, files_needed(program.command, build), Path(scratch)):
                feedback = _feedback_in(replace(program, folder=place.folder), cases, build)
                tries.append(_placed(feedback, place))
                if feedback.reach == Reach.RAN and not place.rivals:
                    break
        except JumpgraphError as error:
            return _not_started(Hint(str(error)))
        except OSError as error:
            return _not_started(
                Hint(f"cannot read {Path(error.filename or 'it').name}: {error.strerror}.")
            )
    return max(reversed(tries), key=lambda one: (one.reach, one.counts.get("accepted", 0)))


def _placed(feedback: Feedback, place: Place) -> Feedback:
    if not place.way:
        return feedback
    where = f"This was graded inside {printable(place.way)}"
    if not place.rivals:
        return replace(feedback, lines=[*feedback.lines, "", where])
    where += f", which did no worse than {printable(listed(place.rivals))}"
    note = f"{feedback.note} {where}".strip()
    return replace(feedback, note=note, lines=[*feedback.lines, "", where])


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
    run = run_program(builder)
    if not (run.status or run.stopped):
        return []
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
