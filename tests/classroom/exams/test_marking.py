"""An exam knows its task, and a class is marked from one table."""

import csv
import shutil

import pytest

import jumpgraph as jg
from jumpgraph.classroom.exams.pages import _Table
from tests.helpers import ROOT, contents, names_in, pages_of, run, run_json

STORED = ROOT / "tests/releases/ab6efac/stored/exam"


def rows_in(file):
    return list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))


def mark(folder, text, exam=STORED, **options):
    (folder / "class.csv").write_text(text, "utf-8")
    return jg.mark_class(exam, folder / "class.csv", folder / "marks", **options)


@pytest.mark.parametrize(
    "options",
    ["astar", "dfs --order RULD", "backtrack --maze", "greedy", "dijkstra", "bfs --cost length"],
)
def test_every_key_is_right_without_an_option(tmp_path, options):
    exam = tmp_path / "exam"
    run("course", "sheets", exam, "-a", *options.split(), "--variants", 2, "--seed", 1)
    keys = rows_in(exam / "answers.csv")
    table = "student,variant,order,path\n"
    for key in keys:
        board = shutil.copy(exam / key["board"], tmp_path / "alone.txt")
        assert not run("check", "order", board, key["order"]).stderr
        assert not run("check", "path", board, key["path"]).stderr
        (found,) = run_json("search", board)["searches"]
        assert " ".join("({},{})".format(*cell) for cell in found["path"]) == key["path"]
        table += 's{variant},{variant},"{order}","{path}"\n'.format(**key)
    assert [row["accepted"] for row in mark(tmp_path, table, exam)] == [2, 2]


@pytest.mark.parametrize("algorithm", ["dfs", "backtrack"])
def test_a_shorter_path_is_not_the_one_that_the_search_finds(tmp_path, algorithm):
    board = tmp_path / "board.txt"
    board.write_text(f"// Task: algorithm {algorithm}, order RDLU, cost moves\nS.\nG.\n")
    run("check", "path", board, "R D L")
    run("check", "path", board, "S*\nG*")
    assert "finds goes" in run("check", "path", board, "D", status=1).stdout
    assert "--any-path is used" in run("check", "path", board, "D", "--any-path").stderr


def test_only_an_option_that_disagrees_gets_a_warning():
    board = STORED / "boards/01.txt"
    key = rows_in(STORED / "answers.csv")[0]
    assert not run("check", "order", board, key["order"], "-a", "ASTAR", "--order", "ud").stderr
    assert not run("check", "path", board, key["path"], "--cost", "length").stderr
    for option in ("-a bfs", "--order RL", "--cost moves"):
        assert f"Warning: {option} is used" in run("search", board, *option.split()).stderr


def test_a_task_that_cannot_be_read_is_named():
    with pytest.raises(jg.BoardError, match="line 2: cannot read this task"):
        jg.parse_board("1 1 0\n// Task: algorithm best, order UDLR")
    assert jg.parse_board("// Task: find the order\n1 1 0").shape == (1, 3)


ORDER = "(4,3) (2,3) (3,3) (2,4) (1,3) (1,4) (2,2) (3,2)"


@pytest.mark.parametrize(
    "table",
    [
        f'student,variant,order,path\nana,1,"{ORDER}",ULDR\n',
        f"\ufeffTime;Student;Variant;Order;PATH;Note\r\n9:30;ana;01;{ORDER};u l d r;\r\n;;;;;\r\n",
        f"Test 2\n\nPath\tOrder\tVariant\tStudent:\nULDR\t{ORDER}\t1.0\tana\n",
        f"Student name;Variant number;Order of expansion;Path\nana;1;{ORDER} G;ULDR (4 moves)",
        f'name, variant, order, path\nana, Variant 1, "{ORDER}", ULDR\n',
        f'Name,Variant,Order,Points - Order,Path\nana,1,"{ORDER}",,"```\nULDR\n```"',
        'sep=;\nstudent;variant;order;path\nana;1;"{}";ULDR\n'.format(ORDER.replace(" ", "\n")),
    ],
)
def test_a_table_as_it_is_saved(tmp_path, table):
    (row,) = mark(tmp_path, table)
    assert (row["student"], row["accepted"], row["total"], row["right_steps"]) == ("ana", 2, 2, 8)


