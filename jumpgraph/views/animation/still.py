"""Scenes of playbacks as a figure, drawn with the plots' code. Stills and GIFs are made of it."""

import textwrap
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from jumpgraph import palette
from jumpgraph.layout import Sheet
from jumpgraph.views.animation.playback import Playback, Scene
from jumpgraph.views.plots.arcs import arcs, heads
from jumpgraph.views.plots.blocks import image_of
from jumpgraph.views.plots.heatmaps import Heatmap
from jumpgraph.views.plots.panel import Panel, Style
from jumpgraph.words import printable

_COLOURS = [*palette.STATE.values(), palette.WALL, *palette.GROUPS_BESIDE_STATES]
_TREE = "#7C8591"
_DASHES = {"back": (0, (3, 1.5)), "forward": (0, (5, 1.5, 1, 1.5)), "cross": (0, (1, 1.5))}


def figure_for(playbacks: Sequence[Playback]) -> tuple[Figure, list["Still"]]:
    """A slide. The lists stand beside a single board, and below several or wide ones."""
    sheet, count = Sheet(playbacks[0].analysis.board.shape), len(playbacks)
    is_wide = sheet.width > 2.5 * sheet.height
    if is_wide:
        figure = Figure(
            (12.8, 3.6 * count + 12.8 * count * sheet.height / sheet.width / 2),
            layout="constrained",
        )
        pairs = figure.subplots(2 * count, height_ratios=[1.4, 1] * count).reshape(count, 2)
    elif count == 1:
        figure = Figure((12.8, 7.2), layout="constrained")
        pairs = figure.subplots(1, 2, width_ratios=[1.7, 1], squeeze=False)
    else:
        figure = Figure((max(12.8, 4.2 * count), 7.2), layout="constrained")
        pairs = figure.subplots(2, count, height_ratios=[2.1, 1]).T
    stills = [Still(ax, aside, shown) for (ax, aside), shown in zip(pairs, playbacks, strict=True)]
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # the words are wrapped to this layout, so it must stay
    return figure, stills


