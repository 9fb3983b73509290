"""The steps of a function that uses none of our containers, inferred from its expansions.

A recursive one gets a trail that follows its calls. Any other gets a frontier of the cells that it
has seen and not yet expanded.
"""

from collections.abc import Iterator
from typing import NamedTuple

from jumpgraph.board import Cell, Cells
from jumpgraph.searches.replay import Replay
from jumpgraph.searches.steps import Step

FRONTIER = "frontier"


class Expansion(NamedTuple):
    depth: int  # how many calls that expanded a cell were running around this one
    neighbours: list[Cell]


def with_trail(steps: list[Step], expansions: list[Expansion], path: Cells | None) -> list[Step]:
    """In the end the trail retreats to `path`, unless that is None as the search was cut short."""
    replay = Replay({})

    def retreat(depth: int) -> Iterator[Step]:
        while len(replay.trail) > depth:
            yield Step("leave", replay.trail[-1].cell)

    def inferred() -> Iterator[Step]:
        depths = (expansion.depth for expansion in expansions)
        for step in steps:
            if step.kind == "expand":
                yield from retreat(next(depths))
                parent = replay.trail[-1].cell if replay.trail else None
                yield step._replace(kind="enter", parent=parent, value=True)
            else:
                yield step
        if path is not None:
            pairs = enumerate(zip(replay.trail, path, strict=False))
            yield from retreat(next((n for n, (at, cell) in pairs if at.cell != cell), len(path)))

    return _applied(inferred(), replay)


def with_frontier(steps: list[Step], expansions: list[Expansion], start: Cell) -> list[Step]:
    replay = Replay({FRONTIER: "inferred"})

    def inferred() -> Iterator[Step]:
        yield Step("discover", start, None, FRONTIER)
        neighbours = (expansion.neighbours for expansion in expansions)
        for step in steps:
            if step.kind != "expand":
                yield step
                continue
            yield step._replace(holder=FRONTIER if replay.is_waiting(step.cell) else None)
            for cell in next(neighbours):
                if not (cell in replay.expanded or replay.is_waiting(cell)):
                    yield Step("discover", cell, step.cell, FRONTIER, None, step.line)

    return _applied(inferred(), replay)


def _applied(steps: Iterator[Step], replay: Replay) -> list[Step]:
    """Each step is applied before the next is inferred."""
    made = []
    for step in steps:
        replay.apply(step)
        made.append(step)
    return made
