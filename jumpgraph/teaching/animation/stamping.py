"""Pillow draws the cells and the plain text of a GIF's frames, many times as fast as matplotlib.

The artists still say what stands where, so a frame looks like a still.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeGuard

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.image import AxesImage
from matplotlib.text import Text
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from jumpgraph.views import palette

Font = ImageFont.FreeTypeFont

_LEFT_OF_ANCHOR = {"left": 0, "center": 0.5, "right": 1}  # shares of the line's length
_EMS_TO_BASELINE = {"top": 0.76, "center_baseline": 0.38, "baseline": 0, "bottom": -0.22}
_LINE = 1.2


class Tiles:
    """The cells of a board, with a gap between them where there is room."""

    def __init__(self, cells: AxesImage) -> None:
        self.cells = cells
        rows, columns = cells.get_size()
        left, bottom, right, top = cells.axes.bbox.extents
        height = cells.figure.bbox.height
        side = (right - left) / columns
        self.gap = min(math.ceil(side / 28), 3) if side >= 8 else 0
        lefts = np.linspace(left, right, columns + 1)
        tops = np.linspace(height - top, height - bottom, rows + 1)
        self.xs, self.ys = (np.rint(at + self.gap / 2).astype(int) for at in (lefts, tops))
        self.shown = np.zeros((rows, columns, 4), dtype=np.uint8)

    def stamp(self, ground: NDArray[np.uint8]) -> None:
        """Only the cells that have changed since the last time."""
        colours = self.cells.to_rgba(np.ma.asarray(self.cells.get_array()), bytes=True)
        for row, column in np.argwhere((colours != self.shown).any(axis=2)).tolist():
            down = slice(self.ys[row], self.ys[row + 1] - self.gap)
            across = slice(self.xs[column], self.xs[column + 1] - self.gap)
            ground[down, across] = colours[row, column]
        self.shown = colours


def is_plain_text(artist: Artist) -> TypeGuard[Text]:
    return isinstance(artist, Text) and not (artist.get_bbox_patch() or artist.get_path_effects())


class Lettering:
    """The place and the font of a text are taken once. Its words and its colour may change."""

    def __init__(self, text: Text) -> None:
        figure = text.figure
        self.text = text
        self.font = _font(text.get_fontproperties(), figure.dpi)
        self.x, up = text.get_transform().transform(text.get_unitless_position())
        drop = _EMS_TO_BASELINE[text.get_verticalalignment()] * self.font.size
        self.baseline = figure.bbox.height - up + drop

    def stamp(self, frame: Image.Image) -> None:
        text = self.text
        if text.get_text() and text.get_visible():
            ink = palette.rgb(to_hex(text.get_color()))
            for place, shape in self._words(text.get_text()):
                frame.paste(ink, place, shape)

    def _words(self, text: str) -> Iterator[tuple[tuple[int, int], Image.Image]]:
        space = _word(" ", self.font).advance
        for number, line in enumerate(text.splitlines()):
            words = [_word(word, self.font) for word in line.split(" ")]
            length = sum(word.advance + space for word in words) - space
            x = self.x - _LEFT_OF_ANCHOR[self.text.get_horizontalalignment()] * length
            y = round(self.baseline + number * _LINE * self.font.size)
            for word in words:
                if word.advance:
                    yield (round(x) + word.left, y + word.top), word.shape
                x += word.advance + space


class _Word(NamedTuple):
    shape: Image.Image
    left: int  # from the start of its baseline
    top: int
    advance: float


@lru_cache(32)
def _font(properties: FontProperties, dpi: float) -> Font:
    return ImageFont.truetype(findfont(properties), properties.get_size_in_points() * dpi / 72)


@lru_cache(10_000)
def _word(word: str, font: Font) -> _Word:
    left, top, right, bottom = map(int, font.getbbox(word, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), word, 255, font, anchor="ls")
    return _Word(mask, left, top, font.getlength(word))
