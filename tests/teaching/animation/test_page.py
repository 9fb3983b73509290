"""The HTML player, driven in a headless browser."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import jumpgraph as jg
from jumpgraph.views import palette
from tests.helpers import ROOT, run

pytestmark = pytest.mark.slow

TIE = jg.read_board(ROOT / "examples/tie.txt")
PHONE = (390, 844)


def step_of(page):
    return int(page.locator("#scrub").input_value())


def picture(page):
    return page.evaluate(
        "[document.querySelector('#runs canvas').toDataURL(), byId('runs').innerText]"
    )


def point_at(page, view, cell):
    x, y = page.evaluate(f"{view}.board.sheet.centre({TIE.index_of(cell)})")
    return {"position": {"x": x, "y": y}}


def test_every_control_and_its_key(show):
    trace = jg.search(TIE, "bfs")
    page, last = show(jg.animate(trace).to_html()), len(trace.steps) + 1
    for button, key, start, end in [
        ("#forward", "ArrowRight", 3, 4),
        ("#back", "ArrowLeft", 3, 2),
        ("#first", "Home", 3, 0),
        ("#last", "End", 3, last),
        ("#forward", "PageDown", 3, 4),
        ("#back", "PageUp", 3, 2),
    ]:
        page.locator("#scrub").fill(str(start))
        page.click(button)
        assert step_of(page) == end
        page.locator("#scrub").fill(str(start))
        page.keyboard.press(key)
        assert step_of(page) == end
    page.keyboard.press("End")
    page.keyboard.press("Shift+ArrowLeft")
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
    expect(page.locator(".source [aria-current]").last).to_contain_text("neighbours(path[-1])")
    page.locator("#runs .stage > canvas").hover(**point_at(page, "runs[0]", (0, 0)))
    told = "(0,0) jumps 3 to (3,0) (0,3). It is winning: 4 moves from a goal."
    expect(page.locator("#runs .pointed")).to_contain_text(told)
    page.locator("#runs .stage > canvas").focus()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#runs .pointed")).to_contain_text("(0,3) jumps 1 to (1,3)")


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
    for direction in ("up", "left", "right", "down"):
        expect(page.locator("#choices button")).to_have_text(["up", "down", "left", "right"])
        page.locator("#choices button", has_text=direction).click()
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


def projector(show, *traces):
    return show(jg.animate(*traces).to_html())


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


def pixels_of(page, colour):
    canvas = page.locator("#runs .stage > canvas").first
    pixels = np.asarray(Image.open(io.BytesIO(canvas.screenshot())).convert("RGB"))
    return (pixels == palette.rgb(colour)).all(axis=2).sum()


def test_no_line_covers_the_states_of_a_large_board(show):
    page = projector(show, jg.search(jg.random_board(100, solvable=True, seed=1)))
    area = page.evaluate("runs[0].board.sheet.size") ** 2
    count = "(state) => [...runs[0].scene.looks.values()].filter((l) => l.state == state).length"
    page.locator("#scrub").fill("3000")
    for state in ("expanded", "frontier"):
        assert pixels_of(page, palette.STATE[state]) > 0.9 * area * page.evaluate(count, state) > 0
    page.keyboard.press("End")
    assert pixels_of(page, palette.PATH) > 1000


def test_small_numbers_do_not_vanish_without_a_word(show):
    advice = "#runs .legend li:last-child"
    page = projector(show, jg.search(TIE, "astar"))
    expect(page.locator(advice)).to_contain_text("small number: f")
    page = projector(show, jg.search(jg.random_board(30, solvable=True, seed=1), "astar"))
    expect(page.locator(advice)).to_contain_text("point at a cell for its f")


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("astar", "g = 1, h = 2, f = 3; reached from (4,3)."),
        ("tarjan", "index = 1, low-link = 1, component = 4"),
        ("dfs_forest", "discovery = 2, finish = 13"),
        ("dfs_forest", "Edges: tree from (4,3), tree to (3,3), tree to (1,1), cross from (0,3)"),
    ],
)
def test_a_tap_tells_all_that_is_known_of_a_cell(show, name, told):
    page = show(jg.animate(jg.search(TIE, name)).to_html(), PHONE, has_touch=True)
    page.keyboard.press("End")
    page.locator("#runs .stage > canvas").tap(**point_at(page, "runs[0]", (1, 3)))
    expect(page.locator("#runs .pointed")).to_contain_text(told)
    page.locator("#scrub").fill("0")
    expect(page.locator("#runs .pointed")).not_to_contain_text(told)


def test_stale_entries_are_marked_and_explained(show):
    board = jg.random_board(8, min_jump=1, max_jump=3, solvable=True, seed=2)
    page = projector(show, jg.search(board, "astar", cost="length"))
    page.locator("#scrub").fill("52")
    expect(page.locator(".counts")).to_contain_text("on the frontier 17")
    expect(page.locator(".lists li:not(.stale)")).to_have_count(17)
    expect(page.locator(".lists li.stale")).to_have_count(1)
    expect(page.locator("#runs .legend")).to_contain_text("stale: a spare entry")


def test_the_rest_of_a_very_long_list_opens(show):
    page = projector(show, jg.search(jg.random_board(100, solvable=True, seed=1)))
    page.locator("#scrub").fill("3000")
    page.locator(".lists button").click()
    rows = page.evaluate("runs[0].scene.lists[0].length")
    assert page.locator(".lists li").count() == rows > 250


def test_no_two_classes_of_edge_share_an_arrowhead(show):
    page = projector(show, jg.search(TIE, "dfs_forest"))
    page.keyboard.press("End")
    tips = np.array(page.evaluate("runs[0].board.arrows.map(({ head }) => head[1])"))
    apart = np.linalg.norm(tips[:, None] - tips, axis=2)[np.triu_indices(len(tips), 1)]
    assert len(tips) == 40 and apart.min() > 10
    assert palette.POINTER not in palette.EDGE.values()


def crashes(problem):
    problem.neighbours(problem.start)
    return problem.start[9]


def cheats(problem):
    return [(4, 3), (1, 3), (2, 2), (4, 4)]


def never_ends(problem):
    while True:
        problem.neighbours(problem.start)


def test_a_failure_is_announced_and_leads_to_its_line(show):
    page = projector(show, jg.search(TIE, crashes))
    expect(page.locator("#failures")).to_contain_text("IndexError")
    page.click("#failures button")
    line = page.locator(".source.failed [aria-current]")
    expect(line).to_contain_text("start[9]")
    expect(line).to_have_attribute("data-line", str(crashes.__code__.co_firstlineno + 2))


def test_an_illegal_path_is_shown_with_each_bad_move(show):
    page = projector(show, jg.search(TIE, cheats))
    page.keyboard.press("End")
    shown = page.evaluate("runs[0].board.picture()")
    assert TIE.cells_at(shown["path"]) == ((4, 3), (1, 3), (2, 2), (4, 4))
    assert list(map(TIE.cells_at, shown["faults"])) == [((1, 3), (2, 2)), ((2, 2), (4, 4))]
    assert pixels_of(page, palette.FAULT) > 1000 and not pixels_of(page, palette.PATH)
    expect(page.locator(".result")).to_contain_text("with 2 illegal moves: (4,3) (1,3)")


def test_an_endless_search_gets_a_page_of_its_first_steps(show):
    page = projector(show, jg.search(TIE, never_ends, max_steps=200_001))
    page.keyboard.press("End")
    expect(page.locator("#runs .sentence")).to_contain_text("Only its first 10,000 steps")


def test_bfs_lights_its_pop_its_goal_test_and_its_return(show):
    page = projector(show, jg.search(TIE))
    lit = page.locator(".source [aria-current]")
    page.locator("#scrub").fill("2")
    expect(lit).to_contain_text(["frontier.pop()", "problem.neighbours"])
    page.keyboard.press("End")
    expect(lit).to_contain_text("return path_to")
    expect(page.locator(".result")).to_contain_text("Path, of 4 moves: (4,3) (1,3)")
    page.keyboard.press("ArrowLeft")
    expect(lit).to_contain_text(["frontier.pop()", "is_goal"])


def test_the_edge_that_is_spoken_of_stands_out(show):
    trace = jg.search(TIE, "dfs_forest")
    page = projector(show, trace)
    number, step = [(n, s) for n, s in enumerate(trace.steps, start=1) if s.kind == "edge"][20]
    page.locator("#scrub").fill(str(number))
    *others, last = page.evaluate("runs[0].board.arrows")
    assert TIE.cells_at(last["move"]) == (step.parent, step.cell)
    assert all(other["isFaint"] and 2 * other["width"] < last["width"] for other in others)


def test_a_list_stays_where_the_user_has_scrolled_it(show):
    page = show(jg.animate(jg.search(jg.random_board(8, seed=3), "tarjan")).to_html(), (360, 640))
    page.locator("#scrub").fill("288")
    stack = page.locator(".lists ol").first
    stack.evaluate("(list) => { list.scrollTop = 40 }")
    page.keyboard.press("ArrowRight")
    assert stack.evaluate("(list) => list.scrollTop") == 40


def test_a_large_board_pans_under_the_mouse_and_a_drag_is_no_jump(show):
    page = projector(show, jg.search(jg.random_board(100, max_jump=3, solvable=True, seed=1)))
    page.click("#try")
    page.mouse.move(500, 500)
    page.mouse.down()
    page.mouse.move(200, 300, steps=5)
    page.mouse.up()
    assert page.evaluate("game.board.stage.scrollLeft") == 300
    expect(page.locator("#game .sentence")).to_have_text(
        "You are on (0,0) after 0 moves. Choose a jump. The goal is at (99,99), 99 down, 99 right."
    )
    page.mouse.move(201, 300)
    x, y = page.evaluate("game.board.sheet.centre(game.board.pointed)")
    box = page.locator("#game canvas").bounding_box()
    assert abs(box["x"] + x - 300 - 201) < 18 and abs(box["y"] + y - 200 - 300) < 18


def test_a_long_row_is_readable_and_slices_are_named(show):
    page = projector(show, jg.search(jg.random_board((1, 40), max_jump=5, solvable=True, seed=1)))
    assert page.evaluate("runs[0].board.sheet.size") >= 26
    page = projector(show, jg.search(jg.read_board("examples/cube.txt")))
    spy = "(seen = [], runs[0].board.pen.fillText = (t) => seen.push(t), seek(1), seen)"
    assert {"slice 0", "slice 1", "slice 2"} <= set(page.evaluate(spy))


def test_on_a_phone_undo_stays_put_and_nothing_is_given_away(show):
    page = show(jg.animate(jg.search(TIE)).to_html(), (360, 700))
    page.click("#try")
    before = page.locator("#undo").bounding_box()
    for cell in ((4, 0), (4, 1)):
        page.locator("#game canvas").click(**point_at(page, "game", cell))
        assert page.locator("#undo").bounding_box() == before
        expect(page.locator("#game .pointed")).not_to_contain_text("goal")
    for button in page.locator("button:visible").all():
        box = button.bounding_box()
        assert min(box["height"], box["width"]) >= 44


def test_a_tapped_cell_goes_dark_after_undo(show):
    page = show(jg.animate(jg.search(TIE)).to_html(), PHONE, has_touch=True)
    page.locator("#try").tap()
    drawing = "document.querySelector('#game canvas').toDataURL()"
    before = page.evaluate(drawing)
    page.locator("#game canvas").tap(**point_at(page, "game", (4, 0)))
    assert page.evaluate(drawing) != before
    page.locator("#undo").tap()
    assert page.evaluate(drawing) == before


def test_a_long_row_follows_the_player(show):
    page = show(jg.animate(jg.search(jg.Board([30, *[1] * 39], starts=[(0,)]))).to_html(), PHONE)
    page.click("#try")
    page.keyboard.press("2")
    x, _ = page.evaluate("game.board.sheet.centre(game.here)")
    assert x > PHONE[0] > x - page.evaluate("game.board.stage.scrollLeft") > 0


def test_a_game_is_scored_by_the_cost_of_the_search(show):
    board = jg.Board([[2, 0, 1], [0, 0, 1], [2, 0, 0]], starts=[(0, 0)])
    page = projector(show, jg.search(board, "dijkstra", cost="length"))
    page.click("#try")
    for key in ("ArrowRight", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#game .sentence")).to_have_text(
        "You reached the goal in 3 moves, of length 4 in all. That is the cheapest possible."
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
    page.goto("about:blank")
    page.go_back()
    assert step_of(page) == 7


def test_the_settings_and_a_game_outlive_a_reload(show):
    page = projector(show, jg.search(TIE))
    page.select_option("#speed", "25")
    for key in ("d", "l", "t", "ArrowUp"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#route")).to_have_text("(4,3) → (1,3)")
    page.click("#watch")
    expect(page.locator("#speed")).to_have_value("25")
    expect(page.locator(".source")).to_be_hidden()


def test_a_thin_wall_is_drawn_and_stops_a_player(show):
    board = jg.parse_board("+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+")
    page = show(jg.animate(jg.search(board)).to_html())
    shot = Image.open(io.BytesIO(page.locator("#runs .stage > canvas").screenshot())).convert("L")
    wall, gap = (page.evaluate(f"runs[0].board.sheet.centre(0, 0.5, {row})") for row in (0, 1))
    assert shot.getpixel(wall) < 80 < shot.getpixel(gap)
    for key in ("t", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("body")).to_contain_text("(0,0) → (1,0) → (1,1) → (0,1)")
