"""A lattice of equal cells on a picture, and what the pixels in its parts add up to."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from jumpgraph.board import Cell, Mask
from jumpgraph.formats.rooms import Rooms

Ink = NDArray[np.uint8]  # from 0 for the paper to 255 for the darkest pixel
Bands = NDArray[np.intp]  # a row for each: its first pixel, and the one after its last


@dataclass(frozen=True)
class Axis:
    """Its lines lie at `first + n * pitch`, and are `thickness` wide. Blocks have none between."""

    first: float
    pitch: float
    cells: int
    thickness: float

    def cell_at(self, pixel: float) -> int:
        return int((pixel + 0.5 - self.first - self.thickness / 2) // self.pitch)

    @property
    def _slack(self) -> float:
        room = self.pitch - self.thickness
        return min(1 + (0.1 if self.thickness else 0.18) * room, 0.3 * room)

    def lines(self) -> Bands:
        starts = self.first + self.pitch * np.arange(self.cells + 1)
        slack = self._slack if self.pitch > self.thickness + 3 else 0
        return _bands(starts - slack, starts + self.thickness + slack)

    def insides(self) -> Bands:
        starts = self.first + self.pitch * np.arange(self.cells)
        return _bands(starts + self.thickness + self._slack, starts + self.pitch - self._slack)


class Lattice(NamedTuple):
    """`walls` are blocks, or else the thin walls between rooms."""

    axes: tuple[Axis, Axis]
    walls: Mask | Rooms

    def cell_at(self, pixel: tuple[float, ...]) -> Cell:
        return tuple(axis.cell_at(at) for axis, at in zip(self.axes, pixel, strict=True))


def crop(dark: Mask) -> tuple[slice, ...] | None:
    """The box round all shapes that are at least a quarter as long as the longest."""
    boxes = ndimage.find_objects(ndimage.label(dark, np.ones((3, 3)))[0])
    if not boxes:
        return None
    spans = np.array([[(side.start, side.stop) for side in box] for box in boxes])
    lengths = np.ptp(spans, axis=2)
    large = spans[lengths.max(axis=1) >= lengths.max() / 4]
    return tuple(slice(large[:, axis, 0].min(), large[:, axis, 1].max()) for axis in (0, 1))


def agreements(shares: NDArray[Any], length: int, weights: Any = 1) -> NDArray[Any]:
    """For each n, how well edges at these shares of a side agree with n equal cells.

    That is the mean of cos(2πn × share), and a Fourier transform gives it for every n at once.
    """
    bins = 16 * length
    is_inner = (shares * length > 0.5) & (shares * length < length - 0.5)
    places = np.rint(shares[is_inner] * bins).astype(np.intp)
    counts = np.bincount(places, np.broadcast_to(weights, shares.shape)[is_inner], minlength=bins)
    return np.fft.rfft(counts).real[: length // 2 + 2] / max(counts.sum(), 1)


def strengths(ink: NDArray[Any], lines: Axis, along: Axis) -> NDArray[Any]:
    """For each place of a wall that runs along the rows, the mean of its darkest pixels."""
    darkest = _reduced(np.maximum, ink, lines.lines())
    sums = _reduced(np.add, darkest.T.astype(float), along.insides()).T
    return np.asarray(sums / np.ptp(along.insides(), axis=1))


def means(dark: NDArray[Any], rows: Bands, columns: Bands) -> NDArray[Any]:
    sums = _reduced(np.add, _reduced(np.add, dark.astype(np.float32), rows).T, columns).T
    return np.asarray(sums / np.outer(np.ptp(rows, axis=1), np.ptp(columns, axis=1)))


def _reduced(operation: np.ufunc, pixels: NDArray[Any], bands: Bands) -> NDArray[Any]:
    """One row for each band of rows."""
    inside = np.clip(bands, [0, 1], [len(pixels) - 1, len(pixels)])
    return np.array([operation.reduce(pixels[start:stop]) for start, stop in inside])


def _bands(starts: NDArray[Any], stops: NDArray[Any]) -> Bands:
    """The pixels whose middles lie between each start and stop, or else the one that is nearest."""
    bands = np.rint([starts, stops]).astype(np.intp).T
    is_empty = bands[:, 0] >= bands[:, 1]
    bands[is_empty] = ((starts + stops)[is_empty, None] // 2).astype(np.intp) + np.array([0, 1])
    return bands
