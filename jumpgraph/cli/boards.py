"""How commands take boards: the argument, its options, and the reading of one file or many."""

import functools
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from jumpgraph.cli.options import (
    Command,
    as_goal,
    as_setting,
    as_start,
    choice,
    combined,
    numbers_parser,
    symbols_option,
)
from jumpgraph.cli.output import remark
from jumpgraph.moves import RULES
from jumpgraph.support import progress
from jumpgraph.support.choices import BOARD_FORMATS
from jumpgraph.support.errors import BoardError
from jumpgraph.support.files import refuse_overwriting
from jumpgraph.support.json_documents import Document
from jumpgraph.support.words import printable

if TYPE_CHECKING:
    from jumpgraph.board import Board
    from jumpgraph.formats.reading import Reading


_OPTIONS = (
    "number",
    "format",
    "moves",
    "symbols",
    "header",
    "lines",
    "starts",
    "goals",
    "settings",
)

reading_options = combined(
    click.option(
        "--board",
        "number",
        type=click.IntRange(min=1),
        metavar="N",
        help="Take only this board of a file that holds several, counting from 1.",
    ),
    click.option(
        "--input-format",
        "format",
        type=choice(BOARD_FORMATS),
        help="Read BOARD as this, whatever it looks like. With costs, its numbers are prices.",
    ),
    click.option(
        "--moves", type=choice(tuple(RULES)), help="The move rule.  [default: the file's, or rook]"
    ),
    symbols_option("Meanings for marks, as in wall=#,open=.,start=S,goal=G."),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether the first row holds sizes or labels, rather than cells.",
    ),
    click.option(
        "--lines",
        type=numbers_parser("-–:", "2-6"),
        metavar="FIRST-LAST",
        help="Read only these lines of the file, counting from 1.",
    ),
    click.option(
        "--start",
        "starts",
        type=as_start,
        metavar="[NAME=]CELL",
        multiple=True,
        help="Start a player here, as in 2,3. Repeatable; replaces the file's. "
        "B=2,3 moves only that player.",
    ),
    click.option(
        "--goal",
        "goals",
        type=as_goal,
        metavar="CELL",
        multiple=True,
        help="Put a goal here, or say none. Repeatable; replaces the file's.",
    ),
    click.option(
        "--set",
        "settings",
        type=as_setting,
        metavar="CELL=NUMBER",
        multiple=True,
        help="Change a jump or, on a terrain, a price, as in 2,3=1 or 2,3=wall. Repeatable.",
    ),
)


def read_all(file: str, arguments: dict[str, Any]) -> "list[Reading]":
    """Read a file as the values of `reading_options` say, and print its doubts."""
    from jumpgraph.formats.changes import Changes
    from jumpgraph.formats.reading import doubts_of, load

    options: Any = {name: arguments[name] for name in _OPTIONS}
    moved = [(name, cell) for name, cell in options["starts"] if name]
    options["changes"] = Changes(options.pop("settings"), moved)
    options["starts"] = [cell for name, cell in options["starts"] if not name] or None
    if () in options["goals"] and any(options["goals"]):
        raise click.UsageError("--goal none does not go with another --goal")
    options["goals"] = list(filter(None, options["goals"])) if options["goals"] else None
    if arguments.get("scenarios"):  # which bring their own ends
        options |= {"starts": [], "goals": []}
    if file == "-" and sys.stdin is None:
        raise BoardError("standard input is closed")
    source = sys.stdin.buffer if file == "-" else file
    refuse_overwriting(source, arguments.get("output"))
    readings = load(source, **options)
    for doubt in doubts_of(readings):
        remark(f"Warning: {doubt}")
    return readings


def read_one(file: str, arguments: dict[str, Any]) -> "Reading":
    first, *more = read_all(file, arguments)
    if more:
        count = 1 + len(more)
        raise BoardError(f"{first.name} holds {count:,} boards; pick one with --board 1 to {count}")
    return first


def takes_board(command: Command) -> Command:
    """Give a command BOARD and its options. The command receives the Reading."""

    @click.argument("board")
    @reading_options
    @functools.wraps(command)
    def with_reading(board: str, **arguments: Any) -> None:
        command(read_one(board, arguments), **_own(arguments))

    return with_reading


class Batch:
    """The boards of some files, read one file at a time. A bad file is reported and passed over."""

    def __init__(self, files: Sequence[str], arguments: dict[str, Any]) -> None:
        self._files = files
        self._arguments = arguments
        self.has_failed = False
        self._only_file = read_all(files[0], arguments) if len(files) == 1 else None

    @property
    def single(self) -> "Reading | None":
        """The board, if there is just one."""
        return self._only_file[0] if self._only_file and len(self._only_file) == 1 else None

    def answers(
        self, answer: "Callable[[Iterable[Board]], Iterator[Document]]"
    ) -> Iterator[Document]:
        """The answer for each board, after the name of its file and its number there."""
        unanswered: deque[tuple[Document, str, float]] = deque()  # `answer` may read ahead

        def boards() -> "Iterator[Board]":
            for reading, share in self._readings():
                place = {"file": reading.name, "board": reading.number}
                unanswered.append((place, printable(reading.title), share))
                yield reading.board

        rows = answer(boards())
        while True:
            with nullcontext() if self.single else progress.quietly():
                if (row := next(rows, None)) is None:
                    return
            place, title, share = unanswered.popleft()
            progress.report("Boards", share, title)
            yield place | row

    def _readings(self) -> "Iterator[tuple[Reading, float]]":
        """Each with the share of the work that comes before it."""
        for place, file in enumerate(self._files):
            readings = self._only_file or self._read(file)
            for done, reading in enumerate(readings):
                yield reading, (place + done / len(readings)) / len(self._files)

    def _read(self, file: str) -> "list[Reading]":
        try:
            return read_all(file, self._arguments)
        except BoardError as error:
            remark(f"Error: {error}")
            self.has_failed = True
            return []


def takes_boards(command: Command) -> Command:
    """Give a command BOARD... and its options. The command receives a Batch."""

    @click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
    @reading_options
    @functools.wraps(command)
    def with_batch(boards: tuple[str, ...], **arguments: Any) -> None:
        batch = Batch(boards, arguments)
        command(batch, **_own(arguments))
        if batch.has_failed:
            raise click.exceptions.Exit(1)

    return with_batch


def _own(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name not in _OPTIONS}
