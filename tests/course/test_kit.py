import csv
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

import jumpgraph as jg
from jumpgraph.analysis.race import verdict_of
from jumpgraph.course.games import game_of
from jumpgraph.course.mistakes import MISTAKES, is_caught, right
from jumpgraph.course.report import grade_lines
from tests import oracles
from tests.helpers import boards, run, run_json

PYTHON = [sys.executable, "-S", "-E"]
STUDENT = [*PYTHON, "tests/course/student.py"]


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
    assert right(game_of(plain)) == verdict_of(plain)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_suite_is_seeded_and_replaced_only_when_asked(suite, tmp_path):
    (tmp_path / "01-mine.in").write_text("old")
    (tmp_path / "notes.txt").write_text("kept")
    assert "--force" in run("course", "tests", tmp_path, status=1).stderr
    assert (tmp_path / "01-mine.in").read_text() == "old"
    run("course", "tests", tmp_path, "--seed", 1, "--force", "--edge-cases")
    assert not (tmp_path / "01-mine.in").exists() and (tmp_path / "notes.txt").exists()
    assert all((tmp_path / f.name).read_bytes() == f.read_bytes() for f in suite.glob("[0-5]*"))
    assert next(tmp_path.glob("*many-players.out")).read_text() == "AB\n2\n"


@pytest.mark.slow
def test_a_right_program_is_accepted_by_path_or_on_standard_input(small, single):
    report = run("course", "grade", small, "--", *STUDENT, "none", "{}").stdout
    assert report == "74 of 74 accepted.\n"
    assert jg.grade(single, [*STUDENT, "none"]).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "mistake"),
    [
        ("first-player", "tie-to-first-player"),
        ("first-path", "first-shortest-path"),
        ("first-player,late", "tie-to-first-player + round-off-by-one"),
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


@pytest.mark.slow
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
    assert len(pids) == 9  # two cases, and one try with {}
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


@pytest.mark.slow
def test_a_mistake_is_named_with_what_it_explains_and_what_it_does_not(small):
    grade = jg.grade(small, [*STUDENT, "first-player,narrow", "{}"])
    wrong, crashes = grade.failures["wrong_answer"], grade.failures["crash"]
    report = "\n".join(grade_lines(grade))
    assert (
        f"explains {wrong} of {wrong + crashes} failures; it does not explain {crashes} crash"
        in report
    )


@pytest.mark.slow
def test_a_crash_is_shrunk_and_its_last_words_are_shown(small):
    report = run("course", "grade", small, "--", *STUDENT, "none,narrow", "{}", status=1).stdout
    assert "    1 2\n    1\n    1 0\n    0 0\n" in report and "known mistake" not in report
    assert report.endswith("    IndexError: one row\n") and len(report.splitlines()) < 32


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["input(); print('A 1')", "{}"], "leave {} out"),
        (["import sys; open(sys.argv[1]); print('A 1')"], "add {}"),
        (["print('A 1'); print('took 3 ms')"], "the right answer and then more lines"),
    ],
)
def test_a_fault_of_the_command_is_named(single, arguments, hint):
    assert hint in jg.grade(single, [*PYTHON, "-c", *arguments]).hint


def test_the_courses_own_layout_in_any_encoding(tmp_path):
    (tmp_path / "EX1").write_text("1 2\n1\n1 0\n0 0\n")
    (tmp_path / "EX1.out").write_text("A\r\n1\r\n", encoding="utf-16")
    assert jg.grade(tmp_path, ["echo", "A 1"]).accepted == 1
    assert (
        "timeout" in run("course", "grade", tmp_path, "--timeout", "nan", "echo", status=1).stderr
    )


def submit(folder, **scripts):
    for name, script in scripts.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "main.sh").write_text(f"#!/bin/sh\n{script}\n")


@pytest.mark.slow
def test_a_class_is_marked_whatever_its_programs_do(single):
    scripts = {
        "ana": "echo A 1",
        "=bo": "echo B 1",
        "cy": "sleep 60",
        "di": "if",
        "ed": "# no build",
    }
    submit(single / "class", **scripts)
    build = "sh -n main.sh && { grep -q 'no build' main.sh || install main.sh tp1; }"
    options = ("-o", single / "marks", "--build", build, "--timeout", 1)
    run("course", "mark", single, single / "class", *options, "--", "./tp1")
    rows = list(csv.DictReader((single / "marks/marks.csv").read_text().splitlines()))
    assert [
        [r[k] for k in ("student", "accepted", "wrong_answer", "time_limit")] for r in rows
    ] == [
        ["'=bo", "0", "2", "0"],
        ["ana", "2", "0", "0"],
        ["cy", "0", "0", "2"],
        ["di", "0", "0", "0"],
        ["ed", "0", "0", "0"],
    ]
    assert [row["note"][:16] for row in rows[3:]] == ["The build failed", "cannot run ./tp1"]
    assert "It printed 'B 1'" in (single / "marks/=bo.txt").read_text(encoding="utf-8")


def test_ctrl_c_keeps_the_rows_so_far(single, monkeypatch):
    submit(single / "class", ana="echo A 1", bo="echo A 1")
    grades = iter([jg.grade(single, ["echo", "A 1"])])

    def grade_one_student(*_):
        if grade := next(grades, None):
            return grade
        raise KeyboardInterrupt

    monkeypatch.setattr("jumpgraph.course.marking.grade_program", grade_one_student)
    run("course", "mark", single, single / "class", "-o", single / "marks", "true", status=130)
    assert (single / "marks/marks.csv").read_text().splitlines()[1:] == ["ana,2,2,0,0,0,0,,0,"]
