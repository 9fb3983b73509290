"""The report of `check function`, for a first-year student."""

import shlex
from collections.abc import Iterator

import numpy as np
from rich.text import Text

from jumpgraph.board import Board
from jumpgraph.checks.functions import Counterexample, FunctionCheck
from jumpgraph.formats.writing import usual_text
from jumpgraph.searches.trace import Trace
from jumpgraph.students.running import search
from jumpgraph.support.words import as_sentence, cell_name, printable
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.text.console import make_table, plain_lines

_WIDTH = 80


def check_lines(check: FunctionCheck, call: str) -> Iterator[str]:
    example = check.counterexample
    if not example:
        yield printable(check.summary)
        return
    yield printable(f"{check.summary} Here is a small one:")
    yield ""
    yield from _drawn(example.board)
    yield ""
    table = make_table("", "")
    table.columns[1].overflow = "fold"
    for label, text in _facts(example).items():
        table.add_row(label, Text(printable(text)))
    yield from plain_lines(table, _WIDTH)
    yield ""
    yield "To watch it again:"
    yield f"  {printable(_command(example, call))}"


def _drawn(board: Board) -> Iterator[str]:
    diagram = Diagram(board)
    rows, columns = board.shape

    def text(cell: int) -> str:
        start = "S" if cell in diagram.starts else ""
        return "#" if diagram.walls[cell] else start + diagram.label(cell, goal="G") or "."

    yield "     " + "".join(f"{column:>3}" for column in range(columns))
    yield "    ┌" + "───" * columns + "─"
    for row in range(rows):
        yield f"{row:>3} │" + "".join(f"{text(row * columns + n):>3}" for n in range(columns))
    legend = [f"S is the start, {cell_name(board.starts[0])}"]
    legend += [f"G is the goal, {cell_name(board.goals[0])}"]
    legend += ["# is a wall"] * bool(diagram.walls.any())
    legend += [f"a number is the cell's {diagram.meaning}"] * diagram.has_numbers
    yield ""
    yield "; ".join(legend) + "."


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
    return f"{list(best.path)}, {trace.measure.size_of(best.path)}"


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
    prices = example.board.costs
    if prices is not None and trace.claim is not None and trace.excess == prices[trace.start]:
        return "The start is not paid for. If it pays for it, take its price off in the call."
    if trace.claim is not None and trace.claim - 1 == trace.least_cost:
        return 'If it counts cells and not moves, end the call with "- 1".'
    return "If any path will do, as for a depth-first search, add --any-path."


def _command(example: Counterexample, call: str) -> str:
    board = example.board
    options = f"-a {shlex.quote(call)}"
    if example.trace.measure is not example.trace.analysis.costs():
        options += f" --cost {example.trace.cost_by}"
    if board.costs is None:
        text = usual_text(board, "maze" if "grid" in example.trace.given else "grid")
    else:
        prices = np.where(board.walls, "#", board.costs.astype(int).astype(str))
        text = str(prices.tolist()).replace("'", "") + "\n"
        start, goal = (",".join(map(str, cells[0])) for cells in (board.starts, board.goals))
        options += f" --input-format costs --start {start} --goal {goal}"
    text = text.replace("\n", r"\n")
    return f"printf {shlex.quote(text)} | jumpgraph search - {options}"
