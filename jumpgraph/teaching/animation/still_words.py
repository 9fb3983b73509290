"""The words beside the board of a still: a sentence, the lists, and what the notes mean."""

import textwrap
from collections.abc import Iterator
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from jumpgraph.support.words import printable
from jumpgraph.teaching.animation.playback import Playback, Scene
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.diagram import Diagram

# In points.
_SENTENCE_HEIGHT = 58
_SENTENCE_CHARACTER = 9.4
_LIST_LINE = 14.6
_LIST_CHARACTER = 7.4

_NO_BREAK = "\u00a0"


class Words:
    def __init__(self, ax: Axes, playback: Playback, *, has_notes: bool) -> None:
        self.ax = ax
        self.titles = playback.lists
        self.hint = playback.hint
        self.trace = playback.trace
        self.footnotes = []
        if has_notes and playback.analysis.board.costs is not None:
            self.footnotes.append(f"middle numbers: {Diagram(playback.analysis.board).meaning}")
        if has_notes and playback.notes:
            self.footnotes.append(f"corner numbers: {playback.notes}")
        if playback.has_groups:
            self.footnotes.append("#n: component, in the order found")

        ax.set_axis_off()
        self.sentence = ax.text(0, 1, "", weight="bold", size="x-large")
        below = ScaledTranslation(0, -_SENTENCE_HEIGHT / 72, ax.figure.dpi_scale_trans)
        self.lists = ax.text(0, 1, "", family="monospace", size="large")
        self.lists.set_transform(ax.transAxes + below)
        for text in (self.sentence, self.lists):
            text.set(va="top", parse_math=False, in_layout=False)

    def show(self, scene: Scene, sentence: str) -> None:
        width, height = np.multiply(self.ax.bbox.size, 72 / self.ax.figure.dpi)
        columns = int(width / _SENTENCE_CHARACTER)
        headline = _wrapped(printable(sentence), columns)
        if is_long := len(headline) > 3:
            headline = _wrapped(printable(sentence), int(1.6 * columns), 5, "…")
        self.sentence.set(text="\n".join(headline), size="small" if is_long else "x-large")

        lines = int((height - _SENTENCE_HEIGHT) / _LIST_LINE - len(self.footnotes))
        lines_each = max(lines // max(len(scene.lists), 1) - 1, 1)
        columns = int(width / _LIST_CHARACTER)
        lists = self._lines(scene, columns, lines_each)
        if self.trace and scene.last.is_end and self.trace.status in ("found", "no_path"):
            lists = (
                f"{name}: {count:,}" for name, count in _totals(self.trace) if count is not None
            )
        hint = _wrapped(self.hint, columns)
        self.lists.set_text("\n".join(map(printable, [*lists, *self.footnotes, *hint])))

    def _lines(self, scene: Scene, columns: int, lines_each: int) -> Iterator[str]:
        """Each list under its title. No row is broken across lines."""
        for number, (title, rows) in enumerate(zip(self.titles, scene.lists, strict=True)):
            stale = sum(row.is_stale for row in rows)
            yield f"{title} ({stale:,} stale, not counted):" if stale else f"{title}:"
            longest = max((len(row.text) for row in islice(rows, 200)), default=1)
            texts = scene.texts(number, lines_each * max((columns + 2) // (longest + 2), 1))
            text = "  ".join(text.replace(" ", _NO_BREAK) for text in texts) or "(empty)"
            more = f" … {len(rows):,} in all"
            for line in _wrapped(text, columns, lines_each, more):
                yield line.replace(_NO_BREAK, " ")


def _totals(trace: Trace) -> list[tuple[str, int | None]]:
    largest = "largest frontier" if trace.frontiers else "longest trail"
    return [("expanded", trace.expanded), (largest, trace.largest_frontier)]


def _wrapped(text: str, columns: int, lines: int | None = None, more: str = "") -> list[str]:
    return textwrap.wrap(text, columns, max_lines=lines, placeholder=more, break_on_hyphens=False)
