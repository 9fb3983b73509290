"""What the border and the proportions of a lattice say about a reading."""

from jumpgraph.board import Mask
from jumpgraph.formats.pictures.axes import Axis
from jumpgraph.formats.rooms import gaps_in_border


def sides_of(walls: Mask) -> tuple[Mask, ...]:
    return walls[0], walls[-1], walls[:, 0], walls[:, -1]


def is_closed(walls: Mask, is_strict: bool) -> bool:
    """Strictly, it has its corners and at most two gaps: the rim of a dark floor has more."""
    if is_strict and not (walls[[0, -1]][:, [0, -1]].all() and len(gaps_in_border(walls)) <= 2):
        return False
    return all(
        (~side).sum() <= max(len(side) / 4, min(3, len(side) - 2)) for side in sides_of(walls)
    )


def has_a_frame(walls: Mask) -> bool:
    """Whether no wall touches the border, which may then be a frame round a margin."""
    inner = walls
    while min(inner.shape) > 2 and all(side.all() for side in sides_of(inner)):
        inner = inner[1:-1, 1:-1]
    is_touched = any(side.any() for side in sides_of(inner))
    return inner is not walls and bool(inner.any()) and not is_touched


def is_in_doubt(one: Axis, other: Axis) -> bool:
    """Whether a few oblong cells may as well be square ones, with no wall on some lines."""
    short, long = sorted((one, other), key=lambda axis: axis.pitch)
    times = long.pitch / short.pitch
    return times > 1.5 and abs(times / round(times) - 1) < 0.08 and long.cells < 5
