"""Each medium draws the thin walls and the doors that the diagram describes."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg

import jumpgraph as jg
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.paper import Box, Page
from tests.formats import drawn
from tests.helpers import picture_in, run

MAZE = drawn.maze_of(6, 8, seed=4, loops=0.1)
ROOMS = jg.parse_board(drawn.in_posts(MAZE))
DOOR = jg.Board([[1, 1, 1]], starts=[(0, 0)], exits=[["R", "R", "L"]])


def test_a_wall_is_a_line_and_a_door_an_arrow():
    diagram = Diagram(ROOMS)
    middles = np.unique(diagram.thin_walls.mean(axis=1), axis=0)
    assert len(middles) == MAZE.across.sum() + MAZE.down.sum() and not len(diagram.doors)
    ((tail, tip),) = Diagram(DOOR).doors
    assert 0 < tail[0] < 0.5 < tip[0] < 1


def test_a_plot_is_dark_where_the_walls_are():
    ax = jg.plot(ROOMS, "board")
    (canvas := FigureCanvasAgg(ax.figure)).draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1, :, :3]
    for walls, shift in ((MAZE.across, (-0.5, 0)), (MAZE.down, (0, -0.5))):
        for place in np.ndindex(walls.shape):
            x, y = ax.transData.transform(np.add(place, shift)[::-1]).astype(int)
            assert (pixels[y, x].max() < 80) == walls[place], place
    assert "one-way door" in [key.get_text() for key in jg.plot(DOOR).get_legend().get_texts()]


def test_the_terminal_draws_walls_and_doors(tmp_path):
    jg.write_board(DOOR, tmp_path / "door.json")
    report = run("analyze", tmp_path / "door.json").stdout
    assert "┌────────┐" in report and "→" in report.partition("┌")[2].partition("└")[0]


def test_a_printed_maze_reads_back_as_itself(tmp_path):
    page = Page("a4")
    page.board(ROOMS, Box(50, 50, 480, 400))
    page.figure.savefig(tmp_path / "page.png", dpi=100)
    image = picture_in(tmp_path / "page.png")
    for row, column in (MAZE.start, MAZE.goal):  # rub out the marks, which are black
        x, y = (np.array([column, row]) * 60 + 50 + 6) * 100 / 72
        image.paste("white", tuple(map(int, (x, y, x + 67, y + 67))))
    image.save(tmp_path / "page.png")
    assert drawn.is_the_same(jg.read_board(tmp_path / "page.png"), MAZE)
