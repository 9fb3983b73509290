import csv
import shutil
import subprocess

import pytest

import jumpgraph as jg
from tests.helpers import run

ROW = "2 1 1 0"


def key(tmp_path, name, *options, board=ROW):
    run("search", "-", "-o", tmp_path / name, *options, input=board)
    return (tmp_path / name).read_text(encoding="utf-8")


def test_a_key_in_markdown_and_csv(tmp_path):
    lines = key(tmp_path, "k.md", "-a", "dijkstra", "--cost", "length").splitlines()
    assert lines[2] == "| step | cell | g | discovered | frontier |"
    assert lines[5] == "| 2 | (0,2) | 2 | (0,1) (0,3) | (0,1) (0,3) |"
    assert {"Path: (0,0) → (0,2) → (0,3)", "Cost: 3"} <= set(lines)
    rows = list(csv.DictReader(key(tmp_path, "k.csv", "-a", "astar").splitlines()))
    assert list(rows[0]) == ["step", "cell", "g", "h", "f", "discovered", "frontier"]
    assert list(rows[0].values()) == ["1", "(0,0)", "0", "2", "2", "(0,2)", "(0,2)"]


def with_odd_labels(problem):
    labels = jg.Labels("=a_b|&%{\\é")
    problem.neighbours(problem.start)
    labels[problem.start] = "@<b>"


def test_a_students_words_stay_text(tmp_path):
    animation = jg.animate(jg.search(jg.parse_board(ROW), with_odd_labels))
    for name, text in {"k.csv": "'@<b>", "k.md": r"@\<b\>", "k.tex": r"\&\%"}.items():
        animation.save(tmp_path / name)
        assert text in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_latex_compiles_in_a_plain_article(tmp_path):
    maze = jg.read_board("examples/maze.txt")
    traces = [jg.search(maze, name) for name in ("astar", "dfs_forest", with_odd_labels)]
    jg.animate(traces).save(tmp_path / "key.tex")
    article = r"\documentclass{article}\begin{document}\input{key}\end{document}"
    (tmp_path / "a.tex").write_text(article)
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "a"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0 and b"Overfull" not in done.stdout
