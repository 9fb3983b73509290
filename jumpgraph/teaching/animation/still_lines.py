"""The lines on a still: the search tree, classed edges, the move or the path, and the focus."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import RegularPolygon
from matplotlib.patheffects import withStroke

from jumpgraph.support.words import printable
from jumpgraph.teaching.animation.playback import Change, Playback, Scene
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.plots.canvas import Canvas
from jumpgraph.views.sheet import arcs, heads

_TREE = "#7C8591"
_DASHES = {"back": (0, (3, 1.5)), "forward": (0, (5, 1.5, 1, 1.5)), "cross": (0, (1, 1.5))}
_LONGEST_PATH_OVER_A_TREE = 8  # cells
_MOST_INK = 0.15  # the share of the cells that the lines of a tree may cover
_GAP = np.full((1, 2), np.nan)  # in a line
_THINNEST = 0.6  # points
_SQUARE = 4, 0.5**0.5
_RING = 36, 0.33  # for rooms, where a square would pass for four walls


class Lines:
    """The key is told of the edges at once. The lines go on top, when the board has been drawn."""

    def __init__(self, canvas: Canvas, playback: Playback) -> None:
        self.canvas = canvas
        self.playback = playback
        diagram = Diagram(playback.analysis.board)
        self.are_straight = not diagram.has_arcs
        self.has_numbers = diagram.has_numbers  # which a line must leave free
        self.sheet = diagram.sheet
        self.has_room_for_a_tree = _mean_jump(playback) * _THINNEST / canvas.cell < _MOST_INK
        self.tree = Line2D([], [], zorder=3, clip_on=False, color=_TREE, solid_capstyle="butt")
        self.edges = LineCollection([], zorder=3, clip_on=False)
        self.bold = LineCollection([], zorder=3, clip_on=False, capstyle="round", joinstyle="round")
        self.fault = LineCollection([], zorder=4, clip_on=False, color=palette.FAULT)
        corners, radius = _RING if diagram.has_thin_walls else _SQUARE
        self.focus = RegularPolygon((0, 0), corners, radius=radius, orientation=np.pi / 4)
        self.focus.set(fill=False, color=palette.INK, zorder=4)
        if "path" in playback.legend:
            canvas.explain_line(playback.legend["path"], palette.PATH)
        for name in playback.edge_classes:
            label = f"{printable(name)} edge".replace("$", "")
            canvas.explain_line(label, _colour_of(name), _DASHES.get(name, "-"))

    def add_to_canvas(self) -> None:
        canvas = self.canvas
        add = canvas.ax.add_artist
        canvas.size(add(self.tree), "linewidth", 0.02, _THINNEST, 1.8)
        canvas.size(add(self.edges), "linewidth", 0.018, 0.7, 2.1)
        canvas.size(add(self.focus), "linewidth", 0.05, 1.5, 4.5)
        canvas.size(add(self.bold), "linewidth", 0.05 if self.has_numbers else 0.22, 2, 6)
        canvas.size(add(self.fault), "linewidth", 0.07, 3, 8)

    def show(self, scene: Scene) -> None:
        self._show_tree(scene)
        self._show_edges(scene.edges)
        self._show_move_or_path(scene.last)
        for lines in (self.edges, self.bold, self.fault):
            lines.set_visible(bool(lines.get_paths()))
        row, column = self.sheet.position(max(scene.last.focus, 0))
        self.focus.xy = column, row
        self.focus.set_alpha(1 if scene.last.focus >= 0 else 0)

    def _show_tree(self, scene: Scene) -> None:
        """The tree gives way to cells that it would cover, and on a jump board to other arcs."""
        has_long_path = len(scene.last.path) > _LONGEST_PATH_OVER_A_TREE
        is_busy = self.playback.edge_classes or self.playback.has_groups or has_long_path
        tree = [(look.parent, index) for index, look in scene.looks.items() if look.parent >= 0]
        if (is_busy and not self.are_straight) or not self.has_room_for_a_tree:
            tree = []
        segments = self._segments(tree, straight=self.are_straight, with_heads=False)
        points = [part for segment in segments for part in (segment, _GAP)]
        self.tree.set_data(*np.concatenate([_GAP, *points]).T)  # one line is quicker than many

    def _show_edges(self, edges: list[tuple[int, int, str]]) -> None:
        moves = [(source, target) for source, target, _ in edges]
        colours = [_colour_of(name) for *_, name in edges]
        shafts = [_DASHES.get(name, "-") for *_, name in edges]
        solid_heads = ["-" for _ in edges]
        self.edges.set_segments(self._segments(moves, straight=False, with_heads=True))
        self.edges.set(color=colours + colours or "none", linestyle=shafts + solid_heads or "-")

    def _show_move_or_path(self, last: Change) -> None:
        latest = [last.move] if last.move else []
        self.fault.set_segments(self._segments(last.faults, straight=False, with_heads=True))
        moves = list(pairwise(last.path)) or latest
        segments = self._segments(
            moves, straight=self.are_straight, with_heads=not self.are_straight
        )
        if segments and not self.has_numbers:
            segments = [np.concatenate(segments)]  # one line, so that its corners are round
        self.bold.set_segments(segments)
        width = np.max(self.bold.get_linewidth())
        halo = withStroke(linewidth=width + 1.6, foreground=palette.PAPER)
        is_right = last.path and not last.has_failed
        self.bold.set(color=palette.PATH if is_right else palette.INK, path_effects=[halo])

    def _segments(
        self, moves: Sequence[tuple[int, int]], *, straight: bool, with_heads: bool
    ) -> list[Any]:
        """All the shafts, and then all the heads."""
        if not moves:
            return []
        sources, targets = np.transpose(moves)
        is_whole = straight and not (self.has_numbers and self.canvas.cell > 10)
        curves = arcs(self.sheet, sources, targets, straight=straight, trim=0 if is_whole else 0.28)
        return [*curves, *heads(curves, 0.13)] if with_heads else list(curves)


def _mean_jump(playback: Playback) -> float:
    graph = playback.analysis.graph
    return float(graph.board.jumps.ravel() @ graph.out_degrees.astype(float)) / max(graph.edges, 1)


def _colour_of(edge_class: str) -> str:
    return palette.EDGE.get(edge_class, palette.MUTED)
