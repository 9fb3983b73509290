"""Analysis: every question about a board. Each answer is computed once, if asked."""

import math
import sys
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis import documents
from jumpgraph.analysis.bottlenecks import find_bottlenecks
from jumpgraph.analysis.cell_table import CellTable
from jumpgraph.analysis.components import (
    CLASSES,
    CYCLING,
    TRAPPED,
    Components,
    Evidence,
    classes_of,
    find_sinks,
)
from jumpgraph.analysis.costs import MEASURES, Costs, CostsByLength
from jumpgraph.analysis.estimates import Estimates
from jumpgraph.analysis.paths import UNREACHABLE, GoalPaths, breadth_first, path_between
from jumpgraph.analysis.players import Player, PlayerPaths
from jumpgraph.analysis.plays import count_plays
from jumpgraph.analysis.race import Outcome, decide
from jumpgraph.analysis.repair import Repair, Repairs
from jumpgraph.analysis.rounds import Round, play_rounds
from jumpgraph.board import (
    Board,
    CellLike,
    Cells,
    Floats,
    Ints,
    Mask,
    Previewed,
    board_of,
    read_only,
    require_players,
)
from jumpgraph.graph import BoardGraph, compile_board
from jumpgraph.support import progress
from jumpgraph.support.choices import check_choice, whole_number
from jumpgraph.support.json_documents import in_full
from jumpgraph.support.words import player_name, players_by_start


