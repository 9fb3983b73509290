"""What the check of a function has found, and that in words."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.examiner import Tally
from jumpgraph.classroom.checks.terms import Terms
from jumpgraph.support.words import counted
from jumpgraph.teaching.searches.records import Record

_FORMS = (
    "The board can be given as `graph` {cell: [cell]}, `weighted` {cell: [(cell, cost)]}, "
    "`weights` {cell: {cell: cost}} or a networkx `network`; or as a list of lists, with "
    "`grid(wall=1, open=0)`, `costs` or `jumps`. A cell is (row, column)."
)


@dataclass
class Findings:
    """`other` are the terms on which it passes. It `fits` if it solves a board of two moves."""

    first: Record
    kind: BoardKind
    terms: Terms
    tally: Tally
    has_met_mistakes: bool
    is_printed: bool
    fits: bool = True
    other: Terms | None = None
    has_tried_all_terms: bool = True

    @property
    def verdict(self) -> str:
        if self.other:
            return "right_with"
        if self.tally.failures:
            return "wrong" if self.fits else "not_judged"
        return "right" if self.has_met_mistakes else "not_judged"

    def sentences(self, may_choose_measure: bool) -> Iterator[str]:
        yield f"{self.first.name} {self._headline()}"
        if self.tally.failures and self.verdict == "not_judged":
            yield _FORMS
        if self.kind.has_jumps and not (self.kind.is_a_table or self.other):
            yield "On a jump board, moves go one way only; `--maze` tries it on mazes."
        if self.verdict == "right" and may_choose_measure:
            yield f"It finds the {'least cost' if self.terms.cost else 'fewest moves'}."
        if self.is_printed:
            returns = "only True or False" if self.first.ending.claim is True else "nothing"
            yield f"It returns {returns}, so what it prints was judged."
        elif self.first.ending.claim is True:
            yield "Only its True or False was judged: no route, and nothing that it prints."
        if self.verdict == "right":
            yield from self._of_its_speed()
        elif self.tally.is_out_of_time and self.tally.failures:
            yield "Time ran out before it had met all the boards."
        elif self.tally.runs_away and self.fits:
            yield "The check ended early, at a run that did not stop by itself."
        if not self.has_tried_all_terms:
            yield "Time ran out before all other options and calls were tried; one may fit."
        if self.first.skipped:
            yield self.first.skipped

    def _headline(self) -> str:
        boards = counted(self.tally.judged, self.kind.noun)
        failed = f"fails on {len(self.tally.failures):,} of {boards}."
        if self.other:
            words = shlex.join(self.other.words_beyond(self.terms))
            conditions = self.other.conditions_beyond(self.terms)
            return f"is right if {conditions} (`{words}`). Otherwise it {failed}"
        if not self.fits:
            return (
                f"was not judged, since the call may not fit it. It solved none of the "
                f"{self.kind.noun}s that need two moves or more."
            )
        if self.tally.failures:
            return failed
        if self.has_met_mistakes:
            return f"is right on all {boards}."
        return (
            f"is too slow to be judged. Time ran out after {boards}, before it had finished "
            "all those that catch known mistakes."
        )

    def _of_its_speed(self) -> Iterator[str]:
        if self.tally.unfinished:
            yield "It is slow, like a search that tries every path."
            yield f"So it was not judged on {self.tally.unfinished:,} more, with very many paths."
        if self.tally.is_out_of_time:
            yield "There was no time for larger ones."
