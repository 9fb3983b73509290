"""From a Board to a file, in a format that loses none of it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from jumpgraph.board import Board, HasBoard, board_of
from jumpgraph.formats import board_json
from jumpgraph.formats.as_text import contest_text, draw, grid_text, maze_text
from jumpgraph.formats.reading import load_text
from jumpgraph.formats.rooms import rooms_text
from jumpgraph.formats.symbols import CELL_MEANINGS, MazeStyle, SymbolsLike, parse_symbols
from jumpgraph.support.choices import check_choice
from jumpgraph.support.errors import BoardError
from jumpgraph.support.files import FilePath, check_writable, replacing, write_text
from jumpgraph.support.words import listed

_BY_EXTENSION = {
    ".in": "contest",
    ".csv": "grid",
    ".tsv": "grid",
    ".grid": "grid",
    ".maze": "maze",
    ".rooms": "rooms",
    ".json": "json",
    ".npy": "npy",
    ".png": "picture",
    ".bmp": "picture",
}
_WRITTEN = dict.fromkeys(_BY_EXTENSION.values())
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_SAVE_AS_TEXT = "save it as .txt, and give that to puzzle print, plot or export"
_VISIBLE = MazeStyle(open=".")  # blanks at the edge would not survive an editor


def write_board(
    board: Board | HasBoard,
    path: FilePath,
    *,
    format: str | None = None,
    style: SymbolsLike | MazeStyle = None,
) -> None:
    """Save a board so that `read_board` gives it back exactly, or refuse with what would be lost.

    Without `format`, the extension decides: .in is contest; .csv, .tsv and .grid are grid; .maze,
    .rooms, .json and .npy are what they say; .png and .bmp are a picture of a maze. Any other gets
    the first of contest, maze, grid, rooms and json that holds the board. `style` gives a maze's
    characters, as in "wall=@,start=I".

    >>> from jumpgraph import read_board
    >>> board = Board([[1, 1, 0]], starts=[(0, 1)], moves="queen")
    >>> write_board(board, folder / "board.json")
    >>> read_board(folder / "board.json") == board
    True
    """
    board = board_of(board)
    if not isinstance(style, MazeStyle | None):
        style = parse_symbols(style).applied_to(_VISIBLE)
    suffix = Path(path).suffix.lower()
    format = format or format_for(path)
    if format == "npy":
        _check_npy(board)
        with replacing(path) as file:
            np.save(file, board.jumps.astype(np.min_scalar_type(board.jumps.max())))
    elif format == "picture":
        with replacing(path) as file:
            file.write(_picture(board, suffix))
    else:
        write_text(path, [format_board(board, format, style, _SEPARATORS.get(suffix, " "))])


def usual_text(board: Board, usual: str | None = None, style: MazeStyle | None = None) -> str:
    """A board in the `usual` format of whatever made it or, if that would lose some, in any."""
    try:
        return format_board(board, usual, style)
    except BoardError:
        if style:
            raise
        return format_board(board)


def save_board(
    board: Board, path: FilePath, usual: str | None = None, style: MazeStyle | None = None
) -> None:
    """In the format that the extension asks for, or else as `usual_text`."""
    if format_for(path):
        write_board(board, path, style=style)
    else:
        write_text(path, [usual_text(board, usual, style)])


def check_board_file(path: FilePath, sample: Board | None = None) -> None:
    """Refuse a file that cannot be written, or whose format cannot hold a board like `sample`."""
    check_writable(path)
    if (format := format_for(path)) == "npy" and sample:
        _check_npy(sample)
    elif format == "picture" and sample:
        _picture(sample, ".png")
    elif format and sample:
        format_board(sample, format)


def check_file_for_several(path: FilePath) -> None:
    if format_for(path):
        raise BoardError(f"a {Path(path).suffix} file holds one board; save several as .txt")


def _check_npy(board: Board) -> None:
    if lost := board.differences(Board(board.jumps, starts=[(0,) * len(board.shape)])):
        raise _loss("npy", lost)


def _picture(board: Board, suffix: str) -> bytes:
    from jumpgraph.formats.pictures import files as pictures

    if len(board.shape) != 2 or not board.is_maze:
        raise BoardError(f"only a flat maze is saved as a picture; {_SAVE_AS_TEXT}")
    data = pictures.encoded(board, suffix)
    try:
        lost = board.differences(load_text(data).board)
    except BoardError:  # there is no start, or a goal covers it
        lost = ["starts"]
    if lost:
        raise _loss("picture", lost)
    return data


def format_for(path: FilePath) -> str | None:
    """The format that a file's extension asks for, if it asks for one."""
    suffix = Path(path).suffix.lower()
    if suffix in (".pdf", ".svg", ".gif", ".html", ".graphml", ".xlsx"):
        raise BoardError(f"a board is not saved as {suffix}; {_SAVE_AS_TEXT}")
    return _BY_EXTENSION.get(suffix)


