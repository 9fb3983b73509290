"""A playback in the terminal: animated in place, or just its last scene."""

import math
import textwrap
import time
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import islice, zip_longest

from rich.console import Console
from rich.text import Text

from jumpgraph.formats.as_text import draw
from jumpgraph.formats.marks import BORDER
from jumpgraph.formats.reading import Reading
from jumpgraph.formats.symbols import MazeStyle, Symbols
from jumpgraph.support.words import first_of, printable
from jumpgraph.teaching.animation.playback import CellLook, Playback, Scene, final_scene
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.text.console import draw_board, on, size_in_characters

LESSON_DELAY = 0.4
_LESSON_CELLS = 144
_LONGEST_RUN = 60.0  # seconds
_FRAME = 1 / 30
_LINES_OF_TEXT = 4  # under the board: two lines of sentence, the counts, the legend
_MOST_CELLS_IN_A_PIPE = 100_000
_ERASE_TO_THE_END = "\x1b[K"  # of the line


def default_delay(playback: Playback) -> float:
    """Seconds a step: the lesson's on a small board; less on a larger one, or for a long run."""
    smallness = min(1.0, math.sqrt(_LESSON_CELLS / playback.analysis.board.size))
    return min(LESSON_DELAY * smallness, _LONGEST_RUN * max(smallness, 0.4) / playback.length)


