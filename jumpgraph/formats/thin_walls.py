"""Mazes whose walls lie between their cells. That is another model, so they are refused.

Read as a picture, such a maze has a cell for each wall and each gap, and a path twice too long.
"""

import re

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import LONGEST_TITLE, SAMPLE, Splitter
from jumpgraph.formats.text import Lines

_CAUSE = (
    "the walls of this maze lie between the cells (thin walls); "
    "jumpgraph only solves mazes in which each wall is a cell"
)
_GAP_BETWEEN_POSTS = re.compile(
    r"\s*([+o.*])(?=.*--|  +\+)(?=.*\1 +\1|  +\1)(?:(?:-+| +)\1)+\s*|.*[╴╵╶╷].*"
)
_WALL_BETWEEN_POSTS = re.compile(r"([+o])(?:-+| +)\1|^[- ]*- +-[- ]*$|_.*\||[\u2500-\u254b]{2}")
_PYAMAZE = re.compile(r"(?i)\W*cell\W+E\W+W\W+N\W+S\W*")


def refuse_lattice(lines: Lines, split: Splitter, source: Source) -> None:
    """Refuse `+--+` drawings and pyamaze's tables, unless the user calls their lines walls."""
    if set("-|+_─") & set("".join(source.symbols.of_cells)):
        return
    text = lines.text[: LONGEST_TITLE * SAMPLE]
    has_bars = "|" in text or "│" in text
    has_lines = has_bars or "--" in text
    is_drawing = split == Splitter("", is_drawing=True)
    for place in range(min(len(lines), LONGEST_TITLE if has_lines else 3)):
        line, is_inner = lines[place][:SAMPLE], 0 < place < len(lines) - 1
        has_wall = is_drawing and is_inner and has_bars and _WALL_BETWEEN_POSTS.search(line)
        if (has_lines and (has_wall or _GAP_BETWEEN_POSTS.fullmatch(line))) or _PYAMAZE.fullmatch(
            line
        ):
            raise source.error(int(lines.numbers[place]), _CAUSE)


def refuse_micromouse(table: Ints, line: int, source: Source) -> None:
    """Refuse a row `x y north east south west` for each cell of a maze with a closed border."""
    if source.format or table.shape[1:] != (6,) or len(table) < 4 or table[:, 2:].max() != 1:
        return
    x, y, north, east, south, west = table.T.astype(np.int64)
    is_every_cell = (x.max() + 1) * (y.max() + 1) == len(table) == len(set(zip(x, y, strict=True)))
    border = np.concatenate([north[y == y.max()], east[x == x.max()], south[y == 0], west[x == 0]])
    if is_every_cell and x.max() and y.max() and border.all():
        raise source.error(line, _CAUSE)
