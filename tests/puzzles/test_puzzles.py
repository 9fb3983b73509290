import re
import subprocess
import sys

import matplotlib
import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import jumpgraph as jg
from jumpgraph.puzzles import kernel
from jumpgraph.puzzles.designer import OBJECTIVES, landing_table
from jumpgraph.support import choices
from tests import oracles
from tests.helpers import SQUARE, WITHOUT_COSTS, boards, pages_of, run, run_json


@given(boards(players=(1, 1), moves=WITHOUT_COSTS))
def test_the_rating_agrees_with_networkx(board):
    graph, start, rating = oracles.graph_of(board), board.starts[0], jg.rate_puzzle(board)
    reachable = nx.descendants(graph, start) | {start}
    reaching = set(board.goals).union(*(nx.ancestors(graph, goal) for goal in board.goals))
    assert (rating.black_holes, rating.white_holes) == (
        len(reachable - reaching),
        len(reaching - reachable),
    )
    assert rating.forced_forward == sum(graph.out_degree(cell) == 1 for cell in reachable)
    assert rating.forced_backward == sum(graph.in_degree(cell) == 1 for cell in reaching - {start})
    equal = nx.DiGraph((a, b) for a, b in graph.edges if board.jumps[a] == board.jumps[b])
    sizes = [len(cells) for cells in nx.strongly_connected_components(equal) if len(cells) > 1]
    assert list(rating.clusters) == sorted(sizes, reverse=True)
    assert (rating.koenig_value is None) == (rating.length is None) == (start not in reaching)


def test_choices_along_the_solution():
    found = run_json("puzzle", "rate", "-", input="1 3 9 1 1 2 9 0")
    expected = {"length": 4, "count": "1", "forced_at_start": 2, "choices_forward": 2}
    assert found.items() >= (expected | {"choices_backward": 1, "real_choices": 2}).items()


def test_the_way_back_is_no_real_choice():
    rating = jg.rate_puzzle(jg.Board([2, 9, 2, 9, 0], starts=[(0,)]))
    assert (rating.choices_forward, rating.real_choices) == (1, 0)


def random_puzzles(count):
    rng = np.random.default_rng(1)
    for _ in range(count):
        shape = (int(rng.integers(1, 7)), int(rng.integers(2, 7)))
        yield rng, shape, rng.integers(1, min(max(shape), 4), np.prod(shape), dtype=np.int32)


def rated(jumps, shape):
    return jg.rate_puzzle(jg.Board(jumps.reshape(shape), starts=[(0, 0)]))


@pytest.mark.parametrize(("name", "code"), [("fair", kernel.FAIR), ("koenig", kernel.KOENIG)])
def test_the_kernel_scores_as_the_rating_does(name, code):
    for _, shape, jumps in random_puzzles(250):
        rating, work = rated(jumps, shape), kernel.new_scratch(len(jumps))
        expected = OBJECTIVES[name].score(rating, len(jumps)) if rating.count else kernel.UNSOLVABLE
        assert (
            kernel.score(code, 0, jumps, landing_table(shape, np.arange(len(jumps))), work)
            == expected
        )


@pytest.mark.slow
def test_the_resumed_search_judges_a_change_as_a_whole_one_does():
    verdicts = []
    for rng, shape, jumps in random_puzzles(900):
        table, tree = landing_table(shape, np.arange(len(jumps))), kernel.new_survey(len(jumps))
        if (length := rated(jumps, shape).length) is None:
            continue
        assert kernel.survey(jumps, table, tree) == length
        cell, least = rng.choice(np.flatnonzero(tree.queued)), length + rng.uniform(-3, 1)
        jumps[cell], work = rng.integers(1, max(shape)), kernel.new_detour(len(jumps))
        verdicts.append(kernel.is_long_enough(cell, least, jumps, table, tree, work, 0))
        assert verdicts[-1] == ((rated(jumps, shape).length or -9) >= least)
    assert min(verdicts.count(True), verdicts.count(False)) > 100


