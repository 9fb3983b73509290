"""Where in one student's submission the work is: it is often wrapped, or beside other things."""

import itertools
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jumpgraph.classroom.assignments.archives import is_archive, unpack
from jumpgraph.classroom.assignments.deliveries import Submission
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.teaching.running.starting import visible_entries

_MOST_DEPTH = 5
_MOST_PLACES = 50  # that are looked into, at each depth
_DOCUMENTS = (".pdf", ".txt", ".md", ".doc", ".docx", ".odt", ".rtf")
_READ_BY = {
    "make": ["makefile", "Makefile", "GNUmakefile"],
    "cmake": ["CMakeLists.txt"],
    "mvn": ["pom.xml"],
    "cargo": ["Cargo.toml"],
}
_AGAIN = re.compile(r"-\d{1,2}(?=(\.\w+)?$)")  # Canvas adds it to a file that is handed in again


class Place(NamedTuple):
    folder: Path
    way: str = ""  # to it, from the submission
    rivals: tuple[str, ...] = ()  # the ways to other folders that may be the work as well


def files_needed(command: Sequence[str], build: str | None) -> list[str]:
    """The names and patterns of what a build and a command may look for in a student's folder.

    >>> files_needed(["java", "-Xss8m", "Main", "{}"], "javac *.java")
    ['javac', '*.java', 'java', 'Main', 'Main.java', 'Main.class']
    """
    words = re.split(r"""[\s;&|<>"'()]+""", " ".join([build or "", *command]))
    names = []
    for word in words:
        if re.fullmatch(r"(\./)?(?!.*(\.\.|\*\*))[\w*][\w*./-]*", word):
            is_a_class = "java" in command and word in command and word[0].isupper()
            names += [word.removeprefix("./"), *_READ_BY.get(word, ())]
            names += [f"{word}.java", f"{word}.class"] * is_a_class
    return list(dict.fromkeys(names))


def places_in(submission: Submission, needed: list[str], scratch: Path) -> Iterator[Place]:
    """Its folder and any that this only wraps; then the nearest that hold a file that is needed."""
    numbers = itertools.count()

    @cache
    def opened(entry: Path) -> Path:
        if entry.is_dir():
            return entry
        folder = scratch / str(next(numbers))
        for fault in unpack(entry, folder).values():
            raise JumpgraphError(f"cannot unpack {entry.name}: {fault}.")
        return folder

    def inside(place: Place) -> Iterator[Place]:
        for entry in filter(_is_a_wrapper, visible_entries(place.folder)):
            with suppress(JumpgraphError):
                yield Place(opened(entry), f"{place.way}{entry.name}/")

    whole = submission.whole or _gathered(submission.files, needed, scratch / "files")
    top = place = Place(opened(whole))
    tried = set()
    for _ in range(_MOST_DEPTH):
        entries = list(filter(_may_be_code, visible_entries(place.folder)))
        tried.add(place.folder)
        if len(entries) == 1 and entries[0].suffix.lower() in (".rar", ".7z"):
            raise JumpgraphError(f"cannot unpack {entries[0].name}: hand in a .zip or a .tar.gz.")
        yield place
        if len(entries) != 1 or not _is_a_wrapper(entries[0]):
            break
        place = Place(opened(entries[0]), f"{place.way}{entries[0].name}/")

    level = [top]
    for _ in range(_MOST_DEPTH):
        holders = [place for place in level if any(_holds(place, name) for name in needed)]
        for place in (place for place in holders if place.folder not in tried):
            yield place._replace(rivals=tuple(other.way for other in holders if other != place))
        if not (needed := [n for n in needed if not any(_holds(place, n) for place in holders)]):
            return
        level = list(itertools.islice(itertools.chain(*map(inside, level)), _MOST_PLACES))


def _holds(place: Place, pattern: str) -> bool:
    return any(map(Path.is_file, place.folder.glob(pattern)))


def _is_a_wrapper(entry: Path) -> bool:
    return (entry.is_dir() or is_archive(entry)) and not entry.is_symlink()


def _may_be_code(entry: Path) -> bool:
    is_document = entry.suffix.lower() in _DOCUMENTS or entry.name.lower() == "readme"
    return entry.name == "CMakeLists.txt" or not is_document


def _gathered(files: dict[str, Path], needed: list[str], folder: Path) -> Path:
    """Loose files in a folder. A site, or the need to bear a student's name, has renamed them."""
    folder.mkdir()
    texts = b"".join(file.read_bytes()[: 2**20] for file in files.values() if not is_archive(file))
    for name, file in files.items():
        if name not in needed and name.encode(errors="replace") not in texts:
            name = _AGAIN.sub("", name)
        Path(shutil.copy2(file, folder / name)).chmod(0o700)
    for name in needed:
        alike = list(folder.glob(f"*{Path(name).suffix}"))
        is_missing = Path(name).suffix and "*" not in name and not (folder / name).exists()
        if is_missing and len(alike) == 1 and _may_be_called(alike[0], name, needed):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            alike[0].rename(folder / name)
    return folder


def _may_be_called(file: Path, name: str, needed: list[str]) -> bool:
    """A file of Java must bear the name of its class."""
    is_bound = (
        file.suffix == ".java" and f"class {Path(name).stem}".encode() not in file.read_bytes()
    )
    return file.name not in needed and not is_bound
