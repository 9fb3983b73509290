"""Find the lattice of a maze in a picture, and trace its walls. One method serves every picture.

1. Crop to the large dark shapes, which drops margins and captions.
2. The shortest common runs of dark and of light are a wall's and a corridor's width.
3. On each axis, take the fewest equal cells whose borders explain the edges between the two.
4. Lay that lattice over the picture. Each wall must be all there or not at all, and rooms empty.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from jumpgraph.board import Cell, Ints, Mask
from jumpgraph.formats.rooms import Rooms

Ink = NDArray[np.uint8]  # from 0 for the paper to 255 for the darkest pixel
Bands = NDArray[np.intp]  # a row for each: its first pixel, and the one after its last

_LEVELS = (128, 76, 50)  # of ink from which a pixel is dark. Blur leaves thin walls pale
_AGREEMENT = 0.6  # of the edges with a lattice: 1 if all lie on its lines, and 0 by chance
_STRAY_INK = 0.03  # the share of the dark pixels that may lie inside rooms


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
        return min(1 + 0.1 * room, 0.3 * room)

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


class _Edges(NamedTuple):
    """Along one axis, where each run of dark pixels starts and ends, and the usual widths."""

    starts: Ints
    ends: Ints
    wall: float
    corridor: float


def find_lattice(ink: Ink) -> Lattice | None:
    """None if no lattice agrees with the picture."""
    are_blocks = None
    for level in _LEVELS:
        if not (box := crop(ink >= level)):
            continue
        dark = ink[box] >= level
        edges = _edges_along(dark.T), _edges_along(dark)
        if are_blocks is None:  # only the middle level is fair to both widths
            are_blocks = 0.75 < sum(e.wall for e in edges) / sum(e.corridor for e in edges) < 1.33
        found = _blocks(ink, box, edges) if are_blocks else _rooms(ink, level, box, edges)
        if found:
            return found
    return None


def crop(dark: Mask) -> tuple[slice, ...] | None:
    """The box round all shapes that are at least a quarter as long as the longest."""
    boxes = ndimage.find_objects(ndimage.label(dark, np.ones((3, 3)))[0])
    if not boxes:
        return None
    spans = np.array([[(side.start, side.stop) for side in box] for box in boxes])
    lengths = np.ptp(spans, axis=2)
    large = spans[lengths.max(axis=1) >= lengths.max() / 4]
    return tuple(slice(large[:, axis, 0].min(), large[:, axis, 1].max()) for axis in (0, 1))


def _edges_along(dark: Mask) -> _Edges:
    """Along its rows."""
    rows, places = np.nonzero(np.diff(dark, prepend=False, append=False))
    starts, ends = places[::2], places[1::2]
    gaps = (starts[1:] - ends[:-1])[rows[2::2] == rows[1:-1:2]]
    return _Edges(starts, ends, _usual(ends - starts), _usual(gaps))


def _usual(lengths: Ints) -> float:
    """The mean of the shortest that are common. Longer runs go along a wall or a corridor."""
    if not len(lengths):
        return np.inf
    short = np.quantile(lengths, 0.2, method="lower")
    return float(lengths[np.abs(lengths - short) <= max(1, 0.2 * short)].mean())


def _agreements(shares: NDArray[Any], length: int) -> NDArray[Any]:
    """For each n, how well edges at these shares of a side agree with n equal cells.

    That is the mean of cos(2πn × share), and a Fourier transform gives it for every n at once.
    """
    bins = 16 * length
    inner = shares[(shares * length > 0.5) & (shares * length < length - 0.5)]
    counts = np.bincount(np.rint(inner * bins).astype(np.intp), minlength=bins)
    return np.fft.rfft(counts).real[: length // 2 + 2] / max(len(inner), 1)


def _blocks(ink: Ink, box: tuple[slice, ...], edges: tuple[_Edges, _Edges]) -> Lattice | None:
    axes = []
    for side, along in zip(box, edges, strict=True):
        length = side.stop - side.start
        scores = _agreements(np.concatenate([along.starts, along.ends]) / length, length)
        ratios = np.arange(len(scores)) * (along.wall + along.corridor) / 2 / length
        cells = int(np.argmax(np.where((ratios > 0.75) & (ratios < 1.33), scores, -1)))
        if cells < 3 or scores[cells] < _AGREEMENT / 2:
            return None
        axes.append(Axis(side.start, length / cells, cells, 0))
    rows, columns = axes
    dark = _means(ink >= _LEVELS[0], rows.insides(), columns.insides())
    walls = dark > 0.5
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    has_margin = ink[box].shape != ink.shape
    is_grey = np.abs(_means(ink, rows.insides(), columns.insides()) - 128) < 20
    if (_is_unclear(dark) | is_grey).any() or (has_margin and not all(map(_is_closed, sides))):
        return None
    return Lattice((rows, columns), walls)


def _rooms(
    ink: Ink, level: int, box: tuple[slice, ...], edges: tuple[_Edges, _Edges]
) -> Lattice | None:
    for outward in (0, 1, 0.5):  # how much of a thicker border lies outside the lattice
        down, across = (_axis_of(*pair, outward) for pair in zip(box, edges, strict=True))
        if down and across:
            axes = _squared(down, across), _squared(across, down)
            if rooms := _walls_on(ink, level, *axes):
                return Lattice(axes, rooms)
    return None


def _axis_of(side: slice, along: _Edges, outward: float) -> Axis | None:
    starts, ends, wall, _ = along
    borders = (ends - starts)[starts <= 1], (ends - starts)[ends >= ends.max() - 1]
    before, after = (outward * max(_usual(border) - wall, 0) for border in borders)
    span = side.stop - side.start - before - after - wall
    if not 2 <= span < np.inf:
        return None
    is_inner = (starts > before + wall) & (ends < ends.max() - after - wall)
    places = np.concatenate([starts[is_inner], ends[is_inner] - wall])
    scores = _agreements((places - before) / span, int(span))
    fitting = np.flatnonzero(scores[1:] > _AGREEMENT) + 1
    cells = int(fitting[0]) if len(fitting) else 1
    pitch = span / cells
    return Axis(side.start + before, pitch, cells, wall) if pitch > max(wall, 2) + 1 else None


def _squared(axis: Axis, other: Axis) -> Axis:
    """Where no wall stands on every other line, the rooms are still square."""
    times = round(axis.pitch / other.pitch)
    if times < 2 or abs(axis.pitch / other.pitch / times - 1) > 0.08:
        return axis
    return Axis(axis.first, axis.pitch / times, axis.cells * times, axis.thickness)


def _walls_on(ink: Ink, level: int, rows: Axis, columns: Axis) -> Rooms | None:
    """None if the picture differs from the lattice."""
    dark = ink >= level
    inside = _means(dark, rows.insides(), columns.insides())
    area = np.outer(*(np.ptp(axis.insides(), axis=1) for axis in (rows, columns)))
    if inside.size < 2 or inside.max() > 0.5 or (inside * area).sum() > _STRAY_INK * dark.sum():
        return None
    across, down = _strengths(ink, rows, columns), _strengths(ink.T, columns, rows).T
    strengths = np.sort(np.concatenate([across.ravel(), down.ravel(), [0]]))
    inner_most = max(across[1:-1].max(initial=0), down[:, 1:-1].max(initial=0))
    strengths = strengths.clip(0, max(inner_most, 0.3 * strengths[-1]))  # a border may be darker
    is_between = (strengths[1:] > 0.25 * strengths[-1]) & (strengths[:-1] < 0.6 * strengths[-1])
    widest = int(np.argmax(np.diff(strengths) * is_between))
    faint, strong = strengths[widest : widest + 2]
    is_drawn = ink > (faint + strong) / 2
    shares = _strengths(is_drawn, rows, columns), _strengths(is_drawn.T, columns, rows).T
    inner = shares[0][1:-1], shares[1][:, 1:-1]  # an arrow may stand in a gap of the border
    if strong - faint < 0.12 * strengths[-1] or any(_is_unclear(part).any() for part in inner):
        return None
    rooms = Rooms(shares[0] > 0.6, shares[1] > 0.6)
    sides = rooms.across[0], rooms.across[-1], rooms.down[:, 0], rooms.down[:, -1]
    return rooms if all(map(_is_closed, sides)) else None


def _strengths(ink: NDArray[Any], lines: Axis, along: Axis) -> NDArray[Any]:
    """For each place of a wall that runs along the rows, the mean of its darkest pixels."""
    darkest = _reduced(np.maximum, ink, lines.lines())
    sums = _reduced(np.add, darkest.T.astype(float), along.insides()).T
    return np.asarray(sums / np.ptp(along.insides(), axis=1))


def _means(dark: NDArray[Any], rows: Bands, columns: Bands) -> NDArray[Any]:
    sums = _reduced(np.add, _reduced(np.add, dark.astype(np.float32), rows).T, columns).T
    return np.asarray(sums / np.outer(np.ptp(rows, axis=1), np.ptp(columns, axis=1)))


def _reduced(operation: np.ufunc, pixels: NDArray[Any], bands: Bands) -> NDArray[Any]:
    """One row for each band of rows."""
    return np.array([operation.reduce(pixels[max(start, 0) : stop]) for start, stop in bands])


def _bands(starts: NDArray[Any], stops: NDArray[Any]) -> Bands:
    """The pixels whose middles lie between each start and stop, or else the one that is nearest."""
    bands = np.rint([starts, stops]).astype(np.intp).T
    is_empty = bands[:, 0] >= bands[:, 1]
    bands[is_empty] = ((starts + stops)[is_empty, None] // 2).astype(np.intp) + np.array([0, 1])
    return bands


def _is_unclear(shares: NDArray[Any]) -> Mask:
    return (shares > 0.3) & (shares < 0.7)


def _is_closed(side: Mask) -> bool:
    return bool(np.count_nonzero(~side) <= max(len(side) / 4, min(2, len(side) - 1)))
