"""A program's grade in words."""

import textwrap
from collections.abc import Iterator

from jumpgraph.course.grading import CaseResult, Grade
from jumpgraph.words import printable, quoted

_MOST_LINES_OF_BOARD = 45


def case_line(result: CaseResult) -> str:
    line = f"{result.name:<32} {result.verdict.replace('_', ' '):<13}{result.seconds:6.2f} s"
    return printable(f"{line}  {result.detail}".rstrip())


def grade_lines(grade: Grade) -> Iterator[str]:
    yield f"\n{grade.accepted} of {len(grade.cases)} accepted."
    if example := grade.counterexample:
        yield f"\nThe program also fails on this board, shrunk from {printable(example.case)}:\n"
        is_short = example.input.count("\n") <= _MOST_LINES_OF_BOARD and len(example.input) < 4000
        yield textwrap.indent(
            example.input if is_short else "(too large to show; see --json)\n", "    "
        )
        yield f"It printed {quoted(example.output)}, but the answer is {quoted(example.expected)}."
        yield example.reason
    if grade.mistake:
        yield f"\nA known mistake gives the same answers as this program: {grade.mistake.name}."
        yield grade.mistake.explanation
