"""analyze, solve and path."""

from typing import TYPE_CHECKING

import click

import jumpgraph as jg
from jumpgraph.cli.options import json_option, player_option, takes_board
from jumpgraph.cli.output import say, say_json, status_line

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


@click.command()
@json_option
@click.option("--cells", is_flag=True, help="With --json: add each cell's class and distance.")
@takes_board
def analyze(reading: "Reading", as_json: bool, cells: bool) -> None:
    """Who wins and why, and what kind of cell each one is.

    BOARD is a file in any format that jumpgraph knows, or - for standard input.
    """
    if cells and not as_json:
        raise click.UsageError("--cells goes with --json")
    analysis = jg.analyze(reading.board)
    if as_json:
        say_json(analysis.to_dict(cells=cells))
        return
    from jumpgraph.views.text.console import make_console
    from jumpgraph.views.text.report import report_lines

    console = make_console()
    lines = report_lines(analysis, f"{reading.description} ({reading.name})", console)
    status_line.clear()
    console.print(*lines, sep="\n", soft_wrap=True)


@click.command()
@takes_board
def solve(reading: "Reading") -> None:
    """The winner and the round, as the course's judge expects them."""
    from jumpgraph.verdicts import format_verdict

    say(format_verdict(jg.solve(reading.board)))


@click.command()
@player_option("Only this player.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="List up to N shortest paths a player.  [default: 1]",
)
@json_option
@takes_board
def path(reading: "Reading", player: str | None, limit: int, as_json: bool) -> None:
    """Shortest paths and their number, or why there is none."""
    from jumpgraph.documents import versioned

    players = jg.analyze(reading.board).describe_paths(player, limit)
    if as_json:
        say_json(versioned(players=list(players)))
        return
    from jumpgraph.views.text.report import path_lines

    for described in players:
        say("\n".join(path_lines(reading.board, described)))
