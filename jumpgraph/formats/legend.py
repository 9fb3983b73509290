"""Is it a maze, and what does each mark mean? As the user says, as is usual, or as counts show."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from jumpgraph.formats import digit_mazes, marks
from jumpgraph.formats.marks import BLANK, BORDER, Roles, circled_jump, fault_of, jump_of, price_of
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.support import progress
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import quoted

_FREQUENT = ("wall", "open")
_SINGLE = ("start", "goal")
_BLOCKS = "█▓▒■▇⬛"
_LIGHT = "□⬜"
_PAC_MAN = {"%": "wall", "P": "start", ".": "goal", "G": "open", "O": "open"}
_MOVING_AI = dict.fromkeys("@OTW", "wall") | dict.fromkeys(".GS", "open")


@dataclass(frozen=True)
class Legend:
    roles: Roles
    is_maze: bool
    goal_jump: int  # what a marked goal holds: 1 where it is drawn as floor, 0 among numbers
    doubts: Doubts


def find_legend(table: Table, source: Source) -> Legend:
    signs = _count_signs(table)
    said, ignored = _as_said(table, signs, source)
    digits = digit_mazes.count_digits(table, signs, said, source)
    counts = signs | digits
    doubts: Doubts = ()
    if source.has_prices:
        counts = Counter({mark: n for mark, n in signs.items() if price_of(mark) is None})
        is_maze = False
        roles = {".": "open"} if counts["."] else {}
        roles |= _roles_among_numbers(counts, said)
    elif is_maze := bool(digits) or not table.has_numbers:
        roles, doubts = _roles_in_a_maze(table, counts, said, source)
    else:
        roles = digit_mazes.with_other_bit(_roles_among_numbers(counts, said), table)
        is_maze = "open" in roles.values()
    legend = Legend(roles, is_maze, _goal_jump(table, roles, source), ignored + doubts)
    if left := [mark for mark in counts if mark not in roles]:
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


def _as_said(table: Table, counts: Counter[str], source: Source) -> tuple[Roles, Doubts]:
    """A symbol of several characters stands for each of them, and for either letter case."""
    is_used = table.kind is FileKind.ROOMS  # by its reader
    said = {} if is_used else source.symbols.of_cells
    can_be_marks = table.codes.dtype.kind != "f" or source.has_prices
    is_unmarked = table.kind in (FileKind.JSON, FileKind.PICTURE) or not can_be_marks
    if said and (is_unmarked or not (counts or table.codes.min() >= 0)):
        return {}, source.doubt(None, "--symbols is ignored: this file has no marks")
    roles = Roles()
    for symbol, role in said.items():
        if (jump := jump_of(symbol)) is None:
            if any(map(str.isdecimal, symbol)) and price_of(symbol) is None and not counts[symbol]:
                raise source.error(None, f"the symbol {quoted(symbol)} is no mark and no number")
            roles |= {m: role for m in counts if m.lower() in (symbol.lower(), *symbol.lower())}
        elif role == "wall" or (table.codes == jump).any():
            roles[str(jump)] = role
    return roles | {mark: role for mark, role in said.items() if mark in counts}, ()


def _goal_jump(table: Table, roles: Roles, source: Source) -> int:
    is_grid = source.format == "grid" or table.is_stored_grid
    is_framed = {"-", "|"} <= roles.keys()
    return int(source.format == "maze" or is_framed or not (table.has_numbers or is_grid))


def _roles_among_numbers(counts: Counter[str], said: Roles) -> Roles:
    usual = {m: marks.AMONG_NUMBERS.get(m.upper(), "") for m in counts if m not in said}
    if counts["*"] == 1 and "*" in usual and "goal" not in (said | usual).values():
        usual["*"] = "goal"
    roles = said | {mark: role for mark, role in usual.items() if role}
    circled = {mark: "start" for mark in counts if circled_jump(mark) is not None}
    return circled | roles


def _roles_in_a_maze(
    table: Table, counts: Counter[str], said: Roles, source: Source
) -> tuple[Roles, Doubts]:
    roles = _with_roles_by_count(said | _usual_in_a_maze(table, counts, said), table, counts)
    doubts: Doubts = ()
    if (left := counts.keys() - roles.keys()) and left <= set(BORDER):
        roles |= dict.fromkeys(left, "wall")
        cause = f"{quoted(min(left))} is read as a wall; --symbols can say otherwise"
        doubts += source.doubt(None, cause)
    has_a_goal = "goal" in roles.values() or source.goals is not None
    if counts["X"] + counts["x"] == 1 and not (has_a_goal or said.keys() & {"X", "x"}):
        cause = "the one 'X' is not read as the goal; add --symbols goal=X, or wall=X"
        raise source.error(None, cause)
    return roles, doubts


def _usual_in_a_maze(table: Table, counts: Counter[str], said: Roles) -> Roles:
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
    if _has_light_walls(table, free):
        usual = {mark: role for mark, role in usual.items() if mark not in _LIGHT}
    elif table.kind is FileKind.MOVING_AI:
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


def _has_light_walls(table: Table, counts: Counter[str]) -> bool:
    """As on a dark screen: light squares close the border, round much dark floor."""
    light = next((mark for mark in _LIGHT if counts[mark]), None)
    if not light or table.codes.ndim != 2 or min(table.codes.shape) < 3:
        return False
    is_light = table.codes == table.marks[light]
    inside = is_light[1:-1, 1:-1]
    return bool((~is_light).sum() - (~inside).sum() <= 2 and inside.mean() < 0.75)


def _with_roles_by_count(known: Roles, table: Table, counts: Counter[str]) -> Roles:
    """If one role is left and one mark fits it, it gets it. Of two, the border's is the wall."""
    roles = dict(known)

    def fitting(*free: str) -> list[str]:
        left = [mark for mark in counts if mark not in roles and len(mark) == 1]
        return [mark for mark in left if _free_roles(mark, counts, roles) == list(free)]

    if len(pair := fitting(*_FREQUENT)) == 2 and len(on_border := table.border & set(pair)) == 1:
        roles[on_border.pop()] = "wall"
    for role in (*_FREQUENT, *_SINGLE):
        if len(found := fitting(role)) == 1:
            roles[found[0]] = role
    return roles


