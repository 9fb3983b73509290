"""What every reader returns: each board of a file as a Table of marks, with what is said of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from jumpgraph.board import Cell, Ints
from jumpgraph.formats.marks import Marks
from jumpgraph.formats.source import Doubts
from jumpgraph.formats.task import Task
from jumpgraph.support.errors import BoardError


class FileKind(Enum):
    ROWS = auto()  # of text, whose legend tells a maze from a grid of jumps
    CONTEST = auto()
    MOVING_AI = auto()
    ROOMS = auto()
    JSON = auto()
    NPY = auto()
    PICTURE = auto()


class NamedCell(NamedTuple):
    """A line such as `# start 1,1`. `part` is "starts" or "goals"."""

    line: int
    text: str
    part: str
    numbers: Cell


@dataclass(frozen=True)
class Table:
    """`codes` are those of `marks`. `parts` are other arguments of the Board, such as starts."""

    kind: FileKind
    codes: Ints
    parts: dict[str, Any] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    lines: Sequence[int] | Ints = ()  # those that hold the cells, if they all hold equally many
    coordinates: tuple[int, ...] = ()  # lines of numbers beside the board, in an unknown order
    named_cells: tuple[NamedCell, ...] = ()
    is_stored_grid: bool = False  # known to hold jumps, though it shows no number
    layout: tuple[str, ...] = ()  # how it stands in its file, in words for the report
    doubts: Doubts = ()

    @cached_property
    def has_numbers(self) -> bool:
        signs = self.marks.signs
        circled = (self.marks[sign] in self.codes for sign in signs if sign.isnumeric())
        return not signs or bool(self.codes.max() >= 0) or any(circled)

    @property
    def border(self) -> set[str]:
        """The marks in the outermost rows and columns."""
        return {*self.marks.text_of(np.union1d(self.codes[[0, -1]], self.codes[..., [0, -1]]))}

    def line_of(self, place: int) -> int | None:
        lines = self.lines
        return int(lines[place * len(lines) // self.codes.size]) if len(lines) else None

    def doubting(self, doubts: Doubts) -> "Table":
        return replace(self, doubts=self.doubts + doubts) if doubts else self


@dataclass(frozen=True)
class Tables:
    """The boards of a file that are sound, up to its first fault if it has one."""

    sound: list[Table]
    fault: BoardError | None = None
    task: Task | None = None

    def doubting(self, doubts: Doubts) -> "Tables":
        return replace(self, sound=[table.doubting(doubts) for table in self.sound])
