"""The rules, taken literally. Slow, obvious, and sharing no code with the package."""

import itertools
import math
from collections import Counter

import networkx as nx
import numpy as np


def moves_from(board, cell):
    jump = int(board.jumps[cell])
    if cell in board.goals or jump == 0:
        return []
    landings = []
    for signs in itertools.product(
        (0, 1) if board.moves == "forward" else (-1, 0, 1), repeat=len(cell)
    ):
        axes_used = sum(sign != 0 for sign in signs)
        if axes_used == 1 or (axes_used > 1 and board.moves == "queen"):
            landing = tuple(at + sign * jump for at, sign in zip(cell, signs, strict=True))
            on_board = all(0 <= at < side for at, side in zip(landing, board.shape, strict=True))
            if on_board and not board.walls[landing]:
                landings.append(landing)
    return landings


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
