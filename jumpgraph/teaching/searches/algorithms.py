"""The classic searches, written to be read.

Each takes a `problem` and returns a path from its start to a goal, or None. To *discover* a cell
is to put it on the *frontier*; to *expand* it is to look at its neighbours.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence

from jumpgraph.analysis.costs import is_less
from jumpgraph.board import Cell
from jumpgraph.support.choices import SEARCHES
from jumpgraph.teaching.searches.containers import Heap, Labels, Queue, Stack, Trail, start_over
from jumpgraph.teaching.searches.problem import Problem

Found = Sequence[Cell] | None
Search = Callable[[Problem], Found]


def bfs(problem: Problem) -> Found:
    """Breadth-first search: nearest cells first, so the path is a shortest one."""
    frontier = Queue(problem.start)
    parent = {problem.start: problem.start}
    while frontier:
        cell = frontier.pop()
        if problem.is_goal(cell):
            return path_to(cell, parent)
        for neighbour in problem.neighbours(cell):
            if neighbour not in parent:
                parent[neighbour] = cell
                frontier.push(neighbour)
    return None


def dfs(problem: Problem) -> Found:
    """Depth-first search: newest cells first. The path may be long."""
    frontier = Stack(problem.start)
    parent = {problem.start: problem.start}
    expanded = set()
    while frontier:
        cell = frontier.pop()
        if problem.is_goal(cell):
            return path_to(cell, parent)
        if cell not in expanded:
            expanded.add(cell)
            # Pushed last to first, so that the first is on top.
            for neighbour in reversed(problem.neighbours(cell)):
                if neighbour not in expanded:
                    parent[neighbour] = cell
                    frontier.push(neighbour)
    return None


def backtrack(problem: Problem) -> Found:
    """Backtracking: walk on while you can, and retreat from dead ends."""
    trail = Trail()
    marked = set()

    def explore(cell: Cell) -> bool:
        marked.add(cell)
        trail.enter(cell)
        if problem.is_goal(cell):
            return True
        for neighbour in problem.neighbours(cell):
            if neighbour not in marked and explore(neighbour):
                return True
        trail.leave()
        return False

    return list(trail) if explore(problem.start) else None


def iddfs(problem: Problem) -> Found:
    """Iterative deepening: backtrack within 0 moves, then 1, then 2, ..."""

    def explore(cell: Cell, depth: int) -> bool:
        least_depth[cell] = depth
        trail.enter(cell)
        if problem.is_goal(cell):
            return True
        if depth < limit:
            for neighbour in problem.neighbours(cell):
                sooner = depth + 1 < least_depth.get(neighbour, limit + 1)
                if sooner and explore(neighbour, depth + 1):
                    return True
        trail.leave()
        return False

    limit = 0
    while True:
        start_over(f"depth limit {limit}")
        trail = Trail()
        least_depth: dict[Cell, int] = {}
        if explore(problem.start, 0):
            return list(trail)
        if max(least_depth.values()) < limit:  # nothing lies that deep
            return None
        limit += 1


def dijkstra(problem: Problem) -> Found:
    """Dijkstra's, or uniform-cost search: least cost so far (g) first."""
    frontier = Heap()
    frontier.push(problem.start, g=0)
    parent = {problem.start: problem.start}
    g: dict[Cell, float] = {problem.start: 0}
    expanded = set()
    while frontier:
        cell = frontier.pop()
        if problem.is_goal(cell):
            return path_to(cell, parent)
        if cell not in expanded:
            expanded.add(cell)
            for neighbour in problem.neighbours(cell):
                cost = g[cell] + problem.cost(cell, neighbour)
                if neighbour not in g or is_less(cost, g[neighbour]):
                    parent[neighbour] = cell
                    g[neighbour] = cost
                    frontier.push(neighbour, g=cost)
    return None


def greedy(problem: Problem) -> Found:
    """Greedy best-first search: whichever cell looks nearest the goal."""
    frontier = Heap()
    frontier.push(problem.start, h=problem.estimate(problem.start))
    parent = {problem.start: problem.start}
    while frontier:
        cell = frontier.pop()
        if problem.is_goal(cell):
            return path_to(cell, parent)
        for neighbour in problem.neighbours(cell):
            if neighbour not in parent:
                parent[neighbour] = cell
                frontier.push(neighbour, h=problem.estimate(neighbour))
    return None


def astar(problem: Problem) -> Found:
    """A*: least cost so far (g) plus cost estimated (h) first."""
    frontier = Heap()
    frontier.push(problem.start, g=0, h=problem.estimate(problem.start))
    parent = {problem.start: problem.start}
    g: dict[Cell, float] = {problem.start: 0}
    expanded = set()
    while frontier:
        cell = frontier.pop()
        if problem.is_goal(cell):
            return path_to(cell, parent)
        if cell not in expanded:
            expanded.add(cell)
            for neighbour in problem.neighbours(cell):
                cost = g[cell] + problem.cost(cell, neighbour)
                if neighbour not in g or is_less(cost, g[neighbour]):
                    parent[neighbour] = cell
                    g[neighbour] = cost
                    frontier.push(neighbour, g=cost, h=problem.estimate(neighbour))
    return None


