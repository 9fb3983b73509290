"""Graph analytics for jump boards and mazes.

>>> import jumpgraph as jg
>>> jg.analyze(jg.Board([[2, 1, 1, 1, 0]], starts=[(0, 0), (0, 1)])).outcome.winner
'A'
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Names are loaded on first use, so that a command pays only for the libraries that it needs.
_NAMES = {
    "analysis": ("Analysis", "analyze"),
    "board": ("Board",),
    "course.grading": ("grade",),
    "course.suite": ("write_suite",),
    "errors": ("BoardError", "BoardWarning", "JumpgraphError"),
    "exports.nx": ("to_networkx",),
    "exports.writers": ("export", "write_graphml"),
    "formats.reading": ("parse_board", "read_board"),
    "formats.writing": ("write_board",),
    "generators": ("random_board", "random_maze"),
    "puzzles.designer": ("design_puzzle",),
    "puzzles.rating": ("Rating", "rate_puzzle"),
    "race": ("Outcome", "solve"),
    "searches.algorithms": ("path_to",),
    "searches.containers": ("Heap", "Labels", "Queue", "Stack", "Trail", "start_over"),
    "searches.problem": ("Problem",),
    "searches.running": ("search",),
    "searches.trace": ("Trace",),
    "views.animation": ("Animation", "animate"),
    "views.figures": ("plot", "save_plot"),
    "views.sheets": ("print_puzzles",),
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

if TYPE_CHECKING:
    from jumpgraph.analysis import Analysis as Analysis
    from jumpgraph.analysis import analyze as analyze
    from jumpgraph.board import Board as Board
    from jumpgraph.course.grading import grade as grade
    from jumpgraph.course.suite import write_suite as write_suite
    from jumpgraph.errors import BoardError as BoardError
    from jumpgraph.errors import BoardWarning as BoardWarning
    from jumpgraph.errors import JumpgraphError as JumpgraphError
    from jumpgraph.exports.nx import to_networkx as to_networkx
    from jumpgraph.exports.writers import export as export
    from jumpgraph.exports.writers import write_graphml as write_graphml
    from jumpgraph.formats.reading import parse_board as parse_board
    from jumpgraph.formats.reading import read_board as read_board
    from jumpgraph.formats.writing import write_board as write_board
    from jumpgraph.generators import random_board as random_board
    from jumpgraph.generators import random_maze as random_maze
    from jumpgraph.puzzles.designer import design_puzzle as design_puzzle
    from jumpgraph.puzzles.rating import Rating as Rating
    from jumpgraph.puzzles.rating import rate_puzzle as rate_puzzle
    from jumpgraph.race import Outcome as Outcome
    from jumpgraph.race import solve as solve
    from jumpgraph.searches.algorithms import path_to as path_to
    from jumpgraph.searches.containers import Heap as Heap
    from jumpgraph.searches.containers import Labels as Labels
    from jumpgraph.searches.containers import Queue as Queue
    from jumpgraph.searches.containers import Stack as Stack
    from jumpgraph.searches.containers import Trail as Trail
    from jumpgraph.searches.containers import start_over as start_over
    from jumpgraph.searches.problem import Problem as Problem
    from jumpgraph.searches.running import search as search
    from jumpgraph.searches.trace import Trace as Trace
    from jumpgraph.views.animation import Animation as Animation
    from jumpgraph.views.animation import animate as animate
    from jumpgraph.views.figures import plot as plot
    from jumpgraph.views.figures import save_plot as save_plot
    from jumpgraph.views.sheets import print_puzzles as print_puzzles
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'jumpgraph' has no attribute {name!r}")
        return getattr(import_module(f"jumpgraph.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
