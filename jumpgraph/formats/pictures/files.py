"""Mazes as pictures: a pixel to a cell, or rooms or blocks of any size."""

import io
import math
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageChops, ImageFilter

from jumpgraph.board import Board, Cell, Mask
from jumpgraph.formats.rooms import Rooms, ends_of, gaps_in_border, has_narrow_corridors
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.support.words import cell_name, counted, shape_name

if TYPE_CHECKING:
    from jumpgraph.formats.pictures.axes import Lattice

_WHAT_WE_READ = (
    "jumpgraph reads a picture of an upright maze of equal rooms or blocks, "
    "with dark walls on a light floor, a red start and a blue goal"
)
_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "WEBP", "TIFF")
_TURNS = dict(  # by the orientation in a camera's EXIF data
    zip(range(2, 9), map(Image.Transpose, (0, 3, 1, 5, 4, 6, 2)), strict=True)
)
_SAMPLE = 1500  # pixels a side, that show whether each is a cell
_MOST_PIXELS = 13_000_000  # in which a lattice is looked for. A larger picture is reduced
_PALETTE = {"floor": (255, 255, 255), "wall": (0, 0, 0), "start": (255, 0, 0), "goal": (0, 0, 255)}


class _Colours(NamedTuple):
    dark: Mask
    light: Mask
    red: Mask
    green: Mask
    blue: Mask
    colourful: Mask
    of_walls: Mask  # colourful too, but no mark


def read(data: bytes, source: Source) -> Table:
    image, is_plain_rgb = _decoded(data, source)
    may_be_ours = is_plain_rgb and _has_only_our_colours(image)
    if may_be_ours:
        colours = _colours_of(image, may_have_coloured_walls=False)
        are_marks_small = not (_has_patch(colours.red) and _has_patch(colours.blue))
        if source.format or are_marks_small or has_narrow_corridors(colours.dark):
            return _by_pixels(colours, source)
    elif (is_fine := _has_a_pixel_a_cell(image)) or source.format:
        colours = _colours_of(image, may_have_coloured_walls=True)
        return _by_pixels(_without_margin(colours) if is_fine else colours, source)

    from jumpgraph.formats.pictures.lattice import find_lattice  # which loads scipy

    factor = math.ceil(math.sqrt(image.width * image.height / _MOST_PIXELS))
    image = image.reduce(factor)
    colours = _colours_of(image, may_have_coloured_walls=not may_be_ours)
    if lattice := find_lattice(_ink_of(image, colours), colours.colourful):
        return _on_lattice(lattice, colours, factor, source)
    advice = "If each pixel is a cell, add --input-format picture"
    raise source.error(None, f"no maze is found in this picture; {_WHAT_WE_READ}. {advice}")


