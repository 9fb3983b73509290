"""Mazes drawn with one character a cell, in the alphabets that maze courses use."""

import itertools
import re

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Board, Mask
from jumpgraph.formats.drawings import Lines, listed_rows, unspaced, untabled, without_prose
from jumpgraph.formats.rows import filled_lines
from jumpgraph.formats.source import Draft, Source
from jumpgraph.formats.symbols import CELL_MEANINGS, MazeStyle
from jumpgraph.words import quoted, shape_name

WALLS = "#%@█▓▒░■▇⬛\x01☺X"  # the first of these that a maze holds is its wall
STARTS = "SAPI©"
GOALS = "GEBD×★"
OPEN = " .·□⬜"
BORDER = "-|+"

_KNOWN = frozenset(WALLS + STARTS + GOALS + OPEN + BORDER)
_TAKEN = BORDER + MazeStyle.path + MazeStyle.dead_end  # not for drawing walls, starts and goals
_BLOCKS = "█▓▒░■▇⬛"
_WALL_ROW = re.compile(rf"([{WALLS}])\1{{2,}}\s*")
_SIZE_LINE = re.compile(r"\s*(\d{1,9})(?:\s+(\d{1,9}))?\s*")

Characters = NDArray[np.str_]


def looks_like_maze(text: str, source: Source) -> bool:
    """Whether the first rows, below any title and size line, are drawn without numbers."""
    head = (line.group()[:2000] for _, line in itertools.islice(filled_lines(text), 300))
    lines = [row for _, row in listed_rows(text)] or [x for x in head if not _is_title(x, source)]
    if lines and _SIZE_LINE.fullmatch(lines[0]):
        lines = lines[1:]
    if not lines or not lines[0] or lines[0].lstrip().startswith(("[[", "{{", "((")):
        return False
    is_walled = _WALL_ROW.fullmatch(lines[0]) and all(line[:1] == lines[0][0] for line in lines)
    if is_walled and any(set(OPEN) & set(line.rstrip()) for line in lines):
        return True  # a digit among walls and open cells is a slip
    digits = {char for line in lines for char in set(line) if char.isnumeric()}
    has_border = set(lines[0].strip()) == {"-"} and all(line.count("|") < 3 for line in lines)
    return not digits or (has_border and digits <= set(source.symbols.of_cells))


def read(text: str, source: Source) -> Draft:
    lines = listed_rows(text) or list(enumerate(text.removesuffix("\n").split("\n"), start=1))
    lines = without_prose(lines, lambda line: _is_title(line, source), source)
    filled = [(number, line) for number, line in lines if line.strip()]
    sizes = _SIZE_LINE.fullmatch(filled[0][1]) if len(filled) > 1 else None
    if sizes and set(filled[0][1]) <= set("".join(source.symbols.of_cells)):
        sizes = None  # a row whose symbols are digits
    if sizes:
        lines = lines[lines.index(filled[0]) + 1 :]
    lines = untabled(lines, source)
    if not (filled := [(number, line) for number, line in lines if line.strip()]):
        raise source.error(None, "no board found: there is no row of numbers or of walls")

    _refuse_lattice(filled, source)
    meanings = _alphabet(filled, source)
    lines = unspaced(_rows(lines, meanings), source)
    _warn_of_traps(lines, meanings, source)
    shape = (len(lines), max(len(line) for _, line in lines))
    source.check_shape(None, shape)
    if sizes and sorted(map(int, sizes.groups(sizes[1]))) != sorted(shape):
        cause = f"the maze is {shape_name(shape)}, but the line above it says {quoted(sizes[0])}"
        raise source.error(lines[0][0], cause)

    chars = np.array([line.ljust(shape[1]) for _, line in lines]).view("U1").reshape(shape)
    _refuse_unknown(chars, lines, meanings, source)
    used = {
        name: [c for c in meanings if meanings[c] == name] for name in ("wall", "start", "goal")
    }
    walls, starts, goals = (_any_of(chars, found) for found in used.values())
    if not (walls.any() or starts.any() or goals.any()):
        raise source.error(None, "no board found: there is no wall, start or goal")
    border = bool(set(BORDER) & set(used["wall"])) and not np.count_nonzero(~walls[_rim(shape)])
    drawn = {
        name: shown[0]
        for name, found in used.items()
        if (shown := [char for char in found if char not in _TAKEN and char.isprintable()])
    }
    return Draft(
        "maze",
        ", ".join(["maze", *(f"{name} {quoted(''.join(c))}" for name, c in used.items() if c)]),
        np.ones(shape, dtype=np.int32),
        walls,
        np.argwhere(starts) if starts.any() else None,
        np.argwhere(goals) if goals.any() else None,
        style=MazeStyle(**drawn, border=border),
    )


def draw(board: Board, style: MazeStyle) -> Characters:
    """The character of each cell of a flat board."""
    chars = np.where(board.walls, style.wall, style.open)
    if style.border:
        chars[:, [0, -1]] = np.where(board.walls[:, [0, -1]], "|", chars[:, [0, -1]])
        chars[[0, -1]] = np.where(board.walls[[0, -1]], "-", chars[[0, -1]])
    chars.flat[board.start_indices] = style.start
    chars.flat[board.goal_indices] = style.goal
    return chars


