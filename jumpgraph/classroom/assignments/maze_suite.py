"""The mazes of a suite, and the statement that goes with them."""

import random
import textwrap
from collections.abc import Callable, Iterator
from itertools import chain, islice

import numpy as np
from scipy import ndimage

from jumpgraph.analysis import analyze
from jumpgraph.board import Board, Cells, Ints, Mask, Shape
from jumpgraph.classroom.assignments.assignment import Specimen
from jumpgraph.classroom.assignments.mazes import Mazes, framed
from jumpgraph.classroom.checks.drafts import BoardKind
from jumpgraph.classroom.checks.examiner import has_at_most_paths
from jumpgraph.classroom.checks.trials import Trials
from jumpgraph.formats.reading import parse_board
from jumpgraph.support.words import cell_name
from jumpgraph.teaching.routes.drawn import DEAD_END
from jumpgraph.teaching.running.programs import MOST_OUTPUT
from jumpgraph.teaching.searches.problem import Problem

_CATCHES = 2  # mazes that each known mistake must fail
_FEW_PATHS = 2000  # which a backtracker that forgets where it has been still tries in a moment
_DEEP = 79  # cells a side, so that it fits an array of 100×100 with its border
_SIDES = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
_EXAMPLE = "S.#.G\n..#.#\n#...."


def maze_specimens(mazes: Mazes, seed: int) -> Iterator[Specimen]:
    for name, purpose, board in _inside_their_borders(mazes.any_path, seed):
        yield Specimen(name, purpose, framed(board))


def _inside_their_borders(any_path: bool, seed: int) -> Iterator[Specimen]:
    rng = random.Random(seed)

    def is_fair(board: Board) -> bool:
        return not any_path or has_at_most_paths(board, _FEW_PATHS)

    def maze(shape: Shape, wanted: Callable[[Board, Cells], bool]) -> Board:
        boards = iter(lambda: _random_maze(shape, rng), None)
        return next(b for b in boards if _has_a_dead_end(b) and wanted(b, _route(b)) and is_fair(b))

    for shape in ((3, 4), (4, 3), (4, 4)):
        board = maze(shape, _has_one_move)
        yield Specimen("start-beside-goal", "One move is enough.", board)
    for name, shape in (("wide", (3, 12)), ("tall", (12, 3)), ("wide", (1, 9)), ("tall", (9, 1))):
        board = maze(shape, lambda board, route: len(route) >= max(board.shape) - 2)
        yield Specimen(name, "Rows and columns must not be mixed up.", board)
    for shape in ((5, 7), (7, 5), (7, 7)):
        purpose = "The goal is above and to the left, and the route first leads away from it."
        yield Specimen("goal-behind-start", purpose, maze(shape, _turns_back))
    for shape in ((5, 6), (7, 6), (7, 9), (9, 9)):
        purpose = "There are routes of several lengths, and a search can go round for ever."
        yield Specimen("loops", purpose, maze(shape, _has_loops))
    rows, columns = (3, 4) if any_path else (7, 9)
    room = Board(np.ones((rows, columns), dtype=int), starts=[(1, columns - 1)], goals=[(2, 0)])
    yield Specimen("open-room", "A room without inner walls.", next(_with_a_dead_end(room)))
    for shape in ((1, 7), (4, 5), (6, 5), (7, 8)):
        board = maze(shape, lambda board, route: not route and _is_roomy(board))
        yield Specimen("no-path", "The goal cannot be reached.", board)
    for shape in ((4, 4), (5, 6)):
        board = maze(shape, lambda board, route: not route and _has_a_diagonal_gap(board))
        yield Specimen("no-path", "Only a diagonal step would get through.", board)
    catching = Trials(BoardKind(has_walls=True, is_a_table=True), seed, _CATCHES).catching
    dug = (board for one in catching for board in islice(_with_a_dead_end(one), 1))
    for board in filter(is_fair, dug):
        yield Specimen("tricky", "A known mistake in a search loses or lengthens the route.", board)
    yield Specimen("deep-corridor", "A route of some 3,200 moves, to try a recursion.", _corridor())


def _random_maze(shape: Shape, rng: random.Random) -> Board:
    cells = list(np.ndindex(shape))
    start, goal = rng.sample(cells, 2)
    is_wall = [cell not in (start, goal) and rng.random() < 0.3 for cell in cells]
    walls = np.reshape(is_wall, shape)
    return Board(~walls, walls=walls, starts=[start], goals=[goal])


def _route(board: Board) -> Cells:
    return analyze(board).shortest_path(board.starts[0]) or ()


def _has_one_move(board: Board, route: Cells) -> bool:
    """And no other route, which a drawing could not tell from dead ends."""
    if len(route) != 2:
        return False
    (start,), moves = board.starts, Problem(board).graph
    others = [cell for cell in moves[start] if cell not in board.goals]
    walls = board.walls.copy()
    walls[start] = True
    closed = analyze(Board(~walls, walls=walls, goals=board.goals))
    return bool(others) and not any(closed.winning[cell] for cell in others)


