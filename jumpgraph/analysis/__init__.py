"""The questions that are put to a board's graph, one to a file, and Analysis, which asks them."""

from jumpgraph.analysis.analysis import Analysis, analyze

__all__ = ["Analysis", "analyze"]
