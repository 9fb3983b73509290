"""One board of a file as a Table of marks, with what its header says."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from jumpgraph.board import Ints, Shape
from jumpgraph.formats.marks import BLANK
from jumpgraph.formats.rows import Marks, Rows
from jumpgraph.formats.source import Source
from jumpgraph.words import counted

Legend = dict[str, str]  # "wall", "open", "start" or "goal" for each mark that is no plain jump

_MOST_PADDING = 2**21  # cells, beyond as many again as the file holds


@dataclass(frozen=True)
class Table:
    """`codes` are those of `marks`. `starts` and `goals` are None unless a header gives them."""

    format: str
    codes: Ints
    marks: Marks = field(default_factory=Marks)
    lines: Ints | None = None  # those that hold the cells, if they all hold equally many
    starts: Any = None
    goals: Any = None
    coordinates: tuple[int, ...] = ()  # lines of numbers beside the board, in an unknown order

    @cached_property
    def has_numbers(self) -> bool:
        return bool(self.codes.max() >= 0) or any(map(str.isnumeric, self.marks.signs))

    @property
    def border(self) -> set[str]:
        """The marks in the outermost rows and columns."""
        sides = np.concatenate([self.codes[[0, -1]].ravel(), self.codes[..., [0, -1]].ravel()])
        return set(map(self.marks.text_of, sides.tolist()))

    def line_of(self, place: int) -> int | None:
        return (
            None
            if self.lines is None
            else int(self.lines[place * len(self.lines) // self.codes.size])
        )


def table_of(rows: Rows, source: Source, shape: Shape = (), **header: Any) -> Table:
    """Rows as a rectangle. `shape` is for rows that a header has confirmed, or nested lists."""
    codes = _padded(rows, source) if rows.split.is_drawing else _even(rows, source)
    codes = codes.reshape(shape or codes.shape)
    source.check_shape(None, codes.shape)
    return Table("grid", codes, rows.marks, rows.lines.numbers, **header)


def usual_width(rows: Rows) -> int:
    widths = rows.widths
    return int(widths[0] if len(rows) < 3 else np.sort(widths)[(len(rows) - 1) // 2])


def _odd_row(rows: Rows, width: int) -> tuple[int, str]:
    is_odd = rows.widths != width
    odd, usual = int(is_odd.argmax()), rows.line(int(is_odd.argmin()))
    cells = counted(int(rows.widths[odd]), "cell")
    return rows.line(odd), f"{cells} in this row, but {width:,} on line {usual}"


def _even(rows: Rows, source: Source) -> Ints:
    if (rows.widths != rows.offsets[1]).any():
        if BLANK in rows.marks and (is_empty := rows.codes == rows.marks[BLANK]).any():
            row, column = rows.row_of(place := int(is_empty.argmax())), rows.columns[place]
            if row <= (rows.widths != usual_width(rows)).argmax():
                raise source.error(rows.line(row), f"entry {column + 1} is empty")
        raise source.error(*_odd_row(rows, usual_width(rows)))
    return rows.codes.reshape(len(rows), -1)


def _padded(rows: Rows, source: Source) -> Ints:
    """Editors strip the blanks at the ends of lines, so short rows are filled up with floor."""
    widths, usual = rows.widths, usual_width(rows)
    shape = len(rows), int(widths.max())
    if widths.min() == shape[1]:
        return rows.codes.reshape(shape)
    if shape[0] * shape[1] > 2 * len(rows.codes) + _MOST_PADDING:
        raise source.error(*_odd_row(rows, usual))
    is_closed = len(rows) > 2 and usual > 2 and 2 * np.count_nonzero(widths == usual) > len(rows)
    if is_closed or (BLANK not in rows.marks and "." in rows.marks):
        line, cause = _odd_row(rows, usual)
        source.warn(line, f"{cause}; short rows are filled up with open cells")
    codes = np.full(shape, rows.marks[BLANK], dtype=np.int32)
    codes[np.arange(shape[1]) < widths[:, None]] = rows.codes
    return codes
