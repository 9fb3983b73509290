"""The rounds of a race, in sentences and as a table."""

from collections.abc import Iterator

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.rounds import Round
from jumpgraph.board import require_players
from jumpgraph.support.words import cell_name, listed

FATES = {
    "wins": "lands on a goal",
    "stuck": "is stuck in a sink",
    "circling": "has come full circle, and could go round for ever",
}
_NAMES_IN_A_SENTENCE = 6


def order_of(played: Round) -> str:
    """A round's order of play and its reason."""
    turns = played.turns + played.unplayed
    names = [
        turn.player + (f" ({turn.previous_jump})" if turn.previous_jump else "")
        for turn in turns[:_NAMES_IN_A_SENTENCE]
    ]
    return f"{listed(names, len(turns))}; {played.reason}"


def stop_of(played: Round) -> str:
    """Who loses their turn because the game has ended, if anybody."""
    names = [turn.player for turn in played.unplayed[:_NAMES_IN_A_SENTENCE]]
    return f"The game stops before {listed(names, len(played.unplayed))} can move." if names else ""


def round_lines(analysis: Analysis) -> Iterator[str]:
    """The race as a table, a line at a time, since it may have very many rounds."""
    board = analysis.board
    outcome = analysis.outcome
    require_players(board)
    wide = max(len(cell_name(side - 1 for side in board.shape)), 4)
    row = f"{{:>5}}  {{:<6}}  {{:<{wide}}}  {{:>4}}  {{:<{wide}}}  {{}}".format
    in_sinks = analysis.sinks.flat[board.start_indices]
    if stuck := [name for name, is_stuck in zip(board.players, in_sinks, strict=True) if is_stuck]:
        yield f"Stuck in a sink from the start: {listed(stuck[:20], len(stuck))}."
    for played in analysis.rounds():
        if played.number == 1:
            yield row("round", "player", "from", "jump", "to", "note")
        for place, turn in enumerate(played.turns):
            notes = [order_of(played)] if place == 0 else []
            notes += [f"{turn.player} {FATES[turn.fate]}"] if turn.fate else []
            source, target = cell_name(turn.source), cell_name(turn.target)
            yield row(
                played.number, turn.player, source, turn.jump, target, "; ".join(notes)
            ).rstrip()
        if played.unplayed:
            yield stop_of(played)
    yield f"{outcome.headline} {outcome.reason}"
