import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import jumpgraph as jg
from jumpgraph import palette
from jumpgraph.choices import PLOT_KINDS
from tests.support import ROOT, run

TIE = jg.analyze(jg.read_board(ROOT / "examples/tie.txt"))


def colours(ax):
    return np.asarray(ax.images[0].get_array())


def legend(ax):
    return {text.get_text() for text in ax.get_legend().get_texts()}


def test_distance_tells_the_losing_classes_apart_and_draws_the_winners_arcs():
    ax = jg.plot(TIE)
    for kind in ("trapped", "cycling"):
        assert (colours(ax)[getattr(TIE, kind)] == palette.rgb(palette.CLASS[kind])).all()
    by_distance = colours(ax)[TIE.winning][np.argsort(TIE.distance_to_goal[TIE.winning])]
    assert (np.diff(by_distance.sum(axis=1, dtype=int)) <= 0).all()
    assert legend(ax) == {"trapped", "cycling", "C’s path", "start", "goal"}
    assert len(ax.patches) == TIE.outcome.round


def test_reach_follows_the_chosen_player():
    unreached = (
        colours(jg.plot(TIE, "reach", player="B")) == palette.rgb(palette.STATE["dead_end"])
    ).all(axis=2)
    assert (unreached == np.isinf(TIE.distance_from(TIE.board.starts[1]))).all()


def test_each_cyclic_component_has_a_colour_of_its_own():
    a = jg.analyze(jg.random_maze(30, wall_density=0.5, seed=3))
    on_cycle = a.components.on_cycle.reshape(30, 30)
    shown = {tuple(colour) for colour in colours(jg.plot(a, "components"))[on_cycle]}
    assert len(shown) == a.components.cyclic > len(palette.GROUPS)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (1, 9000), (2, 3, 4), (150, 150)])
def test_every_kind_draws_at_every_shape(shape, tmp_path):
    board = jg.random_board(shape, players=2, seed=1)
    jg.save_plot(board, tmp_path / "b.png", PLOT_KINDS)
    assert min(Image.open(tmp_path / "b.png").size) > 300


@pytest.mark.parametrize(
    ("name", "start"), [("b.SVG", b"<?xml"), ("b.pdf", b"%PDF"), ("b.png", b"\x89PNG")]
)
def test_the_same_board_gives_the_same_bytes(name, start, tmp_path):
    files = []
    for _ in range(2):
        run("plot", "examples/maze.txt", "-o", tmp_path / name)
        files.append((tmp_path / name).read_bytes())
    assert files[0] == files[1]
    assert files[0].startswith(start)


def test_plotting_leaves_matplotlib_alone(tmp_path):
    before, ax = dict(dict.items(matplotlib.rcParams)), Figure().subplots()
    assert jg.plot(TIE, "classes", ax=ax) is ax
    jg.save_plot(TIE, tmp_path / "b.svg")
    assert dict(dict.items(matplotlib.rcParams)) == before
    code = "import jumpgraph as jg, sys; jg.plot(jg.Board([1, 0]))"
    code += "; print('matplotlib.pyplot' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_four_dimensions_get_a_message():
    with pytest.raises(jg.JumpgraphError, match="up to 3 dimensions"):
        jg.plot(jg.random_board((2, 2, 2, 2)))


def test_boards_analyses_and_plots_show_themselves_in_a_notebook():
    for subject in (TIE, TIE.board, jg.plot(TIE)):
        assert subject._repr_png_().startswith(b"\x89PNG")


def test_a_gif_is_folded_into_few_frames_and_ends_on_the_path(tmp_path):
    trace = jg.search(jg.random_maze(40, solvable=True, seed=5))
    jg.animate(trace).save(file := tmp_path / "b.gif")
    gif, green = Image.open(file), palette.rgb(palette.STATE["path"])
    assert 50 < gif.n_frames <= 100 < len(trace.steps)
    assert file.stat().st_size < 1_000_000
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


def test_a_title_of_ones_own_stays_clear_of_the_subtitle():
    ax = jg.plot(TIE)
    title = ax.set_title("Mine")
    FigureCanvasAgg(ax.figure).draw()
    (subtitle,) = [a.xaxis.label for a in ax.child_axes if a.get_xlabel() == "C wins in round 4."]
    assert title.get_window_extent().y0 >= subtitle.get_window_extent().y1


@pytest.mark.parametrize("kind", ["distance", "classes"])
def test_the_key_stays_on_a_figure_of_ones_own(kind):
    figure = FigureCanvasAgg(Figure()).figure
    ax = jg.plot(TIE, kind, ax=figure.subplots())
    figure.canvas.draw()
    assert 0 <= ax.get_tightbbox().y0 < ax.get_tightbbox().y1 <= figure.bbox.height
