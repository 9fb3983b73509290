"""Boards to measure on, and the time and peak memory of a whole process."""

import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

JUMPGRAPH = [sys.executable, "-m", "jumpgraph"]
OUTPUT = Path("output")


class Measurement(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def measure(*command: object) -> Measurement:
    """Run a command. This process must stay small: a child's peak starts from its parent's."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - began, status
        if status:
            raise SystemExit(f"failed: {command}")
        output.seek(0)
        unit = 2**20 if sys.platform == "darwin" else 2**10
        return Measurement(seconds, usage.ru_maxrss / unit, output.read(2**20))


def board_file(kind: str, cells: int, players: int | None = 11, suffix: str = ".in") -> Path:
    """A "wide", "short" or "corridor" board, an "open" maze, or a "terrain"; made once and kept."""
    file = OUTPUT / "boards" / f"{kind}-{cells}-{players}{suffix}"
    if file.exists():
        return file
    file.parent.mkdir(parents=True, exist_ok=True)
    side = round(math.sqrt(cells))
    if kind == "corridor":
        starts = "".join(f"0 {place}\n" for place in range(players or 1))
        file.write_text(f"1 {cells}\n{players or 1}\n" + "1 " * (cells - 1) + "0\n" + starts)
    elif kind == "terrain":
        rng = random.Random(1)
        with file.open("w") as rows:
            rows.writelines(" ".join(rng.choices("123456789", k=side)) + "\n" for _ in range(side))
    elif kind == "open":
        file.write_text(
            f"S{'.' * (side - 1)}\n" + f"{'.' * side}\n" * (side - 2) + "." * (side - 1) + "G\n"
        )
    else:
        longest = side - 1 if kind == "wide" else 9
        options = ["--max-jump", longest, "--solvable", "--seed", 1, "-o", file]
        measure(
            *JUMPGRAPH, "generate", "board", side, *options, *["--players", players] * bool(players)
        )
    return file


def small_files(count: int) -> list[Path]:
    """Files of one random 10×10 board each, with three players."""
    folder, rng = OUTPUT / "boards" / "small", random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{number}.in" for number in range(count)]
    for file in files:
        rows = [rng.choices(range(1, 6), k=10) for _ in range(10)]
        starts = [rng.choices(range(9), k=2) for _ in range(3)]
        file.write_text(
            "".join(" ".join(map(str, r)) + "\n" for r in [[10, 10], [3], *rows, *starts])
        )
    return files
