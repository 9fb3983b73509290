"""Where the cells of a board of any dimension lie on a flat sheet."""

import math
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sheet:
    """The last two axes are rows and columns; earlier ones give slices, a cell's gap apart.

    >>> sheet = Sheet((2, 3, 3))
    >>> sheet.height, sheet.width, sheet.position(9)
    (3, 7, (0, 4))
    """

    shape: tuple[int, ...]

    @property
    def rows(self) -> int:
        return (1, *self.shape)[-2]

    @property
    def columns(self) -> int:
        return self.shape[-1]

    @property
    def slices(self) -> int:
        return math.prod(self.shape[:-2])

    @property
    def slices_across(self) -> int:
        return self.slices if self.slices <= 4 else math.ceil(math.sqrt(self.slices))

    @property
    def height(self) -> int:
        return math.ceil(self.slices / self.slices_across) * (self.rows + 1) - 1

    @property
    def width(self) -> int:
        return self.slices_across * (self.columns + 1) - 1

    def position(self, index: Any) -> tuple[Any, Any]:
        """The row and column of a row-major index, or of an array of them."""
        line, column = divmod(index, self.columns)
        slice_number, row = divmod(line, self.rows)
        down, across = divmod(slice_number, self.slices_across)
        return down * (self.rows + 1) + row, across * (self.columns + 1) + column
