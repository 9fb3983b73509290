"""Titles, notes, footers and empty rows: the lines that are no part of the board."""

import re

import numpy as np

from jumpgraph.board import Ints, Mask
from jumpgraph.formats.marks import BLANK, GOALS, STARTS, is_cell, is_number
from jumpgraph.formats.source import Doubts
from jumpgraph.formats.text.comments import USE_OPTIONS
from jumpgraph.formats.text.rows import AnyRows, Rows
from jumpgraph.formats.text.splitter import LONGEST_TITLE, NUMBERED, WORD, has_word
from jumpgraph.support.words import counted, quoted

_BANNER = re.compile(r"\s*([-=~_*#])\1{2,}")
_WALL = re.compile(r"([^ .])( ?\1){3,}")
_NAME = re.compile(r"[A-Za-z]{1,2}|([-=~_*])\1{2,}")  # as in `A` for maze A, or a rule
_NAMED_CELL = re.compile(r"[^\W\d]\D{0,12}\b\d{1,3}(, ?| +)\d{1,3}\b")
EMPTY_ROW = "this empty row is skipped; if it is floor, fill it with '.'"


def _tally(marks: list[str], rows: Rows) -> tuple[int, list[str]]:
    """How many marks are like the board's, and which are strange."""
    unlike = [mark for mark in marks if not rows.is_like_a_cell(mark)]
    strange = [mark for mark in unlike if mark.upper() not in set(rows.SILENT_MARKS)]
    return len(marks) - len(unlike) - marks.count(BLANK), strange


def is_prose(rows: Rows, row: int) -> bool:
    """Whether a line is plainly no row, not even one with a slip in it. Nor is it a header."""
    marks = rows.marks_in(row)
    text = rows.text_of(row)
    dialect = rows.dialect
    if rows.numbers_in(row) and not NUMBERED.fullmatch(text):
        return False
    is_as_wide = len(marks) == dialect.width > 1
    is_drawn = rows.has_short_marks
    if found := NUMBERED.fullmatch(text):
        return not is_as_wide or found.group(1, 2) == (str(len(rows) - row - 1), str(dialect.width))
    usual, strange = _tally(marks, rows)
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


def without_notes(rows: AnyRows) -> AnyRows:
    """Drop words after the cells of a row."""
    dialect = rows.dialect
    if not WORD.search("".join(_tally(rows.marks.signs, rows)[1])) or dialect.width < 2:
        return rows
    ends = rows.widths.copy()
    glue = " " if dialect.separator else ""
    for row in np.flatnonzero(rows.widths > dialect.width).tolist():
        note = rows.marks_in(row, skip=dialect.width)
        is_apart = not any(map(is_number, note[:1])) if dialect.separator else note[:1] == [BLANK]
        usual, strange = _tally(rows.marks_in(row)[: dialect.width], rows)
        if is_apart and usual > 1 and not strange and WORD.search(glue.join(_tally(note, rows)[1])):
            ends[row] = dialect.width
    if not (is_noted := ends < rows.widths).any():
        return rows
    doubts = rows.doubt(int(is_noted.argmax()), "text after the cells of a row is ignored")
    return rows.only(rows.columns < ends.repeat(rows.widths)).doubting(doubts)


def split_title(rows: AnyRows) -> tuple[AnyRows, AnyRows]:
    """The lines above the first header or row, and the rest."""
    length = _prose_length(rows, range(len(rows)))
    if length == len(rows):
        raise rows.source.error(None, "no board found: there is no row of numbers or of walls")
    if not length:
        return rows[:0], rows
    doubts = sum((_about_title(rows, row, length) for row in range(length)), ())
    rest = rows[length:].described(f"below {counted(length, 'line')} of heading")
    return rows[:length], rest.doubting(doubts)


def _about_title(rows: Rows, row: int, length: int) -> Doubts:
    source = rows.source
    text = rows.text_of(row)
    if _NAMED_CELL.search(text) and source.starts is source.goals is None and WORD.search(text):
        return rows.doubt(row, f"{quoted(text)} is skipped{USE_OPTIONS}")
    is_last = row == length - 1
    if is_last and source.header:
        return ()
    is_underline = row > 0 and _BANNER.fullmatch(text)
    has_size_line = rows.numbers_in(length) and not rows.is_row_of_numbers(length)
    if is_last and not (is_underline or has_size_line):
        _refuse_a_row(rows, row, rows[length:], "if it is a heading, add --header")
    if _could_be_row(rows, row, length):
        settle = "if it is a row, mend it, or give its marks a role with --symbols"
        return rows.doubt(row, f"{quoted(text)} was taken for a title; {settle}")
    return ()


