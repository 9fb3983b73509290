"""An Animation: searches or a race, to save in some form, or to show in a notebook."""

import html
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Protocol, runtime_checkable

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.files import FilePath, extension, replacing, write_text
from jumpgraph.support.words import cell_name, listed, shape_name
from jumpgraph.teaching.animation.answer_key import answer_key
from jumpgraph.teaching.animation.page import Banner, page
from jumpgraph.teaching.animation.playback import Playback, Scene, final_scene
from jumpgraph.teaching.animation.race_playback import play_race
from jumpgraph.teaching.animation.search_playback import play_search
from jumpgraph.teaching.searches.key import row_ends
from jumpgraph.teaching.searches.steps import is_row
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views.sheet import Sheet

MOST_SIDE = 200
MOST_STEPS = 200_000
MOST_PLAYERS = 200
KEYS = ("md", "tex", "csv")
STILLS = ("png", "svg", "pdf")
FILMS = ("html", "htm", "gif")

_STEPS_OF_AN_ENDLESS_SEARCH = 10_000


@dataclass(frozen=True, repr=False)
class Animation:
    """What `animate` returns.

    >>> animation = animate(Board([[2, 1, 1, 0]], starts=[(0, 0)]))
    >>> animation.to_html().startswith("<!doctype html>")
    True
    """

    title: str
    playbacks: tuple[Playback, ...]
    verdict: Banner | None = None

    def to_html(self) -> str:
        """The whole player as one page, which needs no network."""
        return page(self.playbacks, self.title, self.verdict)

    def save(self, path: FilePath, *, at: int | None = None, delay: int | None = None) -> None:
        """Write the player (.html), a .gif, a still (.png, .svg, .pdf) or a key (.md, .tex, .csv).

        A still shows the state after row `at` of the key, by default the end. `delay` is the
        milliseconds a frame of a GIF.
        """
        format = check_output(path, at=at, delay=delay)
        traces = [playback.trace for playback in self.playbacks if playback.trace]
        if not traces and (format in KEYS or at is not None):
            raise JumpgraphError("an answer key and its rows belong to a search, not to a race")
        if format in KEYS:
            write_text(path, [answer_key(traces, format)])
        elif format in ("html", "htm"):
            write_text(path, [self.to_html()])
        else:
            self._draw(path, format, at, delay)

    def _draw(self, path: FilePath, format: str, at: int | None, delay: int | None) -> None:
        from jumpgraph.teaching.animation import gif, still  # which load matplotlib
        from jumpgraph.views.plots.figures import house_style, save_figure

        scenes = [] if format == "gif" else _scenes_after(self.playbacks, at)
        with house_style(" ".join(p.title for p in self.playbacks)), replacing(path) as file:
            if format == "gif":
                gif.write_gif(self.playbacks, file, delay)
                return
            shown = [
                _as_seen_in(scene, p) for (scene, _), p in zip(scenes, self.playbacks, strict=True)
            ]
            figure, stills = still.figure_for(shown)
            for panel, (scene, sentence) in zip(stills, scenes, strict=True):
                panel.show(scene, sentence)
            save_figure(figure, file, format, dpi=150)

    def _repr_html_(self) -> str:
        """In a frame of its own, so that its keys, ids and styles meet no other page's.

        A notebook that is not yet trusted drops the frame and the style, which uncovers the hint.
        """
        return (
            "<style>.jumpgraph-hint { display: none }</style>"
            '<p class="jumpgraph-hint"><em>Run this cell to see the player.</em></p>'
            f'<iframe title="{html.escape(self.title)}" srcdoc="{html.escape(self.to_html())}" '
            'style="width:100%;height:640px;border:0"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<Animation of {self.title}>"


@runtime_checkable
class Check(Protocol):
    """The result of `check_function`, to this wing."""

    def animation(self, title: str | None) -> Animation: ...


def check_output(path: FilePath, *, at: int | None, delay: int | None) -> str:
    """The format that a file's name asks for, if the options suit it."""
    format = extension(path, (*FILMS, *STILLS, *KEYS))
    if at is not None and format not in STILLS:
        raise JumpgraphError("--at picks the row that a .png, .svg or .pdf shows")
    if delay is not None and format != "gif":
        raise JumpgraphError("of the files, only a .gif takes --delay")
    return format


def check_size(board: Board) -> None:
    if max(Sheet(board.shape).width, Sheet(board.shape).height) > MOST_SIDE:
        raise JumpgraphError(
            f"a {shape_name(board.shape)} board is too large to animate: its cells could not be "
            f"seen. The limit is {MOST_SIDE} cells a side; plot shows boards of any size"
        )


def _check_race(analysis: Analysis) -> None:
    if len(analysis.board.start_indices) > MOST_PLAYERS:
        raise JumpgraphError(f"a race of more than {MOST_PLAYERS} players is too large to animate")
    steps = accumulate(1 + len(played.turns) for played in analysis.rounds())
    if any(so_far > MOST_STEPS for so_far in steps):
        raise JumpgraphError(
            f"this race has more than {MOST_STEPS:,} steps, which is the limit of an animation. "
            "Use fewer players, or list the rounds as text or JSON"
        )


def _scenes_after(playbacks: tuple[Playback, ...], row: int | None) -> list[tuple[Scene, str]]:
    """Each playback's scene after a row of its key, or at its end, and a caption for it."""
    ends = [row_ends(p.trace.steps[: p.length - 2]) if p.trace else [] for p in playbacks]
    if row is not None and not 0 <= row <= max(map(len, ends)):
        raise JumpgraphError(f"there is no row {row:,}; the table has {max(map(len, ends)):,}")
    scenes = []
    for playback, its_ends in zip(playbacks, ends, strict=True):
        if row is None or row > len(its_ends) or not playback.trace:
            scenes.append((scene := final_scene(playback), scene.last.sentence))
        elif row == 0:
            before = next((n for n, step in enumerate(playback.trace.steps) if is_row(step)), 0)
            scenes.append((final_scene(playback, 1 + before), "Before the first row."))
        else:
            step = [step for step in playback.trace.steps if is_row(step)][row - 1]
            sentence = f"Step {row:,}: {cell_name(step.cell or ())} is {playback.trace.deed}."
            scenes.append((final_scene(playback, 1 + its_ends[row - 1]), sentence))
    return scenes


def _as_seen_in(scene: Scene, playback: Playback) -> Playback:
    """With a legend of only the colours that this scene has."""
    states = scene.states
    legend = {state: meaning for state, meaning in playback.legend.items() if state in states}
    return replace(playback, legend=legend)


def animate(*subjects: Trace | Board | Analysis | Check, title: str | None = None) -> Animation:
    """Play traces of one board side by side, or the race of a board. `title` names the board.

    The result of `check_function` is shown with its verdict, and beside a right path.

    >>> import jumpgraph as jg
    >>> maze = jg.random_maze(seed=1)
    >>> animate(jg.search(maze, "bfs"), jg.search(maze, "dfs")).save(folder / "both.html")
    """
    if len(subjects) == 1 and isinstance(subjects[0], list | tuple):
        subjects = tuple(subjects[0])
    if len(subjects) == 1 and isinstance(subjects[0], Check):
        return subjects[0].animation(title)
    analyses = [_analysis_of(item) for item in subjects]
    if not analyses or any(analysis.board != analyses[0].board for analysis in analyses):
        raise JumpgraphError("an animation takes one or more traces of the same board, or a board")
    board = analyses[0].board
    check_size(board)
    if not all(isinstance(item, Trace) for item in subjects):
        _check_race(analyses[0])
    playbacks = tuple(
        play(item) if isinstance(item, Trace) else play_race(analysis)
        for item, analysis in zip(subjects, analyses, strict=True)
    )
    if (steps := sum(playback.length - 2 for playback in playbacks)) > MOST_STEPS:
        raise JumpgraphError(
            f"{steps:,} steps are too many to animate; the limit is {MOST_STEPS:,}. "
            "Use a smaller board, or --max-steps"
        )
    names = listed([playback.title for playback in playbacks])
    title = title or f"a {shape_name(board.shape)} board"
    return Animation(f"{names} on {title}", playbacks)


def _analysis_of(subject: Trace | Board | Analysis | Check) -> Analysis:
    if isinstance(subject, Check):
        raise JumpgraphError("the result of a check is animated alone")
    return subject.analysis if isinstance(subject, Trace) else analyze(subject)


def play(trace: Trace, is_wrong: bool = False) -> Playback:
    """A search that was stopped or has failed is worth seeing even if it is too long."""
    is_endless = trace.status in ("step_limit", "error")
    return play_search(trace, _STEPS_OF_AN_ENDLESS_SEARCH if is_endless else None, is_wrong)
