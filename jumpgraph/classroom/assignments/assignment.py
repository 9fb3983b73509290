"""What the grader needs to know of an assignment, whether that is the race or a maze."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from jumpgraph.board import Board


class Case(NamedTuple):
    """It is held in memory, so nothing that a program does to the suite's files can change it."""

    name: str
    input: bytes
    expected: str  # in a few words
    assignment: "Assignment"
    needs_search: bool = True  # or a program could be right on it without one

    @property
    def size(self) -> int:
        return len(self.input)


class Specimen(NamedTuple):
    """A board that is to become a case."""

    name: str
    purpose: str
    board: Board


class Finding(NamedTuple):
    """What a program's output is worth, if the program ends normally."""

    verdict: str  # "accepted", "wrong_answer" or "wrong_format"
    detail: str = ""
    answer: str = ""  # that stands in it, even among words for which the case fails
    is_right: bool = False  # that answer
    has_words_before: bool = False
    has_words_after: bool = False
    lacks: str = ""  # the form of an answer, if none can be read
    slip: str = ""  # in how it writes a right route, as the words after "it"


class Remark(NamedTuple):
    reason: str
    drawing: str = ""  # to show below that, as it is


class Assignment(Protocol):
    def input_of(self, board: Board) -> str: ...

    def output_of(self, board: Board) -> str:
        """A right one."""

    def case_of(self, name: str, input: bytes, output: str) -> Case: ...

    def board_of(self, case: Case) -> Board | None:
        """None if the case does not follow the assignment's rules."""

    def judge(self, case: Case, output: str) -> Finding: ...

    def shrink(self, board: Board, fails: Callable[[Board], bool]) -> Board: ...

    def explain(self, case: Case, output: str) -> Remark: ...


def case_for(board: Board, name: str, assignment: Assignment) -> Case:
    return assignment.case_of(
        name, assignment.input_of(board).encode(), assignment.output_of(board)
    )