def _turns_back(board: Board, route: Cells) -> bool:
    (start,), (goal,) = board.starts, board.goals
    return goal[0] < start[0] and goal[1] < start[1] and bool(route) and route[1] > start


def _has_loops(board: Board, route: Cells) -> bool:
    return len(route) > max(board.shape) and not has_at_most_paths(board, 2 * board.size)


def _has_a_dead_end(board: Board) -> bool:
    """One that any flood from the start enters. It is two cells deep, so that a program cannot
    leave it out by looking at each cell's neighbours alone.
    """
    is_plain = ~board.walls
    is_plain.flat[[*board.start_indices, *board.goal_indices]] = False
    sides = _count_beside(~board.walls)
    is_before_a_tip = _count_beside(is_plain & (sides == 1)) > 0
    if not (mouths := is_plain & (sides == 2) & is_before_a_tip).any():
        return False
    distances = analyze(board).distance_from(board.starts[0])
    return bool(distances[mouths].min() < max(distances[board.goals[0]], 2))


def _with_a_dead_end(board: Board) -> Iterator[Board]:
    """The maze itself if it has one; then the maze with one dug out, which is no short cut."""

    def dug(maze: Board) -> Iterator[Board]:
        for cell in np.argwhere(maze.walls & (_count_beside(~maze.walls) == 1)):
            walls = maze.walls.copy()
            walls[tuple(cell)] = False
            yield maze.replace(jumps=~walls, walls=walls)

    wide = framed(framed(board))
    deeper = (twice for once in dug(wide) for twice in dug(once))
    return filter(_has_a_dead_end, chain([board], deeper))


def _count_beside(cells: Mask) -> Ints:
    return np.asarray(ndimage.convolve(cells.astype(int), _SIDES, mode="constant"))


def _is_roomy(board: Board) -> bool:
    return bool(3 * _reach(board) > (~board.walls).sum())


def _reach(board: Board) -> int:
    return int(np.isfinite(analyze(board).distance_from(board.starts[0])).sum())


def _has_a_diagonal_gap(board: Board) -> bool:
    return len(_route(board.replace(moves="queen"))) > 3


def _corridor() -> Board:
    walls = np.zeros((_DEEP, _DEEP), dtype=bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    return Board(~walls, walls=walls, starts=[(0, 2)], goals=[(_DEEP - 1, 0)])


def statement_of(mazes: Mazes) -> str:
    """In Markdown, for students."""
    style = mazes.style
    example = framed(parse_board(_EXAMPLE))
    route = _route(example)
    words = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
    directions = " ".join(words[down, right] for down, right in np.diff(route, axis=0).tolist())
    wanted = "any route" if mazes.any_path else "a shortest route"
    sizes = "The first line has the number of rows and the number of columns. " * mazes.header
    border = (
        " and ".join(map(_named, dict.fromkeys(style.border_marks))) if style.border else "walls"
    )
    or_marked = f", or mark them with `{DEAD_END}`" * (DEAD_END not in mazes.input_of(example))
    length = [
        "In place of a route, you may print the number of moves of a shortest one, as the one "
        "number on your last line:",
        _as_code(f"Length: {len(route) - 1}"),
    ]
    paragraphs = [
        "## The assignment",
        f"Write a program that reads a maze, and prints {wanted} from the start to the goal. "
        "A move goes one cell up, down, left or right, and never onto a wall.",
        f"{sizes}Each row of the maze is a line, and each cell a character: {_named(style.wall)} "
        f"is a wall, {_named(style.open)} is floor, {_named(style.start)} is the start and "
        f"{_named(style.goal)} is the goal. The maze has a border of {border}. It need not be "
        f"square, and has at most {_DEEP + 2} rows and {_DEEP + 2} columns. A route may have "
        "thousands of moves. For example:",
        _as_code(mazes.input_of(example)),
        "Print the route in one of these three ways. The first is the maze again, with a mark on "
        f"each cell of the route. Leave dead ends unmarked{or_marked}:",
        _as_code(mazes.drawn(example, route)),
        "The second is its cells from the start to the goal, as (row,column). The top left corner "
        "is (0,0):",
        _as_code(" ".join(map(cell_name, route))),
        "The third is its directions, as letters or as words such as `up` or `north`:",
        _as_code(directions),
        "Cells and directions may follow a label such as `Path:`, and may take several lines. A "
        "line may begin with its number, as in `1.` or `1:`. Put nothing else on those lines.",
        *(length if mazes.length else ()),
        f"If there is no route, print `{mazes.no_path}` on a line of its own.",
        f"You may print other lines too, up to {MOST_OUTPUT >> 20} MiB in all. If you print "
        "several answers, the last one counts, so a list of visited cells must come before the "
        "route. In every case, end with the exit status 0. The mazes that need no search, such as "
        "those without a route, count only if your program solves some other.",
    ]
    return "".join(
        (text if text[0] == " " else textwrap.fill(text, 96)) + "\n\n" for text in paragraphs
    )


def _named(mark: str) -> str:
    return {" ": "a blank", "`": "`` ` ``"}.get(mark, f"`{mark}`")


def _as_code(text: str) -> str:
    return textwrap.indent(text.rstrip("\n"), "    ")
