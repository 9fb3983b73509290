"""Grade a program on a folder of .in and .out files, and explain what it gets wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from jumpgraph.analysis.verdicts import parse_verdict
from jumpgraph.classroom.assignments.assignment import Case
from jumpgraph.classroom.assignments.cases import CaseResult, Trial, trials_of, unearned
from jumpgraph.classroom.assignments.counterexamples import (
    Counterexample,
    example_of,
    shrunk_example,
)
from jumpgraph.classroom.assignments.diagnosis import MOST_CELLS, Reply, diagnose
from jumpgraph.classroom.assignments.games import game_of
from jumpgraph.classroom.assignments.hints import (
    fed_as_it_expects,
    hint_of_feeding,
    hints_about_answers,
    hints_about_silence,
    unreadable,
)
from jumpgraph.classroom.assignments.mistakes import Mistake
from jumpgraph.classroom.assignments.race import Race, is_verdict
from jumpgraph.classroom.assignments.suite import read_suite
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.files import FilePath
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import counted
from jumpgraph.teaching.running.programs import Program, program_of
from jumpgraph.teaching.running.starting import Hint, why_it_never_ran

TrialsByCase = dict[Case, Trial]


@dataclass(frozen=True)
class Grade:
    """`explained` names the cases whose wrong answers `mistake` explains."""

    cases: tuple[CaseResult, ...]
    counterexample: Counterexample | None
    mistake: Mistake | None
    explained: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    has_started: bool = True  # False if the command could not find the program
    sample: Counterexample | None = None  # a case as it is, if none was shrunk

    @property
    def accepted(self) -> int:
        return sum(case.verdict == "accepted" for case in self.cases)

    @property
    def passed(self) -> bool:
        return self.accepted == len(self.cases)

    @property
    def hint(self) -> str | None:
        """What else is wrong, such as the command or the format."""
        return " ".join(map(str, self.hints)) or None

    @property
    def failures(self) -> dict[str, int]:
        """How many cases got each verdict but "accepted", the commonest first."""
        return dict(Counter(c.verdict for c in self.cases if c.verdict != "accepted").most_common())

    @property
    def always_crashes(self) -> bool:
        return all(case.verdict == "crash" for case in self.cases)

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph course grade --json` prints."""
        mistake = None
        if self.mistake:
            mistake = {
                "name": self.mistake.name,
                "explanation": self.mistake.explanation,
                "explains": list(self.explained),
            }
        return versioned(
            passed=self.passed,
            accepted=self.accepted,
            total=len(self.cases),
            cases=list(map(asdict, self.cases)),
            counterexample=asdict(self.counterexample) if self.counterexample else None,
            mistake=mistake,
            hint=self.hint,
        )


def grade(
    folder: FilePath,
    command: Sequence[str],
    *,
    timeout: float = 10.0,
    memory: float = MEMORY_OF_A_PROGRAM,
    on_case: Callable[[CaseResult], object] | None = None,
) -> Grade:
    r"""Run a command on every case in a folder. `on_case` is called as each one ends.

    A `{}` in the command is the path of a copy of the input; without one, that is standard input.
    `timeout` is in seconds of the processor's time and `memory` in MiB, for each case.
    No shell is used, but this is no sandbox: the program can do whatever its user can.

    >>> import sys
    >>> _ = (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n")
    >>> _ = (folder / "1.out").write_text("A\n1\n")
    >>> grade(folder, [sys.executable, "-c", "print('A', 1)"]).passed
    True
    """
    return grade_program(read_suite(folder), program_of(command, timeout, memory), on_case)


def grade_program(
    cases: list[Case], program: Program, on_case: Callable[[CaseResult], object] | None = None
) -> Grade:
    trials: TrialsByCase = {}
    for case, trial in trials_of(program, cases):
        trials[case] = trial
        if on_case:
            on_case(trial.result)

    results = {case: trial.result for case, trial in trials.items()}
    for case in unearned(trials):
        detail = "right, but not counted: the program shows no search in any case"
        results[case] = replace(results[case], verdict="skipped", detail=detail)
    grade = Grade(tuple(results.values()), None, None)
    if grade.passed:
        return grade
    errors = grade.cases[0].errors
    if grade.always_crashes and (hint := why_it_never_ran(program.command, program.folder, errors)):
        return replace(grade, hints=(hint,), has_started=False)
    return _explained(grade, program, trials)


def _explained(grade: Grade, program: Program, trials: TrialsByCase) -> Grade:
    """The answers are judged as they would be if the command and the format were right."""
    hints = []
    uncounted = len(unearned(trials))
    example = None
    typical = _typical_failures(trials, grade)
    sample = None
    if (mended := fed_as_it_expects(program, trials)) == program:
        example = None if grade.always_crashes else _counterexample(program, trials, typical)
        sample = None if example else example_of(typical[0], trials[typical[0]])
    else:
        hints.append(hint_of_feeding(program))
        trials = dict(trials_of(mended, list(trials)))
    hints += hints_about_answers(trials.values())
    is_misshapen = any(finding.answer for finding in unreadable(trials.values()))
    score = []
    if hints or is_misshapen:
        right = sum(trial.is_right for trial in trials.values())
        run = counted(sum(trial.was_run for trial in trials.values()), "case")
        score.append(Hint(f"Its answer is right in {right:,} of {run} run."))
    hints += [*hints_about_silence(trials.values(), program), *score]
    if uncounted:
        fact = f"It is right in {counted(uncounted, 'case')} that can be solved without a search."
        hints.append(Hint(f"{fact} Those count only for a program that solves some other case."))
    mistake, explained = diagnose(_answers(trials))
    return Grade(grade.cases, example, mistake, explained, tuple(hints), sample=sample)


def _typical_failures(trials: TrialsByCase, grade: Grade) -> list[Case]:
    """Those of the commonest kind, the smallest first. A time-out tells least, so it comes last."""
    commonest = min(grade.failures, key=lambda kind: (kind == "skipped", kind == "time_limit"))
    cases = (case for case, trial in trials.items() if trial.result.verdict == commonest)
    return sorted(cases, key=lambda case: case.size)


def _counterexample(
    program: Program, trials: TrialsByCase, typical: list[Case]
) -> Counterexample | None:
    """From the first sound case, if the failure depends on the board.

    A run that must be stopped takes too long to shrink.
    """
    unread = unreadable(trials.values())
    for case in typical:
        trial = trials[case]
        if trial.result.verdict == "wrong_format" or trial.finding in unread:
            return None
        if not trial.stopped and (board := case.assignment.board_of(case)):
            return shrunk_example(board, case, trial, program)
    return None


def _answers(trials: TrialsByCase) -> list[Reply]:
    """What the program answered on the small boards, rightly or wrongly."""
    answers = []
    for case, trial in trials.items():
        is_wanted = is_verdict(trial.answer) and case.size < 40 * MOST_CELLS
        board = Race().board_of(case) if is_wanted else None
        if board and board.size <= MOST_CELLS and (game := game_of(board)):
            verdicts = map(parse_verdict, (trial.answer, case.expected))
            answers.append(Reply(case.name, game, *verdicts))
    return answers
