"""The report of `jumpgraph analyze`, and the listing of `jumpgraph path`."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.players import MOST_LISTED, PlayerPaths, nearest_players
from jumpgraph.board import Board, Cells
from jumpgraph.graph import BoardGraph
from jumpgraph.support.words import all_digits, cell_name, counted, figure, printable, shape_name
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.headlines import costs_and_moves, headline, is_race, leader_of
from jumpgraph.views.text.board import Highlight, board_lines
from jumpgraph.views.text.console import make_table, on, trimmed_lines

_FATES = {"trapped": "every play ends in a sink", "cycling": "can move for ever, never to a goal"}


def report_lines(analysis: Analysis, origin: dict[str, str], console: Console) -> list[Text]:
    """The verdict, the players, the board if it fits, and the counts. `origin` ends them."""
    opening = [Text(headline(analysis), "bold"), *map(Text, _reasons(analysis))]
    parts: list[RenderableType] = [Group(*opening)]
    if len(analysis.board.start_indices):
        parts.append(_players(analysis, console.width))
    parts.append(_counts(analysis, origin))
    path = Highlight("•", "path", lambda: _dotted(analysis))
    if picture := board_lines(analysis, console, path):
        text_height = sum(len(console.render_lines(part)) + 1 for part in parts)
        # A tall board goes first, or it would push the verdict off the screen.
        fits_below = text_height + len(picture) < console.height or not console.is_terminal
        parts.insert(-1 if fits_below else 0, Group(*picture))
    return [line for part in parts for line in (Text(), *trimmed_lines(part, console))][1:]


def _reasons(analysis: Analysis) -> Iterator[str]:
    board = analysis.board
    outcome = analysis.outcome
    if not board.goals:
        return
    if is_race(board):
        has_two_answers = board.has_costs and outcome.winner
        race = f"The race counts moves: {outcome.headline} " if has_two_answers else ""
        yield race + outcome.reason
    elif (player := analysis.player_at(0)).distance != player.moves_at_that_cost:
        yield f"The shortest path has {counted(player.distance or 0, 'move')}, but costs more."


def _dotted(analysis: Analysis) -> Cells:
    """The inside of the leader's path, unless its moves are jumps, which dots could not show."""
    board = analysis.board
    place = None if Diagram(board).has_arcs else leader_of(analysis)
    return () if place is None else (analysis.cheapest_path(board.starts[place]) or ())[1:-1]


def _players(analysis: Analysis, width: int) -> RenderableType:
    board = analysis.board
    winner = analysis.outcome.winner
    distances = analysis.goal_paths.distance[board.start_indices]
    places = nearest_players(analysis.goal_paths, winner, MOST_LISTED)
    starts = [cell_name(board.starts[place]) for place in places]
    room = width - max(len("start"), *map(len, starts)) - 30
    numbers = ["fewest moves", "cost"] if board.has_costs else ["moves"]
    room -= len("  ".join(numbers)) - len("moves") + 4 * board.has_costs
    headings = "player", "start", "class", *numbers, f"{analysis.costs().best} path"
    table = make_table(*headings, numbers=numbers)
    for place, start in zip(places, starts, strict=True):
        player = analysis.player_at(place)
        kind = player.kind
        route = analysis.best_route(int(board.start_indices[place])) if kind == "winning" else None
        figures = (player.distance, player.cost)[: len(numbers)]
        table.add_row(
            player.name,
            start,
            Text(kind, on(palette.CLASS[kind])),
            *("-" if number is None else figure(number) for number in figures),
            _shortened(analysis.graph, route, room) if route else Text(_FATES[kind], "dim"),
            style="bold" if player.name == winner else None,
        )
    table.columns[-1].no_wrap = True
    if len(places) == len(distances):
        return table
    can_win = np.count_nonzero(distances >= 0)
    rest = f"… and {len(distances) - len(places):,} more; {can_win:,} in all can reach a goal"
    return Group(table, Text(rest, "dim"))


def _shortened(graph: BoardGraph, route: Iterator[int], room: int) -> str:
    """A path as cells if they fit, else as moves, and cut short if even those do not fit."""
    path = graph.board.cells_at(list(islice(route, max(room, 2) + 2)))
    if len(text := _arrows(path)) > room:
        text = graph.spelled(path)
    return text if len(text) <= room else text[: max(room - 1, 0)] + "…"


def _arrows(path: Cells) -> str:
    return " → ".join(map(cell_name, path))


def _counts(analysis: Analysis, origin: dict[str, str]) -> Table:
    board = analysis.board
    graph = analysis.graph
    totals = analysis.totals
    sinks = totals["sinks"]
    parts = totals["components"]
    goals = counted(len(board.goal_indices), "goal")
    rows = {
        "Classes": ", ".join(f"{count:,} {name}" for name, count in totals["classes"].items()),
        "Sinks": f"{sinks['zero']:,} zero, {sinks['blocked']:,} blocked",
        "Components": f"{parts['count']:,} in all, {parts['cyclic']:,} with cycles; "
        f"the largest has {counted(parts['largest'], 'cell')}",
        "Graph": f"{counted(graph.nodes, 'node')}, {counted(graph.edges, 'edge')} "
        f"({shape_name(board.shape)}, {board.moves} moves, {goals})",
        **{name: printable(text) for name, text in origin.items()},
    }
    table = make_table("", "")
    table.columns[1].overflow = "fold"
    for name, text in rows.items():
        table.add_row(Text(name, "dim"), text)
    return table


def path_lines(graph: BoardGraph, found: PlayerPaths, limit: int) -> Iterator[str]:
    """One player's best paths, or why there is none."""
    player = found.player
    who = f"{player.name} at {cell_name(player.start)}"
    if found.evidence:
        yield f"{who} is {player.kind}: it cannot reach a goal."
        yield from _evidence_lines(graph.board, player.kind, found.evidence)
        return
    noun = "such path" if graph.board.has_costs else "shortest path"
    count = found.count
    how_many = counted(count, noun) if count < 10**59 else f"{all_digits(count)} {noun}s"
    more = f" ({limit:,} shown; --limit shows more)" if count > limit else ""
    if graph.board.has_costs:
        yield f"{who}: the cheapest path {costs_and_moves(player)}; {how_many}{more}."
    else:
        verb = " is winning" if is_race(graph.board) else ""
        yield f"{who}{verb}: {counted(player.distance or 0, 'move')}, {how_many}{more}."
    for path in found.paths:
        yield f"  {graph.spelled(path) or '-'}  {_arrows(path)}"


def _evidence_lines(board: Board, kind: str, play: Cells) -> Iterator[str]:
    if kind == "trapped":
        why = "holds 0" if board.jumps[play[-1]] == 0 else "has no jump that can land"
        yield f"  into a sink   {_arrows(play)}, which {why}"
        return
    entrance = play.index(play[-1])
    if entrance:
        yield f"  into a cycle  {_arrows(play[: entrance + 1])}"
    yield f"  round it      {_arrows(play[entrance:])}"
