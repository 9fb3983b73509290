import io
import math
import subprocess
import sys
from collections import defaultdict

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.bezier import BezierSegment
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch

import jumpgraph as jg
from jumpgraph.support.choices import PLOT_KINDS
from jumpgraph.views import palette
from jumpgraph.views.sheet import NODE_RADIUS, Sheet, edge_curves
from tests.helpers import ROOT, boards, picture_in, run

TIE = jg.analyze(jg.read_board(ROOT / "examples/tie.txt"))


def colours(ax):
    """What the images show together, as RGB."""
    shown = 0
    for image in ax.images:
        values = image.get_array()
        shown = np.where(np.ma.getmaskarray(values)[..., None], shown, image.to_rgba(values))
    return np.rint(255 * shown[..., :3]).astype(int)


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
    assert len(shown) == a.components.cyclic > len(palette.COMPONENTS)
    assert not shown & set(map(palette.rgb, palette.CLASS.values()))


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (1, 9000), (2, 3, 4), (150, 150)])
def test_every_kind_draws_at_every_shape(shape, tmp_path):
    board = jg.random_board(shape, players=2, seed=1)
    kinds = PLOT_KINDS if board.size < 100 else set(PLOT_KINDS) - {"graph", "condensation"}
    jg.save_plot(board, tmp_path / "b.png", list(kinds), dpi=100)
    assert min(picture_in(tmp_path / "b.png").size) > 200


@pytest.mark.slow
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


@pytest.mark.slow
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


def test_the_title_stays_clear_of_the_subtitle():
    ax = jg.plot(TIE)
    title = ax.title
    FigureCanvasAgg(ax.figure).draw()
    (subtitle,) = [a.xaxis.label for a in ax.child_axes if a.get_xlabel() == "C wins in round 4."]
    assert title.get_window_extent().y0 >= subtitle.get_window_extent().y1


@pytest.mark.parametrize("kind", ["distance", "classes"])
def test_the_key_stays_on_a_figure_of_ones_own(kind):
    figure = FigureCanvasAgg(Figure()).figure
    ax = jg.plot(TIE, kind, ax=figure.subplots())
    figure.canvas.draw()
    assert 0 <= ax.get_tightbbox().y0 < ax.get_tightbbox().y1 <= figure.bbox.height


def drawn(ax):
    FigureCanvasAgg(ax.figure).draw()
    return ax


def patches(ax, kind):
    return [patch for patch in ax.patches if type(patch) is kind]


def test_the_bare_board_gives_nothing_away():
    ax = jg.plot(TIE, "board")
    assert len(np.unique(colours(ax).reshape(-1, 3), axis=0)) == 1
    assert legend(ax) == {"start", "goal"} and not ax.patches
    assert len(ax.texts) == 24 + 3  # the jumps and the players


def test_the_graph_has_every_node_and_edge_and_fades_what_is_out_of_reach():
    ax = jg.plot(TIE, "graph")
    for node in patches(ax, Circle):
        kind = TIE.class_of(tuple(map(int, node.center[::-1])))
        assert to_hex(node.get_facecolor()) == palette.CLASS[kind].lower()
    arrows = [to_hex(arrow.get_edgecolor()) for arrow in patches(ax, FancyArrowPatch)]
    assert (len(arrows), arrows.count(palette.PATH.lower())) == (TIE.graph.edges, 4)
    nodes = patches(jg.plot(TIE, "graph", player="B"), Circle)
    assert {node.center[::-1] for node in nodes if node.get_alpha() == 1} == {(2, 0), (2, 3)}


@pytest.mark.parametrize("step", [(0, 1), (1, 0), (1, 1)])
def test_no_edge_runs_through_a_node_and_opposite_ones_stay_apart(step):
    sheet, t = Sheet((50, 50)), np.linspace(0, 1, 400)
    for jump in range(1, 50 if 0 in step else 16):
        ends = np.array([0, jump * (50 * step[0] + step[1])])
        there, back = (
            np.concatenate([BezierSegment(curve[:4])(t), BezierSegment(curve[3:7])(t)])
            for curve in edge_curves(sheet, ends, ends[::-1])
        )
        assert np.hypot(*(there - np.rint(there)).T).min() > NODE_RADIUS - 1e-6
        assert np.hypot(*(there[:, None] - back).T).min() > 0.1


@settings(max_examples=25)
@given(boards(dimensions=(2,)))
def test_the_condensation_is_in_topological_order_without_overlaps(board):
    a = jg.analyze(board)
    ax = jg.plot(a, "condensation")
    corners = np.array([(box.get_x(), box.get_y()) for box in patches(ax, FancyBboxPatch)])
    sources, targets = a.components.condensation()
    assert (len(corners), len(patches(ax, FancyArrowPatch))) == (a.components.count, len(sources))
    ends = np.setdiff1d(range(len(corners)), sources)
    assert any(
        (along[sources] < along[targets]).all() and (along[ends] == along.max()).all()
        for along in corners.T
    )
    gaps = np.abs(corners[:, None] - corners)
    assert ((gaps[..., 0] < 0.84) & (gaps[..., 1] < 0.58)).sum() == len(corners)


