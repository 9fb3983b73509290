"""Searches as students write them, as the text of a file."""

BFS = """\
from collections import deque

def bfs(grid, start, goal):
    rows, columns = len(grid), len(grid[0])
    queue = deque([start])
    parent = {start: None}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for dr, dc in (-1, 0), (1, 0), (0, -1), (0, 1):
            r, c = cell[0] + dr, cell[1] + dc
            if 0 <= r < rows and 0 <= c < columns and grid[r][c] != 1 and (r, c) not in parent:
                parent[r, c] = cell
                queue.append((r, c))
    return None
"""

OTHERS = """\
import heapq
import networkx as nx

visited = set()

def reaches(graph, cell, goal):
    visited.add(cell)
    return cell == goal or any(reaches(graph, n, goal) for n in graph[cell] if n not in visited)

def dijkstra(weighted, start, goal):
    heap, done = [(0, start)], set()
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell == goal:
            return {"cost": cost, "done": len(done)}
        if cell not in done:
            done.add(cell)
            for other, step in weighted.get(cell, []):
                heapq.heappush(heap, (cost + step, other))
    return {"cost": float("inf"), "done": len(done)}

def count(grid):
    cells = [(0, 0, 1)]
    grid[0][0] = 0
    for r, c, length in cells:
        if (r, c) == (len(grid) - 1, len(grid[0]) - 1):
            return length
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if y in range(len(grid)) and x in range(len(grid[0])) and grid[y][x]:
                grid[y][x] = 0
                cells.append((y, x, length + 1))
    return -1

def every_path(grid, r, c, goal):
    if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c]:
        return float("inf")
    if (r, c) == goal:
        return 0
    grid[r][c] = 1
    sides = (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)
    least = min(every_path(grid, y, x, goal) for y, x in sides)
    grid[r][c] = 0
    return least + 1

class Graph:
    def __init__(self, network):
        self.network = network

    def route(self, source, target):
        try:
            return [list(cell) for cell in nx.dijkstra_path(self.network, source, target)]
        except nx.NetworkXNoPath:
            return []

print("a demo:", reaches({1: [2], 2: []}, 1, 2))
"""


def saved(folder, source, call):
    """The FILE.py:CALL of a source."""
    (folder / "mine.py").write_text(source)
    return f"{folder / 'mine.py'}:{call}"
