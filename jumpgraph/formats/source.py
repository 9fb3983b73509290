"""A file that is being read: the user's options, and what there is to say about it."""

from dataclasses import dataclass, field
from typing import Any

from jumpgraph.board import Shape, check_shape
from jumpgraph.formats.symbols import Symbols
from jumpgraph.support.errors import BoardError


@dataclass
class Source:
    """`found` collects how the file is laid out, in words, for the report."""

    name: str
    format: str | None = None
    symbols: Symbols = field(default_factory=Symbols)
    header: bool | None = None
    moves: str | None = None
    starts: Any = None
    goals: Any = None
    found: list[str] = field(default_factory=list)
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
