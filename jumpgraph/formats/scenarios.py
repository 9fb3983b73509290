"""MovingAI's scenario files: pairs of cells on a map, each with its least cost."""

import re
from pathlib import Path
from typing import NamedTuple

from jumpgraph.board import Cell, Shape
from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.source import Source
from jumpgraph.support.errors import BoardError
from jumpgraph.support.files import FilePath
from jumpgraph.support.words import quoted

_VERSION = re.compile(r"(?i)version +(\S+)")
_NUMBER = r" (\d{1,9})"
# A bucket and a map; from version 1, its width and height; x and y of both ends; a cost.
_LINES = [
    re.compile(rf"\d+ .+?{size}{_NUMBER * 4} (\d+\.?\d*(e\+?\d\d?)?)")
    for size in (r"(?<=\D)()()", _NUMBER * 2)
]


class _Triple(NamedTuple):
    start: Cell
    goal: Cell
    cost: float | None


class Scenario(_Triple):
    """It also knows where it was read, and for a map of which shape."""

    moves = "octile"  # for which its cost holds
    place: str
    map_shape: Shape | None


def read_scenarios(path: FilePath) -> list[Scenario]:
    r"""The (start, goal, cost) of each line, with cells as (row, column). No path costs None.

    >>> _ = (folder / "a.scen").write_text("version 1\n0 a.map 9 5 1 2 4 2 3\n")
    >>> [tuple(scenario) for scenario in read_scenarios(folder / "a.scen")]
    [((2, 1), (2, 4), 3.0)]
    """
    source = Source(str(path))
    try:
        text = tidy(decode(Path(source.name).read_bytes(), source))
    except OSError as error:
        raise BoardError(f"cannot read {path}: {error.strerror}") from None
    scenarios = []
    forms = _LINES[::-1]
    for number, raw in enumerate(text.split("\n"), start=1):
        line = " ".join(raw.split())
        if version := _VERSION.fullmatch(line):
            if not re.fullmatch(r"[01](\.0)?", version[1]):
                raise source.error(number, f"version {quoted(version[1])} is not 0 or 1")
            forms = [_LINES[int(version[1][0])]]
        elif found := next(filter(None, (form.fullmatch(line) for form in forms)), None):
            scenarios.append(_scenario(found, f"{source.name}, line {number}"))
        elif line:
            parts = "a bucket, a map, its width and height, x and y of the start and the goal"
            raise source.error(number, f"a scenario has {parts}, and a cost; not {quoted(line)}")
    if not scenarios:
        raise source.error(None, "there is no scenario in this file")
    return scenarios


def _scenario(found: re.Match[str], place: str) -> Scenario:
    """A cost of 0 between two cells says that there is no path."""
    x, y, goal_x, goal_y = map(int, found.group(3, 4, 5, 6))
    start, goal, cost = (y, x), (goal_y, goal_x), float(found[7])
    scenario = Scenario(start, goal, cost if cost or start == goal else None)
    scenario.place = place
    scenario.map_shape = (int(found[2]), int(found[1])) if found[1] else None
    return scenario
