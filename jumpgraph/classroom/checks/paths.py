"""Is a path worked by hand a best one? If not, which move is the first that is wrong?"""

from dataclasses import replace

from jumpgraph.analysis import Analysis
from jumpgraph.board import Board, require_goals
from jumpgraph.classroom.checks.answers import AnswerCheck
from jumpgraph.support.choices import check_choice, search_named
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import capitalized, listed
from jumpgraph.teaching.routes.judge import Judge, Ruling
from jumpgraph.teaching.routes.reading import Reader
from jumpgraph.teaching.routes.results import routes_in
from jumpgraph.teaching.routes.typed import Answer
from jumpgraph.teaching.searches.problem import Problem
from jumpgraph.teaching.searches.search import search

_BY_MOVES = ("bfs", "iddfs", "bidirectional")
_BY_COST = ("dijkstra", "astar")
_BY_THEIR_OWN = ("dfs", "backtrack", "greedy")


def check_path(
    board: Board | Analysis,
    answer: Answer | None,
    *,
    player: str | None = None,
    cost: str | None = None,
    any_path: bool = False,
    algorithm: str | None = None,
    order: str | None = None,
) -> AnswerCheck:
    """Check cells, directions or a drawn route. None says that there is no path.

    With `any_path`, it need not be a best one. With an `algorithm` that promises no best path, it
    must be the one that this search finds. An answer that cannot be read is a JumpgraphError.

    >>> check_path(Board([[2, 1, 1, 0]], starts=[(0, 0)]), "R L").reason
    'Move 2, from (0,2) to (0,1), is legal, but it loses 2 moves.'
    """
    name = search_named(algorithm or "dijkstra")
    check_choice(name, [*_BY_MOVES, *_BY_COST, *_BY_THEIR_OWN], "searches for a path:")
    problem = Problem(board, player=player, cost="moves" if name in _BY_MOVES else cost)
    require_goals(problem.board)
    reader = Reader(problem.board, problem.start)
    if answer is None or (isinstance(answer, str) and reader.read(answer).says_no_path):
        if problem.measure.least_from(problem.start) is None:
            return AnswerCheck(True, None, "Correct: there is no path.")
        return AnswerCheck(False, 1, "There is a path to a goal.")

    judge = Judge(problem.analysis, problem.start, None if any_path else problem.measure)
    if name in _BY_THEIR_OWN and not any_path:
        trace = search(problem.analysis, name, player=player, order=order, cost=cost)
        judge = replace(judge, measure=None, search=name, found=trace.path or ())
    answer = answer if isinstance(answer, str) else list(answer)
    routes = routes_in(answer, judge, reader)
    ruling = judge.kindest(routes)
    if ruling.fault and not routes[0]:
        raise JumpgraphError('the answer is empty; if there is no path, write "none"')
    result = _result_of(ruling, judge)
    if result.correct or isinstance(cells := routes[0], frozenset):
        return result
    slips = judge.slips_in(cells) if any(map(str.isdigit, str(answer))) else ()  # cells have digits
    return replace(result, mistake=listed([slip.name for slip in slips]) if slips else None)


def _result_of(ruling: Ruling, judge: Judge) -> AnswerCheck:
    if fault := ruling.fault:
        return AnswerCheck(False, ruling.first_wrong, f"{capitalized(fault)}.")
    if judge.found:
        return AnswerCheck(True, None, f"Correct: that is the path that {judge.search} finds.")
    if not (measure := judge.measure):
        return AnswerCheck(True, None, "Correct: that is a path to a goal.")
    amount = measure.amount(measure.of_path(ruling.path))
    return AnswerCheck(True, None, f"Correct: that is a {measure.best} path, of {amount}.")