def format_board(
    board: Board, format: str | None = None, style: MazeStyle | None = None, separator: str = " "
) -> str:
    """A board as text. It is read back first, which is what proves that nothing is lost."""
    if format is not None:
        check_choice(format, _WRITTEN, "formats", BoardError)
    lost: list[str] = []
    for name in [format] if format else _formats_for(board, style):
        if name == "json":
            return board_json.write(board)
        lost = ["shape"]
        if board.costs is not None:  # and there is no need to write it all to see that
            lost = ["costs"]
        elif board.ways_out and name != "rooms":
            lost = ["exits"]
        elif name == "contest" or len(board.shape) == 2:
            doubted = []  # right, but read back with a warning
            for text in _ways_to_write(board, name, style, separator):
                lost, warns = _read_back(board, text, style if name == "maze" else None)
                if not lost and not warns:
                    return text
                doubted += [] if lost else [text]
            if doubted:
                return doubted[0]
    raise _loss(str(format), lost)


def _formats_for(board: Board, style: MazeStyle | None) -> list[str]:
    if board.ways_out:
        return ["rooms", "json"]
    return ["maze" if style else "contest", "maze", "grid", "json"]


def _ways_to_write(
    board: Board, name: str, style: MazeStyle | None, separator: str
) -> Iterator[str]:
    if name == "contest":
        yield contest_text(board)
    elif name == "rooms":
        yield rooms_text(board)
    elif name == "maze":
        yield maze_text(board, style or _VISIBLE)
    else:
        yield grid_text(board, separator)
        yield grid_text(board, separator, size_line=True)  # where the rows alone would mislead
        yield grid_text(board, separator, circled=True)  # where they look like a maze in digits
        if board.is_maze and separator != " ":
            yield "".join(separator.join(row) + "\n" for row in draw(board, _VISIBLE))
        if separator != " ":  # where a size line would look like a row: labels, as pandas writes
            heading = separator.join(map(str, range(board.shape[1])))
            rows = [("", heading), *enumerate(grid_text(board, separator).splitlines())]
            yield "".join(f"{label}{separator}{row}\n" for label, row in rows)


def _read_back(board: Board, text: str, style: MazeStyle | None) -> tuple[list[str], bool]:
    """What of the board a reader, told of any style, would not get back; and whether it warns."""
    symbols = {key: getattr(style, key) for key in CELL_MEANINGS if style}
    symbols |= {"border": style.border_marks} if style and style.border_marks != "-|" else {}
    parse_symbols(symbols)  # one character with two meanings is the style's fault
    try:
        reading = load_text(text, format="maze" if style else None, symbols=symbols)
    except BoardError:
        return ["shape"], False
    return board.differences(reading.board), bool(reading.doubts)


def _loss(format: str, lost: list[str]) -> BoardError:
    return BoardError(f"the {format} format would lose this board's {listed(lost)}; use json")
