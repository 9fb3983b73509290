"""The stages that read a text, in their order, and the one fork: a drawing or a grid?"""

import re
from dataclasses import replace

from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Tables
from jumpgraph.formats.text import (
    comments,
    drawing_or_grid,
    drawings,
    grids,
    lattices,
    literals,
    moving_ai,
    refused_mazes,
)
from jumpgraph.formats.text.rows import Text

_HEAD = 10_000  # characters
_NOT_READ = {
    re.compile(r"(?m)^ *1[.):][ \t](?!.*\d\.).*\n+ *2[.):][ \t]"): (
        "the lines are numbered; delete those numbers"
    ),
    re.compile(r"\d,? +\d+ *; *\d+,? +\d|\[[\d, ]+; *\d"): (
        "; seems to end a row here, as in MATLAB; put each row on a line of its own"
    ),
}


def tables_in(content: str, source: Source) -> Tables:
    for read in (moving_ai.read, lattices.read):
        if table := read(content, source):
            return Tables([table])

    found = _by_stages(content, source)
    named = tuple(comments.named_cells(content))
    return replace(found, sound=[replace(table, named_cells=named) for table in found.sound])


def _by_stages(content: str, source: Source) -> Tables:
    text = Text(_bare(content, source))
    text = literals.unwrapped(text, source) or text
    if text.nesting:
        return grids.read_nested(text, source)
    refused_mazes.refuse_drawn(text.content, source)

    is_drawing, dialect = drawing_or_grid.decide(text.content, source)
    found = (drawings.read if is_drawing else grids.read)(text, dialect, source)
    if dialect.separator or text.lines is not None:
        return found
    return found.doubting(comments.about_skipped_rows(content, found.sound, source))


def _bare(content: str, source: Source) -> str:
    """Without comments. The user's symbols are safe from being taken for syntax."""
    for sign, stand_in in source.symbols.stand_ins.items():
        content = content.replace(sign, stand_in)  # `Marks` changes them back
    content = comments.without_comments(content, source)
    for pattern, cause in _NOT_READ.items():
        if found := pattern.search(content, endpos=_HEAD):
            raise source.error(content.count("\n", 0, found.start()) + 1, cause)
    return content
