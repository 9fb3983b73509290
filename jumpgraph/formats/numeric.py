"""Decide which kind of numeric file a text is, by its first lines, and read it as that alone.

No reader is tried after another has failed, so a damaged file cannot pass as another format.
"""

import re

import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats import contest, grid
from jumpgraph.formats.entries import UNKNOWN, code_of, fault_of, is_number
from jumpgraph.formats.literals import find_literal, read_literal
from jumpgraph.formats.rows import Rows, filled_lines, first_lines, scan
from jumpgraph.formats.source import Draft, Source
from jumpgraph.formats.tables import is_prose, plain_table, without_notes

Head = list[tuple[int, list[str]]]

_ENDLESS_NUMBER = re.compile(r"\s*+\d{1000,}+\s*")
_ROWS_IN_A_LINE = re.compile(r"(\s*+)(\d++ ++\d[^;\n]*+; *+\S.*+)\s*")  # `2 1; 1 0`
_COORDINATES = re.compile(r"\n[ \t]*\d+[ \t]+\d")


def read(text: str, source: Source) -> Draft:
    text = without_notes(text)
    if rows_in_a_line := _ROWS_IN_A_LINE.fullmatch(text):
        text = f"{rows_in_a_line[1]}[{rows_in_a_line[2]}]"
    if source.format != "contest" and (opening := find_literal(text)):
        rows, outer = read_literal(text, opening, source)
        grid.refuse_unknown(rows, source)
        shape = (*outer, grid.even_width(rows, source))
        return grid.from_codes(rows, shape, ["an array literal"], source)

    text, found = plain_table(text, source)
    head = first_lines(text, 8)
    if not head:
        raise source.error(None, "no board found: there is no row of numbers or of walls")
    sizes = _sizes(head[0][1])
    if not source.format and len(head) == 1 and _ENDLESS_NUMBER.fullmatch(text):
        settle = "if it is a row of single digits, add --input-format grid"
        raise source.error(head[0][0], f"{fault_of(text.strip())}; {settle}")
    if source.format != "contest" and (start := _start_of_runs(text, head, sizes, source)) >= 0:
        text = text[:start] + _spread(_without_footer(text, source)[start:])
        found.append("one character a cell")
        return grid.read(scan(text, source.symbols), found, source, sized=start > 0)
    rows = scan(text, source.symbols)
    if source.format == "contest" or (source.format is None and _is_contest(rows, source)):
        return contest.read(rows, source)
    if rows.unknown is not None:
        rows = scan(_without_footer(text, source), source.symbols)
    return grid.read(rows, found, source)


def refuse_huge(beginning: str, source: Source) -> None:
    """Refuse a size line that is past the limits, before the rest of a long file is read."""
    head = first_lines(without_notes(beginning.replace("\r\n", "\n")), 2)
    if len(head) == 2 and source.header is not False and (sizes := _sizes(head[0][1])):
        if len(head[1][1]) == 1 < len(sizes):
            source.check_shape(head[0][0], sizes)
            if (players := _sizes(head[1][1])) and len(head[1][1][0]) != sizes[1]:  # no digit row
                contest.check_players(head[1][0], players[0], source)
        elif len(sizes) <= 2 < len(head[1][1]):
            source.check_shape(head[0][0], (sizes[0], sizes[-1]))


def with_symbols(jumps: Ints, source: Source) -> Draft:
    """An array of numbers, read as a grid would be."""
    rows = Rows(jumps.astype(np.int64).ravel(), np.array([jumps.size]), np.array([0]), None)
    return grid.from_codes(rows, jumps.shape, [], source)


def _sizes(entries: list[str]) -> tuple[int, ...] | None:
    plain = all(entry.isascii() and entry.isdigit() and len(entry) < 30 for entry in entries)
    return tuple(map(int, entries)) if plain else None


def _is_contest(rows: Rows, source: Source) -> bool:
    """Whether the second line is a lone number below a line of sizes."""
    if len(rows) < 2 or rows.counts[1] != 1 or source.header is False:
        return False
    sizes = rows.entries[: rows.counts[0]].tolist()
    if len(sizes) == 1:  # one dimension looks like much else, so it must fit to the letter
        players = int(rows.entries[1])
        return bool(rows.counts.max() > 1 and len(rows.entries) == 2 + sizes[0] + players)
    return not (sizes == [len(rows) - 1, 1] and rows.counts[1:].max() == 1)  # a one-column grid


def _start_of_runs(text: str, head: Head, sizes: tuple[int, ...] | None, source: Source) -> int:
    """Where rows of one character a cell begin; -1 if the entries are set apart by blanks."""
    first, rest = (
        head[0][1],
        [entries for _, entries in head[1:] if not is_prose(" ".join(entries), source)],
    )
    if any(len(entries) > 1 for entries in rest):
        return -1
    runs = [entries[0] for entries in rest]
    if any(is_number(run) and not run.isdigit() and run[0].isdigit() for run in runs or first):
        return -1  # a column of 3.0 and the like
    after_first = next(filled_lines(text))[1].end()
    if len(first) == 2 and sizes and runs:
        is_count = len(runs) == 1 != sizes[0] and len(runs[0]) != sizes[1]  # of players
        has_starts = _COORDINATES.search(text, after_first)  # below cells that have a line each
        return after_first if sizes[1] > 1 and not is_count and not has_starts else -1
    if len(first) > 1:
        return -1
    if not runs:
        return 0 if len(first[0]) > 3 or code_of(first[0], source.symbols) == UNKNOWN else -1
    if sizes and len(first[0]) < len(runs[0]) == sizes[0] and source.header is not False:
        return after_first
    return 0 if max(map(len, [*first, *runs])) > 1 else -1


def _spread(text: str) -> str:
    """Put a blank after every character."""
    if not text.isascii():
        return " ".join(text)
    spread = np.full(2 * len(text), ord(" "), dtype=np.uint8)
    spread[::2] = np.frombuffer(text.encode(), dtype=np.uint8)
    return spread.tobytes().decode()


def _without_footer(text: str, source: Source) -> str:
    """Drop, with a warning, lines of plain words below the last row."""
    end = len(text.rstrip())
    while (start := text.rfind("\n", 0, end)) > 0 and _is_footer(text[start + 1 : end], source):
        end = len(text[:start].rstrip())
    if rest := re.search(r"\S", text[end:]):
        source.warn(text.count("\n", 0, end + rest.start()) + 1, "text below the board is ignored")
    return text[:end]


def _is_footer(line: str, source: Source) -> bool:
    return bool(re.match(r"\W*[^\W\d_]{3}", line)) and is_prose(line, source)
