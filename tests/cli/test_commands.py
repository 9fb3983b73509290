import json
import os
import subprocess
import sys

import numpy as np
import pytest

import jumpgraph as jg
from jumpgraph.views.headlines import headline
from tests.helpers import PROGRAM, run, run_json

TIE = "examples/tie.txt"


def test_analyze_json_is_stable():
    found = run_json("analyze", "-", "--cells", input="1 5\n2\n2 1 1 1 0\n0 0\n0 1\n")
    assert found == {
        "file": "standard input",
        "board": 1,
        "schema_version": 1,
        "shape": [1, 5],
        "moves": "rook",
        "goals": [[0, 4]],
        "nodes": 5,
        "edges": 7,
        "classes": {"winning": 5, "trapped": 0, "cycling": 0},
        "sinks": {"zero": 0, "blocked": 0},
        "components": {"count": 2, "cyclic": 1, "largest": 4},
        "players": [
            {"name": "A", "start": [0, 0], "class": "winning", "distance": 3, "cost": 3},
            {"name": "B", "start": [0, 1], "class": "winning", "distance": 3, "cost": 3},
        ],
        "outcome": {"winner": "A", "round": 3, "decided_by": "first_round_order"},
        "cells": {
            "class": [["winning"] * 5],
            "distance_to_goal": [[3, 3, 2, 1, 0]],
            "component": [[0, 0, 0, 0, 1]],
        },
    }


def test_what_is_missing_is_null():
    found = run_json("analyze", "-", "--cells", input="1 # 5 0 G")
    assert found["outcome"] == dict.fromkeys(["winner", "round", "decided_by"])
    assert found["sinks"] == {"zero": 1, "blocked": 2}
    assert found["cells"]["component"] == [[0, None, 1, 2, 3]]
    assert found["cells"]["distance_to_goal"] == [[None, None, None, None, 0]]


def test_solve_prints_what_the_judge_compares():
    assert run("solve", TIE).stdout == "C\n4\n"
    assert run("solve", TIE, "--start", "2,3").stdout == "SEM VENCEDORES\n"
    assert (
        run(
            "solve", TIE, "--start", "2,3", "--start", "0,0", "--goal", "3,3", "--moves", "queen"
        ).stdout
        == "B\n1\n"
    )


@pytest.mark.parametrize(
    "board",
    [
        lambda: jg.random_board(1000, players=11, solvable=True, seed=1),
        lambda: jg.Board(np.ones((1, 166_003)), starts=[(0, 0)]),
        lambda: jg.random_board(100, players=10_000, seed=1),
    ],
)
def test_the_report_stays_one_screen_long(board, tmp_path):
    jg.write_board(board := board(), tmp_path / "b.in")
    lines = run("analyze", "-", input=(tmp_path / "b.in").read_bytes()).stdout.splitlines()
    assert lines[0] == headline(jg.analyze(board))
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


def test_path_lists_counts_and_shows_evidence():
    lines = run("path", "-", "--limit", 2, input="1 1 1\n1 1 0").stdout.splitlines()
    assert "3 moves, 3 shortest paths (2 shown" in lines[0]
    assert len({line.split()[0] for line in lines[1:]} & {"DRR", "RDR", "RRD"}) == 2
    assert "round it      (2,3) → (2,0) → (2,3)" in run("path", TIE, "--player", "b").stdout
    assert "(1,2) → (4,2), which holds 0" in run("path", TIE, "--start", "1,2").stdout


def test_replay_in_a_pipe_is_a_table_that_stops_in_mid_round():
    lines = run("replay", TIE).stdout.splitlines()
    assert [line.split()[:2] for line in lines[7:10]] == [["3", "C"], ["3", "A"], ["4", "C"]]
    assert lines[10] == "The game stops before A can move."
    assert run_json("replay", TIE)["rounds"][-1]["unplayed"] == ["A"]


def test_the_lesson_is_one_line():
    made = run("generate", "maze", "--solvable")
    seed = made.stderr.split()[1]
    assert run("generate", "maze", "--solvable", "--seed", seed).stdout == made.stdout
    assert (
        "backtrack found a path" in run("search", "-", "-a", "backtrack", input=made.stdout).stdout
    )


def test_symbols_restyle_a_maze_and_its_marks():
    maze = run("generate", "maze", "--seed", 3, "--symbols", "wall=#,start=S,goal=G").stdout
    shown = run(
        "search", "-", "-a", "backtrack", "--symbols", "path=*,dead_end=~", input=maze
    ).stdout
    drawn = "\n".join(shown.splitlines()[:10])
    assert set(drawn) == set("-|#SG*~ \n")
    assert drawn.replace("*", " ").replace("~", " ") + "\n" == maze


