"""Programs that follow the docs still work, and what each release stored still opens."""

import csv
import pkgutil
import re
import shutil
import tomllib
from pathlib import Path

import pytest

import jumpgraph as jg
from jumpgraph.classroom.assignments.suite import read_suite
from tests.helpers import ROOT, contents, run
from tests.releases import promises

HERE = Path(__file__).parent
THIRD = HERE / "ab6efac/stored"
FOURTH = HERE / "7467069/stored"
BOARDS = sorted(filter(Path.is_file, HERE.glob("*/stored/*")))


@pytest.mark.parametrize("kind", promises.KINDS, ids=lambda kind: kind.__name__)
def test_what_is_documented_still_holds(kind):
    recorded = (promises.RECORD / f"{kind.__name__}.txt").read_text(encoding="utf-8").splitlines()
    assert recorded
    assert sorted(set(recorded) - set(kind())) == []


@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
@pytest.mark.parametrize("file", BOARDS, ids=lambda file: str(file.relative_to(HERE)))
def test_a_stored_board_opens_whole_at_least_in_the_format_that_its_error_names(file):
    try:
        board = jg.read_board(file)
    except jg.BoardError as error:
        board = jg.read_board(file, format=re.findall(r'format="(\w+)"', str(error))[-1])
    assert board == promises.STORED[file.name]


def test_a_stored_suite_grades():
    """Only some of its cases are kept, since the large ones take 8 MB."""
    assert len(jg.grade(THIRD / "suite", ["echo", "A 1"]).cases) == 5
    for case in read_suite(THIRD / "suite"):
        right = (THIRD / f"suite/{case.name}.out").read_text()
        assert case.assignment.judge(case, right).verdict == "accepted"


@pytest.mark.parametrize(("name", "write"), [("suite", jg.write_suite), ("exam", jg.write_sheets)])
def test_a_folder_without_a_list_is_never_replaced(tmp_path, name, write):
    folder = shutil.copytree(THIRD / name, tmp_path / name)
    with pytest.raises(jg.JumpgraphError, match="no record of writing it"):
        write(folder, overwrite=True, **({"maze": True} if name == "suite" else {"variants": 1}))
    assert contents(folder) == contents(THIRD / name)


def test_a_stored_exam_is_marked_by_its_answers():
    rows = list(csv.DictReader((THIRD / "exam/answers.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 2
    for row in rows:
        board = jg.read_board(THIRD / "exam" / row["board"])
        algorithm, _, order, _, cost = row["options"].split()
        assert jg.check_order(board, row["order"], algorithm, order=order, cost=cost).correct
        assert jg.check_path(board, row["path"], cost=cost).correct


@pytest.mark.parametrize("stored", [THIRD, FOURTH], ids=lambda stored: stored.parent.name)
def test_the_keys_of_a_stored_exam_get_full_marks(tmp_path, stored):
    keys = (stored / "exam/answers.csv").read_text("utf-8-sig").replace("board,", "student,", 1)
    (tmp_path / "class.csv").write_text(keys, "utf-8")
    rows = jg.mark_class(stored / "exam", tmp_path / "class.csv", tmp_path / "marks")
    assert [row["accepted"] for row in rows] == [2, 2]


def test_the_board_of_a_stored_exam_carries_its_task(tmp_path):
    key = next(csv.DictReader((FOURTH / "exam/answers.csv").read_text("utf-8-sig").splitlines()))
    alone = shutil.copy(FOURTH / "exam" / key["board"], tmp_path)
    assert "astar expands" in run("check", "order", alone, key["order"]).stdout


def test_a_stored_maze_suite_accepts_what_its_statement_promises():
    cases = read_suite(FOURTH / "mazes")
    assert len(cases) == 29
    for case in cases:
        drawn = (FOURTH / f"mazes/{case.name}.out").read_text("utf-8")
        length = re.sub(
            r"([\d,]+) moves?", lambda n: f"Length: {n[1].replace(',', '')}", case.expected
        )
        assert {case.assignment.judge(case, text).verdict for text in (drawn, length)} == {
            "accepted"
        }


def test_stored_marks_are_never_replaced(tmp_path):
    folder = shutil.copytree(THIRD / "marks", tmp_path / "marks")
    (tmp_path / "class/bo").mkdir(parents=True)
    with promises.suite_of_one_tie() as suite, pytest.raises(jg.JumpgraphError, match="no record"):
        jg.mark_class(suite, tmp_path / "class", folder, ["echo", "B 2"], overwrite=True)
    assert contents(folder) == contents(THIRD / "marks")


def test_installed_commands_still_find_the_program():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["project"]["scripts"]["jumpgraph"] == "jumpgraph.cli:main"
    assert "analyze" in pkgutil.resolve_name("jumpgraph.cli:main").commands
