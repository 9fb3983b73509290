"""From bytes as they were saved to plain text."""

import re

import charset_normalizer

from jumpgraph.formats.source import Source

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NO_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "this may be a spreadsheet; save the sheet as CSV",
    (b"\x1f\x8b",): "this is a gzip file; unpack it first",
    (b"%PDF-",): "this is a PDF; copy the board out of it into a text file",
}
_BINARY = re.compile(r"[\x00\x03-\x08\x0e-\x19]")  # U+0001 and U+0002 are walls in some mazes
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_ODD_LINE_END = re.compile("[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\ufe0e\ufe0f]")


def decode(data: bytes, source: Source) -> str:
    for signatures, cause in _NO_TEXT.items():
        if data.startswith(signatures):
            raise source.error(None, cause)
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=5, preemptive_behaviour=False
    )
    best = max(readings, key=_likeness_to_a_board, default=None)
    if best is None or _BINARY.search(str(best), endpos=4096):
        raise source.error(None, "this is a binary file, not a board")
    return str(best)


def _likeness_to_a_board(reading: charset_normalizer.CharsetMatch) -> tuple[bool, bool, int]:
    """Not the library's own `best()`, under which files that `write_board` stored would not open.

    That looks for language, and takes the UTF-8 of many small grids with a `③` for cp1252.
    """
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
