"""Unpack a zip or a tar from anybody: within limits, inside its folder, and without links."""

import os
import re
import shutil
import tarfile
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import quoted

MOST_UNPACKED = 200  # MiB, for one student
MOST_FILES = 10_000
MAC_FOLDER = "__MACOSX"  # macOS's notes about the other files of a zip

_ENDING = re.compile(r"(?i)\.(zip|tgz|tar(\.(gz|bz2|xz))?)$")
_IS_UTF_8 = 0x800  # a flag of a zip's member
_DAMAGE = "it is damaged, has a password, is packed in a rare way, or is no zip or tar"


class _Member(NamedTuple):
    name: str
    size: int
    time: float
    open: Callable[[], IO[bytes] | None] | None  # None for a folder


def is_archive(entry: Path) -> bool:
    return bool(_ENDING.search(entry.name)) and entry.is_file()


def stem_of(file: Path) -> str:
    return _ENDING.sub("", file.name) if _ENDING.search(file.name) else file.stem


def unpack(file: Path, folder: Path, students: int = 1) -> dict[Path, str]:
    """Return why, for each file that cannot be unpacked. The limits are for so many students."""
    folder.mkdir()
    faults = {}
    with ExitStack() as files:
        for member in _within_limits(file, files, students):
            path = PureWindowsPath(member.name)  # for which both kinds of slash divide the parts
            parts = [
                part for part in path.parts if part != ".." and not PureWindowsPath(part).anchor
            ]
            target = folder.joinpath(*parts)
            if not parts or MAC_FOLDER in parts:  # Dropbox lists the folder itself, as /
                continue
            if len(parts) < len(path.parts):
                faults[target] = f"{quoted(member.name, 60)} leads out of its folder"
            elif fault := _copy(member, target):
                faults[target] = fault
    return faults


def _within_limits(file: Path, files: ExitStack, students: int) -> list[_Member]:
    most_bytes, most_files = students * MOST_UNPACKED * 2**20, students * MOST_FILES
    members = []
    size = 0
    try:
        for member in _members_of(file, files):
            members.append(member)
            size += member.size
            if size > most_bytes or len(members) > most_files:
                break
        else:
            return members
    except Exception as error:  # each way of packing has errors of its own
        raise JumpgraphError(f"cannot unpack {file.name}: {_cause(error)}.") from None
    limit = f"{most_bytes >> 20:,} MiB and {most_files:,} files"
    raise JumpgraphError(f"{file.name} is too large when unpacked: the limit is {limit}.")


def _members_of(file: Path, files: ExitStack) -> Iterator[_Member]:
    if tarfile.is_tarfile(file):
        tar = files.enter_context(tarfile.open(file))  # noqa: SIM115
        for item in tar:
            if item.isfile() or item.isdir():
                content = partial(tar.extractfile, item) if item.isfile() else None
                yield _Member(_composed(item.name), item.size, item.mtime, content)
        return
    archive = files.enter_context(zipfile.ZipFile(file))
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _IS_UTF_8:  # as macOS forgets to say
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        changed = time.mktime((*info.date_time, 0, 0, -1))
        is_folder = name.endswith(("/", "\\"))
        yield _Member(
            _composed(name),
            info.file_size,
            changed,
            None if is_folder else partial(archive.open, info),
        )


def _composed(name: str) -> str:
    """macOS keeps a letter and its accent apart."""
    return unicodedata.normalize("NFC", name)


def _copy(member: _Member, target: Path) -> str | None:
    """Every file may be run, since a zip from Windows does not say which."""
    try:
        (target.parent if member.open else target).mkdir(parents=True, exist_ok=True)
        if member.open:
            with target.open("wb") as copy:
                shutil.copyfileobj(member.open(), copy)  # type: ignore[arg-type]
            target.chmod(0o700)
            os.utime(target, (member.time, member.time))
    except Exception as error:
        return _cause(error)
    return None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or _DAMAGE
