"""The HTML player, driven in headless Chromium."""

import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import jumpgraph as jg
from jumpgraph.support import palette
from tests.helpers import ROOT, run

NAMES = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH: the player is not tested"),
]

TIE = jg.read_board(ROOT / "examples/tie.txt")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Open a page. Any console message, error or request for anything else fails the test."""
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def open_page(html):
        (file := tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def step_of(page):
    return int(page.locator("#scrub").input_value())


def picture(page):
    return page.evaluate(
        "[document.querySelector('#runs canvas').toDataURL(), byId('runs').innerHTML]"
    )


def point_at(page, view, cell):
    x, y = page.evaluate(f"{view}.board.centre({TIE.index_of(cell)})")
    return {"position": {"x": x, "y": y}}


def test_every_control_and_its_key(show):
    trace = jg.search(TIE, "bfs")
    page, last = show(jg.animate(trace).to_html()), len(trace.steps) + 1
    for button, key, start, end in [
        ("#forward", "ArrowRight", 3, 4),
        ("#back", "ArrowLeft", 3, 2),
        ("#first", "Home", 3, 0),
        ("#last", "End", 3, last),
    ]:
        page.locator("#scrub").fill(str(start))
        page.click(button)
        assert step_of(page) == end
        page.locator("#scrub").fill(str(start))
        page.keyboard.press(key)
        assert step_of(page) == end
    page.keyboard.press("PageUp")
    assert 0 < step_of(page) < last - 1

    page.keyboard.press("Home")
    page.keyboard.press("-")
    assert page.locator("#speed").input_value() == "1"
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")
    assert step_of(page) < last
    page.select_option("#speed", "400")
    page.keyboard.press("+")
    assert page.locator("#speed").input_value() == "2000"
    page.click("#play")
    expect(page.locator("#scrub")).to_have_value(str(last))

    page.click("#theme")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("d")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize("name", ["astar", "iddfs", "tarjan", "bidirectional", None])
def test_back_then_forward_gives_the_same_picture(show, name):
    page = show(jg.animate(jg.search(TIE, name) if name else TIE).to_html())
    opening = picture(page)
    page.locator("#scrub").fill("9")
    before = picture(page)
    for key in ("ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    assert picture(page) == before != opening
    page.keyboard.press("End")
    page.locator("#scrub").fill("9")
    assert picture(page) == before
    page.keyboard.press("Home")
    assert picture(page) == opening


def test_several_searches_share_a_clock_and_end_in_their_results(show):
    maze = jg.random_maze(100, solvable=True, seed=1)
    traces = [jg.search(maze, name) for name in ("bfs", "backtrack")]
    page = show(jg.animate(*traces).to_html())
    page.keyboard.press("End")
    for number, trace in enumerate(traces):
        expect(page.locator("#runs .sentence").nth(number)).to_have_text(trace.summary)
        looks = page.evaluate(
            f"[...runs[{number}].scene.looks].filter(([, l]) => l.state == 'path').map(([c]) => c)"
        )
        assert set(maze.cells_at(looks)) == set(trace.path)


def test_the_running_line_is_lit_and_a_cell_tells_about_itself(show):
    page = show(jg.animate(jg.search(TIE, "examples/my_search.py:mine")).to_html())
    page.locator("#scrub").fill("2")
    expect(page.locator(".source [aria-current]")).to_contain_text("problem.neighbours(path[-1])")
    page.locator("#runs .stage > canvas").hover(**point_at(page, "runs[0]", (0, 0)))
    told = "(0,0) jumps 3 to (3,0) (0,3). It is winning: 4 moves from a goal."
    expect(page.locator("#runs .pointed")).to_have_text(told)
    page.locator("#runs .stage > canvas").focus()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#runs .pointed")).to_contain_text("(3,3) has no move. It is trapped")


def test_a_replay_shows_the_order_of_play(show):
    page = show(jg.animate(TIE).to_html())
    page.locator("#scrub").fill("9")
    expect(page.locator("#runs .sentence")).to_have_text(
        "Round 3: C (1) and A (2); shorter previous jump first."
    )
    expect(page.locator(".lists li").first).to_contain_text("C")


def test_try_it_yourself(show):
    page = show(jg.animate(jg.search(TIE)).to_html())
    page.click("#try")
    sentence, canvas = page.locator("#game .sentence"), page.locator("#game canvas")
    canvas.click(**point_at(page, "game", (2, 2)))
    expect(sentence).to_contain_text("(2,2) is not one jump away")
    for cell in ((4, 0), (4, 1)):
        canvas.click(**point_at(page, "game", cell))
    expect(sentence).to_have_text(
        "The goal went out of reach with move 2. (4,1) is a sink: it holds 0."
    )
    page.click("#undo")
    page.keyboard.press("Backspace")
    for cell in ("(1,3)", "(1,1)", "(1,4)", "(4,4)"):
        page.keyboard.press(page.locator("#choices button", has_text=cell).inner_text()[0])
    expect(sentence).to_have_text("You reached the goal in 4 moves. That is the shortest possible.")
    page.click("#again")
    expect(sentence).to_contain_text("after 0 moves")
    page.keyboard.press("ArrowUp")
    expect(sentence).to_contain_text("You are on (1,3)")
    page.select_option("#player", label="from B’s start")
    expect(sentence).to_contain_text("circle for ever")
    page.click("#watch")
    expect(page.locator("#controls")).to_be_visible()


def test_a_name_and_a_source_line_stay_text(show, tmp_path):
    nasty = "</script><!--<img src=x onerror=alert(1)>{{data}}"
    (file := tmp_path / "mine.py").write_text(f"def f(problem):\n    return None  # {nasty}\n")
    page = show(jg.animate(jg.search(TIE, f"{file}:f"), title=nasty).to_html())
    expect(page.locator("h1")).to_have_text(f"f on {nasty}")
    expect(page.locator(".source")).to_contain_text(nasty)
    board = shutil.copy("examples/tie.txt", tmp_path / "<b>&.txt")
    run("replay", board, "-o", tmp_path / "race.html")
    expect(show((tmp_path / "race.html").read_text("utf-8")).locator("h1")).to_contain_text(
        "<b>&.txt"
    )


def test_two_on_a_notebook_page_do_not_clash(show):
    page = show("<meta charset=utf-8>" + jg.animate(TIE)._repr_html_() * 2)
    first, second = page.frames[1:]
    first.click("#forward")
    assert (step_of(first), step_of(second)) == (1, 0)


@pytest.mark.parametrize("names", ["astar", "astar tarjan", "bfs dfs astar"])
def test_the_lit_line_is_on_a_projector_screen(show, names):
    page = show(jg.animate([jg.search(TIE, name) for name in names.split()]).to_html())
    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator("#scrub").fill("9")
    lit = page.locator(".source [aria-current]")
    expect(lit).to_have_count(len(names.split()))
    for line in lit.all():
        expect(line).to_be_in_viewport(ratio=0.9)


def test_nothing_overflows_a_phone(show):
    page = show(jg.animate(jg.search(TIE, "astar"), jg.search(TIE, "tarjan")).to_html())
    page.set_viewport_size({"width": 360, "height": 700})
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def projector(show, *traces):
    page = show(jg.animate(*traces).to_html())
    page.set_viewport_size({"width": 1280, "height": 720})
    page.keyboard.press("Home")
    return page


def test_three_mazes_fill_a_projector_and_their_paths_stand_out(show):
    maze = jg.random_maze(30, solvable=True, seed=1)
    page = projector(show, *(jg.search(maze, name) for name in ("bfs", "dfs", "astar")))
    page.keyboard.press("End")
    for canvas in page.locator("#runs .stage > canvas").all():
        assert canvas.bounding_box()["width"] > 370
        expect(canvas).to_be_in_viewport(ratio=1)
    pixels = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    assert (pixels == palette.rgb(palette.PATH)).all(axis=2).sum() > 2000
    expect(page.locator(".source").first).to_be_hidden()
    page.click("#details")
    expect(page.locator(".source").first).to_be_visible()


@pytest.mark.parametrize("names", ["tarjan", "tarjan kosaraju"])
def test_no_list_is_clipped_and_the_legend_is_true(show, names):
    page = projector(
        show, *(jg.search(jg.random_board(7, max_jump=3, seed=2), n) for n in names.split())
    )
    clipped = """[...Array(lastStep).keys()].filter((n) => (seek(n), runs.some((run) =>
        run.lists.some((list) => list.scrollHeight > list.clientHeight))))"""
    assert page.evaluate(clipped) == []
    expect(page.locator(".legend").first).to_contain_text("components")
    note = page.locator(".legend li", has_text="small number").first
    expect(note).to_be_visible()
    page.set_viewport_size({"width": 250, "height": 720})
    expect(note).to_be_hidden()


def crashes(problem):
    problem.neighbours(problem.start)
    return problem.start[9]


def cheats(problem):
    return [(4, 3), (1, 3), (4, 4)]


def never_ends(problem):
    while True:
        problem.neighbours(problem.start)


def test_a_failing_line_is_marked_and_lines_are_numbered(show):
    page = projector(show, jg.search(TIE, crashes))
    page.keyboard.press("End")
    line = page.locator(".source.failed [aria-current]")
    expect(line).to_contain_text("start[9]")
    expect(line).to_have_attribute("data-line", str(crashes.__code__.co_firstlineno + 2))


def test_an_illegal_path_is_shown_with_its_bad_move(show):
    page = projector(show, jg.search(TIE, cheats))
    page.keyboard.press("End")
    shown = page.evaluate("runs[0].board.shown")
    assert TIE.cells_at(shown["path"]) == ((4, 3), (1, 3), (4, 4))
    assert TIE.cells_at(shown["move"]) == ((1, 3), (4, 4))


def test_an_endless_search_gets_a_page_of_its_first_steps(show):
    page = projector(show, jg.search(TIE, never_ends, max_steps=200_001))
    page.keyboard.press("End")
    expect(page.locator("#runs .sentence")).to_contain_text("Only its first 10,000 steps")


def test_bfs_lights_its_goal_test(show):
    page = projector(show, jg.search(TIE))
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".source [aria-current]")).to_contain_text("is_goal")


def test_a_long_row_is_readable_and_slices_are_named(show):
    page = projector(show, jg.search(jg.random_board((1, 40), max_jump=5, solvable=True, seed=1)))
    assert page.evaluate("runs[0].board.size") >= 26
    page = projector(show, jg.search(jg.read_board("examples/cube.txt")))
    spy = "(seen = [], runs[0].board.pen.fillText = (t) => seen.push(t), seek(1), seen)"
    assert {"slice 0", "slice 1", "slice 2"} <= set(page.evaluate(spy))


def test_on_a_phone_undo_stays_put_and_nothing_is_given_away(show):
    page = show(jg.animate(jg.search(TIE)).to_html())
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("#try")
    before = page.locator("#undo").bounding_box()
    for cell in ((4, 0), (4, 1)):
        page.locator("#game canvas").click(**point_at(page, "game", cell))
        assert page.locator("#undo").bounding_box() == before
        expect(page.locator("#game .pointed")).not_to_contain_text("goal")
    assert (
        min(
            min(b.bounding_box()["height"], b.bounding_box()["width"])
            for b in page.locator("button:visible").all()
        )
        >= 44
    )


def test_a_select_box_leaves_the_keys_to_the_page(show):
    page = show(jg.animate(jg.search(TIE)).to_html())
    page.locator("#speed").focus()
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.click("#try")
    page.locator("#player").focus()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#game .sentence")).to_contain_text("You are on (1,3)")


def test_the_step_outlives_a_reload_and_a_visit_elsewhere(show):
    page = show(jg.animate(jg.search(TIE)).to_html())
    page.locator("#scrub").fill("7")
    page.reload()
    assert step_of(page) == 7
    page.goto("data:text/html,elsewhere")
    page.go_back()
    assert step_of(page) == 7
