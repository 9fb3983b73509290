"""From a file or a text to its Boards."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, TypedDict, Unpack

from jumpgraph.arguments import checked_moves
from jumpgraph.board import Board, CellLike
from jumpgraph.formats import board_json, npy
from jumpgraph.formats.building import build_board
from jumpgraph.formats.changes import Changes
from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.digit_mazes import about_numbers
from jumpgraph.formats.legend import Legend, find_legend
from jumpgraph.formats.marks import Roles
from jumpgraph.formats.source import Doubts, Source
from jumpgraph.formats.symbols import CELL_MEANINGS, Symbols, SymbolsLike, parse_symbols
from jumpgraph.formats.table import FileKind, Table, Tables
from jumpgraph.formats.task import Task, task_in
from jumpgraph.formats.text.blocks import clear_block, only_lines
from jumpgraph.formats.text.layouts import tables_in
from jumpgraph.support.choices import BOARD_FORMATS, check_choice
from jumpgraph.support.errors import BoardError, BoardWarning
from jumpgraph.support.files import FilePath
from jumpgraph.support.words import counted, quoted, shape_name

_PICTURE = re.compile(rb"(?s)\x89PNG|BM.{4}\0{4}|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP")
_NAMES = {
    FileKind.CONTEST: "contest format",
    FileKind.MOVING_AI: "MovingAI map",
    FileKind.JSON: "jumpgraph JSON",
    FileKind.NPY: "numpy array",
    FileKind.PICTURE: "picture",
    FileKind.ROOMS: "maze with thin walls",
}


class Options(TypedDict, total=False):
    """How to read a file. `moves`, `starts` and `goals` replace the file's own."""

    format: str | None
    symbols: SymbolsLike
    header: bool | None
    lines: tuple[int, int] | None
    moves: str | Iterable[CellLike] | None
    starts: Iterable[CellLike] | None
    goals: Iterable[CellLike] | None


@dataclass(frozen=True)
class Reading:
    """A board, and how its file was understood."""

    board: Board
    name: str
    number: int  # of the board in its file, from 1
    description: str
    changes: list[str]  # by the user, in words
    doubts: Doubts
    roles: Roles  # of the marks in the file
    symbols: Symbols  # as the user gave them
    task: Task | None  # if the file sets one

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
        "contest", "grid", "maze", "rooms", "json", "npy" or "picture", to settle the format;
        "costs", to read the numbers as prices.
    symbols
        Meanings for marks: "wall=#,goal=x" or {"wall": "#", "goal": "x"}.
    header
        Whether the first row holds sizes or labels, rather than cells.
    lines
        The first and the last line to read, counted from 1.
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
    file: FilePath | BinaryIO,
    number: int | None = None,
    changes: Changes | None = None,
    **options: Unpack[Options],
) -> list[Reading]:
    """The boards of a file or of standard input: all of them, or the one with this number."""
    if not hasattr(file, "read") and not issubclass(type(file), str | os.PathLike):
        raise BoardError(f"a file is named by text or a Path, not {_wrong_type(file)}")
    name = "standard input" if hasattr(file, "read") else str(file)
    try:
        data = file.read() if hasattr(file, "read") else Path(file).read_bytes()
    except OSError as error:
        raise BoardError(f"cannot read {name}: {error.strerror or error}") from None
    source = replace(_source(name, options), changes=changes or Changes())
    return _read(data, source, number)


def load_text(text: str | bytes, **options: Unpack[Options]) -> Reading:
    if not isinstance(text, str | bytes):
        raise BoardError(f"parse_board takes text or bytes, not {_wrong_type(text)}")
    return _only(_read(text, _source("<text>", options)))


def _wrong_type(value: object) -> str:
    return f"{type(value).__name__}; an array goes to Board, and a file's name to read_board"


def _source(name: str, options: Options) -> Source:
    given: dict[str, Any] = dict(options)
    given |= {key: list(cells) for key, cells in options.items() if isinstance(cells, Iterator)}
    if (format := options.get("format")) is not None:
        given["format"] = str(format).lower()
        check_choice(given["format"], BOARD_FORMATS, "formats", BoardError)
        if given["format"] == "costs":
            given |= {"format": None, "has_prices": True}
    if options.get("moves") is not None:
        given["moves"] = checked_moves(given["moves"])
    if unknown := given.keys() - {*Options.__annotations__, "has_prices"}:
        check_choice(min(unknown), Options.__annotations__, "options", BoardError)
    if (lines := options.get("lines")) is not None:
        is_pair = isinstance(lines, tuple | list) and [*map(type, lines)] == [int, int]
        if not (is_pair and 1 <= lines[0] <= lines[1]):
            raise BoardError("--lines takes a first and a last line, counted from 1")
    given["symbols"] = parse_symbols(options.get("symbols"))
    return Source(name, **given)


