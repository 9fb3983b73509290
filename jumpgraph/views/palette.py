"""The one palette of the terminal, the figures, the exports and the player.

The hues are Okabe and Ito's, chosen for colour-blind readers. The three classes also differ in
lightness, so they survive a grey printer.
"""

CLASS = {"winning": "#56B4E9", "trapped": "#D55E00", "cycling": "#F0E442"}
WALL = "#3A3F47"
INK = "#15181C"
PAPER = "#FFFFFF"
NEUTRAL = "#E6E9ED"
MUTED = "#6B727C"
DISTANCE = ("#E3F2FC", CLASS["winning"], "#0072B2", "#0B3D91")  # from near to far
TERRAIN = ("#F4F6F8", "#E6DFCE", "#D2C4A6", "#B8A47D", "#937D52")  # from cheap to dear
PATH = "#D4148C"  # on top of any of these
FAULT = "#E00000"  # a move that is not allowed
POINTER = "#117733"  # like no class of edge
COMPONENTS = ("#117733", "#AA4499", "#332288", "#44AA99", "#882255", "#A0A83C")  # none like a class
RIVAL = {"beats": "#882255", "ties": "#E69F00", "loses": "#A9D8F4"}

# What a search has made of a cell.
STATE = {
    "unseen": "#F4F6F8",
    "frontier": "#F0E442",
    "expanded": "#A9D8F4",
    "trail": "#E69F00",
    "dead_end": "#C3C7CE",
    "path": "#009E73",
    "stuck": "#D55E00",
    "wrong": "#FFC4B8",
}
EDGE = {"tree": "#15181C", "back": "#D55E00", "forward": "#0072B2", "cross": "#882255"}

# For things that only need telling apart, such as the groups of a search:
# Okabe and Ito's, then Paul Tol's.
GROUPS = (
    *("#56B4E9", "#E69F00", "#009E73", "#F0E442", "#CC79A7", "#0072B2", "#D55E00"),
    *("#44BB99", "#882255", "#BBCC33", "#332288", "#FFAABB"),
)
_TOO_ALIKE = (STATE["frontier"], STATE["trail"], "#44BB99")  # the last is a second green
GROUPS_BESIDE_STATES = tuple(colour for colour in GROUPS if colour not in _TOO_ALIKE)


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def ink_on(colour: str) -> str:
    """Dark or white text, whichever has more contrast with a background by WCAG's measure."""
    red, green, blue = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in rgb(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.195 else PAPER
