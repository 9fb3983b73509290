"""Plots as matplotlib figures. pyplot is never loaded, so no display or global state is used."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, BinaryIO, NamedTuple

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import Colormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.arguments import open_indices
from jumpgraph.board import Board, CellLike
from jumpgraph.support import progress
from jumpgraph.support.choices import PLOT_KINDS, check_choice
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath, extension, replacing
from jumpgraph.support.words import printable, quoted
from jumpgraph.views.plots.board_graph import check_graph, draw_graph
from jumpgraph.views.plots.heatmaps import heatmap
from jumpgraph.views.plots.panel import STRETCH_FROM, Panel, Style, path_to_show
from jumpgraph.views.sheet import Sheet

MOST_DPI = 1200

_PRINT_DPI = 600
_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


class _Drawing(NamedTuple):
    """A plot that is ready to draw, and the width and height in inches that suit it."""

    draw: Callable[[Axes], None]
    width: float
    height: float


def plot(
    board: Board | Analysis,
    kind: str = "distance",
    *,
    ax: Axes | None = None,
    player: str | None = None,
    values: Any = None,
    cmap: str | Colormap | None = None,
    vmin: float | None = None,
    vmax: float | None = None,
    path: bool | Iterable[CellLike] = True,
    legend: bool = True,
    title: bool | str = True,
) -> Axes:
    """Draw one plot, in the style of your rcParams, and return its Axes.

    Parameters
    ----------
    kind
        A heatmap of "distance", "reach", "classes", "components" or "rivals"; the bare
        "board"; its "graph"; or the "condensation".
    ax
        Without it, the plot gets a new figure that pyplot does not know of. A notebook shows it,
        and `.figure.savefig(...)` saves it.
    player
        Whose path, reach or rivals are shown.
    values
        Numbers of your own to colour the cells by: shaped like the board, a dictionary or a Series
        by cell, or flat for the open cells or for all.
    cmap, vmin, vmax
        As for `imshow`. They apply to plots with a colour bar.
    path, title
        Your own cells or text, in the place of ours; or False for none.
    legend
        False leaves out the key and the colour bar.

    Examples
    --------
    >>> plot(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "classes").get_title()
    'Classes'
    """
    if vmin is not None and vmax is not None and vmin > vmax:
        raise JumpgraphError(f"vmin ({vmin}) must not be above vmax ({vmax})")
    if not (ax is None or isinstance(ax, Axes)):
        raise JumpgraphError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    analysis = analyze(board)
    own: bool | tuple[int, ...] = path is not None and path is not False
    if own and path is not True:  # it may be a path of some other graph, so only its cells count
        own = tuple(open_indices(path, np.zeros_like(analysis.board.walls), "cell").tolist())
    style = Style(_colour_map(cmap), vmin, vmax, own, legend, title, _likely_dpi(ax))
    drawing = _drawing(analysis, kind, player, values, style)
    if ax is not None:
        drawing.draw(ax)
        vars(ax)["get_tightbbox"] = partial(_box_with_margins, ax)
        return ax
    figure = _figure([drawing])
    vars(figure.axes[0])["_repr_png_"] = partial(_png, figure)
    return figure.axes[0]


def _box_with_margins(ax: Axes, *arguments: Any, **options: Any) -> Any:
    """A layout measures the margins of a board that does not yet fill its slot, and so cuts off
    the title and the key once it does. To a layout, this board fills its slot."""
    box: Any = type(ax).get_tightbbox(ax, *arguments, **options)
    if box is None or not options.get("for_layout_only"):
        return box
    slot = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return Bbox(box.get_points() + (slot.get_points() - ax.bbox.get_points()) * (0, 1))


def save_plot(
    board: Board | Analysis,
    path: FilePath,
    kinds: Sequence[str] = ("distance",),
    *,
    player: str | None = None,
    cmap: str | Colormap | None = None,
    dpi: float = 200,
    show_path: bool = True,
) -> None:
    """Save a plot for each of `kinds`, side by side, as a .png, .svg or .pdf. It ignores rcParams.

    >>> save_plot(Board([[2, 1, 1, 0]]), folder / "board.svg", ["distance", "graph"])
    """
    format = extension(path, _UNDATED)
    analysis = analyze(board)
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if not kinds or not 10 <= dpi <= MOST_DPI:
        raise JumpgraphError(f"a figure needs at least one kind, and a dpi from 10 to {MOST_DPI:,}")
    style = Style(
        _colour_map(cmap), path=show_path, dpi=dpi if format == "png" else max(dpi, _PRINT_DPI)
    )
    drawings = [_drawing(analysis, kind, player, None, style) for kind in kinds]
    with house_style(), replacing(path) as file:
        save_figure(_figure(drawings), file, format, dpi=dpi, bbox_inches="tight", pad_inches=0.15)


@contextmanager
def house_style(words: str = "") -> Iterator[None]:
    """Figures look the same whatever a matplotlibrc says, and have the same bytes each time.

    `words` are the user's own, which may need another font.
    """
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {"svg.hashsalt": "jumpgraph", "pdf.fonttype": 42, "axes.titleweight": "bold"}
        )
        matplotlib.rcParams["font.family"] = fonts_for(words)
        yield


def fonts_for(words: str) -> list[str]:
    """The usual font, and then those of this machine that have what it lacks."""
    fonts = ["DejaVu Sans"]
    missing = _not_in(font_manager.findfont(fonts[0]), printable(words))
    for file in sorted(font_manager.findSystemFonts()) if missing else ():
        with suppress(RuntimeError, OSError):  # such as a font of coloured bitmaps
            if (rest := _not_in(file, missing)) != missing:
                fonts.append(_enlisted(file))
                missing = rest
    if missing:
        cause = f"no font on this machine has {quoted(missing)}"
        raise JumpgraphError(f"cannot print {quoted(words, 60)}: {cause}; install one that does")
    return fonts


@cache
def _enlisted(font_file: str) -> str:
    """Its name. matplotlib's list may be older than the font, and it may have only one weight."""
    entry = font_manager.ttfFontProperty(font_manager.get_font(font_file))
    font_manager.fontManager.ttflist += [replace(entry, weight=weight) for weight in (400, 700)]
    return entry.name


