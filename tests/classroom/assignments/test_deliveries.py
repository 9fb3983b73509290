"""Each student gets one row, however the work was delivered."""

import io
import tarfile
import unicodedata
import zipfile

import pytest

import jumpgraph as jg
from tests.classroom.assignments.programs import RIGHT, mark, pack, page_of, submit
from tests.helpers import run

MAKEFILE = "tp1: main.sh\n\tinstall main.sh tp1\n"


def marks_of(single, members, command=("./main.sh",), **options):
    pack(single / "class.zip", members)
    rows = jg.mark_class(single, single / "class.zip", single / "marks", list(command), **options)
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row["accepted"] or row["note"] for row in rows}


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        for name, text in members.items():
            item = tarfile.TarInfo(name)
            item.size = len(text)
            archive.addfile(item, io.BytesIO(text.encode()))
    return data.getvalue()


def test_moodle(single):
    members = {
        "Ana Silva_12_assignsubmission_file/main.sh": RIGHT,
        "Ana Silva_12_assignsubmission_onlinetext/onlinetext.html": "Sorry",
        "Bo_13_assignsubmission_file_/tp1.zip": zipped({"tp1/main.sh": RIGHT}),
        "Bo_13_assignsubmission_file_/report.pdf": "",
        "Cy_14_assignsubmission_onlinetext_/onlinetext.html": "See my mail",
        "Di_15_assignsubmission_file_main.sh": RIGHT,
        "Di_16_assignsubmission_file/main.sh": RIGHT,
    }
    with pytest.warns(jg.BoardWarning, match="Cy is not marked"):
        marks = marks_of(single, members)
    assert "no file was handed in" in marks.pop("Cy")
    assert marks == dict.fromkeys(["Ana Silva", "Bo", "Di_15", "Di_16"], 2)


def test_canvas(single):
    members = {
        "silvaana_101_9001_main.sh": "#!/bin/sh\n. ./part-1.sh",
        "silvaana_101_9002_part-1.sh": RIGHT,
        "silvaana_101_9003_report.pdf": "",
        "limabo_LATE_102_9004_main-2.sh": RIGHT,
        "costa_cy_103_9005_tp1.tar.gz": tarred({"tp1/main.sh": RIGHT}),
        "dias_104_999_main.sh": "exit 1",
        "dias_104_9006_main-1.sh": RIGHT,
        "eva_105_9007_solution.sh": RIGHT,
    }
    students = ["silvaana", "limabo", "costa_cy", "dias", "eva"]
    assert marks_of(single, members, canvas=True) == dict.fromkeys(students, 2)
    assert "silvaana,2,2,0,0,0,0,0,,0,,101" in (single / "marks/marks.csv").read_text("utf-8")


def test_canvas_names_with_digits_of_groups_and_without_a_name(single):
    owners = {"ana2": "101", "group_3_LATE": "102", "anon": "Xy7Qp", "LATE_anon": "ab12c"}
    members = {}
    for number, (name, id) in enumerate(owners.items()):
        members[f"{name}_{id}_900{number}_main.sh"] = "#!/bin/sh\n. ./part.sh"
        members[f"{name}_{id}_910{number}_part.sh"] = RIGHT
    students = ["ana2", "group_3", "anon_Xy7Qp", "anon_ab12c"]
    assert marks_of(single, members, canvas=True) == dict.fromkeys(students, 2)


@pytest.mark.parametrize("wrapper", ["Course/", "Course/TP1/", "a/b/c/"])
def test_a_wrapped_class_is_not_one_student(single, wrapper):
    members = {f"{wrapper}{name}/main.sh": RIGHT for name in ("ana", "bo")}
    assert marks_of(single, members) == {"ana": 2, "bo": 2}
    (single / "class").mkdir()
    (single / "class.zip").rename(single / "class/download.zip")
    assert list(mark(single, overwrite=True)) == ["ana", "bo"]


def test_of_two_works_none_is_chosen(single):
    submit(single / "class/ana", old="echo A 1", final="echo B 1")
    submit(single / "class", bo="echo A 1")
    said = run("course", "mark", single, single / "class", "-o", single / "marks", "./main.sh")
    assert said.stdout.splitlines()[-1].startswith("1 row needs a person")
    row = mark(single, overwrite=True)["ana"]
    assert row["accepted"] is None and "several works, in final/ and old/" in row["note"]


def test_another_version_below_a_work_is_a_second_work(single):
    members = {"ana/main.sh": "echo B 1", "ana/final/main.sh": RIGHT, "main.sh": RIGHT}
    members |= {"bo/main.sh": RIGHT, "bo/data.zip": "damaged", "bo/tools/other.sh": ""}
    members |= {"cy/main.sh": "echo B 1", "cy/final.zip": zipped({"main.sh": RIGHT})}
    marks = marks_of(single, {f"all/{name}": x for name, x in members.items()}, ["sh", "main.sh"])
    assert marks["bo"] == 2 and all("several works" in marks[name] for name in ("ana", "cy"))


