"""An answer as people type it, in cells or directions; and what a check of it finds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from jumpgraph.board import Board, Cells, off_board
from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.source import Source
from jumpgraph.moves import Direction, along_axes, have_one_letter
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.json_documents import versioned
from jumpgraph.support.words import quoted

Answer = str | Iterable[Any]  # text, or a list of cells or of directions

_WORDS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "↑": "U", "↓": "D", "←": "L", "→": "R"}
_WORD = re.compile("|".join(_WORDS))
_NO_PATH = re.compile(r"(?i)\W*(none|no path|no solution)\W*")
_BETWEEN = re.compile(r"""(?:[\s,;|"'()\[\]{}>=→⇒⟶–-]|\.(?!\d))*?""")
_ASIDE = re.compile(
    r"""(?mix)
    (\#|//).*                               # a comment
    | \b(moves|cost)\ *[:=]\ *\d+\ *$       # the last line of an exam sheet
    | ^\ *[^\W\d][\w\ ]*[:=](?!>)           # a label, such as `Path:`
    | ^\ *\d+([.):]\ +(?=\S)|[\ \t]+(?=\())  # the number of a step
    """
)
_TITLE = re.compile(r"(?:(?!.*\d *, *\d)(?=.*[^\W\d_]{3}).*\n\s*)+(?=\S)")


@dataclass(frozen=True)
class AnswerCheck:
    """`first_wrong` is a move or a step, from 1. `mistake` would give the whole answer."""

    correct: bool
    first_wrong: int | None
    reason: str
    mistake: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `check path --json` and `check order --json` print."""
        return versioned(**asdict(self))


SWAPPED = "rows and columns swapped"


def text_of(answer: str, keyboard: BinaryIO | None) -> str:
    """What the command line means by ANSWER: standard input, a file, or the answer itself."""
    if answer == "-":
        return decode(keyboard.read() if keyboard else b"", Source("standard input"))
    try:
        return decode(Path(answer).read_bytes(), Source(answer))
    except OSError as error:
        if re.fullmatch(r".*\w\.[a-z]{2,4}", answer):
            raise JumpgraphError(f"cannot read {answer}: {error.strerror}") from None
        return answer


def says_no_path(answer: Answer | None) -> bool:
    return answer is None or (isinstance(answer, str) and bool(_NO_PATH.fullmatch(answer)))


def cells_in(answer: Answer, board: Board) -> Cells:
    """They need not be on the board.

    >>> cells_in("(0,0) -> 0,2; [1, 2]", Board([[1]]))
    ((0, 0), (0, 2), (1, 2))
    """
    text = _bare(answer)
    number = r"\d{1,9}(?![\d.]\d)"
    signed = rf"\s*-?{number}\s*"
    more = len(board.shape) - 1
    bracketed = rf"[(\[]{signed}(?:[,;]?(?<!\d){signed}){{{more}}},?[)\]]"
    plain = rf"{number}(?:(?: *[,;] *|[ \t]+){number}){{{more}}}(?!\d)"
    plain = rf"(?<![(\[]){plain}|{plain}(?! *,)"  # so that (4,3,1) is not read as 4,3
    example = "(0,0) (0,3)" if more == 1 else " ".join([str((0,) * (more + 1))] * 2)
    advice = f"write cells, as in {example}"
    cells = []
    for piece in _pieces(text, f"{bracketed}|{plain}", advice):
        cells.append(tuple(map(int, re.findall(r"-?\d+", piece))))
        if re.fullmatch(r"\d+(\s+\d+)+", piece) and off_board(cells[-1], board.shape):
            raise JumpgraphError(f"cannot read {quoted(piece)} in the answer as a cell; {advice}")
    return tuple(cells)


def directions_in(answer: Answer, board: Board) -> list[Direction] | None:
    """None if the answer is made of cells. A direction need not be one that the rules allow."""
    text = _bare(answer).upper()
    steps = {way.name: way for way in [*along_axes(len(board.shape)), *board.directions]}
    if len(board.shape) > 2:
        names = re.split(r"[\s,]+", text.strip())
        return [steps[name] for name in names] if steps.keys() >= set(names) else None
    if re.search(r"\d[\s,;]*\d|^\W*\d", text) or not re.search(r"[^\W\d]|[↑↓←→]", text):
        return None
    word = f"(?:{'|'.join(_WORDS)}|[UDLR])"
    move = word if have_one_letter(board.directions) else rf"{word}(?:-?{word})*+"
    advice = f"write cells, or the directions {' '.join(steps)}"
    if "→" in text and re.search(r"[A-Z]", text):
        if not all(len(re.findall(move, part)) == 1 for part in text.split("→")):
            raise JumpgraphError("cannot tell whether → in the answer is a move; write R for one")
        text = text.replace("→", " ")
    names = [_letters(piece) for piece in _pieces(text, move, advice)]
    if strange := next((name for name in names if name not in steps), None):
        raise JumpgraphError(f"cannot read {quoted(strange)} in the answer; {advice}, set apart")
    return [steps[name] for name in names]


def _letters(words: str) -> str:
    return _WORD.sub(lambda word: _WORDS[word[0]], words).replace("-", "")


def _bare(answer: Answer) -> str:
    """Blanks take the place of what is no part of the answer, so that places stay true."""

    def blanked(found: re.Match[str]) -> str:
        return re.sub(".", " ", found[0])

    if not isinstance(answer, str):
        items = (item if isinstance(item, str) else np.ravel(item).tolist() for item in answer)
        return " ".join(map(str, items))
    text = _ASIDE.sub(blanked, tidy(answer))
    title = _TITLE.match(text, len(text) - len(text.lstrip()))
    is_moves = title and not re.search(r"[^\W\dUDLR]", _WORD.sub("", title[0].upper()))
    if title and not is_moves:
        return text[: title.start()] + blanked(title) + text[title.end() :]
    return text


def _pieces(text: str, piece: str, advice: str) -> Iterator[str]:
    """Each match of a pattern. Only commas, arrows, brackets and the like may lie between them."""
    pattern = re.compile(f"{_BETWEEN.pattern}({piece})")
    position = 0
    while found := pattern.match(text, position):
        yield found[1]
        position = found.end()
    if not _BETWEEN.fullmatch(text, position):
        position += len(re.findall(r"^[\s,;>→-]*", text[position:])[0])
        line = text.count("\n", 0, position) + 1
        column = position - text.rfind("\n", 0, position)
        place = f"line {line}, column {column}" if "\n" in text.strip() else f"column {column}"
        rest = text[position:].partition("\n")[0]
        raise JumpgraphError(f"cannot read the answer at {place}: {quoted(rest)}; {advice}")