class Still:
    """One playback's board and words. `show` changes the artists in `moving`, and no others."""

    def __init__(self, ax: Axes, aside: Axes, playback: Playback) -> None:
        self.playback, self.board, self.aside = playback, (board := playback.analysis.board), aside
        self.places = np.where(board.walls.ravel(), _COLOURS.index(palette.WALL), 0)
        legend = {
            printable(meaning): palette.STATE[state] for state, meaning in playback.legend.items()
        }
        title = printable(playback.title).replace("$", r"\$")
        shown = Heatmap(title, "", self.places, _COLOURS, legend, starts=playback.starts)
        self.panel = panel = Panel(ax, playback.analysis, shown, Style())
        self.sheet, canvas = panel.sheet, panel.canvas
        for name in playback.edge_classes:
            canvas.explain_line(
                f"{printable(name)} edge".replace("$", ""),
                _edge_colour(name),
                _DASHES.get(name, "-"),
            )
        static = set(ax.get_children())
        panel.draw(None)

        self.tree, self.edges, self.bold = (
            LineCollection([], zorder=3, clip_on=False) for _ in range(3)
        )
        self.tree.set(color=_TREE)
        self.bold.set(capstyle="round", joinstyle="round")
        self.focus = Rectangle((0, 0), 1, 1, fill=False, color=palette.INK, zorder=4)
        for artist, share, least in (
            (self.tree, 0.02, 0.6),
            (self.edges, 0.018, 0.7),
            (self.focus, 0.05, 1.5),
        ):
            canvas.size(ax.add_artist(artist), "linewidth", share, least, 3 * least)
        canvas.size(ax.add_artist(self.bold), "linewidth", 0.22 if board.is_maze else 0.05, 2, 6)

        self.notes: dict[
            int, Any
        ] = {}  # for each cell, a note below and a component or token above
        self.has_notes = canvas.cell >= (14 if board.is_maze else 24)
        for index in np.flatnonzero(~board.walls).tolist() if self.has_notes else ():
            row, column = self.sheet.position(index)
            share = min(0.3 if board.is_maze else 0.22, 1.5 / max(playback.label_width, 1))
            self.notes[index] = (
                canvas.text(
                    column + 0.46,
                    row + 0.43,
                    "",
                    share,
                    ha="right",
                    va="baseline",
                    parse_math=False,
                ),
                canvas.text(column + 0.46, row - 0.3, "", 0.24, ha="right", weight="bold"),
            )
        self.tokens = (
            []
            if playback.starts
            else [
                canvas.text(
                    0,
                    0,
                    "",
                    0.3,
                    7,
                    weight="bold",
                    zorder=8,
                    bbox={"boxstyle": "circle,pad=0.15", "fc": palette.PAPER},
                )
                for _ in board.players
            ]
        )
        aside.set_axis_off()
        self.sentence = aside.text(
            0, 1, "", va="top", weight="bold", size="x-large", parse_math=False, in_layout=False
        )
        self.lists = aside.annotate(
            "",
            (0, 1),
            (0, -58),
            "axes fraction",
            "offset points",
            va="top",
            family="monospace",
            size="large",
            parse_math=False,
            in_layout=False,
        )
        moving = [
            a
            for a in ax.get_children()
            if a not in static and a is not ax.get_legend() and a not in ax.child_axes
        ]
        self.moving = [
            canvas,
            *sorted(moving, key=lambda artist: artist.get_zorder()),
            self.sentence,
            self.lists,
        ]

    def show(self, scene: Scene, sentence: str) -> None:
        board, last, places = self.board, scene.last, self.places.copy()
        for index, look in scene.looks.items():
            places[index] = (
                places[index] if board.walls.flat[index] else _COLOURS.index(look.colour)
            )
        self.panel.ax.images[0].set_data(
            image_of(self.sheet, places.astype(np.float32)).astype(np.int32)
        )
        for index, jump in self.panel.jumps.items():
            jump.set_color(palette.ink_on(scene.look(index).colour))
        for index, (note, group) in self.notes.items():
            look = scene.look(index)
            note.set(text=printable(look.note), color=palette.ink_on(look.colour))
            note.set(
                path_effects=[withStroke(linewidth=3, foreground=look.colour)] * bool(scene.edges)
            )
            group.set(text=f"#{look.group}" * (look.group >= 0), color=palette.ink_on(look.colour))
        standing = [(index, look.token) for index, look in scene.looks.items() if look.token]
        for number, token in enumerate(self.tokens):
            index, name = standing[number] if number < len(standing) else (0, "")
            row, column = np.subtract(self.sheet.position(index), 0 if board.is_maze else 0.3)
            token.set(text=name, position=(column, row))

        tree = [(look.parent, index) for index, look in scene.looks.items() if look.parent >= 0]
        is_plain = not (
            self.playback.edge_classes or self.playback.has_groups or len(last.path) > 8
        )
        self.tree.set_segments(self._lines(tree if is_plain or board.is_maze else [], False))
        names = [name for *_, name in scene.edges] * 2  # for the shafts, and then the heads
        self.edges.set_segments(self._lines([edge[:2] for edge in scene.edges], True, curved=True))
        self.edges.set(color=list(map(_edge_colour, names)) or "none")
        self.edges.set(
            linestyle=[_DASHES.get(n, "-") for n in names[: len(scene.edges)]]
            + ["-"] * len(scene.edges)
            or "-"
        )
        moves = list(pairwise(last.path)) or ([last.move] if last.move else [])
        lines = self._lines(moves, not board.is_maze)
        self.bold.set_segments([np.concatenate(lines)] if board.is_maze and lines else lines)
        halo = withStroke(
            linewidth=np.max(self.bold.get_linewidth()) + 1.6, foreground=palette.PAPER
        )
        self.bold.set(color=palette.PATH if last.path else palette.INK, path_effects=[halo])
        row, column = self.sheet.position(max(last.focus, 0))
        self.focus.set(xy=(column - 0.5, row - 0.5), alpha=float(last.focus >= 0))
        self._write(scene, sentence)

    def _lines(self, moves: Sequence[Any], with_heads: bool, curved: bool = False) -> list[Any]:
        if not moves:
            return []
        is_straight = self.board.is_maze and not curved
        sources, targets = np.transpose(moves)
        curves = arcs(
            self.sheet, sources, targets, straight=is_straight, trim=0 if is_straight else 0.28
        )
        return [*curves, *(heads(curves, 0.13) if with_heads else ())]

    def _write(self, scene: Scene, sentence: str) -> None:
        playback, (width, height) = (
            self.playback,
            np.multiply(self.aside.bbox.size, 72 / self.aside.figure.dpi),
        )
        self.sentence.set_text(
            textwrap.fill(printable(sentence), int(width / 9.4), max_lines=3, placeholder="…")
        )
        notes = [f"small numbers: {playback.notes}"] * bool(self.has_notes and playback.notes)
        notes += ["#n: component, in the order found"] * playback.has_groups
        room = max(int((height - 58) / 14.6 - len(notes)) // max(len(scene.lists), 1) - 1, 1)
        lines = []
        for name, rows in zip(playback.lists, scene.lists, strict=True):
            entries = (
                "  ".join(row.replace(" ", "\u00a0") for row in islice(rows, 200)) or "(empty)"
            )
            wrapped = textwrap.wrap(
                entries, int(width / 7.4), max_lines=room, placeholder=f" … {len(rows):,} in all"
            )
            lines += [f"{name}:", *wrapped]
        self.lists.set_text(
            "\n".join(printable(line.replace("\u00a0", " ")) for line in lines + notes)
        )


def _edge_colour(name: str) -> str:
    return palette.EDGE.get(name, palette.MUTED)
