"""The graph of components, in layers. It shows why each cell has its class."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch
from matplotlib.path import Path

from jumpgraph.analysis import Analysis
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import counted, players_by_start
from jumpgraph.views import palette
from jumpgraph.views.plots.board_graph import FADED, reach_of
from jumpgraph.views.plots.canvas import SMALLEST_TEXT, Canvas
from jumpgraph.views.plots.layers import layered
from jumpgraph.views.plots.panel import Style

MOST_COMPONENTS = 120

_HALF_BOX = np.array([0.42, 0.29])
_CYCLE_OUTLINE = 2.4  # points


@dataclass(frozen=True)
class Layout:
    """Centres as (x, y), with y pointing down. `flow` is the axis along which the edges lead."""

    centres: dict[Any, Any]
    edges: list[tuple[int, int]]
    layer_of: dict[Any, int]
    flow: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = np.max(list(self.centres.values()), axis=0)
        return width + 1.2, height + 1


def best_fit(layouts: list[Layout], width: float, height: float) -> Layout:
    return max(layouts, key=lambda layout: min(np.divide((width, height), layout.size)))


def lay_out(analysis: Analysis) -> list[Layout]:
    """From top to bottom, and from left to right."""
    parts = analysis.components
    if parts.count > MOST_COMPONENTS:
        raise JumpgraphError(
            f"{parts.count:,} components would be a tangle: a drawing has room for "
            f"{MOST_COMPONENTS}; use export --condensation, and open the file in a graph tool"
        )
    dag = nx.empty_graph(parts.count, nx.DiGraph)
    dag.add_edges_from(np.transpose(parts.condensation()).tolist())
    places = layered(dag)
    across, layers = np.transpose(list(places.values()))
    across -= across.min()
    layer_of = {node: layer for node, (_, layer) in places.items()}
    ways = {1: [across, 1.4 * layers], 0: [1.55 * layers, 0.8 * across]}
    return [
        Layout(dict(zip(places, np.transpose(axes), strict=True)), list(dag.edges), layer_of, flow)
        for flow, axes in ways.items()
    ]


def draw_condensation(
    ax: Axes, analysis: Analysis, layouts: list[Layout], place: int | None, style: Style
) -> None:
    layout = best_fit(
        layouts, *np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
    )
    parts = analysis.components
    (width, height) = layout.size
    canvas = Canvas(ax, width, height)
    first_cells = parts.first_cells
    ax.set(
        xlim=(-0.6, width - 0.6), ylim=(height - 0.5, -0.5), aspect="equal", xticks=[], yticks=[]
    )
    is_reached = reach_of(analysis, place)[first_cells]
    classes = [analysis.class_at(cell) for cell in first_cells.tolist()]
    centres = np.array([layout.centres[number] for number in range(parts.count)])
    for number, (size, kind) in enumerate(zip(parts.sizes.tolist(), classes, strict=True)):
        (x, y) = centres[number]
        colour = palette.CLASS[kind]
        look: dict[str, Any] = {"fc": colour, "ec": rcParams["text.color"], "zorder": 4}
        look |= {
            "boxstyle": "round,pad=0,rounding_size=0.12",
            "alpha": 1 if is_reached[number] else FADED,
        }
        box = FancyBboxPatch(
            centres[number] - _HALF_BOX, 2 * _HALF_BOX[0], 2 * _HALF_BOX[1], **look
        )
        outline = _CYCLE_OUTLINE if size > 1 else 0.4
        canvas.size(ax.add_patch(box), "linewidth", outline / 40, outline / 2, outline)
        ink = palette.ink_on(colour) if is_reached[number] else palette.MUTED
        least = SMALLEST_TEXT if canvas.cell > 12 else 0
        canvas.text(x, y - 0.1, f"#{number}", 0.24, least, color=ink, weight="bold")
        cells = counted(size, "cell")
        canvas.text(x, y + 0.14, cells, min(0.19, 1.45 / len(cells)), color=ink)
    for kind in (kind for kind in palette.CLASS if kind in classes):
        canvas.explain(kind, palette.CLASS[kind])
    if parts.cyclic:
        canvas.explain(
            "has a cycle", "none", edgecolor=rcParams["text.color"], linewidth=_CYCLE_OUTLINE
        )

    for a, b in layout.edges:
        is_towards_goal = classes[b] == "winning"
        colour = palette.DISTANCE[2] if is_towards_goal else palette.MUTED
        alpha = 1 if is_reached[a] else FADED
        canvas.arrow(
            _curve(layout, a, b), 1.5 if is_towards_goal else 1, color=colour, alpha=alpha, zorder=2
        )

    _mark_corners(canvas, analysis, centres)
    subtitle = f"{counted(parts.count, 'component')}. No edge leads back."
    subtitle += "" if place is None else f" Faded: out of {analysis.board.players[place]}’s reach."
    canvas.finish("Condensation", subtitle, style.title, style.legend)


def _mark_corners(canvas: Canvas, analysis: Analysis, centres: Any) -> None:
    """Sinks and goals on the right of a box. Up to three players on its left, one below another."""
    first_cells = analysis.components.first_cells
    (xs, ys) = (centres + _HALF_BOX * (0.92, -0.92)).T
    is_sink = analysis.sinks.flat[first_cells]
    is_goal = analysis.goal_paths.distance[first_cells] == 0
    canvas.mark("sink", xs[is_sink], ys[is_sink], 0.22, 0)
    canvas.mark("goal", xs[is_goal], ys[is_goal], 0.36, 0)
    corners = []
    badges: list[list[str]] = []
    starts = analysis.components.labels[analysis.board.start_indices].tolist()
    for number, players in players_by_start(starts).items():
        for n, names in enumerate([players[:1], players[1:2], players[2:]]):
            if names:
                corners.append(centres[number] - _HALF_BOX + (-0.08, 0.29 * n))
                badges.append(names)
    xs, ys = np.reshape(corners, (-1, 2)).T
    canvas.starts(xs, ys, badges, 0.29)


def _curve(layout: Layout, a: int, b: int) -> Path:
    """It runs straight through each layer, and turns only in the gaps, where no node is."""
    along = np.eye(2)[layout.flow]
    bends = [layout.centres[a, b, n] for n in range(layout.layer_of[a] + 1, layout.layer_of[b])]
    stops = [layout.centres[a], *bends, layout.centres[b]]
    depth = _HALF_BOX * along
    side = 1 - along
    # Edges fan out along the side of a box, so that their heads stay apart.
    stops[0] = stops[0] + 0.7 * _HALF_BOX * np.tanh((stops[1] - stops[0]) * side / 2)
    stops[-1] = stops[-1] + 0.7 * _HALF_BOX * np.tanh((stops[-2] - stops[-1]) * side / 2)
    points = [stops[0] + depth]
    codes = [Path.MOVETO]
    for number, (before, after) in enumerate(pairwise(stops)):
        is_last = number == len(bends)
        room_for_head = 0.12 if is_last else 0
        start = before + depth
        end = after - depth - room_for_head * along
        pull = (end - start) * along / 2
        points += [start + pull, end - pull, end, after - depth if is_last else after + depth]
        codes += [Path.CURVE4] * 3 + [Path.LINETO]
    return Path(points, codes)