@pytest.mark.parametrize("kind", ["graph", "condensation"])
def test_a_large_graph_is_refused(kind):
    with pytest.raises(jg.JumpgraphError, match="use export"):
        jg.plot(jg.random_board(40, seed=1), kind)


def test_values_get_their_own_colours_and_bar():
    values = np.arange(25.0).reshape(5, 5)
    ax = jg.plot(TIE, values=values, cmap="magma", vmin=-5, vmax=50, path=False)
    (image,) = ax.images
    assert (image.get_array() == values).all() and image.colorbar
    assert (image.get_cmap().name, image.get_clim()) == ("magma", (-5, 50))
    assert legend(ax) == {"start", "goal"} and not ax.patches
    bare = jg.plot(TIE, values=TIE.distance_to_goal, legend=False)
    assert bare.get_legend() is None and bare.figure.axes == [bare]


@pytest.mark.parametrize(
    "options", [{"values": np.ones(24)}, {"values": "x"}, {"cmap": "nope"}, {"vmin": 2, "vmax": 1}]
)
def test_a_bad_option_gets_a_message(options):
    with pytest.raises(jg.JumpgraphError, match=f"{next(iter(options))}|colour map"):
        jg.plot(TIE, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kinds", [PLOT_KINDS[:4], PLOT_KINDS[4:]])
def test_four_plots_fit_a_small_figure(kinds):
    figure = FigureCanvasAgg(Figure((7, 5), layout="constrained")).figure
    axes = [jg.plot(TIE, k, ax=ax) for k, ax in zip(kinds, figure.subplots(2, 2).flat, strict=True)]
    figure.canvas.draw()
    for ax in axes:
        assert min(ax.bbox.size) > 1.2 * figure.dpi
        assert sum(text.get_visible() for text in ax.texts) >= 11 + 3  # cells on cycles, and starts
        assert all(
            figure.bbox.contains(*at) for at in ax.get_legend().get_window_extent().corners()
        )


@pytest.mark.slow
def test_a_plot_follows_rcparams_and_a_file_does_not(tmp_path):
    def files():
        run("plot", "examples/tie.txt", "-o", tmp_path / "b.png", "--kind", "graph", "--dpi", 40)
        run("puzzle", "print", "examples/puzzle.txt", "-o", tmp_path / "b.pdf")
        return [file.read_bytes() for file in sorted(tmp_path.iterdir())]

    usual = files()
    with matplotlib.rc_context({"font.family": "serif", "font.size": 17, "text.color": "red"}):
        ax = drawn(jg.plot(TIE))
        texts = [ax.title, ax.texts[0], ax.get_legend().get_texts()[0], ax.get_xticklabels()[0]]
        assert all(text.get_family() == ["serif"] and text.get_size() >= 17 for text in texts)
        matplotlib.rcParams.update({"text.usetex": True, "savefig.facecolor": "black"})
        assert files() == usual


def test_a_path_that_would_hide_the_heatmap_is_cut_short():
    puzzle = jg.design_puzzle(12, objective="longest", iterations=50_000, seed=1)
    ax = jg.plot(puzzle)
    assert len(ax.patches) < jg.solve(puzzle)[1] / 3
    assert f"A’s path, first {len(ax.patches)} moves" in legend(ax)


def test_cells_too_small_to_see_are_shown_by_blocks():
    a = jg.analyze(jg.random_board(1000, seed=1))
    for kind, values in {"distance": a.distance_to_goal, "classes": a.winning}.items():
        image = jg.plot(a, kind).images[0]
        side = 1000 // len(image.get_array())
        assert side > 1 and f"blocks of {side}×{side}" in image.colorbar.ax.get_ylabel()
        means = np.ma.masked_invalid(values * 1.0)[-side:, side : 2 * side].mean()
        assert image.get_array()[-1, 1] == pytest.approx(means)


@pytest.mark.parametrize("side", [5, 12, 20])
def test_a_badge_leaves_the_jump_of_its_start_free(side):
    ax = drawn(jg.plot(jg.Board(np.full((side, side), 2), starts=[(1, 1)]), "board"))
    jump, (badge,) = ax.texts[side + 1], [m for m in ax.lines if m.get_marker() == "o"]
    centre, box = ax.transData.transform(badge.get_xydata()[0]), jump.get_window_extent()
    nearest = np.clip(centre, box.min, box.max)
    assert np.hypot(*(centre - nearest)) > 0.8 * badge.get_markersize() / 144 * ax.figure.dpi


def test_each_slice_has_ticks():
    ax = jg.plot(jg.read_board("examples/cube.txt"))
    assert [label.get_text() for label in ax.get_xticklabels()] == list("012" * 3)


def in_a_column(board, kind="distance", **options):
    with matplotlib.rc_context({"font.size": 6}):
        return jg.plot(board, kind, ax=Figure((3.3, 3), layout="constrained").subplots(), **options)


def key_of(ax):
    return {patch.get_label(): patch.get_facecolor()[:3] for patch in ax.get_legend().get_patches()}


def test_rivals_are_coloured_by_how_they_would_do():
    board = jg.read_board("examples/tie.txt")
    ax = jg.plot(board, "rivals", player="A")
    colours = ax.images[0].to_rgba(ax.images[0].get_array())[..., :3]
    meanings = {(0, 0): "beats A", (1, 0): "ties with A", (4, 0): "loses to A"}
    for cell, meaning in (meanings | {(2, 3): "never arrives"}).items():
        assert tuple(colours[cell]) == pytest.approx(key_of(ax)[meaning])
    assert list(key_of(jg.plot(board, "rivals", player="B"))) == ["beats B", "never arrives"]


@pytest.mark.parametrize("side", [200, 700])
def test_a_narrow_figure_shows_every_cell(side):
    ax = in_a_column(jg.random_maze(side, seed=1))
    assert {image.get_array().shape for image in ax.images} == {(side, side)}
    for format, dpi, blending in (
        ("png", 400, "none"),
        ("png", 50, "antialiased"),
        ("pdf", 50, "none"),
    ):
        ax.figure.savefig(io.BytesIO(), format=format, dpi=dpi)
        assert ax.images[0].get_interpolation() == blending


@pytest.mark.parametrize("cmap", ["viridis", "plasma", "cividis", "Greys", "turbo", "autumn"])
def test_classes_stand_apart_from_any_colour_map(cmap):
    board = jg.read_board("examples/classes.txt").replace(walls=[(1, 3)])
    key = key_of(jg.plot(board, cmap=cmap))
    scale = matplotlib.colormaps[cmap](np.linspace(0, 1, 256))[:, :3]
    assert list(key) == ["trapped", "cycling", "wall"]
    for name, colour in key.items():
        others = [*scale, *(key[other] for other in key if other != name)]
        assert min(math.dist(colour, other) for other in others) > 0.3


def test_a_new_title_takes_the_subtitle_away():
    ax = in_a_column(jg.read_board("examples/tie.txt"))
    assert ax.child_axes[0].get_xlabel() == "C wins in round 4."
    ax.set_title("Mine")
    assert ax.child_axes[0].get_xlabel() == ""


def test_marks_shrink_with_the_text():
    board = jg.random_board(200, seed=1)
    small, usual = (
        max(m.get_markersize() for m in ax.lines) for ax in (in_a_column(board), jg.plot(board))
    )
    assert small == pytest.approx(0.6 * usual)


@pytest.mark.parametrize(
    ("limits", "ends"), [({}, "neither"), ({"vmax": 3}, "max"), ({"vmin": 1, "vmax": 3}, "both")]
)
def test_a_colour_bar_that_clips_has_arrows(limits, ends):
    assert jg.plot(jg.read_board("examples/tie.txt"), **limits).images[0].colorbar.extend == ends


def test_the_cells_of_a_mazes_path_keep_their_distances():
    texts = {text.get_text() for text in jg.plot(jg.parse_board("S..G")).texts}
    assert texts == {"A", "3", "2", "1"}


def test_a_board_without_room_for_numbers_is_coloured_by_them():
    (image,) = jg.plot(jg.random_board(200, max_jump=4, seed=1), "board").images
    assert image.colorbar.ax.get_ylabel() == "jump (no room for numbers)"


@pytest.mark.parametrize("kind", ["distance", "reach"])
@pytest.mark.parametrize("inches", [3.4, 4.5, 9])
def test_if_only_one_number_fits_it_is_the_value_of_the_colour(kind, inches):
    a = jg.analyze(jg.random_board(12, min_jump=1, max_jump=5, solvable=True, seed=2))
    ax = jg.plot(a, kind, ax=Figure((inches, inches)).subplots())
    values = a.distance_to_goal if kind == "distance" else a.distance_from((0, 0))
    numbers = defaultdict(list)
    for text in (text for text in ax.texts if text.get_text().isdecimal()):
        numbers[tuple(map(round, text.get_position()[::-1]))].append(int(text.get_text()))
    is_both = "small numbers" in ax.images[0].colorbar.ax.get_ylabel()
    assert len(numbers) > 100 and is_both == (inches == 9)
    for cell, shown in numbers.items():
        value = [values[cell]] if values[cell] < np.inf else []
        assert shown == [a.board.jumps[cell]] * is_both + value
