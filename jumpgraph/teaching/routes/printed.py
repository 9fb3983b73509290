"""The answer among all that a program prints: banners, the maze again, and notes on its work."""

import itertools
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import ndimage

from jumpgraph.analysis import Analysis
from jumpgraph.board import Cell, Cells
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.teaching.routes import phrases
from jumpgraph.teaching.routes.drawn import MarkedCells, MazeMarks, marks_and_rest
from jumpgraph.teaching.routes.judge import Judge, Route, cells_beside
from jumpgraph.teaching.routes.results import Ending, ending_by, ending_of
from jumpgraph.teaching.routes.typed import path_in, says_yes


@dataclass(frozen=True)
class Printout:
    text: str
    start: Cell
    analysis: Analysis
    look: MazeMarks

    def ending(self) -> Ending | None:
        """None if it holds no answer. A route counts before a length, and that before words."""
        ruling = self._judge.kindest(self.routes) if self.routes else None
        if ruling and not ruling.fault:
            if self.says_no_path and not ruling.path[2:]:  # which the maze alone seems to show
                return Ending("no_path")
            if self._length == len(ruling.path) - 1:  # so other marks show where it has looked
                ruling = ruling._replace(spare=frozenset())
            return ending_by(ruling, self.routes, self._judge)
        if self.says_no_path and not self.shows_a_route:
            return Ending("no_path")
        length = phrases.lone_number(self._lines) if self._length is None else self._length
        if length is not None and not any(map(self._is_an_attempt, self.routes)):
            return ending_of(length, self.start, self.analysis)
        if ruling:
            return ending_by(ruling, self.routes, self._judge)
        return Ending("found", claim=True) if says_yes(self.text) else None

    @cached_property
    def routes(self) -> list[Route]:
        """The likeliest first: a drawing with marks, and then the longest."""
        typed: dict[Cells, None] = {}
        for part in dict.fromkeys(phrases.possible_routes(self._lines)):
            with suppress(JumpgraphError):
                typed[path_in(part, self.analysis.board, self.start)] = None
        longest_first = sorted(filter(self._goes_somewhere, typed), key=len, reverse=True)
        drawn = [frozenset() if self._is_the_floor(m) else m for m in self._drawn_and_rest[0]]
        if any(drawn) and self._fewest_moves == 1 and not any(map(self._is_a_detour, drawn)):
            drawn.append(frozenset())  # one move leaves no mark, so these are dead ends
        return [*drawn, *longest_first] if any(drawn) else [*longest_first, *drawn]

    @property
    def shows_a_route(self) -> bool:
        """One that joins the start to a goal, legally or not."""
        return any(map(self._joins_the_ends, self.routes))

    @property
    def states_a_length(self) -> bool:
        length = self._length
        is_stated = bool(length) and not self.says_no_path
        return is_stated and ending_of(length, self.start, self.analysis).status == "found"

    @cached_property
    def says_no_path(self) -> bool:
        return phrases.deny_a_path(self._lines)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.analysis, self.start)

    @cached_property
    def _drawn_and_rest(self) -> tuple[list[MarkedCells], list[str]]:
        return marks_and_rest(self.text, self.analysis.board, self.look)

    @cached_property
    def _length(self) -> float | None:
        return phrases.stated_length(self._lines)

    @property
    def _lines(self) -> list[str]:
        return self._drawn_and_rest[1]

    @property
    def _fewest_moves(self) -> float | None:
        return self.analysis.costs("moves").least_from(self.start)

    @property
    def _ends(self) -> set[Cell]:
        return {self.start, *self.analysis.board.goals}

    def _goes_somewhere(self, cells: Cells) -> bool:
        """A banner's "up, down, left, right" does not, nor does its "from (1,1) to (3,4)"."""
        if not cells or cells[-1] == cells[0] == self.start not in self.analysis.board.goals:
            return False
        return bool({*cells} - self._ends) or not self._judge.rule(cells).fault

    def _is_the_floor(self, marks: MarkedCells) -> bool:
        """The maze may be shown again in other characters. Then even closed rooms seem marked."""
        return self._is_everywhere(marks) and not self._is_reached(marks)

    def _is_everywhere(self, marks: MarkedCells) -> bool:
        is_on_a_wall = any(self.analysis.board.walls[cell] for cell in marks)
        return len(marks | self._ends) == self.analysis.graph.nodes and not is_on_a_wall

    def _is_reached(self, marks: MarkedCells) -> bool:
        distances = self.analysis.distance_from(self.start)
        return all(distances[cell] < np.inf for cell in marks - self._ends)

    def _is_an_attempt(self, route: Route) -> bool:
        """At a route. So it is not the floor, nor the cells in the order of a search."""
        if isinstance(route, frozenset):
            return len(route - self._ends) > 1 and not self._is_everywhere(route)
        place = {cell: n for n, cell in reversed(list(enumerate(route)))}
        spreads = route[0] == self.start and all(
            any(place.get(other, n) < n for other in cells_beside("rook", cell))
            for n, cell in enumerate(route[1:], start=1)
        )
        is_a_walk = all(b in cells_beside("rook", a) for a, b in itertools.pairwise(route))
        return len({*route} - self._ends) > 1 and (is_a_walk or not spreads)

    def _is_a_detour(self, marks: MarkedCells) -> bool:
        pieces = self._pieces(marks, None)
        ends = [
            {pieces[cell] for cell in marks & {*cells_beside("rook", end)}} for end in self._ends
        ]
        return bool(set.intersection(*ends))

    def _pieces(self, marks: Iterable[Cell], neighbourhood: Any) -> Any:
        is_marked = np.zeros(self.analysis.board.shape, dtype=bool)
        for cell in marks:
            is_marked[cell] = True
        return ndimage.label(is_marked, neighbourhood)[0]

    def _joins_the_ends(self, route: Route) -> bool:
        goals = self.analysis.board.goals
        if not isinstance(route, frozenset):
            return route[-1] in goals or (route[0] in goals and route[-1] == self.start)
        if not route or (self._fewest_moves is None and self._shows_where_it_looked):
            return False
        pieces = self._pieces(route | self._ends, np.ones((3, 3)))
        return any(pieces[self.start] == pieces[goal] for goal in goals)

    @cached_property
    def _shows_where_it_looked(self) -> bool:
        """A search in vain marks all that it can reach, which may be a corner from the goal."""
        marks = frozenset().union(*self._drawn_and_rest[0])
        reach = np.isfinite(self.analysis.distance_from(self.start)).sum()
        is_all = self.says_no_path or len(marks | {self.start}) == reach
        return is_all and self._is_reached(marks)
