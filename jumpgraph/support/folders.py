"""Writing the files of a folder so that all of them are replaced, or none."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath


def entries_of(folder: Path) -> list[Path]:
    """None, if the folder is yet to be made."""
    try:
        return sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise _unwritable(folder, error) from None


@contextmanager
def replacing_entries(folder: FilePath, old: Sequence[Path]) -> Iterator[Path]:
    """A draft folder. Once it is complete, its entries take the place of the `old` ones.

    The folder itself and its other files stay: it may be the one that the user works in.
    """
    folder = Path(folder)
    is_new = not folder.exists()
    draft = folder / f".jumpgraph-{os.urandom(4).hex()}"
    try:
        draft.mkdir(parents=True)
        yield draft
        _swap(draft, folder, old)
    except OSError as error:
        raise _unwritable(folder, error) from None
    except JumpgraphError as error:
        raise JumpgraphError(str(error).replace(str(draft), str(folder))) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            if is_new:
                folder.rmdir()  # which only an empty one allows


def _swap(draft: Path, folder: Path, old: Sequence[Path]) -> None:
    """If a file is locked, as Excel locks one on Windows, the draft is kept beside the old."""
    new = {entry: folder / entry.name for entry in sorted(draft.iterdir())}
    leaving = [entry for entry in [*old, *new.values()] if os.path.lexists(entry)]
    attic = draft.with_suffix(".old")
    attic.mkdir()
    try:
        _move_all({entry: attic / entry.name for entry in leaving} | new)
        shutil.rmtree(attic, ignore_errors=True)
    except PermissionError as error:
        kept = draft.rename(folder / draft.name.replace(".jumpgraph", "new"))
        raise JumpgraphError(
            f"cannot replace {error.filename or folder}; is a file open in another program? "
            f"The old files are unchanged, and all the new ones are in {kept}"
        ) from None
    finally:
        with suppress(OSError):
            attic.rmdir()  # not while it holds a file that could not be put back


def _move_all(moves: dict[Path, Path]) -> None:
    """If one move fails, or Ctrl-C comes between two, the others are taken back."""
    begun = []
    try:
        for source, target in moves.items():
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if target.exists() and not source.exists():
                target.rename(source)
        raise


def _unwritable(folder: Path, error: OSError) -> JumpgraphError:
    return JumpgraphError(f"cannot write to the folder {folder}: {error.strerror or error}")
