"""The jump game as an assignment: print the winner and the round, and nothing else."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from jumpgraph.analysis import analyze
from jumpgraph.analysis.race import verdict_of
from jumpgraph.analysis.verdicts import NO_WINNER, format_verdict, parse_verdict
from jumpgraph.board import Board
from jumpgraph.classroom.assignments.assignment import Case, Finding, Remark
from jumpgraph.classroom.assignments.games import game_of
from jumpgraph.classroom.checks.shrinking import shrink
from jumpgraph.formats.as_text import contest_text
from jumpgraph.formats.reading import load_text
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import quoted

_ANSWER = rf"[A-Z]{{1,2}} -?[0-9]{{1,18}}|{NO_WINNER}"
_LABELLED = re.compile(r"\b([A-Z])\b[^\dA-Z]*(?:[A-Z][^\dA-Z ][^\dA-Z]*)?(\d{1,18})\b")
_FORM = f"the winner's letter and then the round, each alone on a line, or else {NO_WINNER}"
_LONGEST = 200  # characters of an answer


@dataclass(frozen=True)
class Race:
    """A case's .out file decides, so a folder of other pairs of files can be graded too."""

    def input_of(self, board: Board) -> str:
        return contest_text(board)

    def output_of(self, board: Board) -> str:
        return format_verdict(verdict_of(board)) + "\n"

    def case_of(self, name: str, input: bytes, output: str) -> Case:
        expected = " ".join(output.split())
        return Case(name, input, expected, self, needs_search=expected != NO_WINNER)

    def board_of(self, case: Case) -> Board | None:
        board = _game_in(case)
        return board if board and _is_verdict_of(board, case.expected) else None

    def judge(self, case: Case, output: str) -> Finding:
        output = " ".join(output.split())
        if output == case.expected:
            return Finding("accepted", "", output, is_right=True)
        detail = f"printed {quoted(output) if output else 'nothing'}, not {quoted(case.expected)}"
        if is_verdict(output[:_LONGEST]):
            if (board := _game_in(case)) and _is_verdict_of(board, output):
                detail += "; but by the rules the program is right, and the .out file is not"
            return Finding("wrong_answer", detail, output)
        if not (answer := _answer_in(output, case.expected)):
            if not is_verdict(case.expected):
                return Finding("wrong_format", detail)
            labelled = _LABELLED.findall(output)
            answer = " ".join(labelled[0]) if len(labelled) == 1 else ""
            return Finding("wrong_format", detail, answer, answer == case.expected, lacks=_FORM)
        is_first = f"{output} ".startswith(f"{answer} ")
        has_words_after = is_first or not f" {output}".endswith(f" {answer}")
        is_right = answer == case.expected
        return Finding("wrong_format", detail, answer, is_right, not is_first, has_words_after)

    def shrink(self, board: Board, fails: Callable[[Board], bool]) -> Board:
        return shrink(board, fails)

    def explain(self, case: Case, output: str) -> Remark:
        board = self.board_of(case)
        if board and self.judge(case, output).verdict == "wrong_format" and output.strip():
            return Remark("It must print just this:", self.output_of(board))
        return Remark(analyze(board).outcome.reason if board else "")


def is_verdict(text: str) -> bool:
    try:
        parse_verdict(text)
    except ValueError:
        return False
    return True


def _is_verdict_of(board: Board, text: str) -> bool:
    return is_verdict(text) and parse_verdict(text) == verdict_of(board)


def _game_in(case: Case) -> Board | None:
    try:
        board = load_text(case.input, format="contest").board
    except BoardError:
        return None
    return board if game_of(board) else None


def _answer_in(output: str, expected: str) -> str:
    """The words in the form of an answer. Of several, those at the end, or else at the start."""
    pattern = _ANSWER if is_verdict(expected) else re.escape(expected)
    found: list[str] = re.findall(rf"(?<!\S)(?:{pattern})(?!\S)", output)
    if found and (len(set(found)) == 1 or output.endswith(found[-1])):
        return found[-1]
    return found[0] if found and output.startswith(found[0]) else ""
