import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given

import jumpgraph as jg
from jumpgraph.analysis.race import verdict_of
from jumpgraph.classroom.assignments.games import game_of
from jumpgraph.classroom.assignments.mistakes import MISTAKES, is_caught, right
from jumpgraph.classroom.assignments.report import grade_lines
from jumpgraph.support.files import write_text
from tests import oracles
from tests.classroom.assignments.programs import PYTHON, STUDENT
from tests.helpers import PROGRAM, ROOT, boards, contents, names_in, run, run_json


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
    jg.write_suite(tmp_path, maze=True)
    for name in ("01-mine.in", "99-large.in", "notes.txt"):
        (tmp_path / name).write_text("mine")
    assert "--force" in run("course", "tests", tmp_path, status=1).stderr
    run("course", "tests", tmp_path, "--seed", 1, "--force", "--edge-cases")
    assert list(contents(tmp_path).values()).count(b"mine") == 3
    assert len(names_in(tmp_path)) == 3 + 2 * 80 + 1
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
    assert all(verdict.replace("_", " ") in line and detail in line for line in lines[1:3])


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc").exists(), reason="needs /proc")
def test_a_program_that_hangs_is_stopped_with_its_children(single):
    code = (
        "import os, time\nif (child := os.fork() == 0) and os.fork() == 0: os.setsid()\n"
        f"print(os.getpid(), file=open({str(single / 'pids')!r}, 'a'), flush=True)\n"
        f"while not child and len([*open({str(single / 'pids')!r})]) % 3: time.sleep(0.01)\n"
        "while True: time.sleep(60 * child)"
    )
    result = run(
        "course", "grade", single, "--json", "--timeout", 0.2, "--", *PYTHON, "-c", code, status=1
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


def test_the_courses_own_layout_in_any_encoding(tmp_path):
    (tmp_path / "EX1").write_text("1 2\n1\n1 0\n0 0\n")
    (tmp_path / "EX1.out").write_text("A\r\n1\r\n", encoding="utf-16")
    assert jg.grade(tmp_path, ["echo", "A 1"]).accepted == 1
    assert (
        "timeout" in run("course", "grade", tmp_path, "--timeout", "nan", "echo", status=1).stderr
    )


def test_the_notes_of_macos_are_no_cases(single):
    for name in ("._1.in", "._1.out", "._3.in"):
        (single / name).write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    assert [case.name for case in jg.grade(single, ["echo", "A 1"]).cases] == ["1", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("failure", [KeyboardInterrupt, jg.JumpgraphError])
def test_a_stopped_suite_leaves_the_old_one_whole(small, tmp_path, monkeypatch, failure):
    folder = shutil.copytree(small, tmp_path / "suite")

    def fail_at_the_twentieth(file, text):
        if file.name.startswith("20"):
            raise failure
        write_text(file, text)

    monkeypatch.setattr("jumpgraph.classroom.assignments.suite.write_text", fail_at_the_twentieth)
    with pytest.raises(failure):
        jg.write_suite(folder, maze=True, overwrite=True)
    assert contents(folder) == contents(small)


@pytest.mark.slow
@pytest.mark.parametrize("is_ours_at_first", [False, True])
def test_a_teachers_own_index_is_never_replaced(small, tmp_path, is_ours_at_first):
    ours = (small / "index.md").read_text("utf-8") if is_ours_at_first else ""
    (tmp_path / "index.md").write_text(ours + "| 99-mine | A 1 | My own. |\n", "utf-8")
    before = contents(tmp_path)
    assert "in the way" in run("course", "tests", tmp_path, "--maze", "--force", status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["SEM VENCEDORES", "A 1", "A 2", "B 3"])
def test_a_program_that_never_searches_gets_nothing(small, answer):
    grade = jg.grade(small, ["echo", answer])
    assert grade.accepted == 0
    assert "count only for a program that solves some other case" in grade.hint


@pytest.mark.slow
def test_the_recipe_for_ci_fails_only_for_a_wrong_program(small, tmp_path):
    page = (ROOT / "docs/course.md").read_text("utf-8")
    (command,) = re.findall(r"(?m)^ +- run: jumpgraph (course grade .*)", page)
    shutil.copytree(small, tmp_path / "suite", ignore=shutil.ignore_patterns("[2-9]*"))
    for fault, status in (("none", 0), ("first-player", 1)):
        (tmp_path / "tp1").write_text(f'#!/bin/sh\nexec {" ".join(STUDENT)} {fault} "$@"\n')
        (tmp_path / "tp1").chmod(0o755)
        done = subprocess.run([*PROGRAM, *command.split()], cwd=tmp_path, capture_output=True)
        assert done.returncode == status
