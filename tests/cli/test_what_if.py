import re

import pytest

import jumpgraph as jg
from tests.helpers import run, run_json

TIE = "examples/tie.txt"
MAZE = "examples/maze.txt"


def test_cells_and_starts_are_changed_and_the_report_says_so():
    options = ["--set", "2,3=1", "--set", "(1,1) = WALL", "--start", "a=3,2"]
    board = jg.read_board(TIE)
    jumps = board.jumps.copy()
    jumps[2, 3] = 1
    changed = board.replace(jumps=jumps, walls=[(1, 1)], starts=[(3, 2), *board.starts[1:]])
    printed = run_json("analyze", TIE, *options, "--cells")
    assert printed.items() >= jg.analyze(changed).to_dict(cells=True).items()
    report = " ".join(run("analyze", TIE, *options).stdout.split())
    assert "(2,3) from 3 to 1; (1,1) from 3 to a wall; A's start from (4,3) to (3,2)" in report
    assert "Changed" not in run("analyze", TIE).stdout


def test_changes_are_made_all_at_once():
    assert run("solve", MAZE, "--start", "1,0", "--set", "1,0=1").stdout.split() == ["A", "16"]
    moved = run_json("analyze", TIE, "--set", "0,0=wall", "--start", "C=1,1")
    assert [player["start"] for player in moved["players"]] == [[4, 3], [2, 3], [1, 1]]


@pytest.mark.parametrize("file", [TIE, "examples/classes.txt", "-"])
def test_a_repair_can_be_pasted(file):
    maze = "S" + "#." * 12 + "G\n"
    player = ["--player", "A" if file == "-" else "B"]
    (options,) = re.findall("add: (.*)", run("explain", file, *player, input=maze).stdout)
    (explained,) = run_json("explain", file, *player, input=maze)["players"]
    (mended,) = run_json("path", file, *player, *options.split(), input=maze)["players"]
    assert mended["distance"] == explained["repair"]["distance"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--set 5,0=1", 1, "(5,0) is off the 5×5 board"),
        ("--start B=0,5", 1, "(0,5) is off the 5×5 board"),
        ("--start Z=1,1", 1, "there is no player 'Z'; they are A to C"),
        ("--set 0,0=wall", 1, "(0,0) cannot be a wall: C starts there"),
        ("--set 4,4=wall", 1, "(4,4) cannot be a wall: it is a goal"),
        ("--set 1,1=9999999999", 1, "past the limit"),
        ("--set 1,1=-1", 2, "is not written like 2,3=1 or 2,3=wall"),
        ("--start =1,1", 2, "is not written like 2,3 or B=2,3"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(options, status, message):
    assert message in run("solve", TIE, *options.split(), status=status).stderr
