"""Seeded mazes of rooms, drawn as people's programs draw them. No code is the package's."""

from typing import NamedTuple

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw

JOINTS = dict(zip(range(16), " ╵╷│╴┘┐┤╶└┌├─┴┬┼", strict=True))  # by up 1, down 2, left 4, right 8


class Maze(NamedTuple):
    """`across[r, c]` is the wall above a room, and `down[r, c]` the one to its left."""

    across: np.ndarray
    down: np.ndarray
    passages: nx.Graph
    start: tuple
    goal: tuple


def maze_of(rows, columns, seed, loops=0):
    """A gap in the border lies above the start, and one below the goal."""
    rng = np.random.default_rng(seed)
    grid = nx.grid_2d_graph(rows, columns)
    nx.set_edge_attributes(grid, {edge: rng.random() for edge in grid.edges}, "weight")
    passages = nx.minimum_spanning_tree(grid)
    passages.add_edges_from(edge for edge in grid.edges if rng.random() < loops)
    across, down = np.ones((rows + 1, columns), bool), np.ones((rows, columns + 1), bool)
    for first, second in map(sorted, passages.edges):
        (down if first[0] == second[0] else across)[second] = False
    start, goal = (0, int(rng.integers(columns))), (rows - 1, int(rng.integers(columns)))
    across[start] = across[rows, goal[1]] = False
    return Maze(across, down, passages, start, goal)


def in_posts(maze, post="+", width=2):
    lines = []
    for row, walls in enumerate(maze.across):
        lines.append(post + "".join(" -"[int(wall)] * width + post for wall in walls))
        if row < len(maze.down):
            lines.append((" " * width).join(" |"[int(wall)] for wall in maze.down[row]))
    return "\n".join(lines)


def in_boxes(maze, width=3):
    across, down = np.pad(maze.across, [(0, 0), (1, 1)]), np.pad(maze.down, [(1, 1), (0, 0)])
    joints = down[:-1] + 2 * down[1:] + 4 * across[:, :-1] + 8 * across[:, 1:]
    lines = in_posts(maze, width=width).translate(str.maketrans("-|", "─│")).split("\n")
    for row, kinds in enumerate(joints):
        lines[2 * row] = lines[2 * row].replace("+", "{}").format(*map(JOINTS.get, kinds))
    return "\n".join(lines)


def in_underscores(maze, joint=" "):
    lines = [" " + joint.join(" _"[int(wall)] for wall in maze.across[0])]
    for floors, sides in zip(maze.across[1:], maze.down, strict=True):
        rooms = (" _"[int(f)] + " |"[int(s)] for f, s in zip(floors, sides[1:], strict=True))
        lines.append("|" + "".join(rooms))
    return "\n".join(lines)


def in_pixels(maze, pitch, thickness, margin=0, caption=""):
    """With a thickness of half the pitch, walls are blocks."""
    rows, columns = len(maze.down), maze.across.shape[1]
    size = [side * pitch + thickness + 2 * margin for side in (columns, rows)]
    image = Image.new("RGB", (size[0], size[1] + 24 * bool(caption)), "white")
    pen = ImageDraw.Draw(image)
    for walls, (tall, wide) in ((maze.across, (0, pitch)), (maze.down, (pitch, 0))):
        for top, left in np.argwhere(walls) * pitch + margin:
            corner = left + wide + thickness - 1, top + tall + thickness - 1
            pen.rectangle([(left, top), corner], "black")
    pen.text((margin, size[1] + 8), caption, "black")
    return image


def passages_of(board):
    """Each pair of neighbours that a move joins, from the board's own spelling."""
    steps = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    cells = set(np.ndindex(board.shape))
    moves = {(c, tuple(np.add(c, steps[name]).tolist())) for c in cells for name in board.exits[c]}
    return {(cell, other) for cell, other in moves if other in cells}


def is_the_same(board, maze):
    ends = (board.starts, board.goals) == ((maze.start,), (maze.goal,))
    return ends and passages_of(board) == set(maze.passages.to_directed().edges)
