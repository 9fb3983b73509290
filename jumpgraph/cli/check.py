"""check function."""

from typing import Any

import click

import jumpgraph as jg
from jumpgraph.cli.options import cost_option, json_option, output_option
from jumpgraph.cli.output import say_all, say_json
from jumpgraph.support.files import extension


@click.group()
def check() -> None:
    """Check a student's work, and find where it goes wrong."""


@check.command()
@click.argument("call", metavar='"FILE.py:CALL"')
@cost_option
@click.option(
    "--any-path", is_flag=True, help="Accept any legal path, as for a depth-first search."
)
@click.option("--square", is_flag=True, help="Try only square boards.")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="Try other boards.")
@output_option("Write the .html player for the board on which it fails.")
@json_option
def function(call: str, output: str | None, as_json: bool, **options: Any) -> None:
    """Try a search on many boards, and show a small one on which it fails.

    CALL is Python, as in "mine.py:bfs(grid(), start, goal)". It may use start, goal, grid(),
    jumps, graph, weighted, network and problem.
    """
    from jumpgraph.views.text.function_check import check_lines

    if output:
        extension(output, ("html", "htm"))
    result = jg.check_function(call, **options)
    if output and result.counterexample:
        jg.animate(result.counterexample.trace).save(output)
    if as_json:
        say_json(result.to_dict())
    else:
        say_all(check_lines(result, call))
    if not result.passed:
        raise click.exceptions.Exit(1)
