"""course tests, grade, mark and sheets."""

from typing import Any

import click

import jumpgraph as jg
from jumpgraph.cli.options import (
    as_sides,
    choice,
    json_option,
    only_once,
    order_option,
    seed_option,
    symbols_option,
    title_option,
)
from jumpgraph.cli.output import chosen_seed, remark, remarking_doubts, say, say_json
from jumpgraph.support.choices import COSTS, MEMORY_OF_A_PROGRAM
from jumpgraph.support.words import counted, printable

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=10.0,
    metavar="S",
    help="Seconds of the processor's time for each case.  [default: 10]",
)
memory_option = click.option(
    "--memory",
    type=click.IntRange(min=1),
    default=MEMORY_OF_A_PROGRAM,
    metavar="MIB",
    help=f"Memory allowed for each case, in MiB.  [default: {MEMORY_OF_A_PROGRAM}]",
)


@click.group()
def course() -> None:
    """Write a test suite for the assignment, grade programs, and print exams."""


@course.command()
@click.argument("folder", metavar="DIR")
@seed_option
@click.option("--edge-cases", is_flag=True, help="Add a start on the goal, and over 26 players.")
@click.option("--maze", is_flag=True, help="Set mazes, not the jump game.")
@symbols_option("The marks of the mazes.  [default: wall=#,open=.,start=S,goal=G]")
@click.option("--header", is_flag=True, help="Put the rows and the columns above each maze.")
@click.option("--any-path", is_flag=True, help="Accept a route that is not the shortest.")
@click.option("--length", is_flag=True, help="Accept the number of moves in place of a route.")
@click.option(
    "--no-path", metavar="TEXT", help="What to print if there is no route.  [default: no path]"
)
@click.option("--force", is_flag=True, help="Replace a suite that is already in DIR.")
def tests(folder: str, seed: int | None, force: bool, **options: Any) -> None:
    """Write tests that catch the known mistakes."""
    names = jg.write_suite(folder, seed=chosen_seed(seed), overwrite=force, **options)
    say(f"Wrote {len(names)} cases to {printable(folder)}; index.md says what each is for.")


@course.command()
@click.argument("folder", metavar="DIR")
@click.argument("command", metavar="-- COMMAND...", nargs=-1, required=True)
@timeout_option
@memory_option
@json_option
def grade(folder: str, command: tuple[str, ...], as_json: bool, **limits: Any) -> None:
    """Run a program on every case in DIR, and explain its failures.

    {} in COMMAND is the path of a copy of the input; without it, that is standard input.
    This is no sandbox: the program can do whatever you can.
    """
    from jumpgraph.classroom.assignments.report import grade_lines

    result = jg.grade(folder, command, **limits)
    if as_json:
        say_json(result.to_dict())
    else:
        say("\n".join(grade_lines(result)))
    if not result.passed:
        raise click.exceptions.Exit(1)


@course.command()
@click.argument("suite")
@click.argument("submissions")
@click.argument("command", metavar="[-- COMMAND...]", nargs=-1)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the results.")
@click.option("--build", metavar="COMMAND", help="A shell command to run first, such as make.")
@timeout_option
@memory_option
@click.option(
    "--canvas/--no-canvas",
    default=None,
    help="Whether names such as ana_12_345_main.c are those of Canvas.",
)
@click.option("--force", "overwrite", is_flag=True, help="Replace marks that are already in DIR.")
def mark(
    suite: str, submissions: str, command: tuple[str, ...], output: str, **options: Any
) -> None:
    """Mark a class: its programs on a suite, or its answers to an exam.

    SUBMISSIONS is a folder with each student's work, or the one zip from Moodle or Canvas. For an
    exam, it is a CSV file with the columns student, variant, order and path; then give no COMMAND.

    It writes marks.csv, and a page of feedback for each student. If it is stopped, the old ones
    stay, and the rows so far are in marks.partial.csv.
    """
    from jumpgraph.classroom.gradebook import summary_of

    try:
        with remarking_doubts():
            rows = jg.mark_class(suite, submissions, output, command, **options)
    except KeyboardInterrupt:
        remark(f"Stopped. Any rows so far are in marks.partial.csv in {output}.")
        raise
    say(f"Marked {counted(len(rows), 'student')}; see marks.csv in {printable(output)}.")
    say(summary_of(rows))


@course.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "-a",
    "--algorithm",
    multiple=True,
    callback=only_once("an exam has one search", "bfs"),
    metavar="NAME",
    help="bfs, dfs, backtrack, dijkstra, greedy or astar.  [default: bfs]",
)
@click.option("--variants", type=int, default=30, metavar="N", help="[default: 30]")
@click.option("--shape", type=as_sides, metavar="SHAPE", help="[default: 5x5; for a maze, 6x6]")
@click.option("--maze", is_flag=True, help="Use mazes, not jump boards.")
@click.option("--expansions", type=int, metavar="N", help="Rows to fill in.  [default: 8 to 12]")
@order_option
@click.option(
    "--cost",
    type=choice(COSTS),
    help="[default: length for dijkstra and astar on jump boards; else moves]",
)
@title_option
@seed_option
@click.option("--force", is_flag=True, help="Replace an exam that is already in DIR.")
def sheets(folder: str, seed: int | None, force: bool, **options: Any) -> None:
    """Print an exam: a search to work by hand, on an equally hard board for each student."""
    boards = jg.write_sheets(folder, seed=chosen_seed(seed), overwrite=force, **options)
    parts = "sheets.pdf, keys.pdf, answers.csv and boards/"
    say(f"Wrote {counted(len(boards), 'variant')} to {printable(folder)}: {parts}.")
