"""Puzzles on paper, in black and white: one to a page, then the answers."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.graph import format_moves, has_one_letter_moves
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import FilePath, extension, replacing
from jumpgraph.support.words import counted, shape_name
from jumpgraph.views.plots.figures import house_style, save_figure

MOST_SIDE = 50

_PAGE = (8.27, 11.0)  # inches: as wide as A4 and as tall as Letter, so it prints on both
_LINES_A_PAGE = 42
_WAYS = {
    "rook": "up, down, left or right",
    "queen": "in a straight line, diagonals included,",
    "forward": "down or right",
}


def print_puzzles(boards: Board | Analysis | Sequence[Board | Analysis], path: FilePath) -> None:
    """Write puzzles to a .pdf, with the answers on a page of their own, or one alone to an .svg.

    A puzzle without a solution is printed too, with a BoardWarning.

    >>> print_puzzles([Board([[2, 1, 1, 0]], starts=[(0, 0)])], folder / "puzzles.pdf")
    """
    boards = boards if isinstance(boards, Sequence) else [boards]
    print_from_files([(board, None) for board in boards], path)


def print_from_files(boards: Sequence[tuple[Board | Analysis, str | None]], path: FilePath) -> None:
    """`print_puzzles`, with the name of each board's file for the warnings."""
    format = extension(path, ("pdf", "svg"))
    puzzles = [analyze(board) for board, _ in boards]
    if not puzzles or (format == "svg" and len(puzzles) > 1):
        raise JumpgraphError("an .svg holds exactly one puzzle, and a .pdf one or more")
    for number, puzzle in enumerate(puzzles, start=1):
        shape = puzzle.board.shape
        if len(shape) != 2 or max(shape) > MOST_SIDE or not len(puzzle.board.start_indices):
            raise JumpgraphError(
                f"puzzle {number} ({shape_name(shape)}) cannot be printed: it must be flat, "
                f"at most {MOST_SIDE} cells a side, and have a start"
            )
    _write(puzzles, path, format)
    for number, (puzzle, (_, file)) in enumerate(zip(puzzles, boards, strict=True), start=1):
        if not puzzle.winning[puzzle.board.starts[0]]:
            name = f"puzzle {number} ({file})" if file else f"puzzle {number}"
            doubt = f"{name} has no solution with {puzzle.board.moves} moves"
            warnings.warn(doubt, BoardWarning, stacklevel=3)


def _write(puzzles: list[Analysis], path: FilePath, format: str) -> None:
    with house_style(), replacing(path) as file:
        if format == "svg":
            save_figure(
                _puzzle_page(puzzles[0].board, "Jump maze"), file, "svg", bbox_inches="tight"
            )
            return
        undated = {"CreationDate": None}
        with PdfPages(whole := io.BytesIO(), metadata=undated) as pdf:
            for number, puzzle in enumerate(puzzles, start=1):
                pdf.savefig(_puzzle_page(puzzle.board, f"Jump maze {number}"))
            for page in _answer_pages(puzzles):
                pdf.savefig(page)
        file.write(whole.getbuffer())


def _page(title: str) -> Figure:
    page = Figure(_PAGE, facecolor="white")
    page.text(0.5, 0.92, title, ha="center", size=22, weight="bold", color="black")
    return page


def _puzzle_page(board: Board, title: str) -> Figure:
    page = _page(title)
    (rows, columns) = board.shape
    rule = (
        f"Start on the circled cell and reach G, each time jumping {_WAYS[board.moves]} "
        "exactly as many cells as the number you stand on"
        + (", and never landing on a black cell." if board.walls.any() else ".")
    )
    page.text(0.5, 0.895, textwrap.fill(rule, 70), ha="center", va="top", size=12, linespacing=1.5)
    cell = min(1.15, 6.8 / columns, 7.6 / rows)
    width, height = cell * columns / _PAGE[0], cell * rows / _PAGE[1]
    ax = page.add_axes((0.5 - width / 2, 0.8 - height, width, height))
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), xticks=[], yticks=[])
    ax.spines[:].set(linewidth=2.5, color="black")
    thin = min(1.0, 2.5 * cell)
    ax.hlines(np.arange(1, rows) - 0.5, -0.5, columns - 0.5, colors="black", linewidths=thin)
    ax.vlines(np.arange(1, columns) - 0.5, -0.5, rows - 0.5, colors="black", linewidths=thin)
    size = 72 * cell * min(0.48, 0.95 / len(str(board.jumps.max())))
    goals = set(board.goals)
    for (row, column), jump in np.ndenumerate(board.jumps):
        if board.walls[row, column]:
            ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, color="black", linewidth=0))
        else:
            text, weight = ("G", "bold") if (row, column) in goals else (str(jump), "normal")
            ax.text(column, row, text, size=size, weight=weight, ha="center", va="center_baseline")
    row, column = board.starts[0]
    ax.add_patch(Circle((column, row), 0.41, fill=False, color="black", linewidth=2 * thin))
    return page


def _answer_pages(puzzles: list[Analysis]) -> Iterator[Figure]:
    lines = ["U is up, D down, L left and R right.", ""]
    for number, puzzle in enumerate(puzzles, start=1):
        start = puzzle.board.starts[0]
        if path := puzzle.shortest_path(start):
            is_unique = puzzle.count_shortest_paths(start) == 1
            which = "the only shortest solution" if is_unique else "one of the shortest solutions"
            moves = format_moves(path, puzzle.board)
            if has_one_letter_moves(puzzle.board):
                moves = " ".join(textwrap.wrap(moves, 5))
            lines += [f"{number}. {counted(len(path) - 1, 'move')}, {which}"]
            lines += [*textwrap.wrap(moves, 63, initial_indent="   ", subsequent_indent="   "), ""]
        else:
            lines += [f"{number}. No solution", ""]
    for first in range(0, len(lines) - 1, _LINES_A_PAGE):
        page = _page("Answers")
        text = "\n".join(lines[first : first + _LINES_A_PAGE])
        page.text(0.12, 0.87, text, va="top", family="monospace", size=11, linespacing=1.35)
        yield page
