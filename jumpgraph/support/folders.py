"""Writing the files of a folder so that all of them are replaced, or none, and no others.

A hidden list in the folder has a hash of each file that we wrote. Any other file is the user's.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import write_text

_NOUNS = {"suite": "a suite", "exam": "an exam", "marks": "marks"}


def written_files(folder: Path, kind: str) -> list[Path]:
    """Those that we listed when we wrote a suite, an exam or marks, if they are still unchanged."""
    hashes = _hashes_in(folder, kind)
    inside = (name for name in hashes if (folder / name).resolve().is_relative_to(folder.resolve()))
    return [folder / name for name in inside if _hash_of(folder / name) == (hashes[name] or "")]


def add_to_list(file: Path, kind: str) -> None:
    _write_list(file.parent, kind, _hashes_in(file.parent, kind) | {file.name: _hash_of(file)})


def _list_in(folder: Path, kind: str) -> Path:
    return folder / f".jumpgraph-{kind}.json"


def _write_list(folder: Path, kind: str, hashes: dict[str, str | None]) -> None:
    write_text(_list_in(folder, kind), [json.dumps(hashes, indent=0), "\n"])


def _hashes_in(folder: Path, kind: str) -> dict[str, str | None]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(_list_in(folder, kind).read_bytes()))
    return {}


def _hash_of(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
    return None


def check_force(folder: Path, kind: str, overwrite: bool) -> None:
    if not overwrite and written_files(folder, kind):
        advice = "add --force to replace it all, or use another folder"
        raise JumpgraphError(f"{folder} already holds {_NOUNS[kind]}; {advice}")


@contextmanager
def replacing_files(folder: Path, kind: str, names: Iterable[str]) -> Iterator[Path]:
    """A draft folder for files of these `names`. Once it is complete, they replace the old ones.

    The folder itself and its other files stay: it may be the one that the user works in.
    """
    old = set(written_files(folder, kind))
    for name in names:
        if os.path.lexists(file := folder / name) and file not in old:
            is_listed = name in _hashes_in(folder, kind)
            cause = (
                "it was changed by hand" if is_listed else "jumpgraph has no record of writing it"
            )
            raise JumpgraphError(
                f"{file} is in the way: {cause}, so "
                "not even --force replaces it. Move it, or use another folder"
            )
    is_new = not folder.exists()
    draft = folder / f".jumpgraph-{os.urandom(4).hex()}"
    try:
        draft.mkdir(parents=True)
        yield draft
        new = filter(Path.is_file, sorted(draft.rglob("*")))
        _write_list(draft, kind, {f.relative_to(draft).as_posix(): _hash_of(f) for f in new})
        _swap(draft, folder, [*written_files(folder, kind), _list_in(folder, kind)])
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
