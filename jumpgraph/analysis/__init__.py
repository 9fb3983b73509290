"""The questions that are put to a board's graph, one to a file, and Analysis, their front."""

from jumpgraph.analysis.front import Analysis, analyze

__all__ = ["Analysis", "analyze"]
