"""generate board and generate maze."""

from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.choices import PLACEMENTS
from jumpgraph.cli.options import as_shape, choice, output_option, seed_option, symbols_option
from jumpgraph.cli.output import chosen_seed, say
from jumpgraph.files import write_text

if TYPE_CHECKING:
    from jumpgraph.formats.symbols import MazeStyle

to_file_option = output_option("Write here, in the format of the extension.  [default: stdout]")


def emit(
    board: "jg.Board", output: str | None, usual: str | None, style: "MazeStyle | None" = None
) -> None:
    """Print a board in its usual format, or save it in the one that the extension asks for."""
    from jumpgraph.formats.writing import format_board, format_for

    asked = None if output in (None, "-") else format_for(str(output))
    try:
        text = "" if asked else format_board(board, usual, style)
    except jg.BoardError:
        if style:
            raise
        text = format_board(board)  # any format that holds it is better than none
    if output in (None, "-"):
        say(text.removesuffix("\n"))
    elif asked:
        jg.write_board(board, str(output), style=style)
    else:
        write_text(str(output), [text])


def _check_format(output: str | None) -> None:
    from jumpgraph.formats.writing import format_for

    format_for(output or "")


@click.group()
def generate() -> None:
    """Make a random board or maze."""


@generate.command()
@click.argument("shape", type=as_shape)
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
@click.option("--solvable", is_flag=True, help="Make sure that somebody wins.")
@seed_option
@to_file_option
def board(seed: int | None, output: str | None, **recipe: Any) -> None:
    """A jump board in the contest format. SHAPE is like 7x7 or 4x4x4; a lone 7 is 7x7."""
    _check_format(output)
    emit(jg.random_board(**recipe, seed=chosen_seed(seed)), output, "contest")


@generate.command()
@click.argument("shape", type=as_shape, default="10x10")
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
    from jumpgraph.formats.symbols import LESSON, parse_symbols

    _check_format(output)
    style = LESSON.restyled(parse_symbols(symbols))
    emit(jg.random_maze(**recipe, seed=chosen_seed(seed)), output, "maze", style)
