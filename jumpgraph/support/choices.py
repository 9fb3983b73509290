"""The names that users choose from. They are kept apart so that `--help` loads no library."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from jumpgraph.support.errors import BoardError, JumpgraphError
from jumpgraph.support.words import quoted

BOARD_FORMATS = ("contest", "grid", "maze", "json", "npy", "picture", "costs", "rooms")
EXPORT_FORMATS = ("graphml", "yed", "dot", "csv")
PLOT_KINDS = (
    *("distance", "reach", "classes", "components", "board"),
    *("graph", "condensation", "rivals"),
)
SEARCHES = (
    *("bfs", "dfs", "backtrack", "iddfs", "dijkstra", "greedy", "astar", "bidirectional"),
    *("dfs_forest", "tarjan", "kosaraju"),
)
COSTS = ("moves", "length")
PLACEMENTS = ("quadrants", "flipped", "halves")
PAPERS = ("a4", "letter")
PUZZLES_A_PAGE = ("1", "2", "4", "6", "9")
OBJECTIVES = ("fair", "longest", "koenig")
MEMORY_OF_A_PROGRAM = 4096  # MiB, for a student's, unless --memory says otherwise


def check_choice(
    given: object, choices: Collection[str], what: str, error: type[JumpgraphError] = JumpgraphError
) -> None:
    """Refuse a name that is not among `choices`. `what` is their name, in the plural."""
    if given not in choices:
        raise error(f"{quoted(str(given), 80)} is not one of the {what} {', '.join(choices)}")


def whole_number(value: Any, name: str) -> int:
    """An int from 0 up, of any number that equals one, such as 1e3."""
    with suppress(TypeError, ValueError, OverflowError):
        if 0 <= int(value) == value:
            return int(value)
    raise BoardError(f"{name} must be a whole number from 0 up, not {value!r:.40}")


def search_named(name: object) -> str:
    """A search's own name, for any by which users know it."""
    return "dijkstra" if (own := str(name).lower()) == "ucs" else own
