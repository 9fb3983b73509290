"""Scenes of playbacks as a figure, drawn with the plots' code. Stills and GIFs are made of it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from jumpgraph.support import palette
from jumpgraph.support.layout import Sheet
from jumpgraph.support.words import printable
from jumpgraph.views.animation.playback import Playback, Scene
from jumpgraph.views.animation.still_lines import Lines
from jumpgraph.views.animation.still_words import Words
from jumpgraph.views.plots.blocks import image_of
from jumpgraph.views.plots.heatmaps import Heatmap
from jumpgraph.views.plots.panel import Panel, Style

_COLOURS = [*palette.STATE.values(), palette.WALL, *palette.GROUPS_BESIDE_STATES]


def figure_for(playbacks: Sequence[Playback]) -> tuple[Figure, list["Still"]]:
    """A slide. The lists stand beside a single board, and below several or wide ones."""
    sheet = Sheet(playbacks[0].analysis.board.shape)
    count = len(playbacks)
    if sheet.width > 2.5 * sheet.height:
        height = 3.6 * count + 12.8 * count * sheet.height / sheet.width / 2
        figure = Figure((12.8, height), layout="constrained")
        pairs = figure.subplots(2 * count, height_ratios=[1.4, 1] * count).reshape(count, 2)
    elif count == 1:
        figure = Figure((12.8, 7.2), layout="constrained")
        pairs = figure.subplots(1, 2, width_ratios=[1.7, 1], squeeze=False)
    else:
        figure = Figure((max(12.8, 4.2 * count), 7.2), layout="constrained")
        pairs = figure.subplots(2, count, height_ratios=[2.1, 1]).T
    stills = [Still(ax, aside, shown) for (ax, aside), shown in zip(pairs, playbacks, strict=True)]
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # the words are wrapped to this layout, so it must stay
    return figure, stills


class Still:
    """One playback's board and words. `show` changes the artists in `moving`, and no others."""

    def __init__(self, ax: Axes, aside: Axes, playback: Playback) -> None:
        self.board = playback.analysis.board
        self.bare_colours = np.where(self.board.walls.ravel(), _COLOURS.index(palette.WALL), 0)
        self.panel = Panel(ax, playback.analysis, self._heatmap(playback), Style())
        self.canvas = self.panel.canvas
        self.sheet = self.panel.sheet
        frame = set(ax.get_children())

        self.lines = Lines(self.canvas, playback)
        self.panel.draw(None)
        self.lines.add_to_canvas()
        self.notes = self._notes(playback.label_width)
        self.tokens = [] if playback.starts else [self._token() for _ in self.board.players]
        self.words = Words(aside, playback, has_notes=bool(self.notes))

        frame |= {*ax.child_axes, *filter(None, [ax.get_legend()])}
        on_board = [artist for artist in ax.get_children() if artist not in frame]
        on_board.sort(key=lambda artist: artist.get_zorder())
        self.moving: list[Artist] = [self.canvas, *on_board, self.words.sentence, self.words.lists]

    def _heatmap(self, playback: Playback) -> Heatmap:
        title = printable(playback.title).replace("$", r"\$")
        legend = {meaning: palette.STATE[state] for state, meaning in playback.legend.items()}
        starts = {cell: [name] for cell, name in playback.starts.items()}
        return Heatmap(title, "", self.bare_colours, _COLOURS, legend, starts=starts)

    def _notes(self, label_width: int) -> dict[int, tuple[Text, Text]]:
        """For each cell, a note below and its component above, if there is room for them."""
        is_maze = self.board.is_maze
        if self.canvas.cell < (14 if is_maze else 24):
            return {}
        share = min(0.3 if is_maze else 0.22, 1.5 / max(label_width, 1))
        notes = {}
        for index in np.flatnonzero(~self.board.walls).tolist():
            row, column = self.sheet.position(index)
            right = column + 0.46
            note = self.canvas.text(right, row + 0.43, "", share, ha="right", va="baseline")
            note.set_parse_math(False)
            group = self.canvas.text(right, row - 0.3, "", 0.24, ha="right", weight="bold")
            notes[index] = note, group
        return notes

    def _token(self) -> Text:
        disc = {"boxstyle": "circle,pad=0.15", "fc": palette.PAPER}
        return self.canvas.text(0, 0, "", 0.3, 7, weight="bold", zorder=8, bbox=disc)

    def show(self, scene: Scene, sentence: str) -> None:
        self._show_colours(scene)
        self._show_notes(scene)
        self._show_tokens(scene)
        self.lines.show(scene)
        self.words.show(scene, sentence)

    def _show_colours(self, scene: Scene) -> None:
        colours = self.bare_colours.astype(np.float32)
        for index, look in scene.looks.items():
            if not self.board.walls.flat[index]:
                colours[index] = _COLOURS.index(look.colour)
        self.panel.ax.images[0].set_data(image_of(self.sheet, colours).astype(np.int32))
        for index, jump in self.panel.jumps.items():
            jump.set_color(palette.ink_on(scene.look(index).colour))

    def _show_notes(self, scene: Scene) -> None:
        for index, (note, group) in self.notes.items():
            look = scene.look(index)
            ink = palette.ink_on(look.colour)
            halo = [withStroke(linewidth=3, foreground=look.colour)] if scene.edges else []
            note.set(text=printable(look.note), color=ink, path_effects=halo)
            group.set(text=f"#{look.group}" if look.group >= 0 else "", color=ink)

    def _show_tokens(self, scene: Scene) -> None:
        standing = [(index, look.token) for index, look in scene.looks.items() if look.token]
        shift = 0 if self.board.is_maze else 0.3
        for number, token in enumerate(self.tokens):
            index, name = standing[number] if number < len(standing) else (0, "")
            row, column = self.sheet.position(index)
            token.set(text=name, position=(column - shift, row - shift))
