"""Cells as an image. Where they are smaller than a pixel, a square stands for a block of them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.views.sheet import Sheet

Block = tuple[int, int]  # rows and columns of cells

_BLOCK_SIZE = 8  # points


def block_side(cell: float, dpi: float) -> int:
    """How many cells of this size, in points, make a side of a block: 1, 2, 5, 10, 20, …"""
    if cell * dpi / 72 >= 1:
        return 1
    power = 10 ** math.floor(math.log10(_BLOCK_SIZE / cell))
    return int(next(n * power for n in (1, 2, 5, 10) if n * power * cell >= 0.7 * _BLOCK_SIZE))


def image_of(sheet: Sheet, values: NDArray[Any], block: Block = (1, 1)) -> Any:
    """A masked array with the mean of each block's values. NaN counts as no value."""
    rows, columns = math.ceil(sheet.height / block[0]), math.ceil(sheet.width / block[1])
    padded = np.full((rows * block[0], columns * block[1]), np.nan, dtype=values.dtype)
    if sheet.slices == 1:
        padded[: sheet.rows, : sheet.columns] = values.reshape(sheet.rows, sheet.columns)
    else:
        padded[sheet.position(np.arange(len(values)))] = values
    cells = np.ma.masked_invalid(padded, copy=False)
    if block == (1, 1):
        return cells
    return cells.reshape(rows, block[0], columns, block[1]).mean(axis=(1, 3))
