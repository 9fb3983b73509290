"""Grade a program on a folder of .in and .out files, and explain what it gets wrong."""

import re
import signal
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from jumpgraph import documents, progress
from jumpgraph.analysis import analyze
from jumpgraph.course.diagnosis import MOST_CELLS, Answer, diagnose
from jumpgraph.course.games import Game, game_of
from jumpgraph.course.mistakes import Mistake
from jumpgraph.course.programs import Program, Run, run_program
from jumpgraph.course.shrinking import shrink
from jumpgraph.errors import BoardError, JumpgraphError
from jumpgraph.files import FilePath
from jumpgraph.formats.reading import load
from jumpgraph.formats.source import Source
from jumpgraph.formats.text import decode
from jumpgraph.formats.texts import contest_text
from jumpgraph.race import verdict_of
from jumpgraph.verdicts import NO_WINNER, Verdict, format_verdict
from jumpgraph.words import counted, quoted

SECONDS_TO_SHRINK = 10.0
FAILURES = ("wrong_answer", "wrong_format", "crash", "time_limit")

_ANSWER = re.compile(rf"[A-Z]+ -?[0-9]{{1,18}}|{NO_WINNER}")
_SHOWN = 200


class Case(NamedTuple):
    name: str
    input: Path
    expected: str


@dataclass(frozen=True)
class CaseResult:
    """`verdict` is "accepted", "wrong_answer", "wrong_format", "crash" or "time_limit"."""

    name: str
    verdict: str
    seconds: float
    expected: str
    output: str
    detail: str
    errors: str = ""  # the last lines of its standard error


