"""The limits of a board, and the checking of the arguments that a Board is made from."""

import math
import numbers
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jumpgraph.moves import DEFAULT_RULE, RULES, Moves, Steps, rule_for
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, counted, quoted, shape_name, shown

# Within these limits every jump, cell index and edge index fits 32 bits.
MAX_CELLS = 250_000_000
MAX_DIMENSIONS = 8
MAX_PLAYERS = 1_000_000
MAX_JUMP = MAX_EDGES = 2**31 - 1
MAX_PRICE = 1e30  # so that no sum overflows
MAX_STEP = 100  # cells along an axis

_WALLS_HINT = "; in Python, mark walls with walls="


def checked_moves(moves: Any) -> Moves:
    """The name of a rule; or steps, with or without their lengths."""
    if isinstance(moves, str) and moves in RULES:
        return moves
    if isinstance(moves, str) or not isinstance(moves, Iterable) or not (steps := list(moves)):
        rules = f"{', '.join(RULES)} or steps such as [(0, 1), (1, 0)]"
        raise BoardError(f"moves must be {rules}, not {shown(moves)}")
    checked = Steps()
    for given in steps:
        step = _whole_numbers(given, "step")
        length = moves[given] if isinstance(moves, Mapping) else 1
        name = f"the step {cell_name(step)}"
        if not 0 < max(map(abs, step), default=0) <= MAX_STEP:
            raise BoardError(f"{name} must go from 1 to {MAX_STEP} cells along some axis")
        if not (isinstance(length, numbers.Real) and 0 < float(length) <= MAX_PRICE):
            raise BoardError(
                f"{name} needs a length above 0 and up to {MAX_PRICE:g}, not {shown(length)}"
            )
        if step in checked:
            raise BoardError(f"{name} is given twice")
        if len(step) != len(next(iter(checked), step)):
            raise BoardError(f"{name} has another number of coordinates than the first")
        checked[step] = float(length)
    return checked


def check_shape(shape: Sequence[int], moves: Moves = DEFAULT_RULE) -> None:
    """Refuse a shape that is past the limits, before anything of that size is allocated."""
    if not 1 <= len(shape) <= MAX_DIMENSIONS:
        raise BoardError(f"a board has 1 to {MAX_DIMENSIONS} dimensions, not {len(shape):,}")
    board = f"a {shape_name(shape)} board"
    directions = rule_for(moves).directions(len(shape))
    if (axes := len(directions[0].step)) != len(shape):
        needed = "a flat board" if axes == 2 else f"a board of {counted(axes, 'dimension')}"
        raise BoardError(f"{moves} moves need {needed}, not {board}")
    cells = math.prod(shape)
    if min(shape) < 1:
        raise BoardError(f"{board} has no cells")
    if cells > MAX_CELLS:
        raise BoardError(f"{board} has {cells:,} cells; the limit is {MAX_CELLS:,}")
    edges = cells * len(directions)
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


def unmasked(array: Any, filling: float) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """A plain array with `filling` in any masked cells, and those cells."""
    parts = array if isinstance(array, list) else [array]
    if not any(isinstance(part, np.ndarray) and hasattr(part, "mask") for part in parts):
        return np.asarray(array), None  # to load numpy.ma would slow a small run
    masked = np.ma.asarray(array)
    is_masked = np.ma.getmaskarray(masked)
    return np.where(is_masked, filling, masked.data), is_masked


def checked_jumps(jumps: ArrayLike, moves: Moves) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """The jumps, and the cells that are masked."""
    try:
        given, masked = unmasked(jumps, 0)
    except ValueError:
        raise BoardError("the rows of a board must all be equally long") from None
    if given.ndim == 0:
        advice = "; to read text, use parse_board or read_board" * isinstance(jumps, str)
        raise BoardError(f"jumps must be an array or lists, not {type(jumps).__name__}{advice}")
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
    return given.astype(np.int32, order="C"), masked


def prices_in(costs: Any) -> NDArray[Any]:
    """A copy, with NaN where it is masked. A DataFrame's own `astype` knows its missing values."""
    try:
        given, _ = unmasked(costs.astype(float) if hasattr(costs, "astype") else costs, np.nan)
        prices = np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        prices = np.empty(())
    if prices.ndim == 0:
        raise BoardError("costs must be numbers, in an array or in lists of one length")
    return prices


def check_prices(prices: NDArray[Any], walls: NDArray[Any]) -> None:
    """NaN and infinity are added to `walls`. A wall gets 1, which it keeps if it is opened."""
    if prices.shape != walls.shape:
        raise BoardError(f"costs must be shaped like the {shape_name(walls.shape)} board")
    walls |= ~(prices < np.inf)
    prices[walls] = 1
    refuse_any(prices < 0, prices, "is negative", "price")
    refuse_any(prices > MAX_PRICE, prices, f"is past the limit of {MAX_PRICE:g}", "price")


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
        given, _ = unmasked(walls, True)
    except ValueError:
        given = np.empty(0)
    if given.shape != shape or not ((given == 0) | (given == 1)).all():
        raise BoardError(
            f"walls= takes a {shape_name(shape)} mask of True and False, or a list of tuples"
        )
    return given.astype(bool, order="C")


def _is_cell(value: object) -> bool:
    return isinstance(value, tuple) and not any(isinstance(x, bool | np.bool_) for x in value)


def open_indices(cells: Any, walls: NDArray[Any], role: str) -> NDArray[Any]:
    """`open_index` for many cells: with arrays when all is well, one by one to find a fault."""
    given = _listed_cells(cells, walls.shape, role)
    try:
        indices = np.asarray(np.ravel_multi_index(tuple(np.asarray(given).T), walls.shape))
        if indices.shape == (len(given),) and not walls.flat[indices].any():
            return indices.astype(np.int32)
    except (TypeError, ValueError):
        pass
    return np.array([open_index(cell, walls, role) for cell in given], dtype=np.int32)


def _listed_cells(cells: Any, shape: tuple[int, ...], role: str) -> Any:
    """Those of a list, or of a mask of True and False."""
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise BoardError(f"{role}s must be a list of cells or a mask, not {shown(cells)}")
    if isinstance(cells, tuple) and [*map(type, cells)] == [np.ndarray] * len(shape):
        advice = "give the mask itself, or a list of cells"
        raise BoardError(f"{role}s may be what np.where returns, which are no cells; {advice}")
    given: Any = cells if hasattr(cells, "shape") else list(cells)
    try:
        array, _ = unmasked(given, False)
    except ValueError:
        return given
    if array.dtype != bool:
        return given if isinstance(given, list) else array
    if array.shape != shape:
        raise BoardError(f"a mask of {role}s must be shaped like the {shape_name(shape)} board")
    return np.argwhere(array)


def _whole_numbers(cell: Any, role: str) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, cell if isinstance(cell, Iterable) else [cell]))
    except TypeError:
        raise BoardError(f"a {role} is made of whole numbers, not {quoted(str(cell))}") from None


def open_index(cell: Any, walls: NDArray[Any], role: str) -> int:
    place = _whole_numbers(cell, role)
    if len(place) != walls.ndim:
        needs = f"needs {counted(walls.ndim, 'coordinate')} on a {shape_name(walls.shape)} board"
        raise BoardError(f"the {role} {cell_name(place)} {needs}")
    if fault := off_board(place, walls.shape):
        raise BoardError(f"the {role} {fault}")
    if walls[place]:
        raise BoardError(f"the {role} {cell_name(place)} is a wall")
    return int(np.ravel_multi_index(place, walls.shape))