def _refuse_a_row(rows: Rows, row: int, board: Rows, otherwise: str) -> None:
    """Stop at a title or a footer that is as wide as the rows, and could be one."""
    marks = rows.marks_in(row)
    text = rows.text_of(row)
    separator = rows.dialect.separator
    width = len(marks) if separator else rows.widths[row]
    is_as_wide = len(marks) == rows.dialect.width or width == board.widths.max()
    if not (is_as_wide and len(marks) > 1 and all(map(is_cell, marks))) or NUMBERED.fullmatch(text):
        return
    usual, _ = _tally(marks, rows)
    if separator:
        are_names = any(map(str.isalpha, marks)) and len(set(marks)) == len(marks)
        could_be = not are_names or usual > 0 or "S" in marks
    elif board.codes.min() >= 0:
        could_be = 2 * usual >= len(marks)
    elif BLANK in marks:
        is_mostly_usual = 3 * usual >= len(marks) - marks.count(BLANK)
        could_be = board.has(BLANK) and (is_mostly_usual or not has_word(text))
    else:
        lacking = (ends for ends in (STARTS, GOALS) if not any(map(board.has, ends + ends.lower())))
        could_be = not has_word(text) or usual > 0 or bool({*"".join(lacking)} & {*marks})
    if could_be:
        settle = "if it is one, give its marks a role with --symbols"
        raise rows.error(row, f"{quoted(text)} is as wide as the rows; {settle}; {otherwise}")


def _could_be_row(rows: Rows, row: int, below: int) -> bool:
    """Whether a line of the title is like the rows, in its width or its marks."""
    marks = rows.marks_in(row)
    text = rows.text_of(row)
    dialect = rows.dialect
    widths = {len(rows.marks_in(r)) for r in range(below, len(rows))[:2]}
    is_as_wide = widths == {len(marks)}
    if found := NUMBERED.fullmatch(text):
        return bool(found[1]) and dialect.width == 1 < int(found[2][:9])  # `3x4` above one column
    if rows.has_short_marks and not has_word(text):
        is_full = not dialect.separator and (len(marks) == dialect.width or is_as_wide)
        has_end = any(mark in "SG" for mark in marks) and not any(map(str.isdecimal, marks))
        if (is_full and len(marks) > 1) or (has_end and 1 < len(marks) <= max(widths)):
            return True
    if _BANNER.fullmatch(text):
        return False
    if not WORD.search(text):
        are_names = any(map(str.isalpha, text)) and len(set(marks)) == len(marks)
        return (is_as_wide and not are_names) or text[0].isdecimal() or _tally(marks, rows)[0] > 0
    usual, _ = _tally(marks[bool(dialect.separator) :], rows)
    is_header = re.match(r"\d+ \d+ ", text)  # with a note
    return bool(is_header) or (is_as_wide and 3 * usual >= len(marks) - marks.count(BLANK))


def without_footer(rows: AnyRows) -> AnyRows:
    length = _prose_length(rows, range(len(rows) - 1, 0, -1))
    if not length:
        return rows
    if not _BANNER.fullmatch(rows.text_of(len(rows) - length)) or length == 1:
        _refuse_a_row(rows, len(rows) - length, rows[:-length], "if it is not, delete it")
    names_cells = any(_NAMED_CELL.search(rows.text_of(r)) for r in range(len(rows))[-length:])
    cause = "text below the board is ignored" + (USE_OPTIONS if names_cells else "")
    return rows[:-length].doubting(rows.doubt(-length, cause))


def refuse_words_among(rows: Rows) -> None:
    for row in np.flatnonzero(rows.widths != rows.widths[0])[:20].tolist():
        if is_prose(rows, row) and has_word(rows.text_of(row)):
            raise rows.error(row, "words among the rows; several boards need a size line each")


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


def about_empty_rows(rows: Rows, is_row: Mask) -> Doubts:
    """Where empty cells are floor, an empty row may be floor too, unless the maze is closed."""
    is_filled = rows.codes != rows.marks[BLANK]
    has_sides = (is_filled[rows.offsets[:-1]] & is_filled[rows.offsets[1:] - 1])[is_row]
    has_top = BLANK not in rows.marks_in(int(is_row.argmax()))
    is_closed = has_top and len(has_sides) > 2 and has_sides.all()
    first = int(rows.dialect.separator == "|")  # a Markdown table may have an empty heading
    if is_closed or is_row[first:].all():
        return ()
    return rows.doubt(first + int(is_row[first:].argmin()), EMPTY_ROW)


def rows_below_gaps(rows: Rows) -> Ints:
    """The rows that follow a skipped line. None, if all do or the table is ruled."""
    below = np.flatnonzero(np.diff(rows.lines) > 1) + 1
    return below[:0] if len(below) == len(rows) - 1 or rows.dialect.separator == "|" else below
