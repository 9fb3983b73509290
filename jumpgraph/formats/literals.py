"""Array literals as Python, numpy, C, Java and MATLAB write them, turned into a line a row."""

import math
import re

import numpy as np

from jumpgraph.board import MAX_DIMENSIONS, Shape
from jumpgraph.formats.prose import without_hash_notes
from jumpgraph.formats.source import Source
from jumpgraph.formats.text import Lines, lines_of
from jumpgraph.words import counted, quoted, shape_name

Numbered = list[tuple[int, str]]

_OPENING = re.compile(
    r"""(?mx) ^[ \t]*
    (?P<declaration> [^\W\d] [^\n=]{0,200} = \s* (?:new\ \w+(?:\[\])+\s*)? )?
    (?: (?:\w+\.)* (?:as)?(?:array|matrix|tensor) \( \s* )?
    (?= [\[{(] [\s\[{(]*+ (?: [-+\d"'#*★⓪①-⑳] | [A-Za-z]\b ) | [\[{(]{9} )"""
)
_ROWS_IN_A_LINE = re.compile(
    r"((?:[^\d\n\[].*\n|\n)*+ *+)(\d++ ++\d[^;\n]*+; *+\S.*+)\s*"
)  # `2 1; 1 0`
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_BRACKET = re.compile(r"[\[\]{}()]")
_DECLARED = re.compile(r"\[(\d{1,9})\]")
_ENDING = re.compile(r"[\s,]*((dtype|shape)=[^\n]*)?[\s);]*")
_BLANKS = str.maketrans(",;\"'\n", "     ")


def unwrapped(text: str, source: Source) -> tuple[Lines, Shape]:
    """The lines of a text. For a literal of rows, also the lengths of the lists around them."""
    if ";" in text[:10_000] and (rows_in_a_line := _ROWS_IN_A_LINE.fullmatch(text)):
        text = f"{rows_in_a_line[1]}[{rows_in_a_line[2]}]"
    opening = _BRACKET.search(text, endpos=10_000) and _OPENING.search(text, endpos=10_000)
    if not opening or source.format == "contest" or not _holds_the_board(text, opening.end()):
        return lines_of(text), ()
    first_line = text.count("\n", 0, opening.end()) + 1
    above = list(enumerate(text[: opening.start()].split("\n")[:-1], start=1))
    code = re.sub(r"(?s)/\*.{0,9999}?\*/", _blanked, text[opening.end() :])
    if rows := _strings(code, first_line):
        return _lines([*above, *rows]), ()

    rows, outer = _lists(without_hash_notes(code), first_line, source)
    declared = [int(size) for size in _DECLARED.findall(opening["declaration"] or "")]
    if not outer:
        rows = _flat_rows(*rows[0], declared, source)
        outer = (len(rows),)
    rows = [(number, row.translate(_BLANKS)) for number, row in rows]
    if empty := [number for number, row in rows if not row.strip()]:
        raise source.error(empty[0], "the array holds an empty list")
    shape = [*outer, len(rows[0][1].split())]
    if len(declared) == len(shape) and declared != shape:
        sizes = f"declared as {shape_name(declared)}, but holds {shape_name(shape)}"
        raise source.error(rows[0][0], f"the array is {sizes}")
    source.found.append("an array literal")
    has_header = len(outer) == 1 < len(rows) and shape[1] == 2 and len(rows[1][1].split()) > 2
    if has_header or any(line.strip()[:1].isdigit() for _, line in above[-1:]):
        return _lines([*above, *rows]), ()
    return _lines(rows), outer


def _holds_the_board(text: str, opening: int) -> bool:
    """Whether the brackets are more than a title such as `(1)`, or coordinates beside a board."""
    above, below = text[:opening], text[opening:][:10_000].partition("\n")[2]
    has_rows_above = len(re.findall(r"(?m)^[ \t]*[\d#][\d#. \t,;]*$", above)) > 1
    is_closed = re.match(r"[\[(][^\[(\n]*[\])].*\n", text[opening:][:200])
    return not has_rows_above and not (is_closed and re.search(r"(?m)^[^\[{(\s].*\n.*\S", below))


