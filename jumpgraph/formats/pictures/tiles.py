"""A picture of equal tiles in two colours, with or without lines between them.

A reading is painted over the picture in the picture's own colours, and must match it.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from jumpgraph.board import Mask
from jumpgraph.formats.pictures.axes import Axis, Ink, Lattice, agreements, crop, means, strengths
from jumpgraph.formats.pictures.borders import has_a_frame, is_closed, is_in_doubt, sides_of

_NOISE = 8  # of ink, as a JPEG has it
_AGREEMENT = 0.3  # of the edges with a lattice. Lines have two edges, and neither is on it


class _Tiles(NamedTuple):
    walls: Mask
    marks: Mask
    has_lines: bool


def find_tiles(ink: Ink, is_coloured: Mask) -> Lattice | None:
    """A closed maze may stand in a margin. An open field fills the picture, or its grid lines."""
    whole = tuple(slice(0, side) for side in ink.shape)
    lined = crop(ink > 2 * _NOISE)
    for box, may_be_open in ((crop(ink >= 100), False), (whole, True), (lined, True)):
        for axes in product(*(_axes_of(ink, box, axis) for axis in (0, 1))) if box else ():
            tiles = None if is_in_doubt(*axes) else _tiles_on(ink, is_coloured, *axes)
            if not tiles or not (tiles.has_lines or _shows_its_tiles(tiles.walls)):
                continue
            if not is_closed(tiles.walls, is_strict=True) and _may_be_inverted(tiles):
                return None
            is_open = may_be_open and (box == whole or tiles.has_lines) and _is_a_field(tiles)
            if is_open or _is_a_maze(tiles.walls, axes[0], has_margin=box != whole):
                return Lattice((axes[0], axes[1]), tiles.walls)
    return None


def _axes_of(ink: Ink, box: tuple[slice, ...], axis: int) -> Iterator[Axis]:
    """The fewest equal cells on whose borders the colour changes; and the next few."""
    steps = np.abs(np.diff(ink[box].astype(np.int16), axis=axis))
    edges = np.where(steps > _NOISE, steps, 0).sum(axis=1 - axis)
    length = len(edges) + 1
    scores = agreements(np.arange(1, length) / length, length, edges)
    is_peak = (scores[1:-1] > _AGREEMENT) & (scores[1:-1] >= np.maximum(scores[:-2], scores[2:]))
    for cells in (np.flatnonzero(is_peak[2:]) + 3)[:3].tolist():
        yield Axis(box[axis].start, length / cells, cells, 0)


def _tiles_on(ink: Ink, is_coloured: Mask, rows: Axis, columns: Axis) -> _Tiles | None:
    """None if the picture differs from its tiles, painted in the colours of wall and floor."""
    insides = rows.insides(), columns.insides()
    inks, is_marked = means(ink, *insides), means(is_coloured, *insides) > 0.5
    if is_marked.mean() > 0.3:
        return None
    walls = ~is_marked & (inks > (inks[~is_marked].min() + inks.max()) / 2)
    if not walls.any():
        return None
    wall, floor = np.median(inks[walls]), np.median(inks[~walls & ~is_marked])
    reach = 0.42 * (wall - floor)
    is_unlike = (np.abs(ink - np.float32(colour)) > reach for colour in (wall, floor))
    of_walls, of_floor = (means(pixels & ~is_coloured, *insides) for pixels in is_unlike)
    is_off = np.abs(inks - np.where(walls, wall, floor))[~is_marked] > 0.8 * reach
    if reach < 2 * _NOISE or is_off.any() or np.where(walls, of_walls, of_floor).max() > 0.3:
        return None
    for side, is_wall in zip(sides_of(inks), sides_of(walls), strict=True):
        if is_wall.all() and abs(np.median(side) - wall) > 2.5 * _NOISE:
            return None  # such as the title bar of a window

    is_floor = ~walls & ~is_marked
    across = strengths(ink, rows, columns)[1:-1][is_floor[1:] & is_floor[:-1]]
    down = strengths(ink.T, columns, rows)[1:-1].T[is_floor[:, 1:] & is_floor[:, :-1]]
    lines = np.concatenate([across, down]) - floor
    if not len(lines) or lines.max() > max(3 * lines.min(), 1.3 * reach):
        return None  # some of those are thin walls
    return _Tiles(walls, is_marked, has_lines=lines.min() > _NOISE)


def _may_be_inverted(tiles: _Tiles) -> bool:
    """Whether the dark tiles lead from one mark to the other, and the light ones do not."""

    def joins_the_marks(kind: Mask) -> bool:
        return len({*ndimage.label(kind | tiles.marks)[0][tiles.marks]}) == 1

    return joins_the_marks(tiles.walls) and not joins_the_marks(~tiles.walls)


def _shows_its_tiles(walls: Mask) -> bool:
    """Without lines, a lattice that is too fine fits any picture, and a margin looks like floor."""
    return all(map(_has_single_tiles, (walls, walls.T, ~walls, ~walls.T))) and not has_a_frame(
        walls
    )


def _has_single_tiles(kind: Mask) -> bool:
    """Whether runs of one tile are common along the rows, away from their ends."""
    begins = kind[:, 1:-1] & ~kind[:, :-2]
    return bool((begins & ~kind[:, 2:]).sum() > 0.12 * begins.sum())


def _is_a_maze(walls: Mask, rows: Axis, has_margin: bool) -> bool:
    """A margin of just one tile may be the light border of a dark floor, if the rim has gaps."""
    is_whole = all(side.all() for side in sides_of(walls))
    if not is_whole and abs(rows.first / rows.pitch - 1) < 0.1:
        return False
    most_walls = 0.62 if is_closed(walls, is_strict=True) else 0.5
    return is_closed(walls, is_strict=has_margin) and walls[1:-1, 1:-1].mean() < most_walls


def _is_a_field(tiles: _Tiles) -> bool:
    """Mostly floor. A side without a wall may be a margin, unless lines show its tiles."""
    reaches_the_sides = all(side.any() for side in sides_of(tiles.walls))
    return bool(tiles.walls.mean() < (0.45 if reaches_the_sides else 0.2 * tiles.has_lines))
