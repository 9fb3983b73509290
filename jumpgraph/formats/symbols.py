"""The user's own symbols: which marks are walls, floor, starts and goals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import quoted

CELL_MEANINGS = ("wall", "open", "start", "goal")
MEANINGS = (*CELL_MEANINGS, "path", "dead_end", "border")

SymbolsLike = str | Mapping[str, str] | None


@dataclass(frozen=True)
class MazeStyle:
    """With `border`, the outermost walls are `border_marks`."""

    wall: str = "#"
    open: str = " "
    start: str = "S"
    goal: str = "G"
    path: str = "."
    dead_end: str = "x"
    border: bool = False
    border_marks: str = "-|"  # at the top and bottom, and at the sides


LESSON = MazeStyle(wall="@", start="I", goal="D", border=True)


@dataclass(frozen=True)
class Symbols:
    """Pairs of a meaning and the symbol that has it. A meaning may have several symbols."""

    pairs: tuple[tuple[str, str], ...] = ()

    def of(self, meaning: str) -> list[str]:
        return [symbol for name, symbol in self.pairs if name == meaning]

    @cached_property
    def of_cells(self) -> dict[str, str]:
        """The meaning of each symbol that can stand in a file."""
        borders = dict.fromkeys("".join(self.of("border")), "wall")
        return borders | {symbol: name for name, symbol in self.pairs if name in CELL_MEANINGS}

    @cached_property
    def stand_ins(self) -> dict[str, str]:
        """A control character for each symbol that would pass for a separator, quote or bracket."""
        used = "".join(self.of_cells)
        return {sign: chr(0x0E + n) for n, sign in enumerate(',;|"/[]{}()') if sign in used}

    def applied_to(self, style: MazeStyle) -> MazeStyle:
        """A style that draws with these symbols, where there is one."""
        first = {name: found[0][0] for name in MEANINGS if (found := self.of(name))}
        style = replace(style, **first | {"border": style.border})  # type: ignore[arg-type]
        if border := "".join(self.of("border")):
            return replace(style, border=True, border_marks=border[0] + border[-1])
        return style


def parse_symbols(given: SymbolsLike) -> Symbols:
    """Read `wall=#,goal=x`, or the same as a dictionary.

    >>> parse_symbols("wall=#,open=,,goal=x").pairs
    (('wall', '#'), ('open', ','), ('goal', 'x'))
    """
    if not given:
        return Symbols()
    if isinstance(given, str):
        items = [item.partition("=")[::2] for item in re.split(r",\s*(?=[\w -]+=)", given)]
    elif isinstance(given, Mapping):
        items = [(str(name), str(symbol)) for name, symbol in given.items()]
    else:
        raise BoardError(f"symbols must be text or a dictionary, not {type(given).__name__}")
    pairs: dict[tuple[str, str], None] = {}
    for name, symbol in items:
        meaning = name.strip().lower()
        if meaning not in MEANINGS or not symbol:
            raise BoardError(
                f"cannot read the symbol {quoted(name)}: write MEANING=SYMBOL, as in "
                f"wall=#,goal=x, with the meanings {', '.join(MEANINGS)}"
            )
        for other, same in pairs:
            if same == symbol and other != meaning and {other, meaning} <= set(CELL_MEANINGS):
                raise BoardError(f"the symbol {quoted(symbol)} cannot be {other} and {meaning}")
        pairs[meaning, symbol] = None
    return Symbols(tuple(pairs))
