"""The graph itself: a node for each cell, at its place on the board, and an arrow for each move."""

from itertools import pairwise

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle
from matplotlib.path import Path

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Mask
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import cell_name, counted
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.plots.canvas import SMALLEST_TEXT, Canvas
from jumpgraph.views.plots.panel import Style, path_to_show
from jumpgraph.views.sheet import NODE_RADIUS, edge_curves

FADED = 0.2

_MOST_CELLS = 256
_MOST_CELLS_OF_A_MAZE = 400
_MOST_SIDE = 50


def check_graph(board: Board) -> None:
    most = _MOST_CELLS if Diagram(board).has_arcs else _MOST_CELLS_OF_A_MAZE
    if board.size > most or max(board.shape) > _MOST_SIDE:
        raise JumpgraphError(
            f"this graph would be a tangle: a drawing has room for {most} cells, "
            f"{_MOST_SIDE} a side; use export, and open the file in a graph tool"
        )


def reach_of(analysis: Analysis, place: int | None) -> Mask:
    """The cells that are drawn in full: those that the chosen player can reach, or all."""
    if place is None:
        return np.ones(analysis.board.size, dtype=bool)
    return np.isfinite(analysis.distance_from(analysis.board.starts[place])).ravel()


def draw_graph(ax: Axes, analysis: Analysis, place: int | None, style: Style) -> None:
    board = analysis.board
    graph = analysis.graph
    diagram = Diagram(board)
    sheet = diagram.sheet
    canvas = Canvas(ax, sheet.width + 0.4, sheet.height + 0.4)
    is_reached = reach_of(analysis, place)
    ax.set(xlim=(-0.7, sheet.width - 0.3), ylim=(sheet.height - 0.3, -0.7), aspect="equal")
    share = min(0.27, 0.5 / max(diagram.digits, 1))
    for index in range(board.size):
        (row, column) = sheet.position(index)
        alpha = 1 if is_reached[index] else FADED
        if diagram.walls[index]:
            ax.add_patch(Rectangle((column - 0.2, row - 0.2), 0.4, 0.4, fc=palette.WALL, lw=0))
            continue
        colour = palette.CLASS[analysis.class_at(index)]
        ax.add_patch(
            Circle(
                (column, row), NODE_RADIUS, fc=colour, ec=palette.INK, lw=0.6, alpha=alpha, zorder=4
            )
        )
        if index not in diagram.goals and (number := diagram.number(index)):
            ink = palette.ink_on(colour) if is_reached[index] else palette.MUTED
            canvas.text(column, row, number, share, SMALLEST_TEXT, color=ink)
    for name, count in analysis.totals["classes"].items():
        if count:
            canvas.explain(name, palette.CLASS[name])
    if diagram.walls.any():
        canvas.explain("wall", palette.WALL)

    shown = path_to_show(analysis, place, style)
    path = set(pairwise(shown.cells if shown else ()))
    if stray := [ends for ends in path if ends[1] not in graph.successors(ends[0])]:
        move = " to ".join(map(cell_name, board.cells_at(min(stray))))
        raise JumpgraphError(f"the path goes from {move}, which is no edge of the graph")
    sources, targets = graph.sources, graph.indices
    curves = edge_curves(sheet, sources, targets)
    for source, target, curve in zip(sources.tolist(), targets.tolist(), curves, strict=True):
        edge = Path(curve, [Path.MOVETO, *[Path.CURVE4] * 6, Path.LINETO])
        if (source, target) in path:
            canvas.arrow(edge, 2.4, color=palette.PATH, zorder=3)
        else:
            alpha = 0.62 if is_reached[source] else FADED / 2
            canvas.arrow(edge, 1, color=rcParams["text.color"], alpha=alpha, zorder=2)
    if path and shown:
        canvas.explain_line(shown.name, palette.PATH)

    names = diagram.starts
    rows, columns = sheet.position(np.array(list(names), dtype=np.intp))
    canvas.starts(columns - 0.26, rows - 0.26, list(names.values()), 0.24)
    rows, columns = sheet.position(board.goal_indices)
    canvas.mark("goal", columns, rows, 0.36, 0)
    canvas.number_the_cells(sheet, gap=0.7)
    subtitle = f"{counted(graph.nodes, 'node')}, {counted(graph.edges, 'edge')}."
    subtitle += "" if place is None else f" Faded: out of {board.players[place]}’s reach."
    canvas.finish("The graph", subtitle, style.title, style.legend, lift=0.2 * (sheet.slices > 1))
