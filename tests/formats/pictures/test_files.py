import io
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

import jumpgraph as jg
from tests.formats.samples import PICTURE, is_the_maze
from tests.helpers import picture_in, run

PURE = {"#": "black", ".": "white", "S": "red", "G": "blue"}
GAPS = ["#.###", "#...#", "###..", "#####"]


def image_of(rows, colours=PURE, mode="RGB"):
    image = Image.new(mode, (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            image.paste(colours[char], (x, y, x + 1, y + 1))
    return image


def file_of(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize("format", ["PNG", "BMP"])
@pytest.mark.parametrize(
    "colours",
    [
        PURE,
        {"#": "#303038", ".": "#fdf6e3", "S": "#ed1c24", "G": "#3f48cc"},
        {"#": "#555555", ".": "#c3c3c3", "S": "#880015", "G": "#00a2e8"},
    ],
)
def test_dark_is_wall_red_the_start_and_blue_the_goal(format, colours):
    image = image_of(PICTURE, colours)
    assert is_the_maze(jg.parse_board(file_of(image, format)))
    assert is_the_maze(jg.parse_board(file_of(image.quantize(4), format)))


def test_transparent_pixels_are_floor():
    image = image_of(PICTURE, PURE | {".": (0, 0, 0, 0)}, "RGBA")
    assert is_the_maze(jg.parse_board(file_of(image)))
    assert is_the_maze(jg.parse_board(file_of(image.quantize(4))))


def test_with_red_and_green_the_start_is_green():
    data = file_of(image_of(PICTURE, PURE | {"S": "#22b14c", "G": "red"}))
    with pytest.warns(jg.BoardWarning, match="green is read as the start"):
        assert is_the_maze(jg.parse_board(data))


@pytest.mark.parametrize(("mode", "format"), [("1", "PNG"), ("1", "BMP"), ("L", "PNG")])
def test_two_gaps_in_the_border_are_the_start_and_the_goal(mode, format):
    board = jg.parse_board(file_of(image_of(GAPS).convert(mode), format))
    assert (board.starts, board.goals) == (((0, 1),), ((2, 4),))


def test_grey_in_16_bits_is_scaled():
    pixels = np.where(np.array([list(row) for row in GAPS]) == "#", 5000, 60000)
    assert jg.solve(jg.parse_board(file_of(Image.fromarray(pixels.astype(np.uint16))))) == ("A", 5)


def test_a_gap_is_one_start_and_may_go_round_a_corner():
    board = jg.parse_board(file_of(image_of(["..##", "...#", "#...", "####"])))
    assert (board.starts, board.goals) == (((0, 0),), ((2, 3),))


def test_thick_corridors_are_read_as_blocks():
    image = image_of(PICTURE)
    larger = image.resize((7 * image.width, 7 * image.height), Image.Resampling.NEAREST)
    for format in ("PNG", "BMP", "GIF", "JPEG"):
        assert is_the_maze(jg.parse_board(file_of(larger, format)))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"S": "white", "G": "white"}, "the border has 0 gaps; add --start and --goal"),
        ({"G": "white"}, "nothing is blue, .* add --goal"),
        ({"S": "white"}, "nothing is red, .* add --start"),
    ],
)
def test_what_is_not_marked_is_asked_for(changes, message):
    data = file_of(image_of(PICTURE, PURE | changes))
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(data)
    assert is_the_maze(jg.parse_board(data, starts=[(1, 1)], goals=[(4, 5)]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (file_of(image_of(PICTURE, PURE | {"S": "lime"})), r"\(1,1\) is green"),
        (file_of(Image.linear_gradient("L")), "no maze is found"),
    ],
    ids=["green and blue", "gradient"],
)
def test_other_pictures_are_told_what_is_read(data, message):
    with pytest.raises(jg.BoardError, match=f"{message}.*dark walls on a light floor"):
        jg.parse_board(data)


@pytest.mark.parametrize("format", ["PNG", "BMP", "GIF"])
@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
def test_a_damaged_picture_gives_a_board_or_a_board_error(format):
    data = file_of(image_of(PICTURE).quantize(4), format)
    refused = 0
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + b"\xfe" + data[place + 1 :]):
            try:
                jg.parse_board(damaged)
            except jg.BoardError:
                refused += 1
    assert refused > len(data) / 2


def test_the_cell_limit_holds_before_the_pixels_are_decoded():
    data = file_of(image_of(PICTURE))
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + data[24:29]
    with pytest.raises(jg.BoardError, match="the limit is 250,000,000"):
        jg.parse_board(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("name", ["m.png", "m.BMP"])
def test_a_maze_is_written_and_reads_back_equal(tmp_path, name):
    for seed in range(60):
        maze = jg.random_maze(6 + seed % 20, wall_density=seed % 5 / 10, seed=seed)
        jg.write_board(maze, tmp_path / name)
        assert jg.read_board(tmp_path / name) == maze
    assert picture_in(tmp_path / name).format == name[2:].upper()


def test_generate_writes_a_picture_of_a_maze_but_not_of_jumps(tmp_path):
    run("generate", "maze", "--seed", 4, "-o", tmp_path / "m.png")
    assert jg.read_board(tmp_path / "m.png") == jg.random_maze(seed=4)
    refusal = run("generate", "board", 5, "--seed", 4, "-o", tmp_path / "b.png", status=1).stderr
    assert "only a flat maze" in refusal and not (tmp_path / "b.png").exists()


def test_a_picture_that_would_lose_something_is_not_written(tmp_path):
    maze = jg.random_maze(seed=1)
    for changes in ({"starts": []}, {"starts": maze.goals}, {"moves": "queen"}):
        with pytest.raises(jg.BoardError, match=f"would lose this board's {next(iter(changes))}"):
            jg.write_board(maze.replace(**changes), tmp_path / "m.png")


@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_picture_is_read_as_a_viewer_shows_it(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = file_of(image_of(PICTURE), exif=exif)
    shown = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert jg.parse_board(data) == jg.parse_board(file_of(shown))
    assert not is_the_maze(jg.parse_board(data))
