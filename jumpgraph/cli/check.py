"""check function, check path and check order."""

import sys
import textwrap
from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import takes_board
from jumpgraph.cli.options import (
    choice,
    cost_option,
    json_option,
    order_option,
    output_option,
    player_option,
)
from jumpgraph.cli.output import remarking_doubts, say, say_all, say_json
from jumpgraph.moves import RULES
from jumpgraph.support.files import extension

if TYPE_CHECKING:
    from jumpgraph.classroom.checks.answers import AnswerCheck
    from jumpgraph.formats.reading import Reading
_any_path_option = click.option(
    "--any-path", is_flag=True, help="Accept any legal path, as for a depth-first search."
)


@click.group()
def check() -> None:
    """Check a student's work, and find where it goes wrong."""


@check.command()
@click.argument("call", metavar='"FILE.py:CALL"')
@cost_option
@click.option("--moves", type=choice(tuple(RULES)), help="The move rule.  [default: rook]")
@_any_path_option
@click.option("--square", is_flag=True, help="Try only square boards.")
@click.option("--maze", is_flag=True, help="Try it on mazes, where every move goes both ways.")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Try other boards.")
@output_option("Write the verdict as an .html page, with a board on which it fails.")
@json_option
def function(call: str, output: str | None, as_json: bool, **options: Any) -> None:
    """Try a search on many boards, and show a small one on which it fails.

    CALL is Python, as in "mine.py:bfs(grid(), start, goal)". It may use start, goal, grid(),
    jumps, costs, graph, weighted, weights, network and problem. FILE.py alone lists calls to try.
    """
    from jumpgraph.classroom.checks.report import check_lines

    if output:
        extension(output, ("html", "htm"))
    result = jg.check_function(call, **options)
    if output:
        jg.animate(result).save(output)
    if as_json:
        say_json(result.to_dict())
    else:
        say_all(check_lines(result, call))
    if not result.passed:
        raise click.exceptions.Exit(1)


@check.command()
@player_option("Whose path it is.  [default: A]")
@cost_option
@_any_path_option
@json_option
@takes_board
@click.argument("answer")
def path(reading: "Reading", answer: str, cost: str | None, as_json: bool, **options: Any) -> None:
    """Check a path worked by hand, and name its first wrong move.

    ANSWER is cells, as in "(0,0) (0,3)", directions, as in RRDD, the maze with the route drawn
    in, or "none". It may also be a file, or - for standard input.
    """
    from jumpgraph.classroom.exams.tasks import task_of_a_path

    with remarking_doubts():
        task = task_of_a_path(reading, cost, options["any_path"])
    _report(jg.check_path(reading.board, _typed(answer), **task._asdict(), **options), as_json)


@check.command()
@click.option(
    "-a", "--algorithm", metavar="NAME", help="The search.  [default: the file's, or bfs]"
)
@player_option("Search from this player's start.  [default: A]")
@order_option
@cost_option
@json_option
@takes_board
@click.argument("answer")
def order(
    reading: "Reading",
    answer: str,
    algorithm: str | None,
    player: str | None,
    order: str | None,
    cost: str | None,
    as_json: bool,
) -> None:
    """Check an order of expansion worked by hand, and name its first wrong step.

    ANSWER is cells, as in "(0,0) (0,3)". It may also be a file, or - for standard input.
    """
    from jumpgraph.classroom.exams.tasks import settled

    with remarking_doubts():
        (name,), order, cost = settled(reading, [algorithm] if algorithm else [], order, cost)
    result = jg.check_order(
        reading.board, _typed(answer), name, player=player, order=order, cost=cost
    )
    _report(result, as_json)


def _typed(answer: str) -> str:
    from jumpgraph.classroom.checks.answers import text_of

    return text_of(answer, sys.stdin.buffer if sys.stdin else None)


def _report(result: "AnswerCheck", as_json: bool) -> None:
    if as_json:
        say_json(result.to_dict())
    else:
        say(textwrap.fill(result.summary, 80, break_on_hyphens=False))
    if not result.correct:
        raise click.exceptions.Exit(1)
