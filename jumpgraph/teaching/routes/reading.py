"""The answer in a text: the last route in it, or the words for no path.

Each line is either wholly a part of an answer, or else it is passed over.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, starmap

from jumpgraph.board import Board, Cell, Cells
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.teaching.routes.drawn import MazeMarks, drawing_above
from jumpgraph.teaching.routes.judge import Route
from jumpgraph.teaching.routes.typed import LABEL, bare, landings_of, path_in

NO_PATH = "no path"
USUAL_NO_PATH = (NO_PATH, "none", "no route", "no solution", "unreachable", "impossible", "-1")

_COLOUR = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")
_WRAPPED_CELL = re.compile(r"[(\[][\d\s,;-]{1,99}[)\]]")
_BETWEEN_ROWS = re.compile(r"(?<=[^()]\]) *, *(?=\[)")  # of a list of lists
_PROMPT = re.compile(r"(?m)^([^\W\d].{0,99}[:?>]) (?=(\S)\2{2,}$)")  # with a row of walls after it
_OF_A_ROUTE = re.compile(r"(?i)\b(path|route)\W*$")
_OF_A_LOG = re.compile(r"(?i)\b(visited|explored|expanded)\b")
_NUMBER = re.compile(r"(?<![\w.])-?(?:\d{1,18}(?:\.\d+)?|inf)\b")


@dataclass(frozen=True)
class Statement:
    """What a text says. `routes` are the readings of its last route, the likeliest first.

    `maybe` are readings that count only if they are right. `length` is the one number on the last
    line, if that line is no other answer.
    """

    routes: list[Route] = field(default_factory=list)
    maybe: list[Route] = field(default_factory=list)
    says_no_path: bool = False
    length: float | None = None


@dataclass(frozen=True)
class Reader:
    """
    >>> reader = Reader(Board([[1, 1], [1, 0]]), (0, 0))
    >>> reader.read("Visiting (1,0)\\nPath: right,\\ndown\\nTime: 3 ms").routes[0]
    ((0, 0), (0, 1), (1, 1))
    """

    board: Board
    start: Cell
    given: MazeMarks = field(default_factory=MazeMarks)
    no_path: Sequence[str] = USUAL_NO_PATH

    def read(self, text: str) -> Statement:
        lines = _lines_of(text)
        numbers = _NUMBER.findall(lines[-1]) if lines else []
        length = float(numbers[0]) if len(numbers) == 1 else None
        maybe: list[Route] = []
        end = len(lines)
        while end:
            length_below = length if end < len(lines) else None
            drawing = drawing_above(lines, end, self.board, self.given)
            if drawing and drawing.is_certain:
                if any(drawing.routes):
                    return Statement([*drawing.routes], maybe, length=length_below)
                maybe += drawing.routes  # the maze again, which is also a route of one move
                length, end = length_below, end - self.board.shape[0]
                continue
            maybe += drawing.routes if drawing else []
            if self._says_no_path(lines[end - 1]):
                return Statement(says_no_path=True, length=length_below)
            first, routes = self._typed_above(lines, end)
            if routes and self._is_an_answer(routes[0], lines[end - 1]):
                return Statement([*routes], maybe, length=length_below)
            maybe += routes
            end = min(first, end - 1)
        return Statement([], maybe, length=length)

    def _says_no_path(self, line: str) -> bool:
        """The line begins or ends with those words, apart from a label and a comment."""
        words = "|".join(r"\s+".join(map(re.escape, one.split())) for one in self.no_path)
        pattern = re.compile(rf"(?i)^\W*({words})(?!\w)|(?<!\S)({words})\W*$")
        return bool(pattern.fullmatch(line.strip()) or pattern.search(bare(line)))

    def _is_an_answer(self, route: Cells, last_line: str) -> bool:
        """One cell may as well be a size, or the goal. `At: (0,1)` on each line may be a log."""
        if not (label := LABEL.match(last_line)):
            return len(route) > 1
        is_a_log = _OF_A_LOG.search(label[0]) or len(self._path(last_line)) == 1
        return bool(_OF_A_ROUTE.search(label[0])) or not is_a_log

    def _typed_above(self, lines: list[str], end: int) -> tuple[int, list[Cells]]:
        """Where the lines of cells, or of directions, before `end` begin; and their route.

        A label begins a route. But the line with the label may also be a title of its own.
        """
        kind = self._kind_of(lines[end - 1])
        first = end
        while kind and first and self._kind_of(lines[first - 1]) == kind:
            above = drawing_above(lines, first, self.board, self.given)
            if first < end and above and above.is_certain:  # whose walls may be letters
                break
            first -= 1
            if LABEL.match(lines[first]) and not (first and self._goes_on(lines, first, end)):
                break
        tops = [first] if kind else []
        if kind == "cells" and (again := self._new_beginning(lines[first:end])):
            tops.insert(0, first + again)
        if first < end - 1 and LABEL.match(lines[first]):
            tops.append(first + 1)
        if first < end - 1 and kind == "directions" and len(bare(lines[end - 1]).split()) > 1:
            tops.append(end - 1)  # the same route once more, in words
        routes = (self._path("\n".join(lines[top:end])) for top in dict.fromkeys(tops))
        return first, list(filter(None, routes))

    def _goes_on(self, lines: list[str], place: int, end: int) -> bool:
        """Whether this line, the one above and the last are alike, as `Move: down` and its kin."""
        three = lines[place - 1], lines[place], lines[end - 1]
        labels = {label and label[0] for label in map(LABEL.match, three)}
        one_move = 1 if self._kind_of(lines[place]) == "cells" else 2
        return len(labels) == 1 and all(len(self._path(line)) == one_move for line in three)

    def _new_beginning(self, lines: list[str]) -> int:
        """The last line that begins with the start, since visited cells may stand above a route.

        But a walk that passes its start again, with a line for each cell, is one route.
        """
        paths = list(map(self._path, lines))
        tops = [top for top, path in enumerate(paths) if path[:1] == (self.start,)]
        cells = list(chain(*paths))
        is_a_walk = len(cells) == len(lines) and all(starmap(self._is_a_move, pairwise(cells)))
        return tops[-1] if tops and not is_a_walk and paths[tops[-1] :] != [(self.start,)] else 0

    def _is_a_move(self, cell: Cell, landing: Cell) -> bool:
        return cell not in self.board.goals and landing in landings_of(cell, self.board)

    def _kind_of(self, line: str) -> str | None:
        if not self._path(line):
            return None
        return "cells" if re.search(r"\d|(?i:\bG(oal)?\b)", bare(line)) else "directions"

    def _path(self, text: str) -> Cells:
        try:
            return path_in(text, self.board, self.start)
        except JumpgraphError:
            return ()


def _lines_of(text: str) -> list[str]:
    """Without colours, and without the lines that hold only brackets. No cell is cut in two."""
    text = _PROMPT.sub("\\1\n", "\n".join(_COLOUR.sub("", text).splitlines()))
    text = _WRAPPED_CELL.sub(lambda cell: cell[0].replace("\n", ""), text)
    return [line for line in _BETWEEN_ROWS.sub("\n", text).split("\n") if line.strip("[](),`")]
