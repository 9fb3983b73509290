"""What jumpgraph raises, and what it warns with."""


class JumpgraphError(Exception):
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


class BoardWarning(UserWarning):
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
