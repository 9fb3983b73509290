"""Colours for the components that a search finds, as on a map: neighbours differ."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from jumpgraph.board import Cell
from jumpgraph.support import palette

_HUES = range(len(palette.GROUPS_BESIDE_STATES))


def hues_of(components: Mapping[Cell, int]) -> dict[int, int]:
    """For each component, a place in the palette. The largest choose first.

    Each takes the hue that it touches least, and of those the one that covers the fewest cells.
    """
    touched = _touched_by(components)
    hues: dict[int, int] = {}
    covered = Counter[int]()
    for component, size in Counter(components.values()).most_common():
        beside = Counter(hues[other] for other in touched[component] if other in hues)
        *_, hue = min((beside[hue], covered[hue], hue) for hue in _HUES)
        hues[component] = hue
        covered[hue] += size
    return hues


def _touched_by(components: Mapping[Cell, int]) -> defaultdict[int, set[int]]:
    """The components with which each shares the side of a cell."""
    touched = defaultdict[int, set[int]](set)
    for cell, component in components.items():
        for axis, coordinate in enumerate(cell):
            other = components.get((*cell[:axis], coordinate + 1, *cell[axis + 1 :]), component)
            touched[component].add(other)
            touched[other].add(component)
    return touched
