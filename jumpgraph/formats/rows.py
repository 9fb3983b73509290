"""Lines of blank-separated entries, read with array operations and written back."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from jumpgraph import progress
from jumpgraph.board import Ints
from jumpgraph.formats.entries import UNKNOWN, code_of
from jumpgraph.formats.symbols import Symbols

_BLOCK = 2**17  # characters at a time: few enough to stay in the processor's cache
_SAFE_DIGITS = 9  # any number this short fits 32 bits
_BLANK = re.compile(r"[ \t\n]")
_LINE = re.compile(r"[^\n]+")


@dataclass(frozen=True)
class Rows:
    """The entries of a text, as jumps and codes, with the lines that hold them.

    Reading stops at the first entry that means nothing: then `unknown` is its text, and it is
    the last of `entries`.
    """

    entries: Ints
    counts: Ints  # entries on each line that has any
    lines: Ints  # the number of each such line in the file
    unknown: str | None

    def __len__(self) -> int:
        return len(self.counts)

    def line_of(self, entry: int) -> int:
        return int(self.lines[np.searchsorted(np.cumsum(self.counts), entry, side="right")])

    def after(self, count: int) -> "Rows":
        """Without the first `count` lines."""
        entries = self.entries[self.counts[:count].sum() :]
        return replace(self, entries=entries, counts=self.counts[count:], lines=self.lines[count:])


def filled_lines(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each line that is not blank, with its number. Lazy, so a peek at a huge text is free."""
    number, position = 1, 0
    for line in _LINE.finditer(text):
        number += line.start() - position
        position = line.end()
        if not line.group().isspace():
            yield number, line


def first_lines(text: str, count: int) -> list[tuple[int, list[str]]]:
    """The number and the first entries of each of the first lines."""
    lines = itertools.islice(filled_lines(text), count)
    return [(number, line.group().split(maxsplit=1000)) for number, line in lines]


def scan(text: str, symbols: Symbols) -> Rows:
    """Read every entry. On plain numbers this is ten times as fast as `str.split` and `int`."""
    decode = lru_cache(maxsize=2**16)(lambda raw: code_of(raw.decode(errors="replace"), symbols))
    pieces, line_ends, total, unknown = [], [], 0, None
    for block in _blocks(text):
        chars = np.frombuffer(block, dtype=np.uint8)
        entries, starts, ends, unusual = _plain_numbers(chars)
        spans = zip(unusual.tolist(), starts[unusual].tolist(), ends[unusual].tolist(), strict=True)
        codes = []
        for place, start, end in spans:
            codes.append(decode(block[start:end]))
            if codes[-1] == UNKNOWN:
                unknown = block[start:end].decode(errors="replace")
                entries, starts = entries[: place + 1], starts[: place + 1]
                break
        entries[unusual[: len(codes)]] = codes
        pieces.append(entries)
        line_ends.append(total + np.searchsorted(starts, np.flatnonzero(chars == ord("\n"))))
        total += len(entries)
        if unknown is not None:
            break
    counts = np.diff(np.concatenate([[0], *line_ends, [total]]))
    filled = np.flatnonzero(counts)
    return Rows(np.concatenate(pieces), counts[filled], filled + 1, unknown)


def _blocks(text: str) -> Iterator[bytes]:
    """The text in pieces that begin and end with a blank, so that no entry is cut in two."""
    start = 0
    while start <= len(text):
        progress.report("Reading", start / (len(text) + 1))
        blank = _BLANK.search(text, start + _BLOCK)
        end = blank.end() if blank else len(text) + 1
        yield f" {text[start:end]} ".encode(errors="replace")
        start = end


def _plain_numbers(chars: NDArray[np.uint8]) -> tuple[Ints, Ints, Ints, Ints]:
    """The value, start and end of each entry, and which entries are not short runs of digits."""
    blank = (chars == ord(" ")) | (chars - np.uint8(ord("\t")) < 4)  # tab to form feed
    edges = np.flatnonzero(blank[1:] != blank[:-1]) + 1
    starts, ends = edges[0::2], edges[1::2]
    digits, widths = chars - np.uint8(ord("0")), ends - starts
    values = digits[ends - 1].astype(np.int32)
    for place in range(1, min(widths.max(initial=0), _SAFE_DIGITS)):
        digit = digits.take(ends - 1 - place, mode="clip") * (widths > place)
        values += digit.astype(np.int32) * np.int32(10**place)
    unusual = widths > _SAFE_DIGITS
    unusual[np.searchsorted(ends, np.flatnonzero((digits > 9) & ~blank))] = True
    return values, starts, ends, np.flatnonzero(unusual)


def spell(table: Ints, separator: str = " ") -> str:
    """A table of numbers from 0 up as lines of text, without a Python step for each number."""
    numbers, width = table.ravel(), len(str(table.max(initial=0)))
    pieces = []
    for block in progress.blocks("Writing", len(numbers), _BLOCK):
        rest = numbers[block]
        chars = np.zeros((len(rest), width + 1), dtype=np.uint8)
        for column in reversed(range(width)):
            shown = (rest > 0) | (column == width - 1)
            chars[:, column], rest = (rest % 10 + ord("0")) * shown, rest // 10
        chars[:, width] = ord(separator)
        chars[(-block.start - 1) % table.shape[-1] :: table.shape[-1], width] = ord("\n")
        pieces.append(chars[chars != 0].tobytes().decode())
    return "".join(pieces)
