"""A table of 0s and 1s is a jump board by the rules, but is often meant as a maze."""

from collections import Counter

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.marks import BORDER, OPEN
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Legend, Table

_SMALLEST_SIDE = 5


def count_digits(table: Table, signs: Counter[str], said: Legend, source: Source) -> Counter[str]:
    """The count of each digit, if the digits are the marks of a maze. Nothing if they are jumps."""
    codes = table.codes
    is_said = bool({"0", "1", "-1"} & said.keys())
    is_text = table.format == "grid" and source.format != "grid" and codes.ndim == 2
    if not (is_text and table.has_numbers) or any(map(str.isnumeric, signs)):
        return Counter()
    is_maze = source.format == "maze" or _has_floor(codes, signs, said, is_said)
    inner = codes[1:-1, 1:-1]
    has_jumps = np.count_nonzero(inner[::7] > 1) > 2 + inner[::7].size / 5  # a few rows show it
    if not is_maze and (has_jumps or min(codes.shape) < _SMALLEST_SIDE):
        return Counter()
    bits = Counter({str(bit): int(np.count_nonzero(codes == bit)) for bit in (0, 1)})
    others = Counter(map(str, codes[codes > 1].tolist()))
    if is_maze:
        return bits + others

    ends = {mark: n for mark, n in (others + signs).items() if said.get(mark) != "wall"}
    has_two_ends = (
        list(ends.values()) == [1, 1] and "#" not in ends and bits["0"] and (bits["1"] or is_said)
    )
    if has_two_ends and (is_said or len(table.border - ends.keys()) == 1):
        return bits + others
    zeros = np.count_nonzero(inner == 0)
    ones = np.count_nonzero(inner == 1)
    is_nearly = min(zeros, ones) > inner.size / 7 and zeros + ones >= 0.9 * inner.size - 2
    if is_nearly and others.keys() - said.keys():
        settle = "say what its digits are with --symbols (wall=, open=, start= and goal=)"
        source.warn(None, f"this is read as a jump board; if it is a maze, {settle}")
    return Counter()


def _has_floor(codes: Ints, signs: Counter[str], said: Legend, is_said: bool) -> bool:
    """Whether a drawn maze's floor stands among the digits, or 0 can be nothing else."""
    if is_said and (signs.keys() - said.keys()) & set(BORDER + OPEN):
        return True
    if 4 * sum(signs[mark] for mark in OPEN if mark not in said) > codes.size:
        return bool(np.count_nonzero(codes > 1) <= 2)
    return bool(signs.keys() - {"#", "G"} and codes.max() == 0)


def complete_or_warn(legend: Legend, table: Table, source: Source) -> None:
    """Where 1 is a wall and no jump is longer, 0 is floor, and the reverse. If neither is, ask."""
    codes = table.codes
    marked = [int(mark) for mark in legend if mark.isdecimal()]
    is_hinted = legend.get("1") == "wall" or (
        legend.get("0") == "open" and "wall" not in legend.values()
    )
    if is_hinted and np.isin(codes[codes > 1], marked).all():
        legend |= {"0": "open", "1": "wall"} | legend
    is_settled = {"0", "1"} & legend.keys() or source.format == "grid" or table.format != "grid"
    if is_settled or min(codes.shape) < 3 or codes.max() not in (1, *marked):
        return
    zeros = np.count_nonzero(codes == 0)
    inner = codes[(slice(1, -1),) * codes.ndim]
    inner_zeros = np.count_nonzero(inner == 0)
    gaps = 2 if inner_zeros > max(inner.size / 4, 2) else 0  # an entrance and an exit
    has_border = zeros <= inner_zeros + gaps and "wall" not in legend.values()
    if zeros and (has_border or codes.flat[0] == 0 or "start" in legend.values()):
        source.warn(None, "if this is a maze of 0s and 1s, add --symbols wall=1 or wall=0")
