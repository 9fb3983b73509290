"""A file that is being read: its name, for messages, and the user's options."""

from dataclasses import dataclass, field
from typing import Any

from jumpgraph.arguments import check_shape
from jumpgraph.board import Shape
from jumpgraph.formats.changes import Changes
from jumpgraph.formats.symbols import Symbols
from jumpgraph.moves import DEFAULT_RULE, Moves
from jumpgraph.support.errors import BoardError

Doubts = tuple[str, ...]  # warnings, each with its file and line


@dataclass(frozen=True)
class Source:
    name: str
    format: str | None = None
    has_prices: bool = False  # in place of jumps, in whatever layout
    symbols: Symbols = field(default_factory=Symbols)
    header: bool | None = None
    lines: tuple[int, int] | None = None
    moves: Moves | None = None
    starts: Any = None
    goals: Any = None
    changes: Changes = field(default_factory=Changes)

    def error(self, line: int | None, cause: str) -> BoardError:
        return BoardError(self._located(line, cause))

    def doubt(self, line: int | None, cause: str) -> Doubts:
        return (self._located(line, cause),)

    def check_shape(self, line: int | None, shape: Shape) -> None:
        if fault := self.shape_fault(line, shape):
            raise fault

    def shape_fault(self, line: int | None, shape: Shape) -> BoardError | None:
        try:
            check_shape(shape, self.moves or DEFAULT_RULE)
        except BoardError as error:
            return self.error(line, str(error))
        return None

    def _located(self, line: int | None, cause: str) -> str:
        return f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}"
