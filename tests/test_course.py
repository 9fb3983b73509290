import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

import jumpgraph as jg
from jumpgraph.course.games import game_of
from jumpgraph.course.mistakes import MISTAKES, is_caught, right
from tests import oracles
from tests.support import boards, run, run_json

PYTHON = [sys.executable, "-S", "-E"]
STUDENT = [*PYTHON, "tests/student.py"]


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    run("course", "tests", folder, "--seed", 1)
    return folder


@pytest.fixture(scope="module")
def small(suite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small") / "cases"
    return shutil.copytree(suite, folder, ignore=shutil.ignore_patterns("*large*", "*deep*"))


@pytest.fixture
def single(tmp_path):
    for name in ("1", "2"):
        (tmp_path / f"{name}.in").write_text("1 2\n1\n1 0\n0 0\n")
        (tmp_path / f"{name}.out").write_text("A\n1\n")
    return tmp_path


@given(boards(dimensions=(2,)))
def test_the_unchanged_rules_are_the_real_ones(board):
    plain = jg.Board(board.jumps, starts=board.starts)
    assert right(game_of(plain)) == jg.solve(plain)


def test_the_answers_are_right_and_every_mistake_fails(small):
    games = []
    for file in small.glob("*.in"):
        board = jg.read_board(file)
        truth = oracles.play(board)
        verdict = truth and (board.players[truth[0]], truth[1])
        expected = [str(part) for part in verdict or ("SEM", "VENCEDORES")]
        assert file.with_suffix(".out").read_text().split() == expected
        assert len(board.starts) <= 11 and board.goals[0] not in board.starts
        assert file.stem in (small / "index.md").read_text(encoding="utf-8")
        games.append((game_of(board), verdict))
    for mistake in MISTAKES:
        for solver in mistake.solvers:
            assert sum(is_caught(solver, *game) for game in games) >= 3, mistake.name


def test_a_suite_is_seeded_and_replaced_only_when_asked(suite, tmp_path):
    (tmp_path / "01-mine.in").write_text("old")
    (tmp_path / "notes.txt").write_text("kept")
    assert "--force" in run("course", "tests", tmp_path, status=1).stderr
    assert (tmp_path / "01-mine.in").read_text() == "old"
    run("course", "tests", tmp_path, "--seed", 1, "--force", "--edge-cases")
    assert not (tmp_path / "01-mine.in").exists() and (tmp_path / "notes.txt").exists()
    assert all((tmp_path / f.name).read_bytes() == f.read_bytes() for f in suite.glob("[0-5]*"))
    assert next(tmp_path.glob("*many-players.out")).read_text() == "AB\n2\n"


def test_a_right_program_is_accepted_by_path_or_on_standard_input(small, single):
    assert run("course", "grade", small, "--", *STUDENT, "none", "{}").stdout.count("accepted") > 60
    assert jg.grade(single, [*STUDENT, "none"]).passed


@pytest.mark.parametrize(
    ("fault", "mistake"),
    [
        ("first-player", "tie-to-first-player"),
        ("first-path", "first-shortest-path"),
        ("last-player", None),
        ("wraps", None),
    ],
)
def test_a_wrong_program_gets_a_small_counterexample_and_a_true_diagnosis(small, fault, mistake):
    grade = jg.grade(small, [*STUDENT, fault, "{}"]).to_dict()
    assert not grade["passed"]
    assert (grade["mistake"] and grade["mistake"]["name"]) == mistake
    example = grade["counterexample"]
    board = jg.parse_board(example["input"])
    printed = subprocess.check_output([*STUDENT, fault], input=example["input"], text=True)
    assert " ".join(printed.split()) == example["output"] != example["expected"]
    assert board.size <= 16 and len(board.starts) <= 2


@pytest.mark.parametrize(
    ("code", "verdict", "detail"),
    [
        ("print('The winner is A')", "wrong_format", "The winner"),
        ("print('\\x1b[2J')", "wrong_format", r"\x1b[2J"),
        ("print('B 1')", "wrong_answer", "not 'A 1'"),
        ("print('A 1'); 1 / 0", "crash", "ZeroDivisionError"),
        ("import os; os.kill(os.getpid(), 11)", "crash", "Segmentation"),
        ("while True: print('x' * 999)", "wrong_format", "too much"),
    ],
)
def test_verdicts(single, code, verdict, detail):
    lines = run("course", "grade", single, "--", *PYTHON, "-c", code, status=1).stdout.splitlines()
    assert all(verdict.replace("_", " ") in line and detail in line for line in lines[:2])


@pytest.mark.skipif(not Path("/proc").exists(), reason="needs /proc")
def test_a_program_that_hangs_is_stopped_with_its_children(single):
    code = (
        "import os, time\nif os.fork() == 0 and os.fork() == 0: os.setsid()\n"
        f"print(os.getpid(), file=open({str(single / 'pids')!r}, 'a'), flush=True); time.sleep(60)"
    )
    result = run(
        "course", "grade", single, "--json", "--timeout", 1, "--", *PYTHON, "-c", code, status=1
    )
    assert result.stdout.count('"time_limit"') == 2
    pids = (single / "pids").read_text().split()
    assert len(pids) == 6
    for pid in pids:
        assert subprocess.run(["grep", "-qs", "State:.S", f"/proc/{pid}/status"]).returncode != 0


def test_a_wrong_out_file_is_not_blamed_on_the_program(tmp_path):
    (tmp_path / "1.in").write_text("1 2\n1\n1 0\n0 0\n")
    (tmp_path / "1.out").write_text("A\n2\n")
    assert "the .out file is not" in jg.grade(tmp_path, ["echo", "A 1"]).cases[0].detail
    assert "the .out file" not in jg.grade(tmp_path, ["echo", "A 3"]).cases[0].detail


def test_no_shell_is_used_and_a_missing_program_is_one_message(single):
    assert (
        "cannot run echo A 1" in run("course", "grade", single, "--", "echo A 1", status=1).stderr
    )
    assert run_json("course", "grade", single, "echo", "A 1")["passed"]
