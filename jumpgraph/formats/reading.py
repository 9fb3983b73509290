"""From a file or a text to its Boards."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, TypedDict, Unpack

from jumpgraph.board import Board, CellLike
from jumpgraph.formats import board_json, npy
from jumpgraph.formats.building import build_board
from jumpgraph.formats.layouts import tables_in
from jumpgraph.formats.legend import find_legend
from jumpgraph.formats.marks import BORDER
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import CELL_MEANINGS, MazeStyle, Symbols, SymbolsLike, parse_symbols
from jumpgraph.formats.table import Legend, Table
from jumpgraph.formats.text import decode, tidy
from jumpgraph.support.choices import BOARD_FORMATS, check_choice
from jumpgraph.support.errors import BoardError, BoardWarning
from jumpgraph.support.files import FilePath
from jumpgraph.support.words import counted, quoted


class Options(TypedDict, total=False):
    """How to read a file. `moves`, `starts` and `goals` replace the file's own."""

    format: str | None
    symbols: SymbolsLike
    header: bool | None
    moves: str | None
    starts: Iterable[CellLike] | None
    goals: Iterable[CellLike] | None


@dataclass(frozen=True)
class Reading:
    """A board, how its file was understood, and how to draw it if it is a maze."""

    board: Board
    name: str
    number: int  # of the board in its file, from 1
    description: str
    warnings: tuple[str, ...]
    style: MazeStyle

    @property
    def title(self) -> str:
        """The file's name without its folders, for a page that may be passed on."""
        return Path(self.name).name


def read_board(path: FilePath, **options: Unpack[Options]) -> Board:
    """Read a board or a maze from a file, in whichever format its content shows.

    Raises BoardError with the file, line and cause; doubts are issued as BoardWarning. For a file
    of several boards, use `read_boards`.

    Parameters
    ----------
    format
        "contest", "grid", "maze", "json" or "npy", to settle the format.
    symbols
        Meanings for marks: "wall=#,goal=x" or {"wall": "#", "goal": "x"}.
    header
        Whether the first row of a grid holds sizes or labels, rather than cells.
    moves, starts, goals
        As for Board. They replace the file's own.

    Examples
    --------
    >>> read_board("examples/tie.txt")
    <Board 5×5, 3 players, 1 goal, rook moves>
    """
    return _warned([_only(load(path, **options))])[0]


def read_boards(path: FilePath, **options: Unpack[Options]) -> list[Board]:
    r"""Read every board in a file. The options are those of `read_board`.

    >>> _ = (folder / "two.txt").write_text("1 3\n1 1 0\n2 3\n2 1 1\n1 1 0\n")
    >>> [board.shape for board in read_boards(folder / "two.txt")]
    [(1, 3), (2, 3)]
    """
    return _warned(load(path, **options))


def parse_board(text: str | bytes, **options: Unpack[Options]) -> Board:
    r"""Read a board from a file's content. The options are those of `read_board`.

    >>> parse_board("2 1 1\n1 G 2").goals
    ((1, 1),)
    """
    return _warned([load_text(text, **options)])[0]


def load(
    file: FilePath | BinaryIO, number: int | None = None, **options: Unpack[Options]
) -> list[Reading]:
    """The boards of a file or of standard input: all of them, or the one with this number."""
    name = "standard input" if hasattr(file, "read") else str(file)
    try:
        data = file.read() if hasattr(file, "read") else Path(file).read_bytes()
    except OSError as error:
        raise BoardError(f"cannot read {name}: {error.strerror or error}") from None
    return list(_readings(data, _source(name, options), number))


def load_text(text: str | bytes, **options: Unpack[Options]) -> Reading:
    return _only(list(_readings(text, _source("<text>", options))))


def _source(name: str, options: Options) -> Source:
    given: dict[str, Any] = dict(options)
    given |= {key: list(cells) for key, cells in options.items() if isinstance(cells, Iterator)}
    if (format := options.get("format")) is not None:
        given["format"] = format.lower()
        check_choice(given["format"], BOARD_FORMATS, "formats", BoardError)
    given["symbols"] = parse_symbols(options.get("symbols"))
    return Source(name, **given)


def _readings(data: str | bytes, source: Source, wanted: int | None = None) -> Iterator[Reading]:
    tables = _tables(data, source)
    if wanted is not None and wanted > len(tables):
        holds = counted(len(tables), "board")
        raise source.error(None, f"there is no board {wanted:,}; it holds {holds}")
    for number in [wanted] if wanted else range(1, len(tables) + 1):
        name = f"{source.name}, board {number}" if len(tables) > 1 else source.name
        table = tables[number - 1]
        own = replace(source, name=name, warnings=list(source.warnings))
        board = build_board(table, legend := find_legend(table, own), own)
        description = _description(table, legend, source)
        style = _style(board, legend, source)
        yield Reading(board, source.name, number, description, tuple(own.warnings), style)


def _tables(data: str | bytes, source: Source) -> list[Table]:
    is_npy = source.format is None and isinstance(data, bytes) and data.startswith(npy.MAGIC)
    if is_npy or source.format == "npy":
        return [npy.read(data.encode() if isinstance(data, str) else data, source)]
    text = tidy(data if isinstance(data, str) else decode(data, source))
    if not text or text.isspace():
        raise source.error(None, "the file is empty")
    if source.format == "json" or (source.format is None and board_json.looks_like_json(text)):
        return [board_json.read(text, source)]
    return tables_in(text, source)


def _description(table: Table, legend: Legend, source: Source) -> str:
    is_maze = table.format == "grid" and ("open" in legend.values() or not table.has_numbers)
    roles = {role: sorted(m for m in legend if legend[m] == role) for role in CELL_MEANINGS}
    used = [" ".join([role, *map(quoted, marks)]) for role, marks in roles.items() if marks]
    return ", ".join(["maze" if is_maze else table.format, *source.found, *used])


def _style(board: Board, legend: Legend, source: Source) -> MazeStyle:
    """A maze is drawn with its own characters, as far as they can be told from a search's."""
    taken = BORDER + MazeStyle.path + MazeStyle.dead_end + "".join(source.symbols.of("border"))
    drawn = {
        role: mark
        for mark, role in sorted(legend.items(), reverse=True)
        if role != "open" and len(mark) == 1 and mark not in taken
        if mark.isprintable() and not mark.isnumeric()
    }
    has_lines = any(legend.get(mark) == "wall" for mark in BORDER) and len(board.shape) == 2
    is_closed = has_lines and board.walls[[0, -1]].all() and board.walls[:, [0, -1]].all()
    said = Symbols(tuple(pair for pair in source.symbols.pairs if not pair[1].isdecimal()))
    return MazeStyle(**drawn, border=bool(is_closed)).restyled(said)


def _only(readings: list[Reading]) -> Reading:
    if len(readings) > 1:
        raise BoardError(f"{readings[0].name} holds {len(readings):,} boards; use read_boards")
    return readings[0]


def _warned(readings: list[Reading]) -> list[Board]:
    for warning in dict.fromkeys(warning for reading in readings for warning in reading.warnings):
        warnings.warn(warning, BoardWarning, stacklevel=3)
    return [reading.board for reading in readings]
