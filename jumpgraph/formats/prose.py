"""Titles, notes and footers. They are told from rows by comparing them with the board."""

import re

import numpy as np

from jumpgraph.formats.marks import BLANK, GOALS, STARTS, is_cell, is_number
from jumpgraph.formats.rows import Rows
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import NUMBERED, WORD, Look, has_word
from jumpgraph.words import counted, quoted

LONGEST_TITLE = 300  # lines

_BANNER = re.compile(r"\s*([-=~_*#])\1{2,}")
_WALL = re.compile(r"([^ .])( ?\1){3,}")
_NAME = re.compile(r"[A-Za-z]{1,2}|([-=~_*])\1{2,}")  # as in `A` for maze A, or a rule
_USE_OPTIONS = "; if it names cells, use --start and --goal"
_NAMED_CELL = re.compile(r"[^\W\d]\D{0,12}\b\d{1,3}(, ?| +)\d{1,3}\b")
_CELL_COMMENT = re.compile(r"(?im)^(#|//) ?(start|goal|end)\W{1,4}\d+(, ?| )\d.*")


def _tally(marks: list[str], look: Look) -> tuple[int, list[str]]:
    """How many marks are like the board's, and the others. A start or a goal tells nothing."""

    def fits(mark: str) -> bool:
        is_jump = is_number(mark) or (len(mark) > 1 and is_cell(mark))
        return mark.upper() in look.usual or (is_jump and not look.is_drawing)

    ends = set(STARTS + GOALS if look.is_drawing else "")
    strange = [mark for mark in marks if not fits(mark) and mark.upper() not in ends]
    return sum(map(fits, marks)) - marks.count(BLANK), strange


def is_prose(rows: Rows, row: int) -> bool:
    """Whether a line is plainly no row, not even one with a slip in it. Nor is it a header."""
    marks, text, look = rows.marks_in(row), rows.text_of(row), rows.look
    if rows.numbers_in(row) and not NUMBERED.fullmatch(text):
        return False
    is_as_wide, is_drawn = len(marks) == look.width > 1, look.is_drawing or not look.separator
    if found := NUMBERED.fullmatch(text):
        return not is_as_wide or found.group(1, 2) == (str(len(rows) - row - 1), str(look.width))
    usual, strange = _tally(marks, look)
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
    look = rows.look
    if not WORD.search("".join(_tally(rows.marks.signs, look)[1])) or look.width < 2:
        return rows
    ends, glue = rows.widths.copy(), " " if look.separator else ""
    for row in np.flatnonzero(rows.widths > look.width).tolist():
        note = rows.marks_in(row, skip=look.width)
        is_apart = not any(map(is_number, note[:1])) if look.separator else note[:1] == [BLANK]
        usual, strange = _tally(rows.marks_in(row)[: look.width], look)
        if is_apart and usual > 1 and not strange and WORD.search(glue.join(_tally(note, look)[1])):
            ends[row] = look.width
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
    length, source = _prose_length(rows, range(len(rows))), rows.source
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
    marks, text, look = rows.marks_in(row), rows.text_of(row), rows.look
    is_as_wide = all(len(rows.marks_in(r)) == len(marks) for r in range(below, len(rows))[:2])
    if found := NUMBERED.fullmatch(text):
        return bool(found[1]) and look.width == 1 < int(found[2][:9])  # `3x4` above one column
    if _BANNER.fullmatch(text):
        return False
    if not WORD.search(text):
        has_no_letter = is_as_wide and not any(map(str.isalpha, text))
        return has_no_letter or text[0].isdecimal() or _tally(marks, look)[0] > 0
    usual, _ = _tally(marks[bool(look.separator) :], look)
    is_header = re.match(r"\d+ \d+ ", text)  # with a note
    return bool(is_header) or (is_as_wide and 3 * usual >= len(marks) - marks.count(BLANK))


def without_footer(rows: Rows) -> Rows:
    if length := _prose_length(rows, range(len(rows) - 1, 0, -1)):
        names_cells = any(_NAMED_CELL.search(rows.text_of(r)) for r in range(len(rows))[-length:])
        rows.warn(-length, "text below the board is ignored" + _USE_OPTIONS * names_cells)
    return rows[:-length] if length else rows


def _prose_length(rows: Rows, inwards: range) -> int:
    """How many lines at one end of a file are prose, with the banners that frame it."""
    length, banners = 0, set[str]()
    for count, row in enumerate(inwards[:LONGEST_TITLE], start=1):
        text = rows.text_of(row)
        inner = rows.text_of(inwards[count]).strip() if count < len(inwards) else ""
        if inner and _NAME.fullmatch(text) and _is_outside(rows, row, inwards[count]):
            length = count
        elif (banner := _BANNER.fullmatch(text)) and not rows.look.separator:
            is_row = banner[1] in inner or inner[:1] in ("|", "+")
            if length == count - 1 > 0 and (text in banners or not is_row):
                length, banners = count, set()
            else:
                banners.add(text)
        elif is_prose(rows, row):
            length = count
        else:
            break
    return length


def _is_outside(rows: Rows, row: int, inner: int) -> bool:
    """Whether a solid wall of another mark, or a header, cuts a line off from the board."""
    marks, inner_marks = rows.marks_in(row), rows.marks_in(inner)
    has_no_floor = rows.widths[row] + rows.widths[inner] == len(marks + inner_marks)
    is_wall = has_no_floor and _WALL.fullmatch(rows.text_of(inner)) and inner_marks[0] not in marks
    return bool(is_wall) or rows.look.width > 3 > len(rows.numbers_in(inner)) > 0
