"""Arguments and options that several commands share."""

import re
from collections.abc import Callable
from typing import Any

import click

from jumpgraph.support.choices import COSTS
from jumpgraph.support.errors import BoardError
from jumpgraph.support.files import check_writable
from jumpgraph.support.words import quoted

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


def as_goal(text: str) -> tuple[int, ...]:
    return () if text.strip().lower() == "none" else as_cell(text)


def as_start(text: str) -> tuple[str, tuple[int, ...]]:
    """The name is empty unless one is given, as in B=1,4."""
    name, _, cell = text.rpartition("=")
    if "=" in text and not name.strip():
        raise click.BadParameter(f"{quoted(text)} is not written like 2,3 or B=2,3")
    return name.strip(), as_cell(cell)


def as_setting(text: str) -> tuple[tuple[int, ...], float | None]:
    """A cell and its new number, which is None for a wall."""
    found = re.fullmatch(r"(?i)([^=]+)= *(?:([0-9]{1,18}(?:\.[0-9]+)?)|wall) *", text)
    if not found:
        raise click.BadParameter(f"{quoted(text)} is not written like 2,3=1 or 2,3=wall")
    return as_cell(found[1]), float(found[2]) if found[2] else None


def as_sides(text: Any) -> tuple[int, ...]:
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


def only_once(reason: str, default: Any = None) -> Callable[..., Any]:
    """For an option that may be repeated elsewhere: a second one must not be dropped in silence."""

    def the_one(context: object, option: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise click.UsageError(f"{reason}; give {option.opts[0]} only once")
        return values[0] if values else default

    return the_one


def combined(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def output_option(what: str, *, required: bool = False) -> Decorator:
    """The file is checked as the command line is parsed, and so before any work."""
    return click.option(
        "-o", "--output", type=_as_output, metavar="FILE", required=required, help=what
    )


def _as_output(text: str) -> str:
    if text not in ("", "-"):
        check_writable(text)
    return text


def symbols_option(what: str) -> Decorator:
    return click.option("--symbols", type=as_symbols, metavar="LIST", help=what)


def player_option(what: str) -> Decorator:
    return click.option("--player", metavar="NAME", help=what)


to_file_option = output_option("Write here, in the format of the extension.  [default: stdout]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help="Repeat an earlier run."
)
cost_option = click.option(
    "--cost",
    type=choice(COSTS),
    help="What a move costs: 1, or its length times the price of its landing.  "
    "[default: length on a board with its own costs; else moves]",
)
order_option = click.option(
    "--order", metavar="UDLR", help="The order in which directions are tried."
)
title_option = click.option("--title", metavar="TEXT", help="The heading of each page.")