def test_several_searches_give_a_table():
    lines = run("search", "examples/maze.txt", "-a", "bfs", "-a", "astar").stdout.splitlines()
    trace = jg.search(jg.read_board("examples/maze.txt"), "astar")
    expected = ("astar", len(trace.path) - 1, trace.expanded, trace.largest_frontier, "shortest")
    assert lines[2].split() == list(map(str, expected))


def test_generate_saves_in_the_format_of_the_extension(tmp_path):
    for name in ("b.npy", "b.csv", "b.json", "b.txt"):
        run("generate", "board", "4x5", "--seed", 1, "-o", tmp_path / name)
        assert jg.read_board(tmp_path / name) == jg.random_board((4, 5), seed=1)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("analyze missing.txt", 1, "cannot read missing.txt"),
        ("analyze examples", 1, "Is a directory"),
        ("analyze \x1b[2J", 1, r"\x1b[2J"),
        (f"analyze {TIE} --start 9,9", 1, "(9,9) is off the 5×5 board"),
        (f"analyze {TIE} --start here", 2, "2,3"),
        (f"analyze {TIE} --symbols lava=~", 2, "MEANING=SYMBOL"),
        (f"analyze {TIE} --cells", 2, "--json"),
        (f"path {TIE} --player Q", 1, "they are A to C"),
        (f"plot {TIE} -o b.bmp", 1, ".png"),
        (f"export {TIE} -o missing/b.csv", 1, "cannot write missing/b.csv"),
        (f"search {TIE} --step --json", 2, "choose one"),
        ("generate board 99999x99999", 1, "limit"),
        ("generate maze 2", 1, "at least 3×4"),
    ],
)
def test_bad_input_gets_one_message(arguments, status, message):
    result = run(*arguments.split(), status=status)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(("failure", "status"), [(MemoryError, 1), (KeyboardInterrupt, 130)])
def test_no_memory_and_ctrl_c_end_without_a_traceback(failure, status, monkeypatch):
    def fail(board):
        raise failure

    monkeypatch.setattr("jumpgraph.analysis.race.compile_board", fail)
    assert run("solve", TIE, status=status).stdout == ""


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    for arguments in (["generate", "board", "500", "--seed", "1"], ["analyze", TIE]):
        assert (
            subprocess.run([*PROGRAM, *arguments], stdout=writer, stderr=subprocess.PIPE).stderr
            == b""
        )
    os.close(writer)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"numpy"}), (["solve", TIE], {"scipy", "networkx", "matplotlib", "rich"})],
)
def test_light_commands_load_no_heavy_library(arguments, unwanted):
    code = (
        "import json, sys; from jumpgraph.cli import main\n"
        f"main({arguments}, standalone_mode=False); print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]).splitlines()[-1])
    assert "click" in loaded
    assert not unwanted & set(loaded)


def test_an_export_does_not_replace_its_own_board(tmp_path):
    (file := tmp_path / "mine.csv").write_text("1,1\n1,0\n")
    assert "the board itself" in run("export", file, "-o", file, status=1).stderr
    assert file.read_text() == "1,1\n1,0\n"


def test_a_generated_maze_is_read_back_from_a_spreadsheet(tmp_path):
    run("generate", "maze", "--seed", 1, "-o", tmp_path / "maze.csv")
    assert jg.read_board(tmp_path / "maze.csv") == jg.random_maze(seed=1)
    assert (
        "cannot be wall and goal" in run("generate", "maze", "--symbols", "wall=D", status=1).stderr
    )


def test_the_board_has_row_and_column_numbers_and_a_maze_its_path():
    lines = run("analyze", "-", input="#####\n#S..#\n#.#G#\n#####").stdout.splitlines()
    top = lines.index("  0 1 2 3 4")
    assert lines[top + 2 : top + 4] == ["1 ##A • • ##", "2 ##  ##★ ##"]


def test_labels_are_printed_in_a_pipe():
    assert "1/8" in run("search", "-", "-a", "dfs_forest", input="2 1 1 0").stdout.split()


def test_marks_give_way_to_a_maze_and_its_border_can_be_set():
    symbols = ("--symbols", "wall=x,border==/")
    maze = run("generate", "maze", "--seed", 3, *symbols).stdout
    assert maze.startswith("==========\n/")
    shown = run("search", "-", "-a", "backtrack", *symbols, input=maze).stdout
    drawn = "".join(shown.splitlines(keepends=True)[:10])
    assert "~" in drawn and drawn.replace("~", " ").replace(".", " ") == maze


def test_delay_goes_with_a_gif_but_not_with_json():
    message = run("search", TIE, "--delay", 5, "--json", status=2).stderr
    assert "--delay does not go with --step or --json" in message
    assert "--delay" not in run("search", TIE, "--step", "-o", "unused.gif", status=2).stderr
