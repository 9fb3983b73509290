"""export and plot."""

import sys
from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import choice, output_option, player_option
from jumpgraph.cli.output import remarking_doubts
from jumpgraph.support.choices import EXPORT_FORMATS, PLOT_KINDS

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


@click.command()
@output_option("A .graphml, .dot or .csv file, or - for standard output.", required=True)
@click.option(
    "--format",
    "output_format",
    type=choice(EXPORT_FORMATS),
    help="What to write.  [default: by extension]",
)
@click.option("--condensation", is_flag=True, help="Write the graph of components instead.")
@takes_board
def export(reading: "Reading", output: str, output_format: str | None, condensation: bool) -> None:
    """Write the graph for networkx, igraph, Graphviz and others."""
    from jumpgraph.exports.writers import export_text

    with remarking_doubts():
        if output == "-":
            text = export_text(reading.board, output_format or "graphml", condensation=condensation)
            sys.stdout.buffer.writelines(map(str.encode, text))
        else:
            jg.export(reading.board, output, format=output_format, condensation=condensation)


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
