"""A table of 0s and 1s is a jump board by the rules, but is often meant as a maze."""

from collections import Counter

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.marks import BORDER, OPEN, Roles
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import Kind, Table

_SMALLEST_SIDE = 5


def count_digits(
    table: Table, signs: Counter[str], said: Roles, source: Source
) -> tuple[Counter[str], Doubts]:
    """The count of each digit, if the digits are the marks of a maze. Nothing if they are jumps."""
    codes = table.codes
    is_said = bool({"0", "1", "-1"} & said.keys())
    is_text = table.kind is Kind.ROWS and source.format != "grid" and codes.ndim == 2
    if not (is_text and table.has_numbers) or any(map(str.isnumeric, signs)):
        return Counter(), ()
    is_plain = source.format == "maze" or _has_floor(codes, signs, said, is_said)
    inner = codes[1:-1, 1:-1]
    has_jumps = np.count_nonzero(inner[::7] > 1) > 2 + inner[::7].size / 5  # a few rows show it
    if not is_plain and (has_jumps or min(codes.shape) < _SMALLEST_SIDE):
        return Counter(), ()
    bits = Counter({str(bit): int(np.count_nonzero(codes == bit)) for bit in (0, 1)})
    others = Counter(map(str, codes[codes > 1].tolist()))
    if is_plain:
        return bits + others, ()

    ends = {mark: n for mark, n in (others + signs).items() if said.get(mark) != "wall"}
    has_two_ends = list(ends.values()) == [1, 1] and "#" not in ends
    if has_two_ends and bits["0"] and (is_said or (bits["1"] and _is_enclosed(table, set(ends)))):
        return bits + others, ()
    zeros = np.count_nonzero(inner == 0)
    ones = np.count_nonzero(inner == 1)
    is_nearly = min(zeros, ones) > inner.size / 7 and zeros + ones >= 0.9 * inner.size - 2
    if is_nearly and others.keys() - said.keys():
        settle = "say what its digits are with --symbols (wall=, open=, start= and goal=)"
        cause = f"this is read as a jump board; if it is a maze, {settle}"
        return Counter(), source.doubt(None, cause)
    return Counter(), ()


def _has_floor(codes: Ints, signs: Counter[str], said: Roles, is_said: bool) -> bool:
    """Whether a drawn maze's floor stands among the digits, or 0 can be nothing else."""
    if is_said and (signs.keys() - said.keys()) & set(BORDER + OPEN):
        return True
    if 4 * sum(signs[mark] for mark in OPEN if mark not in said) > codes.size:
        return bool(np.count_nonzero(codes > 1) <= 2)
    return bool(signs.keys() - {"#", "G"} and codes.max() == 0)


def _is_enclosed(table: Table, ends: set[str]) -> bool:
    """Whether one digit makes the whole border, and both ends have the other digit beside them."""
    if (walls := table.border - ends) not in ({"0"}, {"1"}):
        return False
    floor = np.pad(table.codes == 1 - int(*walls), 1)
    beside_floor = floor[:-2, 1:-1] | floor[2:, 1:-1] | floor[1:-1, :-2] | floor[1:-1, 2:]
    return all(beside_floor[table.codes == table.marks[end]].all() for end in ends)


def with_other_bit(roles: Roles, table: Table) -> Roles:
    """Where 1 is a wall and no jump is longer, 0 is floor, and the reverse."""
    codes = table.codes
    is_hinted = roles.get("1") == "wall" or (
        roles.get("0") == "open" and "wall" not in roles.values()
    )
    if is_hinted and np.isin(codes[codes > 1], _numbers_among(roles)).all():
        return {"0": "open", "1": "wall"} | roles
    return roles


def doubt_about_bits(roles: Roles, table: Table, source: Source) -> Doubts:
    """Speak up if neither 0 nor 1 has a role, though the table looks like a maze."""
    codes = table.codes
    is_settled = {"0", "1"} & roles.keys() or source.format == "grid" or table.kind is not Kind.ROWS
    if is_settled or min(codes.shape) < 3 or codes.max() not in (1, *_numbers_among(roles)):
        return ()
    zeros = np.count_nonzero(codes == 0)
    inner = codes[(slice(1, -1),) * codes.ndim]
    inner_zeros = np.count_nonzero(inner == 0)
    gaps = 2 if inner_zeros > max(inner.size / 4, 2) else 0  # an entrance and an exit
    has_border = zeros <= inner_zeros + gaps and "wall" not in roles.values()
    if zeros and (has_border or codes.flat[0] == 0 or "start" in roles.values()):
        return source.doubt(None, "if this is a maze of 0s and 1s, add --symbols wall=1 or wall=0")
    return ()


def _numbers_among(roles: Roles) -> list[int]:
    return [int(mark) for mark in roles if mark.isdecimal()]