def _has_a_pixel_a_cell(image: Image.Image) -> bool:
    """Its colours are sharp, and its corridors a pixel wide."""
    left, top = (max(side - _SAMPLE, 0) // 2 for side in image.size)
    sample = image.crop((left, top, image.width - left, image.height - top))
    colours = _colours_of(sample, may_have_coloured_walls=True)
    ink = _ink_of(sample, colours)
    is_sharp = np.logical_or.reduce(colours[:5]).all() and not ((ink > 64) & (ink < 192)).any()
    return bool(is_sharp and has_narrow_corridors(colours.dark))


def _by_pixels(colours: _Colours, source: Source) -> Table:
    red, green, blue = (list(map(tuple, np.argwhere(mask).tolist())) for mask in colours[2:5])
    walls = colours.dark
    ends, doubts = _ends(red, green, blue, gaps_in_border(walls), source)
    layout = ("a pixel for each cell",)
    jumps = (~walls).astype(np.int8)
    return Table(FileKind.PICTURE, jumps, ends | {"walls": walls}, layout=layout, doubts=doubts)


def _on_lattice(lattice: "Lattice", colours: _Colours, factor: int, source: Source) -> Table:
    walls = lattice.walls
    if isinstance(walls, Rooms):
        noun, gaps, parts = "rooms", walls.gaps(), {"exits": walls.exits()}
    else:
        noun, gaps, parts = "blocks", gaps_in_border(walls), {"walls": walls}
    red, green, blue = (_marked(mask, lattice, gaps) for mask in colours[2:5])
    ends, doubts = _ends(red, green, blue, gaps, source)
    pitch = " by ".join(dict.fromkeys(f"{factor * axis.pitch:.3g}" for axis in lattice.axes))
    layout = (f"{shape_name(walls.shape)} {noun}", f"{pitch} pixels apart")
    jumps = np.ones(walls.shape, dtype=np.int8)
    return Table(FileKind.PICTURE, jumps, ends | parts, layout=layout, doubts=doubts)


def _marked(colour: Mask, lattice: "Lattice", gaps: list[Cell]) -> list[Cell]:
    """The cell under the middle of each patch. Specks and a drawn solution are no marks."""
    from scipy import ndimage

    pitch = min(axis.pitch for axis in lattice.axes)
    boxes = ndimage.find_objects(ndimage.label(colour, np.ones((3, 3)))[0])
    if _is_a_line(boxes, pitch):  # a mark of its colour is where it is much thicker
        depth = ndimage.distance_transform_edt(colour)
        thick = depth > 1.5 * np.median(ndimage.maximum_filter(depth, 7)[colour]) + 0.5
        boxes = ndimage.find_objects(ndimage.label(ndimage.binary_dilation(thick, iterations=2))[0])
    last = np.subtract(lattice.walls.shape, 1)
    cells = set()
    for box in boxes:
        if colour[box].sum() < 0.01 * pitch**2:
            continue
        under = lattice.cell_at(tuple((side.start + side.stop - 1) / 2 for side in box))
        cell = tuple(np.clip(under, 0, last).tolist())
        if cell == under or (cell in gaps and np.abs(np.subtract(cell, under)).max() <= 2):
            cells.add(cell)
    return sorted(cells)


def _is_a_line(boxes: list[tuple[slice, ...]], pitch: float) -> bool:
    """Whether patches are long, or follow each other closely as dashes do."""
    spans = np.array([[(side.start, side.stop) for side in box] for box in boxes[:500]])
    if not len(spans):
        return False
    sides = np.ptp(spans, axis=2)
    middles = spans[sides.prod(axis=1) >= 0.002 * pitch**2].mean(axis=2)
    are_close = np.abs(middles[:, None] - middles).max(axis=2, initial=0) < 1.5 * pitch
    return bool(sides.max() > 2.5 * pitch or (are_close.sum(axis=1) > 1).sum() > 4)


def _decoded(data: bytes, source: Source) -> tuple[Image.Image, bool]:
    """The picture as a viewer shows it: upright, in RGB, and on white where it is transparent.

    Also whether it is stored as `encoded` stores one.
    """
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # ours is another
    turn = None
    try:
        with warnings.catch_warnings(action="ignore"):  # about its EXIF data
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if not (too_large := source.shape_fault(None, (image.height, image.width))):
                image.load()
                with suppress(Exception):  # odd data fails in many ways, and then turns nothing
                    turn = _TURNS.get(image.getexif()[ExifTags.Base.Orientation])
    except Exception:  # each format has errors of its own
        raise source.error(None, "this is no picture, or it is damaged or cut short") from None
    finally:
        Image.MAX_IMAGE_PIXELS = limit
    if too_large:
        raise too_large
    is_plain_rgb = image.mode == "RGB" and image.format in ("PNG", "BMP")
    if image.mode.startswith("I"):  # grey in 16 bits, which Pillow would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        coloured = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(coloured, mask=coloured)
    image = image if image.mode == "RGB" else image.convert("RGB")
    return image if turn is None else image.transpose(turn), is_plain_rgb


def _colours_of(image: Image.Image, *, may_have_coloured_walls: bool) -> _Colours:
    """Yellow, orange, cyan and purple are none of ours."""
    hue, saturation, value = image.convert("HSV").split()
    chroma = np.asarray(ImageChops.multiply(saturation, value))
    is_colourful: Mask = chroma >= 70
    brightness = np.asarray(image.convert("L"))

    def near(middle: float, reach: int) -> Mask:
        """The pixels whose hue is within so many degrees of another."""
        degrees = np.linspace(0, 360, 256)
        is_near: Mask = np.abs((degrees - middle + 180) % 360 - 180) <= reach
        return is_colourful & is_near.take(np.asarray(hue))

    of_walls = np.zeros_like(is_colourful)
    is_tinted = is_colourful | ((chroma >= 35) & (brightness < 128))
    if may_have_coloured_walls and _are_walls(is_tinted, brightness):
        of_walls = near(np.bincount(np.asarray(hue)[is_tinted]).argmax() * 360 / 255, 25)
        of_walls &= chroma < np.median(chroma[is_tinted]) + 80  # a blue goal in navy walls
        is_colourful &= ~of_walls
    return _Colours(
        dark=~is_colourful & (brightness < 128),
        light=~is_colourful & (brightness > 144),
        red=near(0, 20),
        green=near(120, 40),
        blue=near(225, 32),
        colourful=is_colourful,
        of_walls=of_walls,
    )


def _are_walls(colour: Mask, brightness: NDArray[np.uint8]) -> bool:
    """Marks and a solution have walls round them. Beside coloured walls there is little ink."""
    if (count := np.count_nonzero(colour)) < 100:
        return False
    halo = Image.fromarray(colour).convert("L").filter(ImageFilter.BoxBlur(2))
    return bool(np.count_nonzero((brightness < 200) & (np.asarray(halo) == 0)) < count / 4)


def _has_only_our_colours(image: Image.Image) -> bool:
    used = {colour for _, colour in image.getcolors(len(_PALETTE)) or ()}
    return {_PALETTE["start"], _PALETTE["goal"]} <= used <= set(_PALETTE.values())


def _has_patch(colour: Mask) -> bool:
    return bool((colour[1:, 1:] & colour[1:, :-1] & colour[:-1, 1:] & colour[:-1, :-1]).any())


def _ink_of(image: Image.Image, colours: _Colours) -> NDArray[np.uint8]:
    """Between the picture's own extremes. Marks are floor, but not a wall that they tint."""
    red, green, blue = image.split()
    value = np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))
    is_mark = colours.colourful & (value > 110)
    if colours.of_walls.any():
        value = np.asarray(image.convert("L"))
    counts = np.bincount(value[~is_mark], minlength=256).cumsum()
    darkest, paper = np.searchsorted(counts, [1, 0.9 * counts[-1]])
    ink_of = np.interp(np.arange(256), [darkest, max(paper, darkest + 40)], [255, 0])
    return np.where(is_mark, np.uint8(0), ink_of.astype(np.uint8)[value])


