"""What jumpgraph raises, and what it warns with."""

import re
from contextvars import ContextVar

on_command_line = ContextVar("on_command_line", default=False)

_OPTION = re.compile(
    r"(?<![^\s(])--(?:(goal none|input-format \w+|moves \w+|cost \w+|symbols \w+=\S*[^\s,.;]"
    r"|lines \d+-\d+)|([a-z][a-z-]+[a-z]))"
)
_KEYWORDS = {
    "goal none": "goals=[]",
    "start": "starts=",
    "goal": "goals=",
    "input-format": "format=",
    "force": "overwrite=True",
    "no-header": "header=False",
    "no-canvas": "canvas=False",
    "condensation": "condensation=True",
    **{flag: f"{flag}=True" for flag in ("header", "canvas", "maze", "length")},
}


class _Message(Exception):
    """A message is written once, with the options of a command. Python's users get keywords.

    >>> print(_Message("add --input-format costs, or --start and --max-steps"))
    add format="costs", or starts= and max_steps=
    """

    def __str__(self) -> str:
        text = super().__str__()
        return text if on_command_line.get() else _OPTION.sub(_as_keyword, text)


def _as_keyword(option: re.Match[str]) -> str:
    name, _, value = (words := option[1] or option[2]).partition(" ")
    keyword = _KEYWORDS.get(name, name.replace("-", "_") + "=")
    value = (
        "({}, {})".format(*value.split("-"))
        if name == "lines" and value
        else value and f'"{value}"'
    )
    return _KEYWORDS.get(words, keyword + value)


class JumpgraphError(_Message):
    """A request that cannot be met. The message names the cause and is fit to show to a user.

    >>> import jumpgraph as jg
    >>> try:
    ...     jg.export(jg.Board([1, 0]), "board.bmp")
    ... except jg.JumpgraphError as error:
    ...     print(error)
    cannot tell what to write to board.bmp: end its name with .graphml, ...
    """


class BoardError(JumpgraphError, ValueError):
    """A board, a cell or a board file that breaks the rules.

    >>> import jumpgraph as jg
    >>> jg.Board([[1, -2]])
    Traceback (most recent call last):
    jumpgraph.support.errors.BoardError: the jump -2 at (0,1) is negative; in Python, ...
    """


class BoardWarning(_Message, UserWarning):
    r"""The work was done, but something in a board, a file or a folder deserves a second look.

    >>> import warnings, jumpgraph as jg
    >>> with warnings.catch_warnings(action="error", category=jg.BoardWarning):
    ...     jg.parse_board("2 2\n1 1\n1 0")
    Traceback (most recent call last):
    jumpgraph.support.errors.BoardWarning: <text>, line 1: read as a size line; ...
    """


class CallError(JumpgraphError):
    """A student's search cannot be run as it was asked for. That is no fault of the search."""


class Terminated(KeyboardInterrupt):
    """Another signal than Ctrl-C's asks the program to end. Its number is the argument."""
