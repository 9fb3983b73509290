"""Why players win, or what would let them: several answers of an Analysis, put together."""

from contextlib import nullcontext

from jumpgraph.analysis.analysis import Analysis
from jumpgraph.analysis.players import MOST_LISTED, Explanation, nearest_players
from jumpgraph.board import Board, require_goals, require_players
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import player_name


def explain(analysis: Analysis, name: str | None, *, is_brief: bool) -> list[Explanation]:
    """For the player named; or else for all, as far as the size of the board allows."""
    places = _places_to_explain(analysis, name, is_brief)
    explanations: list[Explanation] = []
    for place in places:
        share = len(explanations) / len(places)
        progress.report("Explaining", share, f"player {player_name(place)}")
        with progress.quietly() if len(places) > 1 else nullcontext():
            player = analysis.player_at(place)
            plays = analysis.count_paths(player.start)
            bottlenecks = analysis.bottlenecks(player.start)
            repair = None if plays else analysis.repair(player.start)
        explanations.append(Explanation(player, plays, bottlenecks, repair))
    return explanations


def _places_to_explain(analysis: Analysis, name: str | None, is_brief: bool) -> list[int]:
    """Each takes a pass over the board, so on a large one only a few can be explained in time."""
    board = analysis.board
    require_players(board)
    require_goals(board)
    if name is not None:
        return [board.place_of(name)]
    affordable = 0 if is_brief else 2_000_000 // (board.size + 2000)
    most = max(MOST_LISTED, affordable)
    return nearest_players(analysis.goal_paths, analysis.outcome.winner, most)


def repaired_board(analysis: Analysis, name: str | None) -> Board:
    """The board with the smallest change that lets this player win, or else A."""
    place = analysis.board.place_of(name or "A")
    repair = analysis.repair(analysis.board.starts[place])
    if repair is None:
        raise JumpgraphError(f"no change helps {player_name(place)}, so nothing is saved")
    return repair.board
