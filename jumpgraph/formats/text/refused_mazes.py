"""Mazes with thin walls in a form that `lattices` does not read. They get a true message.

Read as blocks, such a maze has a cell for each wall and each gap, and a path twice too long.
"""

import re
from itertools import permutations
from statistics import mode

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Table

_CAUSE = (
    "the walls of this maze lie between the cells (thin walls); "
    "jumpgraph reads such a maze only as a picture, or drawn in underscores, or with a post of +, "
    "o or box-drawing characters at every corner and rooms one to three characters wide"
)
_GAP = re.compile(r"(?m)^ *([+o.*:#])(?=.*--)(?=.*\1 +\1)(?:(?:-+| +)\1)+ *$")  # between posts
_WALL = re.compile(r"(?m)([+o])(?:-+| +)\1|^[- ]*- +-[- ]*$|_.*\||[\u2500-\u254b]{2}")
_PYAMAZE = re.compile(r"(?i)\bcell\W+E\W+W\W+N\W+S\b")
_HEX_ROWS = re.compile(r"(?im)(?:^[ \t]*+[0-9a-f](?:[ ,;\t]?[0-9a-f])++[ \t]*+(?:\n++|\Z)){2,}")
_SAMPLE = 100_000  # characters


def refuse_drawn(content: str, source: Source) -> None:
    """Refuse `.--.` drawings, pyamaze's tables, and a hex digit for the walls of each room."""
    text = content[:_SAMPLE].rstrip()
    found = _PYAMAZE.search(text) or (re.search("[|│]|--", text) and _GAP.search(text))
    if found and not are_lines_walls(source):
        raise source.error(text.count("\n", 0, found.end()) + 1, _CAUSE)
    block = re.search("[a-fA-F]", text) and _HEX_ROWS.search(text)
    if block and len({*block[0].lower()} & {*"abcdef"}) > 1 and _are_walls(_rooms(block[0])):
        raise source.error(text.count("\n", 0, block.start()) + 1, _CAUSE)


def refuse_bars(content: str, source: Source) -> None:
    """Refuse a drawing in bars and dashes. A frame of them alone is no lattice."""
    text = content[:_SAMPLE].rstrip()
    first = re.search(r"\S.*", text)
    if not first or not re.search("[|│]", text) or are_lines_walls(source):
        return
    if found := _WALL.search(text, first.end(), text.rfind("\n")):
        raise source.error(text.count("\n", 0, found.end()) + 1, _CAUSE)


def are_lines_walls(source: Source) -> bool:
    """If the user calls the lines of a lattice walls, each character is a cell."""
    return bool(set("-|+_─") & set("".join(source.symbols.of_cells)))


def _rooms(block: str) -> Ints:
    """The hex digits of the lines that are as long as most."""
    rows = [row for line in block.split("\n") if (row := re.sub(r"\W", "", line))]
    width = mode(map(len, rows))
    return np.array([[int(digit, 16) for digit in row] for row in rows if len(row) == width])


def _are_walls(rooms: Ints) -> bool:
    """Whether the bits, in some order, are a room's sides: neighbours agree, in a closed frame."""
    for north, east, south, west in permutations([rooms >> bit & 1 for bit in range(4)]):
        frame = np.concatenate([north[0], east[:, -1], west[:, 0]])  # the south may be cut off
        agree = np.append(east[:, :-1] == west[:, 1:], south[:-1] == north[1:])
        if len(rooms) > 1 and frame.mean() >= 0.75 and agree.mean() >= 0.9:
            return True
    return False


def refuse_micromouse(board: Table, source: Source) -> None:
    """Refuse a row `x y north east south west` for each cell of a maze with a closed border."""
    table = board.codes
    if source.format or table.shape[1:] != (6,) or len(table) < 4 or table[:, 2:].max() != 1:
        return
    x, y, north, east, south, west = table.T.astype(np.int64)
    is_every_cell = (x.max() + 1) * (y.max() + 1) == len(table) == len(set(zip(x, y, strict=True)))
    border = np.concatenate([north[y == y.max()], east[x == x.max()], south[y == 0], west[x == 0]])
    if is_every_cell and x.max() and y.max() and table.min() == 0 and border.all():
        raise source.error(board.line_of(0), _CAUSE)