def test_a_sites_zip_may_lie_in_a_folder(single):
    members = {f"{name}_1_assignsubmission_file/main.sh": RIGHT for name in ("Ana", "Bo")}
    pack(single / "class/download.zip", members)
    assert list(mark(single)) == ["Ana", "Bo"]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_2026_1_ana.zip", "lab_2026_1_bo.zip"],
        ["turma_1_20231234_ana.zip", "turma_1_20231235_bo.zip"],
        ["lab_2026_001_ana.sh", "lab_2026_002_bo.sh"],
        ["lab_2026_51234_ana.zip", "lab_2026_51235_bo.zip"],
    ],
)
def test_names_that_only_look_like_canvas(single, names):
    members = {n: zipped({"main.sh": RIGHT}) if n.endswith(".zip") else RIGHT for n in names}
    with pytest.raises(jg.JumpgraphError, match=r"canvas=True .* or canvas=False"):
        marks_of(single, members)
    assert marks_of(single, members, canvas=False) == {name.rpartition(".")[0]: 2 for name in names}


def test_work_is_found_where_its_makefile_is(single):
    work = {"src/makefile": MAKEFILE, "src/main.sh": RIGHT}
    members = {
        "all/ana/docs/plan.svg": "",
        "all/ana/notes.py": "",
        **{f"all/ana/{name}": text for name, text in work.items()},
        "all/bo.tar.gz": tarred({f"./tp1/{name}": text for name, text in work.items()}),
        "all/cy.zip": zipped({"/": "", "desktop.ini": "", "__MACOSX/._src": "", **work}),
        "all/di/makefile": "tp1:\n\tfalse\n",
        **{f"all/di/old/{name[4:]}": text for name, text in work.items()},
        **{f"all/ed/v{n}/{name[4:]}": text for name, text in work.items() for n in (1, 2)},
        "all/ed/v1/main.sh": "#!/bin/sh\necho B 1",
    }
    marks = marks_of(single, members, ["./tp1"], build="make")
    assert "several works" in marks.pop("ed")
    assert marks == {"ana": 2, "bo": 2, "cy": 2, "di": "The build failed."}


def test_a_single_file_gets_the_name_that_the_command_uses(single):
    members = {"ana.sh": RIGHT, "ana.pdf": "", "bo.zip": zipped({"main.sh": RIGHT}), "bo.pdf": ""}
    assert marks_of(single, members, ["sh", "main.sh"]) == {"ana": 2, "bo": 2}


def test_a_name_from_macos_keeps_its_accents(single):
    name = unicodedata.normalize("NFD", "João").encode()
    data = zipped({f"{'x' * len(name)}/main.sh": RIGHT}).replace(b"x" * len(name), name)
    (single / "class.zip").write_bytes(data)
    (row,) = jg.mark_class(single, single / "class.zip", single / "marks", ["./main.sh"])
    assert (row["student"], row["accepted"]) == ("João", 2)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, 93])
def test_a_damaged_member_costs_only_its_student(single, method):
    """93 is zstd, which Python reads from 3.14 on."""
    with zipfile.ZipFile(single / "class.zip", "w") as archive:
        archive.writestr("ana/main.sh", RIGHT)
        archive.writestr("bo/main.sh", "not packed at all" * 9)
        archive.getinfo("bo/main.sh").compress_type = method
    with pytest.warns(jg.BoardWarning, match="bo is not marked: cannot unpack main.sh"):
        ana, bo = jg.mark_class(single, single / "class.zip", single / "marks", ["./main.sh"])
    assert ana["accepted"] == 2 and "damaged" in bo["note"]


def test_a_tar_makes_no_link_and_stays_in_its_folder(single):
    (single / "class").mkdir()
    (single / "right.sh").write_text(RIGHT)
    (single / "class/eve.tgz").write_bytes(tarred({"../main.sh": RIGHT}))
    with tarfile.open(single / "class/link.tar", "w") as archive:
        link = tarfile.TarInfo("main.sh")
        link.type, link.linkname = tarfile.SYMTYPE, str(single / "right.sh")
        archive.addfile(link)
    with pytest.warns(jg.BoardWarning, match="no submission could be started"):
        rows = mark(single, ["sh", "main.sh"])
    assert "leads out of its folder" in rows["eve"]["note"] and "empty" in rows["link"]["note"]


def test_what_is_passed_over_has_a_row_that_says_why(single):
    members = {"__bo/main.sh": RIGHT, "cy.rar": "", "di.pdf": "", ".DS_Store": "", "Thumbs.db": ""}
    with pytest.warns(jg.BoardWarning):
        marks = marks_of(single, members)
    assert list(marks) == ["__bo", "cy", "di"] and "only cy.rar was handed in" in marks["cy"]
    assert marks["di"] in page_of(single, "di")
