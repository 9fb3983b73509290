"""The least cost across a square of prices from 1 to 9: python -m benchmarks.terrain

Each tool finds every cell's least cost and one path. This file runs one of them, with its name and
the terrain as arguments, and prints the cost from the first cell to the last and its own seconds.
"""

import json
import statistics
import sys
import time
from typing import Any

from benchmarks.measuring import JUMPGRAPH, board_file, measure

ROUNDS = 3


def by_jumpgraph(prices: Any) -> float:
    import jumpgraph as jg

    analysis = jg.analyze(jg.Board(costs=prices))
    analysis.cheapest_path((0, 0))
    return float(analysis.cost_to_goal[0, 0])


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


TOOLS = {"jumpgraph": by_jumpgraph, "MCP": by_scikit_image, "dijkstra2d": by_tcod}


def compare(cells: int) -> None:
    file = board_file("terrain", cells, None, ".txt")
    commands: dict[str, list[object]] = {
        "path": [*JUMPGRAPH, "path", file, "--input-format", "costs"],
        **{tool: [sys.executable, "-m", __spec__.name, tool, file] for tool in TOOLS},
    }
    rounds = [{name: measure(*words) for name, words in commands.items()} for _ in range(ROUNDS)]
    said = [{tool: json.loads(runs[tool].output) for tool in TOOLS} for runs in rounds]
    if len({cost for cost, _ in said[0].values()}) > 1:
        raise SystemExit(f"the tools disagree on {file}")
    inside = [f"{statistics.median(runs[tool][1] for runs in said):.2f}" for tool in TOOLS]
    whole = [
        f"{statistics.median(runs[name].seconds for runs in rounds):.2f} / "
        f"{rounds[0][name].mebibytes:,.0f}"
        for name in ("path", "MCP", "dijkstra2d")
    ]
    print(f"| {cells:,} | the call | {' | '.join(inside)} |")
    print(f"| {cells:,} | the process | {' | '.join(whole)} |", flush=True)


def main() -> None:
    if sys.argv[1:]:
        import numpy as np

        tool, prices = TOOLS[sys.argv[1]], np.loadtxt(sys.argv[2], dtype=np.int32)
        tool(prices[:9, :9].copy())  # so that its imports are not timed
        began = time.perf_counter()
        print(json.dumps([tool(prices), time.perf_counter() - began]))
        return
    print("| cells | timed | jumpgraph | MCP | dijkstra2d |\n|--:|---|--:|--:|--:|")
    for cells in (10**6, 10**7):
        compare(cells)


if __name__ == "__main__":
    main()
