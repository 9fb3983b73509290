"""Design a puzzle by simulated annealing: change one cell a step, and cool geometrically."""

import math
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from jumpgraph.analysis import analyze
from jumpgraph.board import Board, CellLike, Ints, Shape
from jumpgraph.generators import as_shape, seeded
from jumpgraph.moves import along_axes
from jumpgraph.puzzles import kernel
from jumpgraph.puzzles.rating import Rating, rate_puzzle
from jumpgraph.support import progress
from jumpgraph.support.choices import check_choice, whole_number
from jumpgraph.support.errors import BoardWarning, JumpgraphError, Terminated
from jumpgraph.support.words import counted, shape_name

MOST_SIDE = 100

_DRAW = 2**16  # steps' worth of chance drawn at a time
_SLICE = 0.05  # seconds between looks at the clock, and chances for Ctrl-C


def fair_score(rating: Rating, cells: int, wanted: int = 0) -> int:
    """Above all, one solution and no black holes. Then a long one, or one of the `wanted` length.

    Forced moves, unused cells and clusters of more than two equal jumps count against it.
    """
    length = rating.length or 0
    if not wanted:
        gain = 4 * length
    elif length == wanted:
        gain = 0
    else:
        gain = -12 * abs(length - wanted) - 3 * cells
    unused = cells - rating.reachable + rating.black_holes
    flaws = 5 * rating.forced_forward + 2 * rating.forced_backward + 3 * unused
    flaws += sum((size - 2) * min(size - 2, 4) for size in rating.clusters)
    broken_rules = sum([rating.count != 1, rating.black_holes > 0])
    return gain - flaws - 10 * cells * broken_rules


@dataclass(frozen=True)
class Objective:
    """A score as the ordinary analysis gives it, the kernel that climbs it, and temperatures."""

    score: Callable[[Rating, int], int | None]
    anneal: Callable[..., int]
    hot: float
    cold: float


def _fair(length: int) -> Objective:
    return Objective(
        partial(fair_score, wanted=length), partial(kernel.anneal, kernel.FAIR, length), 3.5, 0.8
    )


OBJECTIVES = {
    "fair": _fair(0),
    "longest": Objective(lambda rating, _: rating.length, kernel.anneal_length, 0.9, 0.2),
    "koenig": Objective(
        lambda rating, _: rating.koenig_value, partial(kernel.anneal, kernel.KOENIG, 0), 3.5, 1
    ),
}


