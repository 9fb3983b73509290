"""The answer in a sentence. One player on a maze or a terrain seeks a path; others race."""

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.players import Player
from jumpgraph.board import Board
from jumpgraph.support.words import counted, figure


def is_race(board: Board) -> bool:
    return len(board.start_indices) != 1 or not (board.is_maze or board.has_costs)


def leader_of(analysis: Analysis) -> int | None:
    """The place of the player with the cheapest path or, without costs, of the winner."""
    board = analysis.board
    if not board.has_costs:
        return board.place_of(winner) if (winner := analysis.outcome.winner) else None
    costs = analysis.cost_to_goal.flat[board.start_indices]
    return int(costs.argmin()) if (costs < float("inf")).any() else None


def headline(analysis: Analysis) -> str:
    board = analysis.board
    if not board.goals:
        return "The board has no goal."
    if is_race(board) and not board.has_costs:
        return analysis.outcome.headline
    if (place := leader_of(analysis)) is None:
        return "There is no path." if board.starts else analysis.outcome.headline
    player = analysis.player_at(place)
    if board.has_costs:
        whose = f", {player.name}’s," if is_race(board) else ""
        return f"The cheapest path{whose} {costs_and_moves(player)}."
    return f"The shortest path has {counted(player.distance or 0, 'move')}."


def costs_and_moves(player: Player) -> str:
    return f"costs {figure(player.cost or 0)}, in {counted(player.moves_at_that_cost or 0, 'move')}"


def path_name(analysis: Analysis, place: int) -> str:
    """For a key. A losing player's path is the one into a sink or round a cycle."""
    board = analysis.board
    player = analysis.player_at(place)
    if player.cost is None or (is_race(board) and not board.has_costs):
        return f"{player.name}’s path"
    return f"{player.name}’s " * is_race(board) + f"{analysis.costs().best} path"
