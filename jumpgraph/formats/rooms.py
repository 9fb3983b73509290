"""What drawings and pictures both show: rooms with thin walls, and gaps in a border."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Cell, Mask
from jumpgraph.exits import Exits
from jumpgraph.moves import along_axes


class Rooms(NamedTuple):
    """Where the walls are. `across` has a row more than the rooms, and `down` a column more."""

    across: Mask
    down: Mask

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.shape[0], self.across.shape[1]

    def exits(self) -> NDArray[Any]:
        sides = self.across[:-1], self.across[1:], self.down[:, :-1], self.down[:, 1:]
        kinds = np.packbits(~np.array(sides), axis=0, bitorder="little")[0].astype(np.int32)
        is_open = (np.arange(16)[:, None] >> np.arange(4) & 1).astype(bool)
        return Exits(kinds, is_open, along_axes(2)).names(along_axes(2))

    def as_blocks(self) -> Mask:
        """With a cell for each room, wall and post."""
        blocks = np.zeros(np.multiply(self.shape, 2) + 1, dtype=bool)
        blocks[::2, 1::2], blocks[1::2, ::2] = self.across, self.down
        around = np.pad(blocks, 1)
        posts = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
        blocks[::2, ::2] = posts[::2, ::2]
        return blocks

    def gaps(self) -> list[Cell]:
        """The room just inside each gap in the border, in the order in which the gaps are read."""
        last_row, last_column = (side - 1 for side in self.shape)
        top = [(0, column) for column in np.flatnonzero(~self.across[0]).tolist()]
        sides = np.argwhere(~self.down[:, [0, -1]]) * [1, last_column]
        bottom = [(last_row, column) for column in np.flatnonzero(~self.across[-1]).tolist()]
        return [*top, *map(tuple, sides.tolist()), *bottom]


def gaps_in_border(walls: Mask) -> list[Cell]:
    """The middle of each run of floor along the border, in reading order."""
    rows, columns = walls.shape
    across = np.arange(columns - 1)
    down = np.arange(rows - 1) * columns
    last = walls.size - 1
    ring = np.concatenate([across, columns - 1 + down, last - across, last - columns + 1 - down])
    if min(rows, columns) == 1 or not walls.flat[ring].any():
        return []
    ring = np.roll(ring, -int(walls.flat[ring].argmax()))  # so that no gap is cut in two
    runs = np.split(ring, np.flatnonzero(np.diff(walls.flat[ring])) + 1)
    return sorted(divmod(int(gap[len(gap) // 2]), columns) for gap in runs[1::2])


def ends_of(starts: list[Cell], goals: list[Cell], gaps: list[Cell]) -> dict[str, list[Cell]]:
    """The starts and goals, as far as they are known. Marks win over gaps in the border."""
    ends = {"starts": starts, "goals": goals}
    unmarked = [name for name, cells in ends.items() if not cells]
    spare = [gap for gap in gaps if gap not in starts + goals]
    if len(spare) == len(unmarked):
        ends |= {name: [gap] for name, gap in zip(unmarked, spare, strict=True)}
    return {name: cells for name, cells in ends.items() if cells}


def rooms_text(board: Board) -> str:
    """A flat maze in `+--+`. A one-way door is lost."""
    rows, columns = board.shape
    is_open = np.ones((rows, columns, 4), dtype=bool)
    if board.ways_out and board.directions == along_axes(2):
        is_open = board.ways_out.inside()
    chars = np.full((2 * rows + 1, 3 * columns + 1), " ")
    chars[::2] = "-"
    chars[1::2, ::3] = "|"
    chars[::2, ::3] = "+"
    for half in (1, 2):
        chars[2:-1:2, half::3][is_open[:-1, :, 1]] = " "
    chars[1::2, 3:-1:3][is_open[:, :-1, 3]] = " "
    chars[1::2, 1::3].flat[board.start_indices] = "S"
    chars[1::2, 2::3].flat[board.goal_indices] = "G"
    return "\n".join(chars.view(f"U{chars.shape[1]}").ravel().tolist()) + "\n"


def has_narrow_corridors(walls: Mask) -> bool:
    """Whether floor is often squeezed between two walls, or walls are single pixels."""
    inner = walls[1:-1, 1:-1]
    above, below = walls[:-2, 1:-1], walls[2:, 1:-1]
    left, right = walls[1:-1, :-2], walls[1:-1, 2:]
    squeezed = ~inner & ((above & below) | (left & right))
    alone = inner & ~(above | below | left | right)
    count = np.count_nonzero(inner)
    is_tiny = count < 8 and walls.size < 400
    return bool(is_tiny or np.count_nonzero(squeezed | alone) > count / 10)
