"""analyze, solve, path and explain."""

import json
from functools import partial
from typing import TYPE_CHECKING

import click

import jumpgraph as jg
from jumpgraph.cli.boards import Batch, takes_board, takes_boards
from jumpgraph.cli.options import json_option, output_option, player_option
from jumpgraph.cli.output import remark, say, say_all, say_json, say_or_save, say_styled
from jumpgraph.support.json_documents import versioned

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


@click.command()
@json_option
@click.option("--cells", is_flag=True, help="With --json: add each cell's class and distance.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each board.")
@takes_boards
def analyze(batch: Batch, as_json: bool, cells: bool, as_csv: bool) -> None:
    """Who wins and why, and what kind of cell each one is.

    BOARD is a file in any format that jumpgraph knows, or - for standard input.
    Several boards give a table.
    """
    from jumpgraph.views.text.batch import brief_rows, brief_table, csv_lines, survey_rows

    if cells and not as_json:
        raise click.UsageError("--cells goes with --json")
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    if as_json:
        documents = batch.answers(partial(map, lambda b: jg.analyze(b).to_dict(cells=cells)))
        say_all(map(json.dumps, documents))
    elif as_csv:
        say_all(csv_lines(batch.answers(survey_rows)))
    elif batch.single:
        _report(batch.single)
    else:
        say_all(brief_table(list(batch.answers(brief_rows))))


def _report(reading: "Reading") -> None:
    from jumpgraph.views.text.console import make_console
    from jumpgraph.views.text.report import report_lines

    console = make_console()
    origin = {"Read as": f"{reading.description} ({reading.name})"}
    if reading.changes:
        origin["Changed"] = "; ".join(reading.changes)
    say_styled(report_lines(jg.analyze(reading.board), origin, console), console)


@click.command()
@takes_boards
def solve(batch: Batch) -> None:
    """The winner and the round, as the course's judge expects them. Several boards give a table."""
    from jumpgraph.analysis.race import verdict_of
    from jumpgraph.analysis.verdicts import format_verdict

    if batch.single:
        say(format_verdict(verdict_of(batch.single.board)))
    else:
        from jumpgraph.views.text.batch import board_table, verdict_row

        rows = list(batch.answers(partial(map, lambda board: verdict_row(verdict_of(board)))))
        say_all(board_table(rows, ("file", "board", "winner", "round")))


@click.command()
@player_option("Only this player.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="List up to N paths a player.  [default: 1]",
)
@json_option
@takes_board
def path(reading: "Reading", player: str | None, limit: int, as_json: bool) -> None:
    """Shortest or cheapest paths and their number, or why there is none."""
    from jumpgraph.analysis.documents import of_paths

    analysis = jg.analyze(reading.board)
    players = analysis.paths_of_players(player, limit)
    if as_json:
        say_json(versioned(players=map(of_paths, players)))
        return
    from jumpgraph.views.text.report import path_lines

    say_all(line for one in players for line in path_lines(analysis.graph, one, limit))


@click.command()
@player_option("Only this player.")
@json_option
@output_option("Also save the board as repaired for that player, or for A.")
@takes_board
def explain(reading: "Reading", player: str | None, as_json: bool, output: str | None) -> None:
    """The cells that a win depends on, or the smallest change that turns a loss."""
    from jumpgraph.analysis import explaining
    from jumpgraph.analysis.documents import of_explanations
    from jumpgraph.formats.writing import check_board_file
    from jumpgraph.views.text.console import make_console
    from jumpgraph.views.text.explanation import explanation_lines

    if output and output != "-":
        check_board_file(output, reading.board)
    analysis = jg.analyze(reading.board)
    explanations = explaining.explain(analysis, player, is_brief=not as_json)
    try:
        if output:
            say_or_save(explaining.repaired_board(analysis, player), output)
    finally:  # a loss is explained even if nothing mends it
        if output != "-" and as_json:
            say_json(of_explanations(reading.board, explanations))
        elif output != "-":
            console = make_console()
            say_styled(explanation_lines(analysis, explanations, console), console)
        omitted = len(reading.board.start_indices) - len(explanations)
        if omitted and player is None:
            remark(f"Note: {omitted:,} more players are left out; use --player for one.")