def _not_in(font_file: str, words: str) -> str:
    font = font_manager.get_font(font_file)
    return "".join(char for char in words if not font.get_char_index(ord(char)))


def save_figure(figure: Figure, file: BinaryIO, format: str, **options: Any) -> None:
    progress.report("Drawing")
    whole = io.BytesIO()  # matplotlib's PDF writer does not survive a write that fails
    figure.savefig(whole, format=format, metadata=_UNDATED[format], **options)
    file.write(whole.getbuffer())


def preview(subject: Board | Analysis) -> bytes | None:
    """The picture with which a Board or an Analysis shows itself in a notebook."""
    if len(analyze(subject).board.shape) > 3:
        return None
    ax = plot(subject, "board" if isinstance(subject, Board) else "distance")
    return bytes(vars(ax)["_repr_png_"]())


def _likely_dpi(ax: Axes | None) -> float:
    """It is known only when the figure is saved. A user's own figure may be meant for print."""
    settings = (matplotlib.rcParams[name] for name in ("figure.dpi", "savefig.dpi"))
    dpi = max(setting for setting in settings if setting != "figure")
    return float(dpi if ax is None else max(dpi, ax.figure.dpi, _PRINT_DPI))


def _colour_map(cmap: str | Colormap | None) -> Colormap | None:
    if cmap is None or isinstance(cmap, Colormap):
        return cmap
    by_lower_case = {name.lower(): name for name in matplotlib.colormaps}
    if (
        name := cmap if cmap in matplotlib.colormaps else by_lower_case.get(str(cmap).lower())
    ) is None:
        raise JumpgraphError(
            f"matplotlib has no colour map {quoted(str(cmap))}; try viridis or Greys"
        )
    return matplotlib.colormaps[name]


