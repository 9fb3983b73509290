"""Grade a program on a folder of .in and .out files, and explain what it gets wrong."""

import re
import signal
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from jumpgraph import documents, progress
from jumpgraph.analysis import analyze
from jumpgraph.course.games import Game, game_of
from jumpgraph.course.mistakes import MISTAKES, Mistake, is_caught
from jumpgraph.course.programs import Run, run_program
from jumpgraph.course.shrinking import shrink
from jumpgraph.errors import BoardError, JumpgraphError
from jumpgraph.files import FilePath
from jumpgraph.formats.reading import load
from jumpgraph.formats.texts import contest_text
from jumpgraph.race import solve
from jumpgraph.verdicts import NO_WINNER, Verdict, format_verdict
from jumpgraph.words import quoted

SECONDS_TO_SHRINK = 10.0

_ANSWER = re.compile(rf"[A-Z]+ -?[0-9]{{1,18}}|{NO_WINNER}")
_MOST_CELLS_TO_DIAGNOSE = 2500  # the wrong solvers are plain Python
_SHOWN = 200


@dataclass(frozen=True)
class CaseResult:
    """`verdict` is "accepted", "wrong_answer", "wrong_format", "crash" or "time_limit"."""

    name: str
    verdict: str
    seconds: float
    expected: str
    output: str
    detail: str


@dataclass(frozen=True)
class Counterexample:
    """A small board on which the program is wrong, shrunk from the case named."""

    case: str
    input: str
    expected: str
    output: str
    reason: str


@dataclass(frozen=True)
class Grade:
    cases: tuple[CaseResult, ...]
    counterexample: Counterexample | None
    mistake: Mistake | None

    @property
    def accepted(self) -> int:
        return sum(case.verdict == "accepted" for case in self.cases)

    @property
    def passed(self) -> bool:
        return self.accepted == len(self.cases)

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph course grade --json` prints."""
        mistake, example = self.mistake, self.counterexample
        return documents.versioned(
            passed=self.passed,
            accepted=self.accepted,
            total=len(self.cases),
            cases=[asdict(case) for case in self.cases],
            counterexample=example and asdict(example),
            mistake=mistake and {"name": mistake.name, "explanation": mistake.explanation},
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
    if isinstance(command, str) or not command:
        raise JumpgraphError("the command must be a list: the program, then its arguments")
    answers, results = _answers(Path(folder)), {}
    for number, (file, expected) in enumerate(answers.items()):
        progress.report("Grading", number / len(answers))
        results[file] = result = _judge(file.stem, run_program(command, file, timeout), expected)
        if result.verdict == "wrong_answer" and _game_in(file, result.output):
            doubt = "; but by the rules the program is right, and the .out file is not"
            results[file] = replace(result, detail=result.detail + doubt)
        if on_case:
            on_case(results[file])
    if not any(result.verdict == "wrong_answer" for result in results.values()):
        return Grade(tuple(results.values()), None, None)

    answered = [
        (game, result)
        for file, result in results.items()
        if result.verdict in ("accepted", "wrong_answer")
        and (game := _game_in(file, result.expected))
    ]
    wrong = [(game, result) for game, result in answered if result.verdict == "wrong_answer"]
    example = None
    if wrong:
        game, result = min(wrong, key=lambda pair: pair[0].size + len(pair[0].starts))
        example = _counterexample(game, result, command, timeout)
    return Grade(tuple(results.values()), example, _diagnose(answered))


def _answers(folder: Path) -> dict[Path, str]:
    try:
        files = {file.name.lower(): file for file in sorted(folder.iterdir())}
        answers = {}
        for name, file in files.items():
            if name.endswith(".in"):
                if (answer := files.get(name[:-2] + "out")) is None:
                    raise JumpgraphError(f"{file} has no {file.stem}.out beside it")
                answers[file] = " ".join(answer.read_text("utf-8-sig", "replace").split())
    except OSError as error:
        raise JumpgraphError(f"cannot read {error.filename}: {error.strerror}") from None
    if not answers:
        raise JumpgraphError(f"{folder} holds no .in files; `jumpgraph course tests` makes a suite")
    return answers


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
    return CaseResult(name, verdict, round(run.seconds, 3), expected, output[:_SHOWN], detail)


def _game_in(file: Path, answer: str) -> Game | None:
    """The case's game, if it is one and the rules give it this answer."""
    try:
        board = load(file, format="contest")[0].board
    except BoardError:
        return None
    return game_of(board) if format_verdict(solve(board), " ") == answer else None


def _counterexample(
    game: Game, result: CaseResult, command: Sequence[str], timeout: float
) -> Counterexample:
    latest = result
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "board.in")

        def fails(candidate: Game) -> bool:
            nonlocal latest
            progress.report("Shrinking a board on which it fails")
            with progress.quietly():
                board = candidate.to_board()
                file.write_text(contest_text(board))
                run = run_program(command, file, min(timeout, SECONDS_TO_SHRINK))
                judged = _judge(result.name, run, format_verdict(solve(board), " "))
            latest = judged if judged.verdict == "wrong_answer" else latest
            return latest is judged

        board = shrink(game, fails, SECONDS_TO_SHRINK).to_board()
    reason = analyze(board).outcome.reason
    return Counterexample(result.name, contest_text(board), latest.expected, latest.output, reason)


def _diagnose(answered: list[tuple[Game, CaseResult]]) -> Mistake | None:
    """The mistake that gives the program's answer on every small case, right or wrong."""
    small = [(game, result) for game, result in answered if game.size <= _MOST_CELLS_TO_DIAGNOSE]
    small.sort(key=lambda pair: pair[1].verdict == "accepted")  # wrong answers rule out the most
    for mistake in MISTAKES:
        for solver in mistake.solvers:
            if not any(is_caught(solver, game, _parsed(r.output)) for game, r in small) and any(
                is_caught(solver, game, _parsed(r.expected)) for game, r in small
            ):
                return mistake
    return None


def _parsed(answer: str) -> Verdict:
    name, number = answer.split()
    return None if answer == NO_WINNER else (name, int(number))
