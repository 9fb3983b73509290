"""The report of `jumpgraph explain`."""

from decimal import Decimal

from rich.console import Console
from rich.text import Text

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board
from jumpgraph.documents import Document
from jumpgraph.views.text.board import Highlight, board_lines
from jumpgraph.views.text.console import trimmed_lines
from jumpgraph.words import cell_name, counted, listed

_MOST_CELLS = 6  # in a sentence


def explanation_lines(analysis: Analysis, players: list[Document], console: Console) -> list[Text]:
    """A sentence or two for each player, and the board with the cells that they name."""
    board, lines = analysis.board, []
    for player in players:
        sentences = _of_a_loser if player["distance"] is None else _of_a_winner
        lines += trimmed_lines(Text(sentences(board, player)), console)
    narrow = [cell for player in players for cell in player["bottlenecks"] or ()]
    edits = [edit for player in players if player["repair"] for edit in player["repair"]["edits"]]
    picture = board_lines(
        analysis,
        console,
        Highlight("!", "bottleneck", lambda: narrow),
        Highlight("?", "to change", lambda: [edit["cell"] for edit in edits]),
    )
    return (
        lines + [line for part in (Text(), *picture) for line in trimmed_lines(part, console)]
        if picture
        else lines
    )


def _the_goal(board: Board) -> str:
    return "the goal" if len(board.goal_indices) == 1 else "a goal"


def _of_a_winner(board: Board, player: Document) -> str:
    name, cells = player["name"], player["bottlenecks"]
    if player["distance"] == 0:
        return f"{name} starts on {_the_goal(board)}."
    if (plays := Decimal("inf" if player["plays"] == "infinite" else player["plays"])) < 10**21:
        ways = counted(int(plays), "play")
    else:
        ways = f"about {plays:.2e} plays" if plays.is_finite() else "infinitely many plays"
    reaches = f"{name} reaches {_the_goal(board)} in {counted(player['distance'], 'move')}"
    if not cells:
        return f"{reaches}, and has {ways}. It has no bottleneck."
    names = listed([cell_name(cell) for cell in cells[:_MOST_CELLS]], len(cells))
    return f"{reaches}, and has {ways}. It must pass {names}."


def _of_a_loser(board: Board, player: Document) -> str:
    name, repair = player["name"], player["repair"]
    if repair is None:
        return f"{name} is {player['class']}, and no change lets it reach {_the_goal(board)}."
    edits = repair["edits"]
    if edits[0]["from"] is None:
        change = "Open the wall at" if len(edits) == 1 else "Open the walls at"
        parts = [cell_name(edit["cell"]) for edit in edits[:_MOST_CELLS]]
    else:
        change = "Change"
        parts = [
            f"{cell_name(e['cell'])} from {e['from']} to {e['to']}" for e in edits[:_MOST_CELLS]
        ]
    result = f"{name} reaches {_the_goal(board)} in {counted(repair['distance'], 'move')}"
    return f"{name} is {player['class']}. {change} {listed(parts, len(edits))}, and {result}."
