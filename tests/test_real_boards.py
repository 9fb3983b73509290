"""Other people's files with known answers. JUMPGRAPH_BOARDS names the folder of cases.json."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

import jumpgraph as jg
from tests.support import run, run_json

FOLDER = os.environ.get("JUMPGRAPH_BOARDS") and Path(os.environ["JUMPGRAPH_BOARDS"]).absolute()
SKIP = pytest.mark.skip(reason="set JUMPGRAPH_BOARDS to a folder with cases.json to run these")
CASES = (
    json.loads((FOLDER / "cases.json").read_text()) if FOLDER else [pytest.param({}, marks=SKIP)]
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("file"))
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