def _without_margin(colours: _Colours) -> _Colours:
    """If a plain margin lies all round a closed border. A path must not go round the outside."""
    rows, columns = (np.flatnonzero((~colours.light).any(axis=axis)) for axis in (1, 0))
    if not len(rows) or 0 in (rows[0], columns[0]):
        return colours
    inside = _Colours(*(m[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] for m in colours))
    walls = inside.dark
    is_closed = np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]]).mean() > 0.8
    return inside if is_closed else colours


def _ends(
    red: list[Cell], green: list[Cell], blue: list[Cell], gaps: list[Cell], source: Source
) -> tuple[dict[str, Any], Doubts]:
    """The starts and the goals. What the picture does not show, the user must."""
    are_given = source.starts is not None and source.goals is not None
    doubts: Doubts = ()
    if green and not are_given:
        if blue or not red:
            rule = "which is a start only if the goal is red and nothing is blue"
            raise source.error(None, f"{cell_name(green[0])} is green, {rule}; {_WHAT_WE_READ}")
        red, blue = green, red
        doubts = source.doubt(None, "green is read as the start, and red as the goal")
    ends = ends_of(red, blue, gaps)
    needed = ["--start"] if source.starts is None and "starts" not in ends else []
    needed += ["--goal"] if source.goals is None and "goals" not in ends else []
    if needed:
        unmarked = "blue" if red else "red" if blue else "red or blue"
        lack = f"nothing is {unmarked}, and the border has {counted(len(gaps), 'gap')}"
        raise source.error(None, f"{lack}; add {' and '.join(needed)} (from 0, row first)")
    return ends, doubts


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
