"""Titles, notes and footers. They are told from rows by comparing them with the board."""

import re

import numpy as np

from jumpgraph.formats.marks import BLANK, GOALS, STARTS, is_cell, is_number
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import NUMBERED, WORD, Dialect, has_word
from jumpgraph.support.words import counted, quoted

LONGEST_TITLE = 300  # lines

_BANNER = re.compile(r"\s*([-=~_*#])\1{2,}")
_WALL = re.compile(r"([^ .])( ?\1){3,}")
_NAME = re.compile(r"[A-Za-z]{1,2}|([-=~_*])\1{2,}")  # as in `A` for maze A, or a rule
_USE_OPTIONS = "; if it names cells, use --start and --goal"
_NAMED_CELL = re.compile(r"[^\W\d]\D{0,12}\b\d{1,3}(, ?| +)\d{1,3}\b")
_CELL_COMMENT = re.compile(r"(?im)^(#|//) ?(start|goal|end)\W{1,4}\d+(, ?| )\d.*")


def _tally(marks: list[str], dialect: Dialect) -> tuple[int, list[str]]:
    """How many marks are like the board's, and the others. A start or a goal tells nothing."""

    def fits(mark: str) -> bool:
        is_jump = is_number(mark) or (len(mark) > 1 and is_cell(mark))
        return mark.upper() in dialect.usual or (is_jump and not dialect.is_drawing)

    ends = set(STARTS + GOALS if dialect.is_drawing else "")
    strange = [mark for mark in marks if not fits(mark) and mark.upper() not in ends]
    return sum(map(fits, marks)) - marks.count(BLANK), strange


def is_prose(rows: Rows, row: int) -> bool:
    """Whether a line is plainly no row, not even one with a slip in it. Nor is it a header."""
    marks = rows.marks_in(row)
    text = rows.text_of(row)
    dialect = rows.dialect
    if rows.numbers_in(row) and not NUMBERED.fullmatch(text):
        return False
    is_as_wide = len(marks) == dialect.width > 1
    is_drawn = dialect.is_drawing or not dialect.separator
    if found := NUMBERED.fullmatch(text):
        return not is_as_wide or found.group(1, 2) == (str(len(rows) - row - 1), str(dialect.width))
    usual, strange = _tally(marks, dialect)
    if not strange:
        return not usual and has_word(text)  # `Page`, but not `S  G`
    if is_drawn:
        has_words = has_word(text) and len(strange) > 1
    else:
        has_words = any(map(WORD.search, strange)) or marks[0] in "#%"
    if is_as_wide and is_drawn and usual and not WORD.search(text):
        return False
    if is_as_wide:
        return len(strange) > usual or (has_words and 2 * usual <= len(marks))
    return has_words or len(strange) > usual - is_drawn


def without_notes(rows: Rows) -> Rows:
    """Drop words after the cells of a row."""
    dialect = rows.dialect
    if not WORD.search("".join(_tally(rows.marks.signs, dialect)[1])) or dialect.width < 2:
        return rows
    ends = rows.widths.copy()
    glue = " " if dialect.separator else ""
    for row in np.flatnonzero(rows.widths > dialect.width).tolist():
        note = rows.marks_in(row, skip=dialect.width)
        is_apart = not any(map(is_number, note[:1])) if dialect.separator else note[:1] == [BLANK]
        usual, strange = _tally(rows.marks_in(row)[: dialect.width], dialect)
        if (
            is_apart
            and usual > 1
            and not strange
            and WORD.search(glue.join(_tally(note, dialect)[1]))
        ):
            ends[row] = dialect.width
    if not (is_noted := ends < rows.widths).any():
        return rows
    rows.warn(int(is_noted.argmax()), "text after the cells of a row is ignored")
    return rows.only(rows.columns < ends.repeat(rows.widths))


