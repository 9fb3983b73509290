"""What jumpgraph raises, and what it warns with."""


class JumpgraphError(Exception):
    """A request that cannot be met. The message names the cause and is fit to show to a user."""


class BoardError(JumpgraphError, ValueError):
    """A board, a cell or a board file that breaks the rules."""


class BoardWarning(UserWarning):
    """A file was read, but something in it deserves a second look."""
