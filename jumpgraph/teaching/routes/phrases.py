"""The pieces of printed lines that may be a route or its length. An empty line was a drawing's."""

import itertools
import re
from collections.abc import Iterable, Iterator

from jumpgraph.teaching.routes.typed import says_no_path

_CELL = re.compile(
    r"""(?xi) [(\[{<]\ * (?:\w+[=:]\ ?)? -?\d+
    (?:(?:\ *[,;|]\ *|\ |\]\[) (?:\w+[=:]\ ?)? -?\d+)+ \ *[)\]}>]
    | \b row [ =:]+ \d+ [ ,;]+ col(?:umn)? [ =:]+ \d+"""
)
_PAIR = re.compile(r"\W*\d+[ ,\t]+\d+\W*")
_WAY = re.compile(
    r"(?i)\b(up|down|left|right|north|south|west|east)\b(?: (\d{1,3})\b(?![.:)] ?\w))?"
)
_LETTERS = re.compile(r"[UDLRNSWE\W]+")
_NUMBER = r"(?<![\w.])(-?(?:\d{1,18}(?:\.\d+)?|inf))\b(?!\.\d)"
_LENGTH = re.compile(
    rf"""(?xi) \b(?:length|len|steps|moves|dist(?:ance)?|cost|shortest)\b \D{{0,40}}? {_NUMBER}
    | {_NUMBER} \ (?:step|move) | ^\ * (?!0\d) {_NUMBER} \ *$"""
)
_BETWEEN_CLAUSES = re.compile(r"\n|[,;.!] +(?=\D)|[(|)]| (?=in |after |and )")
_ABOUT_ITS_WORK = re.compile(  # or about the maze, the clock, or what it would print
    r"""(?xi) visit | explor | expand | \b(check|try|pop|push|enqueue|dequeue|queue|stack|debug)
    | \b(if|when|rows?|col(umn)?s?|size|width|height|time|elapsed)\b | \d\ ?(ms|ns|s|sec\w*)\b"""
)
_OF_A_ROUTE = re.compile(r"(?i)path|route|solution|length|shortest")
_ONLY_IF = re.compile(r"(?i)\b(if|no (other|shorter|better|more))\b")
_ABOUT_THE_ANSWER = re.compile(r"(?i)path|route|solution|\brow\W+\d+\W+col")


def deny_a_path(lines: list[str]) -> bool:
    return any(says_no_path(line) and not _ONLY_IF.search(line) for line in lines)


def stated_length(lines: list[str]) -> float | None:
    """The least number that is called a length, or stands alone. Steps may be the search's."""
    clauses = (clause for clause in _clauses_of(lines) if not _WAY.search(clause))
    found = list(filter(None, map(_LENGTH.search, clauses)))
    surest = [one for one in found if _OF_A_ROUTE.search(one.string)] or found
    return min((_as_number(next(filter(None, one.groups()))) for one in surest), default=None)


def lone_number(lines: list[str]) -> float | None:
    """The last below the maze that has only words beside it, as a length has in any language."""
    below = [*itertools.takewhile(bool, reversed(lines))][::-1]
    numbers = (re.findall(_NUMBER, c.rpartition(": ")[2] or c) for c in _clauses_of(below))
    return next((_as_number(found[0]) for found in numbers if len(found) == 1), None)


def possible_routes(lines: list[str]) -> Iterator[str]:
    """What each line says of a route, and each run of lines that have one step of a kind."""
    steps = [_steps_in("" if _is_a_note(line) else line) for line in lines]
    yield from (" ".join(found) for _, found in steps if found)
    yield from re.findall(r"['\"]([UDLRNSWE]{2,})['\"]", "\n".join(lines))  # a list of routes
    for key in (lambda line: line[0], lambda line: line[0][0]):
        for _, run in itertools.groupby(steps, key=key):
            yield " ".join(step for _, found in run for step in found)


def _is_a_note(line: str) -> bool:
    return bool(_ABOUT_ITS_WORK.search(line)) and not _ABOUT_THE_ANSWER.search(line)


def _steps_in(line: str) -> tuple[tuple[str, str], list[str]]:
    """Their kind, with the words before them; and the steps."""
    label = "".join(re.findall(r"^\D*", line)).strip()
    if cells := _CELL.findall(line):
        steps = [f"({','.join(re.findall(r'-?[0-9]+', cell))})" for cell in cells]
        return ("cells", label), steps + re.findall(r"(?i)[>→] *(G|goal)\W*$", line)
    if ways := _WAY.findall(line):
        steps = [way for way, times in ways for _ in range(int(times or 1))]
        return ("ways", label * bool(ways[1:])), steps
    last = re.split("[:=](?!>)", line)[-1].strip()
    if _PAIR.fullmatch(last):
        return ("pairs", label), [f"({','.join(re.findall(r'[0-9]+', last))})"]
    words = reversed(last.split())
    letters = [*itertools.takewhile(_LETTERS.fullmatch, words)][::-1]
    if re.search(r"[\w↑↓←→]", "".join(letters)):  # which may follow any words
        return ("letters", ""), letters
    if re.fullmatch(r"[udlrnswe\W]+", last):
        return ("letters", ""), [last]
    return ("other", line), [last] if re.search(r"\d *, *\d|[+-]\d*[a-z]?\b", last) else []


def _clauses_of(lines: Iterable[str]) -> list[str]:
    """From the last to the first; without cells, and without the notes on its work."""
    clauses = _BETWEEN_CLAUSES.split(_CELL.sub("", "\n".join(lines)))
    return [clause for clause in reversed(clauses) if not _ABOUT_ITS_WORK.search(clause)]


def _as_number(text: str) -> float:
    return int(text) if text.lstrip("-").isdecimal() else float(text)
