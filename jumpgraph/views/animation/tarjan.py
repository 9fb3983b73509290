"""The reasons for the steps of our own `tarjan`. Of a student's, only the steps are known."""

from jumpgraph.searches.steps import COMPONENT, Step
from jumpgraph.support.words import cell_name
from jumpgraph.views.animation.narrator import Narrator

_INDEX = "index"
_LOW = "low-link"


class TarjanNarrator(Narrator):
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
