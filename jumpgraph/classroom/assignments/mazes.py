"""A maze as an assignment: print a route, in any of the usual ways."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board, Cells, Mask
from jumpgraph.classroom.assignments.assignment import Case, Finding, Remark
from jumpgraph.classroom.checks.shrinking import shrink
from jumpgraph.formats.as_text import draw, maze_text
from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import CELL_MEANINGS, MazeStyle, SymbolsLike, parse_symbols
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import as_sentence, capitalized, cell_name, counted, quoted
from jumpgraph.teaching.routes.drawn import MazeMarks
from jumpgraph.teaching.routes.judge import Judge
from jumpgraph.teaching.routes.printed import Printout
from jumpgraph.teaching.routes.results import Ending

TERMS = "terms.json"
ONE_OF_MANY = "One right answer:"  # the first line of a .out file

_FORMAT = {"format": "jumpgraph-maze-suite", "version": 1}
_FORM = "the maze with its route drawn in, the route's cells or directions, or its length in moves"


@dataclass(frozen=True)
class Mazes:
    """`symbols` are those of `--symbols`."""

    symbols: str = ""
    header: bool = False
    any_path: bool = False

    @classmethod
    def on_terms(cls, symbols: SymbolsLike, header: bool, any_path: bool) -> "Mazes":
        pairs = parse_symbols(symbols).pairs
        for meaning, mark in pairs:
            if len(mark) > 1 + (meaning == "border") or not mark.isprintable():
                raise JumpgraphError(f"the {meaning} must be one character, not {quoted(mark)}")
        mazes = cls(",".join(map("=".join, pairs)), bool(header), bool(any_path))
        parse_symbols({meaning: getattr(mazes.style, meaning) for meaning in CELL_MEANINGS})
        return mazes

    @classmethod
    def of_suite(cls, folder: Path) -> "Mazes | None":
        file = folder / TERMS
        if not file.is_file() or "jumpgraph" not in (
            text := decode(file.read_bytes(), Source(TERMS))
        ):
            return None
        try:
            terms = json.loads(text)
            if terms.items() >= _FORMAT.items():
                return cls.on_terms(str(terms["symbols"]), terms["header"], terms["any_path"])
        except (ValueError, KeyError, AttributeError):
            pass
        raise JumpgraphError(f"{file} is damaged, or was written by a later jumpgraph")

    @property
    def terms(self) -> str:
        return json.dumps(_FORMAT | asdict(self), indent=2) + "\n"

    @cached_property
    def style(self) -> MazeStyle:
        """Its path and its dead end, the mark of a wrong move, are no mark of a cell."""
        symbols = parse_symbols(self.symbols)
        free = [mark for mark in "*!+?o%x" if mark not in self.symbols]
        return symbols.applied_to(MazeStyle(open=".", path=free[0], dead_end=free[1]))

    def input_of(self, board: Board) -> str:
        return "{} {}\n".format(*board.shape) * self.header + maze_text(board, self.style)

    def output_of(self, board: Board) -> str:
        path = analyze(board).shortest_path(board.starts[0])
        return f"{ONE_OF_MANY}\n" + (self.drawn(board, path) if path else "no path\n")

    def drawn(self, board: Board, route: Cells, wrong: Cells = ()) -> str:
        marks = draw(board, self.style)
        for cell in {*route} - {*board.starts, *board.goals}:
            marks[cell] = self.style.dead_end if cell in wrong else self.style.path
        return "".join("".join(row) + "\n" for row in marks)

    def case_of(self, name: str, input: bytes, output: str) -> Case:
        least = _least_moves(_maze_in(name, input, self))
        return Case(name, input, "no path" if least is None else counted(least, "move"), self)

    def board_of(self, case: Case) -> Board:
        return _maze_in(case.name, case.input, self).board

    def judge(self, case: Case, output: str) -> Finding:
        printout = self._printout(case, output)
        ending = printout.ending()
        least = _least_moves(printout.analysis)
        answer = _answer_of(ending, printout)
        if least is None and not (printout.shows_a_route or printout.states_a_length):
            return Finding("accepted", "", "no path" * printout.says_no_path, is_right=True)
        if not ending or ending.claim is True:
            printed = quoted(" ".join(output.split())) if output.strip() else "nothing"
            verdict = "wrong_answer" if output.strip() and not ending else "wrong_format"
            return Finding(verdict, f"printed {printed}, and no route", lacks=_FORM)
        if not answer:
            return Finding("wrong_answer", "printed the maze, and no route", lacks=_FORM)
        fault = self._fault_of(ending, printout.analysis)
        verdict = "wrong_answer" if fault else "accepted"
        has_the_form = ending.status != "no_path" and least != 1
        return Finding(verdict, fault or "", answer, not fault, has_the_form=has_the_form)

    def shrink(self, board: Board, fails: Callable[[Board], bool]) -> Board:
        """The border stays."""
        if board.walls[1:-1, 1:-1].sum() + 2 * sum(board.shape) - 4 != board.walls.sum():
            return shrink(board, fails, is_maze=True)
        inside = _moved(board, board.walls[1:-1, 1:-1], -1)
        return framed(shrink(inside, lambda smaller: fails(framed(smaller)), is_maze=True))

    def explain(self, case: Case, output: str) -> Remark:
        printout = self._printout(case, output)
        analysis, board = printout.analysis, printout.analysis.board
        ending = printout.ending() or Ending("no_path")
        finding = self.judge(case, output)
        fault = finding.detail if finding.answer else ""
        reason = as_sentence(capitalized(fault)) if fault else ""
        if not (route := ending.path or ending.rejected_path) or not (fault and printout.routes):
            return Remark(reason)
        ruling = self._judge(analysis).rule(route)
        wrong = ruling.path[ruling.first_wrong :][:1] if ruling.first_wrong else ()
        marks = printout.routes[0] if isinstance(printout.routes[0], frozenset) else ()
        drawing = self.drawn(board, (*route, *marks), wrong)
        legend = f"{self.style.path} is its route"
        if wrong and wrong[0] not in (*board.starts, *board.goals):
            legend += f", and {self.style.dead_end} its first wrong cell, {cell_name(wrong[0])}"
        return Remark(reason, f"{drawing}\n{legend}.\n")

    def _printout(self, case: Case, output: str) -> Printout:
        analysis = _maze_in(case.name, case.input, self)
        walls = self.style.wall + self.style.border_marks * self.style.border
        return Printout(
            output, analysis.board.starts[0], analysis, MazeMarks(self.style.open, walls)
        )

    def _judge(self, analysis: Analysis) -> Judge:
        is_asked = not self.any_path and _least_moves(analysis) is not None
        return Judge(analysis, analysis.board.starts[0], analysis.costs() if is_asked else None)

    def _fault_of(self, ending: Ending, analysis: Analysis) -> str | None:
        least = _least_moves(analysis)
        if least is None:
            shown = ending.error or f"it prints the length {ending.claim}"
            return f"there is no path, but {shown}"
        best = f"a shortest route has {counted(least, 'move')}"
        if ending.status == "no_path":
            return f"it finds no route, but {best}"
        if ending.path:
            moves = len(ending.path) - 1 + len(ending.spare_marks)
            if not self._judge(analysis).excess(moves):
                return None
            fault = self._judge(analysis).rule(ending.path).fault
            return f"its route has {counted(moves, 'move')}, but {best}" + f"; {fault}" * bool(
                fault
            )
        if ending.claim is None:
            return ending.error
        advice = " (count the moves, not the cells)" * (ending.claim == least + 1)
        return (
            None if ending.claim == least else f"its length is {ending.claim}, but {best}{advice}"
        )


def framed(board: Board) -> Board:
    return _moved(board, np.pad(board.walls, 1, constant_values=True), 1)


def _moved(board: Board, walls: Mask, by: int) -> Board:
    starts, goals = (np.add(cells, by).tolist() for cells in (board.starts, board.goals))
    return Board(~walls, walls=walls, starts=starts, goals=goals)


def _least_moves(analysis: Analysis) -> int | None:
    least = analysis.costs().least_from(analysis.board.starts[0])
    return None if least is None else int(least)


def _answer_of(ending: Ending | None, printout: Printout) -> str:
    """In a form that tells answers apart. The maze alone, with no mark, is none."""
    if not ending or ending.status == "no_path":
        return "no path" * printout.says_no_path
    return str(ending.path or ending.claim or ending.error)


@lru_cache(maxsize=200)
def _maze_in(name: str, input: bytes, mazes: Mazes) -> Analysis:
    """A character is a cell, as a student's program sees it. A teacher may add mazes."""
    source = Source(f"{name}.in")
    lines = tidy(decode(input, source)).rstrip("\n").split("\n")[mazes.header :]
    style = replace(mazes.style, border_marks=mazes.style.border_marks * mazes.style.border)
    known = {style.wall, style.open, style.start, style.goal, *style.border_marks}
    for number, line in enumerate(lines, start=1 + mazes.header):
        if strange := {*line} - known:
            raise source.error(number, f"{quoted(min(strange))} is no mark of this suite's mazes")
        if len(line) != len(lines[0]):
            raise source.error(number, "this row is not as long as the first")
    marks = np.array([list(line) for line in lines])
    starts, goals = (np.argwhere(marks == mark).tolist() for mark in (style.start, style.goal))
    if len(starts) != 1 or len(goals) != 1:
        raise source.error(None, f"a maze needs one {style.start} and one {style.goal}")
    walls = np.isin(marks, [style.wall, *style.border_marks])
    return analyze(Board(~walls, walls=walls, starts=starts, goals=goals))
