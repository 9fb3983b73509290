"""Mazes whose walls lie between their cells. That is another model, so they are refused.

Read as a picture, such a maze has a cell for each wall and each gap, and a path twice too long.
"""

import re

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import Dialect

_CAUSE = (
    "the walls of this maze lie between the cells (thin walls); "
    "jumpgraph only solves mazes in which each wall is a cell"
)
_GAP = re.compile(  # between two posts
    r"(?m)^ *([+o.*:#])(?=.*--|  +\+)(?=.*\1 +\1|  +\1)(?:(?:-+| +)\1)+ *$|[╴╵╶╷]"
)
_WALL = re.compile(r"(?m)([+o])(?:-+| +)\1|^[- ]*- +-[- ]*$|_.*\||[\u2500-\u254b]{2}")
_PYAMAZE = re.compile(r"(?i)\bcell\W+E\W+W\W+N\W+S\b")


def refuse_lattice(text: str, dialect: Dialect, source: Source) -> None:
    """Refuse `+--+` drawings and pyamaze's tables, unless the user calls their lines walls."""
    if set("-|+_─") & set("".join(source.symbols.of_cells)):
        return
    text = text[:100_000].rstrip()
    has_bars = dialect.is_drawing and not dialect.separator and re.search("[|│]", text)
    inside = re.search(r"\S.*", text), text.rfind("\n")  # a frame alone is no lattice
    found = _PYAMAZE.search(text) or (re.search("[|│]|--", text) and _GAP.search(text))
    if not found and has_bars and inside[0]:
        found = _WALL.search(text, inside[0].end(), inside[1])
    if found:
        raise source.error(text.count("\n", 0, found.end()) + 1, _CAUSE)


def refuse_micromouse(table: Ints, line: int, source: Source) -> None:
    """Refuse a row `x y north east south west` for each cell of a maze with a closed border."""
    if source.format or table.shape[1:] != (6,) or len(table) < 4 or table[:, 2:].max() != 1:
        return
    x, y, north, east, south, west = table.T.astype(np.int64)
    is_every_cell = (x.max() + 1) * (y.max() + 1) == len(table) == len(set(zip(x, y, strict=True)))
    border = np.concatenate([north[y == y.max()], east[x == x.max()], south[y == 0], west[x == 0]])
    if is_every_cell and x.max() and y.max() and table.min() == 0 and border.all():
        raise source.error(line, _CAUSE)