class Screen:
    """Draws the scenes of one playback with characters. Marks repeat what the colours say."""

    def __init__(self, playback: Playback, style: MazeStyle, console: Console) -> None:
        self.playback = playback
        self.console = console
        self.board = board = playback.analysis.board
        self.diagram = Diagram(board)
        self.style = style
        self.marks = state_marks(style)
        self.is_race = not playback.starts  # its players move, and are shown by name
        self.group_width = 0
        if playback.has_groups:
            self.group_width = len(f"#{playback.analysis.components.count}")
        self.width = self._cell_width()
        labelled, _ = size_in_characters(self.diagram, self.width + playback.label_width)
        has_room_for_labels = labelled <= console.width or not console.is_terminal
        self.label_width = playback.label_width if has_room_for_labels else 0
        self.width += self.label_width
        has_room = size_in_characters(self.diagram, 2)[0] <= console.width
        if self.width == 1 and console.is_terminal and has_room:
            self.width = 2  # nearer to a square

    def _cell_width(self) -> int:
        """Room for a player, the jump, a mark or a component, and a gap. A maze needs less."""
        mark = max(self.group_width, 1)
        player = len(self.board.players[-1] + "+") if self.is_race else 0
        if self.diagram.has_numbers:
            return max(player, 1) + self.diagram.digits + mark + 1
        return player + mark

    @property
    def can_animate(self) -> bool:
        """Whether the output is a terminal that takes escape codes."""
        is_plain = self.console.is_dumb_terminal or self.console.legacy_windows
        return self.console.file.isatty() and not is_plain

    @property
    def needs(self) -> tuple[int, int]:
        """The columns and the lines of a terminal in which the board fits."""
        columns, lines = size_in_characters(self.diagram, self.width)
        return columns, lines + _LINES_OF_TEXT

    @property
    def fits(self) -> bool:
        wide, tall = self.needs
        return tall <= self.console.height and wide <= self.console.width

    def print_result(self) -> None:
        if self.console.is_terminal:
            is_drawn = self.fits
        else:
            is_drawn = self.board.size <= _MOST_CELLS_IN_A_PIPE
        if self.playback.trace and not is_drawn:
            self._print_sentence(self.playback.trace.summary)
            return
        if (outline := self.playback.outline) and not self.console.is_terminal:
            scene = Scene(self.playback)
            scene.apply(outline())
        else:
            scene = final_scene(self.playback)
        if is_drawn:
            legend = self._legend(scene.states)
            self.console.print(*self._board(scene), legend, Text(), sep="\n", soft_wrap=True)
        self._print_sentence(scene.last.sentence)
        if self.playback.hint:
            self.console.print(Text(self.playback.hint, "dim"), soft_wrap=True)

    def _print_sentence(self, sentence: str) -> None:
        self.console.print(
            Text(printable(sentence), "bold"), soft_wrap=not self.console.is_terminal
        )

    def animate(self, delay: float, wait_for_key: Callable[[], str] | None) -> None:
        """Play on the alternate screen, which is given back however the run ends."""
        scene = Scene(self.playback)
        shown: list[str] = []
        self.console.set_alt_screen(True)
        self.console.show_cursor(False)
        try:
            began = drawn = time.monotonic()
            for number, change in enumerate(self.playback.changes()):
                scene.apply(change)
                due = began + (number + 1) * delay
                now = time.monotonic()
                if wait_for_key or due - now > _FRAME / 2 or now - drawn > _FRAME or not number:
                    shown = self._repaint(scene, number, shown, bool(wait_for_key))
                    drawn = now
                if not wait_for_key:
                    time.sleep(max(due - time.monotonic(), 0))
                elif wait_for_key().lower() in ("q", "\x1b"):
                    break
        finally:
            self.console.show_cursor(True)
            self.console.set_alt_screen(False)

    def _repaint(self, scene: Scene, number: int, shown: list[str], stepping: bool) -> list[str]:
        """Overwrite the changed lines in one write. Nothing is cleared, so nothing flickers."""
        with self.console.capture() as capture:
            for text in islice(self._frame(scene, number, stepping), self.console.height):
                self.console.print(text, no_wrap=True, overflow="crop")
        lines = capture.get().splitlines()
        changed = []
        for row, (line, old) in enumerate(zip_longest(lines, shown, fillvalue=""), start=1):
            if line != old:
                changed.append(f"\x1b[{row};1H{line}")
                if Text.from_ansi(line).cell_len < self.console.width:
                    changed.append(_ERASE_TO_THE_END)
        self.console.file.write("".join(changed))
        self.console.file.flush()
        return lines

    def _frame(self, scene: Scene, number: int, stepping: bool) -> Iterator[Text]:
        playback = self.playback
        board = self._board(scene)
        height = max(len(board), min(12, self.console.height - _LINES_OF_TEXT - 1))
        beside = self._lists(scene, height)
        for row in range(height):
            left = board[row] if row < len(board) else Text(" " * board[0].cell_len)
            yield Text.assemble(left, "   ", *beside[row : row + 1])
        if height + _LINES_OF_TEXT < self.console.height:
            yield Text()
        sentence = textwrap.wrap(printable(scene.last.sentence), self.console.width)
        yield from (Text(line, "bold") for line in [*sentence, "", ""][:2])
        counts = zip(playback.counters, scene.last.counts, strict=True)
        facts = [f"step {number:,} of {playback.length - 1:,}", *(f"{a}: {b:,}" for a, b in counts)]
        if stepping:
            facts.append("any key: next, q: end")
        yield Text("   ".join(facts), "dim")
        yield self._legend(playback.legend)

    def _lists(self, scene: Scene, height: int) -> Sequence[Text]:
        lines = []
        room = max(height // max(len(scene.lists), 1) - 1, 1)
        for number, name in enumerate(self.playback.lists):
            texts = scene.texts(number, room)
            lines += [Text(printable(name), "dim"), *(Text(printable(text)) for text in texts)]
            lines += [Text()] * (room - len(texts))
        return lines

    def _board(self, scene: Scene) -> list[Text]:
        is_flat = len(self.board.shape) == 2
        is_plain = not self.console.color_system
        drawing = draw(self.board, self.style).ravel().tolist() if is_flat else None

        def cell(index: int) -> tuple[str, str]:
            if self.diagram.walls[index]:
                wall = drawing[index] if drawing else self.style.wall
                wall = wall if wall.isprintable() else "#"
                across, down = self.style.border_marks[0], self.style.border_marks[1]
                text = wall.center(self.width) if wall == down != across else wall * self.width
                return text, f"{palette.MUTED} on {palette.WALL}"
            look = scene.look(index)
            is_focus = index == scene.last.focus
            style = ""
            if not is_plain:
                ground = look.colour(self.diagram.shades[index])
                style = f"bold {on(palette.INK)}" if is_focus else on(ground)
            label = f" {look.note}".ljust(self.label_width) if self.label_width else ""
            return printable(self._text(index, look).rjust(self.width - len(label)) + label), style

        return draw_board(self.diagram, self.width, cell)

    def _text(self, index: int, look: CellLook) -> str:
        token = first_of(look.tokens) if look.tokens else ""
        mark = "" if token and look.state != "stuck" else self.marks.get(look.state, "")
        start = self.style.start if index in self.playback.starts else ""
        if not self.diagram.has_numbers:
            own = token or self.diagram.label(index, self.style.goal) or start
            return str(look.group) if look.group >= 0 else own or mark
        mark = f"#{look.group}" if look.group >= 0 else mark
        return (token or start) + self.diagram.label(index) + mark.ljust(self.group_width or 1)

    def _legend(self, states: Container[str]) -> Text:
        legend = Text()
        for state, meaning in self.playback.legend.items():
            if state not in states:
                continue
            mark = "A" if state == "trail" and self.is_race else printable(self.marks[state])
            legend.append(f" {mark} ", on(palette.STATE[state])).append(f" {meaning}  ")
        if self.group_width:
            legend.append(" #n component" if self.diagram.has_numbers else " numbers: components")
        if self.board.costs is not None:
            legend.append(f" numbers: {self.diagram.meaning}")
        if self.label_width:
            legend.append(f"   labels: {printable(self.playback.notes)}")
        legend.rstrip()
        return legend


def style_of(reading: Reading) -> MazeStyle:
    """A maze is drawn with its own characters, as far as they can be told from a search's."""
    board = reading.board
    taken = BORDER + MazeStyle.path + MazeStyle.dead_end + "".join(reading.symbols.of("border"))
    drawn = {
        role: mark
        for mark, role in sorted(reading.roles.items(), reverse=True)
        if role != "open" and len(mark) == 1 and mark not in taken
        if mark.isprintable() and not mark.isnumeric()
    }
    has_lines = any(reading.roles.get(mark) == "wall" for mark in BORDER) and len(board.shape) == 2
    is_closed = has_lines and board.walls[[0, -1]].all() and board.walls[:, [0, -1]].all()
    said = Symbols(tuple(pair for pair in reading.symbols.pairs if not pair[1].isdecimal()))
    return said.applied_to(MazeStyle(**drawn, border=bool(is_closed)))


def state_marks(style: MazeStyle) -> dict[str, str]:
    """The mark of each state. One that looks like a wall, the start or the goal gives way."""
    marks = {
        "frontier": "o",
        "expanded": ":",
        "stuck": "!",
        "wrong": "!",
        "dead_end": style.dead_end,
        "path": style.path,
    }
    border = style.border_marks if style.border else ""
    taken = (style.wall + style.start + style.goal + border).lower()
    spare = (char for char in "~*+^=?&" if char not in taken and char not in marks.values())
    marks = {state: next(spare) if mark.lower() in taken else mark for state, mark in marks.items()}
    return marks | {"trail": marks["path"]}
