"""Whose work is what, in a class's folder or in the one zip that a course's site gives."""

import re
import warnings
import zipfile
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jumpgraph.classroom.assignments.archives import is_archive, stem_of, unpack
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.words import listed
from jumpgraph.teaching.running.starting import visible_entries

_LIMITS_OF_A_CLASS = 25  # times those of one student
_MOODLE = re.compile(
    r"(?P<name>.+)_(?P<id>\d+)_assign(submission|feedback)_(?P<plugin>[a-z]+)_?(?P<file>.*)"
)
_CANVAS = re.compile(
    r"(?P<name>\D+?)(_LATE|_late)?_(?P<id>\d+)_((?P<number>\d+)_(?P<file>.+)|(text|link)\.html)"
)
_SOURCE = re.compile(
    r"(?i)\.(c|cc|cpp|cxx|cs|go|hs|java|jar|jl|js|kt|lua|m|ml|pas|php|pl|py|r|rb|rs|scala|sh|swift|ts)$"
)


@dataclass
class Submission:
    """A student's folder or archive; or else loose `files`, by the names that they were given."""

    whole: Path | None = None
    files: dict[str, Path] = field(default_factory=dict)
    fault: str = ""  # why it cannot be marked


class _Piece(NamedTuple):
    student: str
    id: str  # which tells namesakes apart
    entry: Path
    name: str = ""  # if it is a loose file
    is_work: bool = True


def submissions_in(place: Path, suite: Path, scratch: Path) -> dict[str, Submission]:
    """By the student's name. An archive of the whole class is unpacked into `scratch`."""
    faults = {}
    try:
        entries = [place] if is_archive(place) else visible_entries(place)
        if entries == [place] or (len(entries) == 1 and _is_from_a_site(entries[0])):
            faults = unpack(entries[0], scratch / "class", _LIMITS_OF_A_CLASS)
            entries = _unwrapped(scratch / "class", stem_of(entries[0]))
    except OSError as error:
        raise JumpgraphError(f"cannot use {place}: {error.strerror}") from None
    entries = [entry for entry in entries if entry.resolve() != suite.resolve()]
    if not entries:
        raise JumpgraphError(
            f"{place} holds no work; each student needs a folder, a .zip or a file"
        )

    pieces = _by_owner(_pieces_of(entries))
    namesakes = Counter(student for student, _ in pieces)
    found = {}
    for (student, id), own in pieces.items():
        name = student if namesakes[student] == 1 or not id else f"{student}{id}"
        found[name] = _submission_of(own, faults)
        if fault := found[name].fault:
            warnings.warn(f"{name} is not marked: {fault}", BoardWarning, stacklevel=3)
    return found


def _is_from_a_site(entry: Path) -> bool:
    """Whether it is a site's zip of the whole class, which somebody has put into a folder."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(entry) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
        return len(tops) > 1 and all(_MOODLE.fullmatch(n) or _CANVAS.fullmatch(n) for n in tops)
    return False


def _unwrapped(folder: Path, name: str) -> list[Path]:
    """A zip's only entry may be the class's folder, or the work of a class of one."""
    entries = visible_entries(folder)
    if len(entries) != 1 or not entries[0].is_dir() or _MOODLE.fullmatch(entries[0].name):
        return entries
    inner = visible_entries(entries[0])
    students = [e for e in inner if e.is_dir() or is_archive(e) or _CANVAS.fullmatch(e.name)]
    is_a_class = len(students) > 1 and 2 * len(students) > len(inner)
    return inner if is_a_class or entries[0].name == name else entries


def _pieces_of(entries: list[Path]) -> list[_Piece]:
    matches = {e: found for e in entries if e.is_file() and (found := _CANVAS.fullmatch(e.name))}
    is_canvas = 2 * len(matches) >= len(entries) and _are_from_canvas(matches)
    by_age = sorted(matches, key=lambda e: (matches[e]["name"], int(matches[e]["number"] or 0)))
    pieces = [_of_canvas(entry, matches[entry]) for entry in by_age if is_canvas]
    return pieces + [_piece_of(entry) for entry in entries if not (is_canvas and entry in matches)]


def _are_from_canvas(matches: dict[Path, re.Match[str]]) -> bool:
    """`lab_2026_1_ana.zip` and `lab_2026_2_bo.zip` are two students, and not one called lab.

    Canvas gives each file a large number of its own, and a student hands in one archive.
    """
    numbers = [int(found["number"]) for found in matches.values() if found["number"]]
    if len({*numbers}) < len(numbers):
        return False
    if len({(found["name"], found["id"]) for found in matches.values()}) > 1:
        return True
    return all(number >= 1000 for number in numbers) and sum(map(is_archive, matches)) < 2


def _of_canvas(file: Path, found: re.Match[str]) -> _Piece:
    return _Piece(found["name"], f"_{found['id']}", file, found["file"] or "", bool(found["file"]))


def _piece_of(entry: Path) -> _Piece:
    if found := _MOODLE.fullmatch(entry.name):
        is_work = found["plugin"] == "file" and "assignsubmission" in entry.name
        name = "" if entry.is_dir() else found["file"] or "work"
        return _Piece(found["name"], f"_{found['id']}", entry, name, is_work)
    if entry.is_dir():
        return _Piece(entry.name, "", entry)
    student = stem_of(entry)
    if is_archive(entry):
        return _Piece(student, entry.name.removeprefix(student), entry)
    return _Piece(student, " (file)" * bool(_SOURCE.search(entry.name)), entry, entry.name)


def _by_owner(pieces: list[_Piece]) -> dict[tuple[str, str], list[_Piece]]:
    """A report or a header that bears only a student's name goes with that student's work."""
    extras = {piece for piece in pieces if piece.name and not piece.id}
    ids = {piece.student: piece.id for piece in pieces if piece not in extras}
    owners = defaultdict(list)
    for piece in pieces:
        id = ids.get(piece.student, "") if piece in extras else piece.id
        owners[piece.student, id].append(piece)
    return owners


def _submission_of(pieces: list[_Piece], faults: dict[Path, str]) -> Submission:
    work = [piece for piece in pieces if piece.is_work]
    for file, fault in faults.items():
        if any(file.is_relative_to(piece.entry) for piece in work):
            return Submission(fault=f"cannot unpack {file.name}: {fault}.")
    if not work:
        return Submission(fault="no file was handed in, only text or comments on the site.")
    if whole := [piece.entry for piece in work if not piece.name]:
        return Submission(whole[0])
    files = {piece.name: piece.entry for piece in work}
    if not any(_SOURCE.search(name) or is_archive(file) for name, file in files.items()):
        forms = "a folder, a .zip, a .tar.gz or a source file"
        return Submission(fault=f"only {listed([*files])} was handed in; work must be {forms}.")
    return Submission(files=files)
