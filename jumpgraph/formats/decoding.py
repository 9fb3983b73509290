"""From bytes as they were saved to plain text."""

import re

from jumpgraph.formats.source import Source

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
    if data.isascii():  # only for speed: to load the library takes longer than to solve a board
        text = data.decode()
    else:
        from ftfy import guess_bytes

        try:
            text, _ = guess_bytes(data)
        except UnicodeDecodeError:
            raise source.error(None, "this UTF-16 text is damaged, or cut short") from None
    if _BINARY.search(text, endpos=4096):
        raise source.error(None, "this is a binary file; if it is text, save it as UTF-8")
    return text


def tidy(text: str) -> str:
    """One kind of line end and one kind of space, with every line still on its own number."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_LINE_END.sub("\n", _ODD_SPACE.sub(" ", text)))
    if "`" in text:
        text = re.sub(r"(?m)^ *```.*", "", text)
    return text.removesuffix("\x1a")
