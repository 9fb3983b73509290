"""The characters of a maze in the terminal: those of its own file, and those of a search."""

from jumpgraph.formats.marks import BORDER
from jumpgraph.formats.reading import Reading
from jumpgraph.formats.symbols import Symbols
from jumpgraph.support.maze_style import MazeStyle


def style_of(reading: Reading) -> MazeStyle:
    """A maze is drawn with its own characters, as far as they can be told from a search's."""
    board = reading.board
    taken = BORDER + MazeStyle.path + MazeStyle.dead_end + "".join(reading.symbols.of("border"))
    drawn = {
        role: mark
        for mark, role in sorted(reading.roles.items(), reverse=True)
        if role != "open" and len(mark) == 1 and mark not in taken
        if mark.isprintable() and not mark.isnumeric()
    }
    has_lines = any(reading.roles.get(mark) == "wall" for mark in BORDER) and len(board.shape) == 2
    is_closed = has_lines and board.walls[[0, -1]].all() and board.walls[:, [0, -1]].all()
    said = Symbols(tuple(pair for pair in reading.symbols.pairs if not pair[1].isdecimal()))
    return said.applied_to(MazeStyle(**drawn, border=bool(is_closed)))


def state_marks(style: MazeStyle) -> dict[str, str]:
    """The mark of each state. One that looks like a wall, the start or the goal gives way."""
    marks = {
        "frontier": "o",
        "expanded": ":",
        "stuck": "!",
        "dead_end": style.dead_end,
        "path": style.path,
    }
    border = style.border_marks if style.border else ""
    taken = (style.wall + style.start + style.goal + border).lower()
    spare = (char for char in "~*+^=?&" if char not in taken and char not in marks.values())
    marks = {state: next(spare) if mark.lower() in taken else mark for state, mark in marks.items()}
    return marks | {"trail": marks["path"]}
