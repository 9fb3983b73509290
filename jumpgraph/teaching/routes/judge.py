"""Is a route legal, and if that is asked, a best one? If not, where does it first go wrong?"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, product
from typing import NamedTuple

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.costs import Costs, is_less, plain
from jumpgraph.arguments import off_board
from jumpgraph.board import Cell, Cells
from jumpgraph.support.words import cell_name, counted, listed
from jumpgraph.teaching.routes.drawn import MarkedCells

Route = Cells | MarkedCells


class Ruling(NamedTuple):
    """`first_wrong` counts moves from 1. A drawn route has `spare` marks beside its path."""

    path: Cells
    fault: str | None = None
    first_wrong: int | None = None
    spare: MarkedCells = frozenset()


class Slip(NamedTuple):
    """A fault in how a path is written down. `deed` follows "it"."""

    name: str
    deed: str
    mend: Callable[[Cells], Cells]


SWAPPED = Slip(
    "rows and columns swapped",
    "has x and y swapped (a cell is row, column)",
    lambda path: tuple(cell[::-1] for cell in path),
)
FROM_ONE = Slip(
    "cells counted from 1",
    "counts rows and columns from 1, not from 0",
    lambda path: tuple(tuple(at - 1 for at in cell) for cell in path),
)
BACKWARDS = Slip(
    "the path written backwards",
    "runs backwards, from the goal to the start",
    lambda path: path[::-1],
)


@dataclass(frozen=True)
class Judge:
    """Any legal path is right, unless it must be best by a `measure`, or what a search `found`."""

    analysis: Analysis
    start: Cell
    measure: Costs | None = None
    may_omit_start: bool = True
    search: str = ""
    found: Cells = ()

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
        return min(
            right, key=lambda ruling: len(ruling.path) + len(ruling.spare), default=rulings[0]
        )

    def routes_of(self, routes: list[Route], maybe: list[Route]) -> list[Route]:
        """The readings of a Statement that count."""
        return routes + [route for route in maybe if not self.rule(route).fault]

    def excess(self, cost: float) -> float:
        """How much more that is than the least cost. A route is a best one if this is 0."""
        least = self.measure.least_from(self.start) if self.measure else None
        return plain(cost - least) if least is not None and is_less(least, cost) else 0

    def slips_in(self, path: Cells) -> tuple[Slip, ...]:
        """The fewest without which a wrong path would be right; none if that does not help."""
        start, goal = self.start, (*self.analysis.board.goals, self.start)[0]
        no_start = Slip(
            "the start left out", f"lacks the start, {cell_name(start)}", lambda p: (start, *p)
        )
        no_goal = Slip(
            "the goal left out", f"lacks the goal, {cell_name(goal)}", lambda p: (*p, goal)
        )
        for count in (1, 2, 3):
            for slips in combinations((SWAPPED, FROM_ONE, BACKWARDS, no_start, no_goal), count):
                mended = path
                for slip in slips:
                    mended = slip.mend(mended)
                if not self.rule(mended).fault:
                    return slips
        return ()

    def _of_path(self, path: Cells) -> Ruling:
        for number, (here, target) in enumerate(pairwise(path), start=1):
            if fault := self._fault_of_move(here, target):
                move = f"move {number:,}, from {cell_name(here)} to {cell_name(target)}"
                return Ruling(path, f"{move}, {fault}", number)
        if path[-1] not in self.analysis.board.goals:
            fault = f"the path stops short: it ends at {cell_name(path[-1])}, which is no goal"
            return Ruling(path, fault, len(path))
        return Ruling(path)

    def _of_marks(self, marks: MarkedCells) -> Ruling:
        """They must join the start to a goal, and cross no wall. They may touch each other."""
        board = self.analysis.board
        if self.found and marks | {self.start, self.found[-1]} == {*self.found}:
            return Ruling(self.found)
        path = self._way_through(marks, self._landings)
        if path[-1] not in board.goals:
            return self._of_broken_marks(marks, path)
        if wall := min((cell for cell in marks if board.walls[cell]), default=None):
            return Ruling(path, f"the drawn route crosses the wall at {cell_name(wall)}", 1)
        return self._with_spare_marks(path, marks)

    def _of_broken_marks(self, marks: MarkedCells, legal: Cells) -> Ruling:
        """If they reach a goal through a wall or across a corner, that move is named."""
        for reach in (1, 2):
            path = self._way_through(marks, partial(_cells_beside, reach))
            if path[-1] in self.analysis.board.goals:
                ruling = Judge(self.analysis, self.start).rule(path)
                return ruling._replace(fault=f"in the drawn route, {ruling.fault}")
        return Ruling(legal, f"the drawn route breaks off at {cell_name(legal[-1])}", len(legal))

    def _way_through(self, marks: MarkedCells, neighbours: Callable[[Cell], Cells]) -> Cells:
        """A shortest one to a goal or, if there is none, to the farthest mark."""
        goals = self.analysis.board.goals
        parent = {self.start: self.start}
        queue = [self.start]
        for cell in queue:
            if cell in goals:
                break
            for other in neighbours(cell):
                if other not in parent and (other in marks or other in goals):
                    parent[other] = cell
                    queue.append(other)
        path = [cell]
        while path[-1] != self.start:
            path.append(parent[path[-1]])
        return tuple(reversed(path))

    def _with_spare_marks(self, path: Cells, marks: MarkedCells) -> Ruling:
        spare = marks - {*path}
        if spare and (dead_ends := self._dead_ends(marks, path[-1])):
            fault = f"the drawn route has a marked dead end, at {cell_name(min(dead_ends))}"
            return Ruling(path, fault, self._first_move_beside(dead_ends, path))
        ruling = self._of_path(path)._replace(spare=spare)
        if ruling.fault or not (spare and (self.measure or self.found)):
            return ruling
        best = f"a {self.measure.best} path" if self.measure else f"the path of {self.search}"
        needless = f"{counted(len(spare), 'cell')} that {best} does not need"
        first = self._first_move_beside(spare, path)
        return ruling._replace(fault=f"the drawn route has {needless}", first_wrong=first)

    def _dead_ends(self, marks: MarkedCells, goal: Cell) -> MarkedCells:
        """The marks that are on no way from the start to the goal which passes each cell once.

        An edge from the goal to the start would close such a way to a cycle.
        """
        import networkx as nx

        cells = marks | {self.start, goal}
        graph = nx.Graph([(a, b) for a in cells for b in self._landings(a) if b in cells])
        graph.add_edge(goal, self.start)
        blocks = (
            block for block in nx.biconnected_components(graph) if {self.start, goal} <= block
        )
        return marks.difference(*blocks, [self.start])

    def _first_move_beside(self, marks: MarkedCells, path: Cells) -> int:
        return next((n for n, cell in enumerate(path, 1) if marks & {*self._landings(cell)}), 1)

    def _landings(self, cell: Cell) -> Cells:
        board = self.analysis.board
        return tuple(map(board.cell_at, self.analysis.graph.successors(board.index_of(cell))))

    def _fault_of_move(self, here: Cell, target: Cell) -> str | None:
        if target not in self._landings(here):
            return f"is illegal: {self._why_illegal(here, target)}"
        if self.found and (here, target) not in pairwise(self.found):
            return f"is legal, but the path that {self.search} finds goes another way"
        if not (measure := self.measure):
            return None
        to_goal = measure.to_goal.reshape(self.analysis.board.shape)
        if to_goal[target] == math.inf:
            return "is legal, but it leads where no goal can be reached"
        so_far = to_goal[self.start] - to_goal[here]  # since no earlier move has lost anything
        if loss := self.excess(so_far + measure.of_move(here, target) + to_goal[target]):
            return f"is legal, but it loses {measure.loss(loss)}"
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


def _cells_beside(reach: int, cell: Cell) -> Cells:
    """Those with a common side, and for a `reach` of 2 also those with a common corner."""
    steps = (step for step in product((-1, 0, 1), repeat=2) if sum(map(abs, step)) <= reach)
    return tuple((cell[0] + down, cell[1] + right) for down, right in steps)