def _blanked(found: re.Match[str]) -> str:
    return re.sub(r".", " ", found.group())


def _lines(rows: Numbered) -> Lines:
    return lines_of("\n".join(row for _, row in rows), np.array([number for number, _ in rows]))


def _strings(code: str, line: int) -> Numbered:
    """The rows of a maze in a list of strings, or in lists of characters; else no rows."""
    rows, position = list[tuple[int, list[str]]](), 0
    for string in _STRING.finditer(code):
        between, content = code[position : string.start()], string.group()[1:-1]
        line, position = line + between.count("\n"), string.end()
        if re.search(r"\w", re.sub(r"#.*", "", between)) or (
            content.isdigit() and len(content) < 4
        ):
            return []  # numbers among the strings, or other code
        if not rows or len(content) != 1 or set(between) & set("[{("):
            rows.append((line, []))
        rows[-1][1].append(content)
    if not re.fullmatch(r"[\s,]*[\]})][\s,\]});]*", re.sub(r"#.*", "", code[position:])):
        return []
    texts = [(number, "".join(row)) for number, row in rows]
    return [(number, row if row.strip() else "·" * len(row)) for number, row in texts]


def _lists(code: str, line: int, source: Source) -> tuple[Numbered, Shape]:
    """The text of each innermost list, and the lengths of the lists around them."""
    if "..." in code:
        line += code.count("\n", 0, code.index("..."))
        raise source.error(line, "'...' hides part of the array; save it with np.save instead")
    lists: Numbered = []
    lengths: dict[int, int] = {}  # at each depth, how many lists a list holds
    held, position = [0], 0  # the same so far, for the top level and each list that is open
    for bracket in _BRACKET.finditer(code):
        between = code[position : bracket.start()]
        opens, innermost = bracket.group() in "[{(", len(held) > 1 and held[-1] == 0
        stray = between.strip(", \t\n")
        if len(held) == 1 and (stray or not opens):
            break
        if innermost and not opens:
            lists.append((line, between))
        elif stray:
            raise source.error(line, f"{quoted(stray)} stands between the lists of the array")
        line, position = line + between.count("\n"), bracket.end()
        if opens:
            held[-1] += 1
            held.append(0)
            if len(held) > MAX_DIMENSIONS + 1:
                raise source.error(line, f"lists are nested more than {MAX_DIMENSIONS} deep")
        elif lengths.setdefault(len(held), held[-1]) != held.pop():
            raise source.error(line, "this list does not hold as many lists as those before it")
    if len(held) > 1 or not lists:
        raise source.error(line, "the array is never closed; the file may be cut short")
    if not _ENDING.fullmatch(rest := code[position:]):
        if re.search(r"[\[\]{}]|^[\s,;]*\d", rest):
            raise source.error(line, f"{quoted(rest.strip())} follows the array")
        source.warn(line, "text after the array is ignored")
    outer = tuple(length for _, length in sorted(lengths.items()) if length)
    return lists, (held[0], *outer) if held[0] > 1 else outer


def _flat_rows(line: int, text: str, declared: list[int], source: Source) -> Numbered:
    """The rows of a single list: as C declares them, as MATLAB separates them, or just one."""
    if len(declared) > 1:
        marks, width = text.translate(_BLANKS).split(), declared[1]
        if len(declared) > 2 or len(marks) != math.prod(declared) or not marks:
            found = counted(len(marks), "number")
            raise source.error(line, f"{found} in one list do not fill the declared rows")
        return [(line, " ".join(marks[n : n + width])) for n in range(0, len(marks), width)]
    if ";" in text:
        return [(line, row) for row in text.split(";") if row.strip()] or [(line, "")]
    if "\n" in text.strip():
        source.warn(line, "a single list is read as one row; for several, give each its brackets")
    return [(line, text)]
