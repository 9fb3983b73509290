"""Pictures as students' own programs draw them give the same maze or a refusal, never another."""

import io
import itertools
from collections import Counter

import numpy as np
import pytest
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageOps

import jumpgraph as jg
from tests.formats import drawn
from tests.formats.pictures.test_files import file_of


def board_of(kind, rng):
    rows, columns = rng.integers(4, 11, 2).tolist()
    if kind == "perfect":
        maze = drawn.maze_of(rows, columns, rng)
        walls = np.ones((2 * rows + 1, 2 * columns + 1), bool)
        walls[1::2, 1::2] = False
        walls[2:-1:2, 1::2], walls[1::2, 2:-1:2] = maze.across[1:-1], maze.down[:, 1:-1]
    else:
        walls = rng.random((2 * rows, 2 * columns)) < 0.27
        walls = np.pad(walls, int(kind == "walled field"), constant_values=True)
    start, goal = rng.choice(np.argwhere(~walls), 2, replace=False)
    return jg.Board(~walls, walls=walls, starts=[start], goals=[goal])


def tiles(board, rng, wall="black", floor="white", line=None, has_dots=False):
    pitch, gap = int(rng.integers(12, 33)), int(rng.integers(1, 3)) * bool(line)
    ends = gap * int(rng.integers(2))
    image = Image.new("RGB", [side * pitch + ends for side in board.shape[::-1]], line or floor)
    pen = ImageDraw.Draw(image)
    for cell in np.ndindex(board.shape):
        box = np.array([cell[::-1]] * 2) * pitch + [[gap], [pitch - 1]]
        mark = {board.starts[0]: "red", board.goals[0]: "blue"}.get(cell)
        ground = wall if board.walls[cell] else floor
        pen.rectangle(box.ravel().tolist(), ground if has_dots else mark or ground)
        if mark and has_dots:
            pen.ellipse((box + np.array([[3], [-3]])).ravel().tolist(), mark)
    return image


def in_a_window(image, bar):
    window = ImageOps.expand(image, (0, 28, 0, 0), bar)
    ImageDraw.Draw(window).text((30, 8), "pygame window", "white" if bar < "#8" else "black")
    return window


def mesh(board, rng, edges):
    figure = Figure(dpi=80)
    ax = figure.subplots()
    ax.pcolormesh(board.walls, cmap=ListedColormap(["white", "black"]), edgecolors=edges, lw=0.8)
    for (row, column), colour in ((board.starts[0], "red"), (board.goals[0], "blue")):
        ax.plot(column + 0.5, row + 0.5, "o", color=colour, ms=5)
    ax.set(aspect="equal", ylim=(len(board.walls), 0))
    ax.set_axis_off()
    figure.savefig(file := io.BytesIO())
    return Image.open(file).convert("RGB")


def with_colours(*colours, **options):
    return lambda board, rng: tiles(board, rng, *colours, **options)


READABLE = {
    "plain": tiles,
    "dots": with_colours(has_dots=True),
    "light lines": with_colours("black", "white", "lightgrey"),
    "white lines": with_colours("black", "white", "white"),
    "grey lines": with_colours("black", "white", "grey", has_dots=True),
    "black lines": with_colours("black", "white", "black"),
    "grey walls": with_colours("#969696", "white", "black"),
    "green on cream": with_colours("#1a5c1a", "#fff8dc", "#dddddd"),
    "pcolormesh": lambda board, rng: mesh(board, rng, "lightgrey"),
}
AWKWARD = {
    "dark floor": with_colours("white", "black"),
    "dark floor with dots": with_colours("white", "black", has_dots=True),
    "dark floor with lines": with_colours("white", "black", "#444444"),
    "dark theme": with_colours("#5a5a6e", "#14141e"),
    "dark window": lambda board, rng: in_a_window(tiles(board, rng), "#2b2b2b"),
    "light window": lambda board, rng: in_a_window(tiles(board, rng), "#e8e8e8"),
    "margin": lambda board, rng: ImageOps.expand(tiles(board, rng), 24, "white"),
    "frame": lambda b, rng: ImageOps.expand(ImageOps.expand(tiles(b, rng), 20, "white"), 20),
}
SEEDS = (0, 1, 2, 3, 5, 107)


