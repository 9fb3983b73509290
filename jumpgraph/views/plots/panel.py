"""Draw one Heatmap on one matplotlib Axes: colours, numbers, marks and the path."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, ListedColormap, NoNorm, to_hex
from matplotlib.image import AxesImage
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from jumpgraph.analysis import Analysis
from jumpgraph.support.words import counted, shape_name
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.headlines import leader_of, path_name
from jumpgraph.views.plots.blocks import Block, block_side, image_of
from jumpgraph.views.plots.canvas import SMALLEST_TEXT, Canvas
from jumpgraph.views.plots.heatmaps import Heatmap, Scale
from jumpgraph.views.sheet import arcs

STRETCH_FROM = 40  # a board this many times longer than wide is not drawn with square cells

_MOST_NUMBERS = 2500
_ROOMY_MAZE = 32  # points a cell. On smaller ones, numbers would break up the path
_CORNER = 0.6  # the size of a number in the corner, against one in the middle
_MOST_BANDS = 24
_LONGEST_PATH = 100_000
_MOST_INK = 0.16  # the share of the board that a whole path may cover


@dataclass(frozen=True)
class Style:
    """The options of `plot` that change how it looks."""

    cmap: Colormap | None = None
    vmin: float | None = None
    vmax: float | None = None
    path: bool | tuple[int, ...] = True  # or the user's own, as row-major indices
    legend: bool = True
    title: bool | str = True
    dpi: float = 100  # of the output


class ShownPath(NamedTuple):
    name: str
    cells: list[int]


def path_to_show(analysis: Analysis, place: int | None, style: Style) -> ShownPath | None:
    """The user's own; or that of the chosen player, or else of the leader."""
    if isinstance(style.path, tuple):
        return ShownPath("path", list(style.path))
    if not style.path or (place := leader_of(analysis) if place is None else place) is None:
        return None
    route = analysis.best_route(int(analysis.board.start_indices[place]))
    return ShownPath(path_name(analysis, place), list(islice(route, _LONGEST_PATH)))