@dataclass(frozen=True)
class Counterexample:
    """A small board on which the program fails, shrunk from the case named."""

    case: str
    input: str
    expected: str
    output: str
    reason: str
    verdict: str = "wrong_answer"
    errors: str = ""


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
        mistake, example = self.mistake, self.counterexample
        return documents.versioned(
            passed=self.passed,
            accepted=self.accepted,
            total=len(self.cases),
            cases=[asdict(case) for case in self.cases],
            counterexample=example and asdict(example),
            mistake=mistake
            and {
                "name": mistake.name,
                "explanation": mistake.explanation,
                "explains": list(self.explained),
            },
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


def program_of(command: Sequence[str], timeout: float) -> Program:
    if isinstance(command, str) or not command:
        raise JumpgraphError("the command must be a list: the program, then its arguments")
    if not timeout > 0:
        raise JumpgraphError(f"the timeout must be a number of seconds above 0, not {timeout}")
    return Program(tuple(map(str, command)), timeout)


def read_suite(folder: FilePath) -> list[Case]:
    """Each NAME.in with its NAME.out; and each NAME or NAME.txt that has a NAME.out."""
    try:
        files = {file.name.lower(): file for file in sorted(Path(folder).iterdir())}
        cases = []
        for name, file in files.items():
            stem = re.sub(r"(?i)\.(in|txt)$", "", file.name)
            if (answer := files.get(f"{stem.lower()}.out")) and file.is_file():
                text = decode(answer.read_bytes(), Source(str(answer)))
                cases.append(Case(stem, file, " ".join(text.split())))
            elif name.endswith(".in"):
                raise JumpgraphError(f"{file} has no {stem}.out beside it")
    except OSError as error:
        raise JumpgraphError(f"cannot read {error.filename}: {error.strerror}") from None
    if not cases:
        raise JumpgraphError(f"{folder} holds no cases; `jumpgraph course tests` makes a suite")
    return cases


def grade_program(
    cases: list[Case], program: Program, on_case: Callable[[CaseResult], object] | None = None
) -> Grade:
    results: dict[Case, CaseResult] = {}
    for case in cases:
        progress.report("Grading", len(results) / len(cases))
        results[case] = result = _judge(case.name, run_program(program, case.input), case.expected)
        if result.verdict == "wrong_answer" and _game_in(case, result.output):
            doubt = "; but by the rules the program is right, and the .out file is not"
            results[case] = replace(result, detail=result.detail + doubt)
        if on_case:
            on_case(results[case])

    grade = Grade(tuple(results.values()), None, None)
    failed = sorted(
        (c for c in cases if results[c].verdict != "accepted"), key=lambda c: c.input.stat().st_size
    )
    if not failed or (hint := _hint(program, failed[0], grade)):
        return replace(grade, hint=hint if failed else None)
    verdicts = [verdict for verdict in grade.failures if verdict != "time_limit"]
    shrinkable = (
        case for verdict in verdicts for case in failed if results[case].verdict == verdict
    )
    games = (
        (game, results[case]) for case in shrinkable if (game := _game_in(case, case.expected))
    )
    example = next((_counterexample(game, result, program) for game, result in games), None)
    mistake, explained = diagnose(_answers(results) if "wrong_answer" in verdicts else [])
    return replace(grade, counterexample=example, mistake=mistake, explained=explained)


def _hint(program: Program, smallest: Case, grade: Grade) -> str | None:
    """Whether the program may be right, and only fed or read in another way than it expects."""
    chatty = [case for case in grade.cases if case.output.startswith(case.expected + " ")]
    if 2 * len(chatty) > len(grade.cases) - grade.accepted:
        return f"In {counted(len(chatty), 'case')} it prints the right answer and then more lines."
    if 2 * grade.accepted > len(grade.cases):
        return None
    rest = tuple(part for part in program.command if "{}" not in part)
    other_way = replace(program, command=rest if program.takes_path else (*rest, "{}"))
    if (
        rest
        and _judge("", run_program(other_way, smallest.input), smallest.expected).verdict
        == "accepted"
    ):
        if program.takes_path:
            return "It seems to read standard input: leave {} out of the command."
        return "It seems to expect the name of a file: add {} to the command."
    return None


def _judge(name: str, run: Run, expected: str) -> CaseResult:
    output = " ".join(run.output.split())
    if run.stopped == "time":
        verdict, detail = "time_limit", "stopped"
    elif run.stopped:
        verdict, detail = "wrong_format", "stopped for printing far too much"
    elif run.status:
        last_words = run.errors.strip().rpartition("\n")[2]
        ending = f"exit status {run.status}" if run.status > 0 else signal.strsignal(-run.status)
        verdict = "crash"
        detail = f"{ending}: {quoted(last_words, 80)}" if last_words else str(ending)
    elif output == expected:
        verdict, detail = "accepted", ""
    else:
        verdict = "wrong_answer" if _ANSWER.fullmatch(output) else "wrong_format"
        detail = f"printed {quoted(output)}, not {quoted(expected)}"
    return CaseResult(
        name, verdict, round(run.seconds, 3), expected, output[:_SHOWN], detail, run.last_errors
    )


def _game_in(case: Case, answer: str) -> Game | None:
    """The case's game, if it is one and the rules give it this answer."""
    try:
        board = load(case.input, format="contest")[0].board
    except BoardError:
        return None
    return game_of(board) if format_verdict(verdict_of(board), " ") == answer else None


def _counterexample(game: Game, result: CaseResult, program: Program) -> Counterexample:
    """Shrink a board for as long as the program fails on it in the same way."""
    latest, program = result, replace(program, timeout=min(program.timeout, SECONDS_TO_SHRINK))
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "board.in")

        def fails(candidate: Game) -> bool:
            nonlocal latest
            progress.report("Shrinking a board on which it fails")
            with progress.quietly():
                board = candidate.to_board()
                file.write_text(contest_text(board))
                run = run_program(program, file)
                judged = _judge(result.name, run, format_verdict(verdict_of(board), " "))
            latest = judged if judged.verdict == result.verdict else latest
            return latest is judged

        board = shrink(game, fails, SECONDS_TO_SHRINK).to_board()
    reason = analyze(board).outcome.reason
    return Counterexample(
        result.name,
        contest_text(board),
        latest.expected,
        latest.output,
        reason,
        latest.verdict,
        latest.errors,
    )


def _answers(results: dict[Case, CaseResult]) -> list[Answer]:
    """What the program answered on the small boards, rightly or wrongly."""
    answers = []
    for case, result in results.items():
        is_answer = result.verdict in ("accepted", "wrong_answer")
        is_small = case.input.stat().st_size < 40 * MOST_CELLS
        if (
            is_answer
            and is_small
            and (game := _game_in(case, case.expected))
            and game.size <= MOST_CELLS
        ):
            answers.append(Answer(case.name, game, _parsed(result.output), _parsed(case.expected)))
    return answers


def _parsed(answer: str) -> Verdict:
    name, number = answer.split()
    return None if answer == NO_WINNER else (name, int(number))
