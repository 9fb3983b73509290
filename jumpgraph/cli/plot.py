"""plot."""

from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import choice, output_option, player_option
from jumpgraph.support.choices import PLOT_KINDS

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


@click.command()
@output_option("A .png, .svg or .pdf file.", required=True)
@click.option(
    "--kind",
    "kinds",
    type=choice(PLOT_KINDS),
    multiple=True,
    default=["distance"],
    help="What to draw. Repeat it for plots side by side.  [default: distance]",
)
@player_option("Whose path, reach or rivals to show.")
@click.option("--cmap", metavar="NAME", help="A matplotlib colour map for the colour bar.")
@click.option("--dpi", type=int, default=200, metavar="N", help="Dots an inch.  [default: 200]")
@click.option("--no-path", is_flag=True, help="Leave the path out.")
@takes_board
def plot(reading: "Reading", output: str, no_path: bool, **options: Any) -> None:
    """Draw the board, its graph or a heatmap."""
    jg.save_plot(reading.board, output, show_path=not no_path, **options)
