import codecs
import csv
import re
import shutil
import subprocess

import pytest

import jumpgraph as jg
from tests.helpers import pages_of, run

ROW = "2 1 1 0"


def key(tmp_path, name, *options, board=ROW):
    run("search", "-", "-o", tmp_path / name, *options, input=board)
    return (tmp_path / name).read_text(encoding="utf-8-sig")


def test_a_key_in_markdown_and_csv(tmp_path):
    lines = key(tmp_path, "k.md", "-a", "dijkstra", "--cost", "length").splitlines()
    assert lines[2] == "| step | cell | g | discovered | frontier |"
    assert lines[5] == "| 2 | (0,2) | 2 | (0,1) (0,3) | (0,1) g=3, (0,3) g=3 |"
    assert {"Path: (0,0) → (0,2) → (0,3)", "Cost: 3"} <= set(lines)
    rows = list(csv.DictReader(key(tmp_path, "k.csv", "-a", "astar").splitlines()))
    assert list(rows[0]) == ["step", "cell", "g", "h", "f", "discovered", "frontier"]
    assert list(rows[0].values()) == ["1", "'(0,0)", "0", "2", "2", "'(0,2)", "(0,2) f=2"]
    assert (tmp_path / "k.csv").read_bytes().startswith(codecs.BOM_UTF8)


def with_odd_labels(problem):
    labels = jg.Labels("=a_b|&%{\\é")
    problem.neighbours(problem.start)
    labels[problem.start] = "@<b>"


def test_a_students_words_stay_text(tmp_path):
    animation = jg.animate(jg.search(jg.parse_board(ROW), with_odd_labels))
    for name, text in {"k.csv": "'@<b>", "k.md": r"@\<b\>", "k.tex": r"\&\%"}.items():
        animation.save(tmp_path / name)
        assert text in (tmp_path / name).read_text(encoding="utf-8")


def compiled(traces, folder):
    """The text of the key, in a plain article."""
    if not shutil.which("pdflatex"):
        pytest.skip("LaTeX is not installed")
    jg.animate(traces).save(folder / "key.tex")
    article = r"\documentclass{article}\begin{document}\input{key}\end{document}"
    (folder / "a.tex").write_text(article)
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "a"], cwd=folder, capture_output=True, input=b""
    )
    assert done.returncode == 0 and b"Overfull" not in done.stdout
    return "".join(pages_of(folder / "a.pdf"))


def test_the_latex_compiles_in_a_plain_article(tmp_path):
    maze = jg.read_board("examples/maze.txt")
    traces = [jg.search(maze, name) for name in ("astar", "dfs_forest", with_odd_labels)]
    assert "Back edges" in compiled(traces, tmp_path)


@pytest.mark.parametrize(
    ("shape", "algorithm"), [((4, 4, 4), "tarjan"), (12, "dfs_forest"), (20, "dijkstra")]
)
def test_the_compiled_key_holds_every_row(shape, algorithm, tmp_path):
    trace = jg.search(jg.random_board(shape, min_jump=1, max_jump=3, seed=1), algorithm)
    rows = re.findall(r"(?m)^ *(\d+) +\(([\d,]+)\)", compiled([trace], tmp_path))
    assert len(rows) >= 64
    assert rows == [(str(n), ",".join(map(str, cell))) for n, cell in enumerate(trace.order, 1)]


def test_a_key_states_its_conventions(tmp_path):
    text = key(tmp_path, "k.md", "-a", "astar", "--order", "RL", "--cost", "length")
    for convention in ("right, left, up, down", "least h", "length of its jump", "has no row"):
        assert convention in text


def test_tarjans_key_lists_the_components_and_agrees_with_the_still(tmp_path):
    board = "1 1 1 0"
    text = key(tmp_path, "k.md", "-a", "tarjan", "--order", "RL", board=board)
    assert "Component 1: (0,0) (0,1) (0,2)" in text and "analyze" not in text
    table = key(tmp_path, "k.csv", "-a", "tarjan", "--order", "RL", board=board)
    rows = list(csv.DictReader(table.splitlines()))
    assert [row["final low-link"] for row in rows] == ["0", "0", "1", "3"]
    still = key(tmp_path, "k.svg", "-a", "tarjan", "--order", "RL", "--at", 3, board=board)
    assert f"(0,2) index=2 low-link={rows[2]['low-link']}" in still


def test_a_key_that_nobody_could_read_is_refused(tmp_path):
    board = jg.random_board(50, min_jump=1, max_jump=25, seed=1)
    with pytest.raises(jg.JumpgraphError, match="nobody could read this key"):
        jg.animate(jg.search(board, "tarjan")).save(tmp_path / "k.md")
    assert not list(tmp_path.iterdir())
