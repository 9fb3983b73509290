"""What each kind of heatmap shows: a number or a group for every cell, and the words for them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap, hsv_to_rgb, to_rgb
from numpy.typing import NDArray

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Ints, Mask, require_players
from jumpgraph.support.words import counted, printable, shape_name
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.headlines import headline, is_race
from jumpgraph.views.plots.values import values_on

_MOVES = LinearSegmentedColormap.from_list("moves", palette.DISTANCE)
_BESIDE_WALLS = LinearSegmentedColormap.from_list("moves", palette.DISTANCE[:-1])  # never as dark
_PRICES = LinearSegmentedColormap.from_list("prices", palette.TERRAIN)
_APART = 0.36  # as a distance in the cube of red, green and blue, whose sides are 1
_GREYS = ("#000000", "#595959", "#999999", "#DDDDDD")
_HUES = ("#FFAABB", "#0000C8", "#8C510A", "#00E5E5", "#00A000", *palette.GROUPS)


@dataclass(frozen=True)
class Scale:
    """Numbers that a colour bar explains, by row-major index; NaN where a cell has none."""

    values: NDArray[Any]
    label: str
    cmap: Colormap | None  # None for the user's default
    unit: str = ""  # "moves", "cost", "share" or none


@dataclass
class Heatmap:
    """A cell without a value on the `scale` has the colour of its group.

    Groups that are too small to see cannot be averaged, so `share` stands in for them then.
    """

    title: str
    subtitle: str
    groups: Ints  # for each cell, a place in `colours`; -1 for none
    colours: list[Any] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)
    scale: Scale | None = None
    share: Scale | None = None
    needs_numbers: bool = False  # so that `share` also stands in where they do not fit
    notes: NDArray[Any] | None = None  # a small number for each cell, or NaN
    sinks: Mask | None = None
    starts: dict[int, list[str]] | None = None  # to mark instead of the players'

    def paint(self, cells: Mask, colour: str, meaning: str = "") -> None:
        if cells.any():
            self.groups[cells.ravel()] = len(self.colours)
            self.colours.append(colour)
            self.legend |= {meaning: colour} if meaning else {}

    def keep_apart_from(self, cmap: Colormap) -> None:
        """Change the colour of any group that could be taken for a colour of the scale."""
        new = apart_from(cmap, self.colours)
        self.legend = {name: new[self.colours.index(old)] for name, old in self.legend.items()}
        self.colours = list(new)


def heatmap(analysis: Analysis, kind: str, place: int | None, values: Any) -> Heatmap:
    """`place` is that of the chosen player, if there is one."""
    shown = _KINDS[kind](analysis, place) if values is None else _own(analysis.board, values)
    shown.paint(analysis.board.walls, palette.WALL, "wall")
    return shown


def _blank(board: Board, title: str, subtitle: str) -> Heatmap:
    return Heatmap(title, subtitle, np.full(board.size, -1, dtype=np.int32))


def _or_nan(numbers: NDArray[Any], has_one: Mask) -> NDArray[Any]:
    kind = np.float64 if numbers.size < 10**5 else np.float32  # where none is printed, half will do
    return np.where(has_one.ravel(), numbers.ravel().astype(kind), kind("nan"))


def _share(board: Board, cells: Mask, label: str, none: str, all: str) -> Scale:
    cmap = LinearSegmentedColormap.from_list("share", [none, palette.STATE["unseen"], all])
    return Scale(_or_nan(cells, ~board.walls), label, cmap, "share")


def _moves(board: Board, title: str, subtitle: str, least: NDArray[Any], label: str) -> Heatmap:
    """Of moves or of costs, with -1 or inf where a cell has none."""
    shown = _blank(board, title, subtitle)
    shown.notes = _or_nan(least, (least >= 0) & (least < np.inf))
    cmap = _BESIDE_WALLS if board.is_maze else _MOVES
    shown.scale = Scale(shown.notes, label, cmap, "cost" if board.has_costs else "moves")
    return shown


def _own(board: Board, values: Any) -> Heatmap:
    numbers = values_on(board, values)
    shown = _blank(board, "", "")
    shown.notes = numbers
    name = getattr(values, "name", None)  # of a Series
    label = printable(name).replace("$", r"\$") if isinstance(name, str) else ""
    shown.scale = Scale(numbers, label, None)
    shown.paint(np.isnan(numbers) & ~board.walls.ravel(), palette.NEUTRAL, "no value")
    return shown


def _board(analysis: Analysis, _: int | None) -> Heatmap:
    """The board alone, with nothing given away."""
    board = analysis.board
    shown = _blank(
        board, f"Board {shape_name(board.shape)}", f"{str(board.moves).capitalize()} moves."
    )
    diagram = Diagram(board)
    if board.costs is not None:
        name, prices = diagram.coloured
        shown.title = f"Terrain {shape_name(board.shape)}"
        shown.scale = Scale(_or_nan(prices, ~board.walls), name, _PRICES, "cost")
        return shown
    shown.paint(~board.walls, palette.NEUTRAL)
    if diagram.has_numbers:
        name, jumps = diagram.coloured
        shown.share = Scale(_or_nan(jumps, ~board.walls), name, _MOVES, "moves")
        shown.needs_numbers = True
    else:
        greys = LinearSegmentedColormap.from_list("walls", [palette.NEUTRAL, palette.WALL])
        shown.share = Scale(diagram.walls.astype(np.float32), "share of walls", greys, "share")
    return shown


def _distance(analysis: Analysis, _: int | None) -> Heatmap:
    board = analysis.board
    if not board.goals:
        return _board(analysis, None)
    subtitle = headline(analysis) if len(board.start_indices) else ""
    if board.has_costs:
        shown = _moves(board, "Cost to a goal", subtitle, analysis.cost_to_goal, "cost to a goal")
    else:
        moves = analysis.goal_paths.distance
        shown = _moves(board, "Distance to a goal", subtitle, moves, "moves to a goal")
    if is_race(board):
        shown.paint(analysis.trapped, palette.CLASS["trapped"], "trapped")
        shown.paint(analysis.cycling, palette.CLASS["cycling"], "cycling")
    else:
        shown.paint(~analysis.winning & ~board.walls, palette.STATE["dead_end"], "no path")
    return shown


def _reach(analysis: Analysis, place: int | None) -> Heatmap:
    board = analysis.board
    require_players(board)
    starts = board.start_indices if place is None else board.start_indices[place : place + 1]
    least = analysis.costs().from_cells(starts)
    label = "earliest round" if is_race(board) else "moves from the start"
    label = "cost from the start" if board.has_costs else label
    is_reached = least < np.inf
    who = "the players" if place is None and len(starts) > 1 else board.players[place or 0]
    reached = f"{np.count_nonzero(is_reached):,} of {counted(analysis.graph.nodes, 'cell')}."
    shown = _moves(board, f"Reach of {who}", reached, least, label)
    shown.paint(~is_reached & ~board.walls.ravel(), palette.STATE["dead_end"], "never reached")
    return shown


def _classes(analysis: Analysis, _: int | None) -> Heatmap:
    board = analysis.board
    counts = analysis.totals["classes"]
    shown = _blank(board, "Classes", ", ".join(f"{n:,} {name}" for name, n in counts.items()) + ".")
    for name, colour in palette.CLASS.items():
        shown.paint(getattr(analysis, name), colour, name)
    shown.sinks = analysis.sinks.ravel()
    losing = palette.CLASS[max(("trapped", "cycling"), key=counts.__getitem__)]
    shown.share = _share(
        board, analysis.winning, "share of winning cells", losing, palette.DISTANCE[2]
    )
    return shown


def _rivals(analysis: Analysis, place: int | None) -> Heatmap:
    """How a rival would do against one player, if it started on each cell."""
    board = analysis.board
    require_players(board)
    name = board.players[place or 0]
    ranks = analysis.race_rank
    own = ranks[board.starts[place or 0]]
    beats = ranks < own
    share = f"{np.count_nonzero(beats):,} of {counted(analysis.graph.nodes, 'cell')}"
    rival = "By moves, a rival" if board.has_costs else "A rival"
    shown = _blank(board, f"Rivals of {name}", f"{rival} beats {name} from {share}.")
    shown.paint(beats, palette.RIVAL["beats"], f"beats {name}")
    shown.paint(analysis.winning & (ranks == own), palette.RIVAL["ties"], f"ties with {name}")
    shown.paint(analysis.winning & (ranks > own), palette.RIVAL["loses"], f"loses to {name}")
    shown.paint(~analysis.winning & ~board.walls, palette.STATE["dead_end"], "never arrives")
    colours = palette.RIVAL["loses"], palette.RIVAL["beats"]
    shown.share = _share(board, beats, f"share of cells that beat {name}", *colours)
    return shown


def _components(analysis: Analysis, _: int | None) -> Heatmap:
    """The largest get strong colours. The others get pale ones, between green and pink."""
    board = analysis.board
    parts = analysis.components
    strong = palette.COMPONENTS
    shown = _blank(
        board, "Strongly connected components", f"{parts.cyclic:,} of {parts.count:,} with cycles."
    )
    largest_first = np.argsort(-parts.sizes, kind="stable")[: parts.cyclic]
    turn = np.arange(max(parts.cyclic - len(strong), 0))
    hues = 0.25 + turn * 0.381966 % 0.5
    hues[hues > 0.48] += 0.2  # past the blue of winning cells
    pale = hsv_to_rgb(np.stack([hues, 0.22 + turn * 0.13 % 0.16, 0.93 - turn * 0.07 % 0.12], -1))
    shown.colours = [*strong[: parts.cyclic], *pale]
    rank = np.full(parts.count + 1, -1, dtype=np.int32)
    rank[largest_first] = np.arange(parts.cyclic)
    shown.groups = rank[parts.labels]
    for number, colour in zip(largest_first.tolist(), strong, strict=False):
        shown.legend[f"#{number}: {counted(int(parts.sizes[number]), 'cell')}"] = colour
    if len(pale):
        shown.legend[f"{len(pale):,} more, pale"] = palette.PAPER
    shown.paint(~parts.on_cycle & ~board.walls.ravel(), palette.NEUTRAL, "on no cycle")
    shown.notes = _or_nan(parts.labels, parts.on_cycle)
    in_largest = parts.labels == parts.sizes.argmax()
    shown.share = _share(
        board, in_largest, "share in the largest component", palette.MUTED, strong[0]
    )
    return shown


_KINDS = {
    "distance": _distance,
    "reach": _reach,
    "classes": _classes,
    "components": _components,
    "board": _board,
    "rivals": _rivals,
}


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