def test_each_row_says_how_far_it_was_right_and_a_bad_one_stops_nobody(tmp_path):
    table = (
        "student;variant;order;path\n"
        "../ana;1;(4,3) (2,3) (1,3);U L U\n"
        "bo;7;(4,3);U\n"
        "cy;1;no idea;ULDR\n"
        f"CY;1;{ORDER};\n"
    )
    (tmp_path / "class.csv").write_text(table)
    run("course", "mark", STORED, tmp_path / "class.csv", "-o", tmp_path / "marks")
    ana, bo, cy, again = rows_in(tmp_path / "marks/marks.csv")
    assert (ana["accepted"], ana["right_steps"], ana["right_moves"]) == ("0", "2", "2")
    assert "no variant '7'" in bo["note"] and "Cannot read" in cy["note"]
    assert (cy["accepted"], again["accepted"], again["path"]) == ("", "1", "empty")
    assert bo["accepted"] == ""
    pages = contents(tmp_path / "marks")
    assert names_in(tmp_path / "marks") == {
        "marks.csv",
        "_._ana.txt",
        "bo.txt",
        "cy.txt",
        "CY (2).txt",
    }
    assert b"Step 3, (1,3), is wrong. After step 2, the frontier is" in pages["_._ana.txt"]
    mark(tmp_path, "student;variant;order;path\ndi;1;;ULDR", overwrite=True)
    assert names_in(tmp_path / "marks") == {"marks.csv", "di.txt"}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("who,variant,order,path\nana,1,,\n", "called student; the columns are 'who', 'variant'"),
        ("student,variant,order,path\nana,1,(4,3),U\n", "line 2: this row has 5 cells"),
        ('student,variant,order,path\nana,1,,"U\nbo,1,,U\ncy,1,,U"\n', "line 2: .* takes in"),
        ("student,variant,order,path\nana,1,,```\nU\n```\nbo,1,,U\n", "line 3: this row has no st"),
        ("student,variant,order,path,Path\nana,1,,,\n", "line 1: two columns may be the path"),
        ("student,variant,order,path\n", "no student below"),
        ('student,variant,order,path\nana,1,"(4,3),U\nbo,1,,\n', "line 2: a quotation mark"),
    ],
)
def test_a_table_that_cannot_be_read_is_one_message(tmp_path, table, cause):
    with pytest.raises(jg.JumpgraphError, match=cause):
        mark(tmp_path, table)


def test_a_long_frontier_gets_higher_rows_and_more_pages(tmp_path):
    (board, _) = jg.write_sheets(tmp_path, "astar", variants=2, shape=8, expansions=22, seed=1)
    table = _Table(jg.search(board, "astar", cost="length"))
    assert table._height(21) >= 3 * table._height(0)
    pages = pages_of(tmp_path / "sheets.pdf")
    assert len(pages) > 2 and sum("Path:" in page for page in pages) == 2
    assert "Variant 2" in pages[len(pages) // 2] and "Work through" in pages[len(pages) // 2]


def test_an_id_or_an_email_is_kept(tmp_path):
    (row,) = mark(tmp_path, "Email;Name;Variant;Order;Path\nana@example.org;ana;1;;ULDR")
    assert list(row.items())[-1] == ("id", "ana@example.org")


def test_an_exam_has_one_search(tmp_path):
    said = run("course", "sheets", tmp_path, "-a", "bfs", "-a", "dfs", status=2).stderr
    assert "only once" in said


def test_a_name_is_neither_swallowed_nor_made_up(tmp_path):
    heading = "student;variant;order;path\n"
    with pytest.raises(jg.BoardError, match="line 2: a quotation mark"):
        mark(tmp_path, heading + '"Ana;1;(4,3);U\nBo";1;(4,3);U\n')
    assert mark(tmp_path, f"{heading}ana;1;;U\n;1;{ORDER};ULDR\n")[1]["accepted"] is None
