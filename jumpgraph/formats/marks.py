"""A mark is what stands in one cell: a number, or a sign such as `#` or `G`."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from jumpgraph.arguments import MAX_JUMP
from jumpgraph.support.words import quoted

Roles = dict[str, str]  # "wall", "open", "start" or "goal" for each mark that is no plain jump

BLANK = " "  # the mark of a cell that is left empty

# What marks usually mean in a maze, in upper case. Of several in a file, the first has the role.
WALLS = "#%@█▓▒░■▇⬛\x01☺X"
BORDER = "-|+"
OPEN = " .·□⬜"
STARTS = "SAPI©"
GOALS = "GFEBD×★"

# Among numbers, any other letter is more likely a slip.
AMONG_NUMBERS = {"#": "wall", "S": "start", "G": "goal", "F": "goal", "★": "goal", "☆": "goal"}

# `1,000` is left out: it is 1 in one country and 1000 in the next.
_NUMBER = re.compile(r"[+-]?\d+(\.\d*|,(?!\d{3}$)\d+)?([eE][+-]?\d{1,4})?")
_NUMBERS = re.compile(r"[\s(\[]*+-?\d{1,99}+((\s*+[,;]\s*+|\s++)-?\d{1,99}+)*+[\s)\],;]*+")
_FAULTY = re.compile(  # 1,000 or a spreadsheet's #N/A, #REF! and NaN
    r"\d{1,3}(,\d{3})+|[#](N/?[A-Z]|[A-ZÀ-Ý/0_¡¿]{2,12}[!?])|(?i:n/?a|nan|null|none|-?inf)"
)


class Marks(dict[str, int]):
    """The code of each mark: its jump if it is one, and otherwise a negative number of its own."""

    def __init__(self, stand_ins: dict[str, str] | None = None) -> None:
        self._originals = {ord(stand_in): sign for sign, stand_in in (stand_ins or {}).items()}
        self.signs: list[str] = []  # the sign with the code c is signs[~c]

    def __missing__(self, mark: str) -> int:
        original = mark.translate(self._originals)
        code = jump_of(mark) if original == mark else self[original]
        if code is None:
            code = ~len(self.signs)
            self.signs.append(mark)
        self[mark] = code
        return code

    def text_of(self, codes: ArrayLike) -> list[str]:
        return [str(code) if code >= 0 else self.signs[~code] for code in np.ravel(codes).tolist()]


@lru_cache(maxsize=1024)
def number_of(mark: str) -> Decimal | None:
    mark = mark.replace("−", "-")
    return Decimal(mark.replace(",", ".")) if _NUMBER.fullmatch(mark) else None


def jump_of(mark: str) -> int | None:
    """The jump that a mark stands for, if it is one.

    >>> [jump_of(mark) for mark in ("12", "3.000e+00", "2.5", "G")]
    [12, 3, None, None]
    """
    number = number_of(mark)
    is_jump = number is not None and 0 <= number <= MAX_JUMP and number == int(number)
    return int(number or 0) if is_jump else None


def price_of(mark: str) -> float | None:
    """The number that a mark stands for, if it is one. A Board says whether it will do."""
    if re.fullmatch(r"(?i:[+-]?(inf(inity)?|nan|∞|\.\d+))|NA", mark):  # NA is R's NaN
        return float("nan" if mark == "NA" else mark.replace("∞", "inf"))
    return None if (number := number_of(mark)) is None else float(number)


def circled_jump(mark: str) -> int | None:
    """The jump of a start that is written as a circled number, such as ③."""
    is_circled = len(mark) == 1 and "CIRCLED" in unicodedata.name(mark, "")
    return int(jump) if is_circled and (jump := unicodedata.numeric(mark, -1)) >= 0 else None


def is_number(mark: str) -> bool:
    return mark.isnumeric() or number_of(mark) is not None


def is_cell(mark: str) -> bool:
    """Whether a mark could be a cell of a table, if only a faulty one."""
    return len(mark) == 1 or number_of(mark) is not None or bool(_FAULTY.fullmatch(mark))


def numbers_in(line: str) -> list[int]:
    """The numbers of a line that holds nothing else, as in `3 4` or `(3,4)`."""
    return list(map(int, re.findall(r"-?\d+", line))) if _NUMBERS.fullmatch(line) else []


def fault_of(mark: str) -> str:
    """Why a mark is no jump."""
    number = number_of(mark)
    if number is None:
        return "an entry is empty" if mark == BLANK else f"{quoted(mark)} is not a number"
    if number < 0:
        return f"{quoted(mark)} is negative"
    if number > MAX_JUMP:
        return f"{quoted(mark)} is too large; the limit is {MAX_JUMP:,}"
    return f"{quoted(mark)} is not a whole number; if these are prices, add --input-format costs"
