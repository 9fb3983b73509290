"""Random boards and mazes. The same seed gives the same board."""

from collections.abc import Sequence
from numbers import Real

import numpy as np

from jumpgraph.analysis.race import solve, verdict_of
from jumpgraph.arguments import MAX_JUMP, check_players, check_shape
from jumpgraph.board import Board, Cell, Ints, Shape
from jumpgraph.support import progress
from jumpgraph.support.choices import PLACEMENTS, check_choice, whole_number
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import shape_name

# A maze is drawn again until one of these is reached: a few seconds of work.
_TRIES = 5_000
_CELLS_TO_TRY = 30_000_000


def random_board(
    shape: int | Sequence[int],
    *,
    players: int | None = None,
    min_jump: int = 0,
    max_jump: int | None = None,
    zero_share: float | None = None,
    solvable: bool = False,
    seed: int | None = None,
) -> Board:
    """A board of jumps drawn evenly from `min_jump` to `max_jump`.

    `max_jump` is by default the longest side less 1. With `zero_share`, that is each cell's
    chance to hold 0, and the other jumps are drawn from 1 at the least.
    `players` start on random cells other than the goal; without it, A starts on the first cell.
    With `solvable`, a board that nobody can win gets a path laid from A's start to the goal.

    >>> random_board((4, 6), players=3, seed=1)
    <Board 4×6, 3 players, 1 goal, rook moves>
    """
    shape = as_shape(shape)
    max_jump = max(max(shape) - 1, 1) if max_jump is None else whole_number(max_jump, "max_jump")
    min_jump = whole_number(min_jump, "min_jump")
    if players is not None:
        players = whole_number(players, "players")
    if not 0 <= max_jump <= MAX_JUMP:
        raise BoardError(f"the longest jump must be from 0 to {MAX_JUMP:,}, not {max_jump:,}")
    if not 0 <= min_jump <= max_jump:
        raise BoardError(f"the shortest jump must be from 0 to {max_jump:,}, not {min_jump:,}")
    check_players(players or 0)
    rng = seeded(seed)
    jumps = _random_jumps(shape, min_jump, max_jump, zero_share, rng)
    jumps.flat[-1] = 0
    cells = [0] if players is None else rng.integers(0, max(jumps.size - 1, 1), size=players)
    starts = np.array(np.unravel_index(cells, shape)).T
    board = Board(jumps, starts=starts)
    if not solvable or verdict_of(board):
        return board
    if max_jump == 0 or players == 0:
        raise BoardError("a solvable board needs a player, and jumps longer than 0")

    cell = starts[0].tolist()
    while axes := [axis for axis, side in enumerate(shape) if cell[axis] < side - 1]:
        axis = axes[rng.integers(len(axes))]
        move = _move_towards_the_end(cell[axis], shape[axis] - 1, max(min_jump, 1), max_jump, rng)
        jumps[tuple(cell)] = abs(move)
        cell[axis] += move
    return Board(jumps, starts=starts)


def _random_jumps(
    shape: Shape, shortest: int, longest: int, zero_share: float | None, rng: np.random.Generator
) -> Ints:
    if zero_share is None:
        return rng.integers(shortest, longest, size=shape, dtype=np.int32, endpoint=True)
    _check_chance(zero_share, "the share of zeros")
    if longest == 0:
        raise BoardError("with a share of zeros, the longest jump must be 1 or more")
    jumps = rng.integers(max(shortest, 1), longest, size=shape, dtype=np.int32, endpoint=True)
    jumps[rng.random(shape, dtype=np.float32) < zero_share] = 0
    return jumps


def _check_chance(chance: object, name: str) -> None:
    if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
        raise BoardError(f"{name} is a chance from 0 to 1, not {chance}")


def _move_towards_the_end(
    at: int, end: int, shortest: int, longest: int, rng: np.random.Generator
) -> int:
    """A random move along one axis, after which jumps forwards can land exactly on its end."""

    def can_cover(distance: int) -> bool:
        return -(-distance // longest) * shortest <= distance  # with the fewest jumps that reach

    if can_cover(end - at):
        while True:
            move = shortest + int(rng.integers(min(longest, end - at) - shortest + 1))
            if can_cover(end - at - move):
                return move
    for back in range(shortest, min(longest, at) + 1):
        if can_cover(end - at + back):
            return -back
    raise BoardError(
        f"jumps from {shortest:,} to {longest:,} cannot make an easy path from A to the goal; "
        "allow more lengths, or try another seed"
    )


def random_maze(
    shape: int | Sequence[int] = 10,
    *,
    wall_density: float = 0.3,
    placement: str = "quadrants",
    solvable: bool = False,
    seed: int | None = None,
) -> Board:
    """A maze whose border is wall, as is each inner cell with chance `wall_density`.

    `placement` puts the start and the goal: "quadrants" top left and bottom right, "flipped"
    bottom left and top right, "halves" top and bottom. With `solvable`, mazes are drawn until
    one has a path; if none does after some seconds' worth, that is a BoardError.

    >>> int(random_maze(10, wall_density=0, seed=1).walls.sum())
    36
    """
    shape = as_shape(shape)
    if len(shape) != 2 or min(shape) < 3 or max(shape) < 4:
        raise BoardError(
            f"a maze is flat and at least 3×4 with its border, not {shape_name(shape)}"
        )
    _check_chance(wall_density, "the wall density")
    check_choice(placement, PLACEMENTS, "placements", BoardError)

    rng = seeded(seed)
    inner = (shape[0] - 2, shape[1] - 2)
    tries = max(3, min(_TRIES, _CELLS_TO_TRY // (shape[0] * shape[1])))
    for attempt in range(tries):
        progress.report("Looking for a solvable maze", attempt / tries)
        walls = np.pad(rng.random(inner, dtype=np.float32) < wall_density, 1, constant_values=True)
        start, goal = _start_and_goal(inner, placement, rng)
        walls[start] = walls[goal] = False
        maze = Board(~walls, starts=[start], goals=[goal], walls=walls)
        with progress.quietly():
            if not solvable or solve(maze):
                return maze
    raise BoardError(
        f"none of {tries:,} {shape_name(shape)} mazes had a path at wall density {wall_density}; "
        "above about 0.41, large mazes almost never do, so lower the density"
    )


def as_shape(shape: int | Sequence[int]) -> Shape:
    """A checked shape. A lone number is the side of a square."""
    given = np.array(shape, dtype=object)
    sides = tuple(whole_number(side, "a side") for side in (given if given.ndim else [shape] * 2))
    check_shape(sides)
    return sides


def seeded(seed: int | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        return np.random.default_rng(whole_number(seed, "the seed"))


def _start_and_goal(inner: Shape, placement: str, rng: np.random.Generator) -> tuple[Cell, Cell]:
    def halves(side: int) -> tuple[int, int]:
        """A place in the first half of a side and one in the second."""
        half = max(side // 2, 1)
        return 1 + int(rng.integers(half)), side - int(rng.integers(half))

    (top, bottom) = halves(inner[0])
    (left, right) = halves(inner[1])
    if placement == "flipped":
        return (bottom, left), (top, right)
    if placement == "halves" and top != bottom:
        left, right = rng.integers(1, inner[1], size=2, endpoint=True).tolist()
    return (top, left), (bottom, right)
