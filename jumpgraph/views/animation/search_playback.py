"""A Trace as a playback."""

from functools import partial

from jumpgraph.searches.replay import Replay
from jumpgraph.searches.trace import Trace, hint_for
from jumpgraph.views.animation.cast import Cast
from jumpgraph.views.animation.narrator import Narrator
from jumpgraph.views.animation.playback import Change, Look, Playback
from jumpgraph.views.animation.tarjan import TarjanNarrator


def play_search(trace: Trace, most_steps: int | None = None) -> Playback:
    """With `most_steps`, only the first steps are played."""
    cast = Cast(trace)
    steps = len(trace.steps[:most_steps])
    has_only_states = cast.kinds <= {"discover", "take", "expand"} and not trace.rejected_path
    narrator = TarjanNarrator if trace.procedure == "tarjan" else Narrator
    return Playback(
        title=trace.algorithm,
        analysis=trace.analysis,
        starts={trace.analysis.board.index_of(trace.start): "S"},
        lists=tuple(cast.titles),
        counters=tuple(cast.counts(Replay(trace.frontiers))),
        legend=cast.legend,
        notes=cast.meaning_of_notes,
        listing=trace.listing,
        length=steps + 2,
        changes=lambda: narrator(cast).changes(steps),
        has_groups=cast.has_groups,
        label_width=cast.label_width,
        edge_classes=tuple(dict.fromkeys(map(str, trace.edge_classes.values()))),
        trace=trace,
        hint=hint_for(trace),
        outline=partial(_outline, cast) if has_only_states else None,
    )


def _outline(cast: Cast) -> Change:
    """The states that a search ends in. That is much quicker than telling its story."""
    trace = cast.trace
    replay = Replay(trace.frontiers)
    cells = {step.cell or () for step in replay.play(trace.steps)}
    states = {cell: cast.state_of(cell, replay) for cell in cells}
    states |= dict.fromkeys(trace.path or (), "path")
    look_of = {state: Look(state) for state in set(states.values())}
    index_of = trace.analysis.board.index_of
    looks = {index_of(cell): look_of[state] for cell, state in states.items()}
    return Change(trace.summary, (), looks=looks)
