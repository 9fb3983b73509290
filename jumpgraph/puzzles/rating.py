"""How good a puzzle a board is."""

from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cell
from jumpgraph.graph import BoardGraph
from jumpgraph.support.errors import BoardError
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import all_digits


@dataclass(frozen=True)
class Rating:
    """A puzzle's features. Those that need a solution are None if there is none.

    The features after `forced_backward` follow Neller and others, "Rook Jumping Maze Design
    Considerations"; `koenig_value` is that of Sven Koenig's local-search assignment.

    >>> rate_puzzle(Board([[2, 1, 1, 0]], starts=[(0, 0)])).length
    2
    """

    length: int | None  # of a shortest solution
    count: int  # of shortest solutions
    real_choices: int | None  # cells of the solution with several moves that are not back
    reachable: int  # cells that the start leads to, itself included
    black_holes: int  # cells reachable from the start that cannot reach the goal
    white_holes: int  # cells that reach the goal and are not reachable from the start
    forced_forward: int  # reachable cells with exactly one move
    forced_backward: int  # cells that reach the goal with exactly one predecessor, the start aside
    forced_at_start: int | None  # moves of the solution before its first choice
    choices_forward: int | None  # cells of the solution with several moves
    choices_backward: int | None  # cells of the solution after the start with several ways in
    clusters: tuple[int, ...]  # sizes of groups that hold one jump and lead to one another
    koenig_value: int | None

    def to_dict(self) -> dict[str, Any]:
        """What `jumpgraph puzzle rate --json` prints. The count is a decimal string."""
        return versioned(**asdict(self) | {"count": all_digits(self.count)})


def rate_puzzle(board: Board | Analysis) -> Rating:
    """Rate a board as a puzzle.

    >>> rating = rate_puzzle(Board([[1, 1], [1, 0]], starts=[(0, 0)]))
    >>> rating.length, rating.count, rating.black_holes, rating.clusters
    (2, 2, 0, (3,))
    """
    analysis = analyze(board)
    board = analysis.board
    graph = analysis.graph
    start = start_of_puzzle(board)
    reachable = np.isfinite(analysis.distance_from(start)).ravel()
    reaching = analysis.winning.ravel()
    ways_out = graph.out_degrees
    ways_in = np.bincount(graph.indices, minlength=graph.size)
    ways_in[board.index_of(start)] = 0

    flaws = {
        "black_holes": reachable & ~reaching,
        "white_holes": reaching & ~reachable,
        "forced_forward": reachable & (ways_out == 1),
        "forced_backward": reaching & (ways_in == 1),
    }
    counts = {name: int(np.count_nonzero(cells)) for name, cells in flaws.items()}
    count = analysis.count_shortest_paths(start)
    solution = list(analysis.route(board.index_of(start))) if count else []
    length = len(solution) - 1
    bonus = graph.nodes if count == 1 else 0
    along = {
        "length": length,
        "forced_at_start": next((n for n, cell in enumerate(solution) if ways_out[cell] != 1), 0),
        "choices_forward": int(np.count_nonzero(ways_out[solution] > 1)),
        "real_choices": sum(
            len(set(graph.successors(cell)) - {before}) > 1
            for before, cell in pairwise([-1, *solution])
        ),
        "choices_backward": int(np.count_nonzero(ways_in[solution] > 1)),
        "koenig_value": 5 * length + bonus - 2 * sum(counts.values()),
    }
    return Rating(
        count=count,
        reachable=int(np.count_nonzero(reachable)),
        clusters=_clusters(graph),
        **counts,
        **(along if count else dict.fromkeys(along)),
    )


def start_of_puzzle(board: Board, name: str = "this board") -> Cell:
    start = board.starts[board.place_of("A")]
    if not board.goals:
        raise BoardError(f"a puzzle needs a goal, and {name} has none; add one with --goal")
    if board.has_costs:
        raise BoardError(f"a puzzle counts moves, and {name} has costs; use analyze or plot")
    if len(set(board.starts)) > 1:
        raise BoardError(
            f"a puzzle has one player, and {name} has {len(board.starts):,}; pick one with "
            f"--start. For A, that is --start {','.join(map(str, start))}"
        )
    return start


def _clusters(graph: BoardGraph) -> tuple[int, ...]:
    """Largest first. A move between equal jumps can be taken back, so these are components."""
    from scipy.sparse.csgraph import connected_components

    jumps = graph.board.jumps.ravel()
    equal_only = graph.with_only(jumps[graph.sources] == jumps[graph.indices])
    sizes = np.bincount(connected_components(equal_only.for_csgraph(), connection="strong")[1])
    return tuple(sorted(sizes[sizes > 1].tolist(), reverse=True))
