"""Mark one student's answers to an exam: a row of marks, and a page."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.classroom.checks.answers import AnswerCheck
from jumpgraph.classroom.checks.orders import check_order
from jumpgraph.classroom.checks.paths import check_path
from jumpgraph.classroom.exams.answers import Script, scripts_in
from jumpgraph.classroom.exams.tasks import Variant, variants_in
from jumpgraph.classroom.gradebook import Feedback, Reach, Student, Work, undecided
from jumpgraph.formats.reading import load
from jumpgraph.formats.task import Task
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import as_sentence, capitalized, printable, quoted
from jumpgraph.teaching.searches.conventions import NAMES
from jumpgraph.teaching.searches.search import search
from jumpgraph.teaching.searches.trace import Trace

COLUMNS = ("variant", "order", "right_steps", "path", "right_moves", "mistake")
TOTAL = 2  # the order and the path


class _Question(NamedTuple):
    analysis: Analysis
    task: Task
    key: Trace


class _Part(NamedTuple):
    verdict: str
    right: int  # steps or moves, before the first wrong one
    words: str
    mistake: str | None = None


class Exam:
    def __init__(self, folder: Path) -> None:
        self._questions = {one.number: _question_of(one) for one in variants_in(folder)}

    def work_in(self, table: Path) -> Work:
        marks = [
            Student(one.student or f"line {one.line}", one.id, partial(self.feedback_on, one))
            for one in scripts_in(table)
        ]
        return Work(marks, {"total": TOTAL} | dict.fromkeys(COLUMNS, ""), "no row could be marked")

    def feedback_on(self, script: Script) -> Feedback:
        if not (script.student or script.id):
            return undecided("this row names no student.")
        written = re.fullmatch(r"\D*?(\d{1,9})([.,]0*)?", script.variant)
        number = int(written[1]) if written and "-" not in script.variant else 0
        if number not in self._questions:
            known = f"the exam has 1 to {max(self._questions)}"
            return undecided(f"there is no variant {quoted(script.variant)}; {known}.")
        analysis, task, key = self._questions[number]
        name = task.algorithm or "bfs"
        order = _part(
            script.order,
            len(key.order),
            lambda text: check_order(analysis, text, name, order=task.order, cost=task.cost),
        )
        path = _part(
            script.path,
            len(key.path or ()) - 1,
            lambda text: check_path(analysis, text, **task._asdict()),
        )
        parts = {"order": order, "path": path}
        accepted = sum(part.verdict == "accepted" for part in parts.values())
        lines = []
        for what, part in sorted(parts.items(), key=lambda item: item[1].verdict == "accepted"):
            lines += textwrap.wrap(printable(f"The {what}: {part.words}"), 96)
            typed = " ".join(getattr(script, what).split())
            lines += [f"You wrote: {printable(typed[:1000])}"] * bool(typed) + [""]
        is_open = any(part.verdict == "unreadable" for part in parts.values())
        total = "There is no mark yet" if is_open else f"{accepted} of {TOTAL} accepted"
        lines.append(f"{total}, for {NAMES.get(name, name)} on variant {number}.")
        unread = {
            what: part for what, part in parts.items() if part.verdict in ("empty", "unreadable")
        }
        counts = {
            "accepted": None if is_open else accepted,
            "variant": number,
            "order": order.verdict,
            "right_steps": order.right,
            "path": path.verdict,
            "right_moves": path.right,
            "mistake": order.mistake or path.mistake or "",
        }
        note = " ".join(f"The {what}: {part.words}" for what, part in unread.items())
        return Feedback(Reach.RAN, note, lines, counts)


def _question_of(variant: Variant) -> _Question:
    reading, *_ = load(variant.file)
    analysis, task = analyze(reading.board), reading.task or variant.task
    key = search(analysis, task.algorithm or "bfs", order=task.order, cost=task.cost)
    return _Question(analysis, task, key)


def _part(text: str, whole: int, check: Callable[[str], AnswerCheck]) -> _Part:
    """`whole` is how many steps or moves the key has."""
    if not text.strip("-–?"):
        return _Part("empty", 0, "There is no answer.")
    try:
        result = check(text)
    except JumpgraphError as error:
        return _Part("unreadable", 0, as_sentence(capitalized(str(error))))
    if result.correct:
        return _Part("accepted", whole, result.summary)
    return _Part("wrong", min((result.first_wrong or 1) - 1, whole), result.summary, result.mistake)
