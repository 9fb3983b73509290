"""The key of a plot: where it goes, and how small it must be to leave the board its room."""

import math
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties

_LOOK = {"handlelength": 1.1, "handletextpad": 0.5, "columnspacing": 1, "labelspacing": 0.3}
_LOOK |= {"borderpad": 0, "frameon": False}
_SMALLEST = 6  # points
_MOST_HEIGHT = 0.27  # of the room, that a key below the board takes if it can shrink


def add_key(ax: Axes, keys: list[Artist], room: Any, spare_width: float) -> None:
    """Beside the drawing if there is room to spare, and otherwise below it, in few rows."""

    def look() -> dict[str, Any]:
        return {"handles": keys, "fontsize": size, "markerscale": size / usual, **_LOOK}

    usual = points(rcParams["legend.fontsize"])
    size = min(usual, max(room[0] / 21, _SMALLEST))
    widths = np.array([2.6 + 0.52 * len(str(key.get_label())) for key in keys])  # in font sizes
    has_colour_bar = any(image.colorbar for image in ax.images)
    is_tall_enough = room[1] > 1.4 * size * len(keys)
    if spare_width > size * widths.max() and is_tall_enough and not has_colour_bar:
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), borderaxespad=0.8, **look())
        return
    while size > _SMALLEST and 1.3 * size * _rows(widths, room[0] / size) > _MOST_HEIGHT * room[1]:
        size = max(size - 0.5, _SMALLEST)
    columns = math.ceil(len(keys) / _rows(widths, room[0] / size))
    key = ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, **look())

    def clear_the_axis(label: Any) -> None:
        """It lies below the ticks, and below any label that the user gives the axis."""
        ticks = points(rcParams["xtick.labelsize"]) if len(ax.get_xticks()) else 0
        words = len(label.get_text().splitlines()) * (1.2 * label.get_size() + ax.xaxis.labelpad)
        key.borderaxespad = 0.8 + (1.2 * ticks + words) / size

    clear_the_axis(ax.xaxis.label)
    ax.xaxis.label.add_callback(clear_the_axis)


def points(size: float | str) -> float:
    return FontProperties(size=size).get_size_in_points()


def _rows(widths: Any, room: float) -> int:
    """The fewest with which the entries fit that width."""

    def width(columns: int) -> float:
        return float(sum(column.max() for column in np.array_split(widths, columns)))

    fitting = (n for n in range(1, len(widths) + 1) if width(n) < room)
    return math.ceil(len(widths) / max(fitting, default=1))
