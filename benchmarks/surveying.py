"""A survey of many small boards, against one analysis of a board with as many cells."""

import statistics
import timeit

import jumpgraph as jg


def main() -> None:
    small = [jg.random_board(10, players=3, seed=seed) for seed in range(10_000)]
    large = jg.random_board(1000, players=3, seed=1)
    jobs = (lambda: jg.survey(small), lambda: jg.analyze(large).to_dict())
    turns = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(5)]
    many, one = map(statistics.median, zip(*turns, strict=True))
    print("| `survey` of 10,000 boards of 10×10, s | `analyze` of 1000×1000, s | ratio |")
    print(f"|--:|--:|--:|\n| {many:.2f} | {one:.2f} | {many / one:.1f}× |")


if __name__ == "__main__":
    main()
