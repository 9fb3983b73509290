"""Is a route legal, and if that is asked, a best one? If not, where does it first go wrong?"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.costs import Costs, is_less
from jumpgraph.answers.drawn import Marks
from jumpgraph.board import Cell, Cells, off_board
from jumpgraph.searches.algorithms import path_to
from jumpgraph.support.words import cell_name, counted, listed

Route = Cells | Marks


class Ruling(NamedTuple):
    """`first_wrong` counts moves from 1. A drawn route has `spare` marks beside its path."""

    path: Cells
    fault: str | None = None
    first_wrong: int | None = None
    spare: int = 0


@dataclass(frozen=True)
class Judge:
    """Without a `measure`, any legal path is right."""

    analysis: Analysis
    start: Cell
    measure: Costs | None = None
    may_omit_start: bool = True

    def rule(self, route: Route) -> Ruling:
        if isinstance(route, frozenset):
            return self._of_marks(route)
        if route[:1] == (self.start,):
            return self._of_path(route)
        if self.may_omit_start:
            return self._of_path((self.start, *route))
        return Ruling(route, f"the path does not begin at the start, {cell_name(self.start)}", 1)

    def kindest(self, readings: Iterable[Route]) -> Ruling:
        """Where an answer can be read in several ways: the shortest right one, or the first."""
        rulings = list(map(self.rule, readings))
        right = [ruling for ruling in rulings if not ruling.fault]
        return min(right, key=lambda ruling: len(ruling.path) + ruling.spare, default=rulings[0])

    def _of_path(self, path: Cells) -> Ruling:
        for number, (here, target) in enumerate(pairwise(path), start=1):
            if fault := self._fault_of_move(here, target):
                move = f"move {number:,}, from {cell_name(here)} to {cell_name(target)}"
                return Ruling(path, f"{move}, {fault}", number)
        if path[-1] not in self.analysis.board.goals:
            fault = f"the path stops short: it ends at {cell_name(path[-1])}, which is no goal"
            return Ruling(path, fault, len(path))
        return Ruling(path)

    def _of_marks(self, marks: Marks) -> Ruling:
        """They must join the start to a goal, and cross no wall. They may touch each other."""
        board = self.analysis.board
        if wall := min((cell for cell in marks if board.walls[cell]), default=None):
            return Ruling((), f"the drawn route crosses the wall at {cell_name(wall)}", 1)
        parent = {self.start: self.start}
        queue = [self.start]
        for cell in queue:
            if cell in board.goals:
                return self._with_spare_marks(tuple(path_to(cell, parent)), marks)
            for other in self._landings(cell):
                if other not in parent and (other in marks or other in board.goals):
                    parent[other] = cell
                    queue.append(other)
        path = tuple(path_to(queue[-1], parent))
        return Ruling(path, f"the drawn route breaks off at {cell_name(path[-1])}", len(path))

    def _with_spare_marks(self, path: Cells, marks: Marks) -> Ruling:
        ruling = self._of_path(path)._replace(spare=len(marks - {*path}))
        if ruling.fault or not (self.measure and ruling.spare):
            return ruling
        needless = f"{counted(ruling.spare, 'cell')} that a {self.measure.best} path does not need"
        spare = marks - {*path}
        first = next((n for n, cell in enumerate(path, 1) if spare & {*self._landings(cell)}), 1)
        return ruling._replace(fault=f"the drawn route has {needless}", first_wrong=first)

    def _landings(self, cell: Cell) -> Cells:
        board = self.analysis.board
        return tuple(map(board.cell_at, self.analysis.graph.successors(board.index_of(cell))))

    def _fault_of_move(self, here: Cell, target: Cell) -> str | None:
        if target not in self._landings(here):
            return f"is illegal: {self._why_illegal(here, target)}"
        if not (measure := self.measure):
            return None
        before, after = measure.to_goal[list(map(self.analysis.board.index_of, (here, target)))]
        if after == math.inf:
            return "is legal, but it leads where no goal can be reached"
        this_way = measure.of_move(here, target) + after
        if is_less(before, this_way):
            return f"is legal, but it loses {measure.loss(this_way - before)}"
        return None

    def _why_illegal(self, here: Cell, target: Cell) -> str:
        board = self.analysis.board
        if here in board.goals:
            return f"{cell_name(here)} is the goal, so the path ends there"
        jump = int(board.jumps[here])
        if off_board(target, board.shape):
            cause = "that is off the board"
        elif board.walls[target]:
            cause = "that is a wall"
        elif any(way.landing(here, jump) == target != here for way in board.directions):
            cause = "a wall is in the way" if board.ways_out else "it cuts the corner of a wall"
        elif board.is_maze:
            cause = "that is no neighbour"
        else:
            cause = f"{cell_name(here)} holds {jump}"
        way_to = self.analysis.graph.direction_of
        moves = [f"{way_to(here, cell).name} to {cell_name(cell)}" for cell in self._landings(here)]
        if not moves:
            return f"{cause}. There is no legal move"
        return f"{cause}. The legal {'moves are' if moves[1:] else 'move is'} {listed(moves)}"
