import csv

import numpy as np
import pytest

import jumpgraph as jg
from jumpgraph.classroom.exams import writing
from jumpgraph.classroom.exams.variants import Exercise, find_variants
from tests import oracles
from tests.helpers import contents, pages_of, run


@pytest.mark.parametrize(
    "exercise",
    [
        Exercise("bfs", (5, 5), False, 10, "UDLR", "moves"),
        Exercise("bfs", (6, 8), True, 15, "RDLU", "moves"),
        Exercise("dfs", (4, 6), False, 9, "LURD", "moves"),
        Exercise("dijkstra", (6, 6), False, 14, "UDLR", "length"),
        Exercise("greedy", (5, 5), False, 8, "UDLR", "moves"),
        Exercise("astar", (5, 5), False, 8, "UDLR", "length"),
        Exercise("astar", (5, 5), False, 8, "UDLR", "moves"),
        Exercise("astar", (6, 6), True, 10, "UDLR", "moves"),
    ],
    ids=lambda exercise: exercise.algorithm,
)
def test_the_variants_are_fair_and_test_something(exercise):
    traces = find_variants(exercise, 8, np.random.default_rng(1))
    assert len({trace.order for trace in traces}) == 8
    (cells,) = {len(trace.path) for trace in traces}
    assert cells < exercise.expansions
    name, order, cost = exercise.algorithm, exercise.order, exercise.cost
    for trace in traces:
        board = trace.analysis.board
        right = oracles.order_of(board, name, order, cost)
        assert (list(trace.order), len(right)) == (right, exercise.expansions)
        assert (board.shape, board.is_maze) == (exercise.shape, exercise.is_maze)
        assert oracles.order_of(board, name, order[::-1], cost) != right
        assert oracles.order_of(board, "bfs" if name == "dfs" else "dfs", order) != right
        if cost == "length":
            assert jg.search(board, "bfs", order=order, cost=cost).cost > trace.cost


def files_in(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_an_exam_can_be_done_from_its_sheets_and_marked_from_its_boards(tmp_path):
    options = ["-a", "astar", "--order", "RD", "--title", "Exam $2$", "--variants", 3, "--seed", 1]
    run("course", "sheets", tmp_path, *options)
    rows = list(csv.DictReader((tmp_path / "answers.csv").read_text("utf-8-sig").splitlines()))
    sheets = pages_of(tmp_path / "sheets.pdf")
    keys = pages_of(tmp_path / "keys.pdf")
    assert len(rows) == 3
    for row, sheet, key in zip(rows, sheets, keys, strict=True):
        board = tmp_path / row["board"]
        run("check", "order", board, row["order"], "-a", *row["options"].split())
        run("check", "path", board, row["path"], "--cost", "length")
        assert "Exam $2$" in sheet and f"Variant {row['variant']}" in sheet
        assert row["path"] in " ".join(key.split())
        assert row["path"].split()[1] not in sheet
        assert all(word in sheet for word in ("Name:", "right,", "Δrow", "Stop"))


def test_a_seed_gives_the_same_exam_and_force_replaces_all_of_the_old_one(tmp_path):
    jg.write_sheets(tmp_path / "a", variants=2, seed=5)
    jg.write_sheets(tmp_path / "b", variants=3, seed=6)
    with pytest.raises(jg.JumpgraphError, match="already holds an exam; add overwrite=True"):
        jg.write_sheets(tmp_path / "b", variants=2, seed=5)
    jg.write_sheets(tmp_path / "b", variants=2, seed=5, overwrite=True)
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b")


def test_an_interrupted_exam_leaves_the_old_one(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    jg.write_sheets(tmp_path, variants=1)
    before = files_in(tmp_path)
    monkeypatch.setattr(writing, "write_pdf", interrupt)
    with pytest.raises(KeyboardInterrupt):
        jg.write_sheets(tmp_path, variants=2, seed=1, overwrite=True)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--shape 2", "try a larger --shape, or fewer --expansions"),
        ("--shape 3 --expansions 9", "--expansions must be from 2 to 8"),
        ("--shape 3x3x3", "--shape must be flat"),
        ("-a dijkstra --maze", "dijkstra is just bfs"),
    ],
)
def test_an_exam_that_cannot_be_made_says_what_to_loosen(options, advice, tmp_path):
    failed = run("course", "sheets", tmp_path / "e", *options.split(), "--seed", 1, status=1)
    assert advice in failed.stderr and not (tmp_path / "e").exists()


def test_force_takes_only_the_files_of_the_exam(tmp_path):
    jg.write_sheets(tmp_path, variants=2)
    (tmp_path / "boards/.git").mkdir()
    for name in ("boards/.git/HEAD", "boards/77.txt", "boards/notes.md"):
        (tmp_path / name).write_text("mine")
    jg.write_sheets(tmp_path, variants=1, overwrite=True)
    assert list(contents(tmp_path).values()).count(b"mine") == 3
    assert not (tmp_path / "boards/02.txt").exists()
    (tmp_path / "keys.pdf").write_text("mine")
    with pytest.raises(jg.JumpgraphError, match=r"keys\.pdf is in the way"):
        jg.write_sheets(tmp_path, variants=1, overwrite=True)
