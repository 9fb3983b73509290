"""What stands in for the screen and the keyboard while a student's Python runs."""

import io
from typing import NoReturn

_MOST_PRINTED = 20_000  # characters


class Printed(io.TextIOWrapper):
    """Keeps the beginning of what is printed."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < _MOST_PRINTED:
            self.text += text[:_MOST_PRINTED]
            if len(self.text) >= _MOST_PRINTED:
                self.text += "\n… and more, which is not shown\n"
        return len(text)


class NoKeyboard(BaseException):
    """Raised by `input()` in a file. It is no Exception, or a loop would ask again."""


class Keyboard(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise NoKeyboard

    readline = readlines = __next__ = read
