"""Writing the files of a folder so that all of them are replaced, or none, and no others."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jumpgraph.support.errors import JumpgraphError

_MOST_READ = 2**20  # bytes


def files_like(folder: Path, names: str, beginning: str) -> dict[Path, str]:
    """The files with these names whose text begins with this pattern, each with that text.

    What jumpgraph wrote is known by its content. So a folder needs no list of it, and any other
    file stays the user's, whatever it is called.
    """
    found = {}
    for file in filter(Path.is_file, sorted(folder.glob(names))):
        with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as text:
            if re.match(beginning, content := text.read(_MOST_READ)):
                found[file] = content
    return found


def check_force(folder: Path, old: Collection[Path], what: str, overwrite: bool) -> None:
    if old and not overwrite:
        advice = "add --force to replace it all, or use another folder"
        raise JumpgraphError(f"{folder} already holds {what}; {advice}")


@contextmanager
def replacing_files(folder: Path, old: Collection[Path], names: Iterable[str]) -> Iterator[Path]:
    """A draft folder for files of these `names`. Once it is complete, they replace the `old` ones.

    The folder itself and its other files stay: it may be the one that the user works in.
    """
    for file in (folder / name for name in names):
        if os.path.lexists(file) and file not in old:
            cause = "jumpgraph did not write it, or it was changed since"
            raise JumpgraphError(
                f"{file} is in the way: {cause}, so not even --force replaces it. "
                "Move it, or use another folder"
            )
    is_new = not folder.exists()
    draft = folder / f".jumpgraph-{os.urandom(4).hex()}"
    try:
        draft.mkdir(parents=True)
        yield draft
        _swap(draft, folder, old)
    except OSError as error:
        cause = error.strerror or str(error)
        raise JumpgraphError(f"cannot write to the folder {folder}: {cause}") from None
    except JumpgraphError as error:
        raise JumpgraphError(str(error).replace(str(draft), str(folder))) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            if is_new:
                folder.rmdir()  # which only an empty one allows


def _swap(draft: Path, folder: Path, old: Collection[Path]) -> None:
    """If a file is locked, as Excel locks one on Windows, the draft is kept beside the old."""
    drafts = filter(Path.is_file, sorted(draft.rglob("*")))
    new = {file: folder / file.relative_to(draft) for file in drafts}
    attic = draft.with_suffix(".old")
    leaving = {file: attic / f"{n}-{file.name}" for n, file in enumerate(old) if file.exists()}
    attic.mkdir()
    try:
        _move_all(leaving | new)
        shutil.rmtree(attic, ignore_errors=True)
    except (PermissionError, FileExistsError) as error:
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
            if os.path.lexists(target):  # somebody has put it there while we worked
                raise FileExistsError(0, "", str(target))
            target.parent.mkdir(exist_ok=True)
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if target.exists() and not source.exists():
                target.rename(source)
        raise
