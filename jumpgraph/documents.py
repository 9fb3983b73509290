"""An analysis as the JSON documents that the commands print. Keys are added, never changed."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from jumpgraph import progress
from jumpgraph.board import Board, Ints, require_players
from jumpgraph.choices import whole_number
from jumpgraph.components import CLASSES
from jumpgraph.paths import UNREACHABLE
from jumpgraph.repair import Repair
from jumpgraph.words import player_name

if TYPE_CHECKING:
    from jumpgraph.analysis import Analysis
    from jumpgraph.race import Outcome

Document = dict[str, Any]

MOST_LISTED, FEW = 11, 9  # players: as many as the course's games have, and a few of a crowd


def versioned(**content: Any) -> Document:
    return {"schema_version": 1, **content}


def in_full(document: Document) -> Document:
    """With lists in the place of iterators, which a command would print as they come."""
    return {key: list(v) if isinstance(v, Iterator) else v for key, v in document.items()}


def decimal(count: int) -> str:
    """A count of any size as text. `str` gives up at 4,300 digits, and JSON readers far sooner."""
    return str(Decimal(count))


def outcome(outcome: "Outcome") -> Document:
    return {"winner": outcome.winner, "round": outcome.round, "decided_by": outcome.decided_by}


def player(analysis: "Analysis", place: int) -> Document:
    index = int(analysis.board.start_indices[place])
    distance = int(analysis.goal_paths.distance[index])
    return {
        "name": player_name(place),
        "start": list(analysis.board.starts[place]),
        "class": analysis.class_at(index),
        "distance": None if distance == UNREACHABLE else distance,
    }


def summary(analysis: "Analysis", with_cells: bool) -> Document:
    board = analysis.board
    totals = {name: dict(counts) for name, counts in analysis.totals.items()}
    document = versioned(
        shape=list(board.shape),
        moves=board.moves,
        goals=[list(goal) for goal in board.goals],
        nodes=analysis.graph.nodes,
        edges=analysis.graph.edges,
        **totals,
        players=_players(analysis),
        outcome=outcome(analysis.outcome),
    )
    if with_cells:
        document["cells"] = {
            "class": np.array([*CLASSES, None], dtype=object)[analysis.class_codes].tolist(),
            "distance_to_goal": _with_nulls(analysis.goal_paths.distance.reshape(board.shape)),
            "component": _with_nulls(analysis.component_labels),
        }
    return document


def paths(analysis: "Analysis", name: str | None, limit: int) -> Iterator[Document]:
    board, starts = analysis.board, analysis.board.start_indices
    require_players(board)
    limit = whole_number(limit, "limit")
    places = list(range(len(starts))) if name is None else [board.place_of(name)]
    counts = analysis.goal_paths.counts(starts[places].tolist())

    def describe(place: int) -> Document:
        progress.report("Following paths", place / len(starts))
        start, count = board.starts[place], counts[int(starts[place])]
        return player(analysis, place) | {
            "count": decimal(count),
            "paths": islice(analysis.shortest_paths(start), min(limit, sys.maxsize)),
            "evidence": None if count else analysis.evidence(start),
        }

    return map(describe, places)


def explanation(analysis: "Analysis", places: list[int]) -> Document:
    """Why the players in these places win, or what would let them."""
    board, players = analysis.board, []
    for done, place in enumerate(places):
        progress.report("Explaining", done / len(places), f"player {player_name(place)}")
        with progress.quietly() if len(places) > 1 else nullcontext():
            start = board.starts[place]
            plays, bottlenecks = analysis.count_paths(start), analysis.bottlenecks(start)
            repair = None if plays else analysis.repair(start)
        why = {
            "plays": decimal(plays) if isinstance(plays, int) else "infinite",
            "bottlenecks": bottlenecks,
            "repair": repair and _repair(board, repair),
        }
        players.append(player(analysis, place) | why)
    return versioned(players=players, omitted=len(board.start_indices) - len(places))


def _repair(board: Board, repair: Repair) -> Document:
    edits = [
        {"cell": cell, "from": None if board.walls[cell] else int(board.jumps[cell]), "to": jump}
        for cell, jump in repair.edits.items()
    ]
    return {"edits": edits, "distance": len(repair.path) - 1, "path": repair.path}


def players_to_explain(analysis: "Analysis", name: str | None, *, is_brief: bool) -> list[int]:
    """Each takes a pass over the board, so on a large one only a few can be explained in time."""
    require_players(board := analysis.board)
    if name is not None:
        return [board.place_of(name)]
    affordable = 0 if is_brief else 2_000_000 // (board.size + 2000)
    return nearest_players(analysis, max(MOST_LISTED, affordable))


def nearest_players(analysis: "Analysis", most: int) -> list[int]:
    """The places of all players or, if they are more than `most`, of the nearest to a goal."""
    board = analysis.board
    if len(board.start_indices) <= most:
        return list(range(len(board.start_indices)))
    distances = analysis.goal_paths.distance[board.start_indices].astype(np.uint32)  # -1 sorts last
    first = [board.place_of(winner)] if (winner := analysis.outcome.winner) else []
    return list(dict.fromkeys(first + np.argsort(distances, kind="stable")[:FEW].tolist()))[:FEW]


def race(analysis: "Analysis") -> Document:
    rounds = (
        {
            "round": played.number,
            "reason": played.reason,
            "turns": [vars(turn).copy() for turn in played.turns],
            "unplayed": [turn.player for turn in played.unplayed],
        }
        for played in analysis.rounds()
    )
    return versioned(players=_players(analysis), rounds=rounds, outcome=outcome(analysis.outcome))


def _players(analysis: "Analysis") -> list[Document]:
    return [player(analysis, place) for place in range(len(analysis.board.start_indices))]


def _with_nulls(numbers: Ints) -> Any:
    """Nested lists, with None for -1."""
    values = numbers.astype(object)
    values[numbers < 0] = None
    return values.tolist()
