"""puzzle rate, puzzle design and puzzle print."""

import warnings
from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.choices import OBJECTIVES
from jumpgraph.cli.boards import read_all, reading_options, takes_board
from jumpgraph.cli.generate import emit, to_file_option
from jumpgraph.cli.options import (
    as_cell,
    as_shape,
    choice,
    json_option,
    output_option,
    seed_option,
)
from jumpgraph.cli.output import chosen_seed, remark, say, say_json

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
@click.argument("shape", type=as_shape)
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
    from jumpgraph.puzzles.report import rating_headline

    if output not in (None, "-"):  # a bad file is refused before the work, not after
        check_board_file(
            str(output), blank_puzzle(recipe["shape"], recipe["start"], recipe["goal"])
        )
    if not IS_COMPILED:
        remark("Note: this is far faster with numba; to add it, run: pip install numba")
    if recipe["iterations"] is not None:  # a run by the clock cannot be repeated
        seed = chosen_seed(seed)
    with warnings.catch_warnings(record=True, action="always", category=jg.BoardWarning) as doubts:
        board = jg.design_puzzle(**recipe, seed=seed)
    emit(board, output, "grid")
    for doubt in doubts:
        remark(f"Warning: {doubt.message}")
    rating = jg.rate_puzzle(board)
    holes = f"Black holes: {rating.black_holes}. Koenig value: {rating.koenig_value}."
    remark(f"{rating_headline(rating)} {holes}")


@puzzle.command("print")
@click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
@output_option("A .pdf, or an .svg for one puzzle without its answer.", required=True)
@reading_options
def print_(boards: tuple[str, ...], output: str, **options: Any) -> None:
    """Make a sheet for each puzzle in the files, and a page of answers."""
    readings = [
        reading for file in boards for reading in read_all(file, options | {"output": output})
    ]
    jg.print_puzzles([reading.board for reading in readings], output)
    for number, reading in enumerate(readings, start=1):
        if jg.rate_puzzle(reading.board).length is None:
            puzzle = f"puzzle {number} ({reading.name})"
            remark(f"Warning: {puzzle} has no solution with {reading.board.moves} moves")
