"""Run a program on the cases of a suite, and give each run its verdict."""

import signal
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from jumpgraph.classroom.assignments.assignment import Case, Finding
from jumpgraph.support import progress
from jumpgraph.support.words import quoted, shape_name
from jumpgraph.teaching.running.programs import CLOCK_FACTOR, Program, Run, run_program

FAILURES = ("wrong_answer", "wrong_format", "crash", "time_limit", "skipped")

_SHOWN = 200  # characters of a program's output
MOST_TIME_OUTS = 5  # in a row, on small boards

_SMALL = 10_000  # bytes


@dataclass(frozen=True)
class CaseResult:
    """`verdict` is "accepted", or one of FAILURES."""

    name: str
    verdict: str
    seconds: float
    expected: str
    output: str
    detail: str
    errors: str = ""  # the last lines of its standard error


class Trial(NamedTuple):
    """A result, and what was printed, even if the program then crashed or had to be stopped."""

    result: CaseResult
    finding: Finding
    printed: str = ""
    stopped: str | None = None  # as for a Run

    @property
    def was_run(self) -> bool:
        return self.finding.verdict != "skipped"

    @property
    def answer(self) -> str:
        return self.finding.answer

    @property
    def is_right(self) -> bool:
        return self.result.verdict == "accepted" or (bool(self.answer) and self.finding.is_right)


def try_on(case: Case, program: Program) -> Trial:
    run = run_program(program, case.input)
    output = " ".join(run.output.split())
    if run.stopped == "flood":
        finding = Finding("wrong_format", "stopped for printing far too much")
    else:
        finding = case.assignment.judge(case, run.output)
    verdict, detail = _bad_ending(run, program, case) or (finding.verdict, finding.detail)
    if verdict in ("time_limit", "crash") and finding.answer and finding.is_right:
        detail += "; it had printed the right answer"
    elif verdict == "time_limit":
        detail += f"; it had printed {quoted(output) if output else 'nothing'}"
    result = CaseResult(
        name=case.name,
        verdict=verdict,
        seconds=round(run.seconds, 3),
        expected=case.expected,
        output=output[:_SHOWN],
        detail=detail,
        errors=run.last_errors,
    )
    return Trial(result, finding, run.output, run.stopped)


def _bad_ending(run: Run, program: Program, case: Case) -> tuple[str, str] | None:
    if run.stopped == "time":
        return "time_limit", f"stopped at the limit of {program.timeout:g} s"
    if run.stopped == "clock":
        return (
            "time_limit",
            f"stopped after {CLOCK_FACTOR * program.timeout:g} s, mostly of waiting",
        )
    if run.stopped == "memory":
        return "crash", f"stopped at the memory limit of {program.memory:g} MiB"
    if run.status and not run.stopped:
        ending = f"exit status {run.status}" if run.status > 0 else signal.strsignal(-run.status)
        board = case.assignment.board_of(case)
        size = f" on a board of {shape_name(board.shape)}" if board else ""
        error = f": {quoted(run.error_line, 120)}" if run.error_line else ""
        return "crash", f"{ending}{size}{error}"
    return None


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
        yield case, trial


def unearned(trials: dict[Case, Trial]) -> list[Case]:
    """The accepted cases, if none of them needs a search, or if all cases got one answer."""
    accepted = [case for case, trial in trials.items() if trial.result.verdict == "accepted"]
    is_constant = (
        len({t.answer for t in trials.values()}) == 1 and len({c.expected for c in trials}) > 2
    )
    is_plain = any(c.needs_search for c in trials) and not any(c.needs_search for c in accepted)
    return accepted if is_constant or is_plain else []


def _skipped(case: Case) -> Trial:
    detail = f"not run, after {MOST_TIME_OUTS} time-outs in a row"
    return Trial(CaseResult(case.name, "skipped", 0, case.expected, "", detail), Finding("skipped"))
