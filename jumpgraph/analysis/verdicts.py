"""The outcome of a race in words. Players are given by their place in round 1."""

import re

from jumpgraph.support.words import counted, listed, player_name

Verdict = tuple[str, int] | None  # the winner and the final round

NO_WINNER = "SEM VENCEDORES"

_NAMES_IN_A_SENTENCE = 4
_WINNER_AND_ROUND = re.compile(r"([A-Z]+) (-?[0-9]{1,18})")


def format_verdict(verdict: Verdict, separator: str = "\n") -> str:
    """What the course's judge expects: the winner and the round on two lines, or no winner."""
    return f"{verdict[0]}{separator}{verdict[1]}" if verdict else NO_WINNER


def parse_verdict(text: str) -> Verdict:
    """The inverse of `format_verdict`, whatever the spacing. ValueError if it is no verdict."""
    words = " ".join(text.split())
    if words == NO_WINNER:
        return None
    if found := _WINNER_AND_ROUND.fullmatch(words):
        return found[1], int(found[2])
    raise ValueError(f"no verdict: {words!r}")


def headline(winner: str | None, final_round: int | None) -> str:
    return f"{winner} wins in round {final_round:,}." if winner else "Nobody wins."


def no_winner(players: int) -> str:
    return "No player can reach a goal." if players else "The board has no players."


def nearest_wins(winner: int, distance: int, next_best: int | None, players: int) -> str:
    needs = f"needs {counted(distance, 'move')}" if distance else "starts on a goal"
    if next_best is not None:
        return f"{player_name(winner)} {needs}; the next best needs {next_best:,}."
    others = "; nobody else can reach a goal" if players > 1 else ""
    return f"{player_name(winner)} {needs}{others}."


def first_wins(leaders: list[int], distance: int) -> str:
    return f"{_tie(leaders, distance)}; {player_name(leaders[0])} comes first in round 1."


def tie_is_broken(previous_jumps: dict[int, int], distance: int) -> str:
    """`previous_jumps` are those of the leaders, in the order of round 1."""
    jump, *longer = sorted(set(previous_jumps.values()))
    winner, *equals = (place for place, its in previous_jumps.items() if its == jump)
    if equals:
        ties = f"it ties with {_names(equals)} on a previous jump of {jump}"
        why = f"{ties} and came earlier in round 1"
    else:
        why = f"its previous jump was {jump}, against {longer[0]}{' or more' * bool(longer[1:])}"
    goes_first = f"{player_name(winner)} goes first in round {distance:,}"
    return f"{_tie(list(previous_jumps), distance)}; {goes_first} because {why}."


def order_of_play(previous_jumps: list[int | None]) -> str:
    """Why a round is played in its order. In round 1, nobody has a previous jump."""
    if None in previous_jumps:
        return "the given order"
    if len(previous_jumps) == 1:
        return "nobody else is moving"
    has_ties = len(set(previous_jumps)) < len(previous_jumps)
    return "shorter previous jump first" + (", ties as in round 1" if has_ties else "")


def _tie(leaders: list[int], distance: int) -> str:
    need = f"need {counted(distance, 'move')}" if distance else "start on a goal"
    return f"{_names(leaders)} {'both' if len(leaders) == 2 else 'all'} {need}"


def _names(places: list[int]) -> str:
    return listed([player_name(place) for place in places[:_NAMES_IN_A_SENTENCE]], len(places))
