"""Where the cells of a board of any dimension lie on a flat sheet, and the edges between them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Ints

NODE_RADIUS = 0.21  # in cells
Points = NDArray[np.float64]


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


def edge_curves(sheet: Sheet, sources: NDArray[Any], targets: NDArray[Any]) -> NDArray[np.float64]:
    """For each edge, eight points (x, y): two cubic Bézier curves in a row, and the arrow's tip.

    An edge leaves its node to the left, so that it stays apart from the opposite edge. It then
    keeps to the lane between two rows of nodes, where longer edges lie further out.
    """
    start, end = (x + 1j * y for y, x in map(sheet.position, (sources, targets)))
    length = np.abs(end - start)
    is_straight = (start.real == end.real) | (start.imag == end.imag)
    is_step = length < 1.5
    lane = np.where(is_step, 0.11, np.where(is_straight, 0.68 - 0.62 / length, 0.38))

    # The first half, for an edge that runs from 0 along the real axis. The second mirrors it.
    way_out = np.exp(1j * np.where(is_step, 0.3, 0.62))
    turn = lane / way_out.imag * way_out
    ahead = np.minimum((turn.real + length / 2) / 2, 1.4) + 1j * lane
    rim = NODE_RADIUS * way_out
    short_of_rim = 0.3 * way_out
    middle = length / 2 + 1j * lane
    back = [length - point.conj() for point in (ahead, turn, short_of_rim, rim)]
    points = np.stack([rim, turn, ahead, middle, *back], axis=1)
    points = start[:, None] + points.conj() * ((end - start) / length)[:, None]
    return np.stack([points.real, points.imag], axis=-1)


def arcs(
    sheet: Sheet, sources: Ints, targets: Ints, *, straight: bool, trim: float, inward: bool = False
) -> Points:
    """For each jump, points (x, y) along its arc, in cells; `trim` is left free at both ends.

    Straight arrows along a row would overlap, and look like steps. An arc bends to the left of its
    direction, so a jump and its return never coincide. With `inward` it bends towards the middle
    instead, so that a long one stays on the board.
    """
    start, end = (np.stack(sheet.position(ends)[::-1], axis=-1) for ends in (sources, targets))
    along = (end - start).astype(np.float64)
    length = np.hypot(along[:, :1], along[:, 1:]).clip(1)
    bulge = 0 if straight else np.minimum(0.2 * length, 0.42 + 0.04 * length)
    left = along[:, ::-1] * (1, -1) / length
    if inward:
        to_middle = np.array([sheet.width, sheet.height]) / 2 - (start + end) / 2
        left[(left * to_middle).sum(axis=1) < 0] *= -1
    margin = trim / np.hypot(length, 4 * bulge)
    t = (margin + np.linspace(0, 1, 2 if straight else 25) * (1 - 2 * margin))[..., None]
    return np.asarray(
        start[:, None] + t * along[:, None] + 4 * t * (1 - t) * (bulge * left)[:, None]
    )


def heads(curves: Points, size: float) -> Points:
    """For each arc, the three points of an open arrowhead at its end."""
    before, tip = (curves[:, end, 0] + 1j * curves[:, end, 1] for end in (-2, -1))
    back = size * np.exp(1j * np.angle(before - tip))
    points = np.stack([tip + back * np.exp(0.5j), tip, tip + back * np.exp(-0.5j)], axis=1)
    return np.stack([points.real, points.imag], axis=-1)
