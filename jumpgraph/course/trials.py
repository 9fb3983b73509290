"""A program on each case of a suite in turn."""

from collections.abc import Iterator
from dataclasses import replace

from jumpgraph.analysis.verdicts import parse_verdict
from jumpgraph.course.cases import Case, CaseResult, Trial, solve_case, try_on
from jumpgraph.course.programs import Program
from jumpgraph.support import progress

MOST_TIME_OUTS = 5  # in a row, on small boards

_SMALL = 10_000  # bytes


def trials_of(program: Program, cases: list[Case]) -> Iterator[tuple[Case, Trial]]:
    time_outs = 0
    for number, case in enumerate(cases):
        progress.report("Grading", number / len(cases))
        if time_outs == MOST_TIME_OUTS:
            yield case, _skipped(case)
            continue
        trial = try_on(case, program)
        if trial.result.verdict != "time_limit":
            time_outs = 0
        elif case.size < _SMALL:
            time_outs += 1
        yield case, trial._replace(result=_with_doubt(case, trial.result))


def _skipped(case: Case) -> Trial:
    detail = f"not run, after {MOST_TIME_OUTS} time-outs in a row"
    return Trial(CaseResult(case.name, "skipped", 0, case.expected, "", detail))


def _with_doubt(case: Case, result: CaseResult) -> CaseResult:
    solved = solve_case(case) if result.verdict == "wrong_answer" else None
    if solved and not solved.is_sound and parse_verdict(result.output) == solved.verdict:
        doubt = "; but by the rules the program is right, and the .out file is not"
        return replace(result, detail=result.detail + doubt)
    return result
