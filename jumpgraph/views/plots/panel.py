"""Draw one Heatmap on one matplotlib Axes: cells, numbers, marks, the path and the key."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from matplotlib.transforms import Bbox, offset_copy

from jumpgraph import palette
from jumpgraph.board import Board, Ints, distinct
from jumpgraph.layout import Sheet
from jumpgraph.views.plots.arcs import arcs
from jumpgraph.views.plots.heatmaps import Heatmap
from jumpgraph.words import start_marks

STRETCH_FROM = 40  # a board this many times longer than wide is not drawn with square cells

_SINK = "#4A1E00"
_MOST_ARROWS = 120
_MOST_NAMES = 30


class Panel:
    """Lengths are in points, or in cells where they are positions."""

    def __init__(self, ax: Axes, board: Board, shown: Heatmap) -> None:
        self.ax, self.board, self.shown, self.sheet = ax, board, shown, Sheet(board.shape)
        box, sheet = ax.get_position(original=True), self.sheet
        width, height = np.multiply(ax.figure.bbox.size, box.size) / ax.figure.dpi * 72
        self.cell = float(min(width / sheet.width, height / sheet.height))
        self.width = max(self.cell * sheet.width, 230.0)
        digits = 1 if board.is_maze else len(str(board.jumps.max()))
        self.is_roomy = self.cell >= max(11, 6 * digits) and board.size <= 2500
        self.has_corners = self.is_roomy and self.cell >= 26 and not board.is_maze
        self.font = min(
            self.cell * (0.4 if self.cell > 24 else 0.55), self.cell * 1.05 / digits, 22
        )
        self.keys: list[Any] = []
        self.overhang = 0.0  # of the path, above the board

    def draw(self) -> None:
        self._cells()
        if self.is_roomy:
            self._numbers()
        self._sinks()
        self._path()
        self._starts_and_goals()
        self._frame()
        self._key()

    def _cells(self) -> None:
        sheet, shown = self.sheet, self.shown
        if shown.sinks is not None and not self.is_roomy:
            shown.paint(shown.sinks, _SINK, "sink")
        image = np.full((sheet.height, sheet.width, 3), 255, dtype=np.uint8)
        image[sheet.position(np.arange(self.board.size))] = shown.colours
        is_long = max(image.shape[:2]) > STRETCH_FROM * min(image.shape[:2])
        extent = (-0.5, sheet.width - 0.5, sheet.height - 0.5, -0.5)
        # No output has room for more than a few thousand cells a side.
        image = image[:: 1 + sheet.height // 4000, :: 1 + sheet.width // 4000]
        style: Any = "auto" if is_long else "equal"
        self.ax.imshow(image, interpolation="nearest", aspect=style, extent=extent, origin="upper")
        self.ax.set_autoscale_on(False)
        if self.cell >= 6:
            lines: dict[str, Any] = {"colors": palette.PAPER, "linewidths": min(self.cell / 28, 2)}
            self.ax.hlines(np.arange(sheet.height + 1) - 0.5, *extent[:2], **lines)
            self.ax.vlines(np.arange(sheet.width + 1) - 0.5, *extent[2:], **lines)
        self.keys += [
            Patch(facecolor=colour, edgecolor=palette.MUTED, linewidth=0.4, label=meaning)
            for meaning, colour in shown.legend.items()
        ]

    def _numbers(self) -> None:
        """Jumps in the middle and values in the corner; on a maze, the values in the middle."""
        board, values, goals = self.board, self.shown.values, set(self.board.goal_indices.tolist())
        value_size = self.cell * 1.1 / len(str(values.max())) if values is not None else 0
        for index in np.flatnonzero(~board.walls).tolist():
            if index in goals:
                continue
            row, column = self.sheet.position(index)
            ground = "#{:02X}{:02X}{:02X}".format(*self.shown.colours[index])
            text: dict[str, Any] = {"color": palette.ink_on(ground), "ha": "center", "zorder": 5}
            text |= {"va": "center_baseline", "in_layout": False}
            value = "" if values is None or values[index] < 0 else str(values[index])
            if self.shown.path:  # which may pass under the number
                text["path_effects"] = [withStroke(linewidth=3, foreground=ground)]
            if board.is_maze and value_size > 5 and self.cell >= 16:
                self.ax.text(column, row, value, size=min(self.font, value_size), **text)
            elif not board.is_maze:
                self.ax.text(column, row, str(board.jumps.flat[index]), size=self.font, **text)
            if value and self.has_corners:
                text |= {"ha": "right", "va": "baseline", "size": min(self.cell * 0.22, 10)}
                self.ax.text(column + 0.44, row + 0.42, value, **text)

    def _sinks(self) -> None:
        if self.shown.sinks is not None and self.is_roomy and self.shown.sinks.any():
            rows, columns = self.sheet.position(np.flatnonzero(self.shown.sinks))
            shift = 0 if self.board.is_maze else 0.31
            cross: dict[str, Any] = {
                "marker": "X",
                "mfc": palette.INK,
                "mec": palette.PAPER,
                "ls": "",
            }
            self.ax.plot(columns + shift, rows + shift, ms=self.cell * 0.27, mew=0.5, **cross)
            self.keys.append(Line2D([], [], label="sink", ms=9, **cross))

    def _path(self) -> None:
        path = np.array(self.shown.path, dtype=np.intp)
        if len(path) < 2:
            return
        usual_jump = np.median(np.hypot(*np.diff(self.sheet.position(path)))) * self.cell
        is_seen = self.is_roomy or usual_jump > 12
        has_arrows = is_seen and len(path) <= _MOST_ARROWS and not self.board.is_maze
        is_line = self.board.is_maze or len(path) > 2000 or not is_seen
        trim = 0.3 if has_arrows and self.is_roomy else 0
        ends = self.sheet, path[:-1], path[1:]
        curves = arcs(*ends, straight=is_line, trim=trim, inward=not self.is_roomy)
        width = float(np.clip(self.cell / 22, 1.6 if len(path) < 2000 else 0.6, 2.2))
        look: dict[str, Any] = {
            "color": palette.INK,
            "linewidth": width,
            "zorder": 3,
            "clip_on": False,
        }
        look |= {"path_effects": [withStroke(linewidth=width + 1.6, foreground=palette.PAPER)]}
        if has_arrows:
            for curve in curves:
                head = {"arrowstyle": "-|>", "mutation_scale": 4 + 4.5 * width}
                self.ax.add_patch(FancyArrowPatch(path=Path(curve), **head, **look))  # type: ignore[arg-type]
        elif is_line:
            self.ax.plot(*np.concatenate([curves[:1, 0], curves[:, -1]]).T, **look)
        else:
            self.ax.add_collection(LineCollection(list(curves), **look))
        self.overhang = max(0.0, -0.5 - float(curves[..., 1].min())) * self.cell
        self.keys.append(Line2D([], [], color=palette.INK, lw=2, label=self.shown.path_label))

    def _starts_and_goals(self) -> None:
        board = self.board
        outlined: dict[str, Any] = {"mec": palette.INK, "ls": "", "clip_on": False, "zorder": 6}
        starts = distinct(board.start_indices)
        is_crowded = len(starts) > _MOST_NAMES
        size = 3 if is_crowded and not self.is_roomy else float(np.clip(self.cell * 0.32, 11, 17))
        if len(starts):
            label = "start (+ if shared)" if len(starts) < len(board.start_indices) else "start"
            self.keys.append(
                Line2D([], [], marker="o", ms=9, mfc=palette.PAPER, label=label, **outlined)
            )
            shift = 0.3 if self.has_corners else 0
            self._mark(
                starts, shift, marker="o", ms=size, mfc=palette.PAPER, mew=size / 12, **outlined
            )
            for index, name in (
                start_marks(board.start_indices.tolist()).items() if size > 3 else ()
            ):
                row, column = self.sheet.position(index)
                font = {"size": size * (0.62 if len(name) == 1 else 0.44), "weight": "bold"}
                centred = {
                    "ha": "center",
                    "va": "center_baseline",
                    "color": palette.INK,
                    "zorder": 7,
                }
                self.ax.text(column - shift, row - shift, name, font | centred)
        size = self.cell * 0.62 if self.is_roomy else 16 if len(board.goal_indices) < 50 else 6
        star: dict[str, Any] = {"marker": "*", "mfc": palette.PAPER, **outlined}
        self._mark(board.goal_indices, 0, ms=min(max(size, 6), 34), mew=1.1, **star)
        self.keys.append(Line2D([], [], ms=12, label="goal", **star))

    def _mark(self, cells: Ints, shift: float, **look: Any) -> None:
        rows, columns = self.sheet.position(cells)
        self.ax.plot(columns - shift, rows - shift, rasterized=len(cells) > 2000, **look)

    def _frame(self) -> None:
        ax, sheet = self.ax, self.sheet
        ax.spines[:].set_visible(False)
        ax.grid(False)
        ax.tick_params(length=0, labelsize=9, labelcolor=palette.MUTED, pad=4)
        for axis, side in ((ax.xaxis, sheet.width), (ax.yaxis, sheet.height)):
            bins = max(1, min(int(side * self.cell / 18), 12 if side < 100 else 5))
            ticks = MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10]).tick_values(
                0, max(side - 1, 1)
            )
            axis.set_ticks([tick for tick in ticks if 0 <= tick < side and sheet.slices == 1])
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        if is_sliced := 1 < sheet.slices <= 100:
            self._slice_names()
        lift = 8 + max(10 * is_sliced, min(self.overhang, 20))
        # As the label of an axis, the subtitle pushes up any title, the user's own included.
        above = ax.secondary_xaxis("top")
        above.set_ticks([])
        above.spines[:].set_visible(False)
        above.set_xlabel(self.shown.subtitle, labelpad=lift, size=10.5, color=palette.INK)
        pad = 5 if self.shown.subtitle else lift
        ax.set_title(self.shown.title, pad=pad, size=13, weight="bold", color=palette.INK)

    def _slice_names(self) -> None:
        """In the gap above each slice, or on its corner where the gap is too narrow."""
        sheet = self.sheet
        look: dict[str, Any] = {"size": min(9, self.cell * 0.8), "color": palette.MUTED}
        look["va"] = "bottom" if self.cell >= 8 else "top"
        if self.cell < 8:
            look |= {"size": 7, "bbox": {"fc": palette.PAPER, "lw": 0, "pad": 1}}
        for number in range(sheet.slices):
            row, column = sheet.position(number * sheet.rows * sheet.columns)
            self.ax.text(column - 0.5, row - 0.55, f"slice {number}", look)

    def _key(self) -> None:
        ax, shown, drop = self.ax, self.shown, 20.0
        has_jumps = self.is_roomy and not self.board.is_maze
        aside = " (the small numbers)" if self.has_corners else " (the numbers are the jumps)"
        if shown.scale is not None:

            def under_board(*_: object) -> Bbox:
                ax.apply_aspect()
                point, box = ax.figure.dpi / 72, ax.bbox
                width = min(self.width, 260) * point
                bar = Bbox.from_bounds(
                    box.x0 + (box.width - width) / 2, box.y0 - 33 * point, width, 9 * point
                )
                return bar.transformed(ax.figure.transSubfigure.inverted())

            holder = ax.inset_axes((0, -0.1, 1, 0.05))
            holder.set_axes_locator(under_board)
            whole = MaxNLocator(
                10 if shown.scale.get_clim()[1] < 100 else 4, integer=True, steps=[1, 2, 5, 10]
            )
            bar = ax.figure.colorbar(
                shown.scale, holder, orientation="horizontal", ticks=whole, format="{x:,.0f}"
            )
            bar.set_label(shown.scale_label + aside * has_jumps, size=9.5)
            holder.tick_params(which="both", length=0, labelsize=9)
            holder.spines[:].set_visible(False)
            drop += 44
        longest = max(len(key.get_label()) for key in self.keys)
        room = max(1, int(max(self.width, 300) / (5.2 * longest + 30)))
        rows = -(-len(self.keys) // room)
        ax.legend(
            handles=self.keys,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=self._shifted(-drop),
            ncols=-(-len(self.keys) // rows),
            frameon=False,
            fontsize=9.5,
            handlelength=1.2,
            handletextpad=0.5,
            columnspacing=1.2,
            borderaxespad=0,
        )

    def _shifted(self, points: float) -> Any:
        return offset_copy(self.ax.transAxes, self.ax.figure, y=points, units="points")  # type: ignore[arg-type]
