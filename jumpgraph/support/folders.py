"""Writing the files of a folder so that all of them are replaced, or none."""

import shutil
import tempfile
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
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".jumpgraph-", dir=folder))
    except OSError as error:
        raise _unwritable(folder, error) from None
    draft = scratch / "new"
    try:
        draft.mkdir()
        yield draft
        moves = [(entry, scratch / f"old-{entry.name}") for entry in old]
        _move_all(moves + [(entry, folder / entry.name) for entry in draft.iterdir()])
    except OSError as error:
        raise _unwritable(folder, error) from None
    except JumpgraphError as error:
        raise JumpgraphError(str(error).replace(str(draft), str(folder))) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):
            if is_new:
                folder.rmdir()  # which only an empty one allows


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one move fails, or Ctrl-C comes between two, the others are taken back."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if target.exists() and not source.exists():
                target.rename(source)
        raise


def _unwritable(folder: Path, error: OSError) -> JumpgraphError:
    return JumpgraphError(f"cannot write to the folder {folder}: {error.strerror or error}")
