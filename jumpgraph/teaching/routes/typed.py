"""An answer as people type it, in cells or directions."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from jumpgraph.arguments import off_board
from jumpgraph.board import Board, Cell, Cells
from jumpgraph.formats.decoding import tidy
from jumpgraph.moves import Direction, along_axes, have_one_letter
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import quoted

Answer = str | Iterable[Any]  # text, or a list of cells or of directions

_WORDS = {
    **dict.fromkeys(["UP", "NORTH", "↑"], "U"),
    **dict.fromkeys(["DOWN", "SOUTH", "↓"], "D"),
    **dict.fromkeys(["LEFT", "WEST", "←"], "L"),
    **dict.fromkeys(["RIGHT", "EAST", "→"], "R"),
}
_WORD = re.compile("|".join(_WORDS))
_COMPASS = str.maketrans("NSWE", "UDLR")
_START = re.compile(r"(?i)\A\W*?\b(S|start)\b(?=\W+(\d|[UDLR]))")
_GOAL = re.compile(r"(?i)\b(G|goal)\b(?=\W*\Z)")
_BETWEEN = re.compile(r"""(?:[\s,;|"'()\[\]{}>=→⇒⟶–-]|\.(?!\d))*?""")
_NUMBER_OF_A_STEP = r"(?:(?:step|move)\ *)?\d+(?:[.):]\ +(?=\S)|:|[\ \t]+(?=[(\[]|[UDLRNSWE]))"
LABEL = re.compile(rf"(?i) *(?!{_NUMBER_OF_A_STEP})[^\W\d](?:[\w' -]|\([\w ,]*\))*[:=](?!>)")
_ASIDE = re.compile(
    rf"""(?mix)
    (\#|//).*                                                       # a comment
    | \b(moves|cost|length)\ *[:=]?\ *\d+\ *\)?$ | \(\d+\ moves?\)  # its size
    | ^\ *{_NUMBER_OF_A_STEP}
    | ^(?-x:{LABEL.pattern.removeprefix("(?i)")})
    """
)
_TITLE = re.compile(r"(?:(?!.*\d *, *\d)(?=.*[^\W\d_]{3}).*\n\s*)+(?=\S)")


def path_in(answer: Answer, board: Board, start: Cell) -> Cells:
    """The cells as they are named, or the start and the cells to which directions lead.

    >>> board = Board([[1, 1], [1, 0]])
    >>> path_in("S -> (0,1) -> G", board, (0, 0)) == path_in("east, south", board, (0, 0))
    True
    """
    text, names_start = _START.subn(_blanked, bare(answer))
    text, names_goal = _GOAL.subn(_blanked, text)
    text = re.sub(r"^\s*→|→\s*$", _blanked, text) if names_start or names_goal else text
    if steps := _directions_in(text, board):
        return tuple(_walk(board, start, steps))
    cells = (start,) * names_start + cells_in(text, board)
    if not (names_goal and board.goals) or (cells and cells[-1] in board.goals):
        return cells
    landings = landings_of(cells[-1] if cells else start, board)
    return (*cells, next((cell for cell in landings if cell in board.goals), board.goals[0]))


def landings_of(cell: Cell, board: Board) -> list[Cell]:
    """Where its jump lands in each direction, even if no move leads there."""
    jump = 0 if off_board(cell, board.shape) else int(board.jumps[cell])
    return [way.landing(cell, jump) for way in board.directions]


def _walk(board: Board, cell: Cell, steps: list[Direction]) -> Iterator[Cell]:
    """A cell, and where each direction lands, until one leaves the board."""
    yield cell
    for step in steps:
        jump = max(int(board.jumps[cell]), 1)  # so that a move from a 0 can be named
        cell = step.landing(cell, jump)
        yield cell
        if off_board(cell, board.shape):
            return


def cells_in(answer: Answer, board: Board) -> Cells:
    """They need not be on the board.

    >>> cells_in("(0,0) -> 0,2; [1, 2]", Board([[1]]))
    ((0, 0), (0, 2), (1, 2))
    """
    text = bare(answer)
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
        if re.fullmatch(r"\d+(\s+\d+)+", piece) and max(cells[-1]) > max(board.shape):
            raise JumpgraphError(f"cannot read {quoted(piece)} in the answer as a cell; {advice}")
    return tuple(cells)


def order_in(answer: Answer, board: Board, start: Cell) -> Cells:
    """Cells, of which the first may be called S and the last G."""
    text, names_start = _START.subn(_blanked, bare(answer))
    text, names_goal = _GOAL.subn(_blanked, text) if len(board.goals) == 1 else (text, 0)
    return (start,) * names_start + cells_in(text, board) + board.goals[:names_goal]


def _directions_in(text: str, board: Board) -> list[Direction] | None:
    """None if the answer is made of cells. A direction need not be one that the rules allow."""
    text = text.upper()
    if re.fullmatch(r"[NSWE\W]*", text):
        text = text.translate(_COMPASS)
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


def bare(answer: Answer) -> str:
    """Blanks take the place of what is no part of the answer, so that places stay true."""
    if not isinstance(answer, str):
        items = (item if isinstance(item, str) else np.ravel(item).tolist() for item in answer)
        return " ".join(map(str, items))
    text = _ASIDE.sub(_blanked, tidy(answer.replace("`", " ")))
    title = _TITLE.match(text, len(text) - len(text.lstrip()))
    is_moves = title and not re.search(r"[^\W\dUDLRNSWE]", _WORD.sub("", title[0].upper()))
    if title and not is_moves:
        return text[: title.start()] + _blanked(title) + text[title.end() :]
    return text


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])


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
