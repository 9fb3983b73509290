"""From bytes as they were saved to plain text with `\\n` line ends."""

import codecs
import re

from jumpgraph.formats.source import Source

_SAVE_AS_CSV = "this is a spreadsheet or another packed document; save the sheet as CSV"
_SIGNATURES = {
    b"PK\x03\x04": _SAVE_AS_CSV + " (.xlsx and .ods files are not read)",
    b"\xd0\xcf\x11\xe0": _SAVE_AS_CSV + " (.xls files are not read)",
    b"\x1f\x8b": "this is a gzip file; unpack it first",
    b"%PDF-": "this is a PDF; copy the board out of it into a text file",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY = re.compile(rb"[\x00\x03-\x08\x0e-\x19]")  # U+0001 and U+0002 are walls in some mazes
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_ODD_LINE_END = re.compile("[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\ufe0e\ufe0f]")


def find_encoding(head: bytes, source: Source) -> str:
    """The encoding that a file's first bytes show. What is no text is refused, unread."""
    for signature, cause in _SIGNATURES.items():
        if head.startswith(signature):
            raise source.error(None, cause)
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"\0" in head:  # UTF-16 without a mark has its zeros in the high bytes
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
        text = head.decode(encoding, errors="replace")
        ascii_part = text.encode("ascii", errors="ignore")
        if len(ascii_part) > len(text) / 8 and not _BINARY.search(ascii_part):
            return encoding
    if _BINARY.search(head):
        raise source.error(None, "this is a binary file, not a board")
    return "utf-8"


def decode(data: bytes, encoding: str, source: Source) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise source.error(None, f"the file is damaged: it is not valid {encoding}") from None
        return data.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def tidy(text: str) -> str:
    """One kind of line end and one kind of space, with every line still on its own number."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_LINE_END.sub("\n", _ODD_SPACE.sub(" ", text)))
    if "`" in text:
        text = re.sub(r"(?m)^ *```.*", "", text)
    return text.removesuffix("\x1a")
