"""Comments after `//`. They are skipped in silence, unless they may hold part of the board."""

import re
from collections.abc import Iterator

from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.table import Table
from jumpgraph.formats.text.splitter import has_word
from jumpgraph.support.words import quoted

USE_OPTIONS = "; if it names cells, use --start and --goal"

_COMMENT = re.compile(r"//.*")
_WRITTEN = re.compile(r"//+ +\w")
_RULE = re.compile(r"(?m)^[-=+]{2,}$")
_NAMED_CELL = re.compile(r"(?im)^(#|//) ?(start|goal|end)\W{1,4}\d+(, ?| )\d.*")


def without_comments(content: str) -> str:
    return _COMMENT.sub("", content) if "/" in content else content


def about_named_cells(content: str, source: Source) -> Doubts:
    if (
        found := _NAMED_CELL.search(content, endpos=2000)
    ) and source.starts is source.goals is None:
        line = content.count("\n", 0, found.start()) + 1
        return source.doubt(line, f"{quoted(found[0])} is skipped{USE_OPTIONS}")
    return ()


def about_skipped_rows(content: str, tables: list[Table], source: Source) -> Doubts:
    """Where each character is a cell, `/////` or `-----` may be a row, and `S.//G` may be whole."""
    for line, mark in _wordless(content, tables, source) if tables else ():
        table = next((table for table in tables if line <= table.lines[-1]), tables[-1])
        is_cut = mark[0] == "/" and line in table.lines
        is_inside = table.lines[0] < line < table.lines[-1]
        is_like_a_row = is_inside or len(mark) == table.codes.shape[-1]
        if is_cut or (is_like_a_row and line not in table.lines):
            settle = "if these are cells, give their marks a role with --symbols"
            return source.doubt(line, f"{quoted(mark)} is skipped as a comment; {settle}")
    return ()


def _wordless(content: str, tables: list[Table], source: Source) -> Iterator[tuple[int, str]]:
    """The line and the text of each comment without words, and of each rule among numbers."""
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
            if not (has_word(found[0]) or _WRITTEN.match(found[0])):
                yield line, found[0].rstrip()
