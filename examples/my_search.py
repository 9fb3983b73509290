"""A student's own search: jumpgraph search examples/maze.txt -a examples/my_search.py:mine"""

from collections import deque


def mine(problem):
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
