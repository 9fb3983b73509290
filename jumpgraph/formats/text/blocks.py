"""Some lines of a text: those that the user picks, or those that an error can suggest."""

import re
from itertools import groupby
from typing import NamedTuple

from jumpgraph.formats.marks import numbers_in
from jumpgraph.formats.source import Source
from jumpgraph.formats.text.splitter import has_word

_LONGEST = 2**20  # characters of a text that is searched for a block


class BlockOfRows(NamedTuple):
    """`is_announced` if a line just above it gives its width."""

    lines: tuple[int, int]
    is_announced: bool


def only_lines(content: str, source: Source) -> str:
    """The others are left empty, so that each keeps its number."""
    if not source.lines:
        return content
    (first, last), lines = source.lines, content.removesuffix("\n").split("\n")
    if last > len(lines):
        raise source.error(None, f"there is no line {last:,}; the file has {len(lines):,}")
    return "\n" * (first - 1) + "\n".join(lines[first - 1 : last]) + "\n"


def clear_block(content: str) -> BlockOfRows | None:
    """The largest run of equally wide lines, if no other line could be a row that is damaged."""
    lines = content.split("\n") if len(content) < _LONGEST else []
    widths = list(map(_width_of, lines))
    runs = [list(run) for _, run in groupby(range(len(lines)), widths.__getitem__)]
    run = max(runs, key=lambda run: (len(run) - 1) * widths[run[0]], default=[])
    if len(run) < 2 or (width := widths[run[0]]) < 3:
        return None
    others = [*range(run[0]), *range(run[-1] + 1, len(lines))]
    is_drawn = not numbers_in(lines[run[0]])[1:]
    for other in (lines[n] for n in others):
        is_prose = has_word(other) and (is_drawn or _width_of(other) == len(other.rstrip()))
        if (
            not is_prose
            and 2 * _width_of(other) > width
            and not (is_drawn and numbers_in(other)[1:])
        ):
            return None
    above = [number for line in lines[max(run[0] - 2, 0) : run[0]] for number in numbers_in(line)]
    has_others = any(widths[n] for n in others)
    return BlockOfRows((run[0] + 1, run[-1] + 1), width in above) if has_others else None


def _width_of(line: str) -> int:
    """In numbers if it is a row of them, and else in characters."""
    fields = re.findall(r"[^\s,;]+", line)
    are_numbers = 2 * sum(field[-1].isdecimal() for field in fields) > len(fields) > 1
    return len(fields) if are_numbers else len(line.rstrip())
