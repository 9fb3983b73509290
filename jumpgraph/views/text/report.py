"""The report of `jumpgraph analyze`, and the listing of `jumpgraph path`."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from jumpgraph import palette
from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, Cells
from jumpgraph.documents import MOST_LISTED, nearest_players
from jumpgraph.graph import format_moves
from jumpgraph.views.text.board import Highlight, board_lines
from jumpgraph.views.text.console import (
    make_table,
    on,
    trimmed_lines,
)
from jumpgraph.words import cell_name, counted, printable, shape_name

_FATES = {"trapped": "every play ends in a sink", "cycling": "can move for ever, never to a goal"}


def report_lines(analysis: Analysis, origin: str, console: Console) -> list[Text]:
    """The verdict, the players, the board if it fits, and the counts. `origin` names the file."""
    outcome = analysis.outcome
    parts: list[RenderableType] = [Group(Text(outcome.headline, "bold"), Text(outcome.reason))]
    if len(analysis.board.start_indices):
        parts.append(_players(analysis, console.width))
    parts.append(_counts(analysis, origin))
    path = Highlight(
        "•", "path", lambda: (outcome.path or ())[1:-1] if analysis.board.is_maze else ()
    )
    if picture := board_lines(analysis, console, path):
        text_height = sum(len(console.render_lines(part)) + 1 for part in parts)
        # A tall board goes first, or it would push the verdict off the screen.
        fits_below = text_height + len(picture) < console.height or not console.is_terminal
        parts.insert(-1 if fits_below else 0, Group(*picture))
    return [line for part in parts for line in (Text(), *trimmed_lines(part, console))][1:]


def _players(analysis: Analysis, width: int) -> RenderableType:
    board, winner = analysis.board, analysis.outcome.winner
    distances = analysis.goal_paths.distance[board.start_indices]
    places = nearest_players(analysis, MOST_LISTED)
    starts = [cell_name(board.starts[place]) for place in places]
    room = width - max(len("start"), *map(len, starts)) - 30
    table = make_table("player", "start", "class", "moves", "shortest path", numbers=["moves"])
    for place, start in zip(places, starts, strict=True):
        player = analysis.describe_player(place)
        kind, distance = player["class"], player["distance"]
        route = analysis.route(int(board.start_indices[place])) if kind == "winning" else None
        table.add_row(
            player["name"],
            start,
            Text(kind, on(palette.CLASS[kind])),
            "-" if distance is None else f"{distance:,}",
            _shortened(board, route, room) if route else Text(_FATES[kind], "dim"),
            style="bold" if player["name"] == winner else None,
        )
    table.columns[-1].no_wrap = True
    if len(places) == len(distances):
        return table
    can_win = np.count_nonzero(distances >= 0)
    rest = f"… and {len(distances) - len(places):,} more; {can_win:,} in all can reach a goal"
    return Group(table, Text(rest, "dim"))


def _shortened(board: Board, route: Iterator[int], room: int) -> str:
    """A path as cells if they fit, else as moves, and cut short if even those do not fit."""
    path = board.cells_at(list(islice(route, max(room, 2) + 2)))
    if len(text := _arrows(path)) > room:
        text = format_moves(path, board)
    return text if len(text) <= room else text[: max(room - 1, 0)] + "…"


def _arrows(path: Cells) -> str:
    return " → ".join(map(cell_name, path))


def _counts(analysis: Analysis, origin: str) -> Table:
    board, graph, totals = analysis.board, analysis.graph, analysis.totals
    sinks, parts = totals["sinks"], totals["components"]
    goals = counted(len(board.goal_indices), "goal")
    rows = {
        "Classes": ", ".join(f"{count:,} {name}" for name, count in totals["classes"].items()),
        "Sinks": f"{sinks['zero']:,} zero, {sinks['blocked']:,} blocked",
        "Components": f"{parts['count']:,} in all, {parts['cyclic']:,} with cycles; "
        f"the largest has {counted(parts['largest'], 'cell')}",
        "Graph": f"{counted(graph.nodes, 'node')}, {counted(graph.edges, 'edge')} "
        f"({shape_name(board.shape)}, {board.moves} moves, {goals})",
        "Read as": printable(origin),
    }
    table = make_table("", "")
    table.columns[1].overflow = "fold"
    for name, text in rows.items():
        table.add_row(Text(name, "dim"), text)
    return table


def path_lines(board: Board, player: dict[str, Any], limit: int) -> Iterator[str]:
    """One player of `documents.paths` in words."""
    who = f"{player['name']} at {cell_name(player['start'])}"
    if evidence := player["evidence"]:
        yield f"{who} is {player['class']}: it cannot reach a goal."
        if player["class"] == "trapped":
            why = "holds 0" if board.jumps[evidence[-1]] == 0 else "has no jump that can land"
            yield f"  into a sink   {_arrows(evidence)}, which {why}"
        else:
            entrance = evidence.index(evidence[-1])
            if entrance:
                yield f"  into a cycle  {_arrows(evidence[: entrance + 1])}"
            yield f"  round it      {_arrows(evidence[entrance:])}"
        return
    count, shown = Decimal(player["count"]), limit
    how_many = counted(int(count), "shortest path") if count < 10**59 else f"{count} shortest paths"
    more = f" ({shown:,} shown; --limit shows more)" if count > shown else ""
    yield f"{who} is winning: {counted(player['distance'], 'move')}, {how_many}{more}."
    for path in player["paths"]:
        yield f"  {format_moves(path, board) or '-'}  {_arrows(path)}"
