"""Jumps are drawn as arcs: straight arrows along a row would overlap, and look like steps."""

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Ints
from jumpgraph.support.layout import Sheet

Points = NDArray[np.float64]


def arcs(
    sheet: Sheet, sources: Ints, targets: Ints, *, straight: bool, trim: float, inward: bool = False
) -> Points:
    """For each jump, points (x, y) along its arc, in cells; `trim` is left free at both ends.

    An arc bends to the left of its direction, so a jump and its return never coincide. With
    `inward` it bends towards the middle instead, so that a long one stays on the board.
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