def design_puzzle(
    shape: int | Sequence[int],
    *,
    objective: str = "fair",
    length: int | None = None,
    start: CellLike = (0, 0),
    goal: CellLike | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> Board:
    """A jump maze from `start` to `goal`, by default the last cell, as good as annealing finds.

    `objective` is "fair", "longest" or "koenig". With `length`, it is a fair puzzle whose only
    shortest solution has that many moves; if none is found in time, a BoardWarning says so.

    It runs for `seconds` (by default 1 to 60, by size) or for `iterations` steps; the latter gives
    the same puzzle for the same seed. Ctrl-C ends the run and returns the best so far.

    >>> rate_puzzle(design_puzzle(4, length=5, iterations=5000, seed=1)).length
    5
    """
    frame = blank_puzzle(shape, start, goal)
    puzzle, _ = _design(frame, objective, length, seconds, iterations, seeded(seed))
    return puzzle


def design_puzzles(frame: Board, count: int, seed: int | None, **recipe: Any) -> list[Board]:
    """Puzzles like a blank one, each with another solution. Ctrl-C keeps those so far."""
    rng = seeded(seed)
    puzzles: dict[object, Board] = {}
    for _ in range(5 * count + 10):
        puzzle, is_finished = _design(frame, rng=rng, **recipe)
        puzzles[analyze(puzzle).outcome.path] = puzzle
        if len(puzzles) == count or not is_finished:
            return list(puzzles.values())
    found = counted(len(puzzles), "different puzzle")
    raise JumpgraphError(f"only {found} turned up; use a larger shape, or a lower --count")


def _design(
    frame: Board,
    objective: str,
    length: int | None,
    seconds: float | None,
    iterations: int | None,
    rng: np.random.Generator,
) -> tuple[Board, bool]:
    """The puzzle, and whether the run came to its end."""
    check_choice(objective, OBJECTIVES, "objectives")
    iterations = iterations and whole_number(iterations, "iterations")
    length = length and whole_number(length, "the length")
    if seconds is not None and (iterations is not None or not 0 < seconds < math.inf):
        raise JumpgraphError("give either a number of seconds above 0, or iterations")
    if length is not None and (objective != "fair" or not 0 < length < frame.size):
        raise JumpgraphError(
            f"a length is from 1 to {frame.size - 1:,} here, and only for a fair puzzle"
        )
    seconds = seconds or min(max(frame.size / 30, 1) if length else max(frame.size / 15, 5), 60)
    aim = _fair(length) if length else OBJECTIVES[objective]

    ends = [frame.start_indices[0], frame.goal_indices[0]]
    order = np.array([ends[0], *np.delete(np.arange(frame.size), ends), ends[1]])  # the kernel's
    landings = landing_table(frame.shape, order)
    can_move = (landings[:-1, :, 0] >= 0).sum(axis=1)
    longest = np.full_like(can_move, max(frame.shape) - 1) if objective == "koenig" else can_move
    jumps = np.ones(frame.size, dtype=np.int32)  # solvable, and no step may spoil that
    jumps[-1] = 0
    best = jumps.copy()
    try:
        changes = _changes(longest, rng, vary=objective == "fair")
        record = _cool(aim, jumps, best, landings, changes, seconds, iterations)
    except Terminated:
        raise
    except KeyboardInterrupt:
        record = None

    puzzle = frame.replace(jumps=best[np.argsort(order)].reshape(frame.shape))
    rating = rate_puzzle(puzzle)
    if rating.length is None or record not in (None, aim.score(rating, puzzle.size)):
        raise JumpgraphError("the designer and the analysis disagree; this is a bug in jumpgraph")
    if length and (rating.length, rating.count, rating.black_holes) != (length, 1, 0):
        reached = (
            f"{counted(rating.count, 'shortest solution')} of {counted(rating.length, 'move')}"
        )
        cause = f"no fair puzzle of {counted(length, 'move')} was found in time; this has {reached}"
        warnings.warn(cause, BoardWarning, stacklevel=3)
    return puzzle, record is not None


def blank_puzzle(shape: int | Sequence[int], start: CellLike, goal: CellLike | None) -> Board:
    """A board of the shape, with the start and the goal, that a design would have."""
    shape = as_shape(shape)
    if len(shape) != 2 or not 2 <= max(shape) <= MOST_SIDE:
        raise JumpgraphError(
            f"a puzzle is flat, 2 to {MOST_SIDE} cells long, not {shape_name(shape)}"
        )
    frame = Board(np.full(shape, 2), starts=[start], goals=None if goal is None else [goal])
    if frame.starts == frame.goals:
        raise JumpgraphError("the start and the goal of a puzzle must be different cells")
    jumps = frame.jumps.copy()
    jumps[frame.goals[0]] = 0
    return frame.replace(jumps=jumps)


def landing_table(shape: Shape, order: Ints) -> Ints:
    """For each cell and jump, the cells where it may land, then -1s. The goal has none.

    Cells are numbered by their place in `order`, from the start to the goal. The kernel has room
    for four moves, each of which can be taken back, so puzzles are designed for rook moves only.
    """
    rows, columns = np.indices(shape).reshape(2, -1, 1, 1)
    jump = np.arange(max(shape)).reshape(1, -1, 1)
    down, right = np.transpose([direction.step for direction in along_axes(2)])
    to_rows, to_columns = rows + jump * down, columns + jump * right
    lands = (to_rows >= 0) & (to_rows < shape[0]) & (to_columns >= 0) & (to_columns < shape[1])
    numbers = np.argsort(order).take(to_rows * shape[1] + to_columns, mode="clip")
    table = np.where(lands & (jump > 0), numbers, -1)[order]
    table[-1] = -1
    return np.ascontiguousarray(np.sort(table)[..., ::-1], dtype=np.int16)


def _changes(
    longest: Ints, rng: np.random.Generator, *, vary: bool
) -> Iterator[tuple[Ints, Ints, Any]]:
    """Batches of steps: a cell, a jump to try in it, and the slack that a degree of heat gives it.

    A small board has one best puzzle, which every run would find. With `vary`, some cells are each
    denied one jump, so that every seed has a best puzzle of its own.
    """
    denied = np.zeros_like(longest)
    if vary:
        some = rng.permutation(np.flatnonzero(longest > 2))[: min(len(longest) // 2, 14)]
        denied[some] = rng.integers(1, longest[some], endpoint=True)
    while True:
        cells = rng.integers(len(longest), size=_DRAW, dtype=np.int32)
        allowed = (longest - (denied > 0))[cells]
        values = (rng.random(_DRAW, dtype=np.float32) * allowed).astype(np.int32) + 1
        values += (denied[cells] > 0) & (values >= denied[cells])
        yield cells, values, rng.standard_exponential(_DRAW)


def _cool(
    aim: Objective,
    jumps: Ints,
    best: Ints,
    landings: Ints,
    changes: Iterator[tuple[Ints, Ints, Any]],
    seconds: float,
    iterations: int | None,
) -> int:
    done = 0
    batch = 16
    progress.report("Preparing the annealer")
    none = np.empty(0, dtype=np.int32)
    record = aim.anneal(jumps, best, landings, none, none, np.empty(0))  # compile off the clock
    began = now = time.monotonic()
    while True:
        (cells, values, slack_per_degree) = next(changes)
        first = 0
        while first < _DRAW:
            if iterations is None:
                steps = batch
                share = (now - began) / seconds
            else:
                # The temperature follows the step's number alone, however the steps are batched.
                stride = max(1, min(iterations // 200, _DRAW))
                steps = min(batch, iterations - done, stride - done % stride)
                share = done // stride * stride / iterations if done < iterations else 1
            if share >= 1:
                return record
            progress.report("Designing", share, f"best score {record:,}")
            part = slice(first, min(first + steps, _DRAW))
            temperature = aim.hot * (aim.cold / aim.hot) ** share
            slack = slack_per_degree[part] * temperature
            record = aim.anneal(jumps, best, landings, cells[part], values[part], slack)
            before = now
            now = time.monotonic()
            batch = min(2 * batch, _DRAW) if now - before < _SLICE else max(batch // 2, 1)
            done += part.stop - first
            first = part.stop
