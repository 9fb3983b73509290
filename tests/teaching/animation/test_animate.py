import numpy as np
import pytest
from PIL import ImageFilter, ImageSequence

import jumpgraph as jg
from jumpgraph.teaching.animation.playback import final_scene
from jumpgraph.teaching.animation.still import figure_for
from jumpgraph.views import palette
from jumpgraph.views.plots.figures import house_style
from tests.helpers import picture_in, run

ROW = "2 1 1 0"


def test_a_long_race_is_refused_with_advice_that_fits(monkeypatch, tmp_path):
    monkeypatch.setattr("jumpgraph.teaching.animation.animate.MOST_STEPS", 5)
    message = run("replay", "examples/tie.txt", "-o", tmp_path / "race.html", status=1).stderr
    assert "fewer players" in message and "--max-steps" not in message


@pytest.mark.slow
def test_a_gif_is_folded_into_few_frames_and_ends_on_the_path(tmp_path):
    trace = jg.search(jg.random_maze(40, solvable=True, seed=5))
    jg.animate(trace).save(file := tmp_path / "b.gif")
    gif, green = picture_in(file), palette.rgb(palette.STATE["path"])
    assert 50 < gif.n_frames <= 100 < len(trace.steps)
    assert file.stat().st_size < 2_000_000 and gif.size == (1280, 720)
    shares = []
    for frame in (0, gif.n_frames - 1):
        gif.seek(frame)
        shares.append((np.asarray(gif.convert("RGB")) == green).all(axis=2).mean())
    assert shares[1] > 10 * shares[0]


def test_what_is_too_large_to_animate_gets_a_message():
    with pytest.raises(jg.JumpgraphError, match="too large to animate"):
        jg.animate(jg.random_maze(300, seed=1))
    with pytest.raises(jg.JumpgraphError, match="max_steps="):
        jg.animate(*[jg.search(jg.Board(np.ones((100, 100)), starts=[(0, 0)]))] * 11)


def test_a_still_shows_the_frontier_of_its_row(tmp_path):
    trace = jg.search(jg.read_board("examples/tie.txt"))
    areas = []
    for row in (0, 1, 4):
        jg.animate(trace).save(tmp_path / "s.png", at=row)
        pixels = np.asarray(picture_in(tmp_path / "s.png").convert("RGB"))
        areas.append((pixels == palette.rgb(palette.STATE["frontier"])).all(axis=2).sum())
    cells = [1, *(len(trace.table()["frontier"][row]) for row in (0, 3))]
    assert np.rint(np.divide(areas, areas[0])).tolist() == cells
    jg.animate(trace).save(tmp_path / "s.svg", at=1)
    assert "(1,3)  (4,0)" in (tmp_path / "s.svg").read_text(encoding="utf-8")


def test_a_still_shows_dear_ground_that_the_search_has_coloured(tmp_path):
    swamp = jg.Board(costs=[[1, 9, 1]], starts=[(0, 0)])
    jg.animate(jg.search(swamp), jg.search(swamp, "astar")).save(tmp_path / "s.png")
    pixels = np.asarray(picture_in(tmp_path / "s.png").convert("RGB"))
    dear, path = (
        (pixels == palette.rgb(colour)).all(axis=2).sum()
        for colour in (palette.TERRAIN[-1], palette.STATE["path"])
    )
    assert 0.1 < dear / path < 0.3


@pytest.mark.parametrize(
    ("options", "message"),
    [("k.md --at 1", "--at"), ("s.pdf --at 9", "no row 9"), ("p.html --delay 5", ".gif")],
)
def test_options_that_do_not_suit_the_file(tmp_path, options, message):
    name, *rest = options.split()
    assert message in run("search", "-", "-o", tmp_path / name, *rest, input=ROW, status=1).stderr


def test_a_gif_takes_its_delay(tmp_path):
    run("search", "-", "-o", tmp_path / "s.gif", "--delay", 250, input=ROW)
    (gif := picture_in(tmp_path / "s.gif")).seek(2)
    assert gif.info["duration"] == 250


def test_frames_that_repeat_last_no_longer_than_a_gif_can_say(tmp_path):
    def waits(problem):
        for _ in range(30):
            jg.Labels("seen")[problem.start] = 1

    jg.animate(jg.search(jg.Board([1, 0], starts=[(0,)]), waits)).save(
        tmp_path / "s.gif", delay=60_000
    )
    frames = ImageSequence.Iterator(picture_in(tmp_path / "s.gif"))
    assert max(frame.info["duration"] for frame in frames) == 655_350


@pytest.mark.parametrize("name", ["astar", "tarjan", "dfs_forest"])
def test_a_frame_of_stamps_is_what_matplotlib_would_draw(tmp_path, name):
    animation = jg.animate(jg.search(jg.read_board("examples/tie.txt"), name))
    animation.save(tmp_path / "s.gif")
    gif = picture_in(tmp_path / "s.gif")
    gif.seek(gif.n_frames - 1)
    scene = final_scene(*animation.playbacks)
    with house_style():
        figure, (still,) = figure_for(animation.playbacks)
        still.show(scene, scene.last.sentence)
        figure.savefig(tmp_path / "s.png")
    stamped, drawn = gif.convert("L"), picture_in(tmp_path / "s.png").convert("L")
    board, words = np.s_[:, :760], np.s_[:, 760:]  # lines of words may lie a few pixels apart
    for one, other in ((stamped, drawn), (drawn, stamped)):
        darkest_near = np.asarray(other.filter(ImageFilter.MinFilter(5)), int)
        assert (darkest_near - np.asarray(one) > 100)[board].sum() < 50  # ink that the other lacks
    ink = [(255 - np.asarray(picture, int))[words].sum() for picture in (stamped, drawn)]
    assert ink[0] == pytest.approx(ink[1], rel=0.15)
