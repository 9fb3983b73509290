"""puzzle rate, puzzle design and puzzle print."""

from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import read_all, reading_options, takes_board
from jumpgraph.cli.options import (
    as_cell,
    as_sides,
    choice,
    json_option,
    output_option,
    seed_option,
    to_file_option,
)
from jumpgraph.cli.output import chosen_seed, remark, remarking_doubts, say, say_json, say_or_save
from jumpgraph.support.choices import OBJECTIVES

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


@click.group()
def puzzle() -> None:
    """Rate, design and print single-player jump mazes."""


@puzzle.command()
@json_option
@takes_board
def rate(reading: "Reading", as_json: bool) -> None:
    """Solutions, holes, forced moves and clusters."""
    from jumpgraph.puzzles.report import rating_lines

    rating = jg.rate_puzzle(reading.board)
    if as_json:
        say_json(rating.to_dict())
    else:
        say("\n".join(rating_lines(rating)))


@puzzle.command()
@click.argument("shape", type=as_sides)
@click.option(
    "--objective",
    type=choice(OBJECTIVES),
    default="fair",
    help="What to aim for.  [default: fair]",
)
@click.option(
    "--length",
    type=click.IntRange(min=1),
    metavar="N",
    help="Make the only shortest solution N moves long.",
)
@click.option("--start", type=as_cell, default="0,0", metavar="CELL", help="[default: 0,0]")
@click.option("--goal", type=as_cell, metavar="CELL", help="[default: the last cell]")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="S",
    help="How long to search.  [default: 1 to 60, by size]",
)
@click.option(
    "--iterations",
    type=click.IntRange(min=0),
    metavar="N",
    help="Take N steps instead: with --seed, the same puzzle every time.",
)
@seed_option
@to_file_option
def design(seed: int | None, output: str | None, **recipe: Any) -> None:
    """Design a maze by simulated annealing. Ctrl-C keeps the best so far."""
    if recipe["seconds"] is not None and recipe["iterations"] is not None:
        raise click.UsageError("choose one of --seconds and --iterations")
    from jumpgraph.formats.writing import check_board_file
    from jumpgraph.puzzles.designer import blank_puzzle
    from jumpgraph.puzzles.kernel import IS_COMPILED
    from jumpgraph.puzzles.report import design_summary

    if output not in (None, "-"):  # a bad file is refused before the work, not after
        sample = blank_puzzle(recipe["shape"], recipe["start"], recipe["goal"])
        check_board_file(str(output), sample)
    if not IS_COMPILED:
        remark("Note: this is far faster with numba; to add it, run: pip install numba")
    if recipe["iterations"] is not None:  # a run by the clock cannot be repeated
        seed = chosen_seed(seed)
    with remarking_doubts():
        board = jg.design_puzzle(**recipe, seed=seed)
        say_or_save(board, output, "grid")
    remark(design_summary(jg.rate_puzzle(board)))


@puzzle.command("print")
@click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
@output_option("A .pdf, or an .svg for one puzzle without its answer.", required=True)
@reading_options
def print_(boards: tuple[str, ...], output: str, **options: Any) -> None:
    """Make a sheet for each puzzle in the files, and a page of answers."""
    from jumpgraph.puzzles.sheets import print_from_files

    readings = [one for file in boards for one in read_all(file, options | {"output": output})]
    with remarking_doubts():
        print_from_files([(reading.board, reading.name) for reading in readings], output)
