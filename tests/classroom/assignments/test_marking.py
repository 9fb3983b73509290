"""A class is marked as it arrives, and no marks are lost."""

import codecs
import csv
import shutil
import zipfile
from pathlib import Path

import pytest

import jumpgraph as jg
from jumpgraph.classroom.assignments import marking
from tests.classroom.assignments.programs import (
    BUSY,
    PYTHON,
    RIGHT,
    STUDENT,
    mark,
    pack,
    page_of,
    submit,
)
from tests.helpers import contents, names_in, run


def rows_in(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


@pytest.mark.slow
def test_a_class_is_marked_whatever_its_programs_do(single):
    scripts = {"ana": "echo A 1", "=bo": "echo B 1", "cy": BUSY, "di": "if", "ed": "# none"}
    submit(single / "class", **scripts)
    build = """sh -n main.sh && { grep -q "# none" main.sh || install main.sh tp1; }"""
    options = ("-o", single / "marks", "--build", build, "--timeout", 0.2)
    run("course", "mark", single, single / "class", *options, "--", "./tp1")
    rows = rows_in(single / "marks/marks.csv")
    columns = ("student", "accepted", "wrong_answer", "time_limit")
    assert [" ".join(row[name] for name in columns) for row in rows] == [
        *("'=bo 0 2 0", "ana 2 0 0", "cy 0 0 2", "di 0 0 0", "ed 0 0 0")
    ]
    assert rows[3]["note"] == "The build failed."
    assert rows[4]["note"].startswith("The build succeeded, but it made no tp1")
    assert "It printed 'B 1'" in page_of(single, "=bo")


def test_a_stopped_run_keeps_the_old_marks_and_the_rows_so_far(single, monkeypatch):
    submit(single / "class", ana="echo B 1", bo="echo A 1")
    mark(single)
    before = contents(single / "marks")
    feedback_on = marking.feedback_on

    def stop_at_bo(submission, *rest):
        if submission.whole.name == "bo":
            raise KeyboardInterrupt
        return feedback_on(submission, *rest)

    monkeypatch.setattr(marking, "feedback_on", stop_at_bo)
    arguments = single, single / "class", "-o", single / "marks", "--force", "echo", "A 1"
    assert "marks.partial.csv" in run("course", "mark", *arguments, status=130).stderr
    after = contents(single / "marks")
    assert after.pop("marks.partial.csv").splitlines()[1:] == [b"ana,2,2,0,0,0,0,0,,0,,"]
    assert [name for name in after if after[name] != before[name]] == [".jumpgraph-marks.json"]
    monkeypatch.setattr(marking, "feedback_on", feedback_on)
    mark(single, overwrite=True)
    assert contents(single / "marks") == before


def test_a_new_run_needs_force_and_leaves_no_stale_page_and_keeps_other_files(single):
    submit(single / "class", ana="echo A 1", bo="echo A 1")
    mark(single)
    (single / "marks/notes.txt").write_text("mine")
    shutil.rmtree(single / "class/bo")
    before = contents(single / "marks")
    with pytest.raises(jg.JumpgraphError, match="already holds marks; add overwrite=True"):
        mark(single)
    assert contents(single / "marks") == before
    mark(single, overwrite=True)
    assert names_in(single / "marks") == {"ana.txt", "marks.csv", "notes.txt"}


@pytest.mark.parametrize("locked", ["marks.csv", "marks.partial.csv"])
def test_a_file_that_is_open_in_excel_costs_no_marks(single, monkeypatch, locked):
    submit(single / "class", ana="echo A 1", bo="echo A 1")
    mark(single, ["echo", "B 1"])
    before = contents(single / "marks")

    def refusing(move):
        def as_windows_does(source, target):
            if single / "marks" / locked in (source, target):
                raise PermissionError(13, "Access is denied", str(single / "marks" / locked))
            return move(source, target)

        return as_windows_does

    monkeypatch.setattr(Path, "rename", refusing(Path.rename))
    monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    unlink = Path.unlink
    monkeypatch.setattr(Path, "unlink", lambda f, **_: refusing(lambda *_: unlink(f, True))(f, f))
    folder = single / "marks"
    if locked == "marks.csv":
        with pytest.raises(jg.JumpgraphError, match="open in another program") as refusal:
            mark(single, overwrite=True)
        assert before.items() <= contents(folder).items()
        folder = Path(str(refusal.value).rpartition(" are in ")[2])
    else:
        mark(single, overwrite=True)
    assert [row["accepted"] for row in rows_in(folder / "marks.csv")] == ["2", "2"]


def test_names_and_numbers_survive_excel(single):
    names = ["0012345", "12345", "João", "202600012345"]
    submit(single / "class", **dict.fromkeys(names, "echo A 1"))
    assert sorted(mark(single)) == sorted(names)
    assert (single / "marks/marks.csv").read_bytes().startswith(codecs.BOM_UTF8)
    students = [row["student"] for row in rows_in(single / "marks/marks.csv")]
    assert students == ["'0012345", "12345", "'202600012345", "João"]


def test_zips_and_wrappers_are_graded_and_the_submissions_are_not_changed(single):
    folder = single / "class"
    pack(folder / "fabio.zip", {"main.sh": RIGHT})
    pack(folder / "mac.ZIP", {"tp1/main.sh": RIGHT, "__MACOSX/tp1/._main.sh": "", ".DS_Store": ""})
    pack(folder / "windows.zip", {"tp1\\": "", "tp1\\main.sh": RIGHT})
    pack(folder / "moodle/work.zip", {"tp1/main.sh": RIGHT})
    submit(folder / "wrapped", tp1="echo A 1")
    (folder / "wrapped/report.pdf").touch()
    submit(folder, fabio="echo A 1")
    before = contents(folder)
    accepted = {name: row["accepted"] for name, row in mark(single).items()}
    assert accepted == dict.fromkeys(
        ["fabio", "fabio.zip", "mac", "moodle", "windows", "wrapped"], 2
    )
    assert "graded inside work.zip/tp1/" in page_of(single, "moodle")
    assert contents(folder) == before


def test_a_command_may_name_the_only_folder(single):
    submit(single / "class/ana", src="echo A 1")
    submit(single / "class/bo", src="exit 3")
    rows = mark(single, ["sh", "src/main.sh"])
    assert (rows["ana"]["accepted"], rows["bo"]["crash"]) == (2, 2)


@pytest.mark.parametrize(
    "name", ["../out.sh", "a/../../out.sh", "/tmp/out.sh", "..\\out.sh", "C:out"]
)
def test_no_path_leads_out_of_a_zips_folder(single, name):
    pack(single / "class/eve.zip", {"main.sh": RIGHT, name: ""})
    row = mark(single)["eve"]
    assert "leads out of its folder" in row["note"] and row["accepted"] is None


def test_a_bad_zip_gets_a_row(single, monkeypatch):
    submit(single / "class", zoe="echo A 1")
    monkeypatch.setattr("jumpgraph.classroom.assignments.archives.MOST_UNPACKED", 1)
    pack(single / "class/big.zip", {"main.sh": RIGHT + "\n" * 2**20})
    pack(single / "class/empty.zip", {})
    (single / "class/rar.zip").write_text("Rar!")
    notes = [row["note"] for row in mark(single).values()][:3]
    for note, words in zip(notes, ["limit is 1 MiB", "folder is empty", "is no zip"], strict=True):
        assert words in note


@pytest.mark.parametrize("command", [[*PYTHON, "tp1.py"], ["./tp1.py"], ["sh", "tp1.sh", "{}"]])
def test_a_missing_file_is_named_with_what_is_there(single, command):
    submit(single / "class", ana="echo A 1")
    (single / "class/ana/TP2.py").touch()
    row = mark(single, command)["ana"]
    assert "tp1." in row["note"] and "holds TP2.py and main.sh" in row["note"]
    assert row["crash"] == 0 and row["note"] in page_of(single, "ana")


@pytest.mark.parametrize(
    ("line", "words"),
    [("/bin/sh\r", "CRLF"), ("/usr/bin/env sh\r", "CRLF"), ("/no/python2", "names no program")],
)
def test_a_bad_first_line_of_a_script_is_named(single, line, words):
    submit(single / "class", ana="")
    (single / "class/ana/main.sh").write_bytes(f"#!{line}\necho A 1\n".encode())
    note = mark(single)["ana"]["note"]
    assert words in note and "No such file" not in note


def test_a_page_lists_a_few_failures_and_nothing_of_the_assistants(ten):
    folder = ten / "class"
    programs = {
        "ana": "import sys; open(sys.argv[1] + 'x')",
        "bo": "input(); print('A', 1)",
        "cy": "import json; json.loads('')",
    }
    for name, code in programs.items():
        (folder / f"{name} silva").mkdir(parents=True)
        (folder / f"{name} silva/tp1.py").write_text(code)
    rows = mark(ten, [*PYTHON, "tp1.py", "{}"])
    assert "leave {} out" in rows["bo silva"]["note"]
    assert "read standard input" in page_of(ten, "bo silva")
    for name in rows:
        page = page_of(ten, name).partition("\n")[2]
        assert page.count(" crash   ") == 3 and "… and 7 more" in page
        assert not [words for words in ("/", "silva", "{}") if words in page]


def test_a_students_own_paths_and_divisions_are_quoted_as_they_are(single):
    words = "n /m/k ~/Desktop/in.txt /home/nobody-here/in.txt"
    submit(single / "class", ana=f"echo '{words}' >&2; exit 1")
    assert "Every case crashed" in mark(single)["ana"]["note"]
    assert f"    {words}\n" in page_of(single, "ana")


def test_a_command_that_starts_for_nobody_gets_a_warning(single):
    submit(single / "class", ana="", bo="")
    with pytest.warns(jg.BoardWarning, match="no submission could be started"):
        mark(single, ["pyhton3", "tp1.py"])


@pytest.mark.parametrize("command", [["sh", "main.sh", "{}"], ["sh", "main.sh"]])
def test_a_program_can_neither_spoil_the_cases_nor_read_their_answers(single, command):
    name = "f=${1:-$(readlink /proc/$$/fd/0)}"
    scripts = {
        "a": f'{name}; : > "$f"',
        "b": f'{name}; cat "${{f%.in}}.out"',
        "c": f"for file in {single}/*.in {single}/*.out; do : > $file; done",
        "d": f'{name}; test -s "$f" && test "$(ls "${{f%/*}}")" = board.in && echo A 1',
    }
    submit(single / "class", **scripts)
    assert [row["accepted"] for row in mark(single, command).values()] == [0, 0, 0, 2]


@pytest.mark.parametrize("command", ["./mian.sh", "sh mian.sh", "sh mian", "sh -c false"])
def test_marks_are_not_replaced_if_nothing_ran(single, command):
    submit(single / "class", ana="echo A 1")
    mark(single)
    before = contents(single / "marks")
    with pytest.raises(jg.JumpgraphError, match="stay as they are"):
        mark(single, command.split(), overwrite=True)
    assert contents(single / "marks") == before


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize("name", ["marks.csv", "ana.txt", "marks.partial.csv"])
def test_a_file_that_we_did_not_write_is_never_replaced(single, name, overwrite):
    submit(single / "class", ana="touch ran")
    (single / "marks").mkdir()
    (single / "marks" / name).write_text("student,accepted,total,bonus\n")
    with pytest.raises(jg.JumpgraphError, match=f"{name} is in the way"):
        mark(single, overwrite=overwrite)
    assert contents(single / "marks") == {name: b"student,accepted,total,bonus\n"}
    assert not (single / "class/ana/ran").exists()


@pytest.mark.parametrize("output", ["class", "class/marks", "class/ana/marks"])
def test_the_marks_do_not_go_among_the_submissions(single, output):
    submit(single / "class", ana="echo A 1")
    with pytest.raises(jg.JumpgraphError, match="inside the submissions"):
        jg.mark_class(single, single / "class", single / output, ["./main.sh"])


def test_the_graders_environment_reaches_no_program_and_no_build(single, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "s3cret")
    monkeypatch.setenv("JAVA_HOME", "jdk")
    submit(single / "class", ana='echo "$MY_TOKEN $JAVA_HOME $OWN $(cat built)." >&2; exit 1')
    mark(single, ["env", "OWN=mine", "./main.sh"], build='echo "x$MY_TOKEN" > built')
    assert "jdk mine x." in page_of(single, "ana")
    assert not any(b"s3cret" in data for data in contents(single / "marks").values())


@pytest.mark.slow
def test_cases_that_never_ran_have_their_own_column_and_one_line(ten):
    submit(ten / "class", ana=BUSY)
    row = mark(ten, timeout=0.1)["ana"]
    assert (row["time_limit"], row["skipped"]) == (5, 5)
    assert "5 cases skipped" in page_of(ten, "ana") and "not run" not in page_of(ten, "ana")


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("minute", [0, 30])
def test_a_stale_program_in_a_zip_is_built_anew(single, minute):
    members = {
        zipfile.ZipInfo("main.sh", (2025, 1, 1, 9, minute, 0)): RIGHT,
        zipfile.ZipInfo("makefile", (2025, 1, 1, 8, 0, 0)): "tp1: main.sh\n\tcp main.sh tp1\n",
        zipfile.ZipInfo("tp1", (2025, 1, 1, 9, 0, 0)): "#!/bin/sh\necho B 1; exit\n\0",
    }
    pack(single / "class/ana.zip", members)
    assert mark(single, ["./tp1"], build="make")["ana"]["accepted"] == 2


@pytest.mark.slow
def test_a_page_begins_with_what_is_most_useful_and_names_no_case(small, tmp_path):
    student = " ".join(STUDENT)
    scripts = {
        "ana": f"{student} last-player",
        "bo": f"echo Reading; {student} none",
        "cy": "echo The winner is A",
        "di": "exit 3",
        "ed": f"{student} none | sed 's/^ *\\([A-K]\\) /Winner: \\1/; s/^[0-9]/Rounds: &/'",
    }
    submit(tmp_path / "class", **scripts)
    jg.mark_class(small, tmp_path / "class", tmp_path / "marks", ["./main.sh"])
    pages = {name: page_of(tmp_path, name).split("\n", 2)[2] for name in scripts}
    assert pages["ana"].startswith("The program fails on this board:")
    assert pages["bo"].startswith("In 74 cases it prints other text before the right answer.")
    assert "It printed:\n\n    Reading\n" in pages["bo"]
    assert pages["cy"].startswith("In 74 cases no answer could be read. It must print")
    assert pages["di"].startswith("It crashed on every case: exit status 3 on a board of ")
    assert "seems not to read its input" in pages["cy"]
    assert "right in 74 of 74" in pages["ed"] and "It must print just this:" in pages["ed"]
    for case in small.glob("*.in"):
        assert not any(case.stem[3:] in page for page in pages.values())


def test_a_failed_build_shows_its_first_error(single):
    submit(single / "class", ana="")
    build = "{ seq 900 | sed 's/^/a.c: warning: /'; seq 900 | sed 's/^/a.c: error: /'; } >&2; false"
    mark(single, build=build)
    assert page_of(single, "ana").splitlines()[2:5] == [
        "The build failed.",
        "",
        "    a.c: error: 1",
    ]


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_what_is_marked_is_built_from_the_source_in_a_copy(single):
    submit(single / "class", broken="", mac="echo A 1; echo spoilt > main.sh")
    for name, recipe, shipped in (("broken", "false", RIGHT), ("mac", "cp main.sh tp1", "\0")):
        (single / "class" / name / "makefile").write_text(f"tp1: main.sh\n\t{recipe}\n")
        (single / "class" / name / "tp1").write_text(shipped)
        (single / "class" / name / "tp1").chmod(0o755)
    before = contents(single / "class")
    assert [row["accepted"] for row in mark(single, ["./tp1"], build="make").values()] == [0, 2]
    assert contents(single / "class") == before


def test_a_crash_keeps_the_line_of_its_error_above_many_calls(single):
    calls = "seq 1024 | sed 's/^/\tat Maze.walk:/'"
    submit(single / "class", ana=f"{{ echo java.lang.StackOverflowError; {calls}; }} >&2; exit 1")
    assert "on a board of 1×2: 'java.lang.StackOverflowError'" in mark(single)["ana"]["note"]


@pytest.mark.parametrize("name", ["ana.txt", "marks.csv"])
def test_what_was_edited_by_hand_is_not_replaced(single, name):
    submit(single / "class", ana="echo A 1")
    mark(single)
    with (single / "marks" / name).open("a") as file:
        file.write("\n")
    before = contents(single / "marks")
    with pytest.raises(jg.JumpgraphError, match="changed by hand"):
        mark(single, overwrite=True)
    assert contents(single / "marks") == before


def test_a_page_of_the_teachers_own_stays(single):
    submit(single / "class", ana="echo A 1")
    mark(single)
    (single / "marks/Zoe.txt").write_text("Feedback for Zoe\n\n")
    mark(single, overwrite=True)
    assert (single / "marks/Zoe.txt").exists()
