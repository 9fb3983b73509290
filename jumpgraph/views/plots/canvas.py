"""What all plots share: marks that grow with the cells, the axes of a board, and a title."""

import math
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from jumpgraph.support.words import first_of
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.plots.key import add_key, points
from jumpgraph.views.sheet import Sheet, heads

SMALLEST_TEXT = 4.5  # points

_MARKERS: dict[str, dict[str, Any]] = {
    "start": {"marker": "o", "mfc": palette.PAPER, "mec": palette.INK, "mew": 0.9},
    "goal": {"marker": "*", "mfc": palette.PAPER, "mec": palette.INK, "mew": 0.9},
    "sink": {"marker": "X", "mfc": palette.INK, "mec": palette.PAPER, "mew": 0.5},
}
_MOST_NAMES = 30
_SIDES: tuple[Literal["left", "center", "right"], ...] = ("left", "center", "right")


class Canvas(Artist):
    """Draws on an Axes whose unit is a cell.

    matplotlib sizes text and markers in points, and a cell's size in points is known only once the
    figure is laid out. So this artist is drawn first, and sizes the others then.
    """

    zorder = -1

    def __init__(self, ax: Axes, width: float, height: float) -> None:
        super().__init__()
        self.ax = ax
        self.keys: list[Artist] = []
        self.fine_images: list[AxesImage] = []  # whose cells have few pixels, or less than one
        self._sized: list[tuple[Artist, str, float, float, float]] = []
        self.scale = min(rcParams["font.size"] / 10, 1)  # of marks, which shrink with the text
        self._overhang = 0.0  # of marks on the outermost cells, in points
        # Until then, this is the likely room: the Axes' own, less a title, a key and a colour bar.
        slot = (
            np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
            / ax.figure.dpi
            * 72
        )
        self.room = np.maximum(slot - np.array([2, 3]) * rcParams["font.size"], slot / 2)
        self.width = slot[0] * (1.3 if ax.figure.get_layout_engine() else 1.1)  # for the words
        self.cell = float(min(self.room / (width, height)))
        self._spare_width = self.room[0] - width * self.cell
        ax.add_artist(self).set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        corners = self.ax.transData.transform([(0, 0), (1, 1)])
        cell = float(np.abs(corners[1] - corners[0]).min()) / renderer.points_to_pixels(1)
        for artist, name, share, least, most in self._sized:
            size = min(max(share * cell, least), most)
            getattr(artist, f"set_{name}")(size)
            artist.set_visible(name != "fontsize" or size >= SMALLEST_TEXT)
        # A PDF or an SVG takes an image as it is. A raster that is too coarse must blend its cells.
        keeps_cells = renderer.option_scale_image() or renderer.points_to_pixels(cell) >= 1
        for image in self.fine_images:
            image.set_interpolation("none" if keeps_cells else "antialiased")
            image.set_interpolation_stage("data" if keeps_cells else "rgba")  # which is larger

    def size(self, artist: Artist, name: str, share: float, least: float, most: float) -> None:
        """Keep a property of an artist at a share of a cell, within limits in points."""
        getattr(artist, f"set_{name}")(min(max(share * self.cell, least), most))
        self._sized.append((artist, name, share, least, most))
        artist.set_in_layout(False)

    def text(
        self, x: float, y: float, text: str, share: float, least: float = 1, **look: Any
    ) -> Text:
        look = {"ha": "center", "va": "center_baseline", "color": palette.INK, "zorder": 5, **look}
        most = 5 * min(share, 0.4) * rcParams["font.size"]
        self.size(
            made := self.ax.text(x, y, text, **look), "fontsize", share, least, max(most, least)
        )
        return made

    def mark(
        self, kind: str, xs: Any, ys: Any, share: float, least: float, label: str = ""
    ) -> None:
        """Mark starts, goals or sinks, and explain the mark in the key."""
        if len(xs):
            look = {"linestyle": "", **_MARKERS[kind]}
            (marks,) = self.ax.plot(
                xs, ys, zorder=6, clip_on=False, rasterized=len(xs) > 2000, **look
            )
            look["mew"] *= self.scale
            marks.set_markeredgewidth(look["mew"])
            least *= self.scale
            self.size(marks, "markersize", share, least, max(60 * share * self.scale, least))
            self._overhang = max(self._overhang, (least - self.cell) / 2)
            size = (11 if kind == "goal" else 8) * self.scale
            self.keys.append(Line2D([], [], ms=size, label=label or kind, **look))

    def starts(self, xs: Any, ys: Any, players: Sequence[list[str]], share: float = 0.32) -> None:
        """A badge for the players in each place, or only dots where there are too many."""
        is_crowded = len(players) > _MOST_NAMES and self.cell < 20
        is_shared = any(len(names) > 1 for names in players)
        label = "start (+ if shared)" if is_shared else "start"
        self.mark("start", xs, ys, share, 3 if is_crowded else 8.5, label)
        if is_crowded:
            return
        for x, y, name in zip(xs, ys, map(first_of, players), strict=True):
            scale = 0.68 if len(name) == 1 else 0.46
            least = max(scale * 8.5 * self.scale, SMALLEST_TEXT)
            self.text(x, y, name, scale * share, least, weight="bold", zorder=7)

    def arrow(self, path: Path, weight: float, **look: Any) -> None:
        """`weight` is 1 for an ordinary edge."""
        look = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "clip_on": False, **look}
        arrow = self.ax.add_patch(FancyArrowPatch(path=path, **look))
        self.size(arrow, "linewidth", weight / 50, 0.5 * weight, 1.2 * weight)
        self.size(arrow, "mutation_scale", 0.18 * weight**0.5, 5 * weight**0.5, 12 * weight**0.5)

    def thin_walls(self, diagram: Diagram) -> None:
        """All as one line with breaks, which is quicker than many; and an arrow in each door."""
        doors = diagram.doors
        strokes = [(diagram.thin_walls, 0.09), (doors, 0.04), (heads(doors, 0.16), 0.04)]
        rim = (diagram.thin_walls, 0.2, "white")  # without which they are lost on dark cells
        for lines, share, colour in [rim, *((*stroke, palette.INK) for stroke in strokes)]:
            if len(lines):
                points = np.pad(lines, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)
                line = Line2D(*points.reshape(-1, 2).T, color=colour, zorder=3.5, clip_on=False)
                self.size(self.ax.add_artist(line), "linewidth", share, 0.2, 36 * share)
        if len(doors):
            look: dict[str, Any] = {"marker": r"$\rightarrow$", "ls": "", "color": palette.INK}
            self.keys.append(Line2D([], [], ms=10, label="one-way door", **look))

    def explain(self, label: str, colour: str, **look: Any) -> None:
        look = {"edgecolor": palette.MUTED, "linewidth": 0.4, **look}
        self.keys.append(Patch(facecolor=colour, label=label, **look))

    def explain_line(self, label: str, colour: str, dashes: Any = "-") -> None:
        self.keys.append(Line2D([], [], color=colour, linewidth=2.2, linestyle=dashes, label=label))

    def number_the_cells(self, sheet: Sheet, gap: float = 0.58) -> None:
        """Tick the rows and columns of each slice, and name it `gap` above its first row."""
        sides = (sheet.width, sheet.columns), (sheet.height, sheet.rows)
        for axis, room, (length, side) in zip(
            (self.ax.xaxis, self.ax.yaxis), self.room, sides, strict=True
        ):
            cell = self.cell if self.ax.get_aspect() == 1 else room / length
            label_size = points(rcParams["xtick.labelsize"]) * (0.6 + 0.8 * len(f"{side - 1:,}"))
            locator = MaxNLocator(
                max(min(int(side * cell / label_size), 12), 1), integer=True, steps=[1, 2, 5, 10]
            )
            inside = [int(n) for n in locator.tick_values(0, max(side - 1, 1)) if 0 <= n < side]
            firsts = range(0, length, side + 1)
            firsts = firsts[:: math.ceil(label_size / (cell * (side + 1)))]
            axis.set_ticks(
                [first + n for first in firsts for n in inside],
                [f"{n:,}" for _ in firsts for n in inside],
            )
        for number in range(sheet.slices if 1 < sheet.slices <= 100 else 0):
            row, column = sheet.position(number * sheet.rows * sheet.columns)
            look = {"ha": "left", "va": "bottom", "color": rcParams["text.color"]}
            share = min(0.2 * sheet.columns, 0.7) if self.cell < 25 else 0.22
            self.text(column - 0.5, row - gap, f"slice {number}", share, **look)

    def keep_level(self, bar: Axes) -> None:
        """A colour bar is as tall as the board, though that may not fill the room of its Axes."""
        bar.set_axes_locator(partial(self._level, bar.get_axes_locator()))

    def _level(self, usual: Any, bar: Axes, renderer: Any) -> Bbox:
        self.ax.apply_aspect()
        box, slot = usual(bar, renderer), bar.get_position(original=True)
        ys = np.interp(box.intervaly, slot.intervaly, self.ax.get_position().intervaly)
        return Bbox(np.transpose([box.intervalx, ys]))

    def finish(
        self, title: str, subtitle: str, wanted: bool | str, legend: bool, lift: float = 0
    ) -> None:
        """`wanted` is the user's title. The drawing reaches `lift` cells above the Axes."""
        ax = self.ax
        ax.spines[:].set_visible(False)
        ax.grid(False, which="both")
        ax.minorticks_off()
        ax.tick_params(length=0, pad=max(rcParams["xtick.major.pad"], self._overhang + 1))
        if isinstance(wanted, str):
            ax.set_title(wanted)
        elif wanted and not any(map(ax.get_title, _SIDES)):
            self._entitle(title, subtitle, min(lift * self.cell, 16))
        if legend and self.keys:
            add_key(ax, self.keys, (self.width, self.room[1]), self._spare_width)

    def _entitle(self, title: str, subtitle: str, lift: float) -> None:
        """A narrow panel has no subtitle. Any title of the user's takes both away."""
        ax = self.ax
        title = self._wrapped(title, points(rcParams["axes.titlesize"]))
        size = points(rcParams["axes.labelsize"])
        subtitle = self._wrapped(subtitle, size) if self.width > 20 * size else ""
        above = ax.secondary_xaxis("top")  # as the label of an axis, the subtitle lifts the title
        above.set_ticks([])
        above.spines[:].set_visible(False)
        pad = 2 + rcParams["axes.labelpad"] + lift
        above.set_xlabel(subtitle, labelpad=pad)
        titles = [ax.set_title("", loc=side) for side in _SIDES]
        ours = ax.set_title(title)

        def give_way(changed: Any) -> None:
            if changed.get_text() != (title if changed is ours else ""):
                above.xaxis.label.set_text("")
                ours.set_text(ours.get_text() if changed is ours else "")

        for one in titles:
            one.add_callback(give_way)

    def _wrapped(self, text: str, size: float) -> str:
        return textwrap.fill(text, max(int(self.width / (0.53 * size)), 12))
