"""The rules, taken literally. Slow, obvious, and sharing no code with the package."""

import itertools
import math
from collections import Counter

import networkx as nx
import numpy as np

FLAT_RULES = {  # the length of each step
    "octile": {(r, c): math.hypot(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c},
    "knight": {(r, c): 1 for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2},
}


def steps_of(board):
    if not isinstance(board.moves, str):
        return dict(board.moves)
    if board.moves in FLAT_RULES:
        return FLAT_RULES[board.moves]
    signs = (0, 1) if board.moves == "forward" else (-1, 0, 1)
    most_axes = len(board.shape) if board.moves == "queen" else 1
    steps = itertools.product(signs, repeat=len(board.shape))
    return {step: 1 for step in steps if 1 <= np.count_nonzero(step) <= most_axes}


def is_an_exit(board, cell, step):
    if board.exits is None:
        return True
    if len(step) > 2:
        name = "".join("-0+"[far + 1] for far in step)
    else:
        down, right = (0, *step)[-2:]
        name = "U" * -down + "D" * down + "L" * -right + "R" * right
    has_letters = len(step) <= 2 and board.moves in ("rook", "forward")
    return name in (
        board.exits[cell] if has_letters or len(step) == 1 else board.exits[cell].split()
    )


def moves_from(board, cell):
    """Each landing, with what the move costs by length."""
    jump = int(board.jumps[cell])
    if cell in board.goals or jump == 0:
        return {}
    moves = {}
    for step, length in steps_of(board).items():
        landing = tuple(at + far * jump for at, far in zip(cell, step, strict=True))
        on_board = all(0 <= at < side for at, side in zip(landing, board.shape, strict=True))
        if not on_board or board.walls[landing] or not is_an_exit(board, cell, step):
            continue
        if board.moves == "octile" and board.walls[np.ix_(*zip(cell, landing, strict=True))].any():
            continue
        price = 1 if board.costs is None else board.costs[landing]
        moves[landing] = {"cost": jump * length * price}
    return moves


def graph_of(board):
    cells = [cell for cell in np.ndindex(board.shape) if not board.walls[cell]]
    return nx.DiGraph({cell: moves_from(board, cell) for cell in cells})


def class_of(graph, board, cell):
    reachable = nx.descendants(graph, cell) | {cell}
    if reachable & set(board.goals):
        return "winning"
    return "trapped" if nx.is_directed_acyclic_graph(graph.subgraph(reachable)) else "cycling"


def shortest_paths(graph, board, cell):
    goals = [goal for goal in board.goals if nx.has_path(graph, cell, goal)]
    paths = [tuple(path) for goal in goals for path in nx.all_shortest_paths(graph, cell, goal)]
    return [path for path in paths if len(path) == min(map(len, paths))]


def play(board):
    """Play every line at once, round by round: (winner's place, round, previous jump) or None."""
    for place, start in enumerate(board.starts):
        if start in board.goals:
            return place, 0, 0
    states = {(0, place, start) for place, start in enumerate(board.starts)}
    for number in range(1, board.size + 1):
        after = set()
        for previous_jump, place, cell in sorted(states):  # the order of play
            for landing in moves_from(board, cell):
                if landing in board.goals:
                    return place, number, previous_jump
                after.add((int(board.jumps[cell]), place, landing))
        states = after
    return None


def distance(graph, board, cell, without=None):
    """Moves to the nearest goal, or None, if one cell may not be entered."""
    found = nx.shortest_path_length(nx.restricted_view(graph, [without], []), cell)
    return min((found[goal] for goal in board.goals if goal in found), default=None)


def least_costs(board):
    """From each cell that has a path, by the board's own measure."""
    weight = "cost" if board.costs is not None or {*steps_of(board).values()} != {1} else "one"
    backwards = graph_of(board).reverse()
    return nx.multi_source_dijkstra_path_length(backwards, set(board.goals), weight=weight)


def plays(graph, board, cell):
    """Walk every way at once. One that wins after as many moves as there are cells has a cycle."""
    walks, total = Counter([cell]), 0
    for moves in range(2 * len(graph)):
        won = sum(walks[goal] for goal in board.goals)
        if won and moves >= len(graph):
            return math.inf
        total, before, walks = total + won, walks, Counter()
        for at, count in before.items():
            for landing in graph[at]:
                walks[landing] += count
    return total


def edited(board, edits):
    jumps, walls = board.jumps.copy(), board.walls.copy()
    for cell, jump in edits.items():
        jumps[cell], walls[cell] = jump, False
    return board.replace(jumps=jumps, walls=walls)


def order_of(board, algorithm, order="UDLR", cost="moves"):
    """The cells that a search of a flat rook board expands, by the rules on an exam sheet."""
    steps = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    graph = graph_of(board)
    longest = max((int(board.jumps[cell]) for cell in graph if graph[cell]), default=1)
    stride = 1 if cost == "length" else longest

    def h(cell):
        axes = (zip(cell, goal, strict=True) for goal in board.goals)
        return min(sum(math.ceil(abs(a - b) / stride) for a, b in pairs) for pairs in axes)

    rank = {
        "bfs": lambda cell: 0,
        "dfs": lambda cell: -waiting.index(cell),
        "dijkstra": lambda cell: g[cell],
        "greedy": h,
        "astar": lambda cell: (g[cell] + h(cell), h(cell)),
    }[algorithm]
    waiting, expanded, g = [board.starts[0]], [], {board.starts[0]: 0}
    while waiting and (cell := min(waiting, key=rank)) not in board.goals:
        waiting.remove(cell)
        expanded.append(cell)
        jump = int(board.jumps[cell])
        price = g[cell] + (jump if cost == "length" else 1)
        for letter in order[::-1] if algorithm == "dfs" else order:
            other = tuple(at + jump * sign for at, sign in zip(cell, steps[letter], strict=True))
            if other not in graph[cell] or other in expanded:
                continue
            is_cheaper = algorithm in ("dijkstra", "astar") and price < g.get(other, math.inf)
            if other not in g or is_cheaper or algorithm == "dfs":
                waiting = [*(one for one in waiting if one != other), other]
                g[other] = price
    return expanded
