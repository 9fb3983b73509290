"""Whether ten times the cells, or the players, costs ten times as much; then the largest jobs."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from benchmarks.measuring import JUMPGRAPH, OUTPUT, Measurement, board_file, measure, small_files

Job = Callable[[int], list[object]]

GROWING: dict[str, tuple[int, Job]] = {
    "`solve`, contest file": (10**6, lambda n: ["solve", board_file("wide", n)]),
    "`solve`, CSV": (10**6, lambda n: ["solve", board_file("wide", n, None, ".csv")]),
    "`solve`, JSON": (10**6, lambda n: ["solve", board_file("wide", n, 11, ".json")]),
    "`solve`, open maze": (10**6, lambda n: ["solve", board_file("open", n)]),
    "`path`": (10**6, lambda n: ["path", board_file("short", n)]),
    "`path`, corridor": (10**5, lambda n: ["path", board_file("corridor", n, 1)]),
    "`path`, open maze": (10**5, lambda n: ["path", board_file("open", n)]),
    "`export`": (250_000, lambda n: ["export", board_file("wide", n), "-o", OUTPUT / "b.graphml"]),
    "`plot`": (10**6, lambda n: ["plot", board_file("wide", n), "-o", OUTPUT / "b.png"]),
    "`solve`, players": (10**4, lambda n: ["solve", board_file("wide", 10**6, n)]),
    "`analyze`, players": (10**4, lambda n: ["analyze", board_file("wide", 10**6, n)]),
    "`path`, players": (10**4, lambda n: ["path", board_file("wide", 10**6, n)]),
}


PLAIN_SEARCH = [sys.executable, Path(__file__).with_name("plain_search.py")]
RATIOS = (  # a command, its board, and what it is held against on the same board
    ("explain", "wide", 10**6, "`analyze`", [*JUMPGRAPH, "analyze"]),
    ("solve", "corridor", 10**7, "`analyze`", [*JUMPGRAPH, "analyze"]),
    ("search", "open", 316**2, "a plain Python loop", PLAIN_SEARCH),
)
TWO_SEARCHES = ["search", "examples/maze.txt", "-a", "bfs", "-a", "backtrack"]
SMALL_RATIOS = (  # a job and its arguments, and those of what it is held against
    (
        "`check function`, a right BFS",
        ["check", "function", "examples/my_search.py:bfs(grid(), start, goal)"],
        "`search` of examples/maze.txt",
        ["search", "examples/maze.txt"],
    ),
    (
        "`course sheets`, 30 variants",
        ["course", "sheets", OUTPUT / "exam", "--seed", "1", "--force"],
        "one `plot` to PDF",
        ["plot", "examples/tie.txt", "-o", OUTPUT / "b.pdf"],
    ),
    (
        "two searches of examples/maze.txt to a GIF",
        [*TWO_SEARCHES, "-o", OUTPUT / "b.gif"],
        "to a page",
        [*TWO_SEARCHES, "-o", OUTPUT / "b.html"],
    ),
)


def median_of_three(*arguments: object) -> Measurement:
    return sorted(measure(*JUMPGRAPH, *arguments) for _ in range(3))[1]


def ratio_of(command: Sequence[object], other: Sequence[object]) -> float:
    """They take turns, so that a slow minute of the machine hits both."""
    return median(measure(*command).seconds / measure(*other).seconds for _ in range(5))


def main() -> None:
    print("| job | n | s | MiB | s at 10 n | MiB at 10 n | growth |\n|---|--:|--:|--:|--:|--:|--:|")
    for name, (size, job) in GROWING.items():
        small = median_of_three(*job(size))
        large = measure(*JUMPGRAPH, *job(10 * size))
        both = " | ".join(f"{run.seconds:.2f} | {run.mebibytes:.0f}" for run in (small, large))
        print(f"| {name} | {size:,} | {both} | {large.seconds / small.seconds:.1f}× |", flush=True)
    (OUTPUT / "b.graphml").unlink()

    print("\n| job | against | ratio |\n|---|---|--:|")
    for command, kind, cells, other, program in RATIOS:
        file = board_file(kind, cells)
        ratio = ratio_of([*JUMPGRAPH, command, file], [*program, file])
        print(f"| `{command}`, {kind}, {cells:,} cells | {other} | {ratio:.1f}× |", flush=True)
    for name, arguments, other, yardstick in SMALL_RATIOS:
        ratio = ratio_of([*JUMPGRAPH, *arguments], [*JUMPGRAPH, *yardstick])
        print(f"| {name} | {other} | {ratio:.1f}× |", flush=True)

    print("\n| 10×10 boards | s for 1 file | s for 1,000 | ratio |\n|---|--:|--:|--:|")
    files = small_files(1000)
    for command in ("analyze", "solve"):
        one, many = (median_of_three(command, *some).seconds for some in (files[:1], files))
        print(f"| `{command}` | {one:.2f} | {many:.2f} | {many / one:.1f}× |", flush=True)

    print("\n| 10⁸ cells from .npy | s | bytes a cell |\n|---|--:|--:|")
    for kind in ("wide", "short"):
        run = measure(*JUMPGRAPH, "analyze", board_file(kind, 10**8, None, ".npy"))
        print(f"| {kind} | {run.seconds:.0f} | {run.mebibytes * 2**20 / 10**8:.0f} |", flush=True)


if __name__ == "__main__":
    main()
