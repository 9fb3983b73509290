"""The answers as the JSON documents that the commands print."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.players import Explanation, Player, PlayerPaths
from jumpgraph.analysis.repair import Repair
from jumpgraph.analysis.rounds import Round
from jumpgraph.board import Board, Floats, Ints
from jumpgraph.support.json_documents import Document, versioned
from jumpgraph.support.words import all_digits

if TYPE_CHECKING:
    from jumpgraph.analysis.analysis import Analysis


def of_player(player: Player) -> Document:
    return {
        "name": player.name,
        "start": list(player.start),
        "class": player.kind,
        "distance": player.distance,
        "cost": player.cost,
    }


def of_analysis(analysis: "Analysis", with_cells: bool) -> Document:
    players = list(map(of_player, analysis.all_players()))  # first: costs take the most memory
    board = analysis.board
    document = versioned(
        shape=list(board.shape),
        moves=str(board.moves),
        goals=[list(goal) for goal in board.goals],
        nodes=analysis.graph.nodes,
        edges=analysis.graph.edges,
        **{name: dict(counts) for name, counts in analysis.totals.items()},
        players=players,
        outcome=analysis.outcome.to_dict(),
    )
    return document | {"cells": _of_cells(analysis)} if with_cells else document


def _of_cells(analysis: "Analysis") -> Document:
    board = analysis.board
    cells = {
        "class": np.array([*CLASSES, None], dtype=object)[analysis.class_codes].tolist(),
        "distance_to_goal": with_nulls(analysis.goal_paths.distance.reshape(board.shape)),
        "component": with_nulls(analysis.component_labels),
    }
    return cells | {"cost_to_goal": with_nulls(analysis.cost_to_goal)} if board.has_costs else cells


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


def of_race(analysis: "Analysis") -> Document:
    return versioned(
        players=list(map(of_player, analysis.all_players())),
        rounds=map(_of_round, analysis.rounds()),
        outcome=analysis.outcome.to_dict(),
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
