"""What every reader is given, and what it hands back."""

from dataclasses import dataclass, field
from typing import Any

from jumpgraph.board import Ints, Mask, Shape, check_shape
from jumpgraph.errors import BoardError
from jumpgraph.formats.symbols import MazeStyle, Symbols


@dataclass
class Source:
    """A file being read: its name for messages, the user's options, and the warnings so far."""

    name: str
    format: str | None
    symbols: Symbols
    header: bool | None
    moves: str | None
    warnings: list[str] = field(default_factory=list)

    def error(self, line: int | None, cause: str) -> BoardError:
        return BoardError(self._located(line, cause))

    def warn(self, line: int | None, cause: str) -> None:
        self.warnings.append(self._located(line, cause))

    def check_shape(self, line: int | None, shape: Shape) -> None:
        try:
            check_shape(shape, self.moves or "rook")
        except BoardError as error:
            raise self.error(line, str(error)) from None

    def _located(self, line: int | None, cause: str) -> str:
        return f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}"


@dataclass(frozen=True)
class Draft:
    """A board as its file gives it. `starts` and `goals` are None where the file marks none."""

    format: str
    description: str
    jumps: Ints
    walls: Mask | None = None
    starts: Any = None
    goals: Any = None
    moves: str = "rook"
    style: MazeStyle | None = None
