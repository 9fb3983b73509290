"""Repeat the main job under tracemalloc, which sees numpy's arrays, and fail if memory grows.

With --leak, each run keeps an array on purpose, to show that the check can fail.
"""

import gc
import sys
import tracemalloc

import jumpgraph as jg
from benchmarks.measuring import board_file
from jumpgraph.views.text.console import make_console
from jumpgraph.views.text.report import report_lines

CELLS, WARM_UP, RUNS = 10**6, 3, 12
TOLERANCE = 4096  # bytes a run: the interpreter's own caches settle slowly


def main() -> None:
    file, leaked, held = board_file("wide", CELLS), [], []

    def job() -> None:
        analysis = jg.analyze(jg.read_board(file))
        report_lines(analysis, {}, make_console())
        if "--leak" in sys.argv:
            leaked.append(analysis.class_codes[:10].copy())

    for _ in range(WARM_UP):
        job()
    tracemalloc.start()
    for _ in range(RUNS):
        job()
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    peak, growth = tracemalloc.get_traced_memory()[1], (held[-1] - held[1]) / (RUNS - 2)
    print(f"Peak: {peak / 2**20:.1f} MiB, {peak / CELLS:.1f} bytes a cell, over {RUNS} runs.")
    print(f"Memory held grew by {growth:,.0f} bytes a run; the tolerance is {TOLERANCE:,}.")
    if growth > TOLERANCE:
        raise SystemExit("Memory keeps growing: there is a leak.")


if __name__ == "__main__":
    main()
