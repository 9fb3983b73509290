"""What each kind of plot shows: a colour for every cell, and the words that explain it."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, LinearSegmentedColormap, Normalize
from numpy.typing import NDArray

from jumpgraph import palette
from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Ints, Mask, caption, require_players
from jumpgraph.choices import PLOT_KINDS, check_choice
from jumpgraph.paths import breadth_first
from jumpgraph.words import counted

_MOST_BANDS = 24
_LONGEST_PATH = 10_000


@dataclass
class Heatmap:
    """Colours by row-major index. `values`, -1 for none, are the numbers behind the colour bar."""

    title: str
    subtitle: str
    colours: NDArray[np.uint8]
    legend: dict[str, str] = field(default_factory=dict)
    values: Ints | None = None
    scale: ScalarMappable | None = None
    scale_label: str = ""
    path: list[int] = field(default_factory=list)
    path_label: str = ""
    sinks: Mask | None = None

    def paint(self, cells: Mask, colour: str, meaning: str) -> None:
        if cells.any():
            self.colours[cells.ravel()] = palette.rgb(colour)
            self.legend[meaning] = colour


def heatmap(analysis: Analysis, kind: str, player: str | None) -> Heatmap:
    check_choice(kind, PLOT_KINDS, "kinds")
    place = None if player is None else analysis.board.place_of(player)
    if kind == "distance":
        shown = _distance(analysis, place)
    elif kind == "reach":
        shown = _reach(analysis, place)
    else:
        shown = _classes(analysis) if kind == "classes" else _components(analysis)
    shown.paint(analysis.board.walls, palette.WALL, "wall")
    return shown


def bare(board: Board) -> Heatmap:
    """The board alone, with nothing given away."""
    shown = _blank(board, caption(board), "")
    shown.paint(board.walls, palette.WALL, "wall")
    return shown


def _blank(board: Board, title: str, subtitle: str) -> Heatmap:
    colours = np.full((board.size, 3), palette.rgb(palette.NEUTRAL), dtype=np.uint8)
    return Heatmap(title, subtitle, colours)


def _graded(title: str, subtitle: str, values: Ints, label: str) -> Heatmap:
    top = max(int(values.max()), 1)
    bands = top + 1 if top < _MOST_BANDS else 256
    ramp = LinearSegmentedColormap.from_list("moves", palette.DISTANCE, N=bands)
    norm = BoundaryNorm(np.arange(top + 2) - 0.5, bands) if bands < 256 else Normalize(0, top)
    table = ramp(norm(np.arange(top + 1)), bytes=True)[:, :3]
    return Heatmap(title, subtitle, table[values], {}, values, ScalarMappable(norm, ramp), label)


def _distance(analysis: Analysis, place: int | None) -> Heatmap:
    board, outcome = analysis.board, analysis.outcome
    subtitle = outcome.headline if len(board.start_indices) else ""
    shown = _graded("Distance to a goal", subtitle, analysis.goal_paths.distance, "moves to a goal")
    shown.paint(analysis.trapped, palette.CLASS["trapped"], "trapped")
    shown.paint(analysis.cycling, palette.CLASS["cycling"], "cycling")
    if place is None and outcome.winner:
        place = board.place_of(outcome.winner)
    if place is not None:
        shown.path = list(analysis.route(int(board.start_indices[place])))
        shown.path_label = f"{board.players[place]}’s path"
    if len(shown.path) > _LONGEST_PATH:
        shown.path, shown.subtitle = [], f"{subtitle} The path would hide the board."
    return shown


def _reach(analysis: Analysis, place: int | None) -> Heatmap:
    board = analysis.board
    require_players(board)
    starts = board.start_indices if place is None else board.start_indices[place : place + 1]
    rounds = breadth_first(analysis.graph, starts)[0]
    who = "the players" if place is None and len(starts) > 1 else board.players[place or 0]
    reached = f"{np.count_nonzero(rounds >= 0):,} of {counted(analysis.graph.nodes, 'cell')}."
    shown = _graded(f"Reach of {who}", reached, rounds, "earliest round")
    shown.paint((rounds < 0) & ~board.walls.ravel(), palette.STATE["dead_end"], "never reached")
    return shown


def _classes(analysis: Analysis) -> Heatmap:
    counts = ", ".join(f"{n:,} {name}" for name, n in analysis.totals["classes"].items())
    shown = _blank(analysis.board, "Classes", counts + ".")
    for name, colour in palette.CLASS.items():
        shown.paint(getattr(analysis, name), colour, name)
    shown.sinks = analysis.sinks.ravel()
    return shown


def _components(analysis: Analysis) -> Heatmap:
    """The largest get the listed colours. Past those, hues step by the golden angle."""
    from matplotlib.colors import hsv_to_rgb

    parts = analysis.components
    subtitle = f"{parts.cyclic:,} of {parts.count:,} with cycles."
    shown = _blank(analysis.board, "Strongly connected components", subtitle)
    largest_first = np.argsort(-parts.sizes, kind="stable")[: parts.cyclic]
    turn = np.arange(parts.cyclic)
    hues = np.stack(
        [turn * 0.381966 % 1, 0.45 + turn * 0.13 % 0.4, 0.9 - turn * 0.07 % 0.3], axis=-1
    )
    table = np.full((parts.count + 1, 3), palette.rgb(palette.NEUTRAL), dtype=np.uint8)
    table[largest_first] = hsv_to_rgb(hues) * 255
    for rank, (number, colour) in enumerate(zip(largest_first, palette.GROUPS, strict=False)):
        table[number] = palette.rgb(colour)
        if rank < 5 or parts.cyclic == 6:
            shown.legend[f"no. {number}: {counted(int(parts.sizes[number]), 'cell')}"] = colour
    if parts.cyclic > 6:
        shown.legend[f"{parts.cyclic - 5:,} more, in other colours"] = palette.PAPER
    if parts.cyclic < parts.count:
        shown.legend["on no cycle"] = palette.NEUTRAL
    shown.colours = table[parts.labels]
    shown.values = np.where(parts.on_cycle, parts.labels, -1)
    shown.scale_label = "component"
    return shown
