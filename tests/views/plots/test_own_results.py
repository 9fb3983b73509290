"""A user's own numbers and paths, on the user's own Axes."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import jumpgraph as jg

MAZE = jg.parse_board("S.#\n..G")
BY_CELL = dict(jg.to_networkx(MAZE, cells=True).out_degree)
FLAT = list(BY_CELL.values())


@pytest.mark.parametrize(
    "values",
    [
        BY_CELL,
        jg.to_networkx(MAZE).out_degree,
        pd.Series(BY_CELL),
        pd.Series(FLAT).sort_values(),
        FLAT,
        np.array([2, 2, 9, 2, 3, 0]),
        pd.DataFrame([[2, 2, 9], [2, 3, 0]]),
    ],
)
def test_values_come_as_the_libraries_return_them(values):
    image = jg.plot(MAZE, values=values).images[0]
    assert image.get_array().tolist() == [[2, 2, None], [2, 3, 0]]
    assert all(tick % 1 == 0 for tick in image.colorbar.get_ticks())


@pytest.mark.parametrize("values", [{(5, 5): 1}, {"a": 1}, {1: 1}, [1, 2], nx.Graph(["ab"])])
def test_values_that_fit_no_cells_are_refused(values):
    with pytest.raises(jg.JumpgraphError):
        jg.plot(MAZE, values=values)


@pytest.mark.parametrize("kind", ["distance", "classes"])
def test_a_path_of_your_own_is_drawn(kind):
    ax = jg.plot(MAZE, kind, path=[(1, 0), (0, 0), (0, 1)])
    assert ax.lines[0].get_xydata().tolist() == [[0, 1], [0, 0], [1, 0]]


def test_a_title_of_your_own_replaces_ours():
    titles = [jg.plot(MAZE, title=title).get_title() for title in (True, False, "Mine")]
    assert titles == ["Distance to a goal", "", "Mine"]
    ax = jg.plot(MAZE)
    ax.set_title("a", loc="left")
    assert not ax.get_title() and not ax.child_axes[0].get_xlabel()


@pytest.mark.parametrize(
    "board",
    [
        jg.random_board(12, max_jump=6, seed=8),
        jg.random_board(9, seed=1),
        jg.random_maze((11, 25), seed=1),
    ],
)
def test_three_panels_fit_a_journals_page(board):
    figure = FigureCanvasAgg(Figure((7, 2.6), layout="constrained")).figure
    axes = figure.subplots(1, 3)
    for ax, kind in zip(axes, ["distance", "components", "classes"], strict=True):
        jg.plot(board, kind, ax=ax).set_xlabel("column")
    figure.canvas.draw()
    for ax in axes:
        key = ax.get_legend().get_window_extent()
        assert key.y1 <= ax.xaxis.label.get_window_extent().y0 and ax.bbox.width > 0.8 * figure.dpi
        for box in (key, ax.title.get_window_extent()):
            assert all(figure.bbox.contains(*corner) for corner in box.corners())
    assert axes[0].images[0].colorbar.ax.bbox.height <= axes[0].bbox.height + 1
