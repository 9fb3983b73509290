"""Searches and races as tables."""

from collections.abc import Iterator, Sequence

from jumpgraph.analysis import Analysis
from jumpgraph.searches.trace import Trace
from jumpgraph.views.race_playback import FATES, order_of, stop_of
from jumpgraph.words import cell_name, listed, printable


def comparison_lines(traces: Sequence[Trace]) -> Iterator[str]:
    wide = max(len("algorithm"), *(len(trace.algorithm) for trace in traces))
    row = f"{{:<{wide}}}  {{:>11}}  {{:>8}}  {{:>16}}  {{}}".format
    yield row("algorithm", "path length", "expanded", "largest frontier", "result")
    for trace in traces:
        length, result = "-", trace.summary.removeprefix(trace.algorithm).strip(" .")
        if trace.path is not None:
            extra = len(trace.path) - 1 - (trace.shortest or 0)
            length, result = (
                f"{len(trace.path) - 1:,}",
                f"{extra:,} too long" if extra else "shortest",
            )
        counts = f"{trace.expanded:,}", f"{trace.largest_frontier:,}"
        yield printable(row(trace.algorithm, length, *counts, result))


def round_lines(analysis: Analysis) -> Iterator[str]:
    """The race as a table, a line at a time, since it may have very many rounds."""
    board, outcome = analysis.board, analysis.outcome
    board.place_of("A")  # a race needs a player
    wide = max(len(cell_name(side - 1 for side in board.shape)), 4)
    row = f"{{:>5}}  {{:<6}}  {{:<{wide}}}  {{:>4}}  {{:<{wide}}}  {{}}".format
    in_sinks = analysis.sinks.flat[board.start_indices]
    if stuck := [name for name, is_stuck in zip(board.players, in_sinks, strict=True) if is_stuck]:
        yield f"Stuck in a sink from the start: {listed(stuck[:20], len(stuck))}."
    for played in analysis.rounds():
        if played.number == 1:
            yield row("round", "player", "from", "jump", "to", "note")
        for place, turn in enumerate(played.turns):
            notes = [order_of(played).partition(": ")[2][:-1]] if place == 0 else []
            notes += [f"{turn.player} {FATES[turn.fate]}"] if turn.fate else []
            source, target = cell_name(turn.source), cell_name(turn.target)
            yield row(
                played.number, turn.player, source, turn.jump, target, "; ".join(notes)
            ).rstrip()
        if played.unplayed:
            yield stop_of(played)
    yield f"{outcome.headline} {outcome.reason}"
