"""Writing a file so that a failure or an interruption leaves the old one whole."""

import io
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, NoReturn

from jumpgraph.support.errors import JumpgraphError

FilePath = str | os.PathLike[str]


_MOST_LINKS = 40


class _CheckedFile(io.BufferedWriter):
    """Given a descriptor, numpy and Pillow write to it directly, and can miss a full disk."""

    def fileno(self) -> NoReturn:
        raise io.UnsupportedOperation


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it has been written."""
    # Not the `safer` library: it makes a new file unreadable to other users, whatever the umask,
    # and puts a plain file in the place of a pipe.
    try:
        check_writable(path)
        if stream := _stream_at(path):
            with _CheckedFile(stream) as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".jumpgraph-{os.urandom(6).hex()}.part")
        try:
            with _CheckedFile(io.FileIO(draft, "x")) as file:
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


def _stream_at(path: FilePath) -> io.FileIO | None:
    """A device, a pipe or a file that the shell has opened is written to, not replaced."""
    if (descriptor := _descriptor_named(path)) is not None:
        sys.stdout.flush()
        return io.FileIO(descriptor, "w", closefd=False)
    return io.FileIO(path, "w") if Path(path).exists() and not Path(path).is_file() else None


def _descriptor_named(path: FilePath) -> int | None:
    """1 for /dev/stdout, /dev/fd/1, and links to those."""
    link = Path(path)
    for _ in range(_MOST_LINKS):
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def check_writable(path: FilePath) -> None:
    """Refuse a file that could not be written, so that no work is done for nothing."""
    if _descriptor_named(path) is not None:
        return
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
