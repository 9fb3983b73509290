"""The commands in a real pseudo-terminal, read through a terminal emulator."""

import os
import select
import signal
import subprocess
import sys

import pyte
import pytest

import jumpgraph as jg
from tests.helpers import PROGRAM, run

pytestmark = pytest.mark.slow

pty = pytest.importorskip("pty")

ALTERNATE, NORMAL, CURSOR_SHOWN = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"
# A job in the background ignores SIGINT, and so would its children.
TAKE_TERMINAL = """\
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.login_tty(os.dup(1))
os.execv(sys.argv[1], sys.argv[1:])
"""
RUNNING = []


@pytest.fixture(autouse=True)
def _leave_nothing_running():
    yield
    while RUNNING:
        (process := RUNNING.pop()).kill()
        process.wait()


class Terminal:
    def __init__(self, *arguments, **environment):
        self.master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm-256color"} | environment
        command = [sys.executable, "-c", TAKE_TERMINAL, *PROGRAM, *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=slave, env=environment)
        RUNNING.append(self.process)
        os.close(slave)
        self.raw, self.screen = b"", pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, until=None, key=b""):
        """Read until a text is on the screen, or to the end. `key` is pressed when all is quiet."""
        for _ in range(6000):
            if until and until in self.text:
                return self
            if not select.select([self.master], [], [], 0.05)[0]:
                os.write(self.master, key)
                continue
            try:
                data = os.read(self.master, 65536)
            except OSError:
                data = b""
            if not data:
                assert until is None, self.text
                self.process.wait()
                os.close(self.master)
                return self
            self.raw += data
            self.stream.feed(data)
        raise AssertionError(self.text)


def test_a_search_animates_in_place_and_leaves_its_result():
    raw = Terminal("search", "examples/maze.txt", "-a", "backtrack", "--delay", 20).read().raw
    animation, result = raw.split(ALTERNATE)[1].split(NORMAL)
    assert animation.count(b"step ") > 5
    assert b"\n" not in animation and b"\x1b[2J" not in animation
    assert b"backtrack found a path" in result


def test_step_waits_for_a_key():
    terminal = Terminal("replay", "examples/tie.txt", "--step").read("step 0 of")
    assert (
        not select.select([terminal.master], [], [], 0.6)[0]
        or "step 1" not in terminal.read("player").text
    )
    assert "the given order" in terminal.read("step 1 of", key=b" ").text
    assert b"C wins in round 4" in terminal.read(key=b"q").raw


def test_ctrl_c_restores_the_terminal():
    terminal = Terminal("search", "examples/maze.txt", "--delay", 60_000).read("step 0 of")
    terminal.process.send_signal(signal.SIGINT)
    ending = terminal.read().raw.rpartition(b"step ")[2]
    assert NORMAL in ending and CURSOR_SHOWN in ending and b"Traceback" not in ending
    assert terminal.process.returncode == -signal.SIGINT


def test_a_board_that_does_not_fit_is_answered_at_once(tmp_path):
    jg.write_board(jg.random_maze(60, solvable=True, seed=1), tmp_path / "b.maze")
    raw = Terminal("search", tmp_path / "b.maze").read().raw
    assert ALTERNATE not in raw and b"bfs found a path" in raw
    assert b"needs 60 columns and 64 lines" in raw
    assert b"\xe2\x80\xa6" not in raw.rpartition(b"lines.")[2]  # no progress is left on screen


def test_an_endless_loop_is_named_without_ctrl_c(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "def f(problem):\n    for n in iter(int, 1): n or print('round', flush=True, end='\\r')\n"
    )
    terminal = Terminal("search", "examples/maze.txt", "-a", f"{file}:f").read()
    assert b"mine.py, line 2" in terminal.raw
    assert terminal.process.returncode == 1


def test_the_report_is_coloured_unless_no_color_is_set():
    coloured = Terminal("analyze", "examples/tie.txt").read()
    plain = Terminal("analyze", "examples/tie.txt", NO_COLOR="1").read()
    assert b"48;" in coloured.raw and b"\x1b[" not in plain.raw.partition(b"C wins")[2]
    assert coloured.text == plain.text


def test_long_work_shows_progress_and_ctrl_c_keeps_the_best_design():
    terminal = Terminal("puzzle", "design", 5, "--seconds", 600).read("Designing: best score")
    terminal.process.send_signal(signal.SIGINT)
    assert "shortest solution" in terminal.read().text
    assert "Designing" not in terminal.text
    assert terminal.process.returncode == 0


def test_a_long_batch_shows_progress():
    terminal = Terminal("solve", *["examples/tie.txt"] * 20_000).read("Boards: tie.txt")
    terminal.process.send_signal(signal.SIGINT)
    assert "Boards" not in terminal.read().text


def test_the_lessons_largest_maze_is_animated_in_80_by_24(tmp_path):
    run("generate", "maze", 20, "--seed", 1, "-o", tmp_path / "b.maze")
    terminal = Terminal("search", tmp_path / "b.maze", "--step").read("frontier  ")
    assert terminal.screen.display[19].startswith("-" * 40) and "step 0 of" in terminal.text
    terminal.read(key=b"q")


def test_sigterm_is_no_success_for_a_design():
    terminal = Terminal("puzzle", "design", 5, "--seconds", 600).read("Designing: best score")
    terminal.process.terminate()
    assert "shortest solution" not in terminal.read().text
    assert terminal.process.returncode == -signal.SIGTERM
