"""Boards that are chosen because they tell a mistake from right work."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Solver = TypeVar("Solver", bound=Hashable)
Drawn = TypeVar("Drawn")


def telling(
    solvers: Iterable[Solver],
    boards: Iterator[Drawn],
    fails: Callable[[Solver, Drawn], bool],
    times: int,
) -> Iterator[Drawn]:
    """Take boards until each wrong solver has failed so many times, or the boards run out.

    >>> list(telling([2, 3], iter(range(1, 99)), lambda solver, n: n % solver == 0, times=3))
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
