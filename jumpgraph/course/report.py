"""A program's grade in words."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping

from jumpgraph.course.counterexamples import Counterexample
from jumpgraph.course.grading import Grade
from jumpgraph.support.words import counted, listed, printable, quoted

_NOUNS = {
    "wrong_answer": ("wrong answer", "wrong answers"),
    "wrong_format": ("output in the wrong format", "outputs in the wrong format"),
    "crash": ("crash", "crashes"),
    "time_limit": ("time-out", "time-outs"),
}
_MOST_ROWS = 6  # of each verdict
_MOST_LINES_OF_BOARD = 45


def grade_lines(grade: Grade) -> Iterator[str]:
    """The failures, the commonest kind first; their sum; and their likely cause."""
    for verdict, count in grade.failures.items():
        for case in [case for case in grade.cases if case.verdict == verdict][:_MOST_ROWS]:
            yield printable(f"{case.name:<32} {verdict.replace('_', ' '):<13} {case.detail}")
        if count > _MOST_ROWS:
            yield f"… and {count - _MOST_ROWS:,} more"
    accepted = f"{grade.accepted} of {len(grade.cases)} accepted"
    yield f"\n{accepted}, and {_tally(grade.failures)}." if grade.failures else f"{accepted}."
    if grade.hint:
        yield f"\n{grade.hint}"
    if grade.counterexample:
        yield from _example_lines(grade.counterexample)
    elif errors := next(
        (c.errors for c in grade.cases if c.verdict != "accepted" and c.errors), ""
    ):
        yield from _error_lines(errors)
    if grade.mistake:
        rest = Counter(c.verdict for c in grade.cases if c.name not in grade.explained)
        del rest["accepted"]
        share = f"{len(grade.explained)} of {counted(len(grade.cases) - grade.accepted, 'failure')}"
        others = f"; it does not explain {_tally(dict(rest.most_common()))}" if rest else ""
        yield f"\nThe known mistake {grade.mistake.name} explains {share}{others}."
        yield from (textwrap.fill(line, 96) for line in grade.mistake.explanation.splitlines())


def _tally(verdicts: Mapping[str, int]) -> str:
    return listed([f"{n:,} {_NOUNS[verdict][n != 1]}" for verdict, n in verdicts.items()])


def _example_lines(example: Counterexample) -> Iterator[str]:
    yield f"\nThe program also fails on this board, shrunk from {printable(example.case)}:\n"
    is_short = example.input.count("\n") <= _MOST_LINES_OF_BOARD and len(example.input) < 4000
    yield textwrap.indent(example.input if is_short else "(too large to show)\n", "    ")
    deed = "It crashed" if example.verdict == "crash" else f"It printed {quoted(example.output)}"
    yield f"{deed}, but the answer is {quoted(example.expected)}."
    yield example.reason
    if example.errors:
        yield from _error_lines(example.errors)


def _error_lines(errors: str) -> Iterator[str]:
    yield "\nIts last lines of standard error:\n"
    yield from (f"    {printable(line)}" for line in errors.splitlines())
