"""Writing a file so that a failure or an interruption leaves the old one whole."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

from jumpgraph.support.errors import JumpgraphError

FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it has been written."""
    # Not the `safer` library: it makes a new file unreadable to other users, whatever the umask,
    # and puts a plain file in the place of a pipe.
    try:
        check_writable(path)
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe has no old self
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".jumpgraph-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise JumpgraphError(f"cannot write {path}: {error.strerror or error}") from error


def check_writable(path: FilePath) -> None:
    """Refuse a file that could not be written, so that no work is done for nothing."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        cause = "Is a directory"
    elif not target.parent.is_dir():
        cause = "No such directory"
    elif target.is_file() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        cause = "The file is read-only"
    elif (target.is_file() or not Path(path).exists()) and not os.access(target.parent, os.W_OK):
        cause = "Its directory is read-only"
    else:
        return
    raise JumpgraphError(f"cannot write {path}: {cause}")


def write_text(path: FilePath, pieces: Iterable[str]) -> None:
    """Stream UTF-8 text into a file, piece by piece."""
    with replacing(path) as file:
        for piece in pieces:
            file.write(piece.encode(errors="replace"))


def refuse_overwriting(source: FilePath | IO[Any], target: FilePath | None) -> None:
    """What is made from a board must not take the board's place."""
    with suppress(OSError):
        board = (
            Path(source).stat()
            if isinstance(source, str | os.PathLike)
            else os.fstat(source.fileno())
        )
        if target and Path(target).is_file() and os.path.samestat(board, Path(target).stat()):
            raise JumpgraphError(f"{target} is the board itself; write to another file")


def extension(path: FilePath, allowed: Collection[str]) -> str:
    """A file's extension, in lower case and without the dot. It must be one of `allowed`."""
    found = Path(path).suffix.lower().removeprefix(".")
    if found not in allowed:
        choices = ", ".join(f".{name}" for name in allowed)
        raise JumpgraphError(f"cannot tell what to write to {path}: end its name with {choices}")
    return found