def warn_of_comments(text: str, source: Source) -> None:
    """Comments are skipped in silence, except one that gives the start or the goal."""
    if (found := _CELL_COMMENT.search(text, endpos=2000)) and source.starts is source.goals is None:
        line = text.count("\n", 0, found.start()) + 1
        source.warn(line, f"{quoted(found[0])} is skipped{_USE_OPTIONS}")


def split_title(rows: Rows) -> tuple[Rows, Rows]:
    """The lines above the first header or row, and the rest."""
    length = _prose_length(rows, range(len(rows)))
    source = rows.source
    if length == len(rows):
        raise source.error(None, "no board found: there is no row of numbers or of walls")
    for row in range(length):
        text = rows.text_of(row)
        if _NAMED_CELL.search(text) and source.starts is source.goals is None and WORD.search(text):
            rows.warn(row, f"{quoted(text)} is skipped{_USE_OPTIONS}")
        elif _could_be_row(rows, row, length):
            rows.warn(row, f"{quoted(text)} was taken for a title; if it is a row, mend it")
    source.found += [f"below {counted(length, 'line')} of heading"] if length else []
    return rows[:length], rows[length:] if length else rows


def _could_be_row(rows: Rows, row: int, below: int) -> bool:
    """Whether prose has marks of the rows, and has either their width or no word."""
    marks = rows.marks_in(row)
    text = rows.text_of(row)
    dialect = rows.dialect
    is_as_wide = all(len(rows.marks_in(r)) == len(marks) for r in range(below, len(rows))[:2])
    if found := NUMBERED.fullmatch(text):
        return bool(found[1]) and dialect.width == 1 < int(found[2][:9])  # `3x4` above one column
    if _BANNER.fullmatch(text):
        return False
    if not WORD.search(text):
        has_no_letter = is_as_wide and not any(map(str.isalpha, text))
        return has_no_letter or text[0].isdecimal() or _tally(marks, dialect)[0] > 0
    usual, _ = _tally(marks[bool(dialect.separator) :], dialect)
    is_header = re.match(r"\d+ \d+ ", text)  # with a note
    return bool(is_header) or (is_as_wide and 3 * usual >= len(marks) - marks.count(BLANK))


def without_footer(rows: Rows) -> Rows:
    if length := _prose_length(rows, range(len(rows) - 1, 0, -1)):
        names_cells = any(_NAMED_CELL.search(rows.text_of(r)) for r in range(len(rows))[-length:])
        rows.warn(
            -length, "text below the board is ignored" + (_USE_OPTIONS if names_cells else "")
        )
    return rows[:-length] if length else rows


def _prose_length(rows: Rows, inwards: range) -> int:
    """How many lines at one end of a file are prose, with the banners that frame it."""
    length = 0
    banners: set[str] = set()
    for count, row in enumerate(inwards[:LONGEST_TITLE], start=1):
        text = rows.text_of(row)
        inner = rows.text_of(inwards[count]).strip() if count < len(inwards) else ""
        if inner and _NAME.fullmatch(text) and _is_outside(rows, row, inwards[count]):
            length = count
        elif (banner := _BANNER.fullmatch(text)) and not rows.dialect.separator:
            is_row = banner[1] in inner or inner[:1] in ("|", "+")
            if length == count - 1 > 0 and (text in banners or not is_row):
                length = count
                banners = set()
            else:
                banners.add(text)
        elif is_prose(rows, row):
            length = count
        else:
            break
    return length


def _is_outside(rows: Rows, row: int, inner: int) -> bool:
    """Whether a solid wall of another mark, or a header, cuts a line off from the board."""
    marks = rows.marks_in(row)
    inner_marks = rows.marks_in(inner)
    has_no_floor = rows.widths[row] + rows.widths[inner] == len(marks + inner_marks)
    is_wall = has_no_floor and _WALL.fullmatch(rows.text_of(inner)) and inner_marks[0] not in marks
    return bool(is_wall) or rows.dialect.width > 3 > len(rows.numbers_in(inner)) > 0