def fate_of(data, is_right):
    try:
        return "right" if is_right(jg.parse_board(data)) else "wrong"
    except jg.BoardError:
        return "refused"


@pytest.mark.slow
@pytest.mark.parametrize("style", READABLE | AWKWARD)
def test_tiles_give_their_board_or_a_refusal(style):
    fates = {}
    for kind, seed in itertools.product(["perfect", "walled field", "open field"], SEEDS):
        board = board_of(kind, rng := np.random.default_rng(seed))
        data = file_of((READABLE | AWKWARD)[style](board, rng), ["PNG", "PNG", "JPEG"][seed % 3])
        fates[kind, seed] = fate_of(data, board.__eq__)
    assert [case for case, fate in fates.items() if fate == "wrong"] == []
    assert style in AWKWARD or Counter(fates.values())["right"] >= 0.8 * len(fates), fates


ROOMS = {
    "wide": lambda image: image.resize((2 * image.width, image.height), Image.Resampling.NEAREST),
    "dark": ImageOps.invert,
    "framed": lambda image: ImageOps.expand(image, 2),
}


@pytest.mark.parametrize("style", ROOMS)
def test_rooms_give_their_maze_or_a_refusal(style):
    for seed, thickness, margin in itertools.product(SEEDS, (2, 7), (0, 18)):
        maze = drawn.maze_of(3 + seed % 7, 4 + seed % 7, seed)
        data = file_of(ROOMS[style](drawn.in_pixels(maze, 20, thickness, margin)))
        assert fate_of(data, lambda board, maze=maze: drawn.is_the_same(board, maze)) != "wrong"


def test_a_maze_without_a_path_is_answered():
    board = jg.parse_board("#######\n#S.#..#\n##.#.##\n#..#.G#\n#######")
    picture = tiles(board, np.random.default_rng(1), line="grey")
    assert jg.parse_board(file_of(picture, "WEBP", lossless=True)) == board


def test_odd_exif_data_does_no_harm():
    board = board_of("perfect", rng := np.random.default_rng(1))
    entry = b"\x01\x12\x00\x02\xff\xff\xff\xff\0\0\0\x09"
    for exif in (b"Exif\0\0nonsense", b"Exif\0\0MM\0*\0\0\0\x08\0\x09" + entry):
        assert jg.parse_board(file_of(tiles(board, rng), exif=exif)) == board


def test_the_format_picture_reads_the_pixels_of_any():
    pixels = np.full((30, 40), 255, dtype=np.uint8)
    pixels[:20, 15:25], pixels[3, 30] = 0, 130
    data, ends = file_of(Image.fromarray(pixels)), {"starts": [(0, 0)], "goals": [(0, 39)]}
    with pytest.raises(jg.BoardError, match="add --input-format picture"):
        jg.parse_board(data, **ends)
    assert jg.solve(jg.parse_board(data, format="picture", **ends)) == ("A", 79)


def painted(rows, colours):
    pixels = np.array([[colours[mark] for mark in row] for row in rows.split("/")], dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(pixels.repeat(20, axis=0).repeat(20, axis=1)).save(file, "PNG")
    return file.getvalue()


ENDS = {"S": (255, 0, 0), "G": (0, 0, 255)}


def test_a_dark_floor_without_a_border_is_refused():
    rows = "S......../.###.###./.#.....#./.###.####/...#.#.../##.#####./........G"
    with pytest.raises(jg.BoardError, match="no maze is found"):
        jg.parse_board(painted(rows, ENDS | {".": (0, 0, 0), "#": (255, 255, 255)}))


def test_a_blue_goal_is_seen_among_navy_walls():
    rows = "#########/#S..#...#/#.#.#.#.#/#.#...#.#/#.#####.#/#...#..G#/#########"
    picture = painted(rows, ENDS | {"#": (0, 0, 128), ".": (255, 255, 255)})
    assert jg.parse_board(picture).goals == ((5, 7),)
