"""From the rounds of a race to changes of scene."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.rounds import Turn
from jumpgraph.board import require_players
from jumpgraph.support.words import cell_name, listed
from jumpgraph.teaching.animation.playback import CellLook, Change, ListRow, Playback
from jumpgraph.views.text.rounds import FATES, order_of, stop_of

_MOST_TOKENS = 4
_MOST_NAMES = 12


def play_race(analysis: Analysis) -> Playback:
    require_players(analysis.board)
    return Playback(
        title="the race",
        analysis=analysis,
        starts={},
        lists=("order of play", "out of the race"),
        counters=("round", "jumps"),
        legend={
            "trail": "player",
            "expanded": "visited",
            "stuck": "stuck or circling",
            "path": "winner's path",
        },
        notes="",
        length=2 + sum(1 + len(played.turns) for played in analysis.rounds()),
        changes=lambda: _changes(analysis),
    )


def _changes(analysis: Analysis) -> Iterator[Change]:
    board = analysis.board
    standing: defaultdict[int, dict[str, bool]] = defaultdict(dict)  # who is here, and still moving
    came_from: dict[int, int] = {}

    def look(cell: int) -> CellLook:
        here = standing[cell]
        state = "expanded" if not here else "trail" if any(here.values()) else "stuck"
        newest = list(islice(reversed(here), _MOST_NAMES))
        tokens = newest[:_MOST_TOKENS]
        if len(here) > _MOST_TOKENS:
            tokens[-1] = f"+{len(here) - _MOST_TOKENS + 1}"
        facts = listed(newest, len(here)) if here else ""
        return CellLook(state, came_from.get(cell, -1), facts=facts, tokens=tuple(tokens))

    opening = Change("The players take their places.", (0, 0))
    out = 0
    for name, cell in zip(board.players, board.start_indices.tolist(), strict=True):
        standing[cell][name] = not analysis.sinks.flat[cell]
        if not standing[cell][name]:
            opening.rows.append((1, out, ListRow(f"{name} starts in a sink")))
            out += 1
    opening.looks = {cell: look(cell) for cell in standing}
    yield opening

    shown = jumps = number = 0
    winning_turn = -1
    for played in analysis.rounds():
        number = played.number
        turns = played.turns + played.unplayed
        change = Change(f"Round {number:,}: {order_of(played)}.", (number, jumps))
        change.rows += [(0, 0, None)] * shown
        change.rows += [(0, place, _row(turn, "·")) for place, turn in enumerate(turns)]
        shown = len(turns)
        yield change
        for place, turn in enumerate(played.turns):
            source, target = board.index_of(turn.source), board.index_of(turn.target)
            jumps += 1
            del standing[source][turn.player]
            standing[target][turn.player] = turn.fate in (None, "wins")
            came_from[target] = source
            sentence = f"{turn.player} jumps {turn.jump} to {cell_name(turn.target)}"
            sentence += f" and {FATES[turn.fate]}." if turn.fate else "."
            change = Change(sentence, (number, jumps), focus=target, move=(source, target))
            change.turn = place
            change.looks = {source: look(source), target: look(target)}
            change.rows += [(0, place, None), (0, place, _row(turn, "✓"))]
            if turn.fate == "wins":
                winning_turn = place
                change.sentence = f"{sentence} {stop_of(played)}".rstrip()
            elif turn.fate:
                change.rows.append((1, out, ListRow(f"{turn.player} is {turn.fate}")))
                out += 1
            yield change

    outcome = analysis.outcome
    ending = Change(f"{outcome.headline} {outcome.reason}", (number, jumps), turn=winning_turn)
    ending.path = tuple(map(board.index_of, outcome.path or ()))
    ending.looks = {cell: look(cell)._replace(state="path") for cell in ending.path}
    yield ending


def _row(turn: Turn, mark: str) -> ListRow:
    because = f"previous jump {turn.previous_jump}" if turn.previous_jump else "as given"
    return ListRow(f"{mark} {turn.player}  {because}")
