"""Whose work is what, in a class's folder or in the one zip that a course's site gives."""

import re
import warnings
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from jumpgraph.classroom.assignments.archives import is_archive, stem_of, unpack
from jumpgraph.classroom.assignments.submissions import (
    MOST_DEPTH,
    Submission,
    holds,
    is_code,
    lone_wrapper,
)
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.words import listed
from jumpgraph.teaching.running.starting import visible_entries

_LIMITS_OF_A_CLASS = 25  # times those of one student
_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assign(submission|feedback)_(?P<plugin>[a-z]+)_?(?P<file>.*)"
)
_FILE = r"((?P<number>\d+)_(?P<file>.+)|(text|link)\.html)"
_CANVAS = [  # the first that fits counts, since a name may end in a small number
    re.compile(rf"(?i:LATE_)?(?P<name>anon_(?P<id>[a-zA-Z\d]+))_{_FILE}"),
    re.compile(rf"(?P<name>.+?)(?i:_LATE)?_(?P<id>\d{{3,}})_{_FILE}"),
    re.compile(rf"(?P<name>.+?)(?i:_LATE)?_(?P<id>\d+)_{_FILE}"),
]


class _Piece(NamedTuple):
    student: str
    tag: str  # which tells namesakes apart
    entry: Path
    name: str = ""  # if it is a loose file
    is_work: bool = True
    id: str = ""  # on the site


def submissions_in(
    place: Path, suite: Path, needed: list[str], canvas: bool | None, scratch: Path
) -> dict[str, Submission]:
    """By the student's name. An archive of the whole class is unpacked into `scratch`."""
    faults: dict[Path, str] = {}

    def entries_in(entry: Path, depth: int) -> list[Path]:
        if is_archive(entry):
            faults.update(unpack(entry, folder := scratch / str(depth), _LIMITS_OF_A_CLASS))
            entry = folder
        return [inner for inner in visible_entries(entry) if inner.resolve() != suite.resolve()]

    try:
        entries = inner = entries_in(place, 0)
    except OSError as error:
        raise JumpgraphError(f"cannot use {place}: {error.strerror}") from None
    if not entries:
        raise JumpgraphError(
            f"{place} holds no work; each student needs a folder, a .zip or a file"
        )
    with suppress(OSError, JumpgraphError):  # then it is a student's, whose row says why
        for depth in range(1, MOST_DEPTH):
            if not (wrapper := lone_wrapper(inner)) or _is_from_a_site(wrapper):
                break
            inner = entries_in(wrapper, depth)
        entries = inner if _are_a_class(inner, needed) else entries

    pieces = _by_owner(_pieces_of(entries, canvas))
    namesakes = Counter(student for student, _ in pieces)
    found = {}
    for (student, tag), own in pieces.items():
        name = student if namesakes[student] == 1 else f"{student}{tag}"
        found[name] = replace(_submission_of(own, faults), id=own[0].id)
        if fault := found[name].fault:
            warnings.warn(f"{name} is not marked: {fault}", BoardWarning, stacklevel=3)
    return found


def _is_from_a_site(entry: Path) -> bool:
    return bool(_MOODLE.fullmatch(entry.name) or _as_canvas(entry))


def _as_canvas(entry: Path) -> re.Match[str] | None:
    if not entry.is_file() or _MOODLE.fullmatch(entry.name):
        return None
    return next(filter(None, (form.fullmatch(entry.name) for form in _CANVAS)), None)


def _are_a_class(entries: list[Path], needed: list[str]) -> bool:
    """Rather than the files of a class's only student, among which is one that is `needed`."""
    if any(map(_is_from_a_site, entries)):
        return True
    works = [
        e for e in entries if is_archive(e) or (e.is_dir() and any(map(is_code, e.rglob("*"))))
    ]
    are_whole = sum(work.is_dir() and holds(work, needed) for work in works) > 1
    return are_whole or (len(works) > 1 and not holds(entries[0].parent, needed))


def _pieces_of(entries: list[Path], canvas: bool | None) -> list[_Piece]:
    matches = {e: found for e in entries if canvas is not False and (found := _as_canvas(e))}
    if matches and canvas is None:
        name, found = next((entry.name, found) for entry, found in matches.items())
        raise JumpgraphError(
            f"{name} may be a name that Canvas gave, or the student's own. Add --canvas to take it "
            f"for a file of {found['name']}, or --no-canvas to give each such file a row"
        )
    by_age = sorted(matches, key=lambda e: (matches[e]["name"], int(matches[e]["number"] or 0)))
    pieces = [_of_canvas(entry, matches[entry]) for entry in by_age]
    return pieces + [_piece_of(entry) for entry in entries if entry not in matches]


def _of_canvas(file: Path, found: re.Match[str]) -> _Piece:
    name = found["file"] or ""
    return _Piece(found["name"], f"_{found['id']}", file, name, bool(name), found["id"])


def _piece_of(entry: Path) -> _Piece:
    if found := _MOODLE.fullmatch(entry.name):
        is_work = found["plugin"] == "file" and "assignsubmission" in entry.name
        name = "" if entry.is_dir() else found["file"] or "work"
        id = found["id"] or ""
        return _Piece(found["name"], f"_{id}", entry, name, is_work, id)
    if entry.is_dir():
        return _Piece(entry.name, "", entry)
    student = stem_of(entry)
    if is_archive(entry):
        return _Piece(student, entry.name.removeprefix(student), entry)
    return _Piece(student, " (file)" * is_code(entry), entry, entry.name)


def _by_owner(pieces: list[_Piece]) -> dict[tuple[str, str], list[_Piece]]:
    """A report or a header that bears only a student's name goes with that student's work."""
    extras = {piece for piece in pieces if piece.name and not piece.tag}
    tags = {piece.student: piece.tag for piece in pieces if piece not in extras}
    owners = defaultdict(list)
    for piece in pieces:
        tag = tags.get(piece.student, "") if piece in extras else piece.tag
        owners[piece.student, tag].append(piece)
    return owners


def _submission_of(pieces: list[_Piece], faults: dict[Path, str]) -> Submission:
    work = [piece for piece in pieces if piece.is_work]
    for file, fault in faults.items():
        if any(file.is_relative_to(piece.entry) for piece in work):
            return Submission(fault=f"cannot unpack {file.name}: {fault}.")
    if not work:
        return Submission(fault="no file was handed in, only text or comments on the site.")
    if whole := [piece.entry for piece in work if not piece.name]:
        fault = f"there are several works: {listed([entry.name for entry in whole])}."
        return Submission(fault=fault) if whole[1:] else Submission(whole[0])
    files = {piece.name: piece.entry for piece in work}
    if not any(map(is_code, files.values())):
        forms = "a folder, a .zip, a .tar.gz or a source file"
        return Submission(fault=f"only {listed([*files])} was handed in; work must be {forms}.")
    return Submission(files=files)
