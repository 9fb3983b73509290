"""Comments after `//`. They are skipped in silence, unless they may hold part of the board."""

import re
from collections.abc import Iterator
from itertools import chain

from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import NamedCell, Table
from jumpgraph.formats.text.splitter import has_word
from jumpgraph.support.words import quoted

USE_OPTIONS = "; if it names cells, use --start and --goal"

_COMMENT = re.compile(r"//.*")
_AMONG_CELLS = re.compile(r"(?m)^[^\s\d/]+//[^\w\s/]+$")
_WRITTEN = re.compile(r"//+ +\w")
_RULE = re.compile(r"(?m)^[-=+]{2,}$")
_NAMED_CELL = re.compile(r"(?im)^[#/ ]{0,3}(start|goal|end)\W{1,4}(\d{1,9})(?:, ?| )(\d{1,9}).*")


def without_comments(content: str, source: Source) -> str:
    if "/" not in content:
        return content
    if cells := _AMONG_CELLS.search(content):
        cause = "// begins a comment; if these are cells, give their marks a role with --symbols"
        raise source.error(content.count("\n", 0, cells.start()) + 1, cause)
    return _COMMENT.sub("", content)


def named_cells(content: str) -> Iterator[NamedCell]:
    """The lines near either end of a text that name a start or a goal."""
    near_the_end = _NAMED_CELL.finditer(content, max(len(content) - 2000, 2000))
    for found in chain(_NAMED_CELL.finditer(content, 0, 2000), near_the_end):
        part = "starts" if found[1].lower() == "start" else "goals"
        line = content.count("\n", 0, found.start(1)) + 1
        yield NamedCell(line, found[0].strip(), part, (int(found[2]), int(found[3])))


def about_skipped_rows(content: str, tables: list[Table], source: Source) -> Doubts:
    """Where each character is a cell, `/////` or `-----` may be a row, and `S.//G` may be whole."""
    doubts: Doubts = ()
    for line, before, skipped in _skipped(content, tables, source) if tables else ():
        table = next((table for table in tables if line <= table.lines[-1]), tables[-1])
        is_wordless = not (has_word(skipped) or _WRITTEN.match(skipped))
        is_cut = skipped[0] == "/" and line in table.lines
        is_beside = line not in table.lines and table.lines[0] - 1 <= line <= table.lines[-1] + 1
        is_inside = is_beside and table.lines[0] < line < table.lines[-1]
        is_as_wide = len(before + skipped) == table.codes.shape[-1]
        settle = "if these are cells, give their marks a role with --symbols"
        cause = f"{quoted(skipped)} looks like a comment; {settle}"
        if is_as_wide and (is_cut or (is_beside and is_wordless)):
            raise source.error(line, f"{cause}; if they are not, delete them")
        if is_wordless and (is_cut or is_inside):
            if is_cut and before[-1] != " ":
                raise source.error(line, cause)
            doubts = doubts or source.doubt(line, cause)
    return doubts


def _skipped(content: str, tables: list[Table], source: Source) -> Iterator[tuple[int, str, str]]:
    """Each comment, and each rule among numbers: its line, what stands before it, and its text."""
    patterns = []
    if "/" in content and "/" not in source.symbols.stand_ins:
        patterns.append(_COMMENT)
    if tables[0].has_numbers and ("-" in content or "=" in content):
        patterns.append(_RULE)
    for pattern in patterns:
        line = 1
        position = 0
        for found in pattern.finditer(content):
            line += content.count("\n", position, found.start())
            position = found.start()
            before = content[content.rfind("\n", 0, position) + 1 : position]
            yield line, before, found[0].rstrip()
