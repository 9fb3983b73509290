"""A puzzle's rating in words."""

from jumpgraph.puzzles.rating import Rating
from jumpgraph.support.words import counted, listed
from jumpgraph.views.text.console import table_lines

_FEATURES = {
    "real_choices": "cells of the solution with several moves, not counting the way back",
    "black_holes": "cells that can be reached, but cannot reach the goal",
    "white_holes": "cells that reach the goal, but cannot be reached",
    "forced_forward": "reachable cells with one move",
    "forced_backward": "cells that reach the goal and have one way in",
    "forced_at_start": "moves before the first choice",
    "choices_forward": "cells of the solution with several moves",
    "choices_backward": "cells of the solution with several ways in",
    "koenig_value": "5 × length + cells if unique − 2 × (holes and forced cells)",
}


def rating_headline(rating: Rating) -> str:
    if rating.length is None:
        return "No solution."
    how_many = f"{rating.count:,}" if rating.count < 10**30 else "more than 10³⁰"
    solutions = "One shortest solution" if rating.count == 1 else f"{how_many} shortest solutions"
    choices = counted(rating.real_choices or 0, "real choice")
    return f"{solutions}, of {counted(rating.length, 'move')}, with {choices}."


def design_summary(rating: Rating) -> str:
    flaws = f"Black holes: {rating.black_holes}. Koenig value: {rating.koenig_value}."
    return f"{rating_headline(rating)} {flaws}"


def rating_lines(rating: Rating) -> list[str]:
    values = [getattr(rating, name) for name in _FEATURES] + [len(rating.clusters)]
    sizes = [str(size) for size in rating.clusters[:8]]
    of_sizes = f": sizes {listed(sizes, len(rating.clusters))}" if sizes else ""
    columns = {
        "feature": [name.replace("_", " ") for name in (*_FEATURES, "clusters")],
        "value": ["-" if value is None else str(value) for value in values],
        "meaning": [*_FEATURES.values(), f"groups of equal jumps that connect{of_sizes}"],
    }
    return [rating_headline(rating), "", *table_lines(columns, numbers=["value"])]
