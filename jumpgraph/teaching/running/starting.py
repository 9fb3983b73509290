"""Finding a program, and saying why it could not start."""

import errno
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import listed, printable

_MOST_NAMES = 20
_CRLF = "its #! line ends in CRLF, as on Windows. The file must be saved with LF line ends."
_LITTER = re.compile(r"(?i)\.|(__MACOSX|__pycache__|desktop\.ini|Thumbs\.db|Icon\r)$")
_FILE_NAME = re.compile(r"[\w./\\][\w ./\\-]*\.[a-z][a-z0-9]{0,4}")


@dataclass(frozen=True)
class Hint:
    """The `fact` is for everybody. The `advice` is for the one who typed the command."""

    fact: str
    advice: str = ""

    def __str__(self) -> str:
        return f"{self.fact} {self.advice}".strip()


class CannotStart(JumpgraphError):
    """Its one argument is a Hint."""


def found_on_windows(name: str, folder: Path | None) -> str:
    """Left to itself, Windows would look in our working directory, not in the program's."""
    path = os.get_exec_path() if Path(name).name == name else []
    for place in (str(folder or ""), *path):
        for ending in (".exe", ".com", ".bat", ".cmd", ""):
            if (file := Path(place, name + ending)).is_file():
                return str(file.absolute())
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def why_not_started(name: str, folder: Path | None, error: OSError) -> Hint:
    file = Path(folder or "", name)
    opening = f"cannot run {name}:"
    if error.errno == errno.ENOEXEC:
        return Hint(f"{opening} it is no program for this system, and has no #! line.")
    if error.errno == errno.EACCES and file.is_file():
        return Hint(f"{opening} it is not executable.", f"Run chmod +x {name}")
    if not isinstance(error, FileNotFoundError):
        return Hint(f"{opening} {error.strerror}.")
    if Path(name).name == name and file.is_file():
        return Hint(f"{opening} it is not on the PATH.", f"Write ./{name}")
    if line := _interpreter_line(file):
        cause = _CRLF if line.endswith("\r") else f"its line {line} names no program that is here."
        return Hint(f"{opening} {cause}")
    if " " in name:
        return Hint(f"{opening} no such program.", "No shell is used, so leave the quotes off.")
    if Path(name).name == name:
        return Hint(f"{opening} no such program.")
    return Hint(f"{opening} there is no such file. {contents_of(folder)}")


def why_it_never_ran(command: Sequence[str], folder: Path | None, errors: str) -> Hint | None:
    """For a command that crashed on every case, with these `errors`: did only its launcher run?"""
    name, *arguments = command
    if _interpreter_line(Path(folder or "", name)).endswith("\r"):
        return Hint(f"cannot run {name}: {_CRLF}")
    for word in filter(_FILE_NAME.fullmatch, arguments):
        file = Path(folder or "", word)
        if file.name in errors and not file.exists():
            return Hint(f"The command names {word}, which is missing. {contents_of(folder)}")
    return None


def _interpreter_line(file: Path) -> str:
    """The #! line of a script, without its line feed; for any other file, nothing."""
    try:
        with file.open("rb") as script:
            line = script.readline(200).decode(errors="replace")
    except OSError:
        return ""
    return line.removesuffix("\n") if line.startswith("#!") else ""


def contents_of(folder: Path | None) -> str:
    entries = visible_entries(folder or Path())
    names = [printable(entry.name) + "/" * entry.is_dir() for entry in entries[:_MOST_NAMES]]
    return f"The folder holds {listed(names, len(entries))}." if names else "The folder is empty."


def visible_entries(folder: Path) -> list[Path]:
    """Without what Windows, macOS and Python leave behind."""
    return sorted(entry for entry in folder.iterdir() if not _LITTER.match(entry.name))
