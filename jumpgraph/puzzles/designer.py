"""Design a puzzle by simulated annealing: change one cell a step, and cool geometrically."""

import functools
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from jumpgraph import progress
from jumpgraph.board import Board, Ints, Shape
from jumpgraph.choices import check_choice
from jumpgraph.errors import JumpgraphError
from jumpgraph.generators import as_shape
from jumpgraph.puzzles import kernel
from jumpgraph.puzzles.rating import Rating, rate_puzzle
from jumpgraph.words import shape_name

MOST_SIDE = 100

_DRAW = 2**16  # steps' worth of chance drawn at a time
_SLICE = 0.05  # seconds between looks at the clock, and chances for Ctrl-C


def fair_score(rating: Rating, cells: int) -> int:
    """A long solution and few forced moves or unused cells; above all, unique and without holes."""
    broken_rules = (rating.count != 1) + (rating.black_holes > 0)
    unused = cells - rating.reachable + rating.black_holes
    flaws = 5 * rating.forced_forward + 2 * rating.forced_backward + 3 * unused
    return 4 * (rating.length or 0) - flaws - 10 * cells * broken_rules


@dataclass(frozen=True)
class Objective:
    """A score as the ordinary analysis gives it, the kernel that climbs it, and temperatures."""

    score: Callable[[Rating, int], int | None]
    anneal: Callable[..., int]
    hot: float
    cold: float


OBJECTIVES = {
    "fair": Objective(fair_score, functools.partial(kernel.anneal, kernel.FAIR), 3.5, 0.8),
    "longest": Objective(lambda rating, _: rating.length, kernel.anneal_length, 0.9, 0.2),
    "koenig": Objective(
        lambda rating, _: rating.koenig_value,
        functools.partial(kernel.anneal, kernel.KOENIG),
        3.5,
        1,
    ),
}


def design_puzzle(
    shape: int | Sequence[int],
    *,
    objective: str = "fair",
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> Board:
    """A jump maze from the first cell to the last, as good as annealing finds.

    `objective` is "fair", "longest" or "koenig". It runs for `seconds` (by default 5 to 60, by
    size) or for `iterations` steps; the latter gives the same puzzle for the same seed. Ctrl-C
    ends the run and returns the best so far.

    >>> rate_puzzle(design_puzzle(4, objective="longest", iterations=5000, seed=1)).length >= 9
    True
    """
    shape = as_shape(shape)
    if len(shape) != 2 or not 2 <= max(shape) <= MOST_SIDE:
        raise JumpgraphError(
            f"a puzzle is flat, 2 to {MOST_SIDE} cells long, not {shape_name(shape)}"
        )
    check_choice(objective, OBJECTIVES, "objectives")
    if seconds is not None and (iterations is not None or not 0 < seconds < math.inf):
        raise JumpgraphError("give either a number of seconds above 0, or iterations")

    seconds = seconds or min(max(math.prod(shape) / 15, 5), 60)
    aim, landings = OBJECTIVES[objective], landing_table(shape)
    can_move = (landings[:-1, :, 0] >= 0).sum(axis=1)
    longest = np.full_like(can_move, max(shape) - 1) if objective == "koenig" else can_move
    jumps = np.ones(math.prod(shape), dtype=np.int32)  # solvable, and no step may spoil that
    jumps[-1] = 0
    best, record = jumps.copy(), None
    with suppress(KeyboardInterrupt):
        record = _cool(aim, jumps, best, landings, longest, seconds, iterations, seed)

    puzzle = Board(best.reshape(shape), starts=[(0, 0)])
    rating = rate_puzzle(puzzle)
    if rating.length is None or record not in (None, aim.score(rating, puzzle.size)):
        raise JumpgraphError("the designer and the analysis disagree; this is a bug in jumpgraph")
    return puzzle


def landing_table(shape: Shape) -> Ints:
    """For each cell and jump, the cells where it may land, then -1s. The goal has none."""
    rows, columns = np.indices(shape).reshape(2, -1, 1, 1)
    jump = np.arange(max(shape)).reshape(1, -1, 1)
    to_rows, to_columns = rows + jump * (-1, 1, 0, 0), columns + jump * (0, 0, -1, 1)
    lands = (to_rows >= 0) & (to_rows < shape[0]) & (to_columns >= 0) & (to_columns < shape[1])
    table = np.where(lands & (jump > 0), to_rows * shape[1] + to_columns, -1)
    table[-1] = -1
    return np.ascontiguousarray(np.sort(table)[..., ::-1], dtype=np.int16)


def _cool(
    aim: Objective,
    jumps: Ints,
    best: Ints,
    landings: Ints,
    longest: Ints,
    seconds: float,
    iterations: int | None,
    seed: int | None,
) -> int:
    rng, done, batch = np.random.default_rng(seed), 0, 16
    progress.report("Preparing the annealer")
    none = np.empty(0, dtype=np.int32)
    record = aim.anneal(jumps, best, landings, none, none, np.empty(0))  # compile off the clock
    began = now = time.monotonic()
    while True:
        cells = rng.integers(len(longest), size=_DRAW, dtype=np.int32)
        values = (rng.random(_DRAW, dtype=np.float32) * longest[cells]).astype(np.int32) + 1
        slack_per_degree, first = rng.standard_exponential(_DRAW), 0
        while first < _DRAW:
            if iterations is None:
                steps, share = batch, (now - began) / seconds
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
            before, now = now, time.monotonic()
            batch = min(2 * batch, _DRAW) if now - before < _SLICE else max(batch // 2, 1)
            first, done = part.stop, done + part.stop - first
