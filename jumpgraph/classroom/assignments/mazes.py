"""A maze as an assignment: print a route, in one of the ways that the statement gives."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.arguments import off_board
from jumpgraph.board import Board, Cell, Mask
from jumpgraph.classroom.assignments.assignment import Case, Finding, Remark
from jumpgraph.classroom.checks.shrinking import shrink
from jumpgraph.formats.as_text import draw, maze_text
from jumpgraph.formats.decoding import decode, tidy
from jumpgraph.formats.source import Source
from jumpgraph.formats.symbols import CELL_MEANINGS, MazeStyle, SymbolsLike, parse_symbols
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.words import (
    as_sentence,
    capitalized,
    cell_name,
    counted,
    listed,
    quoted,
)
from jumpgraph.teaching.routes.drawn import MazeMarks
from jumpgraph.teaching.routes.judge import BACKWARDS, FROM_ONE, SWAPPED, Judge
from jumpgraph.teaching.routes.reading import NO_PATH, Reader, Statement

TERMS = "terms.json"
ONE_OF_MANY = "One right answer:"  # the first line of a .out file

_FORMAT = {"format": "jumpgraph-maze-suite", "version": 2}
_SLIPS_OF_FORM = {SWAPPED, FROM_ONE, BACKWARDS}


@dataclass(frozen=True)
class Mazes:
    """The terms of the assignment, as the options of `course tests` give them."""

    symbols: str = ""
    header: bool = False
    any_path: bool = False
    length: bool = False
    no_path: str = NO_PATH

    @classmethod
    def on_terms(
        cls, symbols: SymbolsLike, header: bool, any_path: bool, length: bool, no_path: str
    ) -> "Mazes":
        if not (isinstance(no_path, str) and no_path.strip() and no_path.isprintable()):
            raise JumpgraphError(
                f"--no-path takes some words on one line, not {quoted(str(no_path))}"
            )
        pairs = parse_symbols(symbols).pairs
        for meaning, mark in pairs:
            if len(mark) > 1 + (meaning == "border") or not mark.isprintable():
                raise JumpgraphError(f"the {meaning} must be one character, not {quoted(mark)}")
        mazes = cls(
            ",".join(map("=".join, pairs)),
            bool(header),
            bool(any_path),
            bool(length),
            no_path.strip(),
        )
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
            if terms["version"] == 1:  # whose statement offers a length
                terms |= {"version": 2, "length": True, "no_path": NO_PATH}
            if terms.items() >= _FORMAT.items():
                return cls.on_terms(*(terms[term.name] for term in fields(cls)))
        except (ValueError, KeyError, TypeError, AttributeError):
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
        return f"{ONE_OF_MANY}\n" + (self.drawn(board, path) if path else f"{self.no_path}\n")

    def drawn(self, board: Board, route: Sequence[Cell], wrong: Sequence[Cell] = ()) -> str:
        marks = draw(board, self.style)
        for cell in {*route} - {*board.starts, *board.goals}:
            marks[cell] = self.style.dead_end if cell in wrong else self.style.path
        return "".join("".join(row) + "\n" for row in marks)

    def case_of(self, name: str, input: bytes, output: str) -> Case:
        analysis = _maze_in(name, input, self)
        if (least := _least_moves(analysis)) is None:
            return Case(name, input, self.no_path, self, needs_search=False)
        (start,), (goal,) = analysis.board.starts, analysis.board.goals
        is_direct = least == abs(start[0] - goal[0]) + abs(start[1] - goal[1])
        is_plain = is_direct and (self.length or _is_round_one_corner(analysis.board))
        return Case(name, input, counted(least, "move"), self, needs_search=not is_plain)

    @property
    def forms(self) -> str:
        """Those in which an answer is read."""
        length = "; or its number of moves, as the one number on the last line" * self.length
        return (
            "the route: as the maze with a mark on each of its cells, as cells such as "
            f"(1,1) (1,2), or as directions such as R D D{length}. "
            f"If there is none, it must print `{self.no_path}`"
        )

    def board_of(self, case: Case) -> Board:
        return _maze_in(case.name, case.input, self).board

    def judge(self, case: Case, output: str) -> Finding:
        said, judge = self._read(case, output)
        least = _least_moves(judge.analysis)
        truth = "there is no path" if least is None else f"a shortest route has {case.expected}"
        routes = judge.routes_of(said.routes, said.maybe)
        is_answered = least is None if said.says_no_path else bool(judge.routes_of([], routes))
        if self.length and said.length is not None and not is_answered:
            advice = " (count the moves, not the cells)" * (said.length - 1 == least)
            length = f"{said.length:g}"
            fault = f"its length is {length}, but {truth}{advice}"
            return _finding(length, said.length != least, fault)
        if said.says_no_path:
            return _finding(NO_PATH, least is not None, f"it finds no route, but {truth}")
        if not routes:
            printed = quoted(" ".join(output.split())) if output.strip() else "nothing"
            return Finding("wrong_format", f"printed {printed}, and no answer", lacks=self.forms)

        ruling = judge.kindest(routes)
        is_of_cells = ruling.fault and isinstance(routes[0], tuple)
        slips = judge.slips_in(tuple(routes[0])) if is_of_cells else ()
        if slips and {*slips} <= _SLIPS_OF_FORM:
            slip = listed([slip.deed for slip in slips])
            detail = f"its route is right, but it {slip}"
            form = "its cells from the start to the goal, as (row,column), counted from 0"
            return Finding(
                "wrong_format", detail, str(ruling.path), is_right=True, lacks=form, slip=slip
            )
        fault = f"{truth}; {ruling.fault}" if least is None else str(ruling.fault)
        return _finding(str(ruling.path), bool(ruling.fault), fault)

    def shrink(self, board: Board, fails: Callable[[Board], bool]) -> Board:
        """The border stays."""
        if board.walls[1:-1, 1:-1].sum() + 2 * sum(board.shape) - 4 != board.walls.sum():
            return shrink(board, fails, is_maze=True)
        inside = _moved(board, board.walls[1:-1, 1:-1], -1)
        return framed(shrink(inside, lambda smaller: fails(framed(smaller)), is_maze=True))

    def explain(self, case: Case, output: str) -> Remark:
        finding = self.judge(case, output)
        reason = (
            as_sentence(capitalized(finding.detail)) if finding.answer and finding.detail else ""
        )
        said, judge = self._read(case, output)
        is_by_length = self.length and said.length is not None
        if finding.verdict != "wrong_answer" or is_by_length or not said.routes:
            return Remark(reason)
        board = judge.analysis.board
        ruling = judge.kindest(said.routes)
        cells = [
            cell for cell in (*ruling.path, *said.routes[0]) if not off_board(cell, board.shape)
        ]
        wrong = [cell for cell in ruling.path[ruling.first_wrong :][:1] if cell in cells]
        legend = f"{self.style.path} is its route"
        if isinstance(said.routes[0], frozenset) or {*wrong} <= {*board.starts, *board.goals}:
            return Remark(reason, f"{self.drawn(board, cells)}\n{legend}.\n")
        legend += f", and {self.style.dead_end} its first wrong cell, {cell_name(wrong[0])}"
        return Remark(reason, f"{self.drawn(board, cells, wrong)}\n{legend}.\n")

    def _read(self, case: Case, output: str) -> tuple[Statement, Judge]:
        analysis = _maze_in(case.name, case.input, self)
        (start,) = analysis.board.starts
        given = MazeMarks(
            self.style.open, self.style.wall + self.style.border_marks * self.style.border
        )
        said = Reader(analysis.board, start, given, (NO_PATH, self.no_path)).read(output)
        is_asked = not self.any_path and _least_moves(analysis) is not None
        return said, Judge(analysis, start, analysis.costs() if is_asked else None)


def _finding(answer: str, is_wrong: bool, fault: str) -> Finding:
    if is_wrong:
        return Finding("wrong_answer", fault, answer)
    return Finding("accepted", "", answer, is_right=True)


def _is_round_one_corner(board: Board) -> bool:
    """Whether a walk along one row and one column leads from the start to the goal."""
    (start,), (goal,) = board.starts, board.goals

    def is_open(a: Cell, b: Cell) -> bool:
        return not board.walls[tuple(map(slice, np.minimum(a, b), np.maximum(a, b) + 1))].any()

    corners = (start[0], goal[1]), (goal[0], start[1])
    return any(is_open(start, corner) and is_open(corner, goal) for corner in corners)


def framed(board: Board) -> Board:
    return _moved(board, np.pad(board.walls, 1, constant_values=True), 1)


def _moved(board: Board, walls: Mask, by: int) -> Board:
    starts, goals = (np.add(cells, by).tolist() for cells in (board.starts, board.goals))
    return Board(~walls, walls=walls, starts=starts, goals=goals)


def _least_moves(analysis: Analysis) -> int | None:
    least = analysis.costs().least_from(analysis.board.starts[0])
    return None if least is None else int(least)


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