class Panel:
    """Positions are in cells, and sizes in points or as shares of a cell."""

    def __init__(self, ax: Axes, analysis: Analysis, shown: Heatmap, style: Style) -> None:
        self.ax = ax
        self.analysis = analysis
        self.shown = shown
        self.style = style
        self.board = analysis.board
        self.diagram = Diagram(analysis.board)
        self.sheet = sheet = self.diagram.sheet
        self.canvas = canvas = Canvas(ax, sheet.width, sheet.height)
        self.is_long = max(sheet.width, sheet.height) > STRETCH_FROM * min(
            sheet.width, sheet.height
        )
        across, down = (
            canvas.room / (sheet.width, sheet.height) if self.is_long else [canvas.cell] * 2
        )
        self.block: Block = block_side(down, style.dpi), block_side(across, style.dpi)
        self.digit_share = min(
            0.5 if self.diagram.has_arcs else 0.42, 1.05 / max(self.diagram.digits, 1)
        )
        least_cell = SMALLEST_TEXT / self.digit_share if self.diagram.has_numbers else _ROOMY_MAZE
        self.has_numbers = self.board.size <= _MOST_NUMBERS and canvas.cell > least_cell
        notes = shown.notes.tolist() if self.has_numbers and shown.notes is not None else []
        self.notes = [_short(note) for note in notes]
        self.note_share = min(0.36, 1.1 / max([1, *map(len, self.notes)]))
        # If only one number fits, it is the value of the colour.
        fits_both = canvas.cell > max(28, SMALLEST_TEXT / (_CORNER * self.note_share))
        self.has_own_numbers = self.diagram.has_numbers and (fits_both or not self.notes)
        self.numbers: dict[int, Text] = {}
        self.lift = 0.4 if sheet.slices > 1 else 0.0

    def draw(self, path: ShownPath | None) -> None:
        images = self._colours()
        on_path = self._path(path) if path and path.cells else []
        if self.block == (1, 1):
            self.canvas.thin_walls(self.diagram)
        if self.has_numbers:
            self._numbers(images, on_path)
        self._marks()
        self.canvas.number_the_cells(self.sheet)
        shown = self.shown
        self.canvas.finish(
            shown.title, shown.subtitle, self.style.title, self.style.legend, self.lift
        )

    def _colours(self) -> list[AxesImage]:
        shown = self.shown
        sheet = self.sheet
        is_blocks = self.block != (1, 1)
        lacks_numbers = shown.needs_numbers and not self.has_numbers
        scale = shown.scale or (shown.share if is_blocks or lacks_numbers else None)
        images = [self._scale(scale)] if scale else []
        if shown.scale and (self.style.cmap or not shown.scale.cmap):
            shown.keep_apart_from(images[0].get_cmap())
        # A block shows a group only if none of its cells has a value. It is its first cell's.
        groups = np.where(shown.groups < 0, np.nan, shown.groups.astype(np.float32))
        image = image_of(sheet, groups)[:: self.block[0], :: self.block[1]]
        image = (
            np.ma.masked_where(~np.ma.getmaskarray(np.ma.asarray(images[0].get_array())), image)
            if scale
            else image
        )
        if image.count():
            places = np.ma.array(image.filled(0).astype(np.int32), mask=image.mask)
            norm = NoNorm(0, len(shown.colours))  # matplotlib 3.8 clips later frames to this range
            images.append(self._image(places, cmap=ListedColormap(shown.colours), norm=norm))
        drawn = {to_hex(shown.colours[int(place)]) for place in np.unique(image.compressed())[:999]}
        for meaning, colour in shown.legend.items():
            if not is_blocks or colour.lower() in drawn:
                self.canvas.explain(meaning, colour)
        self.ax.set(xlim=(-0.5, sheet.width - 0.5), ylim=(sheet.height - 0.5, -0.5))
        if self.canvas.cell >= 6 and not self.diagram.has_thin_walls:
            look: dict[str, Any] = {"colors": [self.ax.get_facecolor()], "zorder": 1}
            across = self.ax.hlines(np.arange(sheet.height + 1) - 0.5, *self.ax.get_xlim(), **look)
            down = self.ax.vlines(np.arange(sheet.width + 1) - 0.5, *self.ax.get_ylim(), **look)
            for lines in (across, down):
                self.canvas.size(lines, "linewidth", 1 / 28, 0, 2)
        return images

    def _image(self, image: Any, **colours: Any) -> AxesImage:
        bottom, right = np.multiply(image.shape, self.block) - 0.5
        look: dict[str, Any] = {"aspect": "auto" if self.is_long else "equal", "origin": "upper"}
        look |= {"interpolation": "nearest", "interpolation_stage": "rgba"}
        made = self.ax.imshow(image, extent=(-0.5, right, bottom, -0.5), **look, **colours)
        if self.block == (1, 1) and self.canvas.cell < 3:
            self.canvas.fine_images.append(made)
        return made

    def _scale(self, scale: Scale) -> AxesImage:
        style = self.style
        values = image_of(self.sheet, scale.values, self.block)
        cmap = style.cmap or scale.cmap
        low = style.vmin
        high = style.vmax
        label = scale.label
        if self.block != (1, 1):
            label = label if scale.unit == "share" else f"mean {label}".strip()
            label += f" in blocks of {shape_name(self.block)}"
        elif scale.unit == "moves" and cmap and (low, high) == (None, None):
            most = max(int(values.max()), 1)
            if most < _MOST_BANDS and style.cmap is None:  # a band of colour for each number
                cmap = cmap.resampled(most + 1)
                low = -0.5
                high = most + 0.5
        if label and self.notes and self.has_own_numbers:
            label += " (the small numbers)"
        if self.shown.needs_numbers:
            label += " (no room for numbers)" if self.block == (1, 1) else ""
        if scale.unit == "share":
            low, high = low or 0, 1 if high is None else high
        image = self._image(values, cmap=cmap, vmin=low, vmax=high)
        if style.legend:
            place: dict[str, Any] = {"fraction": 0.08, "pad": 0.03, "aspect": 24}
            if self.sheet.width > 4 * self.sheet.height:  # a bar beside it would be too short
                place = {"location": "bottom", "aspect": 40, "shrink": 0.6, "panchor": False}
            bar = self.ax.figure.colorbar(
                image, ax=self.ax, label=label, extend=_clipped_ends(image), **place
            )
            bar.outline.set_visible(False)
            if bar.orientation == "vertical":
                self.canvas.keep_level(bar.ax)
            if scale.unit == "share":
                bar.formatter = PercentFormatter(1)
            elif self.block == (1, 1) and (values == np.floor(values)).all():
                least_ticks = 1 + int(values.min() < values.max())
                bar.locator = MaxNLocator(
                    "auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=least_ticks
                )
                bar.formatter = StrMethodFormatter("{x:,.0f}")
        return image

    def _numbers(self, images: list[AxesImage], on_path: list[int]) -> None:
        """The board's numbers in the middle and notes in the corner; or the notes in the middle."""
        diagram = self.diagram
        canvas = self.canvas
        grounds = np.zeros((self.sheet.height, self.sheet.width, 4))
        for image in images:
            values: Any = np.ma.asarray(image.get_array())
            grounds = np.where(
                np.ma.getmaskarray(values)[..., None], grounds, image.to_rgba(values)
            )
        for index in diagram.open_cells():
            if index in diagram.goals and not (self.has_own_numbers and diagram.number(index)):
                continue
            row, column = self.sheet.position(index)
            ground = to_hex(grounds[row, column])
            look: dict[str, Any] = {"color": palette.ink_on(ground), "least": SMALLEST_TEXT}
            note = self.notes[index] if self.notes else ""
            aside = 0.1 if canvas.cell < 26 and index in diagram.starts else 0  # for its badge
            x, y = column + aside, row + aside
            disc = {"boxstyle": "circle,pad=0.08", "fc": ground, "lw": 0}
            bead: dict[str, Any] = {"bbox": disc}  # on the string of the path
            if self.has_own_numbers:
                behind = bead if index in on_path and not diagram.has_arcs else {}
                self.numbers[index] = canvas.text(
                    x, y, diagram.number(index), 0.85 * self.digit_share, **look, **behind
                )
            if note and self.has_own_numbers:
                look |= {"ha": "right", "va": "baseline"}
                canvas.text(column + 0.45, row + 0.42, note, _CORNER * self.note_share, **look)
            elif note and self.note_share * canvas.cell >= 0.8 * SMALLEST_TEXT:
                look |= bead if index in on_path else {}
                canvas.text(x, y, note, self.note_share, **look)

    def _path(self, path: ShownPath) -> list[int]:
        """Draw as much of the path as leaves the heatmap readable, and return those cells."""
        canvas = self.canvas
        cells = np.array(path.cells)
        lengths = np.hypot(*np.diff(self.sheet.position(cells)))
        is_line = not self.diagram.has_arcs or np.median([*lengths, 0]) * canvas.cell < 6
        area = (
            canvas.room.prod()
            if self.is_long
            else (self.sheet.width + 1) * (self.sheet.height + 1) * canvas.cell**2
        )
        ink = np.cumsum(lengths) * canvas.cell * (1.5 if is_line else 3) / area
        label = path.name
        is_tangled = len(ink) and ink[-1] > _MOST_INK and self.diagram.has_arcs
        if self.style.path is True and (len(cells) == _LONGEST_PATH or is_tangled):
            cells = cells[: max(int(np.searchsorted(ink, _MOST_INK / 3)), 1) + 1]
            label += f", first {counted(len(cells) - 1, 'move')}"
        if len(cells) < 2:
            return []
        if is_line:
            rows, columns = self.sheet.position(cells)
            for colour, share, least in ((palette.PAPER, 0.24, 2.2), (palette.PATH, 0.16, 1.3)):
                (line,) = self.ax.plot(
                    columns, rows, "-", color=colour, zorder=3, solid_capstyle="round"
                )
                canvas.size(line, "linewidth", share, least * canvas.scale, 30 * share)
            self._walls_above_the_path()
        else:
            trim = 0.3 if self.has_numbers else 0
            curves = arcs(
                self.sheet,
                cells[:-1],
                cells[1:],
                straight=False,
                trim=trim,
                inward=not self.has_numbers,
            )
            halo = [
                withStroke(
                    linewidth=min(4.8, max(1.4, canvas.cell / 18) + 1.4), foreground=palette.PAPER
                )
            ]
            for curve in curves:
                canvas.arrow(Path(curve), 2.8, color=palette.PATH, zorder=3, path_effects=halo)
            self.lift = max(self.lift, -0.5 - float(curves[..., 1].min()))
        canvas.explain_line(label, palette.PATH)
        return list(cells.tolist())

    def _walls_above_the_path(self) -> None:
        """On small cells the line is wider than a cell, and would hide the walls that it hugs."""
        walls = self.diagram.walls
        if self.canvas.cell < 3 and self.block == (1, 1) and walls.any():
            image = image_of(self.sheet, np.where(walls, np.float32(1), np.float32("nan")))
            self._image(image, cmap=ListedColormap([self.shown.legend["wall"]]), zorder=3.5)

    def _marks(self) -> None:
        board = self.board
        canvas = self.canvas
        sinks = self.shown.sinks
        has_notes = self.shown.notes is not None and canvas.cell > 20
        is_beside = self.has_numbers and (has_notes or self.diagram.has_numbers)
        if sinks is not None and canvas.cell >= 4:
            rows, columns = self.sheet.position(np.flatnonzero(sinks))
            shift = 0.32 if is_beside else 0
            canvas.mark("sink", columns + shift, rows + shift, 0.26 if is_beside else 0.6, 0)
        names = self.shown.starts
        names = self.diagram.starts if names is None else names
        rows, columns = self.sheet.position(np.array(list(names), dtype=np.intp))
        corner = 0.32 if canvas.cell > 36 else 0.35
        shift = corner if is_beside else 0
        canvas.starts(
            columns - shift, rows - shift, list(names.values()), 0.32 if is_beside else 0.6
        )
        rows, columns = self.sheet.position(board.goal_indices)
        if self.numbers.keys() & self.diagram.goals:  # its price is in the middle
            canvas.mark("goal", columns - corner, rows - corner, 0.44, 11)
        else:
            canvas.mark("goal", columns, rows, 0.62, 14 if len(rows) < 50 else 5)


def _clipped_ends(image: AxesImage) -> str:
    """The ends of its colour bar beyond which an image has values."""
    values: Any = image.get_array()
    low, high = image.get_clim()
    is_below = bool((values < low).any())
    if (values > high).any():
        return "both" if is_below else "max"
    return "min" if is_below else "neither"


def _short(number: float) -> str:
    if np.isnan(number):
        return ""
    if abs(number) < 1e6 and (number.is_integer() or abs(number) >= 100):
        return f"{number:.0f}"
    return f"{number:.3g}" if 10 <= abs(number) < 100 else f"{number:.2g}"
