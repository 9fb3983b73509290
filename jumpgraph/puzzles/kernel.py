"""The annealer's inner loops. numba compiles them if it is installed; if not, they run as they are.

A board is a flat array of jumps, numbered from the start at 0 to the goal at the end.
`landings[cell, jump]` lists where a jump may land, padded with -1. Chance is drawn by the caller,
so that both ways of running give the same puzzle: step n tries `values[n]` in `cells[n]`, and
keeps it if the score falls by no more than `slack[n]`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

try:
    import numba
except ImportError:
    IS_COMPILED = False
else:
    IS_COMPILED = not numba.config.DISABLE_JIT

UNSOLVABLE = -(10**9)
FAIR, KOENIG = range(2)


def compiled(function: Function) -> Function:
    if not IS_COMPILED:
        return function
    try:
        return numba.njit(cache=True)(function)  # type: ignore[no-any-return]
    except RuntimeError:  # there is nowhere to keep the cache
        return numba.njit(function)  # type: ignore[no-any-return]


class Scratch(NamedTuple):
    """The arrays that `score` works in. Making new ones for each step would take longer than it."""

    distance: Array  # from the start, or -1
    ways: Array  # how many shortest paths lead here: 1, or 2 for more
    queue: Array
    ways_in: Array
    reaches_goal: Array
    last_edge: Array  # into each cell; edge 4 × cell + k is the k-th move out of that cell
    earlier_edge: Array  # into the same cell as each edge


class Survey(NamedTuple):
    """What a breadth-first search from the start found out, up to the goal."""

    queue: Array
    place: Array  # of each cell in the queue
    queued: Array  # how long the queue was when each cell was taken; 0 if it never was
    distance: Array
    parent: Array
    on_path: Array


class Detour(NamedTuple):
    """The part of a search that differs from the survey, once one cell has changed."""

    queue: Array
    distance: Array
    seen_at: Array  # the step of the annealer in which each cell was last reached


@compiled
def blank(size: int) -> Array:
    return np.full(size, -1, dtype=np.int32)


@compiled
def new_scratch(n: int) -> Scratch:
    return Scratch(blank(n), blank(n), blank(n), blank(n), blank(n), blank(n), blank(4 * n))


@compiled
def new_survey(n: int) -> Survey:
    return Survey(blank(n), blank(n), blank(n), blank(n), blank(n), blank(n))


@compiled
def new_detour(n: int) -> Detour:
    return Detour(blank(n), blank(n), blank(n))


@compiled
def cluster_penalty(jumps: Array, landings: Array, seen: Array, queue: Array) -> int:
    """For groups of cells that hold the same jump and lead to one another, as in `fair_score`."""
    seen[:] = 0
    seen[-1] = 1
    penalty = 0
    for first in range(len(jumps)):
        head = 0
        size = 1 - seen[first]
        queue[0] = first
        seen[first] = 1
        while head < size:
            cell = queue[head]
            head += 1
            for k in range(4):
                landing = landings[cell, jumps[cell], k]
                if landing >= 0 and not seen[landing] and jumps[landing] == jumps[first]:
                    queue[size] = landing
                    seen[landing] = 1
                    size += 1
        excess = max(size - 2, 0)
        penalty += excess * min(excess, 4)
    return penalty


@compiled
def score(objective: int, wanted: int, jumps: Array, landings: Array, scratch: Scratch) -> int:
    """The FAIR or KOENIG score of a board. `wanted` is the length to aim for, or 0."""
    distance, ways, queue, ways_in, reaches_goal, last_edge, earlier_edge = scratch
    size = len(jumps)
    goal = len(jumps) - 1

    distance[:] = -1
    distance[0] = 0
    ways[0] = 1
    queue[0] = 0
    head = 0
    reachable = 1
    forced_forward = 0
    while head < reachable:
        cell = queue[head]
        moves = 0
        head += 1
        for k in range(4):
            landing = landings[cell, jumps[cell], k]
            if landing < 0:
                break
            moves += 1
            if distance[landing] < 0:
                distance[landing] = distance[cell] + 1
                ways[landing] = ways[cell]
                queue[reachable] = landing
                reachable += 1
            elif distance[landing] == distance[cell] + 1:
                ways[landing] = 2  # more than one is all that matters
        forced_forward += moves == 1
    if distance[goal] < 0:
        return UNSOLVABLE
    length = int(distance[goal])
    is_unique = int(ways[goal] == 1)

    ways_in[:] = 0
    last_edge[:] = -1
    for cell in range(size):
        for k in range(4):
            landing = landings[cell, jumps[cell], k]
            if landing < 0:
                break
            earlier_edge[4 * cell + k] = last_edge[landing]
            last_edge[landing] = 4 * cell + k
            ways_in[landing] += 1

    reaches_goal[:] = 0
    reaches_goal[goal] = 1
    queue[0] = goal
    head = 0
    reaching = 1
    both = 0
    forced_backward = 0
    while head < reaching:
        cell = queue[head]
        head += 1
        both += int(distance[cell] >= 0)
        forced_backward += int(ways_in[cell] == 1 and cell != 0)
        edge = last_edge[cell]
        while edge >= 0:
            if not reaches_goal[edge // 4]:
                reaches_goal[edge // 4] = 1
                queue[reaching] = edge // 4
                reaching += 1
            edge = earlier_edge[edge]

    black_holes = reachable - both
    white_holes = reaching - both
    if objective == KOENIG:
        flaws = black_holes + white_holes + forced_forward + forced_backward
        bonus = size if is_unique else 0
        return 5 * length + bonus - 2 * flaws
    broken_rules = (1 - is_unique) + int(black_holes > 0)
    flaws = 5 * forced_forward + 2 * forced_backward + 3 * (size - both)
    flaws += cluster_penalty(jumps, landings, reaches_goal, queue)
    if not wanted:
        gain = 4 * length
    elif length == wanted:
        gain = 0
    else:
        gain = -12 * abs(length - wanted) - 3 * size
    return gain - flaws - 10 * size * broken_rules


@compiled
def anneal(
    objective: int,
    wanted: int,
    jumps: Array,
    best: Array,
    landings: Array,
    cells: Array,
    values: Array,
    slack: Array,
) -> int:
    """Take steps for the FAIR or KOENIG score. Update `jumps` and `best`; return the latter's."""
    scratch = new_scratch(len(jumps))
    record = score(objective, wanted, best, landings, scratch)
    current = score(objective, wanted, jumps, landings, scratch)
    for step in range(len(cells)):
        cell = cells[step]
        old = jumps[cells[step]]
        if values[step] == old:
            continue
        jumps[cell] = values[step]
        trial = score(objective, wanted, jumps, landings, scratch)
        if trial < current - slack[step]:
            jumps[cell] = old
            continue
        current = trial
        if current > record:
            best[:] = jumps
            record = current
    return record


