"""A program's grade in words."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator

from jumpgraph.course.cases import CaseResult
from jumpgraph.course.counterexamples import Counterexample
from jumpgraph.course.grading import Grade
from jumpgraph.support.words import counted, listed, printable, quoted
from jumpgraph.views.text.console import table_lines

_NOUNS = {
    "wrong_answer": ("wrong answer", "wrong answers"),
    "wrong_format": ("output in the wrong format", "outputs in the wrong format"),
    "crash": ("crash", "crashes"),
    "time_limit": ("time-out", "time-outs"),
    "skipped": ("case skipped", "cases skipped"),
}
_MOST_ROWS = 3  # of each verdict; more would give a student the answers of the suite
_MOST_LINES_OF_BOARD = 45


def grade_lines(grade: Grade, *, is_for_student: bool = False) -> Iterator[str]:
    """The failures, the commonest kind first; their sum; and their likely cause."""
    failed = _by_kind(grade.cases)
    rows = []
    for kind in (kind for kind in failed if kind != "skipped"):
        cases = failed[kind]
        rows += [(case.name, kind.replace("_", " "), case.detail) for case in cases[:_MOST_ROWS]]
        if more := len(cases[_MOST_ROWS:]):
            rows.append((f"… and {more:,} more", "", ""))
    if rows:
        columns = zip(("case", "verdict", "detail"), zip(*rows, strict=True), strict=True)
        yield from table_lines(dict(columns))
    accepted = f"{grade.accepted} of {len(grade.cases)} accepted"
    yield f"\n{accepted}, and {_tally(failed)}." if failed else f"{accepted}."
    if grade.hints:
        yield ""
        yield from (printable(hint.fact if is_for_student else str(hint)) for hint in grade.hints)
    if grade.counterexample:
        yield from _example_lines(grade.counterexample)
    elif noisy := [case for cases in failed.values() for case in cases if case.errors]:
        yield from _error_lines(noisy[0].errors, f" on {printable(noisy[0].name)}")
    if grade.mistake:
        yield f"\nThe known mistake {grade.mistake.name} explains {_share_explained(grade)}."
        yield from (textwrap.fill(line, 96) for line in grade.mistake.explanation.splitlines())


def _by_kind(cases: Iterable[CaseResult]) -> dict[str, list[CaseResult]]:
    """Those that failed. The commonest kind comes first, and those that were not run come last."""
    kinds = defaultdict(list)
    for case in cases:
        if case.verdict != "accepted":
            kinds[case.verdict].append(case)
    order = sorted(kinds, key=lambda kind: (kind == "skipped", -len(kinds[kind])))
    return {kind: kinds[kind] for kind in order}


def _share_explained(grade: Grade) -> str:
    if grade.hints:  # then a case may fail for two reasons, so no failure is fully explained
        return f"its wrong answer in {counted(len(grade.explained), 'case')}"
    rest = _by_kind(case for case in grade.cases if case.name not in grade.explained)
    share = f"{len(grade.explained)} of {counted(len(grade.cases) - grade.accepted, 'failure')}"
    return f"{share}; it does not explain {_tally(rest)}" if rest else share


def _tally(failed: dict[str, list[CaseResult]]) -> str:
    return listed([f"{len(c):,} {_NOUNS[kind][len(c) != 1]}" for kind, c in failed.items()])


def _example_lines(example: Counterexample) -> Iterator[str]:
    yield f"\nThe program also fails on this board, shrunk from {printable(example.case)}:\n"
    is_short = example.input.count("\n") <= _MOST_LINES_OF_BOARD and len(example.input) < 4000
    yield textwrap.indent(example.input if is_short else "(too large to show)\n", "    ")
    if example.verdict == "crash":
        yield f"It crashed. The answer is {quoted(example.expected)}."
    else:
        yield f"It printed {quoted(example.output)}, but the answer is {quoted(example.expected)}."
    yield example.reason
    if example.errors:
        yield from _error_lines(example.errors)


def _error_lines(errors: str, where: str = "") -> Iterator[str]:
    yield f"\nIts last lines of standard error{where}:\n"
    yield from (f"    {printable(line)}" for line in errors.splitlines())