def write(board: Board, style: MazeStyle) -> str:
    rows = np.ascontiguousarray(draw(board, style)).view(f"U{board.shape[1]}")
    return "\n".join(rows.ravel().tolist()) + "\n"


def _is_title(line: str, source: Source) -> bool:
    """Whether a line is a note, or holds a real word."""
    line = line[:2000].strip().upper()
    known = _KNOWN | set("".join(source.symbols.of_cells).upper())
    words = [set(word) for word in re.findall(r"[^\W\d_]{3,}", line)]
    return line.startswith("//") or any(len(word) > 2 and word - known for word in words)


def _refuse_lattice(lines: Lines, source: Source) -> None:
    if not set(BORDER) & set("".join(source.symbols.of("wall"))):
        for number, line in lines[1:-1]:
            if re.search(r"\+-+\+|\+ +\+", line):
                raise source.error(
                    number,
                    "this maze draws its walls between the cells, and here a wall is a cell; "
                    "to count every character as a cell, add --symbols 'wall=+-|'",
                )


def _alphabet(lines: Lines, source: Source) -> dict[str, str]:
    """The meaning of each character that the maze holds, as far as it has one."""
    present = sorted(set().union(*(line for _, line in lines)))
    own = {char: name for symbol, name in source.symbols.of_cells.items() for char in symbol}
    meanings = {c: name for c in present if (name := own.get(c) or own.get(c.swapcase()))}
    free = {char.upper() for char in present if char not in meanings}

    known = dict.fromkeys(OPEN, "open") | dict.fromkeys(BORDER, "wall")
    if {"%", "P", "."} <= free:  # Pac-Man: food is the goal; ghosts and capsules are not in the way
        known |= {"%": "wall", "P": "start", ".": "goal", "G": "open", "O": "open"}
    elif wall := next((char for char in WALLS if char in free), None):
        known |= dict.fromkeys(_BLOCKS.replace("░", "") if wall in _BLOCKS else "", "wall")
        known |= {wall: "wall"}
    for name, candidates in (("start", STARTS), ("goal", GOALS)):
        found = [char for char in candidates if char in free and char not in known]
        if found and name not in meanings.values():
            known[found[0]] = name
    return {char: known[char.upper()] for char in present if char.upper() in known} | meanings


def _rows(lines: Lines, meanings: dict[str, str]) -> Lines:
    """The lines that are rows. Blank lines and trailing blanks are cells only where they can be."""
    filled = [(number, line.rstrip()) for number, line in lines if line.strip()]
    width = max(len(line) for _, line in filled)
    last_column = {line[width - 1 :] or " " for _, line in filled}
    lengths = {len(line) for _, line in lines if line.strip()}
    has_blank_row = any(line.isspace() and {len(line)} == lengths for _, line in lines)
    if not has_blank_row and all(meanings.get(char, "open") != "open" for char in last_column):
        return filled  # closed on the right, so no blank beyond it can matter
    if len(lengths) == 1 and "." not in meanings:
        width = lengths.pop()
    return [(n, line[:width]) for n, line in lines if line.strip() or len(line) == width]


def _warn_of_traps(lines: Lines, meanings: dict[str, str], source: Source) -> None:
    """Speak up about blanks and blank lines that may not mean what they are read as."""
    walls = "".join(char for char, meaning in meanings.items() if meaning == "wall")
    gaps = [pair for pair in itertools.pairwise(lines) if pair[1][0] > pair[0][0] + 1]
    if 0 < len(gaps) < len(lines) - 1:
        (number, above), (_, below) = gaps[0]
        is_open = " " in lines[0][1].ljust(max(len(line) for _, line in lines))
        if not (above + below).strip(walls):
            source.warn(number + 1, "a second maze seems to begin here; a file holds one board")
        elif "." not in meanings and is_open:
            source.warn(number + 1, "this blank line is skipped; if it is a row, fill it with '.'")
    if len(lines) > 1 and all(line.startswith("  ") for _, line in lines):
        cause = "every row begins with blanks, which are cells; if they are an indent, remove it"
        source.warn(lines[0][0], cause)


def _refuse_unknown(
    chars: Characters, lines: Lines, meanings: dict[str, str], source: Source
) -> None:
    if (unknown := ~_any_of(chars, [" ", *meanings])).any():
        row, column = divmod(int(unknown.argmax()), chars.shape[1])
        char = quoted(lines[row][1][column])
        lacking = [name for name in ("wall", "start", "goal") if name not in meanings.values()]
        raise source.error(
            lines[row][0],
            f"{char} in column {column + 1} has no meaning in this maze; give it one, "
            f"as in --symbols {[*lacking, 'open'][0]}={char} (of {', '.join(CELL_MEANINGS)})",
        )


def _any_of(chars: Characters, wanted: list[str]) -> Mask:
    return np.isin(chars.view(np.uint32), np.array([ord(c) for c in wanted], dtype=np.uint32))


def _rim(shape: tuple[int, int]) -> Mask:
    rim = np.ones(shape, dtype=bool)
    rim[1:-1, 1:-1] = False
    return rim
