"""Give each mark its role: as the user says, then as is usual, then as its count shows."""

from collections import Counter

import numpy as np

from jumpgraph.formats import digit_mazes, marks
from jumpgraph.formats.marks import BLANK, BORDER, circled_jump, fault_of, jump_of
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Legend, Table
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import quoted

_FREQUENT = ("wall", "open")
_SINGLE = ("start", "goal")
_BLOCKS = "█▓▒■▇⬛"
_PAC_MAN = {"%": "wall", "P": "start", ".": "goal", "G": "open", "O": "open"}
_MOVING_AI = dict.fromkeys("@OTW", "wall") | dict.fromkeys(".GS", "open")


def find_legend(table: Table, source: Source) -> Legend:
    counts = _count_signs(table)
    legend = _as_said(table, counts, source)
    digits = digit_mazes.count_digits(table, counts, legend, source)
    counts |= digits
    if digits or not table.has_numbers:
        legend |= _usual_in_a_maze(table, counts, legend)
        _add_by_count(legend, table, counts, source)
    else:
        legend |= _usual_among_numbers(counts, legend)
        digit_mazes.complete_or_warn(legend, table, source)
        legend = {m: "start" for m in counts if circled_jump(m) is not None} | legend
    if left := [mark for mark in counts if mark not in legend]:
        raise _no_meaning(left, table, counts, legend, source)
    return legend


def _count_signs(table: Table) -> Counter[str]:
    """How often each mark that is no jump stands in the table."""
    signs = table.marks.signs
    codes = table.codes.ravel()
    totals = np.zeros(len(signs), dtype=np.int64)
    for block in progress.blocks("Reading", len(codes) if signs else 0, 2**18):
        totals += np.bincount(~codes[block][codes[block] < 0], minlength=len(signs))
    return Counter({signs[n]: int(totals[n]) for n in np.flatnonzero(totals).tolist()})


def _as_said(table: Table, counts: Counter[str], source: Source) -> Legend:
    """A symbol of several characters stands for each of them, and for either letter case."""
    said = source.symbols.of_cells
    legend = Legend()
    is_whole = table.codes.dtype.kind != "f" and "walls" not in table.parts
    if said and not (is_whole and (counts or table.codes.min() >= 0)):
        source.warn(None, f"--symbols is ignored for this file ({table.format})")
        return legend
    for symbol, role in said.items():
        if (jump := jump_of(symbol)) is None:
            legend |= {m: role for m in counts if m.lower() in (symbol.lower(), *symbol.lower())}
        elif role == "wall" or (table.codes == jump).any():
            legend[str(jump)] = role
    return legend | {mark: role for mark, role in said.items() if mark in counts}


def _usual_among_numbers(counts: Counter[str], said: Legend) -> Legend:
    roles = {m: marks.AMONG_NUMBERS.get(m.upper(), "") for m in counts if m not in said}
    if counts["*"] == 1 and "*" in roles and "goal" not in (said | roles).values():
        roles["*"] = "goal"
    return {mark: role for mark, role in roles.items() if role}


def _usual_in_a_maze(table: Table, counts: Counter[str], said: Legend) -> Legend:
    free = Counter[str]()
    for mark in counts.keys() - said.keys():
        free[mark.upper()] += counts[mark]
    usual = dict.fromkeys(marks.OPEN, "open") | {"|": "wall"}
    if free.keys() & usual.keys() or "open" in said.values():
        usual |= dict.fromkeys(BORDER, "wall")  # without another floor, one of these may be it

    others = free.keys() - {*usual, *marks.STARTS, *marks.GOALS}
    walls = [mark for mark in marks.WALLS if mark in free]
    if any(free[mark] > 1 for mark in others):  # then a single X is no wall
        walls = [mark for mark in walls if free[mark] > 1 or mark == "#"]
    if table.format == "MovingAI map":
        usual |= _MOVING_AI
    elif {"%", "P", "."} <= free.keys():
        usual |= _PAC_MAN
    elif walls:
        usual |= dict.fromkeys(_BLOCKS if walls[0] in _BLOCKS else walls[0], "wall")

    goals = "X" if free["E"] == free["X"] == 1 else ""  # then E is the entrance, and X the exit
    for role, candidates in (("start", marks.STARTS + "2"), ("goal", goals + marks.GOALS + "3")):
        found = [mark for mark in candidates if mark in free and mark not in usual]
        found = [mark for mark in found if free[mark] == 1 or not mark.isdecimal()]
        if found and role not in said.values():
            usual[min(found, key=lambda mark: free[mark] > 1)] = role
    return {m: usual[m.upper()] for m in counts if m not in said and m.upper() in usual}


def _roles_for(mark: str, counts: Counter[str], legend: Legend) -> list[str]:
    """The roles that are still free, and that a mark's count allows."""
    roles = _FREQUENT if counts[mark] > 1 or mark in ("0", "1", *BORDER) else _SINGLE
    return [role for role in roles if role not in legend.values()]


def _add_by_count(legend: Legend, table: Table, counts: Counter[str], source: Source) -> None:
    """If one role is left and one mark fits it, it gets it. Of two, the border's is the wall."""

    def fitting(*roles: str) -> list[str]:
        left = [mark for mark in counts if mark not in legend and len(mark) == 1]
        return [mark for mark in left if _roles_for(mark, counts, legend) == list(roles)]

    if len(pair := fitting(*_FREQUENT)) == 2 and len(on_border := table.border & set(pair)) == 1:
        legend[on_border.pop()] = "wall"
    for role in (*_FREQUENT, *_SINGLE):
        if len(found := fitting(role)) == 1:
            legend[found[0]] = role
    if (left := counts.keys() - legend.keys()) and left <= set(BORDER):
        legend |= dict.fromkeys(left, "wall")
        source.warn(None, f"{quoted(min(left))} is read as a wall; --symbols can say otherwise")
    if counts["X"] + counts["x"] == 1 and "goal" not in legend.values() and source.goals is None:
        source.warn(None, "the one 'X' is not read as the goal; if it is, add --symbols goal=X")


def _no_meaning(
    left: list[str], table: Table, counts: Counter[str], legend: Legend, source: Source
) -> BoardError:
    """One message for all the marks that are left. It offers only roles that their counts allow."""
    left = [mark for mark in left if mark != BLANK] or left
    place = int(np.isin(table.codes.ravel(), [table.marks[mark] for mark in left]).argmax())
    first, line = *table.marks.text_of(table.codes.flat[place]), table.line_of(place)
    column = place % table.codes.shape[-1] + 1
    if first == BLANK:
        return source.error(line, f"entry {column} is empty")
    if table.codes.size == 1 and first.isdecimal():
        settle = "if it is a row of single digits, add --input-format grid"
        return source.error(line, f"{fault_of(first)}; {settle}")
    if len(first) > 1 and first != "-1":  # which many programs use as a mark
        return source.error(line, fault_of(first))

    def described(mark: str) -> str:
        times = f"{counts[mark]:,} times" if counts[mark] > 1 else "once"
        roles = " or ".join(_roles_for(mark, counts, legend))
        return f"{quoted(mark)} ({times}{'; it may be ' if roles else ''}{roles})"

    is_maze = "open" in legend.values() or not table.has_numbers or first.isdecimal()
    fault = f"{quoted(first)} in column {column} has no meaning" if is_maze else fault_of(first)
    shown = ", ".join(map(described, sorted(left, key=counts.__getitem__, reverse=True)[:20]))
    return source.error(line, f"{fault}; use --symbols ROLE=MARK to give a role to {shown}")
