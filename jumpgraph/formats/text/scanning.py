"""From text to the codes of its marks, without a Python step for each cell where that can be."""

import re
from collections.abc import Callable
from itertools import chain

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.marks import Marks
from jumpgraph.formats.text.splitter import split
from jumpgraph.support import progress

Scanned = tuple[Ints, Ints]  # the codes in some whole lines, and how many each line has

_CHUNK = 2**17  # characters at a time: few enough to stay in the processor's cache
_PIECE = re.compile(rb"(?s).{1,%d}\d*" % (2 * _CHUNK))  # of a long line, up to a number's end
_LINE_FEED = (ord("\n") - ord("0")) % 256
_SAFE_DIGITS = 9  # any number this short fits 32 bits


def in_chunks(text: str, scan: Callable[[str], Scanned]) -> Scanned:
    chunks: list[Scanned] = []
    start = 0
    while start < len(text) or not chunks:
        progress.report("Reading", start / (len(text) + 1))
        stop = text.find("\n", start + _CHUNK) + 1 or len(text)
        chunks.append(scan(text[start:stop].removesuffix("\n") + "\n"))
        start = stop
    codes, widths = (np.concatenate(part, dtype=np.int32) for part in zip(*chunks, strict=True))
    return codes, widths


def every_character(text: str, marks: Marks) -> Scanned:
    cells = text.replace("\n", "")
    chars = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    parts = [_characters(cells[at : at + _CHUNK], marks) for at in range(0, len(text), _CHUNK)]
    return np.concatenate(parts), np.diff(np.flatnonzero(chars == ord("\n")), prepend=-1) - 1


def every_field(text: str, separator: str, marks: Marks) -> Scanned:
    if separator == "" and _is_digits(text, ""):
        return every_character(text, marks)
    if plain := _plain_numbers(text, separator):
        return plain
    rows = [split(line, separator) for line in text.split("\n")[:-1]]
    codes = map(marks.__getitem__, chain.from_iterable(rows))
    return np.fromiter(codes, dtype=np.int32), np.array([len(row) for row in rows])


def _characters(text: str, marks: Marks) -> Ints:
    points = np.frombuffer(text.encode("utf-32-le", "replace"), dtype=np.uint32)
    code_of = np.zeros(points.max(initial=0) + 1, dtype=np.int32)
    code_of[points] = 1
    for point in np.flatnonzero(code_of).tolist():
        code_of[point] = marks[chr(point)]
    return code_of.take(points)


def _is_digits(text: str, separators: str) -> bool:
    return not text.encode("ascii", "replace").translate(None, f"0123456789\n{separators}".encode())


def _plain_numbers(text: str, separator: str) -> Scanned | None:
    """The fast path, for lines of short whole numbers: twice as fast as numpy's own parsers."""
    if separator in ("", "|") or not _is_digits(text, " " + separator):
        return None
    pieces = []
    line_ends = []
    count = 0
    for piece in _PIECE.finditer(text.encode()):
        digits = np.frombuffer(b" %b " % piece.group(), dtype=np.uint8) - np.uint8(ord("0"))
        is_digit = digits < 10
        edges = np.flatnonzero(is_digit[1:] != is_digit[:-1])
        units = edges[1::2]
        lengths = edges[1::2] - edges[0::2]
        if (longest := int(lengths.max(initial=0))) > _SAFE_DIGITS:
            return None
        numbers = digits.take(units).astype(np.int32)
        for place in range(1, longest):
            digit = digits.take(units - place, mode="clip") * (lengths > place)
            numbers += digit.astype(np.int32) * np.int32(10**place)
        pieces.append(numbers)
        line_ends.append(count + units.searchsorted(np.flatnonzero(digits == _LINE_FEED)))
        count += len(numbers)
    ends: Ints = np.concatenate([[0], *line_ends], dtype=np.int32)
    widths = ends[1:] - ends[:-1]
    gaps = count - int(np.count_nonzero(widths))
    if separator != " " and _has_empty_cell(text, separator, gaps):
        return None
    return np.concatenate(pieces), widths


def _has_empty_cell(text: str, separator: str, gaps: int) -> bool:
    """Counting is quicker than searching, but a gap of blanks alone would upset the count."""
    if " " not in text:
        return text.count(separator) > gaps
    packed = "\n" + text.replace(" ", "")
    return separator * 2 in packed or "\n" + separator in packed
