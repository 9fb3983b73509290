"""The cases of a suite, and how a program's run on one of them is judged."""

import re
import signal
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import NO_WINNER, Verdict, parse_verdict
from jumpgraph.course.games import Game, game_of
from jumpgraph.formats.decoding import decode
from jumpgraph.formats.reading import load_text
from jumpgraph.formats.source import Source
from jumpgraph.students.programs import CLOCK_FACTOR, Program, Run, run_program
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError, JumpgraphError
from jumpgraph.support.files import FilePath
from jumpgraph.support.words import quoted

FAILURES = ("wrong_answer", "wrong_format", "crash", "time_limit", "skipped")

_SHOWN = 200  # characters of a program's output
_ANSWER = rf"[A-Z]{{1,2}} -?[0-9]{{1,18}}|{NO_WINNER}"
MOST_TIME_OUTS = 5  # in a row, on small boards

_SMALL = 10_000  # bytes


class Case(NamedTuple):
    """It is held in memory, so nothing that a program does to the suite's files can change it."""

    name: str
    input: bytes
    expected: str  # the words of its .out file

    @property
    def size(self) -> int:
        return len(self.input)


class Solved(NamedTuple):
    """A case's game, the verdict that the rules give, and whether its .out file says so too."""

    game: Game
    verdict: Verdict
    is_sound: bool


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

    @property
    def skipped(self) -> bool:
        return self.verdict == "skipped"


class Trial(NamedTuple):
    """A result, with the answer that was printed, even if other words came before or after it."""

    result: CaseResult
    answer: str = ""
    has_words_before: bool = False
    has_words_after: bool = False
    stopped: str | None = None  # as for a Run

    @property
    def is_right(self) -> bool:
        return self.result.verdict == "accepted" or "" != self.answer == self.result.expected


def read_suite(folder: FilePath) -> list[Case]:
    """Each NAME.in with its NAME.out; and each NAME or NAME.txt that has a NAME.out.

    A name that begins with `._` is macOS's note about another file.
    """
    try:
        entries = sorted(Path(folder).iterdir())
        files = {file.name.lower(): file for file in entries if not file.name.startswith("._")}
        cases = []
        for name, file in files.items():
            stem = re.sub(r"(?i)\.(in|txt)$", "", file.name)
            if (answer := files.get(f"{stem.lower()}.out")) and file.is_file():
                text = decode(answer.read_bytes(), Source(str(answer)))
                cases.append(Case(stem, file.read_bytes(), " ".join(text.split())))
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
        board = load_text(case.input, format="contest").board
    except BoardError:
        return None
    game = game_of(board)
    if game is None:
        return None
    verdict = verdict_of(board)
    is_sound = is_verdict(case.expected) and parse_verdict(case.expected) == verdict
    return Solved(game, verdict, is_sound)


def try_on(case: Case, program: Program) -> Trial:
    run = run_program(program, case.input)
    output = " ".join(run.output.split())
    answer = "" if run.stopped == "flood" else _answer_in(output, case.expected)
    verdict, detail = _verdict_and_detail(run, program, output, case.expected)
    if verdict in ("time_limit", "crash") and "" != answer == case.expected:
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
    is_first = f"{output} ".startswith(f"{answer} ")
    is_last = f" {output}".endswith(f" {answer}")
    has_more = bool(answer) and output != answer
    has_words_after = has_more and (is_first or not is_last)
    return Trial(result, answer, has_more and not is_first, has_words_after, run.stopped)


def _answer_in(output: str, expected: str) -> str:
    """The words in the form of an answer. Of several, those at the end, or else at the start."""
    if output == expected or is_verdict(output):
        return output
    pattern = _ANSWER if is_verdict(expected) else re.escape(expected)
    found: list[str] = re.findall(rf"(?<!\S)(?:{pattern})(?!\S)", output)
    if found and (len(set(found)) == 1 or output.endswith(found[-1])):
        return found[-1]
    return found[0] if found and output.startswith(found[0]) else ""


def _verdict_and_detail(run: Run, program: Program, output: str, expected: str) -> tuple[str, str]:
    if run.stopped == "time":
        return "time_limit", f"stopped at the limit of {program.timeout:g} s"
    if run.stopped == "clock":
        return (
            "time_limit",
            f"stopped after {CLOCK_FACTOR * program.timeout:g} s, mostly of waiting",
        )
    if run.stopped == "memory":
        return "crash", f"stopped at the memory limit of {program.memory:g} MiB"
    if run.stopped:
        return "wrong_format", "stopped for printing far too much"
    if run.status:
        last_words = run.errors.strip().rpartition("\n")[2]
        ending = f"exit status {run.status}" if run.status > 0 else signal.strsignal(-run.status)
        return "crash", f"{ending}: {quoted(last_words, 80)}" if last_words else str(ending)
    if output == expected:
        return "accepted", ""
    verdict = "wrong_answer" if is_verdict(output[:_SHOWN]) else "wrong_format"
    return verdict, f"printed {quoted(output) if output else 'nothing'}, not {quoted(expected)}"


def is_verdict(text: str) -> bool:
    try:
        parse_verdict(text)
    except ValueError:
        return False
    return True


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
