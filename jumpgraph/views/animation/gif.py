"""Playbacks as an animated GIF, side by side. Steps are folded into a capped number of frames."""

import itertools
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from jumpgraph.support import palette, progress
from jumpgraph.views.animation.playback import Playback, Scene
from jumpgraph.views.animation.still import figure_for

MOST_FRAMES = 100


def write_gif(playbacks: Sequence[Playback], file: BinaryIO, delay: int | None) -> None:
    """`delay` is in milliseconds a frame. What never moves is drawn only once."""
    last = max(playback.length for playback in playbacks) - 1
    stops = sorted({round(step) for step in np.linspace(0, last, MOST_FRAMES)})
    figure, stills = figure_for(playbacks)
    canvas: Any = FigureCanvasAgg(figure)
    moving = [artist for still in stills for artist in still.moving]
    for artist in moving:
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)
    colours = _shared_colours()
    frames: list[Image.Image] = []
    scenes = list(map(Scene, playbacks))
    changes = [playback.changes() for playback in playbacks]
    for before, stop in itertools.pairwise([-1, *stops]):
        progress.report("Drawing frames", len(frames) / len(stops))
        for still, scene, coming in zip(stills, scenes, changes, strict=True):
            for change in itertools.islice(coming, stop - before):
                scene.apply(change)
            still.show(scene, scene.last.sentence)
        canvas.restore_region(background)
        for artist in moving:
            figure.draw_artist(artist)
        frame = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        frames.append(frame.quantize(palette=colours, dither=Image.Dither.NONE))
    pause = min(500, max(100, 15_000 // len(frames))) if delay is None else max(delay, 20)
    durations = [max(pause, 800), *[pause // 10 * 10] * (len(frames) - 2), max(pause, 3000)]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def _shared_colours() -> Image.Image:
    """One table for all frames, so nothing shimmers: each colour, and its blends with the inks."""
    grounds = [*palette.STATE.values(), *palette.GROUPS, palette.WALL, palette.PAPER, palette.PATH]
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
