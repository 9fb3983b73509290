"""The report of `jumpgraph explain`."""

import math
from decimal import Decimal

from rich.console import Console
from rich.text import Text

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.players import Explanation
from jumpgraph.analysis.repair import Repair
from jumpgraph.board import Board
from jumpgraph.support.words import cell_name, counted, listed
from jumpgraph.views.headlines import costs_and_moves
from jumpgraph.views.text.board import Highlight, board_lines
from jumpgraph.views.text.console import trimmed_lines

_MOST_CELLS = 6  # in a sentence
_MOST_OPTIONS = 200


def explanation_lines(
    analysis: Analysis, explanations: list[Explanation], console: Console
) -> list[Text]:
    """A sentence or two for each player, and the board with the cells that they name."""
    lines = []
    for explanation in explanations:
        sentences = _of_a_winner if explanation.plays else _of_a_loser
        lines += trimmed_lines(Text(sentences(analysis.board, explanation)), console)
        if explanation.repair and explanation.repair.edits:
            lines.append(Text(_options(explanation.repair)))  # on one line, to be pasted
    narrow = [cell for one in explanations for cell in one.bottlenecks or ()]
    edited = [cell for one in explanations if one.repair for cell in one.repair.edits]
    picture = board_lines(
        analysis,
        console,
        Highlight("!", "bottleneck", lambda: narrow),
        Highlight("?", "to change", lambda: edited),
    )
    for part in [Text(), *picture] if picture else ():
        lines += trimmed_lines(part, console)
    return lines


def _options(repair: Repair) -> str:
    if len(repair.edits) > _MOST_OPTIONS:
        return "  To try it, save the repaired board with -o."
    settings = (f"--set {','.join(map(str, cell))}={jump}" for cell, jump in repair.edits.items())
    return f"  To try it, add: {' '.join(settings)}"


def _the_goal(board: Board) -> str:
    return "the goal" if len(board.goal_indices) == 1 else "a goal"


def _of_a_winner(board: Board, explanation: Explanation) -> str:
    player = explanation.player
    if not player.distance:
        return f"{player.name} starts on {_the_goal(board)}."
    reaches = f"{player.name} reaches {_the_goal(board)} in {counted(player.distance, 'move')}"
    opening = f"{reaches}, and has {_plays(explanation.plays)}."
    if board.has_costs:
        cheapest = f"{player.name}’s cheapest path {costs_and_moves(player)}"
        opening = f"{cheapest}. {player.name} has {_plays(explanation.plays)}."
    cells = explanation.bottlenecks
    if not cells:
        return f"{opening} It has no bottleneck."
    names = listed([cell_name(cell) for cell in cells[:_MOST_CELLS]], len(cells))
    return f"{opening} It must pass {names}."


def _plays(count: int | float) -> str:
    if count == math.inf:
        return "infinitely many plays"
    if count < 10**21:
        return counted(int(count), "play")
    return f"about {Decimal(count):.2e} plays"  # it may be too large for a float


def _of_a_loser(board: Board, explanation: Explanation) -> str:
    player = explanation.player
    repair = explanation.repair
    if repair is None:
        return f"{player.name} is {player.kind}, and no change lets it reach {_the_goal(board)}."
    cells = list(repair.edits)[:_MOST_CELLS]
    if board.walls[cells[0]]:
        change = "Open the wall at" if len(cells) == 1 else "Open the walls at"
        edits = [cell_name(cell) for cell in cells]
    else:
        change = "Change"
        edits = [f"{cell_name(c)} from {board.jumps[c]} to {repair.edits[c]}" for c in cells]
    advice = f"{change} {listed(edits, len(repair.edits))}"
    result = f"{player.name} reaches {_the_goal(board)} in {counted(len(repair.path) - 1, 'move')}"
    return f"{player.name} is {player.kind}. {advice}, and {result}."
