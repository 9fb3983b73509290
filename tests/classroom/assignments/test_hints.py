"""What a grade says about a program whose trouble is not, or not only, its answers."""

import sys

import psutil
import pytest

import jumpgraph as jg
from jumpgraph.classroom.assignments.report import grade_lines
from jumpgraph.teaching.running.starting import found_on_windows
from tests.classroom.assignments.programs import BUSY, PYTHON, STUDENT
from tests.helpers import run


def grade_of(folder, code, *arguments, **limits):
    return jg.grade(folder, [*PYTHON, "-c", code, *arguments], **limits)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["input(); print('A 1')", "{}"], "leave {} out"),
        (["import sys; open(sys.argv[1]); print('A 1')"], "add {}"),
        (["print('A 1'); print('took 3 ms')"], "the right answer and then more lines"),
        (["print('Reading'); print('A 1')"], "other text before the right answer"),
        (["input('Sizes? '); print('A 1')"], "other text before the right answer"),
        (["print('B 1'); print('done')"], "its answer and then more lines"),
        (["print('A 1'); raise SystemExit(3)"], "the right answer, but then crashes or ends with"),
        (["print('Winner: A, round: 1')"], "It must print the winner's letter"),
        (["pass"], "no answer could be read"),
    ],
)
def test_a_fault_of_the_command_or_the_format_is_named_without_a_board(single, arguments, hint):
    grade = grade_of(single, *arguments)
    assert hint in grade.hint and grade.counterexample is None and grade.accepted == 0


def test_a_plain_wrong_answer_or_crash_gets_no_hint(single):
    assert grade_of(single, "print('B 1')", "{}").hint is None
    crash = grade_of(single, "1 / 0", "{}")
    assert (crash.hint, crash.counterexample) == (None, None)
    assert "\n".join(grade_lines(crash)).endswith("ZeroDivisionError: division by zero")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "mistake", "without_input"),
    [
        ("none,late", "round-off-by-one", "echo SEM VENCEDORES"),
        ("none", None, ":"),
    ],
)
def test_hints_combine_and_a_mistake_is_found_behind_them(small, fault, mistake, without_input):
    script = f"echo Hello; {' '.join(STUDENT)} {fault} 2>/dev/null || {without_input}; echo 3 ms"
    grade = jg.grade(small, ["sh", "-c", script, "{}"])
    for words in ("standard input", "other text before", "and then more lines"):
        assert words in grade.hint
    assert (grade.mistake and grade.mistake.name) == mistake
    assert f"right in {74 - len(grade.explained)} of 74" in grade.hint
    assert grade.counterexample is None and grade.accepted == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printed", "words"), [("A 1", "the right answer"), ("busy", "'busy'"), ("", "nothing")]
)
def test_a_time_out_gives_the_limit_and_what_was_printed(single, printed, words):
    grade = jg.grade(single, ["sh", "-c", f"echo {printed}; {BUSY}"], timeout=0.5)
    assert grade.cases[0].detail == f"stopped at the limit of 0.5 s; it had printed {words}"


@pytest.mark.slow
def test_after_five_time_outs_the_rest_is_skipped(ten):
    grade = jg.grade(ten, ["sh", "-c", f"echo >> {ten}/runs; {BUSY}"], timeout=0.05)
    assert [case.verdict == "skipped" for case in grade.cases] == [False] * 5 + [True] * 5
    assert (ten / "runs").read_text().count("\n") == 6  # one more, with {}
    assert "5 time-outs and 5 cases skipped" in "\n".join(grade_lines(grade))
    assert "the rest was skipped" in grade.hint


@pytest.mark.slow
def test_time_outs_on_large_boards_skip_nothing(ten):
    for case in ten.glob("*.in"):
        case.write_text(case.read_text() + "\n" * 20_000)
    assert jg.grade(ten, ["sh", "-c", BUSY], timeout=0.01).failures == {"time_limit": 10}


@pytest.mark.slow
def test_memory_is_limited_and_named(single):
    greedy = [*PYTHON, "-c", "import time; x = b'x' * 2**27; time.sleep(60)"]
    in_a_child = ["sh", "-c", '"$@"; :', "sh", *greedy]
    report = run("course", "grade", single, "--memory", 64, "--", *in_a_child, status=1).stdout
    assert "memory limit of 64 MiB" in report and "shrunk" not in report
    assert grade_of(single, "x = b'x' * 2**27; print('A 1')").passed


def test_memory_that_is_only_reserved_is_not_counted(single):
    code = "import mmap, time; x = mmap.mmap(-1, 2**29); time.sleep(0.2); print('A 1')"
    assert grade_of(single, code, memory=64).passed


def test_on_windows_a_program_is_looked_for_in_the_students_folder(tmp_path, monkeypatch):
    for file in ("teacher/tp1.exe", "ana/tp1.exe", "bin/java.exe", "bo/notes"):
        (tmp_path / file).parent.mkdir()
        (tmp_path / file).touch()
    monkeypatch.chdir(tmp_path / "teacher")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert found_on_windows("java", tmp_path / "ana") == str(tmp_path / "bin/java.exe")
    for name in ("./tp1", "tp1", "tp1.exe"):
        assert found_on_windows(name, tmp_path / "ana") == str(tmp_path / "ana/tp1.exe")
        with pytest.raises(FileNotFoundError):
            found_on_windows(name, tmp_path / "bo")


@pytest.mark.slow
def test_standard_input_is_found_behind_answers_that_cannot_be_read(small):
    script = f"{' '.join(STUDENT)} none 2>/dev/null | sed 's/^/= /' | grep . || echo SEM VENCEDORES"
    grade = jg.grade(small, ["sh", "-c", script, "{}"])
    assert "standard input" in grade.hint and "It must print" in grade.hint
    assert grade.counterexample is None


def test_the_right_answer_is_not_picked_out_of_several(single):
    assert "right in 0 of 2" in grade_of(single, "print('A 1 B 2')").hint


@pytest.mark.slow
def test_time_in_which_a_program_does_not_run_has_a_looser_limit(single, monkeypatch):
    assert jg.grade(single, ["sh", "-c", "sleep 0.8; echo A 1"], timeout=0.5).passed
    monkeypatch.setattr("jumpgraph.teaching.running.programs.CLOCK_FACTOR", 5)
    grade = jg.grade(single, ["sleep", "60"], timeout=0.1)
    assert grade.cases[0].detail.startswith("stopped after 0.5 s, mostly of waiting")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's share")
def test_memory_that_processes_share_counts_once(single):
    forks = "first = all([os.fork(), os.fork(), os.fork()])"
    code = f"import os, time; x = b'x' * 2**26; {forks}; time.sleep(0.5); first and print('A 1')"
    assert grade_of(single, code, memory=200).passed


@pytest.mark.slow
def test_memory_is_limited_where_shares_may_not_be_read(single, monkeypatch):
    def refuse(process):
        raise psutil.AccessDenied(process.pid)

    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    greedy = [*PYTHON, "-c", "import time; x = b'x' * 2**27; time.sleep(60)"]
    grade = jg.grade(single, ["sh", "-c", '"$@"; :', "sh", *greedy], memory=64)
    assert "memory limit" in grade.cases[0].detail
