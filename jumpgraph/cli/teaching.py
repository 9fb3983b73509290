"""search and replay."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import (
    Decorator,
    combined,
    cost_option,
    json_option,
    order_option,
    output_option,
    player_option,
)
from jumpgraph.cli.output import remark, remarking_doubts, say, say_all, say_json, status_line
from jumpgraph.support import progress
from jumpgraph.support.choices import SEARCHES
from jumpgraph.support.files import extension
from jumpgraph.support.json_documents import versioned

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading
    from jumpgraph.teaching.animation.playback import Playback


def view_options(files: str) -> Decorator:
    return combined(
        click.option(
            "--delay",
            type=click.IntRange(0, 60_000),
            metavar="MS",
            help="Milliseconds for a step in the terminal, or for a frame of a GIF.  "
            "[default: by the length of the run]",
        ),
        click.option("--step", is_flag=True, help="Wait for a key at each step."),
        output_option(f"Write {files}, instead of animating in the terminal."),
        json_option,
    )


def _check_view(
    board: "jg.Board",
    delay: int | None,
    step: bool,
    output: str | None,
    as_json: bool,
    at: int | None = None,
) -> None:
    """Before the work, so that none is lost."""
    if sum([step, output is not None, as_json]) > 1:
        raise click.UsageError("choose one of --step, -o and --json")
    if delay is not None and (step or as_json):
        raise click.UsageError("--delay does not go with --step or --json")
    if at is not None and output is None:
        raise click.UsageError("--at goes with -o")
    if output is not None:
        from jumpgraph.teaching.animation.animate import check_output, check_size

        check_output(output, at=at, delay=delay)
        check_size(board)


def _show(playback: "Playback", reading: "Reading", delay: int | None, step: bool) -> bool:
    """Animate a playback and print its end, or only the latter. Tell whether it was animated."""
    from jumpgraph.teaching.animation.terminal import Screen, default_delay, style_of
    from jumpgraph.views.text.console import make_console

    screen = Screen(playback, style_of(reading), make_console())
    if screen.can_animate and not screen.fits:
        columns, lines = screen.needs
        remark(f"Note: to animate this, the terminal needs {columns} columns and {lines} lines.")
    status_line.clear()
    with progress.quietly():
        if animated := screen.can_animate and screen.fits:
            seconds = default_delay(playback) if delay is None else delay / 1000
            screen.animate(seconds, click.getchar if step else None)
        if animated or playback.starts:
            screen.print_result()
    return animated


@click.command()
@click.option(
    "-a",
    "--algorithm",
    "algorithms",
    multiple=True,
    metavar="NAME",
    help=f"{', '.join(SEARCHES)}, or your own, as in 'mine.py:bfs(grid(), start, goal)'. "
    "Repeat it to compare.  [default: the file's, or bfs]",
)
@player_option("Search from this player's start.  [default: A]")
@order_option
@click.option(
    "--max-steps",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop a search after N steps.  [default: by the size of the board]",
)
@cost_option
@click.option("--weight", type=float, default=1, metavar="W", help="Multiply the estimate h by W.")
@click.option("--scenarios", metavar="FILE", help="Run on each pair of a MovingAI scenario file.")
@click.option("--csv", "as_csv", is_flag=True, help="With --scenarios: print a row for each run.")
@view_options(
    "an .html player, a .gif, a still (.png, .svg, .pdf) or an answer key (.md, .tex, .csv)"
)
@click.option(
    "--at",
    type=click.IntRange(min=0),
    metavar="N",
    help="Draw the still after row N of the key.  [default: the end]",
)
@takes_board
def search(
    reading: "Reading",
    algorithms: Sequence[str],
    player: str | None,
    order: str | None,
    max_steps: int | None,
    cost: str | None,
    weight: float,
    scenarios: str | None,
    as_csv: bool,
    **view: Any,
) -> None:
    """Watch a search, or compare several."""
    from jumpgraph.classroom.exams.tasks import settled
    from jumpgraph.teaching.searches.search import search_each

    if as_csv and not scenarios:
        raise click.UsageError("--csv goes with --scenarios")
    if scenarios and any([player, max_steps, *view.values()]):
        raise click.UsageError(
            "--scenarios prints a table, and takes no view, player or step limit"
        )
    _check_view(reading.board, **view)
    with remarking_doubts():
        algorithms, order, cost = settled(reading, algorithms, order, cost)
    terms: dict[str, Any] = {"order": order, "cost": cost, "weight": weight}
    if scenarios:
        _compare(reading.board, algorithms, scenarios, as_csv, terms)
        return
    with redirect_stdout(sys.stderr):  # a student's prints are no part of the result
        traces = search_each(reading.board, algorithms, player=player, max_steps=max_steps, **terms)
    if view["as_json"]:
        say_json(versioned(searches=[trace.to_dict() for trace in traces]))
    elif view["output"] or len(traces) > 1:
        from jumpgraph.teaching.searches.comparison import comparison_lines

        if view["output"]:
            animation = jg.animate(*traces, title=reading.title)
            animation.save(view["output"], at=view["at"], delay=view["delay"])
        say("\n".join(comparison_lines(traces)))
    else:
        from jumpgraph.teaching.animation.search_playback import play_search

        _show(play_search(traces[0]), reading, view["delay"], view["step"])
    for trace in traces:
        if trace.status == "error":
            if sys.stdout.isatty() and not view["as_json"]:
                raise click.exceptions.Exit(1)  # the summary is on the screen already
            raise jg.JumpgraphError(trace.summary)


def _compare(
    board: "jg.Board", algorithms: Sequence[str], file: str, as_csv: bool, terms: dict[str, Any]
) -> None:
    from jumpgraph.teaching.searches.comparison import scenario_csv, scenario_lines

    with redirect_stdout(sys.stderr):
        table = jg.compare(board, dict.fromkeys(algorithms), jg.read_scenarios(file), **terms)
    say_all([scenario_csv(table)] if as_csv else scenario_lines(table))


@click.command()
@view_options("an .html player or a .gif")
@takes_board
def replay(reading: "Reading", **view: Any) -> None:
    """Watch the race, round by round."""
    from jumpgraph.analysis.documents import of_race
    from jumpgraph.teaching.animation.race_playback import play_race
    from jumpgraph.views.text.rounds import round_lines

    if view["output"]:
        extension(view["output"], ("html", "htm", "gif"))
    _check_view(reading.board, **view)
    analysis = jg.analyze(reading.board)
    if view["as_json"]:
        say_json(of_race(analysis))
    elif view["output"]:
        jg.animate(analysis, title=reading.title).save(view["output"], delay=view["delay"])
    else:
        is_terminal = sys.stdout.isatty()
        if not (is_terminal and _show(play_race(analysis), reading, view["delay"], view["step"])):
            say_all(round_lines(analysis))
