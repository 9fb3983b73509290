"""Searches in many styles, right and wrong, as the text of a file."""

WEIGHTED = """\
import heapq

def dijkstra(weighted, start, goal):
    heap, cost, parent, done = [(0, start)], {start: 0}, {start: None}, set()
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            break
        if cell in done:
            continue
        done.add(cell)
        for other, weight in weighted[cell]:
            if other not in cost or cost[cell] + weight < cost[other]:
                cost[other], parent[other] = cost[cell] + weight, cell
                heapq.heappush(heap, (cost[other], other))
    path = [goal] if goal in parent else []
    while path and parent[path[-1]]:
        path.append(parent[path[-1]])
    return path[::-1]
"""

ASTAR = """\
from heapq import heappop, heappush

def astar(maze, start, goal):
    h = lambda r, c: abs(r - goal[0]) + abs(c - goal[1])
    heap, g = [(0, start, [start])], {start: 0}
    while heap:
        _, (r, c), path = heappop(heap)
        if (r, c) == goal:
            return path
        for cell in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            y, x = cell
            if 0 <= y < len(maze) and 0 <= x < len(maze[0]) and maze[y][x] == 0:
                if cell not in g or len(path) < g[cell]:
                    g[cell] = len(path)
                    heappush(heap, (g[cell] + h(y, x), cell, path + [cell]))
"""

RAT = """\
maze = [[1, 0], [1, 1]]
N = 2

def go(r, c, sol):
    if r >= N or c >= N or maze[r][c] != 1:
        return False
    sol[r][c] = 1
    if (r, c) == (N - 1, N - 1) or go(r + 1, c, sol) or go(r, c + 1, sol):
        return True
    sol[r][c] = 0
    return False

def solve():
    sol = [[0] * N for _ in range(N)]
    return sol if go(0, 0, sol) else None

def show():
    if sol := solve():
        print("The rat goes like this:")
        for row in sol:
            print(*row)
    else:
        print("Solution doesn't exist")
"""

UNMARKING = """\
WAYS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}

def routes(maze, r=0, c=0, route=""):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])) or maze[r][c]:
        return
    if (r, c) == (len(maze) - 1, len(maze[0]) - 1):
        yield route
        return
    maze[r][c] = 1
    for letter, (down, right) in WAYS.items():
        yield from routes(maze, r + down, c + right, route + letter)
    maze[r][c] = 0

def best(maze):
    return min(routes(maze), key=len, default="")
"""

DRAWING = """\
def walk(maze, r, c):
    if not (0 <= r < len(maze) and 0 <= c < len(maze[0])):
        return False
    if maze[r][c] not in " S":
        return maze[r][c] == "E"
    maze[r][c] = "."
    if any(walk(maze, r + y, c + x) for y, x in [(0, 1), (1, 0), (0, -1), (-1, 0)]):
        return True
    maze[r][c] = "x"
    return False

def solve(maze, start):
    return ["".join(row) for row in maze] if walk(maze, *start) else None

def show(maze, start):
    print("Maze:", *map("".join, maze), sep="\\n")
    print(*solve(maze, start) or ["No path!"], sep="\\n")
"""

COMPASS = """\
WAYS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}

def steer(maze, start, goal):
    words = {start: []}
    queue = [start]
    for r, c in queue:
        for word, (down, right) in WAYS.items():
            y, x = cell = r + down, c + right
            if 0 <= y < len(maze) and 0 <= x < len(maze[0]) and not maze[y][x]:
                if cell not in words:
                    words[cell] = words[r, c] + [word]
                    queue.append(cell)
    return words.get(goal)

def tell(maze, start, goal):
    words = steer(maze, start, goal)
    print(f"Shortest distance: {len(words)}" if words else -1)
"""

EIGHT = """\
def cells_on_path(grid):
    n = len(grid)
    queue, grid[0][0] = [(0, 0, 1)], 1
    for r, c, length in queue:
        if r == c == n - 1:
            return length
        for y in range(max(r - 1, 0), min(r + 2, n)):
            for x in range(max(c - 1, 0), min(c + 2, n)):
                if not grid[y][x]:
                    grid[y][x] = 1
                    queue.append((y, x, length + 1))
    return -1
"""

PROBLEM = """\
import heapq

def ucs(problem):
    heap, best = [(0, [problem.start])], {problem.start: 0}
    while heap:
        g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path
        for cell in problem.neighbours(path[-1]):
            cost = g + problem.cost(path[-1], cell)
            if cost < best.get(cell, 1e9):
                best[cell] = cost
                heapq.heappush(heap, (cost, path + [cell]))
"""


def changed(source, right, wrong):
    assert right in source
    return source.replace(right, wrong)
