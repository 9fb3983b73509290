"""Heatmaps as matplotlib figures. pyplot is never loaded, so no display or global state is used."""

import io
from collections.abc import Sequence
from typing import Any, BinaryIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from jumpgraph import progress
from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.errors import JumpgraphError
from jumpgraph.files import FilePath, extension, replacing
from jumpgraph.layout import Sheet
from jumpgraph.views.plots.heatmaps import Heatmap, bare, heatmap
from jumpgraph.views.plots.panel import STRETCH_FROM, Panel

_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot(
    board: Board | Analysis,
    kind: str = "distance",
    *,
    ax: Axes | None = None,
    player: str | None = None,
) -> Axes:
    """Draw a "distance", "reach", "classes" or "components" heatmap, and return its Axes.

    Without `ax` it is drawn on a new figure that pyplot does not know of: a notebook shows it,
    and `.figure.savefig(...)` saves it. `player` picks whose path or reach is shown.

    >>> plot(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "classes").get_title()
    'Classes'
    """
    analysis = _drawable(board)
    shown = heatmap(analysis, kind, player)
    if ax is not None:
        _make_room_for_key(ax, inches=1.1 if shown.scale else 0.55)
        Panel(ax, analysis.board, shown).draw()
        return ax
    figure = _figure(analysis.board, [shown])
    vars(figure.axes[0])["_repr_png_"] = lambda: _png(figure)
    return figure.axes[0]


def save_plot(
    board: Board | Analysis,
    path: FilePath,
    kinds: Sequence[str] = ("distance",),
    *,
    player: str | None = None,
) -> None:
    """Save one panel for each of `kinds`, side by side, as a .png, .svg or .pdf.

    >>> save_plot(Board([[2, 1, 1, 0]]), folder / "board.svg", ["distance", "classes"])
    """
    format, analysis = extension(path, _UNDATED), _drawable(board)
    kinds = [kinds] if isinstance(kinds, str) else kinds
    figure = _figure(analysis.board, [heatmap(analysis, kind, player) for kind in kinds])
    with replacing(path) as file:
        save_figure(figure, file, format, dpi=200, bbox_inches="tight", pad_inches=0.15)


def save_figure(figure: Figure, file: BinaryIO, format: str, **options: Any) -> None:
    """Save a figure so that the same figure gives the same bytes."""
    progress.report("Drawing")
    with matplotlib.rc_context({"svg.hashsalt": "jumpgraph", "pdf.fonttype": 42}):
        figure.savefig(file, format=format, metadata=_UNDATED[format], **options)


def preview(subject: Board | Analysis) -> bytes | None:
    """The picture with which a Board or an Analysis shows itself in a notebook."""
    analysis = analyze(subject)
    if len(analysis.board.shape) > 3:
        return None
    shown = bare(subject) if isinstance(subject, Board) else heatmap(analysis, "distance", None)
    return _png(_figure(analysis.board, [shown]))


def _drawable(board: Board | Analysis) -> Analysis:
    analysis = analyze(board)
    if (dimensions := len(analysis.board.shape)) > 3:
        raise JumpgraphError(
            f"a plot shows up to 3 dimensions, and this board has {dimensions}; "
            "export it as csv to draw the slices that you need"
        )
    return analysis


def _make_room_for_key(ax: Axes, inches: float) -> None:
    """Take the key's height from the user's Axes, as a colour bar would, unless a layout does."""
    if ax.figure.figure.get_layout_engine() is None:
        left, bottom, width, height = ax.get_position(original=True).bounds
        taken = min(inches * ax.figure.dpi / ax.figure.bbox.height, height / 2)
        ax.set_position((left, bottom + taken, width, height - taken * 1.08))
        ax.set_in_layout(True)


def _figure(board: Board, panels: list[Heatmap]) -> Figure:
    """Panels side by side, in more rows where they are wide. Sizes are in inches."""
    sheet = Sheet(board.shape)
    cell = min(0.72, 9.5 / sheet.width, 6.0 / sheet.height)
    width, height = cell * sheet.width, cell * sheet.height
    if max(width, height) > STRETCH_FROM * min(width, height):
        width, height = max(width, 0.8), max(height, 0.8)
    across, down = max(width, 4.2) + 0.9, height + 2.6
    is_stacked = width > 3 * height and width > 4.2
    columns, rows = (1, len(panels)) if is_stacked else (len(panels), 1)
    if len(panels) == 4 and across > 1.2 * down and not is_stacked:
        columns = rows = 2
    figure = Figure((across * columns, down * rows), facecolor="white")
    for number, shown in enumerate(panels):
        row, column = divmod(number, columns)
        left, bottom = (column + 0.5) * across - width / 2, (rows - row) * down - height - 0.85
        scale = across * columns, down * rows
        box = left / scale[0], bottom / scale[1], width / scale[0], height / scale[1]
        Panel(figure.add_axes(box), board, shown).draw()
    return figure


def _png(figure: Figure) -> bytes:
    file = io.BytesIO()
    save_figure(figure, file, "png", dpi=84, bbox_inches="tight")
    return file.getvalue()
