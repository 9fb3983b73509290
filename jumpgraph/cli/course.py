"""course tests and course grade."""

import click

import jumpgraph as jg
from jumpgraph.cli.options import json_option, seed_option
from jumpgraph.cli.output import chosen_seed, say, say_json
from jumpgraph.words import printable


@click.group()
def course() -> None:
    """Write a test suite for the assignment, and grade programs."""


@course.command()
@click.argument("folder", metavar="DIR")
@seed_option
@click.option("--edge-cases", is_flag=True, help="Add a start on the goal, and over 26 players.")
@click.option("--force", is_flag=True, help="Replace a suite that is already in DIR.")
def tests(folder: str, seed: int | None, edge_cases: bool, force: bool) -> None:
    """Write tests that catch the known mistakes."""
    names = jg.write_suite(folder, seed=chosen_seed(seed), edge_cases=edge_cases, overwrite=force)
    say(f"Wrote {len(names)} cases to {printable(folder)}; index.md says what each is for.")


@course.command()
@click.argument("folder", metavar="DIR")
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=10.0,
    metavar="S",
    help="Seconds allowed for each case.  [default: 10]",
)
@json_option
def grade(folder: str, command: tuple[str, ...], timeout: float, as_json: bool) -> None:
    """Run a program on every case in DIR, and explain its failures.

    {} in COMMAND is the input's path; without it the input goes to standard input.
    This is no sandbox: the program can do whatever you can.
    """
    from jumpgraph.course.report import case_line, grade_lines

    on_case = None if as_json else lambda result: say(case_line(result))
    result = jg.grade(folder, command, timeout=timeout, on_case=on_case)
    if as_json:
        say_json(result.to_dict())
    else:
        say("\n".join(grade_lines(result)))
    if not result.passed:
        raise click.exceptions.Exit(1)
