"""Build and grade one submission: its row of marks, and the page for its student."""

import tempfile
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Any

from jumpgraph.course.cases import Case
from jumpgraph.course.grading import grade_program
from jumpgraph.course.report import grade_lines
from jumpgraph.course.submissions import layers_of
from jumpgraph.students.programs import Program, run_program, without_folders
from jumpgraph.students.starting import CannotStart, Hint, contents_of
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import printable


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


def feedback_on(
    submission: Path, cases: list[Case], program: Program, build: str | None
) -> Feedback:
    """If nothing runs in a folder that only wraps another, that one is tried too."""
    tries = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            for folder, way in layers_of(submission, Path(scratch)):
                feedback = _feedback_in(replace(program, folder=folder), cases, build)
                where = [f"This was graded inside {printable(way)}", ""] if way else []
                tries.append(replace(feedback, lines=where + feedback.lines))
                if feedback.reach == Reach.RAN:
                    break
        except JumpgraphError as error:
            return _not_started(Hint(str(error)))
        except OSError as error:
            return _not_started(Hint(f"cannot read {submission.name}: {error.strerror}."))
    return max(reversed(tries), key=lambda feedback: feedback.reach)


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
    lines = list(grade_lines(grade, is_for_student=True))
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
    last_lines = (run.errors or run.output).strip().splitlines()[-15:]
    quotation = [f"    {printable(line[:200])}" for line in last_lines]
    return [fault, "", *quotation, "", contents_of(program.folder)]
