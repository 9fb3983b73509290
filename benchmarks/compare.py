"""jumpgraph against four graph libraries: python -m benchmarks.compare [CELLS]..."""

import json
import statistics
import sys
from pathlib import Path

from benchmarks.measuring import JUMPGRAPH, Measurement, board_file, measure

ROUNDS = 5
SECONDS_A_TOOL = 25  # on one board, after which a tool sits out the remaining rounds
PEERS = ("scipy", "igraph", "rustworkx", "networkx")


def compare(kind: str, cells: int) -> None:
    file, script = board_file(kind, cells), Path(__file__).with_name("peers.py")
    commands = {name: [*JUMPGRAPH, name, file] for name in ("analyze", "solve")}
    for peer in PEERS if cells <= 10**6 else PEERS[:-1]:
        commands[peer] = [sys.executable, script, peer, file]

    ours = json.loads(measure(*commands["analyze"], "--json").output)
    ours["distances"] = [player["distance"] for player in ours["players"]]
    runs: dict[str, list[Measurement]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            if sum(run.seconds for run in runs[name]) < SECONDS_A_TOOL:
                runs[name].append(run := measure(*command))
                if name in PEERS and not json.loads(run.output).items() <= ours.items():
                    raise SystemExit(f"{name} disagrees on {file}: {run.output}")

    seconds = {name: statistics.median(run.seconds for run in runs[name]) for name in runs}
    for name in runs:
        peak = max(run.mebibytes for run in runs[name])
        ratios = [
            f"{seconds[own] / seconds[name]:.2f}" if name in PEERS else ""
            for own in ("analyze", "solve")
        ]
        row = (
            kind,
            f"{cells:,}",
            name,
            len(runs[name]),
            f"{seconds[name]:.2f}",
            f"{peak:.0f}",
            *ratios,
        )
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def main() -> None:
    print("| board | cells | tool | runs | median s | peak MiB | analyze ÷ it | solve ÷ it |")
    print("|---|--:|---|--:|--:|--:|--:|--:|")
    for cells in [int(float(size)) for size in sys.argv[1:]] or [10**6, 10**7]:
        for kind in ("wide", "short", "corridor"):
            compare(kind, cells)


if __name__ == "__main__":
    main()
