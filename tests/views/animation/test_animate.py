import numpy as np
import pytest
from PIL import Image

import jumpgraph as jg
from jumpgraph.support import palette
from tests.helpers import run

ROW = "2 1 1 0"


def test_a_long_race_is_refused_with_advice_that_fits(monkeypatch, tmp_path):
    monkeypatch.setattr("jumpgraph.views.animation.animate.MOST_STEPS", 5)
    message = run("replay", "examples/tie.txt", "-o", tmp_path / "race.html", status=1).stderr
    assert "fewer players" in message and "--max-steps" not in message


@pytest.mark.slow
def test_a_gif_is_folded_into_few_frames_and_ends_on_the_path(tmp_path):
    trace = jg.search(jg.random_maze(40, solvable=True, seed=5))
    jg.animate(trace).save(file := tmp_path / "b.gif")
    gif, green = Image.open(file), palette.rgb(palette.STATE["path"])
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
    with pytest.raises(jg.JumpgraphError, match="--max-steps"):
        jg.animate(*[jg.search(jg.Board(np.ones((100, 100)), starts=[(0, 0)]))] * 11)


def test_a_still_shows_the_frontier_of_its_row(tmp_path):
    trace = jg.search(jg.read_board("examples/tie.txt"))
    areas = []
    for row in (0, 1, 4):
        jg.animate(trace).save(tmp_path / "s.png", at=row)
        pixels = np.asarray(Image.open(tmp_path / "s.png").convert("RGB"))
        areas.append((pixels == palette.rgb(palette.STATE["frontier"])).all(axis=2).sum())
    cells = [1, *(len(trace.table()["frontier"][row]) for row in (0, 3))]
    assert np.rint(np.divide(areas, areas[0])).tolist() == cells
    jg.animate(trace).save(tmp_path / "s.svg", at=1)
    assert "(1,3)  (4,0)" in (tmp_path / "s.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [("k.md --at 1", "--at"), ("s.pdf --at 9", "no row 9"), ("p.html --delay 5", ".gif")],
)
def test_options_that_do_not_suit_the_file(tmp_path, options, message):
    name, *rest = options.split()
    assert message in run("search", "-", "-o", tmp_path / name, *rest, input=ROW, status=1).stderr


def test_a_gif_takes_its_delay(tmp_path):
    run("search", "-", "-o", tmp_path / "s.gif", "--delay", 250, input=ROW)
    (gif := Image.open(tmp_path / "s.gif")).seek(2)
    assert gif.info["duration"] == 250
