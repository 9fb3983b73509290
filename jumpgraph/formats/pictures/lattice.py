"""Find the lattice of a maze in a picture, and trace its thin walls.

1. Crop to the large dark shapes, which drops margins and captions.
2. The shortest common runs of dark and of light are a wall's and a corridor's width.
3. On each axis, take the fewest equal rooms whose borders explain the edges between the two.
4. Lay that lattice over the picture. Each wall must be all there or not at all, and rooms empty.

If walls are as thick as corridors, or there are no rooms, the picture is tried as `tiles`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Ints, Mask
from jumpgraph.formats.pictures.axes import Axis, Ink, Lattice, agreements, crop, means, strengths
from jumpgraph.formats.pictures.borders import has_a_frame, is_closed, is_in_doubt
from jumpgraph.formats.pictures.tiles import find_tiles
from jumpgraph.formats.rooms import Rooms

_LEVELS = (128, 76, 50)  # of ink from which a pixel is dark. Blur leaves thin walls pale
_AGREEMENT = 0.6  # of the edges with a lattice: 1 if all lie on its lines, and 0 by chance
_STRAY_INK = 0.03  # the share of the dark pixels that may lie inside rooms


class _Edges(NamedTuple):
    """Along one axis, where each run of dark pixels starts and ends, and the usual widths."""

    starts: Ints
    ends: Ints
    wall: float
    corridor: float


def find_lattice(ink: Ink, is_coloured: Mask) -> Lattice | None:
    """None if no lattice agrees with the picture."""
    for level in _LEVELS:
        if not (box := crop(ink >= level)):
            continue
        dark = ink[box] >= level
        edges = _edges_along(dark.T), _edges_along(dark)
        thickness = sum(e.wall for e in edges) / sum(e.corridor for e in edges)
        if level == _LEVELS[0] and thickness > 0.75 and not 1.33 < thickness < 2.5:
            break  # only the middle level is fair to both widths
        if found := _rooms(ink, level, box, edges):
            return found
    return find_tiles(ink, is_coloured)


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


def _rooms(
    ink: Ink, level: int, box: tuple[slice, ...], edges: tuple[_Edges, _Edges]
) -> Lattice | None:
    for outward in (0, 1, 0.5):  # how much of a thicker border lies outside the lattice
        down, across = (_axis_of(*pair, outward) for pair in zip(box, edges, strict=True))
        if not (down and across) or is_in_doubt(down, across):
            continue
        if all(abs(axis.thickness / axis.pitch - 0.5) < 0.03 for axis in (down, across)):
            return None  # blocks, though letters made the corridors seem narrow
        rooms = _walls_on(ink, level, down, across)
        is_thick = 2 * down.thickness > down.pitch  # then the walls may be a dark floor
        if rooms and is_closed(rooms.as_blocks(), is_thick) and not has_a_frame(rooms.as_blocks()):
            return Lattice((down, across), rooms)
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
    scores = agreements((places - before) / span, int(span))
    fitting = np.flatnonzero(scores[1:] > _AGREEMENT) + 1
    cells = int(fitting[0]) if len(fitting) else 1
    pitch = span / cells
    return (
        Axis(side.start + before, pitch, cells, wall)
        if pitch > max(1.35 * wall, wall + 1, 3)
        else None
    )


def _walls_on(ink: Ink, level: int, rows: Axis, columns: Axis) -> Rooms | None:
    """None if the picture differs from the lattice."""
    dark = ink >= level
    inside = means(dark, rows.insides(), columns.insides())
    area = np.outer(*(np.ptp(axis.insides(), axis=1) for axis in (rows, columns)))
    if inside.size < 2 or inside.max() > 0.5 or (inside * area).sum() > _STRAY_INK * dark.sum():
        return None
    across, down = strengths(ink, rows, columns), strengths(ink.T, columns, rows).T
    inks = np.sort(np.concatenate([across.ravel(), down.ravel(), [0]]))
    inner_most = max(across[1:-1].max(initial=0), down[:, 1:-1].max(initial=0))
    inks = inks.clip(0, max(inner_most, 0.3 * inks[-1]))  # a border may be darker
    is_between = (inks[1:] > 0.25 * inks[-1]) & (inks[:-1] < 0.6 * inks[-1])
    widest = int(np.argmax(np.diff(inks) * is_between))
    faint, strong = inks[widest : widest + 2]
    is_drawn = ink > (faint + strong) / 2
    shares = strengths(is_drawn, rows, columns), strengths(is_drawn.T, columns, rows).T
    inner = shares[0][1:-1], shares[1][:, 1:-1]  # an arrow may stand in a gap of the border
    if strong - faint < 0.12 * inks[-1] or any(_is_unclear(part).any() for part in inner):
        return None
    is_a_grid = np.concatenate(inner, axis=None).mean() > 0.8  # such as the lines round tiles
    return None if is_a_grid else Rooms(shares[0] > 0.6, shares[1] > 0.6)


def _is_unclear(shares: NDArray[Any]) -> Mask:
    return (shares > 0.3) & (shares < 0.7)