def _free_roles(mark: str, counts: Counter[str], roles: Roles) -> list[str]:
    """The roles that no mark has yet, and that this mark's count allows."""
    allowed = _FREQUENT if counts[mark] > 1 or mark in ("0", "1", *BORDER) else _SINGLE
    return [role for role in allowed if role not in roles.values()]


def _no_meaning(
    left: list[str], table: Table, counts: Counter[str], legend: Legend, source: Source
) -> BoardError:
    """One message for all the marks that are left. It offers only roles that their counts allow."""
    left = [mark for mark in left if mark != BLANK] or left
    place = int(np.isin(table.codes.ravel(), [table.marks[mark] for mark in left]).argmax())
    (first,) = table.marks.text_of(table.codes.flat[place])
    line = table.line_of(place)
    column = place % table.codes.shape[-1] + 1
    if first == BLANK:
        return source.error(
            line, f"entry {column} is empty" + "; write nan for a wall" * source.has_prices
        )
    if table.codes.size == 1 and first.isdecimal():
        settle = "if it is a row of single digits, add --input-format grid"
        return source.error(line, f"{fault_of(first)}; {settle}")
    if len(first) > 1 and first != "-1":  # which many programs use as a mark
        return source.error(line, fault_of(first))

    def described(mark: str) -> str:
        times = f"{counts[mark]:,} times" if counts[mark] > 1 else "once"
        free = " or ".join(_free_roles(mark, counts, legend.roles))
        return f"{quoted(mark)} ({times}{'; it may be ' if free else ''}{free})"

    unknown = f"{quoted(first)} in column {column} has no meaning"
    fault = unknown if legend.is_maze else fault_of(first)
    shown = ", ".join(map(described, sorted(left, key=counts.__getitem__, reverse=True)[:20]))
    return source.error(line, f"{fault}; use --symbols ROLE=MARK to give a role to {shown}")
