"""Other people's files with known answers. JUMPGRAPH_BOARDS names their folder."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import jumpgraph as jg
from jumpgraph.cli import main
from tests.helpers import run, run_json

pytestmark = pytest.mark.slow

FOLDER = os.environ.get("JUMPGRAPH_BOARDS") and Path(os.environ["JUMPGRAPH_BOARDS"]).absolute()
SKIP = pytest.mark.skip(reason="set JUMPGRAPH_BOARDS to a folder of known answers to run these")


def cases_in(name, having=None):
    cases = json.loads((FOLDER / name).read_bytes()) if FOLDER else [pytest.param({}, marks=SKIP)]
    cases = [case for case in cases if not (FOLDER and having) or having in case]
    return pytest.mark.parametrize("case", cases, ids=lambda c: c.get("file") or c.get("name"))


def attempt(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def distances_in(result):
    return [json.loads(line)["players"][0]["distance"] for line in result.stdout.splitlines()]


@cases_in("field.json")
def test_a_file_from_the_field_is_read_rightly_or_says_what_it_needs(case):
    command = ("analyze", FOLDER / case["file"], "--json", *case["options"])
    if "damaged_line" in case:
        assert f"line {case['damaged_line']}:" in run(*command, status=1).stderr
    elif "thin_walls" in case:
        message = run(*command, status=1).stderr
        assert "between the cells" in message and "--symbols" not in message
    else:
        needs, bare = case.get("needs", []), attempt(*command)
        assert distances_in(run(*command, *needs)) == case["distances"]
        for number, plays in enumerate(case.get("plays", ()), start=1):
            explained = run_json(
                "explain", FOLDER / case["file"], *case["options"], "--board", number
            )
            assert explained["players"][0]["plays"] == plays
        is_asked = any(word in bare.stderr for word in needs if word.startswith("--"))
        assert is_asked or distances_in(bare) == case["distances"]


@cases_in("typed.json")
def test_a_typed_board_gets_its_verdict_or_names_the_line(case):
    result = attempt("solve", "-", input=case["text"])
    if "names_line" in case:
        assert f"line {case['names_line']}:" in result.stderr
    elif not (case.get("may_refuse") and result.exit_code == 1 and ", line " in result.stderr):
        assert result.stdout.split() == case["solve"].split()


@cases_in("cases.json")
def test_a_real_file_gets_its_known_answer(case):
    board = (FOLDER / case["file"], *case["options"])
    if case.get("refused"):
        assert case["file"] in run("analyze", *board, status=1).stderr
        return
    solved = run("solve", *board)
    assert bool(solved.stderr) == case.get("warns", False)
    outcome = run_json("analyze", *board)["outcome"]
    verdict = f"{outcome['winner']} {outcome['round']}" if outcome["winner"] else "SEM VENCEDORES"
    assert " ".join(solved.stdout.split()) == verdict == case.get("solve", verdict)

    first = run_json("path", *board, "--player", "A")["players"][0]
    for key in case.keys() & {"distance", "count"}:
        assert first[key] == case[key]
    if "rating" in case:
        assert run_json("puzzle", "rate", *board).items() >= case["rating"].items()
    if "distance_from_start" in case:
        found = jg.analyze(jg.read_board(board[0])).distance_from(first["start"])
        assert np.where(np.isinf(found), None, found).tolist() == case["distance_from_start"]


@cases_in("more.json")
def test_a_picture_or_a_small_text_gets_its_round_or_its_message(case):
    board = FOLDER / case["file"] if "file" in case else "-"
    result = attempt("analyze", board, "--json", *case["options"], input=case.get("text"))
    if "round" in case:
        assert json.loads(result.stdout)["outcome"]["round"] == case["round"]
    if "says" in case:
        assert case["says"] in result.stderr
    if "never_says" in case:
        assert case["never_says"] not in result.stderr


@cases_in("costs-and-rooms.json", having="cost")
def test_a_terrain_gets_its_published_costs(case):
    found = run_json("analyze", FOLDER / case["file"], *case["options"])
    assert found["shape"] == case["shape"]
    assert found["players"][0]["cost"] == pytest.approx(case["cost"], abs=0.006)
    if "scenarios" in case:
        scenarios = FOLDER / case["scenarios"]
        count = len(scenarios.read_text().strip().splitlines()) - 1
        said = run("search", FOLDER / case["file"], "--scenarios", scenarios, "-a", "astar").stdout
        assert f"{count} of {count}" in said


@cases_in("costs-and-rooms.json", having="distance")
def test_a_maze_with_thin_walls_or_in_a_picture_gets_its_distance(case):
    found = run_json("analyze", FOLDER / case["file"], *case["options"])
    assert (found["shape"], found["players"][0]["distance"]) == (case["shape"], case["distance"])


@cases_in("misread.json")
def test_what_was_misread_is_read_rightly_or_refused(case):
    board = FOLDER / case["file"] if "file" in case else "-"
    result = attempt("analyze", board, "--json", *case["options"], input=case.get("text"))
    if result.exit_code or not case.keys() & {"distance", "cost"}:
        assert result.exit_code == 1
        assert case.get("may_refuse") or case["says"] in result.stderr
        return
    found = json.loads(result.stdout)
    found |= found["players"][0]
    assert all(found[key] == case[key] for key in case.keys() & {"distance", "cost", "shape"})
