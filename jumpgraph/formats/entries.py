"""One entry of a table: a whole number, a mark, or something that is neither."""

import re
import unicodedata
from decimal import Decimal

from jumpgraph.board import MAX_JUMP
from jumpgraph.formats.symbols import Symbols
from jumpgraph.words import quoted

# An entry is held as its jump, or as one of these codes. START - j is a start that holds j.
UNKNOWN, OPEN, WALL, GOAL, STAR, PLAIN_START, START = range(-1, -8, -1)

MARKS = {"#": WALL, "g": GOAL, "★": GOAL, "☆": GOAL, "*": STAR, "s": PLAIN_START}
CODES = {"wall": WALL, "open": OPEN, "start": PLAIN_START, "goal": GOAL}
CIRCLED = "⓪" + "".join(
    chr(first + offset)
    for first, count in ((ord("①"), 20), (ord("㉑"), 15), (ord("㊱"), 15))
    for offset in range(count)
)

# `1,000` is left out: it is 1 in one country and 1000 in the next.
_NUMBER = re.compile(r"[+-]?\d+(\.\d*|,(?!\d{3}$)\d+)?([eE][+-]?\d{1,4})?")


def code_of(entry: str, symbols: Symbols) -> int:
    """An entry's jump or code. Symbols that are digits are left for the grid to apply.

    >>> [code_of(entry, Symbols()) for entry in ("12", "3.000e+00", "2.5", "g")]
    [12, 3, -1, -4]
    """
    number = _number(entry)
    if number is not None and 0 <= number <= MAX_JUMP and number == number.to_integral_value():
        return int(number)
    own = symbols.of_cells
    for spelling in (entry, entry.swapcase()):
        if spelling in own:
            return CODES[own[spelling]]
    if len(entry) == 1 and "CIRCLED" in unicodedata.name(entry, ""):
        jump = unicodedata.numeric(entry, -1)
        return START - int(jump) if jump >= 0 else UNKNOWN
    return MARKS.get(entry.lower(), UNKNOWN)


def is_number(entry: str) -> bool:
    return _number(entry) is not None


def fault_of(entry: str) -> str:
    """Why an entry is no jump."""
    number = _number(entry)
    if number is None:
        return f"{quoted(entry)} is not a number"
    if number < 0:
        return f"{quoted(entry)} is negative"
    if number > MAX_JUMP:
        return f"{quoted(entry)} is too large; the limit is {MAX_JUMP:,}"
    return f"{quoted(entry)} is not a whole number"


def _number(entry: str) -> Decimal | None:
    entry = entry.replace("−", "-")
    return Decimal(entry.replace(",", ".")) if _NUMBER.fullmatch(entry) else None
