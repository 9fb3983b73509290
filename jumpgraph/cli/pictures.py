"""export and plot."""

import sys
from typing import TYPE_CHECKING

import click

import jumpgraph as jg
from jumpgraph.choices import EXPORT_FORMATS, PLOT_KINDS
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import choice, output_option, player_option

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
    help="What the colours show. Repeat it for panels side by side.  [default: distance]",
)
@player_option("Show this player's reach and path, not everyone's and the winner's.")
@takes_board
def plot(reading: "Reading", output: str, kinds: tuple[str, ...], player: str | None) -> None:
    """Draw the board as a heatmap."""
    jg.save_plot(reading.board, output, kinds, player=player)
