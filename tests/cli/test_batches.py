import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import ROOT, run, run_json

TIE = str(ROOT / "examples/tie.txt")


@pytest.fixture(autouse=True)
def two_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.txt").write_text("1 3\n1 1 0\n2 3\n0 1 1\n1 1 0\n")


def test_several_boards_give_a_table_with_a_row_each():
    heading, *rows = map(str.split, run("analyze", "two.txt", TIE).stdout.splitlines())
    assert heading[:3] + heading[-2:] == ["file", "board", "shape", "winner", "round"]
    assert [row[1:3] + row[-2:] for row in rows] == [
        ["1", "1x3", "A", "2"],
        ["2", "2x3", "-", "-"],
        ["1", "5x5", "C", "4"],
    ]
    rows = [line.split()[1:] for line in run("solve", "two.txt", TIE).stdout.splitlines()[1:]]
    assert rows == [["1", "A", "2"], ["2", "SEM", "VENCEDORES", "-"], ["1", "C", "4"]]


def test_json_has_an_object_a_line():
    found = list(map(json.loads, run("analyze", "two.txt", TIE, "--json").stdout.splitlines()))
    assert [(one["file"], one["board"]) for one in found] == [
        ("two.txt", 1),
        ("two.txt", 2),
        (TIE, 1),
    ]
    assert found[1] == run_json("analyze", "two.txt", "--board", 2)


def test_csv():
    assert run("analyze", "two.txt", "--csv").stdout.splitlines() == [
        "file,board,shape,players,nodes,edges,winning,trapped,cycling,components,winner,round,"
        "largest,farthest,cost",
        "two.txt,1,1x3,1,3,3,3,0,0,2,A,2,2,2,2",
        "two.txt,2,2x3,1,6,10,5,1,0,3,,,4,2,",
    ]


@pytest.mark.parametrize("name", ["=1+1", "@a", "+a", "-a", "007", 'a,"b"'])
def test_a_file_name_stays_text_in_a_spreadsheet(name):
    shutil.copy(TIE, name)
    (row,) = csv.DictReader(run("analyze", "--csv", "--", name).stdout.splitlines())
    assert row["file"][0] in ".a" and Path(row["file"]).samefile(name)


@pytest.mark.parametrize("command", ["analyze", "solve", "analyze --csv"])
def test_a_bad_file_is_reported_and_the_rest_go_on(command):
    Path("bad.txt").write_text("1 1 1\n1 x 0\n")
    result = run(*command.split(), "bad.txt", "missing.txt", "two.txt", status=1)
    assert "bad.txt, line 2" in result.stderr and "cannot read missing.txt" in result.stderr
    assert result.stdout.count("two.txt") == 2


def test_other_commands_ask_for_one_board():
    assert "holds 2 boards; pick one with --board" in run("path", "two.txt", status=1).stderr
    assert run("solve", "two.txt", "--board", 1).stdout == "A\n2\n"
    assert run_json("path", "two.txt", "--board", 2)["players"][0]["class"] == "trapped"
    assert "no board 3" in run("path", "two.txt", "--board", 3, status=1).stderr


def test_the_report_shows_the_legend():
    report = " ".join(
        run("analyze", "-", input="*****\n*S_T*\n*****".replace("_", ".")).stdout.split()
    )
    assert "maze, wall '*', open '.', start 'S', goal 'T'" in report


@pytest.mark.parametrize(
    "command",
    [
        *("analyze", "solve", "path", "replay", "search -a bidirectional -a astar", "puzzle rate"),
        *("export -o b.dot", "plot -o b.png", "search -o b.html", "puzzle print -o b.pdf"),
    ],
)
def test_forward_moves_work_in_every_command(command):
    board = "1 2 0\n1 2 2\n1 1 0"
    assert run(*command.split(), "-", "--moves", "forward", input=board).stderr == ""
