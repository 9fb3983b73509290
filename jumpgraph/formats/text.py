"""From bytes to text, and from text to numbered lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import charset_normalizer
import numpy as np

from jumpgraph.board import Ints
from jumpgraph.formats.source import Source

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NO_TEXT = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "this is a spreadsheet or the like; save the sheet as CSV",
    (b"\x1f\x8b",): "this is a gzip file; unpack it first",
    (b"%PDF-",): "this is a PDF; copy the board out of it into a text file",
    (b"\x89PNG", b"\xff\xd8\xff"): "this is a binary file with a picture; a board must be text",
}
_BINARY = re.compile(r"[\x00\x03-\x08\x0e-\x19]")  # U+0001 and U+0002 are walls in some mazes
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_ODD_LINE_END = re.compile("[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\ufe0e\ufe0f]")
_BLANK = re.compile(r"\s*")


def decode(data: bytes, source: Source) -> str:
    for signatures, cause in _NO_TEXT.items():
        if data.startswith(signatures):
            raise source.error(None, cause)
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=5)
    best = max(readings, key=_likeness_to_a_board, default=None)
    if best is None or _BINARY.search(str(best), endpos=4096):
        raise source.error(None, "this is a binary file, not a board")
    return str(best)


def _likeness_to_a_board(reading: charset_normalizer.CharsetMatch) -> tuple[bool, bool, int]:
    """The library's own `best()` looks for language, and takes the UTF-8 of `1 ③` for cp1252."""
    head = str(reading)[:4096]
    return "\0" not in head, reading.encoding == "utf_8", len(head.encode("ascii", "ignore"))


def tidy(text: str) -> str:
    """One kind of line end and one kind of space, with every line still on its own number."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_LINE_END.sub("\n", _ODD_SPACE.sub(" ", text)))
    if "`" in text:
        text = re.sub(r"(?m)^ *```.*", "", text)
    return text.removesuffix("\x1a")


@dataclass(frozen=True)
class Lines:
    """Lines in one string, since a list of millions would be slow. Each ends with a line feed."""

    text: str
    offsets: Ints  # where each line begins, and where the last one ends
    numbers: Ints  # of the lines in the file

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, place: int) -> str:
        place %= len(self)
        return self.text[self.offsets[place] : self.offsets[place + 1] - 1]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def between(self, first: int, stop: int) -> "Lines":
        return Lines(self.text, self.offsets[first : stop + 1], self.numbers[first:stop])


def lines_of(
    text: str, numbers: Ints | None = None, skip: re.Pattern[str] | None = _BLANK
) -> Lines:
    """The lines of a text, but for those that `skip` matches. It must match none with a digit."""
    text += "\n" if text and not text.endswith("\n") else ""
    chars = np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)
    offsets = np.flatnonzero(np.concatenate([[True], chars == ord("\n")]))
    count = len(offsets) - 1
    lines = Lines(text, offsets, np.arange(1, count + 1) if numbers is None else numbers[:count])
    doubtful = np.flatnonzero(chars[offsets[:-1]] - np.uint8(ord("0")) > 9).tolist()
    skipped = [place for place in doubtful if skip and skip.fullmatch(lines[place])]
    if not skipped:
        return lines
    runs = zip([0, *(place + 1 for place in skipped)], [*skipped, count], strict=True)
    rest = "".join(text[offsets[first] : offsets[stop]] for first, stop in runs)
    return lines_of(rest, np.delete(lines.numbers, skipped), None)
