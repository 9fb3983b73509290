"""Array literals as Python, numpy, C, Java and MATLAB write them."""

import math
import re

import numpy as np

from jumpgraph.board import MAX_DIMENSIONS, Shape
from jumpgraph.formats.rows import Rows, scan
from jumpgraph.formats.source import Source
from jumpgraph.words import counted, quoted, shape_name

_OPENING = re.compile(
    r"""(?mx) ^[ \t]*
    (?P<declaration> [^\W\d] [^\n=]{0,200} = \s* (?:new\ \w+(?:\[\])+\s*)? )?
    (?P<call> (?:\w+\.)* (?:as)?(?:array|matrix|tensor) \( \s* )?
    (?= [\[{(] [\s\[{(]* (?: [-+\d"'#*★⓪①-⑳] | [A-Za-z]\b ) | [\[{(]{9} )"""
)
_DECLARED = re.compile(r"\[(\d{1,9})\]")
_BRACKET = re.compile(r"[\[\]{}()]")
_ENDING = re.compile(r"[\s,]*((dtype|shape)=[^\n]*)?[\s);]*")
_BLANKS = str.maketrans(",;\"'\n", "     ")


def find_literal(text: str) -> re.Match[str] | None:
    """Where a literal opens, if it does so before any row of bare numbers."""
    opening = _OPENING.search(text[:10_000])
    if opening and not re.search(r"(?m)^[ \t]*\d[\d \t,;]*$", text[: opening.start()]):
        return opening
    return None


def read_literal(text: str, opening: re.Match[str], source: Source) -> tuple[Rows, Shape]:
    """The innermost lists as rows, and the lengths of the lists around them."""
    if "/*" in text:
        text = re.sub(r"(?s)/\*.{0,9999}?\*/", lambda note: re.sub(r".", " ", note.group()), text)
    if "..." in text:
        line = text.count("\n", 0, text.index("...")) + 1
        raise source.error(line, "'...' hides part of the array; save it with np.save instead")

    lists: list[tuple[int, str]] = []  # the line and the text of each innermost list
    lengths: dict[int, int] = {}  # at each depth, how many lists a list holds
    held = [0]  # the same so far, for the top level and each list that is open
    position = opening.end()
    line = text.count("\n", 0, position) + 1
    for bracket in _BRACKET.finditer(text, position):
        between = text[position : bracket.start()]
        opens, innermost = bracket.group() in "[{(", len(held) > 1 and held[-1] == 0
        if len(held) == 1 and (not opens or between.strip(", \t\n")):
            break
        if opens or not innermost:
            if stray := between.strip(", \t\n"):
                raise source.error(line, f"{quoted(stray)} stands between the lists of the array")
        else:
            lists.append((line, between))
        line, position = line + between.count("\n"), bracket.end()
        if opens:
            held[-1] += 1
            held.append(0)
            if len(held) > MAX_DIMENSIONS + 1:
                raise source.error(line, f"lists are nested more than {MAX_DIMENSIONS} deep")
        elif lengths.setdefault(len(held), held[-1]) != held.pop():
            raise source.error(line, "this list does not hold as many lists as those before it")
    if len(held) > 1:
        raise source.error(line, "the array is never closed; the file may be cut short")
    if not _ENDING.fullmatch(text, position):
        raise source.error(line, f"{quoted(text[position:].strip())} follows the array")

    outer = tuple(n for _, n in sorted(lengths.items()) if n)
    outer = (held[0], *outer) if held[0] > 1 else outer
    if not outer:
        lists = _flat_rows(*lists[0], opening["declaration"] or "", source)
        outer = (len(lists),)
    declared = [int(size) for size in _DECLARED.findall(opening["declaration"] or "")]
    rows = scan("\n".join(row.translate(_BLANKS) for _, row in lists), source.symbols)
    if rows.unknown is None and len(rows) < len(lists):
        raise source.error(line, "the array holds an empty list")
    shape = [*outer, int(rows.counts.max())]
    if len(declared) == len(shape) and rows.unknown is None and declared != shape:
        sizes = f"declared as {shape_name(declared)}, but holds {shape_name(shape)}"
        raise source.error(lists[0][0], f"the array is {sizes}")
    lines = np.array([number for number, _ in lists])[rows.lines - 1]
    return Rows(rows.entries, rows.counts, lines, rows.unknown), outer


def _flat_rows(line: int, text: str, declaration: str, source: Source) -> list[tuple[int, str]]:
    """The rows of a single list: as C declares them, as MATLAB separates them, or just one."""
    sizes = [int(size) for size in _DECLARED.findall(declaration)]
    if len(sizes) > 1:
        entries = text.translate(_BLANKS).split()
        if len(sizes) > 2 or len(entries) != math.prod(sizes) or not entries:
            found = counted(len(entries), "number")
            raise source.error(line, f"{found} in one list do not fill the declared rows")
        return [
            (line, " ".join(entries[n : n + sizes[1]])) for n in range(0, len(entries), sizes[1])
        ]
    if ";" in text:
        return [(line, row) for row in text.split(";") if row.strip()]
    if "\n" in text.strip():
        source.warn(line, "a single list is read as one row; for several, give each its brackets")
    return [(line, text)]
