"""Array literals as Python, numpy, C and Java write them, turned into a line a row."""

import re
from dataclasses import replace
from itertools import filterfalse
from typing import Any

import numpy as np

from jumpgraph.arguments import MAX_DIMENSIONS
from jumpgraph.board import Ints
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.text.rows import Text
from jumpgraph.formats.text.splitter import HASH_NOTE, has_word, split
from jumpgraph.support.words import quoted, shape_name

_OPENING = re.compile(
    r"""(?mx) ^[ \t]*
    (?P<declaration> [^\W\d] [^\n=]{0,200} = \s* (?:new\ \w+(?:\[[\d,]*\])+\s*)? )?
    (?: (?:\w+\.)* (?:as)?(?:array|matrix|tensor) \( \s* )?
    (?= [\[{(] [\s\[{(]*+ (?: [-+\d"'#*★⓪①-⑳] | [A-Za-z]\b ) | [\[{(]{9} )"""
)
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_COMMENT = re.compile(r'#[^"\n]*')
_TOKEN = re.compile(r"[\[{(](?P<row>[^\[\]{}()]*+)[\]})]|[^\s,]")
_ENDING = re.compile(r"[\s,]*((dtype|shape)=[^\n]*)?[\s);]*")
_BLANKS = str.maketrans(",;\"'\n", "     ")


def unwrapped(given: Text, source: Source) -> Text | None:
    """The rows of a literal, their lines, and how they are nested. None for any other text.

    Rows that may be a drawing, or have a header, come with the lines above them and no nesting.
    """
    text = given.content
    if "/*" in text:
        text = re.sub(r"(?s)/\*.{0,9999}?\*/", lambda note: re.sub(".", " ", note[0]), text)
    opening = re.search(r"[\[{(]", text[:10_000]) and _OPENING.search(text, endpos=10_000)
    if not opening or source.format == "contest" or not _holds_the_board(text, opening):
        return None
    line = text.count("\n", 0, opening.end()) + 1
    above = text[: opening.start()]
    code = text[opening.end() :]
    if strings := _strings(code, line):
        return _below(given, above, [row for _, row in strings], [line for line, _ in strings])

    rows, lines, doubts = _lists(HASH_NOTE.sub("", code), line, source)
    if lines.shape == ():
        if "\n" in rows[0].strip() or "][" in (opening["declaration"] or ""):
            raise source.error(line, "one list may hold several rows; put brackets round each row")
        lines = np.array([line])
    rows = [row.translate(_BLANKS) for row in rows]
    if not all(split(row.lstrip()[:20], " ") for row in rows):
        raise source.error(line, "the array holds an empty list")
    shape = [*lines.shape, len(rows[0].split())]
    declared = [int(size) for size in re.findall(r"\[(\d{1,9})\]", opening["declaration"] or "")]
    if len(declared) == len(shape) and declared != shape:
        sizes = f"declared as {shape_name(declared)}, but holds {shape_name(shape)}"
        raise source.error(line, f"the array is {sizes}")
    found = replace(given, layout=("an array literal",), doubts=given.doubts + doubts)
    has_header = len(shape) == 2 == shape[1] and len(rows) > 1 and len(rows[1].split()) > 2
    if has_header or re.search(r"(?m)^ *\d.*\n\Z", above):
        return _below(found, above, rows, lines.ravel().tolist())
    return replace(found, content="\n".join(rows), lines=lines.ravel(), nesting=lines.shape)


def _below(text: Text, above: str, rows: list[str], lines: list[int]) -> Text:
    numbers = np.array([*range(1, above.count("\n") + 1), *lines])
    return replace(text, content=above + "\n".join(rows), lines=numbers)


def _holds_the_board(text: str, opening: re.Match[str]) -> bool:
    """Whether the brackets are more than a title such as `(1)`, or coordinates beside a board."""
    above = text[: opening.start()]
    below = text[opening.end() : 20_000]
    rows_above = [x for x in above.split("\n") if re.search(r"[\w#]", x) and "=" not in x]
    is_closed = re.match(r"[\[(][^\[(\n]{0,200}[\])].*\n", below)
    has_rows_below = is_closed and re.search(r"(?m)^[^\[{(\s][^\])\n]*\n.*\S", below)
    return len(list(filterfalse(has_word, rows_above))) < 2 and not has_rows_below


def _strings(code: str, line: int) -> list[tuple[int, str]]:
    """The rows of a maze in a list of strings, or in lists of characters; else no rows."""
    rows: list[tuple[int, list[str]]] = []
    position = 0
    for string in _STRING.finditer(code):
        between = code[position : string.start()]
        content = string.group()[1:-1]
        line = line + between.count("\n")
        position = string.end()
        if re.search(r'[\w"]', _COMMENT.sub("", between)) or re.fullmatch(r"\d{1,3}", content):
            return []  # numbers among the strings, or other code
        if not rows or len(content) != 1 or set(between) & set("[{("):
            rows.append((line, []))
        rows[-1][1].append(content)
    is_closed = re.fullmatch(r"[\s,]*[\]})][\s,\]});]*", _COMMENT.sub("", code[position:]))
    return [(line, "".join(row)) for line, row in rows if is_closed]


def _lists(code: str, line: int, source: Source) -> tuple[list[str], Ints, Doubts]:
    """The text of each innermost list, and its line."""
    if "..." in code:
        line += code.count("\n", 0, code.index("..."))
        raise source.error(line, "'...' hides part of the array; save it with np.save instead")
    rows = []
    nest: list[list[Any]] = [[]]  # the lists that are open
    position = 0
    rest = ""
    for token in _TOKEN.finditer(code):
        line = line + code.count("\n", position, token.start())
        position = token.start()
        if token["row"] is not None:
            rows.append(token["row"])
            nest[-1].append(line)
        elif token[0] in "[{(" and len(nest) < MAX_DIMENSIONS:
            nest[-1].append([])
            nest.append(nest[-1][-1])
        elif token[0] in "[{(":
            raise source.error(line, f"lists are nested more than {MAX_DIMENSIONS} deep")
        elif len(nest) == 1:
            rest = code[position:]
            break
        elif token[0] in "]})":
            nest.pop()
        elif re.search(r"[\]})]", code[position:]):
            raise source.error(line, f"{quoted(code[position:])} stands between the lists")
        else:
            break
    if len(nest) > 1:
        raise source.error(line, "the array is never closed; the file may be cut short")
    doubts: Doubts = ()
    if not _ENDING.fullmatch(rest):
        if re.search(r"[\[{]\s*\d+\s*[, ]|^[\s,;\[{]*\d", rest):
            raise source.error(line, f"{quoted(rest.strip())} follows the array")
        doubts = source.doubt(line, "text after the array is ignored")
    try:
        return rows, np.array(nest[0] if nest[0][1:] else nest[0][0]), doubts
    except ValueError:
        raise source.error(line, "the lists of the array do not hold equally many rows") from None
