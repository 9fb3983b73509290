"""From a text to the Tables in it: the stages of the reader, in their order."""

import re
from dataclasses import replace
from itertools import islice

from jumpgraph.board import Ints
from jumpgraph.formats import contest, labels, literals, prose, thin_walls
from jumpgraph.formats.headers import find_boards
from jumpgraph.formats.rows import Rows, rows_in, without_blank_lines, without_margins
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import SAMPLE, SEPARATORS, Dialect, dialect_of
from jumpgraph.formats.table import Table, table_of

_BEGINNING = re.compile(rf"(.{{1,{SAMPLE}}}).*")  # of a line
_TRAILING_TABS = re.compile(r"(?m)(?<![ \t]) *+\t[ \t]*+$")
_HEAD = 2**14  # characters


def tables_in(text: str, source: Source) -> list[Table]:
    prose.warn_of_comments(text, source)
    for sign, stand_in in source.symbols.stand_ins.items():
        text = text.replace(sign, stand_in)  # `Marks` changes them back
    text = labels.without_numbering(re.sub(r"//.*", "", text) if "/" in text else text)
    if not source.format and re.fullmatch(r"\d+,\d+\n[G#,\n]+", text):
        source.format = "grid"  # `write_board` gives a size line to such a grid, and none to a maze
    text, lines, nesting = literals.unwrapped(text, source) or (text, None, ())
    if nesting:  # the brackets have said where every row is
        return [table_of(rows_in(text, Dialect(" "), source, lines), nesting)]

    title, rows = prose.split_title(prose.without_notes(_rows_of(text, lines, source)))
    rows = without_margins(rows)
    is_open = source.format is None and source.header is not False
    if source.format == "contest" or (is_open and contest.is_contest(rows)):
        return [contest.read(rows)]

    tables = find_boards(labels.without_labels(prose.without_footer(rows), title))
    thin_walls.refuse_micromouse(tables[0].codes, int(rows.lines[0]), source)
    is_map = any(title.text_of(row).lower() == "type octile" for row in range(len(title)))
    return [replace(table, format="MovingAI map") for table in tables] if is_map else tables


def _rows_of(text: str, lines: Ints | None, source: Source) -> Rows:
    """Choose a splitter by the first lines, and split them all."""
    head = [line[1] for line in islice(_BEGINNING.finditer(text), prose.LONGEST_TITLE)]
    dialect = dialect_of(head, text.count("\n") + 1, source)
    dialect = Dialect(dialect.separator or " ") if source.format == "contest" else dialect
    source.found += [SEPARATORS[dialect.separator]] if dialect.separator in SEPARATORS else []
    thin_walls.refuse_lattice(text, dialect, source)
    if dialect.is_drawing and not dialect.separator and "\t" in text:
        text = _TRAILING_TABS.sub("", text)
    if len(text) > 4 * _HEAD and source.header is not False:
        contest.refuse_huge(rows_in(text[:_HEAD], dialect, source))
    return without_blank_lines(rows_in(text, dialect, source, lines))
