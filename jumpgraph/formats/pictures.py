"""Mazes as PNG and BMP pictures, a pixel to a cell."""

import io
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import BmpImagePlugin, Image, ImageChops, ImageOps, PngImagePlugin

from jumpgraph.board import Board, Ints, Mask
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import Kind, Table
from jumpgraph.support.words import cell_name, counted

_WHAT_WE_READ = (
    "jumpgraph reads a maze from a PNG or BMP file with a pixel for each cell: "
    "dark walls, light floor, red starts and blue goals"
)
_PALETTE = {"floor": (255, 255, 255), "wall": (0, 0, 0), "start": (255, 0, 0), "goal": (0, 0, 255)}


class _Colours(NamedTuple):
    dark: Mask
    light: Mask
    red: Mask
    green: Mask
    blue: Mask


def read(data: bytes, source: Source) -> Table:
    image = _decoded(data, source)
    colours = _colours_of(image)
    if (strange := ~np.logical_or.reduce(colours)).any():
        row, column = divmod(int(strange.argmax()), image.width)
        colour = "#" + np.asarray(image)[row, column].tobytes().hex()
        pixel = f"the pixel at {cell_name((row, column))} has the colour {colour}"
        raise source.error(None, f"{pixel}, which means nothing; {_WHAT_WE_READ}")

    walls = colours.dark
    starts, goals, doubts = _ends(colours, source)
    if _has_thick_corridors(walls):
        cause = "the corridors are wider than a pixel; each pixel is a cell, so moves are pixels"
        players = ", and each pixel of the start is a player" if len(starts) > 1 else ""
        doubts += source.doubt(None, cause + players)
    parts = {"walls": walls, "starts": starts, "goals": goals}
    return Table(Kind.PICTURE, (~walls).astype(np.int8), parts, doubts=doubts)


def _decoded(data: bytes, source: Source) -> Image.Image:
    """The picture as a viewer shows it: upright, in RGB, and on white where it is transparent."""
    if not re.match(rb"\x89PNG|BM", data):
        raise source.error(None, f"this is no PNG or BMP file; {_WHAT_WE_READ}")
    # Not `Image.open`, whose own limit on the pixels is not ours.
    opener = BmpImagePlugin.BmpImageFile if data[:2] == b"BM" else PngImagePlugin.PngImageFile
    try:
        image: Image.Image = opener(io.BytesIO(data))
        too_large = source.shape_fault(None, (image.height, image.width))
        if not too_large:
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except (OSError, SyntaxError, ValueError, EOFError):
        raise source.error(None, "the picture is damaged, or cut short") from None
    if too_large:
        raise too_large
    if image.mode.startswith("I"):  # grey in 16 bits, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _colours_of(image: Image.Image) -> _Colours:
    """Middle grey, yellow, orange, cyan and purple are none of ours."""
    hue, saturation, value = image.convert("HSV").split()
    is_colourful: Mask = np.asarray(ImageChops.multiply(saturation, value)) >= 70
    brightness = np.asarray(image.convert("L"))

    def near(middle: int, reach: int) -> Mask:
        """The pixels whose hue is within so many degrees of another."""
        degrees = np.linspace(0, 360, 256)
        is_near: Mask = np.abs((degrees - middle + 180) % 360 - 180) <= reach
        return is_colourful & is_near.take(np.asarray(hue))

    return _Colours(
        dark=~is_colourful & (brightness < 112),
        light=~is_colourful & (brightness > 144),
        red=near(0, 20),
        green=near(120, 40),
        blue=near(225, 32),
    )


def _ends(colours: _Colours, source: Source) -> tuple[Ints, Ints, Doubts]:
    """The cells of the starts and of the goals. What the picture does not show, the user must."""
    starts, green, goals = map(np.argwhere, (colours.red, colours.green, colours.blue))
    doubts: Doubts = ()
    if len(green):
        if len(goals) or not len(starts):
            pixel = f"the pixel at {cell_name(green[0])} is green"
            rule = "which is a start only if the goal is red and nothing is blue"
            raise source.error(None, f"{pixel}, {rule}; {_WHAT_WE_READ}")
        goals = starts
        starts = green
        if source.starts is None or source.goals is None:
            doubts = source.doubt(None, "green is read as the start, and red as the goal")

    if len(starts) or len(goals):
        lack = "no pixel is blue" if len(starts) else "no pixel is red"
    else:
        gaps = _gaps_in_border(colours.dark)
        lack = f"no pixel is red or blue, and the border has {counted(len(gaps), 'gap')}, not 2"
        if len(gaps) == 2:
            starts, goals = gaps
    needed = ["--start"] if source.starts is None and not len(starts) else []
    needed += ["--goal"] if source.goals is None and not len(goals) else []
    if needed:
        raise source.error(None, f"{lack}; add {' and '.join(needed)} (from 0, row first)")
    return starts, goals, doubts


def _gaps_in_border(walls: Mask) -> list[Ints]:
    """The cells of each run of floor along the border, in reading order."""
    rows, columns = walls.shape
    across = np.arange(columns - 1)
    down = np.arange(rows - 1) * columns
    last = walls.size - 1
    ring = np.concatenate([across, columns - 1 + down, last - across, last - columns + 1 - down])
    if min(rows, columns) == 1 or not walls.flat[ring].any():
        return []
    ring = np.roll(ring, -int(walls.flat[ring].argmax()))  # so that no gap is cut in two
    runs = np.split(ring, np.flatnonzero(np.diff(walls.flat[ring])) + 1)
    gaps = sorted(map(np.sort, runs[1::2]), key=lambda gap: int(gap[0]))
    return [np.column_stack(np.divmod(gap, columns)) for gap in gaps]


def _has_thick_corridors(walls: Mask) -> bool:
    """Whether the inner walls are lines, and hardly any floor is squeezed between two of them."""
    inner = walls[1:-1, 1:-1]
    above, below = walls[:-2, 1:-1], walls[2:, 1:-1]
    left, right = walls[1:-1, :-2], walls[1:-1, 2:]
    squeezed = ~inner & ((above & below) | (left & right))
    alone = inner & ~(above | below | left | right)
    count = np.count_nonzero(inner)
    return bool(count >= 8 and np.count_nonzero(squeezed | alone) < count / 100)


def encoded(board: Board, extension: str) -> bytes:
    """A flat maze as a PNG file, or as a BMP file for that extension."""
    roles = list(_PALETTE)
    pixels: NDArray[np.uint8] = board.walls.astype(np.uint8)
    pixels.flat[board.start_indices] = roles.index("start")
    pixels.flat[board.goal_indices] = roles.index("goal")
    colours = np.array(list(_PALETTE.values()), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(colours[pixels]).save(file, "BMP" if extension == ".bmp" else "PNG")
    return file.getvalue()
