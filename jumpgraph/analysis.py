"""Analysis: one front for every question about a board. Each answer is computed once, if asked."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph import progress, race
from jumpgraph.board import Board, CellLike, Ints, Mask, Path, read_only
from jumpgraph.components import (
    CLASSES,
    CYCLING,
    TRAPPED,
    WINNING,
    Components,
    Evidence,
    classify,
    find_sinks,
)
from jumpgraph.errors import BoardError
from jumpgraph.graph import BoardGraph, compile_board
from jumpgraph.paths import UNREACHABLE, GoalPaths, breadth_first
from jumpgraph.words import player_name

SCHEMA_VERSION = 1

Distances = NDArray[np.float64]


class Analysis:
    """What a board's graph says about it. Arrays are read-only and shaped like the board.

    >>> a = Analysis(Board([[4, 2, 1, 0, 4, 0]]))
    >>> a.class_of((0, 0)), a.class_of((0, 1)), a.class_of((0, 5))
    ('cycling', 'trapped', 'winning')
    >>> a.sinks
    array([[False, False, False,  True, False, False]])
    """

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise BoardError(
                f"expected a Board, not {type(board).__name__}; make one with Board or read_board"
            )
        self.board = board

    @cached_property
    def graph(self) -> BoardGraph:
        return compile_board(self.board)

    @cached_property
    def goal_paths(self) -> GoalPaths:
        return GoalPaths(self.graph)

    @cached_property
    def components(self) -> Components:
        return Components(self.graph)

    @cached_property
    def class_codes(self) -> Ints:
        """Each cell's place in ("winning", "trapped", "cycling"); 3 on walls."""
        distance = self.goal_paths.distance  # first, as it needs the most memory
        return self._shaped(classify(self.components, distance))

    @cached_property
    def winning(self) -> Mask:
        """Cells from which some path reaches a goal."""
        return self._shaped(self.goal_paths.distance != UNREACHABLE)

    @cached_property
    def trapped(self) -> Mask:
        """Cells from which every play ends in a sink."""
        return self._shaped(self.class_codes == TRAPPED)

    @cached_property
    def cycling(self) -> Mask:
        """Cells that cannot win, but can move for ever."""
        return self._shaped(self.class_codes == CYCLING)

    @cached_property
    def sinks(self) -> Mask:
        """Cells that are no goal and have no move."""
        return self._shaped(find_sinks(self.graph))

    @cached_property
    def component_labels(self) -> Ints:
        """Each cell's strongly connected component, numbered by first cell; -1 on walls."""
        return self._shaped(self.components.labels)

    @cached_property
    def distance_to_goal(self) -> Distances:
        """Moves from each cell to the nearest goal; inf where there is no path."""
        return self._as_floats(self.goal_paths.distance)

    @cached_property
    def outcome(self) -> race.Outcome:
        return race.decide(self.goal_paths)

    def class_of(self, cell: CellLike) -> str:
        """Whether a cell is "winning", "trapped" or "cycling"."""
        return CLASSES[self._class_code(self.board.index_of(cell))]

    def distance_from(self, cell: CellLike, *more: CellLike) -> Distances:
        """Moves from a cell, or the nearest of several, to each cell; inf where there is no path.

        >>> Analysis(Board([[2, 1, 1, 0]])).distance_from((0, 0))
        array([[0., 2., 1., 2.]])
        """
        sources = np.array([self.board.index_of(source) for source in (cell, *more)])
        return self._as_floats(breadth_first(self.graph, sources)[0])

    def shortest_path(self, cell: CellLike) -> Path | None:
        """The shortest path to a goal that does best in a race, or None.

        >>> Analysis(Board([[2, 1, 1, 0]])).shortest_path((0, 0))
        ((0, 0), (0, 2), (0, 3))
        """
        return next(self.shortest_paths(cell), None)

    def shortest_paths(self, cell: CellLike) -> Iterator[Path]:
        """Every shortest path, `shortest_path` first. They come one at a time, as they are many."""
        return map(self.board.cells_at, self.goal_paths.every_path(self.board.index_of(cell)))

    def count_shortest_paths(self, cell: CellLike) -> int:
        """The exact number of shortest paths, without listing them.

        >>> Analysis(Board(np.ones((35, 35)))).count_shortest_paths((0, 0))
        28453041475240576740
        """
        index = self.board.index_of(cell)
        return self.goal_paths.counts([index])[index]

    def evidence(self, cell: CellLike) -> Path:
        """A play that shows a cell's class: to a goal, into a sink, or once round a cycle.

        >>> Analysis(Board([[4, 2, 1, 0, 4, 0]])).evidence((0, 0))
        ((0, 0), (0, 4), (0, 0))
        """
        return self.board.cells_at(list(self.route(self.board.index_of(cell))))

    def route(self, index: int) -> Iterator[int]:
        """`evidence` in row-major indices, one cell at a time."""
        if self._class_code(index) == WINNING:
            return self.goal_paths.best_path(index)
        return self._evidence.walk(index)

    def rounds(self) -> Iterator[race.Round]:
        """The race, round by round, with each player following its `evidence`."""
        return race.play(self.graph, [self.route(i) for i in self.board.start_indices.tolist()])

    def describe_player(self, place: int) -> dict[str, Any]:
        """The name, start, class and distance of the player in this place of round 1."""
        index = int(self.board.start_indices[place])
        distance = int(self.goal_paths.distance[index])
        return {
            "name": player_name(place),
            "start": list(self.board.starts[place]),
            "class": CLASSES[self._class_code(index)],
            "distance": None if distance == UNREACHABLE else distance,
        }

    def describe_paths(self, player: str | None = None, limit: int = 1) -> Iterator[dict[str, Any]]:
        """The players of `jumpgraph path --json`: all of them, or the one named."""
        starts = self.board.start_indices
        places = [self.board.place_of("A" if player is None else player)]
        places = list(range(len(starts))) if player is None else places
        counts = self.goal_paths.counts(starts[places].tolist())
        for place in places:
            progress.report("Following paths", place / len(starts))
            start, count = self.board.starts[place], counts[int(starts[place])]
            yield self.describe_player(place) | {
                "count": str(Decimal(count)),  # `str` of an int gives up at 4,300 digits
                "paths": list(islice(self.shortest_paths(start), min(limit, sys.maxsize))),
                "evidence": None if count else self.evidence(start),
            }

    def describe_race(self) -> dict[str, Any]:
        """What `jumpgraph replay --json` prints."""
        rounds = [
            {
                "round": played.number,
                "reason": played.reason,
                "turns": [vars(turn).copy() for turn in played.turns],
                "unplayed": [turn.player for turn in played.unplayed],
            }
            for played in self.rounds()
        ]
        players = [self.describe_player(place) for place in range(len(self.board.start_indices))]
        outcome = self.outcome.to_dict()
        return {
            "schema_version": SCHEMA_VERSION,
            "players": players,
            "rounds": rounds,
            "outcome": outcome,
        }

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

    def to_dict(self, *, cells: bool = False) -> dict[str, Any]:
        """What `jumpgraph analyze --json` prints.

        >>> Analysis(Board([[1, 0]], starts=[(0, 0)])).to_dict()["outcome"]
        {'winner': 'A', 'round': 1, 'decided_by': 'distance'}
        """
        board, totals = self.board, self.totals
        summary = {
            "schema_version": SCHEMA_VERSION,
            "shape": list(board.shape),
            "moves": board.moves,
            "goals": [list(goal) for goal in board.goals],
            "nodes": self.graph.nodes,
            "edges": self.graph.edges,
            **{name: dict(counts) for name, counts in totals.items()},
            "players": [self.describe_player(place) for place in range(len(board.start_indices))],
            "outcome": self.outcome.to_dict(),
        }
        if cells:
            summary["cells"] = {
                "class": np.array([*CLASSES, None], dtype=object)[self.class_codes].tolist(),
                "distance_to_goal": self._nested(self.goal_paths.distance),
                "component": self._nested(self.components.labels),
            }
        return summary

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.components, self.class_codes.ravel())

    def _class_code(self, index: int) -> int:
        """A winning cell is known without the components, which cost the most."""
        if self.goal_paths.distance[index] != UNREACHABLE:
            return WINNING
        return int(self.class_codes.flat[index])

    def _shaped(self, array: NDArray[Any]) -> NDArray[Any]:
        return read_only(array.reshape(self.board.shape))

    def _as_floats(self, distances: Ints) -> Distances:
        return self._shaped(np.where(distances == UNREACHABLE, np.inf, distances))

    def _nested(self, numbers: Ints) -> Any:
        """Lists shaped like the board, with None for -1."""
        values = numbers.astype(object)
        values[numbers < 0] = None
        return self._shaped(values).tolist()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the board alone, and answers are computed again."""
        return Analysis, (self.board,)

    def _repr_png_(self) -> bytes | None:
        from jumpgraph.views.figures import preview

        return preview(self)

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
