"""The cases of a suite, and how a program's run on one of them is judged."""

import re
import signal
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import Verdict, parse_verdict
from jumpgraph.course.games import Game, game_of
from jumpgraph.course.programs import Run
from jumpgraph.formats.decoding import decode
from jumpgraph.formats.reading import load
from jumpgraph.formats.source import Source
from jumpgraph.support.errors import BoardError, JumpgraphError
from jumpgraph.support.files import FilePath
from jumpgraph.support.words import quoted

FAILURES = ("wrong_answer", "wrong_format", "crash", "time_limit")

_SHOWN = 200  # characters of a program's output


class Case(NamedTuple):
    name: str
    input: Path
    expected: str  # the words of its .out file

    @property
    def size(self) -> int:
        """In bytes."""
        return self.input.stat().st_size


class Solved(NamedTuple):
    """A case's game, the verdict that the rules give, and whether its .out file says so too."""

    game: Game
    verdict: Verdict
    is_sound: bool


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


def solve_case(case: Case) -> Solved | None:
    """None if the input is no game of the assignment."""
    try:
        board = load(case.input, format="contest")[0].board
    except BoardError:
        return None
    game = game_of(board)
    if game is None:
        return None
    verdict = verdict_of(board)
    is_sound = _is_verdict(case.expected) and parse_verdict(case.expected) == verdict
    return Solved(game, verdict, is_sound)


def judge(name: str, run: Run, expected: str) -> CaseResult:
    output = " ".join(run.output.split())
    verdict, detail = _verdict_and_detail(run, output, expected)
    return CaseResult(
        name=name,
        verdict=verdict,
        seconds=round(run.seconds, 3),
        expected=expected,
        output=output[:_SHOWN],
        detail=detail,
        errors=run.last_errors,
    )


def _verdict_and_detail(run: Run, output: str, expected: str) -> tuple[str, str]:
    if run.stopped == "time":
        return "time_limit", "stopped"
    if run.stopped:
        return "wrong_format", "stopped for printing far too much"
    if run.status:
        last_words = run.errors.strip().rpartition("\n")[2]
        ending = f"exit status {run.status}" if run.status > 0 else signal.strsignal(-run.status)
        return "crash", f"{ending}: {quoted(last_words, 80)}" if last_words else str(ending)
    if output == expected:
        return "accepted", ""
    verdict = "wrong_answer" if _is_verdict(output[:_SHOWN]) else "wrong_format"
    return verdict, f"printed {quoted(output)}, not {quoted(expected)}"


def _is_verdict(text: str) -> bool:
    try:
        parse_verdict(text)
    except ValueError:
        return False
    return True
