"""From a text to the Tables in it: the stages of the reader, in their order."""

import re
from dataclasses import replace

from jumpgraph.formats import contest, labels, prose, thin_walls
from jumpgraph.formats.drawings import CHARACTERS, drawn_rows
from jumpgraph.formats.headers import find_boards
from jumpgraph.formats.literals import unwrapped
from jumpgraph.formats.rows import split_lines, without_margins, without_notes
from jumpgraph.formats.source import Source
from jumpgraph.formats.splitter import RULE, SAMPLE, SEPARATORS, Splitter, choose_splitter
from jumpgraph.formats.table import Table, table_of
from jumpgraph.formats.text import Lines, lines_of
from jumpgraph.words import counted

_NO_CELLS = re.compile(rf'[\s,;|"]*|{RULE.pattern}')


def tables_in(text: str, source: Source) -> list[Table]:
    text = re.sub(r"//.*", "", text) if "/" in text else text
    lines, outer = unwrapped(labels.without_numbering(text), source)
    if outer:  # the brackets have said where every row is
        rows = split_lines(lines, Splitter(" "))
        return [table_of(rows, source, (*outer, -1))]

    split, sample = choose_splitter(lines, source)
    split = Splitter(split.separator or " ") if source.format == "contest" else split
    thin_walls.refuse_lattice(lines, split, source)
    lines = lines if split.is_drawing else _only_cells(lines, split)
    likeness = prose.Likeness(sample, split, source)
    title, lines = _without_title(lines, likeness, source)
    is_open = source.format is None and source.header is not False
    if source.format == "contest" or (is_open and contest.is_contest(lines, split)):
        return [contest.read(lines, split, source)]

    lines = prose.without_footer(lines, likeness, source)
    if split.separator == "":
        lines = prose.without_drawn_notes(lines, likeness.width, source)
    if split.separator in SEPARATORS or split == Splitter(""):
        source.found.insert(0, SEPARATORS.get(split.separator, "one character a cell"))
    if split.is_drawing:
        rows = split_lines(drawn_rows(lines, split, text, source), CHARACTERS)
    else:
        rows = without_notes(without_margins(split_lines(lines, split)), source)
        rows = labels.without_labels(
            rows, [split.trimmed(line) for line in title if split.separator], source
        )
    tables = find_boards(rows, likeness.is_prose, source)
    source.found += [f"below {counted(len(title), 'line')} of heading"] if title else []
    thin_walls.refuse_micromouse(tables[0].codes, rows.line(0), source)
    is_map = any(line.split() == ["type", "octile"] for line in map(str.lower, title))
    return [replace(table, format="MovingAI map") for table in tables] if is_map else tables


def _only_cells(lines: Lines, split: Splitter) -> Lines:
    """The lines of a table of numbers, without notes, rules and empty rows."""
    text = prose.without_hash_notes(lines.text)
    if split.separator == "" and any(sign in text for sign in " \t,;"):
        text = "\n".join(" ".join(re.findall(r"[^\s,;]+", line)) for line in text.split("\n"))
    elif len(text) == len(lines.text) and not any(sign in text for sign in ',;|"-=─━═'):
        return lines
    return lines_of(text, lines.numbers, skip=_NO_CELLS)


def _without_title(
    lines: Lines, likeness: prose.Likeness, source: Source
) -> tuple[list[str], Lines]:
    length = prose.title_length(lines, likeness, source)
    if length == len(lines):
        raise source.error(None, "no board found: there is no row of numbers or of walls")
    title = [lines[place][: 10 * SAMPLE] for place in range(length)]
    return title, lines.between(length, len(lines)) if length else lines
