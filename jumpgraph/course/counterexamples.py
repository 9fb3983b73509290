"""A small board on which a program fails."""

from dataclasses import dataclass, replace

from jumpgraph.analysis import analyze
from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import format_verdict
from jumpgraph.board import Board
from jumpgraph.checks.shrinking import SECONDS_TO_SHRINK, shrink
from jumpgraph.course.cases import Case, CaseResult, try_on
from jumpgraph.formats.as_text import contest_text
from jumpgraph.students.programs import Program
from jumpgraph.support import progress


@dataclass(frozen=True)
class Counterexample:
    """A small board on which the program fails, shrunk from the case named."""

    case: str
    input: str
    expected: str
    output: str
    reason: str
    verdict: str
    errors: str


def shrunk_example(large: Board, result: CaseResult, program: Program) -> Counterexample:
    """Shrink a board for as long as the program fails on it in the same way."""
    program = replace(program, timeout=min(program.timeout, SECONDS_TO_SHRINK))
    latest = result

    def fails(board: Board) -> bool:
        nonlocal latest
        progress.report("Shrinking a board on which it fails")
        with progress.quietly():
            expected = format_verdict(verdict_of(board), " ")
            case = Case(result.name, contest_text(board).encode(), expected)
            judged = try_on(case, program).result
        if judged.verdict != result.verdict:
            return False
        latest = judged
        return True

    board = shrink(large, fails)
    return Counterexample(
        case=result.name,
        input=contest_text(board),
        expected=latest.expected,
        output=latest.output,
        reason=analyze(board).outcome.reason,
        verdict=latest.verdict,
        errors=latest.errors,
    )
