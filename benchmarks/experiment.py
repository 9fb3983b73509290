"""The course's experiment: the time to solve random boards of growing size, with 11 players."""

import csv
import time

import numpy as np
from matplotlib.figure import Figure

import jumpgraph as jg
from benchmarks.measuring import OUTPUT
from jumpgraph.views import palette

SIDES = (50, 100, 160, 250, 400, 630, 1000, 1500, 2200, 3200)
PLAYERS, RUNS = 11, 10


def board_for(side: int, run: int) -> jg.Board:
    """Half the games can be won. In the others no jump leads to the goal."""
    board = jg.random_board(side, players=PLAYERS, solvable=True, seed=side + run)
    if run % 2 == 0:
        return board
    jumps, way_to_goal = board.jumps.copy(), np.arange(side)[::-1]
    for line in (jumps[-1, :], jumps[:, -1]):
        line[line == way_to_goal] = 0
    return board.replace(jumps=jumps)


def main() -> None:
    log = []
    for side in SIDES:
        for run in range(RUNS):
            board, began = board_for(side, run), time.perf_counter()
            anyone_won = jg.solve(board) is not None
            log.append((side, side, PLAYERS, anyone_won, time.perf_counter() - began))
        print(f"{side}×{side}: mean {np.mean([row[-1] for row in log[-RUNS:]]):.4f} s", flush=True)
    OUTPUT.mkdir(exist_ok=True)
    with (OUTPUT / "time_log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("rows", "columns", "players", "won", "seconds"), *log])

    figure = Figure((7, 4.5), layout="constrained")
    ax = figure.subplots()
    cells = np.array(SIDES) ** 2
    for won, label, colour, marker in (
        (True, "with a winner", palette.DISTANCE[2], "o"),
        (False, "without a winner", palette.CLASS["trapped"], "s"),
    ):
        times = np.array([row[-1] for row in log if row[3] == won]).reshape(len(SIDES), -1)
        mean = times.mean(axis=1)
        exponent = np.polyfit(np.log(cells), np.log(mean), 1)[0]
        print(f"{label}: time grows as cells^{exponent:.2f}")
        label += f": cells^{exponent:.2f}"
        ax.errorbar(
            cells, mean, times.std(axis=1, ddof=1), label=label, c=colour, marker=marker, capsize=3
        )
    ax.set(xscale="log", yscale="log", xlabel="cells", ylabel="seconds")
    ax.set_title(f"Time to solve, {PLAYERS} players: mean and standard deviation")
    ax.legend(frameon=False)
    figure.savefig(OUTPUT / "time.png", dpi=150)
    print(f"Wrote {OUTPUT / 'time_log.csv'} and {OUTPUT / 'time.png'}")


if __name__ == "__main__":
    main()