@compiled
def survey(jumps: Array, landings: Array, tree: Survey) -> int:
    """Search from the start up to the goal, filling in `tree`. Return the solution's length."""
    queue, place, queued, distance, parent, on_path = tree
    goal = len(jumps) - 1
    place[:] = len(jumps)
    on_path[:] = 0
    queued[:] = 0
    place[0] = 0
    distance[0] = 0
    queue[0] = 0
    head = 0
    tail = 1
    while place[goal] == len(jumps):
        cell = queue[head]
        queued[cell] = tail
        head += 1
        for k in range(4):
            landing = landings[cell, jumps[cell], k]
            if landing < 0:
                break
            if place[landing] == len(jumps):
                place[landing] = tail
                distance[landing] = distance[cell] + 1
                parent[landing] = cell
                queue[tail] = landing
                tail += 1
    cell = goal
    while cell != 0:
        on_path[cell] = 1
        cell = parent[cell]
    return int(distance[goal])


@compiled
def is_long_enough(
    changed: int,
    least: float,
    jumps: Array,
    landings: Array,
    tree: Survey,
    detour: Detour,
    stamp: int,
) -> bool:
    """Whether the board is solvable, in `least` moves or more, now that one cell has changed.

    The surveyed search is taken up where it came to that cell. It can stop as soon as it meets
    the surveyed path too early, since the rest of that path still stands. Nearly all changes are
    such short cuts or break the path at once, so a step costs a few cells, not the whole board.
    """
    old_queue, place, queued, distance, _, on_path = tree
    new_queue, new_distance, seen_at = detour
    goal = len(jumps) - 1
    known = queued[changed]
    head = place[changed]
    tail = queued[changed]
    while head < tail:
        cell = old_queue[head] if head < known else new_queue[head]
        ahead = 1 + (distance[cell] if head < known else new_distance[cell])
        head += 1
        for k in range(4):
            landing = landings[cell, jumps[cell], k]
            if landing < 0:
                break
            if place[landing] >= known and seen_at[landing] != stamp:
                if on_path[landing] and ahead + distance[goal] - distance[landing] < least:
                    return False
                if landing == goal:
                    return True
                seen_at[landing] = stamp
                new_distance[landing] = ahead
                new_queue[tail] = landing
                tail += 1
    return False


@compiled
def anneal_length(
    jumps: Array, best: Array, landings: Array, cells: Array, values: Array, slack: Array
) -> int:
    """`anneal` for the length of the shortest solution."""
    tree = new_survey(len(jumps))
    detour = new_detour(len(jumps))
    record = survey(best, landings, tree)
    current = survey(jumps, landings, tree)
    for step in range(len(cells)):
        cell = cells[step]
        old = jumps[cells[step]]
        jumps[cell] = values[step]
        if values[step] == old or tree.queued[cell] == 0:  # the search never takes this cell
            continue
        if not is_long_enough(cell, current - slack[step], jumps, landings, tree, detour, step):
            jumps[cell] = old
            continue
        current = survey(jumps, landings, tree)
        if current > record:
            best[:] = jumps
            record = current
    return record
