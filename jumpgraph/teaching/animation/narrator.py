"""From the steps of a Trace to changes of scene, each with a plain sentence."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from jumpgraph.board import Cell
from jumpgraph.support.words import capitalized, cell_name, counted, figure
from jumpgraph.teaching.animation.cast import Cast
from jumpgraph.teaching.animation.playback import CellLook, Change, ListRow, ShownList
from jumpgraph.teaching.searches.key import priorities
from jumpgraph.teaching.searches.replay import Entry, Replay
from jumpgraph.teaching.searches.steps import COMPONENT, Step
from jumpgraph.teaching.searches.summaries import UNSEEN
from jumpgraph.views.diagram import Diagram


class Narrator:
    """Follows the replay of a trace. Each kind of step has a method, which returns its sentence.

    Those methods take the step, and the row-major index and the name of its cell.
    """

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.trace = cast.trace
        self.board = cast.trace.analysis.board
        self.diagram = Diagram(self.board)
        self.goals = set(self.board.goals)
        self.replay = Replay(self.trace.frontiers)
        self.lists = [ShownList(number) for number in range(len(cast.titles))]
        self.looks: dict[int, CellLook] = {}
        self.facts: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self.labels: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self.phase = ""  # which each sentence names
        self._forget()

    def _forget(self) -> None:
        self.depth: dict[int, int] = {}
        self.focus = -1
        self.fan = ""

    def changes(self, count: int) -> Iterator[Change]:
        """The opening, the first `count` steps, and the ending."""
        trace = self.trace
        replay = self.replay
        yield Change(f"{trace.algorithm} starts from {cell_name(trace.start)}.", self._counts())
        for step in islice(replay.play(trace.steps), count):
            self.change = change = Change(
                "", self._counts(), _lines(step.taken_at, step.line), step.file
            )
            cell = -1 if step.cell is None else self._index_of(step.cell)
            change.sentence = getattr(self, f"_{step.kind}")(step, cell, cell_name(step.cell or ()))
            if self.phase and step.kind != "restart":
                change.sentence = f"{self.phase}. {change.sentence}"
            for entry in replay.changed:
                self._show_row(entry)
            if step.kind in ("discover", "take", "expand", "enter", "leave"):
                self._show(cell, state=self.cast.state_of(step.cell, replay))
            change.focus = self.focus
            change.fan = self.fan
            yield change
        file, line = trace.raised_at or (None, trace.last_line)
        self.change = Change(trace.summary, self._counts(), _lines(line), file, is_end=True)
        if count < len(trace.steps):
            self.change.sentence += f" Only its first {count:,} steps are shown."
        if trace.is_unseen and not trace.fault:
            self.change.sentence += f" {UNSEEN}"
        self._end()
        yield self.change

    def _counts(self) -> tuple[int, ...]:
        return tuple(self.cast.counts(self.replay).values())

    def _index_of(self, cell: Cell) -> int:
        """Of a wall too, which a search may look at, or have in a wrong path."""
        index = 0
        for coordinate, side in zip(cell, self.board.shape, strict=True):
            index = index * side + coordinate
        return index

    def _end(self) -> None:
        """Show the path, or the wrong one and each of its illegal moves."""
        trace = self.trace
        change = self.change
        change.path = tuple(map(self._index_of, trace.path or trace.rejected_path))
        change.has_failed = self.cast.has_failed
        for cell in (*change.path, *map(self._index_of, trace.spare_marks)):
            self._show(cell, state="wrong" if change.has_failed else "path")
        successors = trace.analysis.graph.successors
        change.faults = tuple((a, b) for a, b in pairwise(change.path) if b not in successors(a))

    def _discover(self, step: Step, cell: int, name: str) -> str:
        values = priorities(step, self.cast.priorities)
        is_futile = self.replay.changed[0].is_stale or step.cell in self.replay.expanded
        if not is_futile:
            self._link(step, cell)
            self._know(
                cell, {letter: figure(value, grouped=False) for letter, value in values.items()}
            )
        if values and not (self.cast.notes or is_futile):
            self._show(cell, note=self.facts[cell][self.cast.priorities[-1]])
        parent = cell_name(step.parent or ())
        detail = f" with {' '.join(self._priorities(step))}" if values else ""
        if step.parent is None:
            sentence = f"Put {name} on the {step.holder}{detail}."
        else:
            sentence = f"From {parent}, discover {name}: it joins the {step.holder}{detail}."
        if any(entry.is_stale for entry in self.replay.changed):
            sentence += " It is there twice, so the entry that leaves later is stale."
        return sentence

    def _take(self, step: Step, cell: int, name: str) -> str:
        taken = self._taking(step, name)
        if self.trace.is_tour:
            return f"{taken}."
        self.focus = cell
        self.fan = ""
        if step.cell in self.goals:
            return f"{taken}: it is a goal."
        if step.cell in self.replay.expanded:
            return f"{taken}: it was expanded before, so pass it by."
        return f"{taken}."

    def _taking(self, step: Step, name: str) -> str:
        values = (
            " ".join(self._priorities(self.replay.changed[0].step)) if self.replay.changed else ""
        )
        return f"Take {name}{values and f' with {values}'} from the {step.holder}"

    def _expand(self, step: Step, cell: int, name: str) -> str:
        self.focus = cell
        self.fan = "in" if step.value == "backward" else "out"
        if step.holder is None:
            action = f"Expand {name}"
        else:
            action = f"{self._taking(step, name)} and expand it"
        return f"{action} backwards." if self.fan == "in" else f"{action}{self._prospects(cell)}."

    def _look(self, step: Step, cell: int, name: str) -> str:
        self.focus = cell
        self.fan = ""
        if self.diagram.walls[cell]:
            return f"Look at {name}: it is a wall."
        self._show(cell, state=self.cast.state_of(step.cell, self.replay))
        return f"Look at {name}."

    def _read(self, step: Step, cell: int, name: str) -> str:
        self.focus = cell
        self.fan = "in" if step.value == "backward" else "out"
        self._show(cell, state=self.cast.state_of(step.cell, self.replay))
        return f"Read the moves {'into' if self.fan == 'in' else 'of'} {name}."

    def _enter(self, step: Step, cell: int, name: str) -> str:
        self.focus = cell
        self.fan = "in" if step.value == "backward" else "out" if step.value else ""
        self._link(step, cell)
        action = self._arrival(step, name)
        if self.fan == "in":
            return f"{action}, against the edges."
        if step.cell in self.goals and not self.trace.is_tour:
            return f"{action}: it is a goal."
        if step.value:
            return f"{action}{self._prospects(cell)}."
        return f"{action}, and no deeper." if self.cast.has_depth_limit else f"{action}."

    def _arrival(self, step: Step, name: str) -> str:
        return f"Go from {cell_name(step.parent)} to {name}" if step.parent else f"Begin at {name}"

    def _leave(self, step: Step, cell: int, name: str) -> str:
        trail = self.replay.trail
        self.focus = self.board.index_of(trail[-1].cell) if trail else -1
        self.fan = self.fan or "out" * bool(self.trace.procedure)
        back = f"; go back to {cell_name(trail[-1].cell)}" if trail else ""
        if not (self.trace.procedure or self.trace.is_tour):
            return f"Leave {name}{back}."
        if not self.cast.has_depth_limit:
            fate = "is a dead end" if self.cast.has_dead_ends else "is finished"
        elif all(entry.step.value for entry in self.replay.changed):  # it was expanded
            fate = "has been searched to the depth limit"
        else:
            fate = "is at the depth limit"
        return f"{name} {fate}{back}."

    def _label(self, step: Step, cell: int, name: str) -> str:
        self._know(cell, {str(step.holder): step.value})
        if self.cast.has_groups and step.holder == COMPONENT and isinstance(step.value, int):
            self._show(cell, group=abs(step.value), hue=self.cast.hues.get(step.value, 0))
            return f"{name} belongs to component {step.value}."
        labels = self.labels[cell]
        verb = "becomes" if step.holder in labels else "is"
        labels[str(step.holder)] = step.value
        self._show(cell, note="/".join(str(labels[n]) for n in self.cast.notes if n in labels))
        for waiting in self.replay.frontiers.values():
            if step.cell in waiting.entries:
                self._show_row(waiting.entries[step.cell])
        return f"The {step.holder} of {name} {verb} {step.value}."

    def _edge(self, step: Step, cell: int, name: str) -> str:
        source = self.board.index_of(step.parent or ())
        edge = f"{cell_name(step.parent or ())}→{name}"
        self.change.edge = source, cell, str(step.value)
        self.change.rows.append((self.cast.list_of_edges, 0, ListRow(f"{edge} {step.value}")))
        self.focus = source
        self.fan = ""
        return f"{edge} is a {step.value} edge."

    def _restart(self, step: Step, cell: int, name: str) -> str:
        """A tour keeps its notes, since its next pass goes by them."""
        for shown in self.lists:
            self.change.rows += shown.clear()
        for index, look in self.looks.items():
            kept = CellLook(note=look.note, facts=look.facts)
            self.change.looks[index] = kept if self.trace.is_tour else CellLook()
        if not self.trace.is_tour:
            self.facts.clear()
            self.labels.clear()
        self.looks = {index: look for index, look in self.change.looks.items() if look.note}
        self._forget()
        if self.cast.has_depth_limit:
            self.phase = capitalized(step.value)
        return f"Start afresh: {step.value}."

    def _prospects(self, cell: int) -> str:
        moves = len(self.trace.analysis.graph.successors(cell))
        if self.trace.given and self.board.cell_at(cell) in self.goals:  # there it has its moves
            return ""
        if not moves:
            return ": it has no move"
        if not self.diagram.has_arcs:
            return ""
        return f": it holds {self.board.jumps.flat[cell]}, which allows {counted(moves, 'move')}"

    def _priorities(self, discovery: Step) -> list[str]:
        values = priorities(discovery, self.cast.priorities)
        return [f"{letter}={figure(value, grouped=False)}" for letter, value in values.items()]

    def _link(self, step: Step, cell: int) -> None:
        """Hang a cell in the search tree."""
        if step.parent is None and (cell in self.depth or not self.cast.has_tree):
            return
        parent = -1 if step.parent is None else self.board.index_of(step.parent)
        self.depth[cell] = self.depth.get(parent, -1) + 1
        self._show(cell, parent=parent)
        if not self.cast.notes:
            self._show(cell, note=str(self.depth[cell]))
        if not (self.cast.notes or self.cast.priorities):
            self._know(cell, {"depth": self.depth[cell]})
        if parent >= 0:
            self.change.move = (cell, parent) if self.fan == "in" else (parent, cell)

    def _know(self, cell: int, facts: dict[str, Any]) -> None:
        known = self.facts[cell]
        known |= facts
        self._show(cell, facts=", ".join(f"{name} = {value}" for name, value in known.items()))

    def _show(self, cell: int, **changes: Any) -> None:
        look = self.looks.get(cell, CellLook())._replace(**changes)
        self.looks[cell] = self.change.looks[cell] = look

    def _show_row(self, entry: Entry) -> None:
        holder = entry.step.holder
        number = self.cast.list_of_trail if holder is None else self.cast.list_of_frontier[holder]
        row = None if entry.is_gone else self._row_of(entry)
        self.change.rows += self.lists[number].show(entry.rank, row)

    def _row_of(self, entry: Entry) -> ListRow:
        name = cell_name(entry.cell)
        if entry.step.kind != "discover":
            return ListRow(name)
        values = priorities(entry.step, self.cast.priorities)
        labels = self.labels.get(self.board.index_of(entry.cell), {})
        numbers = [figure(value, grouped=False) for value in values.values()]
        numbers += [str(labels.get(note, "–")) for note in self.cast.notes]
        words = [
            *self._priorities(entry.step),
            *(f"{note}={value}" for note, value in labels.items()),
        ]
        text = " ".join([name, *words, *["stale"] * entry.is_stale])
        return ListRow(text, entry.is_stale, f"{name} {'/'.join(numbers)}".rstrip())


def _lines(*lines: int | None) -> tuple[int, ...]:
    return tuple(filter(None, lines))
