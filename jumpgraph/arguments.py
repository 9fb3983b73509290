"""The limits of a board, and the checking of the arguments that a Board is made from."""

import math
import operator
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jumpgraph.moves import DEFAULT_RULE, RULES
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, counted, quoted, shape_name

# Within these limits every jump, cell index and edge index fits 32 bits.
MAX_CELLS = 250_000_000
MAX_DIMENSIONS = 8
MAX_PLAYERS = 1_000_000
MAX_JUMP = MAX_EDGES = 2**31 - 1
MAX_PRICE = 1e30  # so that no sum overflows

_WALLS_HINT = "; in Python, mark walls with walls="


def check_shape(shape: Sequence[int], moves: str = DEFAULT_RULE) -> None:
    """Refuse a shape that is past the limits, before anything of that size is allocated."""
    if not isinstance(moves, str) or moves not in RULES:
        raise BoardError(f"moves must be {' or '.join(RULES)}, not {quoted(str(moves))}")
    if not 1 <= len(shape) <= MAX_DIMENSIONS:
        raise BoardError(f"a board has 1 to {MAX_DIMENSIONS} dimensions, not {len(shape):,}")
    board = f"a {shape_name(shape)} board"
    if RULES[moves].is_flat and len(shape) != 2:
        raise BoardError(f"{moves} moves need a flat board of rows and columns, not {board}")
    cells = math.prod(shape)
    if min(shape) < 1:
        raise BoardError(f"{board} has no cells")
    if cells > MAX_CELLS:
        raise BoardError(f"{board} has {cells:,} cells; the limit is {MAX_CELLS:,}")
    edges = cells * len(RULES[moves].directions(len(shape)))
    if edges > MAX_EDGES:
        raise BoardError(
            f"{board} with {moves} moves has {edges:,} possible edges; the limit is {MAX_EDGES:,}"
        )


def off_board(cell: Sequence[int], shape: tuple[int, ...]) -> str | None:
    """The message for a cell that is off the board; None for one that is on it."""
    if all(0 <= x < side for x, side in zip(cell, shape, strict=True)):
        return None
    return f"{cell_name(cell)} is off the {shape_name(shape)} board (cells count from 0, row first)"


def check_players(count: int) -> None:
    if not 0 <= count <= MAX_PLAYERS:
        raise BoardError(f"a board has 0 to {MAX_PLAYERS:,} players, not {count:,}")


def checked_jumps(jumps: ArrayLike, moves: str) -> NDArray[Any]:
    try:
        given = np.asarray(jumps)
    except ValueError:
        raise BoardError("the rows of a board must all be equally long") from None
    check_shape(given.shape, moves)
    if given.dtype.kind not in "biuf":
        raise BoardError(f"jumps must be whole numbers from 0 to {MAX_JUMP:,}{_WALLS_HINT}")
    if given.dtype.kind == "f":
        given = given.astype(np.float64, copy=False)  # a narrower float would round MAX_JUMP
        refuse_any(~np.isfinite(given), given, f"is not a whole number{_WALLS_HINT}")
        refuse_any(given != np.floor(given), given, "is not a whole number")
    if given.min() < 0:
        refuse_any(given < 0, given, f"is negative{_WALLS_HINT}")
    if given.max().item() > MAX_JUMP:
        refuse_any(given > MAX_JUMP, given, f"is past the limit of {MAX_JUMP:,}")
    return given.astype(np.int32, order="C")


def checked_costs(costs: ArrayLike, walls: NDArray[Any]) -> NDArray[Any]:
    """A wall gets 1, which it keeps if it is opened."""
    try:
        prices = np.array(costs, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        prices = np.empty(0)
    if prices.shape != walls.shape:
        raise BoardError(f"costs must be numbers, shaped like the {shape_name(walls.shape)} board")
    prices[walls] = 1
    refuse_any(prices < 0, prices, "is negative", "price")
    refuse_any(~np.isfinite(prices), prices, "is not finite; make that cell a wall", "price")
    refuse_any(prices > MAX_PRICE, prices, f"is past the limit of {MAX_PRICE:g}", "price")
    return prices


def refuse_any(faulty: NDArray[Any], numbers: NDArray[Any], fault: str, noun: str = "jump") -> None:
    if faulty.any():
        cell = np.unravel_index(faulty.argmax(), faulty.shape)
        number = str(numbers[cell]).removesuffix(".0")
        raise BoardError(f"the {noun} {number} at {cell_name(map(int, cell))} {fault}")


def checked_walls(walls: Any, shape: tuple[int, ...]) -> NDArray[Any]:
    mask = np.zeros(shape, dtype=bool)
    if walls is None:
        return mask
    if isinstance(walls, list | tuple | set | frozenset) and all(map(_is_cell, walls)):
        mask.flat[open_indices(walls, mask, "wall")] = True
        return mask
    try:
        given = np.asarray(walls)
    except ValueError:
        given = np.empty(0)
    if given.shape != shape or not ((given == 0) | (given == 1)).all():
        raise BoardError(
            f"walls= takes a {shape_name(shape)} mask of True and False, or a list of tuples"
        )
    return given.astype(bool, order="C")


def _is_cell(value: object) -> bool:
    return isinstance(value, tuple) and not any(isinstance(x, bool | np.bool_) for x in value)


def open_indices(cells: Iterable[Any], walls: NDArray[Any], role: str) -> NDArray[Any]:
    """`open_index` for many cells: with arrays when all is well, one by one to find a fault."""
    if not isinstance(cells, Iterable):
        raise BoardError(f"{role}s must be a list of cells")
    given: Any = cells if isinstance(cells, np.ndarray) else list(cells)
    try:
        indices = np.asarray(np.ravel_multi_index(tuple(np.asarray(given).T), walls.shape))
        if indices.shape == (len(given),) and not walls.flat[indices].any():
            return indices.astype(np.int32)
    except (TypeError, ValueError):
        pass
    return np.array([open_index(cell, walls, role) for cell in given], dtype=np.int32)


def open_index(cell: Any, walls: NDArray[Any], role: str) -> int:
    try:
        place = [operator.index(x) for x in (cell if isinstance(cell, Iterable) else [cell])]
    except TypeError:
        raise BoardError(f"a {role} is made of whole numbers, not {quoted(str(cell))}") from None
    if len(place) != walls.ndim:
        needs = f"needs {counted(walls.ndim, 'coordinate')} on a {shape_name(walls.shape)} board"
        raise BoardError(f"the {role} {cell_name(place)} {needs}")
    if fault := off_board(place, walls.shape):
        raise BoardError(f"the {role} {fault}")
    if walls[tuple(place)]:
        raise BoardError(f"the {role} {cell_name(place)} is a wall")
    return int(np.ravel_multi_index(tuple(place), walls.shape))
