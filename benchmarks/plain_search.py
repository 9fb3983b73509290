"""Breadth-first search of a maze as a student would write it, with nothing recorded or drawn."""

import sys
from collections import deque
from pathlib import Path


def main() -> None:
    rows = Path(sys.argv[1]).read_text().split()
    frontier, depth = deque([(0, 0)]), {(0, 0): 0}
    while frontier:
        row, column = cell = frontier.popleft()
        if rows[row][column] == "G":
            print(depth[cell])
            return
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            is_open = 0 <= r < len(rows) and 0 <= c < len(rows[r]) and rows[r][c] != "#"
            if is_open and (r, c) not in depth:
                depth[r, c] = depth[cell] + 1
                frontier.append((r, c))


if __name__ == "__main__":
    main()
