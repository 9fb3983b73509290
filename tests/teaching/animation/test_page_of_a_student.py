"""What the page shows of a student's own function is true, and says what the terminal says."""

from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

import jumpgraph as jg
from jumpgraph.teaching.animation.clock import Clock
from jumpgraph.teaching.animation.playback import final_scene
from jumpgraph.teaching.animation.search_playback import play_search
from jumpgraph.views import palette
from tests.helpers import ROOT, run
from tests.teaching.running.test_calls import plain_bfs as plain_bfs_of

MAZE = jg.read_board(ROOT / "examples/maze.txt")
MINE = "examples/my_search.py:{}(grid(), start, goal)"


def plain_bfs(problem):
    parent = {problem.start: None}
    queue = [problem.start]
    for cell in queue:
        if cell == problem.goal:
            return jg.path_to(cell, parent)
        for n in range(len(problem.neighbours(cell))):
            if (other := problem.graph[cell][n]) not in parent:
                parent[other] = cell
                queue.append(other)
    return None


def walk_with_a_trail(problem):
    grid, trail = problem.grid(), jg.Trail()

    def walk(row, column):
        if grid[row][column]:
            return []
        grid[row][column] = 1
        trail.enter((row, column))
        found = list(trail) if (row, column) == problem.goal else []
        for down, right in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            found = found or walk(row + down, column + right)
        trail.leave()
        return found

    return walk(*problem.start)


def test_reading_a_cell_again_at_once_is_no_expansion():
    assert jg.search(MAZE, plain_bfs).order == jg.search(MAZE, "bfs").order


def test_a_trail_says_only_what_is_known():
    playback = play_search(jg.search(MAZE, walk_with_a_trail))
    said = " ".join(
        [*(change.sentence for change in playback.changes()), *playback.legend.values()]
    )
    assert "Leave (8,7)" in said and "deeper" not in said and "dead end" not in said


def test_searches_keep_in_step_by_their_expansions():
    playbacks = [play_search(jg.search(MAZE, one)) for one in ("bfs", plain_bfs, "backtrack")]
    clock = Clock(playbacks)
    counts = []
    for number, playback in enumerate(playbacks):
        changes = list(playback.changes())
        assert sorted(set(clock.changes_of(number))) == list(range(len(changes)))
        counts.append([changes[n].counts[0] for n in clock.changes_of(number)])
    assert all(len(set(at_once)) == 1 for at_once in zip(*counts, strict=False))
    assert Clock(playbacks[:2]).first_difference() is None
    difference = clock.first_difference()
    assert difference.sentence.endswith("plain_bfs expands (1,2) and backtrack expands (3,1).")
    assert counts[0][difference.tick - 1 : difference.tick + 1] == [2, 3]


def test_kosaraju_names_its_pass_throughout_and_says_why_it_skips():
    trace = jg.search(jg.random_board(5, min_jump=1, max_jump=3, seed=5), "kosaraju")
    sentences = [change.sentence for change in play_search(trace).changes()][1:-1]
    assert all("pass " in sentence.lower() for sentence in sentences)
    skipped = sum("skip it: it is in component" in sentence for sentence in sentences)
    assert skipped == 25 - len(set(trace.components.values()))


@pytest.mark.slow
def test_a_button_goes_to_the_first_difference(show):
    page = show(jg.animate(jg.search(MAZE, "bfs"), jg.search(MAZE, "dfs")).to_html())
    page.click("#differ")
    expect(page.locator("h2 mark").first).to_have_text("first difference: expansion 3")
    expect(page.locator("#runs .sentence")).to_contain_text(["(1,2)", "(3,1)"])
    page = show(jg.animate(jg.search(MAZE, "bfs"), jg.search(MAZE, plain_bfs)).to_html())
    expect(page.locator("#differ")).to_be_disabled()


@pytest.mark.slow
def test_the_page_of_a_check_has_its_verdict_and_is_replaced_by_a_pass(show, tmp_path):
    file = tmp_path / "check.html"
    said = run("check", "function", MINE.format("faulty"), "-o", file, status=1).stdout
    page = show(file.read_text("utf-8"))
    expect(page.locator("#failures")).to_contain_text("fails on")
    facts = page.locator(".facts dd").all_inner_texts()
    assert len(facts) == 5 and all(fact in said for fact in facts)
    states = page.evaluate("runs.map(({ scene }) => [...scene.looks.values()].map((l) => l.state))")
    assert "path" not in states[0] and "wrong" in states[0] and set(states[1]) == {"path"}
    assert palette.PATH not in page.evaluate("runs[0].board.arrows.map(({ colour }) => colour)")

    run("check", "function", MINE.format("bfs"), "-o", file)
    page = show(file.read_text("utf-8"))
    expect(page.locator("#failures.passed")).to_contain_text("bfs is right on all")


@pytest.mark.slow
def test_the_file_that_runs_is_shown_with_its_tabs(show, tmp_path):
    (tmp_path / "ways.py").write_text(
        "def moves(problem, cell):\n\treturn problem.neighbours(cell)[9]\n"
    )
    (tmp_path / "mine.py").write_text(
        "import jumpgraph as jg\nfrom ways import moves\n"
        "def f(problem):\n\tjg.Queue(problem.start)\n\tmoves(problem, problem.start)\n"
    )
    page = show(jg.animate(jg.search(MAZE, f"{tmp_path / 'mine.py'}:f")).to_html())
    lit = page.locator(".source [aria-current]")
    for file, code in (("mine.py", "jg.Queue"), ("ways.py", "neighbours"), ("ways.py", "[9]")):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".file")).to_have_text(file)
        expect(lit).to_contain_text(code)
        assert lit.evaluate("(line) => line.style.getPropertyValue('--indent')") == "4"


