"""In a drawn maze a blank may be a cell. This decides which blanks are."""

import re
from itertools import pairwise

import numpy as np

from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import RULE, Splitter
from jumpgraph.formats.text import Lines, lines_of
from jumpgraph.words import quoted

Numbered = list[tuple[int, str]]

CHARACTERS = Splitter("", is_drawing=True)

_BLANK_LINE = re.compile(r"\n( +)(?=\n)")


def drawn_rows(lines: Lines, split: Splitter, whole_text: str, source: Source) -> Lines:
    """The rows of a drawing, with one character a cell. Lines of numbers are left as they are."""
    headers, rows, own = [], [], set("".join(source.symbols.of_cells))
    for number, line in zip(lines.numbers.tolist(), lines, strict=True):
        if (numbers := split.numbers_in(line)) and not set(line) <= own:
            headers.append((number, " ".join(map(str, numbers))))
        elif split.separator == "":
            rows.append((number, line))
        elif not RULE.fullmatch(line) and line.strip(' \t"' + split.separator):
            rows.append((number, _joined(split(line), number, source)))
    if not rows:
        raise source.error(None, "no board found: there is no row of numbers or of walls")
    rows = _unspaced(_with_true_blanks(rows, whole_text), source)
    _warn_of_blanks(rows, bool(headers), source)
    places, texts = zip(*sorted(headers + rows, key=lambda row: row[0]), strict=True)
    return lines_of("\n".join(texts), np.array(places), skip=None)


def _joined(marks: list[str], number: int, source: Source) -> str:
    if (longest := max(marks, key=len))[1:]:
        raise source.error(number, f"{quoted(longest)} is more than the one character of a cell")
    return "".join(marks)


def _with_true_blanks(rows: Numbered, whole_text: str) -> Numbered:
    """Blanks at the ends of lines, and lines of blanks, are cells only if all rows end alike."""
    stripped, lengths = [(n, row.rstrip()) for n, row in rows], {len(row) for _, row in rows}
    width = max(len(row) for _, row in stripped)
    if len(lengths) == 1 and not any("." in row for _, row in rows):
        full, blank_rows = lengths.pop(), _blank_lines(whole_text)
        if full in blank_rows.values() or any(len(row) < width for _, row in stripped):
            width = full
    elif all(len(row) == width and row[-1] != "." for _, row in stripped):
        return stripped
    else:
        blank_rows = _blank_lines(whole_text)
    blank = [(number, " " * width) for number, length in blank_rows.items() if length == width]
    return sorted([(n, row[:width]) for n, row in rows] + blank, key=lambda row: row[0])


def _blank_lines(text: str) -> dict[int, int]:
    """The length of each line that holds only blanks, by its number."""
    lengths, number, position, text = {}, 1, 0, f"\n{text}\n"
    for line in _BLANK_LINE.finditer(text):
        number, position = number + text.count("\n", position, line.start()), line.start()
        lengths[number] = len(line[1])
    return lengths


def _unspaced(rows: Numbered, source: Source) -> Numbered:
    """Drop the blanks of a maze that has one between every two cells."""
    is_spaced = len(rows) > 1 and not any(row[1::2].strip(" ") for _, row in rows)
    if source.format or not is_spaced or all(len(row.replace(" ", "")) < 3 for _, row in rows):
        return rows
    cause = "every other column is blank, and is skipped; to keep it, add --input-format maze"
    source.warn(rows[0][0], cause)
    return [(number, row[::2]) for number, row in rows]


def _warn_of_blanks(rows: Numbered, has_headers: bool, source: Source) -> None:
    """Speak up about blanks and blank lines that may not mean what they are read as."""
    gaps = [pair for pair in pairwise(rows) if pair[1][0] > pair[0][0] + 1]
    if 0 < len(gaps) < len(rows) - 1 and not has_headers:
        (number, above), (_, below) = gaps[0]
        is_open = " " in rows[0][1].ljust(max(len(row) for _, row in rows))
        if not set(above + below) & set(" ."):
            cause = "a second maze seems to begin here; if so, put a size line above each"
            source.warn(number + 1, cause)
        elif is_open and not any("." in row for _, row in rows):
            source.warn(number + 1, "this blank line is skipped; if it is a row, fill it with '.'")
    if len(rows) > 1 and all(row.startswith("  ") for _, row in rows):
        cause = "every row begins with blanks, which are cells; if they are an indent, remove it"
        source.warn(rows[0][0], cause)
