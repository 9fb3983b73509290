"""Grade a program on a folder of .in and .out files, and explain what it gets wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from jumpgraph.analysis.verdicts import parse_verdict
from jumpgraph.course.cases import (
    Case,
    CaseResult,
    Trial,
    is_verdict,
    read_suite,
    solve_case,
    trials_of,
)
from jumpgraph.course.counterexamples import Counterexample, shrunk_example
from jumpgraph.course.diagnosis import MOST_CELLS, Answer, diagnose
from jumpgraph.course.hints import (
    fed_as_it_expects,
    hint_of_feeding,
    hints_about_answers,
    hints_about_silence,
)
from jumpgraph.course.mistakes import Mistake
from jumpgraph.students.programs import Program, program_of
from jumpgraph.students.starting import Hint, why_it_never_ran
from jumpgraph.support.choices import MEMORY_OF_A_PROGRAM
from jumpgraph.support.files import FilePath
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import counted

Trials = dict[Case, Trial]


@dataclass(frozen=True)
class Grade:
    """`explained` names the cases whose wrong answers `mistake` explains."""

    cases: tuple[CaseResult, ...]
    counterexample: Counterexample | None
    mistake: Mistake | None
    explained: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    has_started: bool = True  # False if the command could not find the program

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
            cases=[asdict(case) | {"skipped": case.skipped} for case in self.cases],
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
    trials: Trials = {}
    for case, trial in trials_of(program, cases):
        trials[case] = trial
        if on_case:
            on_case(trial.result)

    grade = Grade(tuple(trial.result for trial in trials.values()), None, None)
    if grade.passed:
        return grade
    errors = grade.cases[0].errors
    if grade.always_crashes and (hint := why_it_never_ran(program.command, program.folder, errors)):
        return replace(grade, hints=(hint,), has_started=False)
    return _explained(grade, program, trials)


def _explained(grade: Grade, program: Program, trials: Trials) -> Grade:
    """The answers are judged as they would be if the command and the format were right."""
    hints = []
    example = None
    if (mended := fed_as_it_expects(program, trials)) == program:
        example = _counterexample(program, trials, grade)
    else:
        hints.append(hint_of_feeding(program))
        trials = dict(trials_of(mended, list(trials)))
    hints += hints_about_answers(trials.values())
    if hints:
        right = sum(trial.is_right for trial in trials.values())
        run = counted(sum(not trial.result.skipped for trial in trials.values()), "case")
        hints.append(Hint(f"Its answer is right in {right:,} of {run} run."))
    hints += hints_about_silence(trials.values(), program)
    mistake, explained = diagnose(_answers(trials))
    return Grade(grade.cases, example, mistake, explained, tuple(hints))


def _counterexample(program: Program, trials: Trials, grade: Grade) -> Counterexample | None:
    """From the smallest sound case with the commonest failure, if that depends on the board.

    A run that must be stopped takes too long to shrink.
    """
    verdicts = [verdict for verdict in grade.failures if verdict not in ("time_limit", "skipped")]
    if not verdicts or verdicts[0] == "wrong_format" or grade.always_crashes:
        return None
    for case in sorted(trials, key=lambda case: case.size):
        result = trials[case].result
        is_fit = result.verdict == verdicts[0] and not trials[case].stopped
        solved = solve_case(case) if is_fit else None
        if solved and solved.is_sound:
            return shrunk_example(solved.game.to_board(), result, program)
    return None


def _answers(trials: Trials) -> list[Answer]:
    """What the program answered on the small boards, rightly or wrongly."""
    answers = []
    for case, trial in trials.items():
        is_wanted = is_verdict(trial.answer) and case.size < 40 * MOST_CELLS
        solved = solve_case(case) if is_wanted else None
        if solved and solved.is_sound and solved.game.size <= MOST_CELLS:
            given = parse_verdict(trial.answer)
            answers.append(Answer(case.name, solved.game, given, solved.verdict))
    return answers
