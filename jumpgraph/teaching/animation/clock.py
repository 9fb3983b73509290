"""The clock of searches that run side by side. It keeps them in step by their expansions."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise, zip_longest
from typing import NamedTuple

from jumpgraph.board import Cell
from jumpgraph.support.words import cell_name, listed
from jumpgraph.teaching.animation.playback import Playback
from jumpgraph.teaching.searches.steps import expands


class Difference(NamedTuple):
    """The first turn in which some searches differ, by its name, and its tick."""

    turn: str
    tick: int
    sentence: str


class _Turns(NamedTuple):
    """The cell of each, by the number of its change. `verb` is what the search does with it."""

    verb: str
    cells: dict[int, Cell]


class Clock:
    """The n-th expansions of all fall on one tick. A search that has less to do between them waits.

    If they are not known, a search keeps time by the new cells that it takes, or else by its reads.
    """

    def __init__(self, playbacks: Sequence[Playback]) -> None:
        self._playbacks = playbacks
        self._turns = [_turns_of(playback) for playback in playbacks]
        self._bars = [
            [range(*ends) for ends in pairwise([0, *turns.cells, playback.length])]
            for playback, turns in zip(playbacks, self._turns, strict=True)
        ]
        timed = (map(len, bars) for bars in self._bars if bars[1:])
        self._lengths = list(map(max, zip_longest(*timed, fillvalue=0)))
        self.ticks = max(sum(self._lengths), *(playback.length for playback in playbacks))

    def changes_of(self, run: int) -> list[int]:
        """For each tick until that run ends, the change that it shows."""
        *bars, last = self._bars[run]
        changes = []
        for bar, length in zip(bars, self._lengths, strict=False):
            changes += [*bar, *[bar[-1]] * (length - len(bar))]
        return [*changes, *last]

    @property
    def compared(self) -> list[tuple[str, _Turns]]:
        """Those whose order is known, with their titles."""
        pairs = zip(self._playbacks, self._turns, strict=True)
        return [(playback.title, turns) for playback, turns in pairs if turns.cells]

    @property
    def untimed(self) -> list[Playback]:
        """Those that have no beat, beside one that has. They go at the pace of their own steps."""
        pairs = zip(self._playbacks, self._turns, strict=True)
        return [playback for playback, turns in pairs if self._lengths and not turns.cells]

    def first_difference(self) -> Difference | None:
        compared = self.compared
        orders = [turns.cells.values() for _, turns in compared]
        noun = "expansion" if all(turns.verb == "expands" for _, turns in compared) else "turn"
        for number, tick, cells in zip(count(1), accumulate(self._lengths), zip_longest(*orders)):
            if len(set(cells)) > 1:
                deeds = [
                    f"{title} {turns.verb} {cell_name(cell) if cell else 'no more'}"
                    for (title, turns), cell in zip(compared, cells, strict=True)
                ]
                turn = f"{noun} {number:,}"
                return Difference(turn, tick, f"In {turn}, {listed(deeds)}.")
        return None


def _turns_of(playback: Playback) -> _Turns:
    """A goal that is taken is not expanded, and neither is a cell that is taken again."""
    trace = playback.trace
    if not trace or trace.is_unseen:
        return _Turns("", {})
    steps = dict(enumerate(trace.steps[: playback.length - 2], start=1))
    if cells := {n: step.cell or () for n, step in steps.items() if expands(step)}:
        return _Turns("expands", cells)
    firsts: dict[Cell, int] = {}
    goals = set(trace.analysis.board.goals)
    for n, step in steps.items():
        if step.kind in ("take", "enter") and step.cell not in goals:
            firsts.setdefault(step.cell or (), n)
    if firsts:
        return _Turns("takes" if trace.frontiers else "enters", {n: c for c, n in firsts.items()})
    return _Turns("reads", {n: step.cell or () for n, step in steps.items() if step.kind == "read"})
