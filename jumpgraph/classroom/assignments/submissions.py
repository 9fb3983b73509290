"""A copy of one student's work, and where in it the work is: it is often wrapped."""

import itertools
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jumpgraph.classroom.assignments.archives import is_archive, unpack
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import listed
from jumpgraph.teaching.running.starting import visible_entries

MOST_DEPTH = 6
_MOST_PLACES = 200  # that are looked into, at each depth
_SOURCE = re.compile(
    r"(?i)\.(c|cc|cpp|cxx|cs|go|hs|java|jar|jl|js|kt|lua|m|ml|pas|php|pl|py|r|rb|rs|scala|sh|swift|ts)$"
)
_DOCUMENT = re.compile(r"(?i)(?!CMakeLists).*\.(pdf|txt|md|docx?|odt|rtf|html|csv|xlsx?)|readme")
_READ_BY = {
    "make": ["makefile", "Makefile", "GNUmakefile"],
    "cmake": ["CMakeLists.txt"],
    "mvn": ["pom.xml"],
    "cargo": ["Cargo.toml"],
}
_BUILT = re.compile(
    r"(?<![\w./-])(?:\./|(?=\w+/))([\w/-]+(?:\.exe|\.out)?)(?![\w./-])|-jar (\w[\w/-]*\.jar)"
)
_AGAIN = re.compile(r"-\d{1,2}(?=(\.\w+)?$)")  # Canvas adds it to a file that is handed in again


@dataclass(frozen=True)
class Submission:
    """A student's folder or archive; or else loose `files`, by the names that they were given."""

    whole: Path | None = None
    files: dict[str, Path] = field(default_factory=dict)
    fault: str = ""  # why it cannot be marked
    id: str = ""


class Place(NamedTuple):
    folder: Path
    way: str = ""  # to it, from the submission


def files_built(command: Sequence[str], build: str | None) -> list[str]:
    """What the command runs, if that is for the build to make.

    >>> files_built(["timeout", "9", "./tp1", "{}"], "make"), files_built(["./tp1.sh"], "make")
    (['tp1'], [])
    """
    names = ["".join(found) for found in _BUILT.findall(" ".join(command))] if build else []
    return [name for name in names if not str(build).startswith(f"./{name}")]


def files_needed(command: Sequence[str], build: str | None) -> list[str]:
    """The names and patterns of what a build and a command may look for. A folder's ends in /.

    >>> files_needed(["java", "-Xss8m", "Main", "{}"], "javac *.java")
    ['javac', '*.java', 'java', 'Main', 'Main.java', 'Main.class']
    """
    words = re.split(r"""[\s;&|<>"'()]+""", " ".join([build or "", *command]))
    names = []
    for before, word in itertools.pairwise(["", *words]):
        if re.fullmatch(r"(\./)?(?!.*(\.\.|\*\*))[\w*][\w*./-]*", word):
            is_a_class = "java" in command and word in command and word[0].isupper()
            names += [word.removeprefix("./"), *_READ_BY.get(word, ())]
            names += [f"{word}.java", f"{word}.class"] * is_a_class
            names += [f"{word}/"] * (before in ("cd", "-C", "-m"))
    return [name for name in dict.fromkeys(names) if name not in files_built(command, build)]


def holds(folder: Path, needed: list[str]) -> bool:
    return any(e.is_dir() == name.endswith("/") for name in needed for e in folder.glob(name))


def is_code(file: Path) -> bool:
    return bool(_SOURCE.search(file.name)) or is_archive(file)


def lone_wrapper(entries: list[Path]) -> Path | None:
    """The folder or the archive that has only documents beside it."""
    rest = [entry for entry in entries if entry.is_dir() or not _DOCUMENT.fullmatch(entry.name)]
    return rest[0] if len(rest) == 1 and _is_a_wrapper(rest[0]) else None


def copy_of(submission: Submission, needed: list[str], scratch: Path) -> Place:
    """The one folder with a file that is `needed`; or else what is inside all wrappers."""
    numbers = itertools.count()

    def opened(entry: Path) -> Path:
        if entry.is_dir():
            return entry
        for fault in unpack(entry, folder := scratch / str(next(numbers))).values():
            raise JumpgraphError(f"cannot unpack {entry.name}: {fault}.")
        return folder

    def inside(place: Place, is_vital: bool) -> Iterator[Place]:
        """Beside a work that is found already, an archive that does not open does no harm."""
        for entry in visible_entries(place.folder):
            with suppress(*[JumpgraphError] * (not is_vital)):
                if entry.suffix.lower() in (".rar", ".7z"):
                    advice = "hand in a .zip or a .tar.gz"
                    raise JumpgraphError(f"cannot unpack {entry.name}: {advice}.")
                if _is_a_wrapper(entry):
                    yield Place(opened(entry), f"{place.way}{entry.name}/")

    whole = submission.whole or _gathered(submission.files, needed, scratch / "files")
    innermost = Place(_copied(whole, scratch / "copy") if whole.is_dir() else opened(whole))
    level = [innermost]
    works: list[Place] = []
    for _ in range(MOST_DEPTH):
        works += [p for p in level if holds(p.folder, needed) and not _is_a_part(p, works)]
        is_wrapped = level == [innermost] and lone_wrapper(visible_entries(innermost.folder))
        deeper = (inner for place in level for inner in inside(place, is_vital=not works))
        level = list(itertools.islice(deeper, _MOST_PLACES))
        innermost = level[0] if is_wrapped and level else innermost
    if works[1:]:
        ways = [place.way or "the top folder" for place in works]
        raise JumpgraphError(f"there are several works, in {listed(ways)}.")
    return works[0] if works else innermost


def _is_a_part(place: Place, works: list[Place]) -> bool:
    """Of a work above it, as `src/` with a Makefile is. Another version has the same sources."""

    def sources(one: Place) -> set[str]:
        return {file.name for file in visible_entries(one.folder) if _SOURCE.search(file.name)}

    above = [work for work in works if place.way.startswith(work.way)]
    return any(sources(work).isdisjoint(sources(place)) for work in above)


def remove_built(folder: Path, built: list[str]) -> None:
    """So that what is marked is the source, and not what was compiled from some other."""
    sources = {file.stem for file in folder.rglob("*") if is_code(file)}
    compiled = (file for end in ("o", "obj", "class") for file in folder.rglob(f"*.{end}"))
    stale = [file for file in compiled if file.stem.partition("$")[0] in sources]
    for file in (*stale, *(folder / f"{name}{end}" for name in built for end in ("", ".exe"))):
        if not file.is_dir() and file.parent.resolve().is_relative_to(folder.resolve()):
            file.unlink(missing_ok=True)


def _copied(folder: Path, copy: Path) -> Path:
    """A build may write in it, even if the submissions are read-only."""
    shutil.copytree(folder, copy, symlinks=True)
    for entry in (copy, *copy.rglob("*")):
        if not entry.is_symlink():
            entry.chmod(entry.stat().st_mode | 0o200)
    return copy


def _is_a_wrapper(entry: Path) -> bool:
    return (entry.is_dir() or is_archive(entry)) and not entry.is_symlink()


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
