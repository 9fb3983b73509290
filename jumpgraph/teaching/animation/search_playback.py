"""A Trace as a playback."""

from dataclasses import replace
from functools import partial

import numpy as np

from jumpgraph.support.words import cell_name
from jumpgraph.teaching.animation.cast import Cast
from jumpgraph.teaching.animation.narrator import Narrator
from jumpgraph.teaching.animation.playback import CellLook, Change, Playback
from jumpgraph.teaching.running.sources import Listing
from jumpgraph.teaching.searches.replay import Replay
from jumpgraph.teaching.searches.steps import COMPONENT, Step
from jumpgraph.teaching.searches.summaries import hint_for
from jumpgraph.teaching.searches.trace import Trace

_INDEX = "index"
_LOW = "low-link"


def play_search(trace: Trace, most_steps: int | None = None, is_wrong: bool = False) -> Playback:
    """With `most_steps`, only the first steps are played."""
    cast = Cast(trace, is_wrong)
    steps = len(trace.steps[:most_steps])
    has_only_states = cast.kinds <= {"discover", "take", "expand"} and not trace.rejected_path
    is_weighted = trace.weight != 1 and "h" in cast.priorities
    narrator = {"tarjan": TarjanNarrator, "kosaraju": KosarajuNarrator}.get(
        trace.procedure, Narrator
    )
    return Playback(
        title=trace.algorithm + f", weight {trace.weight:g}" * is_weighted,
        analysis=trace.analysis,
        starts={trace.analysis.board.index_of(trace.start): "S"},
        lists=tuple(cast.titles),
        counters=tuple(cast.counts(Replay(trace.frontiers))),
        legend=cast.legend,
        notes=cast.meaning_of_notes,
        numbers=cast.numbers,
        length=steps + 2,
        changes=lambda: narrator(cast).changes(steps),
        has_groups=cast.has_groups,
        label_width=cast.label_width,
        edge_classes=tuple(dict.fromkeys(map(str, trace.edge_classes.values()))),
        trace=trace,
        hint=hint_for(trace),
        outline=partial(_outline, cast) if has_only_states else None,
    )


def show_path(trace: Trace, facts: dict[str, str]) -> Playback:
    """The answer of one of our searches, as one scene."""
    board = trace.analysis.board
    path = trace.path or ()
    cells = tuple(map(board.index_of, path))
    sentence = "There is no path."
    if path:
        sentence = f"A {trace.measure.best} path has {trace.measure.size_of(path)}."
    scene = Change(sentence, (), looks=dict.fromkeys(cells, CellLook("path")), path=cells)
    return Playback(
        title="a right answer",
        analysis=trace.analysis,
        starts={board.index_of(trace.start): "S"},
        lists=(),
        counters=(),
        legend={"path": "path"} if path else {},
        notes="",
        length=1,
        changes=lambda: iter([scene]),
        trace=replace(trace, steps=(), listing=Listing(), helpers=()),
        facts=facts,
    )


def _outline(cast: Cast) -> Change:
    """The states that a search ends in. That is much quicker than telling its story."""
    trace = cast.trace
    replay = Replay(trace.frontiers)
    cells = {step.cell or () for step in replay.play(trace.steps)}
    states = {cell: cast.state_of(cell, replay) for cell in cells}
    states |= dict.fromkeys(trace.path or (), "path")
    look_of = {state: CellLook(state) for state in set(states.values())}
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


class KosarajuNarrator(Narrator):
    """The pass, and the reasons for the steps of our own `kosaraju`."""

    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.phase = "Pass 1, along the edges"

    def _restart(self, step: Step, cell: int, name: str) -> str:
        self.phase = "Pass 2, against the edges"
        return super()._restart(step, cell, name)

    def _discover(self, step: Step, cell: int, name: str) -> str:
        return f"{super()._discover(step, cell, name)} The last to finish will be on top."

    def _take(self, step: Step, cell: int, name: str) -> str:
        self.focus = cell
        self.fan = ""
        if (group := self.looks[cell].group) >= 0:
            return f"Take {name} from the stack, and skip it: it is in component {group} already."
        return f"Take {name} from the stack. It is in no component yet, so it begins a new one."

    def _enter(self, step: Step, cell: int, name: str) -> str:
        sentence = super()._enter(step, cell, name)
        return sentence if self.fan == "out" else f"{self._arrival(step, name)}."

    def _leave(self, step: Step, cell: int, name: str) -> str:
        is_backward = self.looks[cell].group >= 0
        others = "cell that leads to it has a component" if is_backward else "neighbour was seen"
        return f"{super()._leave(step, cell, name)} Every {others}."
