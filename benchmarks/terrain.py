"""The least cost across a square of prices from 1 to 9: python -m benchmarks.terrain

Each peer is this file too, with its name and the terrain as arguments. It finds every cell's
least cost and one path, and prints the cost from the first cell to the last.
"""

import json
import statistics
import sys
from typing import Any

from benchmarks.measuring import JUMPGRAPH, board_file, measure

ROUNDS = 5


def by_scikit_image(prices: Any) -> float:
    from skimage.graph import MCP

    search = MCP(prices, fully_connected=False)
    costs, _ = search.find_costs([(0, 0)])
    search.traceback(tuple(side - 1 for side in prices.shape))
    return float(costs[-1, -1] - prices[0, 0])  # it pays for the start


def by_tcod(prices: Any) -> float:
    import tcod.path

    costs = tcod.path.maxarray(prices.shape)
    costs[0, 0] = 0
    tcod.path.dijkstra2d(costs, prices, 1, None, out=costs)
    tcod.path.hillclimb2d(costs, (len(costs) - 1, len(costs) - 1), True, False)
    return float(costs[-1, -1])


PEERS = {"MCP": by_scikit_image, "dijkstra2d": by_tcod}


def compare(cells: int) -> None:
    file = board_file("terrain", cells, None, ".txt")
    commands: dict[str, list[object]] = {
        "analyze": [*JUMPGRAPH, "analyze", file, "--input-format", "costs"],
        **{peer: [sys.executable, "-m", __spec__.name, peer, file] for peer in PEERS},
    }
    cost = json.loads(measure(*commands["analyze"], "--json").output)["players"][0]["cost"]
    rounds = [
        {name: measure(*command) for name, command in commands.items()} for _ in range(ROUNDS)
    ]
    if wrong := [peer for peer in PEERS if float(rounds[0][peer].output) != cost]:
        raise SystemExit(f"{wrong} disagree on {file}")
    seconds = {name: statistics.median(runs[name].seconds for runs in rounds) for name in commands}
    entries = [f"{seconds[name]:.2f} / {rounds[0][name].mebibytes:,.0f}" for name in commands]
    ratio = seconds["analyze"] / seconds["MCP"]
    print(f"| {cells:,} | {' | '.join(entries)} | {ratio:.2f} |", flush=True)


def main() -> None:
    if sys.argv[1:]:
        import numpy as np

        print(PEERS[sys.argv[1]](np.loadtxt(sys.argv[2], dtype=np.int32)))
        return
    print("| cells | analyze | MCP | dijkstra2d | analyze ÷ MCP |\n|--:|--:|--:|--:|--:|")
    for cells in (10**6, 10**7):
        compare(cells)


if __name__ == "__main__":
    main()
