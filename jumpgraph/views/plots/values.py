"""A user's own numbers for the cells, as numpy, networkx, pandas and igraph hold them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from jumpgraph.analysis.cell_table import cell_ids
from jumpgraph.arguments import open_indices
from jumpgraph.board import Board, Floats, Ints
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import quoted, shape_name


def values_on(board: Board, values: Any) -> Floats:
    """A number for each row-major index; NaN on walls, and where none is given."""
    numbers = np.full(board.size, np.nan)
    is_an_array = isinstance(values, Sequence | np.ndarray) or getattr(values, "ndim", 1) != 1
    try:
        by_key = None if is_an_array or not isinstance(values, Iterable) else dict(values)
        if by_key is not None and by_key.keys() == set(range(len(by_key))):
            values, by_key = [by_key[place] for place in range(len(by_key))], None
        given: Any = np.ma.asarray(values if by_key is None else [*by_key.values()], dtype=float)
    except (TypeError, ValueError):
        raise JumpgraphError("values must be numbers: an array, a dictionary or a Series") from None
    given = np.ma.masked_invalid(given).filled(np.nan)
    open_cells = np.flatnonzero(~board.walls)
    if by_key is not None:
        numbers[_indices(board, [*by_key])] = given
    elif given.shape in (board.shape, (board.size,)):
        numbers[:] = given.ravel()
    elif given.shape == open_cells.shape:
        numbers[open_cells] = given
    else:
        flat = f"be flat for its {len(open_cells):,} open cells or all {board.size:,}"
        wanted = f"be shaped like the board, {shape_name(board.shape)}, or {flat}"
        raise JumpgraphError(f"values must {wanted}; not {shape_name(given.shape) or 'one number'}")
    numbers[board.walls.ravel()] = np.nan
    return numbers


def _indices(board: Board, keys: list[Any]) -> Ints:
    """Of cells, or of the ids that the exports give them."""
    if not isinstance(keys[0], str):
        return open_indices(keys, np.zeros_like(board.walls), "key")
    ids = {id: index for index, id in enumerate(cell_ids(board, np.arange(board.size)))}
    if strange := [key for key in keys if key not in ids]:
        raise JumpgraphError(f"the key {quoted(str(strange[0]))} is no cell, and no id like r2c3")
    return np.array([ids[key] for key in keys])