def _drawing(
    analysis: Analysis, kind: str, player: str | None, values: Any, style: Style
) -> _Drawing:
    check_choice(kind, PLOT_KINDS, "kinds")
    board = analysis.board
    sheet = Sheet(analysis.board.shape)
    place = None if player is None else board.place_of(player)
    if values is not None and kind in ("graph", "condensation"):
        raise JumpgraphError(f"values colour a heatmap, and not the {kind}")
    is_own_path = isinstance(style.path, tuple)
    if kind == "condensation":
        if is_own_path:
            raise JumpgraphError("the condensation has no cells to draw a path on")
        from jumpgraph.views.plots import condensation  # which loads networkx

        layouts = condensation.lay_out(analysis)
        best = condensation.best_fit(layouts, 4, 3)
        draw = partial(condensation.draw_condensation, analysis=analysis, place=place, style=style)
        return _Drawing(
            partial(draw, layouts=layouts), *_inches(*best.size, cell=0.72, most=(20, 14))
        )
    if len(board.shape) > 3:
        raise JumpgraphError(
            f"a plot shows up to 3 dimensions, and this board has {len(board.shape)}; "
            "export it as csv to draw the slices that you need"
        )
    if kind == "graph":
        check_graph(board)
        size = _inches(
            sheet.width + 0.4,
            sheet.height + 0.4,
            cell=0.9,
            most=(20, 11) if sheet.width > 12 else (9, 9),
        )
        return _Drawing(lambda ax: draw_graph(ax, analysis, place, style), *size)
    shown = heatmap(analysis, kind, place, values)
    path = path_to_show(analysis, place, style) if is_own_path or kind == "distance" else None
    size = _inches(sheet.width, sheet.height, cell=0.8, most=(10, 6))
    return _Drawing(lambda ax: Panel(ax, analysis, shown, style).draw(path), *size)


def _inches(
    width: float, height: float, cell: float, most: tuple[float, float]
) -> tuple[float, float]:
    cell = min(cell, most[0] / width, most[1] / height)
    least = 0.8 if max(width, height) > STRETCH_FROM * min(width, height) else 0
    return max(cell * width, least), max(cell * height, least)


def _figure(drawings: list[_Drawing]) -> Figure:
    """Plots side by side, or one above the other where they are wide."""
    text = matplotlib.rcParams["font.size"] / 10  # the margins hold text
    is_stacked = any(drawing.width > max(3 * drawing.height, 4) for drawing in drawings)
    tallest = max(drawing.height for drawing in drawings)
    scales = [1 if is_stacked else tallest / drawing.height for drawing in drawings]
    widths = [max(d.width * scale, 3.4 * text) for d, scale in zip(drawings, scales, strict=True)]
    heights = [max(drawing.height, 1.1 * text) for drawing in drawings]
    if is_stacked:
        size = max(widths) + 1.1 * text, sum(heights) + 1.45 * text * len(drawings)
        grid: dict[str, Any] = {"nrows": len(drawings), "height_ratios": heights}
    else:
        size = sum(widths) + 1.3 * text * len(drawings), max(heights) + 1.45 * text
        grid = {"ncols": len(drawings), "width_ratios": widths}
    figure = Figure(size, layout=ConstrainedLayoutEngine(w_pad=0.12, compress=True))
    slots = figure.subplots(squeeze=False, **grid)
    for drawing, ax in zip(drawings, slots.flat, strict=True):
        drawing.draw(ax)
    return figure


def _png(figure: Figure) -> bytes:
    file = io.BytesIO()
    save_figure(figure, file, "png", dpi=84, bbox_inches="tight")
    return file.getvalue()
