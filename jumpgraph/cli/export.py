"""export."""

import sys
from typing import TYPE_CHECKING

import click

import jumpgraph as jg
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import choice, output_option
from jumpgraph.support.choices import EXPORT_FORMATS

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
