"""A table of numbers is a jump board by the rules, but is often meant as a maze or a terrain."""

from collections import Counter

import numpy as np

from jumpgraph.board import Board, Ints
from jumpgraph.formats.marks import BORDER, OPEN, Roles
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.graph import compile_board

_SMALLEST_SIDE = 5


def count_digits(table: Table, signs: Counter[str], said: Roles, source: Source) -> Counter[str]:
    """The count of each digit, if the digits are the marks of a maze. Nothing if they are jumps."""
    codes = table.codes
    is_said = bool({"0", "1", "-1"} & said.keys())
    is_text = table.kind is FileKind.ROWS and source.format != "grid" and codes.ndim == 2
    if source.has_prices or not (is_text and table.has_numbers) or any(map(str.isnumeric, signs)):
        return Counter()
    is_plain = source.format == "maze" or _has_floor(codes, signs, said, is_said)
    inner = codes[1:-1, 1:-1]
    has_jumps = np.count_nonzero(inner[::7] > 1) > 2 + inner[::7].size / 5  # a few rows show it
    if not is_plain and (has_jumps or min(codes.shape) < _SMALLEST_SIDE):
        return Counter()
    bits = Counter({str(bit): int(np.count_nonzero(codes == bit)) for bit in (0, 1)})
    others = Counter(map(str, codes[codes > 1].tolist()))
    if is_plain:
        return bits + others

    ends = {mark: n for mark, n in (others + signs).items() if said.get(mark) != "wall"}
    has_two_ends = list(ends.values()) == [1, 1] and "#" not in ends
    if has_two_ends and bits["0"] and (is_said or (bits["1"] and _is_enclosed(table, set(ends)))):
        return bits + others
    return Counter()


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
    """Where 1 is a wall and no jump is longer, 0 is floor, and the reverse. 255 may stand for 1."""
    codes = table.codes
    if "wall" in (roles.get("0"), roles.get("255")) and _is_black_and_white(codes):
        return {"0": "open", "255": "open"} | roles
    is_hinted = roles.get("1") == "wall" or (
        roles.get("0") == "open" and "wall" not in roles.values()
    )
    if is_hinted and np.isin(codes[codes > 1], _numbers_among(roles)).all():
        return {"0": "open", "1": "wall"} | roles
    return roles


def about_numbers(table: Table, roles: Roles, board: Board, source: Source) -> Doubts:
    """Stop, or speak up, if the numbers of a table are read as jumps but may be something else."""
    as_jumps = {FileKind.ROWS: "grid", FileKind.NPY: "npy"}.get(table.kind)
    if not as_jumps or source.format == as_jumps or source.has_prices:
        return ()
    otherwise = f"If they are jumps, add --input-format {as_jumps}"
    if cause := _about_a_maze(table, roles):
        if _are_senseless(table, roles, board) and "starts" not in table.parts:
            raise source.error(None, f"{cause}. {otherwise}")
        return source.doubt(None, f"{cause}. {otherwise}") if as_jumps == "grid" else ()
    is_plain = not (table.parts or "start" in roles.values()) and min(board.shape) > 1
    is_long = is_plain and 2 * np.count_nonzero(board.jumps > max(9, *board.shape)) > board.size
    if is_long and _is_stuck(board):
        cause = "most numbers are too long to be jumps, and A has no move"
        advice = f"If they are prices, add --input-format costs. {otherwise}"
        raise source.error(None, f"{cause}. {advice}")
    return ()


def _about_a_maze(table: Table, roles: Roles) -> str:
    """What to say if a table that is read as jumps looks like a maze."""
    codes = table.codes
    starts = [mark for mark, role in roles.items() if role == "start"]
    is_settled = "open" in roles.values() or {"0", "1"} & roles.keys()
    is_table = table.has_numbers and min(codes.shape) >= 3
    if is_settled or not is_table or any(map(str.isnumeric, starts)):  # ③ is a jump
        return ""
    inside, wall = _inside_and_wall(codes, roles)
    if codes.max() == 1:
        is_like_a_maze = (codes.flat[:-1] == 0).any() and (starts or wall == 1 or not codes.flat[0])
    else:
        is_like_a_maze = _is_black_and_white(codes) or _has_two_digits(codes, inside, wall)
    if not is_like_a_maze:
        return ""
    advice = f"say what they are, as in --symbols {_symbols_to_try(codes, wall)}"
    return f"this looks like a maze in digits. If it is one, {advice}"


def _is_black_and_white(codes: Ints) -> bool:
    return bool(codes.max() == 255 and ((codes <= 0) | (codes == 255)).all())


def _inside_and_wall(codes: Ints, roles: Roles) -> tuple[Counter[int], int | None]:
    inner = codes[(slice(1, -1),) * codes.ndim]
    inside = Counter(inner.flat[:: 1 + 2 * (inner.size // 20_000)].tolist())
    return inside, None if "wall" in roles.values() else _digit_of_border(codes, inside)


def _are_senseless(table: Table, roles: Roles, board: Board) -> bool:
    """As jumps: A is marked by a letter, stands on a closed border, or has no move."""
    start = board.starts[0] if board.starts else (0,) * len(board.shape)
    is_on_border = table.codes[start] == _inside_and_wall(table.codes, roles)[1]
    return "start" in roles.values() or is_on_border or _is_stuck(board)


def _is_stuck(board: Board) -> bool:
    """Whether A has no move."""
    return not any(map(compile_board(board).successors, board.start_indices[:1].tolist()))


def _digit_of_border(codes: Ints, inside: Counter[int]) -> int | None:
    """The one that closes the border. If there is much floor, it may have two gaps."""
    border = np.concatenate([codes.take([0, -1], axis).ravel() for axis in range(codes.ndim)])
    digit = int(np.median(border))
    floor = inside.total() - inside[digit]
    gaps = 2 * codes.ndim if floor > max(inside.total() / 4, 2) else 0  # a corner is there twice
    return digit if digit >= 0 and np.count_nonzero(border != digit) <= gaps else None


def _has_two_digits(codes: Ints, inside: Counter[int], wall: int | None) -> bool:
    """Whether two nearly fill the inside: 0 and 1 or 255, or any two within a closed border."""
    pair = [inside[0], inside[1] + inside[255]]
    is_large = min(codes.shape) >= _SMALLEST_SIDE
    if wall and is_large:
        pair = [count for _, count in inside.most_common(2)]
    if len(pair) < 2 or min(pair) <= inside.total() / 7 or sum(pair) < 0.9 * inside.total() - 2:
        return False
    others = codes[codes > 1]
    return is_large or (codes.size >= 16 and len(others) == 2 and others[0] != others[1])


def _symbols_to_try(codes: Ints, wall: int | None) -> str:
    """An example that names the table's own digits. Which is which, only the user knows."""
    counts = Counter(codes[codes >= 0][:100_000].tolist())
    walls = [f"wall={255 if counts[255] else 1}", "wall=0"] if wall is None else [f"wall={wall}"]
    singles = sorted(digit for digit, count in counts.items() if count == 1 and digit > 1)
    ends = [f"{role}={digit}" for role, digit in zip(("start", "goal"), singles, strict=False)]
    return " or ".join(",".join([one, *ends]) for one in walls)


def _numbers_among(roles: Roles) -> list[int]:
    return [int(mark) for mark in roles if mark.isdecimal()]
