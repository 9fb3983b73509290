"""What the puzzle designer reaches in a given time: python -m benchmarks.design [SEED]..."""

import sys

import jumpgraph as jg

TRIALS = (
    ("longest", 5, 5),
    ("longest", 20, 30),
    ("longest", 40, 45),
    ("koenig", 5, 5),
    ("koenig", 10, 30),
)


def main() -> None:
    for objective, side, seconds in TRIALS:
        scores = []
        for seed in map(int, sys.argv[1:] or "123"):
            puzzle = jg.design_puzzle(side, objective=objective, seconds=seconds, seed=seed)
            rating = jg.rate_puzzle(puzzle)
            scores.append(rating.length if objective == "longest" else rating.koenig_value)
        print(f"{objective}, {side}×{side}, {seconds} s: {scores}", flush=True)


if __name__ == "__main__":
    main()
