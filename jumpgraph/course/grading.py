"""Grade a program on a folder of .in and .out files, and explain what it gets wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from jumpgraph.analysis.verdicts import parse_verdict
from jumpgraph.course.cases import Case, CaseResult, judge, read_suite, solve_case
from jumpgraph.course.counterexamples import Counterexample, shrunk_example
from jumpgraph.course.diagnosis import MOST_CELLS, Answer, diagnose
from jumpgraph.course.mistakes import Mistake
from jumpgraph.course.programs import Program, program_of, run_program
from jumpgraph.support import progress
from jumpgraph.support.files import FilePath
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import counted

Results = dict[Case, CaseResult]


@dataclass(frozen=True)
class Grade:
    """`explained` names the cases that `mistake` explains. `hint` is a likelier cause."""

    cases: tuple[CaseResult, ...]
    counterexample: Counterexample | None
    mistake: Mistake | None
    explained: tuple[str, ...] = ()
    hint: str | None = None

    @property
    def accepted(self) -> int:
        return sum(case.verdict == "accepted" for case in self.cases)

    @property
    def passed(self) -> bool:
        return self.accepted == len(self.cases)

    @property
    def failures(self) -> dict[str, int]:
        """How many cases got each verdict but "accepted", the commonest first."""
        return dict(Counter(c.verdict for c in self.cases if c.verdict != "accepted").most_common())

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
            cases=[asdict(case) for case in self.cases],
            counterexample=asdict(self.counterexample) if self.counterexample else None,
            mistake=mistake,
            hint=self.hint,
        )


def grade(
    folder: FilePath,
    command: Sequence[str],
    *,
    timeout: float = 10.0,
    on_case: Callable[[CaseResult], object] | None = None,
) -> Grade:
    r"""Run a command on every case in a folder. `on_case` is called as each one ends.

    A `{}` in the command is the input's path; without one, the input goes to standard input.
    No shell is used, but this is no sandbox: the program can do whatever its user can.

    >>> import sys
    >>> _ = (folder / "1.in").write_text("1 2\n1\n1 0\n0 0\n")
    >>> _ = (folder / "1.out").write_text("A\n1\n")
    >>> grade(folder, [sys.executable, "-c", "print('A', 1)"]).passed
    True
    """
    return grade_program(read_suite(folder), program_of(command, timeout), on_case)


def grade_program(
    cases: list[Case], program: Program, on_case: Callable[[CaseResult], object] | None = None
) -> Grade:
    results: Results = {}
    for case in cases:
        progress.report("Grading", len(results) / len(cases))
        results[case] = _run_case(case, program)
        if on_case:
            on_case(results[case])

    grade = Grade(tuple(results.values()), counterexample=None, mistake=None)
    if grade.passed:
        return grade
    failed = [case for case in cases if results[case].verdict != "accepted"]
    failed.sort(key=lambda case: case.size)
    if hint := _hint(program, failed[0], grade):
        return replace(grade, hint=hint)
    example = _counterexample(program, {case: results[case] for case in failed}, grade)
    answers = _answers(results) if "wrong_answer" in grade.failures else []
    mistake, explained = diagnose(answers)
    return replace(grade, counterexample=example, mistake=mistake, explained=explained)


def _run_case(case: Case, program: Program) -> CaseResult:
    result = judge(case.name, run_program(program, case.input), case.expected)
    solved = solve_case(case) if result.verdict == "wrong_answer" else None
    if solved and not solved.is_sound and parse_verdict(result.output) == solved.verdict:
        doubt = "; but by the rules the program is right, and the .out file is not"
        return replace(result, detail=result.detail + doubt)
    return result


def _hint(program: Program, smallest: Case, grade: Grade) -> str | None:
    """Whether the program may be right, and only fed or read in another way than it expects."""
    chatty = [case for case in grade.cases if case.output.startswith(case.expected + " ")]
    if 2 * len(chatty) > len(grade.cases) - grade.accepted:
        return f"In {counted(len(chatty), 'case')} it prints the right answer and then more lines."
    rest = tuple(part for part in program.command if "{}" not in part)
    if 2 * grade.accepted > len(grade.cases) or not rest:
        return None
    other_way = replace(program, command=rest if program.takes_path else (*rest, "{}"))
    run = run_program(other_way, smallest.input)
    if judge(smallest.name, run, smallest.expected).verdict != "accepted":
        return None
    if program.takes_path:
        return "It seems to read standard input: leave {} out of the command."
    return "It seems to expect the name of a file: add {} to the command."


def _counterexample(program: Program, failed: Results, grade: Grade) -> Counterexample | None:
    """From the first sound case with the commonest failure. A time-out takes too long to shrink."""
    for verdict in grade.failures:
        if verdict == "time_limit":
            continue
        for case, result in failed.items():
            solved = solve_case(case) if result.verdict == verdict else None
            if solved and solved.is_sound:
                return shrunk_example(solved.game.to_board(), result, program)
    return None


def _answers(results: Results) -> list[Answer]:
    """What the program answered on the small boards, rightly or wrongly."""
    answers = []
    for case, result in results.items():
        is_answer = result.verdict in ("accepted", "wrong_answer")
        solved = solve_case(case) if is_answer and case.size < 40 * MOST_CELLS else None
        if solved and solved.is_sound and solved.game.size <= MOST_CELLS:
            given = parse_verdict(result.output)
            answers.append(Answer(case.name, solved.game, given, solved.verdict))
    return answers
