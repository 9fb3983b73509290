"""An Animation: searches or a race, to save as a page or a GIF, or to show in a notebook."""

import html
from dataclasses import dataclass

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.board import Board
from jumpgraph.errors import JumpgraphError
from jumpgraph.files import FilePath, extension, replacing, write_text
from jumpgraph.layout import Sheet
from jumpgraph.searches.trace import Trace
from jumpgraph.views.animation.page import page
from jumpgraph.views.animation.playback import Playback
from jumpgraph.views.animation.race_playback import play_race
from jumpgraph.views.animation.search_playback import play_search
from jumpgraph.words import listed, shape_name

MOST_SIDE, MOST_STEPS, MOST_PLAYERS = 200, 200_000, 200


@dataclass(frozen=True, repr=False)
class Animation:
    """What `animate` returns.

    >>> animation = animate(Board([[2, 1, 1, 0]], starts=[(0, 0)]))
    >>> animation.to_html().startswith("<!doctype html>")
    True
    """

    title: str
    playbacks: tuple[Playback, ...]

    def to_html(self) -> str:
        """The whole player as one page, which needs no network."""
        return page(self.playbacks, self.title)

    def save(self, path: FilePath) -> None:
        """Write the player to an .html file, or a .gif."""
        if extension(path, ("html", "htm", "gif")) != "gif":
            write_text(path, [self.to_html()])
            return
        from jumpgraph.views.animation.gif import write_gif

        with replacing(path) as file:
            write_gif(self.playbacks, file)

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


def animate(*subjects: Trace | Board | Analysis, title: str | None = None) -> Animation:
    """Play traces of one board side by side, or the race of a board. `title` names the board.

    >>> import jumpgraph as jg
    >>> maze = jg.random_maze(seed=1)
    >>> animate(jg.search(maze, "bfs"), jg.search(maze, "dfs")).save(folder / "both.html")
    """
    if len(subjects) == 1 and isinstance(subjects[0], list | tuple):
        subjects = tuple(subjects[0])
    analyses = [item.analysis if isinstance(item, Trace) else analyze(item) for item in subjects]
    if not analyses or any(analysis.board != analyses[0].board for analysis in analyses):
        raise JumpgraphError("an animation takes one or more traces of the same board, or a board")
    board = analyses[0].board
    if max(Sheet(board.shape).width, Sheet(board.shape).height) > MOST_SIDE:
        raise JumpgraphError(
            f"a {shape_name(board.shape)} board is too large to animate: its cells could not be "
            f"seen. The limit is {MOST_SIDE} cells a side; plot shows boards of any size"
        )
    if len(board.start_indices) > MOST_PLAYERS and not isinstance(subjects[0], Trace):
        raise JumpgraphError(f"a race of more than {MOST_PLAYERS} players is too large to animate")
    playbacks = tuple(
        play_search(item) if isinstance(item, Trace) else play_race(analysis)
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
