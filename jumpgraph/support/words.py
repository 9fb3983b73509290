"""How players, cells and numbers are written, wherever they are shown."""

import reprlib
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any


def player_name(place: int) -> str:
    """The name of the player in this place of the first round.

    >>> [player_name(place) for place in (0, 25, 26, 702)]
    ['A', 'Z', 'AA', 'AAA']
    """
    before, letter = divmod(place, 26)
    return (player_name(before - 1) if before else "") + chr(ord("A") + letter)


def player_place(name: str) -> int | None:
    """The inverse of `player_name`, in either letter case; None for what is no name."""
    if not (name.isascii() and name.isalpha()):
        return None
    place = 0
    for letter in name.upper():
        place = place * 26 + ord(letter) - ord("A") + 1
    return place - 1


def players_by_start(starts: Iterable[int]) -> dict[int, list[str]]:
    """The names of the players who start in each place.

    >>> players_by_start([7, 3, 7])
    {7: ['A', 'C'], 3: ['B']}
    """
    names: dict[int, list[str]] = {}
    for place, start in enumerate(starts):
        names.setdefault(start, []).append(player_name(place))
    return names


def first_of(names: Sequence[str]) -> str:
    """The mark for the players on one cell: the first name, and `+` if there are more."""
    return names[0] + ("+" if len(names) > 1 else "")


def cell_name(cell: Iterable[int]) -> str:
    return "(" + ",".join(map(str, cell)) + ")"


def shape_name(shape: Iterable[int]) -> str:
    return "×".join(map(str, shape))


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 move`, `1,200 moves`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def figure(cost: float, *, grouped: bool = True) -> str:
    """A cost, with two decimals unless it is whole.

    >>> figure(1200.0), figure(2**0.5), figure(0.1 + 0.2 + 0.7), figure(0.004)
    ('1,200', '1.41', '1', '0.004')
    """
    if cost and not 0.01 <= abs(cost) < 1e16:
        return f"{cost:.2g}"
    decimals = 0 if round(cost, 9) == round(cost) else 2
    return f"{cost:{',' * grouped}.{decimals}f}"


def all_digits(count: int) -> str:
    """A count of any size as text. `str` gives up at 4,300 digits, and JSON readers far sooner."""
    return str(Decimal(count))


def listed(names: Sequence[str], total: int | None = None) -> str:
    """Names in a sentence. `total` says how many there are when only the first few are given.

    >>> listed("ABC"), listed("ABC", total=40)
    ('A, B and C', 'A, B, C and 37 more')
    """
    rest = (total or len(names)) - len(names)
    *first, last = [*names, f"{rest:,} more"] if rest else names
    return f"{', '.join(first)} and {last}" if first else last


def as_sentence(words: str) -> str:
    return words if words.endswith("?") else f"{words}."


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    r"""Text that cannot steer a terminal: control characters are spelled out, as in `\x1b`."""
    if text.isprintable():
        return text
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    """`isprintable` leaves out every space but one, and the joiners that Persian needs."""
    return char.isprintable() or unicodedata.category(char) == "Zs" or char in "\u200c\u200d"


def quoted(text: str, most: int = 24) -> str:
    """A short, harmless quotation of something that a user wrote."""
    return "'" + printable(text[:most]) + ("…" if len(text) > most else "") + "'"


def shown(value: Any) -> str:
    """A value as Python shows it, but short and harmless."""
    short = reprlib.Repr()
    short.maxlist = short.maxtuple = short.maxdeque = 12
    short.maxother = 60
    text = short.repr(value)
    return printable(text if len(text) <= 400 else f"{text[:400]}...")
