"""Playbacks as an animated GIF, side by side. Steps are folded into a capped number of frames."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from jumpgraph.support import progress
from jumpgraph.teaching.animation.clock import Clock
from jumpgraph.teaching.animation.playback import Playback, Scene
from jumpgraph.teaching.animation.stamping import Lettering, Tiles, is_plain_text
from jumpgraph.teaching.animation.still import Still, figure_for
from jumpgraph.views import palette

MOST_FRAMES = 100
_UNCHANGED = 255  # a place in the table of colours that no colour has
_LONGEST_FRAME = 655_350  # milliseconds: the format has 16 bits for hundredths of a second


def write_gif(playbacks: Sequence[Playback], file: BinaryIO, delay: int | None) -> None:
    """`delay` is in milliseconds a frame."""
    clock = Clock(playbacks)
    stops = sorted({round(step) for step in np.linspace(0, clock.ticks - 1, MOST_FRAMES)})
    pause = min(500, max(100, 15_000 // len(stops))) if delay is None else max(delay, 20)
    pauses = [max(pause, 800), *[pause // 10 * 10] * (len(stops) - 2), max(pause, 3000)]
    colours = _shared_colours()

    # Pillow can leave out what repeats too, but it is slow, and lets a frame's time overflow.
    images: list[Image.Image] = []
    durations: list[int] = []
    before: Any = _UNCHANGED
    for picture, pause in zip(_pictures(playbacks, clock, stops), pauses, strict=True):
        frame = np.asarray(picture.quantize(palette=colours, dither=Image.Dither.NONE))
        is_unchanged = frame == before
        if is_unchanged.all():
            durations[-1] = min(durations[-1] + pause, _LONGEST_FRAME)
            continue
        images.append(Image.fromarray(np.where(is_unchanged, np.uint8(_UNCHANGED), frame)))
        images[-1].putpalette(colours.palette or [])
        durations.append(min(pause, _LONGEST_FRAME))
        before = frame
    options: dict[str, Any] = {"loop": 0, "optimize": False, "transparency": _UNCHANGED}
    first, *rest = images
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, **options)


def _pictures(
    playbacks: Sequence[Playback], clock: Clock, stops: list[int]
) -> Iterator[Image.Image]:
    """One at each of these ticks. Each is drawn over the one before."""
    figure, stills = figure_for(playbacks)
    camera = _Camera(FigureCanvasAgg(figure), stills)
    scenes = list(map(Scene, playbacks))
    changes = [playback.changes() for playback in playbacks]
    shown = [clock.changes_of(run) for run in range(len(playbacks))]
    counts = [[own[min(stop, len(own) - 1)] + 1 for own in shown] for stop in stops]
    for frame, (before, after) in enumerate(itertools.pairwise([[0] * len(shown), *counts])):
        progress.report("Drawing frames", frame / len(stops))
        for run, (still, scene) in enumerate(zip(stills, scenes, strict=True)):
            for change in itertools.islice(changes[run], after[run] - before[run]):
                scene.apply(change)
            still.show(scene, scene.last.sentence)
        yield camera.picture()


class _Camera:
    """Takes pictures of stills. What never moves is drawn only once."""

    def __init__(self, canvas: Any, stills: Sequence[Still]) -> None:
        self.canvas = canvas
        moving = [artist for still in stills for artist in still.moving]
        for artist in [*moving, *(still.cells for still in stills)]:
            artist.set_animated(True)
        canvas.draw()
        self.ground = np.array(canvas.buffer_rgba())
        self.tiles = [Tiles(still.cells) for still in stills]
        self.film = Image.new("RGB", canvas.get_width_height())
        self.drawn = [artist for artist in moving if not is_plain_text(artist)]
        self.letterings = [Lettering(artist) for artist in moving if is_plain_text(artist)]

    def picture(self) -> Image.Image:
        for tiles in self.tiles:
            tiles.stamp(self.ground)
        pixels = self.canvas.buffer_rgba()
        np.asarray(pixels)[:] = self.ground
        for artist in self.drawn:
            self.canvas.figure.draw_artist(artist)
        self.film.frombytes(pixels, "raw", "RGBX")
        for lettering in self.letterings:
            lettering.stamp(self.film)
        return self.film


def _shared_colours() -> Image.Image:
    """One table for all frames, so nothing shimmers: each colour, and its blends with the inks."""
    grounds = [*palette.STATE.values(), *palette.GROUPS, palette.WALL, palette.PAPER]
    grounds += [palette.PATH, palette.FAULT, *palette.TERRAIN]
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
