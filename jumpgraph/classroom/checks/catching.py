"""Boards that are chosen because a known mistake fails on them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Wrong = TypeVar("Wrong", bound=Hashable)
Drawn = TypeVar("Drawn")


def catching(
    solvers: Iterable[Wrong],
    boards: Iterator[Drawn],
    fails: Callable[[Wrong, Drawn], bool],
    times: int,
) -> Iterator[Drawn]:
    """Take boards until each wrong solver has failed so many times, or the boards run out.

    >>> list(catching([2, 3], iter(range(1, 99)), lambda solver, n: n % solver == 0, times=3))
    [2, 4, 6, 9, 12]
    """
    needed = dict.fromkeys(solvers, times)
    for board in boards if needed else ():
        if fails(next(iter(needed)), board):
            yield board
            left = {solver: count - fails(solver, board) for solver, count in needed.items()}
            needed = {solver: count for solver, count in left.items() if count}
            if not needed:
                return
