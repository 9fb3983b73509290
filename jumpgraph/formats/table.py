"""One board of a file as a Table of marks, with what its header says."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from jumpgraph.board import Ints, Mask, Shape
from jumpgraph.formats.marks import BLANK, Marks
from jumpgraph.formats.rows import Rows, usual_width
from jumpgraph.support.words import counted

Legend = dict[str, str]  # "wall", "open", "start" or "goal" for each mark that is no plain jump

_MOST_PADDING = 2**21  # cells, beyond as many again as the file holds


@dataclass(frozen=True)
class Table:
    """`codes` are those of `marks`. `parts` are other arguments of the Board, such as starts."""

    format: str
    codes: Ints
    parts: dict[str, Any] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    lines: Sequence[int] | Ints = ()  # those that hold the cells, if they all hold equally many
    coordinates: tuple[int, ...] = ()  # lines of numbers beside the board, in an unknown order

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


def table_of(rows: Rows, nesting: Shape = (), **parts: Any) -> Table:
    """Rows as a rectangle, or with the lengths in `nesting` if they are not one to a line."""
    if rows.dialect.is_drawing:
        codes = _padded(rows)
    elif np.ptp(rows.widths):
        raise rows.error(*_odd_row(rows, rows.widths))
    else:
        codes = rows.codes.reshape(*nesting or [len(rows)], -1)
    rows.source.check_shape(None, codes.shape)
    return Table("grid", codes, parts, rows.marks, rows.lines)


def _odd_row(rows: Rows, widths: Ints) -> tuple[int, str]:
    """The first row that is not as wide as most, or an earlier one with a gap; and its fault."""
    is_odd = widths != (width := usual_width(widths))
    odd = int(is_odd.argmax())
    cells = counted(int(widths[is_odd.argmax()]), "cell")
    gaps = np.flatnonzero(rows[: odd + 1].codes == rows.marks[BLANK])
    if len(gaps) and rows.dialect.separator and not rows.dialect.is_drawing:
        return rows.row_of(gaps[0]), f"entry {rows.columns[gaps[0]] + 1} is empty"
    return odd, f"{cells} in this row, but {width:,} on line {rows.lines[is_odd.argmin()]}"


def _padded(rows: Rows) -> Ints:
    """Editors strip the blanks at the ends of lines, so short rows are filled up with floor."""
    shape = len(rows), int(rows.widths.max())
    if shape[0] * shape[1] > 2 * len(rows.codes) + _MOST_PADDING:
        raise rows.error(*_odd_row(rows, rows.widths))
    if is_even := shape[0] * shape[1] == len(rows.codes):
        codes = rows.codes.reshape(shape)
    else:
        codes = np.full(shape, rows.marks[BLANK], dtype=np.int32)
        codes[np.arange(shape[1]) < rows.widths[:, None]] = rows.codes

    # Blanks beyond the last mark are cells only if the maze is open there, and all rows end alike.
    is_filled = codes != rows.marks[BLANK]
    width = shape[1] - int(is_filled.any(axis=0)[::-1].argmax())
    if is_even and not is_filled[:, width - 1].all() and not rows.has("."):
        width = shape[1]
    widths = np.minimum(rows.widths, width)
    usual = usual_width(widths)
    is_closed = len(rows) > 2 and usual > 2 and 2 * np.count_nonzero(widths == usual) > len(rows)
    if np.ptp(widths) and (is_closed or (rows.has(".") and not rows.has(BLANK))):
        row, cause = _odd_row(rows, widths)
        rows.warn(row, f"{cause}; short rows are filled up with open cells")
    margin = is_filled.any(axis=0).argmax() if rows.dialect.separator and rows.has(".") else 0
    return _unspaced(codes[:, margin:width], is_filled[:, margin:], rows)


def _unspaced(codes: Ints, is_filled: Mask, rows: Rows) -> Ints:
    """Drop the blanks of a maze that has one between every two cells. Speak up about an indent."""
    if len(rows) > 1 and codes.shape[1] > 2 and not is_filled[:, :2].any():
        rows.warn(0, "every row begins with blanks, which are cells; if they are an indent, cut it")
    is_spaced = len(rows) > 1 and not is_filled[:, 1::2].any() and is_filled.sum(axis=1).max() > 2
    if rows.source.format or not is_spaced:
        return codes
    rows.warn(0, "every other column is blank, and is skipped; to keep it, add --input-format maze")
    return codes[:, ::2]