@pytest.mark.slow
def test_a_card_has_the_words_of_a_maze_and_the_cost_of_its_own_search(show):
    board = jg.Board([[1, 1, 1]], starts=[(0, 0)], costs=[[1, 5, 2]])
    page = show(jg.animate(jg.search(board, cost="moves"), jg.search(board, "dijkstra")).to_html())
    assert page.evaluate("runs.map(({ run }) => describe(0, run))") == [
        "(0,0) leads to (0,1). Its price is 1. It is 2 moves from a goal.",
        "(0,0) leads to (0,1). Its price is 1. Its cheapest path to a goal has cost 7.",
    ]


def queued(problem, data="grid", ways=((-1, 0), (1, 0), (0, -1), (0, 1))):
    """With the usual entries. It pushes walls too, and tests a cell when it is taken."""
    grid, queue, seen = problem.grid(), jg.Queue((problem.start, [])), set()
    while queue:
        (r, c), path = queue.pop()
        if (r, c) == problem.goal:
            return [*path, (r, c)]
        if not grid[r][c] and (r, c) not in seen:
            seen.add((r, c))
            beside = [(r + y, c + x) for y, x in ways] if data == "grid" else problem.graph[r, c]
            for other in beside:
                queue.push((other, [*path, (r, c)]))
    return None


def test_the_cells_that_a_queue_gives_are_compared_with_expansions():
    def difference(function):
        traces = jg.search(MAZE, "bfs"), jg.search(MAZE, function)
        clock = Clock([play_search(trace) for trace in traces])
        assert len(clock.compared) == 2 and traces[1].status == "found"
        return clock.first_difference()

    assert difference(queued) is None
    other = difference(lambda problem: queued(problem, ways=((0, 1), (1, 0), (0, -1), (-1, 0))))
    assert other.sentence.startswith("In turn 2, bfs expands (2,1) and ")
    assert other.sentence.endswith("takes (1,2).")


def test_a_read_is_an_expansion_only_after_its_cell_was_taken():
    def adds_up(problem, search):
        path = search(problem)
        return sum(problem.weights[a][b] for a, b in pairwise(path))

    def reads(problem):
        return plain_bfs_of(problem.graph, problem.start, problem.goal)

    ours = jg.search(MAZE, "bfs")
    known = jg.search(MAZE, lambda p: adds_up(p, lambda p: queued(p, "graph")))
    assert (known.order, known.expanded) == (ours.order, ours.expanded)
    unknown = jg.search(MAZE, lambda p: adds_up(p, reads))
    playback = play_search(unknown)
    assert unknown.expanded is None and playback.counters == ("cells read",)
    assert not any("expand" in change.sentence.lower() for change in playback.changes())
    table = jg.compare(MAZE, [reads, lambda p: queued(p, "graph")], [(ours.start, ours.path[-1])])
    assert np.isnan(table["expanded"][0]) and table["expanded"][1] == ours.expanded


@pytest.mark.parametrize("copied", [dict, lambda graph: {cell: graph[cell] for cell in graph}])
def test_a_search_of_a_copy_is_said_to_be_unseen(copied):
    trace = jg.search(MAZE, lambda p: plain_bfs_of(copied(p.graph), p.start, p.goal))
    playback = play_search(trace)
    assert "could not be seen" in final_scene(playback).last.sentence
    assert "copy" in playback.hint and "jg.Queue" in playback.hint


def test_an_entry_that_begins_with_no_cell_is_explained():
    with pytest.raises(jg.JumpgraphError, match=r"such as \(cell, path\)"):
        jg.search(MAZE, lambda problem: jg.Queue([problem.start]))


@pytest.mark.slow
def test_a_path_that_leaves_the_board_has_an_arrow_and_says_so(show):
    trace = jg.search(jg.parse_board("S.\n.G"), lambda problem: [(0, 0), (-1, 0), (1, 1)])
    page = show(jg.animate(trace).to_html())
    page.keyboard.press("End")
    expect(page.locator(".result")).to_contain_text("leaves the board for (-1,0)")
    (tip,) = page.evaluate("runs[0].board.arrows.map(({ head }) => head[1])")
    assert 0 < tip[1] < page.evaluate("runs[0].board.sheet.margin")


@pytest.mark.slow
def test_the_right_answer_has_its_own_caption_and_the_banner_no_backquotes(show):
    def marks_a_detour(problem):
        path = jg.search(problem.board, "backtrack").path or ()
        rows = problem.grid("#", ".")
        for row, column in path:
            rows[row][column] = "*"
        return path and list(map("".join, rows))

    page = show(jg.animate(jg.check_function(marks_a_detour)).to_html())
    expect(page.locator(".result").last).to_contain_text("Path, of")
    expect(page.locator("#failures code")).to_have_text("--any-path")
    expect(page.locator("#failures")).not_to_contain_text("`")
