"""The boards of a suite for the jump game, which every known mistake fails."""

import random
from collections.abc import Callable, Iterator

import numpy as np

from jumpgraph.analysis import analyze
from jumpgraph.analysis.race import solve
from jumpgraph.board import Board
from jumpgraph.classroom.assignments.assignment import Specimen
from jumpgraph.classroom.assignments.games import Game, game_of
from jumpgraph.classroom.assignments.mistakes import MISTAKES, Mistake, Solver, is_caught, right
from jumpgraph.classroom.checks.catching import catching
from jumpgraph.generators import random_board
from jumpgraph.support import progress
from jumpgraph.support.errors import JumpgraphError

_CATCHES = 3  # boards that each way of making a mistake must fail
_TIE_BOARDS = 24


def race_specimens(seed: int, edge_cases: bool) -> list[Specimen]:
    specimens = list(_cases(random.Random(seed), edge_cases))
    _check_that_mistakes_fail(specimens)
    return specimens


def _cases(rng: random.Random, edge_cases: bool) -> Iterator[Specimen]:
    def small(rows: int, columns: int, players: int, wanted: Callable[[Board], bool]) -> Board:
        boards = iter(lambda: _random_game(rng, rows, columns, players).to_board(), None)
        return next(filter(wanted, boards))

    def lasts(board: Board) -> bool:
        return (solve(board) or ("", 0))[1] >= 3

    def all_are(kind: str) -> Callable[[Board], bool]:
        return lambda board: all(analyze(board).class_of(s) == kind for s in board.starts)

    yield Specimen("one-row", "A board of one row.", small(1, 9, 3, lasts))
    yield Specimen("one-column", "A board of one column.", small(9, 1, 3, lasts))
    yield Specimen(
        "all-trapped", "No winner: every play ends in a sink.", small(3, 3, 2, all_are("trapped"))
    )
    yield Specimen(
        "all-cycling", "No winner: players can move for ever.", small(4, 4, 3, all_are("cycling"))
    )
    board = small(4, 5, 2, lasts)
    yield Specimen("shared-starts", "Players share starts.", board.replace(starts=board.starts * 2))
    yield Specimen(
        "eleven-players",
        "The last of 11 players wins.",
        small(7, 8, 11, lambda b: (solve(b) or "A")[0] == "K"),
    )
    for number, mistake in enumerate(MISTAKES):
        progress.report("Looking for boards that catch mistakes", number / len(MISTAKES))
        for game in _catching(mistake, rng):
            yield Specimen(
                mistake.name,
                f"Catches a program with this fault. {mistake.explanation}",
                game.to_board(),
            )
    for number in range(_TIE_BOARDS):
        purpose = "A random board on which several players need equally many moves."
        yield Specimen("random-tie", purpose, _tied_board(rng, 4 + number // 2, 1 + number % 6))
    if edge_cases:
        board = small(3, 3, 2, lasts)
        on_goal = board.replace(starts=[*board.starts, *board.goals])
        yield Specimen("start-on-goal", "A player who starts on the goal wins in round 0.", on_goal)
        yield Specimen(
            "one-cell", "Everybody starts on the goal.", Board([[0]], starts=[(0, 0)] * 2)
        )
        late = Board([[1, 1, 1, 0]], starts=[(0, 0)] * 27 + [(0, 1)])
        yield Specimen("many-players", "After Z, players are named AA, AB and so on.", late)
    yield from _large_cases(rng)


def _random_game(rng: random.Random, rows: int, columns: int, players: int) -> Game:
    """Short jumps and few zeros, which is what makes ties."""
    jumps = [rng.choices(range(4), (1, 8, 7, 3), k=columns) for _ in range(rows)]
    jumps[-1][-1] = 0
    return Game(jumps, [divmod(rng.randrange(rows * columns - 1), columns) for _ in range(players)])


def _catching(mistake: Mistake, rng: random.Random) -> Iterator[Game]:
    """Small boards, drawn until each of a mistake's solvers has failed on several."""

    def draw() -> Game:
        return _random_game(rng, rng.randint(1, 4), rng.randint(3, 5), rng.randint(2, 3))

    def fails(solver: Solver, game: Game) -> bool:
        return bool(answer := right(game)) and is_caught(solver, game, answer)

    return catching(mistake.solvers, iter(draw, None), fails, _CATCHES)


def _tied_board(rng: random.Random, side: int, moves: int) -> Board:
    """Several players `moves` from the goal, with jumps of every length that the board allows."""
    while True:
        shape = (rng.randint(side - 1, side + 1), rng.randint(side - 1, side + 1))
        board = random_board(shape, max_jump=rng.randint(2, side), seed=rng.getrandbits(32))
        distances = analyze(board).distance_to_goal
        tied = np.argwhere(distances == moves).tolist()
        behind = np.argwhere(distances > moves).tolist()
        if len(tied) > 1 and behind:
            starts = rng.sample(tied, min(len(tied), rng.randint(2, 8))) + rng.choices(behind, k=2)
            return board.replace(starts=rng.sample(starts, len(starts)))


def _large_cases(rng: random.Random) -> Iterator[Specimen]:
    progress.report("Making the large boards")
    wide = random_board(1000, players=11, max_jump=999, solvable=True, seed=rng.getrandbits(32))
    yield Specimen("large", "1000×1000, with jumps up to 999 and 11 players.", wide)
    closed = wide.jumps.copy()
    closed[-1, :] = closed[:, -1] = 0
    yield Specimen(
        "large-no-winner",
        "The same size; the whole board must be searched.",
        wide.replace(jumps=closed),
    )
    snake = np.ones((201, 1000), dtype=np.int32)
    snake[1::4, :-1] = snake[3::4, 1:] = snake[-1, -1] = 0
    corridor = Board(snake, starts=[(0, 0), (0, 1)])
    yield Specimen(
        "deep-corridor", "A winding path of some 100,000 moves: too deep for recursion.", corridor
    )


def _check_that_mistakes_fail(cases: list[Specimen]) -> None:
    small = [case.board for case in cases if case.board.size < 1000]
    answers = [(game, solve(board)) for board in small if (game := game_of(board))]
    for mistake in MISTAKES:
        for solver in mistake.solvers:
            if not any(is_caught(solver, game, answer) for game, answer in answers):
                raise JumpgraphError(
                    f"the mistake {mistake.name} passes this suite; try another seed"
                )
