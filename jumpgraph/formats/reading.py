"""From a file or a text to a Board: find the format, read it, and apply the user's options."""

import io
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, TypedDict, Unpack

import numpy as np

from jumpgraph.board import Board, CellLike
from jumpgraph.choices import BOARD_FORMATS, check_choice
from jumpgraph.errors import BoardError, BoardWarning
from jumpgraph.files import FilePath
from jumpgraph.formats import board_json, encoding, maze, npy, numeric
from jumpgraph.formats.source import Draft, Source
from jumpgraph.formats.symbols import MazeStyle, SymbolsLike, parse_symbols

_HEAD = 2**16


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
    description: str
    warnings: tuple[str, ...]
    style: MazeStyle

    @property
    def title(self) -> str:
        """The file's name without its folders, for a page that may be passed on."""
        return Path(self.name).name


def read_board(path: FilePath, **options: Unpack[Options]) -> Board:
    """Read a board or a maze from a file, in whichever format its content shows.

    Raises BoardError with the file, line and cause; doubts are issued as BoardWarning.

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
    return _warned(load(path, **options))


def parse_board(text: str | bytes, **options: Unpack[Options]) -> Board:
    r"""Read a board from a file's content. The options are those of `read_board`.

    >>> parse_board("2 1 1\n1 G 2").goals
    ((1, 1),)
    """
    return _warned(load_text(text, **options))


def load(path: FilePath, **options: Unpack[Options]) -> Reading:
    try:
        with Path(path).open("rb") as file:
            return load_stream(file, str(path), **options)
    except OSError as error:
        raise BoardError(f"cannot read {path}: {error.strerror or error}") from None


def load_text(text: str | bytes, **options: Unpack[Options]) -> Reading:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return load_stream(io.BytesIO(data), "<text>", **options)


def load_stream(file: BinaryIO, name: str, **options: Unpack[Options]) -> Reading:
    for option in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {option!r}")
    format = options.get("format")
    if format is not None:
        check_choice(format := format.lower(), BOARD_FORMATS, "formats", BoardError)
    symbols = parse_symbols(options.get("symbols"))
    source = Source(name, format, symbols, options.get("header"), options.get("moves"))
    draft = _draft(file, source)
    if symbols.of_cells and draft.format not in ("grid", "maze"):
        draft = _with_symbols(draft, source)
    board = _board(draft, source, options)
    style = (draft.style or MazeStyle()).restyled(parse_symbols(_marks_to_draw(source)))
    return Reading(board, name, draft.description, tuple(source.warnings), style)


def _draft(file: BinaryIO, source: Source) -> Draft:
    head = file.read(_HEAD)
    if source.format == "npy" or (source.format is None and head.startswith(npy.MAGIC)):
        return npy.read(head, file, source)
    codec = encoding.find_encoding(head, source)
    if len(head) == _HEAD:
        numeric.refuse_huge(head.decode(codec, errors="replace"), source)
    text = encoding.tidy(encoding.decode(head + file.read(), codec, source))
    if not text or text.isspace():
        raise source.error(None, "the file is empty")
    if source.format == "json" or (source.format is None and board_json.looks_like_json(text)):
        return board_json.read(text, source)
    if source.format == "maze" or (source.format is None and maze.looks_like_maze(text, source)):
        return maze.read(text, source)
    return numeric.read(text, source)


def _with_symbols(draft: Draft, source: Source) -> Draft:
    """In formats without marks, a number can still be said to be a wall, a goal and so on."""
    if draft.walls is not None or draft.jumps.dtype.kind == "f" or draft.jumps.min() < 0:
        source.warn(None, f"--symbols is ignored for this file ({draft.description})")
        return draft
    marked = numeric.with_symbols(draft.jumps, source)
    starts = marked.starts if marked.starts is not None else draft.starts
    return replace(marked, format=draft.format, description=draft.description, starts=starts)


def _marks_to_draw(source: Source) -> dict[str, str]:
    return {name: symbol for name, symbol in reversed(source.symbols.pairs) if not symbol.isdigit()}


def _board(draft: Draft, source: Source, options: Options) -> Board:
    starts, goals = options.get("starts"), options.get("goals")
    if starts is None:
        starts = draft.starts
    if starts is None and draft.walls is not None and draft.walls.flat[0]:
        source.warn(None, "no start is marked and the first cell is a wall; name one with --start")
        starts = ()
    try:
        return Board(
            draft.jumps,
            starts=np.zeros((1, draft.jumps.ndim), dtype=int) if starts is None else starts,
            goals=draft.goals if goals is None else goals,
            walls=draft.walls,
            moves=source.moves or draft.moves,
        )
    except BoardError as error:
        raise source.error(None, str(error)) from None


def _warned(reading: Reading) -> Board:
    for warning in reading.warnings:
        warnings.warn(warning, BoardWarning, stacklevel=3)
    return reading.board
