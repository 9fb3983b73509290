"""The report of `check function`, for a first-year student."""

import re
import shlex
import textwrap
from collections.abc import Iterator

import numpy as np
from rich.console import Console
from rich.text import Text

from jumpgraph.board import Board
from jumpgraph.classroom.checks.failures import Failure
from jumpgraph.classroom.checks.functions import FunctionCheck
from jumpgraph.formats.writing import usual_text
from jumpgraph.moves import DEFAULT_RULE
from jumpgraph.support.words import cell_name, printable
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.text.console import make_table, trimmed_lines

_WIDTH = 80


def check_lines(check: FunctionCheck, call: str) -> Iterator[str]:
    example = check.counterexample
    if not example:
        yield from _wrapped(check.summary)
        return
    yield from _wrapped(f"{check.summary} {check.lead_in}:")
    yield ""
    yield from _drawn(example.board)
    yield ""
    table = make_table("", "")
    table.columns[1].overflow = "fold"
    for label, text in example.facts().items():
        table.add_row(label, Text("\n".join(map(printable, text.splitlines()))))
    yield from (line.plain for line in trimmed_lines(table, Console(width=_WIDTH)))
    yield ""
    yield "To watch it again:"
    yield f"  {printable(_command(example, call))}"


def _wrapped(sentences: str) -> list[str]:
    """What stands in backquotes is to be copied, so it stays on one line."""
    joined = re.sub("`.*?`", lambda words: words[0].replace(" ", "\0"), printable(sentences))
    lines = textwrap.wrap(joined, _WIDTH, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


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


def _command(example: Failure, call: str) -> str:
    board = example.board
    if example.trace.is_printed and call.endswith(")"):
        call += "; None"  # or else `search` would be content with a True
    options = f"-a {shlex.quote(call)}"
    if example.trace.measure is not example.trace.analysis.costs():
        options += f" --cost {example.trace.cost_by}"
    if board.moves != DEFAULT_RULE:
        options += f" --moves {board.moves}"
    if board.costs is None:
        is_a_maze = board.walls.any() or any(
            name.startswith("grid") for name in example.trace.given
        )
        text = usual_text(board, "maze" if is_a_maze else "grid")
    else:
        prices = np.where(board.walls, "#", board.costs.astype(int).astype(str))
        text = str(prices.tolist()).replace("'", "") + "\n"
        start, goal = (",".join(map(str, cells[0])) for cells in (board.starts, board.goals))
        options += f" --input-format costs --start {start} --goal {goal}"
    text = text.replace("\n", r"\n")
    return f"printf {shlex.quote(text)} | jumpgraph search - {options}"
