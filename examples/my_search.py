"""A student's own searches, in plain Python.

jumpgraph search examples/maze.txt -a "examples/my_search.py:bfs(grid(), start, goal)"
"""

from collections import deque


def bfs(grid, start, goal):
    """1 is a wall."""
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.popleft()
        row, column = path[-1]
        if (row, column) == goal:
            return path
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if is_inside and grid[r][c] != 1 and (r, c) not in seen:
                seen.add((r, c))
                queue.append([*path, (r, c)])
    return None


def faulty(grid, start, goal):
    """The same with one slip, for `jumpgraph check function` to find."""
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.pop()
        row, column = path[-1]
        if (row, column) == goal:
            return path
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            is_inside = 0 <= r < len(grid) and 0 <= c < len(grid[0])
            if is_inside and grid[r][c] != 1 and (r, c) not in seen:
                seen.add((r, c))
                queue.append([*path, (r, c)])
    return None


def mine(problem):
    """Written for a `problem`, so it works on any board."""
    paths = deque([[problem.start]])
    seen = {problem.start}
    while paths:
        path = paths.popleft()
        if problem.is_goal(path[-1]):
            return path
        for neighbour in problem.neighbours(path[-1]):
            if neighbour not in seen:
                seen.add(neighbour)
                paths.append([*path, neighbour])
    return None
