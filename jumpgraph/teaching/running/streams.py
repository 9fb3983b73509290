"""What stands in for the screen and the keyboard while a student's Python runs."""

import io
from typing import NoReturn

_BEGINNING = 20_000  # characters
_END = 2**20
_CUT = "\n… and more, which is not shown\n"


class Printed(io.TextIOWrapper):
    """Keeps the beginning of what is printed, to show it, and the end, where the answer is."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self._kept = io.StringIO()

    def write(self, text: str) -> int:
        self._kept.write(text)
        if self._kept.tell() > 2 * _END:
            whole = self.take()
            self._kept.write(beginning_of(whole) + whole[-_END:].partition("\n")[2])
        return len(text)

    def take(self) -> str:
        """What was printed since the last time."""
        text, self._kept = self._kept.getvalue(), io.StringIO()
        return text


def beginning_of(printed: str) -> str:
    return printed[:_BEGINNING] + _CUT * (len(printed) > _BEGINNING)


class NoKeyboard(BaseException):
    """Raised by `input()` in a file. It is no Exception, or a loop would ask again."""


class Keyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise NoKeyboard

    readline = readlines = __next__ = read
