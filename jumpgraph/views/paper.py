"""The printed page that sheets, keys and booklets share: black on white, in points from its top."""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from jumpgraph.board import Board, Cell, Cells
from jumpgraph.support.files import FilePath, replacing
from jumpgraph.support.words import printable
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.plots.figures import house_style
from jumpgraph.views.sheet import heads

SIZES = {"a4": (595.28, 841.89), "letter": (612, 792)}
MARGIN = 48
LEADING = 1.35  # the distance between lines, in sizes of the type

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Page:
    def __init__(self, paper: str = "a4") -> None:
        width, height = SIZES[paper]
        self.figure = Figure((width / 72, height / 72), facecolor="white")
        self.area = Box(MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN)
        flipped = Affine2D().scale(1 / 72, -1 / 72).translate(0, height / 72)
        self._points = flipped + self.figure.dpi_scale_trans

    def text(
        self, x: float, y: float, words: str, size: float, room: float = np.inf, **look: Any
    ) -> None:
        """One line, whose middle is at `y`. It shrinks until it fits in `room`."""
        words = printable(words)
        size = min(size, room / max(width_of(words, 1, look.get("weight", "normal")), 0.1))
        baseline = y + 0.36 * size
        self.figure.text(
            x, baseline, words, size=size, transform=self._points, parse_math=False, **look
        )

    def paragraph(self, x: float, y: float, words: str, size: float, room: float) -> float:
        """Lines below `y`. Return where they end."""
        for line in wrapped(words, size, room):
            self.text(x, y + size * LEADING / 2, line, size)
            y += size * LEADING
        return y

    def lines(self, lines: Sequence[Sequence[Point]], width: float, **look: Any) -> None:
        look = {"color": "black", "capstyle": "projecting"} | look
        self.figure.add_artist(
            LineCollection(lines, linewidths=width, transform=self._points, **look)
        )

    def rules(self, xs: Sequence[float], ys: Sequence[float], width: float) -> None:
        """A grid, in a stronger frame."""
        down = [[(x, ys[0]), (x, ys[-1])] for x in xs]
        across = [[(xs[0], y), (xs[-1], y)] for y in ys]
        self.lines(down[1:-1] + across[1:-1], width)
        self.lines([down[0], down[-1], across[0], across[-1]], 2.2 * width)

    def board(self, board: Board, box: Box, *, numbered: bool = False, path: Cells = ()) -> float:
        """At the top of a box, with the start in a circle and G on the goal. Return where it ends.

        `numbered` names the rows and the columns. `path` is drawn in.
        """
        diagram = Diagram(board)
        rows, columns = board.shape
        edge = 14 if numbered else 0
        side = min(80, (box.width - edge) / columns, (box.height - edge) / rows)
        left = box.left + (box.width + edge - side * columns) / 2
        xs = left + side * np.arange(columns + 1)
        ys = box.top + edge + side * np.arange(rows + 1)

        def middle(cell: Sequence[int]) -> Point:
            return xs[cell[1]] + side / 2, ys[cell[0]] + side / 2

        corners = side * np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
        walls = [middle(cell) + corners for cell in board.cells_at(np.flatnonzero(diagram.walls))]
        self.figure.add_artist(PolyCollection(walls, color="black", lw=0, transform=self._points))
        thin = min(0.9, side / 28)
        if diagram.has_thin_walls:
            for strokes in (diagram.thin_walls, diagram.doors, heads(diagram.doors, 0.16)):
                self.lines((middle((0, 0)) + side * strokes).tolist(), min(2, side / 10))
        else:
            self.rules(xs.tolist(), ys.tolist(), thin)
        has_line = bool(path) and not diagram.has_arcs
        if has_line:
            look = {"capstyle": "round", "joinstyle": "round"}
            if diagram.has_thin_walls:  # which a black line would pass for
                self.lines([list(map(middle, path))], side / 3, color="0.65", **look)
            else:
                self.lines([list(map(middle, path))], side / 7, **look)
        radius = (0.34 if diagram.has_thin_walls else 0.41) * side
        for cell in (board.starts[0], *(board.goals if has_line else ())):
            disc = Circle(middle(cell), radius, fc="white", ec="black", lw=2 * thin, zorder=2.5)
            self.figure.add_artist(disc).set_transform(self._points)
        self._cells(diagram, middle, side)
        for number, cell in enumerate(() if has_line else path[1:], start=1):
            self._step_number(number, middle(cell), side)
        for column in range(columns if numbered else 0):
            self.text(middle((0, column))[0], ys[0] - 8, str(column), min(9, side / 2), ha="center")
        for row in range(rows if numbered else 0):
            self.text(xs[0] - 5, middle((row, 0))[1], str(row), min(9, side / 2), ha="right")
        return float(ys[-1])

    def _cells(self, diagram: Diagram, middle: Callable[[Cell], Point], side: float) -> None:
        size = side * min(0.46, 0.95 / max(diagram.digits, 1))
        for cell in diagram.open_cells():
            if text := diagram.label(cell, goal="G") or "S" * (cell in diagram.starts):
                weight = "bold" if text.isalpha() else "normal"
                self.text(
                    *middle(diagram.board.cell_at(cell)), text, size, ha="center", weight=weight
                )

    def _step_number(self, number: int, middle: Point, side: float) -> None:
        x, y = np.subtract(middle, 0.3 * side)
        disc = Circle((x, y), 0.19 * side, color="black", lw=0, zorder=2.5)
        self.figure.add_artist(disc).set_transform(self._points)
        self.text(
            x, y, str(number), 0.26 * side, 0.32 * side, ha="center", color="white", weight="bold"
        )

    def table(
        self,
        rows: Sequence[Sequence[str]],
        widths: Sequence[float],
        heights: Sequence[float],
        box: Box,
    ) -> None:
        """The first row is the heading. `widths` and `heights` are shares of the box."""
        xs = box.left + box.width * np.cumsum([0, *widths]) / sum(widths)
        ys = box.top + box.height * np.cumsum([0, *heights]) / sum(heights)
        self.rules(xs.tolist(), ys.tolist(), 0.5)
        for number, (y, height, row) in enumerate(zip(ys, np.diff(ys), rows, strict=False)):
            for x, end, text in zip(xs, xs[1:], row, strict=False):
                self._entry(Box(x + 3, y, end - x - 6, height), text, is_heading=not number)

    def _entry(self, box: Box, text: str, is_heading: bool) -> None:
        """In smaller type, and on more lines, until it fits."""
        size = min(9, 0.7 * box.height)
        while 1.1 * size * len(lines := wrapped(text, size, box.width)) > 0.95 * box.height:
            size *= 0.95
        for number, line in enumerate(lines if text else ()):
            y = box.top + box.height / 2 + (number - (len(lines) - 1) / 2) * 1.1 * size
            self.text(box.left, y, line, size, box.width, weight="bold" if is_heading else "normal")


def wrapped(words: str, size: float, room: float) -> list[str]:
    """A priority, as in `(2,3) f=4`, stays with its cell."""
    lines: list[str] = []
    for word in re.split(r" (?![fgh]=)", words):
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def width_of(text: str, size: float, weight: str = "normal") -> float:
    return size * sum(_width_of_character(character, weight) for character in text)


@cache
def _width_of_character(character: str, weight: str) -> float:
    """Between two bars, since a blank alone has no width."""
    font = FontProperties(size=100, weight=weight)
    between, _, _ = text_to_path.get_text_width_height_descent(f"|{character}|", font, False)
    bars, _, _ = text_to_path.get_text_width_height_descent("||", font, False)
    return float(between - bars) / 100


def write_pdf(pages: Iterable[Page], path: FilePath, title: str) -> None:
    """Give the pages as a generator: then they are made in the house style, and one at a time."""
    with house_style(title), replacing(path) as file:
        with PdfPages(whole := io.BytesIO(), metadata={"CreationDate": None}) as pdf:
            for page in pages:
                pdf.savefig(page.figure)
        file.write(whole.getbuffer())
