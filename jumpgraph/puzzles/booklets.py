"""Puzzles on paper, in black and white: one or several to a page, then their solutions."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.moves import have_one_letter
from jumpgraph.puzzles.rating import start_of_puzzle
from jumpgraph.support.choices import PAPERS, PUZZLES_A_PAGE, check_choice
from jumpgraph.support.errors import BoardWarning, JumpgraphError
from jumpgraph.support.files import FilePath, extension, replacing
from jumpgraph.support.words import counted, shape_name
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.paper import Box, Page, wrapped, write_pdf
from jumpgraph.views.plots.figures import house_style, save_figure

MOST_SIDE = 50

_COLUMNS = {1: 1, 2: 1, 4: 2, 6: 2, 9: 3}  # by the number of boards on a page
_MOST_LINES_OF_MOVES = 3


@dataclass(frozen=True)
class Booklet:
    title: str | None = None
    paper: str = "a4"
    per_page: int = 1
    solutions: bool = True


def print_puzzles(
    boards: Board | Analysis | Sequence[Board | Analysis],
    path: FilePath,
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int = 1,
    solutions: bool = True,
) -> None:
    """Write puzzles to a .pdf, with their solutions after them, or one alone to an .svg.

    `paper` is "a4" or "letter", and `per_page` 1, 2, 4, 6 or 9. A puzzle without a solution is
    printed too, with a BoardWarning.

    >>> print_puzzles([Board([[2, 1, 1, 0]], starts=[(0, 0)])], folder / "puzzles.pdf")
    """
    boards = boards if isinstance(boards, Sequence) else [boards]
    booklet = Booklet(title, paper.lower(), per_page, solutions)
    print_from_files([(board, None) for board in boards], path, booklet)


def print_from_files(
    boards: Sequence[tuple[Board | Analysis, str | None]], path: FilePath, booklet: Booklet
) -> None:
    """`print_puzzles`, with the name of each board's file for the warnings."""
    check_choice(booklet.paper, PAPERS, "papers")
    check_choice(str(booklet.per_page), PUZZLES_A_PAGE, "numbers of puzzles on a page")
    format = extension(path, ("pdf", "svg"))
    puzzles = [analyze(board) for board, _ in boards]
    if not puzzles or (format == "svg" and len(puzzles) > 1):
        raise JumpgraphError("an .svg holds exactly one puzzle, and a .pdf one or more")
    names = [
        f"puzzle {number} ({origin})" if origin else f"puzzle {number}"
        for number, (_, origin) in enumerate(boards, start=1)
    ]
    for name, puzzle in zip(names, puzzles, strict=True):
        shape = puzzle.board.shape
        if len(shape) != 2 or max(shape) > MOST_SIDE or not len(puzzle.board.start_indices):
            raise JumpgraphError(
                f"{name}, of {shape_name(shape)}, cannot be printed: it must be flat, "
                f"at most {MOST_SIDE} cells a side, and have a start"
            )
        start_of_puzzle(puzzle.board, name)
    if format == "pdf":
        write_pdf(_pages(puzzles, booklet), path, booklet.title or "")
    else:
        with house_style(booklet.title or ""), replacing(path) as file:
            save_figure(next(_pages(puzzles, booklet)).figure, file, "svg", bbox_inches="tight")
    for name, puzzle in zip(names, puzzles, strict=True):
        if not puzzle.winning[puzzle.board.starts[0]]:
            doubt = f"{name} has no solution with {puzzle.board.moves} moves"
            warnings.warn(doubt, BoardWarning, stacklevel=3)


