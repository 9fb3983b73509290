"""A small board on which a program fails."""

from dataclasses import dataclass, replace

from jumpgraph.board import Board
from jumpgraph.classroom.assignments.assignment import Case, case_for
from jumpgraph.classroom.assignments.cases import Trial, try_on
from jumpgraph.classroom.checks.shrinking import SECONDS_TO_SHRINK
from jumpgraph.support import progress
from jumpgraph.teaching.running.programs import Program

_MOST_PRINTED = 4000  # characters, from the end


@dataclass(frozen=True)
class Counterexample:
    """A board on which the program fails. `output` is the first words of what it `printed`."""

    case: str
    input: str
    expected: str
    output: str
    printed: str
    reason: str
    drawing: str
    verdict: str
    detail: str
    errors: str


def example_of(case: Case, trial: Trial) -> Counterexample:
    reason, drawing = case.assignment.explain(case, trial.printed)
    if drawing and trial.result.verdict in ("crash", "time_limit"):  # the answer is not the cause
        reason = drawing = ""
    return Counterexample(
        case=case.name,
        input=case.input.decode(errors="replace"),
        expected=case.expected,
        output=trial.result.output,
        printed=trial.printed[-_MOST_PRINTED:],
        reason=reason,
        drawing=drawing,
        verdict=trial.result.verdict,
        detail=trial.result.detail,
        errors=trial.result.errors,
    )


def shrunk_example(large: Board, case: Case, trial: Trial, program: Program) -> Counterexample:
    """Shrink a case's board for as long as the program fails on it in the same way."""
    program = replace(program, timeout=min(program.timeout, SECONDS_TO_SHRINK))
    latest = case, trial

    def fails(board: Board) -> bool:
        nonlocal latest
        progress.report("Shrinking a board on which it fails")
        with progress.quietly():
            smaller = case_for(board, case.name, case.assignment)
            again = try_on(smaller, program)
        if again.result.verdict != trial.result.verdict:
            return False
        latest = smaller, again
        return True

    case.assignment.shrink(large, fails)
    return example_of(*latest)
