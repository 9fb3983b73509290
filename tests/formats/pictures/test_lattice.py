"""Pictures whose cells are many pixels wide give the same maze or a refusal, never another."""

import itertools

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import jumpgraph as jg
from tests.formats import drawn
from tests.formats.pictures.test_files import file_of
from tests.helpers import run


def disc(pen, middle, radius, fill):
    x, y = middle
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill)


def resampled(image, rng):
    scale = rng.uniform(0.6, 1.9)
    method = Image.Resampling[rng.choice(["BILINEAR", "BICUBIC", "LANCZOS"])]
    return image.resize([round(side * scale) for side in image.size], method)


def coloured(image, rng):
    walls = rng.choice(["navy", "blue", "darkred", "saddlebrown", "#1f77b4", "#1a5c1a"])
    return ImageOps.colorize(image.convert("L"), walls, rng.choice(["white", "#fff8dc"]))


def watermarked(image, rng):
    mark = Image.new("RGBA", image.size)
    place = rng.uniform(0, 0.5, 2) * image.size
    ImageDraw.Draw(mark).text(tuple(place), "SAMPLE", (90, 90, 90, 70), font_size=image.width / 6)
    return Image.alpha_composite(image.convert("RGBA"), mark).convert("RGB")


FATES = {
    "clean": lambda image, rng: file_of(image, rng.choice(["PNG", "BMP", "GIF"])),
    "resampled": lambda image, rng: file_of(resampled(image, rng)),
    "jpeg": lambda image, rng: file_of(resampled(image, rng), "JPEG", quality=60),
    "blurred": lambda image, rng: file_of(
        image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 1.5)))
    ),
    "coloured": lambda image, rng: file_of(coloured(resampled(image, rng), rng)),
    "watermarked": lambda image, rng: file_of(watermarked(image, rng)),
}


def drawing(seed, are_blocks=False):
    rng = np.random.default_rng(seed)
    maze = drawn.maze_of(*rng.integers(4, 16, 2).tolist(), seed, loops=rng.choice([0, 0, 0.2]))
    half = int(rng.integers(4, 16))
    thickness = half if are_blocks else int(rng.integers(1, half * 0.7 + 1))
    margin = int(rng.choice([0, 3, 40]))
    caption = "Maze 12" if margin and rng.random() < 0.5 else ""
    return maze, drawn.in_pixels(maze, 2 * half, thickness, margin, caption), rng


def is_the_same_in_blocks(board, maze):
    walls = np.ones((2 * len(maze.down) + 1, 2 * maze.across.shape[1] + 1), bool)
    walls[1::2, 1::2], walls[::2, 1::2], walls[1::2, ::2] = False, maze.across, maze.down
    is_post = np.zeros_like(walls)
    is_post[::2, ::2] = True  # one that no wall touches is not drawn
    moves = 2 * nx.shortest_path_length(maze.passages, maze.start, maze.goal) + 2
    is_alike = board.shape == walls.shape and (is_post | (board.walls == walls)).all()
    return is_alike and jg.solve(board) == ("A", moves)


def share_read(seeds, fate, are_blocks):
    is_the_same = is_the_same_in_blocks if are_blocks else drawn.is_the_same
    read = 0
    for seed in seeds:
        maze, image, rng = drawing(seed, are_blocks)
        try:
            board = jg.parse_board(FATES[fate](image, rng))
        except jg.BoardError:
            continue
        assert is_the_same(board, maze), seed
        read += 1
    return read / len(seeds)


@pytest.mark.parametrize("are_blocks", [False, True], ids=["rooms", "blocks"])
@pytest.mark.parametrize("fate", FATES)
def test_a_picture_gives_its_maze_or_a_refusal(fate, are_blocks):
    assert share_read(range(40), fate, are_blocks) >= (1 if fate == "clean" else 0.9)


def test_a_patch_of_colour_is_one_end_and_wins_over_the_gaps():
    image = drawn.in_pixels(drawn.maze_of(6, 8, seed=1), pitch=30, thickness=3, margin=20)
    pen = ImageDraw.Draw(image)
    disc(pen, (20 + 30 * 2.5, 20 + 30 * 4.5), 9, "#e02020")
    pen.rectangle([20 + 30 * 7.3, 20 + 30 * 1.3, 20 + 30 * 7.8, 20 + 30 * 1.8], "#2040d0")
    board = jg.parse_board(file_of(image, "JPEG"))
    assert (board.shape, board.starts, board.goals) == ((6, 8), ((4, 2),), ((1, 7),))


def test_a_drawn_solution_is_floor():
    maze = drawn.maze_of(7, 9, seed=3)
    image = drawn.in_pixels(maze, pitch=24, thickness=2, margin=10)
    way = np.array(nx.shortest_path(maze.passages, maze.start, maze.goal))
    ImageDraw.Draw(image).line((way[:, ::-1] * 24 + 23).ravel().tolist(), "red", 3)
    assert drawn.is_the_same(jg.parse_board(file_of(image)), maze)


@pytest.mark.parametrize("dash", [3, 9, 24], ids=["dotted", "dashed", "solid"])
def test_a_mark_is_told_from_a_solution_of_its_colour(dash):
    maze = drawn.maze_of(7, 9, seed=3)
    image = drawn.in_pixels(maze, pitch=24, thickness=2, margin=10)
    pen = ImageDraw.Draw(image)
    way = np.array(nx.shortest_path(maze.passages, (2, 2), (5, 7)))[:, ::-1] * 24 + 23
    for here, there in itertools.pairwise(way):
        for along in range(0, 24, dash + 3):
            ends = here + (there - here) * np.array([[along], [min(along + dash, 24)]]) / 24
            pen.line(ends.ravel().tolist(), "red", 2)
    disc(pen, way[0].tolist(), 7, "red")
    disc(pen, way[-1].tolist(), 7, "blue")
    board = jg.parse_board(file_of(image))
    assert (board.starts, board.goals) == (((2, 2),), ((5, 7),))


def round_maze():
    image = Image.new("RGB", (300, 300), "white")
    for ring in range(1, 8):
        box = [150 - 20 * ring] * 2 + [150 + 20 * ring] * 2
        ImageDraw.Draw(image).arc(box, 100 * ring, 100 * ring + 330, "black", 3)
    return image


def photograph():
    specks = np.random.default_rng(1).integers(0, 256, (15, 20, 3), dtype=np.uint8)
    return Image.fromarray(specks).resize((400, 300), Image.Resampling.BICUBIC)


def tilted():
    return drawn.in_pixels(drawn.maze_of(9, 9, 1), 20, 2, 30).rotate(6, fillcolor="white")


@pytest.mark.parametrize("picture", [round_maze, photograph, tilted])
@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_what_has_no_lattice_is_refused(picture, format):
    with pytest.raises(jg.BoardError, match=r"no maze is found.* equal rooms or blocks"):
        jg.parse_board(file_of(picture(), format), starts=[(0, 0)], goals=[(1, 1)])


def test_a_command_says_the_rooms_and_the_pitch(tmp_path):
    image = drawn.in_pixels(drawn.maze_of(5, 8, seed=1), pitch=20, thickness=2)
    image.resize((203, 128)).save(tmp_path / "m.jpg")
    report = " ".join(run("analyze", tmp_path / "m.jpg").stdout.split())
    assert "5×8 rooms, 25" in report and "pixels apart" in report
