"""generate board and generate maze."""

from typing import Any

import click

import jumpgraph as jg
from jumpgraph.cli.options import as_sides, choice, seed_option, symbols_option, to_file_option
from jumpgraph.cli.output import chosen_seed, say_or_save
from jumpgraph.formats.symbols import LESSON
from jumpgraph.support.choices import PLACEMENTS


def _check_format(output: str | None) -> None:
    from jumpgraph.formats.writing import format_for

    format_for(output or "")


@click.group()
def generate() -> None:
    """Make a random board or maze."""


@generate.command()
@click.argument("shape", type=as_sides)
@click.option(
    "--players",
    type=click.IntRange(min=0),
    metavar="N",
    help="Start N players on random cells.  [default: A, on the first cell]",
)
@click.option(
    "--max-jump",
    type=click.IntRange(min=0),
    metavar="N",
    help="The longest jump.  [default: the longest side less 1]",
)
@click.option(
    "--min-jump",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="The shortest jump.  [default: 0]",
)
@click.option(
    "--zero-share",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="The chance that a cell holds 0.  [default: as for any other jump]",
)
@click.option("--solvable", is_flag=True, help="Make sure that somebody wins.")
@seed_option
@to_file_option
def board(seed: int | None, output: str | None, **recipe: Any) -> None:
    """A jump board in the contest format. SHAPE is like 7x7 or 4x4x4; a lone 7 is 7x7."""
    _check_format(output)
    say_or_save(jg.random_board(**recipe, seed=chosen_seed(seed)), output, "contest")


@generate.command()
@click.argument("shape", type=as_sides, default="10x10")
@click.option(
    "--wall-density",
    type=click.FloatRange(0, 1),
    default=0.3,
    metavar="P",
    help="The chance that an inner cell is a wall.  [default: 0.3]",
)
@click.option(
    "--placement",
    type=choice(PLACEMENTS),
    default="quadrants",
    help="Start and goal: top left and bottom right (default), bottom left and top right, "
    "or top and bottom.",
)
@symbols_option("The characters to draw with, as in wall=#,border=#,start=S,goal=G.")
@click.option("--solvable", is_flag=True, help="Draw again until there is a path.")
@seed_option
@to_file_option
def maze(symbols: str | None, seed: int | None, output: str | None, **recipe: Any) -> None:
    """The labyrinth lesson's maze. SHAPE includes the border, and is 10x10 by default."""
    from jumpgraph.formats.symbols import parse_symbols

    _check_format(output)
    style = parse_symbols(symbols).applied_to(LESSON)
    say_or_save(jg.random_maze(**recipe, seed=chosen_seed(seed)), output, "maze", style)
