"""Random boards for hypothesis, and ways to run the command line."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from PIL import Image

import jumpgraph as jg
from jumpgraph.arguments import checked_moves
from jumpgraph.cli import main
from jumpgraph.moves import RULES, rule_for

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "jumpgraph"]
IS_THOROUGH = settings().max_examples > 1000  # --hypothesis-profile thorough
SQUARE = jg.Board([[1, 1], [1, 0]], starts=[(0, 0)])


WITHOUT_COSTS = ("rook", "rook", "queen", "forward", "knight")
ANY_PRICES = (None, range(1, 10), [0, 0, 1, 3], [0.1, 0.2, 0.3, 2.5])


def _fits(moves, dimensions):
    return len(rule_for(checked_moves(moves)).directions(dimensions)[0].step) == dimensions


@st.composite
def boards(
    draw,
    dimensions=(1, 2, 2, 2, 3),
    players=(0, 5),
    moves=("rook", *RULES),
    longest_side=None,
    prices=(None,),
    closed=(0, 0, 0, 0.25),
):
    """Small boards with short jumps, so that paths are long and ties are common.

    `closed` is the share of the exits that are.
    """
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count = draw(st.sampled_from(dimensions))
    shape = tuple(
        draw(st.integers(1, (longest_side or {1: 14, 2: 7, 3: 3})[count])) for _ in range(count)
    )
    jumps = rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4][: draw(st.sampled_from([4, 7, 10]))], shape)
    walls = rng.random(shape) < draw(st.sampled_from([0, 0, 0.25]))
    walls.flat[-1] = False
    cells = np.argwhere(~walls)
    starts = rng.choice(cells, draw(st.integers(*players)))
    goals = rng.choice(cells, draw(st.integers(1, 3))) if draw(st.booleans()) else None
    rule = draw(st.sampled_from([name for name in moves if _fits(name, count)]))
    jumps = jumps if rule_for(checked_moves(rule)).has_jumps else jumps.clip(0, 1)
    prices = draw(st.sampled_from(prices))
    costs = prices and rng.choice(prices, shape)
    board = jg.Board(jumps, starts=starts, goals=goals, walls=walls, moves=rule, costs=costs)
    if not (share := draw(st.sampled_from(closed))):
        return board
    names = [direction.name for direction in board.directions]
    exits = [" ".join(name for name in names if rng.random() > share) for _ in range(board.size)]
    return board.replace(exits=np.reshape(exits, shape))


def run(*arguments, input=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def pages_of(pdf):
    """The text on each page. What lies outside the paper is left out."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    command = ["pdftotext", "-layout", str(pdf), "-"]
    return subprocess.check_output(command, encoding="utf-8").split("\f")[:-1]


def contents(folder):
    """All that is in a folder, hidden or not: the bytes of each file, and False for a folder."""
    return {str(f.relative_to(folder)): f.is_file() and f.read_bytes() for f in folder.rglob("*")}


def names_in(folder):
    """Without the hidden list of what jumpgraph wrote."""
    return {
        name
        for name in contents(folder)
        if not name.endswith(("suite.json", "exam.json", "marks.json"))
    }


def picture_in(file):
    """No file stays open behind it."""
    return Image.open(io.BytesIO(file.read_bytes()))
