"""A puzzle's rating and a program's grade, in words."""

import textwrap
from collections.abc import Iterator

from jumpgraph.course.grading import CaseResult, Grade
from jumpgraph.puzzles.rating import Rating
from jumpgraph.words import counted, listed, printable, quoted

_FEATURES = {
    "black_holes": "cells that can be reached, but cannot reach the goal",
    "white_holes": "cells that reach the goal, but cannot be reached",
    "forced_forward": "reachable cells with one move",
    "forced_backward": "cells that reach the goal and have one way in",
    "forced_at_start": "moves before the first choice",
    "choices_forward": "cells of the solution with several moves",
    "choices_backward": "cells of the solution with several ways in",
    "koenig_value": "5 × length + cells if unique − 2 × (holes and forced cells)",
}
_MOST_LINES_OF_BOARD = 45


def rating_headline(rating: Rating) -> str:
    if rating.length is None:
        return "No solution."
    how_many = f"{rating.count:,}" if rating.count < 10**30 else "more than 10³⁰"
    solutions = "One shortest solution" if rating.count == 1 else f"{how_many} shortest solutions"
    return f"{solutions}, of {counted(rating.length, 'move')}."


def rating_lines(rating: Rating) -> Iterator[str]:
    yield rating_headline(rating) + "\n"
    for name, meaning in _FEATURES.items():
        value = getattr(rating, name)
        yield f"{name.replace('_', ' '):<17}{'-' if value is None else value:>6}  {meaning}"
    sizes = [str(size) for size in rating.clusters[:8]]
    of_sizes = f": sizes {listed(sizes, len(rating.clusters))}" if sizes else ""
    yield f"{'clusters':<17}{len(rating.clusters):>6}  groups of equal jumps that connect{of_sizes}"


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
