"""The report of `check function`, for a first-year student."""

import shlex
import textwrap
from collections.abc import Iterator

from jumpgraph.board import Board
from jumpgraph.checks.functions import Counterexample, FunctionCheck
from jumpgraph.formats.as_text import draw
from jumpgraph.formats.writing import usual_text
from jumpgraph.searches.running import search
from jumpgraph.searches.trace import Trace
from jumpgraph.support.maze_style import MazeStyle
from jumpgraph.support.words import as_sentence, cell_name, counted, printable

_WIDTH = 80
_LABEL = 14


def check_lines(check: FunctionCheck, call: str) -> Iterator[str]:
    example = check.counterexample
    if not example:
        yield printable(check.summary)
        return
    yield printable(f"{check.summary} Here is a small one:")
    yield ""
    yield from _drawn(example.board, check.are_mazes)
    yield ""
    for label, text in _facts(example).items():
        lines = textwrap.wrap(printable(text), _WIDTH - _LABEL, break_on_hyphens=False)
        yield from (f"{'' if n else label:<{_LABEL}}{line}" for n, line in enumerate(lines))
    yield ""
    yield "To watch it again:"
    yield f"  {printable(_command(example, check.are_mazes, call))}"


def _drawn(board: Board, is_maze: bool) -> Iterator[str]:
    start, goal = board.starts[0], board.goals[0]
    if is_maze:
        cells = draw(board, MazeStyle(open=".")).tolist()
    else:
        cells = [list(map(str, row)) for row in board.jumps.tolist()]
        cells[start[0]][start[1]] = f"S{board.jumps[start]}"
        cells[goal[0]][goal[1]] = "G"
    yield "     " + "".join(f"{column:>3}" for column in range(board.shape[1]))
    yield "    ┌" + "───" * board.shape[1] + "─"
    for number, row in enumerate(cells):
        yield f"{number:>3} │" + "".join(f"{cell:>3}" for cell in row)
    others = "# is a wall" if is_maze else "a number is the length of the jump"
    legend = f"S is the start, {cell_name(start)}; G is the goal, {cell_name(goal)}"
    yield ""
    yield f"{legend}; {others}." if board.walls.any() or not is_maze else f"{legend}."


def _facts(example: Counterexample) -> dict[str, str]:
    trace = example.trace
    facts = {}
    if trace.given:
        facts["It was given"] = "; ".join(f"{name} = {data}" for name, data in trace.given.items())
    facts["It returned"] = trace.returned or "nothing"
    facts["Right is"] = _right_answer(trace)
    reason = as_sentence(example.reason[0].upper() + example.reason[1:])
    facts["Why"] = f"{reason} {_advice(example)}"
    if code := trace.listing.text_of(example.line):
        facts[f"Line {example.line}"] = code
    return facts


def _right_answer(trace: Trace) -> str:
    best = search(trace.analysis, "dijkstra", cost=trace.cost_by)
    if best.path is None:
        return "None: there is no path"
    measure = counted(len(best.path) - 1, "move")
    if trace.cost_by == "length":
        measure += f" and length {best.cost}"
    return f"{list(best.path)}, {measure}"


def _advice(example: Counterexample) -> str:
    trace = example.trace
    if trace.status == "step_limit":
        return "Does it mark the cells that it has visited?"
    if example.fault == "missed_path" and example.board.size == 2:
        return "If it only prints its path, return it. If it takes (x, y), pass start[::-1]."
    if example.fault in ("exception", "wrong_answer") and trace.shortest is None:
        return "Where there is no path, return None."
    if example.fault != "not_best":
        return ""
    if trace.claim is not None and trace.claim - 1 == trace.least_cost:
        return 'If it counts cells and not moves, end the call with "- 1".'
    return "If any path will do, as for a depth-first search, add --any-path."


def _command(example: Counterexample, is_maze: bool, call: str) -> str:
    text = usual_text(example.board, "maze" if is_maze else "grid").replace("\n", r"\n")
    cost = " --cost length" if example.trace.cost_by == "length" else ""
    return f"printf {shlex.quote(text)} | jumpgraph search - -a {shlex.quote(call)}{cost}"
