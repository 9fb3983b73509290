"""The clock of searches that run side by side. It keeps them in step by their expansions."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise, zip_longest
from typing import NamedTuple

from jumpgraph.support.words import cell_name, listed
from jumpgraph.teaching.animation.playback import Playback
from jumpgraph.teaching.searches.steps import expands


class Difference(NamedTuple):
    """The first expansion in which some searches differ, counted from 1, and its tick."""

    expansion: int
    tick: int
    sentence: str


class Clock:
    """The n-th expansions of all fall on one tick. A search that has less to do between them waits.

    If only its frontier or its trail is known, a search keeps time by the cells that it takes.
    """

    def __init__(self, playbacks: Sequence[Playback]) -> None:
        self._playbacks = playbacks
        self._bars = [_bars_of(playback) for playback in playbacks]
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
    def compared(self) -> list[Playback]:
        """Those whose expansions are known."""
        return [one for one in self._playbacks if one.trace and one.trace.order]

    @property
    def untimed(self) -> list[Playback]:
        """Those that have no beat, beside one that has. They go at the pace of their own steps."""
        pairs = zip(self._playbacks, self._bars, strict=True)
        return [playback for playback, bars in pairs if self._lengths and not bars[1:]]

    def first_difference(self) -> Difference | None:
        orders = [one.trace.order for one in self.compared if one.trace]
        ticks = accumulate(self._lengths)
        for number, tick, cells in zip(count(1), ticks, zip_longest(*orders)):
            if len(set(cells)) > 1:
                deeds = [
                    f"{one.title} expands {cell_name(cell) if cell else 'no more'}"
                    for one, cell in zip(self.compared, cells, strict=True)
                ]
                return Difference(number, tick, f"In expansion {number:,}, {listed(deeds)}.")
        return None


def _bars_of(playback: Playback) -> list[range]:
    """Its changes, cut before each beat."""
    steps = playback.trace.steps[: playback.length - 2] if playback.trace else ()
    beats = [n for n, step in enumerate(steps, start=1) if expands(step)]
    beats = beats or [n for n, step in enumerate(steps, start=1) if step.kind in ("take", "enter")]
    return [range(*ends) for ends in pairwise([0, *beats, playback.length])]
