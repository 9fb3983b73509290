"""A program's grade in words: for the one who runs the suite, and as a page for its student."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from jumpgraph.classroom.assignments.cases import CaseResult
from jumpgraph.classroom.assignments.counterexamples import Counterexample
from jumpgraph.classroom.assignments.grading import Grade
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
_MOST_LINES = 45  # of a board, or of what was printed
_WIDTH = 96
_TOO_LARGE = "Look for an array that is too small, or a recursion that goes too deep."
_TOO_SLOW = "Look for a search that visits a cell more than once, or a list used as a set."


def grade_lines(grade: Grade) -> Iterator[str]:
    """The failures, the commonest kind first; their sum; and their likely cause."""
    hints = [printable(str(hint)) for hint in grade.hints]
    example = _example(grade.counterexample, "shrunk from {}") or _first_errors(grade)
    return _paragraphs(_table(grade, printable), _sum(grade), hints, example, _mistake(grade))


def page_lines(grade: Grade) -> Iterator[str]:
    """The most useful thing first. A case's name may read as a diagnosis, so it has a number."""
    places = {case.name: place for place, case in enumerate(grade.cases, start=1)}

    def number(name: str) -> str:
        return re.findall(r"\d+|$", name)[0] or str(places[name])

    hints = [line for hint in grade.hints for line in _filled(printable(hint.fact))]
    example = _example(grade.counterexample or grade.sample)
    if grade.always_crashes:
        first = grade.cases[0]
        example = [
            *_filled(f"It crashed on every case: {first.detail}."),
            "",
            *_errors(first.errors),
        ]
    causes = [hints, example, _mistake(grade)]
    return _paragraphs(*causes, _sum(grade), _table(grade, number))


def _paragraphs(*parts: list[str]) -> Iterator[str]:
    for number, part in enumerate(filter(None, parts)):
        yield from [""] * bool(number) + part


def _table(grade: Grade, name_of: Callable[[str], str]) -> list[str]:
    rows = []
    for kind, cases in _by_kind(grade.cases).items():
        if kind != "skipped":
            rows += [
                (name_of(c.name), kind.replace("_", " "), c.detail) for c in cases[:_MOST_ROWS]
            ]
            if more := len(cases[_MOST_ROWS:]):
                rows.append((f"… and {more:,} more", "", ""))
    columns = zip(("case", "verdict", "detail"), zip(*rows, strict=True), strict=False)
    return table_lines(dict(columns))


def _sum(grade: Grade) -> list[str]:
    accepted = f"{grade.accepted} of {len(grade.cases)} accepted"
    failed = _by_kind(grade.cases)
    return [f"{accepted}, and {_tally(failed)}." if failed else f"{accepted}."]


def _mistake(grade: Grade) -> list[str]:
    if not grade.mistake:
        return []
    opening = f"The known mistake {grade.mistake.name} explains {_share_explained(grade)}."
    return [opening, *_filled(grade.mistake.explanation)]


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


def _example(example: Counterexample | None, source: str = "") -> list[str]:
    if not example:
        return []
    source = f", {source.format(printable(example.case))}" if source else ""
    if example.input.count("\n") <= _MOST_LINES and len(example.input) < 1500:
        board = [f"The program fails on this board{source}:", "", *_quotation(example.input)]
    else:
        causes = _TOO_SLOW if example.verdict == "time_limit" else _TOO_LARGE
        size = counted(example.input.count("\n"), "line")
        board = _filled(
            f"The program fails on a board of {size}{source}, too large to show. {causes}"
        )
        example = replace(example, drawing="", printed="")
    answer = f"The right result is {quoted(example.expected)}."
    if example.verdict in ("crash", "time_limit"):
        ending = "crashed" if example.verdict == "crash" else "did not end"
        deed = _filled(f"It {ending}: {example.detail}. {answer} {example.reason}")
    elif example.drawing:
        deed = _printed(example) * (example.verdict == "wrong_format")
        deed += [*_filled(example.reason), "", *_quotation(example.drawing)]
    elif example.verdict == "wrong_answer" and len(example.output) < 24:
        deed = [
            f"It printed {quoted(example.output)}, but the answer is {quoted(example.expected)}."
        ]
        deed += _filled(example.reason)
    else:
        deed = [*_printed(example), *_filled(f"{answer} {example.reason}")]
    return list(_paragraphs(board, deed, _errors(example.errors)))


def _printed(example: Counterexample) -> list[str]:
    lines = _quotation(example.printed.strip("\n") or example.output)
    return ["It printed:", "", *lines, ""] if lines else ["It printed nothing."]


def _first_errors(grade: Grade) -> list[str]:
    noisy = [case for cases in _by_kind(grade.cases).values() for case in cases if case.errors]
    return _errors(noisy[0].errors, f" on {printable(noisy[0].name)}") if noisy else []


def _errors(errors: str, where: str = "") -> list[str]:
    return [f"Its last lines of standard error{where}:", "", *_quotation(errors)] if errors else []


def _quotation(text: str) -> list[str]:
    lines = text.splitlines()[-_MOST_LINES:]
    return [f"    {printable(line.expandtabs()[:200])}" if line else "" for line in lines]


def _filled(text: str) -> list[str]:
    return [line for part in text.splitlines() for line in textwrap.wrap(part, _WIDTH)]
