"""Arguments and options that several commands share."""

import functools
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from jumpgraph.choices import BOARD_FORMATS, MOVE_RULES
from jumpgraph.cli.output import remark
from jumpgraph.errors import BoardError
from jumpgraph.files import refuse_overwriting
from jumpgraph.words import quoted

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Options, Reading

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def numbers_parser(separators: str, example: str) -> Callable[[Any], tuple[int, ...]]:
    def parse(text: Any) -> tuple[int, ...]:
        parts = re.split(rf"\s*[{separators}]\s*", str(text).strip("() "))
        if not all(re.fullmatch(r"-?[0-9]{1,20}", part) for part in parts):
            raise click.BadParameter(f"{quoted(str(text))} is not written like {example}")
        return tuple(map(int, parts))

    return parse


as_cell = numbers_parser(",", "2,3")


def as_shape(text: Any) -> tuple[int, ...]:
    sides = numbers_parser("xX×", "7x7 or 4x4x4")(text)
    return sides * 2 if len(sides) == 1 else sides


def as_symbols(text: str) -> str:
    from jumpgraph.formats.symbols import parse_symbols

    try:
        parse_symbols(text)
    except BoardError as error:
        raise click.BadParameter(str(error)) from None
    return text


def choice(names: tuple[str, ...]) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def combined(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def output_option(what: str, *, required: bool = False) -> Decorator:
    return click.option("-o", "--output", metavar="FILE", required=required, help=what)


def symbols_option(what: str) -> Decorator:
    return click.option("--symbols", type=as_symbols, metavar="LIST", help=what)


def player_option(what: str) -> Decorator:
    return click.option("--player", metavar="NAME", help=what)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Repeat an earlier run."
)

reading_options = combined(
    click.option(
        "--input-format",
        "format",
        type=choice(BOARD_FORMATS),
        help="Read BOARD as this, whatever it looks like.",
    ),
    click.option("--moves", type=choice(MOVE_RULES), help="The move rule.  [default: rook]"),
    symbols_option("Meanings for marks, as in wall=#,open=.,start=S,goal=G."),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether a grid's first row holds sizes or labels, rather than cells.",
    ),
    click.option(
        "--start",
        "starts",
        type=as_cell,
        metavar="CELL",
        multiple=True,
        help="Start a player here, as in 2,3. Repeatable; replaces the file's.",
    ),
    click.option(
        "--goal",
        "goals",
        type=as_cell,
        metavar="CELL",
        multiple=True,
        help="Put a goal here. Repeatable; replaces the file's.",
    ),
)


def read(file: str, arguments: dict[str, Any]) -> "Reading":
    """Read BOARD as the values of `reading_options` say, and print any warnings."""
    from jumpgraph.formats.reading import load, load_stream

    options: Options = {
        "format": arguments["format"],
        "moves": arguments["moves"],
        "symbols": arguments["symbols"],
        "header": arguments["header"],
        "starts": arguments["starts"] or None,
        "goals": arguments["goals"] or None,
    }
    if file != "-":
        refuse_overwriting(file, arguments.get("output"))
        reading = load(file, **options)
    elif sys.stdin is None:
        raise BoardError("standard input is closed")
    else:
        reading = load_stream(sys.stdin.buffer, "standard input", **options)
    for warning in reading.warnings:
        remark(f"Warning: {warning}")
    return reading


def takes_board(command: Command) -> Command:
    """Give a command BOARD and its options. The command receives the Reading."""

    @click.argument("board")
    @reading_options
    @functools.wraps(command)
    def with_reading(board: str, **arguments: Any) -> None:
        reading = read(board, arguments)
        for name in ("format", "moves", "symbols", "header", "starts", "goals"):
            del arguments[name]
        command(reading, **arguments)

    return with_reading
