"""puzzle rate, puzzle design and puzzle print."""

from typing import TYPE_CHECKING, Any

import click

import jumpgraph as jg
from jumpgraph.cli.boards import read_all, reading_options, takes_board
from jumpgraph.cli.options import (
    Decorator,
    as_cell,
    as_sides,
    choice,
    json_option,
    only_once,
    output_option,
    seed_option,
    title_option,
    to_file_option,
)
from jumpgraph.cli.output import chosen_seed, remark, remarking_doubts, say, say_json, say_or_save
from jumpgraph.support.choices import OBJECTIVES, PAPERS, PUZZLES_A_PAGE
from jumpgraph.support.files import write_text

if TYPE_CHECKING:
    from jumpgraph.formats.reading import Reading


def _one_cell(flag: str, what: str, default: str) -> Decorator:
    only = only_once(f"a designed puzzle has one {what}")
    note = f"[default: {default}]"
    return click.option(flag, type=as_cell, metavar="CELL", multiple=True, callback=only, help=note)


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
@_one_cell("--start", "player", "0,0")
@_one_cell("--goal", "goal", "the last cell")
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
@click.option(
    "--count",
    type=click.IntRange(1, 1000),
    default=1,
    metavar="N",
    help="Make N different puzzles, for one file.  [default: 1]",
)
@seed_option
@to_file_option
def design(seed: int | None, count: int, output: str | None, **recipe: Any) -> None:
    """Design a maze by simulated annealing. Ctrl-C keeps the best so far."""
    if recipe["seconds"] is not None and recipe["iterations"] is not None:
        raise click.UsageError("choose one of --seconds and --iterations")
    from jumpgraph.formats.as_text import several_text
    from jumpgraph.formats.writing import check_board_file, check_file_for_several
    from jumpgraph.puzzles.designer import blank_puzzle, design_puzzles
    from jumpgraph.puzzles.kernel import IS_COMPILED
    from jumpgraph.puzzles.report import design_summary

    frame = blank_puzzle(recipe.pop("shape"), recipe.pop("start") or (0, 0), recipe.pop("goal"))
    file = None if output == "-" else output
    if file and count > 1:  # a bad file is refused before the work, not after
        check_file_for_several(file)
    elif file:
        check_board_file(file, frame)
    if not IS_COMPILED:
        remark("Note: this is far faster with numba; to add it, run: pip install numba")
    if recipe["iterations"] is not None:  # a run by the clock cannot be repeated
        seed = chosen_seed(seed)
    with remarking_doubts():
        boards = design_puzzles(frame, count, seed, **recipe)
        if count == 1:
            say_or_save(boards[0], output, "grid")
        elif file:
            write_text(file, [several_text(boards)])
        else:
            say(several_text(boards).removesuffix("\n"))
    for board in boards:
        remark(design_summary(jg.rate_puzzle(board)))


@puzzle.command("print")
@click.argument("boards", metavar="BOARD...", nargs=-1, required=True)
@output_option("A .pdf, or an .svg for one puzzle without its answer.", required=True)
@title_option
@click.option("--paper", type=choice(PAPERS), default="a4", help="[default: a4]")
@click.option(
    "--per-page", type=choice(PUZZLES_A_PAGE), default="1", help="Puzzles on a page.  [default: 1]"
)
@click.option("--no-solutions", is_flag=True, help="Leave the solutions out.")
@reading_options
def print_(boards: tuple[str, ...], output: str, **options: Any) -> None:
    """Make a booklet of the puzzles in the files, with their solutions at the end."""
    from jumpgraph.puzzles.booklets import Booklet, print_from_files

    booklet = Booklet(
        title=options["title"],
        paper=options["paper"],
        per_page=int(options["per_page"]),
        solutions=not options["no_solutions"],
    )
    readings = [one for file in boards for one in read_all(file, options | {"output": output})]
    with remarking_doubts():
        print_from_files([(reading.board, reading.name) for reading in readings], output, booklet)