def _pages(puzzles: list[Analysis], booklet: Booklet) -> Iterator[Page]:
    def pages(
        title: str, per_page: int, rules: Callable[[Board], str], draw: Callable[..., None]
    ) -> Iterator[Page]:
        for first in range(0, len(puzzles), per_page):
            some = puzzles[first : first + per_page]
            page = Page(booklet.paper)
            left, top, width, height = page.area
            page.text(left + width / 2, top + 8, title, 22, width, ha="center", weight="bold")
            y = top + 30
            for rule in dict.fromkeys(rules(puzzle.board) for puzzle in some):
                y = page.paragraph(left, y, rule, 10.5, width) + 2
            boxes = _boxes(Box(left, y + 10, width, top + height - y - 10), per_page)
            for number, (puzzle, box) in enumerate(zip(some, boxes, strict=False), first + 1):
                draw(page, box, f"Puzzle {number}: " if puzzles[1:] else "", puzzle)
            yield page

    are_mazes = not any(Diagram(puzzle.board).has_arcs for puzzle in puzzles)
    title = booklet.title or ("Maze" if are_mazes else "Jump maze") + ("s" if puzzles[1:] else "")
    yield from pages(title, int(booklet.per_page), _rules, _puzzle)
    if booklet.solutions:
        longest = max(max(puzzle.board.shape) for puzzle in puzzles)
        per_page = 9 if longest <= 8 else 6 if longest <= 16 else 2
        yield from pages("Solutions", per_page, _how_to_read, _solution)


def _boxes(area: Box, count: int) -> Iterator[Box]:
    columns = _COLUMNS[count]
    gap = 20
    width = (area.width + gap) / columns
    height = (area.height + gap) / (count // columns)
    for place in range(count):
        row, column = divmod(place, columns)
        yield Box(area.left + column * width, area.top + row * height, width - gap, height - gap)


def _rules(board: Board) -> str:
    wall = " Never land on a black cell." if board.walls.any() else ""
    diagram = Diagram(board)
    if diagram.has_thin_walls:
        wall += " Never leave a cell through a line."
    if len(diagram.doors):
        wall += " Never go against an arrow."
    if not diagram.has_arcs:
        return f"Go from S to G. A move is one step {board.rule.ways}.{wall}"
    return (
        f"Go from the circled cell to G. Each move is a jump {board.rule.ways}, of exactly as "
        f"many steps as the number that you stand on.{wall}"
    )


def _how_to_read(board: Board) -> str:
    if not Diagram(board).has_arcs:
        return "In a maze, the line is a shortest way."
    return "The black dots count the moves. U is up, D down, L left and R right."


def _caption(page: Page, box: Box, words: str, size: int) -> None:
    middle = box.left + box.width / 2, box.top + 0.57 * size
    page.text(*middle, words.capitalize(), size, box.width, ha="center", weight="bold")


def _puzzle(page: Page, box: Box, number: str, puzzle: Analysis) -> None:
    path = puzzle.shortest_path(puzzle.board.starts[0])
    aim = f"aim for {counted(len(path) - 1, 'move')}" if path else "can it be done?"
    _caption(page, box, number + aim, 12)
    page.board(puzzle.board, box._replace(top=box.top + 22, height=box.height - 22))


def _solution(page: Page, box: Box, number: str, puzzle: Analysis) -> None:
    board = puzzle.board
    path = puzzle.shortest_path(board.starts[0]) or ()
    verdict = "no solution"
    if path:
        is_unique = puzzle.count_shortest_paths(path[0]) == 1
        which = "the only shortest way" if is_unique else "one of the shortest ways"
        verdict = f"{counted(len(path) - 1, 'move')}, {which}"
    moves = puzzle.graph.spelled(path) if Diagram(board).has_arcs else ""
    if have_one_letter(board.directions):
        moves = " ".join(moves[first : first + 5] for first in range(0, len(moves), 5))
    size = 9.0
    while len(lines := wrapped(moves, size, box.width)) * size > _MOST_LINES_OF_MOVES * 9:
        size *= 0.9

    _caption(page, box, number + verdict, 9)
    room = box._replace(top=box.top + 16, height=box.height - 22 - 1.3 * size * len(lines))
    bottom = page.board(board, room, path=path)
    for place, line in enumerate(lines, start=1):
        page.text(box.left + box.width / 2, bottom + 1.3 * size * place, line, size, ha="center")
