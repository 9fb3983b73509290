"""Playbacks as an animated GIF, side by side. Steps are folded into a capped number of frames."""

import itertools
import math
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import BinaryIO

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from jumpgraph import palette, progress
from jumpgraph.layout import Sheet
from jumpgraph.views.animation.playback import Playback, Scene
from jumpgraph.views.plots.arcs import arcs

MOST_FRAMES = 100

_FINE = 2  # frames are drawn this much larger and then reduced, which smooths their edges
_MARGIN, _HEADER, _FOOTER = 22 * _FINE, 34 * _FINE, 74 * _FINE
_TREE = "#7C8591"


def write_gif(playbacks: Sequence[Playback], file: BinaryIO) -> None:
    last = max(playback.length for playback in playbacks) - 1
    stops = sorted({round(step) for step in np.linspace(0, last, MOST_FRAMES)})
    side = 460 if len(playbacks) == 1 else 340
    films = [_Film(playback, side * _FINE).frames(stops) for playback in playbacks]
    frames = []
    for number, panels in enumerate(zip(*films, strict=True)):
        progress.report("Drawing frames", number / len(stops))
        frames.append(Image.fromarray(np.hstack([np.asarray(p.reduce(_FINE)) for p in panels])))
    colours = _shared_colours()
    first, *rest = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]
    pause = min(500, max(100, 15_000 // len(frames))) // 10 * 10
    durations = [800] + [pause] * (len(frames) - 2) + [3000]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _shared_colours() -> Image.Image:
    """One table for all frames, so nothing shimmers: each colour, and its blends with the inks."""
    grounds = [*palette.STATE.values(), *palette.GROUPS, palette.WALL, palette.PAPER, _TREE]
    blends = {
        tuple(np.rint(blend).astype(int).tolist()): None
        for ground in grounds
        for ink in (palette.INK, palette.PAPER)
        for blend in np.linspace(palette.rgb(ground), palette.rgb(ink), 6)
        if not 245 < blend.min() < 255  # Pillow would take such a tint for white itself
    }
    table = Image.new("P", (1, 1))
    table.putpalette(list(itertools.chain(*blends)))
    return table


@cache
def _font(size: int, weight: str = "") -> ImageFont.FreeTypeFont:
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return ImageFont.truetype(str(fonts / f"DejaVuSans{weight}.ttf"), max(size, 1))


class _Film:
    """The frames of one playback. Lengths are in fine pixels."""

    def __init__(self, playback: Playback, side: int) -> None:
        self.playback, self.board = playback, playback.analysis.board
        self.sheet = sheet = Sheet(self.board.shape)
        cell = min(80 * _FINE, int(1.5 * side) // sheet.width, side // sheet.height)
        self.cell = max(cell // _FINE, 2) * _FINE
        self.width = max(sheet.width * self.cell, side) + 2 * _MARGIN
        self.corner = np.array(
            [(self.width - sheet.width * self.cell) // 4 * 2, _HEADER + _MARGIN // 2]
        )
        self.bottom = int(self.corner[1]) + sheet.height * self.cell + _MARGIN + 4 * _FINE

    def frames(self, stops: list[int]) -> Iterator[Image.Image]:
        scene, changes, played = Scene(self.playback), self.playback.changes(), 0
        ground = Image.new("RGB", (self.width, self.bottom + _FOOTER), palette.PAPER)
        pen = ImageDraw.Draw(ground)
        self._heading(pen)
        self._axes(pen)
        stale = set(range(self.board.size))
        for stop in stops:
            for change in itertools.islice(changes, stop + 1 - played):
                scene.apply(change)
                stale.update(change.looks)
            played = stop + 1
            for index in stale:
                colour = palette.WALL if self.board.walls.flat[index] else scene.look(index).colour
                pen.rectangle(self._box(index, _FINE * (self.cell > 16)), colour)
            stale.clear()
            frame = ground.copy()
            self._overlay(ImageDraw.Draw(frame), scene)
            yield frame

    def _heading(self, pen: ImageDraw.ImageDraw) -> None:
        font = _font(17 * _FINE, "-Bold")
        pen.text((self.width / 2, _HEADER / 2), self.playback.title[:30], palette.INK, font, "mm")
        font, swatch, y = _font(11 * _FINE), 11 * _FINE, self.bottom + _FOOTER - 15 * _FINE
        widths = [
            font.getlength(meaning) + 2.3 * swatch for meaning in self.playback.legend.values()
        ]
        x = (self.width - sum(widths) + swatch) / 2
        for (state, meaning), width in zip(self.playback.legend.items(), widths, strict=True):
            pen.rectangle((x, y - swatch / 2, x + swatch, y + swatch / 2), palette.STATE[state])
            pen.text((x + 1.4 * swatch, y), meaning, palette.INK, font, "lm")
            x += width
        if self.playback.has_groups and self.cell >= 30 * _FINE:
            key = f"#n: component; lower corner: {self.playback.notes}"
            pen.text((self.width / 2, y - 16 * _FINE), key, palette.INK, font, "mm")

    def _axes(self, pen: ImageDraw.ImageDraw) -> None:
        """The numbers of the rows and columns, by which the sentences name cells."""
        sheet, (left, top), font = self.sheet, self.corner.tolist(), _font(10 * _FINE)
        every = next(n for n in (1, 2, 5, 10, 20) if n * self.cell >= 18 * _FINE)
        for at in range(max(sheet.height, sheet.width)):
            middle = (at + 0.5) * self.cell
            row, column = at % (sheet.rows + 1), at % (sheet.columns + 1)
            if at < sheet.height and row < sheet.rows and row % every == 0:
                pen.text((left - 3 * _FINE, top + middle), str(row), _TREE, font, "rm")
            if at < sheet.width and column < sheet.columns and column % every == 0:
                place = left + middle, top + sheet.height * self.cell + 3 * _FINE
                pen.text(place, str(column), _TREE, font, "mt")

    def _labels(self, pen: ImageDraw.ImageDraw, scene: Scene) -> None:
        """Components, whose colours repeat, and the labels that led to them."""
        is_roomy = self.cell >= 30 * _FINE
        font = _font(int(self.cell * (0.21 if is_roomy else 0.45)))
        for index, look in scene.looks.items():
            (x, y), ink = self._centre(index), palette.ink_on(look.colour)
            if is_roomy:
                x, edge = x + 0.45 * self.cell, 0.34 * self.cell
                pen.text((x, y - edge), f"#{look.group}" * (look.group >= 0), ink, font, "rm")
                pen.text((x, y + edge), look.note, ink, font, "rm")
            elif look.group >= 0 and self.board.is_maze and self.cell >= 12 * _FINE:
                pen.text((x, y), str(look.group), ink, font, "mm")

    def _overlay(self, pen: ImageDraw.ImageDraw, scene: Scene) -> None:
        last, board, cell = scene.last, self.board, self.cell
        if cell >= 8 * _FINE:
            tree = [(look.parent, index) for index, look in scene.looks.items() if look.parent >= 0]
            self._jumps(pen, tree, _TREE, _FINE, heads=False)
        bold = list(itertools.pairwise(last.path)) + ([last.move] if last.move else [])
        heaviest = 3 * _FINE if board.is_maze or len(bold) < 8 else 3  # many arcs hide the numbers
        self._jumps(pen, bold, palette.INK, max(_FINE, min(cell // 9, heaviest)), not board.is_maze)
        if last.focus >= 0:
            pen.rectangle(
                self._box(last.focus, 0), outline=palette.INK, width=max(_FINE, cell // 18)
            )

        goals = set(board.goal_indices.tolist())
        if not board.is_maze and cell >= 12 * _FINE:
            font = _font(int(cell * min(0.45, 1.05 / len(str(board.jumps.max())))))
            for index in set(np.flatnonzero(~board.walls).tolist()) - goals:
                ink = palette.ink_on(scene.look(index).colour)
                pen.text(self._centre(index), str(board.jumps.flat[index]), ink, font, "mm")
        if self.playback.has_groups:
            self._labels(pen, scene)
        for index in goals:
            star = _font(max(int(cell * 0.7), 18 * _FINE))
            pen.text(
                self._centre(index),
                "★",
                palette.INK,
                star,
                "mm",
                stroke_width=_FINE,
                stroke_fill=palette.PAPER,
            )
        tokens = {index: look.token for index, look in scene.looks.items() if look.token}
        for index, name in (self.playback.starts | tokens).items():
            x, y = (at - (0 if board.is_maze else 0.3 * cell) for at in self._centre(index))
            radius = max(cell * (0.34 if board.is_maze else 0.17), 7 * _FINE)
            pen.ellipse(
                (x - radius, y - radius, x + radius, y + radius), palette.PAPER, palette.INK, _FINE
            )
            pen.text(
                (x, y),
                name,
                palette.INK,
                _font(int(radius * 1.3 / math.sqrt(len(name))), "-Bold"),
                "mm",
            )

        lines = textwrap.wrap(
            last.sentence, self.width // (15 * _FINE // 2), max_lines=3, placeholder="…"
        )
        for number, line in enumerate(lines):
            place = self.width / 2, self.bottom + (number * 16 + 6) * _FINE
            pen.text(place, line, palette.INK, _font(13 * _FINE), "mm")

    def _jumps(
        self,
        pen: ImageDraw.ImageDraw,
        moves: list[tuple[int, int]],
        colour: str,
        width: int,
        heads: bool,
    ) -> None:
        if not moves:
            return
        sources, targets = np.array(moves).T
        straight = self.board.is_maze
        curves = arcs(self.sheet, sources, targets, straight=straight, trim=0 if straight else 0.3)
        for curve in ((curves + 0.5) * self.cell + self.corner).tolist():
            pen.line([tuple(point) for point in curve], colour, width)
            if heads:
                before, tip = complex(*curve[-2]), complex(*curve[-1])
                back = (before - tip) / abs(before - tip) * 3.6 * width
                corners = (tip - back * 0.3, tip + back * (0.8 + 0.48j), tip + back * (0.8 - 0.48j))
                pen.polygon([(corner.real, corner.imag) for corner in corners], colour)

    def _box(self, index: int, gap: int) -> tuple[int, int, int, int]:
        row, column = self.sheet.position(index)
        left, top = int(self.corner[0]) + column * self.cell, int(self.corner[1]) + row * self.cell
        return left, top, left + self.cell - 1 - gap, top + self.cell - 1 - gap

    def _centre(self, index: int) -> tuple[float, float]:
        left, top, right, bottom = self._box(index, 0)
        return (left + right) / 2, (top + bottom) / 2
