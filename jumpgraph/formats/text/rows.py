"""A text split into rows of marks, which are held in arrays."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self, TypeVar

import numpy as np

from jumpgraph.board import Ints, Mask, Shape
from jumpgraph.formats.marks import BLANK, Marks, numbers_in
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.formats.text import scanning
from jumpgraph.formats.text.splitter import SAMPLE, SEPARATORS, Dialect, trimmed
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import counted

_HEAD = 2**14  # characters


@dataclass(frozen=True)
class Text:
    content: str
    lines: Ints | None = None  # the number of each line in the file, if they do not count from 1
    nesting: Shape = ()  # how brackets have grouped the lines, if they have
    layout: tuple[str, ...] = ()
    doubts: Doubts = ()

    @property
    def is_long(self) -> bool:
        return len(self.content) > 4 * _HEAD

    def head(self) -> "Text":
        """Enough to see a header in, so that one past the limits is refused before the work."""
        return Text(self.content[:_HEAD])


@dataclass(frozen=True)
class Rows(ABC):
    """Row r stands on line `lines[r]`, and has the codes `codes[offsets[r]:offsets[r + 1]]`.

    They are a `Drawing` or a `Grid`. All that differs between the two is abstract here, so the
    stages that they share need not ask which they have.
    """

    codes: Ints
    offsets: Ints
    lines: Ints
    marks: Marks
    dialect: Dialect
    source: Source
    layout: tuple[str, ...]
    doubts: Doubts

    KNOWN_MARKS: ClassVar[str]  # that such rows have
    SILENT_MARKS: ClassVar[str]  # that a title is as likely to have as a row

    @staticmethod
    @abstractmethod
    def scan(lines: str, separator: str, marks: Marks) -> scanning.Scanned: ...

    @property
    @abstractmethod
    def has_short_marks(self) -> bool:
        """Whether every cell is one character."""

    @abstractmethod
    def is_like_a_cell(self, mark: str) -> bool: ...

    @abstractmethod
    def are_cells(self, marks: list[str]) -> bool:
        """Whether the marks of a line make it a row, though they could spell a header."""

    @abstractmethod
    def is_row_of_numbers(self, row: int) -> bool: ...

    @abstractmethod
    def may_have_width(self, row: int, width: int) -> bool: ...

    @abstractmethod
    def is_one_block(self) -> bool:
        """Whether these rows can be one board, with no other line among them."""

    @abstractmethod
    def board_under(self, at: int, shape: Shape, promise: str) -> Table | BoardError:
        """The board below the header in row `at`, or why there is none of this shape."""

    @abstractmethod
    def as_table(self) -> Table:
        """All the rows as one board."""

    @classmethod
    def split(cls, text: Text, dialect: Dialect, source: Source) -> Self:
        marks = Marks(source.symbols.stand_ins)
        separator = dialect.separator
        codes, widths = scanning.in_chunks(text.content, lambda x: cls.scan(x, separator, marks))
        numbers = (
            np.arange(1, len(widths) + 1, dtype=np.int32) if text.lines is None else text.lines
        )
        lines = numbers[: len(widths)]
        if not widths.all():
            lines = lines[widths > 0]
            widths = widths[widths > 0]
        offsets = np.concatenate([[0], widths], dtype=np.int32).cumsum(dtype=np.int32)
        layout = (*text.layout, SEPARATORS[separator]) if separator in SEPARATORS else text.layout
        return cls(codes, offsets, lines, marks, dialect, source, layout, text.doubts)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: slice) -> Self:
        first, stop, _ = part.indices(len(self))
        offsets = self.offsets[first : max(first, stop) + 1]
        codes = self.codes[offsets[0] : offsets[-1]]
        return replace(self, codes=codes, offsets=offsets - offsets[0], lines=self.lines[part])

    def only(self, kept: Mask) -> Self:
        offsets = np.concatenate([[0], np.cumsum(kept)])[self.offsets]
        filled = np.flatnonzero(np.diff(offsets))
        offsets = offsets[np.append(0, filled + 1)]
        return replace(self, codes=self.codes[kept], offsets=offsets, lines=self.lines[filled])

    def described(self, words: str) -> Self:
        return replace(self, layout=(*self.layout, words))

    def doubting(self, doubts: Doubts) -> Self:
        return replace(self, doubts=self.doubts + doubts) if doubts else self

    @cached_property
    def widths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def columns(self) -> Ints:
        """The place of each code in its row."""
        return np.arange(len(self.codes)) - np.repeat(self.offsets[:-1], self.widths)

    @cached_property
    def usual_marks(self) -> set[str]:
        return {*self.KNOWN_MARKS, *self.dialect.shared}

    def marks_in(self, row: int, skip: int = 0) -> list[str]:
        codes = self.codes[self.offsets[row] + skip : self.offsets[row + 1]]
        return trimmed(self.marks.text_of(codes[:SAMPLE]))

    def text_of(self, row: int) -> str:
        return (" " if self.dialect.separator else "").join(self.marks_in(row))

    def numbers_in(self, row: int) -> list[int]:
        """The numbers in a row that may be a header."""
        if not 0 <= row < len(self):
            return []
        codes: list[int] = self.codes[self.offsets[row] : self.offsets[row + 1]][:SAMPLE].tolist()
        if self.dialect.separator and min(codes) >= 0:
            return codes
        marks = self.marks_in(row)
        has_symbol = self.source.symbols.stand_ins.keys() & set(marks)
        has_gap = self.dialect.separator and BLANK in marks
        return (
            [] if has_symbol or has_gap or self.are_cells(marks) else numbers_in(self.text_of(row))
        )

    def has(self, mark: str) -> bool:
        return mark in self.marks and self.marks[mark] in self.codes

    def filled(self) -> Mask:
        """Which rows have more than blanks."""
        return np.logical_or.reduceat(self.codes != self.marks[BLANK], self.offsets[:-1])

    def row_of(self, place: int) -> int:
        return int(np.searchsorted(self.offsets, place, side="right")) - 1

    def odd_row(self, widths: Ints) -> tuple[int, str]:
        """The first row that is not as wide as most, and its fault."""
        width = usual_width(widths)
        is_odd = widths != width
        cells = counted(int(widths[is_odd.argmax()]), "cell")
        usual = f"{width:,} on line {self.lines[is_odd.argmin()]}"
        return int(is_odd.argmax()), f"{cells} in this row, but {usual}"

    def table_of(self, codes: Ints) -> Table:
        """A Table of these rows' codes in their final shape, with all that was said of the rows."""
        self.source.check_shape(None, codes.shape)
        return Table(
            FileKind.ROWS,
            codes,
            marks=self.marks,
            lines=self.lines,
            layout=self.layout,
            doubts=self.doubts,
        )

    def error(self, row: int, cause: str) -> BoardError:
        return self.source.error(int(self.lines[row]), cause)

    def doubt(self, row: int, cause: str) -> Doubts:
        return self.source.doubt(int(self.lines[row]), cause)


AnyRows = TypeVar("AnyRows", bound=Rows)


def usual_width(widths: Ints) -> int:
    return int(widths[0] if len(widths) < 3 else np.sort(widths)[(len(widths) - 1) // 2])
