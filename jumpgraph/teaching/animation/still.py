"""Scenes of playbacks as a figure, drawn with the plots' code. Stills and GIFs are made of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from jumpgraph.support.words import printable
from jumpgraph.teaching.animation.playback import CellLook, Playback, Scene
from jumpgraph.teaching.animation.still_lines import Lines
from jumpgraph.teaching.animation.still_words import Words
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram
from jumpgraph.views.plots.blocks import image_of
from jumpgraph.views.plots.heatmaps import Heatmap
from jumpgraph.views.plots.panel import Panel, Style
from jumpgraph.views.sheet import Sheet

_GRID = 1  # the z-order of the lines between the cells
_FRAME = 0.12  # of the side of a cell
_CORNERS = ((-1, -1), (-1, 1), (1, 1), (1, -1))
_COLOURS = [*palette.STATE.values(), palette.WALL, *palette.GROUPS_BESIDE_STATES, *palette.TERRAIN]


def figure_for(playbacks: Sequence[Playback]) -> tuple[Figure, list["Still"]]:
    """A slide. The lists stand beside a single board, and below several or wide ones."""
    sheet = Sheet(playbacks[0].analysis.board.shape)
    count = len(playbacks)
    if sheet.width > 2.5 * sheet.height:
        height = 3.6 * count + 12.8 * count * sheet.height / sheet.width / 2
        figure = Figure((12.8, height))
        pairs = figure.subplots(2 * count, height_ratios=[1.4, 1] * count).reshape(count, 2)
    elif count == 1:
        figure = Figure((12.8, 7.2))
        pairs = figure.subplots(1, 2, width_ratios=[1.7, 1], squeeze=False)
    else:
        figure = Figure((max(12.8, 4.2 * count), 7.2))
        pairs = figure.subplots(2, count, height_ratios=[2.1, 1]).T
    stills = [Still(ax, aside, shown) for (ax, aside), shown in zip(pairs, playbacks, strict=True)]
    ConstrainedLayoutEngine().execute(figure)  # once, since the words are wrapped to this layout
    return figure, stills


class Still:
    """One playback's board and words. `show` changes `cells` and the artists in `moving`."""

    def __init__(self, ax: Axes, aside: Axes, playback: Playback) -> None:
        self.board = playback.analysis.board
        self.diagram = Diagram(self.board)
        grounds = np.array(list(map(_COLOURS.index, palette.TERRAIN)), dtype=np.float32)
        self.colours = grounds[self.diagram.shades]
        self.colours[self.diagram.walls] = _COLOURS.index(palette.WALL)
        self.panel = Panel(ax, playback.analysis, self._heatmap(playback), Style())
        self.canvas = self.panel.canvas
        self.sheet = self.panel.sheet
        frame = set(ax.get_children())

        self.lines = Lines(self.canvas, playback)
        self.panel.draw(None)
        self.cells = ax.images[0]
        if self.canvas.cell >= 8:
            self._frame_dear_ground(ax)
        self.lines.add_to_canvas()
        self.notes: dict[int, Text] = {}
        self.groups: dict[int, Text] = {}
        self._add_notes(playback)
        self.looks: dict[int, CellLook] = {}  # as they are on show
        self.tokens = [] if playback.starts else [self._token() for _ in self.board.players]
        self.words = Words(aside, playback, has_notes=bool(self.notes))

        frame |= {*ax.child_axes, *filter(None, [ax.get_legend()])}
        on_board = [artist for artist in ax.get_children() if artist not in frame]
        on_board = [artist for artist in on_board if artist.get_zorder() > _GRID]
        on_board.sort(key=lambda artist: artist.get_zorder())
        self.moving: list[Artist] = [*on_board, self.words.sentence, self.words.lists]

    def _heatmap(self, playback: Playback) -> Heatmap:
        title = printable(playback.title).replace("$", r"\$")
        legend = {
            f"on the {meaning}" if state == "path" else meaning: palette.STATE[state]
            for state, meaning in playback.legend.items()
        }
        if self.diagram.shades.any():
            legend["dear ground"] = palette.TERRAIN[-1]
        starts = {cell: [name] for cell, name in playback.starts.items()}
        return Heatmap(title, "", self.colours.astype(int), _COLOURS, legend, starts=starts)

    def _frame_dear_ground(self, ax: Axes) -> None:
        """Or the colours of the search would hide what its path goes round."""
        dear = np.flatnonzero(self.diagram.shades * ~self.diagram.walls)
        middles = np.transpose(self.sheet.position(dear)[::-1])
        squares = middles[:, None] + (0.48 - _FRAME / 2) * np.array(_CORNERS)
        colours = [palette.TERRAIN[shade] for shade in self.diagram.shades[dear]]
        frames = PolyCollection(squares, fc="none", ec=colours, joinstyle="miter", zorder=_GRID + 1)
        self.canvas.size(ax.add_artist(frames), "linewidth", _FRAME, 0, np.inf)

    def _add_notes(self, playback: Playback) -> None:
        """For each cell, a note below and its component above, if there is room for them."""
        has_numbers = self.diagram.has_numbers
        if self.canvas.cell < (24 if has_numbers else 14):
            return
        share = min(0.22 if has_numbers else 0.3, 1.5 / max(playback.label_width, 1))
        for index in self.diagram.open_cells():
            row, column = self.sheet.position(index)
            right = column + 0.46
            note = self.canvas.text(right, row + 0.43, "", share, ha="right", va="baseline")
            note.set_parse_math(False)
            if playback.edge_classes:
                note.set_path_effects([withStroke(linewidth=3)])  # in the colour of its cell
            self.notes[index] = note
            if playback.has_groups:
                look: dict[str, Any] = {"ha": "right", "weight": "bold"}
                self.groups[index] = self.canvas.text(right, row - 0.3, "", 0.24, **look)

    def _token(self) -> Text:
        disc = {"boxstyle": "circle,pad=0.15", "fc": palette.PAPER}
        return self.canvas.text(0, 0, "", 0.3, 7, weight="bold", zorder=8, bbox=disc)

    def show(self, scene: Scene, sentence: str) -> None:
        for index, look in scene.looks.items():
            if look is not self.looks.get(index) and not self.diagram.walls[index]:
                self._show_cell(index, look)
        self.looks = dict(scene.looks)
        self.cells.set_data(image_of(self.sheet, self.colours).astype(np.int32))
        self._show_tokens(scene)
        self.lines.show(scene)
        self.words.show(scene, sentence)

    def _show_cell(self, index: int, look: CellLook) -> None:
        colour = look.colour(self.diagram.shades[index])
        self.colours[index] = _COLOURS.index(colour)
        ink = palette.ink_on(colour)
        if index in self.panel.numbers:
            self.panel.numbers[index].set_color(ink)
        if group := self.groups.get(index):
            group.set(text=f"#{look.group}" if look.group >= 0 else "", color=ink)
        if note := self.notes.get(index):
            note.set(text=printable(look.note), color=ink)
            if note.get_path_effects():
                note.set_path_effects([withStroke(linewidth=3, foreground=colour)])

    def _show_tokens(self, scene: Scene) -> None:
        """Each player has a corner of the cell, or the middle of a maze's cell if alone."""
        for token in self.tokens:
            token.set_text("")
        spare = iter(self.tokens)
        for index, look in scene.looks.items() if self.tokens else ():
            row, column = self.sheet.position(index)
            shift = 0.35 if self.diagram.has_numbers or len(look.tokens) > 1 else 0
            for name, (right, down) in zip(look.tokens, _CORNERS, strict=False):
                next(spare).set(text=name, position=(column + right * shift, row + down * shift))
