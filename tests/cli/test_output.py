"""Where results go: files are checked first, JSON is streamed, a failed write is one message."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import jumpgraph as jg
from tests.helpers import contents, run

JUMPGRAPH = f"{sys.executable} -m jumpgraph"
TIE = Path("examples/tie.txt").absolute()
OPEN_BOARD = "S" + "." * 29 + "\n" + ("." * 30 + "\n") * 28 + "." * 29 + "G\n"


def shell(line, **options):
    return subprocess.run(["sh", "-c", line], capture_output=True, check=False, **options)


@pytest.mark.parametrize(
    "command",
    [
        "export missing.txt -o nowhere/b.csv",
        "plot missing.txt -o nowhere/b.png",
        "explain missing.txt -o nowhere/b.txt",
        "search missing.txt -o nowhere/b.html",
        "replay missing.txt -o nowhere/b.html",
        "puzzle print missing.txt -o nowhere/b.pdf",
        "puzzle design 0 -o nowhere/b.txt",
        "generate board 0 -o nowhere/b.txt",
        "generate maze 0 -o nowhere/b.txt",
    ],
)
def test_the_output_is_checked_before_anything_else(command):
    assert "No such directory" in run(*command.split(), status=1).stderr


def test_the_board_on_standard_input_is_not_overwritten(tmp_path):
    (tmp_path / "b.csv").write_text("1,1\n1,0\n")
    result = shell(f"{JUMPGRAPH} export - -o b.csv < b.csv", cwd=tmp_path)
    assert b"the board itself" in result.stderr
    assert (tmp_path / "b.csv").read_text() == "1,1\n1,0\n"


def test_streamed_json_is_what_the_library_returns():
    analysis = jg.analyze(jg.read_board(TIE))
    assert run("replay", TIE, "--json").stdout == json.dumps(analysis.describe_race()) + "\n"
    paths = {"schema_version": 1, "players": list(analysis.describe_paths(limit=9))}
    assert run("path", TIE, "--json", "--limit", 9).stdout == json.dumps(paths) + "\n"


@pytest.mark.parametrize("options", [["--json"], []])
def test_endless_paths_begin_to_arrive(options):
    line = f"{JUMPGRAPH} path - --limit {10**15} {' '.join(options)} | head -c 100000"
    result = shell(line, input=OPEN_BOARD.encode(), timeout=60)
    assert (len(result.stdout), result.stderr) == (100_000, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", [f"solve {TIE}", f"analyze {TIE}", "--help"])
def test_a_full_disk_is_one_message(command):
    result = shell(f"{JUMPGRAPH} {command} > /dev/full")
    assert result.returncode == 1
    assert result.stderr == b"Error: cannot write the result: No space left on device\n"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["plot", "puzzle print"])
def test_a_pdf_past_the_limit_of_file_sizes_is_one_message(command, tmp_path):
    run("plot", TIE, "-o", tmp_path / "b.pdf")  # also fills the font cache
    old = (tmp_path / "b.pdf").read_bytes()
    result = shell(f"ulimit -f 2; {JUMPGRAPH} {command} {TIE} --start 0,0 -o b.pdf", cwd=tmp_path)
    assert result.stderr == b"Error: cannot write b.pdf: File too large\n"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]


@pytest.mark.slow
def test_sigterm_leaves_no_draft(tmp_path):
    jg.write_board(jg.random_board(1500, seed=1), tmp_path / "b.npy")
    command = [*JUMPGRAPH.split(), "export", "b.npy", "-o", "b.graphml"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        while not list(tmp_path.glob(".*.part")) and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert [file.name for file in tmp_path.iterdir()] == ["b.npy"]


def test_a_pipe_gets_utf_8_under_any_code_page():
    result = shell(f"{JUMPGRAPH} path {TIE}", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "→" in result.stdout.decode()


@pytest.mark.parametrize("command", ["board 40 -o b.npy", "board 40 -o b.csv", "maze 60 -o b.bmp"])
def test_a_write_that_is_cut_short_keeps_the_old_file(tmp_path, command):
    (file := tmp_path / command.split()[-1]).write_text("old")
    result = shell(f"ulimit -f 1; {JUMPGRAPH} generate {command} --seed 1", cwd=tmp_path)
    assert result.returncode == 1 and b"File too large" in result.stderr
    assert contents(tmp_path) == {file.name: b"old"}


@pytest.mark.parametrize("command", ["generate board 40 --seed 1", f"export {TIE} -o -"])
def test_unbuffered_output_that_is_cut_short_is_a_failure(tmp_path, command):
    result = shell(f"ulimit -f 1; PYTHONUNBUFFERED=1 {JUMPGRAPH} {command} > out", cwd=tmp_path)
    assert result.returncode == 1
    assert result.stderr == b"Error: cannot write the result: File too large\n"


@pytest.mark.parametrize(
    "target", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/7 7>> log", "link >> log"]
)
def test_a_file_that_the_shell_appends_to_is_not_erased(tmp_path, target):
    (tmp_path / "log").write_text("old\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    shell(f"{JUMPGRAPH} generate board 3 --seed 1 -o {target}", cwd=tmp_path)
    board = run("generate", "board", 3, "--seed", 1).stdout
    assert (tmp_path / "log").read_text() == "old\n" + board


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["module://not_installed", "not_installed"])
def test_a_notebooks_backend_does_not_matter(tmp_path, backend):
    result = shell(f"MPLBACKEND={backend} {JUMPGRAPH} plot {TIE} -o b.png", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, b"")