def bidirectional(problem: Problem) -> Found:
    """Breadth-first from both ends, a level at a time, until they meet."""
    if problem.is_goal(problem.start):
        return [problem.start]
    ahead = Queue(problem.start, name="forward queue")
    behind = Queue(*problem.goals, name="backward queue")
    parent = {problem.start: problem.start}
    child = {goal: goal for goal in problem.goals}
    while ahead and behind:
        if len(ahead) <= len(behind):
            frontier = ahead
            moves = problem.neighbours
            link = parent
        else:
            frontier = behind
            moves = problem.predecessors
            link = child
        for _ in range(len(frontier)):
            cell = frontier.pop()
            for other in moves(cell):
                if other not in link:
                    link[other] = cell
                    frontier.push(other)
                    if other in parent and other in child:
                        rest = path_to(other, child)[::-1]
                        return path_to(other, parent) + rest[1:]
    return None


def dfs_forest(problem: Problem) -> Found:
    """Depth-first search of the whole graph. It times each cell, and classes each edge."""
    discovery = Labels("discovery")
    finish = Labels("finish")
    edge = Labels("edge")
    clock = itertools.count(1)
    trail = Trail()

    def visit(cell: Cell) -> None:
        trail.enter(cell)
        neighbours = problem.neighbours(cell)
        discovery[cell] = next(clock)
        for neighbour in neighbours:
            if neighbour not in discovery:
                edge[cell, neighbour] = "tree"
                visit(neighbour)
            elif neighbour not in finish:  # it is still on the trail
                edge[cell, neighbour] = "back"
            elif discovery[cell] < discovery[neighbour]:
                edge[cell, neighbour] = "forward"
            else:
                edge[cell, neighbour] = "cross"
        finish[cell] = next(clock)
        trail.leave()

    for cell in [problem.start, *problem.cells()]:
        if cell not in discovery:
            visit(cell)
    return None


def tarjan(problem: Problem) -> Found:
    """Tarjan's strongly connected components. It labels cells; it seeks no path."""
    index = Labels("index")
    low = Labels("low-link")
    component = Labels("component")
    numbers = itertools.count()
    stack = Stack()
    trail = Trail()

    def visit(cell: Cell) -> None:
        trail.enter(cell)
        neighbours = problem.neighbours(cell)
        index[cell] = low[cell] = len(index)
        stack.push(cell)
        for neighbour in neighbours:
            if neighbour not in index:
                visit(neighbour)
                low[cell] = min(low[cell], low[neighbour])
            elif neighbour not in component:  # it is still on the stack
                low[cell] = min(low[cell], index[neighbour])
        if low[cell] == index[cell]:  # the first cell of a component
            number = next(numbers)
            while cell not in component:
                component[stack.pop()] = number
        trail.leave()

    for cell in [problem.start, *problem.cells()]:
        if cell not in index:
            visit(cell)
    return None


def kosaraju(problem: Problem) -> Found:
    """Kosaraju's strongly connected components, numbered in topological order."""
    finish = Labels("finish")
    component = Labels("component")
    seen = set()
    numbers = itertools.count()
    trail = Trail()

    def visit(cell: Cell) -> None:
        seen.add(cell)
        trail.enter(cell)
        for neighbour in problem.neighbours(cell):
            if neighbour not in seen:
                visit(neighbour)
        finish[cell] = len(finish) + 1
        trail.leave()

    def collect(cell: Cell, number: int) -> None:
        trail.enter(cell)
        predecessors = problem.predecessors(cell)
        component[cell] = number
        for predecessor in predecessors:
            if predecessor not in component:
                collect(predecessor, number)
        trail.leave()

    for cell in [problem.start, *problem.cells()]:
        if cell not in seen:
            visit(cell)
    start_over("pass 2 goes against the edges, from the last cell to finish")
    stack = Stack(*finish)
    while stack:
        if (cell := stack.pop()) not in component:
            collect(cell, next(numbers))
    return None


def path_to(cell: Cell, parent: Mapping[Cell, Cell | None]) -> list[Cell]:
    """The path that ends in `cell`, from the cell whose parent is itself, or None.

    >>> path_to((0, 2), {(0, 0): None, (0, 1): (0, 0), (0, 2): (0, 1)})
    [(0, 0), (0, 1), (0, 2)]
    """
    path = [cell]
    while (before := parent[path[-1]]) is not None and before != path[-1]:
        if len(path) > len(parent):
            raise ValueError("the parents form a cycle")
        path.append(before)
    return path[::-1]


ALGORITHMS: dict[str, Search] = {name: globals()[name] for name in SEARCHES}
