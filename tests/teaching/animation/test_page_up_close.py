"""Large boards on small screens, fingers, and lessons whose numbers must be seen."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import jumpgraph as jg
from jumpgraph.teaching.animation.playback import final_scene
from jumpgraph.teaching.animation.search_playback import play_search
from tests.helpers import ROOT

pytestmark = pytest.mark.slow

PHONE = (360, 640)
TIE = jg.read_board(ROOT / "examples/tie.txt")
SWAMP = jg.read_board(ROOT / "examples/terrain.txt", format="costs")
EIGHT = jg.random_board(8, min_jump=1, max_jump=3, solvable=True, seed=2)
LARGE = jg.random_board(40, min_jump=1, max_jump=3, players=6, seed=2)
# The steps at which the move, or between two rounds every player, is out of sight.
LOST = """[...Array(Math.min(lastStep, 60)).keys()].filter((tick) => {
  seek(tick);
  const { board, scene } = runs[0];
  const isSeen = (cell) => board.isInSight(cell);
  const players = [...scene.looks].filter(([, look]) => look.tokens.length).map(([cell]) => cell);
  const { move } = scene.change;
  return move ? !move.every(isSeen) : players.length && !players.some(isSeen);
})"""


def page_of(board, *searches):
    return jg.animate([jg.search(board, name) for name in searches] or board).to_html()


@pytest.mark.parametrize("searches", [["bfs"], []], ids=["search", "race"])
def test_a_close_up_follows_the_move_and_can_be_switched_off(show, searches):
    page = show(page_of(LARGE, *searches), PHONE)
    assert page.evaluate("runs[0].board.sheet.size") >= 30
    assert page.evaluate(LOST) == []
    expect(page.locator("#runs .of-numbers")).to_be_visible()
    page.click("#zoom")
    assert not page.evaluate("runs[0].board.pans")
    expect(page.locator("#runs .of-numbers")).to_be_hidden()
    expect(page.locator("#zoom")).to_have_text("Close-up")


def test_a_small_board_has_no_switch(show):
    expect(show(page_of(TIE, "bfs"), PHONE).locator("#zoom")).to_be_hidden()


@pytest.mark.parametrize("board", [TIE, LARGE], ids=["small", "large"])
def test_two_searches_fit_the_width_of_a_phone(show, board):
    page = show(page_of(board, "bfs", "dfs"), PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.mark.parametrize("window", [PHONE, (667, 375)])
def test_a_near_miss_takes_the_nearest_move_and_the_buttons_are_in_sight(show, window):
    rows = ["#" * 23, "#S" + "." * 19 + "G#", *["#" * 23] * 20]
    page = show(page_of(jg.parse_board("\n".join(rows)), "bfs"), window, has_touch=True)
    page.keyboard.press("t")
    assert page.evaluate("game.board.sheet.size") < 15
    x, y = page.evaluate("game.board.sheet.centre(game.here, 1.4, 1)")
    page.locator("#game canvas").first.tap(position={"x": x, "y": y})
    expect(page.locator("#route")).to_have_text("(1,1) → (1,2)")
    for button in page.locator("#choices button").all():
        expect(button).to_be_in_viewport(ratio=1)
    expect(page.locator("#game .legend")).to_contain_text("wall")


@pytest.mark.parametrize("board", [SWAMP, EIGHT], ids=["swamp", "jumps"])
def test_side_by_side_the_cells_keep_their_numbers(show, board):
    page = show(page_of(board, "bfs", "dijkstra", "astar"))
    assert page.evaluate("runs.every(({ board }) => showsNotes(board.sheet, board.picture()))")


def test_the_swamp_shows_under_the_colours_of_a_search(show):
    page = show(page_of(SWAMP, "bfs"))
    page.keyboard.press("End")
    shot = Image.open(io.BytesIO(page.locator("#runs .stage > canvas").screenshot()))
    rim = "(cell) => runs[0].board.sheet.centre(cell, -0.4, -0.3)"
    cheap, dear = (shot.getpixel(page.evaluate(rim, SWAMP.index_of((3, n)))) for n in (1, 6))
    assert cheap[2] > cheap[0] and dear[0] > dear[2]  # blue, and brown


def test_taking_a_cell_tells_its_numbers():
    sentences = [change.sentence for change in play_search(jg.search(SWAMP, "astar")).changes()]
    taking = [sentence for sentence in sentences if sentence.startswith("Take")]
    assert taking[0].startswith("Take (4,1) with g=0 h=11 f=11 from the heap")
    assert all(" f=" in sentence for sentence in taking)


def test_the_tree_of_a_large_forest_is_never_faint(show):
    page = show(page_of(EIGHT, "dfs_forest"))
    page.keyboard.press("End")
    faint = page.evaluate("runs[0].board.arrows.map((arrow) => [arrow.dashes, arrow.isFaint])")
    assert {bool(is_faint) for dashes, is_faint in faint if not dashes} == {False}


def test_as_many_cells_are_coloured_expanded_as_are_counted():
    playback = play_search(jg.search(TIE))
    scene = final_scene(playback, playback.length - 1)
    assert [look.state for look in scene.looks.values()].count("expanded") == scene.last.counts[0]


def test_the_colours_of_tarjans_stack_are_those_of_its_list():
    playback = play_search(jg.search(TIE, "tarjan"))
    assert "stack" in playback.legend["trail"]
    for changes in range(1, playback.length):
        scene = final_scene(playback, changes)
        stacked = [look for look in scene.looks.values() if look.state in ("trail", "frontier")]
        assert len(stacked) == len(scene.lists[0])