def _read(data: str | bytes, source: Source, wanted: int | None = None) -> list[Reading]:
    """If a text cannot be read, but one clear block of it can, the error says so."""
    try:
        return list(_readings(data, source, wanted))
    except BoardError as error:
        if source.lines or wanted or _binary_format(data):
            raise
        try:
            block = clear_block(tidy(data if isinstance(data, str) else decode(data, source)))
            inside = block and next(_readings(data, replace(source, lines=block.lines)), None)
        except BoardError:
            raise error from None
        if not (block and inside):
            raise
        advice = "add --lines {}-{}".format(*block.lines)
        found = f"a board of {shape_name(inside.board.shape)}"
        if block.is_announced or "--" in error.args[0]:  # what was said may well be the cause
            raise BoardError(f"{error.args[0]}. To read only {found}, {advice}") from None
        cause = f"{found} begins here, but the lines round it fit no header; to skip them, {advice}"
        raise source.error(block.lines[0], cause) from None


def _readings(data: str | bytes, source: Source, wanted: int | None = None) -> Iterator[Reading]:
    found = _tables(data, source)
    count = len(found.sound)
    if found.fault and not (wanted and wanted <= count):
        raise found.fault
    if wanted and wanted > count:
        raise source.error(
            None, f"there is no board {wanted:,}; it holds {counted(count, 'board')}"
        )
    if found.fault:
        found = found.doubting((f"{found.fault}; board {wanted:,} comes before that",))

    for number in [wanted] if wanted else range(1, count + 1):
        table = found.sound[number - 1]
        own = replace(source, name=f"{source.name}, board {number}") if count > 1 else source
        legend = find_legend(table, own)
        board, changes, doubts = build_board(table, legend, own)
        doubts += about_numbers(table, legend.roles, board, own)
        yield Reading(
            board=board,
            name=source.name,
            number=number,
            description=_description(table, legend, own),
            changes=changes,
            doubts=table.doubts + legend.doubts + doubts,
            roles=legend.roles,
            symbols=source.symbols,
            task=found.task,
        )


def _tables(data: str | bytes, source: Source) -> Tables:
    """Hand a file to the reader that its first bytes, or the user, ask for."""
    format = source.format or _binary_format(data)
    if format in ("npy", "picture"):
        if source.lines:
            raise source.error(None, "--lines is for text, and this file is not")
        return Tables(
            [_binary_table(data.encode() if isinstance(data, str) else data, format, source)]
        )
    text = only_lines(tidy(data if isinstance(data, str) else decode(data, source)), source)
    if not text or text.isspace():
        raise source.error(None, "the file is empty")
    if format == "json" or (format is None and board_json.looks_like_json(text)):
        return Tables([board_json.read(text, source)])
    return replace(tables_in(text, source), task=task_in(text, source))


def _binary_format(data: str | bytes) -> str | None:
    if isinstance(data, str):
        return None
    return "npy" if data.startswith(npy.MAGIC) else "picture" if _PICTURE.match(data) else None


def _binary_table(data: bytes, format: str, source: Source) -> Table:
    if format == "npy":
        return npy.read(data, source)
    from jumpgraph.formats.pictures import files as pictures

    return pictures.read(data, source)


def _description(table: Table, legend: Legend, source: Source) -> str:
    numbers = "terrain" if source.has_prices else "maze" if legend.is_maze else "jump board"
    is_in_doubt = table.kind in (FileKind.ROWS, FileKind.NPY) or source.has_prices
    names = filter(None, [numbers if is_in_doubt else None, _NAMES.get(table.kind)])
    roles = legend.roles
    marks_of = {role: sorted(m for m in roles if roles[m] == role) for role in CELL_MEANINGS}
    used = [" ".join([role, *map(quoted, marks)]) for role, marks in marks_of.items() if marks]
    return ", ".join([*names, *table.layout, *used])


def _only(readings: list[Reading]) -> Reading:
    if len(readings) > 1:
        raise BoardError(f"{readings[0].name} holds {len(readings):,} boards; use read_boards")
    return readings[0]


def doubts_of(readings: list[Reading]) -> list[str]:
    return list(dict.fromkeys(doubt for reading in readings for doubt in reading.doubts))


def _warned(readings: list[Reading]) -> list[Board]:
    for doubt in doubts_of(readings):
        warnings.warn(doubt, BoardWarning, stacklevel=3)
    return [reading.board for reading in readings]
