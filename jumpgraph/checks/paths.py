"""Is a path worked by hand a best one? If not, which move is the first that is wrong?"""

import math
from collections.abc import Iterator
from dataclasses import replace

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.costs import is_less
from jumpgraph.board import Board, Cell, Cells, off_board
from jumpgraph.checks import answers
from jumpgraph.checks.answers import SWAPPED, Answer, AnswerCheck
from jumpgraph.moves import Direction
from jumpgraph.searches.problem import Problem
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import cell_name, listed


def check_path(
    board: Board | Analysis,
    answer: Answer | None,
    *,
    player: str | None = None,
    cost: str | None = None,
) -> AnswerCheck:
    """Check cells or directions, with or without the start. None says that there is no path.

    An answer that cannot be read is a JumpgraphError.

    >>> check_path(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "R L").reason
    'Move 2, from (0,2) to (0,1), is legal, but it loses 2 moves.'
    """
    problem = Problem(board, player=player, cost=cost)
    judge = _Judge(problem)
    if answer is None or answers.says_no_path(answer):
        if judge.to_go(problem.start) == math.inf:
            return AnswerCheck(True, None, "Correct: there is no path.")
        return AnswerCheck(False, 1, "There is a path to a goal.")

    answer = answer if isinstance(answer, str) else list(answer)
    steps = answers.directions_in(answer, problem.board)
    cells = tuple(_walk(problem, steps)) if steps else answers.cells_in(answer, problem.board)
    if not cells and not problem.is_goal(problem.start):
        raise JumpgraphError('the answer is empty; if there is no path, write "none"')
    result = judge.check(cells)
    if not (result.correct or steps) and judge.check(tuple(c[::-1] for c in cells)).correct:
        return replace(result, mistake=SWAPPED)
    if not (result.correct or steps) and judge.check(cells[::-1]).correct:
        return replace(result, mistake="the path written backwards")
    return result


def _walk(problem: Problem, steps: list[Direction]) -> Iterator[Cell]:
    """The start, and where each direction lands, until one leaves the board."""
    cell = problem.start
    yield cell
    for step in steps:
        jump = max(int(problem.board.jumps[cell]), 1)  # so that a move from a 0 can be named
        cell = step.landing(cell, jump)
        yield cell
        if off_board(cell, problem.board.shape):
            return


class _Judge:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.measure = problem.measure

    def to_go(self, cell: Cell) -> float:
        return float(self.measure.to_goal[self.problem.board.index_of(cell)])

    def check(self, cells: Cells) -> AnswerCheck:
        here = start = self.problem.start
        moves = cells[1:] if cells[:1] == (here,) else cells
        for number, target in enumerate(moves, start=1):
            if fault := self._fault_of(here, target):
                move = f"Move {number:,}, from {cell_name(here)} to {cell_name(target)}"
                return AnswerCheck(False, number, f"{move}, {fault}.")
            here = target
        if not self.problem.is_goal(here):
            reason = f"The path stops short: it ends at {cell_name(here)}, which is no goal."
            return AnswerCheck(False, len(moves) + 1, reason)
        best = f"a {self.measure.best} path, of {self.measure.amount(self.to_go(start))}"
        return AnswerCheck(True, None, f"Correct: that is {best}.")

    def _fault_of(self, here: Cell, target: Cell) -> str | None:
        problem = self.problem
        legal = problem.neighbours(here)
        if target not in legal:
            return f"is illegal: {self._why_illegal(here, target, legal)}"
        if self.to_go(target) == math.inf:
            return "is legal, but it leads where no goal can be reached"
        this_way = problem.cost(here, target) + self.to_go(target)
        if not is_less(self.to_go(here), this_way):
            return None
        return f"is legal, but it loses {self.measure.loss(this_way - self.to_go(here))}"

    def _why_illegal(self, here: Cell, target: Cell, legal: list[Cell]) -> str:
        board = self.problem.board
        if self.problem.is_goal(here):
            return f"{cell_name(here)} is the goal, so the path ends there"
        jump = int(board.jumps[here])
        if off_board(target, board.shape):
            cause = "that is off the board"
        elif board.walls[target]:
            cause = "that is a wall"
        elif any(way.landing(here, jump) == target != here for way in board.directions):
            cause = "a wall is in the way" if board.ways_out else "it cuts the corner of a wall"
        elif board.is_maze:
            cause = "that is no neighbour"
        else:
            cause = f"{cell_name(here)} holds {jump}"
        graph = self.problem.analysis.graph
        moves = [f"{graph.direction_of(here, c).name} to {cell_name(c)}" for c in legal]
        if not moves:
            return f"{cause}. There is no legal move"
        return f"{cause}. The legal {'moves are' if moves[1:] else 'move is'} {listed(moves)}"