class Analysis(Previewed):
    """What a board's graph says about it. Arrays are read-only and shaped like the board.

    >>> a = Analysis(Board([[4, 2, 1, 0, 4, 0]]))
    >>> a.class_of((0, 0)), a.class_of((0, 1)), a.class_of((0, 5))
    ('cycling', 'trapped', 'winning')
    """

    def __init__(self, board: Board) -> None:
        self.board = board_of(board)
        self._costs: dict[str, Costs] = {}
        self._estimates: dict[str, Estimates] = {}

    @cached_property
    def graph(self) -> BoardGraph:
        """The board's directed graph. A node is a cell's row-major index.

        >>> Analysis(Board([1, 0])).graph.adjacency.toarray().tolist()
        [[0, 1], [0, 0]]
        """
        return compile_board(self.board)

    @cached_property
    def goal_paths(self) -> GoalPaths:
        return GoalPaths(self.graph)

    @cached_property
    def components(self) -> Components:
        return Components(self.graph, self.goal_paths.backwards, self.board.walls.ravel())

    def costs(self, measure: str | None = None) -> Costs:
        """What moves and paths cost by "moves" or by "length"; by default, by the board's own."""
        measure = measure or ("length" if self.board.has_costs else "moves")
        check_choice(measure, MEASURES, "costs")
        if measure not in self._costs:
            self._costs[measure] = MEASURES[measure](self.graph)
        return self._costs[measure]

    def estimates(self, measure: str | None = None) -> Estimates:
        costs = self.costs(measure)
        return self._estimates.setdefault(costs.name, Estimates(costs))

    def best_paths(self, index: int) -> GoalPaths:
        """Those from a cell, by the board's own measure: the cheapest, or else the shortest."""
        own = self.costs()
        return own.paths_from(index) if isinstance(own, CostsByLength) else self.goal_paths

    @cached_property
    def class_codes(self) -> Ints:
        """Each cell's place in ("winning", "trapped", "cycling"); 3 on walls."""
        parts = self.components
        return self._shaped(classes_of(parts, parts.on_cycle, self.goal_paths.distance))

    @cached_property
    def winning(self) -> Mask:
        """Cells from which some path reaches a goal.

        >>> Analysis(Board([4, 2, 1, 0, 4, 0])).winning
        array([False, False, False, False, False,  True])
        """
        return self._shaped(self.goal_paths.distance != UNREACHABLE)

    @cached_property
    def trapped(self) -> Mask:
        """Cells from which every play ends in a sink.

        >>> Analysis(Board([4, 2, 1, 0, 4, 0])).trapped
        array([False,  True,  True,  True, False, False])
        """
        return self._shaped(self.class_codes == TRAPPED)

    @cached_property
    def cycling(self) -> Mask:
        """Cells that cannot win, but can move for ever.

        >>> Analysis(Board([4, 2, 1, 0, 4, 0])).cycling
        array([ True, False, False, False,  True, False])
        """
        return self._shaped(self.class_codes == CYCLING)

    @cached_property
    def sinks(self) -> Mask:
        """Cells that are no goal and have no move.

        >>> Analysis(Board([4, 2, 1, 0, 4, 0])).sinks
        array([False, False, False,  True, False, False])
        """
        return self._shaped(find_sinks(self.graph))

    @cached_property
    def component_labels(self) -> Ints:
        """Each cell's strongly connected component, numbered by first cell; -1 on walls.

        >>> Analysis(Board([4, 2, 1, 0, 4, 0])).component_labels.tolist()
        [0, 1, 2, 3, 0, 4]
        """
        return self._shaped(self.components.labels)

    @cached_property
    def distance_to_goal(self) -> Floats:
        """Moves from each cell to the nearest goal; inf where there is no path.

        >>> Analysis(Board([2, 0, 1, 0])).distance_to_goal
        array([ 2., inf,  1.,  0.])
        """
        return self._as_floats(self.goal_paths.distance)

    @cached_property
    def cost_to_goal(self) -> Floats:
        """The least cost from each cell to a goal; inf where there is no path.

        On a board without costs of its own, every move costs 1.

        >>> Analysis(Board([[1, 1, 1]], costs=[[1, 5, 2]])).cost_to_goal
        array([[7., 2., 0.]])
        """
        return self._shaped(self.costs().to_goal) if self.board.has_costs else self.distance_to_goal

    @cached_property
    def race_rank(self) -> Floats:
        """A player on a cell of lower rank beats one on a higher; inf where a start cannot win.

        The goals have rank 0. Between equal ranks, the order of round 1 decides.

        >>> Analysis(Board([[2, 1, 1, 0], [0, 0, 0, 0]], goals=[(0, 3)])).race_rank[0]
        array([3., 2., 1., 0.])
        """
        return self._as_floats(self.goal_paths.ranks())

    @cached_property
    def outcome(self) -> Outcome:
        """Who wins the race, when and why.

        >>> Analysis(Board([[2, 1, 1, 0]], starts=[(0, 0), (0, 2)])).outcome.reason
        'B needs 1 move; the next best needs 2.'
        """
        return decide(self.goal_paths)

    def class_of(self, cell: CellLike) -> str:
        """Whether a cell is "winning", "trapped" or "cycling".

        >>> Analysis(Board([[2, 0, 1, 0]])).class_of((0, 1))
        'trapped'
        """
        return self.class_at(self.board.index_of(cell))

    def class_at(self, index: int) -> str:
        """`class_of` a row-major index."""
        if self.goal_paths.distance[index] != UNREACHABLE:
            return "winning"  # known without the components, which cost the most
        return CLASSES[int(self.class_codes.flat[index])]

    def distance_from(self, cell: CellLike, *more: CellLike) -> Floats:
        """Moves from a cell, or the nearest of several, to each cell; inf where there is no path.

        >>> Analysis(Board([[2, 1, 1, 0]])).distance_from((0, 0))
        array([[0., 2., 1., 2.]])
        """
        sources = np.array([self.board.index_of(source) for source in (cell, *more)])
        return self._as_floats(breadth_first(self.graph, sources)[0])

    def cost_from(self, cell: CellLike, *more: CellLike) -> Floats:
        """The least cost from a cell, or from any of several, to each cell; inf without a path.

        >>> Analysis(Board(costs=[[1, 5, 2]])).cost_from((0, 0))
        array([[0., 5., 7.]])
        """
        sources = np.array([self.board.index_of(source) for source in (cell, *more)])
        return self._shaped(self.costs().from_cells(sources))

    def shortest_path(self, cell: CellLike, target: CellLike | None = None) -> Cells | None:
        """A shortest path to `target`, or else the one to a goal that does best in a race; or None.

        >>> a = Analysis(Board([[2, 1, 1, 0]]))
        >>> a.shortest_path((0, 0)), a.shortest_path((0, 2), (0, 0))
        (((0, 0), (0, 2), (0, 3)), ((0, 2), (0, 1), (0, 0)))
        """
        if target is None:
            return next(self.shortest_paths(cell), None)
        path = path_between(self.graph, self.board.index_of(cell), self.board.index_of(target))
        return self.board.cells_at(path) if path else None

    def cheapest_path(self, cell: CellLike, target: CellLike | None = None) -> Cells | None:
        """A path of the least cost to `target` or a goal, with as few moves as can be; or None.

        >>> Analysis(Board([[1, 1], [1, 1]], costs=[[1, 2], [9, 1]])).cheapest_path((0, 0))
        ((0, 0), (0, 1), (1, 1))
        """
        index = self.board.index_of(cell)
        if target is not None:
            jumps = self.board.jumps.copy()
            jumps.flat[self.board.goal_indices] = 0  # nobody moves on from a goal
            goal = self.board.cell_at(self.board.index_of(target))
            return Analysis(self.board.replace(jumps=jumps, goals=[goal])).cheapest_path(cell)
        path = next(self.best_paths(index).every_path(index), None)
        return self.board.cells_at(path) if path else None

    def shortest_paths(self, cell: CellLike) -> Iterator[Cells]:
        """Every shortest path, `shortest_path` first. They come one at a time, as they are many.

        >>> list(Analysis(Board([[1, 1], [1, 0]])).shortest_paths((0, 0)))
        [((0, 0), (1, 0), (1, 1)), ((0, 0), (0, 1), (1, 1))]
        """
        return map(self.board.cells_at, self.goal_paths.every_path(self.board.index_of(cell)))

    def count_shortest_paths(self, cell: CellLike) -> int:
        """The exact number of shortest paths, without listing them.

        >>> Analysis(Board(np.ones((35, 35)))).count_shortest_paths((0, 0))
        28453041475240576740
        """
        index = self.board.index_of(cell)
        return self.goal_paths.counts([index])[index]

    def count_paths(self, cell: CellLike) -> int | float:
        """The exact number of all paths to a goal; `math.inf` if a cycle lies on the way.

        >>> board = Board(np.ones((3, 3)))
        >>> Analysis(board).count_paths((0, 0))
        inf
        >>> Analysis(board.replace(moves="forward")).count_paths((0, 0))
        6
        """
        return count_plays(self.goal_paths, self.components, self.board.index_of(cell))

    def bottlenecks(self, cell: CellLike) -> Cells | None:
        """The cells that every path to a goal passes, in the order met; None for a losing cell.

        >>> Analysis(Board([[2, 1, 1, 0]])).bottlenecks((0, 1))
        ((0, 2),)
        """
        if self.goal_paths.distance[index := self.board.index_of(cell)] == UNREACHABLE:
            return None
        path = np.fromiter(self.goal_paths.best_path(index), dtype=np.int32)
        return self.board.cells_at(find_bottlenecks(self.graph, path))

    def repair(self, cell: CellLike) -> Repair | None:
        """The fewest edits that let a cell win, with the shortest path; None if nothing helps.

        An edit changes a jump or, on a maze, opens a wall. A winning cell needs none.

        >>> repair = Analysis(Board([[0, 1, 1, 0]])).repair((0, 0))
        >>> repair.edits, repair.path
        ({(0, 0): 3}, ((0, 0), (0, 3)))
        """
        path = self.shortest_path(cell)
        return Repair({}, path, self.board) if path else self._repairs.of(self.board.index_of(cell))

    def evidence(self, cell: CellLike) -> Cells:
        """A play that shows a cell's class: to a goal, into a sink, or once round a cycle.

        >>> Analysis(Board([[4, 2, 1, 0, 4, 0]])).evidence((0, 0))
        ((0, 0), (0, 4), (0, 0))
        """
        return self.board.cells_at(list(self.route(self.board.index_of(cell))))

    def route(self, index: int) -> Iterator[int]:
        """`evidence` in row-major indices, one cell at a time."""
        if self.class_at(index) == "winning":
            return self.goal_paths.best_path(index)
        return self._evidence.walk(index)

    def best_route(self, index: int) -> Iterator[int]:
        """`route`, but by the board's own measure."""
        best = self.best_paths(index)
        return self.route(index) if best.distance[index] == UNREACHABLE else best.best_path(index)

    def rounds(self) -> Iterator[Round]:
        """The race, round by round, with each player following its `evidence`.

        >>> a = Analysis(Board([[2, 1, 1, 0]], starts=[(0, 0), (0, 1)]))
        >>> [[turn.player for turn in played.turns] for played in a.rounds()]
        [['A', 'B'], ['B']]
        """
        return play_rounds(self.graph, [self.route(i) for i in self.board.start_indices.tolist()])

    @cached_property
    def totals(self) -> dict[str, dict[str, int]]:
        """The counts of classes, sinks and components."""
        classes = {
            name: int(np.count_nonzero(self.class_codes == code))
            for code, name in enumerate(CLASSES)
        }
        zero = int(np.count_nonzero(self.sinks & (self.board.jumps == 0)))
        parts = self.components
        return {
            "classes": classes,
            "sinks": {"zero": zero, "blocked": int(np.count_nonzero(self.sinks)) - zero},
            "components": {"count": parts.count, "cyclic": parts.cyclic, "largest": parts.largest},
        }

    def table(self, *, unreachable: float = math.nan) -> dict[str, NDArray[Any]]:
        """The columns of the CSV export, with a row for each open cell. pandas takes it as it is.

        `unreachable` is the distance, the rank and the cost of a cell that cannot win.

        >>> table = Analysis(Board([[2, 0, 1, 0]])).table()
        >>> table["class"].tolist()
        ['winning', 'trapped', 'winning', 'winning']
        """
        columns = self.cell_table.rows(np.flatnonzero(~self.board.walls))
        for name, column in columns.items():
            if isinstance(column, np.ma.MaskedArray):
                columns[name] = np.where(column.mask, unreachable, column.data)
        return columns

    @cached_property
    def cell_table(self) -> CellTable:
        """`table`, for any part of the cells."""
        return CellTable(
            self.board,
            class_codes=self.class_codes.ravel(),
            sinks=self.sinks.ravel(),
            components=self.components.labels,
            distances=self.goal_paths.distance,
            ranks=self.goal_paths.ranks(),
            players=players_by_start(self.board.start_indices.tolist()),
            costs=self.cost_to_goal.ravel() if self.board.has_costs else None,
        )

    def player_at(self, place: int) -> Player:
        """The player in this place of round 1, from 0."""
        index = int(self.board.start_indices[place])
        name, start = player_name(place), self.board.starts[place]
        if (moves := int(self.best_paths(index).distance[index])) == UNREACHABLE:
            return Player(name, start, self.class_at(index))
        cost = self.costs().least_from(start) if self.board.has_costs else moves
        return Player(name, start, "winning", cost, moves, lambda: self.goal_paths.distance[index])

    def all_players(self) -> Iterator[Player]:
        return map(self.player_at, range(len(self.board.start_indices)))

    def paths_of_players(self, name: str | None, limit: int) -> Iterator[PlayerPaths]:
        """Up to `limit` best paths of the player named, or of each player."""
        require_players(self.board)
        limit = min(whole_number(limit, "limit"), sys.maxsize)
        starts = self.board.start_indices.tolist()
        places = range(len(starts)) if name is None else [self.board.place_of(name)]
        best = self.best_paths(starts[0])  # and so those from every start
        counts = best.counts(starts[place] for place in places)

        def paths_at(place: int) -> PlayerPaths:
            progress.report("Following paths", place / len(starts))
            player = self.player_at(place)
            count = counts[starts[place]]
            paths = map(self.board.cells_at, islice(best.every_path(starts[place]), limit))
            evidence = None if count else self.evidence(player.start)
            return PlayerPaths(player, count, paths, evidence)

        return map(paths_at, places)

    def to_dict(self, *, cells: bool = False) -> dict[str, Any]:
        """What `jumpgraph analyze --json` prints.

        >>> Analysis(Board([[1, 0]], starts=[(0, 0)])).to_dict()["outcome"]
        {'winner': 'A', 'round': 1, 'decided_by': 'distance'}
        """
        return documents.of_analysis(self, cells)

    def describe_paths(self, player: str | None = None, limit: int = 1) -> Iterator[dict[str, Any]]:
        """The players of `jumpgraph path --json`, one at a time: all of them, or the one named.

        >>> next(Analysis(Board([[1, 0]], starts=[(0, 0)])).describe_paths())["paths"]
        [((0, 0), (0, 1))]
        """
        return (in_full(documents.of_paths(one)) for one in self.paths_of_players(player, limit))

    def describe_race(self) -> dict[str, Any]:
        """What `jumpgraph replay --json` prints.

        >>> Analysis(Board([[1, 0]], starts=[(0, 0)])).describe_race()["rounds"][0]["reason"]
        'the given order'
        """
        return in_full(documents.of_race(self))

    @cached_property
    def _repairs(self) -> Repairs:
        return Repairs(self.graph)

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.components, self.class_codes.ravel())

    def _shaped(self, array: NDArray[Any]) -> NDArray[Any]:
        return read_only(array.reshape(self.board.shape))

    def _as_floats(self, distances: Ints) -> Floats:
        return self._shaped(np.where(distances == UNREACHABLE, np.inf, distances))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the board alone, and answers are computed again."""
        return Analysis, (self.board,)

    def __repr__(self) -> str:
        return f"<Analysis of {self.board!r}>"


def analyze(board: Board | Analysis) -> Analysis:
    """Analyse a board. Nothing is computed until it is asked for; an Analysis is returned as is.

    >>> a = analyze(Board([[2, 1, 1, 1, 0]], starts=[(0, 0), (0, 1)]))
    >>> a.outcome.winner, a.outcome.round
    ('A', 3)
    >>> a.distance_to_goal
    array([[3., 3., 2., 1., 0.]])
    """
    return board if isinstance(board, Analysis) else Analysis(board)