@pytest.mark.slow
def test_a_fair_puzzle_is_fair():
    rating = jg.rate_puzzle(jg.design_puzzle(5, iterations=30_000, seed=1))
    assert (rating.count, rating.black_holes) == (1, 0)
    assert rating.length >= 10


@pytest.mark.slow
@pytest.mark.parametrize("objective", choices.OBJECTIVES)
def test_a_seed_gives_the_same_puzzle_with_and_without_numba(objective):
    arguments = f"puzzle design 4x5 --objective {objective} --iterations 3000 --seed 7".split()
    code = "import sys; sys.modules['numba'] = None; from jumpgraph.cli import main; main()"
    plain = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert plain.stdout == run(*arguments).stdout != run(*arguments[:-1], 8).stdout
    assert "pip install numba" in plain.stderr


def test_a_page_a_puzzle_and_one_for_the_answers(tmp_path):
    run("puzzle", "print", "examples/puzzle.txt", "examples/maze.txt", "-o", tmp_path / "p.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "p.pdf").read_bytes())) == 3
    run("puzzle", "print", "examples/puzzle.txt", "-o", tmp_path / "p.svg")
    assert set(re.findall(r"(?:fill|stroke): (#\w+)", (tmp_path / "p.svg").read_text())) <= {
        "#000000",
        "#ffffff",
    }
    failed = run(
        "puzzle",
        "print",
        "examples/puzzle.txt",
        "examples/maze.txt",
        "-o",
        tmp_path / "p.svg",
        status=1,
    )
    assert "exactly one" in failed.stderr


def test_mistakes_on_the_way_to_paper_are_named(tmp_path):
    assert "puzzle print" in run("puzzle", "design", 5, "-o", tmp_path / "a.pdf", status=1).stderr
    (board := tmp_path / "a.txt").write_text("2 0 0 0")
    assert "no solution" in run("puzzle", "print", board, "-o", tmp_path / "a.pdf").stderr


@pytest.mark.slow
def test_seeds_give_different_fair_puzzles_without_large_clusters():
    puzzles = {jg.design_puzzle(5, iterations=400_000, seed=seed) for seed in range(8)}
    assert len(puzzles) == 8
    for rating in map(jg.rate_puzzle, puzzles):
        assert (rating.count, rating.black_holes) == (1, 0)
        assert rating.length >= 10 and max(rating.clusters, default=0) <= 4


@pytest.mark.slow
@pytest.mark.parametrize(("side", "length"), [(4, 5), (5, 9), (7, 14), (10, 30)])
def test_a_puzzle_of_a_given_length(side, length):
    rating = jg.rate_puzzle(jg.design_puzzle(side, length=length, iterations=100_000, seed=1))
    assert (rating.length, rating.count, rating.black_holes) == (length, 1, 0)


def test_a_length_that_is_not_reached_is_reported():
    made = run("puzzle", "design", 5, "--length", 24, "--iterations", 2000, "--seed", 1)
    reached = jg.solve(jg.parse_board(made.stdout))[1]
    assert f"24 moves was found in time; this has 1 shortest solution of {reached}" in made.stderr


@pytest.mark.slow
@pytest.mark.parametrize("objective", choices.OBJECTIVES)
def test_the_written_board_keeps_its_start_and_goal(objective):
    options = f"--objective {objective} --start 3,1 --goal 1,2 --iterations 20000 --seed 1".split()
    board = jg.parse_board(run("puzzle", "design", "4x6", *options).stdout)
    assert (board.starts, board.goals) == (((3, 1),), ((1, 2),))
    assert jg.solve(board)[1] > 6


def test_a_file_of_several_boards_is_a_booklet(tmp_path):
    run("puzzle", "print", "-", "-o", tmp_path / "p.pdf", input="1 3\n1 1 0\n1 3\n2 1 0\n")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "p.pdf").read_bytes())) == 3


