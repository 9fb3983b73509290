"""Prints directions. Its argument is "queue" or "stack"."""

import sys

WAYS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


def moves_from(cell):
    for word, (down, right) in WAYS.items():
        r, c = other = cell[0] + down, cell[1] + right
        if maze[r][c] != "#" and other not in seen:
            seen.add(other)
            yield word, other


def search(frontier):
    if not frontier:
        return None
    cell, words = frontier.pop(-(sys.argv[1] == "stack"))
    if maze[cell[0]][cell[1]] == "G":
        return words
    frontier += [(other, [*words, word]) for word, other in moves_from(cell)]
    return search(frontier)


if __name__ == "__main__":
    maze = sys.stdin.read().splitlines()
    start = next((r, row.index("S")) for r, row in enumerate(maze) if "S" in row)
    seen = {start}
    sys.setrecursionlimit(10_000)
    print("I go north, south, west or east.")
    print(*search([(start, [])]) or ["That maze has no path"], sep="\n")
