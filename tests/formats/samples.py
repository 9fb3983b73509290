"""Boards, and ways to write them down, that the reader's tests share."""

import io

import numpy as np

JUMPS = np.array([[2, 1, 3, 1], [1, 2, 2, 3], [3, 1, 1, 0]])


def saved(array, **options):
    file = io.BytesIO()
    (np.savetxt if options else np.save)(file, array, **options)
    return file.getvalue()


AS_SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "title": lambda text: "Exercise 2: the 3x4 board of 2024\n" + text,
    "comment": lambda text: "# Board 7\n// by the staff\n\n" + text,
    "short title": lambda text: "Board 1\n" + text,
}
PICTURE = ["#######", "#S..#.#", "###.#.#", "#.....#", "#.###G#", "#######"]
WALLS = np.array([[char == "#" for char in row] for row in PICTURE])


def lines(*parts):
    return "\n".join(parts).replace("/", "\n") + "\n"


def maze(marks="#.SG", separator=""):
    """The picture, in other marks for wall, floor, start and goal."""
    table = dict(zip("#.SG", marks, strict=True))
    return lines(*(separator.join(table[char] for char in row) for row in PICTURE))


def is_the_maze(board):
    ends = (board.starts, board.goals) == (((1, 1),), ((4, 5),))
    return board.is_maze and ends and np.array_equal(board.walls, WALLS)
