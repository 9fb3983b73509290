"""The answers as the JSON documents that the commands print."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.players import Explanation, Player, PlayerPaths
from jumpgraph.analysis.race import Outcome
from jumpgraph.analysis.repair import Repair
from jumpgraph.analysis.rounds import Round
from jumpgraph.board import Board, Floats, Ints
from jumpgraph.graph import BoardGraph
from jumpgraph.support.json_documents import Document, versioned
from jumpgraph.support.words import all_digits


def of_player(player: Player) -> Document:
    return {
        "name": player.name,
        "start": list(player.start),
        "class": player.kind,
        "distance": player.distance,
        "cost": player.cost,
    }


def of_analysis(
    graph: BoardGraph,
    totals: dict[str, dict[str, int]],
    players: Iterable[Player],
    outcome: Outcome,
) -> Document:
    board = graph.board
    return versioned(
        shape=list(board.shape),
        moves=board.moves,
        goals=[list(goal) for goal in board.goals],
        nodes=graph.nodes,
        edges=graph.edges,
        **{name: dict(counts) for name, counts in totals.items()},
        players=[of_player(player) for player in players],
        outcome=outcome.to_dict(),
    )


def of_cells(class_codes: Ints, distances: Ints, components: Ints) -> Document:
    """Each array is shaped like the board."""
    return {
        "class": np.array([*CLASSES, None], dtype=object)[class_codes].tolist(),
        "distance_to_goal": with_nulls(distances),
        "component": with_nulls(components),
    }


def of_paths(found: PlayerPaths) -> Document:
    return of_player(found.player) | {
        "count": all_digits(found.count),
        "paths": found.paths,
        "evidence": found.evidence,
    }


def of_explanations(board: Board, explanations: list[Explanation]) -> Document:
    players = [_of_explanation(board, explanation) for explanation in explanations]
    return versioned(players=players, omitted=len(board.start_indices) - len(players))


def _of_explanation(board: Board, explanation: Explanation) -> Document:
    plays = explanation.plays
    return of_player(explanation.player) | {
        "plays": "infinite" if plays == math.inf else all_digits(int(plays)),
        "bottlenecks": explanation.bottlenecks,
        "repair": _of_repair(board, explanation.repair) if explanation.repair else None,
    }


def _of_repair(board: Board, repair: Repair) -> Document:
    edits = [
        {"cell": cell, "from": None if board.walls[cell] else int(board.jumps[cell]), "to": jump}
        for cell, jump in repair.edits.items()
    ]
    return {"edits": edits, "distance": len(repair.path) - 1, "path": repair.path}


def of_race(players: Iterable[Player], rounds: Iterator[Round], outcome: Outcome) -> Document:
    return versioned(
        players=[of_player(player) for player in players],
        rounds=map(_of_round, rounds),
        outcome=outcome.to_dict(),
    )


def _of_round(played: Round) -> Document:
    return {
        "round": played.number,
        "reason": played.reason,
        "turns": [vars(turn).copy() for turn in played.turns],
        "unplayed": [turn.player for turn in played.unplayed],
    }


def with_nulls(numbers: Ints | Floats) -> Any:
    """Nested lists, with None for -1 and for inf."""
    values = numbers.astype(object)
    values[(numbers < 0) | (numbers == math.inf)] = None
    return values.tolist()
