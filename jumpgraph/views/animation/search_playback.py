"""A Trace as a playback."""

from functools import partial

import numpy as np

from jumpgraph.searches.replay import Replay
from jumpgraph.searches.steps import COMPONENT, Step
from jumpgraph.searches.summaries import hint_for
from jumpgraph.searches.trace import Trace
from jumpgraph.support.words import cell_name
from jumpgraph.views.animation.cast import Cast
from jumpgraph.views.animation.narrator import Narrator
from jumpgraph.views.animation.playback import Change, Look, Playback

_INDEX = "index"
_LOW = "low-link"


def play_search(trace: Trace, most_steps: int | None = None) -> Playback:
    """With `most_steps`, only the first steps are played."""
    cast = Cast(trace)
    steps = len(trace.steps[:most_steps])
    has_only_states = cast.kinds <= {"discover", "take", "expand"} and not trace.rejected_path
    narrator = TarjanNarrator if trace.procedure == "tarjan" else Narrator
    return Playback(
        title=trace.algorithm,
        analysis=trace.analysis,
        starts={trace.analysis.board.index_of(trace.start): "S"},
        lists=tuple(cast.titles),
        counters=tuple(cast.counts(Replay(trace.frontiers))),
        legend=cast.legend,
        notes=cast.meaning_of_notes,
        listing=trace.listing,
        length=steps + 2,
        changes=lambda: narrator(cast).changes(steps),
        has_groups=cast.has_groups,
        label_width=cast.label_width,
        edge_classes=tuple(dict.fromkeys(map(str, trace.edge_classes.values()))),
        trace=trace,
        hint=hint_for(trace),
        outline=partial(_outline, cast) if has_only_states else None,
    )


def _outline(cast: Cast) -> Change:
    """The states that a search ends in. That is much quicker than telling its story."""
    trace = cast.trace
    replay = Replay(trace.frontiers)
    cells = {step.cell or () for step in replay.play(trace.steps)}
    states = {cell: cast.state_of(cell, replay) for cell in cells}
    states |= dict.fromkeys(trace.path or (), "path")
    look_of = {state: Look(state) for state in set(states.values())}
    shape = trace.analysis.board.shape
    cells_by_axis = np.array(list(states), dtype=int).reshape(-1, len(shape)).T
    indices = np.ravel_multi_index(tuple(cells_by_axis), shape)
    looks = dict(zip(indices.tolist(), map(look_of.__getitem__, states.values()), strict=True))
    return Change(trace.summary, (), looks=looks)


class TarjanNarrator(Narrator):
    """The reasons for the steps of our own `tarjan`. Of a student's, only the steps are known."""

    _last_left = -1

    def _label(self, step: Step, cell: int, name: str) -> str:
        is_lowered = step.holder == _LOW and _LOW in self.labels[cell]
        sentence = super()._label(step, cell, name)
        if is_lowered:
            return self._why_lower(cell, name, step.value)
        if step.holder == _LOW:
            return f"The low-link of {name} starts as its index, {step.value}."
        if step.holder == COMPONENT and cell == self.focus:
            return f"{name} is the first cell of component {step.value}, which is now complete."
        return sentence

    def _why_lower(self, cell: int, name: str, low: int) -> str:
        other = self._last_left
        if other >= 0 and self.looks[other].parent == cell and self.labels[other][_LOW] == low:
            reason = f"leads to a child whose low-link is {low}"
        else:
            successors = self.trace.analysis.graph.successors(cell)
            other = next(to for to in successors if self.labels[to].get(_INDEX) == low)
            reason = f"leads to a cell on the stack whose index is {low}"
        self.change.move = cell, other
        edge = f"{name}→{cell_name(self.board.cell_at(other))}"
        return f"The low-link of {name} drops to {low}: {edge} {reason}."

    def _take(self, step: Step, cell: int, name: str) -> str:
        first = cell_name(self.replay.trail[-1].cell)
        index = self.labels[self.focus][_INDEX]
        return (
            f"The low-link of {first} equals its index, {index}, so its component closes: "
            f"take {name} from the stack."
        )

    def _leave(self, step: Step, cell: int, name: str) -> str:
        self._last_left = cell
        sentence = super()._leave(step, cell, name)
        if self.replay.is_waiting(step.cell):
            sentence += " It stays on the stack, as its low-link is below its index."
        return sentence