def test_iterations_and_seeds_are_whole_numbers_of_any_type():
    by_float = jg.design_puzzle(4, iterations=1e3, seed=1)
    assert by_float == jg.design_puzzle(4, iterations=1000, seed=1)
    with pytest.raises(jg.JumpgraphError, match="the seed must be"):
        jg.design_puzzle(3, seed=-1)
    with pytest.raises(jg.JumpgraphError, match="iterations must be"):
        jg.design_puzzle(3, iterations=1.5)


def test_python_callers_are_told_of_a_puzzle_without_a_solution(tmp_path):
    stuck = jg.Board([[0, 1, 0]], starts=[(0, 0)])
    with pytest.warns(jg.BoardWarning, match="puzzle 2 has no solution with rook moves"):
        jg.print_puzzles([SQUARE, stuck], tmp_path / "p.pdf")
    assert (tmp_path / "p.pdf").exists()


@pytest.mark.parametrize(("paper", "size"), [("a4", b"595.2"), ("letter", b"612 792")])
def test_a_booklet_has_a_title_a_paper_and_several_puzzles_to_a_page(paper, size, tmp_path):
    options = ["--title", "$5 mazes$", "--paper", paper, "--per-page", 4, "-o", tmp_path / "p.pdf"]
    run("puzzle", "print", *["examples/tie.txt"] * 5, "--start", "4,3", *options)
    assert b"/MediaBox [ 0 0 " + size in (tmp_path / "p.pdf").read_bytes()
    first, second, solutions = pages_of(tmp_path / "p.pdf")
    assert "$5 mazes$" in first and first.count("aim for 4 moves") == 4 and "Puzzle 5" in second
    assert solutions.count("ULRD") == 5

    run("puzzle", "print", "examples/maze.txt", "--no-solutions", *options)
    (page,) = pages_of(tmp_path / "p.pdf")
    assert not re.search(r"\b1\b", page)


def test_several_different_puzzles_go_into_one_file(tmp_path):
    options = ["--length", 5, "--iterations", 3000, "--seed", 1, "--start", "3,0", "--goal", "1,1"]
    run("puzzle", "design", 4, "--count", 4, *options, "-o", tmp_path / "all.txt")
    boards = jg.read_boards(tmp_path / "all.txt")
    assert len({jg.analyze(board).outcome.path for board in boards}) == 4
    assert {(b.starts, b.goals, jg.solve(b)[1]) for b in boards} == {(((3, 0),), ((1, 1),), 5)}


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("rate examples/tie.txt", 1),
        ("print examples/tie.txt -o {}/p.pdf", 1),
        ("design 4 --start 0,1 --start 1,0", 2),
    ],
)
def test_a_puzzle_has_one_player(command, status, tmp_path):
    message = run("puzzle", *command.format(tmp_path).split(), status=status).stderr
    assert "has one player" in message and "--start" in message


def test_a_title_keeps_its_spaces(tmp_path):
    run("puzzle", "print", "examples/puzzle.txt", "--title", "Nº\u00a02", "-o", tmp_path / "p.pdf")
    assert "Nº 2" in " ".join(pages_of(tmp_path / "p.pdf")[0].split())


@pytest.mark.parametrize(
    "command", ["puzzle print examples/puzzle.txt -o {}.pdf", "course sheets {}"]
)
def test_a_title_that_no_font_has_is_refused(command, tmp_path, monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    failed = run(*command.format(tmp_path / "p").split(), "--title", "迷宫 1", status=1)
    assert "no font on this machine has '迷宫'" in failed.stderr and not list(tmp_path.iterdir())


def test_a_title_takes_what_it_lacks_from_another_font(tmp_path, monkeypatch):
    stix = f"{matplotlib.get_data_path()}/fonts/ttf/STIXGeneral.ttf"
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: [stix])
    run("puzzle", "print", "examples/puzzle.txt", "--title", "Maze Ⓐ", "-o", tmp_path / "p.pdf")
    assert "Ⓐ" in pages_of(tmp_path / "p.pdf")[0]
