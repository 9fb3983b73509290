"""Colours that cannot be taken for any colour of a user's colour map."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import Colormap, to_rgb

from jumpgraph.support import palette

_APART = 0.36  # as a distance in the cube of red, green and blue, whose sides are 1
_GREYS = ("#000000", "#595959", "#999999", "#DDDDDD")
_HUES = ("#FFAABB", "#0000C8", "#8C510A", "#00E5E5", "#00A000", *palette.GROUPS)


def apart_from(cmap: Colormap, colours: Sequence[str]) -> list[str]:
    """Each colour, or if need be a grey or another hue, apart from the map and from each other."""
    taken = [*cmap(np.linspace(0, 1, 64))[:, :3], to_rgb(palette.PATH)]

    def room(colour: str) -> float:
        return min(_APART, *(math.dist(to_rgb(colour), other) for other in taken))

    chosen = {}
    for wanted in sorted(colours, key=lambda colour: colour != palette.WALL):  # to keep walls dark
        grey = min(_GREYS, key=lambda grey: math.dist(to_rgb(grey), to_rgb(wanted)))
        chosen[wanted] = max([wanted, grey, *_GREYS, *_HUES], key=room)  # the first of equals
        taken.append(to_rgb(chosen[wanted]))
    return [chosen[colour] for colour in colours]
