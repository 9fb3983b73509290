"""Students' work as it arrives: in a folder or a zip, and often wrapped in one more."""

import lzma
import os
import shutil
import time
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from jumpgraph.students.starting import visible_entries
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.words import quoted

MOST_UNPACKED = 200  # MiB
MOST_FILES = 10_000

_MOST_WRAPPERS = 4
_DOCUMENTS = (".pdf", ".txt", ".md", ".doc", ".docx", ".odt", ".rtf")
_MAC_FOLDER = "__MACOSX"  # macOS's notes about the other files of a zip
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)


def submissions_in(folder: Path, suite: Path) -> dict[str, Path]:
    """By the student's name. Whatever else is there gets a warning, unless it is the suite."""
    try:
        entries = visible_entries(folder)
    except OSError as error:
        raise JumpgraphError(f"cannot use {folder}: {error.strerror}") from None
    found: dict[str, Path] = {}
    for entry in (entry for entry in entries if entry.resolve() != suite.resolve()):
        if entry.name.startswith("__"):
            cause = "its name begins with __"
        elif not (entry.is_dir() or _is_zip(entry)):
            cause = "it is neither a folder nor a .zip"
        else:
            found[entry.name if entry.is_dir() or entry.stem in found else entry.stem] = entry
            continue
        warnings.warn(f"{entry} is not marked: {cause}", BoardWarning, stacklevel=3)
    if not found:
        raise JumpgraphError(f"{folder} holds no folders and no .zip files; each student needs one")
    return found


def layers_of(submission: Path, scratch: Path) -> Iterator[tuple[Path, str]]:
    """A submission's folder and then, while all its code is in one folder or zip, that too.

    Each comes with the name of the way to it. Zips are unpacked into `scratch`.
    """
    entry = submission
    way = ""
    for depth in range(1 + _MOST_WRAPPERS):
        folder = entry if entry.is_dir() else _unpacked(entry, scratch / str(depth))
        inside = list(filter(_may_be_code, visible_entries(folder)))
        yield folder, way
        if len(inside) != 1 or inside[0].is_symlink():
            return
        (entry,) = inside
        if not (entry.is_dir() or _is_zip(entry)):
            return
        way += f"{entry.name}/"


def _may_be_code(entry: Path) -> bool:
    is_document = entry.suffix.lower() in _DOCUMENTS or entry.name.lower() == "readme"
    return entry.name == "CMakeLists.txt" or not (is_document or entry.name == _MAC_FOLDER)


def _is_zip(entry: Path) -> bool:
    return entry.suffix.lower() == ".zip" and entry.is_file()


def _unpacked(file: Path, folder: Path) -> Path:
    """No links are made. Every file may be run, since a zip from Windows does not say which."""
    folder.mkdir()
    try:
        with zipfile.ZipFile(file) as archive:
            for member, parts in _checked_members(archive, file.name).items():
                target = folder.joinpath(*parts)
                if member.filename.endswith(("/", "\\")):
                    target.mkdir(parents=True, exist_ok=True)
                    continue
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                target.chmod(0o700)
                os.utime(target, (_time_of(member, target),) * 2)
    except OSError as error:
        raise JumpgraphError(f"cannot unpack {file.name}: {error.strerror or error}.") from None
    except _DAMAGE:
        cause = "it is damaged, has a password, or is no zip"
        raise JumpgraphError(f"cannot unpack {file.name}: {cause}.") from None
    return folder


def _time_of(member: zipfile.ZipInfo, file: Path) -> float:
    """When a file was last changed. By that, `make` tells a stale program from a fresh one.

    A zip keeps only even seconds. In a tie, what is not text is made the older, and is built anew.
    """
    with file.open("rb") as content:
        is_built = b"\0" in content.read(1024)
    return time.mktime((*member.date_time, 0, 0, -1)) - is_built


def _checked_members(archive: zipfile.ZipFile, name: str) -> dict[zipfile.ZipInfo, tuple[str, ...]]:
    """What to unpack, with the parts of each path. Both kinds of slash divide those."""
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_UNPACKED * 2**20:
        limit = f"{MOST_UNPACKED} MiB and {MOST_FILES:,} files"
        raise JumpgraphError(f"{name} is too large when unpacked: the limit is {limit}.")
    files = {}
    for member in members:
        path = PureWindowsPath(member.filename)
        if (
            path.anchor
            or ".." in path.parts
            or any(PureWindowsPath(part).drive for part in path.parts)
        ):
            culprit = quoted(member.filename, 60)
            raise JumpgraphError(f"{name} is not unpacked: {culprit} leads out of its folder.")
        if _MAC_FOLDER not in path.parts:
            files[member] = path.parts
    return files
