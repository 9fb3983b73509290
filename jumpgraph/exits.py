"""The directions in which each cell may be left, and how they are spelled."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.moves import Direction, spelled
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import cell_name, quoted, shape_name


@dataclass(frozen=True, eq=False)
class Exits:
    """A board has few kinds of cell. `is_open[kind, n]` tells if the n-th direction is allowed."""

    kinds: NDArray[np.int32]  # shaped like the board
    is_open: NDArray[np.bool_]
    directions: Sequence[Direction]

    def towards(self, step: tuple[int, ...]) -> NDArray[np.bool_] | None:
        """The cells that may be left by this step; None if the rule has no such step."""
        steps = [direction.step for direction in self.directions]
        return self.is_open[:, steps.index(step)][self.kinds] if step in steps else None

    def names(self, directions: Sequence[Direction]) -> NDArray[Any]:
        """Each cell's exits, spelled for a rule with these directions. It may only have fewer."""
        if not set(directions) <= set(self.directions):
            raise BoardError("this board's thin walls say nothing about those moves")
        ways = ([*compress(self.directions, row)] for row in self.is_open)
        names = [spelled([w for w in some if w in directions], directions) for some in ways]
        return np.asarray(np.array(names, dtype=object)[self.kinds])

    def inside(self) -> NDArray[np.bool_]:
        """For each cell and direction, whether it is open. A gap in the border counts as shut."""
        is_open = self.is_open[self.kinds]
        places: Sequence[NDArray[Any]] = np.indices(self.kinds.shape, sparse=True)
        for number, direction in enumerate(self.directions):
            for at, far, side in zip(places, direction.step, self.kinds.shape, strict=True):
                is_open[..., number] &= (at + far >= 0) & (at + far < side)
        return np.asarray(is_open)


def parse_exits(given: Any, shape: tuple[int, ...], directions: Sequence[Direction]) -> Exits:
    """From a text for each cell, such as "DL"."""
    kinds: NDArray[np.int32]
    try:
        texts = np.asarray(given, dtype=object)
        kind_of: dict[Any, int] = defaultdict(count().__next__)
        kinds = np.fromiter(map(kind_of.__getitem__, texts.flat), np.int32).reshape(texts.shape)
    except (TypeError, ValueError):
        kinds = np.empty(0, dtype=np.int32)
    if kinds.shape != shape:
        raise BoardError(f"exits must be texts, shaped like the {shape_name(shape)} board")
    names = [direction.name for direction in directions]
    word = r"[^\s,]" if max(map(len, names)) == 1 else r"[^\s,]+"
    is_open = np.zeros((len(kind_of), len(names)), dtype=bool)
    for text, kind in kind_of.items():
        if not isinstance(text, str) or {*(found := re.findall(word, text.upper()))} - {*names}:
            cell = cell_name(map(int, np.argwhere(kinds == kind)[0]))
            advice = f"name some of {' '.join(names[:26])}"
            raise BoardError(f"the exits {quoted(str(text))} at {cell} are no directions; {advice}")
        is_open[kind] = np.isin(names, found)
    return Exits(kinds, is_open, directions)
